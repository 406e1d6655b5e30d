#include "app/queries/coordinates.hpp"
#include "app/queries/query_line.hpp"
#include "engine/bake/crowd_solver.hpp"
#include "tests/app/fixture.hpp"

namespace pg::test {
namespace {

Json box_entry(Vec3 min, Vec3 max) { return {{"box", {{"min", json_of(min)}, {"max", json_of(max)}}}}; }
Json trip_entry(Vec3 from, Vec3 to) { return {{"from", json_of(from)}, {"to", json_of(to)}}; }

Json crowd_on_floor(Json agents, float seconds = 60) {
    return {{"query", "crowd"},
            {"seconds", seconds},
            {"agents", std::move(agents)},
            {"against", Json::array({box_entry({-20, -1, -10}, {20, 0, 10})})}};
}

/// Adds a storey whose wall has a gap at the origin, and two groups that swap sides through it.
void add_two_way(Json& line, float width, float length, int each_way, float floor = 0) {
    line["against"].push_back(box_entry({-20, floor - 0.2F, -10}, {20, floor, 10}));
    line["against"].push_back(box_entry({-length / 2, floor, -10}, {length / 2, floor + 2.8F, -width / 2}));
    line["against"].push_back(box_entry({-length / 2, floor, width / 2}, {length / 2, floor + 2.8F, 10}));
    for (int i = 0; i < each_way; ++i) {
        const std::div_t place = std::div(i, 5);
        const float x = length / 2 + 4 + 1.5F * static_cast<float>(place.quot);
        const float z = 1.5F * static_cast<float>(place.rem - 2);
        line["agents"].push_back(trip_entry({x, floor, z}, {-x, floor, z}));
        line["agents"].push_back(trip_entry({-x, floor, z}, {x, floor, z}));
    }
}

Json two_way_line(float width, float length, int each_way) {
    Json line = crowd_on_floor(Json::array(), 150);
    add_two_way(line, width, length, each_way);
    return line;
}

Json crowd_answer(const Json& line) { return command({"query"}, line.dump()).lines.at(0); }

TEST(CrowdQuery, ADoorIsOneJamAndTheWidthThatItAdvisesHasNone) {
    const Json result = crowd_answer(two_way_line(1, 0.3F, 15));
    EXPECT_EQ(result["arrived"], 30);
    ASSERT_EQ(result["jams"].size(), 1) << result["jams"];
    const Json& jam = result["jams"][0];
    EXPECT_TRUE(near(vector_of(jam["at"]), Vec3(0), 0.5));
    EXPECT_GE(jam["count"], 15);
    EXPECT_LE(jam["count"], 30);
    EXPECT_NEAR(jam["width"].get<double>(), 1, 0.1);
    EXPECT_TRUE(mentions(jam["text"], "1 m wider: between walls, 2 m in place of 1 m.")) << jam;

    const Json wider = crowd_answer(two_way_line(2, 0.3F, 15));
    EXPECT_EQ(wider["arrived"], 30);
    for (const Json& throng : wider["jams"]) {
        EXPECT_FALSE(throng.contains("width")) << throng;
    }
}

TEST(CrowdQuery, APassageIsOneJamAndEachStoreyHasItsOwn) {
    Json line = two_way_line(1.3F, 5, 8);
    add_two_way(line, 1.3F, 5, 4, 3);
    const Json jams = crowd_answer(line)["jams"];
    ASSERT_EQ(jams.size(), 2) << jams;
    EXPECT_TRUE(near(vector_of(jams[0]["at"]) * Vec3(0.1F, 1, 1), {0, 0, 0}, 0.3)) << "the worst comes first";
    EXPECT_TRUE(near(vector_of(jams[1]["at"]) * Vec3(0.1F, 1, 1), {0, 3, 0}, 0.3));
    EXPECT_LE(jams[1]["count"], 8);
}

TEST(CrowdQuery, PassingInTheOpenOrWaitingAMomentIsNoJam) {
    Json agents = Json::array();
    for (int i = 0; i < 10; ++i) {
        const float z = 1.8F * static_cast<float>(i) - 8;
        agents.insert(agents.end(), {trip_entry({-8, 0, z}, {9, 0, z}), trip_entry({8, 0, z}, {-9, 0, z})});
    }
    for (const Json& line : {crowd_on_floor(agents), two_way_line(1, 0.3F, 1)}) {
        const Json result = crowd_answer(line);
        EXPECT_EQ(result["arrived"], line["agents"].size());
        EXPECT_EQ(result["jams"], Json::array());
    }
}

TEST(JamLog, KeepsAJamAtItsDoorWhenARebakeRenumbersTheBottlenecks) {
    const QueryLine line = read_query_line(two_way_line(1, 0.3F, 10)).value();
    const auto& query = std::get<CrowdQuery>(line.query);
    Scene scene = build_scene(must(line.against));
    Bake bake(scene, {});
    Crowd crowd(bake.mesh);
    for (const CrowdTrip& trip : query.agents) {
        crowd.set_goal(crowd.add({trip.from}), trip.to);
    }
    JamLog log;
    double lost = 0;
    const auto run_for = [&](int steps) {
        for (int step = 0; step < steps; ++step) {
            crowd.step(1 / query.rate);
            log.record(crowd, 1 / query.rate);
            for (const CrowdId id : crowd.agents()) {
                lost += crowd.state(id).delay / query.rate;
            }
        }
    };
    run_for(300);
    const std::vector<Jam> before = log.jams();
    const Bottleneck first = crowd.bottlenecks().front();

    // Two crates that nobody visits, with a narrower gap than the door's.
    scene.add({Aabb{{-17, 0, -7}, {-15, 2, -5}}});
    scene.add({Aabb{{-17, 0, -4.1F}, {-15, 2, -2}}});
    bake.rebake(scene, {{-17, 0, -7}, {-15, 2, -2}});
    run_for(300);
    ASSERT_NE(crowd.bottlenecks().front(), first);
    const std::vector<Jam> after = log.jams();
    ASSERT_EQ(before.size(), 1);
    ASSERT_EQ(after.size(), 1);
    EXPECT_TRUE(near(after[0].at, Vec3(0), 0.5));
    EXPECT_GT(after[0].seconds, before[0].seconds);

    double heat = 0;
    for (const HeatCell& cell : log.heat()) {
        heat += cell.seconds;
    }
    EXPECT_NEAR(heat, lost, 1e-3 * lost);
}

TEST(CrowdQuery, ATrackHasEveryStepOnTheRealGroundAndTheRunEndsOnArrival) {
    Json line = crowd_on_floor(Json::array({trip_entry({-5, 0, 0}, {7, 0.9F, 0})}));
    for (const float stair : {1.0F, 2.0F, 3.0F}) {
        line["against"].push_back(box_entry({stair, 0, -10}, {20, 0.3F * stair, 10}));
    }
    EXPECT_FALSE(crowd_answer(line)["agents"][0].contains("track"));
    line.update({{"tracks", true}, {"rate", 20}, {"speed", 2}});
    const Json result = crowd_answer(line);
    const Json& agent = result["agents"][0];
    EXPECT_EQ(agent["status"], "arrived");
    EXPECT_NEAR(result["seconds"].get<double>(), 6, 0.6);
    ASSERT_EQ(agent["track"].size(), std::lround(20 * result["seconds"].get<double>()) + 1);
    EXPECT_TRUE(near(vector_of(agent["track"].front()), {-5, 0, 0}));
    EXPECT_EQ(agent["track"].back(), agent["feet"]);
    for (const Json& point : agent["track"]) {
        const Vec3 feet = vector_of(point);
        EXPECT_NEAR(feet.y, 0.3F * std::clamp(std::floor(feet.x), 0.0F, 3.0F), 1e-4) << point;
    }

    line["characters"] = true;
    EXPECT_EQ(crowd_answer(line)["arrived"], 1);
    line["seconds"] = 2.04;
    const Json cut_short = crowd_answer(line);
    EXPECT_EQ(cut_short["seconds"], 2);
    EXPECT_EQ(cut_short["arrived"], 0);
    EXPECT_EQ(cut_short["agents"][0]["status"], "walking");
}

TEST(CrowdQuery, AnAgentOffTheMeshOrWithoutAPathHasAStatusAndHarmsNoOther) {
    Json line = crowd_on_floor(
        {trip_entry({50, 0, 0}, {0, 0, 0}), trip_entry({0, 0, 5}, {0, 3, 5}), trip_entry({-5, 0, 0}, {5, 0.9F, 0})});
    line["against"].push_back(box_entry({-2, 2.8F, 3}, {2, 3, 7}));
    const CommandRun run = command({"query"}, line.dump());
    EXPECT_EQ(run.exit, Exit::done);
    const Json& result = run.lines.at(0);
    EXPECT_EQ(result["arrived"], 1);
    EXPECT_LT(result["seconds"], 10);
    EXPECT_EQ(result["agents"][0], Json::parse(R"({"feet": [50, 0, 0], "arrived": false, "status": "off_mesh"})"));
    EXPECT_EQ(result["agents"][1]["status"], "unreachable");
    EXPECT_EQ(result["agents"][1]["arrived"], false) << "it is under its goal";
    EXPECT_EQ(result["agents"][2]["arrived"], true) << "its goal is given above the floor";
}

TEST(CrowdQuery, AGoalJustOffTheMeshIsArrivedAtOnlyIfItIsNearEnough) {
    const Json result =
        crowd_answer(crowd_on_floor({trip_entry({15, 0, -3}, {20.2F, 0, -3}), trip_entry({15, 0, 3}, {20.7F, 0, 3})}));
    EXPECT_EQ(result["arrived"], 1);
    EXPECT_EQ(result["agents"][0]["status"], "arrived");
    const Json& outside = result["agents"][1];
    EXPECT_EQ(outside["arrived"], false);
    EXPECT_EQ(outside["status"], "unreachable");
    EXPECT_TRUE(near(vector_of(outside["feet"]), {20, 0, 3}, 0.2)) << "it comes as near as it can";
}

TEST(CrowdQuery, AStuckAgentSaysWhoIsInItsWay) {
    Json line = two_way_line(1, 4, 0);
    line["agents"] = {trip_entry({0, 0, 0}, {0, 0, 0}), trip_entry({-5, 0, 0}, {5, 0, 0})};
    line["agents"][0]["speed"] = 0;
    line["seconds"] = 20;
    const Json agent = crowd_answer(line)["agents"][1];
    EXPECT_EQ(agent["arrived"], false);
    EXPECT_EQ(agent["stuck"], "agents") << agent;
    EXPECT_EQ(agent["blocker"], 0) << agent;
}

TEST(CrowdQuery, TheMeshIsBakedForTheWidestAgent) {
    Json line = two_way_line(0.7F, 0.3F, 1);
    line["agents"][0]["radius"] = 0.25;
    EXPECT_EQ(crowd_answer(line)["arrived"], 0);
    line["agents"][1]["radius"] = 0.3;
    EXPECT_EQ(crowd_answer(line)["arrived"], 2);
}

TEST(CrowdQuery, DropsOnlyIfItIsToldHow) {
    Json line = crowd_on_floor(Json::array({trip_entry({-5, 2, 0}, {5, 0, 0})}));
    line["against"].push_back(box_entry({-8, 0, -2}, {0, 2, 2}));
    EXPECT_EQ(crowd_answer(line)["agents"][0]["status"], "unreachable");
    line["highest_drop"] = 2.5;
    EXPECT_EQ(crowd_answer(line)["arrived"], 1);
}

TEST(CrowdQuery, AQueueAtALedgeIsAJam) {
    Json line = crowd_on_floor(Json::array());
    line["against"].push_back(box_entry({-14, 0, -0.6F}, {0, 2, 0.6F}));
    line["highest_drop"] = 2.5;
    for (int i = 0; i < 12; ++i) {
        const auto place = static_cast<float>(i);
        line["agents"].push_back(trip_entry({-1 - place, 2, 0}, {15, 0, 1.6F * place - 9}));
    }
    // A pit on each side leaves only the end of the ledge to drop from.
    line["against"][0] = box_entry({0, -1, -0.6F}, {4, 0, 0.6F});
    line["against"].push_back(box_entry({4, -1, -10}, {20, 0, 10}));
    const Json result = crowd_answer(line);
    EXPECT_EQ(result["arrived"], 12);
    ASSERT_EQ(result["jams"].size(), 1) << result;
    EXPECT_TRUE(mentions(result["jams"][0]["text"], "to jump or drop")) << result["jams"];
}

TEST(CrowdQuery, IsWrittenAsItIsReadAndConvertedFromOtherUnits) {
    const Json line = Json::parse(R"({"query": "crowd", "agents": [
        {"from": [1, 0, 2], "to": [3, 0, 4], "radius": 0.25, "speed": 2, "priority": -3},
        {"from": [0, 0, 0], "to": [1, 0, 1]}], "seconds": 9, "speed": 1, "rate": 20, "tracks": true, "characters": true,
        "radius": 0.5, "height": 2, "step_height": 0.25, "max_slope": 45,
        "jump_height": 1, "air_speed": 4, "gravity": 20, "highest_drop": 2})");
    EXPECT_EQ(json_of(read_query_line(line).value().query), line);

    const Coordinates centimetres(ImportSettings{.scale = 0.01F});
    const Json theirs = centimetres.to_theirs(line);
    EXPECT_EQ(
        theirs["agents"][0],
        Json::parse(R"({"from": [100, 0, 200], "to": [300, 0, 400], "radius": 25, "speed": 200, "priority": -3})"));
    EXPECT_EQ(theirs["air_speed"], 400);
    EXPECT_EQ(theirs["seconds"], 9);
    EXPECT_EQ(centimetres.to_theirs(Json::parse(R"({"jams": [{"width": 1}], "agents": [{"track": [[1, 2, 3]]}]})")),
              Json::parse(R"({"jams": [{"width": 100}], "agents": [{"track": [[100, 200, 300]]}]})"));
}

TEST(CrowdQuery, RefusesBadInputAndNamesTheField) {
    const Json trip = trip_entry({0, 0, 0}, {5, 0, 0});
    const auto second_agent = [&](const Json& fields) {
        Json changed = trip;
        changed.update(fields);
        return Json{{"agents", {trip, changed}}};
    };
    const std::vector<std::pair<Json, std::string>> bad{
        {{{"agents", nullptr}}, "needs 'agents'"},
        {{{"agents", 5}}, "'agents' must be a list"},
        {{{"seconds", nullptr}}, "needs 'seconds'"},
        {{{"seconds", -1}}, "'seconds' must not be negative"},
        {{{"rate", 0}}, "'rate' must be at least 1"},
        {{{"speed", 101}}, "'speed' must be from 0 to 100"},
        {{{"radius", 0}}, "radius and height must be positive"},
        {{{"tracks", "yes"}}, "'tracks' must be true or false"},
        {{{"gravity", 0}}, "positive speed and gravity"},
        {second_agent({{"to", nullptr}}), "agent 2 of 2: an agent needs 'to'"},
        {second_agent({{"radius", 0}}), "agent 2 of 2: 'radius' must be positive"},
        {second_agent({{"speed", 1000}}), "agent 2 of 2: 'speed'"},
        {second_agent({{"priority", 0.5}}), "agent 2 of 2: 'priority' must be a whole number"},
        {second_agent({{"goal", {0, 0, 0}}}), "no field 'goal'"},
        {{{"seconds", 1e17}}, "at most 1,000,000 steps"},
        {{{"agents", Json(20'001, trip)}}, "at most 20,000, and has 20,001"},
        {{{"agents", Json(1000, trip)}, {"seconds", 7000}}, "at most 200,000,000, and is 210,000,000"},
        {{{"agents", Json(1000, trip)}, {"seconds", 700}, {"characters", true}}, "with 'characters'"},
        {{{"agents", Json(1000, trip)}, {"seconds", 200}, {"tracks", true}}, "with 'tracks'"}};
    for (const auto& [fields, message] : bad) {
        Json line = crowd_on_floor(Json::array({trip}));
        line.update(fields);
        const CommandRun run = command({"query"}, line.dump());
        EXPECT_EQ(run.exit, Exit::bad_input) << message;
        EXPECT_TRUE(mentions(run.err, message)) << run.err;
    }
    EXPECT_EQ(crowd_answer(crowd_on_floor(Json::array())),
              Json::parse(R"({"arrived": 0, "seconds": 0, "jams": [], "agents": []})"));
    EXPECT_EQ(must(run(Scene(), CrowdQuery{}).problem).cause, "the query has no solver");
}

TEST(CrowdQuery, ARecordingIsComparedByHowManyArrive) {
    const Scratch scratch;
    Json line = two_way_line(1, 0.3F, 2);
    const auto compare_with = [&](const Json& got) {
        line["got"] = got;
        return command({"compare", to_text(scratch.write("crowd.jsonl", "{\"recording\": 1}\n" + line.dump() + "\n"))});
    };
    EXPECT_EQ(compare_with(crowd_answer(line)).exit, Exit::done);
    const CommandRun jammed = compare_with({{"arrived", 1}});
    EXPECT_TRUE(mentions(jammed.lines.at(0)["text"], "In the game 1 of the agents arrived, and in ours 4."));
}

} // namespace
} // namespace pg::test
