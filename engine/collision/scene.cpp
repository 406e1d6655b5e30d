#include "engine/collision/scene.hpp"

#include "engine/collision/detail/scene_data.hpp"
#include "engine/collision/detail/seam.hpp"
#include "engine/convex/detail/place.hpp"
#include "engine/core/assert.hpp"
#include "engine/geometry/bounds.hpp"

// Adding, changing and removing bodies. The queries are in the other `scene_*.cpp` files.

namespace pg {
namespace {

using detail::SceneData;

constexpr const char* live_body = "the scene has a body with this id";

/// The box, extended by sixteen more such moves, or at most by half its size. A move of more than a quarter of its
/// size is a teleport, which predicts nothing.
Aabb fattened(const Aabb& before, const Aabb& now) {
    // `glm::max` with 0 would branch, and be mispredicted.
    const auto positive_part = [](Vec3 v) { return (v + magnitudes(v)) * 0.5F; };
    const Vec3 most = now.size() / 2.0F;
    const Vec3 down = positive_part(before.min - now.min);
    const Vec3 up = positive_part(now.max - before.max);
    const bool is_step = !now.empty() && max_abs(down + up) <= max_abs(most) / 2;
    return is_step ? Aabb{now.min - glm::min(down * 16.0F, most), now.max + glm::min(up * 16.0F, most)} : now;
}

/// Whether the fat bounds contain the box, and are at most twice its size.
bool still_fits(const Aabb& box, const Aabb& fat_bounds) {
    const auto is_at_most = [](Vec3 a, Vec3 b) { return a.x <= b.x && a.y <= b.y && a.z <= b.z; };
    return is_at_most(fat_bounds.min, box.min) && is_at_most(box.max, fat_bounds.max) &&
           is_at_most(fat_bounds.size(), box.size() * 2.0F);
}

/// An empty box is allowed, and so is a shape that is not finite. Nothing touches either.
bool is_valid_shape(const Shape& shape) {
    if (const auto* mesh = std::get_if<SharedMesh>(&shape)) {
        return *mesh != nullptr;
    }
    const auto& convex = std::get<ConvexShape>(shape);
    return std::holds_alternative<Aabb>(convex) || !is_finite(convex) || is_valid(convex);
}

bool is_finite_shape(const Shape& shape) {
    const auto* convex = std::get_if<ConvexShape>(&shape);
    return convex == nullptr || is_finite(*convex);
}

/// A finite sum proves it with one test. Only one that overflows needs a second look.
[[gnu::always_inline]] inline bool is_finite_place(const Transform& transform, const Aabb& bounds) {
    const auto& [position, rotation, scale] = transform;
    const Vec3 sum = (position + scale) + (Vec3(rotation.x, rotation.y, rotation.z) + (bounds.min + bounds.max));
    return std::isfinite((sum.x + sum.y) + (sum.z + rotation.w)) || are_finite(transform, bounds);
}

bool are_valid_sections(const Shape& shape, std::span<const MeshSection> sections) {
    return sections.empty() || (std::holds_alternative<SharedMesh>(shape) && sections.front().first == 0 &&
                                std::ranges::is_sorted(sections, {}, &MeshSection::first));
}

bool has_masked_sections(const Body& body) {
    return std::ranges::any_of(body.sections, [](const MeshSection& section) { return section.layers != all_layers; });
}

/// Brings the body's world-space shape and bounds up to date with its transform. Returns its bounds with their seam
/// margin.
[[gnu::always_inline]] inline Aabb place_body(SceneData::Slot& slot, SceneData::Record& record) {
    const Body& body = record.body;
    slot.position = body.transform.position;
    const auto place_triangles = [&](const MeshTree& tree, const Transform& transform) {
        slot.placement.resize(1);
        slot.position = transform.position;
        detail::place_bounds(tree.bounds(), transform, slot.placement.front(), record.bounds);
    };
    if (const auto* local = std::get_if<ConvexShape>(&body.shape)) {
        auto& world = std::get<ConvexShape>(slot.world);
        detail::place_shape(*local, body.transform, world, record.bounds);
        if (const auto* hull = std::get_if<PlacedHull>(&world)) {
            place_triangles(hull->hull.surface(), hull->transform);
        }
    } else {
        place_triangles(*std::get<SharedMesh>(body.shape), body.transform);
    }
    if (!record.has_finite_shape || !is_finite_place(body.transform, record.bounds) || record.bounds.empty()) {
        slot.seam_margin = 0;
        return record.bounds = {}; // No search finds a body whose bounds are empty.
    }
    slot.seam_margin = static_cast<float>(detail::seam_margin(record.bounds, slot.position));
    return record.bounds.expanded(slot.seam_margin);
}

/// After a change of its shape or transform.
void refit_body(SceneData& scene, BodyId id) {
    SceneData::Slot& slot = scene.slots[id];
    SceneData::Record& record = scene.records[id];
    const Aabb before = record.bounds;
    const float margin_before = slot.seam_margin;
    if (const Aabb now = place_body(slot, record); !still_fits(now, record.fat_bounds)) {
        record.fat_bounds = fattened(before.expanded(margin_before), now);
        scene.tree.set(id, record.fat_bounds);
    }
}

/// Gives the body an id, and leaves it out of the tree.
BodyId allocate_body(SceneData& scene, Body&& body) {
    PG_ASSERT(is_valid_shape(body.shape), "the body's shape is valid");
    PG_ASSERT(are_valid_sections(body.shape, body.sections), "sections are of a mesh, in order, from triangle 0");
    auto id = static_cast<BodyId>(scene.slots.size());
    if (scene.free_ids.empty()) {
        scene.slots.emplace_back();
        scene.records.emplace_back();
    } else {
        id = scene.free_ids.back();
        scene.free_ids.pop_back();
    }
    SceneData::Slot& slot = scene.slots[id];
    slot.layers = body.layers;
    slot.has_masked_sections = has_masked_sections(body);
    if (const auto* mesh = std::get_if<SharedMesh>(&body.shape)) {
        slot.world = *mesh;
    }
    SceneData::Record& record = scene.records[id];
    record.body = std::move(body);
    record.generation = ++scene.last_generation;
    record.has_finite_shape = is_finite_shape(record.body.shape);
    record.fat_bounds = place_body(slot, record);
    return id;
}

/// Frees its id, and leaves it in the tree.
void free_body(SceneData& scene, BodyId id) {
    scene.slots[id] = {};
    scene.records[id] = {};
    scene.free_ids.push_back(id);
}

void rebuild_tree(SceneData& scene) {
    std::vector<detail::DynamicTree::Item> items;
    items.reserve(scene.records.size() - scene.free_ids.size());
    for (BodyId id = 0; id < scene.records.size(); ++id) {
        if (scene.records[id].generation != 0) {
            items.push_back({id, scene.records[id].fat_bounds});
        }
    }
    scene.tree = detail::DynamicTree(items);
}

/// The precondition of every change. Where it is not checked, a change to a dead id is ignored.
bool can_change(const Scene& scene, BodyId id) {
    PG_ASSERT(scene.has(id), live_body);
    return scene.has(id);
}

} // namespace

Scene::Scene() : data_(std::make_unique<SceneData>()) {}
Scene::Scene(const Scene& other) : data_(std::make_unique<SceneData>(*other.data_)) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(const Scene& other) { return *this = Scene(other); }
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

BodyId Scene::add(Body body) {
    const BodyId id = allocate_body(*data_, std::move(body));
    data_->tree.set(id, data_->records[id].fat_bounds);
    return id;
}

std::vector<BodyId> Scene::add_all(std::vector<Body> bodies) {
    const bool rebuilds = bodies.size() >= id_limit();
    std::vector<BodyId> ids;
    ids.reserve(bodies.size());
    for (Body& body : bodies) {
        ids.push_back(rebuilds ? allocate_body(*data_, std::move(body)) : add(std::move(body)));
    }
    if (rebuilds) {
        rebuild_tree(*data_);
    }
    return ids;
}

void Scene::remove(BodyId id) {
    if (can_change(*this, id)) {
        free_body(*data_, id);
        data_->tree.set(id, {});
    }
}

void Scene::remove_all(std::span<const BodyId> ids) {
    // All are checked first, so that a failed assertion cannot leave freed bodies in the tree.
    PG_ASSERT(std::ranges::all_of(ids, [this](BodyId id) { return has(id); }), live_body);
    const bool rebuilds = ids.size() > id_limit() / 4;
    for (const BodyId id : ids) {
        if (has(id)) {
            if (rebuilds) {
                free_body(*data_, id);
            } else {
                remove(id);
            }
        }
    }
    if (rebuilds) {
        rebuild_tree(*data_);
    }
}

void Scene::set_shape(BodyId id, Shape shape) {
    PG_ASSERT(is_valid_shape(shape), "the body's shape is valid");
    if (can_change(*this, id)) {
        set_sections(id, {});
        data_->slots[id].world = shape;
        data_->records[id].has_finite_shape = is_finite_shape(shape);
        data_->records[id].body.shape = std::move(shape);
        refit_body(*data_, id);
    }
}

void Scene::set_transform(BodyId id, const Transform& transform) {
    if (can_change(*this, id)) {
        data_->records[id].body.transform = transform;
        refit_body(*data_, id);
    }
}

void Scene::set_layers(BodyId id, LayerMask layers) {
    if (can_change(*this, id)) {
        data_->records[id].body.layers = layers;
        data_->slots[id].layers = layers;
    }
}

void Scene::set_name(BodyId id, std::string name) {
    if (can_change(*this, id)) {
        data_->records[id].body.name = std::move(name);
    }
}

void Scene::set_user_data(BodyId id, std::uint64_t data) {
    if (can_change(*this, id)) {
        data_->records[id].body.user_data = data;
    }
}

void Scene::set_sections(BodyId id, std::vector<MeshSection> sections) {
    if (can_change(*this, id)) {
        Body& changed = data_->records[id].body;
        PG_ASSERT(are_valid_sections(changed.shape, sections), "sections are of a mesh, in order, from triangle 0");
        changed.sections = std::move(sections);
        data_->slots[id].has_masked_sections = has_masked_sections(changed);
    }
}

bool Scene::has(BodyId id) const { return id < id_limit() && data_->records[id].generation != 0; }

BodyId Scene::id_limit() const { return static_cast<BodyId>(data_->records.size()); }

const Body& Scene::body(BodyId id) const {
    PG_ASSERT(has(id), live_body);
    return data_->records[id].body;
}

const Aabb& Scene::bounds(BodyId id) const {
    PG_ASSERT(has(id), live_body);
    return data_->records[id].bounds;
}

BodyHandle Scene::handle(BodyId id) const {
    PG_ASSERT(has(id), live_body);
    return {id, data_->records[id].generation};
}

std::optional<BodyId> Scene::find(const BodyHandle& handle) const {
    return has(handle.id) && this->handle(handle.id) == handle ? std::optional(handle.id) : std::nullopt;
}

std::optional<BodyId> Scene::find(std::string_view name) const {
    for (BodyId id = 0; id < id_limit() && !name.empty(); ++id) {
        if (data_->records[id].body.name == name) {
            return id;
        }
    }
    return std::nullopt;
}

const MeshSection* Scene::section(const Part& part) const {
    PG_ASSERT(has(part.body), live_body);
    return data_->section(part);
}

const std::string& Scene::name(const Part& part) const {
    const MeshSection* own = section(part);
    return own != nullptr && !own->name.empty() ? own->name : name(part.body);
}

std::optional<Triangle> Scene::triangle(const Part& part) const {
    PG_ASSERT(has(part.body), live_body);
    const auto triangle_of = [&](const PlacedMesh& mesh) {
        PG_ASSERT(!part.triangle || *part.triangle < mesh.tree.mesh().triangle_count(), "the body has this triangle");
        return part.triangle ? std::optional(mesh.triangle(*part.triangle)) : std::nullopt;
    };
    return data_->with_shape(part.body, {}, [&]<class Kind>(const Kind& shape) -> std::optional<Triangle> {
        if constexpr (detail::is_mesh<Kind>) {
            return triangle_of(shape);
        } else if constexpr (std::is_same_v<Kind, detail::HullView>) {
            return triangle_of(shape.surface);
        } else if constexpr (std::is_same_v<Kind, Triangle>) {
            return shape;
        } else {
            return std::nullopt;
        }
    });
}

const MeshSection* SceneData::section(const Part& part) const {
    const std::vector<MeshSection>& all = records[part.body].body.sections;
    if (all.empty() || !part.triangle) {
        return nullptr;
    }
    return &*std::prev(std::ranges::upper_bound(all, *part.triangle, {}, &MeshSection::first));
}

bool SceneData::sees_section(const Filter& filter, const Part& part) const {
    const MeshSection& own = *section(part);
    return (own.layers & slots[part.body].layers & filter.layers) != 0 && !filter.ignores(own);
}

} // namespace pg
