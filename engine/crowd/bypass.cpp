#include "engine/crowd/detail/bypass.hpp"

#include "engine/crowd/detail/orca.hpp"
#include "engine/crowd/detail/right_of_way.hpp"

namespace pg::detail {
namespace {

/// The room to leave beside those who stand, as a share of the two radii.
constexpr double bypass_room = 0.1;
/// After this many seconds of going round without getting nearer, the agent goes through.
constexpr double longest_bypass = 20;

/// The share of the ground that bodies cover, when they have gathered round a goal.
constexpr double gathering_density = 0.7;
/// In radii a second. The longer an agent looks for a place in a gathering, the farther out it takes one.
constexpr double gathering_growth = 0.15;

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

/// The agents that stand so close together that the walker cannot pass between them, as it sees them.
class StandingGroup {
public:
    struct Flank {
        double bearing = -infinity; ///< Outwards from the line to the corner.
        GroundVec2 direction{0};
        MemberIndex member = 0;
    };

    StandingGroup(const CrowdWorld& world, const Presence& walker, GroundVec2 corner, MemberIndex seed)
        : world_(world), walker_(walker), corner_(corner) {
        add(seed, {});
        for (std::size_t next = 0; next < members_.size() && !members_.is_full(); ++next) {
            for (const Neighbour& neighbour : world.members[members_[next].index].neighbours) {
                if (neighbour.gap < 2 * walker.radius * (1 + bypass_room) &&
                    world.presences[neighbour.index].is_standing() &&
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
    [[nodiscard]] bool encloses_corner() const { return from_corner_[0] + from_corner_[1] > enclosing; }
    [[nodiscard]] const Flank& flank(double side) const { return flanks_[side > 0 ? 0 : 1]; }

private:
    struct Seen {
        MemberIndex index;
        double from_walker;
        double from_corner;
    };

    void add(MemberIndex index, const Seen& beside) {
        const Presence& other = world_.presences[index];
        const GroundVec2 ahead = corner_ - walker_.at;
        const Seen seen{index, bearing(ahead, other.at - walker_.at, beside.from_walker),
                        bearing(-ahead, other.at - corner_, beside.from_corner)};
        members_.push_back(seen);
        const double radius = (walker_.radius + other.radius) * (1 + bypass_room);
        const CollisionCone cone(other.at - walker_.at, radius, 1);
        for (const std::size_t side : {0U, 1U}) {
            const double outwards = side == 0 ? 1 : -1;
            const GroundVec2 leg = side == 0 ? cone.left_leg : cone.right_leg;
            if (const double out = outwards * bearing(ahead, leg, seen.from_walker); out > flanks_[side].bearing) {
                flanks_[side] = {out, leg, index};
            }
            from_corner_[side] = std::max(from_corner_[side], outwards * seen.from_corner);
        }
        is_in_the_way_ = is_in_the_way_ || (glm::dot(other.at - walker_.at, ahead) > 0 &&
                                            distance_to_segment(walker_.at, corner_, other.at) < radius);
    }

    const CrowdWorld& world_;
    const Presence& walker_;
    GroundVec2 corner_;
    BoundedList<Seen, 96> members_;
    std::array<Flank, 2> flanks_{};
    std::array<double, 2> from_corner_{-infinity, -infinity};
    bool is_in_the_way_ = false;
};

/// How far from its goal an agent must settle, if those who are there already stand in a round group.
double gathering_radius(const CrowdWorld& world, const Presence& own) {
    double squares = 0;
    for (const Presence& other : world.presences) {
        if ((other.status == CrowdStatus::arrived || other.status == CrowdStatus::gathered) &&
            fills_goal_of(other, own) && std::abs(other.low - own.low) < world.settings.body.height) {
            squares += squared(other.radius);
        }
    }
    return std::sqrt(squares / gathering_density) + 2 * own.radius;
}

/// The length of the way round one side of a group, or infinity if a wall closes it.
double length_round(const CrowdWorld& world, const CrowdMember& member, GroundVec2 corner,
                    const StandingGroup::Flank& flank, double side) {
    const Presence& outermost = world.presences[flank.member];
    const double radius = member.radius + outermost.radius;
    const GroundVec2 beside = outermost.at + left_of(flank.direction) * (side * radius);
    if (!can_walk_to(*world.mesh, member.spot, beside)) {
        return infinity;
    }
    if (outermost.polygon != no_polygon) {
        const Surroundings around(*world.mesh, {outermost.polygon, outermost.at}, radius);
        for (const NearWall& wall : around.walls) {
            // Just beyond the wall, so that it has a side for an agent that stands against it too.
            const GroundVec2 to_wall =
                wall.closest - outermost.at - left_of(direction_along(*wall.edge)) * contact_slop;
            if (side * perp_dot(flank.direction, to_wall) > 0) {
                return infinity;
            }
        }
    }
    return glm::distance(member.at, beside) + glm::distance(beside, corner);
}

} // namespace

std::optional<GroundVec2> bypass_direction(const CrowdWorld& world, MemberIndex index, const CorridorCorner& corner,
                                           Bypass& bypass) {
    const CrowdMember& member = world.members[index];
    const Presence& own = world.presences[index];
    const std::optional<MemberIndex> last_group = std::exchange(bypass.group, std::nullopt);
    const double last_side = std::exchange(bypass.side, 0);
    const Neighbour* const blocker = std::ranges::find_if(member.neighbours, [&](const Neighbour& neighbour) {
        const Presence& other = world.presences[neighbour.index];
        return other.is_standing() && glm::dot(neighbour.direction, corner.at - own.at) > 0 &&
               distance_to_segment(own.at, corner.at, other.at) < (own.radius + other.radius) * (1 + bypass_room);
    });
    const std::optional<MemberIndex> seed = blocker != member.neighbours.end() ? blocker->index : last_group;
    if (!seed || !world.presences[*seed].is_standing() || bypass.seconds > longest_bypass) {
        return std::nullopt;
    }
    const Presence& first = world.presences[*seed];
    const bool is_end = corner.kind != CorridorCorner::Kind::turn;
    const bool is_gathering = is_end && is_settled(first.status) && fills_goal_of(first, own);
    if (is_gathering ? glm::distance(own.at, own.target) <
                           gathering_radius(world, own) + bypass.seconds * gathering_growth * own.radius
                     : is_end && glm::distance(first.at, corner.at) < (own.radius + first.radius) * (1 + bypass_room)) {
        return std::nullopt;
    }
    const StandingGroup group(world, own, corner.at, *seed);
    if (!group.is_in_the_way() || group.encloses_walker() ||
        (!is_gathering && (group.is_huge() || (is_end && group.encloses_corner())))) {
        return std::nullopt;
    }
    double shortest = infinity;
    for (const double side : {-1.0, 1.0}) {
        const double length = length_round(world, member, corner.at, group.flank(side), side);
        // It keeps to the side that it has chosen, for as long as that is open.
        if (const double weighted = side == last_side ? length / 4 : length; weighted < shortest) {
            shortest = weighted;
            bypass.group = seed;
            bypass.side = side;
        }
    }
    return bypass.group ? std::optional(group.flank(bypass.side).direction) : std::nullopt;
}

} // namespace pg::detail
