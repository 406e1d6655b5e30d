#include "app/files/preferences.hpp"
#include "tests/app/fixture.hpp"

#include <set>

// Files that earlier releases wrote. A test in tests/process checks that they are never edited.
namespace pg::test {
namespace {

const std::filesystem::path release_744af9e = source_dir / "tests/released/744af9e";

/// Expects each value in `stored` to be in `actual` too. A result may gain keys, and a sentence may be reworded.
void expect_values_kept(const Json& stored, const Json& actual) {
    const Json stored_values = stored.flatten();
    const Json actual_values = actual.flatten();
    for (const auto& [path, value] : stored_values.items()) {
        EXPECT_TRUE(actual_values.contains(path) && (actual_values[path] == value || path.ends_with("/text")))
            << path << " was " << value << ", and is now " << actual_values.value(path, Json());
    }
}

TEST(StoredFiles, QueryLinesKeepTheirAnswers) {
    for (const auto& [release, lines] : {std::pair(release_0_1, 98), {release_744af9e, 136}}) {
        const CommandRun run = command({"query", to_text(release / "hall.obj")}, read_file(release / "queries.jsonl"));
        ASSERT_EQ(run.exit, Exit::done) << run.err;
        ASSERT_EQ(run.lines.size(), lines);
        std::ifstream answers(release / "answers.jsonl");
        for (std::size_t i = 0; i < run.lines.size(); ++i) {
            SCOPED_TRACE(to_text(release) + ", line " + std::to_string(i + 1));
            std::string line;
            std::getline(answers, line);
            Json stored = Json::parse(line);
            if (stored.contains("points")) {
                // Those releases found paths on a mesh of voxels, which cut corners and kept back from edges.
                EXPECT_NEAR(run.lines[i]["length"].get<double>(), stored["length"].get<double>(), 0.2) << line;
                for (const char* key : {"points", "length", "at", "triangle"}) {
                    stored.erase(key);
                }
            }
            expect_values_kept(stored, run.lines[i]);
        }
    }
}

TEST(StoredFiles, CasesCheckCleanAndKeepTheirNumberOfSteps) {
    const std::vector<Row> rows = read_table(release_744af9e / "steps.tsv");
    ASSERT_EQ(rows.size(), 64);
    for (const Row& row : rows) {
        SCOPED_TRACE(row.at("case"));
        const std::filesystem::path file = source_dir / "tests" / row.at("case");
        const CommandRun run = command({"check", to_text(file)});
        EXPECT_EQ(run.exit, Exit::done) << run.err;
        DemoRunner runner(assets(), island());
        ASSERT_TRUE(OpenFiles(runner).open_now(file));
        if (runner.info().name != "navmesh") { // Its steps are those of a search on another mesh.
            EXPECT_EQ(runner.demo().timeline.size(), std::stoul(row.at("steps")));
        }
    }
}

TEST(StoredFiles, CasesOfVersionTwoLoseNothingWhenOpenedAndSavedAgain) {
    std::set<std::string> demos;
    for (const std::filesystem::path& folder : {fixtures / "cases/v2", release_744af9e / "cases"}) {
        for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder)) {
            SCOPED_TRACE(to_text(file));
            DemoRunner runner(assets(), island());
            ASSERT_TRUE(OpenFiles(runner).open_now(file));
            Json stored = Json::parse(read_file(file));
            const Json saved = Json::parse(case_text(runner, file));
            // The buggy's tilt goes through a quaternion, so its last digit can change.
            const auto tilt = [](const Json& json) {
                return parse_vector(json["world"]["state"]["buggy_top"].get<std::string>()).value();
            };
            EXPECT_TRUE(near(tilt(saved), tilt(stored), 1e-6));
            stored["world"]["state"].erase("buggy_top");
            for (const char* key : {"demo", "settings", "camera", "view", "overlays", "world"}) {
                expect_values_kept({{key, stored[key]}}, saved);
            }
            const Timeline& timeline = runner.demo().timeline;
            EXPECT_EQ(timeline.position(),
                      stored["timeline"].is_null() ? timeline.size() : stored["timeline"].get<std::size_t>());
            demos.insert(stored["demo"].get<std::string>());
        }
    }
    EXPECT_EQ(demos.size(), 15);
}

TEST(StoredFiles, ARecordingOfTheRangeOpensAndAgrees) {
    const std::filesystem::path file = release_744af9e / "recording.jsonl";
    const CommandRun run = command({"compare", to_text(file)});
    EXPECT_EQ(run.exit, Exit::done);
    EXPECT_EQ(run.err, "0 findings in 18 queries\n");
    DemoRunner runner(assets(), island());
    ASSERT_TRUE(OpenFiles(runner).open_now(file));
    EXPECT_EQ(runner.info().name, "replay");
    EXPECT_EQ(runner.demo().results()["name"], "Camera arm");
}

TEST(StoredFiles, PreferencesLoseNothingWhenReadAndSavedAgain) {
    const Scratch scratch;
    for (const std::filesystem::path& release : {release_0_1, release_744af9e}) {
        ASSERT_TRUE(save_preferences(load_preferences(release / "preferences.json"), scratch / "saved.json"));
        const Json stored = Json::parse(read_file(release / "preferences.json")).flatten();
        const Json saved = Json::parse(read_file(scratch / "saved.json")).flatten();
        for (const auto& [path, value] : stored.items()) {
            if (path.starts_with("/best_runs/0/ghost/")) {
                // Rotations are stored to three decimals, and normalised on reading, so the last digit can change.
                EXPECT_NEAR(saved.at(path).get<double>(), value.get<double>(), 0.0011) << path;
            } else {
                EXPECT_EQ(saved.at(path), value) << path;
            }
        }
    }
}

} // namespace
} // namespace pg::test
