#include "app/query/explanation.hpp"

#include "app/kit/words.hpp"

namespace pg::app {
namespace {

/// For every question but `clearance`, whose events are of another kind.
SceneTrace trace_of(const Question& question, const Scene& scene, const Filter& filter) {
    SceneTrace trace;
    if (const auto* cast = std::get_if<RayQuestion>(&question)) {
        std::ignore = scene.raycast(cast->ray, trace, filter);
    } else if (const auto* move = std::get_if<MoveQuestion>(&question)) {
        std::vector<SlideContact> contacts;
        move->slides ? static_cast<void>(slide(scene, move->shape, move->motion, contacts, trace, filter))
                     : static_cast<void>(scene.sweep(move->shape.capsule(), move->motion, trace, filter));
    } else if (const auto* point = std::get_if<PointQuestion>(&question)) {
        point->wants_closest ? static_cast<void>(scene.closest_point(point->point, trace, infinity, filter))
                             : static_cast<void>(scene.contains(point->point, trace, filter));
    }
    return trace;
}

Wording wording_of(const Question& question) {
    if (const auto* point = std::get_if<PointQuestion>(&question)) {
        return point->wants_closest ? closest_wording : crossing_wording;
    }
    return std::holds_alternative<MoveQuestion>(question) ? sweep_wording : Wording{};
}

ClearanceTrace trace_of(ClearanceRequest request, const Scene& scene, const Filter& filter) {
    ClearanceTrace trace;
    request.settings.filter = filter;
    std::ignore = check_clearance(scene, request.from, request.to, trace, request.settings);
    return trace;
}

std::string link_sentence(const LinkEvent& event) {
    const std::string link = event.link == 0 ? "The start" : fmt::format("Link {}", event.link);
    if (event.failure) {
        return fmt::format("{} fails: {}.", link, failure_text(*event.failure));
    }
    return fmt::format(
        "{} is clear: the ground is at height {}, {} from the last, and its normal's up component is {:.2f}.", link,
        metres(event.ground.b.y), metres(event.ground.b.y - event.ground.a.y), event.ground_up);
}

Json event_json(const BodyEvent& event) {
    return {{"event", event.kind == BodyEvent::Kind::masked ? "shape_masked" : "shape_entered"}, {"shape", event.body}};
}

Json event_json(const TreeEvent& event) {
    constexpr std::array names{"node_built",    "node_entered",      "node_rejected",    "node_skipped",
                               "node_accepted", "triangle_rejected", "triangle_farther", "triangle_accepted",
                               "pair_rejected", "pair_accepted"};
    Json json{{"event", names[static_cast<std::size_t>(event.kind)]}, {"value", json_of(event.value)}};
    if (event.kind >= TreeEvent::Kind::item_rejected) {
        json["triangle"] = event.id;
    } else {
        json.update({{"node", event.id},
                     {"depth", event.depth},
                     {"min", json_of(event.bounds.min)},
                     {"max", json_of(event.bounds.max)}});
    }
    return json;
}

Json event_json(const GeometryEvent& event) {
    constexpr std::array names{"measured", "rejected", "accepted"};
    Json json{{"event", names[static_cast<std::size_t>(event.kind)]}, {"what", event.what}, {"value", event.value}};
    if (event.point) {
        json["point"] = json_of(*event.point);
    }
    return json;
}

Json event_json(const SlideEvent& event) {
    constexpr std::array names{"freed", "deflected", "touched", "arrived", "stopped"};
    return {{"event", names[static_cast<std::size_t>(event.kind)]},
            {"from", json_of(event.from)},
            {"to", json_of(event.to)}};
}

std::string part_text(const Part& part, const BodyNamer& name) {
    const std::string body = name ? name(part.body) : fmt::format("shape {}", part.body);
    return part.triangle ? fmt::format("triangle {} of {}", *part.triangle, body) : body;
}

std::string verdict_text(const Verdict& verdict, std::string_view query, bool is_triangle, const BodyNamer& name) {
    const std::string amount = metres(verdict.amount);
    switch (verdict.reason) {
    case Verdict::Reason::is_the_answer: return fmt::format("it is the answer, at {}", amount);
    case Verdict::Reason::masked: return "its layer is masked out";
    case Verdict::Reason::passes_beside:
        return fmt::format("{} passes {} {}", query, amount,
                           is_triangle && verdict.feature.kind != Feature::Kind::face
                               ? "outside its " + feature_text(verdict.feature)
                               : "from its surface");
    case Verdict::Reason::edge_on: return "the ray lies in its plane, or it has no area";
    case Verdict::Reason::behind_start: return fmt::format("it is {} behind the origin", amount);
    case Verdict::Reason::beyond_end: return fmt::format("{} ends {} short of it", query, amount);
    case Verdict::Reason::moves_along: return "the shape starts in contact, and moves along it or away";
    case Verdict::Reason::another_won:
        return fmt::format("{} won, {}", part_text(verdict.winner.value_or(Part{}), name),
                           verdict.amount > 0 ? "nearer by " + amount : "as near and with a lower number");
    case Verdict::Reason::not_an_obstacle: return "a cylinder is not an obstacle to a sweep";
    }
    return "";
}

} // namespace

std::string failure_text(const ClearanceFailure& failure) {
    const std::string at = vector_text(failure.at);
    switch (failure.reason) {
    case Obstruction::blocked: return "it is blocked at " + at;
    case Obstruction::slope:
        return fmt::format("the ground at {} slopes by {}", at,
                           degrees_text(std::acos(std::clamp(failure.amount, 0.0F, 1.0F))));
    case Obstruction::step:
        return fmt::format("there is a step of {} {} at {}", metres(std::abs(failure.amount)),
                           failure.amount > 0 ? "up" : "down", at);
    case Obstruction::no_ground: return "there is no ground at " + at;
    case Obstruction::end_height:
        return fmt::format("it ends {} {} the goal", metres(std::abs(failure.amount)),
                           failure.amount > 0 ? "above" : "below");
    case Obstruction::bad_settings: return "a setting is outside its limits";
    }
    return "";
}

Story tell(const Question& question, const Scene& scene, const Filter& filter, const BodyNamer& name) {
    const auto* walk = std::get_if<ClearanceRequest>(&question);
    if (walk == nullptr) {
        const SceneTrace trace = trace_of(question, scene, filter);
        return {narrate(trace, scene, wording_of(question), name), trace.dropped()};
    }
    const ClearanceTrace trace = trace_of(*walk, scene, filter);
    Story story{{}, trace.dropped()};
    for (const LinkEvent& event : trace.events()) {
        story.steps.push_back(
            {event.failure ? Tone::rejected : Tone::hit, [event] { return link_sentence(event); }, event.ground});
    }
    return story;
}

Json events_of(const Question& question, const Scene& scene, bool& was_cut) {
    Json events = Json::array();
    if (const auto* walk = std::get_if<ClearanceRequest>(&question)) {
        const ClearanceTrace trace = trace_of(*walk, scene, {});
        for (const LinkEvent& event : trace.events()) {
            events.push_back({{"event", event.failure ? name_of(event.failure->reason) : "link_clear"},
                              {"link", event.link},
                              {"from", json_of(event.ground.a)},
                              {"to", json_of(event.ground.b)},
                              {"text", link_sentence(event)}});
        }
        was_cut = trace.was_cut();
    } else {
        const SceneTrace trace = trace_of(question, scene, {});
        const Steps steps =
            narrate(trace, scene, wording_of(question), [](BodyId body) { return fmt::format("shape {}", body); });
        for (std::size_t i = 0; i < steps.size(); ++i) {
            events.push_back(std::visit([](const auto& event) { return event_json(event); }, trace.events()[i]));
            events.back()["text"] = steps[i].sentence();
        }
        was_cut = trace.was_cut();
    }
    if (events.empty()) {
        events.push_back(
            {{"event", "nothing_in_reach"}, {"text", "The query reaches no shape's bounds, so nothing is tested."}});
    }
    return events;
}

std::optional<Reasoning> why_not(const Question& question, const Scene& scene, const Part& part, const Filter& filter,
                                 const BodyNamer& name) {
    Verdict verdict;
    if (const auto* cast = std::get_if<RayQuestion>(&question)) {
        verdict = why_not_hit(scene, cast->ray, part, filter);
    } else if (const auto* move = std::get_if<MoveQuestion>(&question)) {
        verdict = why_not_touched(scene, move->shape.capsule(), move->motion, part, filter);
    } else if (const auto* point = std::get_if<PointQuestion>(&question); point != nullptr && point->wants_closest) {
        verdict = why_not_closest(scene, point->point, part, filter);
    } else {
        return std::nullopt;
    }
    std::string text =
        fmt::format("{}: {}.", part_text(part, name),
                    verdict_text(verdict, wording_of(question).query, scene.triangle(part).has_value(), name));
    text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return Reasoning{verdict, text};
}

std::string_view name_of(Verdict::Reason reason) {
    return std::array{
        "is_the_answer", "masked",      "passes_beside", "edge_on",        "behind_start",
        "beyond_end",    "moves_along", "another_won",   "not_an_obstacle"}[static_cast<std::size_t>(reason)];
}

Result<Part> read_part(const Json& json, const Scene& scene) {
    const auto mesh_of = [&](std::uint64_t body) {
        return body < scene.id_limit() ? std::get_if<SharedMesh>(&scene.body(static_cast<BodyId>(body)).shape)
                                       : nullptr;
    };
    const Json named =
        json.is_object() ? json : Json{{scene.id_limit() == 1 && mesh_of(0) != nullptr ? "triangle" : "shape", json}};
    const Json shape = named.value("shape", Json(0U));
    const Json triangle = named.value("triangle", Json());
    if (!shape.is_number_unsigned() || shape >= scene.id_limit()) {
        return failure(fmt::format(R"('why_not' must name a shape below {}, as in {{"shape": 0, "triangle": 12}})",
                                   scene.id_limit()));
    }
    const SharedMesh* mesh = mesh_of(shape.get<std::uint64_t>());
    if (mesh != nullptr && (!triangle.is_number_unsigned() || triangle >= (*mesh)->mesh().triangle_count())) {
        return failure(fmt::format("'why_not' must name a triangle of that mesh, from 0 and below {}",
                                   (*mesh)->mesh().triangle_count()));
    }
    return Part{shape.get<BodyId>(), mesh != nullptr ? std::optional(triangle.get<TriangleId>()) : std::nullopt};
}

} // namespace pg::app
