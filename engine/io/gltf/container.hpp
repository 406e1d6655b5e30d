#pragma once

#include "engine/io/detail/formats.hpp"

#include <vector>

namespace pg::detail {

/// A `%` that two hexadecimal digits do not follow stands for itself.
[[nodiscard]] std::string percent_decoded(std::string_view uri);

/// The bytes of a `.gltf` or `.glb` file and of the files that it names. A buffer is read only when it is asked for,
/// so a file over the limits costs no more than its JSON. Its functions throw `BadFile`.
class GltfContainer {
public:
    explicit GltfContainer(const std::filesystem::path& path);

    /// The JSON as UTF-8. Each data URI in it is replaced by a short one that `buffer` understands.
    [[nodiscard]] std::string read_json();
    /// The file that a URI names. None if the data is in this file, or not on disk at all.
    [[nodiscard]] std::optional<std::filesystem::path> file_for(const std::string& uri) const;
    /// An empty URI means a GLB file's binary chunk.
    [[nodiscard]] std::vector<unsigned char> buffer(const std::string& uri, std::uint64_t length);
    /// The bytes of a data URI, whatever its media type. None for any other URI.
    [[nodiscard]] std::optional<std::vector<unsigned char>> embedded(const std::string& uri);
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

private:
    struct Range {
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
    };

    void find_chunks();
    [[nodiscard]] std::string data_uri(const std::string& uri);

    std::filesystem::path folder_;
    InputFile file_;
    Range json_;
    std::optional<Range> binary_chunk_;
    std::vector<Range> data_uris_;
};

} // namespace pg::detail
