#include "engine/crowd/crowd.hpp"

#include "engine/core/assert.hpp"
#include "engine/crowd/detail/explain.hpp"
#include "engine/crowd/detail/simulation.hpp"

namespace pg {
namespace {

/// In seconds. A longer step is made in parts.
constexpr float longest_substep = 0.1F;

} // namespace

Crowd::Crowd(const NavMesh& mesh, const CrowdSettings& settings)
    : simulation_(std::make_unique<detail::CrowdSimulation>(mesh, settings)) {}

Crowd::Crowd(const Crowd& other) : simulation_(std::make_unique<detail::CrowdSimulation>(*other.simulation_)) {
    simulation_->reserve();
}

Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(const Crowd& other) { return *this = Crowd(other); }
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;
Crowd::~Crowd() = default;

const CrowdSettings& Crowd::settings() const { return simulation_->world.settings; }
void Crowd::set_avoidance(bool is_on) { simulation_->world.settings.avoidance = is_on; }
void Crowd::set_turn_taking(bool is_on) { simulation_->world.settings.turn_taking = is_on; }

CrowdId Crowd::add(const CrowdAgent& agent) {
    simulation_->follow_mesh();
    return simulation_->add(agent);
}

void Crowd::remove(CrowdId id) {
    PG_ASSERT(contains(id), "the agent is in the crowd");
    if (contains(id)) {
        simulation_->remove(id.index);
    }
}

bool Crowd::contains(CrowdId id) const {
    const detail::CrowdWorld& world = simulation_->world;
    return id.index < world.members.size() && world.id_of(id.index) == id && world.members[id.index].is_present();
}

std::span<const CrowdId> Crowd::agents() const { return simulation_->ids; }

void Crowd::set_goal(CrowdId id, std::optional<Vec3> goal) {
    PG_ASSERT(contains(id), "the agent is in the crowd");
    simulation_->follow_mesh();
    detail::CrowdMember& member = simulation_->world.members[id.index];
    if (std::exchange(member.goal, goal) != goal) {
        detail::aim_at_goal(simulation_->world, member);
    }
}

void Crowd::set_speed(CrowdId id, float speed) {
    PG_ASSERT(contains(id), "the agent is in the crowd");
    PG_ASSERT(speed >= 0 && speed <= CrowdAgent::max_speed, "the speed is from 0 to 100 m/s");
    simulation_->world.members[id.index].speed = speed > 0 ? std::min(speed, CrowdAgent::max_speed) : 0;
}

std::optional<Error> Crowd::place(CrowdId id, Vec3 feet, Vec3 velocity) {
    PG_ASSERT(contains(id), "the agent is in the crowd");
    if (!are_finite(feet, velocity)) {
        return "an agent's feet and velocity must be finite";
    }
    simulation_->follow_mesh();
    simulation_->place(id.index, feet, velocity);
    return std::nullopt;
}

std::optional<Error> Crowd::step(float seconds, Workers workers) {
    if (std::optional<Error> problem = validate(settings())) {
        return problem;
    }
    if (!(seconds >= 0) || seconds > 1) {
        return "a crowd's step must last from 0 to 1 s";
    }
    simulation_->follow_mesh();
    if (seconds == 0) {
        simulation_->plan(settings().search_budget);
    }
    const auto parts = static_cast<int>(std::ceil(seconds / longest_substep));
    for (int part = 0; part < parts; ++part) {
        simulation_->step(double{seconds} / parts, workers);
    }
    return std::nullopt;
}

CrowdState Crowd::state(CrowdId id) const {
    PG_ASSERT(contains(id), "the agent is in the crowd");
    const detail::CrowdWorld& world = simulation_->world;
    const detail::CrowdMember& member = world.members[id.index];
    CrowdState state{.feet = member.feet(),
                     .velocity = detail::from_ground(member.velocity, member.climb),
                     .facing = detail::from_ground(member.facing),
                     .radius = static_cast<float>(member.radius),
                     .goal = member.goal,
                     .status = member.status()};
    if (is_settled(state.status)) {
        return state;
    }
    state.delay = static_cast<float>(member.delay);
    state.hindrance = member.hindrance;
    state.blocker = member.blocker && contains(*member.blocker) ? member.blocker : std::nullopt;
    if (!member.passings.empty() && member.passings[0].gate < world.bottlenecks.all().size()) {
        state.bottleneck = member.passings[0].gate;
    }
    state.stalled_seconds = static_cast<float>(member.stalled_seconds);
    state.is_stuck = state.stalled_seconds > world.settings.patience;
    return state;
}

const Character* Crowd::character(CrowdId id) const {
    PG_ASSERT(contains(id), "the agent is in the crowd");
    const std::optional<Character>& character = simulation_->characters[id.index];
    return character ? &*character : nullptr;
}

CrowdExplanation Crowd::explain(CrowdId id) const {
    PG_ASSERT(contains(id), "the agent is in the crowd");
    // It looks at a copy, since the agents' neighbours are those of before their last move.
    detail::CrowdSimulation copy = *simulation_;
    copy.follow_mesh();
    copy.look_around(1U);
    return detail::explain(copy.world, id.index);
}

std::span<const Bottleneck> Crowd::bottlenecks() const { return simulation_->world.bottlenecks.all(); }

} // namespace pg
