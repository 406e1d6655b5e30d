#pragma once

#include "engine/core/error.hpp"
#include "engine/navigation/events.hpp"
#include "engine/spatial/box_tree.hpp"

#include <bitset>
#include <optional>

namespace pg {

inline constexpr PolygonId no_polygon = 0xFFFF'FFFF;

/// A kind of ground, which can have a cost of its own or be shut, as a doorway is. Plain ground is 0.
using AreaId = std::uint8_t;

struct NavPolygon {
    std::vector<Vec3> corners; ///< Convex when seen from above, and wound either way.
    AreaId area = 0;
    std::vector<Triangle> surface{}; ///< The ground's height in more detail. If empty, the corners give it.
};

/// The controller's input that takes an agent along an off-mesh link. It heads straight for the link's end throughout.
struct Leap {
    float jump = 0;    ///< The upward speed at take-off, in metres a second. 0 for a drop.
    float speed = 0;   ///< The horizontal speed.
    float run_up = 0;  ///< How far past the link's start it takes off, in metres: a capsule can overhang an edge.
    float seconds = 0; ///< From take-off until it is on the ground again.

    bool operator==(const Leap&) const = default;
};

/// A one-way connection that does not follow the ground, such as a jump or a drop: Detour's off-mesh connection.
struct OffMeshLink {
    Vec3 from{0};
    Vec3 to{0};
    std::optional<Leap> leap{}; ///< Without one, a `PathFollower` jumps as a projectile would.

    bool operator==(const OffMeshLink&) const = default;
};

/// How closely the sides of two polygons must agree, in metres, to be joined by a portal. They may overlap in part.
struct JoinTolerance {
    float horizontal = 1e-3F;
    float vertical = 0.1F;
};

/// A point on a mesh.
struct NavPoint {
    PolygonId polygon = 0;
    Vec3 at{0};
};

/// How far from a point to look for the mesh, in metres, each from 0: the radius and half height of a cylinder.
struct NavExtents {
    float horizontal = infinity;
    float vertical = infinity;
};

/// Why a polygon cannot be part of a mesh, if it cannot.
[[nodiscard]] std::optional<Error> validate(const NavPolygon& polygon, const JoinTolerance& join = {});

/// A navigation mesh: convex polygons that cover the ground on which an agent's centre may be. They may lie over one
/// another. Any number of threads may search it while none changes it. Every `PolygonId` must be below `size()`.
class NavMesh {
public:
    using EdgeId = std::uint32_t;

    /// A half-edge. It has its polygon on its left, and ends where that polygon's next edge begins. A side that meets
    /// several polygons is split into an edge for each.
    struct Edge {
        Vec3 from{0};
        Vec3 to{0};
        std::uint32_t vertex = 0; ///< The number of the vertex at `from`. All the polygons that meet there share it.
        PolygonId neighbour = no_polygon; ///< If there is one, the edge is a portal; otherwise it is a wall.
        EdgeId twin = 0;                  ///< The neighbour's edge for the same portal.
    };

    /// An off-mesh link whose ends have been moved onto the mesh.
    struct PlacedLink {
        NavPoint from;
        NavPoint to;
        std::optional<Leap> leap{};

        /// What a search adds to its length: as far as the agent could have run while it is in the air. So a path
        /// leaps only for a real short cut.
        [[nodiscard]] float penalty() const { return leap ? leap->speed * leap->seconds : 0; }
    };

    NavMesh() = default;
    /// Polygons that `validate` refuses are left out, and the rest keep their order.
    explicit NavMesh(std::vector<NavPolygon> polygons, const JoinTolerance& join = {});

    [[nodiscard]] PolygonId size() const { return static_cast<PolygonId>(polygons_.size()); }
    /// The polygon's detail mesh, which gives the height of the ground.
    [[nodiscard]] std::span<const Triangle> surface(PolygonId id) const;
    [[nodiscard]] Vec3 center(PolygonId id) const;
    [[nodiscard]] std::uint32_t vertex_count() const { return static_cast<std::uint32_t>(touches_wall_.size()); }
    /// Points that are closer than this count as one.
    [[nodiscard]] double tolerance() const { return tolerance_; }

    // The searches' inner loops call these, so they do not assert that their arguments are in range.

    [[nodiscard]] std::span<const Edge> edges(PolygonId id) const {
        return std::span(edges_).subspan(polygons_[id].first_edge, polygons_[id].edge_count);
    }
    [[nodiscard]] const Edge& edge(EdgeId id) const { return edges_[id]; }
    [[nodiscard]] AreaId area(PolygonId id) const { return polygons_[id].area; }
    /// Whether its area is not shut. False for `no_polygon`.
    [[nodiscard]] bool is_open(PolygonId id) const { return id != no_polygon && !shut_[area(id)]; }
    /// A shortest path can turn only at such a vertex.
    [[nodiscard]] bool touches_wall(std::uint32_t vertex) const { return touches_wall_[vertex] != 0; }

    /// No search enters or finds a polygon of a shut area. This takes time in proportion to the mesh.
    void set_shut(AreaId area, bool shut);
    [[nodiscard]] const std::bitset<256>& shut_areas() const { return shut_; }

    /// Replaces the off-mesh links. One is left out unless the mesh is within `extents` of both its ends.
    void set_links(std::span<const OffMeshLink> links, const NavExtents& extents = {0.5F, 0.5F});
    /// In the order of the polygons that they start on.
    [[nodiscard]] std::span<const PlacedLink> links() const { return links_; }
    [[nodiscard]] std::span<const PlacedLink> links_from(PolygonId id) const;

    /// The number of the polygon's connected component. There is no path between two islands. Within one there is,
    /// unless an off-mesh link leads only the other way.
    [[nodiscard]] std::uint32_t island(PolygonId id) const;

    /// The polygon's ground straight below or above the point, or else the closest point of its boundary.
    [[nodiscard]] Vec3 point_on(PolygonId id, Vec3 point) const;
    /// The closest point of the open polygons. None if it is beyond `extents`, or if `point` is not finite.
    [[nodiscard]] std::optional<NavPoint> nearest(Vec3 point, const NavExtents& extents = {}) const;
    /// The same, among the polygons that `accepts` passes.
    [[nodiscard]] std::optional<NavPoint> nearest(Vec3 point, const NavExtents& extents,
                                                  FunctionRef<bool(PolygonId)> accepts) const;

    struct StraightWalk {
        NavPoint reached;
        bool arrived = false; ///< Otherwise it stopped at a wall.
    };
    /// Follows the mesh in a straight line towards `to`, whose height is ignored, as Detour's `raycast` does.
    /// The polygons that it touches replace those in `crossed`, unless that is null.
    [[nodiscard]] StraightWalk walk_straight(const NavPoint& from, Vec3 to,
                                             std::vector<PolygonId>* crossed = nullptr) const;

    // A fingerprint is a hash of geometry, so a polygon that is baked again unchanged keeps it. A path stores
    // fingerprints to tell later whether it is stale.

    [[nodiscard]] std::uint64_t fingerprint(PolygonId id) const;
    /// Whether an open polygon has that fingerprint.
    [[nodiscard]] bool has_open(std::uint64_t wanted) const;
    /// Of all the open polygons and their off-mesh links.
    [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }

private:
    struct Polygon {
        EdgeId first_edge = 0;
        std::uint32_t edge_count = 0;
        std::uint32_t first_triangle = 0;
        std::uint32_t triangle_count = 0;
        std::uint32_t island = 0;
        AreaId area = 0;
        std::uint64_t fingerprint = 0;
    };

    [[nodiscard]] float height_on(PolygonId id, Vec3 point) const;
    /// Splits the polygons' sides into portals and walls.
    void build_edges(std::span<const NavPolygon> polygons, float height_tolerance);
    void weld_vertices();
    /// Computes all that depends on the shut areas and the links: islands, wall vertices and the fingerprint.
    void update_connectivity();

    std::vector<Polygon> polygons_;
    std::vector<Edge> edges_;
    std::vector<Triangle> surfaces_;
    std::vector<PlacedLink> links_;
    std::vector<std::uint8_t> touches_wall_;
    std::vector<PolygonId> by_fingerprint_;
    std::bitset<256> shut_;
    BoxTree tree_;
    double tolerance_ = 0;
    std::uint64_t fingerprint_ = 0;
};

} // namespace pg
