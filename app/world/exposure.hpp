#pragma once

#include "app/draw/color.hpp"

#include <vector>

namespace pg::app {

/// How a file's colours are brightened or dimmed, so that the level shows its shape under the one light that all
/// levels get. It is applied once, as the level is loaded.
struct Exposure {
    /// Multiplies the finished colour. In the sun, a brighter face would lose its shading.
    float scale = 0.74F;
    /// Below 1 it lifts dark colours. A power can be applied to each factor of a product, so a material, its texture
    /// and its vertex colours are lifted separately.
    float gamma = 1;

    /// The colour with its brightest channel raised to `gamma`, and with the same hue. Black becomes a dark grey.
    [[nodiscard]] Vec3 lifted(Vec3 color) const;
};

struct ColorSample {
    Vec3 color{0};
    double area = 0;
};

/// Fits the exposure to the median brightness, by area.
[[nodiscard]] Exposure exposure_for(std::vector<ColorSample> samples);

} // namespace pg::app
