#include "bench/contest.hpp"
#include "engine/geometry/random.hpp"
#include "engine/motion/camera.hpp"
#include "engine/spatial/box_tree.hpp"
#include "engine/spatial/placed_mesh.hpp"

#include <btBulletCollisionCommon.h>
#include <fmt/format.h>

namespace pg::bench {
namespace {

constexpr float sweep_radius = 0.4F;

btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }

class BulletMesh {
public:
    explicit BulletMesh(const Mesh& mesh)
        : vertices_(mesh.vertices),
          indices_(mesh.triangles.front().data(), mesh.triangles.front().data() + 3 * mesh.triangles.size()),
          triangles_(static_cast<int>(mesh.triangles.size()), indices_.data(), 3 * sizeof(int),
                     static_cast<int>(vertices_.size()), &vertices_[0].x, sizeof(Vec3)) {
        shape_.setMargin(0);
        object_.setCollisionShape(&shape_);
        world_.addCollisionObject(&object_);
    }

    /// The fraction of the motion, which is 1 for a miss.
    [[nodiscard]] float sweep(const Segment& move) const {
        btCollisionWorld::ClosestConvexResultCallback result(to_bullet(move.a), to_bullet(move.b));
        world_.convexSweepTest(&sphere_, btTransform(btQuaternion::getIdentity(), to_bullet(move.a)),
                               btTransform(btQuaternion::getIdentity(), to_bullet(move.b)), result);
        return result.m_closestHitFraction;
    }

private:
    std::vector<Vec3> vertices_;
    std::vector<int> indices_;
    btTriangleIndexVertexArray triangles_;
    btBvhTriangleMeshShape shape_{&triangles_, true};
    btSphereShape sphere_{sweep_radius};
    btCollisionObject object_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broad_phase_;
    btCollisionWorld world_{&dispatcher_, &broad_phase_, &configuration_};
};

/// Moves that start clear of the mesh, since the two libraries differ by design on those that do not.
std::vector<Segment> sweep_moves(const MeshTree& tree, bool is_short, std::size_t count) {
    Random random(2);
    std::vector<Segment> moves;
    while (moves.size() < count) {
        const Triangle triangle = tree.mesh().triangle(random.below(tree.mesh().triangles.size()));
        const Vec3 start = is_short ? triangle.center() + triangle.normal() * sweep_radius * random.between(1.05F, 1.5F)
                                    : random.in(tree.bounds());
        if (!closest_point(tree, start, sweep_radius)) {
            moves.push_back({start, start + random.direction() * (is_short ? 0.5F : 50)});
        }
    }
    return moves;
}

struct ListVisible : btDbvt::ICollide {
    std::vector<ObjectId> ids;

    void Process(const btDbvtNode* leaf) override { ids.push_back(static_cast<ObjectId>(leaf->dataAsInt)); }
};

std::vector<Aabb> still_boxes(std::size_t count) {
    Random random(3);
    std::vector<Aabb> boxes(count);
    for (Aabb& box : boxes) {
        const Vec3 center = random.within(500);
        box = Aabb::around(center, random.in({Vec3(0.25F), Vec3(0.75F)}));
    }
    return boxes;
}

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
        const std::vector<Segment> moves = sweep_moves(mesh.tree, is_short, referee.scaled(10'000));
        const auto agrees = [&](const Segment& move) {
            return std::abs(ours(move) - bullet.sweep(move)) * glm::distance(move.a, move.b) < 0.05F;
        };
        // Bullet's sweep is iterative, and is further out than that on a few grazing contacts.
        Referee::require_agreement("sweep", static_cast<std::size_t>(std::ranges::count_if(moves, agrees)),
                                   moves.size(), 0.98);
        std::vector<float> sink(moves.size());
        referee.run({"sweep", mesh.name + (is_short ? ", short" : ", long"), "bullet", moves.size(),
                     [&] { std::ranges::transform(moves, sink.begin(), ours); },
                     [&] {
                         std::ranges::transform(moves, sink.begin(),
                                                [&](const Segment& move) { return bullet.sweep(move); });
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
