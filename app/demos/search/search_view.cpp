#include "app/demos/search/search.hpp"
#include "app/kit/words.hpp"

#include <atomic>
#include <utility>

namespace pg::app {
namespace {

constexpr Color path_red = rgb(0xE5202E);
constexpr std::array algorithm_titles{"Breadth-first", "Greedy", "Uniform-cost", "A*", "Jump point"};

std::uint64_t fresh_version() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

Color ground_color(const TileMap& map, Tile tile, float heaviest) {
    if (!map.is_open(tile)) {
        return map.layout == Layout::square && map[tile] == cell::trees ? rgb(0x33483C) : rgb(0x39404E);
    }
    if (map.layout == Layout::hex) {
        return glm::mix(rgb(0xF3EFE2), rgb(0xB98A4A), std::sqrt(static_cast<float>(map[tile] - 1) / heaviest));
    }
    const Color land = map[tile] == cell::swamp ? rgb(0xC9D3A0) : rgb(0xF3EFE2);
    return map[tile] == cell::water ? rgb(0xA8DDE6) : land;
}

} // namespace

Tile SearchDemo::corner_of(std::size_t runner) const {
    // An even number of rows, so that hex rows keep their shift.
    const int gap = 2 + map_.height / 14;
    return {runner % 2 == 1 ? map_.width + gap / 2 + 1 : 0, runner >= 2 ? (map_.height + gap + 1) / 2 * 2 : 0};
}

Vec3 SearchDemo::place_of(Tile tile, std::size_t runner) const {
    const Vec2 center = tile_center(map_.layout, {tile.x + corner_of(runner).x, tile.y + corner_of(runner).y});
    return {center.x, -center.y, 0};
}

CameraRig SearchDemo::opening_view() const {
    const Vec3 far_corner = place_of({map_.width - 1, map_.height - 1}, options_.problem.race ? 3 : 0);
    const float height = std::max(2 - far_corner.y, (2 + far_corner.x) / 1.15F);
    return {
        .mode = CameraMode::map, .focus = far_corner * 0.5F + world_up * 0.025F * height, .distance = 1.1F * height};
}

void SearchDemo::paint_ground() {
    const Tile last = corner_of(runners_.size() - 1);
    picture_.columns = static_cast<std::uint32_t>(last.x + map_.width);
    picture_.rows = static_cast<std::uint32_t>(last.y + map_.height);
    picture_.hex = map_.layout == Layout::hex;
    picture_.ground.assign(std::size_t{picture_.columns} * picture_.rows, PackedColor(0));
    picture_.ground_version = fresh_version();
    const auto heaviest = static_cast<float>(std::max<std::uint16_t>(std::ranges::max(map_.tiles), 9));
    std::vector<PackedColor> known(std::size_t{std::ranges::max(map_.tiles)} + 1);
    for (Tile tile; tile.y < map_.height; ++tile.y) {
        for (tile.x = 0; tile.x < map_.width; ++tile.x) {
            PackedColor& color = known[map_[tile]];
            color = color.a != 0 ? color : packed(ground_color(map_, tile, heaviest));
            for (std::size_t i = 0; i < runners_.size(); ++i) {
                picture_.ground[texel_of(tile, i)] = color;
            }
        }
    }
}

std::size_t SearchDemo::texel_of(Tile tile, std::size_t runner) const {
    const Tile corner = corner_of(runner);
    return static_cast<std::size_t>(tile.y + corner.y) * picture_.columns + static_cast<std::size_t>(tile.x + corner.x);
}

void SearchDemo::paint_marks(std::size_t runner) {
    const PathSearch& search = shown(runners_[runner]);
    const auto mark = [&](Tile tile) -> PackedColor& { return picture_.marks[texel_of(tile, runner)]; };
    for (std::int32_t y = 0; y < map_.height; ++y) {
        PackedColor* const row = &mark({0, y});
        for (std::int32_t x = 0; x < map_.width; ++x) {
            row[x].r = search.has_reached(map_.index({x, y})) ? 255 : 0;
        }
    }
    std::vector<Tile> open;
    search.open_tiles(open);
    for (std::size_t rank = 0; rank < open.size(); ++rank) {
        mark(open[rank]).g = static_cast<std::uint8_t>(255 - 230 * rank / open.size());
    }
    const std::vector<Tile>& path = runners_[runner].path;
    if (search.status() == SearchStatus::found) {
        for (const Tile tile : path) {
            mark(tile).b = 255;
        }
    } else if (!path.empty() && timeline.playing() == 0 && search.status() == SearchStatus::searching) {
        for (unsigned direction = 0; direction < graph_.directions(); ++direction) {
            if ((graph_.exits(map_.index(path.back())) >> direction & 1U) != 0) {
                mark(TileGraph::neighbour(map_.layout, path.back(), direction)).a = 255;
            }
        }
    }
}

void SearchDemo::draw_runner(Sketch sketch, std::size_t index, float tile_size) const {
    const Runner& runner = runners_[index];
    const PathSearch& search = shown(runner);
    const bool searching = search.status() == SearchStatus::searching;
    std::vector<Vec3> line;
    line.reserve(runner.path.size());
    for (const Tile tile : runner.path) {
        line.push_back(place_of(tile, index));
    }
    if (searching || (search.status() == SearchStatus::found && tile_size < 5)) {
        sketch.path(line, searching ? path_red : rgb(0x0B2FA8), 3);
    }
    for (const auto& [tile, name] : {std::pair(options_.problem.from, "Start"), {options_.problem.to, "Goal"}}) {
        sketch.knob(place_of(tile, index), colors::handle, std::clamp(0.6F * tile_size, 9.0F, 22.0F));
        if (runners_.size() == 1) {
            sketch.label(place_of(tile, index), name);
        }
    }
    const std::string progress =
        searching ? fmt::format("path size {}, iteration {}", runner.path.size(), grouped(search.expanded()))
                  : outcome_text(runner);
    const std::string title =
        fmt::format("{}: {}", algorithm_titles[static_cast<std::size_t>(runner.settings.algorithm)], progress);
    const Color color = searching || search.status() != SearchStatus::found ? rgb(0xFF5A5F) : colors::query;
    runners_.size() == 1 ? sketch.caption(title, color) : sketch.label(place_of({0, 0}, index), title, color);
}

std::string SearchDemo::outcome_text(const Runner& runner) {
    if (!runner.started) {
        return "refused";
    }
    return runner.result["found"] == true
               ? fmt::format("cost {} in {} steps", short_number(runner.result["cost"]), runner.path.size() - 1)
               : "no path";
}

void SearchDemo::draw(const Canvas& canvas) {
    if (!canvas.in_front) {
        world_.autopilot().draw(canvas.sketch, true);
        return;
    }
    if (std::exchange(ground_is_stale_, false)) {
        paint_ground();
    }
    if (std::exchange(marks_are_stale_, false)) {
        picture_.marks.assign(picture_.ground.size(), PackedColor(0));
        picture_.marks_version = fresh_version();
        for (std::size_t i = 0; i < runners_.size(); ++i) {
            paint_marks(i);
        }
    }
    canvas.sketch.list().tiles = &picture_;
    const float tile_size = canvas.view.viewport.size.y / canvas.view.camera.view_height / canvas.view.ui_scale;
    for (std::size_t i = 0; i < runners_.size(); ++i) {
        draw_runner(canvas.sketch, i, tile_size);
    }
    for (const auto& [tile, color] : {std::pair(hover_, colors::handle), {options_.suspect, colors::rejected}}) {
        if (tile) {
            canvas.sketch.circle(place_of(*tile, std::min(hover_runner_, runners_.size() - 1)), world_forward,
                                 std::max(0.56F, 5 / tile_size), color, 2.5F);
        }
    }
}

} // namespace pg::app
