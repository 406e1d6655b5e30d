#pragma once

#include "app/draw/texturing.hpp"
#include "engine/collision/body.hpp"
#include "engine/geometry/bounds.hpp"
#include "engine/io/model.hpp"
#include "engine/spatial/mesh_tree.hpp"

namespace pg::app {

/// A mesh with a colour for each triangle. Drawing and collision use the same triangles.
struct Visual {
    SharedMesh shape;
    std::vector<PackedColor> colors; ///< A triangle with no opacity is not drawn.
    bool faces_outwards = false;     ///< Whether the renderer may cull back faces.
    /// Null for most. Where it applies, `colors` has only each triangle's rough average.
    std::shared_ptr<const Texturing> texturing{};
};

/// The renderer keeps its GPU copy for as long as anything else holds the pointer.
using SharedVisual = std::shared_ptr<const Visual>;

/// The world-space box that frustum culling tests.
[[nodiscard]] inline Aabb culling_box(const Visual& visual, const Transform& transform) {
    return bounds(transformed(visual.shape->bounds(), transform));
}

/// `paint(triangle)` gives the colour of each triangle that `runs` does not colour.
[[nodiscard]] SharedVisual painted(SharedMesh shape, std::span<const Model::ColorRun> runs, auto paint,
                                   bool faces_outwards = false) {
    const Mesh& mesh = shape->mesh();
    std::vector<PackedColor> colors;
    colors.reserve(mesh.triangles.size());
    auto next_run = runs.begin();
    std::optional<Vec3> material;
    for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
        for (; next_run != runs.end() && next_run->first <= id; ++next_run) {
            material = next_run->color;
        }
        colors.push_back(packed(material ? Color(*material, 1) : paint(mesh.triangle(id))));
    }
    return std::make_shared<const Visual>(Visual{std::move(shape), std::move(colors), faces_outwards});
}

[[nodiscard]] SharedVisual make_visual(Model model, auto paint, bool faces_outwards = false) {
    return painted(share(std::move(model.mesh)), model.colors, paint, faces_outwards);
}

} // namespace pg::app
