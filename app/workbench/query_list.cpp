#include "app/workbench/query_list.hpp"

namespace pg::app {
namespace {

/// Returns whether it hit, touched, was inside or was clear.
bool trace_line(const Question& question, const Scene& scene, float reach, Segment& line) {
    if (const auto* cast = std::get_if<RayQuestion>(&question)) {
        const std::optional<SceneRayHit> hit = scene.raycast(cast->ray);
        line = {cast->ray.origin, hit ? hit->point : cast->ray.at(std::min(cast->ray.max_distance, reach))};
        return hit.has_value();
    }
    if (const auto* move = std::get_if<MoveQuestion>(&question)) {
        const std::optional<SceneSweepHit> hit = scene.sweep(move->shape.capsule(), move->motion);
        line = {move->shape.center, move->shape.center + move->motion * (hit ? hit->fraction : 1)};
        return hit.has_value();
    }
    if (const auto* walk = std::get_if<ClearanceRequest>(&question)) {
        line = {walk->from, walk->to};
        return check_clearance(scene, walk->from, walk->to, walk->settings).clear();
    }
    const auto& [point, wants_closest] = std::get<PointQuestion>(question);
    const std::optional<SceneClosestPoint> closest = scene.closest_point(point);
    line = {point, closest ? closest->point : point};
    return wants_closest || scene.contains(point);
}

} // namespace

QueryList::QueryList(std::vector<ListedQuery> queries, const Level& level) {
    for (ListedQuery& listed : queries) {
        rows_.push_back({std::move(listed)});
    }
    set_level(level);
}

void QueryList::set_level(const Level& level) {
    level_ = level;
    Scene scene;
    for (const Prop& prop : level.props) {
        if ((prop.layers & level.query_layers) != 0) {
            scene.add({prop.shape ? *prop.shape : prop.visual->shape, prop.transform});
        }
    }
    for (Row& row : rows_) {
        if (row.listed.query) {
            const Query& query = *row.listed.query;
            const bool found = query.against ? trace_line(query.question, scene_of(*query.against), 10, row.line)
                                             : trace_line(query.question, scene, level.size() / 4, row.line);
            row.tone = found ? Tone::hit : Tone::rejected;
        }
    }
}

Result<void> QueryList::choose(std::size_t index, Workbench& bench) {
    const ListedQuery& listed = rows_[index].listed;
    if (!listed.query) {
        return failure(listed.query.error());
    }
    chosen_ = index;
    const Query& query = *listed.query;
    if (listed.against_json != bench.world().level().shapes_json) {
        Level level = query.against ? level_from(*query.against, level_.seed) : level_;
        level.shapes_json = query.against ? listed.against_json : level.shapes_json;
        bench.set_level(std::move(level));
    }
    for (std::size_t demo = 0; demo < demo_catalog().size(); ++demo) {
        if (bench.open(demo).ask(query.question)) {
            bench.select(demo);
            break;
        }
    }
    const Segment& line = rows_[index].line;
    const Level& level = bench.world().level();
    bench.look_at({(line.a + line.b) * 0.5F,
                   std::max(glm::distance(line.a, line.b) / 2, level.size() * (query.against ? 0.07F : 0.02F))});
    if (query.why_not && !query.against) {
        return assign(bench.demo().settings(), "why_not", one_line(*query.why_not));
    }
    return {};
}

void QueryList::draw(Sketch sketch, const Level& shown, std::size_t most_strokes) const {
    const std::size_t stride = 1 + 3 * rows_.size() / most_strokes;
    for (std::size_t i = 0; i < rows_.size(); i += stride) {
        const Row& row = rows_[i];
        if (!row.listed.query || i == chosen_) {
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
