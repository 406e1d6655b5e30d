#pragma once

#include "app/demos/stage.hpp"
#include "engine/bake/settings.hpp"

namespace pg::app {

enum class CrowdScene : std::uint8_t { meeting, circle, door, passage, crossing, evacuation, level };

/// The measures that a built-in scene's walls and its agents' errands share, in metres.
namespace venue_plan {
inline constexpr float circle_radius = 12;
inline constexpr float door_z = 1.5F;
inline constexpr float passage_half_length = 2.5F;
inline constexpr float street_half_length = 12.5F;
inline constexpr float street_half_width = 3.6F;
inline constexpr Aabb hall{{-13.2F, 0, -12}, {13.2F, 0, 4.4F}};
inline constexpr float assembly_z = 9;
inline constexpr std::array<Vec3, 4> pillars{
    {{-6.6F, 0, -6.6F}, {6.6F, 0, -6.6F}, {-2.2F, 0, -2.2F}, {2.2F, 0, -2.2F}}};
} // namespace venue_plan

/// The floor and the walls of a built-in scene. The floor is at y = 0.
struct Venue {
    static constexpr AreaId door_area = 1;

    /// `opening` is the width of its doors or its passage. The scene must not be the level.
    Venue(const Assets& assets, CrowdScene which, float opening);

    [[nodiscard]] BakeSettings bake_settings() const;
    /// `shut_share` is how far the door has risen, from 0 to 1.
    void draw(const Sketch& sketch, float shut_share) const;

    std::shared_ptr<const Scene> scene;
    SharedVisual visual;
    Aabb bounds;
    std::optional<Aabb> door; ///< When it is shut. It is not in `scene`: it shuts the area of its doorway.
};

} // namespace pg::app
