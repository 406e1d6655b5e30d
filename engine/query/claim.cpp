#include "engine/query/claim.hpp"

namespace pg {
namespace {

struct ClaimMaker {
    const Scene& scene;

    [[nodiscard]] Claim with_object(const Part& part, Claim claim) const {
        if (const std::string& name = scene.name(part); !name.empty()) {
            claim.object = name;
        }
        return claim;
    }

    Claim operator()(const std::optional<RayHit>& hit) const {
        return hit ? with_object(*hit,
                                 {.found = true, .distance = hit->distance, .point = hit->point, .normal = hit->normal})
                   : Claim{false};
    }
    Claim operator()(const std::optional<SweepHit>& hit) const {
        return hit ? with_object(*hit,
                                 {.found = true, .fraction = hit->fraction, .point = hit->point, .normal = hit->normal})
                   : Claim{false};
    }
    Claim operator()(const SlideResult& result) const { return {.end = result.center}; }
    /// For `ClosestPoint` and `ClosestPoints`.
    template <class Closest>
    Claim operator()(const std::optional<Closest>& closest) const {
        return closest ? with_object(*closest, {.distance = closest->distance, .point = closest->point}) : Claim{};
    }
    Claim operator()(const std::optional<BodyId>& body) const {
        return body ? with_object({*body, std::nullopt}, {true}) : Claim{false};
    }
    Claim operator()(const Clearance& clearance) const { return {clearance.clear()}; }
    Claim operator()(const std::vector<Contact>& contacts) const {
        if (contacts.empty()) {
            return {false};
        }
        const Contact& deepest = contacts.front();
        return with_object(deepest,
                           {.found = true, .depth = deepest.depth, .point = deepest.point, .normal = deepest.normal});
    }
    Claim operator()(const WalkResult& result) const { return {.found = result.grounded, .end = result.feet}; }
    Claim operator()(const PathResult& result) const { return {.found = result.found, .length = result.length}; }
    Claim operator()(const CrowdResult& result) const { return {.arrived = result.arrived}; }
};

} // namespace

Claim claim_of(const QueryResult& result, const Scene& scene) { return std::visit(ClaimMaker{scene}, result); }

std::optional<float> distance_claimed(const Claim& claim, const Ray& ray) {
    if (claim.found == false) {
        return std::nullopt;
    }
    return claim.point && !claim.distance ? glm::distance(ray.origin, *claim.point) : claim.distance;
}

std::optional<float> fraction_claimed(const Claim& claim, const SweepQuery& sweep) {
    const float length = glm::length(sweep.motion);
    if (claim.found == false) {
        return 1.0F;
    }
    if (claim.fraction || length == 0) {
        return claim.fraction;
    }
    if (claim.end) {
        return glm::distance(center_of(sweep.shape), *claim.end) / length;
    }
    return claim.distance ? std::optional(*claim.distance / length) : std::nullopt;
}

} // namespace pg
