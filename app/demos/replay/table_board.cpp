#include "app/demos/replay/table_board.hpp"

#include <numeric>

namespace pg::app {
namespace {

/// Where each column begins, in characters, and lastly where the table ends. All but the first have a least width, so
/// that they stay put as their cells are filled in.
std::vector<std::size_t> column_starts(std::span<const BoardRow> rows) {
    constexpr std::size_t least_width = 17;
    constexpr std::size_t gap = 2;
    std::vector<std::size_t> starts{0};
    for (const BoardRow& row : rows) {
        starts.resize(std::max(starts.size(), row.size() + 1));
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::size_t width = std::max(row[column].text.size(), column > 0 ? least_width : 0) + gap;
            starts[column + 1] = std::max(starts[column + 1], width);
        }
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    return starts;
}

} // namespace

void add_table_board(const Canvas& canvas, std::string title, std::span<const BoardRow> rows,
                     std::size_t room_for_rows) {
    const auto room = static_cast<float>(room_for_rows);
    Board board = Board::below(canvas.view.viewport, canvas.view.ui_scale, std::move(title), 36 + 18 * room);
    const std::vector<std::size_t> starts = column_starts(rows);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            const Vec2 share(static_cast<float>(starts[column]) / static_cast<float>(starts.back()),
                             (static_cast<float>(row) + 0.5F) / room);
            const auto& [text, color] = rows[row][column];
            board.write(board.at(share), text, color, {0, 0.5F}, Board::Lettering::bold);
            const float next = static_cast<float>(starts[column + 1]) / static_cast<float>(starts.back());
            board.words.back().max_width = board.at({next, 0}).x - board.at(share).x - 5 * board.scale;
        }
    }
    canvas.sketch.list().boards.push_back(std::move(board));
}

} // namespace pg::app
