#include "app/query/query.hpp"

namespace pg::app {

std::vector<Option> clearance_methods() { return {{"ray", "Ray"}, {"links", "Links"}, {"swept", "Swept"}}; }

std::string_view name_of(const Question& question) {
    if (const auto* move = std::get_if<MoveQuestion>(&question)) {
        return move->slides ? "slide" : "sweep";
    }
    if (const auto* point = std::get_if<PointQuestion>(&question)) {
        return point->wants_closest ? "closest" : "contains";
    }
    return std::holds_alternative<RayQuestion>(question) ? "ray" : "clearance";
}

Json json_of(const Question& question) {
    Json line{{"query", name_of(question)}};
    if (const auto* cast = std::get_if<RayQuestion>(&question)) {
        line.update({{"origin", json_of(cast->ray.origin)}, {"direction", json_of(cast->ray.direction)}});
        if (cast->ray.max_distance < infinity) {
            line["max_distance"] = json_of(cast->ray.max_distance);
        }
    } else if (const auto* move = std::get_if<MoveQuestion>(&question)) {
        line.update({{"center", json_of(move->shape.center)},
                     {"radius", json_of(move->shape.radius)},
                     {"motion", json_of(move->motion)}});
        if (move->shape.half_axis != Vec3(0)) {
            line["half_axis"] = json_of(move->shape.half_axis);
        }
    } else if (const auto* walk = std::get_if<ClearanceRequest>(&question)) {
        const ClearanceSettings& s = walk->settings;
        line.update({{"from", json_of(walk->from)},
                     {"to", json_of(walk->to)},
                     {"method", clearance_methods()[static_cast<std::size_t>(s.method)].name},
                     {"link_distance", json_of(s.link_distance)},
                     {"path_height", json_of(s.path_height)},
                     {"radius", json_of(s.radius)},
                     {"step_height", json_of(s.step_height)},
                     {"probe_above", json_of(s.probe_above)},
                     {"probe_below", json_of(s.probe_below)},
                     {"least_ground_up", json_of(s.least_ground_up)},
                     {"end_height", json_of(s.end_height)}});
    } else {
        line["point"] = json_of(std::get<PointQuestion>(question).point);
    }
    return line;
}

} // namespace pg::app
