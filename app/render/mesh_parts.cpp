#include "app/render/mesh_parts.hpp"

namespace pg::app {

std::vector<MeshPart> parts_of(const Visual& visual, const Texturing& texturing) {
    constexpr std::uint32_t none = ~0U;
    const Mesh& mesh = visual.shape->mesh();
    std::vector<MeshPart> parts(texturing.coatings.size());
    // The part and the index of each vertex's latest copy. Only that one is reused, so a seam may cost a few more.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> latest(mesh.vertices.size(), {none, none});
    for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
        if (visual.colors[id].a == 0) {
            continue;
        }
        const std::uint32_t index = texturing.coating_of[id];
        const Coating& coating = texturing.coatings[index];
        const bool is_plain = coating.shading() == Shading{};
        MeshPart& part = parts[index];
        part.colors.push_back(is_plain ? visual.colors[id] : packed(Color(coating.factor, 1)));
        TriangleCorners& corners = part.mesh.triangles.emplace_back();
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = mesh.triangles[id][corner];
            const Vec2 uv = coating.texture ? texturing.uvs[id][corner] : Vec2(0);
            auto& [owner, copy] = latest[vertex];
            if (owner != index || (!is_plain && part.surface[copy].uv != uv)) {
                owner = index;
                copy = static_cast<std::uint32_t>(part.mesh.vertices.size());
                part.mesh.vertices.push_back(mesh.vertices[vertex]);
                if (!is_plain) {
                    part.surface.push_back(
                        {uv, coating.has_vertex_colors ? texturing.vertex_colors[vertex] : PackedColor(255)});
                }
            }
            corners[corner] = copy;
        }
    }
    return parts;
}

} // namespace pg::app
