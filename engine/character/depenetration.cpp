// Depenetration: finding a free position for a character that overlaps something. `side` is a position of the feet that
// was on the correct side of the obstacle. No position is returned that has a surface between it and `side`.

#include "engine/character/detail/move_solver.hpp"
#include "engine/collision/detail/half_spaces.hpp"

namespace pg::detail {
namespace {

constexpr int max_depenetration_planes = 16;

/// A wedge multiplies a push: out of one of 1 degree, the way is 57 times the depth. No push is longer than this many
/// depths, so a wedge of less than 14.5 degrees grips the character, as friction would.
constexpr double max_push_in_depths = 4;

/// Whether a surface lies between the body's centres at two positions. Solids that contain the first centre are
/// ignored.
bool crosses_a_surface(const CharacterBody& body, const DVec3& from, const DVec3& to) {
    const DVec3 to_center = upwards * (body.height() / 2);
    const Ray ray = ray_along({from + to_center, to + to_center});
    std::array<BodyId, 8> containing{};
    Filter filter = body.filter();
    for (std::size_t count = 0; count < containing.size(); ++count) {
        filter.accepts = [&](BodyId id) {
            return body.filter().accepts(id) && std::ranges::count(std::span(containing).first(count), id) == 0;
        };
        const std::optional<RayHit> hit = body.scene().raycast(ray, filter);
        if (!hit || hit->distance > 0) {
            return hit.has_value();
        }
        containing[count] = hit->body;
    }
    return true;
}

/// The nearest position that resolves all of the penetrations at once. None if their planes leave no such position
/// within `reach`.
std::optional<DVec3> push_out(const CharacterBody& body, const DVec3& feet, const DVec3& side, double reach) {
    // An active-set method: each round adds the plane of the deepest contact, and finds the shortest push that
    // satisfies every plane so far. A shallow contact that this push also resolves never affects its direction.
    HalfSpaces planes;
    DVec3 position = feet;
    for (int round = 0; round < max_depenetration_planes; ++round) {
        const std::optional<BodyHit> deepest = body.deepest_penetration(position, body.skin() / 8);
        if (!deepest) {
            return crosses_a_surface(body, side, position) ? std::nullopt : std::optional(position);
        }
        const Separation& contact = deepest->contact;
        planes.add(contact.normal, glm::dot(contact.normal, position - feet) - contact.distance);
        const std::optional<DVec3> push = planes.nearest_to(DVec3(0));
        if (!push || glm::length(*push) > reach) {
            break;
        }
        position = feet + *push;
    }
    return std::nullopt;
}

/// For when `push_out` fails. It tries that from points in every direction, up to the body's height away.
std::optional<DVec3> find_free_position(const CharacterBody& body, const DVec3& feet, const DVec3& side) {
    constexpr int rings = 6;
    std::optional<DVec3> best;
    for (int ring = 1; ring <= rings; ++ring) {
        const double distance = body.height() * ring / rings;
        // Towards each cell of a 3 x 3 x 3 block. The middle cell stands for the direction of `side`.
        for (int cell = 0; cell < 27 && (!best || glm::distance(*best, feet) > distance / 2); ++cell) {
            const DVec3 direction =
                unit_or(DVec3(glm::ivec3(cell % 3, cell / 3 % 3, cell / 9) - 1), unit_or(side - feet, upwards));
            const std::optional<DVec3> found = push_out(body, feet + direction * distance, side, body.height());
            if (found && (!best || glm::distance(*found, feet) < glm::distance(*best, feet))) {
                best = found;
            }
        }
    }
    return best;
}

/// Where the character is free of its deepest contact and of all others. Just after `place`, it may be far from there.
std::optional<DVec3> free_position(const CharacterBody& body, const DVec3& feet, const BodyHit& deepest,
                                   const std::optional<DVec3>& side) {
    if (!side) {
        return push_out(body, feet, feet, std::min(max_push_in_depths * -deepest.contact.distance, body.height()));
    }
    const std::optional<DVec3> pushed = push_out(body, feet, *side, body.height());
    return pushed ? pushed : find_free_position(body, feet, *side);
}

} // namespace

bool MoveSolver::depenetrate(const std::optional<DVec3>& side) {
    Crushers none;
    return depenetrate(side, none);
}

bool MoveSolver::depenetrate(const std::optional<DVec3>& side, Crushers& crushers) {
    const DVec3 from = feet;
    std::optional<BodyHit> deepest = body_.deepest_penetration(feet, body_.skin() / 2);
    crushers.keep_pinning(body_, feet);
    if (deepest && ground) {
        crushers.add_if_fallen_past(body_, feet, *deepest);
    }
    const bool is_pinned = crushers.size() > 0;
    if (is_pinned) {
        deepest = crushers.first_contact(body_, feet);
    }
    if (!deepest) {
        record(CharacterEvent::Kind::recovered, from, feet);
        return true;
    }
    contacts.add(contact_of(*deepest));
    if (const std::optional<DVec3> freed = is_pinned ? std::nullopt : free_position(body_, feet, *deepest, side)) {
        feet = *freed;
        record(CharacterEvent::Kind::recovered, from, feet, plane_of(deepest));
        return true;
    }

    // If there is room for the capsule but not for its skin, the fit is tight but it is not crushed.
    const double tight_fit = 2 * body_.skin();
    const Separation& contact = deepest->contact;
    if (-contact.distance > tight_fit && crushers.size() < 2) {
        // It gives way until something stops it, and slides along that unless the two make a narrow wedge.
        const DVec3 way_out = contact.normal * std::min(-contact.distance, body_.height());
        const std::optional<BodyHit> behind = body_.sweep(feet, way_out);
        const double clear = behind ? behind->fraction : 1;
        feet += way_out * clear;
        const DVec3 stopped = feet;
        collide_and_slide(way_out * (1 - clear));
        if (glm::distance(stopped, feet) > max_push_in_depths * glm::dot(feet - stopped, contact.normal)) {
            feet = stopped;
        }
    }
    crushers.add_overlapping(body_, feet, tight_fit);
    record(CharacterEvent::Kind::crushed, from, feet, plane_of(deepest));
    return crushers.size() == 0;
}

} // namespace pg::detail
