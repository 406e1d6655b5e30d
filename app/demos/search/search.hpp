#pragma once

#include "app/demos/catalog.hpp"
#include "app/demos/search/map_maker.hpp"
#include "engine/navigation/path_search.hpp"

namespace pg::app {

class SearchDemo final : public Demo {
public:
    explicit SearchDemo(World& world);

    Settings settings() override;
    [[nodiscard]] CameraRig opening_view() const override;
    std::optional<CameraRig> take_wanted_view() override;
    void handle(const Input& input, const View& view) override;
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] Json results() const override;
    [[nodiscard]] std::optional<bool> agrees_with_brute_force() const override;
    [[nodiscard]] std::optional<std::string> as_program() const override;

    [[nodiscard]] bool depends_on_level() const override { return false; }
    [[nodiscard]] bool takes_movement_keys() const override { return true; }

    [[nodiscard]] const TileMap& map() const { return map_; }
    /// Chooses a new start and goal, unless the map is the same size as the last.
    void set_map(TileMap map);
    [[nodiscard]] bool has_unsaved_painting() const { return unsaved_; }
    void mark_saved() { unsaved_ = false; }

private:
    enum class Brush : std::uint8_t { wall, open, weight };
    enum class Drag : std::uint8_t { none, start, goal, paint };

    struct Problem {
        Tile from;
        Tile to;
        SearchSettings search;
        bool race = false;

        bool operator==(const Problem&) const = default;
    };

    struct Options {
        Problem problem;
        MapRecipe recipe;
        Brush brush = Brush::wall;
        int brush_weight = 6;
        std::optional<Tile> suspect;
    };

    /// One algorithm's whole run, and the same search again up to where the timeline is.
    struct Runner {
        SearchSettings settings;
        Result<void> started;
        Json result;
        double seconds = 0;
        PathSearch whole;
        PathSearch partial;
        bool partial_is_started = false;
        std::vector<Tile> path;
    };

    [[nodiscard]] Setting tile_setting(std::string key, Tile& tile);
    [[nodiscard]] Setting map_setting();
    void generate();
    void map_changed();
    void paint(Tile from, Tile to);
    void run_all();
    void show_timeline();
    /// Brings each runner to the timeline's position.
    void follow_timeline();
    [[nodiscard]] const PathSearch& shown(const Runner& runner) const;

    // search_panel.cpp
    void time_a_run();
    void map_controls(Panel& panel);
    void hover_figures(Panel& panel) const;

    // search_view.cpp
    /// The column and row at which a runner's copy of the map begins in the picture.
    [[nodiscard]] Tile corner_of(std::size_t runner) const;
    [[nodiscard]] Vec3 place_of(Tile tile, std::size_t runner) const;
    void paint_ground();
    [[nodiscard]] std::size_t texel_of(Tile tile, std::size_t runner) const;
    [[nodiscard]] static std::string outcome_text(const Runner& runner);
    void paint_marks(std::size_t runner);
    void draw_runner(Sketch sketch, std::size_t index, float tile_size) const;

    Options options_;
    TileMap map_;
    std::optional<MapRecipe> made_from_; ///< While the map is just as it was generated.
    TileGraph graph_{{}};
    bool graph_is_stale_ = true;
    std::optional<Problem> solved_;
    std::vector<Runner> runners_;
    std::size_t shown_position_ = 0;
    bool shown_paused_ = false;
    TilePicture picture_;
    bool ground_is_stale_ = true;
    bool marks_are_stale_ = true;
    bool unsaved_ = false;
    bool confirming_new_map_ = false;
    bool wants_framing_ = false;
    Drag drag_ = Drag::none;
    std::optional<Tile> hover_;
    std::size_t hover_runner_ = 0;
    std::optional<std::pair<double, int>> timed_run_; ///< Seconds for one run, and how many were timed.
};

inline constexpr DemoInfo search_demo = describe<SearchDemo>(
    "search", "Tile search",
    "A search spreads from the start, always expanding the front of its queue, until it reaches the goal.",
    "Press Run, drag the ends, paint walls, or race four algorithms.");

} // namespace pg::app
