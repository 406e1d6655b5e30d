#pragma once

#include "app/queries/kinds/format.hpp"

namespace pg::app {

template <>
struct QueryFormat<ClearanceQuery> {
    static constexpr std::string_view name = "clearance";
    static constexpr Wording wording{};

    /// The settings that are numbers, by their names in JSON and in C++.
    static constexpr auto numbers = std::to_array<std::pair<const char*, float ClearanceSettings::*>>(
        {{"link_distance", &ClearanceSettings::link_distance},
         {"path_height", &ClearanceSettings::path_height},
         {"radius", &ClearanceSettings::radius},
         {"step_height", &ClearanceSettings::step_height},
         {"probe_above", &ClearanceSettings::probe_above},
         {"probe_below", &ClearanceSettings::probe_below},
         {"least_ground_up", &ClearanceSettings::least_ground_up},
         {"end_height", &ClearanceSettings::end_height}});

    static ClearanceQuery read(Fields& fields) {
        ClearanceQuery query{fields.vector("from"), fields.vector("to")};
        fields.read_choice(choice("method", "", query.settings.method, clearance_methods));
        for (const auto& [key, member] : numbers) {
            fields.read_length(key, query.settings.*member);
        }
        const std::optional<Error> problem = validate(query.settings, query.from, query.to);
        return problem ? throw BadQuery(problem->message()) : query;
    }

    static Json write(const ClearanceQuery& query) {
        Json line{{"from", json_of(query.from)},
                  {"to", json_of(query.to)},
                  {"method", entry_for(query.settings.method, clearance_methods).name}};
        for (const auto& [key, member] : numbers) {
            line[key] = json_of(query.settings.*member);
        }
        return line;
    }

    static Json write_result(const ClearanceQuery& /*query*/, const Clearance& clearance, const Scene& scene) {
        const std::optional<ClearanceFailure>& failure = clearance.failure;
        if (!failure) {
            return {{"clear", true}};
        }
        const Json line{{"clear", false},
                        {"at", json_of(failure->at)},
                        {"reason", name_of(failure->reason)},
                        {"link", failure->link}};
        return failure->part ? with_part(line, *failure->part, scene) : line;
    }

    static QueryOutline outline(const ClearanceQuery& query, const Clearance& clearance, float /*reach*/) {
        return {{query.from, query.to}, clearance.clear()};
    }

    static std::vector<Capsule> neighbourhood(const ClearanceQuery& query, const Scene& scene, float /*reach*/) {
        Trace trace;
        std::ignore = run(scene, query, &trace);
        const float half_height = query.settings.path_height / 2;
        std::vector<Capsule> links;
        for (const LinkEvent& link : trace.events_of<LinkEvent>()) {
            links.push_back({link.ground.a + world_up * half_height, link.ground.b + world_up * half_height,
                             half_height + 2 * query.settings.radius});
        }
        return links;
    }

    static CppCode code(const ClearanceQuery& query) {
        std::string settings;
        for (const auto& [key, member] : numbers) {
            settings += fmt::format("        .{} = {},\n", key, cpp(query.settings.*member));
        }
        return {"navigation/clearance.hpp", fmt::format(R"(    const pg::ClearanceSettings settings{{
        .method = pg::ClearanceMethod::{},
{}    }};
    const pg::Clearance clearance = pg::check_clearance(scene, {}, {}, settings);
    print("clear", clearance.clear());
    if (clearance.failure) {{
        print("link", clearance.failure->link);
        print("at", clearance.failure->at);
    }}
)",
                                                        entry_for(query.settings.method, clearance_methods).name,
                                                        settings, cpp(query.from), cpp(query.to))};
    }
};

} // namespace pg::app
