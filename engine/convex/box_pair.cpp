#include "engine/convex/detail/box_pair.hpp"

#include <bit>

namespace pg::detail {
namespace {

/// Most pairs that are apart take one or two, and a few cycle.
constexpr int max_newton_steps = 8;
/// As a fraction of the coordinates. Over a shorter distance, the line between two points is too rough to be a normal.
constexpr double least_newton_distance = 1e-4;
/// A multiple of `tolerance::support_noise`, for the several products in a step.
constexpr double newton_noise = 16;

// The two axes that span each face of the difference. The shape's are 0 to 2, and the obstacle's 3 to 5.
constexpr std::array<std::uint8_t, 15> first_spanning_axis{4, 5, 3, 1, 2, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2};
constexpr std::array<std::uint8_t, 15> second_spanning_axis{5, 3, 4, 2, 0, 1, 3, 4, 5, 3, 4, 5, 3, 4, 5};

/// A number for each of those faces: the obstacle's three, the shape's three, and three for each edge of the shape.
using PerFace = std::array<DVec3, 5>;

DVec3 clamped_to(const DVec3& point, const DVec3& half_size) {
    const auto clamped = [&](int axis) { return std::min(std::max(point[axis], -half_size[axis]), half_size[axis]); };
    return {clamped(0), clamped(1), clamped(2)};
}

/// Chosen by index, as a branch would be mispredicted.
double one_unless_zero(double value) { return std::array{0.0, 1.0}[static_cast<std::size_t>(std::abs(value) > 0)]; }

/// Bit `i` is set where component `i` is at most `limit`.
unsigned bits_at_most(const DVec3& values, double limit) {
    return static_cast<unsigned>(values.x <= limit) | static_cast<unsigned>(values.y <= limit) << 1U |
           static_cast<unsigned>(values.z <= limit) << 2U;
}

double largest_of(const PerFace& values) {
    double most = -forever;
    for (const DVec3& three : values) {
        most = std::max({three.x, three.y, three.z, most});
    }
    return most;
}

/// Bit `i` is set where face `i` has at least that value.
unsigned faces_reaching(const PerFace& values, double least) {
    unsigned faces = 0;
    for (std::size_t group = 0; group < values.size(); ++group) {
        faces |= bits_at_most(-values[group], -least) << (3 * group);
    }
    return faces;
}

/// The feature of a box that is perpendicular to a normal, from the bits of the axes that are.
Feature box_feature(unsigned perpendicular) {
    using enum Feature::Kind;
    return {std::array{corner, edge, edge, face, edge, face, face, face}[perpendicular]};
}

/// Whether three or more bits are set. That many axes in the plane of a contact leave its point free to move.
bool is_tie(unsigned perpendicular) {
    perpendicular &= perpendicular - 1;
    return (perpendicular & (perpendicular - 1)) != 0;
}

/// The shape's axes in the obstacle's frame.
DMat3 relative_axes(const ConvexD& shape, const ConvexD& obstacle) {
    const DMat3& first = shape.box()->axes;
    const DMat3& second = obstacle.box()->axes;
    return {first[0] * second, first[1] * second, first[2] * second};
}

bool has_parallel_axes(const DMat3& relative) {
    const auto is_parallel = [](const DVec3& axis) { return max_abs(axis) > 1 - squared(tolerance::small_angle) / 2; };
    return is_parallel(relative[1]) || is_parallel(relative[0]) || is_parallel(relative[2]);
}

/// Two boxes that have no parallel axes. `axes` is their `relative_axes`.
class BoxPair {
public:
    BoxPair(const ConvexD& shape, const ConvexD& obstacle, const DMat3& axes);

    [[nodiscard]] std::optional<Separation> separation() const;
    [[nodiscard]] CastEntry entry(const DVec3& motion, double gap, double limit) const;

private:
    /// For boxes that overlap or nearly touch.
    [[nodiscard]] std::optional<Separation> separation_on_best_axis() const;
    /// The dot product with each face's normal. The normal of two edges is their cross product, at its own length.
    [[nodiscard]] PerFace projections(const DVec3& vector) const;
    /// How far the difference reaches from its centre along each of those normals.
    [[nodiscard]] PerFace reaches() const;
    /// Of the two opposite faces with that number, the one whose separation has its normal along `outwards`. None for
    /// a tie.
    [[nodiscard]] std::optional<DifferenceFace> face(int number, const DVec3& outwards) const;

    const ConvexD& shape_;
    const ConvexD& obstacle_;
    // The shape, in the obstacle's frame and about its centre.
    DMat3 axes_;
    DVec3 center_;
    DVec3 half_size_;

    DVec3 obstacle_half_size_;
    double scale_; ///< About the largest coordinate of the two in that frame.
};

BoxPair::BoxPair(const ConvexD& shape, const ConvexD& obstacle, const DMat3& axes)
    : shape_(shape), obstacle_(obstacle), axes_(axes) {
    const BoxD& first = *shape.box();
    const BoxD& second = *obstacle.box();
    center_ = (first.center() + shape.shift() - second.center() - obstacle.shift()) * second.axes;
    half_size_ = (first.high - first.low) * 0.5;
    obstacle_half_size_ = (second.high - second.low) * 0.5;
    scale_ = max_abs(magnitudes(center_) + half_size_ + obstacle_half_size_);
}

PerFace BoxPair::projections(const DVec3& vector) const {
    return {vector, vector * axes_, glm::cross(axes_[0], vector), glm::cross(axes_[1], vector),
            glm::cross(axes_[2], vector)};
}

PerFace BoxPair::reaches() const {
    const DMat3 spans(magnitudes(axes_[0]), magnitudes(axes_[1]), magnitudes(axes_[2]));
    const DVec3& half = obstacle_half_size_;
    const auto of_edges = [&](int axis) {
        const int next = (axis + 1) % 3;
        const int last = (axis + 2) % 3;
        const DVec3& edge = spans[axis];
        return spans[last] * half_size_[next] + spans[next] * half_size_[last] +
               DVec3(half.y * edge.z + half.z * edge.y, half.z * edge.x + half.x * edge.z,
                     half.x * edge.y + half.y * edge.x);
    };
    return {half + spans * half_size_, half_size_ + half * spans, of_edges(0), of_edges(1), of_edges(2)};
}

// Projected Newton steps on a point of the shape, whose nearest point on the obstacle is a clamp. The diagonal of the
// Hessian is enough: where the answer is unique, either the point has at most one free coordinate or the obstacle's is
// a corner. So a step that starts on the right features ends at the answer.
std::optional<Separation> BoxPair::separation() const {
    const DMat3 squares = glm::matrixCompMult(axes_, axes_);
    DVec3 local(0);
    for (int step = 0; step < max_newton_steps; ++step) {
        const DVec3 on_shape = center_ + axes_ * local;
        const DVec3 on_obstacle = clamped_to(on_shape, obstacle_half_size_);
        const DVec3 apart = on_shape - on_obstacle;
        if (max_abs(apart) <= least_newton_distance * scale_) {
            break;
        }
        const DVec3 gradient = apart * axes_;
        if (max_abs(clamped_to(local - gradient, half_size_) - local) <=
            newton_noise * tolerance::support_noise * scale_) {
            const double distance = glm::length(apart);
            const unsigned flat_on_obstacle = bits_at_most(magnitudes(apart), tolerance::parallel * distance);
            if (is_tie(flat_on_obstacle << 3U | bits_at_most(magnitudes(gradient), tolerance::parallel * distance))) {
                return std::nullopt;
            }
            const BoxD& box = *obstacle_.box();
            return Separation{distance, box.to_world((box.low + box.high) * 0.5 + on_obstacle) + obstacle_.shift(),
                              box.axes * apart * (1 / distance), box_feature(flat_on_obstacle)};
        }
        const DVec3 is_outside(one_unless_zero(apart.x), one_unless_zero(apart.y), one_unless_zero(apart.z));
        const DVec3 curvature = is_outside * squares;
        local = clamped_to(local - gradient / (curvature + std::numeric_limits<double>::min()), half_size_);
    }
    return separation_on_best_axis();
}

std::optional<Separation> BoxPair::separation_on_best_axis() const {
    const PerFace offsets = projections(center_);
    PerFace gaps = reaches();
    for (std::size_t group = 0; group < gaps.size(); ++group) {
        gaps[group] = magnitudes(offsets[group]) - gaps[group];
    }
    for (int axis = 0; axis < 3; ++axis) {
        const DVec3 squares = axes_[axis] * axes_[axis];
        gaps[2 + static_cast<std::size_t>(axis)] /=
            glm::sqrt(DVec3(squares.y + squares.z, squares.z + squares.x, squares.x + squares.y));
    }
    const unsigned best = faces_reaching(gaps, largest_of(gaps) - tolerance::noise * scale_);
    if (!std::has_single_bit(best)) {
        return std::nullopt;
    }
    const std::optional<DifferenceFace> nearest = face(std::countr_zero(best), obstacle_.box()->axes * center_);
    return nearest ? nearest->separation_at(DVec3(0)) : std::nullopt;
}

CastEntry BoxPair::entry(const DVec3& motion, double gap, double limit) const {
    constexpr double least_speed = 1e-200; // Keeps every time finite.
    const PerFace offsets = projections(center_);
    const PerFace velocities = projections(motion * obstacle_.box()->axes);
    const PerFace reach = reaches();
    // No normal is longer than 1, so this is at least `gap` along each.
    const double margin = gap + tolerance::noise * scale_;
    PerFace enters;
    double leave = limit;
    for (std::size_t group = 0; group < enters.size(); ++group) {
        for (int i = 0; i < 3; ++i) {
            const double velocity = velocities[group][i];
            const double slowness = 1 / (velocity + std::copysign(least_speed, velocity));
            const double middle = -offsets[group][i] * slowness;
            const double half = (reach[group][i] + margin) * std::abs(slowness);
            enters[group][i] = middle - half;
            leave = std::min(leave, middle + half);
        }
    }
    const double enter = largest_of(enters);
    if (std::max(enter, 0.0) > leave) {
        return {.stays_clear = true};
    }
    if (enter <= 0) {
        return {};
    }
    return {.face = face(std::countr_zero(faces_reaching(enters, enter)), -motion)};
}

// This works from each box's own limits and in the world's frame, so that an axis-aligned face stays exact.
std::optional<DifferenceFace> BoxPair::face(int number, const DVec3& outwards) const {
    const BoxD& first = *shape_.box();
    const BoxD& second = *obstacle_.box();
    const std::array boxes{&first, &second};
    const auto side_along = [&](std::uint8_t axis) {
        const BoxD& box = *boxes[axis / 3];
        const DVec3& direction = box.axes[axis % 3];
        const auto is_of_obstacle = static_cast<double>(axis >= 3);
        return DifferenceFace::Side{{direction * (1 - 2 * is_of_obstacle), direction * is_of_obstacle},
                                    {box.low[axis % 3], box.high[axis % 3]}};
    };
    const std::uint8_t one = first_spanning_axis[static_cast<std::size_t>(number)];
    const std::uint8_t other = second_spanning_axis[static_cast<std::size_t>(number)];
    const std::array sides{side_along(one), side_along(other)};
    const DVec3 area = glm::cross(sides[0].step.point, sides[1].step.point);
    const double facing = glm::dot(area, outwards);
    if (std::abs(facing) <= tolerance::noise * scale_) {
        return std::nullopt;
    }
    const DVec3 normal = area * std::copysign(1 / glm::length(area), facing);

    // Each box's corner towards the other, in its own frame.
    const std::array towards{-normal * first.axes, normal * second.axes};
    const unsigned flat_on_obstacle = bits_at_most(magnitudes(towards[1]), tolerance::parallel);
    if (is_tie(flat_on_obstacle << 3U | bits_at_most(magnitudes(towards[0]), tolerance::parallel))) {
        return std::nullopt;
    }
    std::array local{corner_towards(first, towards[0]), corner_towards(second, towards[1])};
    local[one / 3][one % 3] = 0;
    local[other / 3][other % 3] = 0;
    const DVec3 on_second = second.to_world(local[1]) + obstacle_.shift();
    return std::make_optional<DifferenceFace>(
        SupportPoint{first.to_world(local[0]) + shape_.shift() - on_second, on_second}, sides, forever, normal,
        box_feature(flat_on_obstacle));
}

} // namespace

[[gnu::flatten]] std::optional<Separation> box_pair_separation(const ConvexD& shape, const ConvexD& obstacle) {
    const DMat3 axes = relative_axes(shape, obstacle);
    return has_parallel_axes(axes) ? std::nullopt : BoxPair(shape, obstacle, axes).separation();
}

[[gnu::flatten]] CastEntry box_pair_entry(const ConvexD& shape, const DVec3& motion, const ConvexD& obstacle,
                                          double gap, double limit) {
    const DMat3 axes = relative_axes(shape, obstacle);
    return has_parallel_axes(axes) ? CastEntry{} : BoxPair(shape, obstacle, axes).entry(motion, gap, limit);
}

DVec3 box_pair_normal(const MinkowskiDifference& difference) {
    const BoxD* const first = difference.first().box();
    const BoxD* const second = difference.second().box();
    const DVec3 between = difference.first().center() + difference.shift() - difference.second().center();
    double least = forever;
    DVec3 best(world_up);
    const auto try_axis = [&](const DVec3& axis) {
        if (const double depth = first->half_width(axis) + second->half_width(axis) - std::abs(glm::dot(axis, between));
            depth < least) {
            least = depth;
            best = axis;
        }
    };
    for (int i = 0; i < 3; ++i) {
        try_axis(first->axes[i]);
        try_axis(second->axes[i]);
    }
    for (int i = 0; i < 9; ++i) {
        try_axis(unit_or(glm::cross(first->axes[i / 3], second->axes[i % 3]), first->axes[0]));
    }
    return glm::dot(best, between) < 0 ? -best : best;
}

} // namespace pg::detail
