#include "app/demos/shapes/shapes.hpp"

#include "engine/motion/orientation.hpp"

namespace pg::app {

Settings ShapesDemo::settings() {
    constexpr std::string_view size_help = "Half of each side. A round shape's radius is x, and its half length y.";
    return {choice("first", "First", pair_.first_kind,
                   {{"ray", "Ray"},
                    {"point", "Point"},
                    {"plane", "Plane"},
                    {"sphere", "Sphere"},
                    {"box", "Box"},
                    {"oriented_box", "Oriented box"},
                    {"triangle", "Triangle"},
                    {"mesh", "Mesh"},
                    {"moving_sphere", "Moving sphere"},
                    {"moving_capsule", "Moving capsule"}}),
            choice("second", "Second", pair_.second_kind,
                   {{"triangle", "Triangle"},
                    {"sphere", "Sphere"},
                    {"box", "Box"},
                    {"oriented_box", "Oriented box"},
                    {"cylinder", "Cylinder"},
                    {"capsule", "Capsule"},
                    {"plane", "Plane"},
                    {"room", "Room"},
                    {"mesh", "Mesh"}}),
            choice("tool", "Handles", tool_, {{"move", "Move"}, {"turn", "Turn"}, {"size", "Size"}}),
            vector("first_position", "  position", pair_.first.position),
            vector("end", "  end", pair_.end),
            vector("first_degrees", "  degrees", pair_.first.degrees),
            vector("first_size", "  size", pair_.first.size, size_help),
            vector("second_position", "  position", pair_.second.position),
            vector("second_degrees", "  degrees", pair_.second.degrees),
            vector("second_size", "  size", pair_.second.size, size_help)};
}

CameraRig ShapesDemo::opening_view() const { return orbit_around(world_.level().exhibit, {0.2F, 3, 0}, 13, 12, -31); }

void ShapesDemo::handle_pose(Pose& pose) {
    const Quat rotation = pose.rotation();
    if (tool_ == Tool::move) {
        handles_.point(pose.position);
    } else if (tool_ == Tool::turn) {
        const float reach = max_abs(pose.size) + 1.2F;
        Vec3 top = pose.position + rotation * world_up * reach;
        Vec3 front = pose.position - rotation * world_forward * reach;
        if (handles_.grip(top, "Tilt")) {
            pose.degrees = glm::degrees(
                glm::eulerAngles(Quat(rotation * world_up, unit_or(top - pose.position, world_up)) * rotation));
        }
        if (handles_.grip(front, "Turn")) {
            pose.degrees = glm::degrees(glm::eulerAngles(look_along(pose.position - front, rotation * world_up)));
        }
    } else {
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 along = glm::mat3_cast(rotation)[axis];
            if (Vec3 tip = pose.position + along * pose.size[axis]; handles_.grip(tip, std::string(1, "xyz"[axis]))) {
                pose.size[axis] = std::max(glm::dot(tip - pose.position, along), 0.0F);
            }
        }
    }
}

void ShapesDemo::handle(const Input& input, const View& view) {
    handles_.begin(input, view, world_.level().exhibit);
    handle_pose(pair_.second);
    pair_.first_kind <= FirstKind::point ? static_cast<void>(handles_.point(pair_.first.position))
                                         : handle_pose(pair_.first);
    if (pair_.first_travels()) {
        handles_.point(pair_.end);
    }
}

void ShapesDemo::update() {
    outcome_ = test_pair(pair_, mesh());
    timeline.show(outcome_ ? outcome_->steps : Steps());
}

std::vector<SecondKind> ShapesDemo::partners() const {
    std::vector<SecondKind> kinds;
    for (int kind = 0; kind <= static_cast<int>(SecondKind::mesh); ++kind) {
        if (test_pair({pair_.first_kind, static_cast<SecondKind>(kind)}, mesh())) {
            kinds.push_back(static_cast<SecondKind>(kind));
        }
    }
    return kinds;
}

void ShapesDemo::draw(const Canvas& canvas) {
    const Sketch sketch = on_stage(canvas);
    draw_pair(sketch, pair_, world_.assets().rock, outcome_);
    if (outcome_) {
        const Color color = outcome_->yes ? colors::hit : colors::rejected;
        const Vec3 at = outcome_->point.value_or(pair_.second.position);
        if (!timeline.at_end()) {
            timeline.draw(sketch);
        }
        for (const Segment& line : outcome_->lines) {
            sketch.line(line.a, line.b, color, 4);
        }
        if (outcome_->normal) {
            sketch.arrow(at, at + *outcome_->normal * (outcome_->measure == "depth" ? outcome_->amount : 1.4F), color,
                         3);
        }
        if (outcome_->point) {
            sketch.knob(at, color, 10);
        }
        sketch.label(at, outcome_->verdict, color);
    }
    if (canvas.in_front) {
        handles_.draw(sketch);
    }
}

Json ShapesDemo::results() const {
    if (!outcome_) {
        return {{"supported", false}};
    }
    Json json{{"yes", outcome_->yes}, {"verdict", outcome_->verdict}};
    for (const auto& [key, value] : {std::pair("point", outcome_->point), {"normal", outcome_->normal}}) {
        if (value) {
            json[key] = json_of(*value);
        }
    }
    if (!outcome_->measure.empty()) {
        json[std::string(outcome_->measure)] = json_of(outcome_->amount);
    }
    return json;
}

} // namespace pg::app
