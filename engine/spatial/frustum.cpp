#include "engine/spatial/frustum.hpp"

#include "engine/core/assert.hpp"

#include <algorithm>

// None of this is inline: a user's compiler could use fused multiply-add, and so round differently from the trees.

namespace pg {
namespace {

/// The signed distance of one corner of a box. It takes each coordinate from `along` where the normal is positive, and
/// from `against` elsewhere.
inline float corner_distance(const Vec4& plane, const Vec3& along, const Vec3& against) {
    return plane.x * (plane.x >= 0 ? along.x : against.x) + plane.y * (plane.y >= 0 ? along.y : against.y) +
           plane.z * (plane.z >= 0 ? along.z : against.z) + plane.w;
}

} // namespace

Frustum::Frustum(const Mat4& view_projection) {
    const glm::dmat4 rows = glm::transpose(glm::dmat4(view_projection));
    for (int i = 0; i < 6; ++i) {
        const glm::dvec4 plane = i % 2 == 0 ? rows[3] + rows[i / 2] : rows[3] - rows[i / 2];
        const double length = glm::length(DVec3(plane));
        PG_ASSERT(std::isfinite(length + plane.w), "the matrix is finite");
        planes[i] = length > 0 ? Vec4(plane / length) : Vec4(0, 0, 0, std::numeric_limits<float>::max());
    }
}

float Frustum::reach(std::size_t plane, const Aabb& box) const {
    PG_ASSERT(plane < planes.size(), "the plane is one of the six");
    return corner_distance(planes[plane], box.max, box.min);
}

Visibility Frustum::classify(const Aabb& box, PlaneMask& planes_left) const {
    for (std::size_t i = 0; i < planes.size(); ++i) {
        if ((planes_left >> i & 1U) == 0) {
            continue;
        }
        if (!(corner_distance(planes[i], box.max, box.min) >= 0)) {
            return Visibility::outside;
        }
        if (corner_distance(planes[i], box.min, box.max) >= 0) {
            planes_left &= ~(1U << i);
        }
    }
    return planes_left == 0 ? Visibility::inside : Visibility::crossing;
}

bool Frustum::sees(const Aabb& box) const {
    return std::ranges::all_of(planes,
                               [&](const Vec4& plane) { return corner_distance(plane, box.max, box.min) >= 0; });
}

std::optional<Frustum::Exclusion> Frustum::why_not(const Aabb& box) const {
    std::optional<Exclusion> worst;
    for (std::size_t i = 0; i < planes.size(); ++i) {
        if (const float behind = -reach(i, box); behind > (worst ? worst->distance : 0)) {
            worst = {static_cast<PlaneIndex>(i), behind};
        }
    }
    return worst;
}

} // namespace pg
