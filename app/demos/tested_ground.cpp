#include "app/demos/tested_ground.hpp"

#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

/// With more than this, dragging an end would be slow, so the level stays grey.
constexpr std::size_t max_tested_triangles = 40'000;

/// Adds a triangle with three vertices of its own. A mirrored body has its corners b and c swapped.
void copy_texturing(const Visual& visual, TriangleId id, bool is_mirrored, Texturing& to) {
    const Coating coating = visual.texturing ? visual.texturing->coatings[visual.texturing->coating_of[id]] : Coating{};
    to.coating_of.push_back(static_cast<std::uint32_t>(std::ranges::find(to.coatings, coating) - to.coatings.begin()));
    if (to.coating_of.back() == to.coatings.size()) {
        to.coatings.push_back(coating);
    }
    TriangleUvs& uvs = to.uvs.emplace_back();
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const std::size_t source = is_mirrored ? (3 - corner) % 3 : corner;
        uvs[corner] = coating.texture ? visual.texturing->uvs[id][source] : Vec2(0);
        to.vertex_colors.push_back(coating.has_vertex_colors
                                       ? visual.texturing->vertex_colors[visual.shape->mesh().triangles[id][source]]
                                       : PackedColor(255));
    }
}

/// Null if there is nothing to draw.
SharedVisual visual_of_parts(const World& world, std::span<const Part> parts, float cut_above) {
    Mesh mesh;
    std::vector<PackedColor> paint;
    Texturing texturing;
    for (const Part& part : parts) {
        const SharedVisual& visual = world.level().geometry.visuals[part.body];
        const std::optional<Triangle> face = world.level_scene().triangle(part);
        if (visual && face && part.triangle && *part.triangle < visual->colors.size() &&
            std::max({face->a.y, face->b.y, face->c.y}) <= cut_above) {
            const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.insert(mesh.vertices.end(), {face->a, face->b, face->c});
            mesh.triangles.push_back({first, first + 1, first + 2});
            paint.push_back(visual->colors[*part.triangle]);
            const Vec3 scale = world.level_scene().body(part.body).transform.scale;
            copy_texturing(*visual, *part.triangle, scale.x * scale.y * scale.z < 0, texturing);
        }
    }
    if (paint.empty()) {
        return nullptr;
    }
    const bool is_plain = texturing.coatings == std::vector<Coating>(1);
    return std::make_shared<const Visual>(
        Visual{share(std::move(mesh)), std::move(paint), false,
               is_plain ? nullptr : std::make_shared<const Texturing>(std::move(texturing))});
}

} // namespace

OrientedBox box_around(const Segment& way, float margin) {
    return {(way.a + way.b) / 2.0F, Vec3(0, 0, glm::distance(way.a, way.b) / 2) + margin,
            look_along(unit_or(way.b - way.a, world_forward))};
}

void TestedGround::draw(const Sketch& sketch, const World& world, const OrientedBox& box, float cut_above) {
    if (const std::tuple asked(box.center, box.half_size, box.rotation, cut_above, world.level_edits());
        std::exchange(gathered_for_, asked) != asked) {
        std::vector<Part> parts;
        world.level_scene().touched_parts(box, parts);
        visual_ = parts.size() <= max_tested_triangles ? visual_of_parts(world, parts, cut_above) : nullptr;
    }
    if (visual_) {
        constexpr Color dimmed{0.66F, 0.66F, 0.7F, 1}; // So that the marks on it stand out.
        // A little towards the eye, so that it wins against the grey copy of itself.
        constexpr float nearer = 0.999F;
        sketch.model(visual_, {sketch.eye() * (1 - nearer), no_rotation, Vec3(nearer)}, Style::decal, dimmed);
    }
}

} // namespace pg::app
