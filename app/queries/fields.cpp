#include "app/queries/fields.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/text.hpp"

#include <fmt/ranges.h>

namespace pg::app {

float number_in(const Json& value, std::string_view name) {
    if (!value.is_number() || std::abs(value.get<double>()) > limits::coordinate) {
        throw BadQuery(
            fmt::format("'{}' must be a finite number, up to 1e18, not {}", name, in_quotes(one_line(value))));
    }
    return value.get<float>();
}

Vec3 vector_in(const Json& value, std::string_view name) {
    if (value.is_string()) {
        const Result<Vec3> pasted = parse_vector(value.get<std::string>());
        return pasted ? *pasted : throw BadQuery(fmt::format("'{}' {}", name, pasted.error()));
    }
    if (!value.is_array() || value.size() != 3) {
        throw BadQuery(fmt::format("'{}' must be three numbers, as [x, y, z]", name));
    }
    return {number_in(value[0], name), number_in(value[1], name), number_in(value[2], name)};
}

const Json& list_in(const Json& value, std::string_view name) {
    return value.is_array() ? value : throw BadQuery(fmt::format("'{}' must be a list", name));
}

Fields::Fields(const Json& object, std::string what) : object_(object), what_(std::move(what)) {
    if (!object.is_object()) {
        throw BadQuery(fmt::format("{} must be a JSON object", what_));
    }
}

const Json* Fields::find(const std::string& key) {
    if (known_.empty() || known_.back() != key) {
        known_.push_back(key);
    }
    const auto found = object_.find(key);
    return found != object_.end() && !found->is_null() ? &*found : nullptr;
}

const Json& Fields::get(const std::string& key) {
    const Json* value = find(key);
    return value != nullptr ? *value : throw BadQuery(fmt::format("{} needs '{}'", what_, key));
}

float Fields::length(const std::string& key) {
    const float value = number_in(get(key), key);
    return value >= 0 ? value : throw BadQuery(fmt::format("'{}' must not be negative, and is {}", key, value));
}

void Fields::read_flag(const std::string& key, bool& value) {
    if (const Json* flag = find(key)) {
        value = flag->is_boolean() ? flag->get<bool>() : throw BadQuery(fmt::format("'{}' must be true or false", key));
    }
}

void Fields::read_layers(LayerMask& layers) {
    if (const Json* mask = find("layers")) {
        // Engines with signed masks write "everything" as -1.
        if (!mask->is_number_integer() || mask->get<double>() < std::numeric_limits<std::int32_t>::min() ||
            mask->get<double>() > all_layers) {
            throw BadQuery("'layers' must be a mask of 32 bits, as a whole number, not " + in_quotes(one_line(*mask)));
        }
        layers = static_cast<LayerMask>(mask->get<std::int64_t>());
    }
}

void Fields::read_choice(const Setting& setting) {
    if (const Json* word = find(setting.key)) {
        if (const Result<void> chosen =
                assign({setting}, setting.key, word->is_string() ? word->get<std::string>() : one_line(*word));
            !chosen) {
            throw BadQuery(chosen.error());
        }
    }
}

void Fields::refuse_others() const {
    for (const auto& item : object_.items()) {
        if (std::ranges::find(known_, item.key()) == known_.end()) {
            throw BadQuery(fmt::format("{} has no field {}; its fields are: {}", what_, in_quotes(item.key()),
                                       fmt::join(known_, ", ")));
        }
    }
}

} // namespace pg::app
