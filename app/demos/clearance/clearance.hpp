#pragma once

#include "app/demos/catalog.hpp"

namespace pg::app {

class ClearanceDemo final : public Demo {
public:
    explicit ClearanceDemo(World& world);

    Settings settings() override;
    [[nodiscard]] CameraRig opening_view() const override;
    void handle(const Input& input, const View& view) override;
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] Json results() const override;
    std::optional<CameraRig> take_wanted_view() override;
    [[nodiscard]] std::optional<bool> agrees_with_brute_force() const override;
    [[nodiscard]] std::optional<Question> question() const override;
    bool ask(const Question& question) override;

private:
    static constexpr std::size_t fan_directions = 90;

    struct Options {
        ClearanceRequest request;
        bool props_count = true;
        bool show_fan = true;
    };

    struct Attempt {
        Clearance result;
        ClearanceTrace trace;
    };

    [[nodiscard]] Filter question_filter() const override {
        return options_.props_count ? level_filter() : Filter{layer::ground};
    }
    /// Between two points of the plan, given from where the buggy starts.
    void set_ends(Vec2 from, Vec2 to);
    void update_fan();
    void draw_attempt(Sketch sketch, ClearanceMethod method) const;

    Options options_;
    std::array<Attempt, 3> attempts_;
    bool wants_framing_ = false;
    /// For each direction from the buggy, the ground along which it can go straight.
    std::array<std::vector<Vec3>, fan_directions> fan_;
    std::size_t next_direction_ = 0;
};

inline constexpr DemoInfo clearance_demo =
    describe<ClearanceDemo>("clearance", "Path clearance",
                            "Can something go straight from A to B? One ray is fooled by hills and chasms; links and a "
                            "swept body follow the ground.",
                            "Drag A and B, and compare the verdicts.");

} // namespace pg::app
