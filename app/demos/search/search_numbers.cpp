#include "app/demos/search/search.hpp"
#include "app/text/format.hpp"

namespace pg::app {
namespace {

constexpr Color tile_text_color = color_of(Tone::neutral);

/// A short arrow over the edge of a tile, which points to its parent.
void draw_parent_arrow(const Sketch& sketch, Vec3 tile, Vec3 parent, Color color) {
    const Vec3 along = glm::normalize(parent - tile);
    const Vec3 side = Vec3(-along.y, along.x, 0) * 0.055F;
    const Vec3 tip = tile + along * 0.65F;
    const Vec3 neck = tip - along * 0.085F;
    for (const auto& [ink, width] : {std::pair(colors::ink, 7.0F), {color, 2.5F}}) {
        sketch.line(tile + along * 0.39F, tip, ink, width);
        sketch.path(std::array{neck + side, tip, neck - side}, ink, width);
    }
}

/// A small letter and a large number, which meet at `at`.
void write_named_cost(const Sketch& sketch, Vec3 at, std::string_view letter, double cost) {
    const std::string number = tile_cost_text(cost);
    sketch.write(at, fmt::format("{} ", letter), colors::shape, {1, 0.45F}, Board::Lettering::bold);
    sketch.write(at, number, tile_text_color, {0, 0.5F},
                 number.size() > 2 ? Board::Lettering::small : Board::Lettering::large);
}

void write_costs(const Sketch& sketch, Vec3 at, const PlannerNode& node, Algorithm algorithm, bool is_roomy) {
    const Color color = node.expanded ? glm::mix(colors::visited, colors::query, 0.45F) : colors::candidate;
    const Vec3 half_row(0, takes_weight(algorithm) ? 0.125F : 0, 0);
    if (takes_weight(algorithm) && is_roomy) {
        write_named_cost(sketch, at + half_row + Vec3(-0.23F, 0, 0), "g", node.given);
        write_named_cost(sketch, at + half_row + Vec3(0.19F, 0, 0), "h", node.h_cost);
    } else if (takes_weight(algorithm)) {
        sketch.write(at + half_row, "g = " + tile_cost_text(node.given), tile_text_color, Vec2(0.5F),
                     Board::Lettering::small);
    }
    sketch.write(at - half_row, open_key_text(node, algorithm), color, Vec2(0.5F),
                 is_roomy ? Board::Lettering::large : Board::Lettering::small);
}

std::string_view open_order_text(Algorithm algorithm) {
    switch (algorithm) {
    case Algorithm::breadth_first: return "oldest";
    case Algorithm::greedy: return "lowest h";
    case Algorithm::uniform_cost: return "lowest g";
    case Algorithm::a_star:
    case Algorithm::jump_point: break;
    }
    return "lowest f";
}

} // namespace

void SearchDemo::write_words_on(const Sketch& sketch, Tile tile, std::size_t run) const {
    const Vec3 at = position_of(tile, run);
    const Vec3 to_margin(0, 0.325F, 0);
    if (has_tile_names(map_) && !options_.paths_only) {
        sketch.write(at + to_margin, tile_name(map_, tile), colors::shape, Vec2(0.5F), Board::Lettering::small);
    }
    if (tile == options_.problem.from || tile == options_.problem.to) {
        sketch.write(at - to_margin, tile == options_.problem.from ? "Start" : "Goal",
                     glm::mix(colors::handle, colors::query, 0.3F));
    } else if (map_.layout == Layout::hex && map_[tile] > 1) {
        sketch.write(at - to_margin, options_.paths_only ? "swamp" : fmt::format("cost {}", map_[tile]),
                     tile_text_color, Vec2(0.5F), Board::Lettering::small);
    }
}

void SearchDemo::draw_numbers(const Canvas& canvas, float tile_size) const {
    const View& view = canvas.view;
    const Sketch& sketch = canvas.sketch;
    const bool is_roomy = tile_size >= min_tile_size_for_words;
    const auto draw_on = [&](Tile tile, std::size_t index) {
        const SearchRun& run = runs_[index];
        const Vec3 at = position_of(tile, index);
        if (is_roomy) {
            write_words_on(sketch, tile, index);
        }
        if (options_.paths_only) {
            const std::string cost = map_.layout == Layout::hex ? std::to_string(map_[tile]) : "1";
            sketch.name(at, tile == options_.problem.from ? "" : cost, tile_text_color);
        } else if (const std::optional<PlannerNode> node = shown_node(run, tile)) {
            write_costs(sketch, at, *node, run.settings.algorithm, is_roomy);
            if (const std::optional<Tile> parent = node->parent) {
                const bool is_on_path = std::ranges::find(run.path, tile) != run.path.end();
                draw_parent_arrow(sketch, at, position_of(*parent, index),
                                  is_on_path ? solution_color(run) : colors::query);
            }
        }
    };
    const auto tile_at = [&](Vec2 point) {
        const Vec3 position = screen_ray(view.camera, view.viewport, point).origin;
        return tile_under(map_.layout, {position.x, -position.y});
    };
    const Tile first = tile_at(view.viewport.corner);
    const Tile last = tile_at(view.viewport.corner + view.viewport.size);
    for (std::size_t run = 0; run < runs_.size(); ++run) {
        for (std::int32_t y = first.y - 1; y <= last.y + 1; ++y) {
            for (std::int32_t x = first.x - 1; x <= last.x + 1; ++x) {
                if (const Tile tile{x - corner_of(run).x, y - corner_of(run).y}; map_.is_open(tile)) {
                    draw_on(tile, run);
                }
            }
        }
    }
}

void SearchDemo::draw_open_list(const Canvas& canvas) const {
    const SearchRun& run = runs_.front();
    Board board = Board::below(canvas.view.viewport, canvas.view.ui_scale,
                               fmt::format("The open list: {}, {} first", counted(open_list_.size(), "tile"),
                                           open_order_text(run.settings.algorithm)),
                               72);
    const float scale = board.scale;
    const Vec2 size = Vec2(has_tile_names(map_) ? 50 : 66, 38) * scale;
    const std::optional<Vec3> stepped = timeline.anchor();
    Vec2 corner = board.at({0, 0});
    for (const Tile tile : open_list_) {
        if (corner.x + size.x > board.at({1, 0}).x) {
            break;
        }
        board.box(corner, corner + size, faded(colors::candidate, stepped == position_of(tile, 0) ? 0.4F : 0.12F));
        board.write(corner + size * Vec2(0.5F, 0.27F), tile_name(map_, tile), tile_text_color, Vec2(0.5F));
        board.write(corner + size * Vec2(0.5F, 0.72F),
                    open_key_text(shown_node(run, tile).value_or(PlannerNode{}), run.settings.algorithm),
                    colors::candidate, Vec2(0.5F));
        corner.x += size.x + 4 * scale;
    }
    canvas.sketch.list().boards.push_back(std::move(board));
}

} // namespace pg::app
