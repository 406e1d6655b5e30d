#include "engine/convex/detail/hull_view.hpp"

#include "engine/convex/detail/gjk.hpp"
#include "engine/geometry/detail/ray.hpp"

namespace pg::detail {

bool HullView::encloses(const DVec3& point) const {
    return is_solid() && cores_overlap(SegmentD{point, point}, to_double(*this));
}

std::optional<RayHit> HullView::hit_from_inside(const Ray& ray) const {
    return encloses(ray.origin) ? RayD(ray).hit_at(0, RayD(ray).backwards(), silent) : std::nullopt;
}

TriangleId HullView::nearest_triangle(const DVec3& point) const {
    return pg::closest_point(surface, point).value_or(ClosestPoint{}).triangle.value_or(0);
}

std::optional<RayHit> intersect(const Ray& ray, const HullView& view, Trace* trace) {
    if (std::optional<RayHit> hit = view.hit_from_inside(ray)) {
        hit->triangle = view.nearest_triangle(ray.origin);
        return hit;
    }
    return pg::intersect(ray, view.surface, trace);
}

std::optional<ClosestPoint> closest_point(const HullView& view, Vec3 point, float max_distance, Trace* trace) {
    std::optional<ClosestPoint> nearest = pg::closest_point(view.surface, point, max_distance, trace);
    if (nearest && nearest->distance > 0 && view.encloses(point)) {
        nearest->inside = true;
        nearest->normal = -nearest->normal + 0.0F;
    }
    return nearest;
}

bool contains(const HullView& view, Vec3 point, Trace* trace) {
    const Containment found = pg::contains(view.surface, point, ContainmentTest::general, trace);
    // A flat hull has one layer of triangles, so the count of crossings means nothing.
    return found.inside && (view.is_solid() || found.decided_by == Containment::Stage::surface);
}

} // namespace pg::detail
