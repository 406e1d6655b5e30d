#include "engine/bake/detail/convex_polygons.hpp"

#include "engine/geometry/bounds.hpp"
#include "engine/navigation/detail/disjoint_sets.hpp"
#include "engine/navigation/detail/ground_plane.hpp"

namespace pg::detail {
namespace {

using Index = SurfaceMesh::Index;
using Outline = std::vector<DVec3>;

constexpr std::size_t max_corners = 6; ///< As in Detour, so that a mesh can be given to it.

/// The two as one polygon, if that is convex. They share the edge from `from` to `to`, which is `left`'s direction.
std::optional<std::vector<Index>> joined(const SurfaceMesh& mesh, std::vector<Index> left, std::vector<Index> right,
                                         Index from, Index to) {
    if (left.size() + right.size() - 2 > max_corners) {
        return std::nullopt;
    }
    std::ranges::rotate(left, std::ranges::find(left, to));
    std::ranges::rotate(right, std::ranges::find(right, from));
    const auto is_convex = [&](Index before, Index corner, Index after) {
        return perp_dot(flat(mesh.points[corner] - mesh.points[before]),
                        flat(mesh.points[after] - mesh.points[corner])) >= 0;
    };
    if (!is_convex(left[left.size() - 2], from, right[1]) || !is_convex(right[right.size() - 2], to, left[1])) {
        return std::nullopt;
    }
    left.insert(left.end(), right.begin() + 1, right.end() - 1);
    return left;
}

/// The part of a convex outline where `distance` is positive: one round of Sutherland and Hodgman's clipping (1974).
Outline clipped(Outline outline, auto distance) {
    if (std::ranges::all_of(outline, [&](const DVec3& point) { return distance(point) >= 0; })) {
        return outline;
    }
    Outline kept;
    kept.reserve(outline.size() + 1);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const DVec3& from = outline[i];
        const DVec3& to = outline[(i + 1) % outline.size()];
        const double here = distance(from);
        const double there = distance(to);
        if (here >= 0) {
            kept.push_back(from);
        }
        if (here * there < 0) {
            kept.push_back(from + (to - from) * (here / (here - there)));
        }
    }
    return kept.size() >= 3 ? kept : Outline();
}

void add_fan(const Outline& outline, std::vector<Triangle>& triangles) {
    for (std::size_t i = 2; i < outline.size(); ++i) {
        if (const Triangle triangle{outline[0], outline[i - 1], outline[i]}; triangle.area_normal().y != 0) {
            triangles.push_back(triangle);
        }
    }
}

/// The part of a polygon on one side of the plane where the coordinate `axis` is `limit`.
NavPolygon part_beyond(const NavPolygon& polygon, int axis, double limit, double sign) {
    const auto distance = [&](const DVec3& point) { return sign * (point[axis] - limit); };
    const Outline outline = clipped({polygon.corners.begin(), polygon.corners.end()}, distance);
    NavPolygon part{{outline.begin(), outline.end()}, polygon.area};
    for (const auto& [a, b, c] : polygon.surface) {
        add_fan(clipped({a, b, c}, distance), part.surface);
    }
    return part;
}

/// The part of the polygon that is over the box, if any. The rest is added to `outside`.
std::optional<NavPolygon> cut_by(NavPolygon polygon, const Aabb& box, std::vector<NavPolygon>& outside) {
    for (const int axis : {0, 2}) {
        for (const auto& [limit, sign] : {std::pair<double, double>(box.min[axis], 1), {box.max[axis], -1}}) {
            if (std::isinf(limit)) {
                continue;
            }
            if (NavPolygon rest = part_beyond(polygon, axis, limit, -sign); !rest.surface.empty()) {
                outside.push_back(std::move(rest));
                polygon = part_beyond(polygon, axis, limit, sign);
            }
        }
    }
    return polygon.surface.empty() ? std::nullopt : std::optional(std::move(polygon));
}

Aabb bounds_of(std::span<const Triangle> triangles) {
    Aabb box;
    for (const Triangle& triangle : triangles) {
        box.add(bounds(triangle));
    }
    return box;
}

} // namespace

std::vector<ConvexPatch> merge_triangles(const SurfaceMesh& mesh) {
    std::vector<ConvexPatch> patches;
    patches.reserve(mesh.triangles.size());
    for (const SurfaceMesh::Corners& corners : mesh.triangles) {
        patches.push_back({{corners.begin(), corners.end()}, {static_cast<Index>(patches.size())}});
    }
    const auto ends_of = [&](const TriangleSide& side) {
        const SurfaceMesh::Corners& corners = mesh.triangles[side.triangle];
        return std::pair(corners[side.index], corners[(side.index + 1) % 3]);
    };
    std::vector<std::array<TriangleSide, 2>> edges = SurfaceEdges(mesh).shared;
    std::ranges::sort(edges, {}, [&](const std::array<TriangleSide, 2>& edge) {
        const auto [from, to] = ends_of(edge[0]);
        return std::tuple(-length_squared(horizontal(mesh.points[to] - mesh.points[from])), std::min(from, to),
                          std::max(from, to));
    });
    DisjointSets sets(patches.size());
    for (const auto& [one, other] : edges) {
        const Index left = sets.find(one.triangle);
        const Index right = sets.find(other.triangle);
        const auto [from, to] = ends_of(one);
        if (auto corners =
                left != right ? joined(mesh, patches[left].corners, patches[right].corners, from, to) : std::nullopt) {
            sets.unite(left, right);
            ConvexPatch& kept = patches[std::min(left, right)];
            const ConvexPatch gone = std::exchange(patches[std::max(left, right)], {});
            kept.corners = std::move(*corners);
            kept.triangles.insert(kept.triangles.end(), gone.triangles.begin(), gone.triangles.end());
        }
    }
    std::erase_if(patches, [](const ConvexPatch& patch) { return patch.corners.empty(); });
    return patches;
}

DetailMesh::DetailMesh(SurfaceMesh mesh)
    : mesh_(std::move(mesh)), triangles_at_(mesh_.points.size()), last_floods_(mesh_.triangles.size()) {
    for (Index triangle = 0; triangle < mesh_.triangles.size(); ++triangle) {
        for (const Index corner : mesh_.triangles[triangle]) {
            triangles_at_[corner].push_back(triangle);
        }
    }
}

std::vector<Triangle> DetailMesh::surface_of(const ConvexPatch& patch, std::span<const Vec3> corners) {
    ++floods_;
    std::vector<Triangle> surface;
    for (std::vector<Index> reached = patch.corners; !reached.empty();) {
        const Index point = reached.back();
        reached.pop_back();
        for (const Index triangle : triangles_at_[point]) {
            if (std::exchange(last_floods_[triangle], floods_) == floods_) {
                continue;
            }
            const auto [a, b, c] = mesh_.triangles[triangle];
            Outline piece{mesh_.points[a], mesh_.points[b], mesh_.points[c]};
            for (std::size_t i = 0; i < corners.size() && !piece.empty(); ++i) {
                const DVec3 from = corners[i];
                const DVec3 side = DVec3(corners[(i + 1) % corners.size()]) - from;
                piece =
                    clipped(std::move(piece), [&](const DVec3& at) { return perp_dot(flat(side), flat(at - from)); });
            }
            if (!piece.empty()) {
                add_fan(piece, surface);
                reached.insert(reached.end(), {a, b, c});
            }
        }
    }
    return surface;
}

std::vector<NavPolygon> cut_to_volumes(std::vector<NavPolygon> polygons, const BakeSettings& settings) {
    if (settings.bounds) {
        std::vector<NavPolygon> outside;
        for (NavPolygon& polygon : std::exchange(polygons, {})) {
            if (std::optional<NavPolygon> inside = cut_by(std::move(polygon), *settings.bounds, outside)) {
                polygons.push_back(std::move(*inside));
            }
        }
    }
    for (const AreaVolume& volume : settings.areas) {
        // A volume that rests on the floor holds that floor, in spite of the mesh's error in height.
        const Aabb box{volume.box.min - world_up * settings.cell_size / 4.0F, volume.box.max};
        for (NavPolygon& polygon : std::exchange(polygons, {})) {
            std::vector<NavPolygon> pieces;
            std::optional<NavPolygon> inside = cut_by(polygon, box, pieces);
            if (inside && !bounds_of(inside->surface).clipped(box).empty()) {
                inside->area = volume.area;
                polygons.push_back(std::move(*inside));
                polygons.insert(polygons.end(), pieces.begin(), pieces.end());
            } else {
                polygons.push_back(std::move(polygon));
            }
        }
    }
    return polygons;
}

} // namespace pg::detail
