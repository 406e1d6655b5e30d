#pragma once

#include "app/game/query_log.hpp"

namespace pg::app {

/// Runs the game's queries against the fixed bodies, and appends each to a log if there is one. It is a cheap view:
/// pass it by value.
class GameQueries {
public:
    explicit GameQueries(const Scene& scene, QueryLog* log = nullptr, Search search = Search::accelerated)
        : scene_(&scene), log_(log), search_(search) {}

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] Filter filter() const;

    [[nodiscard]] std::optional<RayHit> raycast(Purpose purpose, const Ray& ray) const;
    [[nodiscard]] std::optional<SweepHit> sweep(Purpose purpose, const Sphere& sphere, Vec3 motion) const;
    [[nodiscard]] Vec3 slide(Purpose purpose, const Sphere& sphere, Vec3 motion, std::vector<Contact>& contacts) const;
    /// Returns the point of the first hit.
    [[nodiscard]] std::optional<Vec3> test(Purpose purpose, const ShapeTest& shapes) const;
    [[nodiscard]] Quat look_at(const LookAt& look) const;
    /// The heading after one step.
    [[nodiscard]] float turn_to(const TurnTo& turn) const;

private:
    /// Returns `answer()`, and logs the query with its time and the point that `contact_of` extracts.
    auto logged(Purpose purpose, const auto& query, auto answer, auto contact_of) const;

    const Scene* scene_;
    QueryLog* log_;
    Search search_;
};

} // namespace pg::app
