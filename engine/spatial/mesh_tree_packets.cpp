#include "engine/spatial/detail/mesh_bvh.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/spatial/mesh_tree_packets.cpp"
#include <hwy/foreach_target.h> // Includes this file again for each instruction set.

#include "engine/spatial/detail/pending_hits-inl.hpp"
#include "engine/spatial/detail/traversal-inl.hpp"
#include "engine/spatial/detail/triangle_filters-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

/// The edge functions of `ShearedRay`, for the rays of a packet that have one main axis. They agree bit for bit.
class ShearedPacket {
public:
    struct RayMasks {
        RayMask inside = 0; ///< The rays that pass strictly inside the triangle's edges.
        RayMask near = 0;   ///< The others that pass within their thickness of it.
    };

    HWY_INLINE ShearedPacket(const RayPacket& packet, int main_axis, const Vec3& thickness)
        : packet_(packet), axes_{(main_axis + 1) % 3, (main_axis + 2) % 3, main_axis},
          thickness_(thickness[axes_[0]], thickness[axes_[1]], thickness[axes_[2]]), widest_(2 * max_abs(thickness)),
          top_speed_(packet.top_speeds[main_axis]), forwards_(std::copysign(1.0F, packet.directions[main_axis][0])) {
        for (std::size_t i = 0; i < packet.size; i += hn::Lanes(ray_lanes)) {
            for (std::size_t side = 0; side < 2; ++side) {
                hn::Store(hn::Div(of_rays(packet.directions[axes_[side]], i), of_rays(packet.directions[main_axis], i)),
                          ray_lanes, &shears_[side][i]);
            }
        }
    }

    /// `size` is that of the triangle's box.
    [[nodiscard]] HWY_INLINE RayMasks test_triangle(const TrianglePack& pack, unsigned lane, const Vec3& size,
                                                    const PerRay& limits) const {
        const auto widest_allowance = for_all(2 * widest_ * (size.x + size.y + size.z + widest_));
        RayMasks masks;
        for (std::size_t i = 0; i < packet_.size; i += hn::Lanes(ray_lanes)) {
            const auto offset = [&](std::size_t corner, std::size_t axis) HWY_ATTR {
                return hn::Sub(for_all(pack.corners[corner][axes_[axis]][lane]),
                               of_rays(packet_.origins[axes_[axis]], i));
            };
            const auto sheared = [&](std::size_t corner, std::size_t side) HWY_ATTR {
                return hn::Sub(offset(corner, side), hn::Mul(of_rays(shears_[side], i), offset(corner, 2)));
            };
            const Corners x{sheared(0, 0), sheared(1, 0), sheared(2, 0)};
            const Corners y{sheared(0, 1), sheared(1, 1), sheared(2, 1)};
            // Rounding can turn an edge function to 0, but cannot change its sign.
            const auto edge = [&](std::size_t p, std::size_t q)
                                  HWY_ATTR { return hn::Sub(hn::Mul(x[p], y[q]), hn::Mul(x[q], y[p])); };
            const auto agreement = hn::Max(least(edge(0, 1), edge(1, 2), edge(2, 0)),
                                           hn::Neg(greatest(edge(0, 1), edge(1, 2), edge(2, 0))));
            const auto depth = [&](std::size_t corner)
                                   HWY_ATTR { return hn::Mul(offset(corner, 2), for_all(forwards_)); };
            const auto deepest = hn::MulAdd(of_rays(limits, i), for_all(top_speed_), for_all(thickness_.z));
            const auto in_range = hn::And(hn::Ge(greatest(depth(0), depth(1), depth(2)), for_all(-thickness_.z)),
                                          hn::Le(least(depth(0), depth(1), depth(2)), deepest));
            masks.inside |= ray_bits(hn::And(in_range, hn::Gt(agreement, for_all(0))), i, ray_lanes);
            if (HWY_UNLIKELY(!hn::AllFalse(ray_lanes, hn::Le(hn::Abs(agreement), widest_allowance)))) {
                masks.near |= ray_bits(hn::And(in_range, passes_within_thickness(x, y, i)), i, ray_lanes);
            }
        }
        masks.inside &= packet_.by_main_axis[axes_[2]];
        masks.near &= packet_.by_main_axis[axes_[2]] & ~masks.inside;
        return masks;
    }

private:
    using Corners = std::array<RayVector, 3>;

    [[nodiscard]] HWY_INLINE hn::Mask<RayLanes> passes_within_thickness(const Corners& x, const Corners& y,
                                                                        std::size_t first) const {
        const auto sheared_thickness = [&](int side) HWY_ATTR {
            return hn::MulAdd(hn::Abs(of_rays(shears_[side], first)), for_all(thickness_.z), for_all(thickness_[side]));
        };
        return may_surround([&](std::size_t corner) HWY_ATTR { return x[corner]; },
                            [&](std::size_t corner) HWY_ATTR { return y[corner]; }, sheared_thickness(0),
                            sheared_thickness(1));
    }

    alignas(64) std::array<PerRay, 2> shears_;
    const RayPacket& packet_;
    std::array<int, 3> axes_;
    Vec3 thickness_; ///< In the order of `axes_`.
    float widest_;   ///< No less than the thickness in sheared x or y.
    float top_speed_;
    float forwards_;
};

/// Culls boxes against the packet's bundle. Where the rays are farther apart than the triangles, most boxes in the
/// bundle lie between rays, so `test_each_ray` adds a slab test of each ray.
class PacketBoxTest {
public:
    HWY_INLINE PacketBoxTest(const RayPacket& packet, const Vec3& thickness, const PerRay& limits)
        : bundle_test_(packet.bundle.thickened(thickness)), packet_(packet), thickness_(thickness), limits_(limits) {}

    HWY_INLINE void test_each_ray() {
        tests_each_ray_ = true;
        for (std::size_t i = 0; i < packet_.size; i += hn::Lanes(ray_lanes)) {
            const auto along = [&](int axis) HWY_ATTR { return of_rays(packet_.directions[axis], i); };
            const auto scale = hn::Div(for_all(1), greatest(hn::Abs(along(0)), hn::Abs(along(1)), hn::Abs(along(2))));
            const std::array scaled{hn::Mul(along(0), scale), hn::Mul(along(1), scale), hn::Mul(along(2), scale)};
            const auto length = hn::Sqrt(
                hn::MulAdd(scaled[0], scaled[0], hn::MulAdd(scaled[1], scaled[1], hn::Mul(scaled[2], scaled[2]))));
            for (int axis = 0; axis < 3; ++axis) {
                // Clamped, as in `SlabTest`.
                const auto fastest = for_all(std::numeric_limits<float>::max() / 2);
                hn::Store(hn::Clamp(hn::Div(length, scaled[axis]), hn::Neg(fastest), fastest), ray_lanes,
                          &rates_[axis][i]);
                const auto origin = of_rays(packet_.origins[axis], i);
                const auto margin =
                    hn::MulAdd(hn::Abs(origin), for_all(tolerance::box_padding), for_all(thickness_[axis]));
                hn::Store(hn::Add(origin, margin), ray_lanes, &highs_[axis][i]);
                hn::Store(hn::Sub(origin, margin), ray_lanes, &lows_[axis][i]);
            }
        }
    }

    [[nodiscard]] HWY_INLINE LaneHits test(const BoxPack& boxes, float limit) const {
        return bundle_test_.test(boxes, limit, HWY_UNLIKELY(tests_each_ray_) ? stopping_lanes(boxes, limit) : ~0U);
    }

private:
    [[nodiscard]] HWY_INLINE LaneMask stopping_lanes(const BoxPack& boxes, float limit) const {
        LaneMask kept = 0;
        for (LaneMask lanes = bundle_test_.test(boxes, limit).lanes; lanes != 0;) {
            const unsigned lane = pop_lane(lanes);
            kept |= LaneMask{stops_any_ray(boxes, lane)} << lane;
        }
        return kept;
    }

    [[nodiscard]] HWY_INLINE bool stops_any_ray(const BoxPack& boxes, unsigned lane) const {
        RayMask rays = 0;
        for (std::size_t i = 0; i < packet_.size; i += hn::Lanes(ray_lanes)) {
            auto entry_time = for_all(0);
            auto exit_time = of_rays(limits_, i);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const auto time = [&](std::size_t bound, const PerRay& start) HWY_ATTR {
                    return hn::Mul(hn::Sub(for_all(boxes.bounds[bound][lane]), of_rays(start, i)),
                                   of_rays(rates_[axis], i));
                };
                const auto at_min = time(axis, highs_[axis]);
                const auto at_max = time(axis + 3, lows_[axis]);
                entry_time = hn::Max(entry_time, hn::Min(at_min, at_max));
                exit_time = hn::Min(exit_time, hn::Max(at_min, at_max));
            }
            rays |=
                ray_bits(hn::Le(hn::Mul(entry_time, for_all(1 - 2 * tolerance::box_padding)), exit_time), i, ray_lanes);
        }
        return rays != 0;
    }

    alignas(64) Vec3PerRay rates_; ///< Metres along each ray, for a metre along each axis.
    Vec3PerRay lows_;              ///< The corners of the box that a thick ray starts as.
    Vec3PerRay highs_;
    BundleTest bundle_test_;
    const RayPacket& packet_;
    const Vec3& thickness_;
    const PerRay& limits_;
    bool tests_each_ray_ = false;
};

/// Casts those rays of the packet that have this main axis.
HWY_INLINE Coherence traverse_along(int main_axis, const MeshBvh& tree, const RayPacket& packet, const Vec3& thickness,
                                    PerRay& limits, const PacketVisitors& visitors) {
    constexpr int sparse_after = 8;
    constexpr int max_leaves = 256; // Beyond this many, single rays are quicker.
    int leaves = 0;
    PacketBoxTest box_test(packet, thickness, limits);
    const ShearedPacket sheared(packet, main_axis, thickness);
    PendingHits pending(packet, main_axis, limits, visitors);
    const RayMask rays = packet.by_main_axis[main_axis];
    RayMask without_hit = rays;
    const auto visit = [&](const TrianglePack& pack, float limit) HWY_ATTR {
        const BoxPack boxes = boxes_of(pack);
        for (LaneMask lanes = box_test.test(boxes, limit).lanes; lanes != 0;) {
            const unsigned lane = pop_lane(lanes);
            const auto [inside, near] = sheared.test_triangle(pack, lane, boxes.get(lane).size(), limits);
            pending.add(pack, lane, inside);
            without_hit &= ~inside;
            for (RayMask undecided = near; undecided != 0;) {
                const unsigned ray = pop_lane(undecided);
                limits[ray] = std::min(limits[ray], visitors.undecided(ray, pack.ids[lane], pack.get(lane)));
            }
        }
        // The bundle goes as far as its longest ray, so there is no gain in finishing hits until every ray has one.
        if (without_hit == 0 && !pending.empty()) {
            pending.finish();
            limit = greatest_of(limits, rays);
        }
        if (++leaves == sparse_after) {
            box_test.test_each_ray();
        }
        return leaves < max_leaves ? limit : -1;
    };
    traverse<NearestFirst>(MeshBvhView(tree), box_test, greatest_of(limits, rays),
                           TraversalRecorder(silent, tree.bounds), visit);
    if (!pending.empty()) {
        pending.finish();
    }
    if (leaves >= max_leaves) {
        return Coherence::lost;
    }
    return leaves < sparse_after ? Coherence::dense : Coherence::sparse;
}

HWY_FLATTEN Coherence traverse_packet(const MeshBvh& tree, const RayPacket& packet, const Vec3& thickness,
                                      PerRay& limits, const PacketVisitors& visitors) {
    Coherence worst = Coherence::dense;
    for (int axis = 0; axis < 3 && worst != Coherence::lost; ++axis) {
        if (packet.by_main_axis[axis] != 0) {
            worst = std::max(worst, traverse_along(axis, tree, packet, thickness, limits, visitors));
        }
    }
    return worst;
}

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pg::detail {
namespace {
HWY_EXPORT(traverse_packet);
} // namespace

Coherence MeshBvh::cast_packet(const RayPacket& packet, const Vec3& thickness, PerRay& limits,
                               const PacketVisitors& visitors) const {
    if (rotation || std::max({max_abs(bounds.min), max_abs(bounds.max), max_abs(thickness)}) >= max_packet_coordinate) {
        return Coherence::lost;
    }
    return HWY_DYNAMIC_DISPATCH(traverse_packet)(*this, packet, thickness, limits, visitors);
}

} // namespace pg::detail
#endif
