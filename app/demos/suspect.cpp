#include "app/demos/suspect.hpp"

#include "app/kit/words.hpp"

namespace pg::app {

bool Suspect::handle(const Input& input, const View& view, const Scene& scene) {
    if (!input.left.pressed || !input.held(Key::modifier)) {
        return false;
    }
    part_ = scene.raycast(view.ray_at(input.cursor));
    return true;
}

void Suspect::judge(const Question& question, const Scene& scene, const Filter& filter, const BodyNamer& name) {
    reasoning_ = part_ ? why_not(question, scene, *part_, filter, name) : std::nullopt;
}

void Suspect::draw(Sketch sketch, const Scene& scene) const {
    if (!part_ || !reasoning_) {
        return;
    }
    const std::optional<Triangle> triangle = scene.triangle(*part_);
    draw_mark(sketch, triangle ? Mark(*triangle) : Mark(transformed(scene.bounds(part_->body), {})), colors::rejected,
              3);
    const Verdict& verdict = reasoning_->verdict;
    sketch.knob(verdict.point, colors::rejected, 8);
    sketch.label(verdict.point,
                 verdict.reason == Verdict::Reason::passes_beside ? "Missed by " + metres(verdict.amount)
                                                                  : "Why not this?",
                 colors::rejected);
}

void Suspect::panel(Panel& panel) const { why_not_section(panel, "a triangle", reasoning_ ? reasoning_->text : ""); }

Setting Suspect::setting(const Scene& scene) {
    const auto get = [this] {
        return part_ ? one_line({{"shape", part_->body}, {"triangle", part_->triangle.value_or(0)}}) : "";
    };
    const auto set = [this, &scene](std::string_view text) -> Result<void> {
        part_.reset();
        if (text.empty()) {
            return {};
        }
        // A bare number is a triangle of the ground.
        const auto read = [&](const Json& json) {
            return read_part(json.is_number() ? Json{{"triangle", json}} : json, scene);
        };
        return parse_json(text).and_then(read).map([this](const Part& part) { part_ = part; });
    };
    return {"why_not", "", Text{get, set}, {}};
}

void why_not_section(Panel& panel, std::string_view thing, std::string_view reason) {
    if (reason.empty()) {
        panel.note(fmt::format("Why not this? Shift-click {} to ask.", thing));
    } else {
        panel.note(reason, Tone::candidate);
    }
}

} // namespace pg::app
