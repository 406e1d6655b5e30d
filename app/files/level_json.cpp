#include "app/files/level_json.hpp"

#include "app/settings/settings_json.hpp"

#include <map>

namespace pg::app {
namespace {

constexpr std::size_t max_targets = 64;

Settings placement_settings(GamePlacement& placement) {
    return {vector("min", "", placement.bounds.min),
            vector("max", "", placement.bounds.max),
            number("scale", "", placement.scale, 1e-30F, 1e18F),
            vector("start", "", placement.start),
            number("heading", "", placement.start_heading, -4, 4),
            toggle("indoors", "", placement.is_indoors)};
}

Settings spot_settings(TargetSpot& spot) {
    return {vector("center", "", spot.center), vector("travel", "", spot.travel)};
}

} // namespace

Json json_of(const GamePlacement& placement) {
    GamePlacement copy = placement;
    Json json = json_of(placement_settings(copy));
    for (TargetSpot& spot : copy.targets) {
        json["targets"].push_back(json_of(spot_settings(spot)));
    }
    return json;
}

Result<GamePlacement> read_placement(const Json& json) {
    const Json targets = json.is_object() ? json.value("targets", Json()) : Json();
    if (!targets.is_array() || targets.empty() || targets.size() > max_targets) {
        return failure("'placement' must be an object with from 1 to 64 'targets'");
    }
    GamePlacement placement;
    Json rest = json;
    rest.erase("targets");
    Result<void> done = assign(placement_settings(placement), rest);
    for (const Json& target : targets) {
        done = done.and_then([&] { return assign(spot_settings(placement.targets.emplace_back()), target); });
    }
    if (done && (placement.bounds.empty() || placement.bounds.size() == Vec3(0))) {
        done = failure("'max' must lie beyond 'min'");
    }
    return done.map([&] { return placement; }).map_error([](const std::string& cause) {
        return "in 'placement': " + cause;
    });
}

Json object_edits(const Level& level) {
    Json edits = Json::array();
    std::map<std::string_view, std::size_t> seen;
    for (const LevelObject& object : level.objects) {
        if (const std::size_t copy = seen[object.name]++; object.is_edited()) {
            edits.push_back(
                {{"name", object.name}, {"copy", copy}, {"hidden", object.hidden}, {"layers", object.layers}});
        }
    }
    return edits;
}

void apply_object_edits(const Json& edits, Level& level) {
    if (edits.empty()) {
        return;
    }
    std::map<std::string_view, std::vector<LevelObject*>> by_name;
    for (LevelObject& object : level.objects) {
        by_name[object.name].push_back(&object);
    }
    for (const Json& edit : edits) {
        const auto member = [&](const char* key) { return edit.is_object() ? edit.value(key, Json()) : Json(); };
        const auto named = member("name").is_string() ? by_name.find(member("name").get<std::string>()) : by_name.end();
        if (named != by_name.end() && member("copy").is_number_unsigned() &&
            member("copy").get<std::size_t>() < named->second.size()) {
            LevelObject& object = *named->second[member("copy").get<std::size_t>()];
            object.hidden = member("hidden") == true;
            object.layers = member("layers").is_number_unsigned() ? member("layers").get<LayerMask>() : 1;
        }
    }
    level.apply_edits();
}

} // namespace pg::app
