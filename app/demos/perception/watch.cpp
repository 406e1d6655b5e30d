#include "app/demos/perception/watch.hpp"

#include "app/world/yard.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

constexpr float guard_radius = 0.55F;
constexpr float fall_a_step = 0.15F;
constexpr float searchlight_period = 14;

} // namespace

Watch::Watch(const Assets& assets)
    : guards{{"Guard 1", {{-5, 0, 0}, {0, 0, 0}, {0, 0, -10}, {-6, 0, -8}}},
             {"Guard 2", {{14, 0, 10}, {7, 0, 10}, {5.5F, 0, 3.5F}, {14.5F, 0, 3}}},
             {"Guard 3", {{-13, 0, -5}, {-13, 0, 1}}},
             {"Tower", {}, yard::tower_top}},
      planner_(scene_, yard::space, 1.3F, {.method = ClearanceMethod::swept, .filter = {walls}}) {
    for (const Aabb& block : yard::blocks()) {
        scene_.add({block, {}, walls});
    }
    for (const Aabb& wall : yard::fence()) {
        scene_.add({wall, {}, fence});
    }
    first_rock_ = scene_.id_limit();
    for (const Transform& rock : yard::rocks()) {
        scene_.add({assets.rock->shape, rock, walls});
    }
    first_guard_ = scene_.id_limit();
    for (Guard& guard : guards) {
        if (!guard.is_in_tower()) {
            guard.feet = guard.beat[0];
            guard.heading = heading_of(guard.beat[1] - guard.beat[0]);
        }
        scene_.add({Sphere{world_up * 1.05F, guard_radius}, {guard.feet}, people});
    }
    sense();
}

Eyes Watch::eyes_of(const Guard& guard) const {
    const Vec3 head = guard.feet + world_up * 1.55F;
    if (!guard.is_in_tower()) {
        return {head, direction_of(guard.heading), 10, glm::radians(95.0F)};
    }
    const float phase = 2 * pi * time / searchlight_period;
    const Vec3 swept_to =
        horizontal(guard.feet) + direction_of(2.35F + 0.62F * std::sin(phase)) * (12 + 3 * std::sin(2 * phase));
    return {head, (guard.mind.state == Alertness::chasing ? guard.mind.last_known + world_up : swept_to) - head, 26,
            glm::radians(15.0F)};
}

void Watch::sense() {
    for (Guard& guard : guards) {
        const Eyes eyes = eyes_of(guard);
        guard.sight = look(scene_, eyes, your_chest(), {opaque});
        guard.hearing = listen(scene_, eyes.position, {your_chest(), noise}, 0.4F, {opaque});
    }
}

void Watch::move_you(const Sneaking& sneaking) {
    const Vec3 motion = sneaking.direction * (sneaking.quietly ? 1.7F : 4.4F) * step_seconds;
    const float step_noise = sneaking.quietly ? sneak_carry : walk_carry;
    noise = std::max(motion != Vec3(0) ? step_noise : 0, sneaking.shoots ? shot_carry : 0);
    touching_ = {};
    for (std::size_t i = 0; i < guards.size(); ++i) {
        scene_.set_transform(first_guard_ + static_cast<BodyId>(i), {guards[i].feet});
    }
    std::vector<SlideContact> contacts;
    std::vector<Part> felt;
    if (sneaking.as_ghost) {
        you.feet += motion;
    } else {
        // Coming back from a ghost's walk, you may be anywhere.
        you.feet = confine({yard::space}, you).value_or(you.feet);
        you.feet = walk(scene_, you, motion, fall_a_step, contacts, {walls | people});
        if (const std::optional<Vec3> inside = confine({yard::space}, you)) {
            you.feet = *inside;
            touching_ = "the outer bounds";
        }
        CenteredCapsule reach = you.body();
        reach.radius += 0.02F;
        scene_.overlap(reach.capsule(), felt, {people});
    }
    for (const SlideContact& contact : contacts) {
        touching_ = contact.body < first_rock_ ? "a wall (a box)" : "a rock (bounds, then mesh)";
        touching_ = contact.body >= first_guard_ ? "a guard (a sphere)" : touching_;
    }
    for (std::size_t i = 0; i < guards.size(); ++i) {
        guards[i].feels_you = std::ranges::count(felt, first_guard_ + i, &Part::body) > 0;
    }
}

void Watch::move_guard(Guard& guard) {
    const Alertness state = guard.mind.state;
    const auto stop = static_cast<std::size_t>(guard.next_stop) % guard.beat.size();
    const Vec3 goal = state == Alertness::patrolling ? guard.beat[stop] : guard.mind.last_known;
    const auto face = [&](Vec3 point) {
        guard.heading = turn_to(guard.heading, heading_of(point - guard.feet),
                                (state == Alertness::patrolling ? 2.0F : 5.0F) * step_seconds);
    };
    if (glm::length(horizontal(goal - guard.feet)) < (state == Alertness::patrolling ? 0.2F : 1.05F) ||
        state == Alertness::suspicious) {
        guard.next_stop = static_cast<int>(state == Alertness::patrolling ? (stop + 1) % guard.beat.size() : stop);
        if (state == Alertness::searching) {
            guard.heading = turn_to(guard.heading, guard.heading + 1, 1.6F * step_seconds); // Looks about.
        } else if (state != Alertness::patrolling) {
            face(goal);
        }
        return;
    }
    if (guard.route.empty() || glm::distance(guard.route.front(), goal) > 0.8F) {
        guard.route = planner_.plan(guard.feet, goal).value_or(Route{{guard.feet, goal}, {}}).waypoints;
        std::ranges::reverse(guard.route);
    }
    if (glm::length(horizontal(guard.route.back() - guard.feet)) < 0.15F) {
        guard.route.pop_back();
        return;
    }
    const Vec3 ahead = glm::normalize(horizontal(guard.route.back() - guard.feet));
    face(guard.route.back());
    const float speed = std::array{1.3F, 0.0F, 3.6F, 2.2F}[static_cast<std::size_t>(state)] *
                        std::max(glm::dot(ahead, direction_of(guard.heading)), 0.0F);
    std::vector<SlideContact> contacts;
    guard.feet = walk(scene_, {guard.feet}, ahead * speed * step_seconds, fall_a_step, contacts, {walls});
}

void Watch::step(const Sneaking& sneaking) {
    time = std::fmod(time + step_seconds, searchlight_period);
    move_you(sneaking);
    sense();
    for (Guard& guard : guards) {
        const auto you_if = [&](bool sensed) { return sensed ? std::optional(you.feet) : std::nullopt; };
        guard.mind.update({you_if(guard.sight.seen()), you_if(guard.hearing.heard), you_if(guard.feels_you)},
                          step_seconds);
        if (!guard.is_in_tower()) {
            move_guard(guard);
        }
    }
}

} // namespace pg::app
