#include "engine/io/gltf/meshes.hpp"

#include "engine/io/detail/art_reading.hpp"
#include "engine/io/detail/skinning.hpp"
#include "engine/io/gltf/draco_mesh.hpp"
#include "engine/io/limits.hpp"

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <numeric>

namespace pg::detail {
namespace {

std::size_t triangles_from(std::size_t indices, int mode) {
    return mode == TINYGLTF_MODE_TRIANGLES ? indices / 3 : std::max<std::size_t>(indices, 2) - 2;
}

/// In the order that the specification gives for lists, strips and fans.
TriangleCorners corners_of(std::span<const std::uint32_t> indices, std::size_t i, int mode) {
    switch (mode) {
    case TINYGLTF_MODE_TRIANGLE_STRIP: return {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]};
    case TINYGLTF_MODE_TRIANGLE_FAN: return {indices[i + 1], indices[i + 2], indices[0]};
    default: return {indices[3 * i], indices[3 * i + 1], indices[3 * i + 2]};
    }
}

} // namespace

std::size_t GltfMeshes::triangle_count(const tinygltf::Primitive& primitive) {
    require(primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN, "a primitive has an unknown mode");
    const std::map<std::string, int>& attributes = primitive.attributes;
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !attributes.contains("POSITION")) {
        scene_.warn("points, lines and primitives without positions are left out");
        return 0;
    }
    require(accessors_[attributes.at("POSITION")].count <= limits::vertices || !attributes.contains(indices_attribute),
            too_many_vertices);
    const std::size_t count =
        accessors_[attributes.at(attributes.contains(indices_attribute) ? indices_attribute : "POSITION")].count;
    require(primitive.mode != TINYGLTF_MODE_TRIANGLES || count % 3 == 0,
            "a list of triangles ends in the middle of one");
    return triangles_from(count, primitive.mode);
}

std::size_t GltfMeshes::triangle_count(const tinygltf::Mesh& mesh) {
    std::size_t sum = 0;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        const std::size_t more = triangle_count(primitive);
        require(more <= limits::triangles - sum, too_many_triangles);
        sum += more;
    }
    return sum;
}

/// None for white, which is the default and what a textured material has.
std::optional<Vec3> GltfMeshes::color_of(const tinygltf::Primitive& primitive) const {
    if (primitive.material < 0) {
        return std::nullopt;
    }
    const std::vector<double>& factor =
        gltf_item(model_.materials, primitive.material, "material").pbrMetallicRoughness.baseColorFactor;
    const Vec3 linear = factor.size() >= 3 ? Vec3(glm::clamp(glm::make_vec3(factor.data()), 0.0, 1.0)) : Vec3(1);
    return linear != Vec3(1) ? std::optional(glm::convertLinearToSRGB(linear)) : std::nullopt;
}

template <int Size>
std::vector<glm::vec<Size, float>> GltfMeshes::attribute(const Source& source, const std::string& name) {
    const int accessor = source.primitive.attributes.at(name);
    if (source.draco == nullptr || !source.draco->has(name)) {
        return accessors_.vectors<Size>(accessor);
    }
    const std::vector<Vec4> values = source.draco->values(name, accessors_[accessor]);
    return std::vector<glm::vec<Size, float>>(values.begin(), values.end());
}

std::vector<TriangleCorners> GltfMeshes::triangles_of(const Source& source, std::size_t count) {
    if (source.draco != nullptr) {
        std::vector<TriangleCorners> triangles = source.draco->triangles();
        require(triangles.size() <= count, "its KHR_draco_mesh_compression data has more triangles than it declares");
        return triangles;
    }
    std::vector<std::uint32_t> indices;
    if (const auto& attributes = source.primitive.attributes; attributes.contains(indices_attribute)) {
        indices = accessors_.indices(attributes.at(indices_attribute));
    } else {
        indices.resize(positions_.size());
        std::iota(indices.begin(), indices.end(), 0U);
    }
    std::vector<TriangleCorners> triangles(count);
    for (std::size_t i = 0; i < count; ++i) {
        triangles[i] = corners_of(indices, i, source.primitive.mode);
    }
    return triangles;
}

void GltfMeshes::apply_morphs(const tinygltf::Primitive& primitive, std::span<const double> weights) {
    for (std::size_t i = 0; i < std::min(weights.size(), primitive.targets.size()); ++i) {
        const auto target = primitive.targets[i].find("POSITION");
        // An accessor without data is all zeros.
        if (weights[i] == 0 || target == primitive.targets[i].end() || !has_data(accessors_[target->second])) {
            continue;
        }
        require(accessors_[target->second].count == positions_.size(), "a morph target and its mesh differ in length");
        const std::vector<Vec3> displacements = accessors_.vectors<3>(target->second);
        for (std::size_t vertex = 0; vertex < positions_.size(); ++vertex) {
            positions_[vertex] = DVec3(positions_[vertex]) + DVec3(displacements[vertex]) * weights[i];
        }
        positions_accessor_ = -1;
    }
}

/// Returns whether the skin mirrors the primitive.
bool GltfMeshes::apply_skin(const Source& source, const GltfPose& pose) {
    SkinBlend blend(positions_.size());
    for (int set = 0;; ++set) {
        const std::string joints_name = "JOINTS_" + std::to_string(set);
        const std::string weights_name = "WEIGHTS_" + std::to_string(set);
        if (!source.primitive.attributes.contains(joints_name) || !source.primitive.attributes.contains(weights_name)) {
            break;
        }
        const std::vector<Vec4> joints = attribute<4>(source, joints_name);
        const std::vector<Vec4> weights = attribute<4>(source, weights_name);
        require(joints.size() == positions_.size() && weights.size() == positions_.size(),
                "a skin's joints or weights and their mesh differ in length");
        for (std::size_t vertex = 0; vertex < positions_.size(); ++vertex) {
            for (int i = 0; i < 4; ++i) {
                if (const double joint = joints[vertex][i]; weights[vertex][i] != 0) {
                    require(joint >= 0 && joint < static_cast<double>(pose.joints.size()),
                            "a vertex names a joint that its skin does not have");
                    blend.add(vertex, pose.joints[static_cast<std::size_t>(joint)], weights[vertex][i]);
                }
            }
        }
    }
    positions_accessor_ = -1;
    return blend.apply(positions_, pose.node_matrix);
}

void GltfMeshes::add_primitive(const tinygltf::Primitive& primitive, std::size_t count, const GltfPose& pose,
                               SceneFile::Geometry& geometry) {
    const tinygltf::Value* compression = gltf_extension(primitive, draco_extension);
    const auto draco = compression != nullptr ? std::make_unique<DracoMesh>(*compression, accessors_) : nullptr;
    const Source source{primitive, draco.get()};
    // Primitives often share their positions, and come one after another.
    if (const int accessor = primitive.attributes.at("POSITION"); draco || accessor != positions_accessor_) {
        positions_ = attribute<3>(source, "POSITION");
        positions_accessor_ = draco ? -1 : accessor;
    }
    std::vector<TriangleCorners> triangles = triangles_of(source, count);
    apply_morphs(primitive, pose.morph_weights);
    if (!pose.joints.empty() && apply_skin(source, pose)) {
        for (TriangleCorners& corners : triangles) {
            std::swap(corners[1], corners[2]);
        }
    }
    const TriangleId first = geometry.model.mesh.triangle_count();
    set_color(geometry.model, color_of(primitive));
    add_faces(geometry.model, triangles);
    if (materials_ != nullptr) {
        add_art(source, first, geometry);
    }
}

template <int Size>
std::vector<glm::vec<Size, float>> GltfMeshes::at_added_vertices(const Source& source, const std::string& name) {
    require(accessors_[source.primitive.attributes.at(name)].count == positions_.size() || source.draco != nullptr,
            "an attribute and its mesh differ in length");
    const std::vector<glm::vec<Size, float>> all = attribute<Size>(source, name);
    require(all.size() == positions_.size(), "an attribute and its mesh differ in length");
    std::vector<glm::vec<Size, float>> values(added_.size());
    std::ranges::transform(added_, values.begin(), [&](std::uint32_t vertex) { return all[vertex]; });
    return values;
}

std::vector<Vec3> GltfMeshes::vertex_colors(const Source& source) {
    std::vector<Vec3> colors;
    if (accessors_[source.primitive.attributes.at("COLOR_0")].type == TINYGLTF_TYPE_VEC4) {
        const std::vector<Vec4> with_alpha = at_added_vertices<4>(source, "COLOR_0");
        colors = std::vector<Vec3>(with_alpha.begin(), with_alpha.end());
    } else {
        colors = at_added_vertices<3>(source, "COLOR_0");
    }
    for (Vec3& color : colors) {
        if (color != Vec3(1)) {
            color = glm::convertLinearToSRGB(color);
        }
    }
    return colors;
}

/// Whatever is damaged is left out with a warning, since the geometry does not depend on it.
void GltfMeshes::add_art(const Source& source, TriangleId first, SceneFile::Geometry& geometry) {
    const GltfMaterial& given = (*materials_)[source.primitive.material];
    const std::size_t first_vertex = geometry.model.mesh.vertices.size() - added_.size();
    const std::string uv_name = "TEXCOORD_" + std::to_string(given.uv_set);
    Material material{given.material.factor};
    try {
        if (given.material.has_images() && source.primitive.attributes.contains(uv_name)) {
            std::vector<Vec2> uvs = at_added_vertices<2>(source, uv_name);
            for (Vec2& uv : uvs) {
                uv = Vec2(given.uv_transform * Vec3(uv, 1));
            }
            set_uvs(geometry, first, uvs, first_vertex);
            material = given.material;
        } else if (given.material.has_images()) {
            scene_.warn(missing_uvs);
        }
        material.has_vertex_colors = source.primitive.attributes.contains("COLOR_0") &&
                                     set_vertex_colors(geometry.art, vertex_colors(source), first_vertex);
    } catch (const BadFile& error) {
        scene_.warn(std::string("some texture coordinates or vertex colours are left out: ") + error.what());
    }
    geometry.art.runs.push_back({first, material});
}

/// Takes only the vertices that the triangles use.
void GltfMeshes::add_faces(Model& model, std::span<const TriangleCorners> triangles) {
    constexpr std::uint32_t unused = ~0U;
    vertex_remap_.resize(std::max(vertex_remap_.size(), positions_.size()), unused);
    added_.clear();
    for (TriangleCorners corners : triangles) {
        for (std::uint32_t& corner : corners) {
            require(corner < positions_.size(), missing_vertex);
            if (vertex_remap_[corner] == unused) {
                vertex_remap_[corner] = static_cast<std::uint32_t>(model.mesh.vertices.size());
                model.mesh.vertices.push_back(positions_[corner]);
                added_.push_back(corner);
            }
            corner = vertex_remap_[corner];
        }
        add_face(model, corners);
    }
    for (const auto& [a, b, c] : triangles) {
        vertex_remap_[a] = vertex_remap_[b] = vertex_remap_[c] = unused;
    }
}

SceneFile::Geometry GltfMeshes::build(const tinygltf::Mesh& mesh, const GltfPose& pose,
                                      FunctionRef<void(std::size_t)> after_primitive) {
    SceneFile::Geometry geometry;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        if (const std::size_t count = triangle_count(primitive); count > 0) {
            add_primitive(primitive, count, pose, geometry);
            after_primitive(count);
        }
    }
    require_finite(geometry.model.mesh.vertices);
    return geometry;
}

} // namespace pg::detail
