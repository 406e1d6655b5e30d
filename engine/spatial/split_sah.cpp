#include "engine/spatial/detail/split.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/spatial/split_sah.cpp"
#include <hwy/foreach_target.h> // Includes this file again for each instruction set.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// In this file a lane holds one coordinate of a `Float4`.
constexpr hn::CappedTag<float, 4> coordinates;

HWY_INLINE auto load(const Float4& values, std::size_t first) { return hn::Load(coordinates, &values.v[first]); }

/// As `BuildBox::center`.
HWY_INLINE auto center_of(const BuildBox& box, std::size_t first) {
    const auto half = hn::Set(coordinates, 0.5F);
    return hn::Add(hn::Mul(load(box.low, first), half), hn::Mul(load(box.high, first), half));
}

/// As `BuildBox::add`, which the compiler does not always vectorise.
HWY_INLINE void grow(BuildBox& box, const BuildBox& other) {
    for (std::size_t i = 0; i < 4; i += hn::Lanes(coordinates)) {
        hn::Store(hn::Min(load(box.low, i), load(other.low, i)), coordinates, &box.low.v[i]);
        hn::Store(hn::Max(load(box.high, i), load(other.high, i)), coordinates, &box.high.v[i]);
    }
}

HWY_INLINE BuildBox bounds_of_centers(std::span<const BuildItem> items) {
    BuildBox centers;
    for (std::size_t i = 0; i < 4; i += hn::Lanes(coordinates)) {
        auto low = load(centers.low, i);
        auto high = load(centers.high, i);
        for (const BuildItem& item : items) {
            low = hn::Min(low, center_of(item.box, i));
            high = hn::Max(high, center_of(item.box, i));
        }
        hn::Store(low, coordinates, &centers.low.v[i]);
        hn::Store(high, coordinates, &centers.high.v[i]);
    }
    return centers;
}

class BinnedSah {
public:
    HWY_INLINE BinnedSah(const BuildGroup& group, unsigned batch)
        : items_(group.items), batch_shift_(std::countr_zero(batch)),
          bin_count_(std::min(max_bins, 4 + items_.size() / 8)) {
        const BuildBox centers = bounds_of_centers(items_);
        if (is_finite(centers.aabb().size())) {
            origin_ = centers.low;
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const float scale =
                    (static_cast<float>(bin_count_) - last_bin_margin) / (centers.high.v[axis] - centers.low.v[axis]);
                scale_.v[axis] = std::isfinite(scale) ? scale : 0;
            }
        }
        fill_bins();
    }

    [[nodiscard]] HWY_INLINE BuildHalves apply() {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            try_axis(axis);
        }
        if (best_cost_ == infinity) {
            return {};
        }
        const std::size_t count =
            partition_items(items_, [axis = best_axis_, origin = origin_.v[best_axis_], scale = scale_.v[best_axis_],
                                     boundary = static_cast<float>(best_boundary_)](const BuildItem& item) {
                return (item.box.low.v[axis] * 0.5F + item.box.high.v[axis] * 0.5F - origin) * scale < boundary;
            });
        BuildHalves halves{{items_.first(count), {}}, {items_.subspan(count), {}}};
        for (std::size_t bin = 0; bin < bin_count_; ++bin) {
            grow((bin < best_boundary_ ? halves.first : halves.second).bounds, bounds_[best_axis_][bin]);
        }
        return halves;
    }

private:
    static constexpr std::size_t max_bins = 16;
    /// In bins. It keeps the highest centre inside the last bin, despite rounding.
    static constexpr float last_bin_margin = 0.01F;

    HWY_INLINE void fill_bins() {
        const hn::RebindToSigned<decltype(coordinates)> integers;
        // A block's bins are found first. Otherwise each load of a bin waits to learn where the last store went.
        constexpr std::size_t block_size = 64;
        alignas(16) std::array<std::array<std::int32_t, 4>, block_size> bins;
        for (std::size_t first = 0; first < items_.size(); first += block_size) {
            const std::span block = items_.subspan(first, std::min(block_size, items_.size() - first));
            for (std::size_t item = 0; item < block.size(); ++item) {
                for (std::size_t i = 0; i < 4; i += hn::Lanes(coordinates)) {
                    const auto offset = hn::Sub(center_of(block[item].box, i), load(origin_, i));
                    hn::Store(hn::ConvertTo(integers, hn::Mul(offset, load(scale_, i))), integers, &bins[item][i]);
                }
            }
            for (std::size_t item = 0; item < block.size(); ++item) {
                for (std::size_t axis = 0; axis < 3; ++axis) {
                    const auto bin = static_cast<std::uint32_t>(bins[item][axis]);
                    grow(bounds_[axis][bin], block[item].box);
                    ++counts_[axis][bin];
                }
            }
        }
    }

    [[nodiscard]] HWY_INLINE float cost_of(const BuildBox& box, std::uint32_t count) const {
        const std::uint32_t batches = ((count - 1) >> batch_shift_) + 1;
        return count == 0 ? infinity : box.half_area() * static_cast<float>(batches);
    }

    HWY_INLINE void try_axis(std::size_t axis) {
        std::array<float, max_bins> cost_above{};
        BuildBox box;
        std::uint32_t count = 0;
        for (std::size_t boundary = bin_count_ - 1; boundary > 0; --boundary) {
            grow(box, bounds_[axis][boundary]);
            count += counts_[axis][boundary];
            cost_above[boundary] = cost_of(box, count);
        }
        box = {};
        count = 0;
        for (std::size_t boundary = 1; boundary < bin_count_; ++boundary) {
            grow(box, bounds_[axis][boundary - 1]);
            count += counts_[axis][boundary - 1];
            const float cost = cost_of(box, count) + cost_above[boundary];
            // Branchless, as a branch would be mispredicted.
            const std::size_t is_best = 0 - static_cast<std::size_t>(cost < best_cost_);
            best_axis_ ^= (best_axis_ ^ axis) & is_best;
            best_boundary_ ^= (best_boundary_ ^ boundary) & is_best;
            best_cost_ = std::min(best_cost_, cost);
        }
    }

    std::span<BuildItem> items_;
    int batch_shift_;
    std::size_t bin_count_;
    Float4 origin_{};
    Float4 scale_{};
    std::array<std::array<BuildBox, max_bins>, 3> bounds_;
    std::array<std::array<std::uint32_t, max_bins>, 3> counts_{};
    float best_cost_ = infinity;
    std::size_t best_axis_ = 0;
    std::size_t best_boundary_ = 0;
};

HWY_FLATTEN BuildHalves binned_sah(const BuildGroup& group, unsigned batch) { return BinnedSah(group, batch).apply(); }

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pg::detail {
namespace {
HWY_EXPORT(binned_sah);
} // namespace

BuildHalves split_by_sah(const BuildGroup& group, unsigned batch) {
    return HWY_DYNAMIC_DISPATCH(binned_sah)(group, batch);
}

} // namespace pg::detail
#endif
