#include "bench/bullet_mesh.hpp"
#include "bench/contest.hpp"
#include "bench/embree_mesh.hpp"
#include "bench/inputs.hpp"
#include "engine/geometry/bounds.hpp"
#include "engine/spatial/kd_tree.hpp"
#include "engine/spatial/placed_mesh.hpp"
#include "tests/support/meshes.hpp"
#include "tests/support/reference.hpp"

#define GLM_ENABLE_EXPERIMENTAL
#include <fmt/ranges.h>
#include <glm/gtx/intersect.hpp>

namespace pg::bench {
namespace {

/// The bound on the 99th percentile of a sweep's error, and the depth from which a sphere has sunk in.
constexpr double ten_microns = 1e-5;

/// glm has no tree, so it is given every triangle that comes anywhere near the ray.
bool glm_hits(const MeshTree& tree, const Ray& ray) {
    bool hit = false;
    const auto test = [&](TriangleId /*id*/, const Triangle& triangle) {
        Vec2 weights{0};
        float distance = 0;
        hit = hit || (glm::intersectRayTriangle(ray.origin, ray.direction, triangle.a, triangle.b, triangle.c, weights,
                                                distance) &&
                      distance >= 0);
        return hit ? -1 : infinity;
    };
    tree.visit(detail::MovingBox{ray.origin, DVec3(1e-3 * tree.bounding_sphere().radius), ray.direction, infinity},
               test, nullptr);
    return hit;
}

/// First contact by numerical search in double precision. It finds its triangles without the mesh tree.
class ReferenceSweep {
public:
    struct Contact {
        double distance;
        Triangle triangle;
    };

    explicit ReferenceSweep(const Mesh& mesh) : mesh_(mesh) {
        std::vector<Aabb> boxes(mesh.triangles.size());
        for (TriangleId id = 0; id < boxes.size(); ++id) {
            boxes[id] = bounds(mesh.triangle(id));
        }
        boxes_.update(boxes);
    }

    std::optional<Contact> first_contact(const DVec3& start, const DVec3& motion, double radius) {
        constexpr double stride = 0.25;
        const double length = glm::length(motion);
        const DVec3 direction = motion / length;
        std::optional<Contact> first;
        for (int step = 0; step * stride < length && !first; ++step) {
            const DVec3 from = start + direction * (step * stride);
            double reach = std::min(stride, length - step * stride);
            boxes_.find_in(Aabb::around(from + direction * (reach / 2), Vec3(static_cast<float>(radius + stride))),
                           near_);
            for (const ObjectId id : near_) {
                const Triangle triangle = mesh_.triangle(id);
                const auto gap = [&](double way) {
                    return reference::distance(triangle, from + direction * way) - radius;
                };
                // A gap closes no faster than the sphere moves.
                if (const auto way =
                        gap(0) + gap(reach) <= reach ? reference::follow(gap, reach).first : std::nullopt) {
                    reach = *way;
                    first = {step * stride + reach, triangle};
                }
            }
        }
        return first;
    }

private:
    const Mesh& mesh_;
    KdTree boxes_;
    std::vector<ObjectId> near_;
};

struct SweepErrors {
    std::vector<double> errors; ///< Of the sweeps that either side says are stopped.
    std::size_t sunk = 0;

    void add(const Segment& move, float radius, const std::optional<ReferenceSweep::Contact>& truth, float fraction) {
        const DVec3 motion = move.b - move.a;
        if (truth || fraction < 1) {
            errors.push_back(
                std::abs(fraction * glm::length(motion) - (truth ? truth->distance : glm::length(motion))));
        }
        if (truth && fraction * glm::length(motion) > truth->distance + ten_microns) {
            const auto gap = [&](double share) {
                return reference::distance(truth->triangle, DVec3(move.a) + motion * share) - radius;
            };
            sunk += reference::minimise(gap, 0, fraction).value < -ten_microns ? 1 : 0;
        }
    }

    double percentile_99() {
        std::ranges::sort(errors);
        return errors.at(errors.size() * 99 / 100);
    }
};

} // namespace

void escaping_rays(const Referee& referee, const NamedMesh& closed) {
    const MeshTree& tree = closed.tree;
    EmbreeMesh embree(tree.mesh(), RTC_BUILD_QUALITY_MEDIUM, RTC_SCENE_FLAG_NONE);
    EmbreeMesh robust(tree.mesh(), RTC_BUILD_QUALITY_MEDIUM);
    const BulletMesh bullet(tree.mesh());
    Random random(7);
    std::array<int, 5> escaped{};
    const std::size_t count = referee.scaled(1'000'000);
    Vec3 origin{0};
    for (std::size_t i = 0; i < count; ++i) {
        for (bool moves = i % 10'000 == 0; moves; moves = reference::winding_number(tree.mesh(), origin) < 0.5) {
            origin = random.in(tree.bounds());
        }
        const Ray ray = test::ray_at_seam(random, tree.mesh(), origin);
        const std::array hits{tree.raycast(ray).has_value(), embree.raycast(ray) >= 0, robust.raycast(ray) >= 0,
                              glm_hits(tree, ray),
                              bullet.is_hit_by({origin, ray.at(4 * tree.bounding_sphere().radius)})};
        std::ranges::transform(escaped, hits, escaped.begin(),
                               [](int so_far, bool hit) { return so_far + (hit ? 0 : 1); });
    }
    fmt::print("| {} | {} | {} |\n", closed.name, count, fmt::join(escaped, " | "));
    Referee::require_agreement("rays at seams", count - static_cast<std::size_t>(escaped[0]), count);
}

void sweep_errors(const Referee& referee, const NamedMesh& mesh) {
    ReferenceSweep truth(mesh.tree.mesh());
    const BulletMesh bullet(mesh.tree.mesh());
    const std::size_t count = referee.quick ? 2000 : 100'000;
    for (const float radius : {0.4F, 0.02F}) {
        SweepErrors ours;
        SweepErrors theirs;
        for (const bool is_short : {true, false}) {
            for (const Segment& move : sweep_moves(mesh.tree, radius, is_short, count / 2)) {
                const auto contact = truth.first_contact(move.a, move.b - move.a, radius);
                ours.add(
                    move, radius, contact,
                    sweep(Sphere{move.a, radius}, move.b - move.a, mesh.tree).value_or(MeshSweepHit{{1}}).fraction);
                theirs.add(move, radius, contact, bullet.sweep(move, radius));
            }
        }
        fmt::print("| {} | {} | {} | {} | {:.2f} | {} | {:.0f} |\n", mesh.name, radius, count, ours.sunk,
                   ours.percentile_99() * 1e6, theirs.sunk, theirs.percentile_99() * 1e6);
        std::fflush(stdout);
        if (ours.sunk > 0 || ours.percentile_99() > ten_microns) {
            throw std::runtime_error("sweeps sink in, or are more than 10 µm from the reference");
        }
    }
}

} // namespace pg::bench
