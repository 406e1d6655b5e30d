#pragma once

#include "app/draw/sketch.hpp"
#include "engine/bake/path_finder.hpp"
#include "engine/character/character.hpp"

namespace pg::app {

/// A dozen characters who walk back and forth between two points, and search again when their paths go stale. They pass
/// through one another, since a navigation mesh does no local avoidance.
class Walkers {
public:
    void step(const Scene& scene, PathFinder& finder, const Segment& ends);
    void clear() { *this = {}; }
    void draw(const Sketch& sketch) const;

    /// How many times a walker has had to search again.
    [[nodiscard]] int detours() const { return detours_; }

private:
    struct Member {
        Character character;
        bool is_returning = false;
        Vec3 goal{infinity};
        NavPath path{};
        PathFollower follower{};
        float heading = 0;
    };

    std::vector<Member> members_;
    int steps_ = 0;
    int detours_ = 0;
};

} // namespace pg::app
