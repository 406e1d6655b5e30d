#include "engine/geometry/portable_math.hpp"

#include <array>
#include <cmath>
#include <numbers>

// These are not inline, where a user's compiler could fuse the multiplications and additions.

namespace pg::portable {
namespace {

constexpr double half_turn = std::numbers::pi;

struct SineAndCosine {
    double sine;
    double cosine;
};

/// The Taylor series, to the 17th power. That is exact to rounding within an eighth of a turn.
SineAndCosine near_zero(double angle) {
    constexpr std::array inverse_factorials = [] {
        std::array<double, 18> inverses{1};
        double factorial = 1;
        for (std::size_t n = 1; n < inverses.size(); ++n) {
            factorial *= static_cast<double>(n);
            inverses[n] = 1 / factorial;
        }
        return inverses;
    }();
    const double square = angle * angle;
    double odd = 0;
    double even = 0;
    for (std::size_t n = inverse_factorials.size(); n > 0; n -= 2) {
        odd = inverse_factorials[n - 1] - square * odd;
        even = inverse_factorials[n - 2] - square * even;
    }
    return {angle * odd, even};
}

SineAndCosine sine_and_cosine(double angle) {
    // Cody and Waite's range reduction: the leading part of a right angle has few digits, so its multiples are exact.
    constexpr double leading = 0x1.921fb544p+0;
    constexpr double trailing = 0x1.0b4611a626331p-34;
    const double right_angles = std::floor(angle * (2 / half_turn) + 0.5);
    const auto [sine, cosine] = near_zero(angle - right_angles * leading - right_angles * trailing);
    const double quadrant = right_angles - 4 * std::floor(right_angles / 4);
    const double sign = quadrant < 2 ? 1 : -1;
    if (quadrant == 0 || quadrant == 2) {
        return {sign * sine, sign * cosine};
    }
    return {sign * cosine, -sign * sine};
}

/// For a tangent from 0 to 1. The angle is halved twice, after which 12 terms of the Taylor series are enough.
double arctangent(double tangent) {
    for (int halving = 0; halving < 2; ++halving) {
        tangent /= 1 + std::sqrt(1 + tangent * tangent);
    }
    double sum = 0;
    for (int power = 23; power > 0; power -= 2) {
        sum = 1.0 / power - tangent * tangent * sum;
    }
    return 4 * tangent * sum;
}

} // namespace

double sin(double angle) { return sine_and_cosine(angle).sine; }
double cos(double angle) { return sine_and_cosine(angle).cosine; }

double tan(double angle) {
    const auto [sine, cosine] = sine_and_cosine(angle);
    return sine / cosine;
}

double atan2(double y, double x) {
    if (x == 0 && y == 0) {
        return 0;
    }
    const double from_x_axis =
        std::abs(y) <= std::abs(x) ? arctangent(std::abs(y / x)) : half_turn / 2 - arctangent(std::abs(x / y));
    return std::copysign(x < 0 ? half_turn - from_x_axis : from_x_axis, y);
}

} // namespace pg::portable
