// Helpers that process eight lanes in as many SIMD vectors as the instruction set needs.
// Highway compiles this once for each instruction set, so the guard toggles instead of being `#pragma once`.
#if defined(PG_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PG_LANES_INL
#undef PG_LANES_INL
#else
#define PG_LANES_INL
#endif

#include "engine/spatial/detail/wide_node.hpp"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, width>;
using FloatVector = hn::Vec<Floats>;
inline constexpr Floats floats;
inline constexpr hn::RebindToSigned<Floats> integers;

HWY_INLINE FloatVector splat(float value) { return hn::Set(floats, value); }
HWY_INLINE FloatVector load(const Lanes& lanes, unsigned first) { return hn::Load(floats, lanes.data() + first); }
HWY_INLINE void store(FloatVector values, Lanes& lanes, unsigned first) {
    hn::Store(values, floats, lanes.data() + first);
}
HWY_INLINE unsigned vector_size() { return static_cast<unsigned>(hn::Lanes(floats)); }
template <class Vector>
HWY_INLINE Vector least(Vector a, Vector b, Vector c) {
    return hn::Min(hn::Min(a, b), c);
}
template <class Vector>
HWY_INLINE Vector greatest(Vector a, Vector b, Vector c) {
    return hn::Max(hn::Max(a, b), c);
}

/// Converts a comparison of the lanes from `first` on into their bits of a `LaneMask`.
HWY_INLINE LaneMask lane_bits(hn::Mask<Floats> mask, unsigned first) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(floats, mask, bytes.data());
    return LaneMask{bytes[0]} << first;
}

/// The reverse of `lane_bits`.
template <class Tag>
HWY_INLINE hn::Mask<Tag> lane_mask(std::uint64_t lanes, std::size_t first, Tag tag) {
    lanes = lanes >> first & ((1U << hn::Lanes(tag)) - 1);
    return hn::LoadMaskBits(tag, std::bit_cast<std::array<std::uint8_t, 8>>(lanes).data());
}

/// Which of eight boxes or triangles a query hits, and the entry distance of each. The other entries are NaN.
struct LaneHits {
    alignas(32) Lanes entries;
    LaneMask lanes = 0;

    HWY_INLINE void set(unsigned first, hn::Mask<Floats> reached, FloatVector entry) {
        store(hn::IfThenElse(reached, entry, splat(std::numeric_limits<float>::quiet_NaN())), entries, first);
        lanes |= lane_bits(reached, first);
    }
};

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
