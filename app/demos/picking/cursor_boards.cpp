#include "app/demos/picking/cursor_boards.hpp"

#include "app/demos/matrix_figure.hpp"
#include "app/demos/picking/cursor_steps.hpp"

namespace pg::app {
namespace {

/// One small drawing on a board. It scales its own coordinates, with y downwards, so that `extent` fits.
class Thumbnail {
public:
    Thumbnail(Board& board, Vec2 middle, std::initializer_list<Vec2> extent, bool is_known)
        : board_(board), middle_(middle), is_known_(is_known) {
        Aabb box;
        for (const Vec2 point : extent) {
            box.add(Vec3(point, 0));
        }
        center_ = box.center();
        zoom_ = board.scale / std::max({box.size().x / 100, box.size().y / 62, 1e-20F});
    }

    void line(Vec2 a, Vec2 b, Color color, float width = 1.2F) const { board_.line(at(a), at(b), color, width); }
    void frame(Vec2 low, Vec2 high) const {
        for (const Vec2 corner : {low, high}) {
            line(corner, {low.x, high.y}, colors::muted);
            line(corner, {high.x, low.y}, colors::muted);
        }
    }
    /// The origin, and the way from it to `point`: first along x, and then along the other axis.
    void coordinates(Vec2 point, Color other_axis) const {
        if (is_known_) {
            line(Vec2(0), {point.x, 0}, colors::x_axis, 3);
            line({point.x, 0}, point, other_axis, 3);
        }
        board_.dot(at(Vec2(0)), colors::muted, 6);
        const float away = point.x < 0 ? 1 : -1;
        board_.write(at(Vec2(0)) + Vec2(10 * away * board_.scale, 0), "0", colors::query, Vec2(0.5F));
        board_.dot(at(point), colors::query, 8);
    }

private:
    [[nodiscard]] Vec2 at(Vec2 point) const { return middle_ + (point - center_) * zoom_; }

    Board& board_;
    Vec2 middle_;
    bool is_known_;
    Vec2 center_{0};
    float zoom_ = 1;
};

/// The window from the front, with the origin at `origin` pixels.
void draw_window_thumbnail(Board& board, Vec2 middle, const Click& click, Vec2 origin, bool is_known) {
    const Thumbnail picture(board, middle, {-origin, click.window - origin, click.cursor - origin}, is_known);
    picture.frame(-origin, click.window - origin);
    picture.coordinates(click.cursor - origin, colors::y_axis);
}

/// The eye and the window from above, in the space in which the eye has this place.
void draw_plan_thumbnail(Board& board, Vec2 middle, const Unprojection& seen, const Transform& eye, bool is_known) {
    const auto from_above = [&](Vec3 in_view) {
        const Vec3 point = eye.to_world(in_view);
        return Vec2(point.x, point.z);
    };
    const Vec2 apex = from_above(Vec3(0));
    const Vec2 left = from_above(seen.on_window({-1, seen.clip().y}));
    const Vec2 right = from_above(seen.on_window({1, seen.clip().y}));
    const Vec2 cursor = from_above(seen.view());
    const Thumbnail picture(board, middle, {Vec2(0), apex, left, right, cursor}, is_known);
    picture.line(apex, left, colors::muted);
    picture.line(apex, right, colors::muted);
    picture.line(left, right, colors::muted, 2.5F);
    picture.coordinates(cursor, colors::z_axis);
}

} // namespace

Board four_spaces_board(const View& view, const Unprojection& seen, std::size_t known) {
    constexpr std::array names{"Window space", "Clip space", "View space", "World space"};
    Board board = Board::below(view.viewport, view.ui_scale,
                               "One point, four ways to measure it. The last two are seen from above.", Inset::size.y);
    const auto at = [&](std::size_t space, float height) {
        return board.at({(static_cast<float>(space) + 0.5F) / names.size(), height});
    };
    const std::array coordinates = cursor_coordinates(seen);
    for (std::size_t space = 0; space < names.size(); ++space) {
        const Color reached = space + 1 == known ? colors::visited : colors::query;
        const Color color = space < known ? reached : colors::muted;
        board.write(at(space, 0.05F), names[space], color, Vec2(0.5F), Board::Lettering::bold);
        board.write(at(space, 0.96F), space < known ? coordinates[space] : "?", color, Vec2(0.5F),
                    Board::Lettering::bold);
        board.words.back().max_width = at(1, 0).x - at(0, 0).x - 4;
    }
    draw_window_thumbnail(board, at(0, 0.5F), seen.click, Vec2(0), known > 0);
    draw_window_thumbnail(board, at(1, 0.5F), seen.click, seen.click.window / 2.0F, known > 1);
    draw_plan_thumbnail(board, at(2, 0.5F), seen, {}, known > 2);
    draw_plan_thumbnail(board, at(3, 0.5F), seen, seen.eye, known > 3);
    return board;
}

Board inverse_matrix_board(const View& view, const Unprojection& seen) {
    constexpr Vec2 cell(60, 22);
    constexpr float top = 50;
    constexpr float gap = 30;
    Board board = Board::below(view.viewport, view.ui_scale,
                               "From clip space to world space in one go. The rows are x, y, z and w.", Inset::size.y);
    const Mat4 inverse = seen.inverse_view_projection();
    const Vec4 product = inverse * seen.homogeneous_clip();
    float left = std::max((board.area.size.x / board.scale - 6 * cell.x - 2 * gap) / 2, 0.0F);
    const auto write = [&](Vec2 at, std::string text, Color color) {
        board.write(board.area.corner + at * board.scale, std::move(text), color, Vec2(0.5F), Board::Lettering::bold);
    };
    const auto add = [&](std::initializer_list<MatrixColumn> columns, std::string sign_after) {
        MatrixFigure{{left, top}, cell}.draw(board, columns);
        left += static_cast<float>(columns.size()) * cell.x + gap;
        write({left - gap / 2, top + 2 * cell.y}, std::move(sign_after), colors::query);
    };
    write({left + 2 * cell.x, top - 11}, "inverse view-projection", colors::candidate);
    add({{inverse[0], colors::candidate},
         {inverse[1], colors::candidate},
         {inverse[2], colors::candidate},
         {inverse[3], colors::candidate}},
        "×");
    add({{seen.homogeneous_clip(), colors::visited, "clip"}}, "=");
    add({{product, colors::visited, "world"}}, "");
    return board;
}

} // namespace pg::app
