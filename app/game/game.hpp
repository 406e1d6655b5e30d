#pragma once

#include "app/game/autopilot.hpp"
#include "app/game/ball.hpp"
#include "app/game/breakage.hpp"
#include "app/game/buggy.hpp"
#include "app/game/effects.hpp"
#include "app/game/playground.hpp"
#include "app/game/target.hpp"
#include "app/settings/settings.hpp"
#include "app/world/world.hpp"
#include <functional>

namespace pg::app {

/// What a ray from the camera or the gun hits first.
struct AimHit {
    Vec3 point{0}; ///< Far along the ray if it hits nothing.
    Vec3 normal = world_up;
    std::optional<std::size_t> target;
    std::optional<Part> solid;
    std::optional<std::size_t> loose_prop{}; ///< If the solid is a crate or a barrel.
};

enum class Throw : std::uint8_t {
    lob,  ///< In a high arc.
    fast, ///< Nearly straight, and several times a wall's thickness in each step.
};

/// Where the buggy respawns.
struct Checkpoint {
    Vec3 position{0};
    float heading = 0;
};

/// Why the buggy respawned.
enum class RespawnCause : std::uint8_t { asked, fell, sank };

struct Respawns {
    int count = 0;
    RespawnCause last = RespawnCause::asked;
    float seconds_since = infinity;
};

/// The buggy, its gun and the targets, which are props of a world. It runs without a window.
class Game {
public:
    /// Replaces the world's props with its own. The world must outlive it, and so must its level.
    explicit Game(World& world);

    /// All that moves, as it is at one instant. The score is no part of it.
    struct Moment {
        Buggy buggy;
        std::vector<Target> targets;
        std::vector<Ball> balls;
        LooseProps loose_props;
        Effects effects;
        std::optional<float> sinking_for;
        Vec3 aim;
        float time;
    };
    [[nodiscard]] Moment moment() const {
        return {buggy_, targets_, balls_, loose_props_, effects_, sinking_for_, aim, time_};
    }
    void return_to(Moment moment);

    /// Moves the buggy there, and its checkpoint with it.
    void put_buggy_at(Vec3 ground);
    /// Restarts the game.
    void reset();
    void respawn_buggy(RespawnCause why = RespawnCause::asked);
    /// Until `reset`, the level's targets are at these spots, one each, and stay down once they are hit. The ramp is
    /// taken away if it is on the route.
    void lay_out_course(std::span<const TargetSpot> spots, std::span<const Vec3> route);
    /// Takes the ramp, the crates and the barrels out of the world, or puts them back. Other demos query only the
    /// level, and would seem to pass through them.
    void show_playground(bool is_shown);
    /// Any steering or throttle takes over from the autopilot.
    void step(const Driving& driving);
    /// Starts the autopilot. Returns whether it found a route.
    bool send_buggy_to(Vec3 goal) { return fresh_autopilot().send(buggy_, goal, !broken.clearance); }

    /// Tests the ray against everything solid, and against the sphere of each target that is up.
    [[nodiscard]] AimHit sight(Purpose purpose, const Ray& ray) const;
    /// The ray from the gun through `aim`.
    [[nodiscard]] Ray line_of_fire() const;
    AimHit fire_gun();
    /// The same, without counting the shot or its hit.
    AimHit show_shot();
    void throw_ball(Throw kind = Throw::lob);
    /// The ball that `throw_ball` would throw now.
    [[nodiscard]] Ball next_ball(Throw kind) const;

    /// Draws the route, the balls and the effects; the world draws the props. `interpolation` runs from 0 to 1 between
    /// the last two fixed steps.
    void draw(Sketch sketch, float interpolation) const;
    /// The buggy's interpolated transform, without the sway of its suspension.
    [[nodiscard]] Transform drawn_buggy(float interpolation) const {
        return interpolate(previous_buggy_, buggy_.body(), interpolation);
    }

    /// The state that a case keeps. Call `settings_changed` after assigning to it.
    [[nodiscard]] Settings settings();
    void settings_changed();

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const Level& level() const { return world_.level(); }
    [[nodiscard]] float scale() const { return world_.scale(); }
    [[nodiscard]] const Buggy& buggy() const { return buggy_; }
    [[nodiscard]] const Autopilot& autopilot() const { return *autopilot_; }
    [[nodiscard]] const std::vector<Target>& targets() const { return targets_; }
    [[nodiscard]] const std::vector<Ball>& balls() const { return balls_; }
    [[nodiscard]] const std::vector<LooseProp>& loose_props() const { return loose_props_.all(); }
    [[nodiscard]] const Effects& effects() const { return effects_; }
    [[nodiscard]] const Respawns& respawns() const { return respawns_; }
    [[nodiscard]] bool is_buggy_sinking() const { return sinking_for_.has_value(); }
    [[nodiscard]] GameQueries queries() const {
        return GameQueries(world_.scene(), log, broken.tree ? Search::brute_force : Search::accelerated);
    }
    /// The rotation that looks at `aim`. A shot always goes that way.
    [[nodiscard]] Quat gun_rotation() const;
    /// Where the barrel points, as it turns after the aim.
    [[nodiscard]] Vec3 barrel_direction() const;
    [[nodiscard]] float time() const { return time_; }
    [[nodiscard]] int shots() const { return shots_; }
    [[nodiscard]] int hits() const { return hits_; }

    /// Where the buggy should go for a click: the clicked point, moved clear of any wall, rock or tree.
    [[nodiscard]] Vec3 parking_spot(const RayHit& clicked) const;

    Vec3 aim{0}; ///< What the gun looks at.
    Checkpoint checkpoint;
    Breakage broken;
    QueryLog* log = nullptr; ///< If set, each query of the game is appended to it.

private:
    /// The autopilot, made again if the level has been edited since it planned.
    Autopilot& fresh_autopilot();
    void place_targets(std::span<const TargetSpot> spots);
    /// Brings the bodies of the buggy and the targets up to date.
    void place_actors();
    /// The same after a jump in time or place, which drawing must not interpolate across.
    void place_actors_at_once();
    [[nodiscard]] bool is_playground_in_play() const { return has_playground_ && shows_playground_; }
    void place_playground();
    void put_buggy_at_checkpoint();
    void knock_down(std::size_t target, Vec3 struck_at);
    void step_buggy(const Driving& driving);
    /// Turns the turret towards the aim for one step, or with an infinite rate all the way.
    void turn_turret(float rate);
    void step_balls();
    /// Lets a ball hit a target, a crate or a barrel on one straight leg of its step.
    void strike_along(Ball& ball, const Segment& leg);

    World& world_;
    BodyId first_post_body_ = 0;
    BodyId first_buggy_body_ = 0;
    BodyId first_loose_body_ = 0;
    std::optional<BodyId> ramp_body_;
    bool has_playground_ = true; ///< A case can be without it.
    bool shows_playground_ = true;
    bool is_ramp_in_the_way_ = false;
    Buggy buggy_;
    Transform previous_buggy_;
    /// The up vector from `settings`, until `settings_changed`. Without it, the buggy settles on the ground.
    std::optional<Vec3> assigned_top_;
    std::unique_ptr<Autopilot> autopilot_;
    std::uint64_t autopilot_edits_ = 0;
    std::vector<Target> targets_;
    std::vector<Ball> balls_;
    LooseProps loose_props_;
    Effects effects_;
    bool targets_return_ = true;
    Respawns respawns_;
    std::optional<float> sinking_for_; ///< Seconds since the buggy went into the sea.
    Vec2 turret_{0};                   ///< Its heading and pitch.
    float barrel_kick_ = 0;
    float time_ = 0;
    int shots_ = 0;
    int hits_ = 0;
};

} // namespace pg::app
