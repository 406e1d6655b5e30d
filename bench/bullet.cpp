#include "bench/bullet_mesh.hpp"
#include "bench/contest.hpp"
#include "bench/inputs.hpp"
#include "engine/motion/camera.hpp"
#include "engine/spatial/box_tree.hpp"
#include "engine/spatial/placed_mesh.hpp"

#include <fmt/format.h>

namespace pg::bench {
namespace {

constexpr float sweep_radius = 0.4F;

struct ListVisible : btDbvt::ICollide {
    std::vector<ObjectId> ids;

    void Process(const btDbvtNode* leaf) override { ids.push_back(static_cast<ObjectId>(leaf->dataAsInt)); }
};

std::function<void()> times(std::size_t count, const std::function<void()>& work) {
    return [count, work] {
        for (std::size_t i = 0; i < count; ++i) {
            work();
        }
    };
}

void cull_against_scalar(Referee& referee) {
    const std::vector<Aabb> boxes = still_boxes(100'000);
    const Frustum frustum(view_projection({.far_plane = 283}, 1));
    BoxTree tree;
    BruteForce each;
    std::vector<ObjectId> visible;
    std::vector<ObjectId> expected;
    tree.update(boxes);
    each.update(boxes);
    tree.cull(frustum, visible);
    each.cull(frustum, expected);
    Referee::require_agreement("cull", std::ranges::is_permutation(visible, expected) ? 1 : 0, 1);
    referee.run({"cull", "100k, 1% seen", "scalar", 200, times(200, [&] { tree.cull(frustum, visible); }),
                 times(200, [&] { each.cull(frustum, expected); }), fmt::format("box tree; {} seen", visible.size())});
}

} // namespace

void sweeps(Referee& referee, const NamedMesh& mesh) {
    const BulletMesh bullet(mesh.tree.mesh());
    const PlacedMesh placed(mesh.tree);
    const auto ours = [&](const Segment& move) {
        return sweep(Sphere{move.a, sweep_radius}, move.b - move.a, placed).value_or(MeshSweepHit{{1}}).fraction;
    };
    for (const bool is_short : {true, false}) {
        const std::vector<Segment> moves = sweep_moves(mesh.tree, sweep_radius, is_short, referee.scaled(10'000));
        const auto agrees = [&](const Segment& move) {
            return std::abs(ours(move) - bullet.sweep(move, sweep_radius)) * glm::distance(move.a, move.b) < 0.05F;
        };
        // Bullet's sweep is iterative, and is further out than that on a few grazing contacts.
        Referee::require_agreement("sweep", static_cast<std::size_t>(std::ranges::count_if(moves, agrees)),
                                   moves.size(), 0.98);
        std::vector<float> sink(moves.size());
        referee.run({"sweep", mesh.name + (is_short ? ", short" : ", long"), "bullet", moves.size(),
                     [&] { std::ranges::transform(moves, sink.begin(), ours); },
                     [&] {
                         std::ranges::transform(moves, sink.begin(),
                                                [&](const Segment& move) { return bullet.sweep(move, sweep_radius); });
                     }});
    }
}

void culling(Referee& referee) {
    const std::vector<Aabb> boxes = still_boxes(1'000'000);
    BoxTree tree;
    tree.update(boxes);
    btDbvt dbvt;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        dbvt.insert(btDbvtVolume::FromMM(to_bullet(boxes[i].min), to_bullet(boxes[i].max)), nullptr)->dataAsInt =
            static_cast<int>(i);
    }
    dbvt.optimizeTopDown(16);
    for (const float far_plane : {150.0F, 500.0F}) {
        const Frustum frustum(view_projection({.far_plane = far_plane}, 16.0F / 9));
        std::array<btVector3, 6> normals;
        std::array<btScalar, 6> offsets{};
        for (std::size_t i = 0; i < 6; ++i) {
            normals[i] = to_bullet(frustum.planes[i]);
            offsets[i] = frustum.planes[i].w;
        }
        std::vector<ObjectId> visible;
        ListVisible listed;
        const auto theirs = [&] {
            listed.ids.clear();
            btDbvt::collideKDOP(dbvt.m_root, normals.data(), offsets.data(), 6, listed);
        };
        theirs();
        tree.cull(frustum, visible);
        std::ranges::sort(visible);
        std::ranges::sort(listed.ids);
        Referee::require_agreement("cull", visible == listed.ids ? 1 : 0, 1);
        referee.run({"cull", fmt::format("1M, far {}", far_plane), "bullet", 50,
                     times(50, [&] { tree.cull(frustum, visible); }), times(50, theirs), "box tree"});
    }
    cull_against_scalar(referee);
}

} // namespace pg::bench
