#include "engine/geometry/contains.hpp"
#include "engine/geometry/mesh_survey.hpp"
#include "engine/geometry/overlap.hpp"
#include "engine/spatial/detail/mesh_search.hpp"

namespace pg {
namespace {

using namespace detail;

/// The box of a world-space triangle in a mesh's space.
MovingBox region_of(const Triangle& triangle, const Placement& placement) {
    const DVec3 a = placement.to_local(triangle.a);
    const DVec3 b = placement.to_local(triangle.b);
    const DVec3 c = placement.to_local(triangle.c);
    const DVec3 low = glm::min(glm::min(a, b), c);
    const DVec3 high = glm::max(glm::max(a, b), c);
    const double rounding =
        tolerance::box_padding * std::max({max_abs(triangle.a), max_abs(triangle.b), max_abs(triangle.c)});
    return {(low + high) * 0.5, (high - low) * 0.5 + placement.local_per_world() * rounding};
}

/// Where the surfaces do not intersect, each piece of `inner` is wholly inside or outside, so one corner decides.
bool has_piece_inside(const PlacedMesh& inner, const PlacedMesh& outer) {
    const Aabb outer_bounds = outer.bounds();
    for (TriangleId id = 0; id < inner.tree.mesh().triangle_count(); ++id) {
        if (const Vec3 corner = inner.triangle(id).a;
            contains(outer_bounds, corner) && contains(outer, corner).inside) {
            return survey(outer.tree.mesh()).closed;
        }
    }
    return false;
}

MeshOverlap mesh_mesh(const PlacedMesh& first, const PlacedMesh& second, std::vector<MeshMeeting>& meetings,
                      auto& trace) {
    meetings.clear();
    const Aabb second_bounds = second.bounds();
    if (!are_finite(first, second) || !overlaps(first.bounds(), second_bounds)) {
        return MeshOverlap::bounds_apart;
    }
    const auto meet = [&](TriangleId id, const Triangle& local) {
        const Triangle triangle = first.placement.to_world(local);
        const auto visitor = [&](TriangleId other, const Triangle& other_local) {
            const std::optional<Segment> where = overlap(triangle, second.placement.to_world(other_local));
            if (where) {
                meetings.push_back({id, other, *where});
            }
            record_triangle(trace, where ? TreeEvent::Kind::item_accepted : TreeEvent::Kind::item_rejected, other,
                            other_local);
            return 1.0F;
        };
        visit_triangles(second, region_of(triangle, second.placement), visitor, trace);
        return 1.0F;
    };
    const DVec3 half = DVec3(second_bounds.size()) * 0.5;
    const MovingBox shared{first.placement.to_local(second_bounds.center()),
                           first.placement.local_per_world() * glm::length(half)};
    visit_triangles(first, shared, meet, silent);

    if (!meetings.empty()) {
        std::ranges::sort(meetings, {},
                          [](const MeshMeeting& meeting) { return std::pair(meeting.first, meeting.second); });
        return MeshOverlap::surfaces_meet;
    }
    if (has_piece_inside(first, second)) {
        return MeshOverlap::first_inside_second;
    }
    return has_piece_inside(second, first) ? MeshOverlap::second_inside_first : MeshOverlap::apart;
}

} // namespace

MeshOverlap overlap(const PlacedMesh& first, const PlacedMesh& second, std::vector<MeshMeeting>& meetings,
                    Trace* trace) {
    return with_recorder(trace, [&](auto& recorder) { return mesh_mesh(first, second, meetings, recorder); });
}

} // namespace pg
