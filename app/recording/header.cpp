#include "app/recording/header.hpp"

#include "app/settings/import_settings.hpp"
#include "engine/io/text.hpp"

#include <fmt/format.h>

namespace pg::app {
namespace {

void check_version(const Json& version) {
    if (!version.is_number_unsigned() || version == 0) {
        throw BadQuery("'recording' must be the format's version, a whole number from 1");
    }
    if (version > recording_version) {
        throw BadQuery(fmt::format("this recording has format version {}, which is newer than the version {} that this "
                                   "program reads; update Proving Ground",
                                   one_line(version), recording_version));
    }
}

std::filesystem::path level_in(const Json& level) {
    if (!level.is_string()) {
        throw BadQuery("'level' must be a path");
    }
    std::string name = level.get<std::string>();
    std::ranges::replace(name, '\\', '/');
    return to_path(name);
}

void assign_or_throw(const Settings& settings, const Json& values) {
    if (const Result<void> assigned = assign(settings, values); !assigned) {
        throw BadQuery(assigned.error());
    }
}

GameEngine engine_in(const Json& name) {
    GameEngine engine{};
    assign_or_throw({choice("engine", "", engine, game_engines)}, Json{{"engine", name}});
    return engine;
}

void check_coordinates(const ImportSettings& import, GameEngine engine) {
    if (const ImportSettings own = coordinates_of(engine);
        import.up != own.up || import.handedness != own.handedness || import.scale != own.scale) {
        throw BadQuery(
            fmt::format("'up', 'handedness' or 'scale' is not {}'s; leave them out, since 'engine' gives them",
                        entry_for(engine, game_engines).label));
    }
}

RecordingHeader header_in(Json json) {
    check_version(take_member(json, "recording"));
    json.erase("comment");
    RecordingHeader header;
    if (const Json level = take_member(json, "level"); !level.is_null()) {
        header.level = level_in(level);
    }
    if (const Json engine = take_member(json, "engine"); !engine.is_null()) {
        header.import = coordinates_of(header.engine.emplace(engine_in(engine)));
    }
    const std::optional<float> skin = take_skin(json);
    assign_or_throw(import_settings(header.import), json);
    if (header.engine) {
        check_coordinates(header.import, *header.engine);
    }
    if (skin) {
        header.skin = *skin * header.import.scale;
    }
    return header;
}

} // namespace

ImportSettings coordinates_of(GameEngine engine) {
    switch (engine) {
    case GameEngine::unreal: return {UpAxis::z, Handedness::left, 0.01F};
    case GameEngine::unity: return {UpAxis::y, Handedness::left};
    case GameEngine::godot: break;
    }
    return {};
}

std::optional<float> take_skin(Json& line) {
    Fields fields(line, "a line");
    const std::optional<float> skin =
        fields.find("skin") != nullptr ? std::optional(fields.length("skin")) : std::nullopt;
    line.erase("skin");
    return skin;
}

Result<RecordingHeader> read_header(const Json& json) {
    if (!json.is_object() || !json.contains("recording")) {
        return failure(R"(this is not a recording, whose first line is like {"recording": 1})");
    }
    return caught([&] { return header_in(json); });
}

Json json_of(const RecordingHeader& header) {
    Json json{{"recording", recording_version}};
    ImportSettings import = header.import;
    json.update(json_of(import_settings(import)));
    if (header.level.empty()) {
        json.erase("height");
        json.erase("objects");
    } else {
        json["level"] = to_text(header.level);
    }
    if (header.skin) {
        json["skin"] = json_of(*header.skin / header.import.scale);
    }
    return json;
}

} // namespace pg::app
