#pragma once

#include "app/draw/sketch.hpp"
#include "app/kit/settings.hpp"
#include "app/world/autopilot.hpp"
#include "app/world/ball.hpp"
#include "app/world/buggy.hpp"
#include "app/world/target.hpp"

namespace pg::app {

/// What a ray from the camera or the gun meets first.
struct Sighting {
    Vec3 point{0}; ///< Far along the ray if it meets nothing.
    Vec3 normal = world_up;
    std::optional<std::size_t> target;
    std::optional<Part> solid;
};

/// A tracer and its burst, or a burst alone.
struct Flash {
    Segment tracer;
    bool hit_target = false;
    float age = 0;
};

/// The live range that every demo shares. It runs without a window.
class World {
public:
    /// The assets must outlive it.
    World(const Assets& assets, Level level);

    /// Starts afresh on another level.
    void set_level(Level level);
    /// Back to how it began.
    void reset();
    void respawn_buggy();
    /// Any steering or throttle takes over from the autopilot.
    void step(const Driving& driving);
    /// Returns whether there is a way.
    bool send_buggy_to(Vec3 goal) { return autopilot_->send(buggy_, goal); }

    /// Tests the ray against everything solid, and against the sphere of each target that is up.
    [[nodiscard]] Sighting sight(const Ray& ray) const;
    /// From the gun to `aim`, and on.
    [[nodiscard]] Ray line_of_fire() const;
    Sighting fire_gun();
    void lob_ball();
    /// The ball that `lob_ball` would throw now.
    [[nodiscard]] Ball next_ball() const;

    /// `blend` is how far the frame is from the last step but one to the last.
    void draw(Sketch sketch, float blend) const;
    [[nodiscard]] Transform drawn_transform(BodyId body, float blend) const;
    [[nodiscard]] Transform drawn_buggy(float blend) const { return drawn_transform(first_buggy_body_, blend); }

    /// The state that a case keeps. Call `settings_changed` after assigning to it.
    [[nodiscard]] Settings settings();
    void settings_changed();

    [[nodiscard]] const Assets& assets() const { return assets_; }
    [[nodiscard]] const Level& level() const { return level_; }
    [[nodiscard]] float scale() const { return level_.scale; }
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const std::string& name_of(BodyId body) const { return things_[body].name; }
    [[nodiscard]] const Buggy& buggy() const { return buggy_; }
    [[nodiscard]] const Autopilot& autopilot() const { return *autopilot_; }
    [[nodiscard]] const std::vector<Target>& targets() const { return targets_; }
    [[nodiscard]] const std::vector<Ball>& balls() const { return balls_; }
    [[nodiscard]] Quat gun_rotation() const;
    [[nodiscard]] float time() const { return time_; }
    [[nodiscard]] int shots() const { return shots_; }
    [[nodiscard]] int hits() const { return hits_; }

    /// The ground straight below a point, or else straight above it.
    [[nodiscard]] std::optional<Vec3> ground_near(Vec3 point) const;
    /// A point given in the space of the buggy at its start, put on the ground there if there is any.
    [[nodiscard]] Vec3 ground_ahead(Vec3 offset) const;
    /// A click on or right beside a wall, rock or tree means next to it. Anywhere else it means just there.
    [[nodiscard]] Vec3 standing_room(const SceneRayHit& clicked) const;

    Vec3 aim{0}; ///< What the gun looks at.

private:
    /// What goes with each body of the scene, under the same id.
    struct Thing {
        std::string name;
        SharedVisual visual;
        Style style = Style::actor;
        Transform previous{};
        Color tint{1};
    };

    BodyId add(const Prop& prop, Style style);
    /// Brings the bodies of the buggy and the targets up to date.
    void place_actors();
    void knock_down(std::size_t target);
    void step_balls();
    void draw_flash(Sketch sketch, const Flash& flash) const;

    const Assets& assets_;
    Level level_;
    Scene scene_;
    std::vector<Thing> things_;
    BodyId first_buggy_body_ = 0;
    Buggy buggy_;
    std::unique_ptr<Autopilot> autopilot_;
    std::vector<Target> targets_;
    std::vector<Ball> balls_;
    std::vector<Flash> flashes_;
    float time_ = 0;
    int shots_ = 0;
    int hits_ = 0;
};

} // namespace pg::app
