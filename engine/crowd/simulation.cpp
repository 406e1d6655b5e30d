#include "engine/crowd/detail/simulation.hpp"

#include "engine/crowd/detail/links.hpp"
#include "engine/crowd/detail/movement.hpp"
#include "engine/crowd/detail/retreats.hpp"

namespace pg::detail {
namespace {

void for_each_solid(const CrowdWorld& world, Workers workers, auto work) {
    constexpr std::size_t agents_per_job = 64;
    workers.for_each_range(world.members.size(), agents_per_job, [&](std::size_t first, std::size_t last) {
        for (auto index = static_cast<MemberIndex>(first); index < last; ++index) {
            if (world.members[index].is_solid()) {
                work(index);
            }
        }
    });
}

} // namespace

CrowdSimulation::CrowdSimulation(const NavMesh& mesh, const CrowdSettings& settings)
    : world{&mesh, settings}, record_(mesh) {
    survey_mesh();
}

void CrowdSimulation::survey_mesh() {
    if (!validate(world.settings)) {
        world.bottlenecks.update(*world.mesh, world.settings.body.radius);
    }
    turns_.set_gate_count(world.bottlenecks.gate_count());
    planner_.abandon_search();
    reserve();
}

void CrowdSimulation::reserve() {
    const std::size_t count = world.members.capacity();
    neighbours_.reserve(count);
    turns_.reserve(count);
    link_holders_.reserve(count);
    planner_.reserve(*world.mesh);
    refuge_search_.reserve(*world.mesh);
}

void CrowdSimulation::follow_mesh() {
    if (is_on_current_mesh()) {
        return;
    }
    for (CrowdMember& member : world.members) {
        if (member.is_solid()) {
            record_.carry_over(world, member);
        }
    }
    record_.update(*world.mesh);
    survey_mesh();
}

CrowdId CrowdSimulation::add(const CrowdAgent& agent) {
    if (free_indices_.empty()) {
        const std::size_t capacity = world.members.capacity();
        free_indices_.push_back(static_cast<MemberIndex>(world.members.size()));
        world.members.emplace_back();
        world.snapshots.emplace_back();
        characters.emplace_back();
        if (world.members.capacity() != capacity) {
            reserve();
        }
    }
    const MemberIndex index = free_indices_.back();
    free_indices_.pop_back();
    CrowdMember& member = world.members[index];
    ++member.generation;
    member.locomotion = agent.locomotion;
    member.is_refused = validate(agent, world.settings).has_value();
    member.radius = agent.radius.value_or(world.settings.body.radius);
    member.speed = agent.speed;
    member.priority = agent.priority;
    member.right_of_way = {index};
    if (agent.locomotion == Locomotion::character && !member.is_refused) {
        Agent body = world.settings.body;
        body.radius = static_cast<float>(member.radius);
        characters[index].emplace(agent.feet, body);
    }
    place(index, agent.feet, Vec3(0));
    return ids.emplace_back(world.id_of(index));
}

void CrowdSimulation::remove(MemberIndex index) {
    std::erase(ids, world.id_of(index));
    world.members[index] = {.generation = world.members[index].generation + 1};
    world.snapshots[index] = {};
    characters[index].reset();
    free_indices_.push_back(index);
}

void CrowdSimulation::place(MemberIndex index, Vec3 feet, Vec3 velocity) {
    CrowdMember& member = world.members[index];
    member.at = to_ground(feet);
    member.height = feet.y;
    member.velocity = to_ground(velocity);
    member.climb = velocity.y;
    if (member.velocity != GroundVec2(0) && member.locomotion != Locomotion::external) {
        member.facing = direction_of(member.velocity);
    }
    if (member.is_refused) {
        return;
    }
    put_on_mesh(world, member);
    if (member.is_steered()) {
        member.at = member.spot.at;
        member.is_outside = false;
        member.height = ground_at(*world.mesh, member.spot).y;
    }
    if (std::optional<Character>& character = characters[index]) {
        character->place(member.feet());
    }
}

void CrowdSimulation::settle_links_and_retreats() {
    link_holders_.clear();
    for (MemberIndex index = 0; index < world.members.size() && world.mesh->link_count() > 0; ++index) {
        if (world.members[index].traversal) {
            link_holders_.push_back(index);
        }
    }
    std::int64_t budget = world.settings.search_budget;
    for (MemberIndex index = 0; index < world.members.size(); ++index) {
        if (world.members[index].is_steered()) {
            update_retreat(world, index, neighbours_, refuge_search_, budget);
            update_link_hold(world, index, link_holders_);
        }
    }
    plan(std::max<std::int64_t>(budget, 1));
}

void CrowdSimulation::look_around(Workers workers) {
    neighbours_.update(world);
    for_each_solid(world, workers, [&](MemberIndex index) {
        neighbours_.find(world, index);
        if (world.members[index].is_steered()) {
            look_for_gates(world, index);
        }
    });
}

void CrowdSimulation::step(double seconds, Workers workers) {
    world.seconds = seconds;
    world.time += seconds;
    ++world.step_count;

    look_around(workers);
    turns_.admit(world);
    settle_links_and_retreats();
    for_each_solid(world, workers, [&](MemberIndex index) {
        std::optional<Character>& character = characters[index];
        move_member(world, index, character ? &*character : nullptr);
    });
}

} // namespace pg::detail
