#include "app/demos/aiming/rotation_board.hpp"

#include "app/demos/matrix_figure.hpp"
#include "app/draw/draw_list.hpp"

namespace pg::app {
namespace {

Board three_row_board(const View& view, std::string title, std::initializer_list<MatrixColumn> columns, float spare) {
    constexpr float top = 54;
    Board board = Board::below(view.viewport, view.ui_scale, std::move(title), Inset::size.y, spare);
    const Vec2 cell(
        std::clamp((board.area.size.x / board.scale - 48) / static_cast<float>(columns.size()), 1.0F, 92.0F), 28);
    const float left =
        std::max((board.area.size.x / board.scale - static_cast<float>(columns.size()) * cell.x) / 2, 0.0F);
    MatrixFigure{{left, top}, cell, 3, Board::Lettering::large}.draw(board, columns);
    float middle = top + cell.y / 2;
    for (const char* row : {"x", "y", "z"}) {
        board.write(board.area.corner + Vec2(left - 14, middle) * board.scale, row, colors::muted, Vec2(0.5F),
                    Board::Lettering::bold);
        middle += cell.y;
    }
    return board;
}

} // namespace

Board rotation_board(const View& view, Quat rotation, KnownAxes known, float spare) {
    const Mat4 matrix = glm::mat4_cast(rotation);
    return three_row_board(view, "The rotation matrix: each column is one arrow",
                           {{matrix[0], colors::x_axis, "right", known.right},
                            {matrix[1], colors::y_axis, "up", known.up},
                            {matrix[2], colors::z_axis, "-forward", known.forward}},
                           spare);
}

Board view_matrix_board(const View& view, const Transform& world_to_view) {
    const Mat4 matrix = glm::mat4_cast(world_to_view.rotation);
    return three_row_board(view, "The matrix so far: where it puts the world's axes and origin",
                           {{matrix[0], colors::x_axis, "X"},
                            {matrix[1], colors::y_axis, "Y"},
                            {matrix[2], colors::z_axis, "Z"},
                            {Vec4(world_to_view.position, 1), colors::query, "origin"}},
                           0);
}

} // namespace pg::app
