#pragma once

#include "engine/geometry/math.hpp"

#include <array>
#include <optional>

namespace pg::detail {

/// The vectors `v` with `dot(normal, v) >= least` for a few unit normals. Sliding asks this for the allowed motion
/// nearest to the wanted one, and for the shortest push that frees a shape.
class HalfSpaces {
public:
    /// A normal that is already there only raises its `least`. Beyond the capacity, the oldest is forgotten.
    void add(const DVec3& normal, double least);
    void clear() { count_ = 0; }
    [[nodiscard]] std::size_t size() const { return count_; }

    /// None if the half-spaces have no point in common.
    [[nodiscard]] std::optional<DVec3> nearest_to(const DVec3& wanted) const;

private:
    struct Bound {
        DVec3 normal;
        double least;
    };

    [[nodiscard]] std::optional<DVec3> nearest_on_plane(std::size_t plane, const DVec3& wanted, double noise) const;

    std::array<Bound, 24> bounds_; ///< Not cleared, as a move makes several of these and uses few.
    std::size_t count_ = 0;
};

} // namespace pg::detail
