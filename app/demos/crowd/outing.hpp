#pragma once

#include "app/demos/crowd/itinerary.hpp"
#include "app/demos/crowd/pedestrian.hpp"
#include "engine/crowd/jams.hpp"

namespace pg::app {

/// A crowd on its errands, the user among them, and the log of its jams.
class Outing {
public:
    struct Member : Pedestrian {
        Errand errand{};
        bool has_left = false; ///< It is no longer in the crowd.
        bool is_vanishing = false;
        bool overlaps = false; ///< As of the last `take_census`.
    };

    struct Census {
        std::size_t arrived = 0; ///< With those who have left.
        std::size_t waiting = 0;
        std::size_t stuck = 0; ///< With those who are stranded.
        std::size_t overlapping = 0;
    };

    /// The mesh must outlive it.
    Outing(const NavMesh& mesh, const CrowdSettings& settings, const Itinerary& itinerary);

    /// Gives each its full speed along its path, as if it had been walking for some time.
    void start_at_speed();
    /// Sends all to one point, or with none back to their errands.
    void send(std::optional<Vec3> goal);
    /// Puts the user on the mesh near a point, or with none takes them out.
    void put_user(std::optional<Vec3> feet);
    /// One fixed step, in which the user tries to walk at `user_velocity`.
    void step(Vec3 user_velocity);
    Census take_census();

    [[nodiscard]] std::span<const Member> members() const { return members_; }
    [[nodiscard]] const std::optional<Pedestrian>& user() const { return user_; }
    [[nodiscard]] const Agent& body() const { return crowd.settings().body; }
    [[nodiscard]] const NavMesh& mesh() const { return *mesh_; }
    /// Whether it is a stream, which has no end.
    [[nodiscard]] bool is_endless() const { return repeat_ == Repeat::come_round && !goal_; }
    /// Since they last set out, until all have arrived.
    [[nodiscard]] float seconds() const { return seconds_; }
    /// How many have reached the end of a stream.
    [[nodiscard]] std::size_t crossings() const { return crossings_; }
    [[nodiscard]] bool have_all_arrived() const;
    /// These two are brought up to date twice a second, so that they can be read.
    [[nodiscard]] std::span<const Jam> jams() const { return jams_; }
    [[nodiscard]] std::span<const HeatCell> heat() const { return heat_; }

    Crowd crowd;

private:
    void join(Member& member, Vec3 feet);
    void set_out();
    [[nodiscard]] bool is_free(Vec3 feet) const;
    /// How far a body at `feet` would be inside the member that it is deepest in.
    [[nodiscard]] float depth_in_members(Vec3 feet) const;
    void move_user(Pedestrian& user, Vec3 velocity);
    /// Shrinks one that has arrived and is to leave, and then takes it out of the crowd.
    void update_leaving(Member& member);
    void begin_repeat();

    const NavMesh* mesh_;
    float speed_;
    Locomotion locomotion_;
    Repeat repeat_;
    float crowd_step_seconds_;
    double crowd_lead_ = 0; ///< The seconds by which the crowd is ahead of what is shown. Less than one of its steps.
    std::vector<Member> members_;
    std::optional<Pedestrian> user_;
    std::optional<Vec3> goal_;
    JamLog log_;
    std::vector<Jam> jams_;
    std::vector<HeatCell> heat_;
    std::uint64_t steps_ = 0;
    std::size_t crossings_ = 0;
    float seconds_ = 0;
    float resting_seconds_ = 0;
};

} // namespace pg::app
