#include "engine/bake/detail/path_margins.hpp"

#include "engine/navigation/detail/ground_plane.hpp"

namespace pg::detail {
namespace {

/// The margin from a wall, as a fraction of the radius. The mesh already keeps the radius itself.
constexpr float wall_margin = 1.0F / 16;
/// A leg that keeps this much of each margin is clear enough.
constexpr double enough_margin = 0.6;
/// How many waypoints may be moved or added, for each that the path had and for each polygon that it crosses.
constexpr std::size_t max_changes_each = 3;

struct Waypoint {
    NavPoint point;
    std::vector<PolygonId> crossed; ///< By the leg that leads to it.
    bool takes_link = false;
    Vec3 outwards{0}; ///< At a turn round a vertex of the outline, the bisector that leads away from it.
};

std::vector<Waypoint> waypoints_of(const NavPath& path) {
    std::vector<Waypoint> waypoints;
    auto first = path.corridor.begin();
    for (const NavCorner& corner : path.corners) {
        const auto last = path.corridor.begin() + corner.corridor_index;
        waypoints.push_back({{*last, corner.at}, {std::exchange(first, last), last + 1}, corner.takes_link});
    }
    for (std::size_t i = 1; i + 1 < waypoints.size(); ++i) {
        const auto from = [&](std::size_t other) {
            return unit_or(horizontal(waypoints[i].point.at - waypoints[other].point.at), Vec3(0));
        };
        if (!waypoints[i - 1].takes_link && !waypoints[i].takes_link) {
            waypoints[i].outwards = unit_or(from(i - 1) + from(i + 1), Vec3(0));
        }
    }
    return waypoints;
}

class MarginKeeper {
public:
    MarginKeeper(const NavMesh& mesh, const GroundProbe& probe, NavSearch& search, const NavPath& path)
        : mesh_(mesh), probe_(probe), search_(search), waypoints_(waypoints_of(path)),
          changes_left_(max_changes_each * (path.corners.size() + path.corridor.size())) {}

    std::vector<Waypoint> run() {
        for (std::size_t i = 1; i < waypoints_.size() && changes_left_ > 0;) {
            if (widen_turn(i) || bend_leg(i)) {
                --changes_left_;
            } else {
                ++i;
            }
        }
        for (std::size_t i = 1; i + 1 < waypoints_.size();) {
            i = skip_waypoint(i) ? std::max<std::size_t>(i - 1, 1) : i + 1;
        }
        return std::move(waypoints_);
    }

private:
    /// A point of the path, and the vertex of the outline that it is too near to.
    struct Pinch {
        NavPoint on_path;
        Vec3 vertex;
        Vec3 away;

        [[nodiscard]] float gap() const { return glm::length(horizontal(on_path.at - vertex)); }
    };

    [[nodiscard]] float margin_at(Vec3 vertex) const {
        const float radius = probe_.agent().radius;
        const auto is_at_wall = [&](int steps) {
            const std::optional<BodyHit> wall = probe_.wall_at(vertex, radius / 4, steps);
            return wall && std::abs(wall->contact.normal.y) < tolerance::steep_approach;
        };
        // On steep stairs, the riser after next is as near as a wall.
        const bool is_on_stairs = probe_.ground_under(vertex).y < vertex.y - radius / 16;
        return is_at_wall(is_on_stairs ? 3 : 1) ? wall_margin * radius : radius;
    }

    /// Moves a corner outwards along the bisector of its turn.
    bool widen_turn(std::size_t index) {
        const NavPoint corner = waypoints_[index].point;
        const Vec3 outwards = std::exchange(waypoints_[index].outwards, Vec3(0));
        return outwards != Vec3(0) && detour(index - 1, {corner, corner.at, outwards}, index + 1);
    }

    /// Bends the leg to a waypoint away from a vertex of the outline that it passes too near to.
    bool bend_leg(std::size_t index) {
        return !waypoints_[index - 1].takes_link &&
               std::ranges::any_of(pinches_along(waypoints_[index - 1].point, waypoints_[index]),
                                   [&](const Pinch& pinch) { return detour(index - 1, pinch, index); });
    }

    /// How near a leg comes to a vertex of the outline, as a fraction of that vertex's margin, up to `enough_margin`.
    [[nodiscard]] double clearance_of(const NavPoint& from, const Waypoint& to) const {
        double least = enough_margin;
        for (const PolygonId id : to.crossed) {
            for (const NavMesh::Edge& edge : mesh_.edges(id)) {
                const double gap =
                    distance_to_segment(to_ground(from.at), to_ground(to.point.at), to_ground(edge.from));
                if (mesh_.touches_wall(edge.vertex) && gap < least * probe_.agent().radius) {
                    least = std::min(least, gap / margin_at(edge.from));
                }
            }
        }
        return least;
    }

    /// Waypoints that were moved one at a time may zigzag. This drops one if the straight way is as clear.
    bool skip_waypoint(std::size_t index) {
        const Waypoint& before = waypoints_[index - 1];
        const Waypoint& here = waypoints_[index];
        Waypoint& after = waypoints_[index + 1];
        if (before.takes_link || here.takes_link) {
            return false;
        }
        const std::vector<Waypoint> way = way_between(before.point, after.point, 0);
        if (way.empty() || clearance_of(before.point, way.front()) <
                               0.8 * std::min(clearance_of(before.point, here), clearance_of(here.point, after))) {
            return false;
        }
        after.crossed = way.front().crossed;
        waypoints_.erase(waypoints_.begin() + static_cast<std::ptrdiff_t>(index));
        return true;
    }

    /// The nearest first.
    [[nodiscard]] std::vector<Pinch> pinches_along(const NavPoint& from, const Waypoint& to) const {
        const GroundVec2 start = to_ground(from.at);
        const GroundVec2 end = to_ground(to.point.at);
        const Vec3 left = unit_or(glm::cross(world_up, to.point.at - from.at), Vec3(0));
        const double radius = probe_.agent().radius;
        std::vector<Pinch> pinches;
        for (const PolygonId id : to.crossed) {
            for (const NavMesh::Edge& edge : mesh_.edges(id)) {
                const double fraction = closest_fraction(start, end, to_ground(edge.from));
                const double gap = distance_to_segment(start, end, to_ground(edge.from));
                if (mesh_.touches_wall(edge.vertex) && gap < radius / 3 &&
                    std::min(fraction, 1 - fraction) * glm::distance(start, end) > radius / 2 &&
                    gap < margin_at(edge.from) / 3) {
                    const NavPoint beside =
                        mesh_.walk_straight(from, interpolate(from.at, to.point.at, fraction)).reached;
                    const Vec3 inside = gap > mesh_.tolerance() ? beside.at : mesh_.center(id);
                    pinches.push_back({beside, edge.from, glm::dot(inside - edge.from, left) > 0 ? left : -left});
                }
            }
        }
        std::ranges::sort(pinches, {}, [](const Pinch& pinch) {
            return std::tuple(pinch.gap(), pinch.vertex.x, pinch.vertex.z, pinch.away.x, pinch.away.z);
        });
        return pinches;
    }

    /// The waypoints after `from` of a way to `to` that is straight, or at most `slack` longer. Empty if there is none.
    [[nodiscard]] std::vector<Waypoint> way_between(const NavPoint& from, const NavPoint& to, float slack) const {
        std::vector<PolygonId> crossed;
        const NavMesh::StraightWalk walk = mesh_.walk_straight(from, to.at, &crossed);
        if (walk.arrived && std::abs(walk.reached.at.y - to.at.y) < probe_.body().height() / 2) {
            crossed.push_back(to.polygon);
            return {{to, std::move(crossed)}};
        }
        const NavPath path = slack > 0 ? search_.find(mesh_, from, to) : NavPath();
        if (!path.found || !path.links.empty() ||
            path.plan_length() > glm::length(horizontal(to.at - from.at)) + slack) {
            return {};
        }
        std::vector<Waypoint> way = waypoints_of(path);
        way.erase(way.begin());
        return way;
    }

    /// Leads the path between two waypoints through the pinched point, moved away as far as is useful.
    bool detour(std::size_t before, const Pinch& pinch, std::size_t after) {
        const NavPoint& start = pinch.on_path;
        const float margin = margin_at(pinch.vertex);
        // Beside a drop it is worth going round another corner, which is then widened in its turn.
        const float slack = margin == probe_.agent().radius ? margin : 0;
        const Vec3 far_side = mesh_.walk_straight(start, start.at + pinch.away * 2.0F * margin).reached.at;
        const float wanted = (glm::length(horizontal(far_side - start.at)) - pinch.gap()) / 2;
        for (const float shift : {wanted, wanted / 2, wanted / 4}) {
            if (shift <= std::max({pinch.gap() / 2, margin / 32, static_cast<float>(mesh_.tolerance())})) {
                break;
            }
            const NavPoint moved = mesh_.walk_straight(start, start.at + pinch.away * shift).reached;
            std::vector<Waypoint> way = way_between(waypoints_[before].point, moved, slack);
            const std::vector<Waypoint> rest = way_between(moved, waypoints_[after].point, slack);
            if (!way.empty() && !rest.empty()) {
                way.insert(way.end(), rest.begin(), rest.end() - 1);
                waypoints_[after].crossed = rest.back().crossed;
                waypoints_[after].point.polygon = rest.back().point.polygon;
                const auto first = waypoints_.begin() + static_cast<std::ptrdiff_t>(before + 1);
                waypoints_.insert(waypoints_.erase(first, first + static_cast<std::ptrdiff_t>(after - before - 1)),
                                  way.begin(), way.end());
                return true;
            }
        }
        return false;
    }

    const NavMesh& mesh_;
    const GroundProbe& probe_;
    NavSearch& search_;
    std::vector<Waypoint> waypoints_;
    std::size_t changes_left_;
};

} // namespace

void keep_margins(const NavMesh& mesh, const GroundProbe& probe, NavSearch& search, NavPath& path) {
    const std::vector<Waypoint> waypoints = MarginKeeper(mesh, probe, search, path).run();
    path.corners.clear();
    path.corridor.clear();
    for (const Waypoint& waypoint : waypoints) {
        for (const PolygonId id : waypoint.crossed) {
            if (path.corridor.empty() || path.corridor.back() != id) {
                path.corridor.push_back(id);
            }
        }
        path.corners.push_back(
            {waypoint.point.at, static_cast<std::uint32_t>(path.corridor.size() - 1), waypoint.takes_link});
    }
    if (path.found) {
        path.fingerprints.clear();
        for (const PolygonId id : path.corridor) {
            path.fingerprints.push_back(mesh.fingerprint(id));
        }
    }
}

} // namespace pg::detail
