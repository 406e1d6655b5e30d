#include "engine/convex/detail/polytope.hpp"

namespace pg::detail {

Polytope::Polytope(const std::array<std::uint32_t, 4>& corners) {
    faces_.reserve(usual_faces);
    horizon_.reserve(usual_faces);
    for (std::vector<std::uint32_t>* ids : {&free_, &removed_, &added_}) {
        ids->reserve(usual_faces);
    }
    added_ = {0, 1, 2, 3};
    const auto [a, b, c, d] = corners;
    faces_ = {{{a, b, c}, {1, 2, 3}}, {{b, a, d}, {0, 3, 2}}, {{c, b, d}, {0, 1, 3}}, {{a, c, d}, {0, 2, 1}}};
}

std::uint32_t Polytope::unused_face() {
    if (free_.empty()) {
        faces_.emplace_back();
        return static_cast<std::uint32_t>(faces_.size() - 1);
    }
    const std::uint32_t face = free_.back();
    free_.pop_back();
    return face;
}

bool Polytope::build_cone(std::uint32_t apex) {
    added_.resize(horizon_.size());
    std::ranges::generate(added_, [this] { return unused_face(); });

    // The new faces are in the order of their first corners. On a short horizon, counting the edges before one is
    // quicker than sorting and searching, since it has no branch to mispredict.
    const bool is_short = horizon_.size() <= usual_faces;
    if (!is_short) {
        std::ranges::sort(horizon_, {}, &HorizonEdge::from);
    }
    const auto face_from = [&](std::uint32_t corner) {
        const auto is_before = [corner](const HorizonEdge& edge) { return edge.from < corner; };
        return added_[static_cast<std::size_t>(is_short ? std::ranges::count_if(horizon_, is_before)
                                                        : std::ranges::partition_point(horizon_, is_before) -
                                                              horizon_.begin())];
    };
    for (const HorizonEdge& edge : horizon_) {
        const std::uint32_t id = face_from(edge.from);
        const std::uint32_t next = face_from(edge.to); // A horizon is closed, so an edge starts there.
        Face& face = faces_[id];
        face = {{edge.from, edge.to, apex}, {edge.outer_face, next, face.neighbours[2]}};
        faces_[next].neighbours[2] = id;
        Face& outer = faces_[edge.outer_face];
        outer.neighbours[static_cast<std::size_t>(outer.corners[1] == edge.to) +
                         2 * static_cast<std::size_t>(outer.corners[2] == edge.to)] = id;
    }

    std::uint32_t here = added_.empty() ? 0 : added_[0];
    for (std::size_t walked = 1; walked <= added_.size(); ++walked) {
        here = faces_[here].neighbours[1];
        if (here == added_[0]) {
            return walked == added_.size();
        }
    }
    return false;
}

} // namespace pg::detail
