#pragma once

#include "app/draw/visual.hpp"
#include "engine/io/load_error.hpp"

namespace pg::app {

/// The models in `assets/models`, and the round ones that are generated.
struct Assets {
    SharedVisual buggy_body, buggy_wheel, buggy_turret, buggy_barrel;
    SharedVisual target, target_child, target_post, crosshair;
    SharedVisual rock, arch, wall, crate, bridge, ramp, pine, tree;
    SharedVisual loose_crate, drum, jump_ramp, gate_post, pennant;
    SharedVisual person, dart, camera;
    SharedVisual walker_body, walker_head, walker_arm, walker_leg;
    /// White and flat, in the plane y = 0, from -1 to 1.
    SharedVisual ring, square;
    /// White unit shapes, from -1 to 1. A pebble is a sphere with few triangles, and the cylinder lies along z.
    SharedVisual cube, sphere, pebble, cylinder;
    /// Smooth ones, for the subject of a demo. The tube has no caps, and the dome faces -Z.
    SharedVisual fine_sphere, fine_cylinder, tube, dome;
};

[[nodiscard]] Loaded<Assets> load_assets(const std::filesystem::path& assets_folder);

} // namespace pg::app
