#pragma once

#include "app/world/level.hpp"
#include "engine/crowd/crowd.hpp"
#include "engine/navigation/nav_mesh.hpp"
#include "engine/perception/awareness.hpp"
#include "engine/perception/senses.hpp"
#include "engine/perception/touch.hpp"

namespace pg::app {

/// What last interrupted a guard's patrol.
struct Notice {
    std::string_view sense; ///< "saw", "heard" or "felt".
    Segment line;           ///< From the guard's head to you, at that moment.
};

struct Guard {
    std::string_view name;
    std::vector<Vec3> patrol_route; ///< The patrol's waypoints. Empty for the guard in the tower.
    Vec3 feet{0};
    float heading = 0;
    int next_stop = 0;
    Awareness mind{};
    Sight sight{};
    Hearing hearing{};
    bool feels_you = false;
    std::optional<Notice> notice{};
    CrowdId in_crowd{}; ///< The guard in the tower is in no crowd.

    [[nodiscard]] bool is_in_tower() const { return patrol_route.empty(); }
};

struct Sneaking {
    Vec3 direction{0}; ///< Horizontal, and at most of unit length.
    bool quietly = false;
    bool shoots = false;
    bool as_ghost = false;
};

enum class Fate : std::uint8_t { unnoticed, noticed, chased, got_away, caught };

/// The yard, its guards and you, in the yard's own space. It runs without a window.
class GuardSimulation {
public:
    static constexpr LayerMask walls = 1;
    static constexpr LayerMask people = 2;
    /// The fence blocks sight and sound, but not walking: `confine` keeps you in the yard.
    static constexpr LayerMask fence = 4;
    static constexpr LayerMask opaque = walls | fence;
    // How far each sound carries, in metres.
    static constexpr float sneak_carry = 0.6F;
    static constexpr float walk_carry = 7;
    static constexpr float shot_carry = 32;
    static constexpr Vec3 your_start{-5, 0, 7.5F};

    explicit GuardSimulation(const Assets& assets);
    GuardSimulation(const GuardSimulation&) = delete;
    GuardSimulation& operator=(const GuardSimulation&) = delete;

    /// The yard without its people. Each body has the name that the panel shows when you touch it.
    [[nodiscard]] static SceneDescription describe_yard(const Assets& assets);

    /// Nothing moves once you are caught.
    void step(const Sneaking& sneaking);
    /// Returns everyone to their start.
    void restart();
    /// Computes what each guard sees and hears now, without changing its alertness.
    void sense();

    /// The outline around you within which a sound of this loudness is heard.
    [[nodiscard]] std::vector<Vec3> sound_edge(float carry) const;
    [[nodiscard]] Eyes eyes_of(const Guard& guard) const;
    [[nodiscard]] Vec3 your_chest() const { return you.feet + world_up * 1.2F; }
    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// What you walked into in the last step, or nothing.
    [[nodiscard]] std::string_view touching() const { return touching_; }

    Walker you{your_start};
    Fate fate = Fate::unnoticed;
    float noise = 0; ///< How far your sound of the last step carries.
    float time = 0;  ///< Drives the searchlight.
    std::vector<Guard> guards;

private:
    void move_you(const Sneaking& sneaking);
    /// Tells the crowd where you are, so that the guards go round you. They walk through a ghost.
    void show_you_to_crowd(Vec3 velocity, bool is_ghost);
    /// Turns the guard, and gives the crowd its goal and its speed for the next step.
    void steer_guard(Guard& guard);
    void move_guards();
    void update_fate(bool is_ghost);

    Scene scene_;

    BodyId first_guard_ = 0;
    NavMesh mesh_;
    Crowd crowd_{mesh_};
    CrowdId you_in_crowd_;
    std::string_view touching_;
};

} // namespace pg::app
