#include "engine/spatial/detail/split.hpp"

namespace pg::detail {
namespace {

/// A branchless partition: moves the items that satisfy `goes_first` to the front, and counts them.
[[nodiscard]] std::size_t partition_items(std::span<BuildItem> items, auto goes_first) {
    std::size_t count = 0;
    for (BuildItem& slot : items) {
        const BuildItem item = slot;
        slot = items[count];
        items[count] = item;
        count += goes_first(item) ? 1 : 0;
    }
    return count;
}

class BinnedSah {
public:
    BinnedSah(const BuildGroup& group, unsigned batch)
        : group_(group), batch_shift_(std::countr_zero(batch)),
          bin_count_(static_cast<int>(std::min<std::size_t>(max_bins, 4 + group.items.size() / 8))) {
        BuildBox centers;
        for (const BuildItem& item : group.items) {
            const Float4 center = item.box.center();
            centers.add({center, center});
        }
        origin_ = centers.low;
        for (int axis = 0; axis < 3; ++axis) {
            const float scale =
                (static_cast<float>(bin_count_) - last_bin_margin) / (centers.high.v[axis] - centers.low.v[axis]);
            scale_.v[axis] = std::isfinite(scale) ? scale : 0;
        }
        if (!is_finite(centers.aabb().size())) {
            origin_ = scale_ = {};
        }
        for (const BuildItem& item : group.items) {
            const Float4 place = bin_coordinates(item);
            for (int axis = 0; axis < 3; ++axis) {
                Bin& bin = bins_[axis][static_cast<int>(place.v[axis])];
                bin.bounds.add(item.box);
                ++bin.count;
            }
        }
    }

    [[nodiscard]] BuildHalves apply() {
        for (int axis = 0; axis < 3; ++axis) {
            try_axis(axis);
        }
        if (best_cost_ == infinity) {
            return {};
        }
        const auto boundary = static_cast<float>(best_boundary_);
        const std::size_t count = partition_items(
            group_.items, [&](const BuildItem& item) { return bin_coordinates(item).v[best_axis_] < boundary; });
        BuildHalves halves{{group_.items.first(count), {}}, {group_.items.subspan(count), {}}};
        for (int bin = 0; bin < bin_count_; ++bin) {
            (bin < best_boundary_ ? halves.first : halves.second).bounds.add(bins_[best_axis_][bin].bounds);
        }
        return halves;
    }

private:
    static constexpr int max_bins = 16;
    /// In bins. It keeps the highest centre inside the last bin, despite rounding.
    static constexpr float last_bin_margin = 0.01F;

    struct Bin {
        BuildBox bounds;
        std::uint32_t count = 0;

        void add(const Bin& other) {
            bounds.add(other.bounds);
            count += other.count;
        }
    };

    [[nodiscard]] float cost_of(const Bin& bin) const {
        const std::uint32_t batches = ((bin.count - 1) >> batch_shift_) + 1;
        return bin.count == 0 ? infinity : bin.bounds.half_area() * static_cast<float>(batches);
    }

    [[nodiscard]] Float4 bin_coordinates(const BuildItem& item) const {
        return each(each(item.box.center(), origin_, std::minus()), scale_, std::multiplies());
    }

    void try_axis(int axis) {
        std::array<float, max_bins> cost_above{};
        Bin above;
        for (int boundary = bin_count_ - 1; boundary > 0; --boundary) {
            above.add(bins_[axis][boundary]);
            cost_above[boundary] = cost_of(above);
        }
        Bin below;
        for (int boundary = 1; boundary < bin_count_; ++boundary) {
            below.add(bins_[axis][boundary - 1]);
            if (const float cost = cost_of(below) + cost_above[boundary]; cost < best_cost_) {
                best_cost_ = cost;
                best_axis_ = axis;
                best_boundary_ = boundary;
            }
        }
    }

    const BuildGroup& group_;
    int batch_shift_;
    int bin_count_;
    Float4 origin_{};
    Float4 scale_{};
    std::array<std::array<Bin, max_bins>, 3> bins_;
    float best_cost_ = infinity;
    int best_axis_ = 0;
    int best_boundary_ = 0;
};

} // namespace

void list_items(std::span<const Aabb> boxes, std::vector<BuildItem>& items) {
    items.clear();
    items.reserve(boxes.size());
    for (std::uint32_t id = 0; id < boxes.size(); ++id) {
        if (!boxes[id].empty()) {
            items.emplace_back(BuildBox::of(boxes[id]), id);
        }
    }
}

BuildHalves split_at_median(const BuildGroup& group, unsigned batch) {
    const int axis = largest_axis(group.bounds.aabb().size());
    const std::size_t half = (group.items.size() + batch) / (std::size_t{2} * batch) * batch;
    std::ranges::nth_element(group.items, group.items.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const BuildItem& item) { return item.box.low.v[axis] + item.box.high.v[axis]; });
    return {BuildGroup::of(group.items.first(half)), BuildGroup::of(group.items.subspan(half))};
}

BuildHalves split_at_mean(const BuildGroup& group) {
    BuildBox centers;
    Float4 sum{};
    const Float4 origin = group.items.front().box.center();
    for (const BuildItem& item : group.items) {
        const Float4 center = item.box.center();
        centers.add({center, center});
        sum = each(sum, each(center, origin, std::minus()), std::plus());
    }
    const int axis = largest_axis(centers.aabb().size());
    const float mean = origin.v[axis] + sum.v[axis] / static_cast<float>(group.items.size());
    const std::size_t count = partition_items(group.items, [&](const BuildItem& item) {
        return item.box.low.v[axis] * 0.5F + item.box.high.v[axis] * 0.5F < mean;
    });
    return {BuildGroup::of(group.items.first(count)), BuildGroup::of(group.items.subspan(count))};
}

BuildHalves split_by_sah(const BuildGroup& group, unsigned batch) { return BinnedSah(group, batch).apply(); }

} // namespace pg::detail
