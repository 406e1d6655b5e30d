#pragma once

#include "app/draw/visual.hpp"

namespace pg::app {

/// Joins coloured blocks, round parts and models into one mesh.
class PropBuilder {
public:
    PropBuilder& box(const Aabb& box, Color color);
    /// A prism along the y axis of `place`, whose radius goes from `bottom` to `top`. A `top` of 0 makes it a cone.
    PropBuilder& prism(const Transform& place, float bottom, float top, float height, Color color, int sides = 12);
    /// The model keeps its colours.
    PropBuilder& model(const Visual& model, const Transform& place);

    [[nodiscard]] SharedVisual finished() const;

private:
    void add(const Triangle& triangle, PackedColor color);

    Mesh mesh_;
    std::vector<PackedColor> colors_;
};

} // namespace pg::app
