#pragma once

#include <limits>

/// The tolerances that the engine's tests share. Unless a comment gives a unit, it names the quantity that the
/// tolerance is a fraction of. One that only a single algorithm uses is a named constant beside that algorithm.
namespace pg::tolerance {

/// One float rounding, as a fraction of the coordinates. A shape placed on a surface by float arithmetic is this far
/// off it.
inline constexpr float rounding = std::numeric_limits<float>::epsilon();

/// How much a tree pads boxes and slab distances, so that it never rejects what the exact test would accept. Covers
/// the few roundings in the slab test and in the shear of the triangle test.
inline constexpr float box_padding = 8 * rounding;

/// The widest gap between two bodies that counts as a seam, and so stops a ray. It is the sum of a fraction of the
/// coordinates and a fraction of the distance from the ray's origin.
inline constexpr double seam_of_position = 4 * rounding;
inline constexpr double seam_of_distance = 8 * rounding;

/// Coordinates beyond this many metres widen a seam no further, so that a stray triangle cannot thicken every ray.
inline constexpr double farthest_seam = 8192;

/// In metres. Every search is at least this thick, so that one in the plane of a box's face still enters the box.
inline constexpr double min_thickness = 1e-18;

/// A scale below this counts as flat. Its inverse is taken as if it were this, so that local coordinates stay finite.
inline constexpr float min_scale = 1e-12F;

/// The error of the double arithmetic, as a fraction of the coordinates. Shapes that are closer than this touch, and a
/// triangle that is thinner has no area.
inline constexpr double noise = 1e-11;

/// The least radius of a swept sphere, as a fraction of the coordinates. Well above noise, so that a point cannot slip
/// through a seam.
inline constexpr double min_radius = 1e-9;

/// The least convex radius of a swept shape with sharp edges, as a fraction of the coordinates. It stops that much
/// short.
inline constexpr double least_rounding = 2e-10;

/// Sine of the angle under which two float directions count as parallel.
inline constexpr double parallel = 1e-6;

/// Sine of the angle under which an object counts as level, or two normals as those of one surface. It allows for the
/// rounding of many small rotations.
inline constexpr double small_angle = 1e-3;

/// Sine of the angle of approach above which an impact always blocks. Below it, the depth that would be reached
/// decides.
inline constexpr double steep_approach = 0.05;

/// The gap that sliding keeps to surfaces, in metres. Wider than the rounding of a float position 5 km out.
inline constexpr double skin = 0.0005;

/// Cap on the skin, and on how deep a graze may go, as a fraction of the radius. Keeps both in proportion on tiny
/// shapes.
inline constexpr double skin_of_radius = 0.01;

/// How far an edge of a convex mesh may bend inwards, as a fraction of the mesh's size. Files carry about six digits.
inline constexpr double convexity = 1e-5;

/// The most that a hull may be flattened by, as a fraction of its width, however coarse its coordinates are.
inline constexpr double flatness = 1e-4;

/// The error of a support point, as a fraction of the largest coordinate of the two shapes. GJK and EPA stop within it.
inline constexpr double support_noise = 4 * std::numeric_limits<double>::epsilon();

/// Where EPA stops on a curved shape, which it would otherwise refine for ever. A fraction of the radius of the curve.
inline constexpr double curve = 1e-9;

/// How far a sliding shape with sharp edges may sink into its skin before a surface blocks it, as a fraction of the
/// skin. Its edges are rounded only by that skin, so a tile that is one float step higher would otherwise be a steep
/// ramp.
inline constexpr double graze_of_skin = 0.4;

} // namespace pg::tolerance
