#pragma once

#include "engine/geometry/mesh.hpp"

#include <optional>
#include <string>

namespace pg {

/// A mesh as a file describes it.
struct Model {
    /// The triangles from `first` up to the next run's have this colour, from 0 to 1, or none.
    struct ColorRun {
        TriangleId first = 0;
        std::optional<Vec3> color;
    };

    Mesh mesh;
    /// Of the file's faces. One that is not flat counts by its outline, so this does not depend on how it is cut up.
    double area = 0;
    std::vector<ColorRun> colors;
    std::vector<std::string> warnings;
};

} // namespace pg
