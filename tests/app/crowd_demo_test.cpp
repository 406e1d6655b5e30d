#include "app/demos/crowd/velocity_space.hpp"
#include "engine/bake/crowd_solver.hpp"
#include "tests/app/fixture.hpp"

// Nothing here depends on where the crowd's tuning puts an agent, or when.

namespace pg::test {
namespace {

class CrowdsDemo : public testing::Test {
protected:
    void enter(decltype(Situation::settings) settings, int frames = 1) {
        Situation{"crowd", std::move(settings), frames}.enter(runner);
    }

    [[nodiscard]] Json state() { return runner.state(); }
    [[nodiscard]] Json setting(const char* key) { return json_of(runner.demo().settings())[key]; }
    [[nodiscard]] Vec3 feet_of(std::size_t agent) { return vector_of(state()["people"][agent]["feet"]); }

    /// Looks twice a second, for up to five minutes of the crowd's time.
    [[nodiscard]] bool eventually(const std::function<bool(const Json&)>& holds) {
        for (int looks = 0; looks < 600 && !holds(state()); ++looks) {
            runner.fast_forward(0.5F);
        }
        return holds(state());
    }
    [[nodiscard]] bool all_arrive() {
        return eventually([](const Json& now) { return now["arrived"] == now["agents"]; });
    }

    void click_on(Vec3 point) {
        run_frames(runner, 1, click_at(must(runner.view().on_screen(runner.demo().subject_space().to_world(point)))));
    }

    DemoRunner runner{assets(), island()};
};

TEST_F(CrowdsDemo, AllArriveInEveryScene) {
    for (const std::string_view scene : {"meeting", "circle", "door", "passage", "evacuation"}) {
        enter({{"scene", scene}, {"frozen", "off"}});
        EXPECT_EQ(state()["have_a_path"], state()["agents"]) << scene;
        EXPECT_EQ(state()["arrived"], 0) << scene;
        EXPECT_TRUE(all_arrive()) << scene;
    }
}

TEST_F(CrowdsDemo, EverySceneHasRoomForItsLargestCrowd) {
    for (const std::string_view scene : {"meeting", "circle", "door", "passage", "crossing", "evacuation"}) {
        enter({{"scene", scene}, {"agents", "500"}});
        EXPECT_EQ(state()["have_a_path"], state()["people"].size()) << scene;
        EXPECT_EQ(state()["overlapping"], 0) << scene;
    }
}

TEST_F(CrowdsDemo, TheyWalkBackWhenAllHaveArrived) {
    enter({{"agents", "1"}});
    const Vec3 start = feet_of(0);
    ASSERT_TRUE(all_arrive());
    EXPECT_GT(glm::distance(feet_of(0), start), 5);
    EXPECT_TRUE(eventually([&](const Json& /*now*/) { return glm::distance(feet_of(0), start) < 0.6F; }));
}

TEST_F(CrowdsDemo, StreamsOverlapOnlyWithoutAvoidanceAndNeverRunDry) {
    enter({{"scene", "crossing"}});
    for (int second = 0; second < 40; ++second) {
        runner.fast_forward(1);
        ASSERT_EQ(state()["overlapping"], 0) << second;
    }
    const Json people = state()["people"];
    EXPECT_GT(std::ranges::count_if(people, &Json::is_object), 40);
    set(runner, "avoidance", "off");
    EXPECT_TRUE(eventually([](const Json& now) { return now["overlapping"] > 0; }));
}

TEST_F(CrowdsDemo, ANarrowDoorHasAQueueAndAJamThatThePanelTells) {
    enter({});
    EXPECT_TRUE(eventually([](const Json& now) { return now["waiting"] > 0 && !now["jams"].empty(); }));
    EXPECT_TRUE(mentions(TextPanel(runner.demo()).text, state()["jams"][0].get<std::string>()));
    const auto shows_heat = [&] {
        return !runner.frame({}, 0, scene_area).instances(assets().square, Style::glaze).empty();
    };
    EXPECT_TRUE(shows_heat());
    set(runner, "heat", "off");
    EXPECT_FALSE(shows_heat());
}

TEST_F(CrowdsDemo, AClickOnTheDoorShutsItAndTheyGoRound) {
    enter({{"agents", "2"}});
    click_on({0, 0, 1.5F});
    ASSERT_EQ(setting("door_shut"), true);
    EXPECT_TRUE(eventually([&](const Json& /*now*/) { return feet_of(0).z < -5; })) << "through the gap at the back";
    EXPECT_TRUE(all_arrive());
}

TEST_F(CrowdsDemo, AClickOnTheFloorSendsThemThere) {
    enter({{"agents", "6"}});
    const Vec3 goal(4, 0, -4);
    click_on(goal);
    ASSERT_TRUE(all_arrive());
    runner.fast_forward(10);
    for (std::size_t agent = 0; agent < 6; ++agent) {
        EXPECT_LT(glm::distance(feet_of(agent), goal), 3) << "they stay";
    }
}

TEST_F(CrowdsDemo, AClickOnAPersonHoldsTheCrowdAndPlaysItsStepsCloseUp) {
    enter({{"agents", "4"}});
    const float overview = runner.rig().distance;
    click_on(feet_of(2) + world_up);
    EXPECT_EQ(setting("chosen"), 3);
    const Json people = state()["people"];
    run_frames(runner, 60);
    EXPECT_TRUE(mentions(runner.demo().timeline.sentence(), "Agent 3 keeps a corridor"));
    EXPECT_EQ(state()["people"][0]["feet"], people[0]["feet"]);
    EXPECT_LT(runner.rig().distance, 0.7F * overview);

    run_frames(runner, 40 * 60);
    EXPECT_TRUE(runner.demo().timeline.at_end());
    EXPECT_NE(state()["people"][0]["feet"], people[0]["feet"]);
    EXPECT_FLOAT_EQ(runner.rig().distance, overview);
}

TEST_F(CrowdsDemo, YouAreStoppedByWallsAndByPeople) {
    enter({{"agents", "1"}, {"walk_speed", "0"}, {"you", "-2 0 -3"}});
    run_frames(runner, 120, holding(Key::right));
    EXPECT_NEAR(vector_of(setting("you")).x, -0.6F, 0.1F);

    const Vec3 person = feet_of(0);
    set(runner, "you", fmt::format("{} 0 {}", person.x - 2, person.z));
    float nearest = infinity;
    for (int frame = 0; frame < 90; ++frame) {
        run_frames(runner, 1, holding(Key::right));
        nearest = std::min(nearest, glm::distance(vector_of(setting("you")), feet_of(0)));
    }
    EXPECT_NEAR(nearest, 0.82F, 0.04F);
}

TEST_F(CrowdsDemo, OneWhomYouBlockSaysSo) {
    enter({{"agents", "1"}, {"joined", "on"}, {"you", "0 0 1.5"}});
    ASSERT_TRUE(eventually([](const Json& now) { return now["stuck"] == 1; }));
    const DrawList& list = runner.frame({}, 0, scene_area);
    EXPECT_EQ(std::ranges::count(list.labels, "Stuck: you are in its way", &Label::text), 1);
}

TEST_F(CrowdsDemo, OpensAQueryAndGivesItBack) {
    runner.set_level(level_from(SceneDescription{Body{Aabb{{-9, -1, -9}, {9, 0, 9}}}}, 1));
    const CrowdQuery query{
        .agents = {{{-5, 0, 0}, {5, 0, 0}}, {{5, 0, 0}, {-5, 0, 0}, 0.6F, 1.0F, 2}, {{0, 0, 5}, {40, 0, 0}}},
        .seconds = 25,
        .speed = 2,
        .characters = true,
        .body = {.radius = 0.3F},
        .solver = solve_crowd};
    runner.load(query);
    run_frames(runner, 1);
    ASSERT_EQ(runner.info().name, "crowd");
    EXPECT_EQ(json_of(must(runner.demo().query())), json_of(Query(query)));
    EXPECT_TRUE(eventually([](const Json& now) { return now["arrived"] == 2; }));
    EXPECT_EQ(state()["people"][2]["doing"], "has no path to its goal");

    const Json saved = json_of(runner.demo().settings());
    runner.reset();
    ASSERT_TRUE(assign(runner.demo().settings(), saved));
    EXPECT_EQ(json_of(must(runner.demo().query())), json_of(Query(query)));
}

TEST_F(CrowdsDemo, AQuerysAgentsWalkTheTracksThatTheCommandGives) {
    runner.set_level(level_from(SceneDescription{Body{Aabb{{-9, -1, -9}, {9, 0, 9}}}}, 1));
    for (const int rate : {15, 30}) {
        const CrowdQuery query{.agents = {{{-3, 0, 0}, {3, 0, 0}}, {{3, 0, 0}, {-3, 0, 0}}, {{0, 0, 3}, {0, 0, -3}}},
                               .seconds = 3,
                               .rate = static_cast<float>(rate),
                               .tracks = true,
                               .solver = solve_crowd};
        const CrowdResult result = run(runner.world().level_scene(), query);
        runner.load(query);
        runner.fast_forward(3);
        for (std::size_t agent = 0; agent < query.agents.size(); ++agent) {
            EXPECT_TRUE(near(horizontal(feet_of(agent)), horizontal(result.agents[agent].track.back()), 1e-4)) << rate;
        }
    }
}

TEST_F(CrowdsDemo, TwoTeamsSwapPlacesOnALevel) {
    runner.set_level(level_from(
        SceneDescription{Body{Aabb{{-12, -1, -9}, {12, 0, 9}}}, Body{Aabb{{-0.5F, 0, -4}, {0.5F, 3, 9}}}}, 1));
    enter({{"scene", "level"}, {"agents", "12"}, {"from", "-2 0 4"}, {"to", "2 0 4"}});
    ASSERT_EQ(state()["people"].size(), 12);
    for (std::size_t agent = 0; agent < 12; ++agent) {
        EXPECT_EQ(feet_of(agent).x < 0, agent % 2 == 0) << "each team keeps to its side of the wall";
    }
    EXPECT_TRUE(all_arrive());
}

TEST(VelocitySpace, TellsWhichVelocitiesCollide) {
    // A neighbour 4 m ahead comes on at 1 m/s. The radii add up to 1 m, and the horizon is 2 s.
    const VelocityObstacle obstacle{.apex = {-1, 0, 0}, .cutoff_center = {1, 0, 0}, .cutoff_radius = 0.5F};
    EXPECT_FALSE(leads_into(obstacle, {0.4F, 0, 0})) << "they close 2.8 m of the 3";
    EXPECT_TRUE(leads_into(obstacle, {0.6F, 0, 0}));
    EXPECT_TRUE(leads_into(obstacle, {9, 0, 2.5F}));
    EXPECT_FALSE(leads_into(obstacle, {9, 0, 2.7F}));
    EXPECT_FALSE(leads_into(obstacle, obstacle.apex));
}

} // namespace
} // namespace pg::test
