#pragma once

#include "app/game/query_log.hpp"

#include <utility>

namespace pg::app {

/// The time that a frame's queries take, averaged over enough frames that the figure can be read.
class QueryTime {
public:
    void add_frame(const QueryLog& log) {
        for (const LoggedQuery& logged : log) {
            sum_ += logged.seconds;
        }
        if (++frames_ == frames_averaged) {
            seconds_ = std::exchange(sum_, 0) / std::exchange(frames_, 0);
        }
    }

    [[nodiscard]] double seconds() const { return seconds_; }

private:
    static constexpr int frames_averaged = 10;

    int frames_ = 0;
    double sum_ = 0;
    double seconds_ = 0;
};

} // namespace pg::app
