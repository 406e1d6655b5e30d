#pragma once

#include "app/demos/range/range.hpp"
#include "app/lessons/classroom.hpp"
#include "app/main_window/frame_figures.hpp"

namespace pg::app {

/// The buttons in the range's top left corner, and the card below them: "Break it", or the offer of a lesson.
class PlayBar {
public:
    /// The classroom must outlive it.
    explicit PlayBar(Classroom& classroom) : classroom_(classroom), runner_(classroom.sandbox()) {}

    /// Draws nothing unless the range is in front. Adds the middle of each button to `places`.
    void draw(const Viewport& scene, const FrameFigures& figures, std::map<std::string, Vec2>& places);

private:
    /// Starts a floating window below what has been drawn. `end_window` must follow.
    void begin_window(const char* id, float width, bool has_background) const;
    void end_window();
    /// A button that the report knows as `key`.
    bool button(const char* label, const char* key, float width);
    void buttons(RangeDemo& range);
    void breaker_list(RangeDemo& range);
    void breaker_card(RangeDemo& range, const Breaker& breaker, const FrameFigures& figures);
    void lesson_offer(RangeDemo& range, const ShotReplay& replay);
    void open_lesson(std::string_view demo);

    Classroom& classroom_;
    DemoRunner& runner_;
    bool lists_breakers_ = false;
    const Breaker* shown_breaker_ = nullptr;

    // For one call of `draw`.
    Viewport scene_;
    std::map<std::string, Vec2>* places_ = nullptr;
};

} // namespace pg::app
