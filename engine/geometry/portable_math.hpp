#pragma once

/// Trigonometry that gives the same bits on every platform, which the C library's does not. It uses only the operations
/// that IEEE 754 rounds exactly. Results are within a few units in the last place, for angles of up to a million
/// radians.
namespace pg::portable {

[[nodiscard]] double sin(double angle);
[[nodiscard]] double cos(double angle);
[[nodiscard]] double tan(double angle);
/// From -pi to pi. It is 0 if both are 0.
[[nodiscard]] double atan2(double y, double x);

} // namespace pg::portable
