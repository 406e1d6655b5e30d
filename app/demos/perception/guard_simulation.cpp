#include "app/demos/perception/guard_simulation.hpp"

#include "app/demos/perception/earshot.hpp"
#include "app/world/yard.hpp"
#include "engine/bake/bake.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

constexpr float guard_radius = 0.55F;
constexpr Agent guard_body{.radius = 0.5F};
constexpr float waypoint_radius = 0.2F;
constexpr float arms_reach = 1.15F;
constexpr float head_height = 1.55F;
constexpr float fall_per_step = 0.15F;
constexpr float searchlight_period = 14;

float speed_when(Alertness state) {
    switch (state) {
    case Alertness::patrolling: return 1.3F;
    case Alertness::suspicious: return 0;
    case Alertness::chasing: return 3;
    case Alertness::searching: return 2.2F;
    }
    return {};
}

} // namespace

GuardSimulation::GuardSimulation(const Assets& assets)
    : guards{{"Guard 1", {{-5, 0, 0}, {0, 0, 0}, {0, 0, -10}, {-6, 0, -8}}},
             {"Guard 2", {{14, 0, 10}, {7, 0, 10}, {5.5F, 0, 3.5F}, {14.5F, 0, 3}}},
             {"Guard 3", {{-13, 0, -5}, {-13, 0, 1}}},
             {"Tower", {}, yard::tower_top}} {
    SceneDescription all = describe_yard(assets);
    first_guard_ = static_cast<BodyId>(all.size());
    for (const Guard& guard : guards) {
        all.push_back({Sphere{world_up * 1.05F, guard_radius}, {guard.feet}, people, "a guard (a sphere)"});
    }
    scene_ = build_scene(all);
    mesh_ = Bake(scene_, {.body = guard_body}, {walls | fence}).mesh;
    restart();
}

void GuardSimulation::restart() {
    you.feet = your_start;
    fate = Fate::unnoticed;
    noise = time = 0;
    // With a short time horizon, a guard does not dodge you from afar, nor slow down long before it catches you.
    crowd_ = Crowd(mesh_, {.body = guard_body,
                           .arrival_radius = waypoint_radius / 2,
                           .time_horizon = 0.3F,
                           .scene = &scene_,
                           .filter = {walls}});
    you_in_crowd_ = {};
    for (Guard& guard : guards) {
        guard = {guard.name, guard.patrol_route, guard.is_in_tower() ? guard.feet : guard.patrol_route[0],
                 guard.is_in_tower() ? 0 : heading_of(guard.patrol_route[1] - guard.patrol_route[0])};
        if (!guard.is_in_tower()) {
            guard.in_crowd = crowd_.add({.feet = guard.feet, .locomotion = Locomotion::character});
        }
    }
    sense();
}

SceneDescription GuardSimulation::describe_yard(const Assets& assets) {
    SceneDescription description;
    for (const Aabb& block : yard::blocks()) {
        description.push_back({block, {}, walls, "a wall (a box)"});
    }
    for (const Aabb& wall : yard::fence()) {
        description.push_back({wall, {}, fence, "the fence"});
    }
    for (const Transform& rock : yard::rocks()) {
        description.push_back({assets.rock->shape, rock, walls, "a rock (bounds, then mesh)"});
    }
    return description;
}

Eyes GuardSimulation::eyes_of(const Guard& guard) const {
    const Vec3 head = guard.feet + world_up * head_height;
    if (!guard.is_in_tower()) {
        return {head, direction_of(guard.heading), 10, glm::radians(95.0F)};
    }
    const float phase = 2 * pi * time / searchlight_period;
    const Vec3 swept_to =
        horizontal(guard.feet) + direction_of(2.35F + 0.62F * std::sin(phase)) * (12 + 3 * std::sin(2 * phase));
    return {head, (guard.mind.state == Alertness::chasing ? guard.mind.last_known + world_up : swept_to) - head, 26,
            glm::radians(15.0F)};
}

void GuardSimulation::sense() {
    for (Guard& guard : guards) {
        const Eyes eyes = eyes_of(guard);
        guard.sight = look(scene_, eyes, your_chest(), {opaque});
        guard.hearing = listen(scene_, eyes.position, {your_chest(), noise}, wall_muffling, {opaque});
    }
}

std::vector<Vec3> GuardSimulation::sound_edge(float carry) const {
    std::vector<Vec3> edge = earshot(scene_, {your_chest(), carry}, you.feet.y + head_height, {opaque});
    for (Vec3& point : edge) {
        point.y = you.feet.y;
    }
    return edge;
}

void GuardSimulation::move_you(const Sneaking& sneaking) {
    const Vec3 motion = sneaking.direction * (sneaking.quietly ? 1.7F : 4.4F) * step_seconds;
    const float step_noise = sneaking.quietly ? sneak_carry : walk_carry;
    noise = std::max(motion != Vec3(0) ? step_noise : 0, sneaking.shoots ? shot_carry : 0);
    touching_ = {};
    for (std::size_t i = 0; i < guards.size(); ++i) {
        scene_.set_transform(first_guard_ + static_cast<BodyId>(i), {guards[i].feet});
    }
    std::vector<Contact> contacts;
    std::vector<Part> felt;
    if (sneaking.as_ghost) {
        you.feet += motion;
    } else {
        // As a ghost you may have walked out of the yard.
        you.feet = confine({yard::space}, you).value_or(you.feet);
        you.feet = walk(scene_, you, motion, fall_per_step, contacts, {walls | people});
        if (const std::optional<Vec3> inside = confine({yard::space}, you)) {
            you.feet = *inside;
            touching_ = "the outer bounds";
        }
        CenteredCapsule reach = you.capsule();
        reach.radius += 0.02F;
        scene_.touched_parts(reach.capsule(), felt, {people});
    }
    for (const Contact& contact : contacts) {
        touching_ = scene_.name(contact.body);
    }
    for (std::size_t i = 0; i < guards.size(); ++i) {
        guards[i].feels_you = std::ranges::count(felt, first_guard_ + i, &Part::body) > 0;
    }
}

void GuardSimulation::show_you_to_crowd(Vec3 velocity, bool is_ghost) {
    if (is_ghost) {
        if (crowd_.contains(you_in_crowd_)) {
            crowd_.remove(you_in_crowd_);
        }
        return;
    }
    if (!crowd_.contains(you_in_crowd_)) {
        // What you collide with is a guard's sphere, which is wider than its body.
        const float radius = you.agent.radius + guard_radius - guard_body.radius;
        you_in_crowd_ = crowd_.add({.feet = you.feet, .radius = radius, .locomotion = Locomotion::external});
    }
    // A chaser needs your velocity to close in. A calm guard would use it to dodge you as you crept up behind.
    crowd_.place(you_in_crowd_, you.feet, fate == Fate::chased ? velocity : Vec3(0));
}

void GuardSimulation::steer_guard(Guard& guard) {
    const std::optional<NavPoint> here = mesh_.nearest(guard.feet);
    if (!here) {
        return;
    }
    if (guard.feet != crowd_.state(guard.in_crowd).feet) { // A case or a setting has moved it.
        crowd_.place(guard.in_crowd, here->at);
    }
    const CrowdState walking = crowd_.state(guard.in_crowd);
    const Alertness state = guard.mind.state;
    const bool patrols = state == Alertness::patrolling;
    const auto stop = static_cast<std::size_t>(guard.next_stop) % guard.patrol_route.size();
    const Vec3 goal = patrols ? guard.patrol_route[stop] : guard.mind.last_known;
    const auto face = [&](Vec3 direction) {
        guard.heading = turn_to(guard.heading, heading_of(direction), (patrols ? 2.0F : 5.0F) * step_seconds);
    };
    const bool is_there = glm::length(horizontal(goal - guard.feet)) < (patrols ? waypoint_radius : 1.05F);
    const bool is_taken = patrols && (walking.status == CrowdStatus::gathered || walking.is_stuck);
    if (is_there || is_taken || state == Alertness::suspicious) {
        guard.next_stop = static_cast<int>(patrols ? (stop + 1) % guard.patrol_route.size() : stop);
        if (state == Alertness::searching) {
            guard.heading = turn_to(guard.heading, guard.heading + 1, 1.6F * step_seconds); // Looks around.
        } else if (!patrols) {
            face(goal - guard.feet);
        }
        crowd_.set_goal(guard.in_crowd, std::nullopt);
        crowd_.set_speed(guard.in_crowd, 0); // It stands its ground.
        return;
    }
    // You may be where no guard can go.
    const auto is_in_reach = [&](PolygonId id) { return mesh_.island(id) == mesh_.island(here->polygon); };
    crowd_.set_goal(guard.in_crowd, mesh_.nearest(goal, {}, is_in_reach).value_or(*here).at);
    // A guard looks where it goes, so it only shuffles until it has turned.
    const Vec3 ahead = unit_or(horizontal(walking.velocity), unit_or(horizontal(goal - guard.feet), world_forward));
    face(ahead);
    crowd_.set_speed(guard.in_crowd, speed_when(state) * std::max(glm::dot(ahead, direction_of(guard.heading)), 0.1F));
}

void GuardSimulation::move_guards() {
    crowd_.step(step_seconds);
    for (std::size_t i = 0; i < guards.size(); ++i) {
        if (Guard& guard = guards[i]; !guard.is_in_tower()) {
            guard.feet = crowd_.state(guard.in_crowd).feet;
            scene_.set_transform(first_guard_ + static_cast<BodyId>(i), {guard.feet});
        }
    }
}

void GuardSimulation::update_fate(bool is_ghost) {
    const auto any = [&](auto holds) { return std::ranges::any_of(guards, holds); };
    const auto chases = [](const Guard& guard) { return guard.mind.state == Alertness::chasing; };
    if (!is_ghost &&
        any([&](const Guard& guard) { return chases(guard) && glm::distance(guard.feet, you.feet) < arms_reach; })) {
        fate = Fate::caught;
    } else if (any(chases)) {
        fate = Fate::chased;
    } else if (any([](const Guard& guard) { return guard.mind.state != Alertness::patrolling; })) {
        if (fate == Fate::unnoticed) {
            fate = Fate::noticed;
        }
    } else if (fate == Fate::chased) {
        fate = Fate::got_away;
    }
}

void GuardSimulation::step(const Sneaking& sneaking) {
    if (fate == Fate::caught) {
        return;
    }
    time = std::fmod(time + step_seconds, searchlight_period);
    const Vec3 you_were = you.feet;
    move_you(sneaking);
    show_you_to_crowd(horizontal(you.feet - you_were) / step_seconds, sneaking.as_ghost);
    sense();
    for (Guard& guard : guards) {
        const auto you_if = [&](bool sensed) { return sensed ? std::optional(you.feet) : std::nullopt; };
        if (guard.mind.state == Alertness::patrolling &&
            (guard.sight.seen() || guard.hearing.heard || guard.feels_you)) {
            const std::string_view if_unseen = guard.feels_you ? "felt" : "heard";
            guard.notice = {guard.sight.seen() ? "saw" : if_unseen, {eyes_of(guard).position, your_chest()}};
        }
        guard.mind.update({you_if(guard.sight.seen()), you_if(guard.hearing.heard), you_if(guard.feels_you)},
                          step_seconds);
        if (!guard.is_in_tower()) {
            steer_guard(guard);
        }
    }
    move_guards();
    update_fate(sneaking.as_ghost);
}

} // namespace pg::app
