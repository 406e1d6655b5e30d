#pragma once

#include "app/settings/settings.hpp"
#include "app/text/json.hpp"
#include "engine/collision/body.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <vector>

namespace pg::app {

/// Thrown when a line of JSON is not valid input. `caught` turns it into a `Result`.
struct BadQuery : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// These throw `BadQuery`. `name` is the field's name in the message.
[[nodiscard]] float number_in(const Json& value, std::string_view name);
[[nodiscard]] Vec3 vector_in(const Json& value, std::string_view name);
[[nodiscard]] const Json& list_in(const Json& value, std::string_view name);

/// Reads each entry of the list called `name`. An error says which entry is wrong, as in "move 2 of 5".
template <class Entry>
[[nodiscard]] std::vector<Entry> entries_in(const Json& value, std::string_view name, std::string_view entry_name,
                                            Entry (*read)(const Json&)) {
    const Json& list = list_in(value, name);
    std::vector<Entry> entries;
    for (const Json& entry : list) {
        try {
            entries.push_back(read(entry));
        } catch (const BadQuery& bad) {
            throw BadQuery(fmt::format("{} {} of {}: {}", entry_name, entries.size() + 1, list.size(), bad.what()));
        }
    }
    return entries;
}

/// Reads the fields of one JSON object. It remembers which keys were asked for, so that it can report a misspelt one.
class Fields {
public:
    /// `what` names the object in messages, as in "a query".
    Fields(const Json& object, std::string what);

    /// Null if it is absent or null.
    const Json* find(const std::string& key);
    const Json& get(const std::string& key);
    Vec3 vector(const std::string& key) { return vector_in(get(key), key); }
    float length(const std::string& key);
    /// These leave the value as it is if the field is absent.
    void read_length(const std::string& key, float& value) {
        if (find(key) != nullptr) {
            value = length(key);
        }
    }
    void read_flag(const std::string& key, bool& value);
    void read_layers(LayerMask& layers);
    /// Reads the field that has the setting's key into that setting.
    void read_choice(const Setting& setting);

    /// Throws if the object has a key that was never asked for.
    void refuse_others() const;

private:
    const Json& object_;
    std::string what_;
    std::vector<std::string> known_;
};

/// What `read` returns, or the message of the `BadQuery` that it throws.
template <class Read>
[[nodiscard]] auto caught(Read read) -> Result<decltype(read())> {
    try {
        return read();
    } catch (const BadQuery& bad) {
        return failure(bad.what());
    }
}

/// A text field that holds `value` as JSON. Empty text stands for the default value. `read` may throw `BadQuery`.
template <class Value>
[[nodiscard]] Text json_text_field(Value& value, auto read, auto write) {
    const auto get = [&value, write] { return value == Value{} ? "" : one_line(write(value)); };
    const auto set = [&value, read](std::string_view text) {
        const auto parsed = [&](const Json& json) { return caught([&] { return read(json); }); };
        return (text.empty() ? Result<Value>() : parse_json(text).and_then(parsed)).map([&](Value given) {
            value = std::move(given);
        });
    };
    return {get, set};
}

} // namespace pg::app
