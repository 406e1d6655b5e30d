#pragma once

#include "engine/geometry/bounds.hpp"
#include "engine/spatial/mesh_tree.hpp"

namespace pg::detail {

template <class Recorder>
void record_lane(Recorder& trace, TreeEvent::Kind kind, const TrianglePack& pack, unsigned lane, float value = 0) {
    if constexpr (Recorder::enabled) {
        trace.record({kind, pack.ids[lane], bounds(pack.get(lane)), 0, value});
    }
}

template <class Recorder>
void record_rejected(Recorder& trace, const TrianglePack& pack, LaneMask lanes) {
    for (unsigned lane = 0; Recorder::enabled && lane < width && pack.ids[lane] != unused_lane; ++lane) {
        if ((lanes >> lane & 1U) != 0) {
            record_lane(trace, TreeEvent::Kind::item_rejected, pack, lane);
        }
    }
}

} // namespace pg::detail
