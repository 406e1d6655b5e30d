#include "app/demos/crowd/crowd.hpp"
#include "app/text/format.hpp"

namespace pg::app {
namespace {

// A larger crowd does without, for the sake of software rasterisers.
constexpr std::size_t max_people_with_shadows = 100;
constexpr std::size_t max_people_with_limbs = 500;

void draw_ring(const Sketch& sketch, Vec3 feet, float radius, Color color) {
    sketch.model(sketch.assets().ring, {feet, no_rotation, Vec3(radius)}, Style::glaze, color);
}

void draw_fault_badge(const Sketch& sketch, Vec3 at, const char* sign) {
    sketch.dot(at, colors::fault, 12);
    sketch.write(at, sign, colors::ink, Vec2(0.5F), Board::Lettering::small);
}

void draw_heat(const Sketch& sketch, std::span<const HeatCell> heat) {
    constexpr Color cool = rgb(0x8A3FA8);
    constexpr float least_seconds = 0.3F;
    float hottest = 6;
    for (const HeatCell& cell : heat) {
        hottest = std::max(hottest, cell.seconds);
    }
    for (const HeatCell& cell : heat) {
        if (cell.seconds > least_seconds) {
            const float warmth = std::sqrt((cell.seconds - least_seconds) / hottest);
            sketch.model(sketch.assets().square, {cell.center, no_rotation, Vec3(0.47F * JamLog::cell_size)},
                         Style::glaze, faded(glm::mix(cool, colors::fault, warmth), 0.12F + 0.75F * warmth));
        }
    }
}

/// Each is a line from wall to wall, which is bold while someone waits at it.
void draw_bottlenecks(const Sketch& sketch, const Outing& outing, std::size_t budget) {
    const std::span<const Bottleneck> all = outing.crowd.bottlenecks();
    std::vector<bool> has_queue(all.size());
    for (const Outing::Member& member : outing.members()) {
        if (const std::optional<std::uint32_t> index = member.state.bottleneck;
            index && *index < all.size() && member.is_waiting()) {
            has_queue[*index] = true;
        }
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (has_queue[i] || all.size() <= budget) {
            const Vec3 margin = unit_or(horizontal(all[i].to - all[i].from), Vec3(0)) * outing.body().radius;
            sketch.line(all[i].from - margin, all[i].to + margin, faded(colors::candidate, has_queue[i] ? 1 : 0.45F),
                        has_queue[i] ? 4 : 2);
        }
    }
}

} // namespace

Outfit CrowdDemo::outfit_of(const Outing& outing, std::size_t member) const {
    const Outing::Member& person = outing.members()[member];
    Outfit outfit{team_colors[person.errand.is_second_team ? 1 : 0]};
    if (outing.members().size() > max_people_with_shadows) {
        outfit.style = Style::plain;
    }
    outfit.has_limbs = outing.members().size() <= max_people_with_limbs;
    if (study_ && (is_held() || ground_.scene == CrowdScene::meeting)) {
        const bool is_seen = timeline.position() >= neighbours_position &&
                             std::ranges::count(study_->explanation.neighbours, person.id, &AvoidedNeighbour::id) > 0;
        outfit.shirt = is_seen ? colors::visited : rgb(0x667089);
        outfit.brightness = is_seen || member == study_->index ? 1 : 0.6F;
    } else if (person.overlaps) {
        outfit.shirt = colors::fault;
    }
    if (study_ && member == study_->index) {
        outfit.shirt = colors::query;
    }
    if (member == hovered_) {
        outfit.shirt = colors::handle;
    }
    // In a throng, solid bodies would hide the velocities on the floor.
    if (study_ && member != study_->index && !timeline.at_end() && timeline.position() > neighbours_position &&
        ground_.scene != CrowdScene::meeting) {
        outfit.shirt.a = 0.13F;
        outfit.style = Style::glass;
    }
    return outfit;
}

void CrowdDemo::draw_people(const Sketch& sketch, const Outing& outing, float interpolation, std::size_t budget) const {
    const Agent& size = outing.body();
    const Vec3 lift = world_up * (0.04F * unit());
    const std::size_t shown = std::min(outing.members().size(), budget);
    if (shown < outing.members().size()) {
        sketch.caption(fmt::format("Only the first {} are drawn.", grouped(shown)), colors::muted);
    }
    for (std::size_t i = 0; i < shown; ++i) {
        if (const Outing::Member& member = outing.members()[i]; !member.has_left) {
            const Outfit outfit = outfit_of(outing, i);
            draw_pedestrian(sketch, member, size, outfit, interpolation);
            draw_ring(sketch, member.feet_at(interpolation) + lift, member.state.radius,
                      Color(Vec3(outfit.shirt), 0.5F * member.presence));
        }
    }
    if (const std::optional<Pedestrian>& user = outing.user()) {
        const Vec3 feet = user->feet_at(interpolation);
        draw_pedestrian(sketch, *user, size, {colors::handle}, interpolation);
        draw_ring(sketch, feet + lift, size.radius * 1.25F, colors::handle);
        sketch.write(feet + world_up * size.height * 1.1F, "You", colors::query, {0.5F, 1});
    }
}

void CrowdDemo::draw_signs(const Sketch& sketch, const Outing& outing, float interpolation) const {
    const Vec3 overhead = world_up * outing.body().height * 1.15F;
    // The farthest speaks for each reason, since a label there covers least.
    std::map<std::string_view, Vec3> speakers;
    for (const Outing::Member& member : outing.members()) {
        const Vec3 at = member.feet_at(interpolation) + overhead;
        if (member.has_left) {
            continue;
        }
        if (member.overlaps) {
            draw_fault_badge(sketch, at, "×");
        } else if (member.is_waiting()) {
            sketch.dot(at, colors::candidate, 6);
        } else if (member.is_stuck() || member.is_stranded()) {
            draw_fault_badge(sketch, at, "!");
            Vec3& speaker = speakers.try_emplace(activity_of(member), at).first->second;
            if (glm::distance(at, sketch.eye()) > glm::distance(speaker, sketch.eye())) {
                speaker = at;
            }
        }
    }
    for (const auto& [why, at] : speakers) {
        sketch.label(at, capitalised(std::string(why.substr(why.starts_with("is ") ? 3 : 0))), colors::fault);
    }
    if (orders_.is_sent) {
        sketch.circle(orders_.goal, world_up, outing.crowd.settings().arrival_radius, colors::hit, 3);
        sketch.model(sketch.assets().pennant, {orders_.goal, no_rotation, Vec3(1, 1.9F, 1) * unit()}, Style::actor,
                     colors::hit);
    }
}

void CrowdDemo::draw(const Canvas& canvas) {
    const Sketch sketch = canvas.sketch.in(subject_space());
    if (venue_) {
        venue_->draw(sketch, door_share_);
    }
    if (!outing_) {
        sketch.caption(fmt::format("Baking: {:.0f}%", job_ ? 100 * job_->fraction() : 0), colors::candidate);
        return;
    }
    const Outing& outing = *outing_;
    const float interpolation = is_held() ? 1 : canvas.interpolation;
    // Raised a little, so that marks are not hidden in the ground.
    const Sketch lifted = sketch.in({world_up * ((is_on_level() ? 0.08F : 0.025F) * unit())});
    draw_people(sketch, outing, interpolation, canvas.budget.instances);
    if (!is_held()) {
        if (shows_heat_) {
            draw_heat(lifted, outing.heat());
        }
        if (orders_.turn_taking) {
            draw_bottlenecks(lifted, outing, canvas.budget.strokes / 20);
        }
        draw_signs(sketch, outing, interpolation);
    }
    if (canvas.in_front) {
        timeline.draw(lifted, is_held() || ground_.scene == CrowdScene::meeting ? Timeline::usual_history : 0);
        handles_.draw(canvas.sketch);
    }
}

} // namespace pg::app
