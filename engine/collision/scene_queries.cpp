#include "engine/collision/scene.hpp"
#include "engine/geometry/contains.hpp"
#include "engine/geometry/detail/interval.hpp"
#include "engine/spatial/detail/mesh_search.hpp"

namespace pg {
namespace {

using namespace detail;

template <class Shape>
constexpr bool is_mesh = std::is_same_v<Shape, PlacedMesh>;

/// Calls `query(trace)` with the kind of trace that `Shape` fills, or `query()` when nothing is being recorded.
template <class Shape, class Recorder>
auto ask(Recorder& trace, auto query) {
    if constexpr (Recorder::enabled) {
        return nest<std::conditional_t<is_mesh<Shape>, TreeEvent, GeometryEvent>>(trace, query);
    } else {
        return query();
    }
}

template <class Base, class Hit>
InScene<Base> in_scene(const Hit& hit, BodyId body) {
    if constexpr (std::is_same_v<Base, Hit>) {
        return {hit, {body, std::nullopt}};
    } else {
        return {static_cast<const Base&>(hit), {body, hit.triangle}};
    }
}

constexpr auto is_nearer = [](const auto& a, const auto& b) {
    return a.distance != b.distance ? a.distance < b.distance
                                    : static_cast<const Part&>(a) < static_cast<const Part&>(b);
};

template <class Base, class Hit>
void keep_nearer(std::optional<InScene<Base>>& best, const std::optional<Hit>& hit, BodyId body) {
    if (hit && (!best || is_nearer(in_scene<Base>(*hit, body), *best))) {
        best = in_scene<Base>(*hit, body);
    }
}

MovingBox reach_of(const Ray& ray) {
    return {ray.origin, DVec3(0), unit_or(DVec3(ray.direction), DVec3(0)), ray.max_distance};
}

bool reaches(const MovingBox& moving, const Aabb& box, float limit) {
    Interval inside{0, limit};
    for (int axis = 0; axis < 3; ++axis) {
        const double half = moving.half_size[axis] + tolerance::box_padding * std::abs(moving.center[axis]);
        inside = common(inside, within_slab(moving.center[axis], moving.velocity[axis], box.min[axis] - half,
                                            box.max[axis] + half));
    }
    return !inside.empty();
}

bool reaches(const NearPoint& near, const Aabb& box, float limit) {
    return glm::length(glm::max(glm::max(DVec3(box.min) - near.point, near.point - DVec3(box.max)), 0.0)) <= limit;
}

/// A little beyond a distance, so that a mesh under scale still finds a hit that ties with it.
float just_beyond(float distance) { return distance * (1 + tolerance::box_padding); }

} // namespace

void Scene::visit_bodies(const auto& reach, const Filter& filter, auto& trace, auto visit) const {
    float limit = reach.limit;
    const auto offer = [&](BodyId id) {
        if (limit >= 0 && !bounds_[id].empty()) {
            const bool seen = (slots_[id].body.layers & filter.layers) != 0;
            trace.record(BodyEvent{seen ? BodyEvent::Kind::entered : BodyEvent::Kind::masked, id});
            limit = seen ? visit(id) : limit;
        }
        return limit;
    };
    if (filter.search == Search::brute_force) {
        for (BodyId id = 0; id < id_limit(); ++id) {
            offer(id);
        }
        return;
    }
    tree_.visit(reach, offer);
    for (const BodyId id : newcomers_) {
        if (reaches(reach, bounds_[id], just_beyond(limit))) {
            offer(id);
        }
    }
}

std::optional<SceneRayHit> Scene::cast(const Ray& ray, const Filter& filter, auto& trace) const {
    std::optional<SceneRayHit> best;
    Ray shortened = ray;
    visit_bodies(reach_of(ray), filter, trace, [&](BodyId id) {
        with_shape(id, filter.search, [&]<class World>(const World& shape) {
            keep_nearer(best, ask<World>(trace, [&](auto&... inner) { return intersect(shortened, shape, inner...); }),
                        id);
        });
        return shortened.max_distance =
                   best ? std::min(just_beyond(best->distance), ray.max_distance) : ray.max_distance;
    });
    return best;
}

std::optional<SceneRayHit> Scene::raycast(const Ray& ray, const Filter& filter) const {
    return cast(ray, filter, silent);
}

std::optional<SceneRayHit> Scene::raycast(const Ray& ray, SceneTrace& trace, const Filter& filter) const {
    return cast(ray, filter, trace);
}

bool Scene::raycast_any(const Ray& ray, const Filter& filter) const {
    bool found = false;
    visit_bodies(reach_of(ray), filter, silent, [&](BodyId id) {
        found = with_shape(id, filter.search, [&]<class World>(const World& shape) {
            if constexpr (is_mesh<World>) {
                if (filter.search == Search::accelerated) {
                    return shape.tree.raycast_any(LocalRay(ray, shape.placement).ray);
                }
            }
            return intersect(ray, shape).has_value();
        });
        return found ? -1 : ray.max_distance;
    });
    return found;
}

void Scene::raycast_all(const Ray& ray, std::vector<SceneRayHit>& hits, const Filter& filter) const {
    hits.clear();
    visit_bodies(reach_of(ray), filter, silent, [&](BodyId id) {
        with_shape(id, filter.search, [&]<class World>(const World& shape) {
            if constexpr (is_mesh<World>) {
                const LocalRay local(ray, shape.placement);
                const auto visitor = [&](TriangleId triangle, const Triangle& corners) {
                    if (const auto hit = intersect(local.ray, corners)) {
                        hits.push_back(in_scene<RayHit>(local.to_world({*hit, triangle}), id));
                    }
                    return local.ray.max_distance;
                };
                MovingBox reach = reach_of(local.ray);
                reach.half_size = DVec3(tolerance::box_padding * shape.tree.bounding_sphere().radius);
                visit_triangles(shape, reach, visitor, silent);
            } else if (const auto hit = intersect(ray, shape)) {
                hits.push_back(in_scene<RayHit>(*hit, id));
            }
        });
        return ray.max_distance;
    });
    std::ranges::sort(hits, is_nearer);
}

FirstTouch<Part> Scene::find_touches(const Mover& mover, const Filter& filter, auto& trace) const {
    FirstTouch<Part> first;
    visit_bodies(reach_of(mover).box, filter, trace, [&](BodyId id) {
        with_shape(id, filter.search, [&]<class World>(const World& shape) {
            if constexpr (is_mesh<World>) {
                nest<TreeEvent>(trace, [&](auto& inner) {
                    sweep_mesh(mover, shape, first, [id](TriangleId triangle) { return Part{id, triangle}; }, inner);
                    return first.limit();
                });
            } else if constexpr (Obstacle<World>) {
                first.offer(
                    nest<GeometryEvent>(trace, [&](auto& inner) { return approach(mover, precise(shape), inner); }),
                    {id, std::nullopt});
            }
        });
        return rounded_up(first.limit());
    });
    return first;
}

FirstTouch<Part> Scene::touches(const Mover& mover, const Filter& filter, const Silent& trace) const {
    return find_touches(mover, filter, trace);
}
FirstTouch<Part> Scene::touches(const Mover& mover, const Filter& filter, SceneTrace& trace) const {
    return find_touches(mover, filter, trace);
}

std::optional<SceneSweepHit> Scene::as_hit(const FirstTouch<Part>& touches) {
    const auto& first = touches.first();
    return first ? std::optional(SceneSweepHit{detail::as_hit(first->touch), first->tag}) : std::nullopt;
}

void Scene::visit_gaps(const Core& core, double reach, const Filter& filter, GapVisitor visitor) const {
    const Mover still(core, reach, DVec3(0), 0);
    const auto offer = [&](const Gap& found, const Part& part) {
        if (found.distance <= reach) {
            visitor(found, part);
        }
        return 1.0F;
    };
    visit_bodies(reach_of(still).box, filter, silent, [&](BodyId id) {
        with_shape(id, filter.search, [&]<class World>(const World& shape) {
            if constexpr (is_mesh<World>) {
                visit_triangles(
                    shape, reach_of(still, shape.placement),
                    [&](TriangleId triangle, const Triangle& corners) {
                        return offer(gap(core, facet_of(shape, corners)), {id, triangle});
                    },
                    silent);
            } else if constexpr (Obstacle<World>) {
                offer(gap(core, precise(shape)), {id, std::nullopt});
            }
        });
        return 1.0F;
    });
}

std::optional<SceneClosestPoint> Scene::find_closest(Vec3 point, float max_distance, const Filter& filter,
                                                     auto& trace) const {
    std::optional<SceneClosestPoint> best;
    float limit = max_distance;
    visit_bodies(NearPoint{point, DVec3(1), limit}, filter, trace, [&](BodyId id) {
        with_shape(id, filter.search, [&]<class World>(const World& shape) {
            if constexpr (is_mesh<World>) {
                keep_nearer(
                    best,
                    ask<World>(trace, [&](auto&... inner) { return pg::closest_point(shape, point, inner..., limit); }),
                    id);
            } else {
                const ClosestPoint found =
                    ask<World>(trace, [&](auto&... inner) { return pg::closest_point(shape, point, inner...); });
                keep_nearer(best, found.distance <= limit ? std::optional(found) : std::nullopt, id);
            }
        });
        return limit = best ? best->distance : limit;
    });
    return best;
}

std::optional<SceneClosestPoint> Scene::closest_point(Vec3 point, float max_distance, const Filter& filter) const {
    return find_closest(point, max_distance, filter, silent);
}

std::optional<SceneClosestPoint> Scene::closest_point(Vec3 point, SceneTrace& trace, float max_distance,
                                                      const Filter& filter) const {
    return find_closest(point, max_distance, filter, trace);
}

std::optional<BodyId> Scene::find_holder(Vec3 point, const Filter& filter, auto& trace) const {
    std::optional<BodyId> holder;
    visit_bodies(NearPoint{point, DVec3(1), 0}, filter, trace, [&](BodyId id) {
        const bool inside = with_shape(id, filter.search, [&]<class World>(const World& shape) {
            if constexpr (std::is_same_v<World, Triangle>) {
                return pg::closest_point(shape, point).distance == 0;
            } else if constexpr (is_mesh<World>) {
                return ask<World>(trace, [&](auto&... inner) { return pg::contains(shape, point, inner...); }).inside;
            } else {
                return ask<World>(trace, [&](auto&... inner) { return pg::contains(shape, point, inner...); });
            }
        });
        holder = inside ? std::min(id, holder.value_or(id)) : holder;
        return 0.0F;
    });
    return holder;
}

std::optional<BodyId> Scene::contains(Vec3 point, const Filter& filter) const {
    return find_holder(point, filter, silent);
}

std::optional<BodyId> Scene::contains(Vec3 point, SceneTrace& trace, const Filter& filter) const {
    return find_holder(point, filter, trace);
}

} // namespace pg
