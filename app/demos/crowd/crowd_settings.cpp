#include "app/demos/crowd/crowd.hpp"
#include "app/queries/crowd_trips.hpp"
#include "engine/bake/crowd_solver.hpp"

namespace pg::app {
namespace {

constexpr auto crowd_scenes = std::to_array<Named<CrowdScene>>({{CrowdScene::meeting, "meeting", "A few meet"},
                                                                {CrowdScene::circle, "circle", "Across a circle"},
                                                                {CrowdScene::door, "door", "One door"},
                                                                {CrowdScene::passage, "passage", "A two-way passage"},
                                                                {CrowdScene::crossing, "crossing", "Crossing streams"},
                                                                {CrowdScene::evacuation, "evacuation", "An evacuation"},
                                                                {CrowdScene::level, "level", "The level"}});

} // namespace

Settings CrowdDemo::settings() {
    Setting scene = choice("scene", "Scene", ground_.scene, crowd_scenes);
    std::get<Choice>(scene.field).write_value = [this](int value) {
        if (static_cast<CrowdScene>(value) != ground_.scene) {
            choose_scene(static_cast<CrowdScene>(value));
        }
    };
    const int most = traits_of(CrowdScene::level).max_count;
    Setting agents = count("agents", "Agents", population_.count, 1, most);
    std::get<Bounded<int>>(agents.field).slider_high = traits_of(ground_.scene).max_count;
    Setting speed = number("walk_speed", "Speed", population_.speed, 0, CrowdAgent::max_speed, "m/s");
    std::get<Bounded<float>>(speed.field).slider_high = std::min(4 * unit(), CrowdAgent::max_speed);
    return {std::move(scene),
            std::move(agents),
            number("width", "Opening", ground_.opening, 1, 4, "m", "The width of the doors or the passage."),
            toggle("avoidance", "Avoid each other", orders_.avoidance, "Local avoidance, by ORCA."),
            toggle("turn_taking", "Take turns", orders_.turn_taking, "Queue at bottlenecks, give way and back out."),
            toggle("door_shut", "Shut the door", orders_.door_shut, "They plan again, and take the other way."),
            toggle("heat", "Heat map", shows_heat_, "Where agents have lost time."),
            toggle("frozen", "Hold still", is_frozen_),
            count("chosen", "Chosen agent", chosen_, 1, 1'000'000),
            std::move(speed),
            number("head_start", "Head start", population_.head_start, 0, 30, "s",
                   "How long they have walked at the start."),
            toggle("sent", "", orders_.is_sent),
            vector("goal", "", orders_.goal),
            toggle("joined", "Walk among them", orders_.has_user),
            vector("you", "", orders_.user),
            vector("other", "", population_.other),
            vector("from", "A", population_.from),
            vector("to", "B", population_.to),
            {"trips", "", json_text_field(population_.given, trips_in, trips_json), {}},
            number("seconds", "", query_seconds_, 0, 1e18F),
            number("rate", "", population_.rate, 1, 1e18F),
            toggle("characters", "Real characters", population_.has_characters,
                   "The character controller moves each, in place of a slide over the mesh."),
            toggle("drops", "Jump and drop", ground_.has_links, "They take each off-mesh link one at a time."),
            amount("jump_height", "Jump height", ground_.links.jump_height),
            number("air_speed", "Speed in the air", ground_.links.speed, 0, 1e18F, "m/s"),
            number("gravity", "Gravity", ground_.body.gravity, 0, 1e18F, "m/s²"),
            amount("highest_drop", "Highest drop", ground_.links.highest_drop),
            amount("radius", "Radius", ground_.body.radius),
            amount("height", "Height", ground_.body.height),
            amount("step_height", "Step height", ground_.body.step_height),
            number("max_slope", "Slope limit", ground_.slope_degrees, 0, 89.999F, "°"),
            filter_setting(ground_.filter)};
}

CrowdQuery CrowdDemo::crowd_query() const {
    CrowdQuery query{.agents = population_.given,
                     .seconds = query_seconds_,
                     .speed = population_.speed,
                     .rate = population_.rate,
                     .characters = population_.has_characters,
                     .body = ground_.body,
                     .links = ground_.has_links ? std::optional(ground_.links) : std::nullopt,
                     .filter = ground_.filter,
                     .solver = solve_crowd};
    query.body.max_slope = glm::radians(ground_.slope_degrees);
    return query;
}

std::optional<Query> CrowdDemo::query() const {
    return has_given_trips() ? std::optional<Query>(crowd_query()) : std::nullopt;
}

void CrowdDemo::load(const CrowdQuery& query) {
    choose_scene(CrowdScene::level);
    ground_ = {CrowdScene::level,
               ground_.opening,
               query.body,
               glm::degrees(query.body.max_slope),
               query.filter,
               query.links.has_value(),
               query.links.value_or(ground_.links)};
    population_.speed = query.speed;
    population_.has_characters = query.characters;
    population_.given = query.agents;
    orders_.avoidance = orders_.turn_taking = true;
    query_seconds_ = query.seconds;
    population_.rate = query.rate;
    if (!query.agents.empty()) {
        Aabb ends;
        for (const CrowdTrip& trip : query.agents) {
            ends.add(trip.from);
            ends.add(trip.to);
        }
        orders_.user = ends.center();
        orbit_around({}, ends.center(), glm::length(ends.size()) + 12 * unit(), 0, -55);
    }
    restart();
}

bool CrowdDemo::take_nav_mesh(const std::shared_ptr<const NavMeshFile>& file) {
    if (file->saved.level_hash != level_hash(world_.level_scene())) {
        return false;
    }
    turn_to_level();
    const BakeSettings& baked = file->saved.settings;
    ground_ = {CrowdScene::level,
               ground_.opening,
               baked.body,
               glm::degrees(baked.body.max_slope),
               {},
               baked.links.has_value(),
               baked.links.value_or(ground_.links)};
    file_ = file;
    baked_.reset();
    return true;
}

} // namespace pg::app
