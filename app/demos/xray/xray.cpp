#include "app/demos/xray/xray.hpp"

#include "app/demos/xray/query_marks.hpp"
#include "app/platform/system/stopwatch.hpp"
#include "app/text/format.hpp"
#include "engine/geometry/closest.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

/// In the table's order.
constexpr auto purpose_names = std::to_array<Named<Purpose>>({
    {Purpose::wheel, "wheel", "Wheel ray"},
    {Purpose::body, "body", "Body sweep"},
    {Purpose::camera_arm, "camera_arm", "Camera arm"},
    {Purpose::cursor, "cursor", "Cursor ray"},
    {Purpose::line_of_fire, "line_of_fire", "Line of fire"},
    {Purpose::target, "target", "Ray against target"},
    {Purpose::look_at, "look_at", "Look-at"},
    {Purpose::turn_to, "turn_to", "Turn-to"},
    {Purpose::ball, "ball", "Ball or piece sweep"},
    {Purpose::loose_prop, "loose_prop", "Crate or barrel"},
    {Purpose::gate, "gate", "Gate sweep"},
    {Purpose::culling, "culling", "Culling"},
});

// In the layout's units.
constexpr float board_width = 224;
constexpr float board_margin = 10;
constexpr float title_height = 26;
constexpr float footer_height = 28;

/// Where the table and its rows are. For fingers the rows are tall, and so stand in two columns.
class TableLayout {
public:
    TableLayout(const View& view, bool is_touch)
        : scale_(view.ui_scale), columns_(is_touch ? 2 : 1),
          cell_(is_touch ? Vec2(170, touch_target) : Vec2(board_width, 17)) {
        const std::size_t rows = purpose_names.size() / columns_;
        table.size = (cell_ * Vec2(columns_, rows) + Vec2(0, title_height + footer_height)) * scale_;
        const float left = view.viewport.size.x - table.size.x - board_margin * scale_;
        table.corner = view.viewport.corner + Vec2(left, view.clear_top(left) + board_margin * scale_);
        map = {table.corner + Vec2(0, table.size.y + board_margin * scale_), {table.size.x, 170 * scale_}};
        has_map = !is_touch && view.viewport.contains(map.corner + map.size);
    }

    [[nodiscard]] Viewport row(Purpose purpose) const {
        const auto index = static_cast<std::size_t>(purpose);
        const std::size_t line = index / columns_;
        return {table.corner + (Vec2(0, title_height) + cell_ * Vec2(index % columns_, line)) * scale_, cell_ * scale_};
    }

    Viewport table;
    Viewport map; ///< Of the culling.
    bool has_map;

private:
    float scale_;
    std::size_t columns_;
    Vec2 cell_;
};

double seconds_of(const QueryLog& frame, Purpose purpose) {
    double seconds = 0;
    for (const LoggedQuery& logged : frame) {
        seconds += logged.purpose == purpose ? logged.seconds : 0;
    }
    return seconds;
}

/// In window units. Infinity if it is behind the camera.
float distance_on_screen(const View& view, Segment spine, Vec2 cursor) {
    const auto depth = [&](Vec3 point) {
        return glm::dot(point - view.camera.position, view.camera.forward()) - 2 * view.camera.near_plane;
    };
    if (depth(spine.a) < depth(spine.b)) {
        std::swap(spine.a, spine.b);
    }
    if (depth(spine.a) > 0 && depth(spine.b) < 0) {
        spine.b = glm::mix(spine.a, spine.b, depth(spine.a) / (depth(spine.a) - depth(spine.b)));
    }
    const std::optional<Vec2> a = view.on_screen(spine.a);
    const std::optional<Vec2> b = view.on_screen(spine.b);
    return a && b ? closest_point(Capsule{Vec3(*a, 0), Vec3(*b, 0), 0}, Vec3(cursor, 0)).distance : infinity;
}

} // namespace

std::string_view name_of(Purpose purpose) { return entry_for(purpose, purpose_names).label; }

void XRay::keep(QueryLog frame, const World& world, const Cull& view) {
    frame_ = std::move(frame);
    scale_ = world.scale();
    level_bounds_ = world.level().bounds;
    kept_ = world.culling_boxes();
    const Stopwatch watch;
    const Frustum frustum(view_projection(view.camera, view.aspect));
    const auto out = std::ranges::partition(kept_, [&](const Aabb& box) { return frustum.sees(box); });
    frame_.push_back({Purpose::culling, view, std::nullopt, watch.seconds()});
    dropped_.assign(out.begin(), out.end());
    kept_.erase(out.begin(), out.end());
    pointed_at_ = pointed_at_ ? example_of(pointed_purpose_) : std::nullopt;
}

std::size_t XRay::count_of(Purpose purpose) const {
    return purpose == Purpose::culling
               ? kept_.size() + dropped_.size()
               : static_cast<std::size_t>(std::ranges::count(frame_, purpose, &LoggedQuery::purpose));
}

std::optional<std::size_t> XRay::example_of(Purpose purpose) const {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < frame_.size(); ++i) {
        if (frame_[i].purpose == purpose && (!best || (frame_[i].contact && !frame_[*best].contact))) {
            best = i;
        }
    }
    return best;
}

void XRay::point(const Input& input, const View& view, bool in_scene) {
    pointed_at_.reset();
    is_touch_ = input.is_touch;
    if (!input.cursor_in_scene) {
        return;
    }
    const TableLayout layout(view, is_touch_);
    for (const Named<Purpose>& entry : purpose_names) {
        if (layout.row(entry.value).contains(input.cursor) ||
            (entry.value == Purpose::culling && layout.has_map && layout.map.contains(input.cursor))) {
            pointed_at_ = example_of(pointed_purpose_ = entry.value);
            return;
        }
    }
    float nearest = 26 * view.ui_scale;
    for (std::size_t i = 0; in_scene && i < frame_.size(); ++i) {
        if (const float distance = distance_on_screen(view, pick_segment(frame_[i], scale_), input.cursor);
            distance <= nearest) {
            nearest = distance;
            pointed_at_ = i;
            pointed_purpose_ = frame_[i].purpose;
        }
    }
}

Board XRay::table(const View& view, bool is_paused, const Keyboard& keyboard) const {
    const TableLayout layout(view, is_touch_);
    Board board{layout.table, "X-ray: this frame's queries", view.ui_scale};
    for (const Named<Purpose>& entry : purpose_names) {
        const Viewport row = layout.row(entry.value);
        const auto at = [&](float x, float y) { return row.corner + Vec2(x * view.ui_scale, y * row.size.y); };
        const std::size_t count = count_of(entry.value);
        const Color color = count > 0 ? colors::query : faded(colors::muted, 0.6F);
        if (pointed_at_ && pointed_purpose_ == entry.value) {
            board.box(row.corner, row.corner + row.size, faded(colors::handle, 0.35F));
        }
        const float figures_y = is_touch_ ? 0.7F : 0.5F;
        board.write(at(12, 1 - figures_y), std::string(entry.label), color);
        board.write(at(is_touch_ ? 40 : 158, figures_y), grouped(count), color, {1, 0.5F});
        board.write(at(is_touch_ ? 100 : board_width - 12, figures_y),
                    count > 0 ? timing_text(seconds_of(frame_, entry.value)) : "", colors::muted, {1, 0.5F});
    }
    board.write(
        board.area.corner + Vec2(12 * view.ui_scale, board.area.size.y - 15 * view.ui_scale),
        keyboard.named_in(is_paused ? "Click one to open it in its demo" : "Pause ({P}), and click one to open it"),
        colors::candidate);
    return board;
}

Board XRay::culling_map(const View& view) const {
    Board board{
        TableLayout(view, is_touch_).map,
        fmt::format("Culling drops {} of {} bodies", grouped(dropped_.size()), grouped(count_of(Purpose::culling))),
        view.ui_scale};
    const Vec2 room = board.at(Vec2(1)) - board.at(Vec2(0));
    const float zoom = std::min(room.x / level_bounds_.size().x, room.y / level_bounds_.size().z);
    const auto plan = [&](Vec3 point) {
        const Vec3 offset = glm::clamp(point, level_bounds_.min, level_bounds_.max) - level_bounds_.center();
        return board.at(Vec2(0.5F)) + Vec2(offset.x, offset.z) * zoom;
    };
    board.box(plan(level_bounds_.min), plan(level_bounds_.max), faded(colors::muted, 0.12F));
    const Cull& cull = std::get<Cull>(frame_.back().query);
    for (const float side : {-1.0F, 1.0F}) {
        const Vec3 edge = cull.camera.rotation * device_to_view(cull.camera, cull.aspect, {side, 0}, 1);
        const Vec3 eye = glm::clamp(cull.camera.position, level_bounds_.min, level_bounds_.max);
        const Vec3 to_sides =
            (glm::mix(level_bounds_.min, level_bounds_.max, glm::greaterThan(edge, Vec3(0))) - eye) / edge;
        board.line(plan(eye), plan(eye + edge * std::fmin(std::abs(to_sides.x), std::abs(to_sides.z))), colors::query,
                   1);
    }
    for (const auto& [boxes, color] : {std::pair(&dropped_, colors::rejected), {&kept_, colors::hit}}) {
        for (const Aabb& box : *boxes) {
            board.dot(plan(box.center()), color, 3.5F);
        }
    }
    return board;
}

void XRay::draw(const Canvas& canvas, bool is_paused, const Keyboard& keyboard) const {
    if (frame_.empty()) {
        return;
    }
    const Sketch& sketch = canvas.sketch;
    for (const Aabb& box : std::span(dropped_).first(std::min(dropped_.size(), canvas.budget.strokes / 24))) {
        sketch.outline(box, faded(colors::rejected, 0.8F), 1.2F);
    }
    for (const LoggedQuery& logged : frame_) {
        draw_query(sketch, logged, scale_, false);
    }
    if (const LoggedQuery* lit = pointed_at()) {
        draw_query(sketch, *lit, scale_, true);
        sketch.label(pick_segment(*lit, scale_).b, fmt::format("{}: click to open", name_of(lit->purpose)),
                     colors::handle);
    }
    for (const Purpose purpose : {Purpose::wheel, Purpose::body, Purpose::line_of_fire, Purpose::target,
                                  Purpose::look_at, Purpose::turn_to, Purpose::gate}) {
        if (const std::optional<std::size_t> example = example_of(purpose);
            example && (!pointed_at_ || pointed_purpose_ != purpose)) {
            sketch.label(pick_segment(frame_[*example], scale_).b, std::string(name_of(purpose)));
        }
    }
    sketch.list().boards.push_back(table(canvas.view, is_paused, keyboard));
    if (TableLayout(canvas.view, is_touch_).has_map) {
        sketch.list().boards.push_back(culling_map(canvas.view));
    }
}

Json XRay::summary(const View& view) const {
    Json json = Json::object();
    for (const Named<Purpose>& entry : purpose_names) {
        const Viewport row = TableLayout(view, is_touch_).row(entry.value);
        const Vec2 middle = row.corner + row.size / 2.0F;
        json[std::string(entry.name)] = {{"count", count_of(entry.value)},
                                         {"seconds", seconds_of(frame_, entry.value)},
                                         {"row", {middle.x, middle.y}}};
    }
    return json;
}

} // namespace pg::app
