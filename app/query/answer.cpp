#include "app/kit/words.hpp"
#include "app/query/explanation.hpp"

namespace pg::app {
namespace {

Json with_part(Json result, const Part& part) {
    result["shape"] = part.body;
    if (part.triangle) {
        result["triangle"] = *part.triangle;
    }
    return result;
}

Json answer_one(const RayQuestion& question, const Scene& scene, const Filter& filter) {
    return result_line(scene.raycast(question.ray, filter));
}

Json answer_one(const MoveQuestion& question, const Scene& scene, const Filter& filter) {
    if (question.slides) {
        std::vector<SlideContact> contacts;
        Json result{{"center", json_of(slide(scene, question.shape, question.motion, contacts, filter))},
                    {"contacts", Json::array()}};
        for (const SlideContact& contact : contacts) {
            result["contacts"].push_back(
                with_part({{"point", json_of(contact.point)}, {"normal", json_of(contact.normal)}}, contact));
        }
        return result;
    }
    return result_line(scene.sweep(question.shape.capsule(), question.motion, filter));
}

Json answer_one(const PointQuestion& question, const Scene& scene, const Filter& filter) {
    if (!question.wants_closest) {
        const std::optional<BodyId> holder = scene.contains(question.point, filter);
        return holder ? with_part({{"inside", true}}, {*holder, std::nullopt}) : Json{{"inside", false}};
    }
    const std::optional<SceneClosestPoint> closest = scene.closest_point(question.point, infinity, filter);
    if (!closest) {
        return {{"error", "there is no surface for a point to be closest on"}};
    }
    return with_part({{"point", json_of(closest->point)},
                      {"distance", json_of(closest->distance)},
                      {"feature", name_of(closest->feature.kind)}},
                     *closest);
}

Json answer_one(ClearanceRequest request, const Scene& scene, const Filter& filter) {
    request.settings.filter = filter;
    return result_line(check_clearance(scene, request.from, request.to, request.settings));
}

} // namespace

Json result_line(const std::optional<SceneRayHit>& hit) {
    if (!hit) {
        return {{"hit", false}};
    }
    return with_part({{"hit", true},
                      {"distance", json_of(hit->distance)},
                      {"point", json_of(hit->point)},
                      {"normal", json_of(hit->normal)}},
                     *hit);
}

Json result_line(const std::optional<SceneSweepHit>& hit) {
    if (!hit) {
        return {{"hit", false}};
    }
    return with_part({{"hit", true},
                      {"fraction", json_of(hit->fraction)},
                      {"point", json_of(hit->point)},
                      {"normal", json_of(hit->normal)},
                      {"feature", name_of(hit->feature.kind)}},
                     *hit);
}

Json result_line(const Clearance& way) {
    const std::optional<ClearanceFailure>& failure = way.failure;
    if (!failure) {
        return {{"clear", true}};
    }
    const Json result{
        {"clear", false}, {"at", json_of(failure->at)}, {"reason", name_of(failure->reason)}, {"link", failure->link}};
    return failure->part ? with_part(result, *failure->part) : result;
}

std::string_view name_of(Obstruction reason) {
    return std::array{
        "blocked", "slope", "step", "no_ground", "end_height", "bad_settings"}[static_cast<std::size_t>(reason)];
}

Scene scene_of(std::span<const Shape> shapes) {
    Scene scene;
    for (const Shape& shape : shapes) {
        scene.add({shape});
    }
    return scene;
}

Json answer(const Question& question, const Scene& scene, const Filter& filter) {
    return std::visit([&](const auto& one) { return answer_one(one, scene, filter); }, question);
}

Result<Json> answer(const Query& query, const Scene& scene) {
    return completed(answer(query.question, scene), query, scene);
}

Result<Json> completed(Json result, const Query& query, const Scene& scene) {
    if (result.contains("error")) {
        return failure(result["error"]);
    }
    if (query.why_not) {
        const Result<Part> part = read_part(*query.why_not, scene);
        const std::optional<Reasoning> why = part ? why_not(query.question, scene, *part) : std::nullopt;
        if (!why) {
            return failure(part ? "'why_not' works with ray, sweep, slide and closest" : part.error());
        }
        result["why_not"] = {{"reason", name_of(why->verdict.reason)},
                             {"amount", json_of(why->verdict.amount)},
                             {"point", json_of(why->verdict.point)},
                             {"text", why->text}};
    }
    if (query.explain) {
        bool was_cut = false;
        result["events"] = events_of(query.question, scene, was_cut);
        if (was_cut) {
            result["events_cut"] = true;
        }
    }
    return result;
}

} // namespace pg::app
