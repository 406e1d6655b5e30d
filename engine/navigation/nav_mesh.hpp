#pragma once

#include "engine/core/error.hpp"
#include "engine/navigation/detail/change_log.hpp"
#include "engine/navigation/detail/islands.hpp"
#include "engine/navigation/detail/span_pool.hpp"
#include "engine/navigation/events.hpp"
#include "engine/spatial/detail/dynamic_tree.hpp"

#include <bitset>
#include <map>
#include <optional>
#include <ranges>

namespace pg {

inline constexpr PolygonId no_polygon = 0xFFFF'FFFF;

/// A kind of ground, which can have a cost of its own or be shut, as a doorway is. Plain ground is 0.
using AreaId = std::uint8_t;
/// Bit n stands for area n, up to 63.
using AreaMask = std::uint64_t;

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
    std::optional<Leap> leap{};  ///< Without one, a `PathFollower` jumps as a projectile would.
    AreaMask passes_through = 0; ///< It is not taken while any of these is shut, as a door on its way may be.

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

    bool operator==(const NavPoint&) const = default;
};

/// How far from a point to look for the mesh, in metres, each from 0: the radius and half height of a cylinder.
struct NavExtents {
    float horizontal = infinity;
    float vertical = infinity;
};

/// Why a polygon cannot be part of a mesh, if it cannot.
[[nodiscard]] std::optional<Error> validate(NavPolygon polygon, const JoinTolerance& join = {});

/// Removes repeated corners, winds the polygon counter-clockwise, and gives it a triangle fan if it has no surface.
/// That is how a mesh stores it.
void normalise(NavPolygon& polygon);

/// A navigation mesh: convex polygons that cover the ground on which an agent's centre may be. They may lie over one
/// another. Any number of threads may search it while none changes it.
///
/// A polygon keeps its id for as long as it is in the mesh. Every `PolygonId` that a call takes must be one that the
/// mesh `has`. Each change takes time in proportion to what it touches, and not to the mesh; but one that joins or
/// parts two islands also passes over the smaller.
class NavMesh {
public:
    /// An edge or a link keeps its id until its polygon is among those `changed_since`.
    using EdgeId = std::uint32_t;
    using LinkId = std::uint32_t;

    /// A half-edge. It has its polygon on its left, and ends where that polygon's next edge begins. A side that meets
    /// several polygons is split into an edge for each.
    struct Edge {
        Vec3 from{0};
        Vec3 to{0};
        /// Names the vertex at `from`, as one of the edges that start there. All the polygons that meet there share it.
        EdgeId vertex = 0;
        PolygonId neighbour = no_polygon; ///< If there is one, the edge is a portal; otherwise it is a wall.
        EdgeId twin = 0;                  ///< The neighbour's edge for the same portal.
    };

    /// The walls that meet at a vertex. A portal into a shut polygon counts as one.
    struct VertexWalls {
        std::uint32_t count = 0;
        /// If there are two: the one that starts at the vertex, and the one that ends there. The ground lies
        /// counter-clockwise from the first to the second.
        EdgeId leaving = 0;
        EdgeId entering = 0;
    };

    /// An off-mesh link whose ends have been moved onto the mesh.
    struct PlacedLink {
        NavPoint from;
        NavPoint to;
        std::optional<Leap> leap{};
        AreaMask passes_through = 0;

        [[nodiscard]] OffMeshLink unplaced() const { return {from.at, to.at, leap, passes_through}; }
        /// What a search adds to its length: as far as the agent could have run while it is in the air. So a path
        /// leaps only for a real short cut.
        [[nodiscard]] float penalty() const { return leap ? leap->speed * leap->seconds : 0; }

        bool operator==(const PlacedLink&) const = default;
    };

    NavMesh() = default;
    /// Polygons that `validate` refuses are left out, and the rest are numbered in their order.
    explicit NavMesh(std::vector<NavPolygon> polygons, const JoinTolerance& join = {});

    // Polygons.

    /// Every id is below this. After `replace`, some of those may have no polygon: they have no edges, and are not
    /// open.
    [[nodiscard]] PolygonId size() const { return static_cast<PolygonId>(polygons_.size()); }
    /// Takes any id.
    [[nodiscard]] bool has(PolygonId id) const { return id < size() && polygons_[id].surface.count > 0; }
    /// The ids that have a polygon, in order.
    [[nodiscard]] auto polygons() const {
        return std::views::iota(PolygonId{0}, size()) | std::views::filter([this](PolygonId id) { return has(id); });
    }
    [[nodiscard]] std::size_t polygon_count() const { return polygons_.size() - free_ids_.size(); }
    /// The polygons, open or shut, whose `bounds` touch the box. They are in the order of their ids.
    [[nodiscard]] std::vector<PolygonId> polygons_in(const Aabb& box) const;

    /// As they were given, but counter-clockwise. `edges` has more points where a side meets several polygons.
    [[nodiscard]] std::span<const Vec3> corners(PolygonId id) const;
    /// The polygon's detail mesh, which gives the height of the ground.
    [[nodiscard]] std::span<const Triangle> surface(PolygonId id) const;
    [[nodiscard]] Vec3 center(PolygonId id) const;
    /// Of its corners and its surface, widened by the join tolerance.
    [[nodiscard]] const Aabb& bounds(PolygonId id) const;
    /// The number of the polygon's connected component. There is no path between two islands. Within one there is,
    /// unless an off-mesh link leads only the other way, or through a shut area. Any change of the mesh may renumber
    /// them.
    [[nodiscard]] std::uint32_t island(PolygonId id) const;

    [[nodiscard]] const JoinTolerance& join_tolerance() const { return join_; }
    /// Points that are closer than this count as one.
    [[nodiscard]] double tolerance() const { return tolerance_; }

    // The searches' inner loops call these, so they do not assert that their arguments are in range.

    [[nodiscard]] std::span<const Edge> edges(PolygonId id) const { return edges_[polygons_[id].edges]; }
    [[nodiscard]] const Edge& edge(EdgeId id) const { return edges_[id]; }
    /// `edge` must be a reference to one of the mesh's own.
    [[nodiscard]] EdgeId id_of(const Edge& edge) const { return static_cast<EdgeId>(&edge - edges_.data()); }
    /// Every `EdgeId` is below this.
    [[nodiscard]] EdgeId edge_limit() const { return edges_.size(); }
    [[nodiscard]] AreaId area(PolygonId id) const { return polygons_[id].area; }
    /// Whether its area is not shut. False for `no_polygon`.
    [[nodiscard]] bool is_open(PolygonId id) const { return id != no_polygon && is_open_[id] != 0; }
    [[nodiscard]] const VertexWalls& walls_at(EdgeId vertex) const { return vertex_walls_[vertex]; }
    /// A shortest path can turn only at such a vertex.
    [[nodiscard]] bool touches_wall(EdgeId vertex) const { return vertex_walls_[vertex].count > 0; }

    [[nodiscard]] std::span<const PlacedLink> links_from(PolygonId id) const { return links_[polygons_[id].links]; }
    [[nodiscard]] const PlacedLink& link(LinkId id) const { return links_[id]; }
    /// Whether neither its end nor an area on its way is shut.
    [[nodiscard]] bool can_take(const PlacedLink& link) const {
        return is_open(link.to.polygon) && (link.passes_through & shut_mask_) == 0;
    }
    /// `link` must be a reference to one of the mesh's own.
    [[nodiscard]] LinkId id_of(const PlacedLink& link) const { return static_cast<LinkId>(&link - links_.data()); }
    /// Every `LinkId` is below this.
    [[nodiscard]] LinkId link_limit() const { return links_.size(); }
    [[nodiscard]] std::size_t link_count() const { return link_count_; }
    /// All the off-mesh links, in the order of the polygons that they start on.
    [[nodiscard]] auto links() const {
        return std::views::iota(PolygonId{0}, size()) |
               std::views::transform([this](PolygonId id) { return links_from(id); }) | std::views::join;
    }
    /// The links that start or end on the polygon.
    [[nodiscard]] std::vector<LinkId> links_at(PolygonId id) const;

    // Changes.

    /// Removes some polygons, each named once, and adds others as the constructor does. A link with an end on a removed
    /// polygon stays if the mesh is still within `extents` of that end.
    void replace(std::span<const PolygonId> removed, std::vector<NavPolygon> added,
                 const NavExtents& extents = {0.5F, 0.5F});

    /// No search enters or finds a polygon of a shut area, or takes a link that passes through it.
    void set_shut(AreaId area, bool shut);
    [[nodiscard]] const std::bitset<256>& shut_areas() const { return shut_; }

    /// Replaces the off-mesh links. One is left out unless the mesh is within `extents` of both its ends.
    void set_links(std::span<const OffMeshLink> links, const NavExtents& extents = {0.5F, 0.5F});
    /// Removes some links, and adds others whose ends are on the mesh.
    void replace_links(std::span<const LinkId> removed, std::span<const PlacedLink> added);

    // Points.

    /// The polygon's ground straight below or above the point, or else the closest point of its boundary.
    [[nodiscard]] Vec3 point_on(PolygonId id, Vec3 point) const;
    /// The closest point of the open polygons. None if it is beyond `extents`, or if `point` is not finite.
    [[nodiscard]] std::optional<NavPoint> nearest(Vec3 point, const NavExtents& extents = {}) const;
    /// The same, among the polygons that `accepts` passes.
    [[nodiscard]] std::optional<NavPoint> nearest(Vec3 point, const NavExtents& extents,
                                                  FunctionRef<bool(PolygonId)> accepts) const;
    /// The same, but a shut polygon counts too.
    [[nodiscard]] std::optional<NavPoint> nearest_of_any(Vec3 point, const NavExtents& extents,
                                                         FunctionRef<bool(PolygonId)> accepts) const;
    /// The closest point of the island that `member` is on, or `member` itself if its polygon is shut.
    [[nodiscard]] NavPoint nearest_on_island(Vec3 point, const NavPoint& member) const;

    struct StraightWalk {
        NavPoint reached;
        bool arrived = false; ///< Otherwise it stopped at a wall.
    };
    /// Follows the mesh in a straight line towards `to`, whose height is ignored, as Detour's `raycast` does.
    /// The polygons that it touches replace those in `crossed`, unless that is null.
    [[nodiscard]] StraightWalk walk_straight(const NavPoint& from, Vec3 to,
                                             std::vector<PolygonId>* crossed = nullptr) const;

    // Noticing a change. A fingerprint is a hash of geometry, which a path stores to tell later whether it is stale.

    [[nodiscard]] std::uint64_t fingerprint(PolygonId id) const;
    /// Of all the open polygons and their off-mesh links, in any order, and of which areas are shut.
    [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }
    /// Differs after every change. Two meshes with the same revision have the same ids for everything.
    [[nodiscard]] std::uint64_t revision() const { return log_.revision(); }
    /// The polygons that have been added, removed, shut or opened since that revision, or whose edges or links have
    /// changed. None if it is another mesh's revision, or if about as much has changed as the mesh holds.
    [[nodiscard]] std::optional<std::vector<PolygonId>> changed_since(std::uint64_t revision) const {
        return log_.since(revision);
    }

private:
    /// What a search reads.
    struct Polygon {
        detail::PoolRange edges;
        detail::PoolRange surface;
        detail::PoolRange links;
        AreaId area = 0;
        std::uint64_t fingerprint = 0;
    };

    /// What only a change reads.
    struct PolygonSource {
        detail::PoolRange corners;
        Aabb bounds;
        float tolerance = 0;                  ///< The horizontal join tolerance, this far from the origin.
        std::uint32_t place_in_area = 0;      ///< Its index in `by_area_`.
        std::vector<PolygonId> linked_from{}; ///< The start of each link that ends on it.
    };

    /// An edge before its ends were welded to those of its neighbours, from which it can be made again.
    struct EdgeSource {
        Segment ends;
        std::uint32_t side = 0;           ///< Which of the polygon's sides it is part of.
        std::uint32_t neighbour_side = 0; ///< The same for its twin.
    };

    /// What one change has touched.
    struct Change {
        std::vector<PolygonId> joined; ///< Those that are new or newly open, or that have gained a link.
        std::vector<PolygonId> parted; ///< Those that have lost a neighbour or a link.
        std::vector<PolygonId> others;
    };

    class Joiner;

    // nav_mesh.cpp
    /// It has no edges yet, and is not in the tree.
    PolygonId add_polygon(const NavPolygon& polygon);
    void remove_polygon(PolygonId id, Change& change);
    void set_open(PolygonId id, bool open, Change& change);
    /// The open polygons that a portal, or a link in either direction, joins to this one.
    void append_neighbours(PolygonId id, std::vector<PolygonId>& neighbours) const;
    /// Brings the islands and the log up to date.
    void finish(Change change);

    // nav_mesh_portals.cpp
    /// Gives edges to the `added` polygons, and makes those of their neighbours and of the `bereft` again. Returns all
    /// whose edges it made.
    std::vector<PolygonId> join(std::span<const PolygonId> added, std::vector<PolygonId> bereft);
    void mark_wall_vertices(PolygonId id);

    // nav_mesh_links.cpp
    /// Those that have ground at both ends. An end may be in a door that opens later.
    [[nodiscard]] std::vector<PlacedLink> place(std::span<const OffMeshLink> links, const NavExtents& extents) const;
    void change_links(std::span<const LinkId> removed, std::span<const PlacedLink> added, Change& change);
    /// What the polygon and its links add to the mesh's fingerprint.
    [[nodiscard]] std::uint64_t share_of_fingerprint(PolygonId id) const;

    // nav_mesh_points.cpp
    [[nodiscard]] float height_on(PolygonId id, Vec3 point) const;

    std::vector<Polygon> polygons_;
    std::vector<std::uint8_t> is_open_; ///< Apart from the polygons, so that it stays in the cache.
    detail::SpanPool<Edge> edges_;
    detail::SpanPool<Triangle> surfaces_;
    detail::SpanPool<PlacedLink> links_;
    std::vector<VertexWalls> vertex_walls_;
    detail::DynamicTree tree_;
    detail::Islands islands_;
    double tolerance_ = 0;

    std::vector<PolygonSource> polygon_sources_;
    std::vector<EdgeSource> edge_sources_;
    detail::SpanPool<Vec3> corners_;
    std::map<AreaId, std::vector<PolygonId>> by_area_;
    std::vector<PolygonId> free_ids_;
    std::bitset<256> shut_;
    AreaMask shut_mask_ = 0;
    JoinTolerance join_;
    std::size_t link_count_ = 0;
    std::uint64_t fingerprint_ = 0;
    detail::ChangeLog log_;
};

} // namespace pg
