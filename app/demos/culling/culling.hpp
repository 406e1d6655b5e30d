#pragma once

#include "app/demos/culling/culling_crowd.hpp"
#include "app/demos/culling/flat_culling.hpp"
#include "app/demos/demo.hpp"
#include "app/game/query_log.hpp"
#include "app/platform/system/background.hpp"
#include "engine/spatial/events.hpp"

#include <set>

namespace pg::app {

class CullingDemo final : public Demo {
public:
    explicit CullingDemo(const DemoContext& context);

    Settings settings() override;
    void handle(const Input& input, const View& view) override;
    [[nodiscard]] TouchControls touch_controls() const override;
    [[nodiscard]] bool takes_movement_keys() const override {
        return !flat_topic() && options_.eye.mode == EyeMode::fly;
    }
    void turn_to_level() override { options_.scene = Exhibit::crowd; }
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] std::string_view hint() const override;
    [[nodiscard]] std::vector<Challenge> challenges() const override;
    [[nodiscard]] Stage stage() const override;
    [[nodiscard]] Facts facts() const override;
    [[nodiscard]] Json results() const override;
    void step() override;
    [[nodiscard]] std::optional<bool> agrees_with_brute_force() const override;
    [[nodiscard]] std::optional<std::string> as_program() const override;

    void load(const Cull& cull);

private:
    void open_default();

    enum class Exhibit : std::uint8_t { crowd, flat_every_object, flat_build, flat_cull };
    enum class Test : std::uint8_t { every_leaf, leaves, leaf_objects, hierarchical, one_object };
    enum class EyeMode : std::uint8_t { fly, frozen, buggy };

    static constexpr std::size_t min_crowd_size = 100;
    static constexpr std::size_t sample_crowd_size = 2000;
    static constexpr std::size_t min_built_in_background = 150'000;

    struct Field {
        int objects = 500;
        SplitRule split = SplitRule::mean;
        int leaf_size = 6;
        int max_depth = 40;
        bool of_world = false; ///< Cull the game's own bodies instead of random boxes.

        bool operator==(const Field&) const = default;
    };

    /// The second camera, and the object of test 5. Angles are in degrees.
    struct Eye {
        EyeMode mode = EyeMode::fly;
        Test test = Test::hierarchical;
        Vec3 position{0};
        float heading = 0;
        float pitch = -6;
        float field_of_view = 40;
        float far_plane = 60;
        Vec3 probe{0};
        float near_plane = 1.5F;
        float aspect = Inset::aspect;

        bool operator==(const Eye&) const = default;
    };

    struct Options {
        Exhibit scene = Exhibit::crowd;
        Field field;
        Eye eye;
        int cell_depth = 5;
        int why_not = -1;
    };

    /// One of the four tests against the frustum.
    struct FrustumTest {
        Test test;
        CullMethod method;
        std::string_view name_in_code;
    };
    static constexpr auto frustum_tests =
        std::to_array<FrustumTest>({{Test::every_leaf, CullMethod::every_leaf, "every_leaf"},
                                    {Test::leaves, CullMethod::leaves, "leaves"},
                                    {Test::leaf_objects, CullMethod::leaf_objects, "leaf_objects"},
                                    {Test::hierarchical, CullMethod::hierarchical, "hierarchical"}});

    struct Measurement {
        Counters counters;
        std::size_t objects = 0;
        double seconds = 0;
    };

    /// None for the crowd.
    [[nodiscard]] std::optional<FlatCulling::Topic> flat_topic() const;
    [[nodiscard]] Camera eye_camera() const;
    [[nodiscard]] Frustum frustum() const { return Frustum(view_projection(eye_camera(), options_.eye.aspect)); }
    [[nodiscard]] Aabb probe_box() const { return Aabb::around(options_.eye.probe, Vec3(5 * world_.scale())); }
    /// The chosen test's index in `frustum_tests` and in `table_`. Test 5 comes after those four.
    [[nodiscard]] std::size_t chosen_row() const {
        return static_cast<std::size_t>(std::ranges::find(frustum_tests, options_.eye.test, &FrustumTest::test) -
                                        frustum_tests.begin());
    }
    /// None for test 5.
    [[nodiscard]] std::optional<CullMethod> chosen_method() const {
        return chosen_row() < frustum_tests.size() ? std::optional(frustum_tests[chosen_row()].method) : std::nullopt;
    }
    Counters run_chosen_test(std::vector<ObjectId>& taken, Trace* trace = nullptr) const;
    [[nodiscard]] Scatter scatter_of(std::size_t count) const;
    [[nodiscard]] std::vector<Aabb> scattered(std::size_t count) const;
    /// A large crowd that was chosen in the panel is built on another thread. One from a case or `--set` is built
    /// before this returns.
    void build();
    void set_crowd(CullingCrowd crowd, const Field& field);
    void measure();
    void update_crowd();

    // culling_results.cpp
    /// The challenges, as judged by one run of a test. `seen` is how many objects are really in view.
    [[nodiscard]] static std::vector<Challenge> challenges_met_by(std::uint64_t tests, std::size_t taken,
                                                                  std::size_t seen);
    /// Runs the chosen test, and remembers the challenges that it meets.
    void latch_challenges();
    [[nodiscard]] std::string why_not_text() const;

    // culling_panel.cpp
    void crowd_controls(Panel& panel);
    void crowd_figures(Panel& panel) const;
    void flat_panel(Panel& panel, FlatCulling::Topic topic) const;

    // culling_view.cpp
    /// The events that the timeline has passed.
    [[nodiscard]] std::span<const TreeEvent> events_so_far() const {
        return std::span(events_).first(std::min(timeline.position(), events_.size()));
    }
    /// Fits the view to the subject, if that has changed.
    void frame_subject();
    void color_objects();
    [[nodiscard]] Step crowd_step(std::size_t index) const;
    /// The height at which cuts and cells are marked.
    [[nodiscard]] float floor_height() const;
    void draw_cuts(const Sketch& sketch);
    void draw_crowd(const Canvas& canvas);
    void draw_objects(const Canvas& canvas);
    void draw_cells(const Sketch& sketch);

    Options options_;
    FlatCulling flat_;
    KdDiagram kd_diagram_;
    /// What the view was last fitted to: the scene, whether it is the game's bodies, and whether the objects are few.
    std::optional<std::tuple<Exhibit, bool, bool>> framed_for_;
    std::set<std::string_view> met_between_frames_;
    Vec3 flying_{0};
    float opening_reach_ = 0;
    CullingCrowd crowd_;
    std::optional<Background<CullingCrowd>> building_;
    Field building_for_;
    std::optional<Field> chosen_in_panel_;
    std::optional<Field> built_for_;
    std::optional<Eye> measured_for_;
    std::vector<ObjectId> visible_;
    std::vector<bool> is_visible_;
    std::vector<PackedColor> object_colors_;
    std::optional<std::size_t> colored_for_; ///< The timeline position that `object_colors_` shows.
    std::vector<TreeEvent> events_;
    Trace trace_{400'000};             ///< Kept, so that a moving camera does not allocate it again in each frame.
    std::array<Measurement, 7> table_; ///< The five tests, the box tree and brute force.
    std::size_t drawn_objects_ = 0;
    bool cells_are_thinned_ = false;
};

} // namespace pg::app
