#include "engine/character/character.hpp"

#include "engine/character/detail/move_solver.hpp"
#include "engine/character/detail/platform.hpp"

#include <utility>

namespace pg {

using detail::CharacterBody;
using detail::MoveSolver;
using detail::upwards;

std::optional<Error> validate(const Agent& agent, const CharacterInput& input, float seconds) {
    if (!is_finite(input.velocity) || !std::isfinite(input.jump)) {
        return "the velocity and the jump must be finite";
    }
    if (!is_size(seconds)) {
        return "the time step must be finite and not negative";
    }
    if (agent.height > 0 && glm::length(horizontal(DVec3(input.velocity))) * seconds > 1000.0 * agent.height) {
        return "each step would move the body more than 1,000 times its height";
    }
    return validate(agent);
}

std::optional<Error> Character::place(Vec3 feet, std::optional<Vec3> came_from) {
    if (!are_finite(feet, came_from.value_or(feet))) {
        return "the position must be finite";
    }
    feet_ = feet;
    placed_from_ = came_from.value_or(feet);
    airborne_velocity_ = DVec3(0);
    ground_.reset();
    steep_ground_.reset();
    platform_.reset();
    crushers_ = {};
    return std::nullopt;
}

bool Character::stays_in_range(const CharacterInput& input, double seconds) const {
    const double speed = max_abs(input.velocity) + max_abs(airborne_velocity_) + std::max(input.jump, 0.0F);
    return is_finite(Vec3(magnitudes(feet_) + (speed + agent.gravity * seconds) * seconds));
}

Capsule Character::capsule_at(Vec3 feet) const {
    const float radius = agent.radius;
    return {feet + world_up * radius, feet + world_up * std::max(height(is_crouching_) - radius, radius), radius};
}

GroundState Character::ground_state() const {
    if (ground_) {
        return GroundState::on_ground;
    }
    return steep_ground_ ? GroundState::on_steep_slope : GroundState::in_air;
}

std::optional<Contact> Character::ground() const {
    if (ground_) {
        return Contact{ground_->part, ground_->point, Vec3(ground_->normal) + 0.0F};
    }
    return steep_ground_;
}

BodyHandle Character::appear_in(Scene& scene, LayerMask layers) {
    if (validate(agent)) {
        return own_body_;
    }
    // The controller's own capsule is raised by its skin. With the same axis, two characters agree on when they touch.
    const Filter everything;
    const Capsule shape = capsule_at(upwards * CharacterBody(scene, everything, agent, agent.height).skin());
    const std::optional<BodyId> id = scene.find(own_body_);
    if (!id) {
        return own_body_ = scene.handle(scene.add({shape, {feet_}, layers}));
    }
    const auto* old = std::get_if<Capsule>(std::get_if<ConvexShape>(&scene.body(*id).shape));
    if (old == nullptr || old->b != shape.b || old->radius != shape.radius) {
        scene.set_shape(*id, shape);
    }
    scene.set_transform(*id, {feet_});
    scene.set_layers(*id, layers);
    return own_body_;
}

DVec3 Character::ride_platform(const Scene& scene, const Filter& filter, Trace* trace) {
    turned_ = 0;
    const std::optional<BodyId> id = platform_ ? scene.find(platform_->body) : std::nullopt;
    if (!platform_ || !id || scene.body(*id).transform == platform_->transform || scene.bounds(*id).empty()) {
        return DVec3(0);
    }
    const auto [motion, turn] =
        detail::motion_since(platform_->transform, scene.body(*id), feet_, ground_ ? ground_->point : feet_);
    if (!ground_) {
        return motion;
    }
    turned_ = static_cast<float>(turn);

    Filter without_platform = filter;
    without_platform.accepts = [&filter, platform = *id](BodyId other) {
        return other != platform && filter.accepts(other);
    };
    const CharacterBody body(scene, without_platform, agent, height(is_crouching_));
    MoveSolver solver(body, stages, feet_, trace);
    solver.carry(motion);
    if (solver.feet.y < feet_.y + motion.y - body.skin()) { // A ceiling has stopped it, and the platform comes on.
        crushers_.add(body, ground_->part, feet_ + motion, upwards);
    }
    ground_->height += motion.y;
    ground_->point += motion;
    feet_ = solver.feet;
    return motion;
}

bool Character::has_room_to_stand(const Scene& scene, const Filter& filter) const {
    const CharacterBody standing(scene, filter, agent, height(false));
    return !is_crushed_ && !standing.deepest_penetration(feet_, standing.skin());
}

void Character::remember_platform(const Scene& scene) {
    const std::optional<BodyId> last = platform_ ? scene.find(platform_->body) : std::nullopt;
    const std::optional<BodyId> id = ground_ ? ground_->part.body : last;
    platform_.reset();
    // A lift that crushes it no longer carries it, and nor does one that is not finite.
    if (id && !crushers_.has(*id) && !scene.bounds(*id).empty()) {
        platform_ = Platform{scene.handle(*id), scene.body(*id).transform};
    }
}

void Character::land_to_jump(const CharacterBody& body, MoveSolver& solver, DVec3& platform_velocity) {
    const double reach = std::max(agent.radius, agent.step_height) / 4;
    MoveSolver probe(body, stages, solver.feet, nullptr);
    probe.move_vertically(-reach);
    if (!probe.ground) {
        return;
    }
    const bool is_same_platform = platform_ && platform_->body == body.scene().handle(probe.ground->part.body);
    const DVec3 ground_velocity = is_same_platform ? platform_velocity : DVec3(0);
    // It must be falling towards this ground, and no longer rising from the one that it left.
    if (airborne_velocity_.y <= std::min(ground_velocity.y, platform_velocity.y)) {
        solver.move_vertically(-reach);
        airborne_velocity_ = horizontal(ground_velocity); // The ground has not carried it through this update.
        platform_velocity = ground_velocity;
    }
}

void Character::move(const CharacterBody& body, MoveSolver& solver, const CharacterInput& input, double seconds,
                     DVec3 platform_velocity) {
    if (input.jump > 0 && !solver.ground) {
        land_to_jump(body, solver, platform_velocity);
    }
    const bool was_on_ground = solver.ground.has_value();
    if (was_on_ground && input.jump > 0) {
        solver.ground.reset();
        airborne_velocity_.y = input.jump;
    }
    const int substeps = solver.substeps_for(horizontal(DVec3(input.velocity) + airborne_velocity_) * seconds);
    const double substep = seconds / substeps;
    for (int i = 0; i < substeps; ++i) {
        const bool is_airborne = !solver.ground;
        solver.move_horizontally(horizontal(DVec3(input.velocity) + airborne_velocity_) * substep);
        if (is_airborne) {
            // Moving at the mean speed of the substep is exact under constant gravity, whatever the frame rate.
            double& speed = airborne_velocity_.y;
            const bool hit_ceiling = solver.move_vertically((speed - agent.gravity * substep / 2) * substep);
            speed = std::min(speed - agent.gravity * substep, hit_ceiling ? 0 : speed);
        }
        if (solver.ground) {
            airborne_velocity_ = DVec3(0);
        }
    }
    // The platform has already carried the character through this update, so its velocity applies from the next one.
    if (was_on_ground && !solver.ground) {
        airborne_velocity_ = platform_velocity + upwards * airborne_velocity_.y;
    }
}

std::optional<Error> Character::update(const Scene& scene, const CharacterInput& input, float seconds,
                                       const Filter& filter, Trace* trace) {
    if (std::optional<Error> problem = validate(agent, input, seconds)) {
        return problem;
    }
    if (!stays_in_range(input, seconds)) {
        return "the position must stay finite";
    }
    if (seconds > 0) {
        advance(scene, input, seconds, filter, trace);
    }
    return std::nullopt;
}

void Character::advance(const Scene& scene, const CharacterInput& input, double seconds, const Filter& filter,
                        Trace* trace) {
    Filter others = filter;
    others.accepts = [&filter, own = scene.find(own_body_)](BodyId id) { return id != own && filter.accepts(id); };
    const DVec3 start = feet_;
    const DVec3 carried = ride_platform(scene, others, trace);

    is_crouching_ = input.crouch || (is_crouching_ && !has_room_to_stand(scene, others));
    CharacterBody body(scene, others, agent, height(is_crouching_));
    detail::NearbyGeometry nearby = body.gather_nearby(feet_, (DVec3(input.velocity) + airborne_velocity_) * seconds);
    body.use(nearby);
    MoveSolver solver(body, stages, feet_, trace);
    solver.ground = ground_;
    const std::optional<DVec3> side = std::exchange(placed_from_, std::nullopt);
    is_crushed_ = stages.recover && !solver.depenetrate(side, crushers_);
    if (!is_crushed_) {
        crushers_ = {};
    }
    const bool is_pinned = is_crushed_ && crushers_.any_pins(body, solver.feet);
    if (side) {
        solver.find_ground();
    } else if (solver.ground) {
        solver.ground->height += solver.feet.y - feet_.y;
    }
    if (is_pinned) {
        airborne_velocity_ = DVec3(0);
    } else {
        move(body, solver, input, seconds, carried / seconds);
    }

    feet_ = solver.feet;
    velocity_ = (feet_ - start) / seconds;
    ground_ = solver.ground && scene.has(solver.ground->part.body) ? solver.ground : std::nullopt;
    steep_ground_ = solver.steep_ground;
    contacts_ = solver.contacts;
    remember_platform(scene);
}

} // namespace pg
