#include "app/demos/containment/containment_steps.hpp"

#include "app/text/format.hpp"
#include "engine/trace/events.hpp"

namespace pg::app {
namespace {

enum class MeshStep : std::uint8_t { bounding_sphere, local_space, ray, crossing, behind, in_front };

const Pseudocode crossings_code{
    "An odd number of crossings means inside: a ray from within leaves once more than it enters.",
    "engine/spatial/mesh_contains.cpp",
    {{"d = distance to the bounding sphere's centre\nif d > radius: return outside", {MeshStep::bounding_sphere}},
     {"p = the point in the mesh's local space", {MeshStep::local_space}},
     {"cast a ray from p along +X; count = 0", {MeshStep::ray}},
     {"for each triangle that it crosses:\n  count += 1", {MeshStep::crossing}},
     {"return on the surface, or count is odd", {Cue::any<Outcome>()}}}};

const Pseudocode planes_code{
    "Inside a convex mesh, a point is behind the plane of every face. A concave mesh breaks that rule.",
    "engine/spatial/mesh_contains.cpp",
    {{"d = distance to the bounding sphere's centre\nif d > radius: return outside", {MeshStep::bounding_sphere}},
     {"p = the point in the mesh's local space", {MeshStep::local_space}},
     {"for each face, height = n·p + d:\n  if height < 0: behind, as it should be", {MeshStep::behind}},
     {"  else: in front of this plane", {MeshStep::in_front}},
     {"return on the surface, or behind them all", {Cue::any<Outcome>()}}}};

Step sphere_step(std::string_view name, const Sphere& sphere, Vec3 point, bool is_within) {
    const Tone tone = is_within ? Tone::visited : Tone::rejected;
    const std::string distance = metres(glm::distance(sphere.center, point));
    return {MeshStep::bounding_sphere,
            tone,
            fmt::format("{}: the point is {} its bounding sphere, {}.", name, is_within ? "within" : "beyond",
                        is_within ? "so the mesh must be tested" : "so it is outside the mesh too"),
            fmt::format("{} {} {}", distance, is_within ? "<" : ">", metres(sphere.radius)),
            (sphere.center + point) * 0.5F,
            [=](const Sketch& sketch, bool is_current) {
                const Pen pen(tone, is_current);
                sketch.outline(sphere, pen.color, pen.width);
                if (is_current) {
                    sketch.line(sphere.center, point, pen.color, 3);
                    sketch.dot(sphere.center, pen.color, 7);
                }
            }};
}

Step local_space_step(std::string_view name, const Transform& transform, Vec3 local) {
    const std::array way{transform.position, transform.to_world({local.x, 0, 0}),
                         transform.to_world({local.x, local.y, 0}), transform.to_world(local)};
    return {MeshStep::local_space,
            Tone::visited,
            fmt::format("{}: move the one point into the mesh's space, and not every triangle out of it.", name),
            "p = " + vector_text(local),
            way.back(),
            while_current([way](const Sketch& sketch) {
                sketch.arrow(way[0], way[1], colors::x_axis, 4);
                sketch.arrow(way[1], way[2], colors::y_axis, 4);
                sketch.arrow(way[2], way[3], colors::z_axis, 4);
                sketch.knob(way[0], colors::query, 8);
                sketch.label(way[0], "the mesh's origin");
            })};
}

/// Adds a step for each crossing. They are sorted along the ray for the viewer; the count does not depend on the order.
void add_crossings(Steps& steps, const PlacedMesh& mesh, const Transform& transform, Vec3 local,
                   std::span<const TreeEvent> events) {
    const Vec3 from = transform.to_world(local);
    const Vec3 along = transform.rotation * world_right;
    const Sphere sphere = mesh.bounding_sphere();
    const Vec3 to = from + along * (glm::dot(sphere.center - from, along) + 1.05F * sphere.radius);
    steps.push_back({MeshStep::ray, Tone::visited, "Cast a ray from the point, in any one direction.", "count = 0", to,
                     [=](const Sketch& sketch, bool /*is_current*/) { sketch.arrow(from, to, colors::query, 3); }});

    std::vector<TreeEvent> crossings;
    std::ranges::copy_if(events, std::back_inserter(crossings),
                         [](const TreeEvent& event) { return event.kind == TreeEvent::Kind::item_accepted; });
    std::ranges::sort(crossings, {}, &TreeEvent::value);
    Vec3 previous = from;
    for (std::size_t count = 1; count <= crossings.size(); ++count) {
        const Triangle face = mesh.triangle(crossings[count - 1].id);
        const Vec3 at = transform.to_world(local + world_right * crossings[count - 1].value);
        const bool leaves = glm::dot(face.normal(), along) > 0;
        const std::string mark = fmt::format("{} {}", count, leaves ? "out" : "in");
        steps.push_back({MeshStep::crossing, Tone::candidate,
                         fmt::format("Crossing {}: the ray {} the mesh.", count, leaves ? "leaves" : "enters"), mark,
                         at, [=](const Sketch& sketch, bool is_current) {
                             sketch.glass(face, colors::candidate, is_current ? 0.55F : 0.2F, is_current ? 3 : 1);
                             sketch.knob(at, colors::candidate, 9);
                             if (leaves) {
                                 sketch.line(previous, at, colors::hit, 6);
                             }
                             if (!is_current) {
                                 sketch.label(at, mark, colors::candidate);
                             }
                         }});
        previous = at;
    }
}

void draw_face_plane(const Sketch& sketch, const Triangle& face, Vec3 point) {
    const Vec3 foot = point - face.normal() * glm::dot(face.normal(), point - face.a);
    sketch.plane((foot + face.center()) * 0.5F, face.normal(), glm::distance(foot, face.center()) / 2 + 1.6F,
                 colors::rejected, 0.2F);
    sketch.glass(face, colors::rejected, 0.7F, 3);
    sketch.arrow(foot, point, colors::rejected, 3.5F);
}

/// Adds a step for each plane that the point is in front of, and one for each run of planes that it is behind.
void add_planes(Steps& steps, const PlacedMesh& mesh, Vec3 point, std::span<const TreeEvent> events) {
    std::vector<Triangle> behind;
    const auto end_run = [&] {
        if (!behind.empty()) {
            const std::string count = counted(behind.size(), "plane");
            steps.push_back(
                {MeshStep::behind, Tone::visited, fmt::format("The point is behind the next {}.", count),
                 "behind " + count, behind.front().center(), [faces = behind](const Sketch& sketch, bool is_current) {
                     for (const Triangle& face : faces) {
                         sketch.glass(face, colors::visited, is_current ? 0.6F : 0.1F, is_current ? 2.5F : 1);
                     }
                 }});
        }
        behind.clear();
    };
    for (const TreeEvent& event : events) {
        const Triangle face = mesh.triangle(event.id);
        if (event.kind == TreeEvent::Kind::item_accepted) {
            behind.push_back(face);
            continue;
        }
        end_run();
        steps.push_back(
            {MeshStep::in_front, Tone::rejected,
             fmt::format("The point is in front of the plane of triangle {}, which says outside.", event.id),
             metres(glm::dot(face.normal(), point - face.a)) + " in front", face.center(),
             [face, point](const Sketch& sketch, bool is_current) {
                 if (is_current) {
                     draw_face_plane(sketch, face, point);
                 } else {
                     sketch.glass(face, colors::rejected, 0.14F, 1);
                 }
             }});
    }
    end_run();
}

} // namespace

const Pseudocode& containment_code(ContainmentTest test) {
    return test == ContainmentTest::general ? crossings_code : planes_code;
}

std::string verdict_text(const Containment& found) {
    const char* verdict = found.inside ? "inside" : "outside";
    switch (found.decided_by) {
    case Containment::Stage::bounding_sphere: return "outside, by the bounding sphere";
    case Containment::Stage::surface: return "on the surface, which is inside";
    case Containment::Stage::crossings:
        return fmt::format("{}, by {}{}", verdict, counted(found.count, "crossing"),
                           found.inside && found.count % 2 == 0 ? " of parts that overlap" : "");
    case Containment::Stage::planes: break;
    }
    return fmt::format("{}, in front of {}", verdict, counted(found.count, "plane"));
}

Steps containment_steps(std::string_view name, const MeshTree& tree, const Transform& transform, Vec3 point,
                        ContainmentTest test) {
    const PlacedMesh mesh(tree, transform);
    Trace trace;
    const Containment found = contains(mesh, point, test, &trace);
    const std::vector<TreeEvent> events = trace.events_of<TreeEvent>();
    const bool is_within = found.decided_by != Containment::Stage::bounding_sphere;
    Steps steps{sphere_step(name, mesh.bounding_sphere(), point, is_within)};
    if (is_within) {
        steps.push_back(local_space_step(name, transform, found.local_point));
    }
    if (found.decided_by == Containment::Stage::crossings) {
        add_crossings(steps, mesh, transform, found.local_point, events);
    } else if (found.decided_by == Containment::Stage::planes) {
        add_planes(steps, mesh, point, events);
    }

    std::optional<Triangle> misleading;
    if (found.inside != contains(mesh, point).inside && found.count > 0) {
        const TreeEvent farthest = std::ranges::max(events, {}, &TreeEvent::value);
        misleading = mesh.triangle(farthest.id);
    }
    const std::string verdict = fmt::format("{}: {}", name, verdict_text(found));
    const Vec3 top(mesh.bounds().min.x, mesh.bounds().max.y, mesh.bounds().center().z);
    const Color color = misleading ? colors::rejected : color_of(found.inside ? Tone::hit : Tone::neutral);
    steps.push_back(outcome_step(
        found.inside,
        verdict +
            (misleading ? ". That is wrong: the plane of a face elsewhere cuts through this part of the mesh." : "."),
        found.inside ? "inside" : "outside", {}, [=](const Sketch& sketch, bool /*is_current*/) {
            sketch.label(top, verdict + (misleading ? ". Wrong!" : ""), color);
            if (misleading) {
                draw_face_plane(sketch, *misleading, point);
                sketch.label(misleading->center(), "This face's plane misleads it", color);
            }
        }));
    return steps;
}

} // namespace pg::app
