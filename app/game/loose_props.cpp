#include "app/game/loose_props.hpp"

#include "app/text/json.hpp"
#include "engine/convex/queries.hpp"
#include "engine/geometry/closest.hpp"
#include "engine/motion/orientation.hpp"

#include <utility>

namespace pg::app {
namespace {

constexpr float prop_bounciness = 0.3F;
constexpr float resting_speed = 0.5F;
constexpr int steps_before_sleep = 30;
/// The share of its speed that the buggy keeps when it knocks a prop away.
constexpr float speed_kept = 0.98F;

/// The deceleration on the ground. A barrel on its side rolls.
float friction_of(const LooseProp& prop) {
    const bool rolls = prop.kind == LooseProp::Kind::barrel && std::abs((prop.rotation * world_up).y) < 0.5F;
    return rolls ? 7 : 13;
}

/// The nearest rotation in which it lies flat on the plane with that normal.
Quat lying_flat(const LooseProp& prop, Vec3 normal) {
    const Vec3 local = glm::conjugate(prop.rotation) * normal;
    const Vec3 size = glm::abs(local);
    const Vec3 largest = glm::step(std::max({size.x, size.y, size.z}), size) * glm::sign(local);
    const bool is_on_its_side = prop.kind == LooseProp::Kind::barrel && size.y < 0.75F;
    const Vec3 top = glm::normalize(is_on_its_side ? horizontal(local) : largest);
    return glm::normalize(Quat(prop.rotation * top, normal) * prop.rotation);
}

Vec3 slid(GameQueries queries, const LooseProp& prop, Vec3 motion) {
    std::vector<Contact> contacts;
    return queries.slide(Purpose::loose_prop, prop.sphere(), motion, contacts);
}

} // namespace

OrientedBox LooseProp::box() const {
    const Vec3 up = glm::abs(glm::conjugate(rotation) * world_up);
    const Vec3 half = half_size();
    const float depth = kind == Kind::crate ? glm::dot(up, half) : up.y * half.y + std::hypot(up.x, up.z) * half.x;
    return {center + world_up * (depth - half.x), half, rotation};
}

void LooseProps::wake(LooseProp& prop) {
    prop.calm_for = 0;
    if (std::exchange(prop.is_awake, true)) {
        return;
    }
    for (LooseProp& other : props_) {
        if (other.center.y > prop.center.y + 0.4F && glm::distance(other.center, prop.center) < 1.5F) {
            wake(other);
        }
    }
}

void LooseProps::kick(const Hit& hit, Vec3 velocity) {
    LooseProp& prop = props_[hit.index];
    wake(prop);
    prop.velocity += velocity;
    prop.spin += glm::cross(hit.point - prop.center, velocity);
}

std::optional<LooseProps::Hit> LooseProps::first_along(GameQueries queries, Segment way,
                                                       std::optional<float> radius) const {
    std::optional<Hit> first;
    for (std::size_t i = 0; i < props_.size(); ++i) {
        const OrientedBox box = props_[i].box();
        const float reach = glm::length(props_[i].half_size()) + radius.value_or(0);
        if (closest_point(Capsule{way.a, way.b, 0}, box.center).distance > reach) {
            continue;
        }
        if (const std::optional<Vec3> point = queries.test(Purpose::loose_prop, {way, radius, box})) {
            first = {i, *point};
            const Vec3 along = unit_or(way.b - way.a, Vec3(0));
            way.b = way.a + along * std::min(glm::distance(way.a, *point), glm::distance(way.a, way.b));
        }
    }
    return first;
}

void LooseProps::shove(GameQueries queries, LooseProp& prop, Buggy& buggy) {
    const OrientedBox bumpers = buggy.bumpers();
    const std::optional<Contact> contact =
        glm::distance(prop.center, bumpers.center) < 3 ? penetration(prop.sphere(), bumpers) : std::nullopt;
    if (!contact) {
        return;
    }
    wake(prop);
    // One that is under the buggy or on top of it is squeezed out sideways.
    const bool is_beside = std::abs(contact->normal.y) < 0.7F;
    const Vec3 away = unit_or(horizontal(is_beside ? contact->normal : prop.center - bumpers.center), world_right);
    const Vec3 before = std::exchange(prop.center, slid(queries, prop, away * contact->depth));
    const float left = contact->depth - glm::dot(prop.center - before, away);
    if (is_beside && left > 0.5F * contact->depth) {
        buggy.push_back(queries, -away * left);
    }
    if (const float closing = glm::dot(buggy.velocity() - prop.velocity, away); closing > 0) {
        const Vec3 outwards = unit_or(horizontal(prop.center - bumpers.center), away);
        prop.velocity += closing * (away + 0.3F * outwards + 0.4F * world_up);
        prop.spin += glm::cross(world_up, outwards) * 0.6F * closing;
        buggy.speed *= closing > 3 ? speed_kept : 1;
    }
}

bool LooseProps::jostle(GameQueries queries, LooseProp& prop) {
    bool is_on_top = false;
    for (LooseProp& other : props_) {
        const float depth = prop.sphere().radius + other.sphere().radius - glm::distance(prop.center, other.center);
        if (&other == &prop || depth <= 0) {
            continue;
        }
        const Vec3 normal = unit_or(prop.center - other.center, world_up);
        const float closing = std::max(glm::dot(other.velocity - prop.velocity, normal), 0.0F);
        prop.center = slid(queries, prop, normal * depth);
        is_on_top = is_on_top || normal.y > 0.5F;
        // A gentle touch treats the other as fixed, which lets a heap come to rest.
        if (closing < 2 * resting_speed) {
            prop.velocity += normal * closing;
        } else {
            wake(other);
            const Vec3 impulse = normal * closing * (1 + prop_bounciness) / 2.0F;
            prop.velocity += impulse;
            other.velocity -= impulse;
        }
    }
    return is_on_top;
}

void LooseProps::move(GameQueries queries, LooseProp& prop) {
    const Vec3 before = prop.center;
    prop.velocity.y -= gravity * step_seconds;
    std::vector<Contact> contacts;
    prop.center = queries.slide(Purpose::loose_prop, prop.sphere(), prop.velocity * step_seconds, contacts);
    std::optional<Vec3> ground;
    for (const Contact& contact : contacts) {
        const float closing = std::max(-glm::dot(prop.velocity, contact.normal), 0.0F);
        prop.velocity += contact.normal * closing * (closing > 3 ? 1 + prop_bounciness : 1);
        if (contact.normal.y > 0.5F) {
            ground = contact.normal;
        }
    }
    if (jostle(queries, prop) && !ground) {
        ground = world_up;
    }

    const float speed = glm::length(prop.velocity);
    if (ground) {
        prop.velocity *= std::max(1 - friction_of(prop) * step_seconds / std::max(speed, 1e-6F), 0.0F);
        prop.spin = speed > 4 ? glm::cross(*ground, prop.velocity) : Vec3(0);
        if (speed <= 4) {
            prop.rotation = turn_to(prop.rotation, lying_flat(prop, *ground), 5 * step_seconds);
        }
    }
    if (const float angle = glm::length(prop.spin) * step_seconds; angle > 0) {
        prop.rotation = glm::normalize(glm::angleAxis(angle, glm::normalize(prop.spin)) * prop.rotation);
    }
    prop.calm_for = glm::distance(before, prop.center) < resting_speed * step_seconds ? prop.calm_for + 1 : 0;
    if (prop.calm_for > steps_before_sleep || prop.center.y < lost_below_) {
        prop = {prop.kind, prop.center, prop.rotation};
    }
}

void LooseProps::step(GameQueries queries, Buggy& buggy) {
    for (LooseProp& prop : props_) {
        shove(queries, prop, buggy);
        if (prop.is_awake) {
            move(queries, prop);
        }
    }
}

Setting LooseProps::setting() {
    const auto get = [this] {
        Json moved = Json::array();
        for (std::size_t i = 0; i < props_.size(); ++i) {
            if (const LooseProp& prop = props_[i]; prop.center != homes_[i].center) {
                moved.push_back({i, json_of(prop.center.x), json_of(prop.center.y), json_of(prop.center.z),
                                 json_of(prop.rotation.x), json_of(prop.rotation.y), json_of(prop.rotation.z),
                                 json_of(prop.rotation.w)});
            }
        }
        return one_line(moved);
    };
    const auto set = [this](std::string_view text) -> Result<void> {
        const Json moved = parse_json(text).value_or(Json());
        const auto is_number = [](const Json& json) { return json.is_number() && std::abs(json.get<double>()) < 1e6; };
        const auto is_pose = [&](const Json& pose) {
            return pose.is_array() && pose.size() == 8 && std::ranges::all_of(pose, is_number) &&
                   pose[0].is_number_unsigned() && pose[0].get<std::size_t>() < props_.size();
        };
        if (!moved.is_array() || !std::ranges::all_of(moved, is_pose)) {
            return failure("must be a list, of a prop's index, position and quaternion for each that has moved");
        }
        restack();
        for (const Json& pose : moved) {
            const auto [index, x, y, z, i, j, k, w] = pose.get<std::array<float, 8>>();
            LooseProp& prop = props_[static_cast<std::size_t>(index)];
            const Quat rotation(w, i, j, k);
            // Normalising a unit quaternion again would change its last digits.
            const bool is_unit = std::abs(glm::length(rotation) - 1) < 1e-5F;
            prop = {prop.kind, {x, y, z}, is_unit ? rotation : glm::normalize(rotation)};
            prop.is_awake = true;
        }
        return {};
    };
    return {"loose_props", "", Text{get, set}, {}};
}

} // namespace pg::app
