#include "app/world/level.hpp"
#include "engine/geometry/bounds.hpp"
#include "engine/geometry/random.hpp"
#include "engine/motion/orientation.hpp"
#include "engine/spatial/placed_mesh.hpp"

namespace pg::app {
namespace {

/// A level this far across, corner to corner, gets a buggy at full size.
constexpr float full_size_diagonal = 220;
constexpr float walkable_up = 0.85F;
constexpr int directions = 16;

Color clay_color(const Triangle& triangle, const Aabb& bounds, Random& random) {
    const float height =
        (triangle.center().y - bounds.min.y) / std::max(bounds.size().y, 0.1F * max_abs(bounds.size()) + 1e-30F);
    const Color floor = glm::mix(rgb(0x8FAE6E), rgb(0xD3C58E), height);
    const Color color = glm::mix(rgb(0xC2A98C), floor, glm::smoothstep(0.6F, 0.85F, triangle.normal().y));
    return {Vec3(color) * random.between(0.975F, 1.025F), 1};
}

/// Finds room for the game on a mesh that it knows nothing about, by asking it with rays and spheres.
class Surveyor {
public:
    Surveyor(Level& level, Random& random)
        : level_(level), mesh_(level.ground()), unit_(level.scale), random_(random) {}

    void place_everything() {
        // Upward faces first; a file that is wound the other way, or is all slopes, makes do with less.
        for (const auto& [sign, least_up] : {std::pair(1.0F, walkable_up), {-1.0F, walkable_up}, {1.0F, 0.6F}}) {
            if (spots_.empty()) {
                find_spots(sign, least_up);
            }
        }
        place_start();
        place_targets();
    }

private:
    void find_spots(float sign, float least_up) {
        std::vector<TriangleId> floors;
        std::vector<double> area_so_far{0};
        for (TriangleId id = 0; id < mesh_.mesh().triangle_count(); ++id) {
            if (const Triangle triangle = mesh_.mesh().triangle(id);
                sign * triangle.normal().y >= least_up && triangle.area() > 0) {
                floors.push_back(id);
                area_so_far.push_back(area_so_far.back() + triangle.area());
            }
        }
        for (int tries = 0; tries < 3000 && !floors.empty(); ++tries) {
            const auto chosen =
                std::ranges::upper_bound(area_so_far, random_.unit() * area_so_far.back()) - area_so_far.begin() - 1;
            const Triangle triangle = mesh_.mesh().triangle(floors[static_cast<std::size_t>(chosen)]);
            const float along = std::sqrt(random_.unit());
            const Vec3 spot = glm::mix(triangle.a, glm::mix(triangle.b, triangle.c, random_.unit()), along);
            if (has_room(spot)) {
                spots_.push_back(spot);
            }
        }
    }

    [[nodiscard]] Vec3 above(Vec3 point, float height) const { return point + world_up * height * unit_; }

    [[nodiscard]] bool has_floor(Vec3 point, float within) const {
        return mesh_.raycast_any({above(point, within), -world_up, 2 * within * unit_});
    }

    [[nodiscard]] bool has_room(Vec3 spot) const {
        const auto supported = [&](Vec3 side) { return has_floor(spot + side * 1.4F * unit_, 0.9F); };
        return !closest_point(mesh_, above(spot, 2.4F), 1.7F * unit_) &&
               !mesh_.raycast_any({above(spot, 0.05F), world_up, 2.4F * unit_}) &&
               std::ranges::all_of(std::array{world_right, -world_right, world_forward, -world_forward}, supported);
    }

    /// How many units the buggy could drive straight ahead, up to 30.
    [[nodiscard]] float run_from(Vec3 spot, float heading) const {
        constexpr float stride = 3;
        float run = 0;
        for (; run < 30; run += stride) {
            const Ray ahead{above(spot, 1.5F), direction_of(heading), stride * unit_};
            const auto floor = mesh_.raycast({ahead.at(ahead.max_distance), -world_up, 3 * unit_});
            if (!floor || floor->normal.y < walkable_up || mesh_.raycast_any(ahead)) {
                break;
            }
            spot = floor->point;
        }
        return run;
    }

    [[nodiscard]] bool in_sight(Vec3 from, Vec3 to) const { return !mesh_.raycast_any(ray_along({from, to})); }

    void place_start() {
        level_.start = {level_.bounds.center().x, level_.bounds.max.y, level_.bounds.center().z};
        float best = -infinity;
        for (const Vec3 spot : std::span(spots_).first(std::min<std::size_t>(spots_.size(), 250))) {
            std::array<float, directions> runs{};
            float openness = -glm::length(horizontal(spot - level_.bounds.center())) / unit_;
            for (int i = 0; i < directions; ++i) {
                runs[i] = run_from(spot, 2 * pi * static_cast<float>(i) / directions);
                openness += runs[i] / 2;
            }
            for (int i = 0; i < directions; ++i) {
                const float heading = 2 * pi * static_cast<float>(i) / directions;
                const float ahead = 2 * runs[i] + runs[(i + 1) % directions] + runs[(i + directions - 1) % directions];
                const bool camera_fits =
                    in_sight(above(spot, 2.5F), above(spot, 7) - direction_of(heading) * 12.0F * unit_);
                if (const float score = openness + 3 * ahead + (camera_fits ? 150.0F : 0.0F); score > best) {
                    best = score;
                    level_.start = spot;
                    level_.start_heading = std::remainder(heading, 2 * pi);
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
            if (level_.targets.size() < up_to && glm::distance(spot, level_.start) > 9 * unit_ &&
                std::ranges::none_of(level_.targets, is_near) && suits(center)) {
                level_.targets.push_back({center});
            }
        }
    }

    void place_targets() {
        const Vec3 gun = above(level_.start, 1.9F);
        const Vec3 ahead = direction_of(level_.start_heading);
        const auto can_be_shot = [&](Vec3 center) {
            return glm::distance(gun, center) < 36 * unit_ && in_sight(gun, above(center, -0.8F)) &&
                   in_sight(gun, center);
        };
        const auto is_ahead = [&](Vec3 center) {
            const Vec3 direction = glm::normalize(center - gun);
            const auto lines_up = [&](const TargetSpot& other) {
                return glm::dot(glm::normalize(other.center - gun), direction) > 0.985F;
            };
            return glm::dot(direction, ahead) > 0.8F && can_be_shot(center) &&
                   std::ranges::none_of(level_.targets, lines_up);
        };
        add_targets(4, is_ahead);
        if (level_.targets.empty()) {
            level_.targets.push_back({above(gun, 0.6F) + ahead * 9.0F * unit_});
        }
        add_targets(6, [](Vec3 /*center*/) { return true; });

        const std::size_t standing = level_.targets.size();
        const Vec3 swing = glm::cross(ahead, world_up) * 4.0F * unit_;
        add_targets(standing + 2, [&](Vec3 center) {
            return !sweep(Sphere{above(center, 1) - swing, 1.5F * unit_}, 2.0F * swing, mesh_);
        });
        for (TargetSpot& moving : std::span(level_.targets).subspan(standing)) {
            moving = {above(moving.center, 1), swing};
        }
    }

    Level& level_;
    const MeshTree& mesh_;
    float unit_;
    Random& random_;
    std::vector<Vec3> spots_;
};

} // namespace

Level level_from(Model model, std::uint32_t seed) {
    Level level{.seed = seed, .health = health_report(model, survey(model.mesh)), .bounds = bounds(model.mesh)};
    Random random(seed);
    level.props.push_back(
        {"the level",
         make_visual(std::move(model),
                     [&](const Triangle& triangle) { return clay_color(triangle, level.bounds, random); }),
         {},
         layer::ground});
    if (level.size() == 0) {
        level.bounds = level.bounds.expanded(1);
    }
    // A large level is still in metres, so the buggy grows only once it would be a speck.
    const float relative_size = level.size() / full_size_diagonal;
    level.scale = relative_size <= 1 ? relative_size : std::max(1.0F, relative_size / 5);
    level.fall_height = level.bounds.min.y - 15 * level.scale;
    Surveyor(level, random).place_everything();

    const Vec3 center = level.bounds.center();
    level.exhibit = {{center.x, level.bounds.max.y + level.scale, center.z}, no_rotation, Vec3(level.scale)};
    level.yard = {{level.bounds.max.x + 26 * level.scale, level.start.y, center.z}, no_rotation, Vec3(level.scale)};
    return level;
}

Level level_from(std::span<const Shape> shapes, std::uint32_t seed) {
    Scene scene;
    Aabb extent;
    for (const Shape& shape : shapes) {
        extent.add(scene.bounds(scene.add({shape})));
    }
    extent = extent.empty() || max_abs(extent.size()) == 0 ? Aabb{Vec3(-1), Vec3(1)} : extent;
    const float size = max_abs(extent.size());
    Aabb floor = extent.expanded(3 * size);
    floor.max.y = extent.min.y - size / 2;
    floor.min.y = floor.max.y - size / 10;

    Level level = level_from(Model{box_mesh(floor)}, seed);
    level.props.front().name = "the floor";
    level.props.front().layers = layer::props;
    level.query_layers = layer::ground;
    level.bounds.add(extent);
    for (const Shape& shape : shapes) {
        Prop& prop = level.props.emplace_back(
            Prop{"shape " + std::to_string(level.props.size() - 1), nullptr, {}, layer::ground, shape});
        if (const auto* mesh = std::get_if<SharedMesh>(&shape)) {
            prop.visual = make_visual({(*mesh)->mesh()}, [](const Triangle& /*triangle*/) { return shape_color; });
            prop.shape.reset();
        }
    }
    return level;
}

Loaded<Level> open_level(const std::filesystem::path& file, const ImportSettings& import, std::uint32_t seed,
                         LoadProgress* progress) {
    return load_level(file, import, progress).map([&](Model model) {
        Level level = level_from(std::move(model), seed);
        std::error_code ignored;
        level.file = std::filesystem::absolute(file, ignored).lexically_normal();
        level.import = import;
        return level;
    });
}

} // namespace pg::app
