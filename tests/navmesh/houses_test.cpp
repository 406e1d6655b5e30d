#include "tests/navmesh/house.hpp"
#include "tests/navmesh/walking.hpp"

namespace pg::test {
namespace {

/// Whether a character that is steered along the route, with no mesh, gets to its end without leaving the ground.
bool can_walk(const House& house, const Pace& pace) {
    Character character(house.route.front(), house.agent);
    for (const Vec3 point : house.route) {
        const auto rest = [&] { return horizontal(point - character.feet()); };
        for (float left = 2 * glm::length(rest()) / pace.speed + 1; glm::length(rest()) > 0.005F;
             left -= 1 / pace.rate) {
            const float speed = std::min(pace.speed, glm::length(rest()) * pace.rate);
            character.update(house.scene, {glm::normalize(rest()) * speed}, 1 / pace.rate);
            if (left < 0 || character.ground_state() != GroundState::on_ground) {
                return false;
            }
        }
    }
    return std::abs(character.feet().y - house.route.back().y) < 0.01F;
}

/// The least distance of a path from anything that is too high to step on, beyond the agent's radius.
float least_clearance(const House& house, std::span<const Vec3> points) {
    const Agent& agent = house.agent;
    float least = infinity;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec3 lift = world_up * (agent.height - agent.radius - 0.2F);
        const auto wall = house.scene.closest_points(Capsule{points[i - 1] + lift, points[i] + lift, 0}, 1);
        if (wall && std::abs(wall->from.y - wall->point.y) < 1e-3F) {
            least = std::min(least, wall->distance - agent.radius);
        }
    }
    return least;
}

void check_house(std::uint32_t seed) {
    const House house(seed);
    Random random(seed + 1);
    const Pace pace{random.between(1, 6), std::round(random.between(20, 144))};
    SCOPED_TRACE(testing::Message() << "house " << seed << ": " << house.description);
    const bool is_passable = can_walk(house, pace);
    ASSERT_EQ(is_passable, house.faults.empty()) << "the character is within its limits";

    PathFinder finder(house.scene, {house.agent}, {}, 1);
    for (const auto& [from, to] :
         {std::pair(house.route.front(), house.route.back()), std::pair(house.route.back(), house.route.front())}) {
        const PathResult path = finder.find(from, to);
        ASSERT_EQ(path.found, is_passable);
        const Journey journey = follow(house.scene, house.agent, path, pace);
        EXPECT_EQ(glm::distance(journey.feet, to) < 0.11F, is_passable);
        EXPECT_EQ(journey.steps_in_air, 0);
        EXPECT_GT(least_clearance(house, path.points), -0.02F);
        if (house.faults.size() == 1) {
            EXPECT_EQ(must(path.obstacle).reason, house.faults[0].reason);
            // Beside a narrow ramp or stair there is also a ledge, which is another true answer.
            const float excess = must(path.obstacle).measured - house.faults[0].size;
            const bool has_sides = house.faults[0].reason == PathObstacle::Reason::step_too_high ||
                                   house.faults[0].reason == PathObstacle::Reason::too_steep;
            EXPECT_TRUE(std::abs(excess) < 0.015F || (has_sides && excess > 0)) << excess;
        }
    }
}

/// `PG_HOUSES` asks for more, and `PG_FIRST_HOUSE` gives the first seed.
TEST(Houses, APathIsFoundJustWhereTheCharacterGetsThroughAndItCanFollowIt) {
    const auto setting = [](const char* name, std::uint32_t otherwise) {
        const char* text = std::getenv(name); // NOLINT(concurrency-mt-unsafe): no other thread is running.
        return text != nullptr ? static_cast<std::uint32_t>(std::stoul(text)) : otherwise;
    };
    const std::uint32_t first = setting("PG_FIRST_HOUSE", 0);
    for (std::uint32_t seed = first; seed < first + setting("PG_HOUSES", 40); ++seed) {
        check_house(seed);
    }
}

} // namespace
} // namespace pg::test
