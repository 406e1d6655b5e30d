#pragma once

#include "engine/audit/settings.hpp"

namespace pg {

/// The level, with its ids, in which all that is not solid to the player of an audit is on no layer: the markers, and
/// what the filter leaves out. Queries of it need no filter, which would compare names each time.
[[nodiscard]] Scene with_only_solids_on_layers(Scene level, const AuditSettings& settings);

/// Only the solid bodies of that scene, under new ids.
[[nodiscard]] Scene solids_of(const Scene& level, const AuditSettings& settings);

/// The player's shape with its feet there, as `Character::capsule` has it.
[[nodiscard]] inline Capsule player_capsule(const Agent& body, Vec3 feet, bool is_crouching) {
    const float height = is_crouching ? std::min(body.crouch_height, body.height) : body.height;
    return {feet + world_up * body.radius, feet + world_up * std::max(height - body.radius, body.radius), body.radius};
}

} // namespace pg
