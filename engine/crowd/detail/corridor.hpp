#pragma once

#include "engine/crowd/detail/surface.hpp"

namespace pg::detail {

/// How a corridor goes from one polygon to the next: by a portal or by an off-mesh link.
class Crossing {
public:
    Crossing() = default;
    [[nodiscard]] static Crossing by_portal(NavMesh::EdgeId edge) { return Crossing(edge); }
    /// `edge` and `link` refer into the mesh.
    [[nodiscard]] static Crossing by_portal(const NavMesh& mesh, const NavMesh::Edge& edge) {
        return Crossing(mesh.edge(edge.twin).twin);
    }
    [[nodiscard]] static Crossing by_link(const NavMesh& mesh, const NavMesh::PlacedLink& link) {
        return Crossing(mesh.id_of(link) | link_flag);
    }

    [[nodiscard]] bool is_link() const { return (code_ & link_flag) != 0; }
    /// Of the edge or the link.
    [[nodiscard]] std::uint32_t index() const { return code_ & ~link_flag; }
    [[nodiscard]] PolygonId leads_to(const NavMesh& mesh) const {
        return is_link() ? mesh.link(index()).to.polygon : mesh.edge(index()).neighbour;
    }

private:
    static constexpr std::uint32_t link_flag = 1U << 31U;

    explicit Crossing(std::uint32_t code) : code_(code) {}

    std::uint32_t code_;
};

/// Where the shortest path through a corridor next turns or ends.
struct CorridorCorner {
    enum class Kind : std::uint8_t { turn, link, end };

    GroundVec2 at{0};
    float height = 0;
    Kind kind = Kind::end;
    std::uint32_t crossed = 0; ///< How many of the corridor's crossings lead up to it. A link there is the next one.
    /// At a turn, the funnel's other side. The corridor is open between the two.
    GroundVec2 opposite{0};
    bool is_on_wall = false; ///< A turn elsewhere is needless, and comes from a poor choice of polygons.
};

/// A path corridor: the polygons from the one that an agent is on to its goal. The agent may stray from it, which adds
/// the way back, so it needs no new search while it avoids others.
class Corridor {
public:
    /// A search that gives more is cut short, to leave room for straying.
    static constexpr std::size_t max_planned = 192;

    /// Empties it. Its crossings are then added from the last to the first.
    void reset(Vec3 end, bool is_whole);
    void prepend(Crossing crossing);

    [[nodiscard]] std::size_t size() const { return crossings_.size(); }
    /// From the agent's polygon onwards.
    [[nodiscard]] Crossing operator[](std::size_t index) const { return crossings_[size() - 1 - index]; }
    [[nodiscard]] Vec3 end() const { return end_; }
    /// Whether it reaches the goal. A partial corridor ends short of it.
    [[nodiscard]] bool is_whole() const { return is_whole_; }

    /// The agent has crossed this portal of its polygon.
    void cross(const NavMesh& mesh, NavMesh::EdgeId portal);
    /// Drops the first crossings.
    void skip(std::size_t count);
    /// Moves the end in a straight line over the mesh. Returns false, and changes nothing, if that does not lead there.
    bool move_end(const NavMesh& mesh, PolygonId start, const NavPoint& to);
    /// Replaces the way to a corner by a straight line, if that is on the mesh.
    bool cut_to(const NavMesh& mesh, const MeshSpot& from, const CorridorCorner& corner);

    /// The funnel algorithm, as far as the first corner. `from` is in the polygon that `crossed` crossings lead to.
    [[nodiscard]] CorridorCorner corner_after(const NavMesh& mesh, GroundVec2 from, std::uint32_t crossed = 0) const;

    /// The same for the agent itself. It is kept until the corridor changes or the agent has moved `slack` metres.
    const CorridorCorner& next_corner(const NavMesh& mesh, GroundVec2 from, double slack);

private:
    struct KnownCorner {
        CorridorCorner corner;
        GroundVec2 seen_from;
    };

    /// The polygon that `count` crossings lead to.
    [[nodiscard]] PolygonId polygon_after(const NavMesh& mesh, PolygonId start, std::size_t count) const {
        return count == 0 ? start : (*this)[count - 1].leads_to(mesh);
    }

    Vec3 end_{0};
    bool is_whole_ = false;
    std::optional<KnownCorner> known_;
    BoundedHeapList<Crossing, max_planned + 64> crossings_; ///< The last comes first.
};

/// The start of the shortest path through a corridor, as far as its first link.
class PathAhead {
public:
    PathAhead(const NavMesh& mesh, const Corridor& corridor, GroundVec2 from, float height);

    struct Closest {
        double distance = infinity;
        bool is_at_start = false; ///< The path then leads away from the point.
    };
    /// Only the parts of the path within `storey` of that height count.
    [[nodiscard]] Closest closest_to(GroundVec2 point, float height, float storey) const;

private:
    struct Point {
        GroundVec2 at;
        float height;
    };

    BoundedList<Point, 48> points_;
};

} // namespace pg::detail
