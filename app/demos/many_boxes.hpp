#pragma once

#include "app/input/input.hpp"
#include "app/settings/settings.hpp"
#include "engine/geometry/transform.hpp"
#include "engine/spatial/kd_tree.hpp"

// Shared by the broad phase and culling demos, which both work on many boxes.

namespace pg::app {

[[nodiscard]] inline Setting split_setting(std::string_view label, SplitRule& rule) {
    return choice("split", label, rule,
                  {{SplitRule::mean, "mean", "Mean"},
                   {SplitRule::median, "median", "Median"},
                   {SplitRule::surface_area, "area", "Area"}},
                  "Where a k-d tree divides a cell: at the mean or the median of the centres, or where the two halves "
                  "have the least surface area.");
}

/// The box nearest the cursor, if there was a Shift-click. The boxes are in `space`.
[[nodiscard]] inline std::optional<int> shift_clicked(const Input& input, const View& view, std::span<const Aabb> boxes,
                                                      const Transform& space = {}) {
    if (!input.left.pressed || !input.held(Key::modifier) || boxes.empty()) {
        return std::nullopt;
    }
    const Ray ray = view.ray_at(input.cursor);
    const auto off_the_ray = [&](const Aabb& box) {
        return length_squared(across(space.to_world(box.center()) - ray.origin, ray.direction));
    };
    return static_cast<int>(std::ranges::min_element(boxes, {}, off_the_ray) - boxes.begin());
}

} // namespace pg::app
