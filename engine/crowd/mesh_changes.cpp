#include "engine/crowd/detail/mesh_changes.hpp"

#include "engine/crowd/detail/planner.hpp"

namespace pg::detail {

MeshRecord::MeshRecord(const NavMesh& mesh)
    : fingerprint_(mesh.fingerprint()), size_(mesh.size()), vertex_count_(mesh.vertex_count()),
      links_(mesh.links().begin(), mesh.links().end()) {
    for (PolygonId id = 0; id < mesh.size(); ++id) {
        for (const NavMesh::Edge& edge : mesh.edges(id)) {
            beyond_edge_.push_back(edge.neighbour != no_polygon ? mesh.fingerprint(edge.neighbour) : 0);
        }
    }
}

bool MeshRecord::matches(const NavMesh& mesh) const {
    return fingerprint_ == mesh.fingerprint() && size_ == mesh.size() && vertex_count_ == mesh.vertex_count();
}

std::optional<Crossing> MeshRecord::find_again(const NavMesh& mesh, PolygonId from, Crossing old) const {
    if (old.is_link()) {
        for (const NavMesh::PlacedLink& link : mesh.links_from(from)) {
            if (link.from.at == links_[old.index()].from.at && link.to.at == links_[old.index()].to.at &&
                mesh.is_open(link.to.polygon)) {
                return Crossing::by_link(mesh, link);
            }
        }
        return std::nullopt;
    }
    for (const NavMesh::Edge& edge : mesh.edges(from)) {
        if (mesh.is_open(edge.neighbour) && mesh.fingerprint(edge.neighbour) == beyond_edge_[old.index()]) {
            return Crossing::by_portal(mesh, edge);
        }
    }
    return std::nullopt;
}

void MeshRecord::carry_over(const CrowdWorld& world, CrowdMember& member) const {
    const NavMesh& mesh = *world.mesh;
    if (member.crossing && member.crossing->has_started) {
        member.crossing->is_stale = true;
        member.spot = {};
        member.ticket.reset();
        member.passings.clear();
        return;
    }
    const Corridor old = member.corridor;
    const CrowdMember::Rest rest = member.rest;
    const double stalled_seconds = member.stalled_seconds;
    const bool had_plan = member.plan != CrowdMember::Plan::unreachable;
    put_on_mesh(world, member, member.is_steered() ? reach_after_change : usual_reach);
    member.stalled_seconds = stalled_seconds;
    if (!member.is_steered() || member.plan != CrowdMember::Plan::wanted || !had_plan) {
        return;
    }
    member.rest = rest;

    std::vector<Crossing> kept;
    PolygonId last = member.spot.polygon;
    while (kept.size() < old.size()) {
        const std::optional<Crossing> crossing = find_again(mesh, last, old[kept.size()]);
        if (!crossing) {
            break;
        }
        last = kept.emplace_back(*crossing).leads_to(mesh);
    }
    const bool is_whole = last == member.destination.point.polygon;
    if (is_whole || !kept.empty()) {
        member.corridor.reset(is_whole ? member.destination.point.at : mesh.center(last), is_whole);
        std::for_each(kept.rbegin(), kept.rend(), [&](Crossing crossing) { member.corridor.prepend(crossing); });
    }
}

} // namespace pg::detail
