#pragma once

#include "app/demos/character/examples.hpp"
#include "app/demos/character/obstacle_course.hpp"
#include "app/demos/demo.hpp"
#include "engine/character/events.hpp"

namespace pg::app {

class CharacterDemo final : public Demo {
public:
    explicit CharacterDemo(const DemoContext& context);

    Settings settings() override;
    void handle(const Input& input, const View& view) override;
    void turn_to_level() override;
    [[nodiscard]] bool takes_movement_keys() const override { return true; }
    [[nodiscard]] TouchControls touch_controls() const override;
    void step() override;
    void update() override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] std::string_view hint() const override;
    [[nodiscard]] Stage stage() const override;
    [[nodiscard]] std::vector<Challenge> challenges() const override;
    [[nodiscard]] Facts facts() const override { return example_.facts; }
    [[nodiscard]] Json results() const override;
    [[nodiscard]] std::optional<Query> query() const override;
    [[nodiscard]] std::optional<std::string> as_program() const override;
    void load(const WalkQuery& query);

private:
    /// In `walk` nothing moves: the demo shows the whole of one `walk` query.
    enum class Place : std::uint8_t { course, level, walk, example };
    enum class Example : std::uint8_t { street, wall, kerb, crowd };

    struct ExampleOptions {
        Example shown = Example::street;
        float wall_degrees = 45;
        float kerb_height = 0.3F;

        bool operator==(const ExampleOptions&) const = default;
    };

    /// What the challenges ask for, latched in each step.
    struct Feats {
        bool has_ridden_lift = false;
        bool was_crushed = false;
        bool has_flown_off =
            false; ///< It left the ground without jumping, though there was ground within a step below.
    };

    struct Options {
        Place place = Place::course;
        Vec3 feet = ObstacleCourse::start;
        CharacterInput input;
        float heading = 0;
        float speed = 4.5F;
        float rate = 60;
        float seconds = 3;
        float slope_degrees = 45;
        Agent body;
        CharacterStages stages;
        QueryFilter filter;
        std::vector<WalkMove> moves; ///< If there are any, a walk makes these in place of `input` and `seconds`.
        ExampleOptions example;
    };

    [[nodiscard]] const Scene& scene() const {
        return options_.place == Place::course ? course_.scene() : world_.level_scene();
    }
    [[nodiscard]] Transform space() const {
        return options_.place == Place::course ? world_.level().exhibit : Transform{};
    }
    [[nodiscard]] Vec3 start() const;
    [[nodiscard]] WalkQuery walk_query() const;
    /// Why the settings are invalid, if they are.
    [[nodiscard]] std::optional<Error> problem() const;
    void frame_subject();
    void change_place();
    void put_at_feet();
    /// Applies the options to the character and the course.
    void apply_options();
    void take_a_step(float seconds);
    /// Notes what the step that it has just taken has achieved.
    void note_feats(bool was_walking);
    void update_example();
    void update_walk();
    /// Works out the update that comes next, for the timeline.
    void rehearse_update();
    void keep_events(const Trace& trace);

    // character_view.cpp
    /// The space round the character, or round its walk.
    [[nodiscard]] OrientedBox surroundings() const;
    void draw_walker(const Sketch& sketch, Vec3 feet) const;
    void draw_trail(const Sketch& sketch, std::size_t most_strokes) const;
    void example_panel(Panel& panel) const;
    void walk_panel(Panel& panel) const;
    void ground_figure(Panel& panel) const;

    Options options_;
    std::optional<Place> viewed_;
    ObstacleCourse course_;
    Character character_{ObstacleCourse::start};
    /// The same, except that just after it was placed, this one has already found the ground.
    Character settled_;
    bool is_just_placed_ = true;
    Character next_; ///< The character after the update that the timeline explains.
    Vec3 previous_feet_ = ObstacleCourse::start;
    Vec3 keys_{0};
    float unspent_seconds_ = 0;
    Feats feats_;
    WalkResult walked_;
    std::optional<std::pair<WalkQuery, std::uint64_t>> walked_for_; ///< The last query, and `level_edits` then.
    std::vector<CharacterEvent> events_;
    std::size_t events_dropped_ = 0;
    WorkedExample example_;
    std::optional<std::pair<ExampleOptions, CharacterStages>> example_for_;
};

} // namespace pg::app
