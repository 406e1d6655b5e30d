#pragma once

#include "app/world/level.hpp"
#include "engine/navigation/route_planner.hpp"
#include "engine/perception/awareness.hpp"
#include "engine/perception/senses.hpp"
#include "engine/perception/touch.hpp"

namespace pg::app {

struct Guard {
    std::string_view name;
    std::vector<Vec3> beat; ///< Empty for the one in the tower.
    Vec3 feet{0};
    float heading = 0;
    int next_stop = 0;
    Awareness mind{};
    Sight sight{};
    Hearing hearing{};
    bool feels_you = false;
    std::vector<Vec3> route{}; ///< What is left of it, backwards.

    [[nodiscard]] bool is_in_tower() const { return beat.empty(); }
};

struct Sneaking {
    Vec3 direction{0}; ///< Level, and at most of unit length.
    bool quietly = false;
    bool shoots = false;
    bool as_ghost = false;
};

/// The yard, its guards and you, in the yard's own space. It runs without a window.
class Watch {
public:
    static constexpr LayerMask walls = 1;
    static constexpr LayerMask people = 2;
    /// Stops sight and sound. Walking is kept in by the room test instead.
    static constexpr LayerMask fence = 4;
    static constexpr LayerMask opaque = walls | fence;
    // How far each sound carries, in metres.
    static constexpr float sneak_carry = 0.6F;
    static constexpr float walk_carry = 7;
    static constexpr float shot_carry = 32;

    explicit Watch(const Assets& assets);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;

    void step(const Sneaking& sneaking);
    /// Fills in what each guard sees and hears now, without changing its mind.
    void sense();

    [[nodiscard]] Eyes eyes_of(const Guard& guard) const;
    [[nodiscard]] Vec3 your_chest() const { return you.feet + world_up * 1.2F; }
    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// What you walked into in the last step, or nothing.
    [[nodiscard]] std::string_view touching() const { return touching_; }

    Walker you{{-5, 0, 7.5F}};
    float noise = 0; ///< How far your sound of the last step carries.
    float time = 0;  ///< Drives the searchlight.
    std::vector<Guard> guards;

private:
    void move_you(const Sneaking& sneaking);
    void move_guard(Guard& guard);

    Scene scene_;
    BodyId first_rock_ = 0;
    BodyId first_guard_ = 0;
    RoutePlanner planner_;
    std::string_view touching_;
};

} // namespace pg::app
