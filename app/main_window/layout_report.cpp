// Where things are in the window, for `--report` and the tests that press them.

#include "app/main_window/application.hpp"

namespace pg::app {
namespace {

Json area_json(const Viewport& area) { return {area.corner.x, area.corner.y, area.size.x, area.size.y}; }
Json disc_json(const Disc& disc) { return {disc.center.x, disc.center.y, disc.radius}; }

Json middles_json(const std::vector<Vec2>& points) {
    Json json = Json::array();
    for (const Vec2 point : points) {
        json.push_back({point.x, point.y});
    }
    return json;
}

Json places_json(const std::map<std::string, Vec2>& items) {
    Json json = Json::object();
    for (const auto& [name, middle] : items) {
        json[name] = {middle.x, middle.y};
    }
    return json;
}

Json touch_json(const TouchSurface& surface) {
    Json json = Json::object();
    if (surface.controls.stick != TouchControls::Stick::none) {
        json["stick"] = disc_json(stick_place(surface.picture, surface.scale));
    }
    for (std::size_t i = 0; i < surface.controls.buttons.size(); ++i) {
        json[std::string(surface.controls.buttons[i].label)] =
            disc_json(button_place(i, surface.picture, surface.scale));
    }
    return json;
}

} // namespace

Json Application::layout_report() {
    const MainWindow::Places& places = main_window_.places();
    const WindowLayout& layout = main_window_.layout();
    DemoRunner& front = classroom_.front();
    const Json sheet{{"opening", main_window_.sheet().opening()}, {"buttons", places_json(places.sheet)}};
    return {{"scene", area_json(layout.scene)},
            {"picture", area_json(front.view().viewport)},
            {"panel", area_json(layout.panel)},
            {"transport", area_json(layout.transport)},
            {"sheet", layout.has_sheet() ? sheet : Json()},
            {"touch", touchscreen_.is_in_use() ? touch_json(touch_surface()) : Json()},
            {"camera", json_of(front.rig().settings())},
            {"handles", middles_json(front.demo().handles().places())},
            {"demo_list", places_json(places.demo_list)},
            {"controls", places_json(places.controls)},
            {"lesson", places_json(places.lesson)},
            {"gallery", places_json(places.gallery)},
            {"notices", places_json(places.notices)},
            {"pseudocode", middles_json(places.pseudocode)}};
}

} // namespace pg::app
