#pragma once

#include "app/files/document.hpp"

// Files that are opened together, such as those of one drop.

namespace pg::app {

/// What came of reading one file.
struct ReadFile {
    std::filesystem::path file;
    FileKind kind = FileKind::level;
    std::filesystem::file_time_type changed_at{}; ///< The file's modification time before it was read.
    std::filesystem::file_time_type read_from{};  ///< When the reading began.
    Result<Document> document{};
    std::filesystem::path level{}; ///< The level that a case or a recording names.
    bool lacks_level = false;      ///< Its level is not there, or was given with it and cannot be read.

    /// Whether it was read, and `other` is this file, its level or a side file.
    [[nodiscard]] bool uses(const std::filesystem::path& other) const;
};

struct GroupRequest {
    std::vector<OpenRequest> files;
    std::filesystem::path shown_level{}; ///< See `LevelSource::shown`.
};

/// Whether it is a buffer or a material file, or a texture that comes with a mesh. These are not opened themselves.
[[nodiscard]] bool is_side_file(const std::filesystem::path& file, std::span<const std::filesystem::path> group = {});

/// The extensions of what can be opened, and of the side files that can be given with it.
[[nodiscard]] std::vector<std::string_view> document_extensions();
inline constexpr auto side_file_extensions =
    std::to_array<std::string_view>({".bin", ".mtl", ".jpg", ".jpeg", ".webp", ".tga", ".bmp"});

/// Reads the files, and returns them in the order in which to install them, whatever order they came in. It leaves out
/// side files, and the level of a case or a recording. `on_file` is told the index of each file as it is begun.
[[nodiscard]] std::vector<ReadFile> read_group(const GroupRequest& request, const Assets& assets,
                                               Progress* progress = nullptr,
                                               const std::function<void(std::size_t)>& on_file = {});

} // namespace pg::app
