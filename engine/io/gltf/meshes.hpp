#pragma once

#include "engine/io/gltf/materials.hpp"

namespace pg::detail {

class DracoMesh;

/// How a node deforms its mesh.
struct GltfPose {
    std::vector<double> morph_weights{};
    /// For a skin, each joint's world matrix times its inverse bind matrix. The mesh is then built in world space.
    std::span<const DMat4> joints{};
    DMat4 node_matrix{1}; ///< Places whatever a skin leaves without weights.
};

/// Builds the meshes of a glTF document. Its functions throw `BadFile`.
class GltfMeshes {
public:
    /// All four must outlive it. Without `materials`, no art is read.
    GltfMeshes(const tinygltf::Model& model, GltfAccessors& accessors, RawScene& scene, GltfMaterials* materials)
        : model_(model), accessors_(accessors), scene_(scene), materials_(materials) {}

    /// From the accessors' counts alone. No buffer is read.
    [[nodiscard]] std::size_t triangle_count(const tinygltf::Mesh& mesh);
    /// Calls `after_primitive` with the number of triangles that each one adds.
    [[nodiscard]] SceneFile::Geometry build(const tinygltf::Mesh& mesh, const GltfPose& pose,
                                            FunctionRef<void(std::size_t)> after_primitive);

private:
    /// Where a primitive's numbers are.
    struct Source {
        const tinygltf::Primitive& primitive;
        const DracoMesh* draco;
    };

    [[nodiscard]] std::size_t triangle_count(const tinygltf::Primitive& primitive);
    [[nodiscard]] std::optional<Vec3> color_of(const tinygltf::Primitive& primitive) const;
    template <int Size>
    [[nodiscard]] std::vector<glm::vec<Size, float>> attribute(const Source& source, const std::string& name);
    [[nodiscard]] std::vector<TriangleCorners> triangles_of(const Source& source, std::size_t count);
    void apply_morphs(const tinygltf::Primitive& primitive, std::span<const double> weights);
    [[nodiscard]] bool apply_skin(const Source& source, const GltfPose& pose);
    void add_primitive(const tinygltf::Primitive& primitive, std::size_t count, const GltfPose& pose,
                       SceneFile::Geometry& geometry);
    void add_faces(Model& model, std::span<const TriangleCorners> triangles);
    /// The values of an attribute at the vertices that `add_faces` has just added.
    template <int Size>
    [[nodiscard]] std::vector<glm::vec<Size, float>> at_added_vertices(const Source& source, const std::string& name);
    [[nodiscard]] std::vector<Vec3> vertex_colors(const Source& source);
    void add_art(const Source& source, TriangleId first, SceneFile::Geometry& geometry);

    const tinygltf::Model& model_;
    GltfAccessors& accessors_;
    RawScene& scene_;
    GltfMaterials* materials_;
    std::vector<Vec3> positions_;             ///< Of the current primitive.
    int positions_accessor_ = -1;             ///< The accessor whose values those are, unchanged; otherwise -1.
    std::vector<std::uint32_t> vertex_remap_; ///< From a primitive's vertex indices to its model's.
    std::vector<std::uint32_t> added_;        ///< The primitive's indices of the vertices that it added, in order.
};

} // namespace pg::detail
