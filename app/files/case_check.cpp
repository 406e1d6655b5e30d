#include "app/files/case_check.hpp"
#include "engine/io/text.hpp"

#include <fmt/format.h>

namespace pg::app {
namespace {

bool nearly_equal(const Json& stored, const Json& actual) {
    if (!stored.is_number() || !actual.is_number_float()) {
        return stored == actual;
    }
    return std::abs(stored.get<double>() - actual.get<double>()) <=
           std::max(1e-4, 1e-5 * std::abs(actual.get<double>()));
}

/// Keys that a later release has added to the results are not differences.
void add_differences(const std::string& path, const Json& stored, const Json& actual,
                     std::vector<Difference>& differences) {
    if (stored.is_object() && actual.is_object()) {
        for (const auto& item : stored.items()) {
            add_differences(path + "." + item.key(), item.value(), actual.value(item.key(), Json()), differences);
        }
    } else if (stored.is_array() && actual.is_array() && stored.size() == actual.size()) {
        for (std::size_t i = 0; i < stored.size(); ++i) {
            add_differences(fmt::format("{}[{}]", path, i), stored[i], actual[i], differences);
        }
    } else if (!nearly_equal(stored, actual)) {
        differences.push_back({path, stored, actual});
    }
}

} // namespace

Result<std::vector<Difference>> check_case(const Case& saved, const Assets& assets) {
    const Json stored = saved.json.value("results", Json());
    if (!stored.is_object() || stored.empty()) {
        return failure(to_text(saved.file) + ": this case has no 'results' to compare");
    }
    DemoRunner runner(assets, saved.level);
    return restore(saved, runner).map([&] {
        const Json actual = outcome_of(runner);
        std::vector<Difference> differences;
        if (const Json query = saved.json.value("query", Json()); !query.is_null()) {
            add_differences("query", query, actual["query"], differences);
        }
        add_differences("results", stored, actual["results"], differences);
        return differences;
    });
}

} // namespace pg::app
