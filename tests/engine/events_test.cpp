#include "engine/collision/slide.hpp"
#include "engine/geometry/contains.hpp"
#include "engine/geometry/overlap.hpp"
#include "engine/geometry/ray.hpp"
#include "engine/motion/camera.hpp"
#include "engine/spatial/box_tree.hpp"
#include "engine/spatial/kd_tree.hpp"
#include "engine/trace/events.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/shape_maker.hpp"
#include "tests/support/support.hpp"

// Events must carry enough, and the right, geometry to be drawn.
namespace pg::test {
namespace {

/// A box's shadow on an axis, from its corners.
Extent shadow_of(const OrientedBox& box, Vec3 axis) {
    Extent extent{infinity, -infinity};
    for (unsigned i = 0; i < 8; ++i) {
        const double along = glm::dot(box.center + box.rotation * Aabb{-box.half_size, box.half_size}.corner(i), axis);
        extent = {std::min(extent.low, along), std::max(extent.high, along)};
    }
    return extent;
}

void expect_near(const Extent& actual, const Extent& expected, double allowed) {
    EXPECT_NEAR(actual.low, expected.low, allowed);
    EXPECT_NEAR(actual.high, expected.high, allowed);
}

TEST(Events, ASeparatingAxisCarriesBothIntervals) {
    for_seeds(200, [](ShapeMaker& maker) {
        const auto a = maker.make<OrientedBox>();
        const auto b = maker.make<OrientedBox>();
        Trace trace;
        const bool overlaps = overlap(a, b, &trace).has_value();
        EXPECT_EQ(trace.events_of<GeometryEvent>().back().step,
                  overlaps ? GeometryStep::axes_overlap : GeometryStep::axis_separates);
        for (const GeometryEvent& event : trace.events_of<GeometryEvent>()) {
            const auto& [axis, first, second] = std::get<AxisIntervals>(event.figure);
            expect_near(first, shadow_of(a, axis), 4 * maker.rounding);
            expect_near(second, shadow_of(b, axis), 4 * maker.rounding);
        }
    });
}

TEST(Events, ASlabCarriesItsPlanesAndWhereTheLineCrossesThem) {
    for_seeds(200, [](ShapeMaker& maker) {
        const auto box = maker.make<OrientedBox>();
        const Ray ray{maker.point(3), maker.random.direction() * 7.0F};
        Trace trace;
        std::ignore = intersect(ray, box, &trace);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto& event = std::get<GeometryEvent>(trace.events()[axis]);
            ASSERT_TRUE(event.step == GeometryStep::box_slab && event.index == axis);
            const auto& [normal, planes, line] = std::get<Slab>(event.figure);
            const auto height = [&](double distance) -> double {
                return glm::dot(ray.at(static_cast<float>(distance)), normal);
            };
            const auto [low, high] = std::minmax({height(line.low), height(line.high)});
            expect_near(planes, shadow_of(box, normal), 4 * maker.rounding);
            expect_near(planes, {low, high}, 4 * maker.rounding + 1e-6 * (std::abs(line.low) + std::abs(line.high)));
        }
    });
}

/// Each number stands for one box, which lies in its parent's.
void expect_a_tree(const Trace& trace) {
    std::map<std::uint32_t, TreeEvent> nodes;
    for (const TreeEvent& event : trace.events_of<TreeEvent>()) {
        if (event.is_about_node()) {
            ASSERT_EQ(nodes.try_emplace(event.id, event).first->second.bounds, event.bounds) << event.id;
            ASSERT_EQ(event.parent == no_node, event.depth == 0);
            if (event.depth > 0) {
                const TreeEvent& parent = nodes.at(event.parent);
                ASSERT_EQ(parent.depth + 1, event.depth);
                ASSERT_TRUE(contains(parent.bounds.expanded(1e-3F), event.bounds.min) &&
                            contains(parent.bounds.expanded(1e-3F), event.bounds.max));
            }
        }
    }
    EXPECT_GT(nodes.size(), 1);
}

TEST(Events, NodesHaveDistinctNumbersAndKnowTheirParents) {
    for (const Mesh& mesh : {box_mesh({Vec3(-1), Vec3(1)}), bumpy_ball(20, 1)}) {
        Trace trace;
        EXPECT_TRUE(MeshTree(mesh).raycast({{0.1, 5, 0.2}, -world_up}, Sides::both, &trace));
        expect_a_tree(trace);
    }
    Random random(33);
    std::vector<Aabb> boxes(500);
    std::ranges::generate(boxes, [&] { return Aabb::around(random.within(20), Vec3(0.5)); });
    const Frustum frustum(view_projection({.far_plane = 15}, 1));
    const auto check = [&](auto tree) {
        Trace trace;
        std::vector<ObjectId> visible;
        tree.update(boxes, &trace);
        if constexpr (std::is_same_v<decltype(tree), KdTree>) {
            tree.cull(frustum, visible, {}, &trace);
        } else {
            tree.cull(frustum, visible, &trace);
        }
        expect_a_tree(trace);
        for (const TreeEvent& event : trace.events_of<TreeEvent>()) {
            ASSERT_EQ(event.plane.has_value(),
                      event.kind == TreeEvent::Kind::node_rejected || event.kind == TreeEvent::Kind::item_rejected);
            ASSERT_TRUE(!event.plane || frustum.reach(*event.plane, event.bounds) < 0);
        }
    };
    check(KdTree());
    check(BoxTree());
}

TEST(Events, ADeflectionCarriesItsContactPlanes) {
    Scene room;
    room.add({share(box_mesh({Vec3(0), Vec3(20)}))});
    Trace trace;
    std::vector<Contact> contacts;
    std::ignore = slide(room, Sphere{Vec3(5), 0.5}, {-9, -20, 4}, contacts, {}, &trace);
    SlideEvent last;
    for (const SlideEvent& event : trace.events_of<SlideEvent>()) {
        if (event.kind == SlideEvent::Kind::deflected) {
            last = event;
        }
    }
    ASSERT_EQ(last.planes.size(), 2);
    EXPECT_EQ(last.planes[0].normal + last.planes[1].normal, Vec3(1, 1, 0));
    EXPECT_TRUE(near(last.allowed, {0, 0, 2}, 1e-3));
}

} // namespace
} // namespace pg::test
