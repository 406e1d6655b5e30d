#include "app/queries/query_line.hpp"
#include "app/queries/against.hpp"
#include "app/queries/explanation.hpp"
#include "app/queries/fields.hpp"
#include "app/queries/why_not.hpp"
#include "engine/geometry/mesh_survey.hpp"
#include "engine/io/text.hpp"
#include "engine/spatial/mesh_tree.hpp"

#include <fmt/ranges.h>

namespace pg::app {
namespace {

QueryLine line_in(const Json& json) {
    Fields fields(json, "a query");
    QueryLine line{query_in(fields)};
    if (const Json* against = fields.find("against")) {
        Result<SceneDescription> description = read_against(*against);
        line.against = description ? std::move(*description) : throw BadQuery(description.error());
    }
    fields.read_flag("explain", line.explain);
    if (const Json* why_not = fields.find("why_not")) {
        line.why_not = *why_not;
    }
    for (const char* label : {"name", "id", "comment"}) {
        fields.find(label);
    }
    fields.refuse_others();
    return line;
}

} // namespace

Result<QueryLine> read_query_line(const Json& json) {
    return caught([&] { return line_in(json); });
}

std::vector<std::string> QueryAnswerer::warnings_for(const Query& query) const {
    const QueryFilter& filter = filter_of(query);
    std::vector<std::string> warnings;
    if (needs_closed_meshes(query)) {
        std::call_once(surveyed_, [this] {
            for (BodyId id = 0; id < scene_.id_limit(); ++id) {
                if (const auto* mesh = std::get_if<SharedMesh>(&scene_.body(id).shape);
                    mesh != nullptr && !survey(**mesh).closed) {
                    open_meshes_.push_back(id);
                }
            }
        });
        if (std::ranges::any_of(open_meshes_,
                                [&](BodyId id) { return filter.sees(scene_.body(id).layers, scene_.name(id)); })) {
            warnings.emplace_back(
                "a mesh is not closed, so it has no inside and this answer depends on where its holes are");
        }
    }
    for (const std::string& name : filter.ignore) {
        if (!part_named(name, scene_)) {
            warnings.push_back("'ignore' names " + in_quotes(name) + ", and no shape has that name");
        }
    }
    return warnings;
}

Result<Json> QueryAnswerer::answer_line(const QueryLine& line) const {
    const Query query = with_solver(line.query, bakes_);
    Json result = answer(query, scene_);
    if (result.contains("error")) {
        return failure(result["error"]);
    }
    if (line.why_not) {
        const Result<Part> part = read_part(*line.why_not, scene_, &line.query);
        const std::optional<Reasoning> why =
            part ? reason_about(line.query, scene_, *part, names_in(scene_)) : std::nullopt;
        if (!why) {
            return failure(
                part ? fmt::format("'why_not' does not work with {}, whose answer is not the best of many parts",
                                   name_of(line.query))
                     : part.error());
        }
        result["why_not"] = json_of(*why);
    }
    if (line.explain) {
        result.update(explanation_json(query, scene_));
    }
    if (const std::vector<std::string> warnings = warnings_for(line.query); !warnings.empty()) {
        result["warning"] = fmt::format("{}", fmt::join(warnings, "; "));
    }
    return result;
}

} // namespace pg::app
