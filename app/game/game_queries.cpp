#include "app/game/game_queries.hpp"

#include "app/platform/system/stopwatch.hpp"
#include "app/world/level.hpp"
#include "engine/collision/slide.hpp"
#include "engine/convex/queries.hpp"
#include "engine/geometry/ray.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

constexpr auto point_of = [](const auto& hit) { return hit ? std::optional(hit->point) : std::nullopt; };
constexpr auto no_contact = [](const auto& /*answer*/) { return std::nullopt; };

Claim claim_for(const std::optional<RayHit>& hit) {
    return hit ? Claim{.found = true, .distance = hit->distance, .normal = hit->normal} : Claim{false};
}
Claim claim_for(const std::optional<SweepHit>& hit) {
    return hit ? Claim{.found = true, .fraction = hit->fraction, .point = hit->point, .normal = hit->normal}
               : Claim{false};
}
Claim claim_for(const Vec3& end_of_slide) { return {.end = end_of_slide}; }
Claim claim_for(const auto& /*other_answer*/) { return {}; }

} // namespace

Filter GameQueries::filter() const { return {layer::fixed, search_}; }

auto GameQueries::logged(Purpose purpose, const auto& query, auto answer, auto contact_of) const {
    if (log_ == nullptr) {
        return answer();
    }
    const Stopwatch watch;
    const auto result = answer();
    const double seconds = watch.seconds();
    log_->push_back({purpose, query, contact_of(result), seconds, claim_for(result)});
    return result;
}

// The logged queries have no filter, since they are replayed in the level's own scene, which holds only fixed bodies.

std::optional<RayHit> GameQueries::raycast(Purpose purpose, const Ray& ray) const {
    return logged(purpose, RayQuery{ray}, [&] { return scene_->raycast(ray, filter()); }, point_of);
}

std::optional<SweepHit> GameQueries::sweep(Purpose purpose, const Sphere& sphere, Vec3 motion) const {
    return logged(
        purpose, SweepQuery{CenteredCapsule{sphere.center, Vec3(0), sphere.radius}, motion},
        [&] { return scene_->sweep(sphere, motion, filter()); }, point_of);
}

Vec3 GameQueries::slide(Purpose purpose, const Sphere& sphere, Vec3 motion, std::vector<Contact>& contacts) const {
    return logged(
        purpose, SlideQuery{CenteredCapsule{sphere.center, Vec3(0), sphere.radius}, motion},
        [&] { return pg::slide(*scene_, sphere, motion, contacts, filter()); },
        [&](Vec3 /*end*/) { return contacts.empty() ? std::nullopt : std::optional(contacts.front().point); });
}

std::optional<Vec3> GameQueries::test(Purpose purpose, const ShapeTest& shapes) const {
    const auto against = [&](const auto& obstacle) {
        const Segment& way = shapes.way;
        return shapes.radius ? point_of(pg::sweep(Sphere{way.a, *shapes.radius}, way.b - way.a, obstacle))
                             : point_of(intersect(ray_along(way), obstacle));
    };
    return logged(purpose, shapes, [&] { return std::visit(against, shapes.obstacle); }, std::identity());
}

Quat GameQueries::look_at(const LookAt& look) const {
    return logged(Purpose::look_at, look, [&] { return pg::look_at(look.eye, look.target, look.up); }, no_contact);
}

float GameQueries::turn_to(const TurnTo& turn) const {
    return logged(
        Purpose::turn_to, turn, [&] { return pg::turn_to(turn.heading, turn.goal, turn.rate * step_seconds); },
        no_contact);
}

} // namespace pg::app
