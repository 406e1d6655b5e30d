#pragma once

#include "app/settings/settings_json.hpp"
#include "app/timeline/sentences.hpp"
#include "engine/bake/bake_cache.hpp"
#include "engine/query/query.hpp"

// What the app does with a query of any kind. Each function calls the `QueryFormat` of that kind, in the folder
// `kinds`.

namespace pg::app {

class Fields;

/// A query and its result, reduced to one line to draw.
struct QueryOutline {
    Segment line;       ///< From where it starts to where it ends or is stopped.
    bool found = false; ///< It hit, touched, was inside or was clear.
};

struct CppCode {
    std::string_view header; ///< Under `engine/`.
    std::string statements;  ///< They run the query on `scene`, and print the result.
};

/// Reads the kind, its fields and the filter. Throws `BadQuery`.
[[nodiscard]] Query query_in(Fields& fields);
/// As a line for the `query` command.
[[nodiscard]] Json json_of(const Query& query);
[[nodiscard]] std::string_view name_of(const Query& query);
[[nodiscard]] Wording wording_of(const Query& query);
/// Whether the answer depends on the whole of each mesh, which must then be closed.
[[nodiscard]] inline bool needs_closed_meshes(const Query& query) {
    return std::holds_alternative<ContainsQuery>(query);
}
[[nodiscard]] CppCode code_of(const Query& query);

// These run the query. A ray with no end is cut off at the distance `reach`.

/// The result, as the `query` command prints it.
[[nodiscard]] Json answer(const Query& query, const Scene& scene);
[[nodiscard]] QueryOutline outline_of(const Query& query, const Scene& scene, float reach);
/// Capsules that touch every surface on which the answer can depend.
[[nodiscard]] std::vector<Capsule> neighbourhood_of(const Query& query, const Scene& scene, float reach);

inline constexpr auto clearance_methods =
    std::to_array<Named<ClearanceMethod>>({{ClearanceMethod::ray, "ray", "Ray"},
                                           {ClearanceMethod::links, "links", "Links"},
                                           {ClearanceMethod::swept, "swept", "Swept"}});

inline constexpr auto nav_methods = std::to_array<Named<NavMethod>>(
    {{NavMethod::funnel, "funnel", "A*, funnel"}, {NavMethod::shortest, "shortest", "Polyanya"}});

/// A path or crowd query with the cache's solver; any other query unchanged. This is how lines on one scene share their
/// bakes.
[[nodiscard]] Query with_solver(Query query, const BakeCache& bakes);

[[nodiscard]] Setting sides_setting(Sides& sides);

/// A text setting that holds the filter's `layers` and `ignore` as a JSON object. Empty text is the default filter.
[[nodiscard]] Setting filter_setting(QueryFilter& filter);

} // namespace pg::app
