#pragma once

#include "tests/crowd/scenes.hpp"

namespace pg::test {

/// Runs a crowd, and measures it from its agents' feet alone.
class CrowdRun {
public:
    explicit CrowdRun(const CrowdScene& level, CrowdSettings settings = {}, Locomotion locomotion = Locomotion::mesh)
        : bake(level.scene, level.bake_settings, {}, 1), crowd(bake.mesh, with_scene(settings, level.scene)) {
        for (Trip trip : level.trips) {
            trip.agent.locomotion = locomotion;
            add(trip);
        }
    }
    CrowdRun(const CrowdRun&) = delete;
    CrowdRun& operator=(const CrowdRun&) = delete;
    ~CrowdRun() = default;

    CrowdId add(const Trip& trip) {
        const CrowdId id = crowd.add(trip.agent);
        crowd.set_goal(id, trip.goal);
        tracks.push_back({id, trip.agent.speed, crowd.state(id).feet});
        return id;
    }

    void step() {
        crowd.step(step_seconds);
        seconds += step_seconds;
        for (Track& track : tracks) {
            const CrowdState state = crowd.state(track.id);
            const Vec3 stride = horizontal(state.feet - std::exchange(track.feet, state.feet));
            track.radius = state.radius;
            const bool is_on_link = state.status == CrowdStatus::on_link;
            if (!std::exchange(track.is_on_link, is_on_link) && !is_on_link) {
                excess_stride = std::max(excess_stride, glm::length(stride) - track.speed * step_seconds);
            }
            track.length += glm::length(stride);
            watch_for_reversal(track, stride);
        }
        measure_overlap();
    }

    void run_for(float duration) {
        for (const float end = seconds + duration; seconds < end;) {
            step();
        }
    }
    /// Returns whether all have settled by then.
    bool settle_by(float deadline) {
        const auto has_settled = [&](CrowdId id) { return is_settled(crowd.state(id).status); };
        do {
            step();
        } while (seconds < deadline && !std::ranges::all_of(crowd.agents(), has_settled));
        return std::ranges::all_of(crowd.agents(), has_settled);
    }

    /// How many are within half a metre of their goals.
    [[nodiscard]] std::size_t arrived() const {
        return static_cast<std::size_t>(std::ranges::count_if(crowd.agents(), [&](CrowdId id) {
            const CrowdState state = crowd.state(id);
            return state.goal && glm::distance(state.feet, *state.goal) <= 0.5F;
        }));
    }

    struct Track {
        CrowdId id;
        float speed = 0;
        Vec3 feet{0};
        float radius = 0;
        Vec3 course{0}; ///< The direction of its last step that was not a mere shuffle.
        float course_seconds = 0;
        float length = 0;
        bool is_on_link = false;
    };

    Bake bake;
    Crowd crowd;
    std::vector<Track> tracks;
    float step_seconds = 1.0F / 30;
    float seconds = 0;
    float overlap = 0;       ///< The worst so far.
    float excess_stride = 0; ///< The most by which a step was longer than the agent's speed allows.
    int reversals = 0;       ///< How often an agent turned back within a third of a second: trembling.

private:
    void measure_overlap() {
        std::vector<std::pair<float, const Track*>> by_x;
        by_x.reserve(tracks.size());
        for (const Track& track : tracks) {
            by_x.emplace_back(track.feet.x - track.radius, &track);
        }
        std::ranges::sort(by_x);
        for (auto first = by_x.begin(); first != by_x.end(); ++first) {
            const Track& a = *first->second;
            for (auto next = first + 1; next != by_x.end() && next->first < a.feet.x + a.radius; ++next) {
                if (const Track& b = *next->second; std::abs(a.feet.y - b.feet.y) < 1) {
                    overlap = std::max(overlap, a.radius + b.radius - glm::length(horizontal(a.feet - b.feet)));
                }
            }
        }
    }

    void watch_for_reversal(Track& track, Vec3 stride) {
        if (glm::length(stride) > track.speed * step_seconds / 10) {
            const Vec3 course = glm::normalize(stride);
            if (glm::dot(course, track.course) < -0.5F) {
                reversals += seconds - std::exchange(track.course_seconds, seconds) < 1.0F / 3 ? 1 : 0;
                track.course = course;
            } else if (seconds - track.course_seconds > 1.0F / 3) {
                track.course = course;
            }
        }
    }

    static CrowdSettings with_scene(CrowdSettings settings, const Scene& scene) {
        settings.scene = &scene;
        return settings;
    }
};

} // namespace pg::test
