#include "engine/collision/detail/body_raycast.hpp"

namespace pg {
namespace {

using namespace detail;

template <class Collector>
void collect_hits(const Scene& scene, const Ray& ray, Sides sides, const Filter& filter, Collector& collector,
                  auto& trace) {
    if (!is_finite(ray)) {
        return;
    }
    const SceneData& data = scene.internals();
    const double ray_margin = seam_margin(ray);
    const MovingBox volume{ray.origin, DVec3(ray_margin), unit_or(DVec3(ray.direction), DVec3(0)), ray.max_distance};
    data.visit_bodies(volume, filter, trace, [&](BodyId id) {
        const SceneData::Slot& slot = data.slots[id];
        const BodyRaycast<Collector> cast{
            scene, filter, id, {ray, sides, slot.position, ray_margin + slot.seam_margin}, collector};
        data.with_shape(id, filter, [&](const auto& shape) { cast.against(shape, trace); });
        return collector.limit;
    });
}

} // namespace

std::optional<RayHit> Scene::raycast(const Ray& ray, const Filter& filter, Sides sides, Trace* trace) const {
    float limit = ray.max_distance;
    std::optional<RayHit> hit;
    std::optional<SeamHit> seam;
    NearestHitCollector nearest{limit, hit, seam};
    with_recorder(trace, [&](auto& recorder) { collect_hits(*this, ray, sides, filter, nearest, recorder); });
    nearest.finish();
    return hit;
}

bool Scene::raycast_any(const Ray& ray, const Filter& filter, Sides sides) const {
    AnyHitCollector any{ray.max_distance};
    collect_hits(*this, ray, sides, filter, any, silent);
    return any.found;
}

void Scene::raycast_all(const Ray& ray, std::vector<RayHit>& hits, const Filter& filter, Sides sides) const {
    hits.clear();
    AllHitsCollector all{ray.max_distance, hits};
    collect_hits(*this, ray, sides, filter, all, silent);
    all.finish();
}

} // namespace pg
