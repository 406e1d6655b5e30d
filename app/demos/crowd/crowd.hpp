#pragma once

#include "app/demos/bake_job.hpp"
#include "app/demos/crowd/avoidance_steps.hpp"
#include "app/demos/crowd/close_up.hpp"
#include "app/demos/crowd/venue_errands.hpp"
#include "app/demos/demo.hpp"

namespace pg::app {

class CrowdDemo final : public Demo {
public:
    explicit CrowdDemo(const DemoContext& context);

    Settings settings() override;
    void handle(const Input& input, const View& view) override;
    [[nodiscard]] bool takes_movement_keys() const override { return true; }
    [[nodiscard]] TouchControls touch_controls() const override;
    void turn_to_level() override;
    void step() override;
    void update() override;
    void seek(std::size_t position) override;
    void draw(const Canvas& canvas) override;
    void panel(Panel& panel) override;
    [[nodiscard]] std::string_view hint() const override;
    [[nodiscard]] Stage stage() const override { return is_on_level() ? Stage::level : Stage::empty; }
    [[nodiscard]] Transform subject_space() const override;
    [[nodiscard]] std::vector<Challenge> challenges() const override;
    [[nodiscard]] Facts facts() const override;
    /// Only what holds however the crowd is tuned, and however far it has got.
    [[nodiscard]] Json results() const override;
    /// For the report: the results, and how things stand.
    [[nodiscard]] Json state(const View& view) const;
    [[nodiscard]] std::optional<bool> agrees_with_brute_force() const override { return std::nullopt; }
    /// Only for trips that a query gave: the places of the two teams depend on the bake.
    [[nodiscard]] std::optional<Query> query() const override;
    void load(const CrowdQuery& query);
    bool take_nav_mesh(const std::shared_ptr<const NavMeshFile>& file) override;
    [[nodiscard]] SavedMesh nav_mesh() const override {
        return job_ && is_on_level() ? job_->saved() : Demo::nav_mesh();
    }

private:
    /// They differ in lightness, and along the axis from blue to yellow, which colour-blind people see.
    static constexpr std::array team_colors{rgb(0xFA9248), rgb(0x12899C)};

    /// In seconds. It is longer than usual, so that the velocity obstacles are large enough to read.
    static constexpr float meeting_horizon = 1.5F;
    /// In steps a second. A query with a higher rate runs at this one, so that a frame stays short.
    static constexpr float max_rate = 240;

    /// Changing any of these needs a bake.
    struct Ground {
        CrowdScene scene = CrowdScene::door;
        float opening = 1;
        // On the level.
        Agent body{};
        float slope_degrees = 45;
        QueryFilter filter{};
        bool has_links = false;
        LinkSettings links{};

        bool operator==(const Ground&) const = default;
    };

    /// Changing any of these starts the crowd again.
    struct Population {
        int count = 1;
        float speed = 1.5F;
        float head_start = 0;
        Vec3 other{1.3F, 0, -0.65F}; ///< In the meeting.
        // On the level.
        Vec3 from{0};
        Vec3 to{0};
        bool has_characters = false;
        std::vector<CrowdTrip> given{}; ///< By a query. They replace the two teams.
        float rate = 30;                ///< The query's steps a second.

        bool operator==(const Population&) const = default;
    };

    /// What the user can change while the crowd walks.
    struct Orders {
        bool avoidance = true;
        bool turn_taking = true;
        bool door_shut = false;
        bool is_sent = false;
        Vec3 goal{0};
        bool has_user = false;
        Vec3 user{0};
    };

    [[nodiscard]] bool is_on_level() const { return ground_.scene == CrowdScene::level; }
    [[nodiscard]] bool has_given_trips() const { return is_on_level() && !population_.given.empty(); }
    [[nodiscard]] CrowdQuery crowd_query() const;
    /// That of the widest agent.
    [[nodiscard]] Agent body() const;
    /// The agent's height, in those of a person.
    [[nodiscard]] float unit() const { return is_on_level() ? ground_.body.height / Agent().height : 1; }
    [[nodiscard]] std::size_t agent_count() const;
    [[nodiscard]] bool must_bake() const;
    /// Null while a bake is running.
    [[nodiscard]] PathFinder* finder() const { return job_ ? job_->finder() : nullptr; }
    [[nodiscard]] bool has_door() const { return venue_ && venue_->door; }
    /// Whether the crowd stands still, for one agent's choice to be looked at.
    [[nodiscard]] bool is_held() const { return is_frozen_ || !timeline.at_end(); }

    /// Also chooses a crowd and a view that suit the scene.
    void choose_scene(CrowdScene scene);
    void frame_scene();
    void start_bake();
    void start_outing(const Scene& scene, PathFinder& finder);
    void give_orders(Outing& outing);
    void restart() { started_.reset(); }
    void note_challenges(const Outing& outing);
    void show_steps();
    [[nodiscard]] std::string summary() const;

    // crowd_input.cpp
    /// The ray is in the subject's space, as are the results.
    [[nodiscard]] std::optional<Vec3> floor_along(const Ray& ray) const;
    [[nodiscard]] std::optional<std::size_t> member_along(const Ray& ray) const;
    void drag_handles(const Input& input, const View& view);
    void click(const Ray& ray);
    /// Stops the crowd, and plays the chosen agent's steps.
    void explain_chosen();
    void resume();
    // crowd_view.cpp
    [[nodiscard]] Outfit outfit_of(const Outing& outing, std::size_t member) const;
    void draw_people(const Sketch& sketch, const Outing& outing, float interpolation, std::size_t budget) const;
    void draw_signs(const Sketch& sketch, const Outing& outing, float interpolation) const;
    // crowd_panel.cpp
    void figures_section(Panel& panel);

    const ViewOptions& view_options_;
    Ground ground_;
    Population population_;
    Orders orders_;
    float query_seconds_ = 60;
    int chosen_ = 1; ///< From 1.
    bool is_frozen_ = false;
    bool shows_heat_ = true;

    std::optional<Ground> baked_;
    float baked_radius_ = 0;
    QueryFilter baked_filter_; ///< The crowd points into it.
    std::optional<Population> started_;
    std::uint64_t level_edits_ = 0;
    std::optional<Venue> venue_;
    std::shared_ptr<const NavMeshFile> file_;
    std::optional<BakeJob> job_;
    std::optional<Outing> outing_;
    std::optional<std::size_t> position_after_bake_; ///< Of the timeline.
    Outing::Census census_;
    std::shared_ptr<const AvoidanceStudy> study_;
    CloseUp close_up_;
    Vec3 user_direction_{0};
    std::optional<std::size_t> hovered_;
    float door_share_ = 0;

    bool has_jammed_ = false;
    bool has_blocked_ = false;
    bool has_gone_round_ = false;
    bool was_shut_on_the_way_ = false;
};

} // namespace pg::app
