#include "engine/collision/detail/narrow_phase.hpp"

// A scene's queries with a shape: sweeps, distances and contacts.

namespace pg {
namespace {

using namespace detail;

EarliestImpact find_impacts(const SceneData& scene, const auto& cast, const Filter& filter, Trace* trace) {
    EarliestImpact earliest;
    const MovingBox volume = swept_volume(cast);
    with_recorder(trace, [&](auto& recorder) {
        scene.visit_bodies(volume, filter, recorder, [&](BodyId id) {
            cast_against_body(scene, id, cast, earliest, filter, recorder);
            return rounded_up(earliest.limit());
        });
    });
    return earliest;
}

void find_separations(const SceneData& scene, const auto& core, double reach, const Filter& filter,
                      SeparationVisitor visitor) {
    const MovingBox volume = swept_volume(make_cast(core, std::max(reach, 0.0), DVec3(0), 0));
    scene.visit_bodies(volume, filter, silent, [&](BodyId id) {
        visit_body_separations(scene, id, core, reach, filter, visitor);
        return 1.0F;
    });
}

/// Offers the separation of each part of the body to `least`.
void separate_from_body(const SceneData& scene, BodyId id, const auto& core, double radius, LeastSeparation& least,
                        const Filter& filter, auto& trace) {
    scene.with_shape(id, filter, [&]<class Kind>(const Kind& shape) {
        if constexpr (is_mesh<Kind>) {
            separate_from_mesh(core, shape, id, least, trace);
        } else {
            const Separation found = exact_separation(core, to_double(shape), trace);
            const double gap = found.distance - radius;
            const bool is_least = least.offer(found, part_at(id, shape, found.point));
            record_step(trace, is_least ? GeometryEvent::Kind::accepted : GeometryEvent::Kind::rejected,
                        GeometryStep::shape_gap, gap, found.point,
                        Segment{found.point, found.point + found.normal * gap});
        }
    });
}

/// The least separation of the shape from any part within `max_distance`.
LeastSeparation find_least_separation(const SceneData& scene, const ConvexShape& shape, double max_distance,
                                      const Filter& filter, Trace* trace) {
    if (!are_usable(shape) || std::isnan(max_distance)) {
        return {};
    }
    return with_core(shape, [&](const auto& core, double radius) {
        LeastSeparation least(box_around(core), radius, max_distance);
        with_recorder(trace, [&](auto& recorder) {
            scene.visit_bodies(least.search_volume(), filter, recorder, [&](BodyId id) {
                separate_from_body(scene, id, core, radius, least, filter, recorder);
                return least.limit();
            });
        });
        return least;
    });
}

} // namespace

EarliestImpact detail::cast_shape(const Scene& scene, const CapsuleCast& cast, const Filter& filter, Trace* trace) {
    return find_impacts(scene.internals(), cast, filter, trace);
}

EarliestImpact detail::cast_shape(const Scene& scene, const ConvexCast& cast, const Filter& filter, Trace* trace) {
    return find_impacts(scene.internals(), cast, filter, trace);
}

void detail::visit_separations(const Scene& scene, const SegmentD& core, double reach, const Filter& filter,
                               SeparationVisitor visitor) {
    find_separations(scene.internals(), core, reach, filter, visitor);
}

void detail::visit_separations(const Scene& scene, const ConvexD& core, double reach, const Filter& filter,
                               SeparationVisitor visitor) {
    find_separations(scene.internals(), core, reach, filter, visitor);
}

std::optional<SweepHit> Scene::sweep(const ConvexShape& moving, Vec3 motion, const Filter& filter, Trace* trace) const {
    if (!are_usable(moving) || !is_finite(motion)) {
        return std::nullopt;
    }
    return with_core(moving, [&](const auto& core, double radius) {
        return cast_shape(*this, make_cast(core, radius, motion), filter, trace).hit(radius);
    });
}

std::optional<ClosestPoints> Scene::closest_points(const ConvexShape& shape, float max_distance, const Filter& filter,
                                                   Trace* trace) const {
    return find_least_separation(*data_, shape, max_distance, filter, trace).closest_points();
}

std::optional<Contact> Scene::penetration(const ConvexShape& shape, const Filter& filter, Trace* trace) const {
    return find_least_separation(*data_, shape, 0, filter, trace).contact();
}

void Scene::overlap(const ConvexShape& shape, std::vector<Contact>& contacts, const Filter& filter,
                    Trace* trace) const {
    contacts.clear();
    if (!are_usable(shape)) {
        return;
    }
    with_core(shape, [&](const auto& core, double radius) {
        const CenteredBox box = box_around(core);
        const MovingBox volume = swept_volume(make_cast(core, radius, DVec3(0)));
        with_recorder(trace, [&](auto& recorder) {
            data_->visit_bodies(volume, filter, recorder, [&](BodyId id) {
                LeastSeparation deepest(box, radius, 0);
                separate_from_body(*data_, id, core, radius, deepest, filter, recorder);
                if (const std::optional<Contact> contact = deepest.contact()) {
                    contacts.push_back(*contact);
                }
                return 1.0F;
            });
        });
    });
    std::ranges::sort(contacts, {}, [](const Contact& contact) { return std::pair(-contact.depth, contact.body); });
}

void Scene::touched_parts(const ConvexShape& shape, std::vector<Part>& parts, const Filter& filter) const {
    parts.clear();
    if (!are_usable(shape)) {
        return;
    }
    with_core(shape, [&](const auto& core, double radius) {
        visit_separations(*this, core, radius, filter,
                          [&](const Separation& /*found*/, const Part& part) { parts.push_back(part); });
    });
    std::ranges::sort(parts);
}

} // namespace pg
