#pragma once

#include "engine/convex/events.hpp"
#include "engine/geometry/mesh.hpp"

#include <span>

namespace pg::detail {

/// Room for this many is made at the start, since EPA seldom needs more.
inline constexpr std::size_t usual_faces = 32;

/// The faces of a convex polytope that grows a corner at a time, as in Quickhull and EPA. It holds no positions.
class Polytope {
public:
    struct Face {
        TriangleCorners corners;                 ///< Counter-clockwise from outside.
        std::array<std::uint32_t, 3> neighbours; ///< Across the edge from each corner to the next.
        bool is_live = true;
    };

    /// The fourth corner must be behind the face of the first three.
    explicit Polytope(const std::array<std::uint32_t, 4>& corners);

    /// Replaces `seen`, and the faces round it for which `sees(face)` holds, by a cone from their horizon to `apex`.
    /// Returns false if the horizon is not one loop, as only rounding can make it; the polytope is then of no more use.
    bool grow(std::uint32_t seen, std::uint32_t apex, auto sees) {
        free_.insert(free_.end(), removed_.begin(), removed_.end());
        removed_.assign(1, seen);
        faces_[seen].is_live = false;
        horizon_.clear();
        for (std::size_t next = 0; next < removed_.size(); ++next) {
            const Face& face = faces_[removed_[next]];
            for (std::size_t edge = 0; edge < 3; ++edge) {
                const std::uint32_t neighbour = face.neighbours[edge];
                if (faces_[neighbour].is_live && sees(neighbour)) {
                    faces_[neighbour].is_live = false;
                    removed_.push_back(neighbour);
                } else if (faces_[neighbour].is_live) {
                    horizon_.push_back({face.corners[edge], face.corners[(edge + 1) % 3], neighbour});
                }
            }
        }
        return build_cone(apex);
    }

    /// By id, the removed ones included.
    [[nodiscard]] std::span<const Face> faces() const { return faces_; }
    // What the last step did. No id is in both.
    [[nodiscard]] std::span<const std::uint32_t> removed() const { return removed_; }
    [[nodiscard]] std::span<const std::uint32_t> added() const { return added_; }

    [[nodiscard]] PolytopeChange last_change(auto position_of) const {
        const auto with_corners = [&](std::span<const std::uint32_t> ids) {
            std::vector<PolytopeChange::Face> found;
            for (const std::uint32_t id : ids) {
                const auto [a, b, c] = faces_[id].corners;
                found.push_back({id, {position_of(a), position_of(b), position_of(c)}});
            }
            return found;
        };
        return {with_corners(removed_), with_corners(added_)};
    }

private:
    struct HorizonEdge {
        std::uint32_t from;
        std::uint32_t to;
        std::uint32_t outer_face;
    };

    std::uint32_t unused_face();
    bool build_cone(std::uint32_t apex);

    std::vector<Face> faces_;
    std::vector<std::uint32_t> free_;
    std::vector<std::uint32_t> removed_;
    std::vector<std::uint32_t> added_;
    std::vector<HorizonEdge> horizon_;
};

} // namespace pg::detail
