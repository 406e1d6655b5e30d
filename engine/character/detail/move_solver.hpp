#pragma once

#include "engine/character/detail/body.hpp"
#include "engine/character/detail/crushers.hpp"
#include "engine/character/events.hpp"
#include "engine/character/stages.hpp"

namespace pg::detail {

/// Moves a character through the stages of one update. Each call starts from where the one before left `feet`.
///
/// Sliding is "collide and slide": sweep, stop at the impact, clip the rest of the motion against the planes met so
/// far, and repeat, as in Quake's `PM_FlyMove`. A step is a sweep up, one forward and one down, as in Quake's
/// `PM_GroundMove` and Jolt's `CharacterVirtual::WalkStairs`.
class MoveSolver {
public:
    /// The body must outlive it. `trace` may be null.
    MoveSolver(const CharacterBody& body, CharacterStages stages, const DVec3& start, Trace* trace)
        : feet(start), body_(body), stages_(stages), trace_(trace) {}

    /// Pushes the character out of whatever it overlaps, and returns false if it is crushed. Given the `side` that it
    /// came from, it also searches farther away for a free position.
    bool depenetrate(const std::optional<DVec3>& side);
    /// The same, for a caller that keeps `crushers` from one update to the next.
    bool depenetrate(const std::optional<DVec3>& side, Crushers& crushers);
    /// Sets `ground` for a character that has just been placed on the ground, or a little above it.
    void find_ground();
    /// Into how many substeps a horizontal motion must be cut, so that none of them crosses more than one stair.
    [[nodiscard]] int substeps_for(const DVec3& motion) const;
    /// One substep. On the ground the character slides, steps up and snaps down. In the air it only slides.
    void move_horizontally(const DVec3& motion);
    /// Returns whether a ceiling stopped it. A negative `rise` is a fall, which may land and so set `ground`.
    bool move_vertically(double rise);
    /// Moves it by its platform's motion, sliding along whatever is in the way.
    void carry(const DVec3& motion);

    DVec3 feet;
    std::optional<GroundContact> ground;
    std::optional<Contact> steep_ground; ///< The slope that it slid down in its last fall.
    ContactList contacts;
    /// Whether a short step may end on a rough edge, if a longer one would clear it.
    bool looks_ahead = true;

private:
    // These two have constructors because GCC clears every byte of an aggregate.
    struct HorizontalMove {
        DVec3 end;
        double floor; ///< The height of the highest ground that it walked on.
        ContactList walls;
        std::optional<BodyHit> lowest_wall;

        HorizontalMove(const DVec3& start, double start_floor) : end(start), floor(start_floor) {}
    };
    struct Descent {
        DVec3 end;
        std::optional<GroundContact> ground;
        std::optional<BodyHit> steep;       ///< The last surface that was too steep to stand on.
        std::optional<DVec3> first_contact; ///< Where it began to slide.

        explicit Descent(const DVec3& start) : end(start) {}
        /// Takes back a slide to the ground that went the way of the motion, and so would add to its speed.
        void undo_slide_along(const DVec3& motion);
    };
    struct Step {
        DVec3 end;
        std::optional<GroundContact> ground;
        ContactList walls;
        bool is_taken;
    };

    [[nodiscard]] HorizontalMove slide_horizontally(const DVec3& from, DVec3 motion, double floor,
                                                    bool climbs_ramps) const;
    /// Moves down, sliding along steep surfaces until it can stand.
    [[nodiscard]] Descent descend(const DVec3& from, double distance, std::optional<double> floor) const;
    /// Whether `end` is farther from the feet than the motion would take them.
    [[nodiscard]] bool outruns(const DVec3& end, const DVec3& motion) const;
    [[nodiscard]] double longest_substep() const;
    /// Where a longer step in the direction of the motion would stand, as Jolt's `mWalkStairsStepForwardTest` finds.
    [[nodiscard]] std::optional<GroundContact> ground_ahead(const DVec3& raised, const DVec3& motion,
                                                            double floor) const;
    /// Sweeps up by `height`, forward and down. It is taken if it can stand there, farther along than `to_beat`.
    [[nodiscard]] Step try_step(const DVec3& motion, double height, double floor, const DVec3& to_beat) const;
    /// If a step gets farther than sliding did, it takes that step and returns true.
    bool step_over(const BodyHit& riser, const DVec3& motion, const HorizontalMove& slid);
    void snap_to_ground(const HorizontalMove& slid, const DVec3& motion);
    [[nodiscard]] double snap_distance(double run) const;
    /// Slides along any surface, whatever its slope. Returns the last impact.
    std::optional<BodyHit> collide_and_slide(DVec3 motion);
    void record(CharacterEvent::Kind kind, const DVec3& from, const DVec3& to,
                const std::optional<Plane>& contact = {}) const;

    const CharacterBody& body_;
    CharacterStages stages_;
    Trace* trace_;
};

} // namespace pg::detail
