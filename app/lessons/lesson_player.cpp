#include "app/lessons/lesson_player.hpp"

#include "engine/io/text.hpp"

namespace pg::app {
namespace {

constexpr std::uint32_t lesson_seed = 1;
/// The reader sees the opening picture for this long before a card plays by itself.
constexpr float seconds_before_playing = 2;

Level lesson_island(const World& users) {
    const Level& open = users.level();
    return open.is_island() && open.seed == lesson_seed ? open : island_level(users.assets(), lesson_seed);
}

std::string_view tone_name(Tone tone) {
    switch (tone) {
    case Tone::visited: return "visited";
    case Tone::rejected: return "rejected";
    case Tone::candidate: return "candidate";
    case Tone::hit: return "hit";
    case Tone::fault: return "fault";
    case Tone::neutral: break;
    }
    return "neutral";
}

Fact fact_of(const bool* value) { return yes_or_no(*value); }
Fact fact_of(const Bounded<int>& field) { return count_fact(static_cast<std::uint64_t>(std::max(*field.value, 0))); }
Fact fact_of(const Vec3* value) { return {vector_text(*value)}; }
Fact fact_of(const Choice& field) { return {std::string(field.options[field.get()].label)}; }
Fact fact_of(const Text& field) { return {field.get()}; }
Fact fact_of(const Bounded<float>& field) {
    const std::string_view space = field.unit.empty() || field.unit.starts_with("°") ? "" : " ";
    return {fmt::format("{:g}{}{}", std::round(*field.value * 100) / 100, space, field.unit), *field.value};
}

} // namespace

LessonPlayer::LessonPlayer(DemoRunner& sandbox)
    : sandbox_(sandbox), own_(sandbox.world().assets(), lesson_island(sandbox.world())) {}

void LessonPlayer::open(const Lesson& lesson, std::size_t index) {
    lesson_ = &lesson;
    index_ = index;
    card_age_ = 0;
    widening_ = 1;
    chosen_ = right_ = std::nullopt;
    is_task_done_ = false;
    runner().select(find_demo(lesson.demo).value());
    if (card().section == Section::your_turn) {
        sandbox_.demo().update();
    } else {
        own_.options = {.handles = card().shows_handles, .diagrams = card().shows_diagrams};
        start_scene(Json::object());
        own_.fast_forward(card().warm_up);
        scene_age_ = card().warm_up;
        if (const std::optional<Shot>& shot = card().shot) {
            own_.demo().take_shot(*shot);
        }
    }
    read_facts();
}

void LessonPlayer::apply(const Assignments& assignments) {
    for (const auto& [key, value] : assignments) {
        if (const Result<void> done = assign(own_.settings(), key, value); !done) {
            mistakes_.insert(done.error());
        }
    }
}

void LessonPlayer::start_scene(const Json& changes) {
    own_.recording.reset();
    own_.reset();
    apply(card().settings);
    if (const std::optional<Prediction>& prediction = card().prediction; prediction && chosen_) {
        apply(prediction->reveal);
    }
    if (const std::optional<Task>& task = card().task; task && chosen_) {
        apply(task->solution);
    }
    std::ignore = assign(own_.settings(), changes);
    own_.demo().update();
    if (const std::optional<StepRange>& steps = card().steps) {
        Timeline& timeline = own_.demo().timeline;
        timeline.limit = card().prediction && !chosen_ ? steps->from : steps->to;
        timeline.steps_per_second = steps->steps_per_second;
        own_.demo().seek(steps->from);
    }
    scene_age_ = 0;
    controls_at_start_ = control_values();
}

void LessonPlayer::restart_scene() {
    const CameraRig camera = own_.rig();
    start_scene(control_values());
    own_.rig() = camera;
}

Json LessonPlayer::control_values() {
    Settings controls = own_.settings();
    std::erase_if(controls,
                  [&](const Setting& setting) { return std::ranges::count(card().controls, setting.key) == 0; });
    return json_of(controls);
}

void LessonPlayer::widen_for(const Viewport& viewport) {
    constexpr float designed_aspect = 1.15F;
    const float wanted = std::clamp(designed_aspect * viewport.size.y / std::max(viewport.size.x, 1.0F), 1.0F, 4.0F);
    own_.rig().distance *= wanted / std::exchange(widening_, wanted);
}

DrawList& LessonPlayer::frame(Input input, float seconds, const Viewport& viewport, float ui_scale) {
    if (card().section == Section::your_turn) {
        DrawList& list = sandbox_.frame(input, seconds, viewport, ui_scale);
        read_facts();
        return list;
    }
    for (const Key leaves_the_scene : {Key::xray, Key::camera}) {
        input.keys_pressed.reset(static_cast<std::size_t>(leaves_the_scene));
    }
    if (!card().shows_handles) {
        input.left = {};
    }
    if (!card().steps) {
        input.keys_pressed.reset(static_cast<std::size_t>(Key::step_back));
    }

    const float age_before = std::exchange(card_age_, card_age_ + seconds);
    if (const std::optional<StepRange>& steps = card().steps;
        steps && steps->plays && age_before < seconds_before_playing && card_age_ >= seconds_before_playing) {
        own_.demo().timeline.play(1);
    }
    scene_age_ += own_.options.paused ? 0 : seconds * own_.options.speed;
    if (card().loop > 0 && (scene_age_ > card().loop || control_values() != controls_at_start_)) {
        restart_scene();
    }

    widen_for(viewport);
    own_.keyboard = sandbox_.keyboard;
    own_.budget = sandbox_.budget;
    own_.options.full_window = sandbox_.options.full_window;
    DrawList& list = own_.frame(input, seconds, viewport, ui_scale);
    sandbox_.options.full_window = own_.options.full_window;

    read_facts();
    if (const std::optional<Task>& task = card().task) {
        is_task_done_ = is_task_done_ || fact(task->fact).text == "yes";
    }
    return list;
}

void LessonPlayer::answer(std::size_t choice) {
    const std::optional<Prediction>& prediction = card().prediction;
    if (!prediction || chosen_) {
        return;
    }
    chosen_ = choice;
    const std::string outcome = fact(prediction->fact).text;
    const auto right = std::ranges::find(prediction->answers, outcome, &Prediction::Answer::value);
    right_ = static_cast<std::size_t>(right - prediction->answers.begin());
    if (right == prediction->answers.end()) {
        mistakes_.insert(fmt::format("no answer has the value '{}'", outcome));
    }
    apply(prediction->reveal);
    if (card().loop > 0) {
        restart_scene();
    }
    own_.demo().update();
    if (const std::optional<StepRange>& steps = card().steps) {
        Timeline& timeline = own_.demo().timeline;
        timeline.limit = steps->to;
        timeline.seek(steps->from);
        timeline.move_by(1);
        timeline.play(timeline.position() < timeline.last_position() ? 1 : 0);
    }
    read_facts();
}

void LessonPlayer::show_solution() {
    if (const std::optional<Task>& task = card().task) {
        chosen_ = 0;
        apply(task->solution);
        if (card().loop > 0) {
            restart_scene();
        }
    }
}

std::optional<Response> LessonPlayer::response() {
    if (const std::optional<Prediction>& prediction = card().prediction; prediction && chosen_) {
        return Response{chosen_ == right_, filled(prediction->explanation)};
    }
    const std::optional<Task>& task = card().task;
    return task && is_task_done_ ? std::optional(Response{true, filled(task->response)}) : std::nullopt;
}

void LessonPlayer::read_facts() {
    const Timeline& timeline = runner().demo().timeline;
    facts_ = runner().demo().facts();
    facts_["steps"] = count_fact(timeline.size());
    if (const std::optional<StepRange>& steps = card().steps; steps && steps->from < timeline.size()) {
        const Step next = timeline.step(steps->from);
        facts_["next_tone"] = {std::string(tone_name(next.tone))};
        facts_["next_values"] = {next.values};
    }
}

Fact LessonPlayer::fact(std::string_view name) {
    if (const auto found = facts_.find(name); found != facts_.end()) {
        return found->second;
    }
    const Settings all = runner().demo().settings();
    if (const auto found = std::ranges::find(all, name, &Setting::key); found != all.end()) {
        return std::visit([](const auto& field) { return fact_of(field); }, found->field);
    }
    mistakes_.insert(fmt::format("there is no fact or setting '{}'", name));
    return {"?"};
}

std::string LessonPlayer::filled(std::string_view text) {
    return with_braces_filled(sandbox_.keyboard.for_pointer(text), [this](std::string_view name) {
        const bool is_key = name.front() < 'a' || name.front() > 'z';
        return is_key ? sandbox_.keyboard.name(name) : fact(name).text;
    });
}

Settings LessonPlayer::settings() {
    const auto choose = [this](std::string_view text) -> Result<void> {
        const std::optional<Prediction>& prediction = card().prediction;
        if (!prediction && !card().task) {
            return failure("needs a card that asks something");
        }
        const std::int64_t choices = prediction ? std::ssize(prediction->answers) : 1;
        const std::int64_t choice = parse_integer(text).value_or(0);
        if (choice < 1 || choice > choices) {
            return failure(fmt::format("must be a whole number from 1 to {}, not {}", choices, in_quotes(text)));
        }
        prediction ? answer(static_cast<std::size_t>(choice - 1)) : show_solution();
        return {};
    };
    Settings all = runner().settings();
    std::ranges::find(all, "full_window", &Setting::key)->field = &sandbox_.options.full_window;
    all.push_back({"answer", "", Text{[this] { return std::to_string(chosen_ ? *chosen_ + 1 : 0); }, choose}, ""});
    return all;
}

Json LessonPlayer::report() {
    const Card& shown = card();
    Json json{{"cards", lesson_->cards.size()},   {"position", index_ + 1},
              {"title", filled(shown.title)},     {"text", filled(shown.text)},
              {"caption", filled(shown.caption)}, {"question", nullptr},
              {"answers", Json::array()},         {"response", nullptr}};
    if (shown.prediction) {
        json["question"] = filled(shown.prediction->question);
        for (const Prediction::Answer& answer : shown.prediction->answers) {
            json["answers"].push_back(filled(answer.label));
        }
    } else if (shown.task) {
        json["question"] = filled(shown.task->prompt);
    }
    if (const std::optional<Response> told = response()) {
        json["response"] = {{"right", told->is_right}, {"text", told->text}};
    }
    return json;
}

} // namespace pg::app
