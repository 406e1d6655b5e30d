#pragma once

#include "app/queries/cpp_program.hpp"
#include "app/queries/fields.hpp"
#include "app/queries/kinds.hpp"
#include "app/queries/shape_json.hpp"
#include "app/text/format.hpp"

#include <fmt/format.h>

namespace pg::app {

/// How one kind of query is read, written, worded and copied as C++. Each kind has a file in this folder.
/// `kinds.hpp` documents its functions.
template <class Kind>
struct QueryFormat;

template <class Kind, class Format = QueryFormat<Kind>>
concept HasFormat =
    requires(const Kind& query, const ResultOf<Kind>& result, Fields& fields, const Scene& scene, float length) {
        { Format::name } -> std::convertible_to<std::string_view>;
        { Format::wording } -> std::convertible_to<Wording>;
        { Format::read(fields) } -> std::same_as<Kind>;
        { Format::write(query) } -> std::same_as<Json>;
        { Format::write_result(query, result, scene) } -> std::same_as<Json>;
        { Format::outline(query, result, length) } -> std::same_as<QueryOutline>;
        { Format::neighbourhood(query, scene, length) } -> std::same_as<std::vector<Capsule>>;
        { Format::code(query) } -> std::same_as<CppCode>;
    };

/// A capsule that contains the shape while its centre moves along `path`, with `margin` to spare.
[[nodiscard]] inline Capsule bounding_capsule(const ConvexShape& shape, const Segment& path, float margin = 0) {
    return {path.a, path.b, glm::length(bounds(shape).size()) / 2 + margin};
}

/// Adds `shape` to a result, and also `object`, `group` and `triangle` if the part has them.
[[nodiscard]] inline Json with_part(Json result, const Part& part, const Scene& scene) {
    result["shape"] = part.body;
    if (!scene.name(part).empty()) {
        result["object"] = scene.name(part);
    }
    if (const MeshSection* section = scene.section(part); section != nullptr && !section->group.empty()) {
        result["group"] = section->group;
    }
    if (part.triangle) {
        result["triangle"] = *part.triangle;
    }
    return result;
}

} // namespace pg::app
