#include "app/demos/crowd/crowd.hpp"

namespace pg::app {
namespace {

constexpr std::ptrdiff_t stuck_in_a_jam = 5;

bool has_path(const NavMesh& mesh, const Errand& errand) {
    const std::optional<NavPoint> from = mesh.nearest(errand.trip.from);
    const std::optional<NavPoint> to = mesh.nearest(errand.trip.to);
    return from && to && mesh.island(from->polygon) == mesh.island(to->polygon);
}

} // namespace

void CrowdDemo::note_challenges(const Outing& outing) {
    const auto stuck_on = [&](Hindrance hindrance) {
        return std::ranges::count_if(outing.members(), [&](const Outing::Member& member) {
            return !member.has_left && member.is_stuck() && member.state.hindrance == hindrance;
        });
    };
    has_jammed_ = has_jammed_ || (!orders_.turn_taking && stuck_on(Hindrance::agents) >= stuck_in_a_jam);
    has_blocked_ = has_blocked_ || stuck_on(Hindrance::external) > 0;
    const bool is_shut = has_door() && orders_.door_shut;
    was_shut_on_the_way_ = is_shut && (was_shut_on_the_way_ || 2 * census_.arrived < outing.members().size());
    has_gone_round_ = has_gone_round_ || (was_shut_on_the_way_ && !orders_.is_sent && outing.have_all_arrived());
}

std::vector<Challenge> CrowdDemo::challenges() const {
    return {{"Stop them taking turns, until five are stuck", has_jammed_},
            {"Stand in someone's way until it is stuck", has_blocked_},
            {"Shut a door, and see them all arrive", has_gone_round_}};
}

Facts CrowdDemo::facts() const {
    const std::size_t members = outing_ ? outing_->members().size() : 0;
    return {{"arrived", count_fact(census_.arrived)},
            {"waiting", count_fact(census_.waiting)},
            {"stuck", count_fact(census_.stuck)},
            {"overlapping", count_fact(census_.overlapping)},
            {"others", count_fact(std::max<std::size_t>(members, 1) - 1)},
            {"neighbours", count_fact(study_ ? study_->neighbours.size() : 0)},
            {"horizon", {fmt::format("{:g} s", meeting_horizon)}},
            {"nobody_overlaps", yes_or_no(orders_.avoidance && census_.overlapping == 0)},
            {"is_safe", yes_or_no(study_ && study_->is_preferred_safe())},
            {"swerve", {std::string(study_ ? study_->swerve() : "neither")}}};
}

Json CrowdDemo::results() const {
    Json json{{"agents", agent_count()}};
    if (venue_ && outing_) { // The level's bake may still be running.
        json["have_a_path"] = std::ranges::count_if(outing_->members(), [this](const Outing::Member& member) {
            return has_path(outing_->mesh(), member.errand);
        });
    }
    return json;
}

Json CrowdDemo::state(const View& view) const {
    Json json = results();
    if (!outing_) {
        json["baking"] = job_ ? job_->fraction() : 0;
        return json;
    }
    json.update({{"seconds", json_of(outing_->seconds())},
                 {"arrived", census_.arrived},
                 {"waiting", census_.waiting},
                 {"stuck", census_.stuck},
                 {"overlapping", census_.overlapping},
                 {"jams", Json::array()},
                 {"people", Json::array()}});
    for (const Jam& jam : outing_->jams()) {
        json["jams"].push_back(jam.text);
    }
    for (const Outing::Member& member : outing_->members()) {
        const Vec3 chest = subject_space().to_world(member.state.feet + world_up * outing_->body().height * 0.6F);
        const std::optional<Vec2> at = view.on_screen(chest);
        json["people"].push_back(member.has_left ? Json()
                                                 : Json{{"feet", json_of(member.state.feet)},
                                                        {"doing", activity_of(member)},
                                                        {"on_screen", at ? Json{at->x, at->y} : Json()}});
    }
    return json;
}

} // namespace pg::app
