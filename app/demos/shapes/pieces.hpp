#pragma once

#include "app/kit/json.hpp"
#include "app/kit/timeline.hpp"

namespace pg::app {

enum class FirstKind : std::uint8_t {
    ray,
    point,
    plane,
    sphere,
    box,
    oriented_box,
    triangle,
    mesh,
    moving_sphere,
    moving_capsule
};
enum class SecondKind : std::uint8_t { triangle, sphere, box, oriented_box, cylinder, capsule, plane, room, mesh };

/// Where a shape is. `size` is half of each side; a round shape's radius is its x, and its half length its y.
struct Pose {
    Vec3 position{0};
    Vec3 degrees{0};
    Vec3 size{1};

    [[nodiscard]] Quat rotation() const { return {glm::radians(degrees)}; }
};

struct ShapePair {
    FirstKind first_kind = FirstKind::ray;
    SecondKind second_kind = SecondKind::capsule;
    Pose first{{-4.5F, 4.5F, 1.5F}, {}, Vec3(1)};
    Pose second{{1, 3.2F, 0}, {0, 0, -25}, {1.2F, 1.4F, 1.2F}};
    Vec3 end{5, 2.5F, -1}; ///< Where a ray or a moving shape is going.

    [[nodiscard]] bool first_travels() const {
        return first_kind == FirstKind::ray || first_kind >= FirstKind::moving_sphere;
    }
};

/// What the engine says about a pair.
struct PairOutcome {
    bool yes = false;
    std::string verdict;
    std::optional<Vec3> point{};
    std::optional<Vec3> normal{};
    std::string_view measure{}; ///< What `amount` is, if there is one.
    float amount = 0;
    std::vector<Segment> lines{};
    Steps steps{};
};

/// None if the engine has no test for these two kinds. `mesh` stands in wherever one is wanted.
[[nodiscard]] std::optional<PairOutcome> test_pair(const ShapePair& pair, const MeshTree& mesh);
void draw_pair(Sketch sketch, const ShapePair& pair, const SharedVisual& mesh,
               const std::optional<PairOutcome>& outcome);
[[nodiscard]] std::optional<std::string> pair_program(const ShapePair& pair, const MeshTree& mesh);

} // namespace pg::app
