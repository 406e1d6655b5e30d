#pragma once

#include "app/draw/texturing.hpp"
#include "app/text/result.hpp"

#include <span>

// PNG, JPEG, WebP, TGA and BMP. An error completes the sentence "The image is left out, since ...".

namespace pg::app {

inline constexpr int max_image_side = 16'384;
inline constexpr std::int64_t max_image_pixels = std::int64_t{8192} * 8192;

/// Reads only the header. An image that is over the limits is refused.
[[nodiscard]] Result<glm::ivec2> image_size(std::span<const unsigned char> bytes);

/// Decodes an image, and halves it until neither side is longer than `max_side`.
[[nodiscard]] Result<Texture> decode_image(std::span<const unsigned char> bytes, int max_side);

/// The size that `decode_image` gives.
[[nodiscard]] glm::ivec2 halved_to_fit(glm::ivec2 size, int max_side);

} // namespace pg::app
