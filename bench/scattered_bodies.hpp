#pragma once

#include "bench/peers/jolt.hpp"
#include "tests/support/meshes.hpp"

namespace pg::bench {

/// Spheres, boxes, capsules and mesh instances, always at the density of 10k bodies in a cube of 100 m.
class ScatteredBodies {
public:
    ScatteredBodies(std::size_t count, Vec3 proportions)
        : half_size(proportions * 2.32F *
                    std::cbrt(static_cast<float>(count) / (proportions.x * proportions.y * proportions.z))) {}

    Vec3 somewhere() { return random.within(1) * half_size; }
    std::vector<Instance> instances(std::size_t count) {
        std::vector<Instance> all(count);
        std::ranges::generate(all,
                              [&] { return Instance{random.below(shapes.size()), {somewhere(), random.rotation()}}; });
        return all;
    }
    [[nodiscard]] Body body(const Instance& instance) const { return {shapes[instance.shape], instance.transform}; }
    [[nodiscard]] std::vector<Body> bodies(std::span<const Instance> instances) const {
        std::vector<Body> all(instances.size());
        std::ranges::transform(instances, all.begin(), [this](const Instance& instance) { return body(instance); });
        return all;
    }
    std::vector<Body> bodies(std::size_t count) { return bodies(instances(count)); }

    std::array<Shape, 4> shapes{Sphere{Vec3(0), 0.6F}, Aabb{Vec3(-0.5), Vec3(0.5)},
                                Capsule{-world_up / 2.0F, world_up / 2.0F, 0.4F}, share(test::bumpy_ball(4, 0.6F))};
    Vec3 half_size;
    Random random{30};
};

} // namespace pg::bench
