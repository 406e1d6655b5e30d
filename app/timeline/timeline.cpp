#include "app/timeline/timeline.hpp"
#include "app/text/format.hpp"

namespace pg::app {

void Timeline::show(const Pseudocode& code, Steps steps, std::size_t dropped) {
    const std::size_t size = steps.size();
    show(code, size, [steps = std::move(steps)](std::size_t index) { return steps[index]; }, dropped);
}

void Timeline::show(const Pseudocode& code, std::size_t size, std::function<Step(std::size_t)> step_at,
                    std::size_t dropped) {
    code_ = &code;
    step_at_ = std::move(step_at);
    size_ = size;
    dropped_ = dropped;
}

std::optional<Step> Timeline::current() const {
    return position() > 0 ? std::optional(step(position() - 1)) : std::nullopt;
}

std::optional<std::size_t> Timeline::current_line() const {
    const std::optional<Step> now = current();
    return now ? code_->line_of(now->cue) : std::nullopt;
}

std::string Timeline::sentence() const {
    const std::optional<Step> now = current();
    if (!now) {
        return size_ == 0 ? "There is nothing to step through." : "Before the first step: only the question.";
    }
    return now->sentence +
           (at_end() && dropped_ > 0 ? " The trace is cut: " + grouped(dropped_) + " more events followed." : "");
}

void Timeline::seek(std::size_t position) {
    position_ = position >= size_ ? end_position : position;
    direction_ = 0;
}

void Timeline::move_by(std::ptrdiff_t steps) {
    seek(static_cast<std::size_t>(std::max<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(position()) + steps, 0)));
}

void Timeline::jump(int direction, const std::function<bool(const Step&)>& is_wanted) {
    const std::size_t first = direction > 0 ? position() : size_ + std::max<std::size_t>(position(), 1) - 2;
    for (std::size_t i = 0; i < size_; ++i) {
        if (const std::size_t index = (direction > 0 ? first + i : first + size_ - i) % size_; is_wanted(step(index))) {
            seek(index + 1);
            return;
        }
    }
}

void Timeline::jump_to(Tone tone, int direction) {
    jump(direction, [tone](const Step& step) { return step.tone == tone; });
}

void Timeline::jump_to_line(std::size_t line, int direction) {
    jump(direction, [&](const Step& step) { return code_->line_of(step.cue) == line; });
}

void Timeline::play(int direction) {
    if (direction > 0 ? at_end() : direction < 0 && position() == 0) {
        seek(direction > 0 ? 0 : size_);
    }
    direction_ = direction;
    pending_steps_ = 0;
}

void Timeline::advance(float seconds) {
    constexpr float min_steps_per_second = 1.25F;
    constexpr float max_play_seconds = 20;
    if (const int direction = direction_; direction != 0) {
        pending_steps_ += seconds * steps_per_second.value_or(
                                        std::max(min_steps_per_second, static_cast<float>(size_) / max_play_seconds));
        const float whole = std::floor(pending_steps_);
        pending_steps_ -= whole;
        move_by(static_cast<std::ptrdiff_t>(whole) * direction);
        const bool finished = direction > 0 ? at_end() : position() == 0;
        direction_ = finished ? 0 : direction;
    }
}

void Timeline::draw(const Sketch& sketch, std::size_t history) {
    anchor_.reset();
    const std::size_t end = position();
    for (std::size_t index = end - std::min(end, history + 1); index < end; ++index) {
        const Step shown = step(index);
        const bool is_current = index + 1 == end;
        if (is_current && shown.anchor) {
            // Labels are placed in order, and this one matters most.
            anchor_ = sketch.to_world(*shown.anchor);
            std::vector<Label>& labels = sketch.list().labels;
            labels.insert(labels.begin(), {*anchor_, shown.values, color_of(shown.tone)});
        }
        if (shown.draw) {
            shown.draw(sketch, is_current);
        }
    }
}

} // namespace pg::app
