#include "engine/io/text.hpp"

#include <fast_float/fast_float.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace pg {
namespace {

constexpr auto is_blank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };

std::string_view without_plus(std::string_view text) {
    return text.size() > 1 && text[0] == '+' && text[1] != '-' ? text.substr(1) : text;
}

std::optional<double> parse_with_mark(std::string_view text, char decimal_mark) {
    text = without_plus(text);
    double value = 0;
    const auto [end, error] =
        fast_float::from_chars_advanced(text.data(), text.data() + text.size(), value,
                                        fast_float::parse_options(fast_float::chars_format::general, decimal_mark));
    // A number that is out of range comes back as zero or as infinity.
    const bool is_number = error != std::errc::invalid_argument && end == text.data() + text.size();
    return is_number && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

} // namespace

std::filesystem::path to_path(std::string_view text) {
    // A Windows path is UTF-16, and converting invalid UTF-8 to that would throw. Elsewhere a path is any bytes.
    const std::string bytes =
        std::is_same_v<std::filesystem::path::value_type, char> ? std::string(text) : valid_utf8(text);
    return std::u8string(bytes.begin(), bytes.end());
}

std::string_view trimmed(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) {
        text.remove_prefix(1);
    }
    while (!text.empty() && is_blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string_view take_word(std::string_view& text) {
    const std::string_view::const_iterator first = std::ranges::find_if_not(text, is_blank);
    const std::string_view::const_iterator last = std::find_if(first, text.end(), is_blank);
    text = {last, text.end()};
    return {first, last};
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') {
            c = static_cast<char>(c - 'A' + 'a');
        }
    }
    return lower;
}

std::string valid_utf8(std::string_view text) {
    // utfcpp 3 throws if the text ends in the middle of a sequence, so a space is added and then removed.
    const std::string ended = std::string(text) + ' ';
    std::string valid;
    utf8::replace_invalid(ended.begin(), ended.end(), std::back_inserter(valid));
    valid.pop_back();
    return valid;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 40;
    std::string shown = valid_utf8(text.substr(0, longest));
    std::ranges::replace_if(shown, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    return "'" + shown + (text.size() > longest ? "...'" : "'");
}

std::optional<double> parse_number(std::string_view text) { return parse_with_mark(text, '.'); }

std::optional<double> parse_number_with_comma(std::string_view text) {
    const std::optional<double> value = parse_number(text);
    return value ? value : parse_with_mark(text, ',');
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    text = without_plus(text);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

} // namespace pg
