#pragma once

#include "app/game/buggy.hpp"
#include "app/settings/settings.hpp"

namespace pg::app {

/// A crate or a barrel. It moves as a sphere, and its tumbling is only visual. Lengths are in metres.
struct LooseProp {
    enum class Kind : std::uint8_t { crate, barrel };

    Kind kind = Kind::crate;
    Vec3 center{0}; ///< Of its sphere.
    Quat rotation = no_rotation;
    Vec3 velocity{0};
    Vec3 spin{0};          ///< Its axis, times radians a second.
    bool is_awake = false; ///< One that is asleep costs no query, and can rest on others.
    int calm_for = 0;      ///< Steps.

    [[nodiscard]] Vec3 half_size() const { return kind == Kind::crate ? Vec3(0.55F) : Vec3(0.46F, 0.6F, 0.46F); }
    [[nodiscard]] Sphere sphere() const { return {center, half_size().x}; }
    /// As it is drawn: raised, so that its lowest corner is level with the bottom of its sphere.
    [[nodiscard]] OrientedBox box() const;
};

/// The crates and barrels, which the buggy, the gun and the balls knock about.
class LooseProps {
public:
    LooseProps() = default;
    /// Each starts asleep, exactly where it is given. One that falls below `lost_below` stays there.
    LooseProps(std::vector<LooseProp> homes, float lost_below)
        : homes_(homes), props_(std::move(homes)), lost_below_(lost_below) {}

    void restack() { props_ = homes_; }
    /// A prop that is pinned against a wall pushes the buggy back.
    void step(GameQueries queries, Buggy& buggy);

    struct Hit {
        std::size_t index;
        Vec3 point;
    };
    /// The first prop that a ray hits, or with `radius` a moving sphere.
    [[nodiscard]] std::optional<Hit> first_along(GameQueries queries, Segment way,
                                                 std::optional<float> radius = {}) const;
    /// Adds `velocity` to a prop, and sets it spinning as a blow at the hit's point would.
    void kick(const Hit& hit, Vec3 velocity);

    [[nodiscard]] const std::vector<LooseProp>& all() const { return props_; }
    /// The poses of those that have moved, for a case.
    [[nodiscard]] Setting setting();

private:
    /// Also wakes those that rest on it.
    void wake(LooseProp& prop);
    void shove(GameQueries queries, LooseProp& prop, Buggy& buggy);
    /// Separates it from the other props. Returns whether it is on top of one.
    bool jostle(GameQueries queries, LooseProp& prop);
    void move(GameQueries queries, LooseProp& prop);

    std::vector<LooseProp> homes_;
    std::vector<LooseProp> props_;
    float lost_below_ = -infinity;
};

} // namespace pg::app
