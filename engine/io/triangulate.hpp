#pragma once

#include "engine/geometry/mesh.hpp"

#include <span>

namespace pg {

/// Appends two triangles fewer than the polygon has corners, wound as it is. The polygon may be concave, a little out
/// of plane, or joined to its holes by doubled edges. One that crosses itself is covered only roughly.
void triangulate(std::span<const Vec3> vertices, std::span<const std::uint32_t> polygon,
                 std::vector<TriangleCorners>& triangles);

} // namespace pg
