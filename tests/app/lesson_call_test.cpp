// The call on the last card of each lesson, compiled and run. The last test finds each lesson's text in this file.

#include "app/lessons/syllabus.hpp"
#include "engine/audit/audit.hpp"
#include "engine/bake/path_finder.hpp"
#include "engine/character/character.hpp"
#include "engine/convex/queries.hpp"
#include "engine/crowd/crowd.hpp"
#include "engine/geometry/overlap.hpp"
#include "engine/geometry/ray.hpp"
#include "engine/motion/orientation.hpp"
#include "engine/navigation/clearance.hpp"
#include "engine/navigation/path_search.hpp"
#include "engine/perception/senses.hpp"
#include "engine/spatial/kd_tree.hpp"
#include "engine/spatial/uniform_grid.hpp"
#include "recorders/pg_recorder.h"
#include "tests/app/fixture.hpp"

#include <regex>

namespace pg::test {
namespace {

class LessonCall : public testing::Test {
protected:
    /// A floor, and a wall from x = 4 to 5 that can be walked round.
    const Scene scene = build_scene({Body{Aabb{{-9, -1, -9}, {9, 0, 9}}}, Body{Aabb{{4, 0, -2}, {5, 3, 2}}}});
};

TEST_F(LessonCall, Shapes) {
    const Vec3 origin(0);
    const Vec3 direction(1, 0, 0);
    const Sphere ball{{5, 0, 0}, 1};
    Vec3 spark(0);
    OrientedBox a{{1.5F, 0, 0}, Vec3(1)};
    const OrientedBox b{Vec3(0), Vec3(1)};

    const pg::Ray ray{origin, direction};
    if (auto hit = pg::intersect(ray, ball)) {
        spark = hit->point;
    }
    if (auto touch = pg::overlap(a, b)) {
        a.center += touch->normal * touch->depth;
    }

    EXPECT_EQ(spark, Vec3(4, 0, 0));
    EXPECT_EQ(a.center, Vec3(2, 0, 0));
}

TEST_F(LessonCall, Picking) {
    const Camera camera{.position = {4.5F, 1, 8}};
    const Viewport viewport{Vec2(0), {800, 600}};
    const Vec2 cursor(400, 300);
    BodyId selected = 0;

    const pg::Ray ray = pg::screen_ray(camera, viewport, cursor);
    if (const auto hit = scene.raycast(ray)) {
        selected = hit->body;
    }

    EXPECT_EQ(selected, 1);
}

TEST_F(LessonCall, Aiming) {
    const float rate = 2;
    const float seconds = 0.25F;
    const Vec3 target(9, 0, 0);
    const Vec3 position(0);
    Quat rotation = no_rotation;

    const float limit = rate * seconds;
    rotation = pg::turn_to(rotation, target - position, limit);

    EXPECT_TRUE(near(rotation * world_forward, Vec3(std::sin(0.5F), 0, -std::cos(0.5F)), 1e-6));
}

TEST_F(LessonCall, Sweep) {
    Sphere ball{{0, 1, 0}, 0.5F};
    const Vec3 motion(7, 0, 0);

    const auto hit = scene.sweep(ball, motion);
    const float t = hit ? hit->fraction : 1;
    ball.center += motion * t;

    EXPECT_FLOAT_EQ(ball.center.x, 3.5F);
}

TEST_F(LessonCall, Containment) {
    const Mesh mesh = box_mesh({Vec3(-1), Vec3(1)});
    const Transform transform{{7, 0, 0}};
    const Vec3 player(7.5F, 0, 0);

    const pg::MeshTree tree(mesh);
    const pg::PlacedMesh room(tree, transform);
    const bool is_in_room = pg::contains(room, player).inside;

    EXPECT_TRUE(is_in_room);
}

TEST_F(LessonCall, Convex) {
    const ConvexShape b = Sphere{Vec3(0), 1};
    Vec3 position(0);
    float gap = 0;
    for (const ConvexShape a : {Sphere{{1.5F, 0, 0}, 1}, Sphere{{5, 0, 0}, 1}}) {
        if (const auto hit = pg::penetration(a, b)) {
            position += hit->normal * hit->depth;
        } else {
            gap = pg::closest_points(a, b).distance;
        }
    }
    EXPECT_TRUE(near(position, Vec3(0.5F, 0, 0), 1e-6));
    EXPECT_FLOAT_EQ(gap, 3);
}

TEST_F(LessonCall, BroadPhase) {
    const std::vector<Sphere> balls{{Vec3(0), 1}, {Vec3(9), 1}, {Vec3(1), 1}};
    const std::vector boxes{bounds(balls[0]), bounds(balls[1]), bounds(balls[2])};
    std::vector<ObjectPair> pairs;
    std::vector<Vec3> middles;
    const auto collide = [&](const Sphere& one, const Sphere& other) {
        middles.push_back((one.center + other.center) / 2.0F);
    };

    pg::UniformGrid grid;
    grid.update(boxes);
    grid.find_pairs(pairs);
    for (const auto [a, b] : pairs) {
        collide(balls[a], balls[b]);
    }

    EXPECT_EQ(middles, std::vector{Vec3(0.5F)});
}

TEST_F(LessonCall, Culling) {
    const std::vector<Aabb> boxes{{{0, 0, 5}, {1, 1, 6}}, {{0, 0, -6}, {1, 1, -5}}};
    const Camera camera;
    const float aspect = 1;
    std::vector<ObjectId> visible;

    pg::KdTree tree;
    tree.update(boxes);
    const pg::Frustum view(pg::view_projection(camera, aspect));
    tree.cull(view, visible);

    EXPECT_EQ(visible, std::vector<ObjectId>{1});
}

TEST_F(LessonCall, Character) {
    Vec3 feet(0);
    const Vec3 velocity(2, 0, 0);
    const float seconds = 0.1F;

    pg::Character hero(feet, pg::Agent{});
    hero.update(scene, {velocity}, seconds);
    feet = hero.feet();

    EXPECT_NEAR(feet.x, 0.2F, 1e-3);
}

TEST_F(LessonCall, Clearance) {
    const Vec3 from(0);
    for (const Vec3 to : {Vec3(3, 0, 0), Vec3(7, 0, 0)}) {
        const pg::Agent guard{.radius = 0.4F};
        const auto way = pg::check_clearance(scene, from, to, pg::clearance_for(guard));
        const bool goes_straight = way.clear();

        EXPECT_EQ(goes_straight, to.x < 4);
    }
}

TEST_F(LessonCall, Search) {
    DemoRunner runner(assets(), island());
    Situation{"search", {{"map", "type octile\nheight 1\nwidth 3\nmap\n...\n"}}}.enter(runner);
    const TileMap& map = runner.tile_map().tiles;
    const Tile start{0, 0};
    const Tile goal{2, 0};
    std::vector<Tile> tiles;

    const pg::TileGraph graph(map);
    pg::PathSearch search;
    search.start(graph, start, goal);
    using enum pg::SearchStatus;
    if (search.advance() == found) {
        search.path(tiles);
    }

    EXPECT_EQ(tiles.size(), 3);
}

TEST_F(LessonCall, NavigationMesh) {
    const Vec3 from(2, 0, 0.5F);
    const Vec3 to(7, 0, 0.5F);
    const Vec3 feet = from;
    const float speed = 2;
    const float dt = 0.1F;

    pg::PathFinder finder(scene, {});
    const auto path = finder.find(from, to, {pg::NavMethod::funnel});
    pg::PathFollower follower(path, 0.1F);
    auto move = follower.steer(feet, speed, dt);

    EXPECT_GT(move.velocity.z, 0.5F) << "round the nearer end of the wall";
}

TEST_F(LessonCall, Crowd) {
    const Bake bake(scene, {});
    const NavMesh& mesh = bake.mesh;
    const Vec3 from(0);
    const Vec3 to(7, 0, 0);
    const float dt = 0.1F;
    Vec3 feet = from;

    pg::Crowd crowd(mesh);
    const auto id = crowd.add({.feet = from});
    crowd.set_goal(id, to);
    // Then, in each frame:
    crowd.step(dt);
    feet = crowd.state(id).feet;

    EXPECT_GT(feet.x, from.x);
    for (int frame = 0; frame < 200; ++frame) {
        crowd.step(dt);
    }
    EXPECT_EQ(crowd.state(id).status, CrowdStatus::arrived);
}

TEST_F(LessonCall, Perception) {
    const Vec3 head(0, 1, 0);
    const Vec3 forward(1, 0, 0);
    int alarms = 0;
    const auto raise_alarm = [&] { ++alarms; };
    for (const Vec3 player : {Vec3(3, 1, 0), Vec3(7, 1, 0)}) {
        const pg::Eyes eyes{head, forward, 10};
        if (pg::look(scene, eyes, player).seen()) {
            raise_alarm();
        }
    }
    EXPECT_EQ(alarms, 1);
}

TEST_F(LessonCall, Audit) {
    const Vec3 start(0);
    std::vector<float> last_heights;
    const auto report = [&](const std::string& /*text*/, const WalkQuery& proof) {
        last_heights.push_back(run(scene, proof).feet.y);
    };

    const pg::Audit audit = pg::audit(scene, {.from = start, .jump_height = 1});
    for (const auto& fault : audit.findings) {
        report(fault.text, fault.proof);
    }

    ASSERT_EQ(last_heights.size(), 1) << "the floor's open edge";
    EXPECT_LT(last_heights[0], -1);
}

TEST_F(LessonCall, Replay) {
    const Scratch scratch;
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(scratch / "");
    const long long frame = 7;
    const pgr_vec from{0, 1, 0};
    const pgr_vec down{0, -1, 0};
    const pgr_vec at{0, 0, 0};
    const pgr_vec normal{0, 1, 0};
    const bool hit = true;

    pgr_recorder rec = pgr_open("play.jsonl", "level.obj", "y", "right", 1);
    pgr_ray(rec, pgr_asking(frame, "Ground"), from, down, 2, hit ? pgr_hit(at, normal) : pgr_miss());

    pgr_close(rec);
    std::filesystem::current_path(before);
    EXPECT_TRUE(mentions(read_file(scratch / "play.jsonl"), "Ground"));
}

TEST_F(LessonCall, OfEveryLessonIsInThisFile) {
    const auto bare = [](const std::string& code) { return std::regex_replace(code, std::regex(R"(//.*|\s)"), ""); };
    const std::string compiled = bare(read_file(source_dir / "tests/app/lesson_call_test.cpp"));
    for (const Lesson* lesson : syllabus()) {
        EXPECT_TRUE(mentions(compiled, bare(std::string(lesson->call)))) << lesson->demo;
    }
}

} // namespace
} // namespace pg::test
