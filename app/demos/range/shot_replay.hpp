#pragma once

#include "app/game/game.hpp"

namespace pg::app {

/// Plays a hit again in slow motion, with the ray's search of the tree, and then puts the game back as it was.
class ShotReplay {
public:
    enum class Phase : std::uint8_t {
        waiting,   ///< The game goes on for a moment, so that the hit is seen at full speed.
        searching, ///< The game is held at the instant before the shot.
        striking,  ///< The shot is fired again, in slow motion.
        offering,  ///< The game goes on, and the lesson is on offer.
        over,
    };

    /// `before` is the instant before the shot, which went along `shot`. The game must outlive it.
    ShotReplay(Game& game, Game::Moment before, const Segment& shot, std::uint64_t triangles_tested)
        : game_(game), other_moment_(std::move(before)), shot_(shot), triangles_tested_(triangles_tested) {}

    /// `seconds` is real time.
    void advance(float seconds);
    /// Goes straight to the offer.
    void skip();

    [[nodiscard]] Phase phase() const { return phase_; }
    /// Whether the game is in the past, and takes no input.
    [[nodiscard]] bool is_playing() const { return phase_ == Phase::searching || phase_ == Phase::striking; }
    /// The speed at which the game should run.
    [[nodiscard]] float pace() const;
    /// How far the search has come, from 0 to 1.
    [[nodiscard]] float progress() const;
    [[nodiscard]] const Segment& shot() const { return shot_; }
    /// "8 triangles tested, of 24,812".
    [[nodiscard]] std::string count_text() const;
    /// While it plays, the chase camera swings out to see the shot from the side.
    [[nodiscard]] Camera directed(Camera chase) const;

private:
    void enter(Phase phase);
    /// Swaps the game's state with `other_moment_`.
    void swap_moments();
    /// The place with the clearest view of the whole shot.
    [[nodiscard]] Vec3 viewpoint() const;

    Game& game_;
    Game::Moment other_moment_; ///< The past until it plays, and then the present.
    Segment shot_;
    std::uint64_t triangles_tested_;
    Phase phase_ = Phase::waiting;
    float seconds_ = 0;
    Vec3 eye_{0};
};

} // namespace pg::app
