#include "engine/bake/bake.hpp"
#include "engine/navigation/nav_search.hpp"
#include "engine/trace/events.hpp"
#include "tests/support/asserts.hpp"
#include "tests/support/nav_points.hpp"
#include "tests/support/support.hpp"

#include <numeric>

namespace pg::test {
namespace {

NavPolygon rectangle(Vec2 low, Vec2 high, AreaId area = 0, float y = 0) {
    return {{{low.x, y, low.y}, {high.x, y, low.y}, {high.x, y, high.y}, {low.x, y, high.y}}, area};
}

NavPath path_between(const NavMesh& mesh, Vec3 from, Vec3 to, const NavOptions& options = {}) {
    return NavSearch().find(mesh, must(mesh.nearest(from)), must(mesh.nearest(to)), options);
}

/// A random grid of square cells, which makes as many points collinear as can be. It gives reference answers by a
/// visibility graph.
class Maze {
public:
    static constexpr int side = 12;

    explicit Maze(Random& random) {
        for (bool& cell : open_) {
            cell = random.unit() > 0.22F;
        }
        for (bool again = true; again;) { // Fill in where blocks touch only at a corner.
            again = false;
            for (int cell = 0; cell < side * side; ++cell) {
                const int x = cell % side;
                const int z = cell / side;
                for (const int step : {-1, 1}) {
                    if (is_open(x, z) && is_open(x + step, z + 1) && !is_open(x + step, z) && !is_open(x, z + 1)) {
                        open_[cell] = false;
                        again = true;
                    }
                }
            }
        }
    }

    /// The open cells as a mix of triangles and of rectangles several cells long, which meet in T-junctions.
    [[nodiscard]] std::vector<NavPolygon> polygons(Random& random, const Transform& placed) const {
        std::vector<NavPolygon> all;
        for (int z = 0; z < side; ++z) {
            for (int x = 0; x < side; ++x) {
                const int first = x;
                while (is_open(x, z) && is_open(x + 1, z) && random.unit() < 0.6F) {
                    ++x;
                }
                std::vector<Vec3> corners = rectangle({first, z}, {x + 1, z + 1}).corners;
                std::ranges::transform(corners, corners.begin(), [&](Vec3 corner) { return placed.to_world(corner); });
                if (is_open(x, z) && random.unit() < 0.5F) {
                    all.push_back({corners});
                } else if (is_open(x, z)) {
                    all.insert(all.end(),
                               {{{corners[0], corners[1], corners[2]}}, {{corners[0], corners[3], corners[2]}}});
                }
            }
        }
        return all;
    }

    [[nodiscard]] bool contains(glm::dvec2 point, double slack = 1e-9) const {
        return std::ranges::any_of(std::array<glm::dvec2, 4>{{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}}},
                                   [&](glm::dvec2 way) {
                                       const glm::ivec2 cell = glm::floor(point + way * slack);
                                       return is_open(cell.x, cell.y);
                                   });
    }

    [[nodiscard]] bool sees(glm::dvec2 a, glm::dvec2 b, double slack = 1e-9) const {
        std::vector<double> crossings{0, 1};
        for (int line = 0; line < 2 * side; ++line) {
            const int axis = line / side;
            if (const double fraction = (line % side - a[axis]) / (b[axis] - a[axis]); fraction > 0 && fraction < 1) {
                crossings.push_back(fraction);
            }
        }
        std::ranges::sort(crossings);
        return std::ranges::adjacent_find(crossings, [&](double one, double next) {
                   return !contains(glm::mix(a, b, (one + next) / 2), slack);
               }) == crossings.end();
    }

    /// Dijkstra's algorithm over the convex corners of the blocks.
    [[nodiscard]] double shortest(glm::dvec2 from, glm::dvec2 to) const {
        std::vector<std::pair<double, glm::dvec2>> waiting{{0, from}, {infinity, to}};
        for (int corner = 0; corner < side * side; ++corner) {
            const int x = corner % side;
            const int z = corner / side;
            if (std::ranges::count(
                    std::array{is_open(x, z), is_open(x - 1, z), is_open(x, z - 1), is_open(x - 1, z - 1)}, true) ==
                3) {
                waiting.emplace_back(infinity, glm::dvec2(x, z));
            }
        }
        while (true) {
            const auto nearest = std::ranges::min_element(waiting, {}, &std::pair<double, glm::dvec2>::first);
            const auto [length, here] = *nearest;
            if (here == to || std::isinf(length)) {
                return length;
            }
            waiting.erase(nearest);
            for (auto& [best, there] : waiting) {
                const double through = length + glm::distance(here, there);
                if (through < best && sees(here, there)) {
                    best = through;
                }
            }
        }
    }

private:
    [[nodiscard]] bool is_open(int x, int z) const {
        return std::min(x, z) >= 0 && std::max(x, z) < side && open_[z * side + x];
    }

    std::array<bool, std::size_t{side} * side> open_{};
};

void compare_with_visibility_graph(const Maze& maze, const NavMesh& mesh, const Transform& placed, glm::dvec2 from,
                                   glm::dvec2 to) {
    const double slack = 0.004;
    const auto on_mesh = [&](glm::dvec2 point) {
        return must(mesh.nearest(placed.to_world(Vec3(point.x, 0, point.y))));
    };
    const auto in_maze = [&](Vec3 point) { return glm::dvec2(placed.to_local(point).x, placed.to_local(point).z); };
    const double best = maze.shortest(from, to);
    for (const NavMethod method : {NavMethod::shortest, NavMethod::funnel}) {
        const NavPath path = NavSearch().find(mesh, on_mesh(from), on_mesh(to), {method});
        ASSERT_EQ(path.found, std::isfinite(best));
        for (std::size_t i = 1; i < path.corners.size(); ++i) {
            ASSERT_TRUE(maze.sees(in_maze(path.corners[i - 1].at), in_maze(path.corners[i].at), slack));
        }
        if (path.found) {
            ASSERT_GE(path.plan_length(), best - slack);
            ASSERT_LE(path.plan_length(), method == NavMethod::shortest ? best + slack : 2 * best + 4);
        }
    }
    if (maze.sees(from, to) == maze.sees(from, to, slack)) {
        EXPECT_EQ(mesh.walk_straight(on_mesh(from), on_mesh(to).at).arrived, maze.sees(from, to));
    }
}

TEST(NavSearch, PolyanyaMatchesAVisibilityGraphWithCollinearPoints) {
    Random random(3);
    for (int round = 0; round < 60; ++round) {
        const Maze maze(random);
        const Transform placed = round % 2 == 0 ? Transform{}
                                                : Transform{random.within(round % 4 == 1 ? 10 : 3000),
                                                            glm::angleAxis(random.between(0, 6), world_up)};
        const NavMesh mesh(maze.polygons(random, placed));
        for (int pair = 0; pair < 40; ++pair) {
            const auto point = [&] {
                return glm::dvec2(random.below(2 * Maze::side + 1), random.below(2 * Maze::side + 1)) / 2.0;
            };
            const glm::dvec2 from = point();
            const glm::dvec2 to = point();
            if (maze.contains(from) && maze.contains(to)) {
                SCOPED_TRACE(testing::PrintToString(std::tuple(round, from.x, from.y, to.x, to.y)));
                ASSERT_NO_FATAL_FAILURE(compare_with_visibility_graph(maze, mesh, placed, from, to));
            }
        }
    }
}

/// Turned blocks on a floor, whose corners the bake rounds, in several tiles. Area 1 lies across half of it.
NavMesh yard_of_blocks(Random& random) {
    Scene scene;
    scene.add({Aabb{{0, -1, 0}, {16, 0, 16}}});
    for (int block = 0; block < 9; ++block) {
        scene.add({OrientedBox{random.in({{0, 0, 0}, {16, 0, 16}}), random.in({{0.1F, 2, 0.5F}, {1, 3, 2.5F}}),
                               glm::angleAxis(random.between(0, pi), world_up)}});
    }
    return Bake(scene, {.tile_cells = 16, .areas = {{{{7, -1, 2}, {8, 1, 11}}, 1}}}).mesh;
}

/// The length of the shortest way from the first point to each, by Dijkstra's algorithm over straight walks.
std::vector<float> lengths_by_straight_walks(const NavMesh& mesh, std::span<const NavPoint> points) {
    std::vector<float> lengths(points.size(), infinity);
    lengths[0] = 0;
    std::vector<std::size_t> waiting(points.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    while (!waiting.empty()) {
        const std::size_t here = std::ranges::min(waiting, {}, [&](std::size_t i) { return lengths[i]; });
        std::erase(waiting, here);
        for (const std::size_t there : waiting) {
            const float through = lengths[here] + glm::length(horizontal(points[there].at - points[here].at));
            if (through < lengths[there] && mesh.walk_straight(points[here], points[there].at).arrived) {
                lengths[there] = through;
            }
        }
    }
    return lengths;
}

TEST(NavSearch, PolyanyaMatchesAVisibilityGraphRoundCurvedCornersAndShutAreas) {
    Random random(4);
    for (int round = 0; round < 6; ++round) {
        NavMesh mesh = yard_of_blocks(random);
        mesh.set_shut(1, round % 2 == 1);
        const NavPoint from = must(mesh.nearest(random.in({{0, 0, 0}, {16, 0, 16}})));
        std::vector<NavPoint> points{from};
        for (const PolygonId id : mesh.polygons()) {
            if (mesh.island(id) == mesh.island(from.polygon)) {
                points.push_back({id, mesh.center(id)});
                for (const NavMesh::Edge& edge : mesh.edges(id)) {
                    points.push_back({id, edge.from});
                }
            }
        }
        const std::vector<float> lengths = lengths_by_straight_walks(mesh, points);
        NavSearch search;
        for (std::size_t i = 0; i < points.size(); ++i) {
            const NavPath there = search.find(mesh, from, points[i]);
            ASSERT_TRUE(there.found);
            ASSERT_NEAR(there.plan_length(), lengths[i], 1e-3) << round << ' ' << i;
            ASSERT_NEAR(search.find(mesh, points[i], from).plan_length(), lengths[i], 1e-3) << round << ' ' << i;
        }
    }
}

TEST(NavMesh, FindsTheNearestPointOfAnIslandWhetherItIsSmallOrLarge) {
    Random random(5);
    const NavMesh mesh = yard_of_blocks(random);
    for (int i = 0; i < 500; ++i) {
        const NavPoint member = random_point(mesh, random);
        const Vec3 point = random.within(20);
        float least = infinity;
        for (const PolygonId id : mesh.polygons()) {
            if (mesh.island(id) == mesh.island(member.polygon)) {
                least = std::min(least, glm::distance(mesh.point_on(id, point), point));
            }
        }
        const NavPoint found = mesh.nearest_on_island(point, member);
        ASSERT_EQ(mesh.island(found.polygon), mesh.island(member.polygon));
        ASSERT_NEAR(glm::distance(found.at, point), least, 1e-5);
    }
}

TEST(NavSearch, GivesNoCornerTwiceWhenItStartsOnAVertex) {
    Random random(6);
    const NavMesh mesh = yard_of_blocks(random);
    NavSearch search;
    for (const PolygonId id : mesh.polygons()) {
        const NavPath path = search.find(mesh, {id, mesh.edges(id)[0].from}, random_point(mesh, random));
        if (path.corners.size() > 2) {
            ASSERT_NE(horizontal(path.corners[0].at), horizontal(path.corners[1].at));
        }
    }
}

/// Two rooms joined by two passages. The one at z = 1 is area 1.
NavMesh two_rooms() {
    return NavMesh({rectangle({0, 0}, {4, 10}), rectangle({6, 0}, {10, 10}), rectangle({4, 0}, {6, 2}, 1),
                    rectangle({4, 8}, {6, 10})});
}

TEST(NavSearch, AvoidsACostlyAreaAndAShutDoorAndKnowsWhenItIsStale) {
    NavMesh mesh = two_rooms();
    const NavPath direct = path_between(mesh, {2, 0, 1}, {8, 0, 1});
    const NavPath elsewhere = path_between(mesh, {2, 0, 9}, {8, 0, 9});
    const double round = 2 + 2 * std::hypot(2, 7);
    EXPECT_FLOAT_EQ(direct.plan_length(), 6);
    EXPECT_NEAR(path_between(mesh, {2, 0, 1}, {8, 0, 1}, {NavMethod::funnel, std::array{1.0F, 20.0F}}).plan_length(),
                round, 1e-5);

    mesh.set_shut(1, true);
    EXPECT_TRUE(direct.is_stale(mesh));
    EXPECT_FALSE(elsewhere.is_stale(mesh));
    EXPECT_NEAR(path_between(mesh, {2, 0, 1}, {8, 0, 1}).plan_length(), round, 1e-5);
    EXPECT_TRUE(near(mesh.walk_straight(must(mesh.nearest({2, 0, 1})), {8, 0, 1}).reached.at, {4, 0, 1}));
    mesh.set_shut(1, false);
    EXPECT_FALSE(direct.is_stale(mesh));
}

TEST(NavSearch, TakesAnOffMeshLinkOneWayAndOtherwiseLeadsAsNearAsItCan) {
    NavMesh mesh({rectangle({0, 0}, {4, 4}, 0, 2), rectangle({4, 0}, {9, 4})});
    Trace trace;
    const NavPath cut_off =
        NavSearch().find(mesh, must(mesh.nearest({1, 2, 1})), must(mesh.nearest({8, 0, 3})), {}, &trace);
    EXPECT_FALSE(cut_off.found);
    EXPECT_EQ(trace.events_of<NavEvent>().at(0).kind, NavEvent::Kind::other_island);
    EXPECT_TRUE(near(cut_off.corners.back().at, {4, 2, 3}));

    mesh.set_links(std::array{OffMeshLink{{4, 2, 1}, {5, 0, 1}}});
    EXPECT_TRUE(cut_off.is_stale(mesh));
    for (const NavMethod method : {NavMethod::shortest, NavMethod::funnel}) {
        const NavPath down = path_between(mesh, {1, 2, 1}, {8, 0, 1}, {method});
        ASSERT_TRUE(down.found);
        ASSERT_EQ(ground_points(mesh, down), (std::vector<Vec3>{{1, 2, 1}, {4, 2, 1}, {5, 0, 1}, {8, 0, 1}}));
        EXPECT_TRUE(down.corners[1].takes_link);
        const NavPath up = path_between(mesh, {8, 0, 3}, {1, 2, 3}, {method});
        EXPECT_FALSE(up.found);
        EXPECT_TRUE(near(up.corners.back().at, {4, 0, 3}));
    }
    const NavPath down = path_between(mesh, {1, 2, 1}, {8, 0, 1});
    mesh.set_links({});
    EXPECT_TRUE(down.is_stale(mesh));
}

TEST(NavMesh, FollowsTheGroundOverARidgeAndNamesABadPolygon) {
    const NavPolygon concave{{{0, 0, 0}, {4, 0, 0}, {1, 0, 1}, {0, 0, 4}}};
    EXPECT_TRUE(mentions(must(validate(concave)).message(), "not convex"));
    EXPECT_TRUE(validate(NavPolygon{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}}));
    EXPECT_TRUE(validate(NavPolygon{}));
    const NavMesh mesh(
        {{{{0, 0, 0}, {2, 1, 0}, {2, 1, 2}, {0, 0, 2}}}, concave, {{{4, 0, 0}, {2, 1, 0}, {2, 1, 2}, {4, 0, 2}}}});
    EXPECT_EQ(mesh.size(), 2);
    EXPECT_EQ(ground_points(mesh, path_between(mesh, {0, 0, 1}, {4, 0, 1})),
              (std::vector<Vec3>{{0, 0, 1}, {2, 1, 1}, {4, 0, 1}}));
    EXPECT_FALSE(mesh.nearest({5, 0, 1}, {0.9F, 9}));
    EXPECT_FALSE(NavMesh().nearest(Vec3(0)));
}

TEST(NavMesh, AssertsThatPointsAndPathsBelongToIt) {
    const NavMesh mesh = two_rooms();
    const NavPoint on_mesh = must(mesh.nearest({2, 0, 1}));
    const NavPoint off_mesh{mesh.size(), {2, 0, 1}};
    const NavPath path = path_between(mesh, {2, 0, 1}, {8, 0, 1});
    EXPECT_TRUE(breaks_precondition([&] { std::ignore = NavSearch().find(mesh, on_mesh, off_mesh); }));
    EXPECT_TRUE(breaks_precondition([&] { std::ignore = mesh.walk_straight(off_mesh, Vec3(0)); }));
    EXPECT_TRUE(breaks_precondition([&] { std::ignore = mesh.island(no_polygon); }));
    EXPECT_TRUE(breaks_precondition([&] { std::ignore = mesh.nearest(Vec3(0), {-1, 1}); }));
    EXPECT_TRUE(breaks_precondition([&] { std::ignore = ground_points(NavMesh(), path); }));
    EXPECT_TRUE(breaks_precondition([&] { std::ignore = PathFollower(path, 0.1F).steer(Vec3(0), -1, 0.1F); }));
}

} // namespace
} // namespace pg::test
