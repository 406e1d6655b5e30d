#include "engine/spatial/detail/ray_packet.hpp"

#include "engine/geometry/tolerances.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/spatial/ray_packet.cpp"
#include <hwy/foreach_target.h> // Includes this file again for each instruction set.

#include "engine/spatial/detail/ray_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

constexpr std::size_t floats_per_ray = sizeof(Ray) / sizeof(float);

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE std::array<RayVector, 4> four_fields(const float* first) {
    return {for_all(first[0]), for_all(first[1]), for_all(first[2]), for_all(first[3])};
}

#else

/// Four floats of every fourth ray.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, const float* first) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        return hn::LoadU(tag, first);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_blocks(half, first + hn::Lanes(half) * floats_per_ray), load_blocks(half, first));
    }
}

/// Transposes four consecutive floats of a vector's worth of rays. Gathers take several times as long.
HWY_INLINE std::array<RayVector, 4> four_fields(const float* first) {
    const auto zip = [](RayVector a, RayVector b) HWY_ATTR {
        return std::array{hn::InterleaveLower(ray_lanes, a, b), hn::InterleaveUpper(ray_lanes, a, b)};
    };
    const auto row = [&](std::size_t ray) HWY_ATTR { return load_blocks(ray_lanes, first + ray * floats_per_ray); };
    const auto even = zip(row(0), row(2));
    const auto odd = zip(row(1), row(3));
    const auto low = zip(even[0], odd[0]);
    const auto high = zip(even[1], odd[1]);
    return {low[0], low[1], high[0], high[1]};
}

#endif

/// The least and the greatest of the values added.
struct LaneRange {
    RayVector low;
    RayVector high;

    HWY_INLINE void add(RayVector values) {
        low = hn::Min(low, values);
        high = hn::Max(high, values);
    }
    [[nodiscard]] HWY_INLINE float min() const { return hn::GetLane(hn::MinOfLanes(ray_lanes, low)); }
    [[nodiscard]] HWY_INLINE float max() const { return hn::GetLane(hn::MaxOfLanes(ray_lanes, high)); }
};

HWY_FLATTEN bool fill_packet(RayPacket& packet, std::span<const Ray> rays) {
    // In radians, roughly. Rays that diverge more share too few leaves to gain from a packet.
    constexpr float max_direction_spread = 0.08F;
    // Scaled to one speed along this axis, the rays make a flat front, whose box is tighter than that of a tilted one.
    const int front_axis = largest_axis(magnitudes(rays[0].direction));
    const LaneRange none{for_all(infinity), for_all(-infinity)};
    std::array starts{none, none, none};
    std::array scaled{none, none, none};
    LaneRange squares = none;
    LaneRange max_distances = none;
    packet.size = rays.size();
    packet.by_main_axis = {};
    for (std::size_t i = 0; i < rays.size(); i += hn::Lanes(ray_lanes)) {
        const std::array origin = four_fields(&rays[i].origin.x);
        const std::array direction = four_fields(&rays[i].direction.x);
        const auto max_distance = direction[3];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            hn::Store(origin[axis], ray_lanes, &packet.origins[axis][i]);
            hn::Store(direction[axis], ray_lanes, &packet.directions[axis][i]);
        }
        hn::Store(max_distance, ray_lanes, &packet.max_distances[i]);

        const auto speed = hn::Abs(of_rays(packet.directions[front_axis], i));
        const auto scale = hn::Div(for_all(1), speed);
        auto square = for_all(0);
        auto size = speed;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto along = hn::Mul(direction[axis], scale);
            scaled[axis].add(along);
            starts[axis].add(origin[axis]);
            square = hn::MulAdd(along, along, square);
            size = hn::Add(size, hn::Abs(origin[axis]));
        }
        squares.add(square);
        max_distances.add(max_distance);
        // A NaN fails this too.
        if (!hn::AllTrue(ray_lanes, hn::And(hn::Lt(hn::Add(size, square), for_all(max_packet_coordinate)),
                                            hn::Ge(max_distance, for_all(0))))) {
            return false;
        }

        // Ties go as in `largest_axis`.
        const auto x = hn::Abs(direction[0]);
        const auto y = hn::Abs(direction[1]);
        const auto z_wins = hn::Gt(hn::Abs(direction[2]), hn::Max(x, y));
        packet.by_main_axis[2] |= ray_bits(z_wins, i, ray_lanes);
        packet.by_main_axis[1] |= ray_bits(hn::AndNot(z_wins, hn::Gt(y, x)), i, ray_lanes);
    }
    packet.by_main_axis[0] = (~RayMask{0} >> (std::numeric_limits<RayMask>::digits - rays.size())) ^
                             packet.by_main_axis[1] ^ packet.by_main_axis[2];

    const float inverse_min_length = 1 / std::sqrt(squares.min());
    const auto box_of = [](const std::array<LaneRange, 3>& ranges) HWY_ATTR {
        return Aabb{{ranges[0].min(), ranges[1].min(), ranges[2].min()},
                    {ranges[0].max(), ranges[1].max(), ranges[2].max()}};
    };
    const Aabb front = box_of(scaled);
    const Aabb velocities{front.min * inverse_min_length, front.max * inverse_min_length};
    packet.top_speeds = glm::max(-velocities.min, velocities.max) * (1 + 2 * tolerance::box_padding);
    packet.bundle = RayBundle(box_of(starts), velocities, max_distances.max());
    return max_abs(velocities.size()) <= max_direction_spread;
}

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pg::detail {
namespace {
HWY_EXPORT(fill_packet);
} // namespace

bool RayPacket::set(std::span<const Ray> rays) { return HWY_DYNAMIC_DISPATCH(fill_packet)(*this, rays); }

} // namespace pg::detail
#endif
