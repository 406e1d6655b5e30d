#pragma once

#include "app/queries/kinds/agent.hpp"
#include "app/queries/walk_moves.hpp"
#include "engine/character/events.hpp"

namespace pg::app {

template <>
struct QueryFormat<WalkQuery> {
    static constexpr std::string_view name = "walk";
    static constexpr Wording wording{};

    static WalkQuery read(Fields& fields) {
        WalkQuery query{fields.vector("feet")};
        if (const Json* moves = fields.find("moves")) {
            for (const char* key : {"velocity", "seconds", "jump"}) {
                if (fields.find(key) != nullptr) {
                    throw BadQuery(fmt::format("with 'moves', '{}' belongs in each move", key));
                }
            }
            query.moves = moves_in(*moves);
        } else {
            query.velocity = level_velocity_in(fields);
            query.seconds = fields.length("seconds");
            fields.read_length("jump", query.jump);
        }
        fields.read_length("rate", query.rate);
        fields.read_length("gravity", query.agent.gravity);
        read_agent(fields, query.agent);
        const std::optional<Error> problem = validate(query);
        return problem ? throw BadQuery(problem->message()) : query;
    }

    static Json write(const WalkQuery& query) {
        Json line{{"feet", json_of(query.feet)},       {"velocity", json_of(query.velocity)},
                  {"seconds", json_of(query.seconds)}, {"rate", json_of(query.rate)},
                  {"jump", json_of(query.jump)},       {"gravity", json_of(query.agent.gravity)}};
        line.update(agent_json(query.agent));
        if (!query.moves.empty()) {
            for (const char* key : {"velocity", "seconds", "jump"}) {
                line.erase(key);
            }
            line["moves"] = moves_json(query.moves);
        }
        return line;
    }

    static Json write_result(const WalkQuery& /*query*/, const WalkResult& result, const Scene& /*scene*/) {
        return {{"feet", json_of(result.feet)}, {"grounded", result.grounded}, {"air_time", json_of(result.air_time)}};
    }

    static QueryOutline outline(const WalkQuery& query, const WalkResult& result, float /*reach*/) {
        return {{query.feet, result.feet}, result.grounded};
    }

    static std::vector<Capsule> neighbourhood(const WalkQuery& query, const Scene& scene, float /*reach*/) {
        Trace trace(std::numeric_limits<std::size_t>::max());
        std::ignore = run(scene, query, &trace);
        const float half_height = query.agent.height / 2;
        std::vector<Capsule> legs;
        for (const CharacterEvent& leg : trace.events_of<CharacterEvent>()) {
            legs.push_back({leg.from + world_up * half_height, leg.to + world_up * half_height,
                            half_height + 2 * query.agent.radius + query.agent.step_height});
        }
        return legs;
    }

    static CppCode code(const WalkQuery& query) {
        const std::string members = query.moves.empty()
                                        ? fmt::format("{}, {}, {}, {}, {}, agent", cpp(query.feet), cpp(query.velocity),
                                                      cpp(query.seconds), cpp(query.rate), cpp(query.jump))
                                        : fmt::format(".feet = {}, .rate = {}, .agent = agent, .moves = {}",
                                                      cpp(query.feet), cpp(query.rate), moves_code(query.moves));
        return {"query/query.hpp", fmt::format(R"(    // In a game, call pg::Character::update once a step.
    const pg::Agent agent{{{}, .gravity = {}}};
    const pg::WalkResult walked = pg::run(scene, pg::WalkQuery{{{}}});
    print("feet", walked.feet);
    print("grounded", walked.grounded);
    print("air_time", walked.air_time);
)",
                                               agent_code(query.agent), cpp(query.agent.gravity), members)};
    }
};

} // namespace pg::app
