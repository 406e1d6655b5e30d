#pragma once

#include "app/demos/demo.hpp"
#include "app/game/query_log.hpp"

namespace pg::app {

/// Shows every query that the game made in one frame, and lets the mouse pick one.
class XRay {
public:
    /// Takes a frame's queries, and culls the world's bodies for its view as the renderer does.
    void keep(QueryLog frame, const World& world, const Cull& view);
    void clear() { *this = {}; }
    /// Finds the query under the cursor: by its row in the table or, with `in_scene`, also by its mark in the scene.
    void point(const Input& input, const View& view, bool in_scene);
    void draw(const Canvas& canvas, bool is_paused, const Keyboard& keyboard) const;

    [[nodiscard]] const QueryLog& frame() const { return frame_; }
    [[nodiscard]] const LoggedQuery* pointed_at() const { return pointed_at_ ? &frame_[*pointed_at_] : nullptr; }
    /// For the report: each kind's count, time and row.
    [[nodiscard]] Json summary(const View& view) const;

private:
    /// The best query of its kind to open: the first that hit something, or else the first.
    [[nodiscard]] std::optional<std::size_t> example_of(Purpose purpose) const;
    [[nodiscard]] std::size_t count_of(Purpose purpose) const;
    [[nodiscard]] Board table(const View& view, bool is_paused, const Keyboard& keyboard) const;
    [[nodiscard]] Board culling_map(const View& view) const;

    QueryLog frame_;
    float scale_ = 1;
    Aabb level_bounds_;
    std::vector<Aabb> kept_; ///< The boxes that culling keeps.
    std::vector<Aabb> dropped_;
    std::optional<std::size_t> pointed_at_;
    Purpose pointed_purpose_ = Purpose::wheel;
    bool is_touch_ = false;
};

/// The purpose's label in the table.
[[nodiscard]] std::string_view name_of(Purpose purpose);

} // namespace pg::app
