#include "app/files/query_list.hpp"
#include "app/queries/why_not.hpp"

namespace pg::app {

QueryList::QueryList(std::vector<ListedQuery> queries, const Level& level) {
    for (ListedQuery& listed : queries) {
        rows_.push_back({std::move(listed)});
    }
    set_level(level);
}

void QueryList::set_level(const Level& level) {
    level_ = level;
    const Scene scene = build_scene(level.geometry.description);
    const BakeCache bakes;
    for (Row& row : rows_) {
        if (const Result<QueryLine>& line = row.listed.line) {
            const std::optional<SceneDescription>& against = line->against;
            const QueryOutline outline = against ? outline_of(line->query, build_scene(*against), 10)
                                                 : outline_of(with_solver(line->query, bakes), scene, level.size() / 4);
            row.line = outline.line;
            row.tone = outline.found ? Tone::hit : Tone::rejected;
        }
    }
}

Result<void> QueryList::choose(std::size_t index, DemoRunner& runner) {
    const ListedQuery& listed = rows_[index].listed;
    if (!listed.line) {
        return failure(listed.line.error());
    }
    chosen_ = index;
    const QueryLine& asked = *listed.line;
    if (listed.against_json != runner.world().level().shapes_json) {
        Level level = asked.against ? level_from(*asked.against, level_.seed) : level_;
        if (asked.against) {
            level.shapes_json = listed.against_json;
        }
        runner.set_level(std::move(level));
    }
    runner.load(asked.query);
    const Segment& line = rows_[index].line;
    const Level& level = runner.world().level();
    runner.look_at({(line.a + line.b) * 0.5F,
                    std::max(glm::distance(line.a, line.b) / 2, level.size() * (asked.against ? 0.07F : 0.02F))});
    if (!asked.why_not) {
        return {};
    }
    // A bare number is resolved against the level alone, without the demo's props, as the `query` command does.
    return read_part(*asked.why_not, runner.world().level_scene(), &asked.query).and_then([&](const Part& part) {
        return assign(runner.demo().settings(), "why_not", one_line(json_of(part)));
    });
}

void QueryList::draw(Sketch sketch, const Level& shown, std::size_t max_strokes) const {
    const std::size_t stride = 1 + 3 * rows_.size() / max_strokes;
    for (std::size_t i = 0; i < rows_.size(); i += stride) {
        const Row& row = rows_[i];
        if (!row.listed.line || i == chosen_) {
            continue;
        }
        const Color color = faded(color_of(row.tone), row.listed.against_json == shown.shapes_json ? 0.9F : 0.35F);
        sketch.line(row.line.a, row.line.b, color, 2);
        sketch.dot(row.line.a, color, 5);
    }
    if (stride > 1) {
        sketch.caption("One query in " + std::to_string(stride) + " is drawn", colors::muted);
    }
}

} // namespace pg::app
