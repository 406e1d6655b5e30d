#pragma once

#include "app/draw/color.hpp"
#include "engine/motion/camera.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace pg::app {

/// A 2D diagram over or below the picture, in window units. Boxes are drawn first, then lines, then text.
struct Board {
    struct Box {
        Vec2 low;
        Vec2 high;
        Color color;
    };
    /// A line with no length is drawn as a dot.
    struct Line {
        Vec2 a;
        Vec2 b;
        Color color;
        float width; ///< At a UI scale of 1.
    };
    /// All but `small` have a drop shadow, so that they can be read over the scene.
    enum class Lettering : std::uint8_t { small, bold, large, huge, code };
    struct Words {
        Vec2 at;
        std::string text;
        Color color;
        Vec2 pivot; ///< Which point of the text is placed at `at`, from 0 to 1 in x and y.
        Lettering lettering = Lettering::small;
        float max_width = infinity; ///< Wider text is shrunk to fit.
    };

    Viewport area;
    std::string title; ///< A board without a title has no background, and hides nothing.
    float scale = 1;   ///< Window units per unit of its layout: the UI scale, or less in a narrow picture.
    std::vector<Box> boxes{};
    std::vector<Line> lines{};
    std::vector<Words> words{};

    /// The gap round a board that is below the picture, in units of the layout.
    static constexpr float margin = 8;

    /// The diagrams below the picture are laid out for at least 460 units of width, and shrink where there is less.
    [[nodiscard]] static float shrinkage(const Viewport& picture, float scale) {
        return std::clamp(picture.size.x / (460 * scale), 0.7F, 1.0F);
    }
    /// A diagram below the picture, which shrinks to make room for it, so that it covers nothing. `spare` window units
    /// are left free on the right.
    [[nodiscard]] static Board below(const Viewport& picture, float scale, std::string title, float height,
                                     float spare = 0) {
        spare *= shrinkage(picture, scale);
        scale *= shrinkage(picture, scale);
        const Vec2 size(std::max(picture.size.x - spare, 1.0F), height * scale);
        return {{picture.corner + Vec2(0, picture.size.y + margin * scale), size}, std::move(title), scale};
    }
    /// The same, but only `size.x` units of the layout wide, at the right.
    [[nodiscard]] static Board below_right(const Viewport& picture, float scale, std::string title, Vec2 size) {
        scale *= shrinkage(picture, scale);
        return {{picture.corner + picture.size + Vec2(-size.x, margin) * scale, size * scale}, std::move(title), scale};
    }

    /// A point in the area below the title, given from 0 to 1 in x and y.
    [[nodiscard]] Vec2 at(Vec2 share) const {
        return area.corner + Vec2(12, 28) * scale + (area.size - Vec2(24, 38) * scale) * share;
    }

    void box(Vec2 a, Vec2 b, Color color) { boxes.push_back({glm::min(a, b), glm::max(a, b), color}); }
    void line(Vec2 a, Vec2 b, Color color, float width = 1.5F) { lines.push_back({a, b, color, width}); }
    void dot(Vec2 point, Color color, float size) { line(point, point, color, size); }
    void write(Vec2 point, std::string text, Color color, Vec2 pivot = {0, 0.5F},
               Lettering lettering = Lettering::small) {
        words.push_back({point, std::move(text), color, pivot, lettering});
    }
};

} // namespace pg::app
