#include "app/demos/culling/culling.hpp"

#include "app/demos/catalog.hpp"
#include "app/demos/culling/culling_code.hpp"
#include "app/demos/culling/culling_steps.hpp"
#include "app/demos/many_boxes.hpp"
#include "app/platform/system/stopwatch.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {

CullingDemo::CullingDemo(const DemoContext& context) : Demo(context) { open_default(); }

void CullingDemo::open_default() {
    options_ = {};
    visible_.clear();
    Eye& eye = options_.eye;
    const Level& level = world_.level();
    eye.position = level.start + world_up * 7.0F * level.scale;
    eye.heading = glm::degrees(level.start_heading);
    eye.near_plane *= level.scale;

    BoxTree sample;
    sample.update(scattered(sample_crowd_size));
    // Moves the far plane out until the first view contains a tenth of a sample crowd, on any level.
    for (eye.far_plane = 0.05F * level.size();
         eye.far_plane < level.size() && visible_.size() * 10 < sample_crowd_size;) {
        eye.far_plane *= 1.02F;
        sample.cull(frustum(), visible_);
    }
    opening_reach_ = eye.far_plane;
    built_for_.reset();
    build();
    // The box of test 5 begins on an object, so that it overlaps something.
    const auto from_start = [place = world_.ground_ahead({-8, 0, -14})](const Aabb& box) {
        return glm::distance(box.center(), place);
    };
    eye.probe = std::ranges::min(crowd_.boxes, {}, from_start).center();
    framed_for_.reset();
    frame_subject();
}

Settings CullingDemo::settings() {
    Field& field = options_.field;
    Eye& eye = options_.eye;
    const float size = world_.level().size();
    Settings all{
        toggle("of_world", "", field.of_world),
        count("objects", "Objects", field.objects, 10, 1'000'000),
        choice("test", "Test", eye.test,
               {{Test::every_leaf, "1", "1  Every leaf"},
                {Test::leaves, "2", "2  Leaves, by traversal"},
                {Test::leaf_objects, "3", "3  Leaves, then objects"},
                {Test::hierarchical, "4", "4  Whole subtrees"},
                {Test::one_object, "5", "5  One object's overlaps"}},
               "1 tests every leaf, without the tree. 2 walks the tree to the same leaves, and 3 then tests their "
               "objects. 4 takes subtrees that lie inside whole, and skips planes already passed. 5 asks what one "
               "object overlaps."),
        choice("camera", "Camera", eye.mode,
               {{EyeMode::fly, "fly", "Fly"},
                {EyeMode::frozen, "frozen", "Frozen"},
                {EyeMode::buggy, "buggy", "On buggy"}},
               "On the buggy, the object of test 5 is driven too."),
        split_setting("Split", field.split),
        count("leaf_size", "Leaf size", field.leaf_size, 1, 256, "A cell with more objects is split."),
        count("max_depth", "Depth limit", field.max_depth, 0, 40),
        count("cell_depth", "Cuts drawn", options_.cell_depth, 0, 20, "How many levels of splitting planes are drawn."),
        number("far", "Far plane", eye.far_plane, 0.02F * size, 9 * size, "m"),
        amount("near", "Near plane", eye.near_plane),
        number("aspect", "Aspect", eye.aspect, 1e-4F, 1e4F),
        number("fov", "Field of view", eye.field_of_view, 10, 120, "°"),
        number("pitch", "Pitch", eye.pitch, -90, 90, "°"),
        number("heading", "Heading", eye.heading, -181, 181, "°"),
        vector("position", "Position", eye.position),
        vector("probe", "Object", eye.probe),
        count("why_not", "Why not", options_.why_not, -1, 1'000'000),
        choice("scene", "Scene", options_.scene,
               {{Exhibit::crowd, "crowd", "A crowd, in 3D"},
                {Exhibit::flat_every_object, "every_object", "Flat: test every object"},
                {Exhibit::flat_build, "build", "Flat: build the tree"},
                {Exhibit::flat_cull, "cull", "Flat: cull with the tree"}})};
    std::ranges::move(flat_.settings(), std::back_inserter(all));
    return all;
}

std::optional<FlatCulling::Topic> CullingDemo::flat_topic() const {
    switch (options_.scene) {
    case Exhibit::flat_every_object: return FlatCulling::Topic::every_object;
    case Exhibit::flat_build: return FlatCulling::Topic::build;
    case Exhibit::flat_cull: return FlatCulling::Topic::cull;
    case Exhibit::crowd: break;
    }
    return std::nullopt;
}

Stage CullingDemo::stage() const {
    const bool needs_level =
        options_.field.of_world || options_.eye.mode == EyeMode::buggy || !world_.level().is_island();
    return needs_level && !flat_topic() ? Stage::level : Stage::empty;
}

void CullingDemo::load(const Cull& cull) {
    const Camera& seen_by = cull.camera;
    options_.scene = Exhibit::crowd;
    options_.field = {.of_world = true};
    options_.eye = {.mode = EyeMode::frozen,
                    .position = seen_by.position,
                    .heading = glm::degrees(heading_of(seen_by.forward())),
                    .pitch = glm::degrees(std::asin(std::clamp(seen_by.forward().y, -1.0F, 1.0F))),
                    .field_of_view = glm::degrees(seen_by.field_of_view),
                    .far_plane = seen_by.far_plane,
                    .probe = world_.landmarks.player,
                    .near_plane = seen_by.near_plane,
                    .aspect = cull.aspect};
    built_for_.reset();
    build();
    framed_for_.reset();
    frame_subject();
}

Camera CullingDemo::eye_camera() const {
    const Eye& eye = options_.eye;
    return {.position = eye.position,
            .rotation = glm::angleAxis(glm::radians(eye.heading), world_up) *
                        glm::angleAxis(glm::radians(eye.pitch), world_right),
            .field_of_view = glm::radians(eye.field_of_view),
            .near_plane = std::min(eye.near_plane, eye.far_plane / 2),
            .far_plane = eye.far_plane};
}

Scatter CullingDemo::scatter_of(std::size_t count) const {
    const Level& level = world_.level();
    // A few boxes are placed around the first view, large enough to tell apart. A crowd fills the level.
    const bool are_few = count < min_crowd_size;
    const Transform opening_view{level.start, glm::angleAxis(level.start_heading, world_up), Vec3(opening_reach_)};
    return {count,
            are_few ? 0.019F * opening_reach_ : level.scale * std::min(0.7F, 22 / std::sqrt(static_cast<float>(count))),
            level.seed,
            level.bounds,
            level.fall_height + level.scale,
            are_few ? std::optional(opening_view) : std::nullopt};
}

std::vector<Aabb> CullingDemo::scattered(std::size_t count) const {
    return scatter_of(count).boxes([this](const Ray& ray, Sides sides) { return world_.terrain_along(ray, sides); });
}

void CullingDemo::build() {
    const Field field = options_.field;
    const KdTreeSettings tree{field.split, static_cast<std::uint32_t>(field.leaf_size),
                              static_cast<std::uint32_t>(field.max_depth)};
    const auto count = static_cast<std::size_t>(field.objects);
    const bool keeps_boxes = built_for_ && !built_for_->of_world && crowd_.boxes.size() == count;
    std::vector<Aabb> boxes = keeps_boxes ? crowd_.boxes : std::vector<Aabb>();
    if (field.of_world) {
        set_crowd({world_.culling_boxes(), tree}, field);
    } else if (count < min_built_in_background || chosen_in_panel_ != field || !built_for_) {
        set_crowd({keeps_boxes ? std::move(boxes) : scattered(count), tree}, field);
    } else {
        building_for_ = field;
        building_.emplace([boxes = std::move(boxes), scatter = scatter_of(count), terrain = world_.terrain_snapshot(),
                           tree](Progress& /*progress*/) mutable {
            return CullingCrowd(boxes.empty() ? scatter.boxes(terrain) : std::move(boxes), tree);
        });
    }
}

void CullingDemo::set_crowd(CullingCrowd crowd, const Field& field) {
    crowd_ = std::move(crowd);
    events_.clear(); // They name the nodes of the old tree.
    built_for_ = field;
    measured_for_.reset();
}

void CullingDemo::handle(const Input& input, const View& view) {
    Eye& eye = options_.eye;
    flying_ = takes_movement_keys() ? input.movement() : Vec3(0);
    handles_.begin(input, view);
    kd_diagram_.point_at(input, view);
    if (const std::optional<FlatCulling::Topic> topic = flat_topic()) {
        flat_.handle(handles_, *topic);
        return;
    }
    if (eye.mode != EyeMode::buggy && eye.test == Test::one_object) {
        handles_.on_surface(eye.probe, ground(), "Box");
    } else if (eye.mode == EyeMode::fly) {
        handles_.point(eye.position, "Camera");
        if (Vec3 ahead = eye.position + eye_camera().forward() * eye.far_plane;
            handles_.grip(ahead, view.has_handles ? "Aim" : "")) {
            const Vec3 direction = unit_or(ahead - eye.position, world_forward);
            eye.heading = glm::degrees(heading_of(direction));
            eye.pitch = glm::degrees(std::asin(std::clamp(direction.y, -1.0F, 1.0F)));
        }
    }
    options_.why_not = shift_clicked(input, view, crowd_.boxes).value_or(options_.why_not);
}

void CullingDemo::step() {
    Eye& eye = options_.eye;
    // `update` judges the last step of a frame, and this judges the others.
    if (!flat_topic() && built_for_ == options_.field && measured_for_ != eye) {
        latch_challenges();
    }
    if (eye.mode == EyeMode::buggy) {
        eye.position = world_.landmarks.player + world_up * 3.5F * world_.scale();
        eye.heading = glm::degrees(world_.landmarks.player_heading);
        eye.probe = world_.landmarks.player;
    } else if (const Vec3 keys = flying_; keys != Vec3(0)) {
        const Vec3 motion = (world_up * keys.y - direction_of(glm::radians(eye.heading)) * keys.z) * 25.0F *
                            world_.scale() * step_seconds;
        eye.heading = std::remainder(eye.heading - keys.x * 70 * step_seconds, 360.0F);
        (eye.test == Test::one_object ? eye.probe : eye.position) += motion;
    }
}

Counters CullingDemo::run_chosen_test(std::vector<ObjectId>& taken, Trace* trace) const {
    const std::optional<CullMethod> method = chosen_method();
    return method ? crowd_.kd_tree.cull(frustum(), taken, *method, trace)
                  : crowd_.kd_tree.find_in(probe_box(), taken, trace);
}

void CullingDemo::measure() {
    const Frustum view = frustum();
    const auto record = [&](std::size_t row, auto query) {
        table_[row].seconds = timed([&] { table_[row].counters = query(); });
        table_[row].objects = visible_.size();
    };
    visible_.reserve(crowd_.boxes.size());
    for (std::size_t method = 0; method < frustum_tests.size(); ++method) {
        record(method, [&] { return crowd_.kd_tree.cull(view, visible_, frustum_tests[method].method); });
    }
    record(4, [&] { return crowd_.kd_tree.find_in(probe_box(), visible_); });
    record(5, [&] { return crowd_.box_tree.cull(view, visible_); });
    record(6, [&] { return crowd_.brute_force.cull(view, visible_); });

    trace_.clear();
    const Counters counters = run_chosen_test(visible_, &trace_);
    events_ = trace_.events_of<TreeEvent>();
    is_visible_.assign(crowd_.boxes.size(), false);
    for (const ObjectId id : visible_) {
        is_visible_[id] = true;
    }
    timeline.show(
        culling_code(chosen_method()), events_.size() + 1,
        [this, last = culling_outcome(crowd_, visible_.size(), counters.total())](std::size_t index) {
            return index < events_.size() ? crowd_step(index) : last;
        },
        trace_.dropped());
    measured_for_ = options_.eye;
    colored_for_.reset();
}

void CullingDemo::update_crowd() {
    if (building_ && building_->is_done()) {
        if (CullingCrowd built = building_->take(); building_for_ == options_.field) {
            set_crowd(std::move(built), building_for_);
        }
        building_.reset();
    }
    if (built_for_ != options_.field && (!building_ || chosen_in_panel_ != options_.field || !built_for_)) {
        build();
    }
    if (measured_for_ != options_.eye) {
        measure();
    }
}

void CullingDemo::update() {
    if (const std::optional<FlatCulling::Topic> topic = flat_topic()) {
        flat_.update(timeline, *topic);
        measured_for_.reset();
    } else {
        update_crowd();
    }
    frame_subject();
}

TouchControls CullingDemo::touch_controls() const {
    if (!flat_topic() && options_.eye.mode == EyeMode::buggy) {
        return driving_controls();
    }
    const bool flies = takes_movement_keys() && options_.eye.test != Test::one_object;
    return {.hint = flies ? "Drag the violet dots to move and aim the camera." : ""};
}

std::string_view CullingDemo::hint() const {
    if (const std::optional<FlatCulling::Topic> topic = flat_topic()) {
        return topic == FlatCulling::Topic::build ? "Play the timeline, and guess where each cut will go."
                                                  : "Drag the violet dots to move and aim the camera.";
    }
    const bool is_probe = options_.eye.test == Test::one_object;
    switch (options_.eye.mode) {
    case EyeMode::buggy: return "Drive the buggy with {W} {A} {S} {D}.";
    case EyeMode::frozen: return is_probe ? "Drag the white box." : "The camera is frozen. Play the timeline.";
    case EyeMode::fly: break;
    }
    return is_probe ? "Drag the white box." : "Drag the camera, or fly it with {W} {A} {S} {D}, {Q} and {E}.";
}

extern const DemoInfo culling_demo =
    describe<CullingDemo>({"Partitioning", "culling", "Frustum culling",
                           "A k-d tree finds what a second camera sees, and drops whole cells untested."});

} // namespace pg::app
