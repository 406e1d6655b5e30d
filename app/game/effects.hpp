#pragma once

#include "app/draw/sketch.hpp"
#include "app/game/ball.hpp"
#include "app/game/buggy.hpp"
#include "engine/geometry/random.hpp"

#include <deque>

namespace pg::app {

/// Dust, tracks, sparks and the like. They change nothing in the game, and a case does not keep them.
class Effects {
public:
    explicit Effects(float scale = 1) : scale_(scale) {}

    void step(GameQueries queries);
    /// Leaves the tracks and dust of the buggy's last step.
    void follow(const Buggy& buggy);
    /// A muzzle flash, a tracer, and sparks where it ends.
    void shot(const Segment& tracer);
    /// A streak behind a ball that is too fast to be seen.
    void trail(const Segment& leg);
    /// Shows for a while where a ball went through a surface.
    void mark_tunnelling(Vec3 place);
    /// The piece flies away from `blast`, and bounces.
    void throw_piece(const Transform& piece, Vec3 blast);
    void sparks(Vec3 place, int count);
    void splash(Vec3 place);

    void draw(const Sketch& sketch, float interpolation) const;
    [[nodiscard]] const std::vector<Ball>& pieces() const { return pieces_; }

private:
    /// Sizes and speeds are at a scale of 1.
    struct Look {
        Color color;
        Style style;
        float size;
        float lifetime;
        float pull; ///< The fraction of gravity that acts on it.
    };
    struct Particle {
        Vec3 position;
        Vec3 velocity;
        Look look;
        float age = 0;
    };
    struct Tracer {
        Segment line;
        float age = 0;
    };

    /// Each particle has `velocity`, and up to `spread` more in any direction.
    void burst(Vec3 place, int count, Vec3 velocity, float spread, const Look& look);
    void lay_track(std::size_t wheel, const RayHit& ground);

    float scale_;
    Random random_{1};
    std::vector<Particle> particles_;
    std::vector<Tracer> tracers_;
    std::vector<Tracer> trails_;
    std::optional<Tracer> tunnelling_; ///< Its line has no length.
    std::vector<Ball> pieces_;
    std::deque<Transform> tracks_; ///< Oldest first.
    std::array<std::optional<Vec3>, 4> track_ends_;
};

} // namespace pg::app
