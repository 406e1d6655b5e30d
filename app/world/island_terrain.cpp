#include "app/world/island_terrain.hpp"

#include "engine/geometry/closest.hpp"
#include "engine/geometry/random.hpp"
#include "engine/io/heightmap.hpp"

#include <glm/gtc/noise.hpp>

namespace pg::app::island {
namespace {

constexpr std::uint32_t cells = 96;
constexpr float cell_size = 2 * half_width / cells;

/// Smoothstep from 0 at `from` to 1 at `to`. Either may be the larger.
float ramp(float from, float to, float value) { return glm::smoothstep(0.0F, 1.0F, (value - from) / (to - from)); }

float height_at(Vec2 p, Vec2 noise_offset) {
    const auto noise = [&](float wavelength) { return glm::perlin(p / wavelength + noise_offset); };
    float height = 1 + 5.5F * noise(38) + 1.3F * noise(13) + 0.25F * noise(4);
    height = glm::mix(height, level_ground + 0.25F * height, ramp(36, 18, glm::distance(p, Vec2(0, 18))));

    const float cliff_line = -39 + 4 * std::sin(p.x / 11) + 1.5F * noise(5);
    height += 11 * ramp(cliff_line + 2, cliff_line - 2.5F, p.y) * ramp(56, 12, p.x);

    const float levelled = std::max({ramp(22, 13, glm::distance(p, exhibit)), ramp(9, 1, distance_to_yard(p)),
                                     ramp(24, 15, glm::length((p - bridge) * Vec2(2, 1)))});
    height = glm::mix(height, level_ground, levelled);

    const float gully_line = bridge.y + 3.5F * std::sin((p.x - bridge.x) / 13);
    height = glm::mix(height, -5.5F + 0.4F * noise(5), ramp(7.5F, 3, std::abs(p.y - gully_line)) * ramp(58, 26, p.x));

    const float outwards = std::pow(squared(squared(p.x)) + squared(squared(p.y)), 0.25F) + 3 * noise(17);
    return glm::mix(height, sea_level - 4, ramp(half_width - 14, half_width - 1, outwards));
}

Color terrain_color(const Triangle& triangle, Random& random) {
    const Vec3 at = triangle.center();
    const Vec2 xz(at.x, at.z);
    const float patch = glm::perlin(xz / 15.0F) + 0.5F;
    Color color = glm::mix(rgb(0x6FA24B), rgb(0xA3BB5A), glm::clamp(0.6F * patch + at.y / 22, 0.0F, 1.0F));

    color = glm::mix(color, rgb(0xDFCB98), ramp(-3.2F, -4.8F, at.y));
    const Color rock = glm::mix(rgb(0xA98463), rgb(0xC4A47F), 0.5F + 0.5F * std::sin(at.y * 1.7F));
    color = glm::mix(color, rock, ramp(0.86F, 0.74F, triangle.normal().y));
    return {Vec3(color) * random.between(0.975F, 1.025F), 1};
}

/// A flat disc or ring around the island, at sea level.
Mesh rings(std::span<const float> radii) {
    constexpr std::uint32_t spokes = 56;
    Mesh mesh = grid_mesh(std::vector<float>(radii.size() * (spokes + 1)), spokes + 1, 1);
    for (Vec3& vertex : mesh.vertices) {
        const float angle = -2 * pi * std::fmod(vertex.x, static_cast<float>(spokes)) / spokes;
        const float radius = radii[static_cast<std::size_t>(vertex.z)];
        vertex = {-radius * std::cos(angle), sea_level, radius * std::sin(angle)};
    }
    return mesh;
}

/// Clips a convex polygon to where `field`, interpolated along its edges, is negative (Sutherland and Hodgman,
/// "Reentrant Polygon Clipping", 1974).
std::vector<Vec3> clipped(std::span<const Vec3> polygon, auto field) {
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 from = polygon[i];
        const Vec3 to = polygon[(i + 1) % polygon.size()];
        const float before = field(from);
        const float after = field(to);
        if (before < 0) {
            kept.push_back(from);
        }
        if ((before < 0) != (after < 0)) {
            kept.push_back(glm::mix(from, to, before / (before - after)));
        }
    }
    return kept;
}

} // namespace

RayHit ground_at(const MeshTree& terrain, Vec2 point) {
    return terrain.raycast({{point.x, terrain.bounds().max.y + headroom, point.y}, -world_up}).value_or(RayHit{});
}

float distance_to_track(Vec2 point) {
    static constexpr std::array<Vec2, 10> bends{
        {{-2, 60}, {0, 34}, {2, 20}, {11, 6}, bridge, {15, -29}, {44, -33}, {52, -46}, {24, -54}, {2, -56}}};
    float nearest = infinity;
    for (std::size_t i = 1; i < bends.size(); ++i) {
        nearest = std::min(
            nearest, closest_point(Capsule{Vec3(bends[i - 1], 0), Vec3(bends[i], 0), 0}, Vec3(point, 0)).distance);
    }
    return nearest;
}

float distance_to_yard(Vec2 point) { return glm::length(glm::max(glm::abs(point - yard) - yard_half_size, 0.0F)); }

SharedVisual make_terrain(std::uint32_t seed) {
    Random random(seed);
    const Vec2 noise_offset(random.within(100));
    Mesh mesh = grid_mesh(std::vector<float>(squared<std::size_t>(cells + 1)), cells + 1, cell_size);
    for (Vec3& vertex : mesh.vertices) {
        // Jittered, so that the facets look irregular.
        const Vec2 xz = Vec2(vertex.x, vertex.z) - half_width + Vec2(random.within(0.22F * cell_size));
        vertex = {xz.x, height_at(xz, noise_offset), xz.y};
    }
    return make_visual(
        {std::move(mesh)}, [&](const Triangle& triangle) { return terrain_color(triangle, random); }, true);
}

SharedVisual make_track(const Mesh& terrain) {
    constexpr float half_track = 2.4F;
    constexpr float lift = 0.025F;
    Mesh track;
    for (TriangleId id = 0; id < terrain.triangle_count(); ++id) {
        const Triangle ground = terrain.triangle(id);
        const Vec3 middle = ground.center();
        if (distance_to_track({middle.x, middle.z}) > half_track + 2 * cell_size) {
            continue;
        }
        const auto off_track = [](Vec3 at) { return distance_to_track({at.x, at.z}) - half_track; };
        const auto under_bridge = [](Vec3 at) {
            return 6.6F - glm::length((Vec2(at.x, at.z) - bridge) * Vec2(0.3F, 1));
        };
        const std::vector<Vec3> piece =
            clipped(clipped(std::array{ground.a, ground.b, ground.c}, off_track), under_bridge);
        const auto first = static_cast<std::uint32_t>(track.vertices.size());
        for (std::uint32_t corner = 0; corner < piece.size(); ++corner) {
            track.vertices.push_back(piece[corner] + world_up * lift);
            if (corner >= 2) {
                track.triangles.push_back({first, first + corner - 1, first + corner});
            }
        }
    }
    const auto dirt = [](const Triangle& triangle) {
        return Color(Vec3(rgb(0xCBAE7B)) * (1 + 0.05F * glm::perlin(triangle.normal() * 37.0F)), 1);
    };
    return make_visual({std::move(track)}, dirt, true);
}

SharedVisual make_sea() {
    // In rings, since the haze is computed for each vertex. The island is always above the hole in the middle.
    constexpr std::array radii{56.0F, 70.0F, 110.0F, 170.0F, 260.0F, 380.0F, 640.0F, 1500.0F};
    return make_visual({rings(radii)}, [](const Triangle& /*triangle*/) { return rgb(0x3F9CC0); });
}

SharedVisual make_backdrop(std::uint32_t seed) {
    Random random(seed);
    Mesh mesh = rings(std::array{380.0F, 450.0F, 520.0F, 640.0F});
    for (Vec3& vertex : mesh.vertices) {
        const float angle = std::atan2(vertex.z, -vertex.x);
        const float radius = glm::length(horizontal(vertex));
        const float range = std::max(0.0F, 0.45F + std::sin(3 * angle + 1) * 0.6F + std::sin(7 * angle) * 0.3F);
        const bool is_hill = radius > 400 && radius < 600 && std::abs(angle) > 0.01F;
        vertex.y += (is_hill ? range * random.between(0.5F, 1) * (radius - 380) * 0.5F : 0) - 5;
    }
    return make_visual({std::move(mesh)}, [](const Triangle& /*triangle*/) { return rgb(0x7C9A86); });
}

} // namespace pg::app::island
