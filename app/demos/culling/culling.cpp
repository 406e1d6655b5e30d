#include "app/demos/culling/culling.hpp"

#include "app/demos/crowd.hpp"
#include "app/kit/narration.hpp"
#include "app/kit/stopwatch.hpp"
#include "app/kit/words.hpp"
#include "app/query/program.hpp"
#include "engine/geometry/random.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {

CullingDemo::CullingDemo(World& world) : Demo(world) {
    Eye& eye = options_.eye;
    const Level& level = world.level();
    eye.position = level.start + world_up * 7.0F * level.scale;
    eye.heading = glm::degrees(level.start_heading);
    eye.probe = world.ground_ahead({-8, 0, -14});
    build();
    // Out to where the opening view holds a tenth of the objects, whatever the level is like.
    for (eye.far_plane = 0.05F * level.size(); eye.far_plane < level.size() && visible_.size() * 10 < boxes_.size();) {
        eye.far_plane *= 1.02F;
        box_tree_.cull(frustum(), visible_);
    }
}

Settings CullingDemo::settings() {
    Field& field = options_.field;
    Eye& eye = options_.eye;
    const float size = world_.level().size();
    return {count("objects", "Objects", field.objects, 100, 1'000'000),
            choice("test", "Test", eye.test,
                   {{"1", "1  Every leaf"},
                    {"2", "2  Leaves, by traversal"},
                    {"3", "3  Leaves, then objects"},
                    {"4", "4  Whole subtrees"},
                    {"5", "5  One object's overlaps"}},
                   "1 tests every leaf, without the tree. 2 walks the tree to the same leaves, and 3 then tests their "
                   "objects. 4 takes subtrees that lie inside whole, and skips planes already passed. 5 asks what one "
                   "object overlaps."),
            choice("camera", "Camera", eye.mode, {{"fly", "Fly"}, {"frozen", "Frozen"}, {"buggy", "On buggy"}},
                   "On the buggy, the object of test 5 is driven too."),
            split_setting("Split", field.split),
            count("leaf_size", "Leaf size", field.leaf_size, 1, 256, "A cell with more objects is split."),
            count("max_depth", "Depth limit", field.max_depth, 0, 40),
            count("cell_depth", "Cells at depth", options_.cell_depth, 0, 20, "Which level of the tree is drawn."),
            number("far", "Far plane", eye.far_plane, 0.02F * size, 1.1F * size, "m"),
            number("fov", "Field of view", eye.field_of_view, 10, 120, "°"),
            number("pitch", "Pitch", eye.pitch, -90, 90, "°"),
            number("heading", "Heading", eye.heading, -181, 181, "°"),
            vector("position", "Position", eye.position),
            vector("probe", "Object", eye.probe),
            count("why_not", "Why not", options_.suspect, -1, 1'000'000)};
}

CameraRig CullingDemo::opening_view() const {
    const Eye& eye = options_.eye;
    return orbit_around({}, eye.position + camera().forward() * 0.45F * eye.far_plane, 1.95F * eye.far_plane,
                        eye.heading + 24, -58);
}

Camera CullingDemo::camera() const {
    const Eye& eye = options_.eye;
    return {.position = eye.position,
            .rotation = glm::angleAxis(glm::radians(eye.heading), world_up) *
                        glm::angleAxis(glm::radians(eye.pitch), world_right),
            .field_of_view = glm::radians(eye.field_of_view),
            .near_plane = std::min(1.5F * world_.scale(), eye.far_plane / 2),
            .far_plane = eye.far_plane};
}

void CullingDemo::scatter() {
    const Level& level = world_.level();
    const auto count = static_cast<std::size_t>(options_.field.objects);
    const float size = level.scale * std::min(0.7F, 22 / std::sqrt(static_cast<float>(count)));
    Random random(level.seed);
    boxes_.clear();
    for (int misses = 0; boxes_.size() < count;) {
        Vec3 place = random.in(level.bounds);
        // Only upward faces, so that indoors they stand on the floor and not on the roof.
        const auto ground = level.ground().raycast({{place.x, level.bounds.max.y, place.z}, -world_up}, Sides::front);
        if ((!ground || ground->point.y < level.fall_height + level.scale) && ++misses < 20) {
            continue;
        }
        misses = 0;
        const Vec3 half = random.in({Vec3(0.6F), {1.2F, 2, 1.2F}}) * size;
        place.y = ground ? ground->point.y + half.y : place.y;
        boxes_.push_back(Aabb::around(place, half));
    }
    box_tree_.update(boxes_);
    brute_force_.update(boxes_);
}

void CullingDemo::build() {
    const Field& field = options_.field;
    if (boxes_.size() != static_cast<std::size_t>(field.objects)) {
        scatter();
    }
    kd_tree_ =
        KdTree({field.split, static_cast<std::uint32_t>(field.leaf_size), static_cast<std::uint32_t>(field.max_depth)});
    kd_tree_.update(boxes_);
    built_for_ = field;
    measured_for_.reset();
}

void CullingDemo::handle(const Input& input, const View& view) {
    Eye& eye = options_.eye;
    flying_ = eye.mode == EyeMode::fly ? input.movement() : Vec3(0);
    handles_.begin(input, view);
    if (eye.mode != EyeMode::buggy && eye.test == Test::one_object) {
        handles_.on_surface(eye.probe, ground(), "Drag the object");
    } else if (eye.mode == EyeMode::fly) {
        handles_.point(eye.position, "Camera");
        if (Vec3 ahead = eye.position + camera().forward() * eye.far_plane; handles_.grip(ahead, "Aim")) {
            const Vec3 direction = unit_or(ahead - eye.position, world_forward);
            eye.heading = glm::degrees(heading_of(direction));
            eye.pitch = glm::degrees(std::asin(std::clamp(direction.y, -1.0F, 1.0F)));
        }
    }
    options_.suspect = shift_clicked(input, view, boxes_).value_or(options_.suspect);
}

void CullingDemo::step() {
    Eye& eye = options_.eye;
    if (eye.mode == EyeMode::buggy) {
        eye.position = world_.buggy().position + world_up * 3.5F * world_.scale();
        eye.heading = glm::degrees(world_.buggy().heading);
        eye.probe = world_.buggy().position;
    } else if (const Vec3 keys = flying_; keys != Vec3(0)) {
        const Vec3 motion = (world_up * keys.y - direction_of(glm::radians(eye.heading)) * keys.z) * 25.0F *
                            world_.scale() * step_seconds;
        eye.heading = std::remainder(eye.heading - keys.x * 70 * step_seconds, 360.0F);
        (eye.test == Test::one_object ? eye.probe : eye.position) += motion;
    }
}

void CullingDemo::measure() {
    const Frustum view = frustum();
    const auto record = [&](std::size_t row, auto query) {
        table_[row].seconds = timed([&] { table_[row].counters = query(); });
        table_[row].objects = visible_.size();
    };
    visible_.reserve(boxes_.size());
    for (std::size_t method = 0; method < 4; ++method) {
        record(method, [&] { return kd_tree_.cull(view, visible_, static_cast<CullMethod>(method)); });
    }
    record(4, [&] { return kd_tree_.find_in(probe_box(), visible_); });
    record(5, [&] { return box_tree_.cull(view, visible_); });
    record(6, [&] { return brute_force_.cull(view, visible_); });

    const Test test = options_.eye.test;
    trace_.clear();
    test == Test::one_object ? kd_tree_.find_in(probe_box(), visible_, trace_)
                             : kd_tree_.cull(view, visible_, trace_, static_cast<CullMethod>(test));
    is_visible_.assign(boxes_.size(), false);
    for (const ObjectId id : visible_) {
        is_visible_[id] = true;
    }
    const Wording wording =
        test == Test::one_object
            ? Wording{"the object", "Object", "overlaps it", "is apart from it", Wording::Measure::none, "cell"}
            : Wording{"the frustum", "Object", "is seen", "is outside the frustum", Wording::Measure::none, "cell"};
    timeline.show(
        trace_.events().size(), [this, wording](std::size_t index) { return narrate(trace_.events()[index], wording); },
        trace_.dropped());
    measured_for_ = options_.eye;
}

void CullingDemo::update() {
    if (built_for_ != options_.field) {
        build();
    }
    if (measured_for_ != options_.eye) {
        measure();
    }
}

std::string CullingDemo::why_not_text() const {
    const auto id = static_cast<std::size_t>(options_.suspect);
    if (id >= boxes_.size()) {
        return "";
    }
    if (options_.eye.test == Test::one_object) {
        const Vec3 apart = glm::max(boxes_[id].min - probe_box().max, probe_box().min - boxes_[id].max);
        const int axis = largest_axis(apart);
        return is_visible_[id] ? fmt::format("Object {} does overlap.", id)
                               : fmt::format("Object {} is {} away along {}.", id, metres(apart[axis]), "xyz"[axis]);
    }
    const std::optional<Frustum::Exclusion> out = frustum().why_not(boxes_[id]);
    if (!out) {
        return fmt::format("Object {} is seen.", id);
    }
    constexpr std::array planes{"left", "right", "bottom", "top", "near", "far"};
    return fmt::format("Object {} is {} beyond the {} plane{}.", id, metres(out->distance), planes[out->plane],
                       is_visible_[id] ? ", but is taken with its leaf" : "");
}

Json CullingDemo::results() const {
    return {{"objects", boxes_.size()},
            {"visible", visible_.size()},
            {"bounds_tests", table_[static_cast<std::size_t>(options_.eye.test)].counters.total()}};
}

std::optional<bool> CullingDemo::agrees_with_brute_force() const {
    const Test test = options_.eye.test;
    std::vector<ObjectId> expected;
    test == Test::one_object ? brute_force_.find_in(probe_box(), expected) : brute_force_.cull(frustum(), expected);
    // Tests 1 and 2 return whole leaves, so they may hold more, but never less.
    return std::ranges::all_of(expected, [&](ObjectId id) { return is_visible_[id]; }) &&
           (test <= Test::leaves || expected.size() == visible_.size());
}

std::optional<std::string> CullingDemo::as_program() const {
    const std::optional<std::string> boxes = boxes_statement(boxes_);
    if (!boxes) {
        return std::nullopt;
    }
    const Camera eye = camera();
    const auto test = static_cast<std::size_t>(options_.eye.test);
    const std::string call =
        options_.eye.test == Test::one_object
            ? fmt::format("    tree.find_in({}, visible);\n", cpp(probe_box()))
            : fmt::format(R"(    const pg::Camera camera{{.position = {}, .rotation = {},
                            .field_of_view = {}, .near_plane = {}, .far_plane = {}}};
    tree.cull(pg::Frustum(pg::view_projection(camera, {})), visible, pg::CullMethod::{});
)",
                          cpp(eye.position), cpp(eye.rotation), cpp(eye.field_of_view), cpp(eye.near_plane),
                          cpp(eye.far_plane), cpp(Inset::aspect),
                          std::array{"every_leaf", "leaves", "leaf_objects", "hierarchical"}[test]);
    return program({"motion/camera.hpp", "spatial/kd_tree.hpp"}, fmt::format(R"({}    pg::KdTree tree({});
    tree.update(boxes);
    std::vector<pg::ObjectId> visible;
{}    print("visible", static_cast<double>(visible.size()));
)",
                                                                             *boxes, cpp(kd_tree_.settings()), call));
}

} // namespace pg::app
