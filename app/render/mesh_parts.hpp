#pragma once

#include "app/draw/visual.hpp"

namespace pg::app {

/// What a textured vertex has beyond a plain one.
struct SurfaceVertex {
    Vec2 uv{0};
    PackedColor color{255};
};

/// The triangles of a visual that share a coating, as a mesh of their own.
struct MeshPart {
    Mesh mesh;
    std::vector<PackedColor>
        colors; ///< By triangle: its own colour if it is plain, and otherwise the coating's factor.
    std::vector<SurfaceVertex> surface; ///< By vertex. Empty if it is plain.
};

/// One part for each of the visual's coatings, in their order. A vertex is split where its texture coordinates differ.
[[nodiscard]] std::vector<MeshPart> parts_of(const Visual& visual, const Texturing& texturing);

} // namespace pg::app
