#include "app/query/program.hpp"

#include "engine/geometry/contains.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace pg::app {
namespace {

/// Capsules that hold every triangle on which the answer can depend.
std::vector<Capsule> surroundings(const Question& question, const Scene& scene, const Filter& filter) {
    Aabb everything;
    for (BodyId id = 0; id < scene.id_limit(); ++id) {
        everything.add(scene.bounds(id));
    }
    const float margin = 1e-3F * max_abs(everything.size());
    if (const auto* cast = std::get_if<RayQuestion>(&question)) {
        const std::optional<SceneRayHit> hit = scene.raycast(cast->ray, filter);
        const float farthest = glm::distance(cast->ray.origin, everything.center()) + glm::length(everything.size());
        return {
            {cast->ray.origin, hit ? hit->point : cast->ray.at(std::min(cast->ray.max_distance, farthest)), margin}};
    }
    std::vector<Capsule> path;
    if (const auto* move = std::get_if<MoveQuestion>(&question)) {
        const float reach = move->shape.radius + glm::length(move->shape.half_axis) + margin;
        SceneTrace trace(std::numeric_limits<std::size_t>::max());
        std::vector<SlideContact> contacts;
        std::ignore = slide(scene, move->shape, move->motion, contacts, trace, filter);
        for (const SceneEvent& event : trace.events()) {
            if (const auto* step = std::get_if<SlideEvent>(&event);
                step != nullptr && move->slides && step->kind != SlideEvent::Kind::deflected) {
                path.push_back({step->from, step->to, reach});
            }
        }
        const std::optional<SceneSweepHit> hit = scene.sweep(move->shape.capsule(), move->motion, filter);
        path.push_back({move->shape.center, move->shape.center + move->motion * (hit ? hit->fraction : 1), reach});
    } else if (const auto* walk = std::get_if<ClearanceRequest>(&question)) {
        ClearanceSettings settings = walk->settings;
        settings.filter = filter;
        ClearanceTrace trace;
        std::ignore = check_clearance(scene, walk->from, walk->to, trace, settings);
        const Vec3 lift = world_up * settings.path_height / 2.0F;
        for (const LinkEvent& link : trace.events()) {
            path.push_back(
                {link.ground.a + lift, link.ground.b + lift, settings.path_height / 2 + 2 * settings.radius + margin});
        }
    } else {
        const Vec3 point = std::get<PointQuestion>(question).point;
        path.push_back({point, point,
                        scene.closest_point(point, infinity, filter).value_or(SceneClosestPoint{}).distance + margin});
    }
    return path;
}

std::string ask(const RayQuestion& question) {
    return fmt::format(R"(    const auto hit = scene.raycast({});
    print("hit", hit.has_value());
    if (hit) {{
        print("distance", hit->distance);
        print("point", hit->point);
        print("normal", hit->normal);
    }}
)",
                       cpp(question.ray));
}

std::string ask(const MoveQuestion& question) {
    const std::string setup = fmt::format("    const pg::CenteredCapsule shape{{{}, {}, {}}}; // Centre, half axis, "
                                          "radius.\n    const pg::Vec3 motion{};\n",
                                          cpp(question.shape.center), cpp(question.shape.half_axis),
                                          cpp(question.shape.radius), cpp(question.motion));
    return setup + (question.slides ? R"(    std::vector<pg::SlideContact> contacts;
    print("center", pg::slide(scene, shape, motion, contacts));
)"
                                    : R"(    const auto hit = scene.sweep(shape.capsule(), motion);
    print("hit", hit.has_value());
    if (hit) {
        print("fraction", hit->fraction);
        print("point", hit->point);
        print("normal", hit->normal);
    }
)");
}

std::string ask(const PointQuestion& question) {
    return fmt::format("    const pg::Vec3 point{};\n", cpp(question.point)) +
           (question.wants_closest ? R"(    if (const auto closest = scene.closest_point(point)) {
        print("distance", closest->distance);
        print("point", closest->point);
    }
)"
                                   : "    print(\"inside\", scene.contains(point).has_value());\n");
}

std::string ask(const ClearanceRequest& request) {
    const ClearanceSettings& s = request.settings;
    return fmt::format(R"(    const pg::ClearanceSettings settings{{
        .method = pg::ClearanceMethod::{}, .link_distance = {}, .path_height = {}, .radius = {}, .step_height = {},
        .probe_above = {}, .probe_below = {}, .least_ground_up = {}, .end_height = {}}};
    const pg::Clearance way = pg::check_clearance(scene, {}, {}, settings);
    print("clear", way.clear());
    if (way.failure) {{
        print("link", way.failure->link);
        print("at", way.failure->at);
    }}
)",
                       clearance_methods()[static_cast<std::size_t>(s.method)].name, cpp(s.link_distance),
                       cpp(s.path_height), cpp(s.radius), cpp(s.step_height), cpp(s.probe_above), cpp(s.probe_below),
                       cpp(s.least_ground_up), cpp(s.end_height), cpp(request.from), cpp(request.to));
}

} // namespace

std::string program(std::initializer_list<std::string_view> headers, std::string_view statements) {
    std::string text = "// Link with ProvingGround::engine, and with ProvingGround::io if a file is read.\n";
    for (const std::string_view header : headers) {
        text += header.empty() ? "" : fmt::format("#include <engine/{}>\n", header);
    }
    return text + R"(
#include <cstdio>

void print(const char* name, double value) { std::printf("%s %.9g\n", name, value); }
void print(const char* name, pg::Vec3 v) { std::printf("%s %.9g %.9g %.9g\n", name, v.x, v.y, v.z); }

int main() {
)" + std::string(statements) +
           "}\n";
}

std::string scene_statements(const std::filesystem::path& file, const ImportSettings& import) {
    return fmt::format(R"(    const pg::ImportSettings import{{pg::UpAxis::{}, pg::Handedness::{}, {}, {}}};
    const auto level = pg::load_level(pg::to_path({}), import);
    if (!level) {{
        std::fprintf(stderr, "%s\n", level.error().message().c_str());
        return 1;
    }}
    scene.add({{pg::share(level->mesh)}});
)",
                       "yzx"[static_cast<std::size_t>(import.up)],
                       import.handedness == Handedness::left ? "left" : "right", cpp(import.scale), cpp(import.height),
                       cpp_string(to_text(file)));
}

std::string scene_statements(const Scene& scene, const Filter& filter, const Question& question) {
    std::set<Part> near;
    std::vector<Part> parts;
    for (const Capsule& capsule : surroundings(question, scene, filter)) {
        scene.overlap(capsule, parts, filter);
        near.insert(parts.begin(), parts.end());
    }
    // Whether a point is inside depends on the whole of a mesh.
    const auto* point = std::get_if<PointQuestion>(&question);
    const bool whole_meshes = point != nullptr && !point->wants_closest;
    std::string text = "    // What is near the query.\n";
    for (BodyId id = 0; id < scene.id_limit(); ++id) {
        const Body& body = scene.body(id);
        const auto add_body = [&]<class Kind>(const Kind& shape) -> std::string {
            if constexpr (std::is_same_v<Kind, SharedMesh>) {
                if (whole_meshes) {
                    return contains(scene.bounds(id), point->point) ? "pg::share(" + cpp(shape->mesh()) + ")" : "";
                }
                Mesh piece;
                for (auto part = near.lower_bound({id, 0}); part != near.end() && part->body == id; ++part) {
                    const Triangle triangle = shape->mesh().triangle(part->triangle.value_or(0));
                    const auto first = static_cast<std::uint32_t>(piece.vertices.size());
                    piece.vertices.insert(piece.vertices.end(), {triangle.a, triangle.b, triangle.c});
                    piece.triangles.push_back({first, first + 1, first + 2});
                }
                return piece.triangles.empty() ? "" : "pg::share(" + cpp(piece) + ")";
            } else {
                return cpp(shape);
            }
        };
        if (const std::string shape = (body.layers & filter.layers) != 0 ? std::visit(add_body, body.shape) : "";
            !shape.empty()) {
            text += fmt::format("    scene.add({{{}{}}});\n", shape,
                                body.transform == Transform{} ? "" : ", " + cpp(body.transform));
        }
    }
    return text;
}

std::string program_for(const Question& question, std::string_view scene_statements) {
    const bool reads_file = scene_statements.find("pg::load_level") != std::string_view::npos;
    return program(
        {std::holds_alternative<ClearanceRequest>(question) ? "navigation/clearance.hpp" : "collision/slide.hpp",
         reads_file ? "io/level.hpp" : ""},
        fmt::format("    pg::Scene scene;\n{}\n{}", scene_statements,
                    std::visit([](const auto& one) { return ask(one); }, question)));
}

} // namespace pg::app
