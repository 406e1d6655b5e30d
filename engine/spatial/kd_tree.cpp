#include "engine/spatial/kd_tree.hpp"

#include "engine/spatial/detail/object_tests.hpp"
#include "engine/spatial/detail/split.hpp"

namespace pg {
namespace {

using namespace detail;

constexpr std::uint32_t max_kd_depth = 64;

BuildHalves split_by(SplitRule rule, const BuildGroup& group) {
    if (rule == SplitRule::median) {
        return split_at_median(group, 1);
    }
    return or_median(rule == SplitRule::mean ? split_at_mean(group) : split_by_sah(group, 1), group, 1);
}

void build_kd_node(std::vector<KdTree::Node>& nodes, const KdTreeSettings& settings, const BuildGroup& group,
                   std::uint32_t first, std::uint32_t parent, auto& trace) {
    const std::uint32_t depth = parent == no_node ? 0 : nodes[parent].depth + 1;
    const auto index = static_cast<std::uint32_t>(nodes.size());
    const auto count = static_cast<std::uint32_t>(group.items.size());
    nodes.push_back({group.bounds.aabb(), first, count, 0, depth, parent});
    trace.record(TreeEvent{TreeEvent::Kind::node_built, index, group.bounds.aabb(), depth, static_cast<float>(count), 0,
                           parent});
    if (count > settings.leaf_size && depth < settings.max_depth) {
        const auto [low, high] = split_by(depth < median_split_depth ? settings.split : SplitRule::median, group);
        build_kd_node(nodes, settings, low, first, index, trace);
        nodes[index].second_child = static_cast<std::uint32_t>(nodes.size());
        build_kd_node(nodes, settings, high, first + static_cast<std::uint32_t>(low.items.size()), index, trace);
    }
}

void build_kd_tree(std::span<const Aabb> source, const KdTreeSettings& settings, std::vector<KdTree::Node>& nodes,
                   std::vector<ObjectId>& objects, std::vector<Aabb>& boxes, auto& trace) {
    std::vector<BuildItem> items;
    list_items(source, items);
    nodes.clear();
    if (!items.empty()) {
        build_kd_node(nodes, settings, BuildGroup::of(items), 0, no_node, trace);
    }
    objects.resize(items.size());
    boxes.resize(items.size());
    std::ranges::transform(items, objects.begin(), &BuildItem::id);
    std::ranges::transform(items, boxes.begin(), [](const BuildItem& item) { return item.box.aabb(); });
}

template <class Result, class Recorder>
class KdSearch {
public:
    KdSearch(const KdTree& tree, std::vector<Result>& results, Recorder& trace)
        : nodes_(tree.nodes()), ids_(tree.objects()), boxes_(tree.boxes()), found_(results, trace) {}

    Counters pairs() {
        if (!nodes_.empty()) {
            pairs_within(0);
        }
        return found_.counters;
    }

    Counters region(const Aabb& region) {
        if (!nodes_.empty() && !region.empty()) {
            traverse(0, [&](const Aabb& box) { return overlaps(region, box); }, true);
        }
        return found_.counters;
    }

    Counters cull(const Frustum& frustum, CullMethod method) {
        const auto sees = [&](const Aabb& box) { return frustum.sees(box); };
        if (method == CullMethod::every_leaf) {
            for (std::uint32_t index = 0; index < nodes_.size(); ++index) {
                if (nodes_[index].is_leaf()) {
                    traverse(index, sees, false);
                }
            }
        } else if (!nodes_.empty() && method == CullMethod::hierarchical) {
            cull_hierarchy(0, frustum, all_planes);
        } else if (!nodes_.empty()) {
            traverse(0, sees, method == CullMethod::leaf_objects);
        }
        return found_.counters;
    }

private:
    void take_whole(std::uint32_t index) {
        const KdTree::Node& node = nodes_[index];
        found_.whole(ids_.subspan(node.first, node.count), index, node.bounds, node.depth, node.parent);
    }

    void test_objects(const KdTree::Node& leaf, const auto& passes) {
        for (std::uint32_t i = leaf.first; i < leaf.first + leaf.count; ++i) {
            found_.object(passes(boxes_[i]), ids_[i], boxes_[i]);
        }
    }

    void traverse(std::uint32_t index, const auto& passes, bool tests_objects) {
        const KdTree::Node& node = nodes_[index];
        if (!found_.node(passes(node.bounds), index, node.bounds, node.depth, node.parent)) {
            return;
        }
        if (!node.is_leaf()) {
            traverse(index + 1, passes, tests_objects);
            traverse(node.second_child, passes, tests_objects);
        } else if (tests_objects) {
            test_objects(node, passes);
        } else {
            take_whole(index);
        }
    }

    void cull_hierarchy(std::uint32_t index, const Frustum& frustum, PlaneMask planes) {
        const KdTree::Node& node = nodes_[index];
        const Visibility visibility = frustum.classify(node.bounds, planes);
        if (!found_.node(visibility != Visibility::outside, index, node.bounds, node.depth, node.parent)) {
            return;
        }
        if (visibility == Visibility::inside) {
            take_whole(index);
        } else if (node.is_leaf()) {
            test_objects(node, [&](const Aabb& box) {
                PlaneMask planes_left = planes;
                return frustum.classify(box, planes_left) != Visibility::outside;
            });
        } else {
            cull_hierarchy(index + 1, frustum, planes);
            cull_hierarchy(node.second_child, frustum, planes);
        }
    }

    /// Tests the object in `slot`, which is in `leaf`, against those in the slots from `first` up to `last`.
    void test_pairs(std::uint32_t leaf, std::uint32_t slot, std::uint32_t first, std::uint32_t last) {
        for (std::uint32_t other = first; other < last; ++other) {
            found_.pair(overlaps(boxes_[slot], boxes_[other]), ids_[slot], ids_[other], leaf);
        }
    }

    void pairs_within(std::uint32_t index) {
        const KdTree::Node& node = nodes_[index];
        if (node.is_leaf()) {
            for (std::uint32_t slot = node.first; slot < node.first + node.count; ++slot) {
                test_pairs(index, slot, slot + 1, node.first + node.count);
            }
            return;
        }
        pairs_within(index + 1);
        pairs_within(node.second_child);
        pairs_between(index + 1, node.second_child);
    }

    void pairs_between(std::uint32_t a, std::uint32_t b) {
        ++found_.counters.node_tests;
        if (!overlaps(nodes_[a].bounds, nodes_[b].bounds)) {
            return;
        }
        if (nodes_[a].is_leaf() || (!nodes_[b].is_leaf() && nodes_[b].count > nodes_[a].count)) {
            std::swap(a, b);
        }
        const KdTree::Node& larger = nodes_[a];
        const KdTree::Node& smaller = nodes_[b];
        if (!larger.is_leaf()) {
            pairs_between(a + 1, b);
            pairs_between(larger.second_child, b);
            return;
        }
        for (std::uint32_t slot = larger.first; slot < larger.first + larger.count; ++slot) {
            ++found_.counters.node_tests;
            if (overlaps(boxes_[slot], smaller.bounds)) {
                test_pairs(a, slot, smaller.first, smaller.first + smaller.count);
            }
        }
    }

    std::span<const KdTree::Node> nodes_;
    std::span<const ObjectId> ids_;
    std::span<const Aabb> boxes_;
    QueryResults<Result, Recorder> found_;
};

} // namespace

KdTree::KdTree(const KdTreeSettings& settings)
    : settings_{settings.split, std::max(settings.leaf_size, 1U), std::min(settings.max_depth, max_kd_depth)} {}

void KdTree::build(std::span<const Aabb> boxes, Trace* trace) {
    with_recorder(trace, [&](auto& recorder) { build_kd_tree(boxes, settings_, nodes_, objects_, boxes_, recorder); });
}

Counters KdTree::query_pairs(std::vector<ObjectPair>& pairs, Trace* trace) const {
    return with_recorder(trace, [&](auto& recorder) { return KdSearch(*this, pairs, recorder).pairs(); });
}

Counters KdTree::query_region(const Aabb& region, std::vector<ObjectId>& objects, Trace* trace) const {
    return with_recorder(trace, [&](auto& recorder) { return KdSearch(*this, objects, recorder).region(region); });
}

Counters KdTree::cull(const Frustum& frustum, std::vector<ObjectId>& visible, CullMethod method, Trace* trace) const {
    if (trace == nullptr) {
        return KdSearch(*this, visible, silent).cull(frustum, method);
    }
    const CullRecorder recorder{frustum, *trace};
    return KdSearch(*this, visible, recorder).cull(frustum, method);
}

} // namespace pg
