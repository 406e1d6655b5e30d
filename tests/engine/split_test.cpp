#include "engine/spatial/detail/split.hpp"
#include "tests/support/support.hpp"

namespace pg::test {
namespace {

/// The surface area heuristic of one half of a split, where eight items cost one test.
double sah_cost(std::span<const Aabb> boxes) {
    Aabb all;
    for (const Aabb& box : boxes) {
        all.add(box);
    }
    return boxes.empty() ? infinity : all.half_area() * std::ceil(static_cast<double>(boxes.size()) / 8);
}

/// Tries each plane between equal bins of the centres, without accumulating anything in bins.
double least_sah_cost(std::vector<Aabb> boxes) {
    Aabb centers;
    for (const Aabb& box : boxes) {
        centers.add(box.center());
    }
    const auto bins = static_cast<int>(std::min<std::size_t>(16, 4 + boxes.size() / 8));
    double least = infinity;
    for (int axis = 0; axis < 3; ++axis) {
        const float scale = (static_cast<float>(bins) - 0.01F) / centers.size()[axis];
        for (int plane = 1; plane < bins; ++plane) {
            const auto above = std::ranges::partition(boxes, [&](const Aabb& box) {
                return (box.center()[axis] - centers.min[axis]) * scale < static_cast<float>(plane);
            });
            least = std::min(least, sah_cost({boxes.begin(), above.begin()}) + sah_cost(above));
        }
    }
    return least;
}

TEST(SahSplit, TakesTheCheapestPlaneAndBoundsEachHalf) {
    Random random(44);
    for (int round = 0; round < 100; ++round) {
        std::vector<Aabb> boxes(2 + random.below(200));
        const Vec3 extent = random.in({Vec3(1), Vec3(20)});
        std::ranges::generate(
            boxes, [&] { return Aabb::around(random.in({-extent, extent}), random.in({Vec3(0), Vec3(2)})); });
        std::vector<detail::BuildItem> items;
        detail::list_items(boxes, items);
        const auto [first, second] = detail::split_by_sah(detail::BuildGroup::of(items), 8);
        double cost = 0;
        for (const detail::BuildGroup& half : {first, second}) {
            std::vector<Aabb> own(half.items.size());
            std::ranges::transform(half.items, own.begin(), [&](const auto& item) { return boxes[item.id()]; });
            EXPECT_EQ(half.bounds.aabb(), detail::BuildGroup::of(half.items).bounds.aabb());
            cost += sah_cost(own);
        }
        ASSERT_EQ(first.items.size() + second.items.size(), boxes.size());
        ASSERT_NEAR(cost, least_sah_cost(boxes), cost * 1e-5) << round;
    }
}

} // namespace
} // namespace pg::test
