#include "app/demos/range/autoplay.hpp"

#include "engine/motion/orientation.hpp"

#include <utility>

namespace pg::app {
namespace {

constexpr float shooting_range = 18;

} // namespace

std::optional<Vec3> Autoplay::best_target(const Game& game) {
    const Vec3 gun = game.buggy().gun_pivot();
    std::optional<Vec3> best;
    float nearest = shooting_range * game.scale();
    for (const Target& target : game.targets()) {
        const Vec3 center = target.sphere(game.time()).center;
        if (target.is_up() && glm::distance(gun, center) < nearest &&
            !game.queries().raycast(Purpose::line_of_fire, ray_along({gun, center}))) {
            nearest = glm::distance(gun, center);
            best = center;
        }
    }
    return best;
}

void Autoplay::take_shortcut(const Game& game, const Trial& trial) {
    constexpr std::size_t gates_considered = 3;
    const std::vector<Gate>& gates = trial.course().gates;
    const Vec3 gun = game.buggy().gun_pivot();
    for (std::size_t gate = trial.next_gate(); gate < std::min(gates_considered, gates.size()); ++gate) {
        for (std::size_t mark = 0; mark < gates[gate].approach.size(); ++mark) {
            const Vec3 place = gates[gate].approach[mark].position;
            const Segment sight{gun, place + world_up * gates[gate].height};
            if (std::pair(gate, mark) > shortcut_to_ &&
                !game.queries().raycast(Purpose::line_of_fire, ray_along(sight))) {
                shortcut_to_ = {gate, mark};
                std::vector<Vec3> route{game.buggy().position, place};
                std::ranges::transform(std::span(gates).subspan(gate), std::back_inserter(route), &Gate::foot);
                driver_.emplace(std::move(route), game.scale(), Buggy::top_speed, Driver::AtEnd::drive_on);
            }
        }
    }
}

Autoplay::Controls Autoplay::play(const Game& game, const Trial& trial) {
    const Buggy& buggy = game.buggy();
    if (!driver_) {
        driver_.emplace(trial.course().route, game.scale(), Buggy::top_speed, Driver::AtEnd::drive_on);
    }
    if (std::exchange(respawns_, game.respawns().count) != game.respawns().count) {
        driver_->rejoin_at(buggy.position);
    }
    const bool is_running = trial.phase() == Trial::Phase::running;
    if (is_running && game.broken.clearance) {
        take_shortcut(game, trial);
    }
    const std::optional<Vec3> target = is_running ? best_target(game) : std::nullopt;
    const Vec3 ahead = buggy.body().rotation * glm::normalize(Vec3(0, -0.11F, -1));
    const Vec3 wanted = target ? unit_or(*target - buggy.gun_pivot(), ahead) : ahead;
    gaze_ = turn_to(look_along(gaze_), wanted, 7 * step_seconds) * world_forward;
    on_target_for_ = target && glm::dot(gaze_, wanted) > 0.9999F ? on_target_for_ + 1 : 0;
    return {is_running ? driver_->drive(buggy) : Driving{.throttle = throttle_for(buggy, 0)},
            {buggy.gun_pivot(), gaze_},
            on_target_for_ % 10 == 9};
}

} // namespace pg::app
