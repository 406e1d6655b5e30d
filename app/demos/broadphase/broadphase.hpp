#pragma once

#include "app/demos/broadphase/swarm.hpp"
#include "app/demos/catalog.hpp"
#include "engine/spatial/kd_tree.hpp"

namespace pg::app {

class BroadphaseDemo final : public Demo {
public:
    using Demo::Demo;

    Settings settings() override;
    [[nodiscard]] CameraRig opening_view() const override;
    void handle(const Input& input, const View& view) override;
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] Json results() const override;
    void step() override;
    [[nodiscard]] std::optional<bool> agrees_with_brute_force() const override;
    [[nodiscard]] std::optional<std::string> as_program() const override;

private:
    enum class Method : std::uint8_t { brute, grid, kd, tree, sweep };

    static constexpr std::size_t most_for_brute_force = 5000;
    static constexpr std::size_t most_tests_to_draw = 1'000'000;

    struct Tuning {
        float cell_size = 2; ///< In diameters.
        SplitRule split = SplitRule::mean;

        bool operator==(const Tuning&) const = default;
    };

    struct Setup {
        int objects = 160;
        Method method = Method::grid;
        Tuning tuning;

        bool operator==(const Setup&) const = default;
    };

    struct Options {
        Setup setup;
        float time = 0;
        bool show_boxes = false;
        bool show_tests = true;
        int suspect = -1;
    };

    [[nodiscard]] bool is_declined() const {
        return options_.setup.method == Method::brute && swarm_.size() > most_for_brute_force;
    }
    [[nodiscard]] std::unique_ptr<BroadPhase> make_structure(Method method, const Swarm& swarm) const;
    [[nodiscard]] Aabb region() const;
    void tell_build_and_query();
    void draw_tests(const Canvas& canvas, Sketch sketch);
    [[nodiscard]] std::string why_not_text() const;
    /// Measures one more point of the plots, if any is missing.
    void extend_plots();

    Options options_;
    Swarm swarm_{0, 0};
    std::unique_ptr<BroadPhase> structure_;
    std::optional<Setup> built_for_;
    std::vector<ObjectPair> touching_;
    Counters counters_;
    double seconds_ = 0;
    bool was_at_end_ = true;
    bool is_thinned_ = false;
    Tuning plotted_for_;
    std::size_t plotted_points_ = 0;
    std::vector<PlotSeries> test_plot_;
    std::vector<PlotSeries> time_plot_;
};

inline constexpr DemoInfo broadphase_demo = describe<BroadphaseDemo>(
    "broadphase", "Broad phase", "Each red line is a test between two spheres; a structure keeps them few.",
    "Switch to brute force, then add spheres.");

} // namespace pg::app
