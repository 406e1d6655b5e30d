#pragma once

#include "engine/motion/camera.hpp"

namespace pg::app {

enum class Arrangement : std::uint8_t {
    docked,       ///< The menu bar, the list, the panel and the timeline stand round the scene.
    sheet_below,  ///< One sheet slides up from a bar at the bottom.
    sheet_beside, ///< One sheet slides in from the right, above a bar in the corner.
};

enum class Front : std::uint8_t { sandbox, lesson, gallery };

/// All that the division of the window depends on.
struct LayoutRequest {
    Vec2 window{0};
    float scale = 1;       ///< Window units for each unit of the layout.
    float row_height = 21; ///< That of a button, in window units.
    Front front = Front::sandbox;
    bool is_full_window = false;
    bool shows_list = true;
    bool shows_panel = true;
    bool shows_timeline = true;
    float panel_width = 376; ///< In units of the layout. Any but this default is never narrowed.

    // These apply only to a sheet.
    float opening = 1; ///< 0 when it is closed, 1 when it is open, and 2 when it has been pulled over the scene.
    bool has_transport = true;
    bool sheet_has_timeline = true; ///< If not, the page takes the timeline's room in the sheet.
};

/// In window units. A part that is not shown has no area.
struct WindowLayout {
    static constexpr Viewport hidden{Vec2(0), Vec2(0)};

    Arrangement arrangement = Arrangement::docked;
    Viewport scene = hidden;
    Viewport list = hidden;
    Viewport panel = hidden; ///< In a sheet, it holds whichever page is open.
    Viewport gallery = hidden;
    Viewport sentence = hidden;
    Viewport transport = hidden;
    Viewport bar = hidden;

    [[nodiscard]] bool has_sheet() const { return arrangement != Arrangement::docked; }
};

[[nodiscard]] inline bool is_shown(const Viewport& area) { return area.size.x >= 1 && area.size.y >= 1; }

/// The layout's scale: the desktop's, in quarters, and less where that lets the panels dock. A lesson that fills the
/// window `is_projected`, and is larger.
[[nodiscard]] float scale_for(Vec2 window, float desktop_scale, bool is_projected);

/// The scene has at least half of the window, unless `opening` is over 1 or the user has chosen the panel's width.
/// Panels are docked where that allows, and from 1280 by 720 up they narrow to allow it. Otherwise they are a sheet.
[[nodiscard]] WindowLayout divide_window(const LayoutRequest& request);

} // namespace pg::app
