#include "app/demos/shapes/pair_test.hpp"
#include "app/text/format.hpp"
#include "app/timeline/convex_steps.hpp"
#include "app/timeline/tree_code.hpp"

namespace pg::app {
namespace {

const Pseudocode& gap_to_mesh() {
    static const Pseudocode lines{code::gap_in_scene.idea,
                                  "engine/spatial/placed_mesh.cpp",
                                  {code::gap_in_scene.lines.begin() + 1, code::gap_in_scene.lines.end()}};
    return lines;
}

std::optional<MovingSolid> as_moving_solid(const Piece& piece) {
    if (const auto* round = std::get_if<MovingPiece>(&piece)) {
        return MovingSolid{round->body, round->motion};
    }
    const auto* solid = std::get_if<MovingSolid>(&piece);
    return solid != nullptr ? std::optional(*solid) : std::nullopt;
}

PairOutcome cast_outcome(const MovingSolid& moving_shape, const auto& obstacle, Trace& trace) {
    const std::optional<SweepHit> hit = sweep(moving_shape.body, moving_shape.motion, obstacle, &trace);
    return hit ? PairOutcome{true,       fmt::format("Touches: {}", name_of(hit->feature.kind)),
                             hit->point, hit->normal,
                             "fraction", hit->fraction}
               : PairOutcome{false, "No contact"};
}

PairOutcome gap_outcome(const ConvexShape& shape, const auto& obstacle, Trace& trace) {
    const ClosestPoints closest =
        std::optional<ClosestPoints>(closest_points(shape, obstacle, &trace)).value_or(ClosestPoints{});
    if (const auto contact = penetration(shape, obstacle)) {
        return {true, "Overlap", contact->point, contact->normal, "depth", contact->depth};
    }
    return {false, "Apart", closest.point, std::nullopt, "distance", closest.distance, {{closest.from, closest.point}}};
}

} // namespace

std::optional<PairOutcome> test_by_gjk(const Piece& first, const Piece& second) {
    const std::optional<MovingSolid> moving_shape = as_moving_solid(first);
    const std::optional<ConvexShape> shape = moving_shape ? moving_shape->body : as_convex(first);
    const std::optional<ConvexShape> obstacle = as_convex(second);
    const auto* mesh = std::get_if<MeshPiece>(&second);
    if (!shape || (!obstacle && mesh == nullptr)) {
        return std::nullopt;
    }
    Trace trace;
    const auto ask = [&](const auto& against) {
        return moving_shape ? cast_outcome(*moving_shape, against, trace) : gap_outcome(*shape, against, trace);
    };
    const Vec3 motion = moving_shape ? moving_shape->motion : Vec3(0);
    PairOutcome outcome;
    if (obstacle) {
        outcome = ask(*obstacle);
        outcome.code = moving_shape ? &code::convex_cast : &code::gjk_and_epa;
        outcome.search.steps = steps_for(trace, {*shape, *obstacle, motion});
    } else {
        outcome = ask(mesh->placed());
        outcome.code = moving_shape ? &code::sweep_mesh : &gap_to_mesh();
        outcome.search = TreeSteps(moving_shape ? sweep_wording : gap_wording,
                                   {{center_of(*shape), motion}, motion, ShapeFrame::of(*shape)});
        outcome.search.add(trace, mesh->tree->mesh(), mesh->transform);
        outcome.search.steps.push_back(outcome_step(outcome.yes, outcome.verdict + ".", outcome.summary(),
                                                    outcome.point.value_or(mesh->transform.position)));
    }
    outcome.is_by_gjk = true;
    return outcome;
}

} // namespace pg::app
