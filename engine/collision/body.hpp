#pragma once

#include "engine/convex/shape.hpp"
#include "engine/geometry/results.hpp"
#include "engine/spatial/mesh_tree.hpp"

#include <memory>
#include <string>
#include <variant>

namespace pg {

/// A triangle mesh under its BVH, which any number of bodies can share.
using SharedMesh = std::shared_ptr<const MeshTree>;

/// A shape in a body's own space. Each convex shape converts to it.
using Shape = std::variant<ConvexShape, SharedMesh>;

/// Builds the mesh's BVH.
[[nodiscard]] SharedMesh share(Mesh mesh, Workers workers = 1);
/// A hull as a body's shape. Its copies share their data.
[[nodiscard]] inline PlacedHull share(const ConvexHull& hull) { return {hull}; }

/// One bit for each of 32 layers. A query sees the bodies that share a bit with its mask.
using LayerMask = std::uint32_t;
inline constexpr LayerMask all_layers = 0xFFFF'FFFF;

/// A body's id with its generation. A later body may be given the same id, but never the same handle.
struct BodyHandle {
    BodyId id = 0;
    std::uint64_t generation = 0; ///< No body has generation 0, so a default handle refers to none.

    auto operator<=>(const BodyHandle&) const = default;
};

/// A named range of a mesh's triangles, such as an object of an OBJ file. It ends where the next begins.
struct MeshSection {
    TriangleId first = 0;
    std::string name{};
    std::string group{};           ///< A second name, for a part of an object.
    LayerMask layers = all_layers; ///< It is on those of these layers that its body is on too.

    bool operator==(const MeshSection&) const = default;
};

struct Body {
    Shape shape;
    /// Unequal scale stretches meshes, hulls, cones, triangles and boxes. Round shapes take the largest factor.
    /// A scale of 0 flattens any shape.
    Transform transform{};
    LayerMask layers = 1;        ///< With none, no query sees the body.
    std::string name{};          ///< It need not be unique.
    std::uint64_t user_data = 0; ///< Yours to use, as for an entity's id or a pointer.
    /// Only for a mesh. They must be in order, and the first must begin at triangle 0.
    std::vector<MeshSection> sections{};
};

/// Its convex shape in world space. None for a mesh.
[[nodiscard]] std::optional<ConvexShape> world_shape(const Body& body);

/// The triangles that `Part::triangle` refers to: those of its mesh, or of its hull's surface. Null for other shapes.
[[nodiscard]] const MeshTree* triangles_of(const Body& body);
/// What takes those triangles to world space.
[[nodiscard]] Transform triangle_transform(const Body& body);

} // namespace pg
