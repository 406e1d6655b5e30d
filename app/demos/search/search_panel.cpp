#include "app/demos/search/search.hpp"
#include "app/demos/suspect.hpp"
#include "app/kit/stopwatch.hpp"
#include "app/kit/words.hpp"
#include "app/query/search_query.hpp"

namespace pg::app {

void SearchDemo::time_a_run() {
    constexpr double long_enough = 0.15;
    PathSearch& search = runners_.back().whole;
    const Stopwatch watch;
    int runs = 0;
    for (; runs == 0 || watch.seconds() < long_enough; ++runs) {
        search.start(graph_, solved_.value_or(Problem{}).from, solved_.value_or(Problem{}).to,
                     runners_.back().settings);
        search.advance();
    }
    timed_run_ = {watch.seconds() / runs, runs};
}

void SearchDemo::map_controls(Panel& panel) {
    panel.heading("Map");
    panel.control("brush");
    if (options_.brush == Brush::weight) {
        map_.layout == Layout::hex ? static_cast<void>(panel.control("brush_weight"))
                                   : panel.note("A square grid has no weights.");
    }
    panel.controls({"kind", "size"});
    if (confirming_new_map_) {
        panel.note("A new map would replace your unsaved painting.", Tone::candidate);
    }
    const auto pressed =
        confirming_new_map_ ? panel.buttons({"Replace it", "Keep it"}) : panel.buttons({"Generate", "Open…", "Save…"});
    if (pressed == 0 && (confirming_new_map_ || !unsaved_)) {
        options_.recipe.seed = (options_.recipe.seed + 1) % 1'000'000'000;
        made_from_ = MapRecipe{.size = 0}; // Differs from every recipe, so the next update generates.
    } else if (pressed > 0 && !confirming_new_map_) {
        panel.want(pressed == 1 ? FileAction::open : FileAction::save_map);
    }
    confirming_new_map_ = pressed ? pressed == 0 && unsaved_ && !confirming_new_map_ : confirming_new_map_;
}

void SearchDemo::hover_figures(Panel& panel) const {
    const PathSearch& search = shown(runners_[std::min(hover_runner_, runners_.size() - 1)]);
    const std::optional<PlannerNode> node = hover_ ? search.node(*hover_) : std::nullopt;
    std::string tile = "Point at a tile";
    if (hover_ && map_.contains(*hover_)) {
        tile = fmt::format("{},{}", hover_->x, hover_->y) +
               (map_.layout == Layout::hex ? fmt::format(", weight {}", map_[*hover_]) : "");
    }
    const auto cost = [&](double PlannerNode::* field) { return node ? short_number((*node).*field) : "-"; };
    panel.table({"", "Given", "Heuristic", "Final"},
                std::array{TableRow{
                    {tile, cost(&PlannerNode::given), cost(&PlannerNode::heuristic), cost(&PlannerNode::final_cost)}}});
    why_not_section(panel, "a tile", options_.suspect ? why_not_text(search, *options_.suspect) : "");
}

void SearchDemo::panel(Panel& panel) {
    const Problem& problem = options_.problem;
    panel.control("race");
    if (!problem.race) {
        panel.control("algorithm");
    }
    if (problem.race || problem.search.algorithm >= Algorithm::a_star) {
        panel.control("weight");
        if (problem.search.weight > 1) {
            panel.note("Above 1 the path may not be the cheapest.", Tone::candidate);
        }
    }
    const auto pressed = panel.buttons({timeline.playing() != 0 ? "Pause" : "Run", "Back", "Step", "Reset", "Time it"});
    if (pressed == 0) {
        timeline.play(timeline.playing() != 0 ? 0 : 1);
    } else if (pressed == 1 || pressed == 2) {
        timeline.move_by(pressed == 1 ? -1 : 1);
    } else if (pressed == 3) {
        timeline.seek(0);
    } else if (pressed == 4) {
        time_a_run();
    }

    std::vector<TableRow> rows;
    for (const Runner& runner : runners_) {
        const bool found = runner.result["found"] == true;
        rows.push_back(
            {{std::array{"BFS", "Greedy", "UCS", "A*", "JPS"}[static_cast<std::size_t>(runner.settings.algorithm)],
              found ? short_number(runner.result["cost"]) : "none", found ? grouped(runner.result["steps"]) : "-",
              grouped(runner.whole.expanded()), duration_text(runner.seconds)}});
    }
    runners_.back().started ? panel.table({"", "Cost", "Steps", "Expanded", "Time"}, rows)
                            : panel.note("Refused: " + runners_.back().started.error() + ".", Tone::rejected);
    if (timed_run_) {
        panel.figure(fmt::format("Mean of {} runs", grouped(static_cast<std::uint64_t>(timed_run_->second))),
                     duration_text(timed_run_->first), Tone::hit);
    }
    hover_figures(panel);
    map_controls(panel);
    panel.legend({{rgb(0x6DB4F5), "Visited"},
                  {rgb(0x57D977), "Open; lighter is sooner"},
                  {rgb(0xE5202E), "Parents"},
                  {rgb(0xFF8A00), "Neighbours"},
                  {rgb(0x1846D6), "Solution"},
                  {rgb(0xB98A4A), "Heavy ground"}});
}

} // namespace pg::app
