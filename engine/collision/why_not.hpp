#pragma once

#include "engine/collision/scene.hpp"

// Why a query did not return the part that you expected. The part must be in the scene.

namespace pg {

struct Verdict {
    enum class Reason : std::uint8_t {
        is_the_answer,
        masked,          ///< Its layers are not in the filter.
        passes_beside,   ///< The query comes within `amount` of `feature`, at `point`.
        edge_on,         ///< The ray lies in the triangle's plane, or the triangle has no area.
        behind_start,    ///< By `amount`.
        beyond_end,      ///< By `amount`.
        moves_along,     ///< The sweep starts in contact, and does not press into it.
        another_won,     ///< It is reached too, but `winner` is nearer by `amount`.
        not_an_obstacle, ///< A cylinder, which sweeps pass through.
    };

    Reason reason = Reason::is_the_answer;
    float amount = 0; ///< In metres.
    Vec3 point{0};
    Feature feature{};
    std::optional<Part> winner{};
};

/// For a mesh, `part` must name a triangle.
[[nodiscard]] Verdict why_not_hit(const Scene& scene, const Ray& ray, const Part& part, const Filter& filter = {});
[[nodiscard]] Verdict why_not_touched(const Scene& scene, const Capsule& moving, Vec3 motion, const Part& part,
                                      const Filter& filter = {});
[[nodiscard]] Verdict why_not_closest(const Scene& scene, Vec3 point, const Part& part, const Filter& filter = {});

} // namespace pg
