#pragma once

#include "app/queries/crowd_trips.hpp"
#include "app/queries/kinds/agent.hpp"
#include "engine/bake/crowd_solver.hpp"

namespace pg::app {

template <>
struct QueryFormat<CrowdQuery> {
    static constexpr std::string_view name = "crowd";
    static constexpr Wording wording{};

    static CrowdQuery read(Fields& fields) {
        CrowdQuery query{
            .agents = trips_in(fields.get("agents")), .seconds = fields.length("seconds"), .solver = solve_crowd};
        fields.read_length("speed", query.speed);
        fields.read_length("rate", query.rate);
        fields.read_flag("tracks", query.tracks);
        fields.read_flag("characters", query.characters);
        read_agent(fields, query.body);
        query.links = read_links(fields, query.body, "air_speed");
        const std::optional<Error> problem = validate(query);
        return problem ? throw BadQuery(problem->message()) : query;
    }

    static Json write(const CrowdQuery& query) {
        Json line{{"agents", trips_json(query.agents)},
                  {"seconds", json_of(query.seconds)},
                  {"speed", json_of(query.speed)},
                  {"rate", json_of(query.rate)},
                  {"tracks", query.tracks},
                  {"characters", query.characters}};
        line.update(agent_json(query.body));
        if (query.links) {
            line.update(links_json(*query.links, query.body, "air_speed"));
        }
        return line;
    }

    static Json write_result(const CrowdQuery& /*query*/, const CrowdResult& result, const Scene& /*scene*/) {
        if (result.problem) {
            return {{"error", result.problem->message()}};
        }
        Json json{{"arrived", result.arrived},
                  {"seconds", json_of(result.seconds)},
                  {"jams", Json::array()},
                  {"agents", Json::array()}};
        for (const Jam& jam : result.jams) {
            Json entry{{"at", json_of(jam.at)}, {"count", jam.count}, {"seconds", json_of(jam.seconds)}};
            if (jam.width) {
                entry["width"] = json_of(*jam.width);
            }
            entry["text"] = jam.text;
            json["jams"].push_back(std::move(entry));
        }
        for (const CrowdTripResult& agent : result.agents) {
            json["agents"].push_back(trip_result_json(agent));
        }
        return json;
    }

    static QueryOutline outline(const CrowdQuery& query, const CrowdResult& result, float /*reach*/) {
        return {{query.agents.empty() ? Vec3(0) : query.agents.front().from, trouble_spot(result)},
                result.arrived == query.agents.size()};
    }

    /// The whole level, since any part of it could give a shorter path.
    static std::vector<Capsule> neighbourhood(const CrowdQuery& /*query*/, const Scene& /*scene*/, float reach) {
        return {{Vec3(0), Vec3(0), reach}};
    }

    static CppCode code(const CrowdQuery& query) {
        return {
            "bake/crowd_solver.hpp",
            fmt::format(
                R"(    // Link with ProvingGround::bake too. In a game, keep a pg::Crowd and call its step once a frame.
    pg::CrowdQuery query{{.seconds = {}, .speed = {}, .rate = {}, .characters = {}}};
    query.body = {{{}, .gravity = {}}};
{}    query.agents = {};
    const pg::CrowdResult crowd = pg::solve_crowd(scene, query);
    print("arrived", crowd.arrived);
    print("seconds", crowd.seconds);
)",
                cpp(query.seconds), cpp(query.speed), cpp(query.rate), query.characters, agent_code(query.body),
                cpp(query.body.gravity),
                query.links ? "    query.links = " + link_settings_code(*query.links) + ";\n" : "",
                crowd_trips_code(query.agents))};
    }
};

} // namespace pg::app
