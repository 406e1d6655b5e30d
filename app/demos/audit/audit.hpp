#pragma once

#include "app/demos/audit/audit_options.hpp"
#include "app/demos/audit/audit_steps.hpp"
#include "app/demos/audit/auditor.hpp"
#include "app/demos/audit/castle.hpp"
#include "app/demos/audit/follow_camera.hpp"
#include "app/demos/demo.hpp"

namespace pg::app {

class AuditDemo final : public Demo {
public:
    explicit AuditDemo(const DemoContext& context);

    Settings settings() override;
    void handle(const Input& input, const View& view) override;
    [[nodiscard]] bool takes_movement_keys() const override { return true; }
    [[nodiscard]] TouchControls touch_controls() const override;
    void turn_to_level() override { choose_place(Place::level); }
    [[nodiscard]] std::any state_to_keep() const override;
    void take_kept_state(const std::any& state) override;
    void step() override;
    void update() override;
    void seek(std::size_t position) override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] std::string_view hint() const override;
    [[nodiscard]] Stage stage() const override { return is_in_castle() ? Stage::empty : Stage::level; }
    [[nodiscard]] Transform subject_space() const override;
    [[nodiscard]] std::vector<Challenge> challenges() const override;
    [[nodiscard]] Facts facts() const override;
    /// Only what is wrong, so that a case still checks when a later search takes other routes.
    [[nodiscard]] Json results() const override;
    /// For the report. A page is not kept waiting for an audit, as `results` would keep it.
    [[nodiscard]] Json state(const View& view) const;

private:
    enum class Place : std::uint8_t { castle, level };

    /// An object that has been clicked, so that it can be marked.
    struct Picked {
        std::string name;
        Vec3 at;
    };

    [[nodiscard]] bool is_in_castle() const { return place_ == Place::castle; }
    [[nodiscard]] const std::shared_ptr<const Scene>& scene() const {
        return is_in_castle() ? castle_.scene() : level_;
    }
    /// Null while there is none to show, and if it was refused.
    [[nodiscard]] const Audit* shown_audit() const;
    [[nodiscard]] std::span<const AuditFinding> findings() const;
    /// Whether the findings are in the picture: the flood has spread, and the timeline is at its end.
    [[nodiscard]] bool shows_findings() const { return shown_audit() != nullptr && !flood_age_ && timeline.at_end(); }
    /// The index of the finding that `choice_` names.
    [[nodiscard]] std::optional<std::size_t> chosen() const;
    [[nodiscard]] Vec3 start() const;
    /// The findings without their proofs. It waits for the audit.
    [[nodiscard]] Json outcome_json() const;
    /// What leaves out the markers.
    [[nodiscard]] QueryFilter solids() const;

    /// Also resets the options and the camera, if it is another place.
    void choose_place(Place place);
    void reset_place();
    void take_outcome(bool is_first);
    void show_steps();

    // audit_play.cpp
    void choose(std::optional<std::size_t> finding);
    /// Notes which finding `choice_` now names.
    void note_choice();
    /// Plays the chosen finding's proof from its start, or goes back to the overview if there is none.
    void play_choice();
    void walk_from_start();
    void play_again();
    void follow_player();
    void step_playtest();
    void take_over(const Input& input, const View& view);
    void click(const Input& input, const View& view);
    [[nodiscard]] std::optional<RayHit> hit_along(const Ray& ray, const QueryFilter& filter = {}) const;

    // audit_view.cpp
    /// The number of findings that have pins.
    [[nodiscard]] std::size_t pins() const;
    [[nodiscard]] Vec3 pin_head(std::size_t finding) const;
    void draw_ground(const Sketch& sketch);
    void draw_markers(const Sketch& sketch) const;
    void draw_pins(const Sketch& sketch) const;
    void draw_news(const Sketch& sketch) const;

    // audit_panel.cpp
    /// The timeline's last step, which says how things stand.
    [[nodiscard]] Step status_step() const;
    [[nodiscard]] std::string playtest_sentence(const Playtest& playtest) const;
    void button_row(Panel& panel);

    const ViewOptions& view_options_;
    Place place_ = Place::castle;
    AuditOptions options_;
    std::string choice_; ///< A finding's number, or words from its sentence. Empty for none.
    bool follows_ = true;
    bool shows_ground_ = true;

    Castle castle_;
    std::shared_ptr<const Scene> level_; ///< A copy, since the level's objects may be edited while an audit runs.
    std::uint64_t level_edits_ = 0;
    Auditor auditor_;
    std::optional<AuditSteps> steps_;
    std::optional<std::size_t> position_after_audit_; ///< Of the timeline.
    float live_seconds_ = 0;                          ///< For how long the flood has been shown as it was found.
    std::optional<float> flood_age_;                  ///< Set while a finished flood is shown spreading.

    std::string played_choice_;
    std::optional<std::size_t> played_;          ///< The index of that finding.
    std::optional<AuditFinding> played_finding_; ///< A copy, by which it is found in the next audit.
    std::optional<Playtest> playtest_;
    bool is_sped_up_ = false;
    std::optional<FollowCamera::Overview> overview_;
    FollowCamera follow_camera_;
    std::optional<std::size_t> hovered_pin_;
    std::optional<Picked> picked_;
    bool has_fallen_out_ = false;
};

} // namespace pg::app
