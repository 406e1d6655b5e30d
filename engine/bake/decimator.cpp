#include "engine/bake/detail/decimator.hpp"

#include "engine/navigation/detail/ground_plane.hpp"

namespace pg::detail {
namespace {

/// How far the point is to the left of the line from `a` to `b`. The surface is on the left of its outline.
double left_of(TileVec2 a, TileVec2 b, TileVec2 point) { return perp_dot(b - a, point - a) / glm::distance(a, b); }

/// How far above the segment from `a` to `b` the one from `c` to `d` is, if they cross when seen from above.
double height_at_crossing(const DVec3& a, const DVec3& b, const DVec3& c, const DVec3& d) {
    const double whole = perp_dot(flat(b - a), flat(d - c));
    const double along_first = whole != 0 ? perp_dot(flat(c - a), flat(d - c)) / whole : -1;
    const double along_second = whole != 0 ? perp_dot(flat(c - a), flat(b - a)) / whole : -1;
    if (std::min(along_first, along_second) < 0 || std::max(along_first, along_second) > 1 + 1e-6) {
        return 0;
    }
    return std::lerp(c.y, d.y, along_second) - std::lerp(a.y, b.y, along_first);
}

/// About the triangle's least altitude, as seen from above. Negative if it is turned over.
double thickness(TileVec2 a, TileVec2 b, TileVec2 c) {
    const TileVec2 size = glm::max(a, glm::max(b, c)) - glm::min(a, glm::min(b, c));
    return perp_dot(b - a, c - b) / std::max(size.x, size.y);
}

/// The cotangent of the angle at `corner`, in a triangle that has area.
double cotangent_at(TileVec2 corner, TileVec2 next, TileVec2 last) {
    return glm::dot(next - corner, last - corner) / perp_dot(next - corner, last - corner);
}

} // namespace

Decimator::Decimator(const SurfaceMesh& mesh, const BakeTile& tile)
    : tile_(tile), thinnest_(3 * tile.precision()), points_(mesh.points), first_triangles_(mesh.points.size(), none),
      passed_(mesh.points.size()), spokes_(mesh.points.size()) {
    triangles_.reserve(5 * mesh.triangles.size());
    for (const Corners& corners : mesh.triangles) {
        add_triangle(corners, 0);
    }
}

void Decimator::add_triangle(const Corners& corners, double error) {
    Corners next_at{};
    for (std::size_t i = 0; i < 3; ++i) {
        next_at[i] = std::exchange(first_triangles_[corners[i]], static_cast<Index>(triangles_.size()));
    }
    triangles_.push_back({corners, next_at, error});
}

bool Decimator::find_star(Index vertex) {
    fan_.clear();
    ++searches_;
    for (Index* link = &first_triangles_[vertex]; *link != none;) {
        Triangle& triangle = triangles_[*link];
        const std::size_t at = (triangle.corners[1] == vertex ? 1U : 0U) + (triangle.corners[2] == vertex ? 2U : 0U);
        if (triangle.is_removed) {
            *link = triangle.next_at[at];
            continue;
        }
        const Sector sector{*link, triangle.corners[(at + 1) % 3], triangle.corners[(at + 2) % 3]};
        if (Spoke& spoke = spokes_[sector.from]; std::exchange(spoke.begins_in, searches_) != searches_) {
            spoke.sector = sector;
        }
        spokes_[sector.to].ends_in = searches_;
        fan_.push_back(sector.from);
        link = &triangle.next_at[at];
    }
    if (fan_.empty()) {
        return false;
    }
    const auto open = std::ranges::find_if(fan_, [&](Index from) { return spokes_[from].ends_in != searches_; });
    star_.ring.clear();
    star_.ring.push_back(open != fan_.end() ? *open : fan_.front());
    star_.triangles.clear();
    while (star_.triangles.size() < fan_.size()) {
        const Spoke& spoke = spokes_[star_.ring.back()];
        if (spoke.begins_in != searches_) {
            return false;
        }
        star_.triangles.push_back(spoke.sector.triangle);
        if (spoke.sector.to == star_.ring.front()) {
            break;
        }
        star_.ring.push_back(spoke.sector.to);
    }
    return star_.triangles.size() == fan_.size();
}

bool Decimator::can_straighten_outline(Index vertex, const Tolerances& tolerances) const {
    const TileVec2 here = flat(points_[vertex]);
    const TileVec2 before = flat(points_[star_.ring.back()]);
    const TileVec2 after = flat(points_[star_.ring.front()]);
    if (const unsigned borders = tile_.borders_at(here); borders != 0) {
        return (borders & tile_.borders_at(before) & tile_.borders_at(after)) != 0;
    }
    if (before == after || (tile_.borders_at(before) & tile_.borders_at(after)) != 0) {
        return false;
    }
    double loss = 0;
    const auto is_near = [&](TileVec2 point) {
        const double distance = distance_to_segment(before, after, point);
        const bool is_lost = perp_dot(after - before, point - before) < 0;
        loss = std::max(loss, is_lost ? distance : 0);
        return distance <= (is_lost ? tolerances.inwards : tolerances.outwards);
    };
    if (!is_near(here) || !std::ranges::all_of(passed_[star_.ring.back()], is_near) ||
        !std::ranges::all_of(passed_[vertex], is_near)) {
        return false;
    }
    // A narrow passage keeps most of its width.
    return std::all_of(star_.ring.begin() + 1, star_.ring.end() - 1, [&](Index other) {
        return distance_to_segment(before, after, flat(points_[other])) >= 3 * loss;
    });
}

bool Decimator::fill_hole(Index vertex) {
    // Where there is a sliver already, another that is no thinner will do.
    double thinnest = thinnest_;
    for (std::size_t i = 0; i < star_.triangles.size(); ++i) {
        const Index next = star_.ring[(i + 1) % star_.ring.size()];
        thinnest =
            std::min(thinnest, thickness(flat(points_[vertex]), flat(points_[star_.ring[i]]), flat(points_[next])));
    }
    thinnest = std::max(thinnest, thinnest_ / 1000);
    hole_ = star_.ring;
    filling_.clear();
    while (hole_.size() >= 3) {
        const std::size_t count = hole_.size();
        std::size_t best = count;
        double shortest = forever;
        for (std::size_t i = 0, before = count - 2, tip = count - 1; i < count; before = tip, tip = i++) {
            const TileVec2 a = flat(points_[hole_[before]]);
            const TileVec2 b = flat(points_[hole_[tip]]);
            const TileVec2 c = flat(points_[hole_[i]]);
            const double squared_length = glm::dot(c - a, c - a);
            if (squared_length >= shortest) {
                continue;
            }
            const double least = thinnest * max_abs(at_height(c - a, 0));
            const auto is_in_ear = [&](Index other) {
                const TileVec2 point = flat(points_[other]);
                return other != hole_[before] && other != hole_[tip] && other != hole_[i] &&
                       perp_dot(a - c, point - c) > -least && perp_dot(b - a, point - a) >= 0 &&
                       perp_dot(c - b, point - b) >= 0;
            };
            if (perp_dot(b - a, c - b) > 0 && thickness(a, b, c) >= thinnest &&
                std::ranges::none_of(hole_, is_in_ear)) {
                best = tip;
                shortest = squared_length;
            }
        }
        if (best == count) {
            return false;
        }
        filling_.push_back({hole_[(best + count - 1) % count], hole_[best], hole_[(best + 1) % count]});
        hole_.erase(hole_.begin() + static_cast<std::ptrdiff_t>(best));
    }
    return true;
}

double Decimator::height_change(Index vertex, double limit) const {
    const DVec3& here = points_[vertex];
    if (std::ranges::all_of(star_.ring, [&](Index other) { return std::abs(points_[other].y - here.y) < thinnest_; })) {
        return 0;
    }
    // Two piecewise linear surfaces differ most at a vertex, or where their edges cross.
    double change = 0;
    if (star_.is_on_outline()) {
        const DVec3& before = points_[star_.ring.back()];
        const DVec3& after = points_[star_.ring.front()];
        change =
            std::abs(here.y - std::lerp(before.y, after.y, closest_fraction(flat(before), flat(after), flat(here))));
    }
    for (const auto& [first, tip, last] : filling_) {
        const DVec3& a = points_[first];
        const DVec3& b = points_[tip];
        const DVec3& c = points_[last];
        if (perp_dot(flat(b - a), flat(here - a)) >= 0 && perp_dot(flat(c - b), flat(here - b)) >= 0 &&
            perp_dot(flat(a - c), flat(here - c)) >= 0) {
            change = std::max(change, std::abs(height_in(a, b, c, flat(here)) - here.y));
        }
        for (const Index other : star_.ring) {
            if (other != first && other != last) {
                change = std::max(change, std::abs(height_at_crossing(here, points_[other], a, c)));
            }
        }
        if (change > limit) {
            break;
        }
    }
    return change;
}

[[gnu::flatten]] bool Decimator::try_remove(Index vertex, const Tolerances& tolerances) {
    if (!find_star(vertex) || star_.ring.size() < 2 ||
        (star_.is_on_outline() && !can_straighten_outline(vertex, tolerances)) || !fill_hole(vertex)) {
        return false;
    }
    double error = 0;
    for (const Index triangle : star_.triangles) {
        error = std::max(error, triangles_[triangle].error);
    }
    error += height_change(vertex, tolerances.height);
    if (error > tolerances.height) {
        return false;
    }
    for (const Index triangle : star_.triangles) {
        triangles_[triangle].is_removed = true;
    }
    for (const Corners& corners : filling_) {
        add_triangle(corners, error);
    }
    if (star_.is_on_outline() && tile_.borders_at(flat(points_[vertex])) == 0) {
        std::vector<TileVec2>& passed = passed_[star_.ring.back()];
        passed.push_back(flat(points_[vertex]));
        passed.insert(passed.end(), passed_[vertex].begin(), passed_[vertex].end());
    }
    first_triangles_[vertex] = none;
    return true;
}

void Decimator::simplify(const Tolerances& tolerances) {
    // A round removes no two neighbours, so that rings stay small. The neighbours are tried in the next round.
    std::vector<Index> untried;
    for (Index vertex = 0; vertex < points_.size(); ++vertex) {
        if (first_triangles_[vertex] != none) {
            untried.push_back(vertex);
        }
    }
    std::vector<Index> round_of(points_.size());
    std::vector<Index> next;
    for (Index round = 1; !untried.empty(); ++round) {
        for (const Index vertex : untried) {
            if (round_of[vertex] == round || !try_remove(vertex, tolerances)) {
                continue;
            }
            for (const Index neighbour : star_.ring) {
                if (std::exchange(round_of[neighbour], round) != round) {
                    next.push_back(neighbour);
                }
            }
        }
        untried.swap(next);
        next.clear();
    }
}

bool Decimator::try_widen_turn(Index vertex, const Tolerances& tolerances) {
    if (!find_star(vertex) || !star_.is_on_outline()) {
        return false;
    }
    const Star own = star_;
    const Index next = own.ring.front();
    if (!find_star(next) || !star_.is_on_outline()) {
        return false;
    }
    const DVec3 before = points_[own.ring.back()];
    const DVec3 here = points_[vertex];
    const TileVec2 there = flat(points_[next]);
    const TileVec2 leaving = flat(points_[star_.ring.front()]) - there;
    const TileVec2 arriving = flat(here - before);
    const TileVec2 between = there - flat(here);
    if (perp_dot(arriving, between) >= 0 || perp_dot(between, leaving) >= 0 || perp_dot(arriving, leaving) >= 0 ||
        (tile_.borders_at(flat(here)) | tile_.borders_at(there)) != 0) {
        return false;
    }
    // The corner moves on along its own side, to where the side after next would meet it.
    const TileVec2 corner = flat(here) + arriving * (perp_dot(between, leaving) / perp_dot(arriving, leaving));
    double loss = distance_to_segment(flat(here), there, corner);
    if (!passed_[vertex].empty()) {
        loss = forever;
        for (const TileVec2 point : passed_[vertex]) {
            loss = std::min(loss, glm::distance(point, corner));
        }
    }
    for (std::size_t i = 1; i < own.ring.size(); ++i) {
        const TileVec2 a = flat(points_[own.ring[i - 1]]);
        const TileVec2 b = flat(points_[own.ring[i]]);
        if (left_of(a, b, corner) <= thinnest_ || (i > 1 && distance_to_segment(a, b, corner) < 3 * loss)) {
            return false;
        }
    }
    if (loss > tolerances.inwards) {
        return false;
    }
    // The points that the outline passed are behind it now, and would stop the removal.
    const std::vector<TileVec2> passed = std::exchange(passed_[vertex], {});
    const std::vector<TileVec2> passed_next = std::exchange(passed_[next], {});
    points_[vertex] = at_height(corner, (here.y + points_[next].y) / 2);
    const double moved = std::abs(points_[vertex].y - here.y);
    if (moved > tolerances.inwards || !try_remove(next, tolerances)) {
        points_[vertex] = here;
        passed_[vertex] = passed;
        passed_[next] = passed_next;
        return false;
    }
    passed_[vertex].insert(passed_[vertex].end(), passed_next.begin(), passed_next.end());
    return true;
}

void Decimator::widen_turns(const Tolerances& tolerances) {
    for (Index vertex = 0; vertex < points_.size(); ++vertex) {
        try_widen_turn(vertex, tolerances);
    }
}

void Decimator::flip_edges(double height_tolerance) {
    constexpr int max_rounds = 20;
    for (int round = 0, flips = 1; round < max_rounds && flips > 0; ++round) {
        std::vector<Index> ids;
        for (Index id = 0; id < triangles_.size(); ++id) {
            if (!triangles_[id].is_removed) {
                ids.push_back(id);
            }
        }
        flips = 0;
        for (const auto& [one, other] : SurfaceEdges(mesh()).shared) {
            Triangle& left = triangles_[ids[one.triangle]];
            Triangle& right = triangles_[ids[other.triangle]];
            const Corners quad{left.corners[one.index], left.corners[(one.index + 1) % 3],
                               left.corners[(one.index + 2) % 3]};
            const Index opposite = right.corners[(other.index + 2) % 3];
            const auto [a, b, c, d] =
                std::array{points_[quad[0]], points_[quad[1]], points_[quad[2]], points_[opposite]};
            const double error = std::max(left.error, right.error) + std::abs(height_at_crossing(a, b, c, d));
            if (!left.is_removed && !right.is_removed && error <= height_tolerance &&
                cotangent_at(flat(c), flat(a), flat(b)) + cotangent_at(flat(d), flat(b), flat(a)) < -1e-3 &&
                left_of(flat(d), flat(c), flat(a)) > thinnest_ && left_of(flat(c), flat(d), flat(b)) > thinnest_) {
                left.is_removed = right.is_removed = true;
                add_triangle({quad[0], opposite, quad[2]}, error);
                add_triangle({quad[1], quad[2], opposite}, error);
                ++flips;
            }
        }
    }
}

SurfaceMesh Decimator::mesh() const {
    SurfaceMesh kept{points_, {}};
    for (const Triangle& triangle : triangles_) {
        if (!triangle.is_removed) {
            kept.triangles.push_back(triangle.corners);
        }
    }
    return kept;
}

std::vector<double> Decimator::errors() const {
    std::vector<double> kept;
    for (const Triangle& triangle : triangles_) {
        if (!triangle.is_removed) {
            kept.push_back(triangle.error);
        }
    }
    return kept;
}

} // namespace pg::detail
