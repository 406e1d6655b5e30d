#include "app/queries/kinds.hpp"
#include "app/queries/kinds/clearance.hpp"
#include "app/queries/kinds/closest.hpp"
#include "app/queries/kinds/contains.hpp"
#include "app/queries/kinds/crowd.hpp"
#include "app/queries/kinds/distance.hpp"
#include "app/queries/kinds/overlap.hpp"
#include "app/queries/kinds/path.hpp"
#include "app/queries/kinds/ray.hpp"
#include "app/queries/kinds/slide.hpp"
#include "app/queries/kinds/sweep.hpp"
#include "app/queries/kinds/walk.hpp"
#include "engine/io/text.hpp"

#include <fmt/ranges.h>

namespace pg::app {
namespace {

/// Calls `action(format, query)` for the query's kind.
auto with_format(const Query& query, auto action) {
    return std::visit(
        [&]<class Kind>(const Kind& kind) {
            static_assert(HasFormat<Kind>, "each kind of query needs its file in app/queries/kinds");
            return action(QueryFormat<Kind>(), kind);
        },
        query);
}

template <class... Kinds>
Query read_kind(std::string_view name, Fields& fields, std::type_identity<std::variant<Kinds...>> /*all*/) {
    constexpr std::array names{QueryFormat<Kinds>::name...};
    constexpr std::array readers{+[](Fields& from) -> Query { return QueryFormat<Kinds>::read(from); }...};
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        throw BadQuery(fmt::format("unknown query {}; the queries are: {}", in_quotes(name), fmt::join(names, ", ")));
    }
    return readers[static_cast<std::size_t>(found - names.begin())](fields);
}

QueryFilter filter_in(Fields& fields) {
    QueryFilter filter;
    fields.read_layers(filter.layers);
    if (const Json* names = fields.find("ignore")) {
        if (!names->is_array() || !std::ranges::all_of(*names, &Json::is_string)) {
            throw BadQuery(R"('ignore' must be a list of names, as in ["Player"], not )" + in_quotes(one_line(*names)));
        }
        filter.ignore = names->get<std::vector<std::string>>();
    }
    return filter;
}

Json filter_json(const QueryFilter& filter) {
    Json json = Json::object();
    if (filter.layers != all_layers) {
        json["layers"] = filter.layers;
    }
    if (!filter.ignore.empty()) {
        json["ignore"] = filter.ignore;
    }
    return json;
}

} // namespace

Query query_in(Fields& fields) {
    const Json& name = fields.get("query");
    Query query = read_kind(lower_case(trimmed(name.is_string() ? name.get<std::string>() : one_line(name))), fields,
                            std::type_identity<Query>());
    filter_of(query) = filter_in(fields);
    return query;
}

Json json_of(const Query& query) {
    Json line{{"query", name_of(query)}};
    line.update(with_format(query, [](auto format, const auto& kind) { return format.write(kind); }));
    line.update(filter_json(filter_of(query)));
    return line;
}

std::string_view name_of(const Query& query) {
    return with_format(query, [](auto format, const auto& /*kind*/) { return format.name; });
}

Wording wording_of(const Query& query) {
    return with_format(query, [](auto format, const auto& /*kind*/) { return format.wording; });
}

CppCode code_of(const Query& query) {
    return with_format(query, [](auto format, const auto& kind) { return format.code(kind); });
}

Json answer(const Query& query, const Scene& scene) {
    return with_format(
        query, [&](auto format, const auto& kind) { return format.write_result(kind, run(scene, kind), scene); });
}

QueryOutline outline_of(const Query& query, const Scene& scene, float reach) {
    return with_format(query,
                       [&](auto format, const auto& kind) { return format.outline(kind, run(scene, kind), reach); });
}

std::vector<Capsule> neighbourhood_of(const Query& query, const Scene& scene, float reach) {
    return with_format(query, [&](auto format, const auto& kind) { return format.neighbourhood(kind, scene, reach); });
}

Query with_solver(Query query, const BakeCache& bakes) {
    if (auto* path = std::get_if<PathQuery>(&query)) {
        path->solver = bakes.path_solver();
    } else if (auto* crowd = std::get_if<CrowdQuery>(&query)) {
        crowd->solver = bakes.crowd_solver();
    }
    return query;
}

Setting sides_setting(Sides& sides) {
    return choice("sides", "Sides", sides, {{Sides::both, "both", "Both"}, {Sides::front, "front", "Fronts only"}},
                  "With fronts only, a ray passes through the back of a triangle, as in most engines.");
}

Setting filter_setting(QueryFilter& filter) {
    const auto read = [](const Json& json) {
        Fields fields(json, "a filter");
        QueryFilter given = filter_in(fields);
        fields.refuse_others();
        return given;
    };
    return {"filter", "", json_text_field(filter, read, filter_json), {}};
}

} // namespace pg::app
