#include "engine/convex/detail/epa.hpp"

#include "engine/convex/detail/polytope.hpp"

#include <algorithm>

namespace pg::detail {
namespace {

/// EPA converges on a polytope by itself, so the larger limit only guards against rounding error.
constexpr std::size_t max_corners_on_a_curve = 256;
constexpr std::size_t max_corners = 200'000;
/// A multiple of `MinkowskiDifference::noise`. A face's normal adds rounding of its own.
constexpr double face_noise = 8;

/// Adds support points until there are four that are not in one plane. Fails if the difference is flat, which leaves
/// no depth.
bool fill_tetrahedron(MinkowskiDifference& difference, std::vector<SupportPoint>& corners) {
    while (corners.size() < 4) {
        const DVec3 origin = corners[0].point;
        DMat3 ways{DVec3(world_up), DVec3(world_right), DVec3(world_forward)}; // Perpendicular to the corners so far.
        if (corners.size() == 2) {
            ways[0] = any_perpendicular(corners[1].point - origin);
            ways[1] = unit_or(glm::cross(corners[1].point - origin, ways[0]), ways[1]);
        } else if (corners.size() == 3) {
            ways[0] = unit_or(area_normal(origin, corners[1].point, corners[2].point), ways[0]);
        }
        SupportPoint best;
        double farthest = 0;
        for (int way = 0; way < static_cast<int>(4 - corners.size()); ++way) {
            for (const DVec3& direction : {-ways[way], ways[way]}) {
                const SupportPoint found = difference.support(direction);
                if (const double reach = glm::dot(found.point - origin, direction); reach > farthest) {
                    farthest = reach;
                    best = found;
                }
            }
        }
        if (farthest <= face_noise * difference.noise()) {
            return false;
        }
        corners.push_back(best);
    }
    if (glm::dot(area_normal(corners[0].point, corners[1].point, corners[2].point),
                 corners[3].point - corners[0].point) > 0) {
        std::swap(corners[0], corners[1]);
    }
    return true;
}

/// A binary heap of faces, nearest first. The standard one branches at each level, and its order of equal faces, which
/// decides the contact point of a tie, depends on the library.
class FaceHeap {
public:
    struct Entry {
        double distance;
        std::uint32_t face;
    };

    FaceHeap() { entries_.reserve(2 * usual_faces); }

    void push(Entry entry) {
        entries_.emplace_back();
        sift_up(entries_.size() - 1, entry);
    }

    /// The hole sinks to a leaf, and the last entry rises from there.
    Entry pop() {
        const Entry nearest = entries_.front();
        const std::size_t last = entries_.size() - 1;
        std::size_t hole = 0;
        for (std::size_t left = 1; left < last; left = 2 * hole + 1) {
            const std::size_t right = std::min(left + 1, last - 1);
            const std::size_t child =
                right - (right - left) * static_cast<std::size_t>(entries_[left].distance < entries_[right].distance);
            entries_[hole] = entries_[child];
            hole = child;
        }
        sift_up(hole, entries_[last]);
        entries_.pop_back();
        return nearest;
    }

private:
    void sift_up(std::size_t hole, Entry entry) {
        for (; hole > 0 && entry.distance < entries_[(hole - 1) / 2].distance; hole = (hole - 1) / 2) {
            entries_[hole] = entries_[(hole - 1) / 2];
        }
        entries_[hole] = entry;
    }

    std::vector<Entry> entries_;
};

/// The expanding polytope algorithm (van den Bergen, "Proximity Queries and Penetration Depth Computation on 3D Game
/// Objects", 2001).
template <class Recorder>
class Expansion {
public:
    Expansion(MinkowskiDifference& difference, std::vector<SupportPoint> tetrahedron, Recorder& trace)
        : difference_(difference), trace_(trace), corners_(std::move(tetrahedron)) {
        planes_.reserve(usual_faces);
    }

    [[gnu::flatten]] std::optional<Simplex> run() {
        record_change({ConvexEvent::Kind::tetrahedron});
        const double radius = difference_.curvature_radius();
        while (corners_.size() < (radius > 0 ? max_corners_on_a_curve : max_corners) && measure_new_faces()) {
            const std::uint32_t face = take_nearest_face();
            const FacePlane plane = planes_[face];
            const SupportPoint found = difference_.support(plane.normal);
            const double noise = face_noise * difference_.noise();
            record_face(face);
            // The nearest face bounds the depth from below, and the best plane so far from above.
            if (-difference_.gap() - plane.distance <= std::max(noise, tolerance::curve * radius)) {
                return simplex_of(face);
            }
            corners_.push_back(found);
            const auto sees = [&](std::uint32_t other) {
                return glm::dot(planes_[other].normal, found.point) - planes_[other].distance > noise / 2;
            };
            if (!polytope_.grow(face, static_cast<std::uint32_t>(corners_.size() - 1), sees)) {
                return std::nullopt;
            }
            record_change(
                event_at(ConvexEvent::Kind::expanded, glm::dot(found.point, plane.normal), plane.normal, found));
        }
        difference_.search_around_cylinders();
        return std::nullopt;
    }

private:
    struct FacePlane {
        DVec3 normal{0};
        double distance = 0;
    };

    [[nodiscard]] Simplex simplex_of(std::uint32_t face) const {
        const auto [a, b, c] = polytope_.faces()[face].corners;
        return {corners_[a], corners_[b], corners_[c]};
    }

    /// Fails on a face with no area.
    bool measure_new_faces() {
        planes_.resize(polytope_.faces().size());
        bool all_have_area = true;
        for (const std::uint32_t face : polytope_.added()) {
            const auto [a, b, c] = polytope_.faces()[face].corners;
            const DVec3 normal =
                unit_or(area_normal(corners_[a].point, corners_[b].point, corners_[c].point), DVec3(0));
            planes_[face] = {normal, glm::dot(normal, corners_[c].point)};
            all_have_area &= length_squared(normal) > 0;
        }
        // In a loop of its own, so that the heap's mispredicted branches do not wait for each square root in turn.
        for (const std::uint32_t face : polytope_.added()) {
            nearest_.push({planes_[face].distance, face});
        }
        return all_have_area;
    }

    std::uint32_t take_nearest_face() {
        for (;;) {
            const auto [distance, face] = nearest_.pop();
            if (polytope_.faces()[face].is_live && planes_[face].distance == distance) { // Ids are used again.
                return face;
            }
        }
    }

    void record_face(std::uint32_t face) {
        if constexpr (Recorder::enabled) {
            const auto [a, b, c] = polytope_.faces()[face].corners;
            ConvexEvent event = event_at(ConvexEvent::Kind::nearest_face, planes_[face].distance, planes_[face].normal,
                                         simplex_of(face).nearest_pair());
            event.corners = {corners_[a].point, corners_[b].point, corners_[c].point};
            trace_.record(std::move(event));
        }
    }

    void record_change([[maybe_unused]] const ConvexEvent& step) {
        if constexpr (Recorder::enabled) {
            ConvexEvent event = step;
            event.change = polytope_.last_change([this](std::uint32_t corner) { return Vec3(corners_[corner].point); });
            trace_.record(std::move(event));
        }
    }

    MinkowskiDifference& difference_;
    Recorder& trace_;
    std::vector<SupportPoint> corners_;
    Polytope polytope_{{0, 1, 2, 3}};
    std::vector<FacePlane> planes_;
    FaceHeap nearest_;
};

} // namespace

template <class Recorder>
std::optional<Simplex> expand_polytope(MinkowskiDifference& difference, const Simplex& simplex, Recorder& trace) {
    std::vector<SupportPoint> corners;
    corners.reserve(usual_faces / 2);
    corners.assign(simplex.corners().begin(), simplex.corners().end());
    return fill_tetrahedron(difference, corners) ? Expansion(difference, std::move(corners), trace).run()
                                                 : std::nullopt;
}

template std::optional<Simplex> expand_polytope(MinkowskiDifference&, const Simplex&, const Silent&);
template std::optional<Simplex> expand_polytope(MinkowskiDifference&, const Simplex&, Trace&);

} // namespace pg::detail
