#include "engine/convex/detail/quickhull.hpp"

#include "engine/convex/detail/exact_plane.hpp"
#include "engine/convex/detail/polytope.hpp"

#include <numeric>
#include <utility>

namespace pg::detail {
namespace {

/// Quickhull (Barber, Dobkin and Huhdanpaa, "The Quickhull Algorithm for Convex Hulls", 1996). Every side test is
/// exact, so the hull is convex whatever the input.
class Quickhull {
public:
    /// Only the points of `start` and `candidates` take part.
    Quickhull(std::span<const Vec3> points, const std::array<std::uint32_t, 4>& start,
              std::vector<std::uint32_t> candidates, Trace* trace)
        : points_(points), polytope_(wound_outwards(points, start)), next_(points.size(), none), trace_(trace),
          unassigned_(std::move(candidates)) {
        share_out_points({HullEvent::Kind::tetrahedron});
        while (!pending_.empty()) {
            const std::uint32_t face = pending_.back();
            pending_.pop_back();
            if (polytope_.faces()[face].is_live && outside_[face].first != none) {
                add_farthest_of(face);
            }
        }
    }

    [[nodiscard]] std::vector<TriangleCorners> triangles() const {
        std::vector<TriangleCorners> all;
        for (const Polytope::Face& face : polytope_.faces()) {
            if (face.is_live) {
                all.push_back(face.corners);
            }
        }
        return all;
    }

    /// For each point, how many edges between non-coplanar faces end at it, up to 3. A true corner has 3.
    [[nodiscard]] std::vector<std::uint8_t> bends() const {
        std::vector<std::uint8_t> counts(points_.size());

        for (const Polytope::Face& face : polytope_.faces()) {
            for (std::size_t edge = 0; face.is_live && edge < 3; ++edge) {
                const Vec3 opposite = points_[face.corners[(edge + 2) % 3]];
                std::uint8_t& count = counts[face.corners[edge]];
                count += count < 3 && outside_[face.neighbours[edge]].plane.height_of(opposite) != 0 ? 1 : 0;
            }
        }
        return counts;
    }

private:
    static constexpr std::uint32_t none = 0xFFFF'FFFF;

    /// A face's plane, and a list of points outside it, linked by `next_`.
    struct Outside {
        ExactPlane plane;
        std::uint32_t first = none;
        std::uint32_t farthest = none;
        double height = 0;
    };

    static std::array<std::uint32_t, 4> wound_outwards(std::span<const Vec3> points,
                                                       std::array<std::uint32_t, 4> corners) {
        if (ExactPlane({points[corners[0]], points[corners[1]], points[corners[2]]}).height_of(points[corners[3]]) >
            0) {
            std::swap(corners[0], corners[1]);
        }
        return corners;
    }

    [[nodiscard]] Triangle triangle(std::uint32_t face) const {
        const auto [a, b, c] = polytope_.faces()[face].corners;
        return {points_[a], points_[b], points_[c]};
    }

    [[nodiscard]] PolytopeChange last_change() const {
        return polytope_.last_change([this](std::uint32_t point) { return points_[point]; });
    }

    /// Returns whether a new face has the point outside it.
    bool find_face_for(std::uint32_t point) {
        for (const std::uint32_t face : polytope_.added()) {
            Outside& outside = outside_[face];
            if (const double height = outside.plane.height_of(points_[point]); height > 0) {
                if (outside.first == none) {
                    pending_.push_back(face);
                }
                next_[point] = std::exchange(outside.first, point);
                if (height > outside.height) {
                    outside.farthest = point;
                    outside.height = height;
                }
                return true;
            }
        }
        return false;
    }

    void share_out_points(HullEvent event) {
        outside_.resize(polytope_.faces().size());
        for (const std::uint32_t face : polytope_.added()) {
            outside_[face] = {ExactPlane(triangle(face))};
        }
        std::erase_if(unassigned_, [this](std::uint32_t point) { return find_face_for(point); });
        if (trace_ != nullptr) {
            event.change = last_change();
            event.enclosed = unassigned_;
            trace_->record(std::move(event));
        }
        unassigned_.clear();
    }

    void add_farthest_of(std::uint32_t face) {
        const std::uint32_t apex = outside_[face].farthest;
        polytope_.grow(face, apex,
                       [&](std::uint32_t other) { return outside_[other].plane.height_of(points_[apex]) > 0; });
        for (const std::uint32_t removed : polytope_.removed()) {
            for (std::uint32_t point = outside_[removed].first; point != none; point = next_[point]) {
                if (point != apex) {
                    unassigned_.push_back(point);
                }
            }
        }
        if (trace_ != nullptr) {
            const auto height = static_cast<float>(outside_[face].height / (2 * triangle(face).area()));
            trace_->record(HullEvent{HullEvent::Kind::farthest, apex, height, {last_change().removed, {}}});
        }
        share_out_points({HullEvent::Kind::grown, apex});
    }

    std::span<const Vec3> points_;
    Polytope polytope_;
    std::vector<Outside> outside_; ///< By face.
    std::vector<std::uint32_t> next_;
    std::vector<std::uint32_t> pending_; ///< Faces that may have points outside.
    Trace* trace_;
    std::vector<std::uint32_t> unassigned_; ///< Points that belong to no face yet.
};

/// Any four of a solid's corners that are not in one plane. No three corners are collinear.
std::array<std::uint32_t, 4> any_tetrahedron(std::span<const Vec3> points, std::span<const std::uint32_t> corners) {
    const ExactPlane plane({points[corners[0]], points[corners[1]], points[corners[2]]});
    return {corners[0], corners[1], corners[2],
            *std::ranges::find_if(corners, [&](std::uint32_t corner) { return plane.height_of(points[corner]) != 0; })};
}

} // namespace

std::vector<TriangleCorners> quickhull(std::span<const Vec3> points, std::array<std::uint32_t, 4> start, Trace* trace) {
    std::vector<std::uint32_t> others(points.size());
    std::iota(others.begin(), others.end(), 0U);
    std::erase_if(others, [&](std::uint32_t point) { return std::ranges::count(start, point) > 0; });
    const Quickhull hull(points, start, std::move(others), trace);

    // A tie for the farthest can leave a point in a face or on an edge. A second run, on the true corners alone,
    // removes it.
    const std::vector<std::uint8_t> bends = hull.bends();
    std::vector<std::uint32_t> corners;
    for (std::uint32_t point = 0; point < points.size(); ++point) {
        if (bends[point] == 3) {
            corners.push_back(point);
        }
    }
    std::vector<TriangleCorners> triangles = hull.triangles();
    if (triangles.size() == 2 * corners.size() - 4) { // Euler's formula.
        return triangles;
    }
    start = any_tetrahedron(points, corners);
    return Quickhull(points, start, std::move(corners), nullptr).triangles();
}

} // namespace pg::detail
