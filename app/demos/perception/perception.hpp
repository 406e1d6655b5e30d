#pragma once

#include "app/demos/demo.hpp"
#include "app/demos/perception/guard_simulation.hpp"
#include "app/demos/perception/lookout.hpp"
#include "app/demos/perception/sense_steps.hpp"

namespace pg::app {

class PerceptionDemo final : public Demo {
public:
    explicit PerceptionDemo(const DemoContext& context);

    Settings settings() override;
    void handle(const Input& input, const View& view) override;
    [[nodiscard]] bool takes_movement_keys() const override { return true; }
    [[nodiscard]] TouchControls touch_controls() const override;
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] std::string_view hint() const override;
    [[nodiscard]] std::vector<Challenge> challenges() const override;
    [[nodiscard]] Json results() const override;
    [[nodiscard]] Facts facts() const override { return lookout_.facts(); }
    [[nodiscard]] Stage stage() const override { return Stage::empty; }
    [[nodiscard]] Transform subject_space() const override;
    void step() override;
    [[nodiscard]] std::optional<bool> agrees_with_brute_force() const override;
    [[nodiscard]] std::optional<std::string> as_program() const override;

private:
    enum class Place : std::uint8_t { yard, lookout };

    void frame_subject();
    void yard_panel(Panel& panel);

    void draw_yard(const Sketch& sketch);
    void draw_guard(const Sketch& sketch, const Guard& guard) const;
    void draw_you(const Sketch& sketch) const;
    void draw_cone(Sketch sketch, const Guard& guard, Color color) const;
    void draw_searchlight(Sketch sketch, const Guard& guard) const;

    GuardSimulation simulation_;
    Sneaking sneaking_;
    float facing_ = 0;
    float since_shot_ = infinity;
    Segment shot_;
    std::vector<Vec3> shot_edge_; ///< The outline within which it was heard.
    SharedVisual yard_;
    bool was_heard_through_wall_ = false;

    Place place_ = Place::yard;
    Lookout lookout_;
    std::pair<Place, bool> framed_{}; ///< The place, and whether it had many guards.
};

inline constexpr auto alertness_names = std::to_array<Named<Alertness>>({{Alertness::patrolling, "patrolling"},
                                                                         {Alertness::suspicious, "suspicious"},
                                                                         {Alertness::chasing, "chasing"},
                                                                         {Alertness::searching, "searching"}});

[[nodiscard]] inline std::string_view name_of(Alertness state) { return entry_for(state, alertness_names).name; }

[[nodiscard]] inline Tone tone_of(Alertness state) {
    if (state == Alertness::patrolling) {
        return Tone::visited;
    }
    return state == Alertness::chasing ? Tone::hit : Tone::candidate;
}

} // namespace pg::app
