#include "engine/collision/detail/scene_data.hpp"
#include "engine/geometry/contains.hpp"

// A scene's queries with a point.

namespace pg {

using namespace detail;

std::optional<ClosestPoint> Scene::closest_point(Vec3 point, float max_distance, const Filter& filter,
                                                 Trace* trace) const {
    if (!is_finite(point) || std::isnan(max_distance)) {
        return std::nullopt;
    }
    std::optional<ClosestPoint> best;
    float limit = max_distance;
    const auto closest_on = [&]<class Kind>(const Kind& shape) -> std::optional<ClosestPoint> {
        if constexpr (is_mesh<Kind>) {
            return pg::closest_point(shape, point, limit, trace);
        } else if constexpr (std::is_same_v<Kind, HullView>) {
            return detail::closest_point(shape, point, limit, trace);
        } else {
            return pg::closest_point(shape, point, trace);
        }
    };
    const auto visit = [&](BodyId id) {
        if (std::optional<ClosestPoint> found = data_->with_shape(id, filter, closest_on);
            found && found->distance <= limit) {
            found->body = id;
            if (!best || is_nearer(*found, *best)) {
                best = found;
                limit = found->distance;
            }
        }
        return limit;
    };
    with_recorder(trace, [&](auto& recorder) {
        data_->visit_bodies(NearPoint{point, DVec3(1), limit}, filter, recorder, visit);
    });
    return best;
}

std::optional<BodyId> Scene::contains(Vec3 point, const Filter& filter, Trace* trace) const {
    if (!is_finite(point)) {
        return std::nullopt;
    }
    std::optional<BodyId> lowest;
    const auto contains_point = [&]<class Kind>(const Kind& shape) {
        if constexpr (is_mesh<Kind>) {
            return pg::contains(shape, point, ContainmentTest::general, trace).inside;
        } else if constexpr (std::is_same_v<Kind, HullView>) {
            return detail::contains(shape, point, trace);
        } else {
            return pg::contains(shape, point, trace);
        }
    };
    const auto visit = [&](BodyId id) {
        if (data_->with_shape(id, filter, contains_point)) {
            lowest = std::min(id, lowest.value_or(id));
        }
        return 0.0F;
    };
    with_recorder(trace,
                  [&](auto& recorder) { data_->visit_bodies(NearPoint{point, DVec3(1), 0}, filter, recorder, visit); });
    return lowest;
}

} // namespace pg
