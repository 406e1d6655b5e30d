#pragma once

#include "app/text/result.hpp"

#include <filesystem>
#include <iosfwd>
#include <span>

namespace pg::app {

/// The engine's `save_file` and `check_savable`, with the error as a message.
[[nodiscard]] Result<void> write_atomically(const std::filesystem::path& path, std::string_view bytes);
[[nodiscard]] Result<void> check_writable(const std::filesystem::path& path);
/// Refuses an output that would replace one of the `inputs`. `flag` is the option that names the output.
[[nodiscard]] Result<void> check_not_an_input(std::string_view flag, const std::filesystem::path& output,
                                              std::span<const std::filesystem::path> inputs);

/// The whole text of a case or a baseline, as UTF-8. `kind` names it in the error for one that is too large.
[[nodiscard]] Result<std::string> read_document_text(std::istream& stream, const std::filesystem::path& file,
                                                     const std::string& kind);

[[nodiscard]] bool file_exists(const std::filesystem::path& file);
/// Whether both exist, and are one file under any names or links.
[[nodiscard]] bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);
/// Absolute and without dots. Links are not followed.
[[nodiscard]] std::filesystem::path full_path(const std::filesystem::path& file);

/// The file's modification time, or the earliest possible time if there is no such file.
[[nodiscard]] std::filesystem::file_time_type changed_at(const std::filesystem::path& file);

} // namespace pg::app
