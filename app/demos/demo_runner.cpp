#include "app/demos/demo_runner.hpp"

#include "app/queries/against.hpp"

#include <utility>

namespace pg::app {

DemoRunner::DemoRunner(const Assets& assets, Level level)
    : world_(assets, std::move(level)), slots_(demo_catalog().size()) {
    select(range);
}

Demo& DemoRunner::open(std::size_t demo) {
    Slot& slot = slots_[demo];
    if (!slot.demo) {
        slot.demo = demo_catalog()[demo].make({world_, tile_map_, options, best_runs, recording, keyboard});
        if (demo == range) {
            game().log = &log_;
        }
        if (!world_.level().file.empty()) {
            slot.demo->turn_to_level();
        }
    }
    return *slot.demo;
}

Demo& DemoRunner::open_anew(std::size_t demo) {
    if (demo != range) { // Not by `open`: a case relies on defaults that do not depend on its level.
        slots_[demo].demo = demo_catalog()[demo].make({world_, tile_map_, options, best_runs, recording, keyboard});
    }
    return open(demo);
}

void DemoRunner::select(std::size_t demo) {
    open(demo);
    selected_ = demo;
    tell_range_if_shown();
    opened_from_xray_.reset();
    xray_click_.reset();
}

void DemoRunner::ask(const Question& question) {
    select(demo_for(question));
    info().load(demo(), question);
}

bool DemoRunner::open_nav_mesh(const std::shared_ptr<const NavMeshFile>& file, bool shows_it) {
    const std::size_t paths = demo_for(PathQuery{});
    const std::size_t crowd = demo_for(CrowdQuery{});
    if (!open(paths).take_nav_mesh(file)) {
        return false;
    }
    const bool crowd_shows_it = open(crowd).take_nav_mesh(file) && selected_ == crowd;
    if (shows_it && !crowd_shows_it) {
        select(paths);
    }
    return true;
}

void DemoRunner::take_handover() {
    if (const std::optional<Handover> handed = std::exchange(demo().handover, std::nullopt)) {
        Level level = level_from(read_against(handed->against).value_or(SceneDescription{}), world_.level().seed);
        level.shapes_json = one_line(handed->against);
        set_level(std::move(level));
        load(handed->query);
        demo().update(); // It may move the camera, so it comes first.
        look_at(handed->subject);
    }
}

void DemoRunner::reset() {
    game_demo().close_replay();
    game().reset();
    if (info().subject == Subject::tile_map) {
        tile_map_.replace({});
    }
    slots_[selected_].demo.reset();
    open(selected_);
}

void DemoRunner::set_level(Level level) {
    std::vector<Json> kept_switches(slots_.size());
    std::vector<std::any> kept_states(slots_.size());
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        if (std::unique_ptr<Demo>& demo = slots_[i].demo; demo && demo_catalog()[i].subject == Subject::world) {
            Settings switches = demo->settings();
            std::erase_if(switches, [](const Setting& setting) {
                return !std::holds_alternative<bool*>(setting.field) && !std::holds_alternative<Choice>(setting.field);
            });
            kept_switches[i] = json_of(switches);
            kept_states[i] = demo->state_to_keep();
            demo.reset();
        }
    }
    recorder.reset();
    after_overview_.reset();
    world_.set_level(std::move(level));
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        if (!kept_switches[i].is_null()) {
            std::ignore = assign(open(i).settings(), kept_switches[i]);
            open(i).take_kept_state(kept_states[i]);
        }
    }

    list_ = {};
    xray_.clear();
}

void DemoRunner::show_level() {
    for (const Slot& slot : slots_) {
        if (slot.demo && !world_.level().file.empty()) {
            slot.demo->turn_to_level();
        }
    }
    if (!shows_world() || demo().stage() != Stage::level) {
        select(range);
    }
    // From a buggy on top of it, a model cannot be recognised.
    if (const Level& level = world_.level(); level.is_model() && open(range).camera.mode == CameraMode::chase) {
        after_overview_ = std::exchange(open(range).camera,
                                        {CameraMode::orbit, level.bounds.center(), 0.6F, -0.25F, 1.2F * level.size()});
    }
}

void DemoRunner::seek(std::size_t position) {
    demo().update();
    demo().seek(position);
    cuts_to_step_ = true;
}

Json DemoRunner::timeline_report() {
    const Timeline& timeline = demo().timeline;
    const std::optional<std::size_t> line = timeline.current_line();
    const std::optional<Step> step = timeline.current();
    return {{"steps", timeline.size()},
            {"position", timeline.position()},
            {"sentence", timeline.sentence()},
            {"line", line ? Json(timeline.pseudocode()->lines[*line].text) : Json()},
            {"line_number", line ? Json(*line + 1) : Json()},
            {"values", step ? Json(step->values) : Json()}};
}

Json DemoRunner::challenge_report() const {
    Json all = Json::array();
    for (const Challenge& challenge : challenges()) {
        all.push_back({{"text", challenge.text}, {"met", challenge.is_met}});
    }
    return all;
}

void DemoRunner::fast_forward(float seconds) {
    demo().update();
    for (long steps = std::lround(seconds / step_seconds); steps > 0; --steps) {
        demo().step();
    }
    demo().update();
}

void DemoRunner::single_step() {
    options.paused = true;
    step_wanted_ = true;
}

Settings DemoRunner::view_settings() {
    return {toggle("paused", "Paused", options.paused),
            number("speed", "Speed", options.speed, 0.05F, 1, "×", "Slow motion."),
            toggle("verify", "Brute-force check", options.verify,
                   "Asks each accelerated query again the slow way, and flags any difference."),
            toggle("xray", "X-ray", options.xray),
            toggle("wireframe", "Wireframe", options.wireframe),
            toggle("back_faces", "Tint back faces", options.back_faces,
                   "Paints pink each face of the level that is seen from behind."),
            toggle("art", "Show the art", options.art,
                   "With collision objects, draws the level as the player sees it, and the colliders over it."),
            number("cutaway", "Cutaway", demo().cutaway, 0, 100, "%",
                   "Hides the level above this share of its height, to see indoors.")};
}

Settings DemoRunner::settings() {
    Settings all = demo().settings();
    all.push_back(toggle("full_window", "Full window", options.full_window));
    std::ranges::move(view_settings(), std::back_inserter(all));
    return all;
}

std::vector<Demo*> DemoRunner::live_demos() {
    std::vector<Demo*> demos;
    for (std::size_t i = 0; i < slots_.size() && shows_world() && rig().mode != CameraMode::map; ++i) {
        if (slots_[i].overlay && i != selected_ && demo_catalog()[i].subject == Subject::world &&
            open(i).camera.mode != CameraMode::map) {
            demos.push_back(&open(i));
        }
    }
    demos.push_back(&demo());
    return demos;
}

void DemoRunner::tell_range_if_shown() {
    game_demo().set_shown(std::ranges::count(live_demos(), &game_demo()) > 0);
    if (selected_ != range) {
        game_demo().close_replay();
    }
}

bool DemoRunner::shows_level() {
    const bool chases_buggy = rig().mode == CameraMode::chase && !demo().chased;
    return shows_world() && (demo().stage() == Stage::level || chases_buggy || live_demos().size() > 1);
}

} // namespace pg::app
