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
GroundVec2 offset_between(const AgentSnapshot& own, const AgentSnapshot& other) {
    if (other.holds_link()) {
        return closest_on_segment(other.at, other.far_end, own.at) - own.at;
    }
    return other.at - (own.holds_link() ? closest_on_segment(own.at, own.far_end, other.at) : own.at);
}

/// None unless the two can touch: they are on the same storey, and not on two links, which never cross.
std::optional<Neighbour> measure(const CrowdWorld& world, MemberIndex index, MemberIndex found) {
    const AgentSnapshot& own = world.snapshots[index];
    const AgentSnapshot& other = world.snapshots[found];
    const float height = world.settings.body.height;
    if (other.low - own.high >= height || own.low - other.high >= height || (own.holds_link() && other.holds_link())) {
        return std::nullopt;
    }
    const GroundVec2 offset = offset_between(own, other);
    const double distance = glm::length(offset);
    return Neighbour{found, distance - own.radius - other.radius,
                     distance > 0 ? offset * (1 / distance)
                                  : direction_of(parting_direction(found) - parting_direction(index))};
}

/// In a full list it replaces the last.
void insert_by_gap(NeighbourList& neighbours, const Neighbour& neighbour) {
    neighbours.push_back(neighbour);
    std::size_t place = neighbours.size() - 1;
    for (; place > 0 && neighbour.gap < neighbours[place - 1].gap; --place) {
        neighbours[place] = neighbours[place - 1];
    }
    neighbours[place] = neighbour;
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
    double longest_squared = 0;
    boxes_.resize(world.members.size());
    for (MemberIndex index = 0; index < boxes_.size(); ++index) {
        const CrowdMember& member = world.members[index];
        AgentSnapshot& body = world.snapshots[index];
        const bool was_solid = !std::exchange(boxes_[index], {}).empty();
        // One that has been removed, or replaced by another, has an empty snapshot.
        if (was_solid != member.is_solid() || (was_solid && body.radius == 0) ||
            body.holds_link() != member.traversal.has_value()) {
            longest_squared = infinity;
        }
        if (member.is_solid()) {
            const Vec3 last_at = from_ground(body.at, body.low);
            const Vec3 last_far_end = from_ground(body.far_end, body.high);
            body = member.snapshot();
            const Vec3 margin(body.radius + world.mesh->tolerance(), world.settings.body.height,
                              body.radius + world.mesh->tolerance());
            const Vec3 a = from_ground(body.at, body.low);
            const Vec3 b = from_ground(body.far_end, body.high);
            boxes_[index] = {glm::min(a, b) - margin, glm::max(a, b) + margin};
            longest_squared =
                std::max<double>({longest_squared, length_squared(a - last_at), length_squared(b - last_far_end)});
        }
    }
    longest_move_ = std::sqrt(longest_squared);
    tree_.update(boxes_);
}

bool NeighbourFinder::is_vacant(const CrowdWorld& world, Vec3 feet, double radius) const {
    bool is_free = true;
    const auto limit = static_cast<float>(radius);
    tree_.visit(NearPoint{.point = feet, .limit = limit}, [&](MemberIndex found) {
        const AgentSnapshot& other = world.snapshots[found];
        is_free = distance_to_segment(other.at, other.far_end, to_ground(feet)) > radius + other.radius;
        return is_free ? limit : -1;
    });
    return is_free;
}

void NeighbourFinder::search(CrowdWorld& world, MemberIndex index) const {
    CrowdMember& member = world.members[index];
    const AgentSnapshot& own = world.snapshots[index];
    const double reach = own.radius + (glm::distance(own.at, own.far_end) + own.high - own.low) / 2;
    member.neighbours.clear();
    member.unseen_gap = neighbour_range(world, member);
    const auto limit = [&] { return static_cast<float>(std::max(reach + member.unseen_gap, 0.0)); };
    const GroundVec2 middle = (own.at + own.far_end) / 2.0;
    const NearPoint query{.point = {middle.x, (own.low + own.high) / 2, -middle.y}, .limit = limit()};
    tree_.visit(query, [&](MemberIndex found) {
        const std::optional<Neighbour> neighbour = found != index ? measure(world, index, found) : std::nullopt;
        if (neighbour && neighbour->gap < member.unseen_gap) {
            insert_by_gap(member.neighbours, *neighbour);
            if (member.neighbours.is_full()) {
                member.unseen_gap = member.neighbours.back().gap;
            }
        }
        return limit();
    });
}

void NeighbourFinder::find(CrowdWorld& world, MemberIndex index) const {
    CrowdMember& member = world.members[index];
    if (!world.settings.avoidance) {
        member.neighbours.clear();
        member.unseen_gap = 0;
        return;
    }
    member.unseen_gap -= 2 * longest_move_;
    if (member.unseen_gap < 2 * member.speed * world.seconds + member.radius / 2 || world.is_time_to_look(index)) {
        search(world, index);
        return;
    }
    const NeighbourList known = member.neighbours;
    member.neighbours.clear();
    for (const Neighbour& last : known) {
        if (const std::optional<Neighbour> neighbour = measure(world, index, last.index)) {
            insert_by_gap(member.neighbours, *neighbour);
        }
    }
}

} // namespace pg::detail
