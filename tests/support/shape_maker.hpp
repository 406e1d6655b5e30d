#pragma once

#include "engine/geometry/random.hpp"

#include <gtest/gtest.h>

namespace pg::test {

/// Random shapes near each other, at one size from a millimetre to a kilometre, and up to fifty sizes from the origin.
class ShapeMaker {
public:
    explicit ShapeMaker(std::uint32_t seed)
        : random(seed), size(std::pow(10.0F, random.between(-3, 3))), center(random.within(50 * size)),
          rounding(4.0 * std::numeric_limits<float>::epsilon() * (max_abs(center) + 10 * size)) {}

    Vec3 point(float reach = 1) { return center + random.within(reach * size); }
    float radius() { return size * random.between(0.05F, 0.8F); }

    template <class Shape>
    Shape make() {
        if constexpr (std::is_same_v<Shape, Triangle>) {
            return {point(), point(), point()};
        } else if constexpr (std::is_same_v<Shape, Sphere>) {
            return {point(), radius()};
        } else if constexpr (std::is_same_v<Shape, Aabb>) {
            const Vec3 middle = point();
            return Aabb::around(middle, {radius(), radius(), radius()});
        } else if constexpr (std::is_same_v<Shape, OrientedBox>) {
            return {point(), {radius(), radius(), radius()}, random.rotation()};
        } else {
            return {point(), point(), radius()};
        }
    }

    Random random;
    float size;
    Vec3 center;
    double rounding; ///< A few float steps at this place: all the error that a result is allowed.
};

/// Runs `check(maker)` for each seed, and stops at the first that fails.
void for_seeds(std::uint32_t count, auto check) {
    for (std::uint32_t seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        ShapeMaker maker(seed);
        check(maker);
    }
}

} // namespace pg::test
