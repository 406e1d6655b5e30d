#include "engine/io/limits.hpp"
#include "engine/io/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace pg {
namespace {

constexpr std::streamsize chunk_bytes = 1 << 16;

bool is_line_end(char c) { return c == '\n' || c == '\r'; }

/// The first place from `at` that is not printable ASCII, or the end. It tests eight bytes at once: a control character
/// sets the top bit of its byte when a space is subtracted.
std::size_t skip_printable(std::string_view text, std::size_t at) {
    constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;
    for (std::uint64_t word = 0; at + sizeof word <= text.size(); at += sizeof word) {
        std::memcpy(&word, text.data() + at, sizeof word);
        if ((((word - ' ' * each_byte) | word) & (0x80 * each_byte)) != 0) {
            break;
        }
    }
    while (at < text.size() && static_cast<unsigned char>(text[at] - ' ') < 0x60) {
        ++at;
    }
    return at;
}

/// Removes byte order marks, zero-width spaces and Ctrl+Z, and turns no-break spaces into spaces. A mark can be in
/// the middle of a file, where files were joined or text was pasted.
void remove_invisibles(std::string& line) {
    using Swap = std::pair<std::string_view, std::string_view>;
    for (const auto& [from, to] : {Swap{"\xEF\xBB\xBF", ""}, Swap{"\xC2\xA0", " "}, Swap{"\xE2\x80\xAF", " "},
                                   Swap{"\xE2\x80\x8B", ""}, Swap{"\x1A", ""}}) {
        std::string cleaned;
        std::size_t done = 0;
        for (std::size_t at = line.find(from); at != std::string::npos; at = line.find(from, done)) {
            cleaned.append(line, done, at - done).append(to);
            done = at + from.size();
        }
        if (done > 0) {
            line = cleaned.append(line, done);
        }
    }
}

} // namespace

Loaded<std::ifstream> open_file(const std::filesystem::path& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        return load_failure(to_text(path), 0, "this is a folder, not a file");
    }
    std::ifstream stream(path, std::ios::binary);
    if (!stream) {
        return load_failure(to_text(path), 0,
                            std::filesystem::exists(path, ignored) ? "no permission to read this file"
                                                                   : "no such file");
    }
    return stream;
}

LineReader::LineReader(std::istream& stream, std::string name, const Bookmark& start)
    : source_(*stream.rdbuf()), name_(std::move(name)), longest_line_(limits::line_bytes), encoding_(start.encoding),
      line_number_(start.line_number), bytes_read_(start.offset), after_carriage_return_(start.after_carriage_return) {
    source_.pubseekpos(static_cast<std::streamoff>(start.offset), std::ios::in);
}

std::uint64_t LineReader::offset() const {
    const std::string_view unread = std::string_view(text_).substr(position_);
    if (encoding_ == Encoding::utf8) {
        return bytes_read_ - unread.size();
    }
    std::u16string units;
    utf8::unchecked::utf8to16(unread.begin(), unread.end(), std::back_inserter(units));
    return bytes_read_ - raw_.size() - 2 * units.size();
}

void LineReader::read_byte_order_mark() {
    if (raw_.starts_with("\xFF\xFE")) {
        encoding_ = Encoding::utf16_little;
    } else {
        encoding_ = raw_.starts_with("\xFE\xFF") ? Encoding::utf16_big : Encoding::utf8;
    }
}

void LineReader::decode_utf16() {
    const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
    std::u16string units(raw_.size() / 2, 0);
    for (std::size_t i = 0; i < units.size(); ++i) {
        units[i] = static_cast<char16_t>(static_cast<unsigned char>(raw_[2 * i + high]) << 8U |
                                         static_cast<unsigned char>(raw_[2 * i + 1 - high]));
    }
    // A high surrogate at the end is kept for the next chunk, which has the rest of its pair.
    while (!units.empty() && (units.back() & 0xFC00U) == 0xD800U) {
        units.pop_back();
    }
    utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text_));
    raw_.erase(0, 2 * units.size());
}

bool LineReader::fill() {
    text_.clear();
    position_ = 0;
    while (text_.empty()) {
        if (source_.sgetc() == std::char_traits<char>::eof()) {
            return false;
        }
        // Take only what has arrived, so that a line typed at a terminal is answered at once.
        const std::size_t kept = raw_.size();
        const std::streamsize wanted = std::clamp<std::streamsize>(source_.in_avail(), 1, chunk_bytes);
        raw_.resize(kept + static_cast<std::size_t>(wanted));
        const auto received = static_cast<std::size_t>(source_.sgetn(raw_.data() + kept, wanted));
        raw_.resize(kept + received);
        bytes_read_ += received;
        if (encoding_ == Encoding::unknown) {
            read_byte_order_mark();
        }
        if (encoding_ == Encoding::utf8) {
            std::swap(text_, raw_);
        } else {
            decode_utf16();
        }
    }
    return true;
}

void LineReader::remove_final_nuls() {
    // A whole disk sector of zeros is not padding: it is what a crash leaves in place of the text.
    constexpr std::size_t sector_bytes = 512;
    const std::size_t end = nul_line_ > 0 ? 0 : line_.find('\0');
    const std::size_t after = nul_line_ > 0 ? 0 : std::min(line_.find_first_not_of('\0', end), line_.size());
    nul_line_ = nul_line_ > 0 ? nul_line_ : line_number_ + 1;
    if (after - end >= sector_bytes || !trimmed(std::string_view(line_).substr(after)).empty()) {
        failure_ = Error("this is binary data, not text; if it is UTF-16 without a byte order mark, save it as UTF-8",
                         name_, nul_line_);
    }
    line_.resize(end);
}

std::optional<std::string_view> LineReader::next() {
    line_.clear();
    bool ended = false;
    bool has_special = false;
    while (!failure_ && !ended && (position_ < text_.size() || fill())) {
        if (std::exchange(after_carriage_return_, false) && text_[position_] == '\n') {
            ++position_;
            continue;
        }
        std::size_t end = skip_printable(text_, position_);
        for (; end < text_.size() && !is_line_end(text_[end]); end = skip_printable(text_, end + 1)) {
            has_special = has_special || text_[end] != '\t';
        }
        line_.append(text_, position_, end - position_);
        ended = end < text_.size();
        after_carriage_return_ = ended && text_[end] == '\r';
        position_ = ended ? end + 1 : end;
        if (line_.size() > longest_line_) {
            failure_ = Error("this line is longer than the limit of " + std::to_string(longest_line_ >> 20U) + " MiB",
                             name_, line_number_ + 1);
        }
    }
    if (nul_line_ > 0 || (has_special && line_.find('\0') != std::string::npos)) {
        remove_final_nuls();
    }
    if (failure_ || (!ended && line_.empty())) {
        return std::nullopt;
    }
    ++line_number_;
    line_was_ended_ = ended;
    if (has_special) {
        remove_invisibles(line_);
    }
    return line_;
}

std::optional<std::string_view> LineReader::next_filled() {
    while (const std::optional<std::string_view> line = next()) {
        if (const std::string_view text = trimmed(*line); !text.empty()) {
            return text;
        }
    }
    return std::nullopt;
}

bool LineReader::has_line_waiting() const {
    std::string_view rest = std::string_view(text_).substr(position_);
    return !take_word(rest).empty() && std::ranges::any_of(rest, is_line_end);
}

tl::unexpected<Error> LineReader::error(std::string cause) const {
    return tl::unexpected(failure_.value_or(Error(std::move(cause), name_, line_number_)));
}

} // namespace pg
