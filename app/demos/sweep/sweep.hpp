#pragma once

#include "app/demos/catalog.hpp"
#include "app/demos/suspect.hpp"
#include "app/demos/sweep/ball_drop.hpp"

namespace pg::app {

class SweepDemo final : public Demo {
public:
    explicit SweepDemo(World& world);

    Settings settings() override;
    [[nodiscard]] CameraRig opening_view() const override;
    void handle(const Input& input, const View& view) override;
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] Json results() const override;
    void step() override;
    std::optional<CameraRig> take_wanted_view() override;
    [[nodiscard]] std::optional<bool> agrees_with_brute_force() const override;
    [[nodiscard]] std::optional<std::string> as_program() const override;
    [[nodiscard]] std::optional<Question> question() const override;
    bool ask(const Question& question) override;

private:
    enum class Against : std::uint8_t { triangle, level };

    struct Options {
        Against against = Against::triangle;
        /// In the exhibit's space.
        Triangle triangle{{-3.5F, 2, 2}, {3.5F, 2, 2.5F}, {-0.5F, 2.8F, -3}};
        MoveQuestion at_triangle{{{5, 6.5F, 0.5F}, Vec3(0), 1}, {-3.4F, -5.6F, -1.2F}};
        MoveQuestion in_level;
        int balls = 300;
        bool end_position_only = false;
    };

    [[nodiscard]] bool in_level() const { return options_.against == Against::level; }
    [[nodiscard]] const MoveQuestion& move() const { return in_level() ? options_.in_level : options_.at_triangle; }
    [[nodiscard]] Transform space() const { return in_level() ? Transform{} : world_.level().exhibit; }
    void release_balls();
    void draw_regions(Sketch sketch) const;
    void draw_way(Sketch sketch) const;

    Options options_;
    std::optional<SweepHit> hit_;
    std::vector<Vec3> way_; ///< Of the centre, from its start to its end.
    std::vector<SlideContact> contacts_;
    Suspect suspect_;
    BallDrop drop_;
    Against viewed_ = Against::triangle;
    std::optional<CameraRig> wanted_view_;
};

inline constexpr DemoInfo sweep_demo = describe<SweepDemo>(
    "sweep", "Moving sphere", "A moving sphere meets a face, an edge or a corner, whichever comes first, at any speed.",
    "Drag its start and end, slide it through the level, or release the balls.");

} // namespace pg::app
