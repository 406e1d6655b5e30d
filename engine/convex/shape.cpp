#include "engine/convex/detail/convex.hpp"
#include "engine/convex/detail/flatten.hpp"
#include "engine/convex/detail/place.hpp"
#include "engine/core/assert.hpp"
#include "engine/geometry/bounds.hpp"

namespace pg {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

template <class Kind>
concept HasCenter = requires(Kind shape) { shape.center = Vec3(0); };

template <class Kind>
concept HasTransform = requires(Kind shape) { shape.transform; };

/// `move` gives each point's new position.
template <class Kind>
Kind with_points_moved(Kind shape, auto move) {
    if constexpr (HasCenter<Kind>) {
        shape.center = move(shape.center);
    } else if constexpr (HasTransform<Kind>) {
        shape.transform.position = move(shape.transform.position);
    } else if constexpr (std::is_same_v<Kind, Aabb>) {
        shape = {move(shape.min), move(shape.max)};
    } else if constexpr (std::is_same_v<Kind, Triangle>) {
        shape = {move(shape.a), move(shape.b), move(shape.c)};
    } else {
        shape = {move(shape.a), move(shape.b), shape.radius};
    }
    return shape;
}

/// As `parent * child`, but where that would need a shear, the child takes the parent's largest scale on every axis.
Transform compose_without_shear(const Transform& parent, const Transform& child) {
    Transform composed = parent * child;
    if (child.rotation != no_rotation && !parent.scales_equally()) {
        composed.scale = parent.scale_signs() * max_abs(parent.scale) * child.scale;
    }
    return composed;
}

/// Whether unequal scale gives another shape of the same kind.
bool can_stretch(const ConvexShape& shape) {
    return std::visit(
        []<class Kind>(const Kind& kind) {
            if constexpr (HasTransform<Kind>) {
                return kind.transform.rotation == no_rotation;
            } else if constexpr (std::is_same_v<Kind, OrientedBox>) {
                return kind.rotation == no_rotation;
            } else {
                return std::is_same_v<Kind, Aabb> || std::is_same_v<Kind, Triangle>;
            }
        },
        shape);
}

/// A support point moves the way that its direction tilts. With a negative size, it moves the other way.
bool has_valid_support(const SupportMapped auto& shape) {
    for (int axis = 0; axis < 3; ++axis) {
        const DVec3 tilt = DMat3(tolerance::small_angle)[axis];
        for (const DVec3& direction : {DMat3(1)[(axis + 1) % 3], -DMat3(1)[(axis + 1) % 3]}) {
            const DVec3 moved = local_support(shape, direction + tilt) - local_support(shape, direction - tilt);
            if (!is_size(static_cast<float>(moved[axis]))) {
                return false;
            }
        }
    }
    return true;
}

/// Flattened, as shapes that pass between functions through memory stall the processor.
template <class Kind>
[[gnu::flatten]] auto with_kind_transformed(const Kind& kind, const Transform& transform, auto use) {
    if constexpr (HasTransform<Kind>) {
        Kind placed = kind;
        placed.transform = compose_without_shear(transform, kind.transform);
        return use(placed);
    } else if constexpr (std::is_same_v<Kind, OrientedBox>) {
        const Transform placed = compose_without_shear(transform, {kind.center, kind.rotation});
        return use(OrientedBox{placed.position, kind.half_size * magnitudes(placed.scale), placed.rotation});
    } else if constexpr (std::is_same_v<Kind, CenteredCapsule>) {
        return use(transformed(kind.capsule(), transform));
    } else if constexpr (std::is_same_v<Kind, Aabb>) {
        // Staying axis-aligned keeps its faces exact.
        if (kind.empty() || (transform.rotation == no_rotation && transform.scale == Vec3(1))) {
            return use(Aabb{kind.min + transform.position, kind.max + transform.position});
        }
        return use(transformed(kind, transform));
    } else {
        return use(transformed(kind, transform));
    }
}

/// Calls `use` with the transformed shape, as whichever alternative of `ConvexShape` it then is.
auto with_transformed(const ConvexShape& shape, const Transform& transform, auto use) {
    const Vec3& scale = transform.scale;
    if ((scale.x == 0 || scale.y == 0 || scale.z == 0) && !transform.scales_equally() && !can_stretch(shape) &&
        are_finite(shape, transform)) {
        return std::visit(use, detail::flattened(shape, transform, largest_axis(-magnitudes(scale))));
    }
    return std::visit([&](const auto& kind) { return with_kind_transformed(kind, transform, use); }, shape);
}

} // namespace

bool is_finite(const ConvexShape& shape) {
    return std::visit(
        []<class Kind>(const Kind& kind) {
            if constexpr (SupportMapped<Kind>) {
                return are_finite(kind.transform, Vec3(local_support(kind, DVec3(1)) - local_support(kind, DVec3(-1))));
            } else if constexpr (std::is_same_v<Kind, PlacedHull>) {
                return is_finite(kind.transform);
            } else {
                return is_finite(kind);
            }
        },
        shape);
}

bool is_valid(const ConvexShape& shape) {
    return std::visit(
        []<class Kind>(const Kind& kind) {
            if constexpr (SupportMapped<Kind>) {
                return is_finite(kind.transform) && has_valid_support(kind);
            } else if constexpr (std::is_same_v<Kind, PlacedHull>) {
                return is_finite(kind.transform);
            } else if constexpr (std::is_same_v<Kind, Aabb>) {
                return !kind.empty() && is_valid(kind);
            } else {
                return is_valid(kind);
            }
        },
        shape);
}

Vec3 support(const ConvexShape& shape, Vec3 direction) {
    if (!detail::are_usable(shape) || !is_finite(direction)) {
        return Vec3(not_a_number);
    }
    PG_ASSERT(direction != Vec3(0), "the direction is not zero");
    const detail::ConvexD convex = detail::convex_of(shape);
    const DVec3 unit = unit_or(DVec3(direction), DVec3(world_up));
    return convex.support(unit) + unit * convex.radius();
}

[[gnu::noinline]] Aabb bounds(const ConvexShape& shape) {
    if (!detail::are_usable(shape)) {
        return {};
    }
    const detail::ConvexD convex = detail::convex_of(shape);
    const auto [center, half_size] = box_around(convex);
    return {center - half_size - convex.radius(), center + half_size + convex.radius()};
}

Vec3 center_of(const ConvexShape& shape) {
    if (!detail::are_usable(shape)) {
        return Vec3(not_a_number);
    }
    return std::visit(
        [&]<class Kind>(const Kind& kind) -> Vec3 {
            if constexpr (HasCenter<Kind>) {
                return kind.center;
            } else {
                return box_around(detail::convex_of(shape)).center;
            }
        },
        shape);
}

ConvexShape centered_at(const ConvexShape& shape, Vec3 center) {
    const auto move = [center, from = DVec3(center_of(shape))](Vec3 point) {
        return Vec3(DVec3(point) - from + DVec3(center));
    };
    return std::visit([&](const auto& kind) { return ConvexShape(with_points_moved(kind, move)); }, shape);
}

ConvexShape transformed(const ConvexShape& shape, const Transform& transform) {
    return with_transformed(shape, transform, [](const auto& placed) { return ConvexShape(placed); });
}

void detail::place_shape(const ConvexShape& local, const Transform& transform, ConvexShape& world, Aabb& world_bounds) {
    with_transformed(local, transform, [&]<class Kind>(const Kind& placed) {
        world = placed;
        if constexpr (!std::is_same_v<Kind, PlacedHull>) {
            world_bounds = padded(bounds(placed));
        }
    });
}

[[gnu::flatten]] void detail::place_bounds(const Aabb& local_bounds, const Transform& transform, Placement& placement,
                                           Aabb& world_bounds) {
    world_bounds = padded(bounds(local_bounds, *std::construct_at(&placement, transform)));
}

} // namespace pg
