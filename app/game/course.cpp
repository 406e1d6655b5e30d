#include "app/game/course.hpp"

#include "app/game/autopilot.hpp"
#include "app/game/best_runs.hpp"
#include "app/game/target.hpp"
#include "app/world/island_terrain.hpp"
#include "app/world/polyline.hpp"
#include "engine/geometry/closest.hpp"
#include "engine/geometry/random.hpp"
#include "engine/motion/orientation.hpp"
#include "engine/navigation/route_planner.hpp"

namespace pg::app {
namespace {

/// The nominal positions of the island's gates, and their headings in degrees. Each is moved until it fits the seed's
/// terrain.
constexpr auto island_gates = std::to_array<std::pair<Vec2, float>>({
    {{12.3F, 0.5F}, -6}, // The arch.
    {island::bridge, 0},
    {{33, -31.5F}, -85}, // Under the cliff.
    {{54, -27}, -165},   // The eastern hills.
    {{47, -13}, 160},    // The gully.
    {{33, 2}, 105},
    {{-10, -3}, 90},
    {{-40, 6}, 150}, // The western hills.
    {{-26, 17}, -150},
    {{-11, 33}, -95},
});

constexpr std::size_t gates_on_a_level = 8;

/// The factors are fitted to autoplay's times on twenty seeds of the island.
float par_for(std::span<const Vec3> route, float scale) {
    constexpr float standing_start = 1;
    constexpr float seconds_per_radian = 0.7F;
    float seconds = standing_start + polyline_length(route) / (0.89F * Buggy::top_speed * scale);
    for (std::size_t i = 2; i < route.size(); ++i) {
        const float turn = heading_of(route[i] - route[i - 1]) - heading_of(route[i - 1] - route[i - 2]);
        seconds += seconds_per_radian * std::abs(std::remainder(turn, 2 * pi));
    }
    return seconds;
}

/// Lengths are at a scale of 1, unless they are multiplied by `scale_`.
class CourseMaker {
public:
    CourseMaker(const Scene& scene, const Level& level)
        : scene_(scene), level_(level), scale_(level.scale), body_(Autopilot::body(level.scale)), random_(level.seed) {
        body_.least_ground_up = 0.72F; // Steeper than the autopilot allows, and closer to what the wheels can climb.
    }

    std::optional<Course> make() {
        for (int attempt = 0; attempt < 24 && course_.gates.size() < Course::min_gates; ++attempt) {
            course_ = {.route = {level_.start}};
            marks_.clear();
            marks_used_ = 0;
            if (level_.is_island()) {
                tour_island();
            } else {
                wander();
            }
        }
        if (course_.gates.size() < Course::min_gates || level_.targets.size() < Course::min_targets || marks_.empty()) {
            return std::nullopt;
        }
        place_targets();
        course_.name = course_name(level_.is_island() ? "island" : to_text(level_.file.filename()), level_.seed,
                                   polyline_length(course_.route));
        course_.par = par_for(course_.route, scale_);
        return course_;
    }

private:
    [[nodiscard]] std::optional<RayHit> ground_below(Vec3 point, float rise) const {
        return scene_.raycast({point + world_up * rise * scale_, -world_up, 2 * rise * scale_}, {layer::ground});
    }

    [[nodiscard]] float room(Vec3 from, Vec3 direction, float most) const {
        const auto hit = scene_.raycast({from, direction, most * scale_}, {layer::solid});
        return hit ? hit->distance : most * scale_;
    }

    void drive_to(Vec3 end) {
        Vec3 at = course_.route.back();
        const Vec3 leg = horizontal(end - at);
        const int count = std::max(1, static_cast<int>(glm::length(leg) / (3.5F * scale_)));
        for (int i = 0; i < count; ++i) {
            at += leg / static_cast<float>(count);
            if (const std::optional<RayHit> ground = ground_below(at, 3)) {
                at = ground->point;
                marks_.push_back({at, look_along(across(leg, ground->normal), ground->normal), Vec3(scale_)});
            }
        }
        course_.route.push_back(end);
    }

    void add_gate(Vec3 foot, float heading) {
        const Vec3 low = foot + world_up * 0.9F * scale_;
        const Vec3 side = direction_of(heading + pi / 2);
        const float half_width =
            std::max(std::min(room(low, side, 4.8F), room(low, -side, 4.8F)) - 0.3F * scale_, 1.8F * scale_);
        const auto first = marks_.begin() + static_cast<std::ptrdiff_t>(std::exchange(marks_used_, marks_.size()));
        course_.gates.push_back({foot, heading, half_width, room(low, world_up, 6.8F), {first, marks_.end()}});
    }

    /// Adds a gate if a straight run through it is clear, and routes lead there and back to the start.
    bool try_gate(RoutePlanner& planner, Vec2 xz, float heading, float longest_detour) {
        const Vec3 run = direction_of(heading) * 4.0F;
        const auto entry = ground_below(Vec3(xz.x, 0, xz.y) - run, 40);
        const auto foot = ground_below({xz.x, 0, xz.y}, 40);
        if (!entry || !foot) {
            return false;
        }
        const Clearance through = check_clearance(scene_, entry->point, foot->point + run, body_);
        const std::optional<Route> route =
            through.clear() ? planner.plan(course_.route.back(), entry->point) : std::nullopt;
        if (!route ||
            polyline_length(route->waypoints) > glm::distance(course_.route.back(), entry->point) + longest_detour ||
            !planner.plan(through.reached, level_.start)) {
            return false;
        }
        std::for_each(route->waypoints.begin() + 1, route->waypoints.end(), [&](Vec3 point) { drive_to(point); });
        drive_to(through.reached);
        add_gate(foot->point, heading);
        return true;
    }

    void tour_island() {
        RoutePlanner planner(scene_, level_.bounds, 2.6F, body_);
        for (const auto& [xz, degrees] : island_gates) {
            for (int tries = 0; tries < 60; ++tries) {
                const auto slack = static_cast<float>(tries);
                const Vec3 shift = random_.within(slack);
                if (try_gate(planner, xz + 0.22F * Vec2(shift), glm::radians(degrees + shift.z), 12 + 2 * slack)) {
                    break;
                }
            }
        }
    }

    [[nodiscard]] float distance_to_route(Vec3 point) const {
        float nearest = glm::distance(point, course_.route.front());
        for (std::size_t i = 1; i < course_.route.size(); ++i) {
            nearest =
                std::min(nearest, closest_point(Capsule{course_.route[i - 1], course_.route[i], 0}, point).distance);
        }
        return nearest / scale_;
    }

    /// For each gate it tries many random straight legs, and takes the one that leads farthest from the course so far.
    void wander() {
        for (float heading = level_.start_heading; course_.gates.size() < gates_on_a_level;) {
            const Vec3 from = course_.route.back();
            const auto reached = [&](Vec3 leg) { return check_clearance(scene_, from, from + leg, body_).reached; };
            Vec3 best_leg{0};
            float best_score = 0;
            for (int tries = 0; tries < 48; ++tries) {
                const float turn = random_.between(-2.4F, 2.4F);
                const Vec3 end = reached(direction_of(heading + turn) * 34.0F * scale_);
                const float apart = distance_to_route(glm::mix(from, end, 0.65F));
                if (const float score = apart * (1 - 0.2F * std::abs(turn)); apart > 7 && score > best_score) {
                    best_score = score;
                    best_leg = horizontal(end - from);
                }
            }
            if (best_score == 0) {
                return;
            }
            heading = heading_of(best_leg);
            drive_to(reached(best_leg * 0.85F)); // Stops short of the obstacle, to leave room to turn.
            add_gate(reached(best_leg * 0.65F), heading);
        }
    }

    /// A place for a target beside a mark of the route: on ground of about the same height, and visible from that mark
    /// and from the approach.
    [[nodiscard]] std::optional<Vec3> room_for_target(std::size_t mark, float aside) const {
        const auto ground = ground_below(marks_[mark].to_world({aside, 0, 0}), 2.5F);
        if (!ground || ground->normal.y < 0.8F) {
            return std::nullopt;
        }
        const Vec3 center = ground->point + world_up * target_height * scale_;
        const auto is_seen_from = [&](std::size_t other) {
            return !scene_.raycast_any(ray_along({marks_[other].to_world(Buggy::gun_mount), center}), {layer::solid});
        };
        const bool is_clear = !scene_.closest_point(center, Target::radius * scale_, {layer::solid}) &&
                              distance_to_route(ground->point) > 2.2F;
        return is_clear && is_seen_from(mark) && is_seen_from(mark - std::min<std::size_t>(mark, 2))
                   ? std::optional(center)
                   : std::nullopt;
    }

    void place_targets() {
        const std::size_t count = level_.targets.size();
        const std::size_t spacing = marks_.size() / (count + 1);
        for (std::size_t i = 0; i < count; ++i) {
            // The moving targets come last in the level's list. This order spreads them along the route.
            const std::size_t turn = i < (count + 1) / 2 ? 2 * i : 2 * (count - i) - 1;
            const std::size_t mark = (turn + 1) * marks_.size() / (count + 1);
            const float side = turn % 2 == 0 ? -1 : 1;
            std::optional<Vec3> center;
            for (std::size_t back = 0; back <= spacing / 2; ++back) {
                for (const float aside : {6.5F * side, -6.5F * side, 3.0F * side, -3.0F * side}) {
                    if (!center) {
                        center = room_for_target(mark - back, aside);
                    }
                }
            }
            // If there is no room beside the route, the target stands on it, since the buggy passes through targets.
            TargetSpot spot{center.value_or(marks_[mark].position + world_up * target_height * scale_)};
            spot.faces = marks_[mark - std::min<std::size_t>(mark, 4)].position;
            if (!Target{level_.targets[i]}.stands()) {
                const float lift = std::max(room(spot.center, world_up, 6) / 2 - 0.6F * scale_, 0.1F * scale_);
                spot.center.y += lift;
                spot.travel = world_up * lift;
            }
            course_.targets.push_back(spot);
        }
    }

    const Scene& scene_;
    const Level& level_;
    float scale_;
    ClearanceSettings body_;
    Random random_;
    Course course_;
    std::vector<Transform> marks_; ///< Along the whole route.
    std::size_t marks_used_ = 0;   ///< The number that belong to a gate so far.
};

} // namespace

float Course::time_for(Medal medal) const {
    constexpr auto pars = std::to_array({1.0F, 1.3F, 1.8F});
    return std::ceil(par * pars[static_cast<std::size_t>(medal)]);
}

std::optional<Medal> Course::medal_for(float seconds) const {
    for (const Medal medal : {Medal::gold, Medal::silver, Medal::bronze}) {
        if (seconds <= time_for(medal)) {
            return medal;
        }
    }
    return std::nullopt;
}

std::optional<Course> make_course(const Scene& scene, const Level& level) { return CourseMaker(scene, level).make(); }

} // namespace pg::app
