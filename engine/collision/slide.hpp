#pragma once

#include "engine/collision/scene.hpp"

namespace pg {

/// A surface that blocked a slide. Its `depth` is 0.
using SlideContact = Contact;

/// Moves a shape by `motion` without rotating it, sliding along whatever it meets. Returns the new centre of its
/// bounds, for `centered_at`. `contacts` is replaced by the surfaces that blocked it, in order.
///
/// It keeps a skin of half a millimetre from surfaces, or a hundredth of its size if that is less. A shape with sharp
/// edges may end up to 0.2 mm into its skin, which is how it passes the seams of a floor. A shape that starts
/// overlapping is first depenetrated by the shortest way. One that cannot fit moves only so that it gets no deeper.
/// Motion left after 32 deflections is dropped. If the shape or the motion is not finite, it stays where it is.
[[nodiscard]] Vec3 slide(const Scene& scene, const ConvexShape& shape, Vec3 motion, std::vector<Contact>& contacts,
                         const Filter& filter = {}, Trace* trace = nullptr);

/// Removes the part of `motion` that pushes into steep surfaces, treating each as a vertical wall. Otherwise sliding
/// would carry a character or a vehicle up them. A surface is steep if its normal's y is below `least_ground_up`.
[[nodiscard]] Vec3 along_walls(Vec3 motion, std::span<const Contact> contacts, float least_ground_up = infinity);

} // namespace pg
