#include "app/demos/navmesh/bake_steps.hpp"

#include "app/text/format.hpp"

namespace pg::app {
namespace {

/// With more lines than this, a software renderer is slow.
constexpr std::size_t max_lines = 12'000;

} // namespace

const Pseudocode BakeSteps::code{
    "Find where the character can stand, walk it between those places, and outline where it gets to.",
    "engine/bake/tile_bake.cpp",
    {{"cast a ray down at each point of a grid", {Stage::samples}},
     {"drop ground that is too steep,", {Stage::slope}},
     {"  or is inside a closed solid,", {Stage::solids}},
     {"  or has too little headroom,", {Stage::headroom}},
     {"  or is too near a wall", {Stage::walls}},
     {"walk the character to each neighbour", {Stage::walks}},
     {"  where in doubt, add samples between", {Stage::refined}},
     {"join the places where it was stopped", {Stage::traced}},
     {"simplify that outline", {Stage::simplified}},
     {"cut the surface into convex polygons", {Stage::polygons}}}};

BakeSteps::BakeSteps(const Scene& scene, const BakeSettings& settings, const Aabb& box, const Filter& filter,
                     PolygonId polygons, std::function<void(const Sketch&)> draw_mesh)
    : settings_(settings), stages_(bake_stages(scene, settings, box, filter)), polygons_(polygons),
      draw_mesh_(std::move(draw_mesh)) {
    const auto is_outside = [&](Vec3 point) { return glm::clamp(point, box.min, box.max) != point; };
    std::erase_if(stages_.samples, [&](const BakeStages::Sample& sample) { return is_outside(sample.at); });
    std::erase_if(stages_.walks, [&](const BakeStages::Walk& walk) { return is_outside(walk.feet.a); });
    std::erase_if(stages_.refined, is_outside);
    for (std::vector<Segment>* outline : {&stages_.traced, &stages_.simplified}) {
        std::erase_if(*outline, [&](const Segment& side) { return is_outside(side.a) && is_outside(side.b); });
    }
    const float half = 0.3F * settings.cell_size;
    Mesh squares;
    for (const BakeStages::Sample& sample : stages_.samples) {
        const auto first = static_cast<std::uint32_t>(squares.vertices.size());
        for (const Vec2 corner : {Vec2(-1, -1), Vec2(-1, 1), Vec2(1, 1), Vec2(1, -1)}) {
            squares.vertices.push_back(sample.at + Vec3(corner.x, 0, corner.y) * half);
        }
        squares.triangles.insert(squares.triangles.end(),
                                 {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
    }
    squares_ = share(std::move(squares));
}

Removal BakeSteps::removal_by(Stage stage) {
    switch (stage) {
    case Stage::samples: return Removal::no_ground;
    case Stage::slope: return Removal::too_steep;
    case Stage::solids: return Removal::inside_solid;
    case Stage::headroom: return Removal::too_low;
    case Stage::walls: return Removal::eroded;
    default: return Removal::simplified;
    }
}

std::pair<std::string, std::string> BakeSteps::words_for(Stage stage) const {
    const Agent& agent = settings_.body;
    const auto count = [](std::ptrdiff_t number) { return grouped(static_cast<std::size_t>(number)); };
    const std::string removed =
        count(std::ranges::count(stages_.samples, removal_by(stage), &BakeStages::Sample::removal)) + " removed";
    switch (stage) {
    case Stage::samples:
        return {fmt::format("A ray goes down through the level every {}. Each surface that it meets may be ground.",
                            metres(settings_.cell_size)),
                counted(stages_.samples.size(), "sample")};
    case Stage::slope:
        return {
            fmt::format("The character cannot stand on a face that is steeper than {}.", degrees_text(agent.max_slope)),
            removed};
    case Stage::solids: return {"A ray also meets the floor inside a solid, where nobody can stand.", removed};
    case Stage::headroom:
        return {fmt::format("The character needs its height, {}, free above the ground.", metres(agent.height)),
                removed};
    case Stage::walls:
        return {fmt::format("Its capsule must fit too, so its centre stays a radius, {}, from every wall.",
                            metres(agent.radius)),
                removed};
    case Stage::walks:
        return {"The character controller itself walks from each sample to its neighbours, until a wall or a drop "
                "stops it.",
                count(std::ranges::count(stages_.walks, true, &BakeStages::Walk::is_stopped)) + " stopped"};
    case Stage::refined:
        return {"Where two stops face each other, a passage may lead on between them, so more samples are taken there.",
                counted(stages_.refined.size(), "sample")};
    case Stage::traced:
        return {"The stops are joined into an outline. The character's centre can be anywhere inside it.",
                counted(stages_.traced.size(), "corner")};
    case Stage::simplified:
        return {"The outline keeps only the corners that it needs. It may move away from a wall, but not into one.",
                counted(stages_.simplified.size(), "corner")};
    case Stage::polygons: break;
    }
    return {"The surface is cut into convex polygons. Within one, a straight line is always walkable.",
            counted(polygons_, "polygon")};
}

SharedVisual BakeSteps::samples_after(Stage stage) const {
    SharedVisual& visual = visuals_[static_cast<std::size_t>(stage)];
    if (!visual) {
        std::vector<PackedColor> paint;
        for (const BakeStages::Sample& sample : stages_.samples) {
            Color color = colors::visited;
            if (sample.removal <= removal_by(stage)) {
                color = sample.removal == removal_by(stage) ? colors::rejected : Color(0);
            }
            paint.insert(paint.end(), 2, packed(color));
        }
        visual = std::make_shared<const Visual>(Visual{squares_, std::move(paint)});
    }
    return visual;
}

void BakeSteps::draw_walks(const Sketch& sketch, bool shows_all) const {
    for (const BakeStages::Walk& walk : std::span(stages_.walks).first(std::min(stages_.walks.size(), max_lines))) {
        if (walk.is_stopped || shows_all) {
            const Color color = walk.is_stopped ? colors::rejected : colors::visited;
            sketch.line(walk.feet.a, walk.feet.b, faded(color, shows_all ? 0.9F : 0.55F), walk.is_stopped ? 1.8F : 1);
        }
    }
}

void BakeSteps::draw(const Sketch& sketch, Stage stage) const {
    if (stage <= Stage::walls) {
        sketch.model(samples_after(stage), {}, Style::glow);
    } else if (stage <= Stage::traced) {
        draw_walks(sketch, stage == Stage::walks);
    } else if (stage == Stage::polygons) {
        draw_mesh_(sketch);
    }
    // The floor inside a solid is hidden, so some of it is marked with dots that show through.
    const std::size_t stride = 1 + 2 * (stages_.samples.size() / 6000);
    for (std::size_t i = 0; stage == Stage::solids && i < stages_.samples.size(); i += stride) {
        if (stages_.samples[i].removal == Removal::inside_solid) {
            sketch.knob(stages_.samples[i].at, colors::rejected, 3);
        }
    }
    for (std::size_t i = 0; stage == Stage::refined && i < std::min(stages_.refined.size(), max_lines); ++i) {
        sketch.dot(stages_.refined[i], colors::candidate, 5);
    }
    if (stage == Stage::traced || stage == Stage::simplified) {
        for (const Segment& side : stage == Stage::traced ? stages_.traced : stages_.simplified) {
            sketch.line(side.a, side.b, colors::candidate, 2.5F);
            if (stage == Stage::simplified) {
                sketch.dot(side.a, colors::candidate, 6);
            }
        }
    }
}

Step BakeSteps::step(std::size_t index) const {
    const auto stage = static_cast<Stage>(index);
    auto [sentence, values] = words_for(stage);
    const Tone later = stage == Stage::polygons ? Tone::hit : Tone::candidate;
    const Tone earlier = stage == Stage::samples ? Tone::visited : Tone::rejected;
    return {stage,
            stage <= Stage::walls ? earlier : later,
            std::move(sentence),
            std::move(values),
            {},
            while_current([this, stage](const Sketch& sketch) { draw(sketch, stage); })};
}

} // namespace pg::app
