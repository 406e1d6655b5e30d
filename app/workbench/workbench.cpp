#include "app/workbench/workbench.hpp"

#include <utility>

namespace pg::app {
namespace {

/// After a stall the simulation slows down instead of catching up, which would stall it again.
constexpr float most_steps_a_frame = 5;
constexpr float largest_map_view = 3000;
constexpr float chase_focus_height = 2.7F;

} // namespace

Workbench::Workbench(const Assets& assets, Level level)
    : world_(assets, std::move(level)), slots_(demo_catalog().size()) {
    select(0);
}

Demo& Workbench::open(std::size_t demo) {
    Slot& slot = slots_[demo];
    if (!slot.demo) {
        slot.demo = demo_catalog()[demo].make(world_);
        slot.rig = slot.demo->opening_view();
        slot.rig.chased_heading = slot.rig.mode == CameraMode::chase ? world_.buggy().heading : 0;
        slot.cutaway = cutaway_for(slot.rig);
    }
    return *slot.demo;
}

float Workbench::cutaway_for(const CameraRig& view) const {
    const Level& level = world_.level();
    const auto roof = level.ground().raycast({level.start + world_up * level.scale, world_up});
    if (!roof || view.mode != CameraMode::orbit || view.focus.y > level.bounds.max.y) {
        return 100;
    }
    return 100 * (glm::mix(level.start.y, roof->point.y, 0.6F) - level.bounds.min.y) / level.bounds.size().y;
}

void Workbench::select(std::size_t demo) {
    slots_[selected_].cutaway = options.cutaway;
    open(demo);
    selected_ = demo;
    options.cutaway = slots_[demo].cutaway;
}

void Workbench::reset() {
    world_.reset();
    slots_[selected_].demo.reset();
    open(selected_);
}

void Workbench::set_level(Level level) {
    std::vector<Json> kept(slots_.size());
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        if (std::unique_ptr<Demo>& demo = slots_[i].demo; demo && demo->depends_on_level()) {
            Settings switches = demo->settings();
            std::erase_if(switches, [](const Setting& setting) {
                return !std::holds_alternative<bool*>(setting.field) && !std::holds_alternative<Choice>(setting.field);
            });
            kept[i] = json_of(switches);
            demo.reset();
        }
    }
    world_.set_level(std::move(level));
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        if (!kept[i].is_null()) {
            std::ignore = assign(open(i).settings(), kept[i]);
        }
    }
    options.cutaway = slots_[selected_].cutaway;
    list_ = {};
}

void Workbench::look_at(const Sphere& sphere) {
    if (rig().mode != CameraMode::map) {
        rig().switch_to(CameraMode::orbit);
        rig().focus = sphere.center;
        rig().distance = std::max(3 * sphere.radius, 0.002F * world_.level().size());
    }
}

void Workbench::single_step() {
    options.paused = true;
    step_wanted_ = true;
}

Settings Workbench::view_settings() {
    return {toggle("paused", "Paused", options.paused),
            number("speed", "Speed", options.speed, 0.05F, 1, "×", "Slow motion."),
            toggle("verify", "Brute-force check", options.verify,
                   "Asks each accelerated query again the slow way, and flags any difference."),
            toggle("wireframe", "Wireframe", options.wireframe),
            number("cutaway", "Cutaway", options.cutaway, 0, 100, "%",
                   "Hides the level above this share of its height, to see indoors.")};
}

Settings Workbench::settings() {
    Settings all = demo().settings();
    std::ranges::move(view_settings(), std::back_inserter(all));
    return all;
}

std::vector<Demo*> Workbench::live_demos() {
    std::vector<Demo*> demos;
    for (std::size_t i = 0; i < slots_.size() && rig().mode != CameraMode::map; ++i) {
        if (slots_[i].overlay && i != selected_) {
            demos.push_back(&open(i));
        }
    }
    demos.push_back(&demo());
    return demos;
}

void Workbench::handle_keys(const Input& input) {
    options.paused = options.paused != input.pressed(Key::pause);
    if (input.pressed(Key::single_frame)) {
        single_step();
    }
    if (input.pressed(Key::respawn)) {
        world_.respawn_buggy();
    }
    if (input.pressed(Key::camera) && rig().mode != CameraMode::map) {
        rig().switch_to(static_cast<CameraMode>((static_cast<int>(rig().mode) + 1) % 3));
    }
    if (input.pressed(Key::step_back) || input.pressed(Key::step_forward)) {
        demo().timeline.move_by(input.pressed(Key::step_back) ? -1 : 1);
    }
}

void Workbench::handle_right_click(const Input& input) {
    constexpr float longest_click = 5;
    right_drag_length_ = input.right.pressed ? 0 : right_drag_length_ + glm::length(input.cursor_motion);
    if (input.right.released && right_drag_length_ < longest_click * view_.ui_scale && rig().mode != CameraMode::map) {
        if (const std::optional<SceneRayHit> hit = world_.scene().raycast(view_.ray_at(input.cursor), {layer::solid})) {
            world_.send_buggy_to(world_.standing_room(*hit));
        }
    }
}

void Workbench::simulate(const Input& input, float seconds, std::span<Demo* const> demos) {
    unspent_seconds_ =
        std::min(unspent_seconds_ + (options.paused ? 0 : seconds * options.speed), most_steps_a_frame * step_seconds);
    unspent_seconds_ = std::exchange(step_wanted_, false) ? step_seconds : unspent_seconds_;
    for (; unspent_seconds_ >= step_seconds; unspent_seconds_ -= step_seconds) {
        Driving driving;
        if (!demo().takes_movement_keys()) {
            driving = {input.axis(Key::backward, Key::forward), input.axis(Key::right, Key::left)};
        }
        demo().drive(driving);
        world_.step(driving);
        std::ranges::for_each(demos, &Demo::step);
    }
}

void Workbench::aim_camera(float seconds) {
    const Level& level = world_.level();
    rig().follow(world_.drawn_buggy(blend()).position + world_up * chase_focus_height * level.scale,
                 world_.buggy().heading, seconds);
    view_.cut_above =
        options.cutaway < 100 ? glm::mix(level.bounds.min.y, level.bounds.max.y, options.cutaway / 100) : infinity;
    const bool avoids_walls = rig().mode == CameraMode::chase && options.cutaway >= 100;
    view_.camera =
        avoids_walls ? rig().camera_clear_of(world_.scene(), {layer::solid}, level.size()) : rig().camera(level.size());
}

DrawList& Workbench::frame(const Input& input, float seconds, const Viewport& viewport, float ui_scale) {
    view_.viewport = viewport;
    view_.ui_scale = ui_scale;
    handle_keys(input);
    rig().control(input, viewport, seconds, rig().mode == CameraMode::map ? largest_map_view : world_.level().size());
    aim_camera(0);

    Input for_demo = input;
    if (rig().mode == CameraMode::free) {
        for_demo.keys_held &= 1U << static_cast<unsigned>(Key::modifier); // The camera has the rest.
    }
    demo().handle(for_demo, view_);
    handle_right_click(input);
    demo().timeline.advance(seconds);
    const std::vector<Demo*> demos = live_demos();
    simulate(for_demo, seconds, demos);
    std::ranges::for_each(demos, &Demo::update);
    if (const std::optional<CameraRig> wanted = demo().take_wanted_view()) {
        rig() = *wanted;
        options.cutaway = cutaway_for(*wanted);
    }
    aim_camera(seconds);

    list_ = {.camera = view_.camera, .wireframe = options.wireframe, .cut_above = view_.cut_above};
    const Sketch sketch(list_, world_.assets());
    if (rig().mode != CameraMode::map) {
        world_.draw(sketch, blend());
    }
    for (Demo* shown : demos) {
        shown->draw({sketch, view_, budget, blend(), shown == &demo()});
    }
    if (options.verify) {
        const std::optional<bool> agrees = demo().agrees_with_brute_force();
        const bool differs = agrees == false;
        const char* verdict = differs ? "Brute force gives a DIFFERENT answer" : "Brute force agrees";
        sketch.caption(agrees ? verdict : "Nothing here is checked by brute force",
                       differs ? colors::rejected : colors::hit);
    }
    if (options.paused) {
        sketch.caption("Paused (P)", colors::candidate);
    }
    return list_;
}

} // namespace pg::app
