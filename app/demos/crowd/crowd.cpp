#include "app/demos/crowd/crowd.hpp"

#include "app/demos/catalog.hpp"
#include "app/text/format.hpp"
#include "app/world/island_terrain.hpp"
#include "engine/bake/crowd_solver.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

/// On the island, the two sides of its bridge. Elsewhere they are clear of the buggy, and near enough to each other for
/// the people at both to be made out.
Segment usual_ends(const World& world) {
    const Level& level = world.level();
    const auto on_ground = [&](Vec3 point) {
        return world.ground_near(point + world_up * level.fitting_agent().height).value_or(point);
    };
    if (level.is_island()) {
        const Vec3 bridge(island::bridge.x, island::level_ground, island::bridge.y);
        return {on_ground(bridge - world_forward * 14.0F), on_ground(bridge + world_forward * 14.0F)};
    }
    const Vec3 way = world.ground_at_farthest_target() - level.start;
    const float length = std::min(glm::length(way), 30 * level.agent_scale());
    const Vec3 span = unit_or(way, world_forward) * length;
    return {on_ground(level.start + span * 0.2F), on_ground(level.start + span)};
}

} // namespace

CrowdDemo::CrowdDemo(const DemoContext& context) : Demo(context), view_options_(context.view_options) {
    choose_scene(world_.level().is_island() ? CrowdScene::door : CrowdScene::level);
    timeline.steps_per_second = 0.4F;
}

Transform CrowdDemo::subject_space() const {
    // A venue floats, so that it is clear of the level when an overlay brings that into the picture.
    return is_on_level() ? Transform{} : world_.level().exhibit * Transform{world_up * 4.0F};
}

Agent CrowdDemo::body() const { return is_on_level() ? crowd_query().widest_body() : Agent(); }

std::size_t CrowdDemo::agent_count() const {
    return has_given_trips()
               ? population_.given.size()
               : static_cast<std::size_t>(std::min(population_.count, traits_of(ground_.scene).max_count));
}

void CrowdDemo::choose_scene(CrowdScene scene) {
    const SceneTraits traits = traits_of(scene);
    ground_ = {scene, traits.opening.value_or(1)};
    population_ = {traits.usual_count};
    orders_ = {orders_.avoidance, orders_.turn_taking};
    orders_.user = {-1.5F, 0, 3};
    chosen_ = 1;
    is_frozen_ = scene == CrowdScene::meeting;
    if (is_on_level()) {
        const Level& level = world_.level();
        ground_.body = level.fitting_agent();
        ground_.links = level.fitting_links();
        population_.speed = std::min(population_.speed * level.agent_scale(), CrowdAgent::max_speed);
        const Segment ends = usual_ends(world_);
        population_.from = ends.a;
        population_.to = ends.b;
        orders_.user = glm::mix(population_.from, population_.to, 0.5F);
    }
    timeline.seek(timeline.size());
    frame_scene();
}

void CrowdDemo::turn_to_level() {
    if (!is_on_level()) {
        choose_scene(CrowdScene::level);
    }
}

void CrowdDemo::frame_scene() {
    close_up_ = {};
    if (!is_on_level()) {
        const Shot shot = traits_of(ground_.scene).shot;
        orbit_around(subject_space(), shot.focus, shot.distance, shot.yaw, shot.pitch);
        return;
    }
    const Vec3 span = population_.to - population_.from;
    orbit_around({}, population_.from + span * 0.5F, 0.8F * glm::length(span) + 10 * unit(),
                 glm::degrees(heading_of(span)) + 90, -55);
}

bool CrowdDemo::must_bake() const {
    return baked_ != ground_ || baked_radius_ != body().radius ||
           (is_on_level() && level_edits_ != world_.level_edits());
}

void CrowdDemo::start_bake() {
    const bool is_first = !baked_ || baked_->scene != ground_.scene;
    study_.reset();
    outing_.reset();
    job_.reset();
    venue_.reset();
    if (is_on_level()) {
        // A job keeps its own copy of the level, whose objects may be edited while it runs.
        const Level& level = world_.level();
        job_.emplace(std::make_shared<const Scene>(build_scene(level.geometry.description)),
                     bake_settings(crowd_query()), ground_.filter,
                     view_options_.is_scripted ? infinity : max_blocking_cells(level.extent.triangles, is_first),
                     file_.get());
    } else {
        const Venue& venue = venue_.emplace(world_.assets(), ground_.scene, ground_.opening);
        job_.emplace(venue.scene, venue.bake_settings(), QueryFilter{}, infinity);
    }
    own_scene = venue_ ? std::optional(bounds(transformed(venue_->bounds, subject_space()))) : std::nullopt;
    baked_ = ground_;
    baked_filter_ = is_on_level() ? ground_.filter : QueryFilter{};
    baked_radius_ = body().radius;
    level_edits_ = world_.level_edits();
    position_after_bake_.reset();
    restart();
}

void CrowdDemo::start_outing(const Scene& scene, PathFinder& finder) {
    if (has_door()) {
        finder.mesh().set_shut(Venue::door_area, orders_.door_shut);
    }
    Itinerary itinerary{.repeat = Repeat::none};
    CrowdSettings settings{.body = body(), .scene = &scene, .filter = baked_filter_.in(scene)};
    if (ground_.scene == CrowdScene::meeting) {
        settings.time_horizon = meeting_horizon;
    }
    if (has_given_trips()) {
        // As the query command runs it, so that the same jams form at the same times.
        settings.arrival_radius = CrowdQuery::settling_radius;
        settings.search_budget = std::numeric_limits<std::uint32_t>::max();
        itinerary.crowd_step_seconds = 1 / std::min(population_.rate, max_rate);
        for (CrowdTrip trip : population_.given) {
            trip.radius = trip.radius.value_or(ground_.body.radius);
            // Those who go opposite ways get different colours.
            const CrowdTrip& first = population_.given.front();
            itinerary.errands.push_back({trip, glm::dot(trip.to - trip.from, first.to - first.from) < 0});
        }
    } else {
        itinerary = is_on_level()
                        ? swap_on_mesh(finder.mesh(), {population_.from, population_.to}, body().radius, agent_count())
                        : venue_itinerary(ground_.scene, agent_count(), population_.other);
        settings.arrival_radius *= unit();
    }
    itinerary.speed = population_.speed;
    itinerary.locomotion = is_on_level() && population_.has_characters ? Locomotion::character : Locomotion::mesh;
    Outing& outing = outing_.emplace(finder.mesh(), settings, itinerary);
    give_orders(outing);
    if (!is_on_level()) {
        outing.start_at_speed();
    }
    for (long steps = std::lround(population_.head_start / step_seconds); steps > 0; --steps) {
        outing.step(Vec3(0));
    }
    started_ = population_;
    door_share_ = orders_.door_shut ? 1 : 0;
    was_shut_on_the_way_ = false;
}

void CrowdDemo::give_orders(Outing& outing) {
    if (NavMesh& mesh = finder()->mesh(); has_door() && mesh.shut_areas()[Venue::door_area] != orders_.door_shut) {
        mesh.set_shut(Venue::door_area, orders_.door_shut);
    }
    outing.crowd.set_avoidance(orders_.avoidance);
    outing.crowd.set_turn_taking(orders_.turn_taking);
    outing.send(orders_.is_sent ? std::optional(orders_.goal) : std::nullopt);
    outing.put_user(orders_.has_user ? std::optional(orders_.user) : std::nullopt);
    if (const std::optional<Pedestrian>& user = outing.user()) {
        orders_.user = user->state.feet;
    }
}

void CrowdDemo::step() {
    door_share_ = std::clamp(door_share_ + (orders_.door_shut ? 4.0F : -4.0F) * step_seconds, 0.0F, 1.0F);
    if (!outing_ || baked_ != ground_ || started_ != population_ || is_held()) {
        return;
    }
    Outing& outing = *outing_;
    give_orders(outing);
    outing.step(user_direction_ * (2.4F * unit()));
    if (const std::optional<Pedestrian>& user = outing.user()) {
        orders_.user = user->state.feet;
    }
    note_challenges(outing);
}

void CrowdDemo::update() {
    if (must_bake()) {
        start_bake();
    }
    if (job_) {
        job_->poll();
    }
    if (PathFinder* const ready = finder(); job_ && ready != nullptr && started_ != population_) {
        start_outing(job_->scene(), *ready);
    }
    if (!outing_) {
        census_ = {};
        timeline.clear();
        return;
    }
    Outing& outing = *outing_;
    give_orders(outing);
    census_ = outing.take_census();
    show_steps();
    if (const std::optional<std::size_t> position = std::exchange(position_after_bake_, std::nullopt)) {
        timeline.seek(*position);
    }

    const Transform space = subject_space();
    std::optional<Sphere> subject;
    chased.reset();
    if (study_) {
        chased = space.to_world(study_->agent.state.feet);
        if (!timeline.at_end() && ground_.scene != CrowdScene::meeting) {
            subject = Sphere{*chased, (2.2F * population_.speed + 0.7F * unit()) * space.scale.x};
        }
    }
    if (orders_.has_user) {
        chased = space.to_world(orders_.user);
    }
    close_up_.follow(camera, subject, timeline.easing());
}

void CrowdDemo::seek(std::size_t position) {
    timeline.seek(position);
    position_after_bake_ = outing_ ? std::nullopt : std::optional(position);
}

void CrowdDemo::show_steps() {
    study_.reset();
    // If the chosen agent has left, the next one stands in for it.
    for (std::size_t i = 0; outing_ && i < outing_->members().size() && !study_; ++i) {
        const std::size_t index = (static_cast<std::size_t>(chosen_) - 1 + i) % outing_->members().size();
        if (!outing_->members()[index].has_left) {
            study_ = std::make_shared<const AvoidanceStudy>(*outing_, index);
        }
    }
    show_avoidance(timeline, study_, summary(), is_frozen_ || ground_.scene == CrowdScene::meeting);
}

std::string CrowdDemo::summary() const {
    if (const PathFinder* const ready = finder(); ready != nullptr && ready->bake().problem()) {
        return capitalised(ready->bake().problem().value_or(Error("")).message()) + ".";
    }
    if (!outing_ || outing_->members().empty()) {
        return "There is no ground here with room for a crowd.";
    }
    if (is_frozen_) {
        return "Each chooses like this in every frame, and then all move.";
    }
    if (outing_->is_endless()) {
        return fmt::format("{} crossed.", counted(outing_->crossings(), "has", "have"));
    }
    if (outing_->have_all_arrived()) {
        return fmt::format("All have arrived, in {:.0f} s.", outing_->seconds());
    }
    return fmt::format("{} of {} arrived.", grouped(census_.arrived), grouped(outing_->members().size()));
}

extern const DemoInfo crowd_demo = describe<CrowdDemo>(
    {"Navigation", "crowd", "Crowds", "Solid agents who avoid each other, take turns at doors, and all arrive."});

} // namespace pg::app
