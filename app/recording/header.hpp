#pragma once

#include "app/queries/fields.hpp"
#include "engine/io/level.hpp"

namespace pg::app {

inline constexpr int recording_version = 1;

enum class GameEngine : std::uint8_t { unreal, unity, godot };

inline constexpr auto game_engines = std::to_array<Named<GameEngine>>({{GameEngine::unreal, "unreal", "Unreal"},
                                                                       {GameEngine::unity, "unity", "Unity"},
                                                                       {GameEngine::godot, "godot", "Godot"}});

/// The axes and the unit that an engine's games use.
[[nodiscard]] ImportSettings coordinates_of(GameEngine engine);

/// The first line of a recording.
struct RecordingHeader {
    std::filesystem::path level{}; ///< Empty if there is none.
    ImportSettings import{};       ///< With an `engine`, its axes and unit are that engine's.
    std::optional<GameEngine> engine{};
    std::optional<float> skin{}; ///< In metres.
};

[[nodiscard]] Result<RecordingHeader> read_header(const Json& json);
/// It gives the axes and the unit themselves, and never an `engine`.
[[nodiscard]] Json json_of(const RecordingHeader& header);

/// Removes `skin` from a line, and returns it. Throws `BadQuery`.
[[nodiscard]] std::optional<float> take_skin(Json& line);

} // namespace pg::app
