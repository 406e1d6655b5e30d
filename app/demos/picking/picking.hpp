#pragma once

#include "app/demos/demo.hpp"
#include "app/demos/picking/flat_pick.hpp"
#include "app/demos/picking/window_pick.hpp"
#include "app/demos/why_not_probe.hpp"

#include <utility>

namespace pg::app {

class PickingDemo final : public Demo {
public:
    explicit PickingDemo(const DemoContext& context);

    Settings settings() override;
    void handle(const Input& input, const View& view) override;
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] std::string_view hint() const override;
    void turn_to_level() override { options_.topic = Topic::level; }
    [[nodiscard]] Stage stage() const override;
    [[nodiscard]] Facts facts() const override;
    [[nodiscard]] std::vector<Challenge> challenges() const override;
    [[nodiscard]] Json results() const override;
    [[nodiscard]] std::optional<bool> agrees_with_brute_force() const override;
    [[nodiscard]] std::optional<std::string> as_program() const override;
    [[nodiscard]] std::optional<Query> query() const override;
    void load(const RayQuery& query);

private:
    enum class Topic : std::uint8_t { window, flat, level };

    /// All but the topic are for the level.
    struct Options {
        Topic topic = Topic::level;
        Vec3 origin{0};
        Vec3 direction = world_forward;
        float max_distance = 0; ///< 0 for no limit.
        Sides sides = Sides::both;
        bool level_only = false;
        QueryFilter filter; ///< Used only with `level_only`.
        bool every_body = false;
        bool show_tree = true;
        bool show_crossings = true;
        Click click;
    };

    /// The point under the cursor, in each space from the window to the model.
    struct Hover {
        Vec2 window{0};
        Vec2 device{0};
        Vec3 in_view{0};
        RayHit hit;
    };

    [[nodiscard]] Ray ray() const {
        return {options_.origin, options_.direction, options_.max_distance > 0 ? options_.max_distance : infinity};
    }
    [[nodiscard]] RayQuery ray_query() const {
        return {ray(), options_.sides, options_.level_only ? options_.filter : QueryFilter{}};
    }
    [[nodiscard]] const Scene& scene() const { return options_.level_only ? world_.level_scene() : world_.scene(); }
    void frame_subject();
    void look_at_ray();
    void click_on_level(const Input& input, const View& view);
    void pick_in_level();
    void draw_searched_body(const Sketch& sketch);
    void draw_in_level(const Canvas& canvas);
    void add_level_boards(const Canvas& canvas, const Unprojection& seen);
    void level_panel(Panel& panel);
    void tests_table(Panel& panel) const;
    void hover_figures(Panel& panel) const;
    void crossings_table(Panel& panel) const;
    [[nodiscard]] float window_depth() const;
    void draw_answer(const Sketch& sketch) const;
    void highlight(Sketch sketch, const Part& part, Color color) const;

    Options options_;
    Topic viewed_ = Topic::level; ///< What the camera was last framed for.
    WindowPick window_;
    FlatPick flat_;

    std::optional<Hover> hover_;
    std::optional<RayHit> hit_;
    std::vector<RayHit> crossings_;

    TreeSteps search_;
    SharedVisual searched_body_; ///< The mesh that is hit, repainted so that the marks on it show.
    WhyNotProbe why_not_;
    Counters tests_;
    std::uint64_t all_triangles_ = 0;
};

} // namespace pg::app
