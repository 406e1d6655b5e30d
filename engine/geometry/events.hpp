#pragma once

#include "engine/geometry/math.hpp"
#include "engine/trace/trace.hpp"

#include <cstdint>
#include <optional>
#include <string_view>

namespace pg {

/// An intermediate value of a closed-form test.
struct GeometryEvent {
    enum class Kind : std::uint8_t { measured, rejected, accepted };

    Kind kind = Kind::measured;
    std::string_view what; ///< Names `value`. Always a literal, so it outlives the trace.
    double value = 0;
    std::optional<Vec3> point; ///< Where the value was taken, if it has a place.
};

using GeometryTrace = Trace<GeometryEvent>;

namespace detail {

void note(auto& trace, std::string_view what, double value, std::optional<Vec3> point = {}) {
    trace.record(GeometryEvent{GeometryEvent::Kind::measured, what, value, point});
}

void accept(auto& trace, std::string_view what, double value, std::optional<Vec3> point = {}) {
    trace.record(GeometryEvent{GeometryEvent::Kind::accepted, what, value, point});
}

std::nullopt_t reject(auto& trace, std::string_view what, double value, std::optional<Vec3> point = {}) {
    trace.record(GeometryEvent{GeometryEvent::Kind::rejected, what, value, point});
    return std::nullopt;
}

} // namespace detail
} // namespace pg
