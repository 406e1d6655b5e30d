#pragma once

#include "engine/convex/detail/convex.hpp"
#include "engine/convex/events.hpp"
#include "engine/geometry/detail/interval.hpp"
#include "engine/geometry/portable_math.hpp"

namespace pg::detail {

/// A point of a Minkowski difference, and the point of the second shape that it came from.
struct SupportPoint {
    DVec3 point{0};
    DVec3 on_second{0};
};

/// The Minkowski difference of two cores, first minus second. Each support point gives a lower bound on their
/// distance, along its direction. This keeps the greatest bound, which is the answer, so rounding in GJK or EPA can
/// make a distance too small but never too large.
class MinkowskiDifference {
public:
    MinkowskiDifference(const ConvexD& first, const ConvexD& second) : first_(first), second_(second) {}

    /// Its farthest point along a unit direction.
    SupportPoint support(const DVec3& direction) {
        const DVec3 on_first = first_.support(direction) + shift_;
        const DVec3 on_second = second_.support(-direction);
        noise_ = std::max(noise_, tolerance::support_noise * (max_abs(on_first) + max_abs(on_second)));
        if (const double gap = -glm::dot(on_first - on_second, direction); gap > gap_) {
            gap_ = gap;
            normal_ = -direction;
        }
        return {on_first - on_second, on_second};
    }

    /// Puts the first shape this far from where it was given, and forgets the best plane.
    void move_to(const DVec3& shift) {
        shift_ = shift;
        gap_ = -forever;
    }

    /// A cylinder's side and caps give whole lines and discs of nearest points, on which GJK and EPA converge only
    /// slowly. This tries their normals directly.
    void try_cylinder_normals() {
        for (const CylinderD* cylinder : {first_.cylinder(), second_.cylinder()}) {
            if (cylinder != nullptr) {
                const DVec3 normal = normal_;
                support(glm::dot(cylinder->axis, normal) > 0 ? -cylinder->axis : cylinder->axis);
                for (const DVec3& outwards : {normal, first_.center() + shift_ - second_.center()}) {
                    support(-unit_or(glm::cross(glm::cross(cylinder->axis, outwards), cylinder->axis), normal));
                }
            }
        }
    }

    /// Where the depth is nearly the same all round a cylinder, EPA runs out of corners before it can tell the least.
    /// This samples the directions perpendicular to the axis, and refines the best.
    void search_around_cylinders() {
        for (const CylinderD* cylinder : {first_.cylinder(), second_.cylinder()}) {
            double best_angle = 0;
            for (double step = pi / 16; cylinder != nullptr && step > tolerance::parallel; step /= 16) {
                const DVec3 zero = any_perpendicular(cylinder->axis);
                const double middle = best_angle;
                double least = forever;
                for (int i = -16; i < 16; ++i) {
                    const double angle = middle + step * i;
                    const DVec3 direction =
                        zero * portable::cos(angle) + glm::cross(cylinder->axis, zero) * portable::sin(angle);
                    const double depth = glm::dot(support(direction).point, direction);
                    if (depth < least) {
                        best_angle = angle;
                        least = depth;
                    }
                }
            }
        }
    }

    [[nodiscard]] const ConvexD& first() const { return first_; }
    [[nodiscard]] const ConvexD& second() const { return second_; }
    [[nodiscard]] const DVec3& shift() const { return shift_; }
    /// The widest gap that has been found, along `normal`. Negative while every plane has overlap.
    [[nodiscard]] double gap() const { return gap_; }
    /// From the second shape towards the first.
    [[nodiscard]] const DVec3& normal() const { return normal_; }
    /// The rounding error of a support point, in metres.
    [[nodiscard]] double noise() const { return noise_; }
    [[nodiscard]] double curvature_radius() const {
        return std::max(first_.curvature_radius(), second_.curvature_radius());
    }

private:
    const ConvexD& first_;
    const ConvexD& second_;
    DVec3 shift_{0};
    double gap_ = -forever;
    DVec3 normal_{world_up};
    double noise_ = 0;
};

[[nodiscard]] inline ConvexEvent event_at(ConvexEvent::Kind kind, double value, const DVec3& direction,
                                          const SupportPoint& at) {
    return {kind,           static_cast<float>(value),     Vec3(direction),
            Vec3(at.point), Vec3(at.point + at.on_second), Vec3(at.on_second)};
}

} // namespace pg::detail
