#include "engine/crowd/detail/bypass.hpp"

#include "engine/crowd/detail/gathering.hpp"
#include "engine/crowd/detail/orca.hpp"

namespace pg::detail {
namespace {

/// The room to leave beside those who stand, as a share of the two radii.
constexpr double bypass_room = 0.1;
/// An agent squeezes between two who stand this many of its radii apart, which hardly moves them.
constexpr double tightest_gap = 1.3;
/// After this many seconds of going round without getting nearer, the agent goes through.
constexpr double longest_bypass = 20;

/// A bearing rises with the angle, by 4 in a full turn, and needs no trigonometry.
constexpr double full_turn = 4;
/// A goal counts as enclosed by a group that takes up this much of the view from it.
constexpr double enclosing = 0.75 * full_turn;

/// The bearing of `v` to the left of `ahead`, with as many full turns as bring it nearest to `near`.
double bearing(GroundVec2 ahead, GroundVec2 v, double near) {
    const double x = glm::dot(ahead, v);
    const double y = perp_dot(ahead, v);
    const double size = std::abs(x) + std::abs(y);
    const double plain = size > 0 ? std::copysign(1 - x / size, y) : 0;
    return plain + full_turn * std::floor((near - plain) / full_turn + 0.5);
}

double passing_radius(const AgentSnapshot& walker, const AgentSnapshot& other) {
    return (walker.radius + other.radius) * (1 + bypass_room);
}

bool is_between(const AgentSnapshot& walker, const AgentSnapshot& other, GroundVec2 corner) {
    return glm::dot(other.at - walker.at, corner - walker.at) > 0 &&
           distance_to_segment(walker.at, corner, other.at) < passing_radius(walker, other);
}

/// The agents that stand so close together that the walker cannot pass between them, as it sees them.
class StandingGroup {
public:
    struct Flank {
        double bearing = -infinity; ///< Outwards from the line to the corner.
        GroundVec2 direction{0};
        MemberIndex member = 0;
    };

    StandingGroup(const CrowdWorld& world, const AgentSnapshot& walker, GroundVec2 corner, MemberIndex seed)
        : world_(world), walker_(walker), corner_(corner) {
        add(seed, {});
        for (std::size_t next = 0; next < members_.size() && !members_.is_full(); ++next) {
            for (const Neighbour& neighbour : world.members[members_[next].index].neighbours) {
                if (neighbour.gap < tightest_gap * walker.radius && world.snapshots[neighbour.index].is_standing() &&
                    std::ranges::find(members_, neighbour.index, &Seen::index) == members_.end()) {
                    add(neighbour.index, members_[next]);
                }
            }
        }
    }

    [[nodiscard]] bool is_in_the_way() const { return is_in_the_way_; }
    /// Whether it has more members than were looked at.
    [[nodiscard]] bool is_huge() const { return members_.is_full(); }
    [[nodiscard]] bool encloses_walker() const { return flank(1).bearing + flank(-1).bearing >= full_turn; }
    [[nodiscard]] bool encloses_corner() const {
        return covers_corner_ || from_corner_[0] + from_corner_[1] > enclosing;
    }
    [[nodiscard]] const Flank& flank(double side) const { return flanks_[side > 0 ? 0 : 1]; }

private:
    struct Seen {
        MemberIndex index;
        double from_walker;
        double from_corner;
    };

    void add(MemberIndex index, const Seen& beside) {
        const AgentSnapshot& other = world_.snapshots[index];
        const GroundVec2 ahead = corner_ - walker_.at;
        const Seen seen{index, bearing(ahead, other.at - walker_.at, beside.from_walker),
                        bearing(-ahead, other.at - corner_, beside.from_corner)};
        members_.push_back(seen);
        const double radius = passing_radius(walker_, other);
        const CollisionCone cone(other.at - walker_.at, radius, 1);
        for (const std::size_t side : {0U, 1U}) {
            const double outwards = side == 0 ? 1 : -1;
            const GroundVec2 leg = side == 0 ? cone.left_leg : cone.right_leg;
            if (const double out = outwards * bearing(ahead, leg, seen.from_walker); out > flanks_[side].bearing) {
                flanks_[side] = {out, leg, index};
            }
            from_corner_[side] = std::max(from_corner_[side], outwards * seen.from_corner);
        }
        is_in_the_way_ = is_in_the_way_ || is_between(walker_, other, corner_);
        covers_corner_ = covers_corner_ || glm::distance(other.at, corner_) < radius;
    }

    const CrowdWorld& world_;
    const AgentSnapshot& walker_;
    GroundVec2 corner_;
    BoundedList<Seen, 96> members_;
    std::array<Flank, 2> flanks_{};
    std::array<double, 2> from_corner_{-infinity, -infinity};
    bool is_in_the_way_ = false;
    bool covers_corner_ = false;
};

/// The length of the way round one side of a group, or infinity if a wall closes it.
double length_round(const CrowdWorld& world, const CrowdMember& member, GroundVec2 corner,
                    const StandingGroup::Flank& flank, double side) {
    const AgentSnapshot& outermost = world.snapshots[flank.member];
    const double radius = member.radius + outermost.radius;
    const GroundVec2 beside = outermost.at + left_of(flank.direction) * (side * radius);
    if (!can_walk_to(*world.mesh, member.spot, beside)) {
        return infinity;
    }
    if (outermost.polygon != no_polygon) {
        const Surroundings around(*world.mesh, {outermost.polygon, outermost.at}, radius);
        for (const NearWall& wall : around.walls) {
            if (side * perp_dot(flank.direction, wall.seen_from(outermost.at)) > 0) {
                return infinity;
            }
        }
    }
    return glm::distance(member.at, beside) + glm::distance(beside, corner);
}

/// The group of a standing agent, unless it is out of the way, or going round it would not lead to the corner.
std::optional<StandingGroup> group_to_go_round(const CrowdWorld& world, const AgentSnapshot& own,
                                               const CorridorCorner& corner, MemberIndex member, const Bypass& bypass) {
    const AgentSnapshot& first = world.snapshots[member];
    const bool is_end = corner.kind != CorridorCorner::Kind::turn;
    const bool is_gathering = is_end && fills_goal_of(first, own);
    if (is_gathering && is_within_gathering(world, own, bypass.seconds)) {
        return std::nullopt;
    }
    std::optional<StandingGroup> group(std::in_place, world, own, corner.at, member);
    const bool hides_corner = group->is_huge() || (is_end && group->encloses_corner());
    if (!group->is_in_the_way() || group->encloses_walker() || (hides_corner && !is_gathering)) {
        group.reset();
    }
    return group;
}

} // namespace

std::optional<GroundVec2> bypass_direction(const CrowdWorld& world, MemberIndex index, const CorridorCorner& corner,
                                           Bypass& bypass) {
    const CrowdMember& member = world.members[index];
    const AgentSnapshot& own = world.snapshots[index];
    const std::optional<MemberIndex> last_group = std::exchange(bypass.group, std::nullopt);
    if (bypass.seconds > longest_bypass) {
        return std::nullopt;
    }
    // It keeps to the side that it has chosen. If that closes, the agent goes through rather than back and forth.
    if (last_group && world.snapshots[*last_group].is_standing()) {
        if (const std::optional<StandingGroup> group = group_to_go_round(world, own, corner, *last_group, bypass)) {
            if (length_round(world, member, corner.at, group->flank(bypass.side), bypass.side) == infinity) {
                bypass.seconds = infinity;
                return std::nullopt;
            }
            bypass.group = last_group;
            return group->flank(bypass.side).direction;
        }
    }
    const Neighbour* const blocker = std::ranges::find_if(member.neighbours, [&](const Neighbour& neighbour) {
        const AgentSnapshot& other = world.snapshots[neighbour.index];
        return other.is_standing() && is_between(own, other, corner.at);
    });
    if (blocker == member.neighbours.end()) {
        return std::nullopt;
    }
    const std::optional<StandingGroup> group = group_to_go_round(world, own, corner, blocker->index, bypass);
    if (!group) {
        return std::nullopt;
    }
    const double by_left = length_round(world, member, corner.at, group->flank(1), 1);
    const double by_right = length_round(world, member, corner.at, group->flank(-1), -1);
    if (std::min(by_left, by_right) == infinity) {
        return std::nullopt;
    }
    bypass.group = blocker->index;
    bypass.side = by_left < by_right ? 1 : -1;
    return group->flank(bypass.side).direction;
}

} // namespace pg::detail
