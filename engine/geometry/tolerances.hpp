#pragma once

#include <limits>

/// Every tolerance of the engine. Each is relative, to the quantity that its comment names, unless it gives a unit.
namespace pg::tolerance {

/// One float rounding, of the coordinates. A shape placed on a surface by float arithmetic is this far off it.
inline constexpr float rounding = std::numeric_limits<float>::epsilon();

/// How much a tree pads boxes and slab distances, so that it never rejects what the exact test would accept. Covers
/// the few roundings in the slab test and in the shear of the triangle test.
inline constexpr float box_padding = 8 * rounding;

/// Noise of the double arithmetic, of the coordinates. Closer than this is touching, and flatter has no area.
inline constexpr double noise = 1e-11;

/// The least radius of a swept sphere, of the coordinates. Well above noise, so that a point cannot slip through a
/// seam.
inline constexpr double least_radius = 1e-9;

/// Sine of the angle under which two float directions count as parallel.
inline constexpr double parallel = 1e-6;

/// Sine of the roll under which an object counts as level. Leaves room for the rounding of many small turns.
inline constexpr double level = 1e-3;

/// Sine of the angle above which a sweep plainly presses into a surface. Below it, the depth reached decides.
inline constexpr double steep_approach = 0.05;

/// The gap that sliding keeps to surfaces, in metres. Wider than the rounding of a float position 5 km out.
inline constexpr double skin = 0.0005;

/// Cap on the skin, and on how deep a graze may go, of the radius. Keeps both in proportion on tiny shapes.
inline constexpr double skin_of_radius = 0.01;

/// How far an edge of a convex mesh may bend inwards, of the mesh's size. Files carry about six digits.
inline constexpr double convexity = 1e-5;

} // namespace pg::tolerance
