#include "app/demos/shapes/shapes.hpp"
#include "app/kit/words.hpp"

#include <fmt/ranges.h>

namespace pg::app {
namespace {

using First = FirstKind;
using Second = SecondKind;

constexpr Pose middle{{0, 3, 0}, {}, Vec3(1.5F)};

constexpr auto hard_cases = std::to_array<std::pair<std::string_view, ShapePair>>({
    {"Grazing: a ray touches a sphere", {First::ray, Second::sphere, {{-5, 4.5, 0}}, middle, {5, 4.5, 0}}},
    {"Grazing: a ray lies in a box's face", {First::ray, Second::box, {{-5, 4.5, 0}}, middle, {5, 4.5, 0}}},
    {"Grazing: a sphere clips an edge", {First::moving_sphere, Second::box, {{-5, 5.4F, 0}}, middle, {5, 5.4F, 0}}},
    {"Inside: a ray starts in a capsule", {First::ray, Second::capsule, {{0.5, 4, 0}}, middle, {5, 3, 0}}},
    {"Inside: one mesh within another", {First::mesh, Second::mesh, {{0, 3, 0}, {}, Vec3(0.5F)}, middle}},
    {"Inside: a resting sphere moves along", {First::moving_sphere, Second::triangle, {{-1, 4, 0}}, middle, {4, 4, 0}}},
    {"Parallel: a ray along a cylinder's axis", {First::ray, Second::cylinder, {{0.5, 7, 0}}, middle, {0.5, 0.5, 0}}},
    {"Parallel: a ray in a triangle's plane", {First::ray, Second::triangle, {{-5, 3, 0}}, middle, {5, 3, 0}}},
    {"Parallel: two planes", {First::plane, Second::plane, {{0, 4.5, 0}}, middle}},
    {"Parallel: triangles in one plane", {First::triangle, Second::triangle, {{-2, 3, 0}, {0, 40, 0}}, middle}},
    {"Edge to edge: two oriented boxes",
     {First::oriented_box, Second::oriented_box, {{-2.75F, 3, 0}, {0, 45, 0}}, {{0, 3, 0}, {0, 0, 45}}}},
    {"Degenerate: a triangle that is a line",
     {First::moving_sphere, Second::triangle, {{0, 6, 0.5}}, {{0, 3, 0}, {}, {1.5, 1, 0}}, {0, 1, 0.5}}},
    {"Degenerate: a capsule with no length",
     {First::ray, Second::capsule, {{-5, 3.5, 0}}, {{0, 3, 0}, {}, {1.5, 0, 1.5}}, {5, 3, 0}}},
});

} // namespace

void ShapesDemo::panel(Panel& panel) {
    std::array<std::string_view, hard_cases.size()> names;
    std::ranges::transform(hard_cases, names.begin(), [](const auto& entry) { return entry.first; });
    if (const std::optional<std::size_t> chosen = panel.menu("Load a hard case", names)) {
        pair_ = hard_cases[*chosen].second;
    }
    panel.control("tool");
    if (panel.control("first") && !test_pair(pair_, mesh())) {
        pair_.second_kind = partners().front();
    }
    panel.control("first_position");
    if (pair_.first_travels()) {
        panel.control("end");
    }
    if (pair_.first_kind > First::point) {
        panel.controls({"first_degrees", "first_size"});
    }
    panel.controls({"second", "second_position", "second_degrees", "second_size"});

    if (!outcome_) {
        const std::vector<Option> kinds = std::get<Choice>(settings()[1].field).options;
        std::vector<std::string_view> labels;
        std::ranges::transform(partners(), std::back_inserter(labels),
                               [&](Second kind) { return kinds[static_cast<std::size_t>(kind)].label; });
        panel.note(
            fmt::format("There is no test for this pair. As the second shape, try: {}.", fmt::join(labels, ", ")),
            Tone::candidate);
        return;
    }
    panel.heading("Result");
    panel.figure(outcome_->verdict,
                 outcome_->measure.empty() ? ""
                                           : fmt::format("{} {}", outcome_->measure, short_number(outcome_->amount)),
                 Tone::hit);
    for (const auto& [label, value] : {std::pair("Point", outcome_->point), {"Normal", outcome_->normal}}) {
        if (value) {
            panel.figure(label, vector_text(*value));
        }
    }
    panel.heading("On the way");
    if (pair_.second_kind == Second::mesh) {
        panel.note(fmt::format("{} steps through the mesh's tree. Play the timeline to see them.",
                               grouped(outcome_->steps.size())));
    }
    const std::size_t shown_steps = pair_.second_kind == Second::mesh ? 0 : outcome_->steps.size();
    std::vector<TableRow> rows;
    rows.reserve(shown_steps);
    for (const Step& step : std::span(outcome_->steps).first(shown_steps)) {
        const std::string sentence = step.sentence();
        const std::size_t colon = sentence.rfind(": ");
        rows.push_back({{sentence.substr(0, colon), sentence.substr(colon + 2, sentence.size() - colon - 3)},
                        step.tone == Tone::visited ? Tone::neutral : step.tone});
    }
    panel.table({}, rows);
    panel.legend({{colors::candidate, "First"},
                  {colors::visited, "Second"},
                  {colors::query, "Ray, point or motion"},
                  {colors::hit, "Contact"},
                  {colors::handle, "Handle"}});
}

} // namespace pg::app
