#include "app/queries/why_not.hpp"
#include "app/text/format.hpp"
#include "engine/geometry/tolerances.hpp"
#include "engine/io/text.hpp"
#include "engine/spatial/placed_mesh.hpp"

#include <fmt/format.h>

namespace pg::app {
namespace {

std::string_view key_of(Verdict::Reason reason) {
    switch (reason) {
    case Verdict::Reason::is_the_answer: return "is_the_answer";
    case Verdict::Reason::masked: return "masked";
    case Verdict::Reason::passes_beside: return "passes_beside";
    case Verdict::Reason::edge_on: return "edge_on";
    case Verdict::Reason::behind_start: return "behind_start";
    case Verdict::Reason::beyond_end: return "beyond_end";
    case Verdict::Reason::moves_along: return "moves_along";
    case Verdict::Reason::another_won: return "another_won";
    case Verdict::Reason::ignored: return "ignored";
    case Verdict::Reason::back_face: return "back_face";
    case Verdict::Reason::apart: return "apart";
    case Verdict::Reason::shallower: return "shallower";
    }
    return {};
}

std::string part_text(const Part& part, const BodyNamer& name) {
    return part.triangle ? fmt::format("triangle {} of {}", *part.triangle, name(part)) : name(part);
}

/// The body's triangle at which the query ends, or else the one nearest to the query's line. With a `name`, only the
/// triangles of sections with that name count.
Part nearest_part(const Scene& scene, BodyId body, std::string_view name, const Query& query) {
    const auto is_named = [&](TriangleId id) {
        const MeshSection* section = scene.section({body, id});
        return section == nullptr || name.empty() || section->name == name || section->group == name;
    };
    const FunctionRef<bool(TriangleId)> triangle_filter = is_named;
    PlacedMesh mesh(*triangles_of(scene.body(body)), triangle_transform(scene.body(body)));
    mesh.triangle_filter = &triangle_filter;
    const Aabb& box = scene.bounds(body);
    const Vec3 start = outline_of(query, scene, 0).line.a;
    const Segment line = outline_of(query, scene, glm::distance(start, box.center()) + glm::length(box.size())).line;
    if (const auto at_end = closest_point(mesh, line.b, 8 * tolerance::rounding * (1 + max_abs(line.b)))) {
        return {body, at_end->triangle};
    }
    const Capsule thin{line.a, line.b, 0};
    // Several faces of a hull can be equally near. Querying it as a solid picks the same face as the scene does.
    if (const std::optional<ConvexShape> hull = world_shape(scene.body(body))) {
        return {body, closest_point(*hull, closest_points(thin, *hull).point).triangle.value_or(0)};
    }
    return {body, closest_points(thin, mesh).value_or(ClosestPoints{}).triangle.value_or(0)};
}

std::string verdict_text(const Verdict& verdict, std::string_view query, bool is_triangle, const BodyNamer& name) {
    const std::string amount = metres(verdict.amount);
    switch (verdict.reason) {
    case Verdict::Reason::is_the_answer: return fmt::format("it is the answer, at {}", amount);
    case Verdict::Reason::masked: return "its layer is masked out";
    case Verdict::Reason::ignored: return "the query ignores it";
    case Verdict::Reason::passes_beside:
        return fmt::format("{} passes {} {}", query, amount,
                           is_triangle && verdict.feature.kind != Feature::Kind::face
                               ? "outside its " + feature_text(verdict.feature)
                               : "from its surface");
    case Verdict::Reason::back_face: return "the ray meets its back, and takes only fronts";
    case Verdict::Reason::edge_on: return "the ray lies in its plane, or it has no area";
    case Verdict::Reason::behind_start: return fmt::format("it is {} behind the origin", amount);
    case Verdict::Reason::beyond_end: return fmt::format("{} ends {} short of it", query, amount);
    case Verdict::Reason::moves_along: return "the shape starts in contact, and moves along it or away";
    case Verdict::Reason::another_won:
        return fmt::format("{} won, {}", part_text(verdict.winner.value_or(Part{}), name),
                           verdict.amount > 0 ? "nearer by " + amount : "as near and with a lower number");
    case Verdict::Reason::apart: return fmt::format("the shape is {} from it", amount);
    case Verdict::Reason::shallower:
        return fmt::format("it overlaps too, but a body has one contact, and {} is {}",
                           part_text(verdict.winner.value_or(Part{}), name),
                           verdict.amount > 0 ? "deeper by " + amount : "as deep and has a lower number");
    }
    return "";
}

} // namespace

std::optional<Reasoning> reason_about(const Query& query, const Scene& scene, const Part& part, const BodyNamer& name) {
    const std::optional<Verdict> verdict = why_not(scene, query, part);
    if (!verdict) {
        return std::nullopt;
    }
    // A name that the user gave is not capitalised.
    const std::string subject =
        part.triangle || scene.name(part.body).empty() ? capitalised(part_text(part, name)) : name(part);
    return Reasoning{
        *verdict, fmt::format("{}: {}.", subject,
                              verdict_text(*verdict, wording_of(query).query, scene.triangle(part).has_value(), name))};
}

Json json_of(const Reasoning& reasoning) {
    const Verdict& verdict = reasoning.verdict;
    return {{"reason", key_of(verdict.reason)},
            {"amount", json_of(verdict.amount)},
            {"point", json_of(verdict.point)},
            {"text", reasoning.text}};
}

std::optional<Part> part_named(std::string_view name, const Scene& scene) {
    if (const std::optional<BodyId> body = scene.find(name)) {
        std::optional<Part> whole(std::in_place); // GCC 12 warns about copying a part that has no triangle.
        whole->body = *body;
        return whole;
    }
    for (BodyId body = 0; body < scene.id_limit() && !name.empty(); ++body) {
        for (const MeshSection& section : scene.body(body).sections) {
            if (section.name == name || section.group == name) {
                return Part{body, section.first};
            }
        }
    }
    return std::nullopt;
}

Result<Part> read_part(const Json& json, const Scene& scene, const Query* query) {
    const auto mesh_of = [&](std::uint64_t body) {
        return body < scene.id_limit() ? triangles_of(scene.body(static_cast<BodyId>(body))) : nullptr;
    };
    const Json named =
        json.is_object()
            ? json
            : Json{{!json.is_string() && scene.id_limit() == 1 && mesh_of(0) != nullptr ? "triangle" : "shape", json}};
    Json shape = named.value("shape", Json(0U));
    const std::string name = shape.is_string() ? shape.get<std::string>() : "";
    if (shape.is_string()) {
        const std::optional<Part> found = part_named(name, scene);
        if (!found) {
            return failure("'why_not' names " + in_quotes(name) + ", and no shape has that name");
        }
        shape = found->body;
    }

    if (!shape.is_number_unsigned() || shape >= scene.id_limit()) {
        return failure(fmt::format(R"('why_not' must name a shape below {}, as in {{"shape": 0, "triangle": 12}})",
                                   scene.id_limit()));
    }
    const MeshTree* mesh = mesh_of(shape.get<std::uint64_t>());
    const bool is_hull = mesh != nullptr && std::holds_alternative<ConvexShape>(scene.body(shape.get<BodyId>()).shape);
    if (mesh != nullptr && query != nullptr && !named.contains("triangle") && !mesh->mesh().triangles.empty()) {
        return nearest_part(scene, shape.get<BodyId>(), name, *query);
    }
    const Json triangle = named.value("triangle", is_hull ? Json(0U) : Json());
    if (mesh != nullptr && (!triangle.is_number_unsigned() || triangle >= mesh->mesh().triangle_count())) {
        return failure(fmt::format("'why_not' must name a triangle of that mesh, from 0 and below {}",
                                   mesh->mesh().triangle_count()));
    }
    return Part{shape.get<BodyId>(), mesh != nullptr ? std::optional(triangle.get<TriangleId>()) : std::nullopt};
}

} // namespace pg::app
