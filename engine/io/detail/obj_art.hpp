#pragma once

#include "engine/io/detail/materials.hpp"
#include "engine/io/detail/raw_scene.hpp"

namespace pg::detail {

/// Gathers the texture coordinates and vertex colours of an OBJ file. Nothing in them can stop the file from opening.
class ObjArt {
public:
    /// What follows the three coordinates of a `v` line.
    void read_vertex_color(std::string_view text);
    /// What follows `vt`.
    void read_uv(std::string_view text);
    /// What follows `f`, for a face that is kept.
    void read_face(std::string_view text);

    /// Call it for each face, once it is the geometry's last, from triangle `first` on.
    void place_face(std::span<const std::uint32_t> polygon, TriangleId first, SceneFile::Geometry& geometry);
    /// Gives the scene's one geometry its materials, and the scene their images.
    void finish(const Materials& materials, RawScene& scene);

private:
    [[nodiscard]] Material material_for(const std::string& name, const Materials& materials, RawScene& scene);

    std::vector<Vec3> colors_; ///< Up to the last vertex that has one. Negative for those that have none.
    std::size_t vertices_ = 0;
    std::vector<Vec2> uvs_;
    std::vector<std::int64_t> corner_uvs_; ///< By corner, up to the last that has one. Negative for none.
    std::size_t corners_read_ = 0;
    std::size_t corners_placed_ = 0;
    std::vector<Vec2> uv_of_vertex_; ///< In the face that is being placed.
    std::vector<bool> has_uvs_;      ///< By triangle.
    std::map<std::string, Material> materials_;
};

} // namespace pg::detail
