#include "engine/crowd/detail/neighbours.hpp"

#include "engine/geometry/portable_math.hpp"

namespace pg::detail {
namespace {

/// Two agents usually close at no more than this times the speed of one.
constexpr double closing_share = 1.5;

/// A direction of its own for each agent, by steps of the golden angle, in which it leaves a pile.
GroundVec2 parting_direction(MemberIndex index) {
    const double angle = (index % 100'000) * 2 * std::numbers::pi / squared(std::numbers::phi);
    return {portable::cos(angle), portable::sin(angle)};
}

/// The shortest way from one body's axis to the other's. At most one of them holds a link.
GroundVec2 offset_between(const Presence& own, const Presence& other) {
    if (other.holds_link()) {
        return closest_on_segment(other.at, other.far_end, own.at) - own.at;
    }
    return other.at - (own.holds_link() ? closest_on_segment(own.at, own.far_end, other.at) : own.at);
}

} // namespace

double neighbour_range(const CrowdWorld& world, const CrowdMember& member) {
    return std::max(member.speed * std::max(closing_share * world.settings.time_horizon, 2 * world.seconds),
                    4 * member.radius);
}

void NeighbourFinder::reserve(std::size_t count) {
    tree_.reserve(count);
    boxes_.reserve(count);
}

void NeighbourFinder::update(CrowdWorld& world) {
    boxes_.assign(world.members.size(), {});
    for (MemberIndex index = 0; index < boxes_.size(); ++index) {
        const CrowdMember& member = world.members[index];
        if (member.is_solid()) {
            const Presence& body = world.presences[index] = member.presence();
            const Vec3 margin(body.radius + world.mesh->tolerance(), world.settings.body.height,
                              body.radius + world.mesh->tolerance());
            const Vec3 a = from_ground(body.at, body.low);
            const Vec3 b = from_ground(body.far_end, body.high);
            boxes_[index] = {glm::min(a, b) - margin, glm::max(a, b) + margin};
        }
    }
    tree_.update(boxes_);
}

bool NeighbourFinder::is_vacant(const CrowdWorld& world, Vec3 feet, double radius) const {
    bool is_free = true;
    const auto limit = static_cast<float>(radius);
    tree_.visit(NearPoint{.point = feet, .limit = limit}, [&](MemberIndex found) {
        const Presence& other = world.presences[found];
        is_free = distance_to_segment(other.at, other.far_end, to_ground(feet)) > radius + other.radius;
        return is_free ? limit : -1;
    });
    return is_free;
}

void NeighbourFinder::find(const CrowdWorld& world, MemberIndex index, NeighbourList& neighbours) const {
    neighbours.clear();
    if (!world.settings.avoidance) {
        return;
    }
    const Presence& own = world.presences[index];
    const float height = world.settings.body.height;
    const double reach = own.radius + (glm::distance(own.at, own.far_end) + own.high - own.low) / 2;
    double range = neighbour_range(world, world.members[index]);
    const auto limit = [&] { return static_cast<float>(std::max(reach + range, 0.0)); };
    const GroundVec2 middle = (own.at + own.far_end) / 2.0;
    const NearPoint query{.point = {middle.x, (own.low + own.high) / 2, -middle.y}, .limit = limit()};
    tree_.visit(query, [&](MemberIndex found) {
        const Presence& other = world.presences[found];
        if (found == index || other.low - own.high >= height || own.low - other.high >= height ||
            (own.holds_link() && other.holds_link())) {
            return limit();
        }
        const GroundVec2 offset = offset_between(own, other);
        const double distance = glm::length(offset);
        const double gap = distance - own.radius - other.radius;
        if (gap >= range) {
            return limit();
        }
        const Neighbour neighbour{found, gap,
                                  distance > 0 ? offset * (1 / distance)
                                               : direction_of(parting_direction(found) - parting_direction(index))};
        neighbours.push_back(neighbour);
        std::size_t place = neighbours.size() - 1;
        for (; place > 0 && std::pair(gap, found) < std::pair(neighbours[place - 1].gap, neighbours[place - 1].index);
             --place) {
            neighbours[place] = neighbours[place - 1];
        }
        neighbours[place] = neighbour;
        if (neighbours.is_full()) {
            range = neighbours.back().gap;
        }
        return limit();
    });
}

} // namespace pg::detail
