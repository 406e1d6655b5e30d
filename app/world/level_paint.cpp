#include "app/world/level_paint.hpp"

#include "engine/collision/scene.hpp"

namespace pg::app {
namespace {

constexpr std::size_t exposure_samples = 20'000;
constexpr Vec3 clay_in_a_file{0.95F}; ///< What clay counts as. It is painted after the exposure.

/// From 0 to 1.
float wrapped(float place, Wrap wrap) {
    switch (wrap) {
    case Wrap::clamp: break;
    case Wrap::repeat: place -= std::floor(place); break;
    case Wrap::mirror: place = 1 - std::abs(place - 2 * std::floor(place / 2) - 1); break;
    }
    return place > 0 ? std::min(place, 1.0F) : 0;
}

/// The mean of a few texels within a triangle.
Vec3 mean_texel(const Texture& texture, const Sampler& sampler, const TriangleUvs& uvs) {
    constexpr std::array<Vec3, 4> weights{{{2, 2, 2}, {4, 1, 1}, {1, 4, 1}, {1, 1, 4}}};
    Vec3 sum(0);
    for (const Vec3 weight : weights) {
        const Vec2 uv = (uvs[0] * weight.x + uvs[1] * weight.y + uvs[2] * weight.z) / 6.0F;
        const Vec2 share(wrapped(uv.x, sampler.wrap_u), wrapped(uv.y, sampler.wrap_v));
        const glm::ivec2 at = glm::min(glm::ivec2(share * Vec2(texture.size)), texture.size - 1);
        sum += Vec3(texture.texels[at.y * texture.size.x + at.x]);
    }
    return sum / (255.0F * weights.size());
}

} // namespace

SharedMesh mesh_to_draw(const Body& body) {
    const MeshTree* triangles = triangles_of(body);
    return triangles != nullptr ? SharedMesh(std::make_shared<const Shape>(body.shape), triangles) : nullptr;
}

Color clay_color(const Triangle& triangle, const Aabb& bounds, Random& random) {
    const float height =
        (triangle.center().y - bounds.min.y) / std::max(bounds.size().y, 0.1F * max_abs(bounds.size()) + 1e-30F);
    const Color floor = glm::mix(rgb(0x9DB27C), rgb(0xD3C58E), height);
    const Color color = glm::mix(rgb(0xC2A98C), floor, glm::smoothstep(0.6F, 0.85F, triangle.normal().y));
    return {Vec3(color) * random.between(0.975F, 1.025F), 1};
}

LevelPaint::LevelPaint(SceneFile& file, Progress* progress) : textures_(file, progress) {
    file.images = {};
    file.warnings.insert(file.warnings.end(), textures_.notes.begin(), textures_.notes.end());
    meshes_.reserve(file.geometries.size());
    for (SceneFile::Geometry& geometry : file.geometries) {
        meshes_.push_back({std::move(geometry.model.colors),
                           texturing_for(std::move(geometry.art), geometry.model.mesh.triangle_count())});
    }
    std::ranges::transform(file.objects, std::back_inserter(mesh_of_body_), &SceneFile::Object::geometry);
}

/// Null if one colour a triangle says it all.
std::shared_ptr<Texturing> LevelPaint::texturing_for(MeshArt art, TriangleId triangles) const {
    const auto is_plain = [this](const MeshArt::Run& run) {
        return textures_.coating_for(run.material).shading() == Shading{};
    };
    if (std::ranges::all_of(art.runs, is_plain)) {
        return nullptr;
    }
    Texturing texturing{.uvs = std::move(art.uvs)};
    std::vector<Coating>& coatings = texturing.coatings;
    for (std::size_t i = 0; i < art.runs.size(); ++i) {
        const Coating coating = is_plain(art.runs[i]) ? Coating{} : textures_.coating_for(art.runs[i].material);
        const auto index = static_cast<std::uint32_t>(std::ranges::find(coatings, coating) - coatings.begin());
        if (index == coatings.size()) {
            coatings.push_back(coating);
        }
        texturing.coating_of.resize(i + 1 < art.runs.size() ? art.runs[i + 1].first : triangles, index);
    }
    for (const Vec3 color : art.vertex_colors) {
        texturing.vertex_colors.push_back(packed(Color(color, 1)));
    }
    return std::make_shared<Texturing>(std::move(texturing));
}

std::optional<Vec3> LevelPaint::MeshPaint::color_of(const Mesh& mesh, TriangleId id) const {
    const Coating* coating = texturing ? &texturing->coatings[texturing->coating_of[id]] : nullptr;
    if (coating == nullptr || coating->shading() == Shading{}) {
        const auto next = std::ranges::upper_bound(runs, id, {}, &Model::ColorRun::first);
        return next != runs.begin() ? std::prev(next)->color : std::nullopt;
    }
    Vec3 color = coating->factor;
    if (coating->texture) {
        color *= mean_texel(*coating->texture, coating->sampler, texturing->uvs[id]);
    }
    if (coating->has_vertex_colors) {
        const auto [a, b, c] = mesh.triangles[id];
        const std::vector<PackedColor>& colors = texturing->vertex_colors;
        color *= (Vec3(colors[a]) + Vec3(colors[b]) + Vec3(colors[c])) / (3 * 255.0F);
    }
    return color;
}

Exposure LevelPaint::fitted_exposure(const SceneDescription& description, const Aabb& bounds) const {
    std::size_t triangles = 0;
    for (const Body& body : description) {
        triangles += triangles_of(body)->mesh().triangles.size();
    }
    const std::size_t stride = triangles / exposure_samples + 1;
    // A plane that runs to the horizon counts for no more than it covers of the level.
    const double largest_area = double{bounds.half_area()} / 2;
    std::vector<ColorSample> samples;
    std::size_t next = 0;
    for (std::size_t body = 0; body < description.size(); ++body) {
        const Mesh& mesh = triangles_of(description[body])->mesh();
        const Placement placement(description[body].transform);
        for (; next < mesh.triangles.size(); next += stride) {
            const auto id = static_cast<TriangleId>(next);
            samples.push_back({meshes_[mesh_of_body_[body]].color_of(mesh, id).value_or(clay_in_a_file),
                               std::min<double>(placement.to_world(mesh.triangle(id)).area(), largest_area)});
        }
        next -= mesh.triangles.size();
    }
    return exposure_for(std::move(samples));
}

void LevelPaint::expose(const Exposure& exposure) {
    const auto lifted = [&](PackedColor color) {
        return PackedColor(glm::u8vec3(packed(Color(exposure.lifted(Vec3(color) / 255.0F), 1))), color.a);
    };
    if (exposure.gamma != 1) {
        textures_.recolor(lifted);
    }
    for (MeshPaint& paint : meshes_) {
        for (Model::ColorRun& run : paint.runs) {
            if (run.color) {
                run.color = exposure.lifted(*run.color) * exposure.scale;
            }
        }
        if (paint.texturing) {
            std::ranges::transform(paint.texturing->vertex_colors, paint.texturing->vertex_colors.begin(), lifted);
            for (Coating& coating : paint.texturing->coatings) {
                coating.factor = exposure.lifted(coating.factor) * exposure.scale;
            }
        }
    }
}

std::vector<SharedVisual> LevelPaint::visuals_for(const SceneDescription& description, const Aabb& bounds,
                                                  std::uint32_t seed) && {
    expose(fitted_exposure(description, bounds));
    Random random(seed);
    std::vector<SharedVisual> of_mesh(meshes_.size());
    std::vector<SharedVisual> visuals;
    for (const Body& body : description) {
        const std::size_t index = mesh_of_body_[visuals.size()];
        if (!of_mesh[index]) {
            Visual visual{.shape = mesh_to_draw(body), .texturing = meshes_[index].texturing};
            const Mesh& mesh = visual.shape->mesh();
            const Placement placement(body.transform);
            visual.colors.reserve(mesh.triangles.size());
            for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
                const std::optional<Vec3> color = meshes_[index].color_of(mesh, id);
                visual.colors.push_back(packed(
                    color ? Color(*color, 1) : clay_color(placement.to_world(mesh.triangle(id)), bounds, random)));
            }
            of_mesh[index] = std::make_shared<const Visual>(std::move(visual));
        }
        visuals.push_back(of_mesh[index]);
    }
    return visuals;
}

} // namespace pg::app
