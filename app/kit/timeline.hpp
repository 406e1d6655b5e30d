#pragma once

#include "app/draw/sketch.hpp"

#include <functional>
#include <variant>

namespace pg::app {

/// What a step is about, in the space that its demo draws in.
using Mark = std::variant<std::monostate, Vec3, Segment, Triangle, OrientedBox>;

struct Step {
    Tone tone = Tone::neutral;
    std::function<std::string()> sentence; ///< Written only if it is read.
    Mark mark;
};

using Steps = std::vector<Step>;

[[nodiscard]] inline Step step_saying(Tone tone, std::string text, Mark mark = {}) {
    return {tone, [text = std::move(text)] { return text; }, mark};
}

/// A position in any trace, which plays forwards and backwards.
class Timeline {
public:
    /// Replaces the trace. A timeline that was at the end stays there; otherwise it keeps its position.
    void show(Steps steps, std::size_t dropped = 0);
    /// The same for a trace too long to hold as steps.
    void show(std::size_t size, std::function<Step(std::size_t)> step_at, std::size_t dropped = 0);

    [[nodiscard]] std::size_t size() const { return size_; }
    /// Events that came after the trace was full.
    [[nodiscard]] std::size_t dropped() const { return dropped_; }
    [[nodiscard]] Step step(std::size_t index) const { return step_at_(index); }
    /// How many steps have happened; the last of them is the current one.
    [[nodiscard]] std::size_t position() const { return std::min(position_, size_); }
    [[nodiscard]] bool at_end() const { return position_ >= size_; }

    /// Stops playing.
    void seek(std::size_t position);
    void move_by(std::ptrdiff_t steps);
    /// To the next step with that tone, forwards for a `direction` of 1 and backwards for -1. Stays if there is none.
    void jump_to(Tone tone, int direction);

    /// Plays forwards for 1 and backwards for -1, from the far end if it is already at this one. 0 stops.
    void play(int direction);
    [[nodiscard]] int playing() const { return direction_; }
    void advance(float seconds);

    /// The marks of the latest `most` steps so far, with the current one in bold.
    void draw(Sketch sketch, std::size_t most = 400) const;

private:
    static constexpr std::size_t the_end = std::numeric_limits<std::size_t>::max();

    std::function<Step(std::size_t)> step_at_;
    std::size_t size_ = 0;
    std::size_t dropped_ = 0;
    std::size_t position_ = the_end;
    int direction_ = 0;
    float steps_owed_ = 0;
};

void draw_mark(Sketch sketch, const Mark& mark, Color color, float width);

} // namespace pg::app
