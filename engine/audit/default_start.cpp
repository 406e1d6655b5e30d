#include "engine/audit/default_start.hpp"

#include "engine/audit/detail/markers.hpp"
#include "engine/audit/solids.hpp"
#include "engine/geometry/contains.hpp"
#include "engine/motion/orientation.hpp"
#include "engine/survey/built_area.hpp"
#include "engine/survey/main_floor.hpp"
#include "engine/survey/ray_cost.hpp"

#include <ranges>

namespace pg {
namespace {

/// Points on the main floor, from its middle outwards.
std::vector<Vec3> floor_from_middle(const Scene& solids, const Agent& body) {
    constexpr float headroom_at_unit_scale = 3.3F;
    constexpr float usual_surfaces = 4;
    const Aabb area = main_area(solids);
    const RayCost cost = measure_ray_cost(solids, area);
    const float effort = cost.affordable_effort(std::max(cost.surfaces / usual_surfaces, 1.0F));
    std::vector<Vec3> floor =
        main_floor(solids, area, body.height / headroom_at_unit_scale, effort, Floors::outside_solids);

    DVec3 sum(0);
    for (const Vec3 point : floor) {
        sum += DVec3(point);
    }
    const Vec3 middle(sum / static_cast<double>(std::max<std::size_t>(floor.size(), 1)));
    std::ranges::sort(floor, {},
                      [middle](Vec3 point) { return std::tuple(length_squared(point - middle), point.x, point.z); });
    return floor;
}

/// Whether there is ground, and nothing above it, for `margin` all round the body.
bool is_open(const Scene& solids, const Agent& body, Vec3 feet, float margin) {
    constexpr int sides = 8;
    const float radius = body.radius + margin;
    const float unevenness = std::min(std::max(body.step_height, body.radius), body.height / 2);
    for (int side = 0; side < sides; ++side) {
        const Vec3 beside = feet + direction_of(2 * pi * static_cast<float>(side) / sides) * radius;
        if (!solids.raycast_any({beside + world_up * unevenness, -world_up, 2 * unevenness})) {
            return false;
        }
    }
    return !solids.penetration(Cylinder{feet + world_up * unevenness, feet + world_up * body.height, radius});
}

/// Whether the squares of its lengths fit a float, as they do in any level that was read from a file.
bool is_surveyable(const Scene& floors) {
    constexpr float farthest = 1e18F;
    return std::ranges::all_of(std::views::iota(BodyId{0}, floors.id_limit()), [&](BodyId id) {
        const Aabb& box = floors.bounds(id);
        return box.empty() || std::max(max_abs(box.min), max_abs(box.max)) <= farthest;
    });
}

ChosenStart first_open_place(const Scene& floors, const Scene& solids, const Scene& scene, AuditSettings settings) {
    constexpr int max_refusals = 16;
    if (std::optional<Error> problem = validate(settings.body)) {
        return {std::move(problem)};
    }
    if (!is_surveyable(floors)) {
        return {"the level is too large to search for its main floor; give the start as a point"};
    }
    std::vector<Vec3> floor = floors.id_limit() > 0 ? floor_from_middle(floors, settings.body) : std::vector<Vec3>();
    // A start in a keep-out would be a finding of the audit's own making.
    const detail::Markers markers(scene, {.keep_out = settings.keep_out});
    const auto is_kept_out = [&](Vec3 feet) {
        return std::ranges::any_of(markers.list, [&](const AuditMarker& marker) {
            return contains(marker.bounds.expanded(2 * settings.body.radius), feet);
        });
    };
    if (!std::ranges::all_of(floor, is_kept_out)) {
        std::erase_if(floor, is_kept_out);
    }

    std::optional<Error> refusal;
    for (const float radii : {4.0F, 1.5F, 0.0F}) {
        int refusals = 0;
        for (auto feet = floor.begin(); feet != floor.end() && refusals < max_refusals; ++feet) {
            if (is_open(solids, settings.body, *feet, radii * settings.body.radius)) {
                settings.from = *feet;
                refusal = validate(settings, scene);
                if (!refusal) {
                    return {.feet = *feet};
                }
                ++refusals;
            }
        }
    }
    return {refusal.value_or("there is no floor with room for the player to start on; check the scale and the up axis, "
                             "or give the start as a point")};
}

} // namespace

ChosenStart default_start(const Scene& scene, const AuditSettings& settings) {
    const Scene solids = solids_of(scene, settings);
    return first_open_place(solids, solids, scene, settings);
}

ChosenStart start_on(const Scene& floor, const Scene& scene, const AuditSettings& settings) {
    return first_open_place(floor, solids_of(scene, settings), scene, settings);
}

} // namespace pg
