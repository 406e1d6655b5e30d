#include "engine/core/assert.hpp"
#include "engine/geometry/detail/box.hpp"
#include "engine/geometry/detail/interval.hpp"
#include "engine/geometry/mesh.hpp"
#include "engine/geometry/overlap.hpp"
#include "engine/geometry/tolerances.hpp"

namespace pg {
namespace {

using namespace detail;

/// A point where an edge of one box is within `margin` of the other box, if there is one.
std::optional<DVec3> edge_in_box(const BoxD& edges, const BoxD& box, double margin) {
    for (const auto& [from, to] : box_edges) {
        const DVec3 start = box.to_local(edges.corner(from));
        const DVec3 along = box.to_local(edges.corner(to)) - start;
        const Interval inside = common({0, 1}, within_box(start, along, box.low - margin, box.high + margin));
        if (!inside.empty()) {
            return box.to_world(start + along * ((inside.enter + inside.leave) / 2));
        }
    }
    return std::nullopt;
}

/// A point that two touching boxes share. Wherever two boxes meet, an edge of one of them meets the other.
DVec3 touching_point(const BoxD& first, const BoxD& second) {
    const double margin = tolerance::noise * (max_abs(first.corner(0)) + max_abs(first.high - first.low) +
                                              max_abs(second.corner(0)) + max_abs(second.high - second.low));
    const std::optional<DVec3> on_first = edge_in_box(first, second, margin);
    return on_first ? *on_first : edge_in_box(second, first, margin).value_or(second.center());
}

/// Projects two boxes on one axis after another, and remembers the one along which they overlap least.
class SeparatingAxes {
public:
    SeparatingAxes(const BoxD& a, const BoxD& b) : a_(a), b_(b) {}

    [[nodiscard]] bool separates(const DVec3& axis, StepId id, auto& trace) {
        const double offset = glm::dot(b_.center() - a_.center(), axis);
        const double shared = a_.half_width(axis) + b_.half_width(axis) - std::abs(offset);
        note(trace, id, shared, {}, intervals_on(axis));
        if (shared < 0) {
            reject(trace, GeometryStep::axis_separates, -shared, {}, intervals_on(axis));
            return true;
        }
        if (shared < depth_) {
            depth_ = shared;
            normal_ = offset < 0 ? -axis : axis;
        }
        return false;
    }

    [[nodiscard]] Contact least(auto& trace) const {
        accept(trace, GeometryStep::axes_overlap, depth_, {}, intervals_on(normal_));
        BoxD freed = a_;
        freed.origin -= normal_ * depth_;
        return {{}, touching_point(freed, b_), -Vec3(normal_) + 0.0F, static_cast<float>(depth_)};
    }

private:
    [[nodiscard]] AxisIntervals intervals_on(const DVec3& axis) const {
        const auto extent = [&](const BoxD& box) {
            const double center = glm::dot(box.center(), axis);
            return Extent{center - box.half_width(axis), center + box.half_width(axis)};
        };
        return {axis, extent(a_), extent(b_)};
    }

    BoxD a_;
    BoxD b_;
    double depth_ = forever;
    DVec3 normal_{0}; ///< From the first box towards the second.
};

std::optional<Contact> aligned_boxes(const Aabb& a, const Aabb& b, auto& trace) {
    if (a.empty() || b.empty()) {
        return std::nullopt;
    }
    SeparatingAxes search{BoxD(a), BoxD(b)};
    for (int axis = 0; axis < 3; ++axis) {
        if (search.separates(DMat3(1)[axis], {GeometryStep::axis_of_world, axis}, trace)) {
            return std::nullopt;
        }
    }
    return search.least(trace);
}

std::optional<Contact> oriented_boxes(const BoxD& a, const BoxD& b, auto& trace) {
    SeparatingAxes search(a, b);
    for (int i = 0; i < 3; ++i) {
        if (search.separates(a.axes[i], {GeometryStep::axis_of_first, i}, trace) ||
            search.separates(b.axes[i], {GeometryStep::axis_of_second, i}, trace)) {
            return std::nullopt;
        }
    }
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) {
            const DVec3 axis = glm::cross(a.axes[i], b.axes[j]);
            const double sine = glm::length(axis);
            if (sine > tolerance::noise &&
                search.separates(axis / sine, {GeometryStep::axis_of_edges, 3 * i + j}, trace)) {
                return std::nullopt;
            }
        }
    }
    return search.least(trace);
}

} // namespace

std::optional<Contact> overlap(const Aabb& a, const Aabb& b, Trace* trace) {
    if (!are_finite(a, b)) {
        return std::nullopt;
    }
    return with_recorder(trace, [&](auto& recorder) { return aligned_boxes(a, b, recorder); });
}

std::optional<Contact> overlap(const OrientedBox& a, const OrientedBox& b, Trace* trace) {
    if (!are_finite(a, b)) {
        return std::nullopt;
    }
    PG_ASSERT(is_valid(a) && is_valid(b), "both boxes are valid");
    return with_recorder(trace, [&](auto& recorder) { return oriented_boxes(BoxD(a), BoxD(b), recorder); });
}

} // namespace pg
