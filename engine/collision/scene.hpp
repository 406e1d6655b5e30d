#pragma once

#include "engine/collision/events.hpp"
#include "engine/spatial/box_tree.hpp"
#include "engine/spatial/placed_mesh.hpp"

namespace pg {

/// Which bodies a query sees, and how it finds them.
struct Filter {
    LayerMask layers = all_layers;
    Search search = Search::accelerated;
};

/// What a query found: a body and, if that is a mesh, one of its triangles.
struct Part {
    BodyId body = 0;
    std::optional<TriangleId> triangle;

    auto operator<=>(const Part&) const = default;
};

template <class Hit>
struct InScene : Hit, Part {
    bool operator==(const InScene& other) const {
        return static_cast<const Hit&>(*this) == other && static_cast<const Part&>(*this) == other;
    }
};

using SceneRayHit = InScene<RayHit>;
using SceneSweepHit = InScene<SweepHit>;
using SceneClosestPoint = InScene<ClosestPoint>;

/// Placed shapes and meshes under a box tree. Any number of threads may query it while none changes it.
/// Equal results go to the lowest body, then the lowest triangle.
class Scene {
public:
    /// Ids count up from 0, and those of removed bodies are used again.
    BodyId add(Body body);
    void remove(BodyId id);
    void set_transform(BodyId id, const Transform& transform);
    /// With no layers, no query sees the body.
    void set_layers(BodyId id, LayerMask layers) { slots_[id].body.layers = layers; }

    [[nodiscard]] bool has(BodyId id) const { return id < slots_.size() && slots_[id].used; }
    /// Every id is below this.
    [[nodiscard]] BodyId id_limit() const { return static_cast<BodyId>(slots_.size()); }
    [[nodiscard]] const Body& body(BodyId id) const { return slots_[id].body; }
    [[nodiscard]] const Aabb& bounds(BodyId id) const { return bounds_[id]; }
    /// In world space, if the part is a triangle of a mesh or a body that is a triangle.
    [[nodiscard]] std::optional<Triangle> triangle(const Part& part) const;

    [[nodiscard]] std::optional<SceneRayHit> raycast(const Ray& ray, const Filter& filter = {}) const;
    [[nodiscard]] std::optional<SceneRayHit> raycast(const Ray& ray, SceneTrace& trace,
                                                     const Filter& filter = {}) const;
    [[nodiscard]] bool raycast_any(const Ray& ray, const Filter& filter = {}) const;
    /// Replaces `hits` with each triangle that the ray crosses and each solid that it enters, nearest first.
    void raycast_all(const Ray& ray, std::vector<SceneRayHit>& hits, const Filter& filter = {}) const;

    /// Cylinders are not obstacles to a sweep: it passes through them.
    template <Movable Moving>
    [[nodiscard]] std::optional<SceneSweepHit> sweep(const Moving& moving, Vec3 motion,
                                                     const Filter& filter = {}) const {
        return as_hit(touches({detail::precise(moving), motion}, filter, silent));
    }
    template <Movable Moving>
    [[nodiscard]] std::optional<SceneSweepHit> sweep(const Moving& moving, Vec3 motion, SceneTrace& trace,
                                                     const Filter& filter = {}) const {
        return as_hit(touches({detail::precise(moving), motion}, filter, trace));
    }

    /// The nearest surface, also from inside a solid.
    [[nodiscard]] std::optional<SceneClosestPoint> closest_point(Vec3 point, float max_distance = infinity,
                                                                 const Filter& filter = {}) const;
    [[nodiscard]] std::optional<SceneClosestPoint>
    closest_point(Vec3 point, SceneTrace& trace, float max_distance = infinity, const Filter& filter = {}) const;

    /// A body that holds the point. Meshes must be closed; mask out those that are not.
    [[nodiscard]] std::optional<BodyId> contains(Vec3 point, const Filter& filter = {}) const;
    [[nodiscard]] std::optional<BodyId> contains(Vec3 point, SceneTrace& trace, const Filter& filter = {}) const;

    /// Replaces `parts` with all that a sphere or capsule touches, in order. Meshes are surfaces here, and cylinders
    /// are left out as in a sweep.
    template <Movable Moving>
    void overlap(const Moving& shape, std::vector<Part>& parts, const Filter& filter = {}) const {
        const Capsule capsule = detail::precise(shape);
        parts.clear();
        visit_gaps({capsule.a, capsule.b}, capsule.radius, filter,
                   [&](const detail::Gap&, const Part& part) { parts.push_back(part); });
        std::ranges::sort(parts);
    }

    // The double-precision forms under `sweep`, `overlap` and `slide`.

    using GapVisitor = detail::FunctionRef<void(const detail::Gap&, const Part&)>;
    /// Visits each part within `reach` of the core.
    void visit_gaps(const detail::Core& core, double reach, const Filter& filter, GapVisitor visitor) const;
    [[nodiscard]] detail::FirstTouch<Part> touches(const detail::Mover& mover, const Filter& filter,
                                                   const Silent& trace) const;
    [[nodiscard]] detail::FirstTouch<Part> touches(const detail::Mover& mover, const Filter& filter,
                                                   SceneTrace& trace) const;

    /// Calls `action` with the body's shape in world space: a `PlacedMesh`, or a primitive of `geometry/shapes.hpp`.
    [[nodiscard]] auto with_shape(BodyId id, Search search, auto action) const {
        const Slot& slot = slots_[id];
        return std::visit(
            [&]<class World>(const World& shape) {
                if constexpr (std::is_same_v<World, Placement>) {
                    return action(PlacedMesh(*std::get<SharedMesh>(slot.body.shape), shape, search));
                } else {
                    return action(shape);
                }
            },
            slot.world);
    }

private:
    struct Slot {
        Body body;
        /// A box that is neither turned nor scaled stays axis-aligned, which keeps its faces exact.
        std::variant<Triangle, Sphere, Aabb, OrientedBox, Cylinder, Capsule, Placement> world;
        bool used = true;
    };

    static std::optional<SceneSweepHit> as_hit(const detail::FirstTouch<Part>& touches);
    void place(BodyId id);
    /// Calls `visit(id)`, which returns the new limit, for each body that the filter passes and `reach` may meet.
    void visit_bodies(const auto& reach, const Filter& filter, auto& trace, auto visit) const;
    std::optional<SceneRayHit> cast(const Ray& ray, const Filter& filter, auto& trace) const;
    detail::FirstTouch<Part> find_touches(const detail::Mover& mover, const Filter& filter, auto& trace) const;
    std::optional<SceneClosestPoint> find_closest(Vec3 point, float max_distance, const Filter& filter,
                                                  auto& trace) const;
    std::optional<BodyId> find_holder(Vec3 point, const Filter& filter, auto& trace) const;

    std::vector<Slot> slots_;
    std::vector<Aabb> bounds_;
    std::vector<BodyId> free_;
    BoxTree tree_;
    std::vector<BodyId> newcomers_; ///< Not in the tree yet; every query tries them one by one.
    std::size_t moves_since_update_ = 0;
};

} // namespace pg
