#include "engine/spatial/detail/split.hpp"

namespace pg::detail {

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

} // namespace pg::detail
