#include "engine/geometry/detail/interval.hpp"
#include "engine/geometry/detail/separation.hpp"
#include "engine/geometry/mesh.hpp"

namespace pg::detail {
namespace {

/// Records that the point moves from `local` to `moved` along one axis. An axis on which the box is infinite is left
/// out.
void note_axis(auto& trace, GeometryStep step, const BoxD& box, int axis, const DVec3& local, const DVec3& moved) {
    if (std::isfinite(box.high[axis])) {
        const double place = glm::dot(box.to_world(local), box.axes[axis]);
        note(trace, {step, axis}, std::abs(moved[axis] - local[axis]), box.to_world(moved),
             AxisIntervals{box.axes[axis], box.extent_along(axis), {place, place}});
    }
}

/// For a core that is partly or wholly inside the box: the face with the least penetration depth.
Separation separation_inside(const SegmentD& local, const BoxD& box, auto& trace) {
    Separation best{.distance = -forever};
    for (int axis = 0; axis < 3; ++axis) {
        DVec3 on_nearer_face = local.a;
        on_nearer_face[axis] = 2 * local.a[axis] < box.low[axis] + box.high[axis] ? box.low[axis] : box.high[axis];
        note_axis(trace, GeometryStep::closest_depth, box, axis, local.a, on_nearer_face);
        for (const double side : {1.0, -1.0}) {
            const double face = side > 0 ? box.high[axis] : box.low[axis];
            const DVec3& deeper = side * local.a[axis] <= side * local.b[axis] ? local.a : local.b;
            if (const double height = side * (deeper[axis] - face); height > best.distance) {
                DVec3 on_face = glm::clamp(deeper, box.low, box.high);
                on_face[axis] = face;
                best = {height, box.to_world(on_face), box.axes[axis] * side, {}};
            }
        }
    }
    return best;
}

Separation separation_outside(const DVec3& local, const BoxD& box, auto& trace) {
    DVec3 nearest = local;
    for (int axis = 0; axis < 3; ++axis) {
        nearest[axis] = std::min(std::max(local[axis], box.low[axis]), box.high[axis]);
        note_axis(trace, GeometryStep::closest_clamp, box, axis, local, nearest);
    }
    const DVec3 apart = local - nearest;
    const int axes_outside = int{apart.x != 0} + int{apart.y != 0} + int{apart.z != 0};
    constexpr std::array kinds{Feature::Kind::face, Feature::Kind::face, Feature::Kind::edge, Feature::Kind::corner};
    return {
        glm::length(apart), box.to_world(nearest), box.axes * unit_or(apart, DVec3(world_up)), {kinds[axes_outside]}};
}

} // namespace

template <class Recorder>
Separation separation(const SegmentD& core, const BoxD& box, Recorder& trace) {
    const SegmentD local{box.to_local(core.a), box.to_local(core.b)};
    if (!common({0, 1}, within_box(local.a, local.b - local.a, box.low, box.high)).empty()) {
        return separation_inside(local, box, trace);
    }
    Separation nearest = separation_outside(local.a, box, trace);
    if (!core.is_point()) {
        nearest = nearer(nearest, separation_outside(local.b, box, silent));
        for (const auto& [from, to] : box_edges) {
            nearest = nearer(nearest, separation(core, SegmentD{box.corner(from), box.corner(to)}));
        }
        nearest.feature.index = 0;
    }
    return nearest;
}

template Separation separation(const SegmentD&, const BoxD&, const Silent&);
template Separation separation(const SegmentD&, const BoxD&, Trace&);

} // namespace pg::detail
