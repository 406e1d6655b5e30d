#include "engine/spatial/frustum.hpp"

namespace pg {

Frustum::Frustum(const Mat4& view_projection) {
    const glm::dmat4 rows = glm::transpose(glm::dmat4(view_projection));
    for (int i = 0; i < 6; ++i) {
        const glm::dvec4 plane = i % 2 == 0 ? rows[3] + rows[i / 2] : rows[3] - rows[i / 2];
        const double length = glm::length(DVec3(plane));
        planes[i] = length > 0 ? Vec4(plane / length) : Vec4(0, 0, 0, std::numeric_limits<float>::max());
    }
}

Visibility Frustum::classify(const Sphere& sphere) const {
    float nearest = infinity;
    for (const Vec4& plane : planes) {
        nearest = std::min(nearest, height(plane, sphere.center, sphere.center));
    }
    if (nearest < -sphere.radius) {
        return Visibility::outside;
    }
    return nearest >= sphere.radius ? Visibility::inside : Visibility::crossing;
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
