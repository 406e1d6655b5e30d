#include "app/world/health.hpp"

#include "app/kit/words.hpp"
#include "engine/geometry/bounds.hpp"

namespace pg::app {

std::vector<Finding> health_report(const Model& model, const MeshSurvey& survey) {
    constexpr std::size_t most_places = 1000;
    std::vector<Finding> findings;
    const auto add = [&](std::string_view kind, const auto& faults, std::string_view noun, std::string_view effect,
                         auto place_of) {
        if (!faults.empty()) {
            Finding& finding = findings.emplace_back(
                Finding{kind,
                        faults.size(),
                        fmt::format("{} {}{}: {}", grouped(faults.size()), noun, faults.size() == 1 ? "" : "s", effect),
                        {}});
            std::transform(faults.begin(),
                           faults.begin() + static_cast<std::ptrdiff_t>(std::min(faults.size(), most_places)),
                           std::back_inserter(finding.places), place_of);
        }
    };
    const auto across_triangle = [&](TriangleId id) {
        const Triangle triangle = model.mesh.triangle(id);
        return Segment{triangle.a, (triangle.b + triangle.c) * 0.5F};
    };
    add("open_edges", survey.open_edges, "open edge", "the mesh has no inside, and rays can pass through its holes",
        std::identity());
    add("non_manifold_edges", survey.non_manifold_edges, "non-manifold edge", "more than two faces meet there",
        std::identity());
    add("flipped_faces", survey.flipped, "flipped face", "wound against the neighbours, so one-sided tests miss there",
        across_triangle);
    add("zero_area_faces", survey.zero_area, "zero-area face", "rays miss there, and sweeps meet a line or a point",
        across_triangle);

    const Aabb box = bounds(model.mesh);
    const Vec3 farthest = glm::mix(box.max, box.min, glm::greaterThan(-box.min, box.max));
    const float step = std::nextafter(max_abs(farthest), infinity) - max_abs(farthest);
    constexpr float coarse_step = 2e-4F; // Metres, reached at 2 km; or that share of a small mesh.
    if (step > coarse_step * std::min(max_abs(box.size()), 1.0F)) {
        findings.push_back({"far_from_origin",
                            1,
                            fmt::format("far from the origin: at {} out, float precision is only {}",
                                        metres(max_abs(farthest)), metres(step)),
                            {{farthest, box.center()}}});
    }
    for (const std::string& warning : model.warnings) {
        findings.push_back({"file", 1, warning, {}});
    }
    return findings;
}

} // namespace pg::app
