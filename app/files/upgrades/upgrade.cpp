#include "app/files/upgrades/upgrade.hpp"

namespace pg::app {
namespace {

/// Version 1 numbered the floor before the `count` shapes of an `against` list. It now comes after them.
void renumber_shapes(Json& json, std::size_t count) {
    if (json.contains("shape") && json["shape"].is_number_unsigned() && json["shape"].get<std::size_t>() <= count) {
        json["shape"] = json["shape"] == 0 ? count : json["shape"].get<std::size_t>() - 1;
    }
    for (auto item = json.begin(); json.is_structured() && item != json.end(); ++item) {
        renumber_shapes(*item, count);
    }
}

/// A demo's `why_not` is JSON within a string.
void renumber_why_not(Json& demo, std::size_t count) {
    const Json::json_pointer key("/settings/why_not");
    if (demo.contains(key) && demo[key].is_string()) {
        if (Json part = parse_json(demo[key].get<std::string>()).value_or(Json()); part.contains("shape")) {
            renumber_shapes(part, count);
            demo[key] = one_line(part);
        }
    }
}

/// Version 1 had other defaults, which a case that does not name a setting relies on.
void fill_in_defaults(Json& demo) {
    const Json defaults{{"broadphase", {{"objects", 160}, {"on_floor", false}}},
                        {"culling", {{"objects", 2000}, {"leaf_size", 8}}},
                        {"shapes", {{"first_position", {-4.5, 4.5, 1.5}}, {"end", {5, 2.5, -1}}}}};
    if (!demo.contains("demo") || !demo["demo"].is_string() || !defaults.contains(demo["demo"].get<std::string>())) {
        return;
    }
    if (Json& settings = demo["settings"]; settings.is_object() || settings.is_null()) {
        for (const auto& [key, value] : defaults[demo["demo"].get<std::string>()].items()) {
            if (!settings.contains(key)) {
                settings[key] = value;
            }
        }
    }
}

/// A path whose result has no `links` was found on a mesh of voxels. Its verdict still holds, but its exact course, and
/// where an obstacle was measured, followed from those voxels.
void forget_voxel_path(Json& saved) {
    if (saved["demo"] == "navmesh" && saved.contains("results") && saved["results"].is_object() &&
        !saved["results"].contains("links")) {
        for (const char* key : {"points", "length", "at", "text", "measured", "cell_size", "triangle"}) {
            saved["results"].erase(key);
        }
    }
}

/// A game that was saved before it had a ramp and crates opens without them, since they could block its line of fire.
void leave_out_playground(Json& saved) {
    if (const Json::json_pointer state("/world/state"); saved.contains(state) && saved[state].is_object()) {
        saved[state].emplace("playground", false);
    }
}

} // namespace

Json upgraded_case(Json saved) {
    leave_out_playground(saved);
    forget_voxel_path(saved);
    if (saved["version"] != 1) {
        return saved;
    }
    fill_in_defaults(saved);
    // Version 1 had no names for the objects in a file, and called every one "the level".
    if (const Json::json_pointer object("/results/object"); saved.contains(object) && saved[object] == "the level") {
        saved["results"].erase("object");
    }
    if (saved.contains("overlays")) {
        std::ranges::for_each(saved["overlays"], fill_in_defaults);
    }
    if (const Json::json_pointer against("/world/against"); saved.contains(against)) {
        const std::size_t count = saved[against].size();
        renumber_shapes(saved["results"], count);
        renumber_why_not(saved, count);
        for (Json& overlay : saved["overlays"]) {
            renumber_why_not(overlay, count);
        }
    }
    return saved;
}

} // namespace pg::app
