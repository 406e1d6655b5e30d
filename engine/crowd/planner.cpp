#include "engine/crowd/detail/planner.hpp"

namespace pg::detail {
namespace {

using Plan = CrowdMember::Plan;

/// A corridor is straightened once in this many steps.
constexpr std::uint32_t straightening_interval = 32;
/// A corridor that ends short of the goal is planned again when it has fewer polygons left.
constexpr std::size_t shortest_partial_corridor = 32;
/// A goal that moves by more radii than this gets a new search, since another way may now be shorter.
constexpr double longest_goal_drift = 8;
/// So does an agent whose path has grown by this many radii.
constexpr double longest_stray = 3;
/// However far from the mesh a goal is, this share of the arrival radius is left.
constexpr double least_tolerance = 0.25;

std::optional<NavPoint> nearest_for(const CrowdWorld& world, Vec3 point, float reach = usual_reach) {
    const Agent& body = world.settings.body;
    return world.mesh->nearest(point, {reach * std::max(body.radius, body.height / 8), body.height});
}

void set_remaining(CrowdMember& member, double remaining) {
    const double change = remaining - std::exchange(member.remaining, remaining);
    member.least_remaining += change;
    member.bypass.remaining += change;
    member.planned_remaining = remaining;
}

void stay_here(const CrowdWorld& world, CrowdMember& member, Plan plan) {
    member.destination = {{member.spot.polygon, from_ground(member.spot.at, member.height)},
                          world.settings.arrival_radius};
    member.corridor.reset(member.destination.point.at, true);
    member.plan = plan;
    set_remaining(member, 0);
    member.rest = CrowdMember::Rest::arrived;
    member.has_stepped_aside = false;
}

/// An agent with nowhere to go cannot return to a place in a pile, or to one that another has taken.
bool has_lost_its_place(const CrowdWorld& world, const CrowdMember& member) {
    if (member.goal && member.plan != Plan::unreachable) {
        return false;
    }
    const bool is_in_pile = member.is_overlapping && !member.neighbours.empty() &&
                            world.snapshots[member.neighbours[0].index].precedence != Precedence::immovable;
    const bool is_pushed_by_pile = member.pusher && world.snapshots[member.right_of_way.origin].is_overlapping;
    return is_in_pile || is_pushed_by_pile || member.rest == CrowdMember::Rest::gathered;
}

/// One who will not move and stands before a stuck agent, unless the agent has lately looked for a way round.
std::optional<MemberIndex> immovable_blocker(const CrowdWorld& world, const CrowdMember& member) {
    if (std::min(member.stalled_seconds, world.time - member.replan_time) <= world.settings.patience) {
        return std::nullopt;
    }
    const Neighbour* blocker = std::ranges::find_if(member.neighbours, [&](const Neighbour& neighbour) {
        const AgentSnapshot& other = world.snapshots[neighbour.index];
        return other.precedence == Precedence::immovable && !other.holds_link() &&
               glm::dot(neighbour.direction, member.heading) > 0;
    });
    return blocker != member.neighbours.end() ? std::optional(blocker->index) : std::nullopt;
}

} // namespace

double greatest_offset(const CrowdWorld& world, const CrowdMember& member) {
    return member.locomotion == Locomotion::character ? member.radius / 16 : world.mesh->tolerance() / 4;
}

void find_spot(const CrowdWorld& world, CrowdMember& member, float reach) {
    member.passings.clear();
    member.wall = {};
    member.level_polygon = no_polygon;
    const std::optional<NavPoint> nearest = nearest_for(world, member.feet(), reach);
    member.spot = nearest ? MeshSpot{nearest->polygon, member.at} : MeshSpot();
    if (!nearest) {
        member.pusher.reset();
        member.drive = member.heading = GroundVec2(0);
    } else if (!is_inside(*world.mesh, member.spot)) {
        member.spot = spot_inside(*world.mesh, *nearest);
    }
    member.is_outside = nearest && glm::distance(member.at, member.spot.at) > greatest_offset(world, member);
}

void restart_path(const CrowdWorld& world, CrowdMember& member) {
    member.traversal.reset();
    member.ticket.reset();
    member.destination = {};
    if (member.spot.polygon != no_polygon) {
        member.corridor.reset(ground_at(*world.mesh, member.spot), false);
        aim_at_goal(world, member);
    }
}

void put_on_mesh(const CrowdWorld& world, CrowdMember& member, float reach) {
    member.retreat.reset();
    find_spot(world, member, reach);
    restart_path(world, member);
}

std::optional<Destination> destination_for(const CrowdWorld& world, const CrowdMember& member) {
    const std::optional<NavPoint> nearest = member.goal ? nearest_for(world, *member.goal) : std::nullopt;
    if (!member.goal || !nearest || world.mesh->island(nearest->polygon) != world.mesh->island(member.spot.polygon)) {
        return std::nullopt;
    }
    const double radius = world.settings.arrival_radius;
    const double off_mesh = glm::length(horizontal(nearest->at - *member.goal));
    return Destination{*nearest, std::max(radius - off_mesh, least_tolerance * radius), member.destination.drift};
}

void aim_at_goal(const CrowdWorld& world, CrowdMember& member) {
    if (!member.is_steered()) {
        return;
    }
    const std::optional<Destination> destination = destination_for(world, member);
    if (!destination) {
        if (!member.traversal) {
            stay_here(world, member, member.goal ? Plan::unreachable : Plan::done);
        }
        return;
    }
    const NavPoint& end = destination->point;
    const Vec3 last_end = std::exchange(member.destination, *destination).point.at;
    const double moved = glm::distance(last_end, end.at);
    member.destination.drift += moved;
    if (member.plan == Plan::done && member.destination.drift < longest_goal_drift * member.radius &&
        member.corridor.move_end(*world.mesh, member.spot.polygon, end)) {
        member.is_parked = member.is_parked && moved == 0;
        set_remaining(member,
                      member.remaining + glm::distance(member.feet(), end.at) - glm::distance(member.feet(), last_end));
    } else {
        member.plan = Plan::wanted;
        if (moved > longest_goal_drift * member.radius && !member.traversal) {
            member.corridor.reset(from_ground(member.spot.at, member.height), false);
            member.stalled_seconds = 0;
        }
    }
    const bool has_moved_far = moved > world.settings.arrival_radius;
    if (has_moved_far || glm::distance(member.feet(), end.at) > member.destination.tolerance) {
        if (has_moved_far || member.rest != CrowdMember::Rest::gathered) {
            member.rest = CrowdMember::Rest::none;
        }
        member.is_parked = false;
        if (moved > 0) {
            member.has_stepped_aside = false;
            member.hold_seconds = 0;
        }
    }
}

void tend_corridor(const CrowdWorld& world, MemberIndex index, CrowdMember& member) {
    const CorridorCorner& corner = member.corner;
    Corridor& corridor = member.corridor;
    if (has_lost_its_place(world, member)) {
        stay_here(world, member, member.plan == Plan::unreachable ? Plan::unreachable : Plan::done);
        return;
    }
    if (member.plan == Plan::done) {
        member.plans_round = immovable_blocker(world, member);
        if (member.plans_round) {
            member.replan_time = world.time;
        }
        const bool runs_short = !corridor.is_whole() && corridor.size() < shortest_partial_corridor;
        // Others may have carried it round an obstacle, and the corridor then leads all the way back.
        const bool has_strayed =
            member.remaining > member.planned_remaining + longest_stray * member.radius && !member.retreat;
        if (member.plans_round || runs_short || has_strayed) {
            member.plan = Plan::wanted;
        }
    }
    member.planned_remaining = std::min(member.planned_remaining, member.remaining);
    const bool is_due = !corner.is_on_wall || (world.step_count + index) % straightening_interval == 0;
    if (is_due && corner.kind == CorridorCorner::Kind::turn && !member.is_retreating()) {
        corridor.cut_to(*world.mesh, member.spot, corridor.corner_after(*world.mesh, corner.at, corner.crossed));
    }
}

bool CorridorPlanner::advance(CrowdWorld& world, const Job& job, std::int64_t& budget) {
    const NavMesh& mesh = *world.mesh;
    CrowdMember& member = world.members[job.agent.index];
    const auto allows = [&](GroundVec2 from, GroundVec2 to, float height) {
        if (!member.plans_round) {
            return true;
        }
        const AgentSnapshot& other = world.snapshots[*member.plans_round];
        return std::abs(other.low - height) >= world.settings.body.height ||
               !runs_into(from, to, other.at, member.radius + other.radius);
    };
    for (; budget > 0; --budget) {
        const std::optional<PolygonId> id = search_.expand(mesh, allows);
        if (!id) {
            if (!std::exchange(member.plans_round, std::nullopt)) { // Otherwise it plans again, and waits there.
                stay_here(world, member, Plan::unreachable);
            }
            return true;
        }
        if (*id == job.goal.polygon) {
            const Vec3 end = ground_at(mesh, spot_inside(mesh, job.goal));
            search_.read_corridor(mesh, *id, end, member.corridor);
            const CorridorSearch::Node& last = search_.node(*id);
            set_remaining(member, last.g_cost + glm::distance(last.at, to_ground(end)));
            const bool is_current = job.goal.at == member.destination.point.at || !member.corridor.is_whole() ||
                                    member.corridor.move_end(mesh, job.start, member.destination.point);
            member.plan = is_current ? Plan::done : Plan::wanted;
            member.destination.drift = 0;
            member.plans_round.reset();
            --budget;
            return true;
        }
    }
    // It must still be on the first polygon when the search ends.
    member.corridor.reset(from_ground(member.spot.at, member.height), false);
    return false;
}

void CorridorPlanner::plan(CrowdWorld& world, std::int64_t budget) {
    const auto wants_plan = [&](MemberIndex index) {
        const CrowdMember& member = world.members[index];
        return member.plan == Plan::wanted && member.is_steered() && !member.traversal;
    };
    if (job_) {
        const MemberIndex index = job_->agent.index;
        const bool is_valid =
            wants_plan(index) && world.id_of(index) == job_->agent && world.members[index].spot.polygon == job_->start;
        if (is_valid && !advance(world, *job_, budget)) {
            return;
        }
        job_.reset();
    }
    const auto count = static_cast<MemberIndex>(world.members.size());
    for (MemberIndex tried = 0; tried < count && budget > 0; ++tried) {
        const MemberIndex index = std::exchange(next_, next_ + 1 < count ? next_ + 1 : 0);
        if (wants_plan(index)) {
            const CrowdMember& member = world.members[index];
            const Job job{world.id_of(index), member.spot.polygon, member.destination.point};
            search_.start(*world.mesh, member.spot, to_ground(job.goal.at));
            if (!advance(world, job, budget)) {
                job_ = job;
            }
        }
    }
}

} // namespace pg::detail
