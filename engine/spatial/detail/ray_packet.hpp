#pragma once

#include "engine/geometry/results.hpp"
#include "engine/spatial/detail/ray_bundle.hpp"
#include "engine/spatial/detail/wide_node.hpp"

#include <span>

namespace pg::detail {

/// A packet has a whole number of tiles, so that its rays fill vectors of any width.
inline constexpr std::size_t rays_per_tile = 16;
inline constexpr std::size_t max_packet_size = 64;
/// Within this many metres of the origin, a packet's edge functions cannot overflow. Rays beyond it are cast singly.
inline constexpr float max_packet_coordinate = 1e17F;

using RayMask = std::uint64_t; ///< Bit i stands for ray i.
using PerRay = std::array<float, max_packet_size>;
using Vec3PerRay = std::array<PerRay, 3>;

[[nodiscard]] inline Vec3 of_ray(const Vec3PerRay& all, unsigned ray) {
    return {all[0][ray], all[1][ray], all[2][ray]};
}

/// Coherent rays that traverse a BVH together, stored as a structure of arrays. Nodes are culled by interval
/// arithmetic, as in Wald, Boulos and Shirley, "Ray Tracing Deformable Scenes using Dynamic Bounding Volume
/// Hierarchies", 2007.
struct RayPacket {
    alignas(64) Vec3PerRay origins;
    Vec3PerRay directions;
    PerRay max_distances;
    std::size_t size;
    RayBundle bundle;                    ///< Its limit is that of the longest ray.
    std::array<RayMask, 3> by_main_axis; ///< For each axis, the rays that move fastest along it.
    Vec3 top_speeds;                     ///< No ray goes farther than this along an axis in a metre.

    /// Returns false, and leaves the packet unusable, unless the rays point in nearly the same direction.
    [[nodiscard]] bool set(std::span<const Ray> rays);
};

/// Hits of some of a packet's rays, each on its own triangle. The entries of the other rays are not set.
struct PacketHits {
    alignas(64) PerRay distances;
    Vec3PerRay points;
    Vec3PerRay normals;
    std::array<TriangleId, max_packet_size> triangles;
    RayMask rays = 0;
    RayMask back_faces = 0;

    [[nodiscard]] RayHit get(unsigned ray, BodyId body) const {
        return {{body, triangles[ray]},
                distances[ray],
                of_ray(points, ray),
                of_ray(normals, ray),
                (back_faces >> ray & 1U) != 0};
    }
};

/// How well a packet's rays shared the leaves of a mesh.
enum class Coherence : std::uint8_t {
    dense,
    sparse, ///< Smaller packets would be quicker.
    lost,   ///< Single rays would be, so the cast was given up.
};

struct PacketVisitors {
    /// Called with hits that are within their rays' limits. A ray may get several, in any order.
    FunctionRef<void(const PacketHits&)> hits;
    /// Called with a triangle that the packet test cannot decide for one ray, as when the ray is too near an edge. It
    /// returns that ray's new limit.
    FunctionRef<float(unsigned ray, TriangleId, const Triangle&)> undecided;
};

} // namespace pg::detail
