#pragma once

#include "app/kit/json.hpp"
#include "engine/collision/slide.hpp"
#include "engine/navigation/clearance.hpp"

// The lines of the `query` command, as data.

namespace pg::app {

struct RayQuestion {
    Ray ray;
};

struct MoveQuestion {
    CenteredCapsule shape;
    Vec3 motion{0};
    bool slides = false;
};

struct PointQuestion {
    Vec3 point{0};
    bool wants_closest = false; ///< Or else whether it is inside.
};

using Question = std::variant<RayQuestion, MoveQuestion, PointQuestion, ClearanceRequest>;

struct Query {
    Question question;
    std::optional<std::vector<Shape>> against;
    bool explain = false;
    std::optional<Json> why_not; ///< A triangle or a shape, which only the scene can tell apart.
};

[[nodiscard]] Result<Query> read_query(const Json& line);
[[nodiscard]] Result<std::vector<Shape>> read_shapes(const Json& list);
/// What `read_query` would read as this question.
[[nodiscard]] Json json_of(const Question& question);
[[nodiscard]] std::string_view name_of(const Question& question);

[[nodiscard]] std::string_view name_of(Obstruction reason);
[[nodiscard]] std::vector<Option> clearance_methods();

/// Shape i becomes body i.
[[nodiscard]] Scene scene_of(std::span<const Shape> shapes);

/// The result line for a question, without what `explain` and `why_not` add.
[[nodiscard]] Json answer(const Question& question, const Scene& scene, const Filter& filter = {});
[[nodiscard]] Json result_line(const std::optional<SceneRayHit>& hit);
[[nodiscard]] Json result_line(const std::optional<SceneSweepHit>& hit);
[[nodiscard]] Json result_line(const Clearance& way);
/// Adds to a query's result what its `explain` and `why_not` ask for.
[[nodiscard]] Result<Json> completed(Json result, const Query& query, const Scene& scene);
/// The whole result line, against `scene`.
[[nodiscard]] Result<Json> answer(const Query& query, const Scene& scene);

} // namespace pg::app
