#include "engine/io/assimp/art.hpp"

#include "engine/io/detail/art_reading.hpp"

namespace pg::detail {
namespace {

Wrap assimp_wrap(int mode) {
    switch (mode) {
    case aiTextureMapMode_Clamp: return Wrap::clamp;
    case aiTextureMapMode_Mirror: return Wrap::mirror;
    default: return Wrap::repeat;
    }
}

/// Empty if the mesh has none.
std::vector<Vec2> assimp_uvs(const aiMesh& mesh, const aiMaterial& material, aiTextureType type) {
    int named_set = 0;
    material.Get(AI_MATKEY_UVWSRC(type, 0), named_set);
    const unsigned set = mesh.HasTextureCoords(static_cast<unsigned>(named_set)) ? static_cast<unsigned>(named_set) : 0;
    if (!mesh.HasTextureCoords(set)) {
        return {};
    }
    aiUVTransform transform;
    material.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
    std::vector<Vec2> uvs;
    uvs.reserve(mesh.mNumVertices);
    for (const aiVector3D& uv : std::span(mesh.mTextureCoords[set], mesh.mNumVertices)) {
        uvs.emplace_back(uv.x * transform.mScaling.x + transform.mTranslation.x,
                         1 - (uv.y * transform.mScaling.y + transform.mTranslation.y));
    }
    return uvs;
}

} // namespace

std::optional<std::uint32_t> AssimpArt::image_of(const aiMaterial& material, aiTextureType type, RawScene& scene) {
    aiString path;
    if (material.GetTexture(type, 0, &path) != aiReturn_SUCCESS || path.length == 0) {
        return std::nullopt;
    }
    const auto [entry, is_new] = images_.try_emplace(path.C_Str());
    if (!is_new) {
        return entry->second;
    }
    // An embedded file has no height, and its width is its length.
    if (const aiTexture* embedded = source_.GetEmbeddedTexture(path.C_Str());
        embedded != nullptr && embedded->mHeight == 0 && embedded->mWidth > 0) {
        const std::span bytes(reinterpret_cast<const unsigned char*>(embedded->pcData), embedded->mWidth);
        const std::string name = object_name(aiScene::GetShortFilename(embedded->mFilename.C_Str()));
        entry->second = add_image(scene, {name, {}, {bytes.begin(), bytes.end()}});
    } else {
        entry->second = add_image_file(scene, folder_, entry->first);
    }
    return entry->second;
}

void AssimpArt::add(const aiMesh& mesh, TriangleId first, Vec3 color, SceneFile::Geometry& geometry, RawScene& scene) {
    const aiMaterial& source = *source_.mMaterials[mesh.mMaterialIndex];
    const std::size_t first_vertex = geometry.model.mesh.vertices.size() - mesh.mNumVertices;
    aiTextureType type =
        source.GetTextureCount(aiTextureType_DIFFUSE) > 0 ? aiTextureType_DIFFUSE : aiTextureType_BASE_COLOR;
    Material material{color, image_of(source, type, scene), image_of(source, aiTextureType_OPACITY, scene)};
    if (material.image) {
        material.factor = Vec3(1); // A texture takes the place of the colour that it is connected to.
    } else {
        type = aiTextureType_OPACITY;
    }
    if (material.has_images()) {
        int wrap_u = aiTextureMapMode_Wrap;
        int wrap_v = aiTextureMapMode_Wrap;
        source.Get(AI_MATKEY_MAPPINGMODE_U(type, 0), wrap_u);
        source.Get(AI_MATKEY_MAPPINGMODE_V(type, 0), wrap_v);
        material.sampler = {assimp_wrap(wrap_u), assimp_wrap(wrap_v)};
        if (const std::vector<Vec2> uvs = assimp_uvs(mesh, source, type); !uvs.empty()) {
            set_uvs(geometry, first, uvs, first_vertex);
        } else {
            scene.warn(missing_uvs);
            material = {color};
        }
    }
    std::vector<Vec3> colors;
    for (const aiColor4D& stored : std::span(mesh.mColors[0], mesh.HasVertexColors(0) ? mesh.mNumVertices : 0)) {
        colors.emplace_back(stored.r, stored.g, stored.b);
    }
    material.has_vertex_colors = set_vertex_colors(geometry.art, colors, first_vertex);
    geometry.art.runs.push_back({first, material});
}

} // namespace pg::detail
