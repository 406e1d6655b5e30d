#include "app/demos/demo.hpp"
#include "app/demos/brute_force.hpp"
#include "app/queries/cpp_program.hpp"
#include "app/timeline/interval_chart.hpp"

#include <fmt/ranges.h>

namespace pg::app {
namespace {

constexpr std::string_view unknown_answer = "?";

} // namespace

void Demo::orbit_around(const Transform& space, Vec3 focus, float distance, float yaw, float pitch) {
    camera = {CameraMode::orbit, space.to_world(focus), glm::radians(yaw), glm::radians(pitch),
              distance * space.scale.x};
    const Level& level = world_.level();
    const auto roof = world_.terrain_along({level.start + world_up * level.scale, world_up});
    const bool is_indoors = stage() == Stage::level && roof && camera.focus.y <= level.bounds.max.y;
    cutaway =
        is_indoors ? 100 * (glm::mix(level.start.y, roof->y, 0.6F) - level.bounds.min.y) / level.bounds.size().y : 100;
}

void Demo::take_shot(const Shot& shot) {
    if (camera.mode == CameraMode::map) {
        face_flat_scene(Vec2(shot.focus), shot.distance);
    } else {
        orbit_around(subject_space(), shot.focus, shot.distance, shot.yaw, shot.pitch);
    }
}

void Demo::answer_figure(Panel& panel, std::string_view label, std::string_view value, Tone tone) const {
    panel.figure(label, timeline.at_end() ? value : unknown_answer, timeline.at_end() ? tone : Tone::neutral);
}

void Demo::answer_table(Panel& panel, std::initializer_list<std::string_view> header,
                        std::span<const TableRow> rows) const {
    std::vector<TableRow> shown(rows.begin(), rows.end());
    for (TableRow& row : timeline.at_end() ? std::span<TableRow>() : shown) {
        std::fill(row.cells.begin() + 1, row.cells.end(), unknown_answer);
        row.tone = Tone::neutral;
    }
    panel.table(header, shown);
}

void Demo::add_interval_chart(const Canvas& canvas, std::string title, Extent range) const {
    if (std::optional<Board> chart = canvas.in_front ? interval_chart(timeline, canvas.view.viewport,
                                                                      canvas.view.ui_scale, std::move(title), range)
                                                     : std::nullopt) {
        canvas.sketch.list().boards.push_back(std::move(*chart));
    }
}

void Demo::add_tree_diagram(const Canvas& canvas, const Sketch& sketch, const TreeSteps& search, float spare) {
    search.fill(diagram_, timeline.position());
    if (canvas.in_front) {
        diagram_.draw(sketch, Board::below(canvas.view.viewport, canvas.view.ui_scale,
                                           "The BVH, as far as the search has seen it", Inset::size.y, spare));
    }
}

void Demo::draw_tested_ground(const Canvas& canvas, const OrientedBox& box) {
    if (canvas.in_front) {
        tested_ground_.draw(canvas.sketch, world_, box, canvas.view.cut_above);
    }
}

void Demo::point_into_diagram(const Input& input, const View& view, const Transform& space) {
    const Ray ray = view.ray_at(input.cursor);
    diagram_.point_at(input.cursor, input.cursor_in_scene ? std::optional(ray_into(space, ray)) : std::nullopt);
}

Handles::Surface Demo::ground(float lift) const {
    return [this, lift](const Ray& ray) {
        const std::optional<RayHit> hit = world_.scene().raycast(ray, {layer::ground});
        return hit ? std::optional(hit->point + world_up * lift) : std::nullopt;
    };
}

std::optional<bool> Demo::agrees_with_brute_force() const {
    const std::optional<Query> asked = query();
    if (!asked) {
        return std::nullopt;
    }
    return equals_brute_force(*asked, world_.level_scene());
}

std::optional<std::string> Demo::as_program() const {
    const std::optional<Query> asked = query();
    if (!asked) {
        return std::nullopt;
    }
    const Level& level = world_.level();
    return level.file.empty() || filter_of(*asked) != QueryFilter{} ||
                   std::ranges::any_of(level.objects, &LevelObject::is_edited)
               ? query_program(*asked, world_.level_scene())
               : query_program(*asked, level.file, level.import);
}

void filter_section(Panel& panel, QueryFilter& filter) {
    if (filter.layers != all_layers) {
        panel.figure("Layers", std::to_string(filter.layers), Tone::candidate);
    }
    if (!filter.ignore.empty()) {
        panel.figure("Ignores", fmt::format("{}", fmt::join(filter.ignore, ", ")), Tone::candidate);
    }
    if (filter != QueryFilter{} && panel.buttons({"Clear the filter"})) {
        filter = {};
    }
}

} // namespace pg::app
