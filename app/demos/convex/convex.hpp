#pragma once

#include "app/demos/convex/flat_scene.hpp"
#include "app/demos/convex/hull_building.hpp"
#include "app/demos/convex/round_rocks.hpp"
#include "app/demos/demo.hpp"
#include "app/demos/posed_shape.hpp"
#include "app/demos/why_not_probe.hpp"

namespace pg::app {

class ConvexDemo final : public Demo {
public:
    explicit ConvexDemo(const DemoContext& context);

    Settings settings() override;
    void handle(const Input& input, const View& view) override;
    void turn_to_level() override { topic_ = Topic::level; }
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] std::string_view hint() const override;
    [[nodiscard]] Stage stage() const override;
    [[nodiscard]] std::vector<Challenge> challenges() const override;
    [[nodiscard]] Facts facts() const override;
    [[nodiscard]] Json results() const override;
    [[nodiscard]] std::optional<std::string> as_program() const override;
    [[nodiscard]] std::optional<Query> query() const override;

    void load(const OverlapQuery& query) { ask_level({Ask::overlap, query.shape, query.filter}); }
    void load(const DistanceQuery& query) { ask_level({Ask::distance, query.shape, query.filter}); }

private:
    enum class Topic : std::uint8_t { flat, distance, cast, rocks, hull, level };
    enum class Ask : std::uint8_t { overlap, distance };
    enum class Source : std::uint8_t { cloud, sphere, lattice, buggy, level };

    /// Two shapes, in the stage's space.
    struct Pair {
        ShapeKind first_kind = ShapeKind::oriented_box;
        ShapeKind second_kind = ShapeKind::hull;
        Pose first{{-5.6F, 4.9F, 0.8F}, {20, 35, 15}, {1, 0.8F, 0.9F}};
        Pose second{{-3, 2.3F, 0}, {}, Vec3(1.25F)};
        Vec3 motion{4.6F, -2.4F, -0.9F};

        bool operator==(const Pair&) const = default;
    };

    struct Points {
        Source source = Source::cloud;
        int count = 40;

        bool operator==(const Points&) const = default;
    };

    struct InLevel {
        Ask ask = Ask::overlap;
        std::optional<ConvexShape> shape;
        QueryFilter filter;
    };

    /// Where the Minkowski difference has its origin.
    static constexpr Transform difference_space{{3.4F, 2.8F, 0}};

    [[nodiscard]] bool shows_pair() const { return topic_ == Topic::distance || topic_ == Topic::cast; }
    /// The two shapes of any topic that has two.
    [[nodiscard]] std::pair<ConvexShape, ConvexShape> shapes() const;
    /// Support points found by GJK, or advances made by the cast.
    [[nodiscard]] std::size_t iterations() const;
    [[nodiscard]] ConvexShape level_shape() const { return in_level_.shape.value_or(Sphere{}); }
    [[nodiscard]] std::vector<Vec3> hull_points() const;
    [[nodiscard]] Query level_query() const;
    void ask_level(InLevel asked);
    void frame_subject();
    void update_flat();
    void update_pair();
    void update_level();
    // convex_view.cpp
    void draw_solid(const Sketch& sketch, const ConvexShape& shape, Color color);
    void draw_difference(const Sketch& space);
    void draw_pair(const Canvas& canvas);
    void draw_level(const Canvas& canvas);
    // convex_panel.cpp
    void distance_figures(Panel& panel) const;
    void flat_panel(Panel& panel);
    void rocks_panel(Panel& panel);
    void pair_panel(Panel& panel);
    void hull_panel(Panel& panel);
    void level_panel(Panel& panel);

    Topic topic_ = Topic::distance;
    Topic viewed_ = Topic::distance;
    PoseTool tool_ = PoseTool::move;
    FlatConvexScene flat_;
    Pair pair_;
    int rock_corners_ = 500;
    Points points_;
    InLevel in_level_;

    ClosestPoints closest_;
    std::optional<Contact> contact_;
    std::optional<SweepHit> hit_;
    std::vector<ConvexEvent> events_;
    std::optional<SolidHull> sample_solid_; ///< A and B can be only one hull, the sample.
    std::optional<RoundRocks> rocks_;
    std::optional<ConvexHull> difference_;
    std::optional<Pair> difference_for_;
    std::optional<HullBuilding> building_;
    Points built_for_;
    bool points_are_thinned_ = false;
    std::vector<Contact> contacts_;
    std::optional<ClosestPoints> nearest_;
    TreeSteps search_;
    WhyNotProbe why_not_;
};

} // namespace pg::app
