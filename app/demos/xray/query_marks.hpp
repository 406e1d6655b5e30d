#pragma once

#include "app/draw/sketch.hpp"
#include "app/game/query_log.hpp"

namespace pg::app {

/// The segment by which the mouse picks a logged query. `scale` is the level's.
[[nodiscard]] Segment pick_segment(const LoggedQuery& logged, float scale);
void draw_query(const Sketch& sketch, const LoggedQuery& logged, float scale, bool is_lit);

} // namespace pg::app
