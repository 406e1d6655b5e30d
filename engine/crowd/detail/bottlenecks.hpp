#pragma once

#include "engine/crowd/detail/corridor.hpp"
#include "engine/crowd/state.hpp"

#include <vector>

namespace pg::detail {

/// A gate, and the direction in which an agent passes it. A gate is what agents take turns at: a bottleneck, or a set
/// of off-mesh links between the same two places. The bottlenecks are numbered first.
struct Passing {
    std::uint32_t gate;
    bool is_forwards;
    GroundVec2 at;
    float room; ///< The square metres in view just beyond it.
};

/// The gates that an agent must pass in one go, since there is no room to wait between them. The nearest comes first.
using PassingList = BoundedHeapList<Passing, 24>;

/// How near the next gate must be, in metres, to be passed in one go with the last.
struct GateSpacing {
    double usual = 0;
    double cramped = 0;    ///< After a gate that opens on less than `least_room`.
    double least_room = 0; ///< In square metres.
};

/// The places in a mesh where two agents cannot pass each other.
class BottleneckMap {
public:
    /// How far from a bottleneck's middle the ground counts as narrow, in radii.
    static constexpr double narrow_reach = 2.5;

    /// Surveys the mesh round what has changed since the last call, which renumbers the gates. The radius is that of
    /// the body that it was baked for, and must not change.
    void update(const NavMesh& mesh, float radius);

    [[nodiscard]] std::span<const Bottleneck> all() const { return bottlenecks_; }
    [[nodiscard]] std::size_t gate_count() const { return bottlenecks_.size() + link_gates_.size(); }
    /// Whether the point is in a place one body wide, or at its mouth.
    [[nodiscard]] bool is_narrow(const MeshSpot& spot) const;

    /// Lists the gates along a corridor, if the first is within `range`.
    void find_ahead(const NavMesh& mesh, const MeshSpot& from, const Corridor& corridor, double range,
                    const GateSpacing& spacing, PassingList& passings) const;

private:
    struct LinkGate {
        NavMesh::LinkId named_by = 0; ///< One of the gate's links.
        bool is_forwards = true;
        float room = 0;
    };

    /// The ground round a bottleneck.
    struct Site {
        std::array<float, 2> rooms;      ///< Beyond it, backwards and forwards.
        std::vector<PolygonId> polygons; ///< Those that it is in or near. It starts in the first.
    };

    [[nodiscard]] std::span<const std::uint32_t> near(PolygonId id) const { return by_polygon_[id]; }
    void add_crossed(PolygonId id, GroundVec2 from, GroundVec2 to, PassingList& passings) const;

    // bottleneck_survey.cpp
    /// The last bottleneck takes its number.
    void remove(std::uint32_t index);
    void add_bottlenecks(const NavMesh& mesh, std::span<const PolygonId> polygons);
    /// Flood-fills the gate of each link that has an end on these polygons.
    void group_links(const NavMesh& mesh, std::span<const PolygonId> polygons);

    double radius_ = 0;
    std::uint64_t revision_ = 0; ///< Of the mesh that was surveyed.
    std::vector<Bottleneck> bottlenecks_;
    std::vector<Site> sites_;                            ///< For each bottleneck.
    std::vector<std::vector<std::uint32_t>> by_polygon_; ///< The bottlenecks in or near each polygon.
    std::vector<LinkGate> link_gates_;
};

} // namespace pg::detail
