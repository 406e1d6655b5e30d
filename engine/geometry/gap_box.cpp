#include "engine/geometry/detail/gap.hpp"
#include "engine/geometry/detail/interval.hpp"
#include "engine/geometry/mesh.hpp"

namespace pg::detail {
namespace {

bool reaches_into(const Core& local, const BoxFrame& box) {
    Interval inside{0, 1};
    for (int axis = 0; axis < 3; ++axis) {
        inside =
            common(inside, within_slab(local.a[axis], local.b[axis] - local.a[axis], box.low[axis], box.high[axis]));
    }
    return !inside.empty();
}

/// The face through which a core that reaches into the box gets out soonest.
Gap way_out(const Core& local, const BoxFrame& box) {
    Gap best{.distance = -forever};
    for (int axis = 0; axis < 3; ++axis) {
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

Gap gap_from_outside(const DVec3& local, const BoxFrame& box) {
    const DVec3 nearest = glm::clamp(local, box.low, box.high);
    const DVec3 apart = local - nearest;
    const int axes_outside = int{apart.x != 0} + int{apart.y != 0} + int{apart.z != 0};
    constexpr std::array kinds{Feature::Kind::face, Feature::Kind::face, Feature::Kind::edge, Feature::Kind::corner};
    return {
        glm::length(apart), box.to_world(nearest), box.axes * unit_or(apart, DVec3(world_up)), {kinds[axes_outside]}};
}

} // namespace

Gap gap(const Core& core, const BoxFrame& box) {
    const Core local{box.to_local(core.a), box.to_local(core.b)};
    if (reaches_into(local, box)) {
        return way_out(local, box);
    }
    Gap nearest = gap_from_outside(local.a, box);
    if (!core.is_point()) {
        nearest = nearer(nearest, gap_from_outside(local.b, box));
        for (const auto& [from, to] : box_edges) {
            nearest = nearer(nearest, gap(core, Core{box.corner(from), box.corner(to)}));
        }
        nearest.feature.index = 0;
    }
    return nearest;
}

} // namespace pg::detail
