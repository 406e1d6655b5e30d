#include "app/demos/range/trial.hpp"

#include "app/demos/range/gate_view.hpp"

namespace pg::app {

Color Trial::gate_color(std::size_t index) const {
    if (index < next_gate()) {
        return passed_[index] ? colors::hit : colors::fault;
    }
    return index == next_gate() ? colors::candidate : rgb(0xF4F6FA);
}

void Trial::draw_ghost(const Sketch& sketch, float interpolation) const {
    const std::optional<BestRun>& shown = rival_ ? rival_ : earlier_best_;
    if (!shown || phase() != Phase::running) {
        return;
    }
    const std::vector<Transform>& poses = shown->ghost;
    const float place = std::max(static_cast<float>(steps_ - 1) + interpolation, 0.0F) / BestRun::steps_per_pose;
    const auto pose = [&](float at) { return poses[std::min(static_cast<std::size_t>(at), poses.size() - 1)]; };
    Transform body = interpolate(pose(place), pose(place + 1), place - std::floor(place));
    body.scale = Vec3(game_.scale());
    const Color color = faded(rgb(0xBFE4FF), 0.4F);
    sketch.model(game_.world().assets().buggy_body, body, Style::glass, color);
    for (std::size_t wheel = 0; wheel < game_.buggy().wheels().size(); ++wheel) {
        sketch.model(game_.world().assets().buggy_wheel, body * Buggy::wheel_at_rest(wheel), Style::glass, color);
    }
    sketch.label(body.to_world(world_up * 2.0F), rival_ ? "Your best" : "Your best in the old buggy", colors::visited);
}

void Trial::draw(const Sketch& sketch, float interpolation) const {
    for (std::size_t index = 0; index < course_.gates.size(); ++index) {
        const Gate& gate = course_.gates[index];
        draw_gate_posts(sketch, gate, gate_color(index), game_.scale());
        if (index >= next_gate()) { // The banner of a gate that has been passed would come before the camera.
            const bool is_finish = index + 1 == course_.gates.size();
            draw_gate_banner(sketch, gate, is_finish ? std::nullopt : std::optional(index + 1), gate_color(index));
        }
    }
    for (std::size_t index = next_gate(); index < std::min(next_gate() + 2, course_.gates.size()); ++index) {
        for (const Transform& mark : course_.gates[index].approach) {
            for (const float side : {-1.0F, 1.0F}) { // A chevron.
                sketch.model(game_.world().assets().cube,
                             mark * Transform{{0.27F * side, 0.1F, 0},
                                              glm::angleAxis(0.8F * side, world_up),
                                              {0.08F, 0.015F, 0.46F}},
                             Style::glow, gate_color(index));
            }
        }
    }
    draw_ghost(sketch, interpolation);
}

} // namespace pg::app
