#pragma once

#include "engine/convex/shape.hpp"
#include "engine/core/assert.hpp"
#include "engine/geometry/detail/separation.hpp"

namespace pg::detail {

/// The check at the start of every query with a shape. If one is not finite, the query hits nothing. A negative size
/// breaks a precondition.
[[nodiscard]] bool are_usable(const std::same_as<ConvexShape> auto&... shapes) {
    const bool finite = are_finite(shapes...);
    PG_ASSERT(!finite || (is_valid(shapes) && ...), "each shape is valid");
    return finite;
}

/// An axis-aligned box in double precision.
struct CenteredBox {
    DVec3 center{0};
    DVec3 half_size{0};
};

struct CylinderD {
    SegmentD ends;
    DVec3 axis;
    double radius;
};

struct HullD {
    const ConvexHull* hull;
    DMat3 axes;
    DVec3 origin;
};

/// Any `SupportMapped` shape, with its type erased.
struct SupportMapD {
    const void* shape;
    DVec3 (*local_support)(const void* shape, const DVec3& direction);
    DMat3 axes;
    DVec3 origin;
};

/// The prepared form of a convex shape, as GJK sees it: a core with a support function, grown by a convex radius.
/// It refers to a hull or a `SupportMapped` shape, which must outlive it.
class ConvexD {
public:
    // The arguments of the closed forms convert to this, so overloading sends any pair that has no closed form to GJK.
    ConvexD(const SegmentD& core) : core_(core) {}
    ConvexD(const TriangleD& triangle) : core_(triangle) {}
    ConvexD(const BoxD& box) : core_(box) {}
    ConvexD(const Capsule& capsule) : core_(SegmentD{DVec3(capsule.a), DVec3(capsule.b)}), radius_(capsule.radius) {}
    explicit ConvexD(const Cylinder& cylinder);
    explicit ConvexD(const SupportMapD& shape) : core_(shape) {}
    ConvexD(const ConvexHull& hull, const Placement& placement)
        : core_(HullD{&hull, placement.axes(), placement.position()}) {}

    /// The core's farthest point along a unit direction.
    [[nodiscard]] DVec3 support(const DVec3& direction) const;
    /// The face, edge or corner that is farthest along a unit direction.
    [[nodiscard]] Feature supporting_feature(const DVec3& direction) const;
    /// A point in or near the core.
    [[nodiscard]] DVec3 center() const;
    [[nodiscard]] double radius() const { return radius_; }
    /// About the largest radius of the core's curved surfaces. 0 for a polytope.
    [[nodiscard]] double curvature_radius() const;
    [[nodiscard]] double width_along(const DVec3& direction) const {
        return glm::dot(support(direction) - support(-direction), direction) + 2 * radius_;
    }
    [[nodiscard]] ConvexD moved(const DVec3& by) const {
        ConvexD copy = *this;
        copy.shift_ += by;
        return copy;
    }
    /// How far it has been `moved`. The forms below leave this out.
    [[nodiscard]] const DVec3& shift() const { return shift_; }

    // These are null for any other shape.
    [[nodiscard]] const BoxD* box() const { return std::get_if<BoxD>(&core_); }
    [[nodiscard]] const TriangleD* triangle() const { return std::get_if<TriangleD>(&core_); }
    [[nodiscard]] const HullD* hull() const { return std::get_if<HullD>(&core_); }
    [[nodiscard]] const CylinderD* cylinder() const { return std::get_if<CylinderD>(&core_); }

private:
    std::variant<SegmentD, TriangleD, BoxD, CylinderD, HullD, SupportMapD> core_;
    double radius_ = 0;
    DVec3 shift_{0};
};

[[nodiscard]] inline ConvexD to_double(const Cylinder& cylinder) { return ConvexD(cylinder); }
[[nodiscard]] inline ConvexD to_double(const PlacedHull& placed) { return {placed.hull, Placement(placed.transform)}; }

template <SupportMapped Kind>
[[nodiscard]] ConvexD to_double(const Kind& shape) {
    const auto support = [](const void* erased, const DVec3& direction) {
        return local_support(*static_cast<const Kind*>(erased), direction);
    };
    const Placement placement(shape.transform);
    return ConvexD(SupportMapD{&shape, support, placement.axes(), placement.position()});
}

[[nodiscard]] inline ConvexD convex_of(const ConvexShape& shape) {
    return std::visit([](const auto& kind) { return ConvexD(to_double(kind)); }, shape);
}

/// The bounds of the core, without the radius.
[[nodiscard]] CenteredBox box_around(const ConvexD& convex);
[[nodiscard]] inline CenteredBox box_around(const SegmentD& core) {
    return {(core.a + core.b) * 0.5, magnitudes(core.b - core.a) * 0.5};
}

/// None unless the shape is a sphere or a capsule, which are the shapes with closed-form casts.
[[nodiscard]] inline std::optional<Capsule> as_capsule(const ConvexShape& shape) {
    return std::visit(
        [](const auto& kind) -> std::optional<Capsule> {
            if constexpr (std::is_same_v<decltype(to_double(kind)), Capsule>) {
                return to_double(kind);
            } else {
                return std::nullopt;
            }
        },
        shape);
}

/// Calls `action(core, radius)`. The core is a `SegmentD` for a sphere or a capsule, and otherwise a `ConvexD`.
auto with_core(const ConvexShape& shape, auto action) {
    // These two are read in place, as copying them through `as_capsule` stalls the processor.
    if (const auto* sphere = std::get_if<Sphere>(&shape)) {
        return action(SegmentD{sphere->center, sphere->center}, double{sphere->radius});
    }
    if (const auto* capsule = std::get_if<Capsule>(&shape)) {
        return action(SegmentD{capsule->a, capsule->b}, double{capsule->radius});
    }
    const std::optional<Capsule> round = as_capsule(shape);
    return round ? action(SegmentD{round->a, round->b}, double{round->radius}) : action(convex_of(shape), 0.0);
}

// In the next two, `found` is measured from a core, and `radius` grows that core.

[[nodiscard]] inline ClosestPoints as_closest_points(const Separation& found, double radius, const Part& part = {}) {
    const double distance = std::max(found.distance - radius, 0.0);
    return {part, static_cast<float>(distance), Vec3(found.point), Vec3(found.point + found.normal * distance)};
}

[[nodiscard]] inline Contact as_contact(const Separation& found, double radius, const Part& part = {}) {
    return {part, Vec3(found.point), Vec3(found.normal) + 0.0F,
            static_cast<float>(std::max(radius - found.distance, 0.0)) + 0.0F};
}

/// The widest gap that is only rounding error, for a shape with these bounds. Shapes this close count as touching.
[[nodiscard]] inline double touching_gap(const CenteredBox& box, double radius) {
    return tolerance::noise * (max_abs(box.center) + max_abs(box.half_size) + radius);
}

} // namespace pg::detail
