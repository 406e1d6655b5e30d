// How the runner composes a frame: the backdrop, the demos, the diagrams below them and the captions.

#include "app/demos/demo_runner.hpp"

#include <utility>

namespace pg::app {
namespace {

float bottom_of(const Viewport& area) { return area.corner.y + area.size.y; }

bool is_below_picture(const Board& board, const DrawList& list) {
    return board.area.corner.y > bottom_of(list.picture);
}

float diagram_height(const DrawList& list) {
    float bottom = bottom_of(list.inset ? list.inset->area : list.picture);
    for (const Board& board : list.boards) {
        if (is_below_picture(board, list)) {
            bottom = std::max(bottom, bottom_of(board.area));
        }
    }
    return std::round(bottom - bottom_of(list.picture));
}

void remove_diagrams(DrawList& list) {
    std::erase_if(list.boards, [&](const Board& board) { return is_below_picture(board, list); });
    list.inset.reset();
}

} // namespace

void DemoRunner::fit_picture(const Viewport& scene) {
    view_.viewport = {scene.corner, scene.size - Vec2(0, std::min(diagram_height_, std::floor(scene.size.y / 2)))};
}

float DemoRunner::widening() {
    if (!widens_narrow_view || info().subject == Subject::tile_map) { // The search demo fits its map itself.
        return 1;
    }
    constexpr float usual_aspect = 1.25F;
    // A wider lens than this would make the buggy too small to drive.
    const float most = rig().mode == CameraMode::chase ? 1.7F : 3.0F;
    return std::clamp(usual_aspect / view_.viewport.aspect(), 1.0F, most);
}

Viewport DemoRunner::rig_viewport() {
    const Vec2 size = view_.viewport.size / widening();
    return {view_.viewport.corner + (view_.viewport.size - size) / 2.0F, size};
}

void DemoRunner::draw_in(const Viewport& scene, std::span<Demo* const> demos) {
    draw(demos);
    const float wanted = diagram_height(list_);
    // Diagrams that would take more than half of the scene are left out, since they would be cut off.
    const float height = wanted <= scene.size.y / 2 ? wanted : 0;
    if (std::exchange(diagram_height_, height) != height) {
        fit_picture(scene);
        draw(demos);
    }
    if (height != wanted) {
        remove_diagrams(list_);
    }
}

void DemoRunner::draw_backdrop(const Sketch& sketch) {
    const Level& level = world_.level();
    if (shows_level()) {
        const Sketch behind = list_.dusk ? sketch.greyed() : sketch;
        world_.draw(behind, interpolation(), info().backdrop == Backdrop::greyed ? ~layer::targets : all_layers,
                    budget.repeated_triangles);
        game().draw(behind, interpolation());
        if (overlay(demo_for(Subject::tile_map))) { // The search demo's overlay is the autopilot's own search.
            game().autopilot().draw(sketch, true);
        }
    } else {
        list_.plain_sky = true;
        list_.world_bounds = demo().own_scene.value_or(bounds(transformed(stage_bounds, demo().subject_space())));
    }
    // The island has level ground of its own there.
    if (demo().stage() == Stage::floor && !(shows_level() && level.is_island())) {
        draw_stage_floor(sketch.in(level.exhibit));
    }
}

void DemoRunner::draw(std::span<Demo* const> demos) {
    list_ = {.camera = view_.camera,
             .picture = view_.viewport,
             .captions_top = view_.covered_corner.y,
             .wireframe = options.wireframe,
             .tints_back_faces = options.back_faces,
             .shows_art = options.art,
             .dusk = info().backdrop != Backdrop::vivid ||
                     (game_demo().is_replaying() ? !demo().timeline.at_end() : shows_xray()),
             .cut_above = view_.cut_above};
    const Sketch sketch(list_, world_.assets());
    draw_backdrop(sketch);
    for (Demo* shown : demos) {
        shown->draw({sketch, view_, budget, interpolation(), shown == &demo()});
    }
    if (shows_xray() && !game_demo().is_replaying()) {
        xray_.draw({sketch, view_, budget}, options.paused, keyboard);
    }
    if (!options.diagrams) {
        remove_diagrams(list_);
    }
    add_status_captions(sketch);
}

void DemoRunner::add_status_captions(const Sketch& sketch) {
    if (opened_from_xray_) {
        sketch.caption(std::string(name_of(opened_from_xray_->purpose)) +
                           keyboard.named_in(keyboard.is_touch ? ", from the game" : ", from the game. {X} goes back."),
                       colors::handle);
        if (opened_from_xray_->has_hit_a_prop) {
            sketch.caption("There it hit a prop of the game, which is not in the level", colors::candidate);
        }
    }
    if (options.full_window && selected_ != range && !keyboard.is_touch) {
        sketch.caption(keyboard.named_in("{F} brings the panels back"), colors::muted);
    }
    if (options.verify) {
        const std::optional<bool> agrees = demo().agrees_with_brute_force();
        const bool differs = agrees == false;
        const char* verdict = differs ? "Brute force gives a DIFFERENT answer" : "Brute force agrees";
        sketch.caption(agrees ? verdict : "Nothing here is checked by brute force",
                       differs ? colors::fault : colors::hit);
    }
    if (recorder && shows_world()) {
        sketch.caption(recorder->status(), recorder->has_failed() ? colors::fault : colors::handle);
    }
    if (options.paused) {
        sketch.caption(keyboard.named_in("Paused ({P})"), colors::candidate);
    }
}

} // namespace pg::app
