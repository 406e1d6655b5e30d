#include "app/demos/navmesh/navmesh.hpp"

#include "app/demos/catalog.hpp"
#include "app/text/format.hpp"
#include "app/timeline/nav_steps.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

constexpr float stage_radius_cells = 36; ///< The bake's stages are shown this far around the start.

} // namespace

NavMeshDemo::NavMeshDemo(const DemoContext& context) : Demo(context) {
    choose_place(world_.level().is_island() ? Place::building : Place::level);
}

Stage NavMeshDemo::stage() const {
    if (is_on_plan()) {
        return Stage::empty;
    }
    return is_in_building() ? Stage::floor : Stage::level;
}

void NavMeshDemo::choose_place(Place place) {
    bake_options_ = {place};
    path_options_ = {path_options_.topic};
    if (place == Place::level) {
        const Level& level = world_.level();
        bake_options_.agent = level.fitting_agent();
        bake_options_.links = level.fitting_links();
        path_options_.from = level.start;
        path_options_.to = world_.ground_at_farthest_target();
    }
    walkers_.clear();
    frame_subject();
}

void NavMeshDemo::turn_to_level() {
    if (bake_options_.place != Place::level) {
        choose_place(Place::level);
    }
}

void NavMeshDemo::frame_subject() {
    if (is_on_plan()) {
        face_flat_scene({0, 0}, FloorPlan::view_height);
        return;
    }
    if (is_in_building()) {
        orbit_around(space(), {0.3F, 1.3F, 0.2F}, 22, 8, -44);
        return;
    }
    const Vec3 span = path_options_.to - path_options_.from;
    orbit_around({}, path_options_.from + span * 0.5F, 1.15F * glm::length(span) + 6 * bake_options_.agent.height,
                 glm::degrees(heading_of(span)) - 70, -60);
}

SavedMesh NavMeshDemo::nav_mesh() const {
    return job_ ? job_->saved()
                : SavedMesh{"the floor plan has no baked mesh to save; choose the building or the level"};
}

std::string NavMeshDemo::name_in_scene(const Part& part) const {
    return is_in_building() ? scene().name(part) : world_.name_of(part);
}

std::optional<Vec3> NavMeshDemo::floor_along(const Ray& ray) const {
    const Ray local = ray_into(space(), ray);
    if (is_in_building()) {
        return building_->floor_along(local);
    }
    const std::optional<RayHit> hit = scene().raycast(local);
    return hit ? std::optional(hit->point) : std::nullopt;
}

void NavMeshDemo::handle(const Input& input, const View& view) {
    if (is_on_plan()) {
        plan_.handle(handles_, input, view);
        return;
    }
    const auto floor = [this](const Ray& ray) {
        const std::optional<Vec3> point = floor_along(ray);
        return point ? std::optional(space().to_world(*point)) : std::nullopt;
    };
    handles_.begin(input, view, space());
    if (path_options_.topic != Topic::bake) {
        handles_.on_surface(path_options_.from, floor, "A");
        handles_.on_surface(path_options_.to, floor, "B");
    }
    if (is_in_building()) {
        handles_.on_surface(path_options_.crate, floor);
    }
    if (input.left.pressed && input.cursor_in_scene && input.held(Key::modifier) && !handles_.busy()) {
        const std::optional<Vec3> point = floor_along(view.ray_at(input.cursor));
        path_options_.asks_about_spot = point.has_value();
        path_options_.spot = point.value_or(Vec3(0));
    }
}

void NavMeshDemo::step() {
    if (!has_walkers_) {
        walkers_.clear();
    } else if (PathFinder* ready = finder(); ready != nullptr && baked_ == bake_options_) {
        walkers_.step(scene(), *ready, {path_options_.from, path_options_.to});
    }
}

void NavMeshDemo::start_bake() {
    const PathQuery query = path_query();
    BakeSettings settings = bake_settings(query);
    job_.reset();
    if (is_in_building()) {
        settings.tile_cells = 16;
        settings.areas = {Building::doorway};
        building_ = std::make_shared<Building>(*building_); // A cancelled bake may still be reading the old one.
        building_->put_crate(path_options_.crate);
    }
    // A job keeps its own copy of a level, whose objects may be edited while it runs.
    job_.emplace(is_in_building() ? std::shared_ptr<const Scene>(building_, &building_->scene())
                                  : std::make_shared<const Scene>(build_scene(world_.level().geometry.description)),
                 settings, query.filter,
                 max_blocking_cells(is_in_building() ? 0 : world_.level().extent.triangles,
                                    !baked_ || baked_->place != bake_options_.place),
                 file_.get());
    position_after_bake_.reset();
    baked_ = bake_options_;
    level_edits_ = world_.level_edits();
    rebaked_tiles_ = 0;
}

void NavMeshDemo::change_mesh(PathFinder& finder) {
    if (const std::optional<Aabb> moved = is_in_building() ? building_->put_crate(path_options_.crate) : std::nullopt) {
        rebaked_tiles_ = finder.rebake(*moved);
    }
    building_->set_door_shut(path_options_.door_shut);
    if (is_in_building()) { // A file's mesh may have areas of its own.
        finder.mesh().set_shut(Building::doorway.area, path_options_.door_shut);
    }
}

void NavMeshDemo::search(PathFinder& finder) {
    Trace trace;
    by_funnel_ = finder.find(path_options_.from, path_options_.to, {NavMethod::funnel},
                             path_options_.topic == Topic::funnel ? &trace : nullptr);
    shortest_ = finder.find(path_options_.from, path_options_.to, {NavMethod::shortest},
                            path_options_.topic == Topic::shortest ? &trace : nullptr);
    events_ = trace.events_of<NavEvent>();
    events_dropped_ = trace.dropped();
    spot_ = path_options_.asks_about_spot ? std::optional(finder.why_not(path_options_.spot)) : std::nullopt;
}

void NavMeshDemo::show_steps(const PathFinder& finder) {
    const Bake& bake = finder.bake();
    if (path_options_.topic == Topic::bake && !bake.problem()) {
        const float reach = stage_radius_cells * bake.settings().cell_size;
        const QueryFilter filter = path_query().filter;
        const BakeSteps& steps = bake_steps_.emplace(
            scene(), bake.settings(), Aabb::around(is_in_building() ? Vec3(0) : path_options_.from, Vec3(reach)),
            filter.in(scene()), bake.mesh.polygon_count(), [this](const Sketch& sketch) { draw_mesh(sketch); });
        steps.show(timeline);
        return;
    }
    const auto step_at = [this, &bake](std::size_t index) {
        if (index < events_.size()) {
            return step_for(events_[index], bake.mesh, path_options_.to);
        }
        const PathResult& path = path_options_.topic == Topic::funnel ? by_funnel_ : shortest_;
        std::string sentence =
            fmt::format("The path is {} long. Its corners have been moved a little back from walls and drops.",
                        metres(path.length));
        if (!path.found) {
            sentence = path.problem ? capitalised(path.problem->message()) + "."
                                    : failure_text(path, [this](const Part& part) { return name_in_scene(part); });
        }
        return outcome_step(path.found, std::move(sentence), path.found ? metres(path.length) : "no path", {},
                            [this](const Sketch& sketch, bool /*is_current*/) { draw_answer(sketch); });
    };
    timeline.show(path_options_.topic == Topic::funnel ? code::funnel_path : code::shortest_path, events_.size() + 1,
                  step_at, events_dropped_);
}

void NavMeshDemo::update() {
    if (is_on_plan()) {
        plan_.update(timeline);
        job_.reset();
        baked_.reset();
        by_funnel_ = shortest_ = {};
        return;
    }
    plan_.forget();
    const bool must_bake = baked_ != bake_options_ || level_edits_ != world_.level_edits();
    if (must_bake) {
        start_bake();
    }
    if (must_bake || (job_ && job_->poll())) {
        answered_.reset();
    }
    PathFinder* const ready = finder();
    if (ready == nullptr) {
        by_funnel_ = shortest_ = {};
        spot_.reset();
        timeline.clear();
    } else if (std::exchange(answered_, path_options_) != path_options_) {
        surface_ = {};
        outline_ = {};
        change_mesh(*ready);
        search(*ready);
        show_steps(*ready);
        if (const std::optional<std::size_t> position = std::exchange(position_after_bake_, std::nullopt)) {
            timeline.seek(*position);
        }
    }
}

void NavMeshDemo::seek(std::size_t position) {
    timeline.seek(position);
    position_after_bake_ = finder() == nullptr && !is_on_plan() ? std::optional(position) : std::nullopt;
}

extern const DemoInfo navmesh_demo = describe<NavMeshDemo>(
    {"Navigation", "navmesh", "Navigation mesh",
     "Polygons on which an agent can stand, the paths across them, and why it cannot get there."});

} // namespace pg::app
