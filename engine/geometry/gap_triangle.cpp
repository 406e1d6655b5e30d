#include "engine/geometry/detail/gap.hpp"
#include "engine/geometry/detail/interval.hpp"

namespace pg::detail {
namespace {

Gap gap_to_face(const Facet& facet, const DVec3& point, double height) {
    return {std::abs(height), point - facet.normal * height, height < 0 ? -facet.normal : facet.normal, {}};
}

Gap gap_to_edges(const Core& core, const Facet& facet) {
    Gap nearest{.distance = forever};
    for (std::uint8_t edge = 0; edge < 3; ++edge) {
        Gap to_edge = gap(core, facet.edge(edge));
        to_edge.feature.index = static_cast<std::uint8_t>((edge + to_edge.feature.index) % 3);
        nearest = nearer(nearest, to_edge);
    }
    return nearest;
}

} // namespace

Facet::Facet(const DVec3& a, const DVec3& b, const DVec3& c) : corners{a, b, c} {
    const DVec3 area_normal = glm::cross(b - a, c - a);
    const double twice_area = glm::length(area_normal);
    if (twice_area > tolerance::noise * std::max(length_squared(b - a), length_squared(c - a))) {
        normal = area_normal * (1 / twice_area);
    }
}

bool Facet::is_under(const DVec3& point) const {
    const auto inside = [&](const DVec3& from, const DVec3& to) {
        return glm::dot(glm::cross(to - from, point - from), normal) >= 0;
    };
    return has_area() && inside(corners[0], corners[1]) && inside(corners[1], corners[2]) &&
           inside(corners[2], corners[0]);
}

Gap gap(const Core& core, const Facet& facet) {
    const double height_a = facet.height_of(core.a);
    if (core.is_point()) {
        return facet.is_under(core.a) ? gap_to_face(facet, core.a, height_a) : gap_to_edges(core, facet);
    }

    const double height_b = facet.height_of(core.b);
    if (height_a * height_b < 0) {
        const DVec3 crossing = core.a + (core.b - core.a) * (height_a / (height_a - height_b));
        if (facet.is_under(crossing)) {
            // The shorter way out is to draw back the end that is less far through.
            return {-std::min(std::abs(height_a), std::abs(height_b)),
                    crossing,
                    height_a + height_b < 0 ? -facet.normal : facet.normal,
                    {}};
        }
    }
    Gap nearest{.distance = forever};
    if (facet.is_under(core.a)) {
        nearest = gap_to_face(facet, core.a, height_a);
    }
    if (facet.is_under(core.b)) {
        nearest = nearer(nearest, gap_to_face(facet, core.b, height_b));
    }
    if (nearest.distance == 0 && height_a + height_b < 0) {
        nearest.normal = -facet.normal; // One end lies in the face, so the other says which side this is.
    }
    return nearer(nearest, gap_to_edges(core, facet));
}

} // namespace pg::detail
