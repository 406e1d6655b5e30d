#pragma once

#include "engine/navigation/nav_mesh.hpp"

namespace pg {

struct NavCorner {
    Vec3 at{0};
    std::uint32_t corridor_index = 0; ///< Which polygon of the corridor it is on.
    bool takes_link = false;          ///< Whether an off-mesh link leads from it to the next corner.

    bool operator==(const NavCorner&) const = default;
};

struct NavPath {
    bool found = false;                ///< If false, the path leads as near to the goal as it can.
    std::vector<NavCorner> corners{};  ///< The start, each turn, and the end.
    std::vector<PolygonId> corridor{}; ///< The polygons that it passes through, in order.
    std::vector<OffMeshLink> links{};  ///< Those that it takes, in order.
    /// For `is_stale`: the fingerprint of each polygon of the corridor, or of the whole mesh if it is not `found`.
    std::vector<std::uint64_t> fingerprints{};

    /// Its length as seen from above, in metres.
    [[nodiscard]] float plan_length() const;
    /// Whether to search again, because a polygon of it has been shut or baked differently, or an off-mesh link of it
    /// has gone. If it did not reach the goal, any change of the mesh counts.
    [[nodiscard]] bool is_stale(const NavMesh& mesh) const;

    bool operator==(const NavPath&) const = default;
};

/// The corners, with enough points between them to stay within `max_error` metres of the mesh's surface. The mesh must
/// be the one that was searched, and not baked again since.
[[nodiscard]] std::vector<Vec3> ground_points(const NavMesh& mesh, const NavPath& path, float max_error = 0.05F);

/// Steers an agent along a path's straight legs, and through its off-mesh links.
class PathFollower {
public:
    struct Steering {
        Vec3 velocity{0};
        float jump = 0; ///< The upward speed with which to start an off-mesh link, in the step that reaches it.
    };

    PathFollower() = default;
    /// It copies the corners and links. The goal counts as reached within `arrival_radius` metres, as seen from above,
    /// and so does a corner that the agent gets no nearer to. No corner is cut by more than a fifth of that.
    PathFollower(const NavPath& path, float arrival_radius);

    /// The steering for a time step of `seconds`. `speed` is in metres a second, and more than 0. A link with a `Leap`
    /// is taken at the leap's own speed, and `gravity` is for any other. With a number that is not finite, it stands
    /// still.
    [[nodiscard]] Steering steer(Vec3 feet, float speed, float seconds, float gravity = 9.81F);
    [[nodiscard]] bool has_arrived() const { return next_ >= corners_.size(); }

private:
    /// An off-mesh link that is being taken.
    struct Flight {
        Leap leap;
        Vec3 take_off;
        std::optional<float> seconds{}; ///< Since take-off.
    };

    /// Whether the agent has come as near to the point as it can. Call it once a step for each point.
    [[nodiscard]] bool has_reached(Vec3 feet, Vec3 point);
    void pass_corner(float speed, float gravity);
    /// None once the agent has landed.
    [[nodiscard]] std::optional<Steering> fly(Flight& flight, Vec3 feet, float seconds);

    std::vector<NavCorner> corners_;
    std::vector<OffMeshLink> links_;
    std::size_t next_ = 0;
    std::size_t next_link_ = 0;
    float arrival_radius_ = 0;
    float last_distance_ = infinity; ///< To the point that it heads for, in the step before.
    std::optional<Flight> flight_;
};

} // namespace pg
