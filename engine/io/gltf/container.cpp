#include "engine/io/gltf/container.hpp"

#include "engine/io/detail/byte_order.hpp"
#include "engine/io/detail/raw_scene.hpp"
#include "engine/io/text.hpp"

#include <nlohmann/json.hpp>
#include <tiny_gltf.h>

#include <charconv>

namespace pg::detail {
namespace {

// A GLB file is a header of three words, and then chunks that each begin with their length and type.
constexpr std::size_t glb_header_bytes = 12;
constexpr std::size_t glb_chunk_header_bytes = 8;

constexpr std::string_view data_scheme = "data:";
/// Followed by an index into the data URIs that were left in the file.
constexpr std::string_view data_placeholder = "data:#";

/// Whether JSON text ends with `"uri": "data:`.
bool ends_in_data_uri(std::string_view json) {
    for (const std::string_view token : {R"("data:)", ":", R"("uri")"}) {
        if (!json.ends_with(token)) {
            return false;
        }
        json = trimmed(json.substr(0, json.size() - token.size()));
    }
    return true;
}

void check_buffer_size(const std::string& what, std::uint64_t size, std::uint64_t length) {
    if (size < length) {
        throw BadFile(what + " is cut off: it has " + std::to_string(size) + " of its " + std::to_string(length) +
                      " bytes");
    }
}

std::vector<unsigned char> read_range(std::istream& stream, std::uint64_t offset, std::uint64_t length) {
    require(length <= std::vector<unsigned char>().max_size(), "a buffer is too large for this build");
    std::vector<unsigned char> bytes(static_cast<std::size_t>(length));
    stream.clear();
    stream.seekg(static_cast<std::streamoff>(offset)).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    require(!stream.fail(), "a buffer could not be read");
    return bytes;
}

} // namespace

std::string percent_decoded(std::string_view uri) {
    std::string decoded;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char byte = 0;
        const char* digits = uri.data() + i + 1;
        const bool is_escape =
            uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += is_escape ? static_cast<char>(byte) : uri[i];
        i += is_escape ? 2 : 0;
    }
    return decoded;
}

GltfContainer::GltfContainer(const std::filesystem::path& path)
    : folder_(path.parent_path()), file_(path), json_{0, file_.size} {
    if (file_.read(0, 4) == "glTF") {
        find_chunks();
    }
}

void GltfContainer::find_chunks() {
    require(file_.size >= glb_header_bytes + glb_chunk_header_bytes, "the GLB file is cut off within its header");
    const std::string header = file_.read(0, glb_header_bytes);
    require(number_at<std::uint32_t>(&header[4]) == 2, "this GLB file is not of version 2; export it as glTF 2.0");
    const std::uint64_t end = number_at<std::uint32_t>(&header[8]);
    check_buffer_size("the GLB file", file_.size, end);
    // The JSON comes first and the binary data second. Readers must skip chunks of any other type.
    constexpr int max_chunks = 1000;
    std::uint64_t at = glb_header_bytes;
    for (int index = 0; index < max_chunks && !binary_chunk_ && (index == 0 || at + glb_chunk_header_bytes <= end);
         ++index) {
        const std::string chunk = file_.read(at, glb_chunk_header_bytes);
        const Range range{at + glb_chunk_header_bytes, number_at<std::uint32_t>(chunk.data())};
        at = range.offset + range.size;
        require(at <= end, "the GLB file is damaged: a chunk runs past its end");
        if (index == 0) {
            json_ = range;
        } else if (chunk.compare(4, 3, "BIN") == 0) {
            binary_chunk_ = range;
        }
    }
}

std::string GltfContainer::read_json() {
    std::string json;
    const std::uint64_t end = json_.offset + json_.size;
    file_.seek(json_.offset);
    for (std::uint64_t at = json_.offset; at < end; ++at) {
        json += static_cast<char>(file_.stream.rdbuf()->sbumpc());
        if (json.back() == ':' && ends_in_data_uri(json)) {
            const auto skipped = static_cast<std::uint64_t>(
                file_.stream.ignore(static_cast<std::streamsize>(end - at - 1), '"').gcount());
            require(skipped > 0, "its JSON is cut off");
            json.replace(json.size() - data_scheme.size(), data_scheme.size(), data_placeholder);
            json += std::to_string(data_uris_.size()) + '"';
            data_uris_.push_back({at + 1 - data_scheme.size(), data_scheme.size() + skipped - 1});
            at += skipped;
        }
    }
    return valid_utf8(json_.offset > 0 ? json : as_text(std::move(json))); // A GLB chunk is always UTF-8.
}

std::optional<std::filesystem::path> GltfContainer::file_for(const std::string& uri) const {
    if (uri.empty() || uri.starts_with(data_scheme) || uri.starts_with("//") || uri.find("://") != std::string::npos) {
        return std::nullopt;
    }
    const auto path_of = [&](std::string name) {
        std::ranges::replace(name, '\\', '/');
        return folder_ / to_path(name);
    };
    // Blender 3.4 does not escape a name at all, so `50%ab.bin` may mean just that. A browser has no folders.
    std::filesystem::path decoded = path_of(percent_decoded(uri));
    for (const std::filesystem::path& file : {decoded, path_of(uri), folder_ / decoded.filename()}) {
        if (std::error_code ignored; std::filesystem::exists(file, ignored)) {
            return file;
        }
    }
    return decoded;
}

std::string GltfContainer::data_uri(const std::string& uri) {
    const std::int64_t index =
        uri.starts_with(data_placeholder) ? parse_integer(uri.substr(data_placeholder.size())).value_or(-1) : -1;
    if (index < 0 || index >= std::ssize(data_uris_)) {
        return uri;
    }
    const Range& range = data_uris_[static_cast<std::size_t>(index)];
    std::string text = file_.read(range.offset, range.size);
    if (text.find('\\') == std::string::npos) {
        return text;
    }
    const nlohmann::json unescaped = nlohmann::json::parse('"' + text + '"', nullptr, false);
    return unescaped.is_string() ? unescaped.get<std::string>() : "";
}

std::optional<std::vector<unsigned char>> GltfContainer::embedded(const std::string& uri) {
    if (!uri.starts_with(data_scheme)) {
        return std::nullopt;
    }
    // tinygltf knows only some media types, and WebP is not among them.
    std::string text = data_uri(uri);
    text.replace(0, text.find(';'), "data:application/octet-stream");
    std::vector<unsigned char> bytes;
    std::string media_type;
    require(tinygltf::DecodeDataURI(&bytes, media_type, text, 0, false), "its data URI is not in base64");
    return bytes;
}

std::vector<unsigned char> GltfContainer::buffer(const std::string& uri, std::uint64_t length) {
    if (uri.empty()) {
        require(binary_chunk_.has_value(), "a buffer has no 'uri'");
        const Range chunk = binary_chunk_.value_or(Range{});
        check_buffer_size("its binary chunk", chunk.size, length);
        return read_range(file_.stream, chunk.offset, length);
    }
    if (uri.starts_with(data_scheme)) {
        std::vector<unsigned char> bytes;
        std::string media_type;
        require(tinygltf::DecodeDataURI(&bytes, media_type, data_uri(uri), 0, false),
                "a buffer's data URI is not binary data in base64");
        check_buffer_size("a buffer's data URI", bytes.size(), length);
        return bytes;
    }
    const std::optional<std::filesystem::path> file = file_for(uri);
    if (!file) {
        throw BadFile("the buffer " + in_quotes(uri) + " is not a file on disk; put it beside this file");
    }
    const std::string what = "its buffer '" + percent_decoded(uri) + "'";
    std::error_code missing;
    const std::uintmax_t size = std::filesystem::file_size(*file, missing);
    if (missing) {
        throw BadFile(what + " was not found");
    }
    check_buffer_size(what, size, length);
    std::ifstream stream(*file, std::ios::binary);
    return read_range(stream, 0, length);
}

} // namespace pg::detail
