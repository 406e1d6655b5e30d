#include "engine/audit/detail/playfield.hpp"

#include "engine/geometry/portable_math.hpp"
#include "engine/geometry/tolerances.hpp"
#include "engine/survey/extent.hpp"

#include <set>

namespace pg::detail {
namespace {

QueryFilter without_markers(QueryFilter filter, const Markers& markers) {
    std::set<std::string> known(filter.ignore.begin(), filter.ignore.end());
    for (const AuditMarker& marker : markers.list) {
        if (known.insert(marker.name).second) {
            filter.ignore.push_back(marker.name);
        }
    }
    return filter;
}

} // namespace

Playfield::Playfield(const Scene& level, const AuditSettings& settings)
    : markers(level, settings), filter(without_markers(settings.filter, markers)),
      solids(with_only_solids_on_layers(level, settings)), bounds(bounds_of(level)), body(settings.body),
      speed(settings.speed), jump_height(settings.jump_height), jump_speed(std::sqrt(2 * body.gravity * jump_height)),
      cell(1.25F * body.radius), perch_reach(body.radius * static_cast<float>(portable::sin(body.max_slope))),
      perch_depth(body.radius * static_cast<float>(1 - portable::cos(body.max_slope))), same_storey(1.25F * cell),
      min_normal_y_(static_cast<float>(portable::cos(body.max_slope) - tolerance::parallel)) {}

Cell Playfield::cell_at(Vec3 point) const {
    const auto index = [&](double coordinate) {
        return static_cast<int>(std::clamp(std::floor(coordinate / cell), -1e9, 1e9));
    };
    return {index(point.x), index(point.z)};
}

Vec3 Playfield::center_of(Cell corner, float height, int cells) const {
    const auto middle = [&](int index) { return static_cast<float>((index + cells / 2.0) * cell); };
    return {middle(corner.x), height, middle(corner.y)};
}

bool Playfield::is_at(Vec3 feet, Vec3 point) const {
    const float near = body.radius / 128 + 2 * tolerance::rounding * max_abs(point);
    return max_abs(horizontal(feet - point)) <= near;
}

std::optional<RayHit> Playfield::surface_at(Vec3 point, float above, float below) const {
    return solids.raycast({point + world_up * above, -world_up, above + below});
}

std::optional<ClosestPoint> Playfield::ground_under(Vec3 feet) const {
    return solids.closest_point(feet + world_up * body.radius / 2.0F, 2 * body.radius);
}

bool Playfield::has_room_to_stand(Vec3 feet) const {
    return solids.penetration(capsule(feet, false)).value_or(Contact{}).depth <= body.radius / 128;
}

bool Playfield::is_over_drop(Vec3 feet) const {
    return !solids.raycast_any({feet + world_up * body.radius, -world_up, 1.5F * body.radius + body.step_height});
}

bool Playfield::is_over_void(Vec3 feet) const {
    const Vec3 center = feet + world_up * body.radius;
    const Vec3 to_bottom = world_up * std::min(bounds.min.y - feet.y - body.radius, 0.0F);
    return !solids.raycast_any({center, -world_up}) && !solids.sweep(Sphere{center, body.radius}, to_bottom);
}

float Playfield::flight_seconds(float rise) const {
    return (jump_speed + std::sqrt(2 * body.gravity * std::max(jump_height - rise, 0.0F))) / body.gravity;
}

} // namespace pg::detail
