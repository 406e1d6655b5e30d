#include "app/demos/search/search.hpp"

#include "app/kit/stopwatch.hpp"
#include "app/kit/words.hpp"
#include "app/query/search_query.hpp"
#include "engine/io/tile_files.hpp"

#include <sstream>
#include <utility>

namespace pg::app {
namespace {

Settings recipe_settings(MapRecipe& recipe) {
    return {choice("kind", "Kind", recipe.kind, {{"hex", "Hex hills"}, {"caves", "Caves"}, {"rooms", "Rooms"}}),
            count("size", "Size", recipe.size, 8, 1024), count("map_seed", "Seed", recipe.seed, 0, 1'000'000'000)};
}

std::string tile_text(Tile tile) { return fmt::format("{},{}", tile.x, tile.y); }

} // namespace

SearchDemo::SearchDemo(World& world) : Demo(world) {
    options_.recipe.seed = static_cast<int>(world.level().seed % 1'000'000);
    generate();
    wants_framing_ = false;
}

Setting SearchDemo::tile_setting(std::string key, Tile& tile) {
    const auto set = [this, &tile](std::string_view text) {
        return parse_tile(text).and_then([&](Tile parsed) -> Result<void> {
            if (!map_.contains(parsed)) {
                return failure(
                    fmt::format("is off the map, which runs from 0,0 to {},{}", map_.width - 1, map_.height - 1));
            }
            tile = parsed;
            return {};
        });
    };
    return {std::move(key), "", Text{[&tile] { return tile_text(tile); }, set}, {}};
}

/// A generated map is stored as its recipe, and any other as the text of its file.
Setting SearchDemo::map_setting() {
    const auto get = [this] {
        MapRecipe recipe = made_from_.value_or(MapRecipe{});
        return made_from_ ? one_line(json_of(recipe_settings(recipe))) : tile_map_text(map_);
    };
    const auto set = [this](std::string_view text) -> Result<void> {
        if (text.starts_with('{')) {
            return parse_json(text)
                .and_then([&](const Json& json) { return assign(recipe_settings(options_.recipe), json); })
                .map([&] { generate(); });
        }
        std::istringstream stream{std::string(text)};
        return read_tile_map(stream, "line")
            .map_error([](const LoadError& error) { return "is not a tile map: " + error.message(); })
            .map([&](TileMap map) { set_map(std::move(map)); });
    };
    return {"map", "", Text{get, set}, {}};
}

Settings SearchDemo::settings() {
    Problem& problem = options_.problem;
    const auto set_suspect = [this](std::string_view text) {
        options_.suspect.reset();
        return text.empty() ? Result<void>() : parse_tile(text).map([&](Tile tile) { options_.suspect = tile; });
    };
    Settings all{
        map_setting(),
        tile_setting("from", problem.from),
        tile_setting("to", problem.to),
        algorithm_setting(problem.search.algorithm),
        number("weight", "Heuristic weight", problem.search.weight, 0, 5, "", "final = given + weight × heuristic"),
        toggle("race", "Race four algorithms", problem.race),
        choice("brush", "Paint", options_.brush, {{"wall", "Wall"}, {"open", "Open"}, {"weight", "Weight"}}),
        count("brush_weight", "Weight", options_.brush_weight, 1, 20),
        {"why_not",
         "",
         Text{[this] { return options_.suspect ? tile_text(*options_.suspect) : ""; }, set_suspect},
         {}}};
    std::ranges::move(recipe_settings(options_.recipe), std::back_inserter(all));
    return all;
}

void SearchDemo::generate() {
    if (made_from_ != options_.recipe) {
        map_.width = 0; // So that new ends are chosen.
        set_map(make_map(options_.recipe));
        made_from_ = options_.recipe;
    }
}

void SearchDemo::set_map(TileMap map) {
    if (map.width != map_.width || map.height != map_.height || map.layout != map_.layout) {
        std::tie(options_.problem.from, options_.problem.to) = choose_ends(map);
        wants_framing_ = true;
    }
    map_ = std::move(map);
    map_changed();
    unsaved_ = false;
}

void SearchDemo::map_changed() {
    made_from_.reset();
    solved_.reset();
    ground_is_stale_ = true;
    graph_is_stale_ = true;
}

std::optional<CameraRig> SearchDemo::take_wanted_view() {
    return std::exchange(wants_framing_, false) ? std::optional(opening_view()) : std::nullopt;
}

void SearchDemo::paint(Tile from, Tile to) {
    const bool is_hex = map_.layout == Layout::hex;
    const std::array<int, 3> values{is_hex ? 0 : cell::wall, is_hex ? 1 : cell::open,
                                    is_hex ? options_.brush_weight : cell::open};
    const auto value = static_cast<std::uint16_t>(values[static_cast<std::size_t>(options_.brush)]);
    const int reach = std::max(map_.width, map_.height) / 150;
    const int steps = 2 * std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) + 1;
    for (int step = 1; step <= steps; ++step) {
        const Tile middle =
            tile_under(map_.layout, glm::mix(tile_center(map_.layout, from), tile_center(map_.layout, to),
                                             static_cast<float>(step) / static_cast<float>(steps)));
        for (int i = 0; i < squared(2 * reach + 1); ++i) {
            const Tile tile{middle.x - reach + i % (2 * reach + 1), middle.y - reach + i / (2 * reach + 1)};
            if (map_.contains(tile) && map_[tile] != value && tile != options_.problem.from &&
                tile != options_.problem.to) {
                map_[tile] = value;
                map_changed();
                unsaved_ = true;
            }
        }
    }
}

void SearchDemo::handle(const Input& input, const View& view) {
    const Vec3 point = screen_ray(view.camera, view.viewport, input.cursor).origin;
    const Vec3 middle = opening_view().focus;
    const Vec2 beyond_map = glm::abs(Vec2(view.camera.position - middle)) - glm::abs(Vec2(middle));
    if (beyond_map.x > view.camera.view_height * view.viewport.aspect() || beyond_map.y > view.camera.view_height) {
        wants_framing_ = true; // Panned so far off that there is nothing to steer back by.
    }
    const Tile in_picture = tile_under(map_.layout, {point.x, -point.y});
    const std::optional<Tile> before = std::exchange(hover_, std::nullopt);
    for (std::size_t i = 0; i < runners_.size() && input.cursor_in_scene; ++i) {
        if (const Tile tile{in_picture.x - corner_of(i).x, in_picture.y - corner_of(i).y}; map_.contains(tile)) {
            hover_ = tile;
            hover_runner_ = i;
        }
    }
    Problem& problem = options_.problem;
    const auto is_grabbed = [&](Tile end) {
        const Vec2 at = view.on_screen(place_of(end, hover_runner_)).value_or(Vec2(infinity));
        return hover_ == end || glm::distance(at, input.cursor) < 10 * view.ui_scale;
    };
    if (input.left.pressed && input.held(Key::modifier)) {
        options_.suspect = hover_;
    } else if (input.left.pressed) {
        drag_ = is_grabbed(problem.to) ? Drag::goal : Drag::paint;
        drag_ = is_grabbed(problem.from) ? Drag::start : drag_;
    }
    if (hover_ && drag_ == Drag::paint) {
        paint(input.left.pressed ? *hover_ : before.value_or(*hover_), *hover_);
    } else if (hover_ && drag_ != Drag::none && map_.is_open(*hover_) && !input.left.pressed) {
        (drag_ == Drag::start ? problem.from : problem.to) = *hover_;
    }
    drag_ = input.left.held ? drag_ : Drag::none;
}

void SearchDemo::run_all() {
    const Problem& problem = options_.problem;
    const std::size_t count = problem.race ? 4 : 1;
    if (runners_.size() != count) {
        wants_framing_ = wants_framing_ || !runners_.empty() || problem.race;
        ground_is_stale_ = true;
        runners_.resize(count);
    }
    if (std::exchange(graph_is_stale_, false)) {
        graph_ = TileGraph(map_);
    }
    for (std::size_t i = 0; i < count; ++i) {
        Runner& runner = runners_[i];
        runner.settings = {problem.race ? static_cast<Algorithm>(i) : problem.search.algorithm, problem.search.weight};
        runner.started = start_search(runner.whole, graph_, problem.from, problem.to, runner.settings);
        runner.seconds = timed([&] { runner.whole.advance(); });
        runner.result = search_result(runner.whole, false);
        runner.partial_is_started = false;
    }
    timed_run_.reset();
    solved_ = problem;
    show_timeline();
}

void SearchDemo::show_timeline() {
    const auto longest =
        std::ranges::max_element(runners_, {}, [](const Runner& runner) { return runner.whole.expanded(); });
    const std::size_t size = longest->whole.expanded();
    const auto sentence = [this, told = static_cast<std::size_t>(longest - runners_.begin())](std::size_t index) {
        // Only the current step is ever read, and the search has been brought to it.
        const PathSearch& search = shown(runners_[told]);
        const PlannerNode node = search.current().value_or(PlannerNode{});
        const char* ending =
            search.status() == SearchStatus::no_path ? " The queue is empty, so there is no path." : "";
        return fmt::format("Iteration {}: expand tile {}, with given cost {}, heuristic {} and final cost {}.{}",
                           grouped(std::min(index + 1, search.expanded())), tile_text(node.tile),
                           short_number(node.given), short_number(node.heuristic), short_number(node.final_cost),
                           search.status() == SearchStatus::found ? " It is the goal." : ending);
    };
    const Tone last_tone = longest->whole.status() == SearchStatus::found ? Tone::hit : Tone::rejected;
    timeline.show(size, [=](std::size_t index) {
        return Step{index + 1 == size ? last_tone : Tone::visited, [=] { return sentence(index); }, {}};
    });
}

const PathSearch& SearchDemo::shown(const Runner& runner) const {
    return shown_position_ >= runner.whole.expanded() ? runner.whole : runner.partial;
}

void SearchDemo::follow_timeline() {
    shown_position_ = timeline.position();
    for (Runner& runner : runners_) {
        if (shown_position_ < runner.whole.expanded()) {
            // A search cannot run backwards, so going back runs it again from the start.
            if (!std::exchange(runner.partial_is_started, true) || runner.partial.expanded() > shown_position_) {
                runner.partial.start(graph_, options_.problem.from, options_.problem.to, runner.settings);
            }
            runner.partial.advance(shown_position_ - runner.partial.expanded());
        }
        shown(runner).path(runner.path);
    }
    marks_are_stale_ = true;
}

void SearchDemo::update() {
    if (made_from_) {
        generate(); // The recipe may have been set from outside.
    }
    const bool is_new = solved_ != options_.problem;
    if (is_new) {
        run_all();
    }
    const bool paused = timeline.playing() == 0;
    if (std::exchange(shown_paused_, paused) != paused || is_new || shown_position_ != timeline.position()) {
        follow_timeline();
    }
}

Json SearchDemo::results() const {
    Json all = Json::object();
    Algorithm any{};
    const std::vector<Option> names = std::get<Choice>(algorithm_setting(any).field).options;
    for (const Runner& runner : runners_) {
        all[std::string(names[static_cast<std::size_t>(runner.settings.algorithm)].name)] =
            runner.started ? runner.result : Json{{"error", runner.started.error()}};
    }
    return all.size() == 1 ? all.front() : all;
}

std::optional<bool> SearchDemo::agrees_with_brute_force() const {
    const Runner& runner = runners_.back();
    if (!runner.started || runner.settings.algorithm < Algorithm::a_star || runner.settings.weight > 1) {
        return std::nullopt;
    }
    PathSearch exhaustive;
    exhaustive.start(graph_, options_.problem.from, options_.problem.to, {Algorithm::uniform_cost});
    exhaustive.advance();
    return search_result(exhaustive, false)["cost"] == runner.result["cost"];
}

std::optional<std::string> SearchDemo::as_program() const {
    return search_program(map_, options_.problem.from, options_.problem.to, options_.problem.search);
}

} // namespace pg::app
