#include "app/timeline/interval_chart.hpp"
#include "app/text/format.hpp"

namespace pg::app {
namespace {

constexpr float interval_height = 15;
constexpr float label_width = 62;
constexpr float figure_width = 84;

/// One row's place on the board, and its scale.
struct Track {
    Board& board;
    Vec2 left;
    float right;
    Extent range;

    [[nodiscard]] Vec2 at(double value, float rise = 0) const {
        const double share =
            range.high > range.low ? std::clamp((value - range.low) / (range.high - range.low), 0.0, 1.0) : 0.5;
        return {glm::mix(left.x, right, static_cast<float>(share)), left.y - rise * board.scale};
    }
    void bar(const Extent& extent, float rise, float height, Color color) const {
        const Vec2 half = Vec2(1.5F, height / 2) * board.scale;
        board.box(at(extent.low, rise) - half, at(extent.high, rise) + half, color);
    }
};

void draw_pair(Track track, const Extent& first, const Extent& second) {
    track.range = {std::min(first.low, second.low), std::max(first.high, second.high)};
    const Extent shared{std::max(first.low, second.low), std::min(first.high, second.high)};
    const bool overlap = shared.low <= shared.high;
    track.bar(overlap ? shared : Extent{shared.high, shared.low}, 0, 13,
              overlap ? faded(colors::hit, 0.3F) : colors::rejected);
    track.bar(first, 2.5F, 4, colors::query);
    track.bar(second, -2.5F, 4, colors::visited);
}

void draw_single(const Track& track, const ChartRow& row) {
    const auto& [low, high] = row.first;
    const Vec2 after = track.at(track.range.high) + Vec2(10 * track.board.scale, 0);
    track.bar(track.range, 0, 1, faded(colors::muted, 0.3F));
    if (low > high || low > track.range.high) {
        track.board.write(after, std::isfinite(low) ? "too late" : "missed", colors::rejected);
        return;
    }
    track.bar(row.first, 0, low < high ? 7 : 12, row.color);
    const std::string span = std::isfinite(low) ? fmt::format("{:.1f} to {:.1f}", low, high) : "always";
    track.board.write(after, low < high ? span : fmt::format("{:.2f}", low), row.color);
}

} // namespace

std::optional<Board> interval_chart(const Timeline& timeline, const Viewport& scene, float ui_scale, std::string title,
                                    Extent range) {
    std::vector<std::pair<std::size_t, ChartRow>> rows;
    for (std::size_t i = 0; i < timeline.size(); ++i) {
        if (std::optional<ChartRow> row = timeline.step(i).row) {
            rows.emplace_back(i, std::move(*row));
        }
    }
    if (rows.empty()) {
        return std::nullopt;
    }
    const bool are_pairs = rows.front().second.second.has_value();
    const std::size_t per_column = are_pairs ? std::min<std::size_t>(rows.size(), 5) : rows.size();
    const float columns = std::ceil(static_cast<float>(rows.size()) / static_cast<float>(per_column));
    Board board =
        Board::below(scene, ui_scale, are_pairs ? "The shadows of both shapes on each axis" : std::move(title),
                     36 + interval_height * static_cast<float>(per_column));
    for (std::size_t i = 0; i < rows.size() && rows[i].first < timeline.position(); ++i) {
        const std::size_t column = i / per_column;
        const Vec2 share(static_cast<float>(column) / columns,
                         (static_cast<float>(i % per_column) + 0.5F) / static_cast<float>(per_column));
        const Vec2 start = board.at(share);
        const ChartRow& row = rows[i].second;
        const Track track{board, start + Vec2(label_width * board.scale, 0),
                          board.at(share + Vec2(1 / columns, 0)).x - (are_pairs ? 14 : figure_width) * board.scale,
                          range};
        board.write(start, row.label, rows[i].first + 1 == timeline.position() ? colors::query : colors::muted);
        row.second ? draw_pair(track, row.first, *row.second) : draw_single(track, row);
    }
    return board;
}

} // namespace pg::app
