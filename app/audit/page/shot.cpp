#include "app/audit/page/shot.hpp"

#include "engine/audit/solids.hpp"
#include "engine/geometry/contains.hpp"
#include "engine/geometry/ray.hpp"
#include "engine/motion/orientation.hpp"
#include "engine/trace/events.hpp"

namespace pg::app {
namespace {

/// The body crouches where it has no room to stand.
Capsule body_at(Vec3 feet, const Agent& agent, const Scene& solids) {
    const Capsule standing = player_capsule(agent, feet, false);
    const bool fits = !solids.penetration(Capsule{standing.a, standing.b, 0.9F * agent.radius});
    return player_capsule(agent, feet, !fits);
}

/// A fall is shown a step before its way out, so that the body does not hide it. The others are shown at their end.
std::size_t moment_of(const AuditFinding& finding, std::span<const Vec3> track) {
    if (finding.kind != AuditFinding::Kind::fall) {
        return track.size() - 1;
    }
    const auto distance = [&](Vec3 feet) { return glm::distance(feet, finding.at); };
    auto moment = static_cast<std::size_t>(std::ranges::min_element(track, {}, distance) - track.begin());
    while (moment > 0 && distance(track[moment]) < 4 * finding.proof.agent.radius) {
        --moment;
    }
    return moment;
}

class CameraSearch {
public:
    CameraSearch(const AuditFinding& finding, const FindingShot& shot, std::span<const Vec3> track, const Scene& solids)
        : solids_(solids), unit_(finding.proof.agent.height), body_(shot.body) {
        const Vec3 middle = (shot.body.a + shot.body.b) / 2.0F;
        const Vec3 subject = shot.subject + world_up * 0.1F * unit_;
        focus_ = (middle + subject) / 2.0F;
        const float breadth = finding.extent.empty() ? 0 : std::min(max_abs(finding.extent.size()) / 2, 3 * unit_);
        radius_ = std::max({2 * unit_, breadth, 0.5F * glm::distance(middle, subject) + unit_});
        wanted_ = {{shot.body.a, 2}, {middle, 2}, {shot.body.b, 3}, {subject, 6}};

        // The approach is worth seeing too, and is seen best from behind and a little to one side.
        constexpr float approach_weight = 0.25F;
        Vec3 last = track[shot.moment];
        for (std::size_t i = shot.moment; i > 0 && wanted_.size() < 16; --i) {
            if (glm::distance(track[i], last) > unit_ / 3) {
                last = track[i];
                wanted_.emplace_back(last + world_up * 0.1F * unit_, approach_weight);
            }
        }
        if (finding.kind == AuditFinding::Kind::fall) {
            wanted_.emplace_back(shot.subject - world_up * 0.3F * unit_, 3.0F); // So that it looks into a hole.
        }
        const Vec3 ahead = horizontal(subject - middle);
        heading_ = heading_of(glm::length(ahead) > unit_ / 2 ? ahead : horizontal(middle - last));
        best_turn_ = glm::length(ahead) > unit_ ? 1.1F : 0.6F;
    }

    [[nodiscard]] Camera best() const {
        constexpr int headings = 24;
        Camera best;
        float best_score = -infinity;
        for (const float pitch : {0.15F, 0.35F, 0.6F, 0.85F, 1.15F, 1.45F}) {
            for (int i = 0; i < headings; ++i) {
                const float turn = std::remainder(2 * pi * static_cast<float>(i) / headings, 2 * pi);
                const Vec3 back = -direction_of(heading_ + turn) * std::cos(pitch) + world_up * std::sin(pitch);
                const Camera camera = camera_towards(back);
                const float score =
                    view_score(camera) - 2 * std::abs(pitch - 0.6F) - 0.8F * std::abs(std::abs(turn) - best_turn_);
                if (score > best_score) {
                    best_score = score;
                    best = camera;
                }
            }
        }
        return best;
    }

private:
    static constexpr float usual_field_of_view = 0.75F;

    [[nodiscard]] float usual_distance() const { return radius_ / std::tan(usual_field_of_view / 2); }

    /// It backs away from the head, which is always in free space. The nearer it must stay, the wider it sees.
    [[nodiscard]] Camera camera_towards(Vec3 back) const {
        const Vec3 way = focus_ + back * usual_distance() - body_.b;
        const std::optional<SweepHit> hit = solids_.sweep(Sphere{body_.b, unit_ / 16}, way);
        const Vec3 eye = body_.b + way * (hit ? hit->fraction : 1);
        const float distance = glm::distance(eye, focus_);
        return {.position = eye,
                .rotation = look_at(eye, focus_),
                .field_of_view = std::clamp(2 * std::atan2(radius_, distance), usual_field_of_view, 1.3F),
                .near_plane = unit_ / 50,
                .far_plane = 5000 * unit_};
    }

    [[nodiscard]] bool is_hidden(Vec3 eye, Vec3 point) const {
        const Ray ray = ray_along({eye, point});
        const Capsule padded{body_.a, body_.b, 1.5F * body_.radius};
        return solids_.raycast_any(ray) || (!contains(padded, point) && intersect(ray, padded));
    }

    [[nodiscard]] float view_score(const Camera& camera) const {
        const Viewport view{{0, 0}, {FindingShot::aspect, 1}};
        float score = 0;
        for (const auto& [point, weight] : wanted_) {
            const std::optional<Vec2> seen = world_to_window(camera, view, point);
            if (seen && view.contains(*seen) && !is_hidden(camera.position, point)) {
                score += weight;
            }
        }
        // What is close to the camera hides the surroundings.
        constexpr int side = 5;
        const float distance = glm::distance(camera.position, focus_);
        for (int i = 0; i < side * side; ++i) {
            const glm::ivec2 cell(i % side, i / side);
            Ray ray = screen_ray(camera, view, (Vec2(cell) + 0.5F) / Vec2(side) * view.size);
            ray.max_distance = 0.6F * distance;
            score -= solids_.raycast_any(ray) ? 0.2F : 0;
        }
        return score + 10 * std::sqrt(std::min(distance / usual_distance(), 1.0F));
    }

    const Scene& solids_;
    float unit_; ///< The body's height.
    Capsule body_;
    Vec3 focus_{0};
    float radius_ = 0;                           ///< Of the sphere round `focus_` that should be in view.
    std::vector<std::pair<Vec3, float>> wanted_; ///< Points to see, with their weights.
    float heading_ = 0;                          ///< In which the player is going.
    float best_turn_ = 0;                        ///< From that heading to the camera's.
};

} // namespace

std::vector<Vec3> track_of(const Scene& level, const WalkQuery& walk) {
    Trace trace(std::numeric_limits<std::size_t>::max());
    const Vec3 end = run(level, walk, &trace).feet;
    std::vector<Vec3> track;
    for (const CharacterEvent& event : trace.events_of<CharacterEvent>()) {
        if (event.kind == CharacterEvent::Kind::recovered) { // Each update begins with one.
            track.push_back(event.to);
        }
    }
    track.push_back(end);
    return track;
}

FindingShot shot_of(const AuditFinding& finding, std::span<const Vec3> track, const Scene& solids) {
    const Agent& agent = finding.proof.agent;
    FindingShot shot{.moment = moment_of(finding, track), .subject = finding.at};
    shot.body = body_at(track[shot.moment], agent, solids);
    if (is_about_marker(finding) && !finding.extent.empty() && max_abs(finding.extent.size()) > 3 * agent.height) {
        shot.subject = glm::clamp(shot.body.b, finding.extent.min, finding.extent.max);
    }
    shot.camera = CameraSearch(finding, shot, track, solids).best();
    return shot;
}

} // namespace pg::app
