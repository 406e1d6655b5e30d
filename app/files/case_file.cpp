#include "app/files/case_file.hpp"

#include "app/files/level_json.hpp"
#include "app/files/upgrades/placement.hpp"
#include "app/files/upgrades/upgrade.hpp"
#include "app/platform/system/files.hpp"
#include "app/queries/against.hpp"
#include "app/settings/import_settings.hpp"
#include "engine/io/text.hpp"

#include <fmt/format.h>

namespace pg::app {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view format_name = "proving-ground case";

Json world_json(DemoRunner& runner, const fs::path& destination) {
    const Level& level = runner.world().level();
    Json world{{"seed", level.seed}};
    if (runner.info().subject == Subject::recording && !level.is_island()) {
        return world; // Its geometry is in its settings, and it must open without the level's file.
    }
    if (!level.file.empty()) {
        std::error_code ignored;
        const fs::path relative = fs::proximate(level.file, fs::absolute(destination, ignored).parent_path(), ignored);
        ImportSettings import = level.import;
        world.update({{"file", to_text(relative.empty() ? level.file : relative)},
                      {"import", json_of(import_settings(import))},
                      {"placement", json_of(static_cast<const GamePlacement&>(level))},
                      {"objects", object_edits(level)}});
    } else if (!level.shapes_json.empty()) {
        world["against"] = Json::parse(level.shapes_json);
    }
    world["state"] = json_of(runner.game().settings());
    return world;
}

Json state_json(DemoRunner& runner, const fs::path& destination) {
    Json overlays = Json::array();
    for (std::size_t i = 0; i < demo_catalog().size(); ++i) {
        if (runner.overlay(i)) {
            overlays.push_back({{"demo", demo_catalog()[i].name}, {"settings", json_of(runner.open(i).settings())}});
        }
    }
    const Timeline& timeline = runner.demo().timeline;
    return {{"format", format_name},
            {"version", case_version},
            {"demo", runner.info().name},
            {"settings", json_of(runner.demo().settings())},
            {"camera", json_of(runner.rig().settings())},
            {"view", json_of(runner.view_settings())},
            {"overlays", overlays},
            {"timeline", timeline.at_end() ? Json() : Json(timeline.position())},
            {"world", world_json(runner, destination)}};
}

Result<Level> level_in(const Json& world, const fs::path& case_file, const Assets& assets, Progress* progress,
                       LevelSource* source, Detail detail) {
    const Json seed = world.is_object() ? world.value("seed", Json(1U)) : Json();
    if (!seed.is_number_unsigned() || seed > std::numeric_limits<std::uint32_t>::max()) {
        return failure("'world' must be an object with a whole 'seed', a 'file' or 'against'");
    }
    if (world.contains("against")) {
        return read_against(world["against"]).map([&](SceneDescription shapes) {
            Level level = level_from(std::move(shapes), seed);
            level.shapes_json = one_line(world["against"]);
            return level;
        });
    }
    if (!world.contains("file")) {
        return island_level(assets, seed);
    }
    ImportSettings import;
    if (const Result<void> read = assign(import_settings(import), world.value("import", Json::object()));
        !read || !world["file"].is_string()) {
        return failure(read ? "the world's 'file' must be a path" : "in 'import': " + read.error());
    }
    PlacementRule rule = [&](const SceneFile& file) { return version_1_placement(file, seed); };
    if (world.contains("placement")) {
        const Result<GamePlacement> stored = read_placement(world["placement"]);
        if (!stored) {
            return failure(stored.error());
        }
        rule = [placement = *stored](const SceneFile& /*file*/) { return placement; };
    }
    std::string name = world["file"];
    std::error_code ignored;
    if (!file_exists(case_file.parent_path() / to_path(name))) {
        std::ranges::replace(name, '\\', '/');
    }
    const fs::path named = fs::weakly_canonical(case_file.parent_path() / to_path(name), ignored);
    const fs::path found = source != nullptr ? source->find(named, case_file) : LevelSource().find(named, case_file);
    return open_level(found, import, seed, progress, rule, detail)
        .map([&](Level level) {
            apply_object_edits(world.value("objects", Json()), level);
            return level;
        })
        .map_error([](const Error& error) { return "its mesh cannot be loaded: " + error.message(); });
}

Result<void> check_header(const Json& json) {
    if (!json.is_object() || !json.contains("version") || !json.contains("demo")) {
        return failure("this is not a case: it needs 'version' and 'demo'");
    }
    if (!json["version"].is_number_unsigned() || json["version"] == 0) {
        return failure("'version' must be a whole number from 1");
    }
    if (json["version"].get<std::uint64_t>() > case_version) {
        return failure(fmt::format("this case has format version {}, which is newer than the version {} that this "
                                   "program reads; update Proving Ground",
                                   one_line(json["version"]), case_version));
    }
    return {};
}

/// Returns the demo's index in the catalog. It is made anew, so that a setting that the case lacks has its default.
Result<std::size_t> restore_demo(const Json& entry, DemoRunner& runner) {
    const Json name = entry.is_object() ? entry.value("demo", Json()) : Json();
    return find_demo(name.is_string() ? name.get<std::string>() : one_line(name)).and_then([&](std::size_t index) {
        return assign(runner.open_anew(index).settings(), entry.value("settings", Json::object()))
            .map([&] { return index; })
            .map_error([](const std::string& cause) { return "in 'settings': " + cause; });
    });
}

} // namespace

Json outcome_of(DemoRunner& runner) {
    const std::optional<Query> query = runner.demo().query();
    return {{"query", query ? json_of(*query) : Json()}, {"results", runner.demo().results()}};
}

std::string case_text(DemoRunner& runner, const fs::path& destination) {
    // The results come from a replay of the saved state, so that the case passes `check` even if a setting has just
    // changed.
    Case saved{destination, state_json(runner, destination), runner.world().level()};
    DemoRunner replay(runner.world().assets(), saved.level);
    saved.json.update(outcome_of(restore(saved, replay) ? replay : runner));
    return readable(saved.json);
}

std::string link_text(DemoRunner& runner) { return readable(state_json(runner, "link.json")); }

Result<void> restore(const Case& saved, DemoRunner& runner) {
    const Json& json = saved.json;
    const auto section = [](const Settings& settings, const Json& parent, const std::string& key) {
        return assign(settings, parent.value(key, Json::object())).map_error([&](const std::string& cause) {
            return "in '" + key + "': " + cause;
        });
    };
    runner.set_level(saved.level);
    runner.options.xray = false; // Older cases do not have this key.
    Result<void> done = section(runner.game().settings(), json.value("world", Json::object()), "state");
    runner.game().settings_changed();
    for (std::size_t i = 0; i < demo_catalog().size(); ++i) {
        runner.overlay(i) = false;
    }
    for (const Json& overlay : json.value("overlays", Json::array())) {
        done = done.and_then([&] {
            return restore_demo(overlay, runner).map([&](std::size_t index) { runner.overlay(index) = true; });
        });
    }
    return done
        .and_then([&] { return restore_demo(json, runner).map([&](std::size_t index) { runner.select(index); }); })
        .and_then([&] {
            runner.demo().update();
            return section(runner.rig().settings(), json, "camera");
        })
        .and_then([&] { return section(runner.view_settings(), json, "view"); })
        .map([&] {
            const Json position = json.value("timeline", Json());
            if (position.is_number_unsigned()) {
                runner.demo().seek(position.get<std::size_t>());
            } else {
                runner.demo().timeline.seek(runner.demo().timeline.size());
            }
        });
}

Result<Case> read_case(std::istream& stream, const fs::path& file, const Assets& assets, Progress* progress,
                       LevelSource* source, Detail detail) {
    const Result<std::string> text = read_document_text(stream, file, "case");
    if (!text) {
        return failure(text.error());
    }
    const auto with_world = [&](const Json& json) {
        return check_header(json)
            .and_then(
                [&] { return level_in(json.value("world", Json::object()), file, assets, progress, source, detail); })
            .map([&](Level level) { return Case{file, upgraded_case(json), std::move(level)}; });
    };
    const auto tried = [&](Case saved) {
        DemoRunner trial(assets, saved.level);
        return restore(saved, trial).map([&] { return std::move(saved); });
    };
    return parse_json(trimmed(*text)).and_then(with_world).and_then(tried).map_error([&](const std::string& cause) {
        return to_text(file) + ": " + cause;
    });
}

Result<Case> load_case(const fs::path& file, const Assets& assets, Progress* progress, LevelSource* source,
                       Detail detail) {
    return open_file(file).map_error(std::mem_fn(&Error::message)).and_then([&](std::ifstream stream) {
        return read_case(stream, file, assets, progress, source, detail);
    });
}

} // namespace pg::app
