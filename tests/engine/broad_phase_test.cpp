#include "engine/motion/camera.hpp"
#include "engine/spatial/box_tree.hpp"
#include "engine/spatial/kd_tree.hpp"
#include "engine/spatial/sweep_and_prune.hpp"
#include "engine/spatial/uniform_grid.hpp"
#include "engine/trace/events.hpp"
#include "tests/support/asserts.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/support.hpp"

#include <memory>

namespace pg::test {
namespace {

std::vector<std::unique_ptr<BroadPhase>> all_structures() {
    std::vector<std::unique_ptr<BroadPhase>> all;
    all.push_back(std::make_unique<BruteForce>());
    all.push_back(std::make_unique<BoxTree>());
    all.push_back(std::make_unique<SweepAndPrune>());
    for (const float cell : {0.0F, 1e-6F, 0.7F, 40.0F}) {
        all.push_back(std::make_unique<UniformGrid>(cell));
    }
    for (const KdTreeSettings& settings :
         {KdTreeSettings{}, {SplitRule::median, 1}, {SplitRule::surface_area, 3}, {SplitRule::mean, 0, 2}}) {
        all.push_back(std::make_unique<KdTree>(settings));
    }
    return all;
}

Aabb random_box(Random& random, float reach = 10) {
    const Vec3 center = random.within(reach);
    return Aabb::around(center, random.in({Vec3(0), Vec3(1)}));
}

std::vector<std::vector<Aabb>> awkward_scenes(std::size_t count) {
    Random random(7);
    const auto scene = [&](auto box_for) {
        std::vector<Aabb> boxes(count);
        for (std::size_t i = 0; i < count; ++i) {
            boxes[i] = box_for(i);
        }
        return boxes;
    };
    const float reach = std::cbrt(static_cast<float>(count)) * 1.5F;
    return {{},
            {Aabb{}},
            {random_box(random)},
            scene([&](std::size_t i) {
                return i < 200 ? Aabb::around(Vec3(3), Vec3(random.unit())) : random_box(random, reach);
            }),
            scene([&](std::size_t i) { return i == 9 ? Aabb{Vec3(-1e9), Vec3(1e9)} : random_box(random, reach); }),
            scene([&](std::size_t i) {
                return random_box(random, i % 10 == 0 ? std::pow(10.0F, random.between(3, 38)) : reach);
            }),

            scene([&](std::size_t i) { return Aabb::around({i % 20, 0, i / 20}, Vec3(0.5)); }),
            scene([&](std::size_t /*i*/) { return Aabb::around(glm::round(random.within(reach)), Vec3(0)); })};
}

template <class Value>
std::vector<Value> sorted(std::vector<Value> values) {
    std::sort(values.begin(), values.end());
    return values;
}

bool share_a_point(const Aabb& a, const Aabb& b) {
    return !Aabb{glm::max(a.min, b.min), glm::min(a.max, b.max)}.empty();
}

void check_structures(const std::vector<std::unique_ptr<BroadPhase>>& structures, const std::vector<Aabb>& boxes,
                      const Aabb& region) {
    std::vector<ObjectPair> expected_pairs;
    std::vector<ObjectId> expected_objects;
    for (ObjectId a = 0; a < boxes.size(); ++a) {
        for (ObjectId b = a + 1; b < boxes.size(); ++b) {
            if (share_a_point(boxes[a], boxes[b])) {
                expected_pairs.push_back({a, b});
            }
        }
        if (share_a_point(boxes[a], region)) {
            expected_objects.push_back(a);
        }
    }
    for (std::size_t i = 0; i < structures.size(); ++i) {
        SCOPED_TRACE("structure " + std::to_string(i));
        std::vector<ObjectPair> pairs(1);
        std::vector<ObjectId> objects(1);
        Trace trace(1'000'000);
        structures[i]->update(boxes);
        const Counters counters = structures[i]->find_pairs(pairs);
        ASSERT_TRUE(sorted(pairs) == expected_pairs);
        structures[i]->find_pairs(pairs, &trace);
        ASSERT_TRUE(sorted(pairs) == expected_pairs);
        ASSERT_EQ(trace.events().size(), counters.item_tests);
        structures[i]->find_in(region, objects);
        ASSERT_EQ(sorted(objects), expected_objects);
        structures[i]->find_in(region, objects, &trace);
        ASSERT_EQ(sorted(objects), expected_objects);
    }
}

TEST(BroadPhase, EqualsBruteForceWhileObjectsComeMoveAndGo) {
    Random random(8);
    const auto structures = all_structures();
    std::vector<Aabb> boxes;
    for (int frame = 0; frame < 60 && !HasFailure(); ++frame) {
        for (int added = 0; frame % 10 == 0 && added < 60; ++added) {
            boxes.push_back(random_box(random));
        }
        if (frame % 10 == 5) {
            boxes.pop_back();
            boxes[random.below(boxes.size())] = {};
        }
        for (Aabb& box : boxes) {
            const Vec3 step = random.within(0.5);
            box = {box.min + step, box.max + step};
        }
        check_structures(structures, boxes, random_box(random).expanded(3));
    }
}

TEST(BroadPhase, EqualsBruteForceOnAwkwardScenes) {
    for (const std::vector<Aabb>& boxes : awkward_scenes(400)) {
        for (const Aabb& region :
             {Aabb{Vec3(0), Vec3(3)}, Aabb{Vec3(-infinity), Vec3(infinity)}, Aabb{}, Aabb{Vec3(1.1F), Vec3(1)}}) {
            check_structures(all_structures(), boxes, region);
        }
    }
}

TEST(BroadPhase, StaysFarFromQuadraticOnLargeAwkwardScenes) {
    for (const std::vector<Aabb>& boxes : awkward_scenes(30'000)) {
        UniformGrid grid;
        UniformGrid far_too_fine(1e-6F);
        KdTree kd;
        BoxTree tree;
        SweepAndPrune sweep;
        for (BroadPhase* structure : std::initializer_list<BroadPhase*>{&grid, &far_too_fine, &kd, &tree, &sweep}) {
            std::vector<ObjectPair> pairs;
            structure->update(boxes);
            EXPECT_LE(structure->find_pairs(pairs).total(), 500 * boxes.size());
        }
    }
}

TEST(SweepAndPrune, IsRightAndFarFromQuadraticWhereItsSampleIsMisleading) {
    Random random(17);
    const auto shifted = [](const Aabb& box, Vec3 by) { return Aabb{box.min + by, box.max + by}; };
    const auto two_crowds = [&](std::size_t i) {
        return shifted(random_box(random, 15), Vec3(i % 2 == 0 ? -1e4 : 1e4));
    };
    const auto two_walls = [&](std::size_t i) {
        return Aabb::around({i % 2 == 0 ? -1e4 : 1e4, random.between(0, 80), random.between(0, 80)}, Vec3(0.5));
    };
    const auto many_sheets = [&](std::size_t i) {
        const Aabb box = random_box(random, 20);
        return i % 60 == 0 ? Aabb{{-99, box.min.y, -99}, {99, box.min.y, 99}} : box;
    };
    const auto mostly_absent = [&](std::size_t i) { return i % 997 == 500 ? random_box(random, 1) : Aabb{}; };
    for (const std::function<Aabb(std::size_t)>& box_for :
         std::initializer_list<std::function<Aabb(std::size_t)>>{two_crowds, two_walls, many_sheets, mostly_absent}) {
        std::vector<Aabb> boxes(5000);
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            boxes[i] = box_for(i);
        }
        std::vector<std::unique_ptr<BroadPhase>> one;
        one.push_back(std::make_unique<SweepAndPrune>());
        check_structures(one, boxes, boxes[500].expanded(4));
        std::vector<ObjectPair> pairs;
        EXPECT_LT(one[0]->find_pairs(pairs).item_tests, 200 * boxes.size());
    }
}

TEST(BroadPhase, AssertsThatBoxesAreFinite) {
    for (const std::unique_ptr<BroadPhase>& structure : all_structures()) {
        EXPECT_TRUE(breaks_precondition([&] { structure->update(std::array{Aabb{Vec3(0), Vec3(infinity)}}); }));
    }
}

TEST(Frustum, AssertsAFiniteMatrixAndOneOfItsSixPlanes) {
    EXPECT_TRUE(breaks_precondition([] { return Frustum(Mat4(infinity)); }));
    EXPECT_TRUE(breaks_precondition([] { return Frustum(Mat4(1)).reach(6, {}); }));
}

TEST(Frustum, AgreesWithClipSpace) {
    Random random(9);
    for (int i = 0; i < 5000; ++i) {
        const Camera camera{random.within(3),
                            random.rotation(),
                            i % 2 == 0 ? Projection::perspective : Projection::orthographic,
                            1.2F,
                            12,
                            0.5F,
                            9};
        const Mat4 matrix = view_projection(camera, 1.5F);
        const Aabb box = random_box(random, 6);
        PlaneMask all_beyond = all_planes;
        PlaneMask any_beyond = 0;
        for (unsigned corner = 0; corner < 8; ++corner) {
            const glm::dvec4 clip = glm::dmat4(matrix) * glm::dvec4(box.corner(corner), 1);
            PlaneMask beyond = 0;
            for (int axis = 0; axis < 3; ++axis) {
                beyond |= (PlaneMask{clip[axis] < -clip.w} | PlaneMask{clip[axis] > clip.w} << 1U) << (2 * axis);
            }
            all_beyond &= beyond;
            any_beyond |= beyond;
        }
        const Visibility if_seen = any_beyond == 0 ? Visibility::inside : Visibility::crossing;
        PlaneMask planes_left = all_planes;
        ASSERT_EQ(Frustum(matrix).classify(box, planes_left), all_beyond != 0 ? Visibility::outside : if_seen);
    }
}

void check_culling(const std::vector<Aabb>& boxes, const Frustum& frustum) {
    BruteForce brute;
    KdTree kd;
    BoxTree tree;
    std::vector<ObjectId> expected;
    std::vector<ObjectId> visible;
    std::vector<ObjectId> leaves;
    Trace trace;
    brute.update(boxes);
    kd.update(boxes, &trace);
    tree.update(boxes, &trace);
    brute.cull(frustum, expected);
    for (const CullMethod method : {CullMethod::leaf_objects, CullMethod::hierarchical}) {
        kd.cull(frustum, visible, method);
        ASSERT_EQ(sorted(visible), expected);
        kd.cull(frustum, visible, method, &trace);
        ASSERT_EQ(sorted(visible), expected);
    }
    tree.cull(frustum, visible);
    ASSERT_EQ(sorted(visible), expected);
    tree.cull(frustum, visible, &trace);
    ASSERT_EQ(sorted(visible), expected);
    kd.cull(frustum, leaves, CullMethod::every_leaf);
    kd.cull(frustum, visible, CullMethod::leaves);
    ASSERT_EQ(visible, leaves);
    ASSERT_TRUE(std::ranges::includes(sorted(leaves), expected));
}

TEST(Culling, EqualsBruteForce) {
    Random random(10);
    for (const std::vector<Aabb>& boxes : awkward_scenes(1500)) {
        for (int view = 0; view < 6; ++view) {
            const Camera camera{.position = random.within(15),
                                .rotation = view == 0 ? no_rotation : random.rotation(),
                                .far_plane = 30};
            check_culling(boxes, Frustum(view_projection(camera, 1.5F)));
        }
    }
}

TEST(BroadPhase, TestsEachObjectAFewTimesOnCrossingLinesAndWithAFarOutlier) {
    constexpr std::size_t count = 30'000;
    Random random(46);
    std::vector<Aabb> lines(count);
    std::vector<Aabb> points(count);
    for (std::size_t i = 0; i < count; ++i) {
        lines[i] = on_crossing_lines(i, count);
        points[i] = Aabb::around(i == 7 ? Vec3(1e9F) : horizontal(random.within(50)), Vec3(0));
    }
    std::vector<ObjectPair> pairs;
    SweepAndPrune sweep;
    sweep.update(lines);
    EXPECT_LT(sweep.find_pairs(pairs).total(), 5 * count);
    BoxTree tree;
    tree.update(lines);
    std::vector<ObjectPair> expected;
    tree.find_pairs(expected);
    EXPECT_TRUE(sorted(pairs) == sorted(expected));
    std::vector<ObjectId> found;
    std::vector<ObjectId> within;
    for (int i = 0; i < 100; ++i) {
        const Aabb region = lines[random.below(count)].expanded(3);
        sweep.find_in(region, found);
        tree.find_in(region, within);
        ASSERT_EQ(sorted(found), sorted(within));
    }
    UniformGrid grid;
    grid.update(points);
    EXPECT_LT(grid.find_pairs(pairs).total(), 5 * count);
}

} // namespace
} // namespace pg::test
