#include "app/demos/crowd/outing.hpp"

#include "app/world/level.hpp"
#include "engine/motion/orientation.hpp"
#include "engine/spatial/uniform_grid.hpp"

namespace pg::app {
namespace {

constexpr float seconds_before_repeat = 2.5F;
constexpr float seconds_to_vanish = 0.25F;
constexpr std::uint64_t steps_between_jam_reports = 30;

/// How far two bodies are inside each other. It is negative if they are apart, or on different storeys.
float body_depth(Vec3 feet, float radius, const CrowdState& other, float height) {
    const Vec3 apart = feet - other.feet;
    return std::abs(apart.y) < height / 2 ? radius + other.radius - glm::length(horizontal(apart)) : -height;
}

} // namespace

Outing::Outing(const NavMesh& mesh, const CrowdSettings& settings, const Itinerary& itinerary)
    : crowd(mesh, settings), mesh_(&mesh), speed_(itinerary.speed), locomotion_(itinerary.locomotion),
      repeat_(itinerary.repeat), crowd_step_seconds_(itinerary.crowd_step_seconds) {
    for (const Errand& errand : itinerary.errands) {
        Member& member = members_.emplace_back();
        member.errand = errand;
        join(member, errand.start.value_or(errand.trip.from));
    }
}

void Outing::join(Member& member, Vec3 feet) {
    const CrowdTrip& trip = member.errand.trip;
    member.id = crowd.add({feet, trip.radius, trip.speed.value_or(speed_), trip.priority, locomotion_});
    crowd.set_goal(member.id, goal_.value_or(trip.to));
    member.state = crowd.state(member.id);
    member.last_feet = member.state.feet;
    member.gait = static_cast<float>(member.id.index); // Out of step with the others.
    member.has_left = member.is_vanishing = false;
}

void Outing::start_at_speed() {
    constexpr float rehearsal_seconds = 0.5F;
    constexpr float instant = 1e-3F;
    // A rehearsal turns them the right way. Then they go back, and look round.
    const CrowdSettings settings = crowd.settings();
    crowd.set_avoidance(false);
    crowd.set_turn_taking(false);
    crowd.step(rehearsal_seconds);
    for (const Member& member : members_) {
        crowd.place(member.id, member.state.feet,
                    crowd.state(member.id).facing * member.errand.trip.speed.value_or(speed_));
    }
    crowd.step(instant);
    crowd.set_avoidance(settings.avoidance);
    crowd.set_turn_taking(settings.turn_taking);
    for (Member& member : members_) {
        member.state = crowd.state(member.id);
        member.swing = 1;
    }
}

void Outing::set_out() {
    seconds_ = resting_seconds_ = 0;
    for (Member& member : members_) {
        if (!member.has_left) {
            crowd.set_goal(member.id, goal_.value_or(member.errand.trip.to));
            member.state = crowd.state(member.id);
            member.is_vanishing = false;
        }
    }
}

void Outing::send(std::optional<Vec3> goal) {
    if (std::exchange(goal_, goal) != goal) {
        set_out();
    }
}

float Outing::depth_in_members(Vec3 feet) const {
    float depth = -infinity;
    for (const Member& member : members_) {
        if (!member.has_left) {
            depth = std::max(depth, body_depth(feet, body().radius, member.state, body().height));
        }
    }
    return depth;
}

bool Outing::is_free(Vec3 feet) const {
    return depth_in_members(feet) < -body().radius / 2 &&
           (!user_ || body_depth(feet, body().radius, user_->state, body().height) < 0);
}

void Outing::put_user(std::optional<Vec3> feet) {
    if (user_ && feet == user_->state.feet) {
        return;
    }
    if (user_) {
        crowd.remove(user_->id);
        user_.reset();
    }
    if (const std::optional<NavPoint> point = feet ? mesh_->nearest(*feet) : std::nullopt) {
        const CrowdId id = crowd.add({.feet = point->at, .locomotion = Locomotion::external});
        user_ = Pedestrian{id, crowd.state(id), point->at};
    }
}

void Outing::move_user(Pedestrian& user, Vec3 velocity) {
    CrowdState next = user.state;
    if (const std::optional<NavPoint> from = mesh_->nearest(next.feet)) {
        // To slide along walls and bodies, try ever wider turns, each as far as it has of the wanted direction.
        const float allowed_depth = std::max(depth_in_members(from->at), 0.0F);
        next.feet = from->at;
        for (const float turn : {0.0F, 0.4F, -0.4F, 0.8F, -0.8F, 1.2F, -1.2F}) {
            const Vec3 stride = glm::angleAxis(turn, world_up) * velocity * (std::cos(turn) * step_seconds);
            const NavMesh::StraightWalk walk = mesh_->walk_straight(*from, from->at + stride);
            if (walk.arrived && depth_in_members(walk.reached.at) <= allowed_depth) {
                next.feet = walk.reached.at;
                break;
            }
        }
        next.velocity = (next.feet - from->at) / step_seconds;
    }
    if (velocity != Vec3(0)) {
        next.facing = direction_of(turn_to(heading_of(next.facing), heading_of(velocity), 12 * step_seconds));
    }
    crowd.place(user.id, next.feet, next.velocity);
    user.advance(next, body());
}

void Outing::update_leaving(Member& member) {
    const bool is_stream = repeat_ == Repeat::come_round;
    member.is_vanishing =
        member.is_vanishing || (member.is_there() && !goal_ && (is_stream || repeat_ == Repeat::leave));
    member.presence = std::clamp(
        member.presence + (member.is_vanishing ? -step_seconds : step_seconds) / seconds_to_vanish, 0.0F, 1.0F);
    if (member.is_vanishing && member.presence == 0) {
        crowd.remove(member.id);
        member.has_left = true;
        crossings_ += is_stream ? 1 : 0;
    }
}

void Outing::begin_repeat() {
    for (Member& member : members_) {
        if (repeat_ == Repeat::walk_back) {
            std::swap(member.errand.trip.from, member.errand.trip.to);
        } else if (member.has_left) {
            join(member, member.errand.trip.from);
        }
    }
    set_out();
}

bool Outing::have_all_arrived() const {
    return !members_.empty() && !is_endless() &&
           std::ranges::all_of(members_, [](const Member& member) { return member.has_left || member.is_there(); });
}

void Outing::step(Vec3 user_velocity) {
    if (user_) {
        move_user(*user_, user_velocity);
    }
    crowd_lead_ -= step_seconds;
    while (crowd_lead_ < 0) {
        crowd.step(crowd_step_seconds_);
        log_.record(crowd, crowd_step_seconds_);
        crowd_lead_ += crowd_step_seconds_;
    }
    const auto share_shown = static_cast<float>(step_seconds / (step_seconds + crowd_lead_));
    for (Member& member : members_) {
        if (!member.has_left) {
            CrowdState shown = crowd.state(member.id);
            shown.feet = glm::mix(member.state.feet, shown.feet, share_shown);
            member.advance(shown, body());
            update_leaving(member);
        }
    }
    for (Member& member : members_) {
        if (member.has_left && repeat_ == Repeat::come_round && is_free(member.errand.trip.from)) {
            join(member, member.errand.trip.from);
        }
    }
    if (++steps_ % steps_between_jam_reports == 0) {
        jams_ = log_.jams();
        heat_ = log_.heat();
    }
    (have_all_arrived() ? resting_seconds_ : seconds_) += step_seconds;
    if (resting_seconds_ > seconds_before_repeat && !goal_ && repeat_ != Repeat::none) {
        begin_repeat();
    }
}

Outing::Census Outing::take_census() {
    std::vector<Aabb> boxes;
    for (Member& member : members_) {
        member.overlaps = false;
        const bool is_solid = !member.has_left && !member.is_stranded();
        boxes.push_back(is_solid ? Aabb::around(member.state.feet, Vec3(body().radius)) : Aabb{});
    }
    UniformGrid grid;
    grid.update(boxes);
    std::vector<ObjectPair> pairs;
    grid.find_pairs(pairs);
    for (const auto [a, b] : pairs) {
        const CrowdState& first = members_[a].state;
        if (body_depth(first.feet, first.radius, members_[b].state, body().height) > body().radius / 8) {
            members_[a].overlaps = members_[b].overlaps = true;
        }
    }
    Census census;
    for (const Member& member : members_) {
        census.arrived += member.has_left || member.is_there() ? 1 : 0;
        census.waiting += !member.has_left && member.is_waiting() ? 1 : 0;
        census.stuck += !member.has_left && (member.is_stuck() || member.is_stranded()) ? 1 : 0;
        census.overlapping += member.overlaps ? 1 : 0;
    }
    return census;
}

} // namespace pg::app
