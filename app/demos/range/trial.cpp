#include "app/demos/range/trial.hpp"

#include "engine/motion/orientation.hpp"

#include <utility>

namespace pg::app {
namespace {

constexpr int countdown_steps = 180;
/// Ten minutes. The ghost of a longer run stops there.
constexpr std::size_t max_poses = 6000;

} // namespace

Trial::Trial(Game& game, BestRuns& best_runs, Course course)
    : game_(game), best_runs_(best_runs), course_(std::move(course)),
      earlier_best_(best_with_earlier_handling(best_runs, course_.name)), steps_(-countdown_steps),
      targets_left_(static_cast<int>(course_.targets.size())) {
    game.reset();
    game.checkpoint.heading = heading_of(course_.route[1] - course_.route[0]);
    game.lay_out_course(course_.targets, course_.route);
    last_center_ = game.buggy().sphere().center;
    if (const auto found = best_runs.find(course_.name); found != best_runs.end()) {
        rival_ = found->second;
    }
}

Trial::Phase Trial::phase() const {
    if (steps_ < 0) {
        return Phase::countdown;
    }
    return next_gate() < course_.gates.size() ? Phase::running : Phase::finished;
}

float Trial::seconds() const {
    const int penalty = gate_penalty * gates_missed() + respawn_penalty * respawns_ +
                        (phase() == Phase::finished ? target_penalty * targets_left_ : 0);
    return std::max(clock(), 0.0F) + static_cast<float>(penalty);
}

void Trial::pass_gates(const Segment& way) {
    // The gate after the next also counts, with a penalty for the one that was skipped.
    for (std::size_t index = next_gate(); index < std::min(next_gate() + 2, course_.gates.size()); ++index) {
        const Gate& gate = course_.gates[index];
        const bool is_next = index == next_gate();
        if (game_.queries().test(Purpose::gate, {way, game_.buggy().sphere().radius, gate.opening()}) &&
            (is_next || glm::dot(way.b - way.a, direction_of(gate.heading)) > 0)) {
            if (!is_next) {
                last_gate_missed_at_ = clock();
            }
            passed_.resize(index, false);
            passed_.push_back(true);
            game_.checkpoint = {gate.foot, gate.heading};
            return;
        }
    }
}

void Trial::step(bool is_helped) {
    if (phase() == Phase::finished) {
        return;
    }
    const Buggy& buggy = game_.buggy();
    const Segment way{std::exchange(last_center_, buggy.sphere().center), buggy.sphere().center};
    const bool has_respawned = std::exchange(game_respawns_, game_.respawns().count) != game_.respawns().count;
    // The buggy can be driven from another demo, while this clock is stopped.
    const bool has_jumped = !has_respawned && glm::distance(way.a, way.b) > 2 * game_.scale();
    was_helped_ = was_helped_ || is_helped || has_jumped;
    targets_left_ = static_cast<int>(std::ranges::count_if(game_.targets(), &Target::is_up));
    if (++steps_ < 0) {
        return;
    }
    if (steps_ % BestRun::steps_per_pose == 0 && poses_.size() < max_poses) {
        poses_.push_back({buggy.position, buggy.body().rotation});
    }
    if (has_respawned) {
        ++respawns_;
    } else if (!has_jumped) {
        pass_gates(way);
    }
    if (is_new_best()) {
        best_runs_[course_.name] = {seconds(), poses_};
    }
}

} // namespace pg::app
