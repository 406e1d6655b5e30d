#include "engine/convex/detail/portal.hpp"

namespace pg::detail {
namespace {

/// A search that takes longer, as it can by cycling on a tie, is left to GJK.
constexpr int max_portal_steps = 40;
/// A multiple of `tolerance::support_noise`. A portal's normal adds rounding of its own.
constexpr double portal_noise = 8;
/// A portal that is thinner than this fraction of its length may lie along two parallel edges.
constexpr double least_portal_width = 1e-4;

int dimension_of(Feature feature) {
    return static_cast<int>(feature.kind != Feature::Kind::corner) +
           static_cast<int>(feature.kind == Feature::Kind::face);
}

/// A polytope's own Y axis, at any length, or the world's for a triangle. Zero for any other shape.
DVec3 up_axis_of(const ConvexD& convex) {
    if (const HullD* hull = convex.hull()) {
        return hull->axes[1];
    }
    if (const BoxD* box = convex.box()) {
        return box->axes[1];
    }
    return convex.triangle() != nullptr ? DVec3(world_up) : DVec3(0);
}

class PortalSearch {
public:
    PortalSearch(const ConvexD& shape, const DVec3& motion, const ConvexD& obstacle, double gap, double limit)
        : shape_(shape), obstacle_(obstacle), motion_(motion), gap_(gap), limit_(limit) {}

    CastEntry run() {
        const bool is_found = find_portal() && refine_portal();
        return {stays_clear_, is_found ? face() : std::nullopt};
    }

private:
    /// A polytope's support function takes a direction of any length. Each point is also tried as a separating plane.
    SupportPoint support(const DVec3& direction) {
        const DVec3 on_second = obstacle_.support(-direction);
        const DVec3 point = shape_.support(direction) - on_second;
        const double reach = glm::dot(point, direction);
        const double rounding = tolerance::noise * (max_abs(point) + max_abs(on_second));
        const double farthest = std::max(reach, reach + glm::dot(motion_, direction) * limit_);
        stays_clear_ = farthest < -(gap_ + rounding) * glm::length(direction);
        return {point, on_second};
    }

    /// Positive if the origin is to the left of the edge, as seen against the motion.
    [[nodiscard]] double side_of(const SupportPoint& from, const SupportPoint& to) const {
        return glm::dot(glm::cross(motion_, from.point), to.point);
    }

    /// GJK in the plane across the motion. It leaves the corners counter-clockwise round the origin.
    bool find_portal() {
        auto& [a, b, c] = corners_;
        const DVec3 between = obstacle_.center() - shape_.center();
        a = support(between);
        if (stays_clear_ || glm::dot(a.point, between) >= -gap_ * glm::length(between)) {
            return false; // They may start in contact, which GJK finds sooner.
        }
        const auto passes_origin = [this](SupportPoint& corner, const DVec3& direction) {
            corner = support(direction);
            return !stays_clear_ && glm::dot(corner.point, direction) > 0;
        };
        if (!passes_origin(b, glm::cross(motion_, glm::cross(motion_, a.point)))) {
            return false;
        }
        if (side_of(a, b) < 0) {
            std::swap(a, b);
        }
        for (int step = 0; step < max_portal_steps && passes_origin(c, glm::cross(motion_, b.point - a.point));
             ++step) {
            if (side_of(b, c) < 0) {
                a = c;
            } else if (side_of(c, a) < 0) {
                b = c;
            } else {
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] DVec3 area() const {
        return glm::cross(corners_[1].point - corners_[0].point, corners_[2].point - corners_[0].point);
    }

    /// Returns whether the portal ends in a face of the difference.
    bool refine_portal() {
        for (int step = 0; step < max_portal_steps; ++step) {
            const DVec3 forwards = area();
            const SupportPoint found = support(forwards);
            if (stays_clear_) {
                return false;
            }
            DVec3 heights;
            std::array<unsigned, 3> is_left{};
            for (int i = 0; i < 3; ++i) {
                heights[i] = glm::dot(found.point - corners_[i].point, forwards);
                is_left[i] = static_cast<unsigned>(side_of(corners_[i], found) > 0);
            }
            const double noise =
                portal_noise * tolerance::support_noise * (max_abs(found.point) + max_abs(found.on_second));
            if (std::min({heights.x, heights.y, heights.z}) <= noise * glm::length(forwards)) {
                return true;
            }
            // The new point splits the portal in three. Keep the part that the origin's path goes through.
            corners_[(is_left[0] & ~is_left[2]) + 2 * (is_left[1] & ~is_left[0])] = found;
        }
        return false;
    }

    /// None for a tie. The contact is one point only if the two features have two dimensions between them.
    [[nodiscard]] std::optional<DifferenceFace> face() const {
        const SupportPoint& origin = corners_[0];
        const auto side_to = [&](const SupportPoint& corner) {
            return DifferenceFace::Side{{corner.point - origin.point, corner.on_second - origin.on_second}, {0, 1}};
        };
        const std::array sides{side_to(corners_[1]), side_to(corners_[2])};
        const double size = glm::length(area());
        if (size <= least_portal_width * (length_squared(sides[0].step.point) + length_squared(sides[1].step.point))) {
            return std::nullopt;
        }
        const DVec3 normal = area() * (-1 / size);
        const Feature feature = obstacle_.supporting_feature(normal);
        if (dimension_of(feature) + dimension_of(shape_.supporting_feature(-normal)) != 2) {
            return std::nullopt;
        }
        return std::make_optional<DifferenceFace>(origin, sides, 1, normal, feature);
    }

    const ConvexD& shape_;
    const ConvexD& obstacle_;
    DVec3 motion_;
    double gap_;
    double limit_;
    std::array<SupportPoint, 3> corners_;
    bool stays_clear_ = false; ///< Whether the last support point showed that.
};

} // namespace

bool suits_portal(const ConvexD& shape, const ConvexD& obstacle) {
    if (shape.hull() == nullptr && obstacle.hull() == nullptr) {
        return false;
    }
    const DVec3 first = up_axis_of(shape);
    const DVec3 second = up_axis_of(obstacle);
    return length_squared(glm::cross(first, second)) >
           squared(tolerance::small_angle) * length_squared(first) * length_squared(second);
}

[[gnu::flatten]] CastEntry portal_entry(const ConvexD& shape, const DVec3& motion, const ConvexD& obstacle, double gap,
                                        double limit) {
    return PortalSearch(shape, motion, obstacle, gap, limit).run();
}

} // namespace pg::detail
