#include "app/files/upgrades/placement.hpp"

namespace pg::app {
namespace {

/// Version 1 took " #" for a comment, and so found no colour for a material with that in its name.
std::size_t uncolored_triangles(const SceneFile::Geometry& geometry) {
    const std::vector<Model::ColorRun>& runs = geometry.model.colors;
    std::size_t count = geometry.model.mesh.triangles.size();
    for (std::size_t i = 0; i < std::min(runs.size(), geometry.materials.size()); ++i) {
        if (runs[i].color && geometry.materials[i].find(" #") == std::string::npos) {
            count -= (i + 1 < runs.size() ? runs[i + 1].first : geometry.model.mesh.triangle_count()) - runs[i].first;
        }
    }
    return count;
}

} // namespace

std::optional<GamePlacement> version_1_placement(const SceneFile& file, std::uint32_t seed) {
    if (file.objects.size() != 1 || file.objects.front().transform != Transform{}) {
        return std::nullopt;
    }
    const SceneFile::Geometry& geometry = file.geometries.front();
    // The level's own BVH is not built yet.
    return place_game_on_mesh(*share(geometry.model.mesh, every_core), seed, uncolored_triangles(geometry));
}

} // namespace pg::app
