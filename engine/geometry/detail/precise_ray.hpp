#pragma once

#include "engine/geometry/detail/interval.hpp"
#include "engine/geometry/ray.hpp"

namespace pg::detail {

/// A ray in double precision. The direction is not normalised, since that would round it and so shift its aim.
struct PreciseRay {
    DVec3 origin;
    DVec3 direction;
    double speed; ///< World units for each unit of t.
    float max_distance;

    explicit PreciseRay(const Ray& ray)
        : origin(ray.origin), direction(ray.direction), speed(glm::length(direction)), max_distance(ray.max_distance) {}

    [[nodiscard]] DVec3 at(double t) const { return origin + direction * t; }
    [[nodiscard]] DVec3 backwards() const { return unit_or(-direction, DVec3(world_up)); }

    /// The hit at `t`, unless that is behind the origin or beyond the end.
    [[nodiscard]] std::optional<RayHit> hit_at(double t, const DVec3& normal, auto& trace) const {
        if (t < 0) {
            return reject(trace, "The shape is behind the origin, by", -t * speed, at(t));
        }
        const auto distance = static_cast<float>(std::abs(t) * speed);
        if (distance > max_distance) {
            return reject(trace, "The ray ends short of the shape, by", distance - max_distance, at(t));
        }
        accept(trace, "Hit at distance", distance, at(t));
        // Adding zero turns -0 into 0.
        return RayHit{distance, at(t), Vec3(unit_or(normal, backwards())) + 0.0F};
    }

    /// The hit on a solid that the ray's line is in during `inside`, which is not empty.
    [[nodiscard]] std::optional<RayHit> enter(const Interval& inside, auto normal_at, auto& trace) const {
        if (inside.holds(0)) {
            note(trace, "The origin is inside, so the distance is", 0, origin);
            return hit_at(0, backwards(), trace);
        }
        const double t = inside.leave < 0 ? inside.leave : inside.enter;
        return hit_at(t, normal_at(at(t)), trace);
    }

    /// Records where the line enters and leaves a part of a shape.
    void note_interval(auto& trace, std::string_view enters, std::string_view leaves, const Interval& interval) const {
        if (std::isfinite(interval.enter)) {
            note(trace, enters, interval.enter * speed, at(interval.enter));
            note(trace, leaves, interval.leave * speed, at(interval.leave));
        }
    }
};

} // namespace pg::detail
