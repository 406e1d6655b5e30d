#pragma once

#include "engine/geometry/detail/inplace_vector.hpp"
#include "engine/geometry/results.hpp"

#include <span>

namespace pg::detail {

/// The walkable ground that a character stands on.
struct GroundContact {
    Part part;
    DVec3 point{0};
    DVec3 normal{0};   ///< Of the surface. On the edge of a stair, this is the tread's normal and not the contact's.
    double height = 0; ///< The height from which the next step up is measured.
    bool is_on_face = false; ///< Otherwise the capsule rests on an edge or a corner, or is wedged.
};

/// The surfaces that blocked a character in one update. It does not allocate, so it keeps only the first eight.
class ContactList {
public:
    /// Does nothing if the list has a contact with the same body and normal.
    void add(const Contact& contact);
    void add_all(const ContactList& others);
    [[nodiscard]] std::span<const Contact> all() const { return contacts_.all(); }

private:
    InplaceVector<Contact, 8> contacts_;
};

} // namespace pg::detail
