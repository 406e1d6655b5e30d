#pragma once

#include "engine/collision/scene.hpp"

namespace pg {

struct SlideContact : Part {
    Vec3 point{0};
    Vec3 normal{0};
};

/// Moves a sphere by `motion`, sliding along whatever it meets, and returns its new centre. `contacts` is replaced by
/// the surfaces that held it back, in order.
///
/// It keeps half a millimetre from surfaces, or a hundredth of its radius if that is less. One that starts embedded
/// is first pushed out by the shortest way; one that cannot fit where it is moves only so that it gets no deeper.
/// Motion left after 32 deflections is dropped. Cylinders are not obstacles.
[[nodiscard]] Vec3 slide(const Scene& scene, const Sphere& sphere, Vec3 motion, std::vector<SlideContact>& contacts,
                         const Filter& filter = {});
[[nodiscard]] Vec3 slide(const Scene& scene, const Sphere& sphere, Vec3 motion, std::vector<SlideContact>& contacts,
                         SceneTrace& trace, const Filter& filter = {});

/// A capsule about its centre, so that moving it cannot round its two ends differently.
struct CenteredCapsule {
    Vec3 center{0};
    Vec3 half_axis{0};
    float radius = 0;

    [[nodiscard]] Capsule capsule() const { return {center - half_axis, center + half_axis, radius}; }
};

/// The same for a capsule, which does not turn.
[[nodiscard]] Vec3 slide(const Scene& scene, const CenteredCapsule& capsule, Vec3 motion,
                         std::vector<SlideContact>& contacts, const Filter& filter = {});
[[nodiscard]] Vec3 slide(const Scene& scene, const CenteredCapsule& capsule, Vec3 motion,
                         std::vector<SlideContact>& contacts, SceneTrace& trace, const Filter& filter = {});

} // namespace pg
