#include "app/demos/navmesh/navmesh.hpp"

namespace pg::app {

Settings NavMeshDemo::settings() {
    Agent& agent = bake_options_.agent;
    Setting place = choice("place", "", bake_options_.place,
                           {{Place::plan, "plan", "Floor plan"},
                            {Place::building, "building", "Building"},
                            {Place::level, "level", "The level"}});
    std::get<Choice>(place.field).write_value = [this](int value) {
        if (static_cast<Place>(value) != bake_options_.place) {
            choose_place(static_cast<Place>(value));
        }
    };
    Settings all{
        std::move(place),
        choice("topic", "", path_options_.topic,
               {{Topic::bake, "bake", "Bake"},
                {Topic::funnel, "funnel", "A*, funnel"},
                {Topic::shortest, "shortest", "Polyanya"}}),
        amount("radius", "Radius", agent.radius, 0.1F, 1.5F, "Drag it, and doorways close."),
        amount("height", "Height", agent.height),
        amount("step_height", "Step height", agent.step_height),
        number("max_slope", "Slope limit", bake_options_.slope_degrees, 0, 89.999F, "°"),
        amount("cell_size", "Cell size", bake_options_.cell_size,
               "The distance between the first samples. 0 takes the radius."),
        vector("from", "A", path_options_.from),
        vector("to", "B", path_options_.to),
        vector("crate", "Crate", path_options_.crate),
        toggle("door_shut", "Shut the door", path_options_.door_shut,
               "Its polygons are switched off, which needs no bake."),
        toggle("drops", "Jump and drop", bake_options_.has_links,
               "Off-mesh links. The character controller has made each one."),
        amount("jump_height", "Jump height", bake_options_.links.jump_height),
        number("speed", "Speed", bake_options_.links.speed, 0, 1e18F, "m/s", "In the air."),
        number("gravity", "Gravity", agent.gravity, 0, 1e18F, "m/s²"),
        amount("highest_drop", "Highest drop", bake_options_.links.highest_drop),
        toggle("walkers", "A dozen walkers", has_walkers_, "The character controller moves each along its own path."),
        toggle("asks_about_spot", "", path_options_.asks_about_spot),
        vector("spot", "", path_options_.spot),
        filter_setting(bake_options_.filter)};
    std::ranges::move(plan_.settings(), std::back_inserter(all));
    return all;
}

PathQuery NavMeshDemo::path_query() const {
    Agent agent = bake_options_.agent;
    agent.max_slope = glm::radians(bake_options_.slope_degrees);
    return {path_options_.from,
            path_options_.to,
            agent,
            bake_options_.cell_size,
            path_options_.topic == Topic::funnel ? NavMethod::funnel : NavMethod::shortest,
            is_in_building() ? QueryFilter{Building::baked} : bake_options_.filter,
            solve_path,
            bake_options_.has_links ? std::optional(bake_options_.links) : std::nullopt};
}

void NavMeshDemo::load(const PathQuery& query) {
    bake_options_ = {Place::level,
                     query.agent,
                     glm::degrees(query.agent.max_slope),
                     query.cell_size,
                     query.filter,
                     query.links.has_value(),
                     query.links.value_or(BakeOptions().links)};
    path_options_ = {query.method == NavMethod::funnel ? Topic::funnel : Topic::shortest, query.from, query.to};
    baked_.reset();
    walkers_.clear();
    frame_subject();
}

bool NavMeshDemo::take_nav_mesh(const std::shared_ptr<const NavMeshFile>& file) {
    const SavedMesh& saved = file->saved;
    const bool is_of_building = saved.level_hash == level_hash(building_->scene(), {.layers = Building::baked});
    if (!is_of_building && saved.level_hash != level_hash(world_.level_scene())) {
        return false;
    }
    const Place place = is_of_building ? Place::building : Place::level;
    if (place != bake_options_.place) {
        choose_place(place);
    }
    const BakeSettings& baked = saved.settings;
    bake_options_ = {place,
                     baked.body,
                     glm::degrees(baked.body.max_slope),
                     baked.cell_size == default_cell_size(baked.body) ? 0 : baked.cell_size,
                     {},
                     baked.links.has_value(),
                     baked.links.value_or(bake_options_.links)};
    if (is_of_building) {
        path_options_.crate = building_->crate();
        path_options_.door_shut = saved.mesh.shut_areas()[Building::doorway.area];
    }
    file_ = file;
    baked_.reset();
    walkers_.clear();
    return true;
}

} // namespace pg::app
