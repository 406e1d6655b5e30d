#pragma once

#include "app/demos/catalog.hpp"
#include "app/demos/suspect.hpp"

#include <utility>

namespace pg::app {

class PickingDemo final : public Demo {
public:
    explicit PickingDemo(World& world);

    Settings settings() override;
    [[nodiscard]] CameraRig opening_view() const override;
    std::optional<CameraRig> take_wanted_view() override { return std::exchange(wanted_view_, std::nullopt); }
    void handle(const Input& input, const View& view) override;
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] Json results() const override;
    [[nodiscard]] std::optional<bool> agrees_with_brute_force() const override;
    [[nodiscard]] std::optional<Question> question() const override { return RayQuestion{ray()}; }
    bool ask(const Question& question) override;

private:
    struct Options {
        Vec3 origin{0};
        Vec3 direction = world_forward;
        float max_distance = 0; ///< 0 for no limit.
        bool level_only = false;
        bool show_tree = true;
        bool show_crossings = true;
    };

    /// The point under the cursor at each stage from the window to the model.
    struct Hover {
        Vec2 window{0};
        Vec2 device{0};
        Vec3 in_view{0};
        SceneRayHit hit;
    };

    [[nodiscard]] Ray ray() const {
        return {options_.origin, options_.direction, options_.max_distance > 0 ? options_.max_distance : infinity};
    }
    [[nodiscard]] Filter filter(Search search = Search::accelerated) const {
        return options_.level_only ? level_filter(search) : Filter{all_layers, search};
    }
    [[nodiscard]] Filter question_filter() const override { return filter(); }
    void look_at_ray();
    void highlight(Sketch sketch, const Part& part, Color color) const;

    Options options_;
    std::optional<Hover> hover_;
    std::optional<SceneRayHit> hit_;
    std::vector<SceneRayHit> crossings_;
    std::optional<CameraRig> wanted_view_;
    Suspect suspect_;
    Counters tests_;
    std::uint64_t all_triangles_ = 0;
};

inline constexpr DemoInfo picking_demo = describe<PickingDemo>(
    "picking", "Picking", "A point on the screen becomes a ray, and a tree finds the nearest triangle on it.",
    "Click anything, right-drag to look at the ray from the side, then play the timeline.");

} // namespace pg::app
