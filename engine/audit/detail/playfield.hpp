#pragma once

#include "engine/audit/detail/markers.hpp"
#include "engine/audit/solids.hpp"
#include "engine/collision/detail/solid_interior.hpp"

namespace pg::detail {

/// Updates of the character in a second. A power of two, so that a move's length is exact and its replay is too.
inline constexpr float audit_rate = 32;

/// A column of the grid that an audit lays over the ground: its index along X and along Z.
using Cell = glm::ivec2;

/// A level as one player meets it: what is solid, how the player moves, and the grid. Threads may share it.
class Playfield {
public:
    /// The numbers in `settings` must be valid.
    Playfield(const Scene& level, const AuditSettings& settings);

    [[nodiscard]] Cell cell_at(Vec3 point) const;
    /// The middle of a square of `cells` a side whose lowest cell is `corner`.
    [[nodiscard]] Vec3 center_of(Cell corner, float height, int cells = 1) const;
    /// Whether the feet have arrived at the point, seen from above.
    [[nodiscard]] bool is_at(Vec3 feet, Vec3 point) const;

    [[nodiscard]] Capsule capsule(Vec3 feet, bool is_crouching) const {
        return player_capsule(body, feet, is_crouching);
    }
    [[nodiscard]] bool is_walkable(Vec3 normal) const { return normal.y >= min_normal_y_; }
    /// The first surface on the way from `above` over the point to `below` under it.
    [[nodiscard]] std::optional<RayHit> surface_at(Vec3 point, float above, float below) const;
    /// What standing feet rest on, which is above them at an edge.
    [[nodiscard]] std::optional<ClosestPoint> ground_under(Vec3 feet) const;
    [[nodiscard]] bool has_room_to_stand(Vec3 feet) const;
    /// Whether the feet are over a drop of more than a step, as they are when the body rests on an edge.
    [[nodiscard]] bool is_over_drop(Vec3 feet) const;
    /// Whether the body would fall from there without touching anything.
    [[nodiscard]] bool is_over_void(Vec3 feet) const;
    /// How long after a jump the feet come down to `rise` above where they began. For too high a rise, the time to the
    /// top of the jump.
    [[nodiscard]] float flight_seconds(float rise) const;
    /// How far a jump can take the feet sideways, if it ends `rise` above where it began.
    [[nodiscard]] float jump_range(float rise) const { return speed * flight_seconds(rise); }

    Markers markers;
    QueryFilter filter; ///< What a walk in the level must leave out.
    Scene solids;       ///< The level, with its ids, where all that `filter` leaves out is on no layer.
    SolidInterior interior{solids};
    Aabb bounds; ///< Of the whole level.
    Agent body;
    float speed;
    float jump_height;
    float jump_speed;
    /// The side of a cell. Every hole that the body fits through has the middle of a cell in it, and no cell has room
    /// for the feet on both sides of a wall.
    float cell;
    float perch_reach; ///< How far the feet can be beyond an edge that the body rests on.
    float perch_depth; ///< How far they are then below it.
    /// Feet in one cell are on the same storey if their heights differ by no more than this.
    float same_storey;

private:
    float min_normal_y_;
};

} // namespace pg::detail
