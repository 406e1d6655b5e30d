#pragma once

#include <cstdint>

namespace pg {

/// The part of a shape that was touched. On a triangle, corners 0, 1 and 2 are a, b and c, and edge `i` runs from
/// corner `i` to the next. Other shapes give only the kind; all of a round surface is one face.
struct Feature {
    enum class Kind : std::uint8_t { face, edge, corner };

    Kind kind = Kind::face;
    std::uint8_t index = 0;

    bool operator==(const Feature&) const = default;
};

} // namespace pg
