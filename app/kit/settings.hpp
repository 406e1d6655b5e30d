#pragma once

#include "engine/geometry/math.hpp"

#include <tl/expected.hpp>

#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace pg::app {

/// A value, or a message for the user.
template <class Value>
using Result = tl::expected<Value, std::string>;

[[nodiscard]] inline tl::unexpected<std::string> failure(std::string message) {
    return tl::unexpected(std::move(message));
}

template <class Number>
struct Bounded {
    Number* value;
    Number low;
    Number high;
    std::string_view unit;
};

struct Option {
    std::string_view name; ///< For `--set` and cases.
    std::string_view label;
};

struct Choice {
    std::vector<Option> options;
    std::function<std::size_t()> get;
    std::function<void(std::size_t)> set;
};

/// State with a form of its own, such as a painted map. It has no control.
struct Text {
    std::function<std::string()> get;
    std::function<Result<void>(std::string_view)> set;
};

/// Describes one field of a model, for the panel, `--set` and saved cases alike. It points into the model.
struct Setting {
    std::string key;
    std::string_view label;
    std::variant<bool*, Bounded<int>, Bounded<float>, Vec3*, Choice, Text> field;
    std::string_view help;
};

using Settings = std::vector<Setting>;

[[nodiscard]] inline Setting toggle(std::string key, std::string_view label, bool& value, std::string_view help = {}) {
    return {std::move(key), label, &value, help};
}

[[nodiscard]] inline Setting count(std::string key, std::string_view label, int& value, int low, int high,
                                   std::string_view help = {}) {
    return {std::move(key), label, Bounded<int>{&value, low, high, {}}, help};
}

[[nodiscard]] inline Setting number(std::string key, std::string_view label, float& value, float low, float high,
                                    std::string_view unit = {}, std::string_view help = {}) {
    return {std::move(key), label, Bounded<float>{&value, low, high, unit}, help};
}

/// A length of any size, which is typed in.
[[nodiscard]] inline Setting amount(std::string key, std::string_view label, float& value, std::string_view help = {}) {
    return number(std::move(key), label, value, 0, 1e18F, "m", help);
}

[[nodiscard]] inline Setting vector(std::string key, std::string_view label, Vec3& value, std::string_view help = {}) {
    return {std::move(key), label, &value, help};
}

/// The options are the enumeration's values, from 0 and in order.
template <class Enum>
[[nodiscard]] Setting choice(std::string key, std::string_view label, Enum& value, std::vector<Option> options,
                             std::string_view help = {}) {
    return {std::move(key), label,
            Choice{std::move(options), [&value] { return static_cast<std::size_t>(value); },
                   [&value](std::size_t index) { value = static_cast<Enum>(index); }},
            help};
}

/// Leaves the setting as it was if the text does not fit it. An unknown key's message lists the known ones.
[[nodiscard]] Result<void> assign(const Settings& settings, std::string_view key, std::string_view text);

/// Three numbers as logs and code print them: `1 2 3`, `(1.0, 2.0, 3.0)`, `X=1 Y=2 Z=3`, `vec3(1.0f, 2.0f, 3.0f)`.
[[nodiscard]] Result<Vec3> parse_vector(std::string_view text);

} // namespace pg::app
