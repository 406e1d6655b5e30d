#include "app/world/island_markings.hpp"
#include "app/world/island_terrain.hpp"
#include "app/world/level.hpp"
#include "app/world/yard.hpp"
#include "engine/geometry/random.hpp"

namespace pg::app {
namespace {

/// The least distance between scattered props, so that the buggy fits between any two.
constexpr float room_to_pass = 8.5F;

class IslandBuilder {
public:
    IslandBuilder(const Assets& assets, std::uint32_t seed) : assets_(assets), random_(seed) {
        level_.seed = seed;
        level_.geometry.add("the terrain", island::make_terrain(seed), {}, layer::ground);
        level_.dressing = {{island::make_backdrop(seed), Style::plain},
                           {island::make_sea(), Style::water},
                           {island::make_track(level_.ground().mesh()), Style::decal},
                           {island::make_markings(level_.ground()), Style::decal}};
        level_.sea_level = island::sea_level;
        level_.bounds = level_.ground().bounds();
        level_.bounds.max.y += island::headroom;
        level_.fall_height = island::sea_level - 1;
        level_.start = ground_at(island::start).point;
        level_.exhibit.position = {island::exhibit.x, island::level_ground, island::exhibit.y};
        level_.yard.position = {island::yard.x, island::level_ground + 0.05F, island::yard.y};
    }

    Level build() {
        place_landmarks();
        place_targets();
        scatter("a pine", assets_.pine, 52, 0.9F, 1.35F);
        scatter("a tree", assets_.tree, 20, 0.8F, 1.2F);
        scatter("a rock", assets_.rock, 24, 1.2F, 2.3F);
        return std::move(level_);
    }

private:
    [[nodiscard]] RayHit ground_at(Vec2 xz) const { return island::ground_at(level_.ground(), xz); }

    Body& place(std::string name, const SharedVisual& visual, Vec2 xz, float degrees, Vec3 scale = Vec3(1)) {
        taken_.push_back(xz);
        const Transform transform{ground_at(xz).point, glm::angleAxis(glm::radians(degrees), world_up), scale};
        return level_.geometry.add(std::move(name), visual, transform);
    }

    void place_landmarks() {
        Body& bridge = place("the bridge", assets_.bridge, island::bridge, 0);
        bridge.transform.position.y = island::level_ground + 0.06F;
        bridge.layers = layer::ground;
        level_.geometry.add("the yard", yard::make_visual(assets_), level_.yard);
        const auto paving = [](const Triangle& triangle) {
            return triangle.normal().z > 0.5F ? rgb(0xB8B2A6) : rgb(0x9C9282);
        };
        level_.geometry.add("the plaza", make_visual({assets_.cylinder->shape->mesh()}, paving),
                            stage_transform(level_.exhibit.position + world_up * island::plaza_height, 1),
                            layer::ground);
        place("the ramp", assets_.ramp, {-15, 24}, 25).layers = layer::ground;
        place("the arch", assets_.arch, {12.3F, 0.5F}, -8, Vec3(1.45F)).transform.position.y -= 0.4F;
        place("a wall", assets_.wall, {-17, 3}, 20);
        place("a wall", assets_.wall, {-24, 8}, 55);
        place("a wall", assets_.wall, {23, 8}, -35);
        place("a crate", assets_.crate, {-9.5F, 19}, 20);
        place("a crate", assets_.crate, {15, 14}, 10);
        place("a crate", assets_.crate, {16.8F, 14.6F}, 40, Vec3(0.85F));
        place("a rock", assets_.rock, {9.5F, 23}, 70, {1.7F, 1.9F, 1.4F});
        place("a rock", assets_.rock, {-4, -3}, 10, {2.6F, 2.4F, 2});
    }

    void place_targets() {
        const auto add = [&](Vec2 xz, float height, Vec3 travel) {
            taken_.push_back(xz);
            level_.targets.push_back({ground_at(xz).point + world_up * height, travel});
        };
        for (const Vec2 xz : {Vec2(-3.5F, 15), Vec2(6.5F, 17), Vec2(-10, 9), Vec2(3, 4), Vec2(21, -28), Vec2(-26, 2)}) {
            add(xz, target_height, Vec3(0));
        }
        add({-6, -10}, 9.5F, {11, 0, 0});
        add({25, -3}, 7, {0, 2, 6});
    }

    /// The shelf between the gully and the cliff is too narrow to share with a tree.
    static bool has_room_behind_gully(Vec2 xz) { return xz.y > -22 || xz.y < -40 || xz.x < -45; }

    [[nodiscard]] bool is_free(Vec2 xz) const {
        const RayHit ground = ground_at(xz);
        const bool on_the_range = glm::length((xz - Vec2(0, 22)) / Vec2(24, 32)) < 1;
        return ground.normal.y > 0.88F && ground.point.y > -2 && !on_the_range &&
               island::distance_to_track(xz) > 6.5F && has_room_behind_gully(xz) && island::distance_to_yard(xz) > 6 &&
               glm::distance(xz, island::exhibit) > 19 &&
               std::ranges::none_of(taken_, [&](Vec2 other) { return glm::distance(xz, other) < room_to_pass; });
    }

    void scatter(const std::string& name, const SharedVisual& visual, int count, float min_scale, float max_scale) {
        for (int tries = 60 * count; count > 0 && tries > 0; --tries) {
            if (const Vec2 xz(random_.within(island::half_width - 8)); is_free(xz)) {
                const float size = random_.between(min_scale, max_scale);
                const float stretch = random_.between(0.9F, 1.2F);
                place(name, visual, xz, random_.between(0, 360), {size, size * stretch, size});
                --count;
            }
        }
    }

    const Assets& assets_;
    Random random_;
    Level level_;
    std::vector<Vec2> taken_;
};

} // namespace

Level island_level(const Assets& assets, std::uint32_t seed) { return IslandBuilder(assets, seed).build(); }

} // namespace pg::app
