#include "app/demos/search/search.hpp"

#include "app/demos/catalog.hpp"
#include "app/demos/search/search_code.hpp"
#include "app/platform/system/stopwatch.hpp"
#include "app/queries/search_query.hpp"
#include "app/text/format.hpp"

#include <map>
#include <utility>

namespace pg::app {
namespace {

constexpr std::size_t max_iterations_in_detail = 5000;

} // namespace

SearchDemo::SearchDemo(const DemoContext& context) : Demo(context), document_(context.tile_map) {
    options_.recipe.seed = static_cast<int>(world_.level().seed % 1'000'000);
    if (map_.tiles.empty()) {
        generate();
    } else {
        adopt_map();
    }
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

Settings SearchDemo::settings() {
    adopt_map();
    Problem& problem = options_.problem;
    const auto set_why_not = [this](std::string_view text) {
        options_.why_not.reset();
        return text.empty() ? Result<void>() : parse_tile(text).map([&](Tile tile) { options_.why_not = tile; });
    };
    Settings all{
        map_setting(),
        tile_setting("from", problem.from),
        tile_setting("to", problem.to),
        algorithm_setting(problem.search.algorithm),
        number("weight", "Heuristic weight", problem.search.weight, 0, 5, "",
               "f = g + weight × h. Above 1 the search is quicker, but may miss the cheapest path."),
        toggle("race", "Race four algorithms", problem.race),
        toggle("paths_only", "Only costs and paths", options_.paths_only),
        choice("brush", "Paint", options_.brush,
               {{Brush::wall, "wall", "Wall"}, {Brush::open, "open", "Erase"}, {Brush::weight, "weight", "Swamp"}}),
        count("brush_weight", "Swamp cost", options_.brush_weight, 1, 20),
        {"why_not",
         "",
         Text{[this] { return options_.why_not ? tile_text(*options_.why_not) : ""; }, set_why_not},
         {}}};
    std::ranges::move(recipe_settings(options_.recipe), std::back_inserter(all));
    return all;
}

void SearchDemo::handle(const Input& input, const View& view) {
    adopt_map();
    keep_map_in_view(view);
    const Vec3 point = screen_ray(view.camera, view.viewport, input.cursor).origin;
    const Tile in_picture = tile_under(map_.layout, {point.x, -point.y});
    const std::optional<Tile> before = std::exchange(hover_, std::nullopt);
    for (std::size_t i = 0; i < runs_.size() && input.cursor_in_scene; ++i) {
        if (const Tile tile{in_picture.x - corner_of(i).x, in_picture.y - corner_of(i).y}; map_.contains(tile)) {
            hover_ = tile;
            hover_run_ = i;
        }
    }
    Problem& problem = options_.problem;
    const auto is_grabbed = [&](Tile end) {
        const Vec2 at = view.on_screen(position_of(end, hover_run_)).value_or(Vec2(infinity));
        return hover_ == end || glm::distance(at, input.cursor) < input.grab_radius() * view.ui_scale;
    };
    if (input.left.pressed && input.held(Key::modifier)) {
        options_.why_not = hover_;
    } else if (input.left.pressed) {
        if (is_grabbed(problem.from)) {
            drag_ = Drag::start;
        } else {
            drag_ = is_grabbed(problem.to) ? Drag::goal : Drag::paint;
        }
    }
    if (hover_ && drag_ == Drag::paint) {
        paint(input.left.pressed ? *hover_ : before.value_or(*hover_), *hover_);
    } else if (hover_ && drag_ != Drag::none && map_.is_open(*hover_) && !input.left.pressed) {
        (drag_ == Drag::start ? problem.from : problem.to) = *hover_;
    }
    if (!input.left.held) {
        drag_ = Drag::none;
    }
}

void SearchDemo::run_all() {
    const Problem& problem = options_.problem;
    const std::size_t count = problem.race ? 4 : 1;
    if (runs_.size() != count) {
        if (!runs_.empty() || problem.race) {
            camera = whole_map_view();
        }
        ground_is_stale_ = true;
        runs_.resize(count);
    }
    if (std::exchange(graph_is_stale_, false)) {
        graph_ = TileGraph(map_);
    }
    for (std::size_t i = 0; i < count; ++i) {
        SearchRun& run = runs_[i];
        run.settings = {problem.race ? algorithms[i].value : problem.search.algorithm, problem.search.weight};
        run.started = start_search(run.whole, graph_, problem.from, problem.to, run.settings);
        run.seconds = timed([&] { run.whole.advance(); });
        run.result = search_result(run.whole);
        run.partial_is_started = false;
    }
    const auto is_exact = [](const SearchRun& run) {
        return run.settings.algorithm == Algorithm::uniform_cost ||
               (takes_weight(run.settings.algorithm) && run.settings.weight <= 1);
    };
    const auto exact = std::ranges::find_if(runs_, is_exact);
    note_cheapest(exact != runs_.end() ? exact->whole : exhaustive_search());
    timed_run_.reset();
    solved_ = problem;
    show_timeline();
}

PathSearch SearchDemo::exhaustive_search() const {
    PathSearch exhaustive;
    exhaustive.start(graph_, options_.problem.from, options_.problem.to, {Algorithm::uniform_cost});
    exhaustive.advance();
    return exhaustive;
}

void SearchDemo::note_cheapest(const PathSearch& exact) {
    const Json result = search_result(exact);
    least_cost_ = result["found"] == true ? result["cost"].get<double>() : 0;
    exact.path(cheapest_path_);
}

bool SearchDemo::misses_cheapest(const SearchRun& run) const {
    return run.result["found"] == true && run.result["cost"] > least_cost_;
}

void SearchDemo::show_timeline() {
    const auto longest = std::ranges::max_element(runs_, {}, [](const SearchRun& run) { return run.whole.expanded(); });
    const SearchSettings search = longest->settings;
    const bool in_detail =
        runs_.size() == 1 && longest->started && longest->whole.expanded() <= max_iterations_in_detail;
    steps_ = in_detail ? steps_of(graph_, options_.problem.from, options_.problem.to, longest->settings)
                       : std::vector<SearchStep>();
    const std::size_t size = in_detail ? steps_.size() : longest->whole.expanded();
    const Step last = outcome_of(*longest);
    timeline.show(in_detail ? search_code(search.algorithm) : code_by_iteration, longest->started ? size + 1 : 0,
                  [=, this, described = static_cast<std::size_t>(longest - runs_.begin())](std::size_t index) {
                      if (index == size || in_detail) {
                          return index == size ? last : step_for(steps_[index], map_, search);
                      }
                      // Only the current step's text is shown, and `follow_timeline` has advanced the search to it.
                      const std::optional<PlannerNode> node =
                          index + 1 == shown_position_ ? shown(runs_[described]).current() : std::nullopt;
                      Step step = node ? step_for({index + 1, SearchEvent{.node = *node}, *node}, map_, search)
                                       : Step{SearchEvent::Kind::expanded, Tone::visited};
                      if (runs_.size() > 1) {
                          step.anchor.reset();
                          step.draw = {};
                          step.values.clear();
                          step.sentence = fmt::format(
                              "Round {}: each search that is still running expands the front of its own open list.",
                              grouped(index + 1));
                      }
                      return step;
                  });
}

Step SearchDemo::outcome_of(const SearchRun& run) const {
    if (run.whole.status() != SearchStatus::found) {
        return outcome_step(false, "No open tile is left, so there is no path.", "no path");
    }
    const std::string cost = short_number(run.result["cost"]);
    Step step = outcome_step(
        true, fmt::format("That was the goal. Follow the way back from it, tile by tile: the path costs {}.", cost),
        "cost " + cost);
    if (runs_.size() > 1) {
        step.sentence =
            fmt::format("All have reached the goal. The cheapest path costs {}.", short_number(least_cost_));
    } else if (misses_cheapest(run)) {
        step.tone = Tone::fault;
        step.sentence = fmt::format("That was the goal, but this path costs {}, and the cheapest only {}.", cost,
                                    short_number(least_cost_));
    }
    return step;
}

std::size_t SearchDemo::iterations_at(std::size_t position) const {
    return steps_.empty() || position == 0 ? position : steps_[std::min(position, steps_.size()) - 1].iteration;
}

std::span<const SearchStep> SearchDemo::rest_of_iteration() const {
    const std::span<const SearchStep> later = std::span(steps_).subspan(std::min(shown_position_, steps_.size()));
    return {later.begin(), std::ranges::upper_bound(later, shown_iterations_, {}, &SearchStep::iteration)};
}

std::optional<PlannerNode> SearchDemo::shown_node(const SearchRun& run, Tile tile) const {
    for (const SearchStep& step : rest_of_iteration()) {
        if (step.event && step.event->node.tile == tile) {
            return step.before;
        }
    }
    return shown(run).node(tile);
}

const PathSearch& SearchDemo::shown(const SearchRun& run) const {
    return shown_iterations_ >= run.whole.expanded() ? run.whole : run.partial;
}

void SearchDemo::follow_timeline() {
    shown_position_ = timeline.position();
    shown_iterations_ = iterations_at(shown_position_);
    for (SearchRun& run : runs_) {
        if (shown_iterations_ < run.whole.expanded()) {
            // A search cannot run backwards, so going back runs it again from the start.
            if (!std::exchange(run.partial_is_started, true) || run.partial.expanded() > shown_iterations_) {
                run.partial.start(graph_, options_.problem.from, options_.problem.to, run.settings);
            }
            run.partial.advance(shown_iterations_ - run.partial.expanded());
        }
        shown(run).path(run.path);
    }
    shown(runs_.front()).open_tiles(open_list_);
    if (!rest_of_iteration().empty()) {
        std::erase_if(open_list_, [&](Tile tile) { return !shown_node(runs_.front(), tile); });
    }
    if (std::ranges::any_of(rest_of_iteration(), [](const SearchStep& step) { return step.before.has_value(); })) {
        // Sorted again by the costs shown so far; ties keep the search's own order.
        std::multimap<double, Tile> by_cost;
        for (const Tile tile : open_list_) {
            by_cost.emplace(shown_node(runs_.front(), tile).value_or(PlannerNode{}).f_cost, tile);
        }
        std::ranges::transform(by_cost, open_list_.begin(), [](const auto& entry) { return entry.second; });
    }
    marks_are_stale_ = true;
}

void SearchDemo::update() {
    adopt_map();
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

std::vector<Challenge> SearchDemo::challenges() const {
    const auto loses = [&](Algorithm algorithm) {
        return std::ranges::any_of(
            runs_, [&](const SearchRun& run) { return run.settings.algorithm == algorithm && misses_cheapest(run); });
    };
    return {{"Make greedy search miss the cheapest path", loses(Algorithm::greedy)},
            {"Raise the weight until A* misses it too", loses(Algorithm::a_star)},
            {"Leave no path at all", runs_.front().started && runs_.front().whole.status() == SearchStatus::no_path}};
}

Facts SearchDemo::facts() const {
    Facts all{{"tiles", count_fact(map_.tiles.size())},
              {"least_cost", {short_number(least_cost_), least_cost_}},
              {"misses_cheapest", yes_or_no(!runs_.empty() && misses_cheapest(runs_.front()))}};
    for (const SearchRun& run : runs_) {
        const std::string suffix =
            runs_.size() == 1 ? "" : fmt::format("_{}", entry_for(run.settings.algorithm, algorithms).name);
        const double cost = run.result["found"] == true ? run.result["cost"].get<double>() : 0;
        all["cost" + suffix] = {short_number(cost), cost};
        all["expanded" + suffix] = count_fact(run.whole.expanded());
    }
    return all;
}

Json SearchDemo::results() const {
    Json all = Json::object();

    for (const SearchRun& run : runs_) {
        all[std::string(entry_for(run.settings.algorithm, algorithms).name)] =
            run.started ? run.result : Json{{"error", run.started.error()}};
    }
    return all.size() == 1 ? all.front() : all;
}

std::optional<bool> SearchDemo::agrees_with_brute_force() const {
    const SearchRun& run = runs_.back();
    if (!run.started || !takes_weight(run.settings.algorithm) || run.settings.weight > 1) {
        return std::nullopt;
    }
    return search_result(exhaustive_search())["cost"] == run.result["cost"];
}

std::optional<std::string> SearchDemo::as_program() const {
    return search_program(map_, options_.problem.from, options_.problem.to, options_.problem.search);
}

std::string_view SearchDemo::hint() const { return "Drag Start or Goal, paint the map, or zoom in."; }

extern const DemoInfo search_demo = describe<SearchDemo>(
    {"Navigation", "search", "Tile search",
     "A search spreads from the start, always expanding the front of its open list, until it reaches the goal.",
     Backdrop::greyed, Subject::tile_map});

} // namespace pg::app
