#pragma once

#include "app/kit/camera_rig.hpp"
#include "app/kit/handles.hpp"
#include "app/kit/json.hpp"
#include "app/kit/panel.hpp"
#include "app/kit/timeline.hpp"
#include "app/query/query.hpp"
#include "app/world/world.hpp"

namespace pg::app {

/// What a frame can afford to draw. Demos thin their crowds and debug lines to fit, and say so.
struct DrawBudget {
    std::size_t instances = 40'000;
    std::size_t strokes = 24'000;
};

/// What `Demo::draw` is given.
struct Canvas {
    Sketch sketch; ///< In world space.
    View view;
    DrawBudget budget;
    float blend = 1;      ///< How far the frame is from the last step but one to the last.
    bool in_front = true; ///< False for an overlay beside another demo.
};

/// A demo's model. It calls the engine and fills the draw list, holds no algorithm of its own, and needs no window.
/// Each frame calls `handle`, `step` for each fixed step, `update`, `draw` and `panel`; an overlay gets the middle
/// three.
class Demo {
public:
    explicit Demo(World& world) : world_(world) {}
    Demo(const Demo&) = delete;
    Demo& operator=(const Demo&) = delete;
    virtual ~Demo() = default;

    /// All the state from which `update` can work out the rest.
    [[nodiscard]] virtual Settings settings() = 0;
    [[nodiscard]] virtual CameraRig opening_view() const = 0;
    /// A view that the demo wants now, as when its map has been replaced.
    [[nodiscard]] virtual std::optional<CameraRig> take_wanted_view() { return std::nullopt; }

    virtual void handle(const Input& input, const View& view) = 0;
    /// Lets the demo in front change how the keys drive the buggy in this step.
    virtual void drive(Driving& /*driving*/) {}
    /// Whether the movement keys are the demo's own, and not the buggy's.
    [[nodiscard]] virtual bool takes_movement_keys() const { return false; }
    virtual void step() {}
    /// Runs the demo's queries on its settings as they are now.
    virtual void update() = 0;
    virtual void draw(const Canvas& canvas) = 0;
    virtual void panel(Panel& panel) = 0;

    /// The answers of the last `update`. The same settings and world always give the same ones.
    [[nodiscard]] virtual Json results() const = 0;
    /// For the report: the results, and whatever else depends on the view.
    [[nodiscard]] virtual Json state(const View& /*view*/) const { return results(); }

    /// A demo that has nothing to do with the world is kept as it is when the level changes.
    [[nodiscard]] virtual bool depends_on_level() const { return true; }
    /// Asks the same questions again by brute force. None if the demo has no accelerated query, or it would take too
    /// long.
    [[nodiscard]] virtual std::optional<bool> agrees_with_brute_force() const { return std::nullopt; }
    /// The current query as a line for the `query` command, if it has that form.
    [[nodiscard]] virtual std::optional<Question> question() const { return std::nullopt; }
    /// Takes over a question from a file, if it is this demo's kind.
    virtual bool ask(const Question& /*question*/) { return false; }
    /// A complete program that runs the current query through the engine. By default, that of `question`.
    [[nodiscard]] virtual std::optional<std::string> as_program() const;

    Timeline timeline;

protected:
    /// Looks at a point of an exhibit's space, from `distance` in that space's units. Angles are in degrees.
    [[nodiscard]] static CameraRig orbit_around(const Transform& space, Vec3 focus, float distance, float yaw,
                                                float pitch) {
        return {CameraMode::orbit, space.to_world(focus), glm::radians(yaw), glm::radians(pitch),
                distance * space.scale.x};
    }
    /// A sketch in the exhibit's space. The island has a stage there; over a user's level this draws one.
    [[nodiscard]] Sketch on_stage(const Canvas& canvas) const;
    /// For handles that are dragged over the ground.
    [[nodiscard]] Handles::Surface ground(float lift = 0) const {
        return [this, lift](const Ray& ray) {
            const std::optional<SceneRayHit> hit = world_.scene().raycast(ray, {layer::ground});
            return hit ? std::optional(hit->point + world_up * lift) : std::nullopt;
        };
    }
    [[nodiscard]] std::function<std::string(BodyId)> body_names() const {
        return [this](BodyId body) { return world_.name_of(body); };
    }

    /// What queries in the world run against.
    [[nodiscard]] Filter level_filter(Search search = Search::accelerated) const {
        return {world_.level().query_layers, search};
    }

    /// What `question` runs against.
    [[nodiscard]] virtual Filter question_filter() const { return level_filter(); }

    World& world_;
    Handles handles_;
};

} // namespace pg::app
