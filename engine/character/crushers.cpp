#include "engine/character/detail/crushers.hpp"

#include "engine/character/detail/body.hpp"

#include <utility>

namespace pg::detail {
namespace {

/// How deep a plane must be in the capsule to pin it, in radii.
constexpr double pinning_depth = 0.875;

bool pins(const CharacterBody& body, const BodyHit& plane) {
    return -plane.contact.distance > pinning_depth * body.agent().radius;
}

Placement unscaled_placement(const Body& body) { return Placement({body.transform.position, body.transform.rotation}); }

Filter only_body(Filter filter, BodyId id) {
    filter.accepts = [id](BodyId other) { return other == id; };
    return filter;
}

/// Whether the contact's body overlaps the capsule, or is a closed mesh that has swallowed it.
bool is_still_there(const CharacterBody& body, const DVec3& feet, const BodyHit& plane) {
    const Filter filter = only_body(body.filter(), plane.part.body);
    if (CharacterBody(body.scene(), filter, body.agent(), body.height()).deepest_penetration(feet, 2 * body.skin())) {
        return true;
    }
    // `contains` means nothing for an open mesh, so some of the mesh must also be still to come.
    const Vec3 center = feet + upwards * (body.height() / 2);
    return body.scene().raycast_any({center, -plane.contact.normal}, filter) && body.scene().contains(center, filter);
}

} // namespace

BodyHit Crushers::Crusher::contact(const CharacterBody& body, const DVec3& feet) const {
    const Placement placement = unscaled_placement(body.scene().body(handle.id));
    const DVec3 normal = placement.direction_to_world(local_normal);
    const double radius = body.agent().radius;
    const DVec3 nearer_end = feet + upwards * (normal.y > 0 ? radius : body.height() - radius);
    const double to_axis = glm::dot(normal, nearer_end - placement.to_world(local_point));
    return {0, {to_axis - radius, nearer_end - normal * to_axis, normal}, part};
}

bool Crushers::has(BodyId id) const {
    return std::ranges::any_of(crushers_.all(), [id](const Crusher& crusher) { return crusher.handle.id == id; });
}

bool Crushers::any_pins(const CharacterBody& body, const DVec3& feet) const {
    return std::ranges::any_of(crushers_.all(),
                               [&](const Crusher& crusher) { return pins(body, crusher.contact(body, feet)); });
}

BodyHit Crushers::first_contact(const CharacterBody& body, const DVec3& feet) const {
    return crushers_.all().front().contact(body, feet);
}

void Crushers::add(const CharacterBody& body, const Part& part, const DVec3& point, const DVec3& normal) {
    if (!crushers_.full() && !has(part.body)) {
        const Placement placement = unscaled_placement(body.scene().body(part.body));
        crushers_.push_back(
            {body.scene().handle(part.body), part, placement.to_local(point), placement.direction_to_local(normal)});
    }
}

void Crushers::add_overlapping(const CharacterBody& body, const DVec3& feet, double allowed) {
    Filter unknown = body.filter();
    unknown.accepts = [&](BodyId id) { return !has(id) && body.filter().accepts(id); };
    const CharacterBody among_unknown(body.scene(), unknown, body.agent(), body.height());
    while (!crushers_.full()) {
        const std::optional<BodyHit> deepest = among_unknown.deepest_penetration(feet, allowed);
        if (!deepest) {
            return;
        }
        add(body, deepest->part, deepest->contact.point, deepest->contact.normal);
    }
}

void Crushers::add_if_fallen_past(const CharacterBody& body, const DVec3& feet, const BodyHit& deepest) {
    // Where the axis goes through an edge between two triangles, the normal says nothing of up and down.
    const Separation& contact = deepest.contact;
    const bool may_lift = body.is_walkable(contact.normal) || contact.feature.kind != Feature::Kind::face;
    if (-contact.distance < body.agent().radius || !may_lift) {
        return;
    }
    // What reaches down to the feet has risen from the ground, or has been put there, and may lift the character.
    const Filter filter = only_body(body.filter(), deepest.part.body);
    const Ray up{feet + upwards * (2 * body.skin()), world_up, static_cast<float>(body.height())};
    const std::optional<RayHit> underside = body.scene().raycast(up, filter);
    if (underside && underside->distance > 0 && !(underside->back_face && body.scene().contains(up.origin, filter))) {
        add(body, *underside, underside->point, underside->normal);
    }
}

void Crushers::keep_pinning(const CharacterBody& body, const DVec3& feet) {
    if (size() == 0) {
        return;
    }
    const auto before = std::exchange(crushers_, {});
    for (const Crusher& crusher : before.all()) {
        if (body.scene().find(crusher.handle) && !body.filter().ignores(crusher.handle.id)) {
            if (const BodyHit plane = crusher.contact(body, feet);
                pins(body, plane) && is_still_there(body, feet, plane)) {
                crushers_.push_back(crusher);
            }
        }
    }
}

} // namespace pg::detail
