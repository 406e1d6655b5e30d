#pragma once

#include "app/draw/sketch.hpp"
#include "app/input/input.hpp"

#include <functional>

namespace pg::app {

/// Points that the mouse or a finger can drag. In each frame a demo calls `begin` and then adds them, always in the
/// same order.
class Handles {
public:
    /// Maps a ray in world space to a point, if it hits the surface.
    using Surface = std::function<std::optional<Vec3>(const Ray&)>;

    /// Points are given in `space`, whose scale must be uniform.
    void begin(const Input& input, const View& view, const Transform& space = {});

    // Each returns whether the mouse is moving it now.

    /// Moves in the plane that faces the camera or, by its three arms, along an axis.
    bool point(Vec3& position, std::string label = {});
    /// The same without the axis arms.
    bool grip(Vec3& position, std::string label = {});
    bool on_surface(Vec3& position, const Surface& surface, std::string label = {});

    /// Whether the mouse is on a handle, so that a click is not for the scene.
    [[nodiscard]] bool busy() const { return held_ || hovered_; }
    /// Whether a press at this point of the window would grab one.
    [[nodiscard]] bool is_near(Vec2 point) const { return nearest_to(point).has_value(); }
    /// Where they are in the window, without their arms.
    [[nodiscard]] std::vector<Vec2> places() const;
    void draw(Sketch sketch) const;

private:
    struct Knob {
        Vec3 at;
        Vec3 root; ///< Where its arm begins.
        std::string label;
    };

    [[nodiscard]] std::optional<std::size_t> nearest_to(Vec2 point) const;
    /// Adds a knob. If it is being dragged, returns the ray on which it should now lie.
    std::optional<Ray> offer(Knob knob);

    Input input_;
    View view_;
    Transform space_;
    std::vector<Knob> knobs_;
    std::optional<std::size_t> hovered_;
    std::optional<std::size_t> held_;
    Vec2 grab_offset_{0};
};

} // namespace pg::app
