#include "engine/audit/detail/clusters.hpp"

#include "engine/navigation/detail/disjoint_sets.hpp"

#include <map>

namespace pg::detail {

std::vector<std::vector<std::uint32_t>> clusters_of(std::span<const LabelledPoint> points, float max_gap) {
    DisjointSets sets(points.size());
    std::map<std::tuple<std::uint32_t, double, double>, std::uint32_t> first_in_square;
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        const DVec3 square = glm::floor(DVec3(points[index].point) / double{max_gap});
        const auto [own, is_new] = first_in_square.try_emplace({points[index].label, square.x, square.z}, index);
        sets.unite(own->second, index);
        for (int i = 0; is_new && i < 9; ++i) {
            const std::div_t offset = std::div(i, 3);
            const auto other =
                first_in_square.find({points[index].label, square.x + offset.quot - 1, square.z + offset.rem - 1});
            if (other != first_in_square.end()) {
                sets.unite(other->second, index);
            }
        }
    }
    std::vector<std::vector<std::uint32_t>> clusters(points.size());
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        clusters[sets.find(index)].push_back(index);
    }
    std::erase_if(clusters, [](const std::vector<std::uint32_t>& cluster) { return cluster.empty(); });
    return clusters;
}

} // namespace pg::detail
