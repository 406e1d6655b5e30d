#include "app/demos/crowd/venue_errands.hpp"

#include "engine/geometry/random.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

/// Nobody stands exactly in line.
Vec3 jostled(Vec3 place, Random& random) { return place + horizontal(random.within(0.1F)); }

Itinerary meeting_itinerary(std::size_t count, Vec3 other) {
    const auto on_floor = [](Vec3 place) {
        return horizontal(place) * (5.2F / std::max(glm::length(horizontal(place)), 5.2F));
    };
    Itinerary itinerary;
    const Vec3 across_path(-3.6F, 0, other.z < 0 ? 4.8F : -4.8F);
    constexpr float stroll = 0.9F; // Slow neighbours have narrow obstacles, which are easier to tell apart.
    itinerary.errands = {{{{-1.2F, 0, 0}, {5, 0, 0}}},
                         {{on_floor(other), on_floor(on_floor(other) + across_path), {}, stroll}, true},
                         {{{0.2F, 0, 2.4F}, {-1.5F, 0, -4.6F}, {}, stroll}, true},
                         {{{-2.6F, 0, -2.4F}, {3.4F, 0, 3.4F}, {}, stroll}, true}};
    itinerary.errands.resize(count);
    return itinerary;
}

/// A larger crowd stands in several rings.
Itinerary circle_itinerary(std::size_t count, Random& random) {
    constexpr std::size_t most_in_ring = 60;
    Itinerary itinerary;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t ring = i / most_in_ring;
        const std::size_t in_ring = std::min(count - ring * most_in_ring, most_in_ring);
        const float turn = (static_cast<float>(i % most_in_ring) + 0.5F) / static_cast<float>(in_ring);
        const Vec3 place = direction_of(2 * pi * turn) * (venue_plan::circle_radius - 1.2F * static_cast<float>(ring));
        itinerary.errands.push_back({{jostled(place, random), -place}, turn > 0.5F});
    }
    return itinerary;
}

/// Two blocks that face each other along x, with their front rows at `front`. Whoever is first through goes farthest.
Itinerary facing_blocks(std::size_t count, Vec3 front, Random& random) {
    constexpr std::size_t columns = 5;
    constexpr std::array<float, columns> offsets{0, 1, -1, 2, -2};
    constexpr float spacing = 1.25F;
    const std::size_t last_row = (count - 1) / 2 / columns;
    const auto place = [&](std::size_t row, std::size_t column, float side) {
        return Vec3(side * (front.x + spacing * static_cast<float>(row)), 0, front.z + spacing * offsets[column]);
    };
    Itinerary itinerary;
    for (std::size_t i = 0; i < count; ++i) {
        const float side = i % 2 == 0 ? -1 : 1;
        const std::size_t row = i / 2 / columns;
        const std::size_t column = i / 2 % columns;
        itinerary.errands.push_back(
            {{jostled(place(row, column, side), random), place(last_row - row, column, -side)}, side > 0});
    }
    return itinerary;
}

/// The streets are full from the start.
Itinerary stream_itinerary(std::size_t count, Random& random) {
    constexpr float end = venue_plan::street_half_length - 0.5F;
    constexpr float half_width = venue_plan::street_half_width - 0.7F;
    Itinerary itinerary{.repeat = Repeat::come_round};
    std::vector<Vec3> starts;
    while (starts.size() < count) {
        const bool is_second = starts.size() % 2 == 1;
        const Vec3 along = is_second ? Vec3(0, 0, 1) : Vec3(1, 0, 0);
        const Vec3 lane = Vec3(along.z, 0, along.x) * random.between(-half_width, half_width);
        // The first agent, who is chosen at first, is about to cross.
        const Vec3 start = lane + along * (starts.empty() ? -6 : random.between(-end, end - 2));
        if (std::ranges::none_of(starts, [&](Vec3 other) { return glm::distance(other, start) < 1; })) {
            starts.push_back(start);
            itinerary.errands.push_back({{lane - along * end, lane + along * end}, is_second, start});
        }
    }
    return itinerary;
}

Itinerary evacuation_itinerary(std::size_t count, Random& random) {
    constexpr float spacing = 1.1F;
    std::vector<Vec3> free_places;
    for (int row = -10; row <= 3; ++row) {
        for (int column = -11; column <= 11; ++column) {
            const Vec3 place = Vec3(column, 0, row) * spacing;
            if (std::ranges::none_of(venue_plan::pillars, [&](Vec3 at) { return glm::distance(at, place) < 1; })) {
                free_places.push_back(place);
            }
        }
    }
    Itinerary itinerary{.repeat = Repeat::leave};
    while (itinerary.errands.size() < count) {
        std::swap(free_places[random.below(free_places.size())], free_places.back());
        const Vec3 from = jostled(free_places.back(), random);
        free_places.pop_back();
        itinerary.errands.push_back({{from, {0.27F * from.x, 0, venue_plan::assembly_z}}, from.x > 0});
    }
    return itinerary;
}

} // namespace

SceneTraits traits_of(CrowdScene scene) {
    switch (scene) {
    case CrowdScene::meeting: return {4, 4, {}, {{-0.5F, 0, 0}, 8.2F, 0, -64}};
    case CrowdScene::circle: return {60, 180, {}, {{0, 0, 1.8F}, 28, 0, -48}};
    case CrowdScene::door: return {30, 50, 1.0F, {{0.3F, 0, 0.6F}, 20.5F, 17, -52}};
    case CrowdScene::passage: return {24, 40, 1.3F, {{0, 0, 0.5F}, 21.5F, 0, -52}};
    case CrowdScene::crossing: return {60, 100, {}, {{0, 0, 2}, 28, 0, -54}};
    case CrowdScene::evacuation: return {150, 300, 1.8F, {{0, 0, 1.2F}, 30, 0, -54}};
    case CrowdScene::level: break;
    }
    return {40, 500};
}

Itinerary venue_itinerary(CrowdScene scene, std::size_t count, Vec3 other) {
    Random random(1);
    switch (scene) {
    case CrowdScene::meeting: return meeting_itinerary(count, other);
    case CrowdScene::circle: return circle_itinerary(count, random);
    case CrowdScene::door: return facing_blocks(count, {3.1F, 0, venue_plan::door_z}, random);
    case CrowdScene::passage: return facing_blocks(count, {venue_plan::passage_half_length + 2.2F, 0, 0}, random);
    case CrowdScene::crossing: return stream_itinerary(count, random);
    case CrowdScene::evacuation: return evacuation_itinerary(count, random);
    case CrowdScene::level: break;
    }
    return {};
}

} // namespace pg::app
