#pragma once

#include "engine/convex/detail/difference_face.hpp"

namespace pg::detail {

/// Whether one is a hull, the other is a hull, a box or a triangle, and they are tilted against each other. Other
/// polytopes often meet in a tie, on which the search is wasted.
[[nodiscard]] bool suits_portal(const ConvexD& shape, const ConvexD& obstacle);

/// Casts a polytope against a polytope by Minkowski portal refinement. The portal is a triangle of support points that
/// the origin's path goes through, and each step moves it outwards until it is a face. That takes about as many steps
/// as GJK, but none of them has a nearest point to find.
[[nodiscard]] CastEntry portal_entry(const ConvexD& shape, const DVec3& motion, const ConvexD& obstacle, double gap,
                                     double limit);

} // namespace pg::detail
