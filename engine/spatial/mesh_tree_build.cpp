#include "engine/geometry/bounds.hpp"
#include "engine/spatial/detail/split.hpp"
#include "engine/spatial/mesh_tree.hpp"

namespace pg {
namespace {

using namespace detail;

/// Splits the triangles in two by surface area, again and again, and then gathers that binary tree into wide nodes.
/// A ray enters a node about as often as its area is large, so the gathering makes the sum of those areas least.
class MeshTreeBuilder {
public:
    MeshTreeBuilder(const Mesh& mesh, MeshNodes& tree) : mesh_(mesh), tree_(tree) {
        items_.reserve(mesh.triangles.size());
        for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
            items_.emplace_back(BuildBox::of(bounds(mesh.triangle(id))), id);
        }
        branches_.reserve(items_.size() / 3);
    }

    void build() {
        split(BuildGroup::of(items_), 0);
        tree_.bounds = branches_.front().bounds;
        tree_.leaves.reserve(branches_.size() / 2 + 1);
        add_node(0);
        tree_.nodes.shrink_to_fit();
    }

private:
    /// A subtree of the binary tree. Its first half is the next one.
    struct Branch {
        Aabb bounds;
        std::uint32_t first_item = 0;
        std::uint32_t item_count = 0;
        std::uint32_t second_half = 0;
        /// `cost[n - 1]`: the least sum of the areas of its nodes, if it may take up to n lanes of the node above.
        std::array<float, width - 1> cost{};

        [[nodiscard]] bool is_leaf() const { return item_count <= width; }
    };

    struct Share {
        unsigned first_half_lanes = 1;
        float cost = infinity;
    };

    /// The best way to share out two or more lanes between the halves of a branch.
    [[nodiscard]] Share share(std::uint32_t index, unsigned lanes) const {
        const Branch& first = branches_[index + 1];
        const Branch& second = branches_[branches_[index].second_half];
        Share best;
        for (unsigned taken = 1; taken < lanes; ++taken) {
            const float cost = first.cost[taken - 1] + second.cost[lanes - taken - 1];
            best = {cost < best.cost ? taken : best.first_half_lanes, std::min(cost, best.cost)};
        }
        return best;
    }

    void split(const BuildGroup& group, unsigned depth) {
        const auto index = static_cast<std::uint32_t>(branches_.size());
        branches_.push_back({group.bounds.aabb(), static_cast<std::uint32_t>(group.items.data() - items_.data()),
                             static_cast<std::uint32_t>(group.items.size())});
        if (branches_.back().is_leaf()) {
            return;
        }
        BuildHalves halves = depth < 2 * free_split_depth ? split_by_surface_area(group, width) : BuildHalves{};
        if (!divides(halves)) {
            halves = split_at_median(group, width);
        }
        split(halves.first, depth + 1);
        branches_[index].second_half = static_cast<std::uint32_t>(branches_.size());
        split(halves.second, depth + 1);

        std::array<float, width - 1>& cost = branches_[index].cost;
        cost[0] = group.bounds.half_area() + share(index, width).cost;
        for (unsigned lanes = 2; lanes < width; ++lanes) {
            cost[lanes - 1] = std::min(cost[0], share(index, lanes).cost);
        }
    }

    /// Fills up to `lanes` lanes of `node` with a branch, whole or in parts.
    void gather(std::uint32_t index, unsigned lanes, WideNode& node, unsigned& used) {
        const Branch& branch = branches_[index];
        const Share best = branch.is_leaf() || lanes == 1 ? Share{0} : share(index, lanes);
        if (best.first_half_lanes > 0 && (lanes == width || best.cost <= branch.cost[0])) {
            gather(index + 1, best.first_half_lanes, node, used);
            gather(branch.second_half, lanes - best.first_half_lanes, node, used);
        } else {
            node.boxes.set(used, padded(branch.bounds));
            node.children[used++] = branch.is_leaf() ? add_leaf(branch) : add_node(index);
        }
    }

    NodeRef add_node(std::uint32_t index) {
        const auto ref = static_cast<NodeRef>(tree_.nodes.size());
        tree_.nodes.emplace_back();
        WideNode node;
        unsigned used = 0;
        gather(index, width, node, used);
        tree_.nodes[ref] = node;
        return ref;
    }

    NodeRef add_leaf(const Branch& branch) {
        TrianglePack& pack = tree_.leaves.emplace_back();
        for (unsigned lane = 0; lane < width; ++lane) {
            const bool used = lane < branch.item_count;
            pack.ids[lane] = used ? items_[branch.first_item + lane].id() : unused_lane;
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const Vec3 vertex = used ? mesh_.vertices[mesh_.triangles[pack.ids[lane]][corner]]
                                         : Vec3(std::numeric_limits<float>::quiet_NaN());
                for (int axis = 0; axis < 3; ++axis) {
                    pack.corners[corner][axis][lane] = vertex[axis];
                }
            }
        }
        return static_cast<NodeRef>(tree_.leaves.size() - 1) | leaf_flag;
    }

    const Mesh& mesh_;
    MeshNodes& tree_;
    std::vector<BuildItem> items_;
    std::vector<Branch> branches_;
};

} // namespace

MeshTree::MeshTree(Mesh mesh) : mesh_(std::move(mesh)) {
    if (mesh_.triangles.empty()) {
        tree_.nodes.emplace_back();
        return;
    }
    MeshTreeBuilder(mesh_, tree_).build();
    sphere_ = sphere_about(tree_.bounds.center(), mesh_);
}

std::size_t MeshTree::memory_bytes() const {
    return tree_.nodes.capacity() * sizeof(WideNode) + tree_.leaves.capacity() * sizeof(TrianglePack);
}

} // namespace pg
