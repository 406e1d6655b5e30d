#pragma once

#include "engine/geometry/transform.hpp"
#include "engine/spatial/mesh_tree.hpp"

#include <memory>
#include <variant>

namespace pg {

/// Bodies can share one tree.
using SharedMesh = std::shared_ptr<const MeshTree>;

[[nodiscard]] inline SharedMesh share(Mesh mesh) { return std::make_shared<const MeshTree>(std::move(mesh)); }

/// A shape in a body's own space. A box is oriented by the body's rotation.
using Shape = std::variant<Triangle, Sphere, Aabb, Cylinder, Capsule, SharedMesh>;

/// One bit for each of 32 layers. A query sees the bodies that share a bit with its mask.
using LayerMask = std::uint32_t;
inline constexpr LayerMask all_layers = 0xFFFF'FFFF;

using BodyId = std::uint32_t;

struct Body {
    Shape shape;
    /// Unequal scale stretches meshes, triangles and boxes. Round shapes take the largest of the three.
    Transform transform{};
    LayerMask layers = 1;
};

} // namespace pg
