#include "engine/geometry/detail/sheared_ray.hpp"
#include "engine/spatial/detail/leaf_events.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/spatial/mesh_tree_rays.cpp"
#include <hwy/foreach_target.h> // Includes this file again for each instruction set.

#include "engine/spatial/detail/traversal-inl.hpp"
#include "engine/spatial/detail/triangle_filters-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

/// The thickness of an ordinary ray, which compiles to nothing.
struct NoThickness {};

/// A leaf's corners, sheared as `ShearedRay::shear` does it, and the triangles that are candidates for the exact test.
template <class Thickness>
class ShearedPack {
public:
    /// `deepest` is how far the ray goes along its dominant axis. The thickness is in sheared space.
    HWY_INLINE ShearedPack(const ShearedRay& ray, const TrianglePack& pack, float deepest, Thickness thickness)
        : ray_(ray), pack_(pack) {
        float shallowest = 0;
        if constexpr (is_thick) {
            shallowest = -thickness.z;
            deepest += thickness.z;
        }
        for (unsigned i = 0; i < width; i += vector_size()) {
            const auto shear = [&](std::size_t corner) HWY_ATTR {
                const auto offset = [&](int axis, float start)
                                        HWY_ATTR { return hn::Sub(load(pack.corners[corner][axis], i), splat(start)); };
                const auto depth = offset(ray.z, ray.origin.z);
                store(hn::Sub(offset(ray.x, ray.origin.x), hn::Mul(splat(ray.shear_x), depth)), x_[corner], i);
                store(hn::Sub(offset(ray.y, ray.origin.y), hn::Mul(splat(ray.shear_y), depth)), y_[corner], i);
                return hn::Xor(depth, hn::And(splat(ray.direction.z), hn::SignBit(floats)));
            };
            const auto a = shear(0);
            const auto b = shear(1);
            const auto c = shear(2);
            const auto in_range =
                hn::And(hn::Ge(greatest(a, b, c), splat(shallowest)), hn::Le(least(a, b, c), splat(deepest)));
            candidates |= lane_bits(hn::And(surrounds_the_ray(i, thickness), in_range), i);
        }
    }

    [[nodiscard]] HWY_INLINE std::optional<RayHit> intersect(unsigned lane, Sides sides) const {
        const auto corner = [&](std::size_t i) {
            return DVec3(x_[i][lane], y_[i][lane], static_cast<double>(pack_.corners[i][ray_.z][lane]) - ray_.origin.z);
        };
        return ray_.intersect(pack_.get(lane), corner(0), corner(1), corner(2), sides, silent);
    }

    LaneMask candidates = 0;

private:
    static constexpr bool is_thick = !std::is_same_v<Thickness, NoThickness>;

    [[nodiscard]] HWY_INLINE hn::Mask<Floats> surrounds_the_ray(unsigned first, Thickness thickness) const {
        const auto x = [&](std::size_t corner) HWY_ATTR { return load(x_[corner], first); };
        const auto y = [&](std::size_t corner) HWY_ATTR { return load(y_[corner], first); };
        if constexpr (is_thick) {
            return may_surround(x, y, splat(thickness.x), splat(thickness.y));
        } else {
            return may_surround(x, y,
                                [](FloatVector left, std::size_t /*p*/, std::size_t /*q*/) HWY_ATTR { return left; });
        }
    }

    const ShearedRay& ray_;
    const TrianglePack& pack_;
    alignas(32) std::array<Lanes, 3> x_;
    alignas(32) std::array<Lanes, 3> y_;
};

// A collector is given each hit. It returns whether it keeps the hit, and may shorten the ray.

struct NearestHit {
    using Order = NearestFirst;

    std::optional<RayHit>& best; ///< A reference, as copying the hit just after writing it would stall.

    HWY_INLINE bool offer(const RayHit& hit, TriangleId triangle, float& limit) {
        if (best && std::pair(hit.distance, triangle) > std::pair(best->distance, best->triangle.value_or(0))) {
            return false;
        }
        RayHit& kept = best.emplace();
        kept.triangle = triangle;
        kept.distance = hit.distance;
        kept.point = hit.point;
        kept.normal = hit.normal;
        kept.back_face = hit.back_face;
        limit = hit.distance;
        return true;
    }
};

struct AnyHit {
    using Order = AnyOrder;

    bool found = false;

    HWY_INLINE bool offer(const RayHit& /*hit*/, TriangleId /*triangle*/, float& limit) {
        limit = -1;
        return found = true;
    }
};

template <class Collector, class Recorder>
HWY_INLINE Collector cast(const MeshBvh& tree, const Ray& ray, Sides sides, Collector collector, Recorder& trace) {
    // Most directions are already of unit length, and the traversal then need not wait for a square root.
    Vec3 unit = ray.direction;
    if (std::abs(length_squared(unit) - 1) > 4 * tolerance::rounding) {
        if (unit == Vec3(0)) {
            return collector;
        }
        unit = unit_or(unit, world_up);
    }
    const ShearedRay sheared(ray);
    // Rounded up, so that a triangle which ties with the best hit is still tested.
    const float depth_per_metre = max_abs(unit) * (1 + tolerance::box_padding);
    const auto visit = [&](const TrianglePack& pack, float limit) HWY_ATTR HWY_FLATTEN {
        using enum TreeEvent::Kind;
        ShearedPack leaf(sheared, pack, limit * depth_per_metre, NoThickness());
        record_rejected(trace, pack, ~leaf.candidates);
        while (leaf.candidates != 0 && limit >= 0) {
            const unsigned lane = pop_lane(leaf.candidates);
            if (const std::optional<RayHit> hit = leaf.intersect(lane, sides)) {
                const bool kept = collector.offer(*hit, pack.ids[lane], limit);
                record_triangle(trace, kept ? item_accepted : item_farther, pack.ids[lane], pack.get(lane),
                                hit->distance);
            } else {
                record_triangle(trace, item_rejected, pack.ids[lane], pack.get(lane));
            }
        }
        return limit;
    };
    traverse<typename Collector::Order>(MeshBvhView(tree),
                                        tree.rotation
                                            ? rotated_test(tree, *tree.rotation, MovingBox{ray.origin, DVec3(0), unit})
                                            : SlabTest(ray.origin, unit),
                                        ray.max_distance, TraversalRecorder(trace, tree.bounds, tree.rotation), visit);
    return collector;
}

HWY_INLINE void offer_triangles(const MeshBvh& tree, const ThickRay& thick, TriangleVisitor visitor, auto& trace) {
    const Vec3 unit = unit_or(thick.ray.direction, world_up);
    const auto visit = [&](const TrianglePack& pack, float limit) HWY_ATTR HWY_FLATTEN {
        const ShearedRay sheared(thick.ray);
        const Vec3 turned = sheared.reordered(thick.thickness);
        const Vec3 thickness = turned + Vec3(std::abs(sheared.shear_x), std::abs(sheared.shear_y), 0) * turned.z;
        LaneMask candidates =
            ShearedPack(sheared, pack, limit * max_abs(unit) * (1 + tolerance::box_padding), thickness).candidates;
        record_rejected(trace, pack, ~candidates);
        while (candidates != 0 && limit >= 0) {
            const unsigned lane = pop_lane(candidates);
            limit = visitor(pack.ids[lane], pack.get(lane));
        }
        return limit;
    };
    traverse<NearestFirst>(MeshBvhView(tree),
                           tree.rotation
                               ? rotated_test(tree, *tree.rotation, MovingBox{thick.ray.origin, thick.thickness, unit})
                               : SlabTest(thick.ray.origin, unit, thick.thickness),
                           thick.limit, TraversalRecorder(trace, tree.bounds, tree.rotation), visit);
}

// Highway cannot dispatch to templates.

void triangles_near_ray(const MeshBvh& tree, const ThickRay& ray, TriangleVisitor visitor, Trace* trace) {
    trace != nullptr ? offer_triangles(tree, ray, visitor, *trace) : offer_triangles(tree, ray, visitor, silent);
}

HWY_FLATTEN std::optional<RayHit> cast_nearest(const MeshBvh& tree, const Ray& ray, Sides sides) {
    std::optional<RayHit> best;
    cast(tree, ray, sides, NearestHit{best}, silent);
    return best;
}

std::optional<RayHit> cast_nearest_traced(const MeshBvh& tree, const Ray& ray, Sides sides, Trace& trace) {
    std::optional<RayHit> best;
    cast(tree, ray, sides, NearestHit{best}, trace);
    return best;
}

HWY_FLATTEN bool cast_any(const MeshBvh& tree, const Ray& ray, Sides sides) {
    return cast(tree, ray, sides, AnyHit{}, silent).found;
}

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pg {
namespace detail {
namespace {
HWY_EXPORT(cast_nearest);
HWY_EXPORT(cast_nearest_traced);
HWY_EXPORT(cast_any);
HWY_EXPORT(triangles_near_ray);
} // namespace

void MeshBvh::visit(const ThickRay& ray, TriangleVisitor visitor, Trace* trace) const {
    const auto search = [&](TriangleVisitor offer) {
        HWY_DYNAMIC_DISPATCH(triangles_near_ray)(*this, ray, offer, trace);
    };
    has_split_triangles ? visit_once(ray.limit, visitor, search) : search(visitor);
}

} // namespace detail

using namespace detail;

std::optional<RayHit> MeshTree::raycast(const Ray& ray, Sides sides, Trace* trace) const {
    if (!is_finite(ray)) {
        return std::nullopt;
    }
    return trace == nullptr ? HWY_DYNAMIC_DISPATCH(cast_nearest)(*bvh_, ray, sides)
                            : HWY_DYNAMIC_DISPATCH(cast_nearest_traced)(*bvh_, ray, sides, *trace);
}

bool MeshTree::raycast_any(const Ray& ray, Sides sides) const {
    return is_finite(ray) && HWY_DYNAMIC_DISPATCH(cast_any)(*bvh_, ray, sides);
}

} // namespace pg
#endif
