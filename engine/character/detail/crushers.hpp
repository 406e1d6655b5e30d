#pragma once

#include "engine/collision/body.hpp"
#include "engine/geometry/detail/inplace_vector.hpp"

namespace pg::detail {

class CharacterBody;
struct BodyHit;

/// The bodies that are crushing a character, each with the plane of the face that it presses with.
///
/// Once a face has passed the capsule's axis, the overlap alone cannot tell which side the character belongs on: the
/// shortest way out may be through the body, and inside a closed mesh there is no overlap at all. The plane can tell.
/// A body *pins* the character while its plane is near the axis or past it.
class Crushers {
public:
    [[nodiscard]] std::size_t size() const { return crushers_.all().size(); }
    [[nodiscard]] bool has(BodyId id) const;
    [[nodiscard]] bool any_pins(const CharacterBody& body, const DVec3& feet) const;
    /// The first one's plane, as a contact. There must be one.
    [[nodiscard]] BodyHit first_contact(const CharacterBody& body, const DVec3& feet) const;

    /// The plane is in world space, and faces the character. A body that is already here keeps the plane that it has.
    void add(const CharacterBody& body, const Part& part, const DVec3& point, const DVec3& normal);
    /// Adds each body that penetrates the capsule by more than `allowed`.
    void add_overlapping(const CharacterBody& body, const DVec3& feet, double allowed);
    /// Adds the contact's body if it has come down so fast, on a character that stands on the ground, that the shortest
    /// way out is already up through it.
    void add_if_fallen_past(const CharacterBody& body, const DVec3& feet, const BodyHit& deepest);
    /// Forgets those that do not pin the character, and those that have passed it or left the scene.
    void keep_pinning(const CharacterBody& body, const DVec3& feet);

private:
    /// The plane moves and turns with the body.
    struct Crusher {
        BodyHandle handle;
        Part part;
        DVec3 local_point;
        DVec3 local_normal;

        [[nodiscard]] BodyHit contact(const CharacterBody& body, const DVec3& feet) const;
    };

    InplaceVector<Crusher, 4> crushers_;
};

} // namespace pg::detail
