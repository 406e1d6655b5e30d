#pragma once

#include "engine/bake/detail/tile_grid.hpp"
#include "engine/spatial/jobs.hpp"

#include <set>

namespace pg::detail {

/// A bake that makes a tile only when a question needs it, and keeps it for the next. It has no off-mesh links.
class LazyBake {
public:
    /// The settings must pass `validate`.
    explicit LazyBake(const BakeSettings& settings) : settings_(with_cell_size(settings)) {}

    [[nodiscard]] const BakeSettings& settings() const { return settings_; }
    [[nodiscard]] std::size_t tile_count() const { return baked_.size(); }

    struct Question {
        Segment ends;
        NavExtents reach; ///< How far from each end its ground may be. Finite.
        std::bitset<256> shut_areas{};
        std::size_t max_samples = 0; ///< It gives up once it has taken about this many more.
    };
    /// Whether it is certain that no walk joins the ends. Their islands are flooded in turn until one is complete, so
    /// the work is about twice that of the smaller. Every call must have the same scene and filter, unchanged.
    [[nodiscard]] bool separates(const Scene& scene, const Filter& filter, const Question& question, Workers workers);

private:
    /// The tiles that are not baked yet, among those over the box.
    void append_missing(const Aabb& box, std::vector<TileKey>& tiles) const;
    /// The tiles that are not baked yet, and that the point's island may lead into.
    [[nodiscard]] std::vector<TileKey> frontier_of(const NavPoint& point) const;

    BakeSettings settings_;
    NavMesh mesh_;
    std::set<TileKey> baked_;
};

} // namespace pg::detail
