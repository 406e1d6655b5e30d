#pragma once

#include "app/draw/color.hpp"
#include "engine/collision/body.hpp"
#include "engine/io/model.hpp"

namespace pg::app {

/// A mesh with a colour for each triangle. What is drawn and what is collided with are the same triangles.
struct Visual {
    SharedMesh shape;
    std::vector<PackedColor> colors;
    bool faces_outwards = false; ///< No back is ever meant to be seen, so the renderer skips them.
};

/// The renderer keeps its copy for as long as anything else holds the pointer.
using SharedVisual = std::shared_ptr<const Visual>;

/// `paint(triangle)` colours the triangles that the model's materials do not.
[[nodiscard]] SharedVisual make_visual(Model model, auto paint, bool faces_outwards = false) {
    std::vector<PackedColor> colors;
    colors.reserve(model.mesh.triangles.size());
    auto next_run = model.colors.begin();
    std::optional<Vec3> material;
    for (TriangleId id = 0; id < model.mesh.triangle_count(); ++id) {
        for (; next_run != model.colors.end() && next_run->first <= id; ++next_run) {
            material = next_run->color;
        }
        colors.push_back(packed(material ? Color(*material, 1) : paint(model.mesh.triangle(id))));
    }
    return std::make_shared<const Visual>(Visual{share(std::move(model.mesh)), std::move(colors), faces_outwards});
}

} // namespace pg::app
