#include "engine/crowd/detail/mesh_changes.hpp"

#include "engine/crowd/detail/planner.hpp"

namespace pg::detail {

MeshRecord::MeshRecord(const NavMesh& mesh) { update(mesh); }

void MeshRecord::update(const NavMesh& mesh) {
    beyond_edge_.resize(mesh.edge_limit());
    links_.resize(mesh.link_limit());
    const auto record = [&](PolygonId id) {
        for (const NavMesh::Edge& edge : mesh.edges(id)) {
            beyond_edge_[Crossing::by_portal(mesh, edge).index()] =
                edge.neighbour != no_polygon ? mesh.fingerprint(edge.neighbour) : 0;
        }
        for (const NavMesh::PlacedLink& link : mesh.links_from(id)) {
            links_[mesh.id_of(link)] = {link.from.at, link.to.at};
        }
    };
    if (const std::optional<std::vector<PolygonId>> changed = mesh.changed_since(revision_)) {
        std::ranges::for_each(*changed, record);
    } else {
        std::ranges::for_each(mesh.polygons(), record);
    }
    revision_ = mesh.revision();
}

std::optional<Crossing> MeshRecord::find_again(const NavMesh& mesh, PolygonId from, Crossing old) const {
    if (old.is_link()) {
        for (const NavMesh::PlacedLink& link : mesh.links_from(from)) {
            if (link.from.at == links_[old.index()].a && link.to.at == links_[old.index()].b && mesh.can_take(link)) {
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

void MeshRecord::renumber(const NavMesh& mesh, PolygonId start, Corridor& corridor) const {
    std::vector<Crossing> kept;
    PolygonId last = start;
    while (kept.size() < corridor.size()) {
        const std::optional<Crossing> crossing = find_again(mesh, last, corridor[kept.size()]);
        if (!crossing) {
            break;
        }
        last = kept.emplace_back(*crossing).leads_to(mesh);
    }
    const bool has_end = kept.size() == corridor.size() &&
                         glm::distance(mesh.point_on(last, corridor.end()), corridor.end()) < mesh.tolerance();
    corridor.reset(has_end ? corridor.end() : mesh.center(last), has_end && corridor.is_whole());
    for (; !kept.empty(); kept.pop_back()) {
        corridor.prepend(kept.back());
    }
}

void MeshRecord::carry_over(const CrowdWorld& world, CrowdMember& member) const {
    if (member.traversal && member.traversal->has_started) {
        member.traversal->is_stale = true;
        member.spot = {};
        member.ticket.reset();
        member.passings.clear();
        return;
    }
    const bool was_steered = member.is_steered();
    find_spot(world, member, was_steered ? reach_after_change : usual_reach);
    if (!was_steered || !member.is_steered()) {
        member.retreat.reset();
        restart_path(world, member);
        return;
    }
    if (member.retreat) {
        renumber(*world.mesh, member.spot.polygon, member.retreat_corridor);
        if (!member.retreat_corridor.is_whole()) {
            member.retreat.reset();
        }
    }
    const std::optional<Destination> destination = destination_for(world, member);
    if (!destination || member.plan == CrowdMember::Plan::unreachable) {
        restart_path(world, member);
        return;
    }
    // It keeps its ticket and all else that it was doing, or one who is in a passage could lose its turn.
    member.destination = *destination;
    member.plan = CrowdMember::Plan::wanted;
    member.is_parked = false;
    renumber(*world.mesh, member.spot.polygon, member.corridor);
    if (!member.corridor.is_whole() && member.corridor.size() == 0) {
        member.corridor.reset(from_ground(member.spot.at, member.height), false);
    }
}

} // namespace pg::detail
