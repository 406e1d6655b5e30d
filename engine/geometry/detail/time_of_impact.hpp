#pragma once

#include "engine/geometry/detail/capsule_cast.hpp"
#include "engine/geometry/detail/interval.hpp"
#include "engine/geometry/mesh.hpp"

// The time of impact of a moving sphere or capsule with a feature or a shape, in closed form. After Ericson, "Real-Time
// Collision Detection", 2005, section 5.5. It must start clear. A time is a fraction of the motion, and may be above 1.
// It is `forever` if there is no impact.

namespace pg::detail {

[[nodiscard]] inline double first_entry(const Interval& inside) { return inside.enter >= 0 ? inside.enter : forever; }

/// A moving point against the side of the cylinder around `axis`.
[[nodiscard]] inline double time_to_side(const DVec3& point, const DVec3& motion, const SegmentD& axis, double radius) {
    if (axis.is_point()) {
        return forever;
    }
    const DVec3 along = axis.b - axis.a;
    const double time = first_entry(within_tube(point - axis.a, motion, along, radius));
    if (time == forever) {
        return forever;
    }
    const double reached = glm::dot(point + motion * time - axis.a, along);
    return reached >= 0 && reached <= length_squared(along) ? time : forever;
}

/// Which parts of a capsule to test against a feature. A sphere has only its first end.
struct CapsuleParts {
    bool first_end = true;
    bool side = true;
    bool second_end = true;
};

/// Which parts of a capsule can be the first to touch an edge within the motion. An end can only if the edge is beyond
/// that end, as measured along the axis, and the side only if the edge is between the ends.
class AxialRegions {
public:
    explicit AxialRegions(const CapsuleCast& cast) : start_(cast.core.a), axis_(cast.core.b - cast.core.a) {
        const double climb = glm::dot(axis_, cast.motion);
        const double length = length_squared(axis_);
        const double margin = (max_abs(axis_) * cast.radius + length + std::abs(climb)) / 64;
        first_end_ = {std::min(climb, 0.0) - margin, std::max(climb, 0.0) + margin};
        second_end_ = {first_end_.enter + length, first_end_.leave + length};
    }

    [[nodiscard]] CapsuleParts facing(const SegmentD& edge) const {
        const double from = glm::dot(axis_, edge.a - start_);
        const double to = glm::dot(axis_, edge.b - start_);
        const double low = std::min(from, to);
        const double high = std::max(from, to);
        return {low <= first_end_.leave, high >= first_end_.enter && low <= second_end_.leave,
                high >= second_end_.enter};
    }

private:
    DVec3 start_;
    DVec3 axis_;
    Interval first_end_; ///< Where that end goes along the axis, with a margin far above rounding.
    Interval second_end_;
};

[[nodiscard]] inline double time_to_corner(const CapsuleCast& cast, const DVec3& corner, CapsuleParts parts = {}) {
    const auto time_of_end = [&](const DVec3& end) {
        return first_entry(within_radius(end - corner, cast.motion, cast.radius));
    };
    if (cast.core.is_point()) {
        return time_of_end(cast.core.a);
    }
    return std::min({parts.first_end ? time_of_end(cast.core.a) : forever,
                     parts.second_end ? time_of_end(cast.core.b) : forever,
                     parts.side ? time_to_side(corner, -cast.motion, cast.core, cast.radius) : forever});
}

/// When a point comes within `radius` of a plane. It starts at `height` above it, and rises by `climb` over the motion.
[[nodiscard]] inline double time_to_plane(double height, double climb, double radius) {
    return first_entry(within_slab(height, climb, -radius, radius));
}

/// The side of a capsule against the inside of an edge: they touch when their two lines are one radius apart.
[[nodiscard]] inline double time_to_crossing(const CapsuleCast& cast, const SegmentD& edge) {
    const DVec3 core_along = cast.core.b - cast.core.a;
    const DVec3 edge_along = edge.b - edge.a;
    const DVec3 between = glm::cross(core_along, edge_along);
    const double skew = length_squared(between);
    if (skew <= squared(tolerance::noise) * length_squared(core_along) * length_squared(edge_along)) {
        return forever; // Parallel segments touch first at an end.
    }
    const double time = time_to_plane(glm::dot(cast.core.a - edge.a, between), glm::dot(cast.motion, between),
                                      cast.radius * std::sqrt(skew));
    if (time == forever) {
        return forever;
    }
    const DVec3 offset = edge.a - cast.core.a - cast.motion * time;
    const Interval within{0, skew};
    const bool crosses = within.contains(glm::dot(glm::cross(offset, edge_along), between)) &&
                         within.contains(glm::dot(glm::cross(offset, core_along), between));
    return crosses ? time : forever;
}

/// The inside of an edge; its ends are corners.
[[nodiscard]] inline double time_to_edge(const CapsuleCast& cast, const SegmentD& edge, CapsuleParts parts = {}) {
    const auto time_of_end = [&](const DVec3& end) { return time_to_side(end, cast.motion, edge, cast.radius); };
    if (cast.core.is_point()) {
        return time_of_end(cast.core.a);
    }
    return std::min({parts.first_end ? time_of_end(cast.core.a) : forever,
                     parts.second_end ? time_of_end(cast.core.b) : forever,
                     parts.side ? time_to_crossing(cast, edge) : forever});
}

[[nodiscard]] inline double time_to_face(const CapsuleCast& cast, const TriangleD& triangle) {
    const auto time_of_end = [&](const DVec3& end) {
        const double time = time_to_plane(triangle.height_of(end), glm::dot(triangle.normal, cast.motion), cast.radius);
        return time != forever && triangle.projects_inside(end + cast.motion * time) ? time : forever;
    };
    return cast.core.is_point() ? time_of_end(cast.core.a)
                                : std::min(time_of_end(cast.core.a), time_of_end(cast.core.b));
}

/// Whether neither end of the capsule reaches the triangle's plane before `time`.
[[nodiscard]] inline bool is_first_at_plane(const CapsuleCast& cast, const TriangleD& triangle, double time) {
    const double climb = glm::dot(triangle.normal, cast.motion);
    const auto is_no_earlier = [&](const DVec3& end) {
        const double lands = time_to_plane(triangle.height_of(end), climb, cast.radius);
        return lands >= time && lands != forever;
    };
    return is_no_earlier(cast.core.a) && is_no_earlier(cast.core.b);
}

/// Records the time of impact with a feature, and where the capsule's centre is at that time. Returns the time.
double noted(auto& trace, StepId id, const CapsuleCast& cast, double time, const Figure& feature) {
    if (time == forever) {
        reject(trace, id, time, {}, feature);
    } else {
        note(trace, id, time, (cast.core.a + cast.core.b) * 0.5 + cast.motion * time, feature);
    }
    return time;
}

/// Without a trace, a time that is well above 1 may be too late.
template <class Recorder>
[[nodiscard]] double time_of_impact(const CapsuleCast& cast, const TriangleD& triangle, Recorder& trace) {
    double first = noted(trace, GeometryStep::sweep_face, cast, time_to_face(cast, triangle), triangle.to_float());
    if (first != forever && (cast.core.is_point() || is_first_at_plane(cast, triangle, first))) {
        return first; // It hits the face before it touches the plane anywhere else, so no edge can come first.
    }
    const AxialRegions regions(cast);
    const auto parts_for = [&](const SegmentD& edge) {
        return Recorder::enabled ? CapsuleParts{} : regions.facing(edge);
    };
    for (std::size_t i = 0; i < 3; ++i) {
        const SegmentD edge = triangle.edge(i);
        const double time = time_to_edge(cast, edge, parts_for(edge));
        first = std::min(first, noted(trace, {GeometryStep::sweep_edge, i}, cast, time, edge.to_float()));
    }
    for (std::size_t i = 0; i < 3; ++i) {
        const DVec3& corner = triangle.corners[i];
        const double time = time_to_corner(cast, corner, parts_for({corner, corner}));
        first = std::min(first, noted(trace, {GeometryStep::sweep_corner, i}, cast, time, Segment{corner, corner}));
    }
    return first;
}

[[nodiscard]] double time_of_impact(CapsuleCast cast, const Capsule& capsule, auto& trace) {
    cast.radius += capsule.radius;
    if (capsule.a == capsule.b) {
        return noted(trace, GeometryStep::sweep_sphere, cast, time_to_corner(cast, capsule.a),
                     Segment{capsule.a, capsule.a});
    }
    return std::min({noted(trace, GeometryStep::sweep_capsule_side, cast, time_to_edge(cast, {capsule.a, capsule.b}),
                           Segment{capsule.a, capsule.b}),
                     noted(trace, {GeometryStep::sweep_capsule_end, 0}, cast, time_to_corner(cast, capsule.a),
                           Segment{capsule.a, capsule.a}),
                     noted(trace, {GeometryStep::sweep_capsule_end, 1}, cast, time_to_corner(cast, capsule.b),
                           Segment{capsule.b, capsule.b})});
}

[[nodiscard]] double time_of_impact(const CapsuleCast& cast, const BoxD& box, auto& trace) {
    std::array<DVec3, 8> corners{};
    double at_corner = forever;
    Figure first_corner;
    for (unsigned i = 0; i < corners.size(); ++i) {
        corners[i] = box.corner(i);
        if (const double time = time_to_corner(cast, corners[i]); time < at_corner) {
            at_corner = time;
            first_corner = Segment{corners[i], corners[i]};
        }
    }
    double at_edge = forever;
    Figure first_edge;
    for (const auto& [from, to] : box_edges) {
        if (const double time = time_to_edge(cast, {corners[from], corners[to]}); time < at_edge) {
            at_edge = time;
            first_edge = Segment{corners[from], corners[to]};
        }
    }
    double at_face = forever;
    for (int axis = 0; axis < 3; ++axis) {
        // An end touches one of this axis's two faces when it enters the box grown by the radius along this axis only.
        const DVec3 margin = DMat3(cast.radius)[axis];
        for (const DVec3& end : {cast.core.a, cast.core.b}) {
            const Interval inside =
                within_box(box.to_local(end), cast.motion * box.axes, box.low - margin, box.high + margin);
            at_face = std::min(at_face, inside.empty() ? forever : first_entry(inside));
        }
    }
    return std::min({noted(trace, GeometryStep::sweep_box_faces, cast, at_face, {}),
                     noted(trace, GeometryStep::sweep_box_edges, cast, at_edge, first_edge),
                     noted(trace, GeometryStep::sweep_box_corners, cast, at_corner, first_corner)});
}

} // namespace pg::detail
