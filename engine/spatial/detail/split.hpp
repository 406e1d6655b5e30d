#pragma once

#include "engine/geometry/shapes.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

// The splits of a top-down BVH build. Each divides a group of boxes in two by their centres, and reorders it in place.

namespace pg::detail {

/// Three coordinates padded to one vector register, so that the compiler does each operation in one instruction.
struct alignas(16) Float4 {
    std::array<float, 4> v;

    [[nodiscard]] static Float4 of(Vec3 xyz) { return {{xyz.x, xyz.y, xyz.z, 0}}; }
    [[nodiscard]] Vec3 xyz() const { return {v[0], v[1], v[2]}; }
};

[[nodiscard]] inline Float4 each(const Float4& a, const Float4& b, auto operation) {
    Float4 result;
    for (std::size_t i = 0; i < 4; ++i) {
        result.v[i] = operation(a.v[i], b.v[i]);
    }
    return result;
}

struct BuildBox {
    Float4 low = Float4::of(Vec3(infinity));
    Float4 high = Float4::of(Vec3(-infinity));

    [[nodiscard]] static BuildBox of(const Aabb& box) { return {Float4::of(box.min), Float4::of(box.max)}; }
    [[nodiscard]] Aabb aabb() const { return {low.xyz(), high.xyz()}; }
    [[nodiscard]] Float4 center() const {
        return each(low, high, [](float a, float b) { return a * 0.5F + b * 0.5F; });
    }
    [[nodiscard]] float half_area() const {
        const Float4 size = each(high, low, std::minus());
        return size.v[0] * (size.v[1] + size.v[2]) + size.v[1] * size.v[2];
    }
    void add(const BuildBox& other) {
        low = each(low, other.low, [](float a, float b) { return a < b ? a : b; });
        high = each(high, other.high, [](float a, float b) { return a > b ? a : b; });
    }
};

/// An item's box and id in 32 bytes. The id is stored in the padding, biased so that it is never a denormal or a NaN.
struct BuildItem {
    static constexpr std::uint32_t id_bias = 0x2000'0000;

    BuildBox box;

    BuildItem() = default;
    BuildItem(const BuildBox& bounds, std::uint32_t id) : box(bounds) {
        box.low.v[3] = std::bit_cast<float>(id + id_bias);
    }

    [[nodiscard]] std::uint32_t id() const { return std::bit_cast<std::uint32_t>(box.low.v[3]) - id_bias; }
};

struct BuildGroup {
    std::span<BuildItem> items;
    BuildBox bounds;

    [[nodiscard]] static BuildGroup of(std::span<BuildItem> items) {
        BuildBox bounds;
        for (const BuildItem& item : items) {
            bounds.add(item.box);
        }
        return {items, bounds};
    }
};

/// From this depth on a tree splits at the median, which bounds its depth for any input. The mesh tree counts binary
/// splits rather than wide nodes, and allows twice as many.
inline constexpr unsigned median_split_depth = 20;

using BuildHalves = std::pair<BuildGroup, BuildGroup>;

/// A branchless partition: moves the items that satisfy `goes_first` to the front, and counts them.
[[nodiscard]] std::size_t partition_items(std::span<BuildItem> items, auto goes_first) {
    std::size_t count = 0;
    for (BuildItem& slot : items) {
        const bool is_first = goes_first(slot);
        const BuildItem item = slot;
        slot = items[count];
        items[count] = item;
        count += is_first ? 1 : 0;
    }
    return count;
}

/// Fills `items` with one for each box that is not empty, with its index as the id.
void list_items(std::span<const Aabb> boxes, std::vector<BuildItem>& items);

/// Object median split on the longest axis, with a multiple of `batch` items in the first half. It divides any group of
/// more than `batch` items, even if all their centres coincide.
[[nodiscard]] BuildHalves split_at_median(const BuildGroup& group, unsigned batch);

/// Returns `tried` if neither half is empty, and otherwise the median split.
[[nodiscard]] inline BuildHalves or_median(const BuildHalves& tried, const BuildGroup& group, unsigned batch) {
    return tried.first.items.empty() || tried.second.items.empty() ? split_at_median(group, batch) : tried;
}

/// Object mean split, on the axis along which the centres spread most. One half may be empty.
[[nodiscard]] BuildHalves split_at_mean(const BuildGroup& group);

/// Binned SAH split, with up to 16 bins an axis. After Wald, "On fast Construction of SAH-based Bounding Volume
/// Hierarchies", 2007. The halves may be empty.
/// `batch` is a power of two, and that many items cost one test. Counting so keeps the leaves of a wide BVH full.
[[nodiscard]] BuildHalves split_by_sah(const BuildGroup& group, unsigned batch);

} // namespace pg::detail
