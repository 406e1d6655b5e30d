#include "app/timeline/tree_steps.hpp"
#include "app/text/format.hpp"
#include "engine/geometry/bounds.hpp"
#include "engine/geometry/closest.hpp"
#include "engine/geometry/ray.hpp"
#include "engine/motion/orientation.hpp"

#include <fmt/format.h>

namespace pg::app {
namespace {

constexpr std::size_t max_diagram_nodes = 600;

bool continues(const TreeEvent& first, const TreeEvent& next) {
    const bool is_rejection = first.kind == TreeEvent::Kind::node_rejected ||
                              first.kind == TreeEvent::Kind::node_skipped ||
                              first.kind == TreeEvent::Kind::item_rejected;
    return is_rejection && next.kind == first.kind && next.parent == first.parent;
}

std::string measure_text(const Wording& wording, float value) {
    return wording.measure == Wording::Measure::fraction ? "t = " + short_number(value) : metres(value);
}

/// `events` are one box that is opened, or a run of boxes that are ruled out for one reason.
std::string boxes_sentence(std::span<const TreeEvent> events, const Wording& wording) {
    const TreeEvent& first = events.front();
    const std::string count = counted(events.size(), "box", "boxes");
    if (first.kind == TreeEvent::Kind::node_rejected) {
        return fmt::format("{} does not reach {} inside it, so no triangle there needs a test.",
                           capitalised(std::string(wording.query)), count);
    }
    if (first.kind == TreeEvent::Kind::node_skipped) {
        return fmt::format("Skip {}: the best answer so far is nearer than anything there.", count);
    }
    return first.depth == 0 ? "Start at the root: the box that holds all of this shape's triangles."
                            : fmt::format("Open the next box that {} reaches, {} below the root.", wording.query,
                                          counted(first.depth, "level"));
}

std::string boxes_values(std::span<const TreeEvent> events) {
    const TreeEvent& first = events.front();
    if (first.kind == TreeEvent::Kind::node_entered) {
        return first.depth == 0 ? "the root" : fmt::format("a box of level {}", first.depth);
    }
    return counted(events.size(), "box", "boxes") +
           (first.kind == TreeEvent::Kind::node_rejected ? " ruled out" : " too far");
}

std::shared_ptr<const TestSetup> setup_against(const Body& body, TestSetup setup) {
    const auto frame_of = []<class Kind>(const Kind& shape) {
        if constexpr (std::is_constructible_v<ShapeFrame, Kind>) {
            return ShapeFrame(shape);
        } else {
            return ShapeFrame::of(shape);
        }
    };
    if (const std::optional<ConvexShape> shape = world_shape(body)) {
        setup.second = std::visit(frame_of, *shape);
    }
    return std::make_shared<const TestSetup>(std::move(setup));
}

std::string slide_values(const SlideEvent& event) {
    const std::string length = metres(glm::distance(event.from, event.to));
    switch (event.kind) {
    case SlideEvent::Kind::freed: return "pushed out " + length;
    case SlideEvent::Kind::deflected:
        return fmt::format("{} left, {}", metres(glm::length(event.allowed)), counted(event.surfaces, "plane"));
    case SlideEvent::Kind::touched: return "touches after " + length;
    case SlideEvent::Kind::arrived: return "moves the last " + length;
    case SlideEvent::Kind::stopped: break;
    }
    return "no way forward";
}

void draw_slide(const Sketch& sketch, const SlideEvent& event, const ShapeFrame& moving_shape, bool is_current) {
    const Pen pen(tone_of(event.kind), is_current);
    for (const Plane& plane : event.planes) {
        sketch.plane(plane.point, plane.normal, 1.8F * moving_shape.radius,
                     faded(colors::candidate, is_current ? 1 : 0.3F), 0.25F);
        sketch.arrow(plane.point, plane.point + plane.normal * 1.5F * moving_shape.radius, pen.color, 2);
    }
    const bool is_deflection = event.kind == SlideEvent::Kind::deflected;
    if (is_deflection && is_current) {
        sketch.arrow(event.from, event.to, colors::query, 2);
        sketch.dashes(event.to, event.from + event.allowed, colors::muted, 1.5F);
        sketch.arrow(event.from, event.from + event.allowed, colors::candidate, 4);
    } else if (!is_deflection) {
        sketch.line(event.from, event.to, colors::hit, 4);
    }
    if (is_current) {
        sketch.in({(is_deflection ? event.from : event.to) - moving_shape.center})
            .glass(moving_shape.moving_shape(), pen.color, 0.35F, 2);
    }
}

} // namespace

Step step_for(const SlideEvent& event, const ShapeFrame& moving_shape) {
    return {event.kind,
            tone_of(event.kind),
            sentence_for(event),
            slide_values(event),
            event.kind == SlideEvent::Kind::deflected ? event.from + event.allowed : event.to,
            [event, moving_shape](const Sketch& sketch, bool is_current) {
                draw_slide(sketch, event, moving_shape, is_current);
            }};
}

Vec3 TreeSteps::anchor_in(const OrientedBox& box) const {
    const Ray& ray = setup_.ray;
    const std::optional<RayHit> entry = intersect(ray, box);
    const Vec3 near = entry ? entry->point : ray.origin;
    const Transform space{box.center, box.rotation};
    return space.to_world(glm::clamp(space.to_local(near), -box.half_size, box.half_size));
}

void TreeSteps::add_body(const BodyEvent& event, const Scene& scene, const BodyNamer& name) {
    const Tone tone = event.kind == BodyEvent::Kind::entered ? Tone::visited : Tone::rejected;
    const OrientedBox box = transformed(scene.bounds(event.body), {});
    steps.push_back({event.kind, tone, sentence_for(event, name), name({event.body}), anchor_in(box),
                     while_current([box, tone](const Sketch& sketch) { sketch.outline(box, color_of(tone), 3); })});
}

void TreeSteps::add_nodes(std::span<const TreeEvent> events, const Transform& transform) {
    const TreeEvent& first = events.front();
    const Tone tone = tone_of(first.kind);
    std::vector<OrientedBox> boxes;
    for (const TreeEvent& event : events) {
        boxes.push_back(transformed(event.bounds, transform));
        const auto parent = decision_of_.find(event.parent);
        if (decisions_.size() < max_diagram_nodes) {
            decision_of_[event.id] = decisions_.size();
            decisions_.push_back({parent != decision_of_.end() ? std::optional(parent->second) : std::nullopt,
                                  boxes.back(), steps.size(), tone});
        }
    }
    const bool is_opened = first.kind == TreeEvent::Kind::node_entered;
    const auto from_query = [&](const OrientedBox& box) { return glm::distance(anchor_in(box), setup_.ray.origin); };
    const Vec3 anchor = anchor_in(std::ranges::min(boxes, {}, from_query));
    steps.push_back({first.kind, tone, boxes_sentence(events, wording_), boxes_values(events), anchor,
                     [boxes, tone, is_opened](const Sketch& sketch, bool is_current) {
                         for (const OrientedBox& box : boxes) {
                             if (is_current) {
                                 sketch.glass(box, color_of(tone), 0.13F, is_opened ? 3 : 2);
                             } else {
                                 sketch.outline(box, faded(color_of(tone), is_opened ? 0.6F : 0.14F),
                                                is_opened ? 1.4F : 1);
                             }
                         }
                     }});
}

void TreeSteps::add_triangles(std::span<const TreeEvent> events, const Mesh& mesh, const Transform& transform) {
    const TreeEvent& first = events.front();
    const Tone tone = tone_of(first.kind);
    std::vector<Triangle> triangles;
    for (const TreeEvent& event : events) {
        triangles.push_back(transformed(mesh.triangle(event.id), transform));
    }
    const bool is_missed = first.kind == TreeEvent::Kind::item_rejected;
    if (shows_edge_signs && !is_missed) {
        Trace signs;
        std::ignore = intersect(setup_.ray, triangles.front(), Sides::both, &signs);
        EdgeSigns seen{steps.size(), triangles.front()};
        const auto setup =
            std::make_shared<const TestSetup>(TestSetup{.ray = setup_.ray, .second = ShapeFrame(triangles.front())});
        for (const GeometryEvent& event : signs.events_of<GeometryEvent>()) {
            if (event.step == GeometryStep::triangle_weight) {
                steps.push_back(step_for(event, setup));
                seen.weights[event.index] = static_cast<float>(event.value);
            }
        }
        edge_signs_.push_back(seen);
    }
    if (const auto leaf = last_opened_; leaf && tone == Tone::hit) {
        decisions_.push_back({leaf, transformed(first.bounds, transform), steps.size(), tone});
    }
    const bool has_measure = !is_missed && wording_.measure != Wording::Measure::none;
    steps.push_back({first.kind, tone,
                     events.size() > 1 ? fmt::format("This box is a leaf: it holds triangles. Each of these {} {}.",
                                                     events.size(), wording_.rejected)
                                       : sentence_for(first, wording_),
                     is_missed ? counted(events.size(), "triangle") + " ruled out"
                               : fmt::format("triangle {}{}", first.id,
                                             has_measure ? ": " + measure_text(wording_, first.value) : ""),
                     triangles.front().center(), [triangles, tone](const Sketch& sketch, bool is_current) {
                         // Only the last step shows the answer, so earlier hits are left as candidates.
                         const Pen pen(tone == Tone::hit && !is_current ? Tone::candidate : tone, is_current);
                         for (const Triangle& triangle : triangles) {
                             sketch.glass(triangle, pen.color, is_current || tone != Tone::rejected ? 0.45F : 0.08F,
                                          is_current ? 2.5F : 1);
                         }
                     }});
}

void TreeSteps::add(const Trace& trace, const Mesh& mesh, const Transform& transform) {
    add_tree(trace.events_of<TreeEvent>(), mesh, transform);
}

void TreeSteps::add_tree(std::span<const TreeEvent> events, const Mesh& mesh, const Transform& transform) {
    for (std::span<const TreeEvent> rest = events; !rest.empty();) {
        const TreeEvent& first = rest.front();
        const std::span<const TreeEvent> run(
            rest.begin(), std::find_if_not(rest.begin() + 1, rest.end(),
                                           [&](const TreeEvent& next) { return continues(first, next); }));
        if (first.is_about_node()) {
            if (first.parent == no_node) {
                decision_of_.clear();
            }
            add_nodes(run, transform);
            const auto opened = decision_of_.find(first.id);
            last_opened_ = opened != decision_of_.end() ? std::optional(opened->second) : std::nullopt;
        } else {
            add_triangles(run, mesh, transform);
        }
        rest = rest.subspan(run.size());
    }
}

void TreeSteps::add(const Trace& trace, const Scene& scene, const BodyNamer& name) {
    BodyId body = 0;
    std::vector<TreeEvent> in_mesh;
    const auto end_mesh = [&] {
        if (in_mesh.empty()) {
            return;
        }
        if (only_body.value_or(body) == body) {
            add_tree(in_mesh, triangles_of(scene.body(body))->mesh(), triangle_transform(scene.body(body)));
        } else {
            steps.back().sentence +=
                fmt::format(" After {}, the answer is not there.", counted(in_mesh.size(), "test"));
        }
        in_mesh.clear();
    };
    for (const Event& event : trace.events()) {
        if (std::holds_alternative<ConvexEvent>(event)) {
            continue; // A convex body is one step: the outcome that follows GJK's events.
        }
        if (const auto* in_tree = std::get_if<TreeEvent>(&event)) {
            in_mesh.push_back(*in_tree);
            continue;
        }
        end_mesh();
        if (const auto* entered = std::get_if<BodyEvent>(&event)) {
            body = entered->body;
            add_body(*entered, scene, name);
        } else if (const auto* closed_form = std::get_if<GeometryEvent>(&event)) {
            steps.push_back(step_for(*closed_form, setup_against(scene.body(body), setup_)));
        } else if (const auto* slid = std::get_if<SlideEvent>(&event)) {
            steps.push_back(step_for(*slid, setup_.first));
        }
    }
    end_mesh();
}

std::optional<Board> TreeSteps::edge_signs_board(const Viewport& scene, float scale, std::size_t position) const {
    const auto after = std::ranges::lower_bound(edge_signs_, position, {}, &EdgeSigns::first_step);
    Board board = Board::below_right(scene, scale, "The triangle, seen along the ray", Inset::size);
    if (after == edge_signs_.begin()) {
        board.write(board.at(Vec2(0.5F)), "None has been hit so far.", colors::muted, Vec2(0.5F));
        return board;
    }
    const auto& [first_step, triangle, weights] = *std::prev(after);

    const Quat to_ray_space = glm::conjugate(look_along(setup_.ray.direction));
    std::array<Vec3, 3> seen{triangle.a, triangle.b, triangle.c};
    std::ranges::transform(seen, seen.begin(),
                           [&](Vec3 corner) { return to_ray_space * (corner - triangle.a) * Vec3(1, -1, 0); });
    const Aabb extent = bounds(Triangle{seen[0], seen[1], seen[2]});
    const auto at = [&](Vec3 point) {
        return board.at(Vec2(0.5F)) +
               Vec2(point - extent.center()) * 76.0F * board.scale / std::max(max_abs(extent.size()), 1e-12F);
    };
    const Vec2 pierced = at(seen[0] * weights[0] + seen[1] * weights[1] + seen[2] * weights[2]);
    for (unsigned corner = 0; corner < 3; ++corner) {
        const Vec2 from = at(seen[(corner + 1) % 3]);
        const Vec2 to = at(seen[(corner + 2) % 3]);
        const bool is_known = first_step + corner < position;
        const Color color = weights[corner] < 0 ? colors::rejected : colors::candidate;
        board.line(from, to, is_known ? color : colors::muted, first_step + corner + 1 == position ? 4 : 2);
        const Vec2 tip = at(seen[corner]);
        board.write(tip + Vec2(unit_or(Vec3(tip - (from + to) * 0.5F, 0), Vec3(0))) * 10.0F * scale,
                    std::string(1, corner_name(corner)), colors::query, Vec2(0.5F));
        if (is_known) {
            const Vec2 middle = (from + to) * 0.5F;
            const Vec3 foot = closest_point(Capsule{Vec3(from, 0), Vec3(to, 0), 0}, Vec3(pierced, 0)).point;
            board.line(pierced, Vec2(foot), faded(color, 0.6F), 1);
            board.write(middle + Vec2(unit_or(Vec3(middle - tip, 0), Vec3(0))) * 20.0F * scale,
                        fmt::format("{:+.2f}", weights[corner]), color, Vec2(0.5F));
        }
    }
    board.dot(pierced, colors::query, 8);
    return board;
}

void TreeSteps::fill(TreeDiagram& diagram, std::size_t position) const {
    diagram.nodes.clear();
    if (decisions_.empty() || decisions_.front().step >= position) {
        return;
    }
    for (const Decision& decision : decisions_) {
        const bool is_current = decision.step + 1 == position;
        const float if_decided = decision.tone == Tone::rejected && !is_current ? 0.35F : 1;
        diagram.nodes.push_back({decision.parent, decision.box,
                                 faded(color_of(decision.tone), decision.step < position ? if_decided : 0),
                                 is_current});
    }
}

} // namespace pg::app
