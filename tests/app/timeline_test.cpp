#include "app/lessons/syllabus.hpp"
#include "tests/app/fixture.hpp"

#include <set>

namespace pg::test {
namespace {

/// Everything in the picture but its words.
std::vector<float> marks_of(const DrawList& list) {
    std::vector<float> marks;
    const auto add = [&](const auto&... vectors) {
        const auto add_one = [&](const auto& vector) {
            for (int i = 0; i < vector.length(); ++i) {
                marks.push_back(static_cast<float>(vector[i]));
            }
        };
        (add_one(vectors), ...);
    };
    for (const Stroke& stroke : list.strokes) {
        add(stroke.a, stroke.b, stroke.color * stroke.width);
    }
    for (const Fill& fill : list.fills) {
        add(fill.triangle.a, fill.color);
    }
    for (const Batch& batch : list.batches) {
        glm::uvec4 paint{0};
        for (const PackedColor& color : batch.visual->colors) {
            paint += color;
        }
        add(paint);
        for (const Instance& instance : batch.instances) {
            add(instance.transform.position, instance.transform.rotation, instance.tint);
        }
    }
    for (const Board& board : list.boards) {
        std::ranges::for_each(board.boxes, [&](const Board::Box& box) { add(box.low, box.high, box.color); });
        std::ranges::for_each(board.lines, [&](const Board::Line& line) { add(line.a, line.b, line.color); });
    }
    if (list.tiles != nullptr) {
        std::ranges::for_each(list.tiles->marks, add);
    }
    return marks;
}

/// Each demo in each of its modes, and set up so that the rarer lines of its pseudocode are reached.
std::vector<Situation> situations() {
    std::vector<Situation> all{
        {"range"},
        {"picking"},
        {"picking", {{"topic", "flat"}, {"flat_from", "-7 -5.12 0"}, {"flat_towards", "3 4.88 0"}}},
        {"picking", {{"topic", "window"}}},
        {"picking", {{"every_body", "on"}}},
        {"aiming"},
        {"aiming", {{"wander", "off"}, {"target", "-5.5 9 3"}}},
        {"aiming", {{"topic", "turn_to"}, {"wander", "off"}, {"turner_facing", "1 0 0"}}},
        {"aiming", {{"topic", "turn_to"}, {"wander", "off"}}, 400},
        {"aiming", {{"topic", "view_matrix"}}},
        {"navmesh"},
        {"navmesh", {{"topic", "bake"}}},
        {"navmesh", {{"topic", "shortest"}}},
        {"navmesh", {{"radius", "1.2"}}},
        {"navmesh", {{"topic", "shortest"}, {"radius", "1.2"}}},
        {"sweep"},
        {"sweep", {{"triangle_center", "0 9 0"}, {"triangle_motion", "0 5 0"}}},
        {"sweep", {{"a", "0 3 0"}, {"triangle_center", "0 3.2 0"}}},
        {"sweep", {{"triangle_center", "12 9 0"}, {"triangle_motion", "0 -20 0"}}},
        {"sweep", {{"against", "level"}}},
        {"sweep", {{"against", "level"}, {"center", "-36 0.7 36"}, {"motion", "0 -2 0"}}},
        {"clearance", {{"method", "links"}, {"from", "14 0 -13"}, {"to", "20 0 -15"}}},
        {"clearance", {{"method", "links"}, {"from", "27 0 10"}, {"to", "26 0 14"}}},
        {"clearance", {{"method", "swept"}, {"from", "-17 0 25"}, {"to", "-11 0 19"}}},
        {"perception", {{"you", "4.5 0 0"}}},
        {"sweep", {{"against", "ground"}}},
        {"sweep", {{"against", "ground"}, {"stride", "0.6"}}},
        {"sweep", {{"press", "Box"}}},
        {"sweep", {{"against", "level"}, {"press", "Hull"}}},
        {"character"},
        {"character", {{"feet", "-7.8 0.2 -7"}}, 30},
        {"character", {{"feet", "3.9 0.1 6"}}, 180},
        {"character", {{"feet", "7.2 0.1 -4.6"}}},
        {"character", {{"feet", "0 3 3"}}},
        {"character", {{"place", "walk"}}},
        {"convex"},
        {"convex", {{"topic", "rocks"}}},
        {"convex", {{"topic", "flat"}, {"flat_idea", "corners"}, {"flat_plank", "-4.5 1.2 0"}}},
        {"convex", {{"first_position", "-3.9 3 0.3"}}},
        {"convex", {{"first", "sphere"}, {"second", "cylinder"}}},
        {"convex", {{"topic", "cast"}}},
        {"convex", {{"topic", "hull"}}},
        {"convex", {{"topic", "hull"}, {"source", "buggy"}}},
        {"convex", {{"topic", "level"}}},
        {"convex", {{"topic", "level"}, {"ask", "distance"}, {"press", "Sphere"}}},
        {"containment"},
        {"containment", {{"test", "convex"}}},
        {"containment", {{"test", "convex"}, {"point", "-5.2 3 0"}}},
        {"containment", {{"point", "0 30 0"}}},
        {"containment", {{"place", "level"}}},
        {"containment", {{"place", "level"}, {"closest", "on"}}},
        {"perception"},
        {"perception", {{"you", "-7 0 0"}}},
        {"crowd", {{"scene", "meeting"}}},
        {"crowd", {}, 150},
        {"crowd", {{"scene", "passage"}, {"agents", "1"}, {"width", "1"}}, 3 * 60},
        {"audit", {}, 200},
        {"replay"},
        {"search", {{"race", "on"}}}};
    for (const std::string_view test : {"1", "2", "3", "4", "5"}) {
        all.push_back({"culling", {{"test", test}}});
    }
    for (const std::string_view method : {"brute", "grid", "kd", "tree", "sweep"}) {
        all.push_back({"broadphase", {{"method", method}}});
    }
    for (const std::string_view method : {"ray", "links", "swept"}) {
        for (const std::string_view example : {"A chasm fools the ray", "A hill fools the ray",
                                               "Only the body meets a low crate", "Under the bridge, with B on it"}) {
            all.push_back({"clearance", {{"method", method}, {"press", example}}});
        }
    }
    for (const Lesson* lesson : syllabus()) {
        for (const Card& card : lesson->cards) {
            if (card.steps) {
                all.push_back({lesson->demo, card.settings});
            }
            if (card.steps && card.task) {
                all.push_back({lesson->demo, card.settings});
                std::ranges::copy(card.task->solution, std::back_inserter(all.back().settings));
            }
        }
    }
    DemoRunner runner(assets(), island());
    open_demo(runner, "search");
    const Settings settings = runner.settings();
    for (const Option& algorithm :
         std::get<Choice>(std::ranges::find(settings, "algorithm", &Setting::key)->field).options) {
        all.push_back({"search", {{"algorithm", algorithm.name}}});
        all.push_back({"search",
                       {{"map", "type octile\nheight 1\nwidth 3\nmap\n.@.\n"},
                        {"from", "0,0"},
                        {"to", "2,0"},
                        {"algorithm", algorithm.name}}});
        all.push_back({"search", {{"algorithm", "jps"}, {"press", "Use a square map"}, {"algorithm", algorithm.name}}});
    }
    return all;
}

/// Calls `visit(runner)` for every pair of shapes that has a test, in each of `poses` seeded places.
void for_each_shape_pair(int poses, auto visit) {
    DemoRunner runner(assets(), island());
    open_demo(runner, "shapes");
    const Settings settings = runner.settings();
    const auto field = [&](std::string_view key) { return std::ranges::find(settings, key, &Setting::key)->field; };
    const auto first = std::get<Choice>(field("first"));
    const auto second = std::get<Choice>(field("second"));
    Random random(5);
    for (std::size_t pair = 0; pair < first.options.size() * second.options.size(); ++pair) {
        first.set(pair / second.options.size());
        second.set(pair % second.options.size());
        SCOPED_TRACE(std::string(first.options[first.get()].name) + " and " +
                     std::string(second.options[second.get()].name));
        for (int pose = 0; pose < poses; ++pose) {
            const bool is_square = pose % 4 == 3; // For the lines about parallel things.
            const Vec3 from =
                pose == 7 ? Vec3(0, 3.2, 0) : Vec3(1, 3.2, 0) + random.within(pose % 3 == 0 ? 1.2F : 3.5F);
            *std::get<Vec3*>(field("first_position")) = from;
            *std::get<Vec3*>(field("end")) = is_square ? from + Vec3(4, 0, 0) : Vec3(1, 3.2, 0) + random.within(4);
            *std::get<Vec3*>(field("first_degrees")) = is_square ? Vec3(0) : random.within(90);
            *std::get<Vec3*>(field("second_degrees")) = is_square ? Vec3(0) : random.within(90);
            *std::get<bool*>(field("contents_turn")) = pose % 2 == 0;
            runner.demo().update();
            if (runner.demo().timeline.pseudocode() == nullptr) {
                break;
            }
            visit(runner);
        }
    }
}

void expect_to_fit_the_panel(const Pseudocode& code) {
    std::size_t rows = 0;
    for (const CodeLine& line : code.lines) {
        std::istringstream text{std::string(line.text)};
        for (std::string row; std::getline(text, row); ++rows) {
            const auto begins_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; };
            EXPECT_LE(std::ranges::count_if(row, begins_character), Pseudocode::max_columns) << row;
        }
    }
    EXPECT_LE(rows, Pseudocode::max_rows) << code.idea;
}

TEST(Pseudocode, EveryStepHasALineAndEveryLineIsReached) {
    std::map<const Pseudocode*, std::set<std::size_t>> reached;
    const auto note = [&](DemoRunner& runner) {
        const Timeline& timeline = runner.demo().timeline;
        ASSERT_TRUE(timeline.pseudocode() != nullptr || timeline.size() == 0);
        for (std::size_t i = 0; i < timeline.size(); ++i) {
            const Step step = timeline.step(i);
            const std::optional<std::size_t> line = timeline.pseudocode()->line_of(step.cue);
            ASSERT_TRUE(line) << step.sentence;
            reached[timeline.pseudocode()].insert(line.value_or(0));
        }
    };
    std::set<std::string_view> demos{"shapes"};
    for (const Situation& situation : situations()) {
        SCOPED_TRACE(situation.demo);
        DemoRunner runner(assets(), island());
        situation.enter(runner);
        note(runner);
        demos.insert(situation.demo);
    }
    for_each_shape_pair(150, note);

    EXPECT_EQ(demos.size(), demo_catalog().size());
    for (const auto& [code, lines] : reached) {
        EXPECT_TRUE(std::filesystem::exists(source_dir / code->file)) << code->file;
        EXPECT_TRUE(code->idea.ends_with('.')) << code->idea;
        expect_to_fit_the_panel(*code);
        for (std::size_t line = 0; line < code->lines.size(); ++line) {
            EXPECT_TRUE(lines.contains(line)) << code->file << ": " << code->lines[line].text;
        }
    }
}

void expect_each_step_to_show(DemoRunner& runner) {
    runner.options.paused = true;
    const Timeline& timeline = runner.demo().timeline;
    std::vector<float> before;
    for (std::size_t position = 0; position <= std::min<std::size_t>(timeline.size(), 30); ++position) {
        runner.seek(position);
        const DrawList& list = runner.frame({}, 0, scene_area);
        std::vector<float> marks = marks_of(list);
        ASSERT_TRUE(marks != before) << "step " << position << ": " << timeline.sentence();
        before = std::move(marks);
        if (const std::optional<Vec3>& anchor = timeline.anchor(); anchor && runner.rig().mode != CameraMode::chase) {
            EXPECT_TRUE(list.shows(must(runner.view().on_screen(*anchor)))) << timeline.sentence();
        }
    }
}

TEST(Timeline, EachStepChangesThePictureAndIsInView) {
    for (const Situation& situation : situations()) {
        SCOPED_TRACE(testing::PrintToString(std::pair(situation.demo, situation.settings)));
        DemoRunner runner(assets(), island());
        situation.enter(runner);
        expect_each_step_to_show(runner);
    }
    for_each_shape_pair(2, expect_each_step_to_show);
}

TEST(Timeline, JumpsToALineOrAToneAndStaysIfThereIsNone) {
    enum class Part : std::uint8_t { first, second, never };
    const Pseudocode code{"", "", {{"first", {Part::first}}, {"second", {Part::second}}, {"never", {Part::never}}}};
    Timeline timeline;
    timeline.show(code, Steps{{Part::first}, {Part::second, Tone::hit}, {Part::first}, {Part::second}});
    timeline.seek(2);
    timeline.jump_to_line(1, 1);
    EXPECT_EQ(timeline.position(), 4);
    timeline.jump_to_line(0, 1);
    EXPECT_EQ(timeline.position(), 1) << "round the end";
    timeline.jump_to(Tone::hit, -1);
    EXPECT_EQ(timeline.position(), 2);
    timeline.jump_to(Tone::rejected, 1);
    timeline.jump_to_line(2, 1);
    EXPECT_EQ(timeline.position(), 2);
}

} // namespace
} // namespace pg::test
