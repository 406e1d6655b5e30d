#include "engine/collision/scene.hpp"

#include "engine/geometry/bounds.hpp"

namespace pg {

BodyId Scene::add(Body body) {
    if (free_.empty()) {
        free_.push_back(id_limit());
        slots_.emplace_back();
        bounds_.emplace_back();
    }
    const BodyId id = free_.back();
    free_.pop_back();
    slots_[id] = {std::move(body), {}, true};
    if (!tree_.holds(id)) {
        newcomers_.push_back(id);
    }
    place(id);
    return id;
}

void Scene::remove(BodyId id) {
    if (has(id)) {
        slots_[id] = {{{}, {}, 0}, {}, false};
        bounds_[id] = {};
        std::erase(newcomers_, id);
        free_.push_back(id);
    }
}

void Scene::set_transform(BodyId id, const Transform& transform) {
    slots_[id].body.transform = transform;
    place(id);
}

void Scene::place(BodyId id) {
    Slot& slot = slots_[id];
    const Transform& transform = slot.body.transform;
    std::visit(
        [&]<class Local>(const Local& shape) {
            if constexpr (std::is_same_v<Local, SharedMesh>) {
                slot.world = Placement(transform);
            } else {
                slot.world = transformed(shape, transform);
            }
        },
        slot.body.shape);
    const auto* box = std::get_if<Aabb>(&slot.body.shape);
    if (box != nullptr && (box->empty() || (transform.rotation == no_rotation && transform.scale == Vec3(1)))) {
        slot.world = Aabb{box->min + transform.position, box->max + transform.position};
    }
    bounds_[id] = with_shape(id, Search::accelerated, []<class World>(const World& shape) {
        if constexpr (std::is_same_v<World, PlacedMesh>) {
            return shape.bounds();
        } else {
            return padded(pg::bounds(shape));
        }
    });

    if (tree_.holds(id) && !bounds_[id].empty()) {
        tree_.move(id, bounds_[id]);
    }
    // Both limits keep the cost of updates, spread over the changes between them, near that of the queries.
    if (++moves_since_update_ > 4 * slots_.size() || squared(newcomers_.size()) > 16 * slots_.size()) {
        tree_.update(bounds_);
        newcomers_.clear();
        moves_since_update_ = 0;
    }
}

std::optional<Triangle> Scene::triangle(const Part& part) const {
    return with_shape(part.body, Search::accelerated, [&]<class World>(const World& shape) -> std::optional<Triangle> {
        if constexpr (std::is_same_v<World, PlacedMesh>) {
            return part.triangle ? std::optional(shape.triangle(*part.triangle)) : std::nullopt;
        } else if constexpr (std::is_same_v<World, Triangle>) {
            return shape;
        } else {
            return std::nullopt;
        }
    });
}

} // namespace pg
