#include "engine/crowd/detail/gathering.hpp"

namespace pg::detail {
namespace {

/// The share of the ground that bodies cover, when they have gathered round a goal.
constexpr double gathering_density = 0.7;
/// How far outside that an agent may settle, in its radii: at first, and more for each second that it has looked.
constexpr double gathering_slack = 1.3;
constexpr double gathering_growth = 0.1;

} // namespace

bool fills_goal_of(const AgentSnapshot& settled, const AgentSnapshot& other) {
    const double spread = settled.status == CrowdStatus::gathered ? glm::distance(settled.at, settled.target) : 0;
    const GroundVec2 place = settled.precedence == Precedence::immovable ? settled.at : settled.target;
    return glm::distance(place, other.target) < settled.radius + other.radius + spread;
}

bool is_within_gathering(const CrowdWorld& world, const AgentSnapshot& own, double seconds_looking) {
    double squares = 0;
    for (const AgentSnapshot& other : world.snapshots) {
        if ((other.status == CrowdStatus::arrived || other.status == CrowdStatus::gathered) &&
            fills_goal_of(other, own) && std::abs(other.low - own.low) < world.settings.body.height) {
            squares += squared(other.radius);
        }
    }
    return glm::distance(own.at, own.target) <
           std::sqrt(squares / gathering_density) + (gathering_slack + seconds_looking * gathering_growth) * own.radius;
}

} // namespace pg::detail
