#include "bench/inputs.hpp"
#include "bench/peers/jolt.hpp"
#include "engine/convex/queries.hpp"

#include <ranges>

namespace pg::bench {
namespace {

using Pair = std::pair<ConvexShape, ConvexShape>;

/// Upright boxes are turned only about the vertical. The others are turned every way.
enum class Shapes : std::uint8_t { boxes, upright_boxes, hulls };

/// Shapes of about a metre's radius. A hull has 32 points on an ellipsoid.
class ShapeSource {
public:
    explicit ShapeSource(Shapes shapes) : shapes_(shapes) {
        std::vector<Vec3> points(32);
        while (shapes == Shapes::hulls && hulls_.size() < 64) {
            const Vec3 radii = half_size();
            std::ranges::generate(points, [&] { return random.direction() * radii; });
            if (const std::optional<ConvexHull> hull = ConvexHull::around(points)) {
                hulls_.push_back(*hull);
            }
        }
    }

    /// Pairs whose centres are between those distances apart.
    std::vector<Pair> pairs(std::size_t count, float nearest, float farthest) {
        std::vector<Pair> all(count);
        for (auto& [first, second] : all) {
            const Vec3 center = random.within(10);
            const Vec3 direction = random.direction();
            first = shape_at(center + direction * random.between(nearest, farthest));
            second = shape_at(center);
        }
        return all;
    }

    Random random{15};

private:
    Vec3 half_size() { return random.in({Vec3(0.5F), Vec3(1)}); }
    ConvexShape shape_at(Vec3 center) {
        if (shapes_ == Shapes::upright_boxes) {
            return OrientedBox{center, half_size(), glm::angleAxis(random.between(0, pi), world_up)};
        }
        if (shapes_ == Shapes::boxes) {
            return OrientedBox{center, half_size(), random.rotation()};
        }
        return PlacedHull{hulls_[random.below(hulls_.size())], {center, random.rotation()}};
    }

    Shapes shapes_;
    std::vector<ConvexHull> hulls_;
};

/// Both sides take a pair's index. `measure` turns our result into the number that Jolt's call returns.
void compare_pairs(Harness& harness, const Comparison& names, auto ours, auto measure, auto theirs) {
    const auto numbers = std::views::iota(std::size_t{0}, names.operations);
    Harness::require_agreement_on(
        names.workload, numbers, [&](std::size_t i) { return std::abs(measure(ours(i)) - theirs(i)) < 0.005F; }, 0.99);
    harness.run(
        {names.workload, names.input, "jolt", names.operations, over(numbers, ours), {{over(numbers, theirs)}}});
}

} // namespace

void convex_pairs(Harness& harness) {
    const std::size_t count = harness.scaled(20'000);
    for (const auto& [shapes, input] :
         {std::pair(Shapes::boxes, "boxes"), std::pair(Shapes::upright_boxes, "upright boxes"),
          std::pair(Shapes::hulls, "hulls of 32 points")}) {
        ShapeSource source(shapes);
        const std::vector<Pair> apart = source.pairs(count, 3.5F, 5);
        const std::vector<Pair> overlapping = source.pairs(count, 0.2F, 1.2F);
        const JoltPairs jolt_apart(apart);
        const JoltPairs jolt_overlapping(overlapping);
        std::vector<Vec3> motions(count);
        std::ranges::transform(apart, motions.begin(), [&](const Pair& pair) {
            return center_of(pair.second) + source.random.within(1.5F) - center_of(pair.first);
        });

        compare_pairs(
            harness, {"distance", input, "", count},
            [&](std::size_t i) { return closest_points(apart[i].first, apart[i].second); },
            [](const ClosestPoints& found) { return found.distance; },
            [&](std::size_t i) { return jolt_apart.distance(i); });
        compare_pairs(
            harness, {"penetration", input, "", count},
            [&](std::size_t i) { return penetration(overlapping[i].first, overlapping[i].second); },
            [](const std::optional<Contact>& found) { return found ? found->depth : 0; },
            [&](std::size_t i) { return jolt_overlapping.depth(i); });
        compare_pairs(
            harness, {"convex_sweep", input, "", count},
            [&](std::size_t i) { return sweep(apart[i].first, motions[i], apart[i].second); }, fraction_of,
            [&](std::size_t i) { return jolt_apart.sweep(i, motions[i]); });
    }
}

} // namespace pg::bench
