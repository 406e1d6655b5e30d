#include "app/kit/narration.hpp"

#include "app/kit/words.hpp"

namespace pg::app {
namespace {

std::string at_value(const Wording& wording, float value) {
    if (wording.measure == Wording::Measure::none) {
        return "";
    }
    return wording.measure == Wording::Measure::distance ? " at " + metres(value)
                                                         : " at fraction " + short_number(value);
}

std::string tree_sentence(const TreeEvent& event, const Wording& wording) {
    using enum TreeEvent::Kind;
    const std::string node = fmt::format("{} {} at depth {}", wording.node, event.id, event.depth);
    const std::string item = fmt::format("{} {}", wording.item, event.id);
    const std::string at = at_value(wording, event.value);
    switch (event.kind) {
    case node_built: return fmt::format("Built {}, which holds {}.", node, event.value);
    case node_entered: return fmt::format("Open {}: {} reaches it{}.", node, wording.query, at);
    case node_rejected: return fmt::format("Drop {} and all in it: {} does not reach it.", node, wording.query);
    case node_skipped: return fmt::format("Skip {}: it begins{}, beyond the best found.", node, at);
    case node_accepted: return fmt::format("Take all {} in {} without testing them.", event.value, node);
    case item_rejected: return fmt::format("{} {}.", item, wording.rejected);
    case item_farther: return fmt::format("{} is reached{}, but a nearer one is known.", item, at);
    case item_accepted: return fmt::format("{}{} {}.", item, at.empty() ? at : "," + at + ",", wording.accepted);
    case pair_rejected: return fmt::format("{} against {}: their boxes are apart.", item, event.other);
    case pair_accepted: return fmt::format("{} against {}: their boxes overlap.", item, event.other);
    }
    return "";
}

Tone tone_of(TreeEvent::Kind kind) {
    using enum TreeEvent::Kind;
    switch (kind) {
    case node_built:
    case node_entered: return Tone::visited;
    case item_farther: return Tone::candidate;
    case node_accepted:
    case item_accepted:
    case pair_accepted: return Tone::hit;
    default: return Tone::rejected;
    }
}

std::string slide_sentence(const SlideEvent& event) {
    const std::string length = metres(glm::distance(event.from, event.to));
    switch (event.kind) {
    case SlideEvent::Kind::freed:
        return fmt::format("It starts too close to a surface, and is pushed out by {}.", length);
    case SlideEvent::Kind::deflected:
        return fmt::format("The remaining {} is turned along the {} it touches.", length,
                           event.surfaces == 1 ? "surface" : "surfaces");
    case SlideEvent::Kind::touched:
        return fmt::format("It moves {} and meets a surface with normal {}.", length, vector_text(event.normal));
    case SlideEvent::Kind::arrived:
        return fmt::format("It moves the last {} freely, to {}.", length, vector_text(event.to));
    case SlideEvent::Kind::stopped:
        return fmt::format("The surfaces leave no way forward, so it rests at {}.", vector_text(event.to));
    }
    return "";
}

} // namespace

Step narrate(const GeometryEvent& event) {
    constexpr std::array tones{Tone::visited, Tone::rejected, Tone::hit};
    return {tones[static_cast<std::size_t>(event.kind)],
            [event] { return fmt::format("{}: {}.", event.what, short_number(event.value)); },
            event.point ? Mark(*event.point) : Mark()};
}

Step narrate(const SlideEvent& event) {
    constexpr std::array tones{Tone::candidate, Tone::candidate, Tone::hit, Tone::visited, Tone::rejected};
    return {tones[static_cast<std::size_t>(event.kind)], [event] { return slide_sentence(event); },
            Segment{event.from, event.to}};
}

Step narrate(const TreeEvent& event, const Wording& wording, const Mesh* mesh, const Transform& transform) {
    Step step{tone_of(event.kind), [event, wording] { return tree_sentence(event, wording); }, {}};
    if (mesh != nullptr && event.kind >= TreeEvent::Kind::item_rejected) {
        step.mark = transformed(mesh->triangle(event.id), transform);
    } else if (!event.bounds.empty()) {
        step.mark = transformed(event.bounds, transform);
    }
    return step;
}

Steps narrate(const GeometryTrace& trace) {
    Steps steps;
    for (const GeometryEvent& event : trace.events()) {
        steps.push_back(narrate(event));
    }
    return steps;
}

Steps narrate(const TreeTrace& trace, const Wording& wording, const Mesh* mesh, const Transform& transform) {
    Steps steps;
    for (const TreeEvent& event : trace.events()) {
        steps.push_back(narrate(event, wording, mesh, transform));
    }
    return steps;
}

Steps narrate(const SceneTrace& trace, const Scene& scene, const Wording& wording, const BodyNamer& name) {
    Steps steps;
    BodyId body = 0;
    const auto tell = [&]<class Event>(const Event& event) -> Step {
        if constexpr (std::is_same_v<Event, BodyEvent>) {
            body = event.body;
            const bool masked = event.kind == BodyEvent::Kind::masked;
            return step_saying(masked ? Tone::rejected : Tone::visited,
                               fmt::format("The bounds of {} are within reach{}",
                                           name ? name(body) : fmt::format("body {}", body),
                                           masked ? ", but its layer is masked out." : ", so it is tested."));
        } else if constexpr (std::is_same_v<Event, TreeEvent>) {
            return narrate(event, wording, &std::get<SharedMesh>(scene.body(body).shape)->mesh(),
                           scene.body(body).transform);
        } else {
            return narrate(event);
        }
    };
    for (const SceneEvent& event : trace.events()) {
        steps.push_back(std::visit(tell, event));
    }
    return steps;
}

} // namespace pg::app
