#pragma once

#include "app/lessons/lesson_player.hpp"
#include "app/lessons/progress.hpp"
#include "app/lessons/syllabus.hpp"

namespace pg::app {

/// Decides which is in front: the sandbox, a lesson or the gallery of lessons.
class Classroom {
public:
    /// The sandbox must outlive it.
    explicit Classroom(DemoRunner& sandbox) : sandbox_(sandbox) {}

    DrawList& frame(const Input& input, float seconds, const Viewport& viewport, float ui_scale = 1);

    /// The user has chosen a demo. The first time, that opens its lesson.
    void choose(std::size_t demo);
    /// `card` counts from 0.
    void open(const Lesson& lesson, std::size_t card);
    /// Opens a lesson where the user left it, or at its start if they had reached its end.
    void resume(const Lesson& lesson);
    /// Opens the lesson of the sandbox's demo at a card that counts from 1, as for `--lesson`.
    [[nodiscard]] Result<void> open_numbered(std::size_t card);
    /// One card on for 1, and one back for -1. After the last card comes the gallery.
    void turn(int direction);
    void show_gallery() { mode_ = Mode::gallery; }
    void show_sandbox() { mode_ = Mode::sandbox; }

    [[nodiscard]] bool shows_gallery() const { return mode_ == Mode::gallery; }
    /// Null unless a lesson is in front.
    [[nodiscard]] LessonPlayer* lesson() { return mode_ == Mode::lesson ? player_.get() : nullptr; }
    /// The first lesson of the syllabus that is not finished, or null.
    [[nodiscard]] const Lesson* next_to_learn() const;
    [[nodiscard]] DemoRunner& sandbox() { return sandbox_; }
    /// The runner whose scene is shown.
    [[nodiscard]] DemoRunner& front() { return mode_ == Mode::lesson ? player_->runner() : sandbox_; }
    /// What the scene in front needs in place of keys. Most cards need nothing.
    [[nodiscard]] TouchControls touch_controls();

    LessonProgress progress;

private:
    enum class Mode : std::uint8_t { sandbox, lesson, gallery };

    DemoRunner& sandbox_;
    Mode mode_ = Mode::sandbox;
    std::unique_ptr<LessonPlayer> player_; ///< Made for the first lesson.
    std::map<const Lesson*, std::size_t> bookmarks_;
};

} // namespace pg::app
