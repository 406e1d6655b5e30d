#pragma once

#include "engine/convex/detail/minkowski_difference.hpp"

namespace pg::detail {

/// A face of the Minkowski difference of two polytopes, where a corner meets a face or two edges cross. While the
/// origin projects into it, their separation is linear in the shape's position.
class DifferenceFace {
public:
    /// Its points are `origin` plus a multiple of each of two steps, within their limits.
    struct Side {
        SupportPoint step;
        Interval limits;
    };

    /// The two multiples add up to at most `max_sum`, which makes a triangle of a parallelogram. `normal` and `feature`
    /// are those of the separation.
    DifferenceFace(const SupportPoint& origin, const std::array<Side, 2>& sides, double max_sum, const DVec3& normal,
                   Feature feature)
        : origin_(origin), sides_(sides), max_sum_(max_sum), normal_(normal), feature_(feature) {
        const DVec3 area = glm::cross(sides[0].step.point, sides[1].step.point);
        const double scale = 1 / length_squared(area);
        gradients_ = {glm::cross(area, sides[1].step.point) * scale, glm::cross(sides[0].step.point, area) * scale};
    }

    /// The fraction of the motion at which its plane comes to `gap`. Not positive if it starts nearer, or does not
    /// close.
    [[nodiscard]] double fraction_at(double gap, const DVec3& motion) const {
        const double closing = -glm::dot(normal_, motion);
        return closing > 0 ? (glm::dot(origin_.point, normal_) - gap) / closing : 0;
    }

    /// The separation when the shape has moved by `shift`. None if the origin does not project into the face.
    [[nodiscard]] std::optional<Separation> separation_at(const DVec3& shift) const {
        const DVec3 apart = origin_.point + shift;
        const double first = glm::dot(gradients_[0], apart);
        const double second = glm::dot(gradients_[1], apart);
        if (!sides_[0].limits.contains(first) || !sides_[1].limits.contains(second) || first + second > max_sum_) {
            return std::nullopt;
        }
        return Separation{glm::dot(apart, normal_),
                          origin_.on_second + sides_[0].step.on_second * first + sides_[1].step.on_second * second,
                          normal_, feature_};
    }

private:
    SupportPoint origin_;
    std::array<Side, 2> sides_;
    double max_sum_;
    DVec3 normal_;
    Feature feature_;
    std::array<DVec3, 2> gradients_; ///< Of the two multiples at the nearest point, as the shape moves.
};

/// What a short cut has found out about a cast. With neither answer, it is left to GJK. So is every tie, such as a face
/// on a face, so that the same contact point is chosen with or without the short cut.
struct CastEntry {
    bool stays_clear = false;             ///< The distance stays above the given gap, up to the given limit.
    std::optional<DifferenceFace> face{}; ///< The face through which the origin enters the difference.
};

} // namespace pg::detail
