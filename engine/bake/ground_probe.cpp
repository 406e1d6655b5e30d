#include "engine/bake/detail/ground_probe.hpp"

#include "engine/character/detail/move_solver.hpp"

namespace pg::detail {
namespace {

constexpr CharacterStages without_sliding{.slide = false};
/// A stride that gains less than this fraction of the radius is blocked.
constexpr double least_progress = 1e-4;

Agent with_some_radius(Agent agent) {
    agent.radius = std::max(agent.radius, agent.height / 100);
    agent.crouch_height = agent.height;
    return agent;
}

/// The height of the plane that a stance rests on, at a horizontal offset from its feet.
double ground_height(const Stance& stance, const DVec3& offset) {
    const GroundContact& ground = stance.ground;
    return ground.height - glm::dot(horizontal(stance.feet + offset - ground.point), ground.normal) / ground.normal.y;
}

double rise_along(const Stance& stance, const DVec3& offset) {
    return ground_height(stance, offset) - ground_height(stance, DVec3(0));
}

/// The geometry near a straight walk that keeps to about the plane on which it starts.
NearbyGeometry gather_along(const CharacterBody& body, const Stance& from, const DVec3& offset) {
    const DVec3 half = (offset + upwards * rise_along(from, offset)) / 2.0;
    // A move's cache reaches as far from its middle as the whole move is long.
    const DVec3 move = unit_or(half, upwards) * (glm::length(half) + body.agent().radius / 16);
    return body.gather_nearby(from.feet + half - move / 2.0, move);
}

void set_barrier(WalkEnd& end, const DVec3& normal) {
    end.barrier = normal.y > 2 * tolerance::steep_approach ? Barrier::rough : Barrier::wall;
    end.inwards = unit_or(horizontal(normal), DVec3(0));
}

/// The last fraction from 0 towards 1 for which `holds` is true.
double last_that_holds(int halvings, auto holds) {
    Interval search{0, 1};
    for (int i = 0; i < halvings; ++i) {
        const double middle = (search.enter + search.leave) / 2;
        (holds(middle) ? search.enter : search.leave) = middle;
    }
    return search.enter;
}

} // namespace

GroundProbe::GroundProbe(const Scene& scene, const Filter& filter, const Agent& agent, const Interval& heights)
    : filter_(filter), agent_(with_some_radius(agent)), heights_(heights), body_(scene, filter_, agent_, agent.height) {
}

void GroundProbe::surfaces_below(const DVec3& top, std::vector<RayHit>& hits) const {
    body_.scene().raycast_all({Vec3(top), -world_up}, hits, filter_);
}

std::optional<RayHit> GroundProbe::surface_below(const DVec3& point, double depth) const {
    return body_.scene().raycast({Vec3(point), -world_up, static_cast<float>(depth)}, filter_);
}

Vec3 GroundProbe::ground_under(Vec3 feet) const {
    // The start is within the capsule, so it is below any ceiling and above any hump, whatever the error in `feet`.
    const double above = body_.height() / 2;
    const double below = std::max(double{agent_.step_height}, body_.max_rise(agent_.radius)) + body_.height() / 8;
    const std::optional<RayHit> ground = surface_below(DVec3(feet) + upwards * above, above + below);
    return {feet.x, ground && ground->distance > 0 ? ground->point.y : feet.y, feet.z};
}

bool GroundProbe::is_supported(const Stance& stance) const {
    const GroundContact& ground = stance.ground;
    const DVec3 overhang = horizontal(stance.feet - ground.point);
    // On its way down a steep face, the controller counts the ground that it has not reached yet.
    const double radius = agent_.radius + body_.skin();
    const bool touches = glm::distance(stance.feet + upwards * radius, ground.point) < 1.02 * radius;
    if (!touches || !heights_.contains(stance.feet.y)) {
        return false;
    }
    if (glm::length(overhang) <= body_.skin()) {
        return true;
    }
    if (!ground.is_on_face) {
        return body_.has_ground_beyond({0, ground.point, overhang}, ground.height);
    }
    // On a slope the capsule touches uphill of its centre, which may already be past the slope's lower edge.
    if (has_floor_at(stance, DVec3(0))) {
        return true;
    }
    const DVec3 uphill = -overhang;
    const DVec3 offset =
        uphill * (1 - last_that_holds(5, [&](double part) { return has_ground_at(stance, uphill * (1 - part), 0); }));
    const DVec3 edge(stance.feet.x + offset.x, ground_height(stance, offset), stance.feet.z + offset.z);
    return body_.has_ground_beyond({0, edge, overhang}, edge.y);
}

std::optional<Stance> GroundProbe::stance_over(const DVec3& point, const DVec3& normal, const Part& part) const {
    if (!body_.is_walkable(normal)) {
        return std::nullopt;
    }
    const double radius = agent_.radius + body_.skin();
    const DVec3 feet = point + upwards * (radius / normal.y - radius);
    // Raised clear of the rounding of the ground's height. It may not be in a wall at all, or no walk could end here.
    const std::optional<BodyHit> deepest = body_.deepest_penetration(feet + upwards * body_.skin(), 0);
    if (!deepest) {
        const DVec3 touch = feet + (upwards - normal) * radius;
        return heights_.contains(feet.y) ? std::optional(Stance{feet, {part, touch, normal, touch.y, true}})
                                         : std::nullopt;
    }
    if (deepest->contact.normal.y <= tolerance::small_angle) {
        return std::nullopt;
    }
    return stance_near(feet); // Something low is in the way, such as the next stair.
}

std::optional<Stance> GroundProbe::stance_near(const DVec3& feet) const {
    const DVec3 lift = upwards * double{agent_.radius};
    const std::optional<BodyHit> landing = body_.sweep(feet + lift, -2.0 * lift);
    if (!landing || landing->fraction == 0) {
        return std::nullopt;
    }
    MoveSolver solver(body_, {}, feet + lift * (1 - 2 * landing->fraction), nullptr);
    if (body_.deepest_penetration(solver.feet + upwards * body_.skin(), 0)) {
        return std::nullopt;
    }
    solver.find_ground();
    if (!solver.ground || glm::length(horizontal(solver.feet - feet)) > least_progress * agent_.radius) {
        return std::nullopt;
    }
    const Stance stance{{feet.x, solver.feet.y, feet.z}, *solver.ground};
    return is_supported(stance) ? std::optional(stance) : std::nullopt;
}

std::optional<BodyHit> GroundProbe::wall_at(const DVec3& ground, double margin, int steps) const {
    const double lift = std::min(steps * double{agent_.step_height}, body_.height() - 2 * agent_.radius);
    const CharacterBody upper(body_.scene(), filter_, agent_, body_.height() - lift);
    return upper.deepest_penetration(ground + upwards * lift, -margin);
}

bool GroundProbe::has_ground_at(const Stance& from, const DVec3& offset, double below) const {
    const double above = agent_.radius / from.ground.normal.y; // The height of the centre of its round foot.
    const DVec3 origin(from.feet.x + offset.x, ground_height(from, offset) + above, from.feet.z + offset.z);
    const std::optional<RayHit> floor = surface_below(origin, above + below + 4 * body_.skin());
    return floor && floor->distance > 0 && body_.is_walkable(floor->normal);
}

bool GroundProbe::has_floor_at(const Stance& from, const DVec3& offset) const {
    const double touch_above_centre = from.ground.height - ground_height(from, DVec3(0));
    return has_ground_at(from, offset, std::max(agent_.step_height - touch_above_centre, 0.0));
}

bool GroundProbe::is_plain_between(const Stance& from, const Stance& to, bool is_unbroken) const {
    // Whatever fits under the lifted sweep, between ends that are this near to one plane, is less than a step high.
    const double lift = std::min(agent_.radius / 4, agent_.step_height / 2) + body_.skin() / 2;
    const DVec3 span = to.feet - from.feet;
    const auto is_on_its_plane = [&](const Stance& stance) { // Otherwise it hangs on the edge of a tread.
        return std::abs(
                   glm::dot(stance.feet + upwards * double{agent_.radius} - stance.ground.point, stance.ground.normal) -
                   agent_.radius) < 4 * body_.skin();
    };
    if (!is_on_its_plane(from) || !is_on_its_plane(to) || std::abs(rise_along(from, span) - span.y) > lift ||
        std::abs(rise_along(to, span) - span.y) > lift) {
        return false;
    }
    // The capsule cannot fall through a gap that lies between two of these probes.
    const int parts = is_unbroken ? 1 : static_cast<int>(glm::length(horizontal(span)) / (1.5 * agent_.radius)) + 1;
    for (int i = 1; i < parts; ++i) {
        if (!has_floor_at(from, horizontal(span) * (static_cast<double>(i) / parts))) {
            return false;
        }
    }
    return !body_.sweep(from.feet + upwards * lift, span);
}

bool GroundProbe::is_cramped_between(const Stance& from, const Stance& to) const {
    const DVec3 span = to.feet - from.feet;
    if (from.ground.is_on_face && to.ground.is_on_face && std::abs(rise_along(from, span) - span.y) < body_.skin()) {
        return false;
    }
    const DVec3 lifted = from.feet + upwards * (agent_.radius / 2.0);
    std::optional<BodyHit> hit = body_.deepest_penetration(lifted, 0);
    if (!hit) {
        hit = body_.sweep(lifted, span);
    }
    return hit && hit->contact.normal.y < -tolerance::steep_approach;
}

WalkEnd GroundProbe::stride(const CharacterBody& walker, const Stance& from, const DVec3& motion) const {
    MoveSolver solver(walker, without_sliding, from.feet, nullptr);
    solver.ground = from.ground;
    solver.looks_ahead = false; // A path keeps off ground that is as rough as that.
    solver.move_horizontally(motion);
    const DVec3 moved = horizontal(solver.feet - from.feet);
    WalkEnd end{.stance = {solver.feet, solver.ground.value_or(from.ground)}};

    if (!solver.ground || !is_supported(end.stance)) {
        end.barrier = Barrier::drop;
        return end;
    }
    const double off_line = glm::length(glm::cross(moved, motion)) / glm::length(motion);
    if (off_line > body_.skin() || glm::dot(moved, motion) < 0) {
        // It slid aside, so the walk ends at what it slid on.
        const DVec3 straight = motion + upwards * std::max(rise_along(from, motion), 0.0);
        end.stance = from;
        if (const std::optional<BodyHit> hit = walker.sweep(from.feet, straight)) {
            end.stance.feet += straight * hit->fraction;
            set_barrier(end, hit->contact.normal);
        }
        return end;
    }
    end.has_arrived = glm::length(horizontal(from.feet + motion - end.stance.feet)) <= least_progress * agent_.radius;
    if (const std::span<const Contact> walls = solver.contacts.all(); !walls.empty()) {
        set_barrier(end, walls.back().normal);
    }
    return end;
}

WalkEnd GroundProbe::stop_at_brink(const CharacterBody& walker, const Stance& from, const DVec3& motion,
                                   const DVec3& beyond) const {
    WalkEnd brink{.stance = from, .barrier = Barrier::drop};
    // At the plain edge of a floor, rays find the brink, and the capsule's contact with that edge gives its direction.
    if (from.ground.is_on_face && has_floor_at(from, DVec3(0)) && !has_floor_at(from, motion)) {
        const DVec3 offset =
            motion * last_that_holds(6, [&](double part) { return has_floor_at(from, motion * part); });
        const DVec3 feet = from.feet + offset + upwards * rise_along(from, offset);
        if (heights_.contains(feet.y) && !walker.deepest_penetration(feet, 4 * body_.skin())) {
            brink.stance.feet = feet;
            if (const std::optional<BodyHit> edge = walker.sweep(beyond, -upwards * double{agent_.radius})) {
                // The edge is perpendicular both to the ground's normal and to the contact's.
                const DVec3 along = glm::cross(edge->contact.normal, from.ground.normal);
                const DVec3 across = glm::length(along) > tolerance::parallel ? glm::cross(along, upwards)
                                                                              : horizontal(edge->contact.normal);
                brink.inwards = unit_or(glm::dot(across, motion) > 0 ? -across : across, DVec3(0));
            }
            return brink;
        }
    }
    last_that_holds(3, [&](double part) {
        const WalkEnd end = stride(walker, from, motion * part);
        if (end.barrier != Barrier::drop) {
            brink.stance = end.stance;
        }
        return end.has_arrived;
    });
    return brink;
}

WalkEnd GroundProbe::walk(const Stance& from, const DVec3& to) const {
    const int substeps = MoveSolver(body_, {}, from.feet, nullptr).substeps_for(horizontal(to - from.feet));
    const double longest = glm::length(horizontal(to - from.feet)) / substeps;
    const double negligible = least_progress * agent_.radius;
    WalkEnd end{longest <= negligible, from};
    NearbyGeometry nearby = gather_along(body_, from, horizontal(to - from.feet));
    CharacterBody walker = body_;
    walker.use(nearby);
    // A stride that is cut short at a step is finished by the next.
    for (int i = 0; i < 2 * substeps + 4 && longest > negligible; ++i) {
        const Stance start = end.stance;
        const DVec3 rest = horizontal(to - start.feet);
        const bool is_last = glm::length(rest) <= longest + 2 * negligible;
        const DVec3 motion = is_last ? rest : glm::normalize(rest) * longest;
        end = stride(walker, start, motion);
        if (end.barrier == Barrier::drop) {
            return stop_at_brink(walker, start, motion, end.stance.feet);
        }
        // On an edge it may slip a little. But a target in a wall, however little, could be reached from one side only.
        const double allowed = end.barrier == Barrier::wall ? tolerance::min_radius * max_abs(to) : body_.skin() / 2;
        if (is_last && glm::length(horizontal(to - end.stance.feet)) <= allowed) {
            end.has_arrived = true;
            end.stance.feet = {to.x, end.stance.feet.y, to.z};
            return end;
        }
        const bool is_blocked = glm::length(horizontal(end.stance.feet - start.feet)) <= negligible;
        end.has_arrived = false;
        if (is_blocked) {
            // On stairs the contact may be with a riser, when it is a wall beside them that keeps it from stepping up.
            const std::optional<BodyHit> wall = wall_at(end.stance.feet, 2 * body_.skin());
            if (wall && glm::dot(wall->contact.normal, motion) < 0) {
                set_barrier(end, wall->contact.normal);
            }
            break;
        }
    }
    return end;
}

} // namespace pg::detail
