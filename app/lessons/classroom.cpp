#include "app/lessons/classroom.hpp"

namespace pg::app {

DrawList& Classroom::frame(const Input& input, float seconds, const Viewport& viewport, float ui_scale) {
    if (mode_ == Mode::lesson && input.pressed(Key::next_card) != input.pressed(Key::previous_card)) {
        turn(input.pressed(Key::next_card) ? 1 : -1);
    }
    if (mode_ == Mode::gallery && input.pressed(Key::escape)) {
        show_sandbox();
    }
    if (mode_ == Mode::gallery) {
        return sandbox_.frame({}, 0, viewport, ui_scale);
    }
    if (mode_ == Mode::sandbox) {
        return sandbox_.frame(input, seconds, viewport, ui_scale);
    }
    DrawList& list = player_->frame(input, seconds, viewport, ui_scale);
    if (sandbox_.info().name != player_->lesson().demo) { // On "Your turn", the user has gone to another demo.
        show_sandbox();
    }
    return list;
}

void Classroom::choose(std::size_t demo) {
    const Lesson* its_lesson = lesson_for(demo_catalog()[demo].name);
    if (demo == sandbox_.selected() && mode_ != Mode::gallery) {
        return;
    }
    if (its_lesson != nullptr && progress.of(its_lesson->demo) == Standing::unseen) {
        open(*its_lesson, 0);
    } else {
        sandbox_.select(demo);
        show_sandbox();
    }
}

void Classroom::open(const Lesson& lesson, std::size_t card) {
    if (!player_) {
        player_ = std::make_unique<LessonPlayer>(sandbox_);
    }
    sandbox_.select(find_demo(lesson.demo).value());
    player_->open(lesson, card);
    mode_ = Mode::lesson;
    progress.raise(lesson.demo, player_->is_on_last_card() ? Standing::finished : Standing::started);
    bookmarks_[&lesson] = player_->is_on_last_card() ? 0 : card;
}

void Classroom::resume(const Lesson& lesson) { open(lesson, bookmarks_[&lesson]); }

Result<void> Classroom::open_numbered(std::size_t card) {
    const std::string_view demo = sandbox_.info().name;
    const Lesson* its_lesson = lesson_for(demo);
    if (its_lesson == nullptr) {
        return failure(fmt::format("--lesson: the demo '{}' has no lesson; choose another with --demo", demo));
    }
    if (card < 1 || card > its_lesson->cards.size()) {
        return failure(fmt::format("--lesson: must be from 1 to {} for the demo '{}', not {}", its_lesson->cards.size(),
                                   demo, card));
    }
    open(*its_lesson, card - 1);
    return {};
}

void Classroom::turn(int direction) {
    if (direction > 0 && player_->is_on_last_card()) {
        show_gallery();
    } else if (direction > 0 || player_->index() > 0) {
        open(player_->lesson(), direction > 0 ? player_->index() + 1 : player_->index() - 1);
    }
}

TouchControls Classroom::touch_controls() {
    if (mode_ == Mode::gallery || &front() != &sandbox_ || sandbox_.game_demo().is_replaying()) {
        return {};
    }
    const bool is_range = sandbox_.info().backdrop == Backdrop::vivid;
    TouchControls controls = sandbox_.demo().touch_controls();
    if (sandbox_.rig().mode == CameraMode::free) {
        controls = flying_controls();
    } else if (sandbox_.drives_buggy() && !sandbox_.options.paused &&
               (is_range || sandbox_.rig().mode == CameraMode::chase)) {
        controls = driving_controls(); // Elsewhere the buggy is only scenery, and a stick would cover the subject.
    }
    if (sandbox_.options.full_window && !is_range && mode_ == Mode::sandbox) {
        controls.buttons.push_back({"Panels", Key::full_window});
    }
    return controls;
}

const Lesson* Classroom::next_to_learn() const {
    const auto found = std::ranges::find_if(
        syllabus(), [this](const Lesson* lesson) { return progress.of(lesson->demo) != Standing::finished; });
    return found != syllabus().end() ? *found : nullptr;
}

} // namespace pg::app
