#include "app/demos/shapes/pieces.hpp"

#include "app/kit/narration.hpp"
#include "app/kit/words.hpp"
#include "app/query/program.hpp"
#include "engine/geometry/contains.hpp"
#include "engine/geometry/overlap.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

struct MovingPiece {
    Capsule body;
    Vec3 motion;
};

struct MeshPiece {
    const MeshTree* tree;
    Transform transform;

    [[nodiscard]] PlacedMesh placed() const { return {*tree, transform}; }
};

using Piece = std::variant<Ray, Vec3, Plane, Sphere, Aabb, OrientedBox, Triangle, MeshPiece, MovingPiece, Cylinder,
                           Capsule, Room>;

Piece second_piece(SecondKind kind, const Pose& pose, const MeshTree& mesh) {
    const Vec3 size = glm::abs(pose.size);
    const Vec3 at = pose.position;
    const Vec3 half_axis = pose.rotation() * world_up * size.y;
    switch (kind) {
    case SecondKind::triangle:
        return transformed(Triangle{{-2, 0, 1}, {2, 0, 1}, {0, 0, -2}}, {at, pose.rotation(), size});
    case SecondKind::sphere: return Sphere{at, size.x};
    case SecondKind::box: return Aabb::around(at, size);
    case SecondKind::oriented_box: return OrientedBox{at, size, pose.rotation()};
    case SecondKind::cylinder: return Cylinder{at - half_axis, at + half_axis, size.x};
    case SecondKind::capsule: return Capsule{at - half_axis, at + half_axis, size.x};
    case SecondKind::plane: return Plane{at, pose.rotation() * world_up};
    case SecondKind::room: return Room{Aabb::around(at, size * 2.0F)};
    case SecondKind::mesh: break;
    }
    return MeshPiece{&mesh, {at, pose.rotation(), glm::max(size * 1.4F, 1e-3F)}};
}

Piece first_piece(const ShapePair& pair, const MeshTree& mesh) {
    const Pose& pose = pair.first;
    const auto as = [&](SecondKind kind) { return second_piece(kind, pose, mesh); };
    switch (pair.first_kind) {
    case FirstKind::ray: return ray_along({pose.position, pair.end});
    case FirstKind::point: return pose.position;
    case FirstKind::plane: return as(SecondKind::plane);
    case FirstKind::sphere: return as(SecondKind::sphere);
    case FirstKind::box: return as(SecondKind::box);
    case FirstKind::oriented_box: return as(SecondKind::oriented_box);
    case FirstKind::triangle: return as(SecondKind::triangle);
    case FirstKind::mesh: return as(SecondKind::mesh);
    case FirstKind::moving_sphere:
        return MovingPiece{{pose.position, pose.position, std::abs(pose.size.x)}, pair.end - pose.position};
    case FirstKind::moving_capsule: break;
    }
    return MovingPiece{std::get<Capsule>(as(SecondKind::capsule)), pair.end - pose.position};
}

// The engine's call for each pair. A pair with no `call` has no test.

auto call(const Ray& ray, const auto& shape, auto& trace) -> decltype(intersect(ray, shape, trace)) {
    return intersect(ray, shape, trace);
}
auto call(const MovingPiece& moving, const auto& shape, auto& trace)
    -> decltype(sweep(moving.body, moving.motion, shape, trace)) {
    return sweep(moving.body, moving.motion, shape, trace);
}
auto call(const Vec3& point, const auto& shape, GeometryTrace& trace) -> decltype(closest_point(shape, point, trace)) {
    return closest_point(shape, point, trace);
}
auto call(const Vec3& point, const PlacedMesh& mesh, TreeTrace& trace) {
    return closest_point(mesh, point, trace).value_or(MeshClosestPoint{});
}
auto call(const Vec3& point, const Plane& plane, GeometryTrace& trace) { return side_of(plane, point, trace); }
auto call(const Vec3& point, const Room& room, GeometryTrace& trace) { return touches_walls(room, point, trace); }
auto call(const Plane& a, const Plane& b, GeometryTrace& trace) { return intersect(a, b, trace); }
auto call(const auto& a, const auto& b, GeometryTrace& trace) -> decltype(overlap(a, b, trace)) {
    return overlap(a, b, trace);
}
auto call(const PlacedMesh& a, const PlacedMesh& b, TreeTrace& trace) {
    std::vector<MeshMeeting> meetings;
    const MeshOverlap how = overlap(a, b, meetings, trace);
    return std::pair(how, meetings);
}

PairOutcome outcome_of(const RayHit& hit) { return {true, "Hit", hit.point, hit.normal, "distance", hit.distance}; }
PairOutcome outcome_of(const SweepHit& hit) {
    return {true,        fmt::format("Touches: {}", name_of(hit.feature.kind)), hit.point, hit.normal, "fraction",
            hit.fraction};
}
PairOutcome outcome_of(const Penetration& found) {
    return {true, "Overlap", std::nullopt, found.normal, "depth", found.depth};
}
PairOutcome outcome_of(const Segment& where) {
    return {.yes = true, .verdict = "They meet", .point = where.a, .lines = {where}};
}
PairOutcome outcome_of(bool touches_wall) {
    return {touches_wall, touches_wall ? "On or beyond a wall" : "Free inside the room"};
}
PairOutcome outcome_of(Side side) {
    return {side != Side::front,
            std::array{"Behind the plane", "On the plane", "In front of the plane"}[static_cast<std::size_t>(side)]};
}

PairOutcome outcome_of(const Line& line) {
    return {.yes = true,
            .verdict = "They share a line",
            .point = line.point,
            .lines = {{line.point - line.direction * 7.0F, line.point + line.direction * 7.0F}}};
}

PairOutcome outcome_of(const ClosestPoint& closest) {
    const bool in_or_on = closest.inside || closest.distance == 0;
    const Vec3 asked = closest.point + closest.normal * (closest.inside ? -closest.distance : closest.distance);
    return {in_or_on,
            in_or_on ? "In or on it" : "Outside; the closest point is marked",
            closest.point,
            closest.normal,
            "distance",
            closest.distance,
            {{asked, closest.point}}};
}

PairOutcome outcome_of(const std::pair<MeshOverlap, std::vector<MeshMeeting>>& found) {
    constexpr std::array verdicts{"Their bounds are apart", "Bounds overlap, triangles do not", "Their surfaces meet",
                                  "The first is inside the second", "The second is inside the first"};
    PairOutcome outcome{.yes = overlapping(found.first),
                        .verdict = verdicts[static_cast<std::size_t>(found.first)],
                        .measure = "meetings",
                        .amount = static_cast<float>(found.second.size())};
    std::ranges::transform(found.second, std::back_inserter(outcome.lines), &MeshMeeting::where);
    return outcome;
}

template <class Value>
PairOutcome outcome_of(const std::optional<Value>& found) {
    return found ? outcome_of(*found) : PairOutcome{false, "No contact"};
}

const auto& for_engine(const auto& piece) { return piece; }
PlacedMesh for_engine(const MeshPiece& piece) { return piece.placed(); }

template <class A, class B>
std::optional<PairOutcome> test_pieces(const A& a, const B& b) {
    std::conditional_t<std::is_same_v<B, MeshPiece>, TreeTrace, GeometryTrace> trace;
    if constexpr (requires { call(for_engine(a), for_engine(b), trace); }) {
        PairOutcome outcome = outcome_of(call(for_engine(a), for_engine(b), trace));
        if constexpr (std::is_same_v<B, MeshPiece>) {
            constexpr Wording meeting_wording{"the other's triangle", "Triangle", "meets it", "does not meet it",
                                              Wording::Measure::none};
            Wording wording = std::is_same_v<A, Ray> ? Wording{} : meeting_wording;
            wording = std::is_same_v<A, MovingPiece> ? sweep_wording : wording;
            outcome.steps =
                narrate(trace, std::is_same_v<A, Vec3> ? closest_wording : wording, &b.tree->mesh(), b.transform);
        } else {
            outcome.steps = narrate(trace);
        }
        return outcome;
    } else {
        return std::nullopt;
    }
}

struct PiecePainter {
    Sketch sketch;
    const SharedVisual& mesh;
    Color color;

    void operator()(const auto& shape) const {
        sketch.solid(shape, faded(color, 0.45F));
        sketch.outline(shape, color, 1.5F);
    }
    void operator()(const Vec3& point) const { sketch.dot(point, colors::query); }
    void operator()(const Ray& ray) const { sketch.arrow(ray.origin, ray.origin + ray.direction, colors::query, 3); }
    void operator()(const Room& room) const { sketch.outline(room.space, color, 2.5F); }
    void operator()(const MeshPiece& piece) const {
        sketch.model(mesh, piece.transform, Style::glass, faded(color, 0.7F));
    }

    void operator()(const Plane& plane) const {
        (*this)(OrientedBox{plane.point, {3.5F, 3.5F, 0}, look_along(plane.normal)});
        sketch.arrow(plane.point, plane.point + plane.normal * 1.5F, color);
    }

    void operator()(const MovingPiece& moving) const {
        const Vec3 middle = (moving.body.a + moving.body.b) * 0.5F;
        (*this)(moving.body);
        sketch.arrow(middle, middle + moving.motion, colors::query);
    }
};

std::string piece_code(const auto& piece) { return cpp(piece); }
std::string piece_code(const Vec3& point) { return "pg::Vec3" + cpp(point); }
std::string piece_code(const Room& room) { return "pg::Room{" + cpp(room.space) + "}"; }
std::string piece_code(const MovingPiece& moving) { return cpp(moving.body); }
std::string piece_code(const MeshPiece& piece) { return "pg::PlacedMesh(tree, " + cpp(piece.transform) + ")"; }

std::string call_code(const ShapePair& pair) {
    constexpr std::string_view if_found = "    const auto found = {};\n    print(\"yes\", found.has_value());\n    if "
                                          "(found) {{\n        print(\"{}\", found->{});\n    }}\n";
    const auto optional_call = [&](std::string_view expression, std::string_view field) {
        return fmt::format(if_found, expression, field, field);
    };
    switch (pair.first_kind) {
    case FirstKind::ray: return optional_call("pg::intersect(a, b)", "distance");
    case FirstKind::plane: return optional_call("pg::intersect(a, b)", "direction");
    case FirstKind::triangle: return optional_call("pg::overlap(a, b)", "a");
    case FirstKind::moving_sphere:
    case FirstKind::moving_capsule:
        return optional_call("pg::sweep(a, " + cpp(pair.end - pair.first.position) + ", b)", "fraction");
    case FirstKind::mesh:
        return "    std::vector<pg::MeshMeeting> meetings;\n    print(\"yes\", pg::overlapping(pg::overlap(a, b, "
               "meetings)));\n";
    case FirstKind::point: break;
    default: return optional_call("pg::overlap(a, b)", "depth");
    }
    if (pair.second_kind == SecondKind::plane || pair.second_kind == SecondKind::room) {
        return pair.second_kind == SecondKind::plane ? "    print(\"distance\", pg::signed_distance(b, a));\n"
                                                     : "    print(\"yes\", pg::touches_walls(b, a));\n";
    }
    return optional_call("std::optional(pg::closest_point(b, a))", "distance");
}

} // namespace

std::optional<PairOutcome> test_pair(const ShapePair& pair, const MeshTree& mesh) {
    return std::visit([](const auto& a, const auto& b) { return test_pieces(a, b); }, first_piece(pair, mesh),
                      second_piece(pair.second_kind, pair.second, mesh));
}

void draw_pair(Sketch sketch, const ShapePair& pair, const SharedVisual& mesh,
               const std::optional<PairOutcome>& outcome) {
    const Piece first = first_piece(pair, *mesh->shape);
    std::visit(PiecePainter{sketch, mesh, colors::visited}, second_piece(pair.second_kind, pair.second, *mesh->shape));
    std::visit(PiecePainter{sketch, mesh, colors::candidate}, first);
    if (const auto* moving = std::get_if<MovingPiece>(&first); moving != nullptr && outcome) {
        sketch.in({moving->motion * (outcome->yes ? outcome->amount : 1)})
            .outline(moving->body, outcome->yes ? colors::hit : colors::muted, 1.5F);
    }
}

std::optional<std::string> pair_program(const ShapePair& pair, const MeshTree& mesh) {
    if (!test_pair(pair, mesh)) {
        return std::nullopt;
    }
    const auto code_of = [](const Piece& piece) {
        return std::visit([](const auto& one) { return piece_code(one); }, piece);
    };
    return program({"geometry/contains.hpp", "geometry/overlap.hpp", "spatial/placed_mesh.hpp"},
                   fmt::format("{}    const auto a = {};\n    const auto b = {};\n{}",
                               pair.second_kind == SecondKind::mesh
                                   ? "    const pg::MeshTree tree(" + cpp(mesh.mesh()) + ");\n"
                                   : "",
                               code_of(first_piece(pair, mesh)),
                               code_of(second_piece(pair.second_kind, pair.second, mesh)), call_code(pair)));
}

} // namespace pg::app
