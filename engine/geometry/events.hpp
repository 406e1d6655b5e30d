#pragma once

#include "engine/geometry/shapes.hpp"
#include "engine/trace/trace.hpp"

#include <cstdint>
#include <optional>

#include <variant>

namespace pg {

/// Which step of which closed-form test an event is. The comments give its `index` and its figure.
enum class GeometryStep : std::uint8_t {
    // Any ray test.
    ray_no_direction,
    ray_starts_inside,
    ray_behind,
    ray_too_short,
    ray_missed, ///< The outcome for a shape that GJK tests.
    ray_hit,

    // A ray against a triangle. Each has the `Triangle`.
    triangle_edge_on,
    triangle_weight,  ///< The barycentric weight of a corner.
    triangle_outside, ///< The corner with the negative weight.
    triangle_back,

    // A ray against a plane.
    plane_height, ///< `Segment` from the origin to the plane.
    plane_climb,  ///< `Segment` of the ray's first metre.
    plane_parallel,

    // A ray against a sphere.
    sphere_approach, ///< `Segment` from the centre to the line.
    sphere_missed,   ///< `Segment` from the surface to the line.
    sphere_chord,    ///< `Extent` along the line.

    // A ray against a box.
    box_slab,        ///< The axis; `Slab`.
    box_beside_slab, ///< The axis; `Slab`.
    box_slabs_apart, ///< `Extent` from the first exit to the last entry.

    // A ray against a cylinder.
    cylinder_tube_missed, ///< `Segment` from the axis to the line.
    cylinder_tube,        ///< `Extent` along the line.
    cylinder_caps,        ///< `Slab`.
    cylinder_beside_caps, ///< `Slab`.
    cylinder_apart,       ///< `Extent` from the first exit to the last entry.

    // A ray against a capsule.
    capsule_end,  ///< The end; `Extent` along the line, unless it is missed.
    capsule_side, ///< The same for the cylinder between the ends.
    capsule_missed,

    // The closest point on a shape. A `Segment` runs from the point that asked.
    closest_on_axis,  ///< `Segment` to a round shape's centre or axis.
    closest_clamp,    ///< The axis; `AxisIntervals` of the shape and the point. A cylinder's are radial, then axial.
    closest_depth,    ///< The same, from inside.
    closest_on_plane, ///< `Segment` to a triangle's plane. Rejected if that is outside the triangle.
    closest_on_edge,  ///< The edge; `Segment` to it.
    closest_found,    ///< The kind of feature; `Segment` to the surface.
    closest_inside,   ///< The same, from inside.
    point_inside,
    point_outside,

    // A point in a room.
    room_axis, ///< The axis; `AxisIntervals` of the room and the point.
    room_clear,
    room_touched,

    // The side of a plane that a point is on.
    side_projection, ///< `AxisIntervals` of the plane and the point, on the normal.
    side_distance,   ///< `Segment` from the point to the plane.
    side_found,      ///< The `Side`.

    // Two planes. Each has a `Segment`.
    planes_angle, ///< The cross product of the normals.
    planes_parallel,
    planes_walk, ///< Within the first plane, to the second.
    planes_line, ///< The shared line's first metre.

    // Two boxes, by separating axes. Each has `AxisIntervals`.
    axis_of_world,  ///< The axis.
    axis_of_first,  ///< The first box's axis.
    axis_of_second, ///< The second box's axis.
    axis_of_edges,  ///< Three times the first box's axis, plus the second's.
    axis_separates,
    axes_overlap,

    // A sphere against a solid, after the closest point. Each has the `Segment` from the centre to the solid.
    overlap_distance,
    overlap_apart,
    overlap_depth,

    // Two triangles.
    triangles_plane,    ///< Whose plane; `AxisIntervals` of it and of the other triangle.
    triangles_one_side, ///< The same.
    triangles_edge,     ///< An edge of the first, or 3 more for the second; its `Segment`.
    triangles_apart,
    triangles_meet, ///< `Segment`.

    // A sweep. For a feature, `value` is the time of impact, `point` is the moving shape's centre at that time, and the
    // figure is the feature.
    sweep_clear_of_plane, ///< `Triangle`.
    sweep_start_gap,      ///< `Segment` from the moving shape to the obstacle.
    sweep_moves_along,
    sweep_presses,
    sweep_face,
    sweep_edge,   ///< The edge.
    sweep_corner, ///< The corner. As a figure, a point is a `Segment` with no length.
    sweep_sphere,
    sweep_capsule_side,
    sweep_capsule_end, ///< The end.
    sweep_box_faces,
    sweep_box_edges,
    sweep_box_corners,
    sweep_too_short,
    sweep_touch,

    // Any two convex shapes in a scene.
    shape_gap, ///< `Segment` from the obstacle to the shape. Negative is a depth.
};

/// A stretch of an axis, or of a ray's line in metres from its origin. An end may be infinite.
struct Extent {
    double low = 0;
    double high = 0;
};

/// The points p with `dot(normal, p)` between two planes, and the stretch of a ray's line that lies there.
struct Slab {
    Vec3 normal{0};
    Extent planes;
    Extent line;
};

/// Two shapes projected on a unit axis through the world's origin.
struct AxisIntervals {
    Vec3 axis{0};
    Extent first;
    Extent second;
};

/// What a step worked on, in the space of the test.
using Figure = std::variant<std::monostate, Segment, Triangle, Extent, Slab, AxisIntervals>;

/// One step of a closed-form test.
struct GeometryEvent {
    enum class Kind : std::uint8_t { measured, rejected, accepted };

    Kind kind = Kind::measured;
    double value = 0;          ///< What the step measured: a distance, a fraction or a weight.
    std::optional<Vec3> point; ///< Where the value was taken, if it has a place.
    GeometryStep step = GeometryStep::ray_hit;
    std::uint8_t index = 0;
    Figure figure{};
};

namespace detail {

struct StepId {
    GeometryStep step;
    std::uint8_t index = 0;

    StepId(GeometryStep which) : step(which) {}
    StepId(GeometryStep which, auto number) : step(which), index(static_cast<std::uint8_t>(number)) {}
};

template <class Recorder>
void record_step(Recorder& trace, GeometryEvent::Kind kind, StepId id, double value, std::optional<Vec3> point,
                 const Figure& figure) {
    if constexpr (Recorder::enabled) {
        trace.record(GeometryEvent{kind, value, point, id.step, id.index, figure});
    }
}

void note(auto& trace, StepId id, double value, std::optional<Vec3> point = {}, const Figure& figure = {}) {
    record_step(trace, GeometryEvent::Kind::measured, id, value, point, figure);
}

void accept(auto& trace, StepId id, double value, std::optional<Vec3> point = {}, const Figure& figure = {}) {
    record_step(trace, GeometryEvent::Kind::accepted, id, value, point, figure);
}

std::nullopt_t reject(auto& trace, StepId id, double value, std::optional<Vec3> point = {}, const Figure& figure = {}) {
    record_step(trace, GeometryEvent::Kind::rejected, id, value, point, figure);
    return std::nullopt;
}

} // namespace detail
} // namespace pg
