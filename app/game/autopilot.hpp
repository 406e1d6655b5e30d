#pragma once

#include "app/draw/sketch.hpp"
#include "app/game/driver.hpp"
#include "engine/bake/path_finder.hpp"
#include "engine/navigation/clearance.hpp"

namespace pg::app {

/// Drives the buggy to a goal: in a straight line if that is clear, and otherwise along a path on a navigation mesh.
class Autopilot {
public:
    enum class State : std::uint8_t { idle, driving, arrived, unreachable };

    /// The scene must outlive it.
    Autopilot(const Scene& scene, const Level& level);

    /// Returns whether a route was found. Unless it `checks_clearance`, the route is the straight line.
    bool send(const Buggy& buggy, Vec3 goal, bool checks_clearance);
    void stop() { enter(State::idle); }
    /// Call it when a fixed body has come or gone. The next route bakes again.
    void forget_mesh() {
        finder_.reset();
        corridor_.clear();
    }
    /// The controls for one step. None unless the autopilot is driving.
    [[nodiscard]] std::optional<Driving> drive(const Buggy& buggy);

    [[nodiscard]] State state() const { return state_; }
    /// Draws the route while it is being followed, or with `always` also afterwards.
    void draw(Sketch sketch, bool always) const;

    /// The clearance that the buggy needs on a straight leg, with a margin for its steering.
    [[nodiscard]] static ClearanceSettings body(float scale);

private:
    void enter(State state);
    bool plan(const Buggy& buggy);
    /// Empty if there is no route.
    [[nodiscard]] std::vector<Vec3> waypoints_from(Vec3 start);

    const Scene& scene_;
    Aabb dry_land_;
    std::optional<PathFinder> finder_; ///< Baked when it is first needed.
    float scale_;
    State state_ = State::idle;
    float in_state_for_ = 0;
    Vec3 goal_{0};
    std::optional<Driver> driver_; ///< None if there is no route.
    std::vector<PolygonId> corridor_;
    float nearest_ = infinity; ///< The least distance that has been left to go.
    float stalled_for_ = 0;
    float reversing_for_ = 0;
    int retries_ = 0;
    bool checks_clearance_ = true;
};

} // namespace pg::app
