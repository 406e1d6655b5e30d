#pragma once

#include "app/game/query_log.hpp"
#include "app/queries/coordinates.hpp"
#include "app/world/world.hpp"

#include <fstream>

namespace pg::app {

/// Writes the rays, sweeps and slides of the range as a recording.
class RangeRecorder {
public:
    /// Starts the file with the level: its path if it is an unedited file, and otherwise each of its shapes.
    [[nodiscard]] static Result<RangeRecorder> start(const std::filesystem::path& file, const World& world);

    void write_frame(const QueryLog& log);

    [[nodiscard]] bool has_failed() const { return stream_.fail(); }
    [[nodiscard]] std::string status() const;

private:
    RangeRecorder(const std::filesystem::path& file, const ImportSettings& import)
        : file_(file), stream_(file, std::ios::binary), coordinates_(import) {}

    void write(Json line) { stream_ << one_line(coordinates_.to_theirs(std::move(line))) << '\n'; }

    std::filesystem::path file_;
    std::ofstream stream_;
    Coordinates coordinates_;
    std::int64_t frame_ = 0;
};

} // namespace pg::app
