#include "app/health/import_hints.hpp"

#include "app/text/format.hpp"
#include "engine/geometry/bounds.hpp"
#include "engine/survey/extent.hpp"

#include <fmt/ranges.h>

namespace pg::app {
namespace {

/// Anything smaller is a prop, which may stand any way up.
constexpr float smallest_level = 5;
/// In metres, far above any storey.
constexpr float tallest_wall = 80;
/// In radii of the body. With the usual one, a room of 4 m is this wide when centimetres are read as metres.
constexpr float slow_level_width = 1000;

/// An axis is plausibly up if the level is wide and low about it, with more floor than wall, or if most of its area
/// faces one way along it.
int likely_up_axis(std::span<const Triangle> triangles, Vec3 size) {
    DVec3 facing{0};
    DVec3 net{0};
    for (const Triangle& triangle : triangles) {
        facing += glm::abs(triangle.area_normal());
        net += triangle.area_normal();
    }
    const auto is_plausible_up = [&](int axis) {
        const float width = std::min(size[(axis + 1) % 3], size[(axis + 2) % 3]);
        const bool is_low = size[axis] < 0.6F * width && facing[axis] > 1.2 * facing[(axis + 1) % 3] &&
                            facing[axis] > 1.2 * facing[(axis + 2) % 3];
        return width >= smallest_level && (is_low || std::abs(net[axis]) > 0.5 * (facing.x + facing.y + facing.z));
    };
    for (const int axis : {1, 2, 0}) {
        if (is_plausible_up(axis)) {
            return axis;
        }
    }
    return 1;
}

/// Weighted by area. Returns 0 if there are hardly any walls.
float median_wall_height(std::span<const Triangle> triangles, int up) {
    std::vector<std::pair<float, double>> walls;
    double wall_area = 0;
    double area = 0;
    for (const Triangle& triangle : triangles) {
        area += triangle.area();
        if (std::abs(triangle.normal()[up]) < 0.1F) {
            wall_area += walls.emplace_back(bounds(triangle).size()[up], triangle.area()).second;
        }
    }
    std::ranges::sort(walls);
    double sum = 0;
    const auto median =
        std::ranges::find_if(walls, [&](const auto& wall) { return (sum += wall.second) >= wall_area / 2; });
    return median != walls.end() && wall_area > 0.02 * area ? median->first : 0;
}

} // namespace

std::vector<HealthFinding> import_hints(const Scene& scene, const Aabb& bounds, const ImportSettings& import) {
    std::vector<Triangle> triangles;
    sample_triangles(scene, 20'000,
                     [&](const Part& /*part*/, const Triangle& triangle) { triangles.push_back(triangle); });
    std::vector<HealthFinding> hints;
    const int up = likely_up_axis(triangles, bounds.size());
    for (int axis = 0; axis < 3 && up != 1; ++axis) {
        if (import.apply(glm::mat3(1)[axis])[up] != 0) {
            ImportSettings fix = import;
            fix.up = std::array{UpAxis::x, UpAxis::y, UpAxis::z}[axis];
            hints.push_back({"up_axis",
                             1,
                             fmt::format("it lies on its side, and looks {}-up: read it with --up {}", "XYZ"[axis],
                                         axis_name(axis)),
                             {},
                             fix});
        }
    }
    if (const float height = median_wall_height(triangles, up); height >= tallest_wall) {
        ImportSettings fix = import;
        fix.scale /= 100;
        hints.push_back(
            {"unit",
             1,
             fmt::format("its walls are {} high, so it looks to be in centimetres: read it with --scale {:g}",
                         metres(height), fix.scale),
             {},
             fix});
    }
    return hints;
}

Result<std::vector<std::string>> import_warnings(const Scene& scene, const ImportSettings& import, bool is_scale_given,
                                                 const Agent& body) {
    const Scene meshes = with_triangles(scene);
    const Aabb bounds = extent_of(meshes).main;
    const std::vector<HealthFinding> hints = import_hints(meshes, bounds, import);
    std::vector<std::string> warnings(hints.size());
    std::ranges::transform(hints, warnings.begin(), &HealthFinding::text);
    if (!is_scale_given && std::ranges::count(hints, "unit", &HealthFinding::kind) > 0 &&
        max_abs(bounds.size()) >= slow_level_width * body.radius) {
        return failure(fmt::format("{}; if it really is {} across, say so with --scale 1", fmt::join(warnings, "; "),
                                   metres(max_abs(bounds.size()))));
    }
    return warnings;
}

} // namespace pg::app
