#include "engine/core/detail/number_text.hpp"

#include <algorithm>
#include <cmath>

namespace pg::detail {

std::string count_text(std::uint64_t count) {
    std::string text = std::to_string(count);
    for (std::size_t end = text.size(); end > 3; end -= 3) {
        text.insert(end - 3, ",");
    }
    return text;
}

std::string number_text(double value) {
    std::uint64_t scale = 100;
    while (scale > 1 && value * static_cast<double>(scale) >= 1000) {
        scale /= 10;
    }
    const auto scaled =
        static_cast<std::uint64_t>(std::llround(std::clamp(value, 0.0, 1e15) * static_cast<double>(scale)));
    std::string decimals = std::to_string(scale + scaled % scale).substr(1);
    decimals.erase(decimals.find_last_not_of('0') + 1);
    return count_text(scaled / scale) + (decimals.empty() ? "" : ".") + decimals;
}

std::string metres_text(double length) {
    return length > 0 && length < 0.005 ? "under 0.01 m" : number_text(length) + " m";
}

} // namespace pg::detail
