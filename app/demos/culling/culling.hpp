#pragma once

#include "app/demos/catalog.hpp"
#include "engine/spatial/kd_tree.hpp"

namespace pg::app {

class CullingDemo final : public Demo {
public:
    explicit CullingDemo(World& world);

    Settings settings() override;
    [[nodiscard]] CameraRig opening_view() const override;
    void handle(const Input& input, const View& view) override;
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] Json results() const override;
    void step() override;
    [[nodiscard]] bool takes_movement_keys() const override { return options_.eye.mode == EyeMode::fly; }
    [[nodiscard]] std::optional<bool> agrees_with_brute_force() const override;
    [[nodiscard]] std::optional<std::string> as_program() const override;

private:
    enum class Test : std::uint8_t { every_leaf, leaves, leaf_objects, hierarchical, one_object };
    enum class EyeMode : std::uint8_t { fly, frozen, buggy };

    struct Field {
        int objects = 2000;
        SplitRule split = SplitRule::mean;
        int leaf_size = 8;
        int max_depth = 40;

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

        bool operator==(const Eye&) const = default;
    };

    struct Options {
        Field field;
        Eye eye;
        int cell_depth = 5;
        int suspect = -1;
    };

    struct Measurement {
        Counters counters;
        std::size_t objects = 0;
        double seconds = 0;
    };

    [[nodiscard]] Camera camera() const;
    [[nodiscard]] Frustum frustum() const { return Frustum(view_projection(camera(), Inset::aspect)); }
    [[nodiscard]] Aabb probe_box() const { return Aabb::around(options_.eye.probe, Vec3(5 * world_.scale())); }
    void scatter();
    void build();
    void measure();
    [[nodiscard]] std::string why_not_text() const;

    // culling_view.cpp
    void draw_objects(const Canvas& canvas);
    void draw_cells(const Canvas& canvas);

    Options options_;
    Vec3 flying_{0};
    std::vector<Aabb> boxes_;
    KdTree kd_tree_;
    BoxTree box_tree_;
    BruteForce brute_force_;
    std::optional<Field> built_for_;
    std::optional<Eye> measured_for_;
    std::vector<ObjectId> visible_;
    std::vector<bool> is_visible_;
    TreeTrace trace_{400'000};
    std::array<Measurement, 7> table_; ///< The five tests, the box tree and brute force.
    std::size_t drawn_objects_ = 0;
    bool cells_are_thinned_ = false;
};

inline constexpr DemoInfo culling_demo = describe<CullingDemo>(
    "culling", "Frustum culling", "A k-d tree finds what a second camera sees, and drops whole cells untested.",
    "Fly it with W A S D, Q and E, and add objects.");

} // namespace pg::app
