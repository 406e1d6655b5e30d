#include "app/demos/range/shot_replay.hpp"

#include "app/text/format.hpp"
#include "app/timeline/test_counts.hpp"
#include "engine/motion/orientation.hpp"

#include <fmt/format.h>

#include <utility>

namespace pg::app {
namespace {

/// The seconds of each phase but the last.
constexpr auto phase_seconds = std::to_array({0.7F, 5.0F, 2.5F, 15.0F});
constexpr float camera_swing_seconds = 0.8F;

} // namespace

void ShotReplay::enter(Phase phase) {
    phase_ = phase;
    seconds_ = 0;
}

void ShotReplay::swap_moments() { game_.return_to(std::exchange(other_moment_, game_.moment())); }

void ShotReplay::advance(float seconds) {
    constexpr float longest_frame = 0.25F; // A stall must not use the replay up.
    seconds_ += std::min(seconds, longest_frame);
    if (phase_ == Phase::over || seconds_ < phase_seconds[static_cast<std::size_t>(phase_)]) {
        return;
    }
    if (phase_ == Phase::waiting) {
        swap_moments();
        eye_ = viewpoint();
        enter(Phase::searching);
    } else if (phase_ == Phase::searching) {
        game_.show_shot();
        enter(Phase::striking);
    } else if (phase_ == Phase::striking) {
        skip();
    } else {
        enter(Phase::over);
    }
}

void ShotReplay::skip() {
    if (is_playing()) {
        swap_moments();
    }
    enter(Phase::offering);
}

float ShotReplay::pace() const {
    constexpr float slow_motion = 0.15F;
    if (!is_playing()) {
        return 1;
    }
    return phase_ == Phase::striking ? slow_motion : 0;
}

float ShotReplay::progress() const {
    const float length = phase_seconds[static_cast<std::size_t>(Phase::searching)] - camera_swing_seconds;
    return phase_ == Phase::searching ? std::clamp((seconds_ - camera_swing_seconds) / length, 0.0F, 1.0F) : 1;
}

std::string ShotReplay::count_text() const {
    return fmt::format("{} tested, of {}", counted(triangles_tested_, "triangle"),
                       grouped(triangles_in(game_.world().level_scene())));
}

Vec3 ShotReplay::viewpoint() const {
    const Vec3 middle = (shot_.a + shot_.b) / 2.0F;
    const float distance = 0.9F * glm::distance(shot_.a, shot_.b) + 10 * game_.scale();
    Vec3 best = middle;
    for (const float angle : {0.65F, -0.65F, 0.3F, -0.3F}) {
        const Vec3 arm = (world_up * 0.4F - direction_of(heading_of(shot_.b - shot_.a) + angle)) * distance;
        const auto hit = game_.world().scene().sweep(Sphere{middle, 0.5F * game_.scale()}, arm, {layer::fixed});
        const Vec3 place = middle + arm * (hit ? hit->fraction : 1);
        if (glm::distance(place, middle) > 1.1F * glm::distance(best, middle)) {
            best = place;
        }
    }
    return best;
}

Camera ShotReplay::directed(Camera chase) const {
    if (is_playing()) {
        const float share = phase_ == Phase::searching ? glm::smoothstep(0.0F, camera_swing_seconds, seconds_) : 1;
        chase.rotation = glm::slerp(chase.rotation, look_at(eye_, (shot_.a + shot_.b) / 2.0F), share);
        chase.position = glm::mix(chase.position, eye_, share);
    }
    return chase;
}

} // namespace pg::app
