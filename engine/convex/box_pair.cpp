#include "engine/convex/detail/box_pair.hpp"

#include <bit>

namespace pg::detail {
namespace {

/// Nearly every pair that is apart takes two or three. The few that cycle are left to GJK.
constexpr int max_newton_steps = 8;
/// As a fraction of the coordinates. Over a shorter distance, the line between two points is too rough to be a normal.
constexpr double least_newton_distance = 1e-4;
/// A multiple of `tolerance::support_noise`, for the several products in a step.
constexpr double newton_noise = 16;

/// The two axes that span each face of the difference. The shape's are 0 to 2, and the obstacle's 3 to 5.
constexpr std::array<std::array<std::uint8_t, 2>, 15> spanning_axes{{{4, 5},
                                                                     {5, 3},
                                                                     {3, 4},
                                                                     {1, 2},
                                                                     {2, 0},
                                                                     {0, 1},
                                                                     {0, 3},
                                                                     {0, 4},
                                                                     {0, 5},
                                                                     {1, 3},
                                                                     {1, 4},
                                                                     {1, 5},
                                                                     {2, 3},
                                                                     {2, 4},
                                                                     {2, 5}}};

DVec3 clamped_to(const DVec3& point, const DVec3& half_size) {
    const auto clamped = [&](int axis) { return std::min(std::max(point[axis], -half_size[axis]), half_size[axis]); };
    return {clamped(0), clamped(1), clamped(2)};
}

/// In the box's frame. Each limit is chosen by index, as a branch would be mispredicted.
DVec3 corner_towards(const BoxD& box, const DVec3& direction) {
    const auto side = [&](int axis) {
        return std::array{box.low[axis], box.high[axis]}[static_cast<std::size_t>(direction[axis] > 0)];
    };
    return {side(0), side(1), side(2)};
}

/// Bit `i` is set where component `i` is at most `limit`.
unsigned at_most(const DVec3& values, double limit) {
    return static_cast<unsigned>(values.x <= limit) | static_cast<unsigned>(values.y <= limit) << 1U |
           static_cast<unsigned>(values.z <= limit) << 2U;
}

double largest_of(const std::array<DVec3, 5>& values) {
    double most = -forever;
    for (const DVec3& three : values) {
        most = std::max(most, std::max(std::max(three.x, three.y), three.z));
    }
    return most;
}

/// Bit `i` is set where face `i` has at least that value.
unsigned faces_reaching(const std::array<DVec3, 5>& values, double least) {
    unsigned faces = 0;
    for (std::size_t group = 0; group < values.size(); ++group) {
        faces |= at_most(-values[group], -least) << (3 * group);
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

} // namespace

BoxPair::BoxPair(const ConvexD& shape, const ConvexD& obstacle) : shape_(shape), obstacle_(obstacle) {
    const BoxD& first = *shape.box();
    const BoxD& second = *obstacle.box();
    axes_ = {first.axes[0] * second.axes, first.axes[1] * second.axes, first.axes[2] * second.axes};
    center_ = (first.center() + shape.shift() - second.center() - obstacle.shift()) * second.axes;
    half_size_ = (first.high - first.low) * 0.5;
    obstacle_half_size_ = (second.high - second.low) * 0.5;
    scale_ = max_abs(magnitudes(center_) + half_size_ + obstacle_half_size_);
}

BoxPair::PerFace BoxPair::projections(const DVec3& vector) const {
    return {vector, vector * axes_, glm::cross(axes_[0], vector), glm::cross(axes_[1], vector),
            glm::cross(axes_[2], vector)};
}

BoxPair::PerFace BoxPair::reaches() const {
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

bool BoxPair::has_parallel_axes() const {
    return max_abs(DVec3(max_abs(axes_[0]), max_abs(axes_[1]), max_abs(axes_[2]))) >
           1 - squared(tolerance::small_angle) / 2;
}

std::optional<Separation> BoxPair::separation() const {
    if (has_parallel_axes()) {
        return std::nullopt;
    }
    const std::optional<Separation> apart = separation_when_apart();
    return apart ? apart : separation_on_best_axis();
}

// Projected Newton steps on a point of the shape, whose nearest point on the obstacle is a clamp. The diagonal of the
// Hessian is enough: where the answer is unique, either the point has at most one free coordinate or the obstacle's is
// a corner. So a step that starts on the right features ends at the answer.
std::optional<Separation> BoxPair::separation_when_apart() const {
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
            const unsigned flat_on_obstacle = at_most(magnitudes(apart), tolerance::parallel * distance);
            if (is_tie(flat_on_obstacle << 3U | at_most(magnitudes(gradient), tolerance::parallel * distance))) {
                break;
            }
            const BoxD& box = *obstacle_.box();
            return Separation{distance, box.to_world((box.low + box.high) * 0.5 + on_obstacle) + obstacle_.shift(),
                              box.axes * apart * (1 / distance), box_feature(flat_on_obstacle)};
        }
        const DVec3 curvature = DVec3(glm::notEqual(apart, DVec3(0))) * squares;
        local = clamped_to(local - gradient / (curvature + std::numeric_limits<double>::min()), half_size_);
    }
    return std::nullopt;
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
    const std::optional<BoxPairFace> nearest = face(static_cast<std::size_t>(std::countr_zero(best)), DVec3(0));
    return nearest ? nearest->separation_at(DVec3(0)) : std::nullopt;
}

std::optional<BoxPair::Approach> BoxPair::approach(const DVec3& motion, double gap, double limit) const {
    constexpr double least_speed = 1e-200; // Keeps every time finite.
    const PerFace offsets = projections(center_);
    const PerFace velocities = projections(motion * obstacle_.box()->axes);
    const PerFace reach = reaches();
    // No normal is longer than 1, so this is at least `gap` along each. That of two parallel edges never separates.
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
        return std::nullopt;
    }
    return Approach{enter, static_cast<std::size_t>(std::countr_zero(faces_reaching(enters, enter)))};
}

// This works from each box's own limits and in the world's frame, so that an axis-aligned face stays exact.
std::optional<BoxPairFace> BoxPair::face(std::size_t number, const DVec3& shift) const {
    if (has_parallel_axes()) {
        return std::nullopt;
    }
    const BoxD& first = *shape_.box();
    const BoxD& second = *obstacle_.box();
    const auto [one, other] = spanning_axes[number];
    const std::array boxes{&first, &second};
    const DVec3& one_axis = boxes[one / 3]->axes[one % 3];
    const DVec3& other_axis = boxes[other / 3]->axes[other % 3];
    const DVec3 area = glm::cross(one_axis, other_axis);
    const double inverse_area = 1 / glm::length(area);
    const double side = glm::dot(area, second.axes * center_ + shift);
    if (std::abs(side) <= tolerance::noise * scale_) {
        return std::nullopt;
    }
    const DVec3 normal = area * std::copysign(inverse_area, side);

    // Each box's corner towards the other, in its own frame.
    const std::array towards{-normal * first.axes, normal * second.axes};
    const unsigned flat_on_obstacle = at_most(magnitudes(towards[1]), tolerance::parallel);
    if (is_tie(flat_on_obstacle << 3U | at_most(magnitudes(towards[0]), tolerance::parallel))) {
        return std::nullopt;
    }
    std::array local{corner_towards(first, towards[0]), corner_towards(second, towards[1])};
    local[one / 3][one % 3] = 0;
    local[other / 3][other % 3] = 0;
    const auto span = [&](std::uint8_t axis, const DVec3& dual) {
        const BoxD& box = *boxes[axis / 3];
        const auto is_of_obstacle = static_cast<double>(axis >= 3);
        return BoxPairFace::Span{dual * (squared(inverse_area) * (2 * is_of_obstacle - 1)),
                                 {box.low[axis % 3], box.high[axis % 3]},
                                 box.axes[axis % 3] * is_of_obstacle};
    };
    const DVec3 point = second.to_world(local[1]) + obstacle_.shift();
    return BoxPairFace{normal,
                       box_feature(flat_on_obstacle),
                       point,
                       first.to_world(local[0]) + shape_.shift() - point,
                       {span(one, glm::cross(other_axis, area)), span(other, glm::cross(area, one_axis))}};
}

std::optional<Separation> BoxPairFace::separation_at(const DVec3& shift) const {
    const DVec3 apart = offset + shift;
    DVec3 on_obstacle = point;
    for (const Span& span : spans) {
        const double along = glm::dot(span.gradient, apart);
        if (!span.limits.contains(along)) {
            return std::nullopt;
        }
        on_obstacle += span.on_obstacle * along;
    }
    return Separation{glm::dot(apart, normal), on_obstacle, normal, feature};
}

[[gnu::flatten]] std::optional<Separation> box_pair_separation(const ConvexD& shape, const ConvexD& obstacle) {
    return BoxPair::fits(shape, obstacle) ? BoxPair(shape, obstacle).separation() : std::nullopt;
}

std::optional<DVec3> box_pair_normal(const MinkowskiDifference& difference) {
    const BoxD* const first = difference.first().box();
    const BoxD* const second = difference.second().box();
    if (first == nullptr || second == nullptr) {
        return std::nullopt;
    }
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
