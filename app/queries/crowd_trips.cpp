#include "app/queries/crowd_trips.hpp"

#include "app/queries/cpp_program.hpp"
#include "engine/io/text.hpp"

#include <fmt/format.h>

namespace pg::app {
namespace {

constexpr float max_priority = 1e6F;

CrowdTrip trip_in(const Json& object) {
    Fields fields(object, "an agent");
    CrowdTrip trip{fields.vector("from"), fields.vector("to")};
    if (fields.find("radius") != nullptr) {
        trip.radius = fields.length("radius");
    }
    if (fields.find("speed") != nullptr) {
        trip.speed = fields.length("speed");
    }
    if (const Json* given = fields.find("priority")) {
        const float priority = number_in(*given, "priority");
        if (priority != std::floor(priority) || std::abs(priority) > max_priority) {
            throw BadQuery("'priority' must be a whole number, up to a million either way, not " +
                           in_quotes(one_line(*given)));
        }
        trip.priority = static_cast<int>(priority);
    }
    for (const char* label : {"name", "id", "comment"}) {
        fields.find(label);
    }
    fields.refuse_others();
    return trip;
}

} // namespace

std::vector<CrowdTrip> trips_in(const Json& list) { return entries_in(list, "agents", "agent", trip_in); }

Json trips_json(std::span<const CrowdTrip> trips) {
    Json list = Json::array();
    for (const CrowdTrip& trip : trips) {
        Json json{{"from", json_of(trip.from)}, {"to", json_of(trip.to)}};
        if (trip.radius) {
            json["radius"] = json_of(*trip.radius);
        }
        if (trip.speed) {
            json["speed"] = json_of(*trip.speed);
        }
        if (trip.priority != 0) {
            json["priority"] = trip.priority;
        }
        list.push_back(std::move(json));
    }
    return list;
}

std::string crowd_trips_code(std::span<const CrowdTrip> trips) {
    std::string text = "{\n";
    for (const CrowdTrip& trip : trips) {
        text += fmt::format("        {{.from = {}, .to = {}{}{}{}}},\n", cpp(trip.from), cpp(trip.to),
                            trip.radius ? ", .radius = " + cpp(*trip.radius) : "",
                            trip.speed ? ", .speed = " + cpp(*trip.speed) : "",
                            trip.priority != 0 ? fmt::format(", .priority = {}", trip.priority) : "");
    }
    return text + "    }";
}

Json trip_result_json(const CrowdTripResult& result) {
    Json json{{"feet", json_of(result.feet)},
              {"arrived", result.arrived},
              {"status", entry_for(result.status, crowd_statuses).name}};
    if (result.stuck) {
        json["stuck"] = entry_for(*result.stuck, crowd_hindrances).name;
    }
    if (result.blocker) {
        json["blocker"] = *result.blocker;
    }
    if (!result.track.empty()) {
        Json& track = json["track"];
        for (const Vec3 feet : result.track) {
            track.push_back(json_of(feet));
        }
    }
    return json;
}

} // namespace pg::app
