#pragma once

#include "app/draw/sketch.hpp"
#include "app/world/level.hpp"

namespace pg::app {

/// A level's meshes, sorted into batches once, so that a frame's cost does not depend on the order of the instances.
class Scenery {
public:
    Scenery() = default;
    /// Leaves out what is hidden, and the shapes that have no visual.
    explicit Scenery(const Level& level);

    /// If the copies of shared meshes have more than `max_triangles`, only those that look largest are drawn. If the
    /// list shows art and the level has any, that is drawn, with the level's own meshes over it.
    void draw(Sketch sketch, std::size_t max_triangles) const;
    /// The box that each instance is culled by, in the level's order.
    [[nodiscard]] const std::vector<Aabb>& boxes() const { return geometry_.boxes; }

private:
    struct Copies {
        Batch batch;
        std::vector<Sphere> spheres{};

        [[nodiscard]] bool are_many() const { return spheres.size() >= 16; }
        [[nodiscard]] std::size_t triangles_each() const { return batch.visual->colors.size(); }
    };

    struct Batches {
        std::vector<Copies> meshes;
        std::vector<Aabb> boxes;
        std::size_t repeated_triangles = 0;

        void gather(const VisibleScene& scene, const std::vector<bool>& is_hidden);
        void draw(const Sketch& sketch, std::size_t max_triangles) const;
    };

    Batches geometry_;
    Batches art_;
    bool is_model_ = false;
};

} // namespace pg::app
