#include "app/platform/system/files.hpp"

#include "engine/io/limits.hpp"
#include "engine/io/save.hpp"
#include "engine/io/text.hpp"

#include <algorithm>

namespace pg::app {
namespace {

namespace fs = std::filesystem;

Result<void> as_outcome(const std::optional<Error>& error) {
    return error ? failure(error->message()) : Result<void>();
}

} // namespace

Result<void> write_atomically(const fs::path& path, std::string_view bytes) {
    return as_outcome(save_file(path, bytes));
}

Result<void> check_writable(const fs::path& path) { return as_outcome(check_savable(path)); }

Result<void> check_not_an_input(std::string_view flag, const fs::path& output, std::span<const fs::path> inputs) {
    if (std::ranges::any_of(inputs, [&](const fs::path& input) { return is_same_file(output, input); })) {
        return failure(to_text(output) + ": this file is an input, so " + std::string(flag) + " must name another");
    }
    return {};
}

Result<std::string> read_document_text(std::istream& stream, const fs::path& file, const std::string& kind) {
    LineReader lines(stream, to_text(file));
    std::string text;
    for (auto line = lines.next(); line && text.size() <= limits::case_bytes; line = lines.next()) {
        text.append(*line).append("\n");
    }
    if (lines.failure() || text.size() > limits::case_bytes) {
        return failure(lines.error("the " + kind + " is larger than the limit of 512 MiB").value().message());
    }
    return text;
}

bool file_exists(const fs::path& file) {
    std::error_code ignored;
    return fs::exists(file, ignored);
}

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    return fs::equivalent(a, b, ignored);
}

fs::path full_path(const fs::path& file) {
    std::error_code ignored;
    return fs::absolute(file, ignored).lexically_normal();
}

std::filesystem::file_time_type changed_at(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::last_write_time(file, ignored);
}

} // namespace pg::app
