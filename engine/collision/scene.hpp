#pragma once

#include "engine/collision/filter.hpp"
#include "engine/convex/queries.hpp"

#include <string_view>

namespace pg {
namespace detail {
struct SceneData;
}

/// Bodies under a dynamic BVH. Adding, moving or removing one takes O(log n), and never degrades the tree.
///
/// Any number of threads may query a scene while none changes it. Where results are equal, the lowest body wins, and
/// then the lowest triangle. A call that takes a `BodyId` requires that the scene `has` that body.
class Scene {
public:
    Scene();
    Scene(const Scene& other);
    /// `other` may afterwards only be assigned to or destroyed.
    Scene(Scene&& other) noexcept;
    Scene& operator=(const Scene& other);
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    // Changes.

    /// Ids count up from 0, and those of removed bodies are used again.
    BodyId add(Body body);
    /// As `add` for each in turn, and quicker when they are most of the scene. Returns their ids.
    std::vector<BodyId> add_all(std::vector<Body> bodies);
    void remove(BodyId id);
    /// As `remove` for each in turn, and quicker when they are most of the scene.
    void remove_all(std::span<const BodyId> ids);

    /// The body keeps its handle, and all else but its sections, which were those of the old shape.
    void set_shape(BodyId id, Shape shape);
    void set_transform(BodyId id, const Transform& transform);
    void set_layers(BodyId id, LayerMask layers);
    void set_name(BodyId id, std::string name);
    void set_user_data(BodyId id, std::uint64_t data);
    void set_sections(BodyId id, std::vector<MeshSection> sections);

    // Bodies.

    /// Takes any id.
    [[nodiscard]] bool has(BodyId id) const;
    /// Every id is below this.
    [[nodiscard]] BodyId id_limit() const;
    [[nodiscard]] const Body& body(BodyId id) const;
    [[nodiscard]] const std::string& name(BodyId id) const { return body(id).name; }
    [[nodiscard]] std::uint64_t user_data(BodyId id) const { return body(id).user_data; }
    [[nodiscard]] const Aabb& bounds(BodyId id) const;
    [[nodiscard]] BodyHandle handle(BodyId id) const;
    /// None once the handle's body has been removed.
    [[nodiscard]] std::optional<BodyId> find(const BodyHandle& handle) const;
    /// The lowest body with that name. It looks at every body.
    [[nodiscard]] std::optional<BodyId> find(std::string_view name) const;

    // What a result is on.

    /// The name of the part's section if it has one, and otherwise of its body.
    [[nodiscard]] const std::string& name(const Part& part) const;
    /// Null unless the part is a triangle of a mesh with sections.
    [[nodiscard]] const MeshSection* section(const Part& part) const;
    /// The part in world space, if it is a triangle. A `Feature` refers to these corners.
    [[nodiscard]] std::optional<Triangle> triangle(const Part& part) const;

    // Rays. No ray passes between bodies that meet to within rounding.

    /// The nearest hit.
    [[nodiscard]] std::optional<RayHit> raycast(const Ray& ray, const Filter& filter = {}, Sides sides = Sides::both,
                                                Trace* trace = nullptr) const;
    /// Whether there is a hit. It stops at the first that it finds.
    [[nodiscard]] bool raycast_any(const Ray& ray, const Filter& filter = {}, Sides sides = Sides::both) const;
    /// Replaces `hits` with each triangle that the ray crosses and each solid that it enters, nearest first.
    void raycast_all(const Ray& ray, std::vector<RayHit>& hits, const Filter& filter = {},
                     Sides sides = Sides::both) const;

    // Shapes. To these a mesh is a surface, and its contact is that of its deepest triangle.

    /// The first impact of a shape that moves without rotating. One that starts at rest moves freely across seams.
    [[nodiscard]] std::optional<SweepHit> sweep(const ConvexShape& moving, Vec3 motion, const Filter& filter = {},
                                                Trace* trace = nullptr) const;
    /// None if nothing is within `max_distance` of the shape.
    [[nodiscard]] std::optional<ClosestPoints> closest_points(const ConvexShape& shape, float max_distance = infinity,
                                                              const Filter& filter = {}, Trace* trace = nullptr) const;
    /// The deepest contact, if the shape touches anything.
    [[nodiscard]] std::optional<Contact> penetration(const ConvexShape& shape, const Filter& filter = {},
                                                     Trace* trace = nullptr) const;
    /// Replaces `contacts` with one for each body that the shape touches, deepest first.
    void overlap(const ConvexShape& shape, std::vector<Contact>& contacts, const Filter& filter = {},
                 Trace* trace = nullptr) const;
    /// Replaces `parts` with every convex body and every triangle of a mesh that the shape touches, in order.
    void touched_parts(const ConvexShape& shape, std::vector<Part>& parts, const Filter& filter = {}) const;

    // Points.

    /// The nearest point on any surface, also from inside a solid.
    [[nodiscard]] std::optional<ClosestPoint> closest_point(Vec3 point, float max_distance = infinity,
                                                            const Filter& filter = {}, Trace* trace = nullptr) const;
    /// A body that contains the point. Meshes must be closed, so filter out those that are not.
    [[nodiscard]] std::optional<BodyId> contains(Vec3 point, const Filter& filter = {}, Trace* trace = nullptr) const;

    /// For the engine's own algorithms.
    [[nodiscard]] const detail::SceneData& internals() const { return *data_; }

private:
    std::unique_ptr<detail::SceneData> data_;
};

/// What `Scene::overlap` gives.
using SceneContact = Contact;

} // namespace pg
