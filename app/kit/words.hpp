#pragma once

#include "engine/geometry/feature.hpp"
#include "engine/geometry/math.hpp"

#include <fmt/format.h>

#include <string>

// Numbers as panels and sentences show them.

namespace pg::app {

/// Four significant digits, or "never" for infinity.
[[nodiscard]] std::string short_number(double value);
/// With the unit that suits it, from micrometres to metres.
[[nodiscard]] std::string metres(double value);
[[nodiscard]] std::string duration_text(double seconds);
[[nodiscard]] std::string degrees_text(float radians);
/// With thousands separated.
[[nodiscard]] std::string grouped(std::uint64_t value);
[[nodiscard]] std::string vector_text(Vec3 value);
/// As on a triangle ABC: "edge BC".
[[nodiscard]] std::string feature_text(const Feature& feature);
[[nodiscard]] std::string_view name_of(Feature::Kind kind);

} // namespace pg::app
