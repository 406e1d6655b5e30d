#pragma once

#include "engine/geometry/shapes.hpp"

#include <cstdint>
#include <vector>

namespace pg {

/// How a growing polytope changed in one step. The id of a face that was removed is used again by later steps.
struct PolytopeChange {
    struct Face {
        std::uint32_t id = 0;
        Triangle triangle;
    };

    std::vector<Face> removed;
    std::vector<Face> added;
};

/// One step of GJK, of EPA or of a cast. The first two work on the Minkowski difference, first shape minus second,
/// of the shapes' cores: a sphere's is its centre and a capsule's its axis, and the radii come off at the end.
struct ConvexEvent {
    enum class Kind : std::uint8_t {
        support,      ///< GJK finds `point`, the farthest along `direction`. `value` bounds the distance from below.
        simplex,      ///< It keeps `corners`, whose nearest `point` is `value` from the origin.
        enclosed,     ///< `corners` enclose the origin, so the cores overlap.
        tetrahedron,  ///< EPA begins with the faces of `change`.
        nearest_face, ///< `corners` is the face nearest to the origin, at `point`, `value` along `direction`.
        expanded,     ///< `point` is the support along `direction`, `value` out, and makes `change`.
        apart,        ///< The answer: the shapes are `value` apart along `direction`.
        penetration,  ///< The answer: moving the first shape by `value` along `direction` frees it.
        cast_gap,     ///< At `fraction` of its motion the moving shape is `value` from the obstacle, along `direction`.
        cast_advance, ///< It can advance to `fraction` before it reaches that separating plane.
        cast_away,    ///< It moves along that plane, or away from it: a miss.
        cast_short,   ///< The motion ends before that plane: a miss.
        cast_touch,   ///< It touches at `fraction`.
    };

    Kind kind = Kind::support;
    float value = 0;
    Vec3 direction{0};
    Vec3 point{0};
    Vec3 on_first{0}; ///< The two points whose difference is `point`; for an answer or a cast, on the two surfaces.
    Vec3 on_second{0};
    float fraction = 0;
    std::vector<Vec3> corners{};
    PolytopeChange change{};
};

/// One step of Quickhull.
struct HullEvent {
    enum class Kind : std::uint8_t {
        tetrahedron, ///< Four points that are far apart make the first faces.
        farthest,    ///< `point` is the farthest outside a face, by `height`, and sees the faces that `change` removes.
        grown,       ///< Those are replaced by a cone from `point` to their horizon.
    };

    Kind kind = Kind::tetrahedron;
    std::uint32_t point = 0; ///< An index into the input.
    float height = 0;
    PolytopeChange change{};
    std::vector<std::uint32_t> enclosed{}; ///< The points that this step leaves inside.
};

} // namespace pg
