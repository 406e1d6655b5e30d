#include "engine/crowd/detail/retreats.hpp"

#include "engine/crowd/detail/gathering.hpp"

namespace pg::detail {
namespace {

// In seconds.
constexpr double failed_sidestep = 1.5; ///< In the open, it backs out for one who insists when pushed this long.
constexpr double longest_sweep = 0.5;   ///< And for anyone, when swept along this long.
constexpr double search_interval = 0.5;
constexpr double longest_retreat = 60;
constexpr double longest_block = 3; ///< It gives up a retreat on which it cannot move.
constexpr double longest_stall = 8; ///< It does not wait longer for one who does not come on.

/// Two who keep meeting may have to change places, so every third time the one who backs out leads the other out.
constexpr std::uint32_t tries_each_way = 3;

// As shares of the two agents' radii.
constexpr double refuge_clearance = 1.15;
constexpr double narrow_refuge_cost = 4;

constexpr std::size_t max_refuge_polygons = Corridor::max_planned;

PathAhead path_of(const CrowdWorld& world, const CrowdMember& member) {
    return {*world.mesh, member.active_corridor(), member.spot.at, member.height};
}

/// Looks for the nearest point that is clear of another agent's path.
class RefugeSearch {
public:
    RefugeSearch(const CrowdWorld& world, const CrowdMember& member, const CrowdMember& other,
                 const NeighbourFinder& bodies, CorridorSearch& search)
        : world_(world), member_(member), bodies_(bodies), search_(search), path_(path_of(world, other)),
          radius_(member.radius + other.radius) {}

    [[nodiscard]] bool is_clear(GroundVec2 point, float height) const {
        return path_.closest_to(point, height, world_.settings.body.height).distance > radius_ * refuge_clearance;
    }

    /// The nearest that is reached without passing any of the obstacles, which are agents' feet. With `needs_room`,
    /// two agents can change places there.
    std::optional<NavPoint> find(std::initializer_list<Vec3> obstacles, bool needs_room, std::int64_t& budget) {
        const auto allows = [&](GroundVec2 from, GroundVec2 to, float height) {
            return std::ranges::none_of(obstacles, [&](Vec3 obstacle) {
                return std::abs(obstacle.y - height) < world_.settings.body.height &&
                       runs_into(from, to, to_ground(obstacle), radius_);
            });
        };
        const NavMesh& mesh = *world_.mesh;
        std::optional<NavPoint> best;
        double least_cost = infinity;
        search_.start(mesh, member_.spot, std::nullopt);
        for (std::size_t count = 0; count < max_refuge_polygons; ++count, --budget) {
            const std::optional<PolygonId> id = search_.expand(mesh, allows);
            if (!id || search_.node(*id).g_cost >= least_cost) {
                break;
            }
            const CorridorSearch::Node node = search_.node(*id);
            const auto consider = [&](GroundVec2 wanted) {
                const Vec3 point = mesh.point_on(*id, from_ground(wanted));
                const GroundVec2 at = to_ground(point);
                const double cost = node.g_cost + glm::distance(node.at, at) +
                                    (world_.bottlenecks.is_narrow({*id, at}) ? narrow_refuge_cost * radius_ : 0);
                if (cost < least_cost && allows(node.at, at, point.y) && is_clear(at, point.y) &&
                    bodies_.is_vacant(world_, point, member_.radius) &&
                    (!needs_room || has_room(spot_inside(mesh, {*id, point})))) {
                    least_cost = cost;
                    best = {*id, point};
                }
            };
            for (const NavMesh::Edge& edge : mesh.edges(*id)) {
                consider(to_ground(edge.from));
            }
            for (const GroundVec2 point : compass) {
                consider(node.at + point * radius_);
            }
        }
        return best;
    }

private:
    /// Whether an agent could leave the spot in two directions that are well apart, as in a room or at a junction.
    [[nodiscard]] bool has_room(const MeshSpot& spot) const {
        constexpr double apart = 0.8; // The sine of the angle between the two.
        BoundedList<GroundVec2, compass.size()> open;
        for (const GroundVec2 point : compass) {
            if (const GroundVec2 direction = direction_of(point);
                can_walk_to(*world_.mesh, spot, spot.at + direction * (radius_ * refuge_clearance))) {
                open.push_back(direction);
            }
        }
        return std::ranges::any_of(open, [&](GroundVec2 a) {
            return std::ranges::any_of(open, [&](GroundVec2 b) { return perp_dot(a, b) > apart; });
        });
    }

    const CrowdWorld& world_;
    const CrowdMember& member_;
    const NeighbourFinder& bodies_;
    CorridorSearch& search_;
    PathAhead path_;
    double radius_;
};

bool must_retreat(const CrowdWorld& world, MemberIndex index) {
    const CrowdMember& member = world.members[index];
    const CrowdMember& other = world.members[member.right_of_way.origin];
    const AgentSnapshot& own = world.snapshots[index];
    const AgentSnapshot& origin = world.snapshots[member.right_of_way.origin];
    if (member.right_of_way.origin == index || !other.is_steered() || other.is_overlapping || other.traversal ||
        member.traversal || world.time < member.retreat_search_time + search_interval ||
        (member.retreat && !member.retreat->is_clear && member.retreat->other.index == member.right_of_way.origin) ||
        (origin.precedence < Precedence::escaping && member.rest != CrowdMember::Rest::none &&
         fills_goal_of(own, origin))) {
        return false;
    }
    const bool shares_turn =
        member.is_admitted() && other.is_admitted() && member.passings[0].gate == other.passings[0].gate;
    if (shares_turn && glm::dot(own.heading, origin.heading) > 0) {
        return false;
    }
    const bool is_opposed = own.precedence <= Precedence::waiting || glm::dot(own.heading, origin.heading) < 0;
    // One that is swept along a wall would be taken past the other's goal, and would then do the same to it.
    const bool is_swept_along = own.precedence <= Precedence::waiting && member.pushed_seconds > longest_sweep &&
                                glm::dot(own.velocity, origin.heading) > std::min(member.speed, other.speed) / 2;
    return is_swept_along || (is_opposed && world.bottlenecks.is_narrow(member.spot)) ||
           (origin.precedence >= Precedence::insisting && member.pushed_seconds > failed_sidestep);
}

void start_retreat(CrowdWorld& world, MemberIndex index, MemberIndex pusher, const NeighbourFinder& bodies,
                   CorridorSearch& search, std::int64_t& budget) {
    CrowdMember& member = world.members[index];
    const CrowdMember& other = world.members[member.right_of_way.origin];
    member.retreat_search_time = world.time;
    RefugeSearch refuges(world, member, other, bodies, search);
    if (refuges.is_clear(member.at, member.height) && member.pushed_seconds < failed_sidestep) {
        return;
    }
    // Best is a place on the other's way. One past its goal comes last, since the two would then meet again.
    const Vec3 pusher_feet = world.members[pusher].feet();
    const Vec3 behind =
        member.feet() + unit_or(horizontal(member.feet() - pusher_feet), Vec3(0)) * static_cast<float>(member.radius);
    const CrowdId other_id = world.id_of(member.right_of_way.origin);
    member.retreat_count = std::exchange(member.retreated_for, other_id) == other_id ? member.retreat_count + 1 : 1;
    std::optional<NavPoint> refuge;
    if (member.retreat_count % tries_each_way != 0) {
        refuge = refuges.find({pusher_feet, other.active_corridor().end()}, false, budget);
    }
    bool leads = false;
    if (!refuge && other.precedence() < Precedence::escaping) {
        refuge = refuges.find({behind}, true, budget);
        leads = refuge.has_value();
    }
    if (!refuge) {
        refuge = refuges.find({pusher_feet}, false, budget);
    }
    if (refuge) {
        Retreat& retreat = member.retreat.emplace();
        retreat.other = other_id;
        retreat.leads = leads;
        member.pusher.reset();
        retreat.until_remaining = other.remaining - glm::distance(other.at, member.at);
        const Vec3 end = ground_at(*world.mesh, spot_inside(*world.mesh, *refuge));
        search.read_corridor(*world.mesh, refuge->polygon, end, member.retreat_corridor);
    }
}

/// Returns whether the retreat goes on.
bool continue_retreat(const CrowdWorld& world, const CrowdMember& member, Retreat& retreat) {
    const CrowdMember& other = world.members[retreat.other.index];
    retreat.seconds += world.seconds;
    if (other.generation != retreat.other.generation || !other.is_steered() || !world.settings.turn_taking ||
        retreat.seconds > longest_retreat || (other.rest != CrowdMember::Rest::none && !other.retreat)) {
        return false;
    }
    // One that leads the other out must be clear of the path by which the other will go in again.
    const PathAhead path =
        retreat.leads ? PathAhead(*world.mesh, other.corridor, other.spot.at, other.height) : path_of(world, other);
    const PathAhead::Closest closest = path.closest_to(member.at, member.height, world.settings.body.height);
    const bool is_clear = closest.distance > (member.radius + other.radius) * refuge_clearance;
    if (!retreat.is_clear) {
        const bool is_moving = glm::length(member.velocity) > member.speed / 10;
        retreat.blocked_seconds = is_moving ? 0 : retreat.blocked_seconds + world.seconds;
        const bool is_at_end = glm::distance(member.feet(), member.retreat_corridor.end()) < member.radius / 2;
        if ((is_clear && !member.pusher) || is_at_end) {
            retreat.is_clear = true;
            retreat.seconds = 0;
        }
        return retreat.blocked_seconds < longest_block;
    }
    if (retreat.leads) {
        const bool has_passed = other.remaining < retreat.until_remaining;
        return !has_passed && std::min(retreat.seconds, other.stalled_seconds) < longest_stall;
    }
    const bool has_passed = closest.is_at_start || closest.distance == infinity;
    const bool is_waiting = other.retreat ? other.retreat->is_clear : other.stalled_seconds > longest_stall;
    return !has_passed && !is_waiting;
}

} // namespace

void update_retreat(CrowdWorld& world, MemberIndex index, const NeighbourFinder& bodies, CorridorSearch& search,
                    std::int64_t& budget) {
    CrowdMember& member = world.members[index];
    if (member.retreat && !continue_retreat(world, member, *member.retreat)) {
        member.retreat.reset();
    }
    if (member.pusher && budget > 0 && world.settings.turn_taking && must_retreat(world, index)) {
        start_retreat(world, index, *member.pusher, bodies, search, budget);
    }
}

} // namespace pg::detail
