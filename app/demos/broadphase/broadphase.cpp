#include "app/demos/broadphase/broadphase.hpp"

#include "app/demos/crowd.hpp"
#include "app/kit/narration.hpp"
#include "app/kit/stopwatch.hpp"
#include "app/kit/words.hpp"
#include "app/query/program.hpp"
#include "engine/geometry/overlap.hpp"
#include "engine/spatial/sweep_and_prune.hpp"
#include "engine/spatial/uniform_grid.hpp"

#include <utility>

namespace pg::app {
namespace {

constexpr float longest_flight = 3600;

void keep_touching(const Swarm& swarm, std::vector<ObjectPair>& pairs) {
    std::erase_if(pairs,
                  [&](const ObjectPair& pair) { return !overlap(swarm.sphere(pair.low), swarm.sphere(pair.high)); });
}

} // namespace

Settings BroadphaseDemo::settings() {
    Setup& setup = options_.setup;
    return {count("objects", "Spheres", setup.objects, 10, 100'000),
            choice("method", "", setup.method,
                   {{"brute", "Brute"}, {"grid", "Grid"}, {"kd", "k-d tree"}, {"tree", "Box tree"}, {"sweep", "Sweep"}},
                   "Brute force tests every pair. Sweep and prune sorts the spheres along one axis, in columns."),
            number("cell_size", "Cell size", setup.tuning.cell_size, 0.5F, 12, "diameters"),
            split_setting("k-d split", setup.tuning.split),
            toggle("show_boxes", "Show boxes", options_.show_boxes),
            toggle("show_tests", "Show tests", options_.show_tests),
            number("time", "Time", options_.time, 0, longest_flight),
            count("why_not", "Why not", options_.suspect, -1, 100'000)};
}

CameraRig BroadphaseDemo::opening_view() const {
    return orbit_around(world_.level().exhibit, Swarm::arena.center(), 22, 10, -38);
}

std::unique_ptr<BroadPhase> BroadphaseDemo::make_structure(Method method, const Swarm& swarm) const {
    const Tuning& tuning = options_.setup.tuning;
    switch (method) {
    case Method::brute: return std::make_unique<BruteForce>();
    case Method::grid: return std::make_unique<UniformGrid>(tuning.cell_size * 2 * swarm.radius());
    case Method::kd: return std::make_unique<KdTree>(KdTreeSettings{tuning.split});
    case Method::sweep: return std::make_unique<SweepAndPrune>();
    case Method::tree: break;
    }
    return std::make_unique<BoxTree>();
}

void BroadphaseDemo::handle(const Input& input, const View& view) {
    options_.suspect = shift_clicked(input, view, swarm_.boxes(), world_.level().exhibit).value_or(options_.suspect);
}

void BroadphaseDemo::step() {
    if (timeline.at_end()) { // They hold still while the timeline is in use.
        options_.time = std::fmod(options_.time + step_seconds, longest_flight);
    }
}

Aabb BroadphaseDemo::region() const {
    return Aabb::around(Swarm::arena.center() + Vec3(2, 0, 2), Vec3(4 * swarm_.radius()));
}

void BroadphaseDemo::tell_build_and_query() {
    // Two traces, so that a long build does not crowd out the query.
    TreeTrace build(8000);
    TreeTrace query(8000);
    std::vector<ObjectId> found;
    structure_->update(swarm_.boxes(), build);
    structure_->find_in(region(), found, query);
    const Wording wording{
        "the query's box",
        "Sphere",
        "is in the query's box",
        "is not in the query's box",
        Wording::Measure::none,
        std::array{"list", "cell", "node", "node", "column"}[static_cast<std::size_t>(options_.setup.method)]};
    Steps steps = narrate(build, wording);
    steps.push_back(step_saying(Tone::candidate,
                                "The structure is ready. Now a query looks for the spheres in this box.",
                                transformed(region(), {})));
    std::ranges::move(narrate(query, wording), std::back_inserter(steps));
    steps.push_back(step_saying(
        Tone::hit, fmt::format("The query finds {}. Play the timeline to see the structure built, and then searched.",
                               found.size())));
    timeline.show(std::move(steps), build.dropped() + query.dropped());
}

void BroadphaseDemo::update() {
    const Setup& setup = options_.setup;
    const bool is_new = built_for_ != setup;
    if (is_new) {
        swarm_ = Swarm(static_cast<std::size_t>(setup.objects), world_.level().seed);
        structure_ = make_structure(is_declined() ? Method::tree : setup.method, swarm_);
        built_for_ = setup;
    }
    swarm_.move_to(options_.time);
    if ((std::exchange(was_at_end_, timeline.at_end()) && !timeline.at_end()) || is_new) {
        tell_build_and_query();
    }
    seconds_ = timed([&] {
        structure_->update(swarm_.boxes());
        counters_ = structure_->find_pairs(touching_);
        keep_touching(swarm_, touching_);
    });
}

void BroadphaseDemo::draw_tests(const Canvas& canvas, Sketch sketch) {
    TreeTrace trace(100'000);
    std::vector<ObjectPair> pairs;
    structure_->find_pairs(pairs, trace);
    const std::size_t stride = 1 + 2 * trace.events().size() / canvas.budget.strokes;
    is_thinned_ = is_thinned_ || stride > 1;
    for (std::size_t i = 0; i < trace.events().size(); i += stride) {
        sketch.line(swarm_.sphere(trace.events()[i].id).center, swarm_.sphere(trace.events()[i].other).center,
                    faded(rgb(0xFF2B2B), stride > 1 ? 0.45F : 0.9F), 1.5F);
    }
}

void BroadphaseDemo::draw(const Canvas& canvas) {
    const Sketch sketch = on_stage(canvas);
    sketch.outline(Swarm::arena, faded(colors::query, 0.7F), 1.5F);

    std::vector<bool> lit(swarm_.size());
    for (const ObjectPair& pair : touching_) {
        lit[pair.low] = lit[pair.high] = true;
    }
    const std::size_t drawn = std::min(swarm_.size(), canvas.budget.instances / 2);
    is_thinned_ = drawn < swarm_.size() || (options_.show_boxes && 24 * drawn > canvas.budget.strokes);
    const bool affords_round = 20 * drawn <= canvas.budget.instances;
    const SharedVisual& ball = affords_round ? world_.assets().sphere : world_.assets().pebble;
    const Vec3 size(swarm_.radius() * (affords_round ? 1 : 1.08F));
    for (std::size_t i = 0; i < drawn; ++i) {
        sketch.model(ball, {swarm_.sphere(i).center, no_rotation, size}, lit[i] ? Style::glow : Style::plain,
                     lit[i] ? colors::hit : rgb(0xD5DCE8));
        if (options_.show_boxes && 24 * i < canvas.budget.strokes) {
            sketch.outline(swarm_.boxes()[i], faded(colors::visited, 0.8F), 1);
        }
    }
    if (!timeline.at_end()) {
        timeline.draw(sketch, canvas.budget.strokes / 16);
        sketch.outline(region(), colors::candidate, 2.5F);
    } else if (options_.show_tests && counters_.item_tests < most_tests_to_draw) {
        draw_tests(canvas, sketch);
    } else {
        is_thinned_ = is_thinned_ || options_.show_tests;
    }
    if (const auto id = static_cast<std::size_t>(options_.suspect); id < swarm_.size()) {
        sketch.outline(swarm_.boxes()[id], colors::candidate, 2.5F);
    }
}

std::string BroadphaseDemo::why_not_text() const {
    const auto id = static_cast<std::size_t>(options_.suspect);
    if (id >= swarm_.size()) {
        return "";
    }
    std::pair nearest{infinity, id};
    for (std::size_t other = 0; other < swarm_.size(); ++other) {
        nearest = other == id ? nearest
                              : std::min(nearest,
                                         {glm::distance(swarm_.sphere(id).center, swarm_.sphere(other).center), other});
    }
    const float apart = nearest.first - 2 * swarm_.radius();
    return apart <= 0 ? fmt::format("Sphere {} touches sphere {}.", id, nearest.second)
                      : fmt::format("Sphere {} is {} clear of its nearest, {}.", id, metres(apart), nearest.second);
}

Json BroadphaseDemo::results() const {
    return {{"objects", swarm_.size()},
            {"pairs", touching_.size()},
            {"pair_tests", counters_.item_tests},
            {"declined", is_declined()}};
}

std::optional<bool> BroadphaseDemo::agrees_with_brute_force() const {
    if (swarm_.size() > most_for_brute_force) {
        return std::nullopt;
    }
    BruteForce brute_force;
    std::vector<ObjectPair> expected;
    brute_force.update(swarm_.boxes());
    brute_force.find_pairs(expected);
    keep_touching(swarm_, expected);
    std::vector<ObjectPair> found = touching_;
    std::ranges::sort(found);
    return found == expected;
}

std::optional<std::string> BroadphaseDemo::as_program() const {
    const std::optional<std::string> boxes = boxes_statement(swarm_.boxes());
    if (!boxes) {
        return std::nullopt;
    }
    const Tuning& tuning = options_.setup.tuning;
    const std::array<std::string, 5> structures{
        "BruteForce structure", fmt::format("UniformGrid structure({})", cpp(tuning.cell_size * 2 * swarm_.radius())),
        fmt::format("KdTree structure({})", cpp(KdTreeSettings{tuning.split})), "BoxTree structure",
        "SweepAndPrune structure"};
    return program({"geometry/overlap.hpp", "spatial/box_tree.hpp", "spatial/kd_tree.hpp",
                    "spatial/sweep_and_prune.hpp", "spatial/uniform_grid.hpp"},
                   fmt::format(R"({}    pg::{};
    structure.update(boxes);
    std::vector<pg::ObjectPair> candidates;
    structure.find_pairs(candidates);
    const auto sphere = [](pg::ObjectId id) {{ return pg::Sphere{{boxes[id].center(), {}}}; }};
    int touching = 0;
    for (const pg::ObjectPair& pair : candidates) {{
        touching += pg::overlap(sphere(pair.low), sphere(pair.high)) ? 1 : 0;
    }}
    print("pairs", touching);
)",
                               *boxes, structures[static_cast<std::size_t>(options_.setup.method)],
                               cpp(swarm_.radius())));
}

} // namespace pg::app
