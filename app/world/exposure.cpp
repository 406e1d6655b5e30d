#include "app/world/exposure.hpp"

#include <algorithm>

namespace pg::app {
namespace {

constexpr float darkest_paint = 0.03F;
constexpr float usual_brightness = 0.52F; ///< A level that is darker than this is dimmed less.
constexpr float least_brightness = 0.36F; ///< One that is still darker than this is lifted to it.
constexpr float largest_scale = 0.95F;

} // namespace

Vec3 Exposure::lifted(Vec3 color) const {
    if (gamma == 1) {
        return color;
    }
    color += std::max(darkest_paint - max_abs(color), 0.0F);
    return color * std::pow(max_abs(color), gamma - 1);
}

Exposure exposure_for(std::vector<ColorSample> samples) {
    std::ranges::sort(samples, {}, [](const ColorSample& sample) { return max_abs(sample.color); });
    double half = 0;
    for (const ColorSample& sample : samples) {
        half += sample.area / 2;
    }
    const auto middle =
        std::ranges::find_if(samples, [&](const ColorSample& sample) { return (half -= sample.area) < 0; });
    Exposure exposure;
    if (middle != samples.end()) {
        const float median = std::max(max_abs(middle->color), darkest_paint);
        exposure.scale = std::clamp(usual_brightness / median, exposure.scale, largest_scale);
        if (median * exposure.scale < least_brightness) {
            exposure.gamma = std::log(least_brightness / exposure.scale) / std::log(median);
        }
    }
    return exposure;
}

} // namespace pg::app
