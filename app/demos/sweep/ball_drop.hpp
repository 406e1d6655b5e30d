#pragma once

#include "app/world/world.hpp"

namespace pg::app {

/// The same shower of balls twice over, once for each way of testing them, to count how many go through the ground.
class BallDrop {
public:
    void release(const World& world, Vec3 ground, int count);
    void step(const World& world);
    void draw(Sketch sketch, BallTest shown, float blend) const;

    [[nodiscard]] std::size_t released() const { return runs_[0].balls.size(); }
    [[nodiscard]] std::size_t escapes(BallTest test) const {
        return static_cast<std::size_t>(std::ranges::count(runs_[static_cast<std::size_t>(test)].escaped, true));
    }

private:
    struct Run {
        std::vector<Ball> balls;
        std::vector<bool> escaped;
    };

    std::array<Run, 2> runs_;
    float seconds_left_ = 0;
};

} // namespace pg::app
