#include "engine/bake/detail/tile_survey.hpp"

namespace pg::detail {
namespace {

/// In cells. A rail that is narrower than this is not looked for.
constexpr double narrowest_face = 1.0 / 8;

/// The part of a segment that is over a rectangle.
Interval part_over(const SegmentD& segment, TileVec2 low, TileVec2 high) {
    return common({0, 1},
                  within_box(segment.a, segment.b - segment.a, at_height(low, -forever), at_height(high, forever)));
}

DVec3 point_along(const SegmentD& segment, double fraction) { return segment.a + (segment.b - segment.a) * fraction; }

} // namespace

TileSurvey::TileSurvey(const InputGeometry& geometry, const GroundProbe& probe, const BakeTile& tile)
    : probe_(probe), tile_(tile), is_detailed_(squared<std::size_t>(tile.grid.tile_cells)) {
    const double reach = probe.agent().radius;
    const InputGeometry::Contents contents = geometry.contents_over(tile.low() - reach, tile.high() + reach);
    for (const Aabb& box : contents.curved) {
        mark_box(flat(box.min), flat(box.max));
        top_ = std::max<double>(top_, box.max.y);
    }
    for (const auto& [triangle, part] : contents.faces) {
        const TriangleD face(triangle);
        for (std::size_t i = 0; i < 3; ++i) {
            mark_edge(face.edge(i).a, face.edge(i).b);
            top_ = std::max(top_, face.corners[i].y);
        }
    }
    for (const auto& [triangle, part] : contents.faces) {
        const TriangleD face(triangle);
        if (const Seed plane{face.corners[0], face.normal.y < 0 ? -face.normal : face.normal, part};
            face.has_area() && probe.body().is_walkable(plane.normal)) {
            seed_narrow_face(face, plane);
            seed_borders(face, plane);
        }
    }
    if (!is_empty()) {
        top_ += reach + 4 * tolerance::rounding * std::abs(top_);
    }
}

void TileSurvey::mark_box(TileVec2 low, TileVec2 high) {
    const double reach = probe_.agent().radius;
    const double cells = tile_.grid.tile_cells;
    const glm::ivec2 first = glm::clamp(glm::floor(tile_.to_cells(low - reach)), 0.0, cells);
    const glm::ivec2 end = glm::clamp(glm::ceil(tile_.to_cells(high + reach)), 0.0, cells);
    for (int z = first.y; z < end.y; ++z) {
        const auto row = is_detailed_.begin() + std::ptrdiff_t{z} * tile_.grid.tile_cells;
        std::fill(row + first.x, row + end.x, 1);
    }
}

void TileSurvey::mark_edge(const DVec3& from, const DVec3& to) {
    const double reach = probe_.agent().radius;
    const Interval near = part_over({from, to}, tile_.low() - reach, tile_.high() + reach);
    if (near.empty()) {
        return;
    }
    const TileVec2 start = flat(point_along({from, to}, near.enter));
    const TileVec2 span = flat(point_along({from, to}, near.leave)) - start;
    const int pieces = static_cast<int>(glm::length(span) / (2 * tile_.grid.cell)) + 1;
    for (int i = 0; i < pieces; ++i) {
        const TileVec2 a = start + span * (static_cast<double>(i) / pieces);
        const TileVec2 b = a + span / static_cast<double>(pieces);
        mark_box(glm::min(a, b), glm::max(a, b));
    }
}

bool TileSurvey::has_detail(glm::ivec2 low, glm::ivec2 high) const {
    for (int z = low.y; z < high.y; ++z) {
        const auto row = is_detailed_.begin() + std::ptrdiff_t{z} * tile_.grid.tile_cells;
        if (std::find(row + low.x, row + high.x, 1) != row + high.x) {
            return true;
        }
    }
    return false;
}

void TileSurvey::seed_narrow_face(const TriangleD& face, const Seed& plane) {
    const auto [a, b, c] = face.corners;
    const double longest = std::sqrt(std::max({length_squared(b - a), length_squared(c - b), length_squared(a - c)}));
    const double across = glm::length(glm::cross(b - a, c - a)) / longest / tile_.grid.cell;
    if (const DVec3 middle = (a + b + c) / 3.0;
        across >= narrowest_face && across < 2 && tile_.contains(flat(middle))) {
        seeds_.push_back({middle, plane.normal, plane.part});
    }
}

void TileSurvey::seed_borders(const TriangleD& face, const Seed& plane) {
    for (const int axis : {0, 2}) {
        for (const TileVec2 corner : {tile_.low(), tile_.high()}) {
            const double border = at_height(corner, 0)[axis];
            InplaceVector<DVec3, 3> crossings;
            for (std::size_t i = 0; i < 3; ++i) {
                const SegmentD edge = face.edge(i);
                if ((edge.a[axis] < border) != (edge.b[axis] < border)) {
                    DVec3 crossing = point_along(edge, (border - edge.a[axis]) / (edge.b[axis] - edge.a[axis]));
                    crossing[axis] = border;
                    crossings.push_back(crossing);
                }
            }
            if (crossings.all().size() != 2) {
                continue;
            }
            const SegmentD cut{crossings.all()[0], crossings.all()[1]};
            if (const Interval inside = part_over(cut, tile_.low(), tile_.high()); !inside.empty()) {
                seed_between_walls({point_along(cut, inside.enter), point_along(cut, inside.leave)}, plane);
            }
        }
    }
}

void TileSurvey::seed_between_walls(const SegmentD& ground, const Seed& plane) {
    const double length = glm::length(horizontal(ground.b - ground.a));
    const double spacing = tile_.grid.spacing();
    // Sphere tracing: nowhere nearer than the depth of a penetration is free.
    for (double along = std::min(length / 2, spacing); along < length && length >= spacing;) {
        const DVec3 point = point_along(ground, along / length);
        const glm::ivec2 cell = glm::clamp(tile_.to_cells(flat(point)), 0.0, tile_.grid.tile_cells - 1.0);
        if (!has_detail(cell, cell + 1)) {
            along += tile_.grid.cell / 2;
        } else if (const std::optional<BodyHit> wall = probe_.wall_at(point)) {
            along += std::max(-wall->contact.distance, spacing);
        } else if (probe_.stance_over(point, plane.normal, plane.part)) {
            seeds_.push_back({point, plane.normal, plane.part});
            along += probe_.agent().radius;
        } else {
            along += spacing;
        }
    }
}

} // namespace pg::detail
