#include "engine/spatial/box_tree.hpp"
#include "engine/spatial/detail/object_tests.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/spatial/box_tree_search.cpp"
#include <hwy/foreach_target.h> // Includes this file again for each instruction set.

#include "engine/spatial/detail/traversal-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

/// Which of eight boxes pass a test and, for each, the planes that its children must still be tested against.
struct Classification {
    LaneMask kept = 0;
    std::array<std::uint8_t, width> undecided{};
};

struct RegionTest {
    const Aabb& region;

    [[nodiscard]] HWY_INLINE LaneMask keep(const BoxPack& boxes, PlaneMask /*undecided*/) const {
        return overlapping_lanes(boxes, region);
    }
    [[nodiscard]] HWY_INLINE Classification classify(const BoxPack& boxes, PlaneMask undecided) const {
        Classification classification{keep(boxes, undecided)};
        classification.undecided.fill(1);
        return classification;
    }
};

struct FrustumTest {
    const Frustum& frustum;

    /// The lanes whose p-vertex is in front of the plane, or with `nearest` their n-vertex. The p-vertex is the corner
    /// farthest along the normal, and the n-vertex is the opposite one. The terms are added in the same order as in
    /// `Frustum`, so the two agree to the last bit.
    [[nodiscard]] HWY_INLINE LaneMask in_front(const BoxPack& boxes, unsigned plane_index, bool nearest) const {
        const Vec4& plane = frustum.planes[plane_index];
        LaneMask result = 0;
        for (unsigned i = 0; i < width; i += vector_size()) {
            const auto term = [&](int axis) HWY_ATTR {
                return hn::Mul(splat(plane[axis]),
                               load(boxes.bounds[(plane[axis] >= 0) != nearest ? axis + 3 : axis], i));
            };
            result |=
                lane_bits(hn::Ge(hn::Add(hn::Add(hn::Add(term(0), term(1)), term(2)), splat(plane.w)), splat(0)), i);
        }
        return result;
    }

    [[nodiscard]] HWY_INLINE LaneMask keep(const BoxPack& boxes, PlaneMask planes) const {
        LaneMask kept = ~LaneMask{0};
        while (planes != 0) {
            kept &= in_front(boxes, pop_lane(planes), false);
        }
        return kept;
    }

    [[nodiscard]] HWY_INLINE Classification classify(const BoxPack& boxes, PlaneMask planes) const {
        Classification classification{keep(boxes, planes)};
        while (planes != 0) {
            const unsigned plane = pop_lane(planes);
            const LaneMask crossing = ~in_front(boxes, plane, true);
            for (unsigned lane = 0; lane < width; ++lane) {
                classification.undecided[lane] |= static_cast<std::uint8_t>((crossing >> lane & 1U) << plane);
            }
        }
        return classification;
    }
};

/// Collects the objects that pass a region test or a frustum test.
template <class Test, class Recorder>
class ObjectSearch {
public:
    ObjectSearch(const BoxNodes& tree, const Test& test, std::vector<ObjectId>& objects, Recorder& trace)
        : tree_(tree), test_(test), objects_(objects), trace_(trace), recorder_(trace, tree.bounds) {
        objects.clear();
    }

    Counters run() {
        search_node(0, all_planes);
        return counters_;
    }

private:
    void search_node(NodeRef ref, PlaneMask undecided) {
        const WideNode& node = tree_.nodes[ref];
        const Classification classification = test_.classify(node.boxes, undecided);
        counters_.node_tests += std::popcount(used_lanes(node));
        recorder_.node(TreeEvent::Kind::node_entered, ref);
        recorder_.children_tested(ref, node, classification.kept);
        for (LaneMask kept = classification.kept; kept != 0;) {
            const unsigned lane = pop_lane(kept);
            const NodeRef child = node.children[lane];
            if (classification.undecided[lane] == 0) {
                const BoxNodes::NodeInfo& info = tree_.info(child);
                recorder_.node(TreeEvent::Kind::node_accepted, child, static_cast<float>(info.count));
                const auto first = tree_.order.begin() + info.first;
                objects_.insert(objects_.end(), first, first + info.count);
            } else if (is_leaf(child)) {
                search_leaf(child, classification.undecided[lane]);
            } else {
                search_node(child, classification.undecided[lane]);
            }
        }
    }

    HWY_INLINE void search_leaf(NodeRef ref, PlaneMask undecided) {
        const WideNode& leaf = tree_.leaves[index_of(ref)];
        LaneMask kept = test_.keep(leaf.boxes, undecided);
        counters_.item_tests += std::popcount(used_lanes(leaf));
        recorder_.node(TreeEvent::Kind::node_entered, ref);
        if constexpr (Recorder::enabled) {
            for (unsigned lane = 0; leaf.uses(lane); ++lane) {
                const auto kind =
                    (kept >> lane & 1U) != 0 ? TreeEvent::Kind::item_accepted : TreeEvent::Kind::item_rejected;
                trace_.record(TreeEvent{kind, leaf.children[lane], leaf.boxes.get(lane)});
            }
        }
        while (kept != 0) {
            objects_.push_back(leaf.children[pop_lane(kept)]);
        }
    }

    const BoxNodes& tree_;
    Test test_;
    std::vector<ObjectId>& objects_;
    Recorder& trace_;
    TraversalRecorder<Recorder> recorder_;
    Counters counters_;
};

// Highway cannot dispatch to templates, so each of these picks its recorder itself.

Counters search_region(const BoxNodes& tree, const Aabb& region, std::vector<ObjectId>& objects, Trace* trace) {
    // An infinite region would overlap even the unused lanes, and an empty one must overlap nothing.
    const RegionTest test{region.empty() ? Aabb{} : region.clipped(tree.bounds)};
    return trace != nullptr ? ObjectSearch(tree, test, objects, *trace).run()
                            : ObjectSearch(tree, test, objects, silent).run();
}

Counters search_frustum(const BoxNodes& tree, const Frustum& frustum, std::vector<ObjectId>& objects, Trace* trace) {
    const FrustumTest test{frustum};
    if (trace == nullptr) {
        return ObjectSearch(tree, test, objects, silent).run();
    }
    const CullRecorder recorder{frustum, *trace};
    return ObjectSearch(tree, test, objects, recorder).run();
}

void objects_near(const BoxNodes& tree, const NearPoint& point, ItemVisitor visitor) {
    const DistanceTest box_test(point);
    traverse<NearestFirst>(arrays_of(tree), box_test, point.limit, TraversalRecorder(silent, tree.bounds),
                           [&](const WideNode& leaf, float limit) HWY_ATTR {
                               visit_lanes(box_test.test(leaf.boxes, limit), leaf.children, limit,
                                           [&](unsigned lane) { return visitor(leaf.children[lane]); });
                               return limit;
                           });
}

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pg {
namespace detail {
namespace {

HWY_EXPORT(search_region);
HWY_EXPORT(search_frustum);
HWY_EXPORT(objects_near);

} // namespace
} // namespace detail

using namespace detail;

Counters BoxTree::query_region(const Aabb& region, std::vector<ObjectId>& objects, Trace* trace) const {
    return HWY_DYNAMIC_DISPATCH(search_region)(tree_, region, objects, trace);
}

Counters BoxTree::cull(const Frustum& frustum, std::vector<ObjectId>& visible, Trace* trace) const {
    return HWY_DYNAMIC_DISPATCH(search_frustum)(tree_, frustum, visible, trace);
}

void BoxTree::visit(const NearPoint& point, ItemVisitor visitor) const {
    HWY_DYNAMIC_DISPATCH(objects_near)(tree_, point, visitor);
}

} // namespace pg
#endif
