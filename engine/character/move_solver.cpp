#include "engine/character/detail/move_solver.hpp"

#include "engine/collision/detail/half_spaces.hpp"

namespace pg::detail {
namespace {

using Stage = CharacterEvent::Kind;

constexpr int max_iterations = 10;
constexpr double max_substeps = 1000;
/// An overhang is a ceiling if its normal points down by more than this, and otherwise a wall.
constexpr double max_ceiling_normal_y = -0.2;

/// The surfaces that constrain a horizontal motion. A ramp lifts the motion and a ceiling lowers it, and both keep its
/// horizontal speed. A wall deflects it, and is treated as vertical however it leans, so that the character never
/// climbs one.
class HorizontalConstraints {
public:
    void add_ramp(const DVec3& normal) {
        const DVec3 gradient = ramps_.add(normal);
        for (const DVec3& ceiling : ceilings_.all()) {
            add_plane(ceiling - gradient); // It may not go where the two leave it no room.
        }
    }

    void add_ceiling(const DVec3& normal) {
        const DVec3 gradient = ceilings_.add(normal);
        for (const DVec3& ramp : ramps_.all()) {
            add_plane(gradient - ramp);
        }
    }

    void add_wall(const DVec3& normal) {
        add_plane(horizontal(normal));
        if (normal.y < 0) {
            for (const DVec3& ramp : ramps_.all()) {
                add_plane(horizontal(normal) + ramp * normal.y); // A ramp may not lift it into an overhang.
            }
        }
    }

    [[nodiscard]] DVec3 allowed(const DVec3& motion) const {
        DVec3 result = walls_.nearest_to(motion).value_or(DVec3(0));
        for (const DVec3& gradient : ceilings_.all()) {
            result.y = std::min(result.y, glm::dot(gradient, result));
        }
        for (const DVec3& gradient : ramps_.all()) {
            result.y = std::max(result.y, glm::dot(gradient, result));
        }
        return result;
    }

private:
    /// The gradients of the last few surfaces of one kind.
    class Gradients {
    public:
        DVec3 add(const DVec3& normal) { return kept_[count_++ % kept_.size()] = -horizontal(normal) / normal.y; }
        [[nodiscard]] std::span<const DVec3> all() const { return {kept_.data(), std::min(count_, kept_.size())}; }

    private:
        std::array<DVec3, 4> kept_;
        std::size_t count_ = 0;
    };

    void add_plane(const DVec3& outwards) {
        if (glm::length(outwards) > tolerance::parallel) {
            walls_.add(glm::normalize(outwards), 0);
        }
    }

    HalfSpaces walls_;
    Gradients ramps_;
    Gradients ceilings_;
};

} // namespace

void ContactList::add(const Contact& contact) {
    const auto is_same = [&](const Contact& known) {
        return known.body == contact.body && max_abs(known.normal - contact.normal) <= tolerance::small_angle;
    };
    if (!contacts_.full() && std::ranges::none_of(all(), is_same)) {
        contacts_.push_back(contact);
    }
}

void ContactList::add_all(const ContactList& others) {
    for (const Contact& contact : others.all()) {
        add(contact);
    }
}

void MoveSolver::record(Stage kind, const DVec3& from, const DVec3& to, const std::optional<Plane>& contact) const {
    if (trace_ != nullptr) {
        trace_->record(CharacterEvent{kind, from, to, contact});
    }
}

double MoveSolver::longest_substep() const {
    const double radius = body_.agent().radius;
    return std::clamp(double{body_.agent().step_height}, radius / 4, radius) / 2;
}

int MoveSolver::substeps_for(const DVec3& motion) const {
    return static_cast<int>(std::clamp(std::ceil(glm::length(motion) / longest_substep()), 1.0, max_substeps));
}

MoveSolver::HorizontalMove MoveSolver::slide_horizontally(const DVec3& from, DVec3 motion, double floor,
                                                          bool climbs_ramps) const {
    HorizontalMove result{from, floor};
    HorizontalConstraints constraints;
    const double negligible = tolerance::parallel * glm::length(motion);
    for (int iteration = 0; iteration < max_iterations; ++iteration) {
        const DVec3 leg = constraints.allowed(motion);
        const bool is_deflected = horizontal(leg) != motion;
        if (glm::length(leg) <= negligible || (is_deflected && !stages_.slide)) {
            break;
        }
        const std::optional<BodyHit> hit = body_.sweep(result.end, leg);
        if (!hit) {
            result.end += leg;
            break;
        }
        result.end += leg * hit->fraction;
        motion *= 1 - hit->fraction;
        if (climbs_ramps && body_.is_ramp(*hit, result.floor)) {
            constraints.add_ramp(hit->contact.normal);
            result.floor = std::max(result.floor, hit->contact.point.y);
            continue;
        }
        result.walls.add(contact_of(*hit));
        if (ground && hit->contact.normal.y < max_ceiling_normal_y) {
            constraints.add_ceiling(hit->contact.normal);
            continue;
        }
        constraints.add_wall(hit->contact.normal);
        if (!result.lowest_wall || hit->contact.point.y < result.lowest_wall->contact.point.y) {
            result.lowest_wall = hit;
        }
    }
    return result;
}

MoveSolver::Descent MoveSolver::descend(const DVec3& from, double distance, std::optional<double> floor) const {
    Descent result{from};
    HalfSpaces planes;
    DVec3 motion = -upwards * distance;
    for (int iteration = 0; iteration < max_iterations && motion != DVec3(0); ++iteration) {
        const DVec3 leg = planes.nearest_to(motion).value_or(DVec3(0));
        // Wedged between two steep surfaces, it can stand if the crease where they meet has a walkable slope.
        if (result.steep && planes.size() > 1 &&
            -leg.y <= body_.max_rise(glm::length(horizontal(leg))) + tolerance::parallel * distance) {
            const DVec3& point = result.steep->contact.point;
            result.ground = {result.steep->part, point, upwards, std::min(point.y, result.end.y + body_.skin())};
            break;
        }
        const std::optional<BodyHit> hit = body_.sweep(result.end, leg);
        result.end += hit ? leg * hit->fraction : leg;
        if (!hit) {
            break;
        }
        result.ground = body_.ground_at(*hit, result.end, floor.value_or(result.end.y));
        if (iteration == 0) {
            result.first_contact = result.end;
        }
        if (result.ground) {
            break;
        }
        motion *= 1 - hit->fraction;
        if (glm::length(leg) * hit->fraction > 8 * body_.skin()) {
            planes.clear(); // It may have left them behind, as it does an edge. Any that it has not will stop it again.
        }
        planes.add(hit->contact.normal, 0);
        result.steep = hit;
    }
    return result;
}

void MoveSolver::Descent::undo_slide_along(const DVec3& motion) {
    if (ground && first_contact && glm::dot(end - *first_contact, motion) > 0) {
        end = *first_contact;
    }
}

void MoveSolver::find_ground() {
    // It may have been put on an edge that it could only have stepped on to from higher up.
    const double radius = body_.agent().radius;
    const double floor = feet.y + std::max(radius - body_.agent().step_height, 0.0);
    if (const Descent down = descend(feet, radius / 16, floor); down.ground) {
        feet = down.end;
        ground = down.ground;
    }
}

double MoveSolver::snap_distance(double run) const {
    return 2 * body_.skin() + (stages_.snap ? body_.agent().step_height + body_.max_rise(run) : 0);
}

bool MoveSolver::outruns(const DVec3& end, const DVec3& motion) const {
    return glm::length(horizontal(end - feet)) > glm::length(motion) + body_.agent().radius / 64;
}

std::optional<GroundContact> MoveSolver::ground_ahead(const DVec3& raised, const DVec3& motion, double floor) const {
    for (const double length : {longest_substep(), longest_substep() / 2}) {
        if (length < 1.5 * glm::length(motion)) {
            break;
        }
        const DVec3 stride = glm::normalize(motion) * length;
        if (body_.sweep(raised, stride)) {
            continue;
        }
        const DVec3 drop = -upwards * (raised.y - feet.y + snap_distance(length));
        const std::optional<BodyHit> hit = body_.sweep(raised + stride, drop);
        const auto there = hit ? body_.ground_at(*hit, raised + stride + drop * hit->fraction, floor) : std::nullopt;
        if (there && there->height <= floor + body_.agent().step_height + body_.skin()) {
            return there;
        }
    }
    return std::nullopt;
}

MoveSolver::Step MoveSolver::try_step(const DVec3& motion, double height, double floor, const DVec3& to_beat) const {
    const DVec3 lift = upwards * height;
    const std::optional<BodyHit> ceiling = body_.sweep(feet, lift);
    const DVec3 raised = feet + lift * (ceiling ? ceiling->fraction : 1);
    record(Stage::stepped_up, feet, raised, plane_of(ceiling));

    HorizontalMove ahead{raised, floor};
    if (stages_.step_forward) {
        ahead = slide_horizontally(raised, motion, floor, false);
        record(Stage::stepped_forward, raised, ahead.end, plane_of(ahead.lowest_wall));
    }
    // Coming down never adds to a step's progress, so one that is behind already is refused. A trace shows it all.
    const double least_gain = tolerance::small_angle * length_squared(motion);
    const double rounding = tolerance::noise * max_abs(feet) * glm::length(motion);
    if (trace_ == nullptr && glm::dot(ahead.end - to_beat, motion) + rounding <= least_gain / 2) {
        return {to_beat, std::nullopt, ahead.walls, false};
    }
    Descent down{ahead.end};
    bool can_stand = true;
    if (stages_.step_down) {
        down = descend(ahead.end, raised.y - feet.y + snap_distance(glm::length(motion)), floor);
        record(Stage::stepped_down, ahead.end, down.end, down.ground ? plane_of(down.ground) : plane_of(down.steep));
        down.undo_slide_along(motion);
        if (looks_ahead && down.steep && down.first_contact && down.end != *down.first_contact) {
            // A short step ends on a rough edge that a longer one would clear, so it stands there on its way.
            if (const std::optional<GroundContact> beyond = ground_ahead(raised, motion, floor)) {
                down.end = *down.first_contact;
                down.ground = {beyond->part, down.steep->contact.point, beyond->normal,
                               std::min(floor, beyond->height)};
            }
        }
        can_stand = down.ground && down.ground->height <= floor + body_.agent().step_height + body_.skin() &&
                    !outruns(down.end, motion);
    }
    if (!can_stand || glm::dot(down.end - to_beat, motion) <= least_gain) {
        record(Stage::step_refused, down.end, to_beat);
        return {to_beat, std::nullopt, ahead.walls, false};
    }
    return {down.end, down.ground, ahead.walls, true};
}

bool MoveSolver::step_over(const BodyHit& riser, const DVec3& motion, const HorizontalMove& slid) {
    const double highest = body_.agent().step_height;
    Step step = try_step(motion, highest, slid.floor, slid.end);
    // The full height may put its head against a lintel that it would pass under on this step.
    const double needed = riser.contact.point.y - feet.y + body_.skin();
    const auto is_overhead = [&](const Contact& wall) { return wall.point.y > feet.y + body_.height() / 2; };
    if (needed > 0 && needed < highest && std::ranges::any_of(step.walls.all(), is_overhead)) {
        if (const Step lower = try_step(motion, needed, slid.floor, step.end); lower.is_taken) {
            step = lower;
        }
    }
    if (step.is_taken) {
        feet = step.end;
        ground = step.ground;
        contacts.add_all(step.walls);
    }
    return step.is_taken;
}

void MoveSolver::snap_to_ground(const HorizontalMove& slid, const DVec3& motion) {
    const double distance = std::max(slid.end.y - feet.y, 0.0) + snap_distance(glm::length(motion));
    Descent down = descend(slid.end, distance, slid.floor);
    down.undo_slide_along(motion);
    if (down.ground && glm::dot(down.end - feet, motion) < -tolerance::small_angle * length_squared(motion)) {
        // It would slide back past where it stood, walk here again, and so bob for ever.
        record(Stage::snapped, slid.end, feet, plane_of(ground));
        return;
    }
    if (outruns(down.end, motion)) {
        down.ground.reset(); // The ground is off to one side. It falls there, and is not pulled there at once.
    }
    record(down.ground ? Stage::snapped : Stage::left_ground, slid.end, down.end, plane_of(down.ground));
    feet = down.ground ? down.end : slid.end;
    ground = down.ground;
}

void MoveSolver::move_horizontally(const DVec3& motion) {
    const Agent& agent = body_.agent();
    const double floor = ground ? ground->height : feet.y;
    HorizontalMove slid = slide_horizontally(feet, motion, floor, true);
    if (ground && ground->is_on_face && slid.lowest_wall) {
        // On a slope, a step is measured from where the slope meets it.
        const DVec3 ahead = horizontal(slid.lowest_wall->contact.point - ground->point);
        slid.floor = std::max(slid.floor, floor - glm::dot(ahead, ground->normal) / ground->normal.y);
    }
    if (motion != DVec3(0)) {
        record(Stage::slid, feet, slid.end, plane_of(slid.lowest_wall));
    }
    const bool meets_a_step = ground && slid.lowest_wall &&
                              slid.lowest_wall->contact.point.y <= slid.floor + agent.step_height + body_.skin();
    if (meets_a_step && stages_.step_up && step_over(*slid.lowest_wall, motion, slid)) {
        return;
    }
    contacts.add_all(slid.walls);
    if (ground) {
        snap_to_ground(slid, motion);
    } else {
        feet = slid.end;
    }
}

std::optional<BodyHit> MoveSolver::collide_and_slide(DVec3 motion) {
    HalfSpaces planes;
    std::optional<BodyHit> last;
    for (int iteration = 0; iteration < max_iterations; ++iteration) {
        const DVec3 leg = planes.nearest_to(motion).value_or(DVec3(0));
        const std::optional<BodyHit> hit = body_.sweep(feet, leg);
        feet += hit ? leg * hit->fraction : leg;
        if (!hit) {
            break;
        }
        motion *= 1 - hit->fraction;
        planes.add(hit->contact.normal, 0);
        contacts.add(contact_of(*hit));
        last = hit;
    }
    return last;
}

void MoveSolver::carry(const DVec3& motion) {
    const DVec3 from = feet;
    const std::optional<BodyHit> last_hit = collide_and_slide(motion);
    record(Stage::carried, from, feet, plane_of(last_hit));
}

bool MoveSolver::move_vertically(double rise) {
    const DVec3 from = feet;
    if (rise > 0) {
        const std::optional<BodyHit> ceiling = collide_and_slide(upwards * rise);
        steep_ground.reset();
        record(Stage::flew, from, feet, plane_of(ceiling));
        return ceiling && (body_.is_walkable(-ceiling->contact.normal) || feet.y - from.y < rise / 2);
    }
    const Descent down = descend(feet, -rise, std::nullopt);
    feet = down.end;
    ground = down.ground;
    steep_ground.reset();
    if (down.steep) {
        contacts.add(contact_of(*down.steep));
        if (down.steep->contact.normal.y > tolerance::steep_approach) {
            steep_ground = contact_of(*down.steep);
        }
    }
    record(ground ? Stage::landed : Stage::flew, from, feet, ground ? plane_of(ground) : plane_of(down.steep));
    return false;
}

} // namespace pg::detail
