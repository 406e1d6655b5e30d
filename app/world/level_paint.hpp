#pragma once

#include "app/draw/visual.hpp"
#include "app/world/exposure.hpp"
#include "app/world/level_textures.hpp"
#include "engine/geometry/random.hpp"

namespace pg::app {

/// The body's triangles, or null if it has none. The pointer keeps a copy of the shape, which owns them.
[[nodiscard]] SharedMesh mesh_to_draw(const Body& body);

/// For a face without a colour, by its slope and its height within `bounds`.
[[nodiscard]] Color clay_color(const Triangle& triangle, const Aabb& bounds, Random& random);

/// The colours, textures and vertex colours of a file, on their way to becoming visuals.
class LevelPaint {
public:
    /// Takes them out of the file, and decodes its images. What goes wrong is added to the file's warnings.
    LevelPaint(SceneFile& file, Progress* progress);

    /// The visual of each body that `describe` made of the file, with the exposure fitted to what is within `bounds`.
    /// A mesh without colours is painted as clay, as its first instance is placed.
    [[nodiscard]] std::vector<SharedVisual> visuals_for(const SceneDescription& description, const Aabb& bounds,
                                                        std::uint32_t seed) &&;

private:
    struct MeshPaint {
        std::vector<Model::ColorRun> runs;
        std::shared_ptr<Texturing> texturing;

        /// Roughly the triangle's mean colour. None if the file gives it none.
        [[nodiscard]] std::optional<Vec3> color_of(const Mesh& mesh, TriangleId id) const;
    };

    [[nodiscard]] std::shared_ptr<Texturing> texturing_for(MeshArt art, TriangleId triangles) const;
    [[nodiscard]] Exposure fitted_exposure(const SceneDescription& description, const Aabb& bounds) const;
    void expose(const Exposure& exposure);

    LevelTextures textures_;
    std::vector<MeshPaint> meshes_;
    std::vector<std::size_t> mesh_of_body_;
};

} // namespace pg::app
