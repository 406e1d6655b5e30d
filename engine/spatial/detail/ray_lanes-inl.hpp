// Helpers for vectors whose lanes hold the rays of a packet, where elsewhere they hold boxes or triangles.
// Highway compiles this once for each instruction set, so the guard toggles instead of being `#pragma once`.
#if defined(PG_RAY_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PG_RAY_LANES_INL
#undef PG_RAY_LANES_INL
#else
#define PG_RAY_LANES_INL
#endif

#include "engine/spatial/detail/lanes-inl.hpp"
#include "engine/spatial/detail/ray_packet.hpp"

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

using RayLanes = hn::CappedTag<float, rays_per_tile>;
using RayVector = hn::Vec<RayLanes>;
inline constexpr RayLanes ray_lanes;

HWY_INLINE RayVector of_rays(const PerRay& values, std::size_t first) { return hn::Load(ray_lanes, &values[first]); }
HWY_INLINE RayVector for_all(float value) { return hn::Set(ray_lanes, value); }

static_assert(std::endian::native == std::endian::little, "masks are converted through their bytes");

/// Converts a comparison of the rays from `first` on into their bits of a `RayMask`.
template <class Tag>
HWY_INLINE RayMask ray_bits(hn::Mask<Tag> mask, std::size_t first, Tag tag) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(tag, mask, bytes.data());
    // Reading more bytes than were just written would stall the processor.
    std::conditional_t<(hn::MaxLanes(Tag()) > 8), std::uint16_t, std::uint8_t> bits = 0;
    std::memcpy(&bits, bytes.data(), sizeof(bits));
    return RayMask{bits} << first;
}

/// The greatest value that any of these rays has, or 0 if that is more.
HWY_INLINE float greatest_of(const PerRay& values, RayMask rays) {
    auto high = for_all(0);
    for (std::size_t i = 0; i < static_cast<std::size_t>(std::bit_width(rays)); i += hn::Lanes(ray_lanes)) {
        high = hn::Max(high, hn::IfThenElseZero(lane_mask(rays, i, ray_lanes), of_rays(values, i)));
    }
    return hn::GetLane(hn::MaxOfLanes(ray_lanes, high));
}

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
