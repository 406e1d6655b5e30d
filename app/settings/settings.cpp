#include "app/settings/settings.hpp"

#include "engine/io/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace pg::app {
namespace {

Result<void> assign_field(bool* value, std::string_view text) {
    const std::string word = lower_case(text);
    const bool on = word == "true" || word == "on" || word == "yes" || word == "1";
    if (!on && word != "false" && word != "off" && word != "no" && word != "0") {
        return failure("must be true or false, not " + in_quotes(text));
    }
    *value = on;
    return {};
}

template <class Number>
Result<void> assign_field(const Bounded<Number>& field, std::string_view text) {
    constexpr bool whole = std::is_integral_v<Number>;
    const std::optional<double> value = parse_number(text);
    const auto fits = [&](double x) {
        return whole
                   ? x == std::floor(x) && x >= field.low && x <= field.high
                   : std::abs(x) < 1e38 && static_cast<Number>(x) >= field.low && static_cast<Number>(x) <= field.high;
    };
    if (!value || !fits(*value)) {
        return failure(fmt::format("must be a {}number from {} to {}, not {}", whole ? "whole " : "", field.low,
                                   field.high, in_quotes(text)));
    }
    *field.value = static_cast<Number>(*value);
    return {};
}

Result<void> assign_field(Vec3* value, std::string_view text) {
    return parse_vector(text).map([&](Vec3 parsed) { *value = parsed; });
}

Result<void> assign_field(const Choice& field, std::string_view text) {
    std::vector<std::string_view> names;
    for (const Option& option : field.options) {
        if (option.name == lower_case(text)) {
            field.set(names.size());
            return {};
        }
        names.push_back(option.name);
    }
    return failure(fmt::format("must be one of {}, not {}", fmt::join(names, ", "), in_quotes(text)));
}

Result<void> assign_field(const Text& field, std::string_view text) { return field.set(text); }

} // namespace

std::size_t Choice::get() const {
    return static_cast<std::size_t>(std::ranges::find(options, read_value(), &Option::value) - options.begin());
}

Result<void> assign(const Settings& settings, std::string_view key, std::string_view text) {
    std::vector<std::string_view> keys;
    for (const Setting& setting : settings) {
        if (setting.key == lower_case(key)) {
            return std::visit([&](const auto& field) { return assign_field(field, trimmed(text)); }, setting.field)
                .map_error([&](const std::string& cause) { return fmt::format("'{}' {}", setting.key, cause); });
        }
        keys.push_back(setting.key);
    }
    return failure(fmt::format("unknown key {}; the known keys are: {}", in_quotes(key), fmt::join(keys, ", ")));
}

} // namespace pg::app
