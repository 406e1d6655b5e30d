#pragma once

#include "engine/bake/bake.hpp"
#include "engine/crowd/crowd.hpp"
#include "engine/geometry/random.hpp"

// Levels with trips through them. Seed 0 gives the plain scene, and any other turns, moves and varies it.

namespace pg::test {

struct Trip {
    CrowdAgent agent;
    std::optional<Vec3> goal;
};

class CrowdScene {
public:
    explicit CrowdScene(std::uint32_t seed) : random(seed), is_varied_(seed != 0) {
        if (is_varied_) {
            placement_ = {horizontal(random.within(200)), glm::angleAxis(random.between(0, 2 * pi), world_up)};
        }
    }

    [[nodiscard]] Vec3 placed(Vec3 point) const { return placement_.to_world(point); }
    /// Exactly `plain` for seed 0.
    float vary(float plain, float low, float high) { return is_varied_ ? random.between(low, high) : plain; }

    BodyId box(Vec3 low, Vec3 high) { return scene.add({Aabb{low, high}, placement_}); }
    void floor(float half_x, float half_z) { box({-half_x, -1, -half_z}, {half_x, 0, half_z}); }
    BodyId wall(float x0, float z0, float x1, float z1) { return box({x0, 0, z0}, {x1, 3, z1}); }
    /// Across the whole floor, from `x0` to `x1`, with an opening of that width at `z`.
    void partition(float x0, float x1, float width, float z = 0) {
        wall(x0, -30, x1, z - width / 2);
        wall(x0, z + width / 2, x1, 30);
    }

    void trip(Vec3 from, Vec3 to) { trips.push_back({{placed(from)}, placed(to)}); }
    /// Places in a box, at least a metre from each other and from those in `taken`, to which they are added.
    std::vector<Vec3> scatter(int count, const Aabb& box, std::vector<Vec3>& taken) {
        std::vector<Vec3> places;
        while (std::ssize(places) < count) {
            const Vec3 place = random.in(box);
            if (std::ranges::none_of(taken, [&](Vec3 other) { return glm::distance(place, other) < 1; })) {
                taken.push_back(places.emplace_back(place));
            }
        }
        return places;
    }
    void stream(int count, const Aabb& from, const Aabb& to) {
        const std::vector<Vec3> starts = scatter(count, from, starts_);
        const std::vector<Vec3> goals = scatter(count, to, goals_);
        for (std::size_t index = 0; index < starts.size(); ++index) {
            trip(starts[index], goals[index]);
        }
    }
    /// As many each way, between two areas that begin `inner` metres either side of the origin.
    void counterflow(int count, float inner) {
        const Aabb west{{-inner - 7, 0, -4}, {-inner, 0, 4}};
        const Aabb east{{inner, 0, -4}, {inner + 7, 0, 4}};
        stream(count, west, east);
        stream(count, east, west);
    }

    Random random;
    Scene scene;
    BakeSettings bake_settings;
    std::vector<Trip> trips;

private:
    bool is_varied_;
    Transform placement_;
    std::vector<Vec3> starts_;
    std::vector<Vec3> goals_;
};

inline CrowdScene passage_scene(std::uint32_t seed, int each_way, float width, float length) {
    CrowdScene level(seed);
    level.floor(length / 2 + 11, 6);
    level.partition(-length / 2, length / 2, width, level.vary(0, -3, 3));
    level.counterflow(each_way, length / 2 + level.vary(2, 0.6F, 3));
    return level;
}

inline CrowdScene door_scene(std::uint32_t seed) { return passage_scene(seed, 15, 1, 0.3F); }
inline CrowdScene two_way_scene(std::uint32_t seed) { return passage_scene(seed, 20, 1.3F, 5); }

/// They start inside the passage, so neither can wait for the other.
inline CrowdScene meeting_scene(std::uint32_t seed) {
    CrowdScene level(seed);
    level.floor(10, 6);
    level.partition(-4, 4, 1.1F);
    level.trip({level.vary(-3, -6, -0.5F), 0, 0}, {level.vary(7, 5, 9), 0, level.vary(0, -2, 2)});
    level.trip({level.vary(3, 0.5F, 6), 0, 0}, {level.vary(-7, -9, -5), 0, level.vary(0, -2, 2)});
    return level;
}

inline CrowdScene circle_scene(std::uint32_t seed) {
    CrowdScene level(seed);
    level.floor(16, 16);
    for (int index = 0; index < 60; ++index) {
        const float angle = (static_cast<float>(index) + level.vary(0, -0.1F, 0.1F)) * 2 * pi / 60;
        const Vec3 place = Vec3(std::cos(angle), 0, std::sin(angle)) * 12.0F;
        level.trip(place, -place);
    }
    return level;
}

/// Every start and goal is inside one passage, in a random order.
inline CrowdScene shuffle_scene(std::uint32_t seed, bool is_dead_end) {
    CrowdScene level(seed);
    level.floor(12, 6);
    level.partition(-4, 4, 1.1F);
    if (is_dead_end) {
        level.wall(4, -1, 4.5F, 1);
    }
    const Aabb inside{{-3.5F, 0, 0}, {3.5F, 0, 0}};
    level.stream(3, inside, inside);
    return level;
}

/// The same, along a wall in the open.
inline CrowdScene wall_shuffle_scene(std::uint32_t seed) {
    CrowdScene level(seed);
    level.floor(8, 6);
    level.wall(-8, -1, 8, 0);
    const float from_wall = level.vary(0.41F, 0.41F, 0.6F);
    const Aabb along{{-3.5F, 0, from_wall}, {3.5F, 0, from_wall}};
    level.stream(3, along, along);
    return level;
}

/// A plank with no rails between two platforms.
inline CrowdScene bridge_scene(std::uint32_t seed) {
    CrowdScene level(seed);
    const float half_width = level.vary(0.3F, 0.15F, 0.7F);
    level.box({-13, -1, -5}, {-3, 0, 5});
    level.box({3, -1, -5}, {13, 0, 5});
    level.box({-3, -0.2F, -half_width}, {3, 0, half_width});
    level.counterflow(10, 4);
    return level;
}

/// Two doors, with too little room between them for a queue.
inline CrowdScene vestibule_scene(std::uint32_t seed) {
    CrowdScene level(seed);
    const float half_depth = level.vary(1, 0.6F, 2.5F);
    level.floor(14, 6);
    level.partition(-half_depth - 0.3F, -half_depth, 1, level.vary(0, -0.5F, 0.5F));
    level.partition(half_depth, half_depth + 0.3F, 1, level.vary(0, -0.5F, 0.5F));
    level.partition(-half_depth, half_depth, 2.4F);
    level.counterflow(12, 4);
    return level;
}

/// Four rooms, and two passages one body wide that cross between them.
inline CrowdScene junction_scene(std::uint32_t seed) {
    CrowdScene level(seed);
    const float half_width = level.vary(0.55F, 0.48F, 0.75F);
    level.floor(11, 11);
    for (const float x : {-1.0F, 1.0F}) {
        for (const float z : {-1.0F, 1.0F}) {
            const Vec3 inner(x * half_width, 0, z * half_width);
            const Vec3 outer(x * 4, 3, z * 4);
            level.box(glm::min(inner, outer), glm::max(inner, outer));
            level.box(glm::min(outer * 0.99F, outer * 3.0F) * Vec3(1, 0, 1), glm::max(outer * 0.99F, outer * 3.0F));
        }
    }
    const std::array<Aabb, 4> rooms{Aabb{{5, 0, -3}, {10, 0, 3}}, Aabb{{-3, 0, 5}, {3, 0, 10}},
                                    Aabb{{-10, 0, -3}, {-5, 0, 3}}, Aabb{{-3, 0, -10}, {3, 0, -5}}};
    for (std::size_t from = 0; from < 4; ++from) {
        for (std::size_t turn = 1; turn < 4; ++turn) {
            level.stream(2, rooms[from], rooms[(from + turn) % 4]);
        }
    }
    return level;
}

/// Two ledges with a gap between them, which the agents jump both ways.
inline CrowdScene chasm_scene(std::uint32_t seed) {
    CrowdScene level(seed);
    const float half_gap = level.vary(0.8F, 0.7F, 1.1F);
    level.box({-10, -1, -5}, {-half_gap, 0, 5});
    level.box({half_gap, -1, -5}, {10, 0, 5});
    level.bake_settings.links = LinkSettings{.jump_height = 1, .speed = 4, .spacing = level.vary(20, 1, 12)};
    level.counterflow(8, 2);
    return level;
}

/// A ledge one body wide, from which a file of agents drops.
inline CrowdScene ledge_scene(std::uint32_t seed) {
    CrowdScene level(seed);
    level.box({-14, 0, -0.6F}, {0, 2, 0.6F});
    level.box({0, -1, -0.6F}, {4, 0, 0.6F});
    level.box({4, -1, -6}, {12, 0, 6});
    level.bake_settings.links = LinkSettings{.highest_drop = 2.5F, .speed = level.vary(1.5F, 1.5F, 4)};
    level.stream(6, {{-13, 2, 0}, {-1, 2, 0}}, {{7, 0, -5}, {11, 0, 5}});
    return level;
}

/// Traffic in all directions among blocks, whose corners every shortest path touches.
inline CrowdScene blocks_scene(std::uint32_t seed) {
    CrowdScene level(seed);
    level.floor(14, 14);
    for (const float x : {-4.5F, 4.5F}) {
        for (const float z : {-4.5F, 4.5F}) {
            const Vec3 half_size(level.vary(2, 0.3F, 2.5F), 0, level.vary(2, 1, 2.5F));
            level.box(Vec3(x, 0, z) - half_size, Vec3(x, 3, z) + half_size);
        }
    }
    const std::array<Aabb, 4> sides{Aabb{{8, 0, -8}, {13, 0, 8}}, Aabb{{-8, 0, 8}, {8, 0, 13}},
                                    Aabb{{-13, 0, -8}, {-8, 0, 8}}, Aabb{{-8, 0, -13}, {8, 0, -8}}};
    for (std::size_t side = 0; side < 4; ++side) {
        level.stream(25, sides[side], sides[(side + 2) % 4]);
    }
    return level;
}

/// Each has its place in a square formation, with 20 cm between bodies, and they come in any order.
inline CrowdScene formation_scene(std::uint32_t seed) {
    CrowdScene level(seed);
    level.floor(14, 10);
    std::vector<Vec3> taken;
    const std::vector<Vec3> starts = level.scatter(25, {{-13, 0, -5}, {-5, 0, 5}}, taken);
    for (std::size_t index = 0; index < starts.size(); ++index) {
        level.trip(starts[index], Vec3(index / 5, 0, index % 5));
    }
    return level;
}

} // namespace pg::test
