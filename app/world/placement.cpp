#include "app/world/placement.hpp"

#include "engine/geometry/bounds.hpp"
#include "engine/geometry/random.hpp"
#include "engine/motion/orientation.hpp"
#include "engine/spatial/placed_mesh.hpp"
#include "engine/survey/built_area.hpp"
#include "engine/survey/main_floor.hpp"
#include "engine/survey/ray_cost.hpp"

#include <numbers>

namespace pg::app {
namespace {

/// A level this far across, corner to corner, gets a buggy at full size.
constexpr float full_size_diagonal = 220;
constexpr float walkable_up = 0.85F;
constexpr int heading_count = 16;
constexpr int max_tries = 3000;
constexpr float landmarks_wanted = 200;

bool is_within(const Scene& scene, Vec3 point, float reach) { return scene.closest_point(point, reach).has_value(); }
bool is_within(const MeshTree& mesh, Vec3 point, float reach) { return closest_point(mesh, point, reach).has_value(); }
bool is_blocked(const Scene& scene, const Sphere& sphere, Vec3 motion) {
    return scene.sweep(sphere, motion).has_value();
}
bool is_blocked(const MeshTree& mesh, const Sphere& sphere, Vec3 motion) {
    return sweep(sphere, motion, mesh).has_value();
}

/// The search for a floor casts a ray from each surface to the next. An ordinary level has a few, one above another.
float search_effort(const Scene& scene, const Aabb& bounds) {
    constexpr float usual_surfaces = 4;
    const RayCost cost = measure_ray_cost(scene, bounds);
    return cost.affordable_effort(std::clamp<float>(cost.surfaces, usual_surfaces, max_surfaces_per_column) /
                                  usual_surfaces);
}

GamePlacement sized_for(const Aabb& bounds) {
    GamePlacement game{glm::length(bounds.size()) > 0 ? bounds : bounds.expanded(1)};
    // A large level is probably still in metres, so the buggy grows only once it would be too small to see.
    const float relative_size = glm::length(game.bounds.size()) / full_size_diagonal;
    game.scale = relative_size <= 1 ? relative_size : std::max(1.0F, relative_size / 5);
    return game;
}

/// Chooses the start and the targets from candidate spots, by testing them with rays and spheres. Version 1 cases,
/// whose ground is a `MeshTree`, depend on every number here.
template <class Ground>
class PlacementSearch {
public:
    PlacementSearch(const Ground& ground, const GamePlacement& sized, std::vector<Vec3> spots = {})
        : game_(sized), ground_(ground), unit_(sized.scale), spots_(std::move(spots)) {}

    [[nodiscard]] bool has_room(Vec3 spot) const {
        const auto supported = [&](Vec3 side) { return has_floor(spot + side * 1.4F * unit_, 0.9F); };
        return !is_within(ground_, above(spot, 2.4F), 1.7F * unit_) &&
               !ground_.raycast_any({above(spot, 0.05F), world_up, 2.4F * unit_}) &&
               std::ranges::all_of(std::array{world_right, -world_right, world_forward, -world_forward}, supported) &&
               (!is_careful || holds_the_wheels(spot));
    }

    void offer(Vec3 spot) {
        if (has_room(spot)) {
            spots_.push_back(spot);
        }
    }
    [[nodiscard]] std::size_t spot_count() const { return spots_.size(); }
    /// Makes the start prefer a view of these points.
    void look_for(std::vector<Vec3> landmarks) { landmarks_ = std::move(landmarks); }

    GamePlacement finish(float effort = 1) && {
        place_start(static_cast<std::size_t>(std::ceil(250 * effort)));
        place_targets();
        const auto has_roof = [this](Vec3 point) { return ground_.raycast_any({point, world_up}); };
        game_.is_indoors =
            has_roof(above(game_.start, 1)) && std::ranges::all_of(game_.targets, has_roof, &TargetSpot::center);
        return std::move(game_);
    }

private:
    /// Otherwise it is the search of version 1, which took the buggy and the camera for points, and any surface for a
    /// floor.
    static constexpr bool is_careful = std::is_same_v<Ground, Scene>;

    [[nodiscard]] bool holds_the_wheels(Vec3 spot) const {
        return std::ranges::all_of(std::array{0, 1, 2, 3, 4, 5}, [&](int side) {
            const Vec3 wheel = spot + direction_of(pi / 3 * static_cast<float>(side)) * 1.3F * unit_;
            const auto floor = ground_.raycast({above(wheel, 0.9F), -world_up, 1.8F * unit_});
            return floor && floor->normal.y >= walkable_up;
        });
    }

    [[nodiscard]] bool is_clear(Vec3 from, Vec3 to, float radius) const {
        return !is_careful || !is_blocked(ground_, Sphere{from, radius * unit_}, to - from);
    }

    [[nodiscard]] Vec3 above(Vec3 point, float height) const { return point + world_up * height * unit_; }

    [[nodiscard]] bool has_floor(Vec3 point, float within) const {
        return ground_.raycast_any({above(point, within), -world_up, 2 * within * unit_});
    }

    /// How many units the buggy could drive straight ahead, up to 30.
    [[nodiscard]] float run_from(Vec3 spot, float heading) const {
        constexpr float stride = 3;
        float run = 0;
        for (; run < 30; run += stride) {
            const Ray ahead{above(spot, 1.5F), direction_of(heading), stride * unit_};
            const auto floor = ground_.raycast({ahead.at(ahead.max_distance), -world_up, 3 * unit_});
            if (!floor || floor->normal.y < walkable_up || ground_.raycast_any(ahead) ||
                !is_clear(above(spot, 2), above(floor->point, 2), 1.3F)) {
                break;
            }
            spot = floor->point;
        }
        return run;
    }

    [[nodiscard]] bool in_sight(Vec3 from, Vec3 to) const { return !ground_.raycast_any(ray_along({from, to})); }

    using ByHeading = std::array<float, heading_count>;

    /// How much of the level the camera would show, with near landmarks counting for more.
    [[nodiscard]] ByHeading views_from(Vec3 spot) const {
        const float near_enough = 0.25F * glm::length(game_.bounds.size());
        const Vec3 eye = above(spot, 3);
        ByHeading views{};
        for (const Vec3 point : landmarks_) {
            const Vec3 way = point - eye;
            // One that is close by fills the view, and shows nothing of the rest.
            if (glm::length(way) < 12 * unit_ || !in_sight(eye, point - way * 0.06F)) {
                continue;
            }
            for (int i = 0; i < heading_count; ++i) {
                const float along =
                    glm::dot(glm::normalize(way), direction_of(2 * pi * static_cast<float>(i) / heading_count));
                views[i] += glm::smoothstep(0.75F, 0.95F, along) / (1 + length_squared(way / near_enough));
            }
        }
        return views;
    }

    /// About where the chase camera is.
    [[nodiscard]] Vec3 camera_for(Vec3 spot, float heading) const {
        return above(spot, 4.3F) - direction_of(heading) * 10.7F * unit_;
    }

    /// A view counts as far as the buggy can drive into it, and less if a wall close by hides one side of it.
    [[nodiscard]] float view_score(Vec3 spot, float heading, float run, float share_seen) const {
        if (!is_careful) {
            return 0;
        }
        const Vec3 camera = camera_for(spot, heading);
        float score = 500 * share_seen * run / 30;
        for (const float side : {-0.5F, 0.5F}) {
            score += in_sight(camera, camera + direction_of(heading + side) * 20.0F * unit_) ? 100.0F : 0.0F;
        }
        return score;
    }

    void place_start(std::size_t max_spots) {
        const std::span<const Vec3> spots = std::span(spots_).first(std::min(spots_.size(), max_spots));
        std::vector<ByHeading> views;
        float best_view = 1;
        for (const Vec3 spot : spots) {
            best_view = std::max(best_view, std::ranges::max(views.emplace_back(views_from(spot))));
        }
        auto view = views.begin();
        game_.start = {game_.bounds.center().x, game_.bounds.max.y, game_.bounds.center().z};
        float best = -infinity;
        for (const Vec3 spot : spots) {
            const ByHeading& seen = *view++;
            ByHeading runs{};
            float openness = -glm::length(horizontal(spot - game_.bounds.center())) / unit_;
            for (int i = 0; i < heading_count; ++i) {
                runs[i] = run_from(spot, 2 * pi * static_cast<float>(i) / heading_count);
                openness += runs[i] / 2;
            }
            for (int i = 0; i < heading_count; ++i) {
                const float heading = 2 * pi * static_cast<float>(i) / heading_count;
                const float ahead =
                    2 * runs[i] + runs[(i + 1) % heading_count] + runs[(i + heading_count - 1) % heading_count];
                const Vec3 camera = above(spot, 7) - direction_of(heading) * 12.0F * unit_;
                const bool camera_fits = in_sight(above(spot, 2.5F), camera) && is_clear(above(spot, 2.5F), camera, 1);
                if (const float score = openness + 3 * ahead + (camera_fits ? 150.0F : 0.0F) +
                                        view_score(spot, heading, runs[i], seen[i] / best_view);
                    score > best) {
                    best = score;
                    game_.start = spot;
                    game_.start_heading = std::remainder(heading, 2 * pi);
                }
            }
        }
    }

    void add_targets(std::size_t up_to, auto suits) {
        for (const Vec3 spot : spots_) {
            const Vec3 center = above(spot, 2.5F);
            const auto is_near = [&](const TargetSpot& other) {
                return glm::distance(other.center, center) < 6 * unit_;
            };
            if (game_.targets.size() < up_to && glm::distance(spot, game_.start) > 9 * unit_ &&
                std::ranges::none_of(game_.targets, is_near) && suits(center)) {
                game_.targets.push_back({center});
            }
        }
    }

    void place_targets() {
        const Vec3 gun = above(game_.start, 1.9F);
        const Vec3 ahead = direction_of(game_.start_heading);
        const auto can_be_shot = [&](Vec3 center) {
            return glm::distance(gun, center) < 36 * unit_ && in_sight(gun, above(center, -0.8F)) &&
                   in_sight(gun, center);
        };
        const auto is_ahead = [&](Vec3 center) {
            const Vec3 direction = glm::normalize(center - gun);
            const auto lines_up = [&](const TargetSpot& other) {
                return glm::dot(glm::normalize(other.center - gun), direction) > 0.985F;
            };
            const Vec3 camera = camera_for(game_.start, game_.start_heading);
            const auto is_shown = [&] {
                return glm::dot(glm::normalize(center - camera), ahead) > 0.9F && in_sight(camera, center);
            };
            return glm::dot(direction, ahead) > 0.8F && can_be_shot(center) && (!is_careful || is_shown()) &&
                   std::ranges::none_of(game_.targets, lines_up);
        };
        add_targets(4, is_ahead);
        if (game_.targets.empty()) {
            game_.targets.push_back({above(gun, 0.6F) + ahead * 9.0F * unit_});
        }
        add_targets(6, [](Vec3 /*center*/) { return true; });

        const std::size_t standing = game_.targets.size();
        const Vec3 swing = glm::cross(ahead, world_up) * 4.0F * unit_;
        add_targets(standing + 2, [&](Vec3 center) {
            return !is_blocked(ground_, Sphere{above(center, 1) - swing, 1.5F * unit_}, 2.0F * swing);
        });
        for (TargetSpot& moving : std::span(game_.targets).subspan(standing)) {
            moving = {above(moving.center, 1), swing};
        }
    }

    GamePlacement game_;
    const Ground& ground_;
    float unit_;
    std::vector<Vec3> spots_;
    std::vector<Vec3> landmarks_;
};

/// Offers uniformly random points on the faces whose normal has a y, times `sign`, of at least `min_normal_y` (Osada et
/// al., "Shape Distributions", 2002).
void offer_faces(const Mesh& mesh, float sign, float min_normal_y, Random& random, PlacementSearch<MeshTree>& search) {
    std::vector<TriangleId> floors;
    std::vector<double> area_so_far{0};
    for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
        if (const Triangle triangle = mesh.triangle(id);
            sign * triangle.normal().y >= min_normal_y && triangle.area() > 0) {
            floors.push_back(id);
            area_so_far.push_back(area_so_far.back() + triangle.area());
        }
    }
    for (int tries = 0; tries < max_tries && !floors.empty(); ++tries) {
        const auto chosen =
            std::ranges::upper_bound(area_so_far, random.unit() * area_so_far.back()) - area_so_far.begin() - 1;
        const Triangle triangle = mesh.triangle(floors[static_cast<std::size_t>(chosen)]);
        const float along = std::sqrt(random.unit());
        search.offer(glm::mix(triangle.a, glm::mix(triangle.b, triangle.c, random.unit()), along));
    }
}

/// A floor, and the size of game that it has room for.
struct FloorChoice {
    GamePlacement sized;
    std::vector<Vec3> floor{};
    std::vector<Vec3> spots{};
    bool has_room = false;

    [[nodiscard]] float enclosure(const Scene& scene) const { return enclosure_of(scene, floor, 2 * sized.scale); }
};

/// Where the floor has hardly any room, the buggy shrinks.
FloorChoice choose_floor(const Scene& scene, GamePlacement sized, Floors floors, float effort, std::uint32_t seed) {
    const auto tries_allowed = static_cast<std::size_t>(effort * max_tries);
    for (int halvings = 0;; ++halvings, sized.scale /= 2) {
        FloorChoice choice{sized, main_floor(scene, sized.bounds, sized.scale, effort, floors)};
        const PlacementSearch search(scene, sized);
        Random random(seed);
        for (std::size_t tries = 0; tries < tries_allowed && !choice.floor.empty(); ++tries) {
            if (const Vec3 spot = choice.floor[random.below(choice.floor.size())]; search.has_room(spot)) {
                choice.spots.push_back(spot);
            }
        }
        choice.has_room = !choice.floor.empty() && choice.spots.size() >= tries_allowed / 20;
        // Under a roof, there may be no floor until the buggy is low enough.
        if (choice.has_room || (choice.floor.empty() && floors == Floors::all) || halvings == 3) {
            return choice;
        }
    }
}

/// The rooms under a floor from which there is nothing to see, if there are any. A cellar under a field is too small.
std::optional<FloorChoice> rooms_under(const Scene& scene, const FloorChoice& top, const GamePlacement& sized,
                                       float effort, std::uint32_t seed) {
    constexpr float bare = 0.25F;
    constexpr float walled_in = 0.8F;
    constexpr std::size_t samples = 200;
    if (top.floor.empty() || top.enclosure(scene) > bare) {
        return std::nullopt;
    }
    std::size_t over_floors = 0;
    for (std::size_t i = 0; i < samples; ++i) {
        const Vec3 below = top.floor[i * top.floor.size() / samples] - world_up * 0.3F * top.sized.scale;
        const std::optional<RayHit> hit = scene.raycast({below, -world_up}, {}, Sides::front);
        over_floors += hit && hit->normal.y >= walkable_up ? 1 : 0;
    }
    if (over_floors < samples / 8) {
        return std::nullopt;
    }
    FloorChoice rooms = choose_floor(scene, sized, Floors::covered, effort, seed);
    return rooms.has_room && rooms.enclosure(scene) >= walled_in ? std::optional(std::move(rooms)) : std::nullopt;
}

} // namespace

GamePlacement place_game(const Scene& scene, const Aabb& bounds, std::uint32_t seed) {
    const GamePlacement sized = sized_for(built_area(scene, bounds, full_size_diagonal / std::numbers::sqrt2_v<float>));
    const float effort = search_effort(scene, sized.bounds);
    const FloorChoice top = choose_floor(scene, sized, Floors::all, effort, seed);
    const FloorChoice chosen = rooms_under(scene, top, sized, effort, seed).value_or(top);
    PlacementSearch search(scene, chosen.sized, chosen.spots);
    search.look_for(landmark_points(scene, sized.bounds, static_cast<std::size_t>(effort * landmarks_wanted) + 1));
    return std::move(search).finish(effort);
}

GamePlacement place_game_on_mesh(const MeshTree& mesh, std::uint32_t seed, std::size_t uncolored_triangles) {
    Random random(seed);
    for (std::size_t i = 0; i < uncolored_triangles; ++i) {
        random.unit();
    }
    PlacementSearch search(mesh, sized_for(bounds(mesh.mesh())));
    // Faces that point up are tried first, then those of a file that is wound the other way, then steeper slopes.
    for (const auto& [sign, min_normal_y] : {std::pair(1.0F, walkable_up), {-1.0F, walkable_up}, {1.0F, 0.6F}}) {
        if (search.spot_count() == 0) {
            offer_faces(mesh.mesh(), sign, min_normal_y, random, search);
        }
    }
    return std::move(search).finish();
}

} // namespace pg::app
