#include "app/kit/timeline.hpp"

namespace pg::app {

void Timeline::show(Steps steps, std::size_t dropped) {
    const std::size_t size = steps.size();
    show(size, [steps = std::move(steps)](std::size_t index) { return steps[index]; }, dropped);
}

void Timeline::show(std::size_t size, std::function<Step(std::size_t)> step_at, std::size_t dropped) {
    step_at_ = std::move(step_at);
    size_ = size;
    dropped_ = dropped;
}

void Timeline::seek(std::size_t position) {
    position_ = position >= size_ ? the_end : position;
    direction_ = 0;
}

void Timeline::move_by(std::ptrdiff_t steps) {
    seek(static_cast<std::size_t>(std::max<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(position()) + steps, 0)));
}

void Timeline::jump_to(Tone tone, int direction) {
    for (auto next = static_cast<std::ptrdiff_t>(position()) + direction;
         next >= 1 && next <= static_cast<std::ptrdiff_t>(size_); next += direction) {
        if (step(static_cast<std::size_t>(next) - 1).tone == tone) {
            seek(static_cast<std::size_t>(next));
            return;
        }
    }
}

void Timeline::play(int direction) {
    if (direction > 0 ? at_end() : direction < 0 && position() == 0) {
        seek(direction > 0 ? 0 : size_);
    }
    direction_ = direction;
    steps_owed_ = 0;
}

void Timeline::advance(float seconds) {
    constexpr float slowest_steps_a_second = 3;
    constexpr float longest_play_seconds = 8;
    if (const int direction = direction_; direction != 0) {
        steps_owed_ += seconds * std::max(slowest_steps_a_second, static_cast<float>(size_) / longest_play_seconds);
        const float whole = std::floor(steps_owed_);
        steps_owed_ -= whole;
        move_by(static_cast<std::ptrdiff_t>(whole) * direction);
        const bool finished = direction > 0 ? at_end() : position() == 0;
        direction_ = finished ? 0 : direction;
    }
}

void Timeline::draw(Sketch sketch, std::size_t most) const {
    const std::size_t end = position();
    for (std::size_t index = end - std::min(end, most); index < end; ++index) {
        const Step shown = step(index);
        const Color color = color_of(shown.tone);
        if (index + 1 == end && !at_end()) {
            draw_mark(sketch, shown.mark, colors::ink, 6);
            draw_mark(sketch, shown.mark, color, 3.5F);
        } else {
            draw_mark(sketch, shown.mark, faded(color, shown.tone == Tone::rejected ? 0.4F : 0.8F), 1.3F);
        }
    }
}

void draw_mark(Sketch sketch, const Mark& mark, Color color, float width) {
    if (const auto* point = std::get_if<Vec3>(&mark)) {
        sketch.dot(*point, color, 4 + 2 * width);
    } else if (const auto* segment = std::get_if<Segment>(&mark)) {
        sketch.line(segment->a, segment->b, color, width + 1);
    } else if (const auto* triangle = std::get_if<Triangle>(&mark)) {
        sketch.solid(*triangle, faded(color, 0.3F));
        sketch.outline(*triangle, color, width);
    } else if (const auto* box = std::get_if<OrientedBox>(&mark)) {
        sketch.outline(*box, color, width);
    }
}

} // namespace pg::app
