#include "app/demos/crowd/avoidance_steps.hpp"

#include "app/demos/crowd/velocity_space.hpp"
#include "app/text/format.hpp"
#include "app/timeline/nav_steps.hpp"

namespace pg::app {
namespace {

enum class AvoidanceCue : std::uint8_t { corridor, preferred, neighbours, obstacle, half_plane, walls, chosen };

const Pseudocode avoidance_code{"ORCA: each neighbour rules out a half-plane.",
                                "engine/crowd/orca.cpp",
                                {{"corridor = the polygons to the goal", {AvoidanceCue::corridor}},
                                 {"preferred = along it, or wait for a turn", {AvoidanceCue::preferred}},
                                 {"for each of the nearest neighbours:", {AvoidanceCue::neighbours}},
                                 {"  obstacle = velocities that would hit it", {AvoidanceCue::obstacle}},
                                 {"  cut a half-plane off allowed", {AvoidanceCue::half_plane}},
                                 {"cut one off allowed for each wall", {AvoidanceCue::walls}},
                                 {"chosen = nearest to preferred in allowed", {AvoidanceCue::chosen}},
                                 {"walk at the chosen velocity", {Cue::any<Outcome>()}}},
                                {{"corridor", colors::visited},
                                 {"neighbours", colors::visited},
                                 {"preferred", colors::query},
                                 {"obstacle", colors::rejected},
                                 {"half-plane", colors::rejected},
                                 {"allowed", colors::candidate},
                                 {"chosen", colors::hit}}};

/// The nearest neighbours get two steps each, and the rest share two.
constexpr std::size_t neighbours_told_singly = 3;

std::string pace_text(Vec3 velocity) { return fmt::format("{:.1f} m/s", glm::length(velocity)); }

/// Its copies share one study, so the drawings capture it by value.
class AvoidanceNarrator {
public:
    explicit AvoidanceNarrator(const std::shared_ptr<const AvoidanceStudy>& study)
        : study_(study), space_(study->agent.state.feet, study->settings.time_horizon, study->explanation.max_speed) {}

    [[nodiscard]] Step corridor() const;
    [[nodiscard]] Step preferred() const;
    [[nodiscard]] Step neighbours() const;
    /// These two are of the neighbours from `first` up to `end`.
    [[nodiscard]] Step obstacles(std::size_t first, std::size_t end) const;
    [[nodiscard]] Step half_planes(std::size_t first, std::size_t end) const;
    [[nodiscard]] Step walls() const;
    [[nodiscard]] Step chosen() const;
    [[nodiscard]] Step walk(const std::string& summary, bool keeps_diagram) const;

private:
    [[nodiscard]] const CrowdExplanation& seen() const { return study_->explanation; }
    [[nodiscard]] Vec3 feet() const { return study_->agent.state.feet; }
    [[nodiscard]] Vec3 preferred_tip() const { return space_.place_of(seen().preferred); }
    /// Those of the first `count` neighbours.
    [[nodiscard]] std::vector<VelocityHalfPlane> limits(std::size_t count) const;
    [[nodiscard]] std::vector<VelocityHalfPlane> all_limits() const;
    void mark_neighbours(const Sketch& sketch, std::size_t first, std::size_t end) const;
    void draw_choice(const Sketch& sketch) const;

    std::shared_ptr<const AvoidanceStudy> study_;
    VelocitySpace space_;
};

std::vector<VelocityHalfPlane> AvoidanceNarrator::limits(std::size_t count) const {
    std::vector<VelocityHalfPlane> planes;
    std::ranges::transform(std::span(seen().neighbours).first(count), std::back_inserter(planes),
                           &AvoidedNeighbour::allowed);
    return planes;
}

std::vector<VelocityHalfPlane> AvoidanceNarrator::all_limits() const {
    std::vector<VelocityHalfPlane> planes = limits(seen().neighbours.size());
    planes.insert(planes.end(), seen().walls.begin(), seen().walls.end());
    planes.insert(planes.end(), seen().contacts.begin(), seen().contacts.end());
    return planes;
}

void AvoidanceNarrator::mark_neighbours(const Sketch& sketch, std::size_t first, std::size_t end) const {
    sketch.on_top([&] {
        for (const CrowdState& other : std::span(study_->neighbours).subspan(first, end - first)) {
            sketch.circle(other.feet, world_up, other.radius * 1.15F, colors::visited, 3);
            sketch.arrow(other.feet, other.feet + other.velocity * study_->settings.time_horizon, colors::visited, 2);
        }
    });
}

Step AvoidanceNarrator::corridor() const {
    const std::size_t polygons = seen().corridor.size();
    return {AvoidanceCue::corridor,
            Tone::visited,
            polygons == 0
                ? fmt::format("Agent {} {}, so it has no corridor.", study_->index + 1, activity_of(study_->agent))
                : fmt::format("Agent {} keeps a corridor of {} to its goal. Its path ignores everyone else.",
                              study_->index + 1, counted(polygons, "polygon")),
            counted(polygons, "polygon"),
            feet(),
            [*this](const Sketch& sketch, bool is_current) {
                for (const PolygonId id : is_current ? seen().corridor : std::vector<PolygonId>()) {
                    fill_polygon(sketch, *study_->mesh, id, faded(colors::visited, 0.25F));
                    for (const NavMesh::Edge& edge : study_->mesh->edges(id)) {
                        sketch.line(edge.from, edge.to, faded(colors::visited, 0.7F), 1.2F);
                    }
                }
                const Pen pen(colors::visited, is_current);
                sketch.path(seen().corners, pen.color, pen.width);
                sketch.dot(seen().corners.empty() ? feet() : seen().corners.back(), pen.color);
            }};
}

Step AvoidanceNarrator::preferred() const {
    const Pedestrian& agent = study_->agent;
    const std::string wish =
        agent.state.status == CrowdStatus::walking
            ? fmt::format("Alone, it would walk along its path at {}: its preferred velocity.",
                          pace_text(seen().preferred))
            : fmt::format("It {}, so its preferred velocity is {}.", activity_of(agent), pace_text(seen().preferred));
    return {AvoidanceCue::preferred,
            Tone::candidate,
            wish + " Each point of the disc is a velocity that it could take.",
            "preferred",
            preferred_tip(),
            [*this](const Sketch& sketch, bool is_current) {
                if (is_current) {
                    space_.draw_allowed(sketch, {});
                }
                space_.draw_speed_limit(sketch, faded(colors::candidate, 0.45F));
                space_.draw_velocity(sketch, seen().preferred, colors::query, is_current ? 4 : 2.5F);
            }};
}

Step AvoidanceNarrator::neighbours() const {
    const std::size_t count = seen().neighbours.size();
    std::string sentence = fmt::format("It looks only at its {}, all within {}.", counted(count, "nearest neighbour"),
                                       metres(seen().neighbour_range));
    if (count == 0) {
        sentence = study_->settings.avoidance ? "Nobody is near enough to matter."
                                              : "Avoidance is off, so it looks at nobody.";
    }
    return {AvoidanceCue::neighbours,
            Tone::visited,
            std::move(sentence),
            counted(count, "neighbour"),
            feet(),
            while_current([*this, count](const Sketch& sketch) {
                sketch.circle(feet(), world_up, seen().neighbour_range + study_->agent.state.radius,
                              faded(colors::visited, 0.7F));
                mark_neighbours(sketch, 0, count);
            })};
}

Step AvoidanceNarrator::obstacles(std::size_t first, std::size_t end) const {
    const std::span<const AvoidedNeighbour> told = std::span(seen().neighbours).subspan(first, end - first);
    const bool is_hit = std::ranges::any_of(
        told, [&](const AvoidedNeighbour& other) { return leads_into(other.obstacle, seen().preferred); });
    const std::string cone =
        told.size() == 1
            ? fmt::format("A velocity in this cone would hit {} neighbour within {:.2g} s: it is the velocity "
                          "obstacle.",
                          first == 0 ? "the nearest" : "the next", told.front().obstacle.time_horizon)
            : fmt::format("Each of the other {} neighbours has a velocity obstacle too.", told.size());
    return {AvoidanceCue::obstacle,
            Tone::rejected,
            cone + (is_hit ? " The preferred velocity is inside." : " The preferred velocity is outside."),
            is_hit ? "would collide" : "obstacle",
            preferred_tip(),
            while_current([*this, told, first, end](const Sketch& sketch) {
                for (const AvoidedNeighbour& other : told) {
                    space_.draw_obstacle(sketch, other.obstacle, told.size() == 1 ? 1 : 0.45F);
                }
                mark_neighbours(sketch, first, end);
            })};
}

Step AvoidanceNarrator::half_planes(std::size_t first, std::size_t end) const {
    const bool is_single = end - first == 1;
    const AvoidedNeighbour& nearest = seen().neighbours[first];
    std::string sentence = "That neighbour's half-plane is cut off the allowed velocities too.";
    if (!is_single) {
        sentence = "Their half-planes cut the allowed velocities down further.";
    } else if (leads_into(nearest.obstacle, seen().preferred) &&
               glm::dot(seen().preferred - nearest.allowed.point, nearest.allowed.normal) >= 0) {
        sentence = "A straight line stands in for the cone, and rules out a half-plane. For now, this one leaves the "
                   "dodge to the neighbour.";
    } else if (first == 0) {
        sentence = "A straight line stands in for the cone, and rules out a half-plane. It asks for only a share of "
                   "the dodge, since the neighbour does the rest.";
    }
    return {AvoidanceCue::half_plane,
            Tone::candidate,
            std::move(sentence),
            counted(end, "half-plane"),
            preferred_tip(),
            [*this, first, end, is_single](const Sketch& sketch, bool is_current) {
                if (is_current && is_single) {
                    space_.draw_obstacle(sketch, seen().neighbours[first].obstacle, 0.3F);
                    space_.draw_forbidden(sketch, seen().neighbours[first].allowed);
                }
                if (is_current) {
                    space_.draw_allowed(sketch, limits(end));
                    mark_neighbours(sketch, first, end);
                }
                const Pen pen(colors::rejected, is_current);
                for (std::size_t i = first; i < end; ++i) {
                    space_.draw_limit(sketch, seen().neighbours[i].allowed, pen.color, pen.width);
                }
            }};
}

Step AvoidanceNarrator::walls() const {
    return {AvoidanceCue::walls,
            Tone::candidate,
            "Walls rule out half-planes too, so that nobody is pushed off the navigation mesh.",
            counted(seen().walls.size(), "wall"),
            preferred_tip(),
            [*this](const Sketch& sketch, bool is_current) {
                if (is_current) {
                    space_.draw_allowed(sketch, all_limits());
                }
                const Pen pen(colors::rejected, is_current);
                for (const VelocityHalfPlane& wall : seen().walls) {
                    space_.draw_limit(sketch, wall, pen.color, pen.width);
                }
            }};
}

void AvoidanceNarrator::draw_choice(const Sketch& sketch) const {
    space_.draw_allowed(sketch, all_limits());
    space_.draw_velocity(sketch, seen().chosen, colors::hit, 4.5F);
}

Step AvoidanceNarrator::chosen() const {
    std::string sentence = "The preferred velocity is allowed, so it is chosen.";
    if (glm::distance(seen().chosen, seen().preferred) > 0.01F * seen().max_speed) {
        const std::string_view side = study_->swerve();
        sentence = fmt::format("Of the allowed velocities, it chooses the nearest to the preferred one: {}{}.",
                               pace_text(seen().chosen), side == "neither" ? "" : fmt::format(", and to its {}", side));
    }
    return {AvoidanceCue::chosen,
            Tone::hit,
            std::move(sentence),
            pace_text(seen().chosen),
            space_.place_of(seen().chosen),
            while_current([*this](const Sketch& sketch) {
                draw_choice(sketch);
                sketch.on_top([&] { sketch.line(preferred_tip(), space_.place_of(seen().chosen), colors::hit, 1.5F); });
                sketch.knob(space_.place_of(seen().chosen), colors::hit, 9);
            })};
}

Step AvoidanceNarrator::walk(const std::string& summary, bool keeps_diagram) const {
    const Pedestrian& agent = study_->agent;
    const bool is_well = !agent.is_stuck() && !agent.is_stranded();
    Step step = outcome_step(is_well, fmt::format("{} Agent {} {}.", summary, study_->index + 1, activity_of(agent)),
                             {}, {}, [*this, keeps_diagram](const Sketch& sketch, bool /*is_current*/) {
                                 if (keeps_diagram) {
                                     draw_choice(sketch);
                                 } else if (!seen().corners.empty()) {
                                     sketch.path(seen().corners, faded(colors::query, 0.75F), 2);
                                     sketch.dot(seen().corners.back(), colors::query, 7);
                                 }
                             });
    step.tone = is_well ? Tone::neutral : Tone::fault;
    return step;
}

} // namespace

AvoidanceStudy::AvoidanceStudy(const Outing& outing, std::size_t member)
    : index(member), agent(outing.members()[member]), explanation(outing.crowd.explain(agent.id)),
      settings(outing.crowd.settings()), mesh(&outing.mesh()) {
    for (const AvoidedNeighbour& neighbour : explanation.neighbours) {
        neighbours.push_back(outing.crowd.state(neighbour.id));
    }
}

std::string_view AvoidanceStudy::swerve() const {
    const float leftwards = glm::cross(explanation.preferred, explanation.chosen).y;
    if (std::abs(leftwards) <= 0.01F * squared(explanation.max_speed)) {
        return "neither";
    }
    return leftwards > 0 ? "left" : "right";
}

bool AvoidanceStudy::is_preferred_safe() const {
    return std::ranges::none_of(explanation.neighbours, [this](const AvoidedNeighbour& other) {
        return leads_into(other.obstacle, explanation.preferred);
    });
}

void show_avoidance(Timeline& timeline, const std::shared_ptr<const AvoidanceStudy>& study, const std::string& summary,
                    bool keeps_diagram) {
    if (!study) {
        timeline.show(avoidance_code, {outcome_step(false, summary, {})});
        return;
    }
    const AvoidanceNarrator narrator(study);
    Steps steps{narrator.corridor(), narrator.preferred(), narrator.neighbours()};
    const std::size_t count = study->neighbours.size();
    for (std::size_t first = 0; first < count && first <= neighbours_told_singly; ++first) {
        const std::size_t end = first < neighbours_told_singly ? first + 1 : count;
        steps.push_back(narrator.obstacles(first, end));
        steps.push_back(narrator.half_planes(first, end));
    }
    if (!study->explanation.walls.empty()) {
        steps.push_back(narrator.walls());
    }
    steps.push_back(narrator.chosen());
    steps.push_back(narrator.walk(summary, keeps_diagram));
    timeline.show(avoidance_code, std::move(steps));
}

} // namespace pg::app
