#include "engine/collision/slide.hpp"
#include "engine/query/detail/claim_checker.hpp"

namespace pg::detail {
namespace {

/// How deep a shape may rest in a surface, in tolerances. Bullet's characters stand 4 cm deep in the floor.
constexpr float max_resting_depth = 2.5F;
/// How deep it must begin to count as started inside. One that sinks slowly is first noticed just past resting.
constexpr float min_inside_depth = max_resting_depth + 1;
/// How far a game's own stepping and snapping may take a character up or down in one move.
constexpr float max_game_step = 0.5F;
/// The normal's y for the steepest slope that games are expected to climb, about 45 degrees.
constexpr float min_climbable_normal_y = 0.7F;
constexpr float min_level_normal_y = 0.99F;
/// A controller may stop dead at a wall that it meets within 15 degrees of head on, as Godot's does. It then loses a
/// slide of this fraction of the motion that is blocked.
constexpr float max_slide_dropped = 0.27F;
/// How far a controller may bounce or be deflected, beyond sliding.
constexpr float max_deflection = 0.1F;

/// How far a level `error` is beyond what another way of sliding explains. Of our own motion, `moved` was made and
/// `blocked` was not. A game may step over the obstacle, or slide along it faster or slower.
float beyond_redirection(Vec3 error, Vec3 moved, Vec3 blocked) {
    const float most = glm::length(blocked);
    const Vec3 over = unit_or(blocked, Vec3(0));
    const Vec3 along = unit_or(moved - over * glm::dot(moved, over), Vec3(0));
    error -= over * std::clamp(glm::dot(error, over), 0.0F, most);
    error -= along * std::clamp(glm::dot(error, along), -max_slide_dropped * most, most);
    return glm::length(error) - std::min(most, max_deflection);
}

/// How much nearer a surface with this normal comes for each metre of margin. It is 1 for a round shape.
float growth_towards(const ConvexShape& shape, Vec3 normal) {
    const Vec3 grown = support(with_margin(shape, common_skin), -normal) - support(shape, -normal);
    return std::max(-glm::dot(grown, normal) / common_skin, 1.0F);
}

/// Where our slide and the game's ended, from the same start.
struct SlideEnds {
    Vec3 start;
    Vec3 motion;
    Vec3 ours;
    Vec3 theirs;

    [[nodiscard]] Vec3 error() const { return theirs - ours; }
    [[nodiscard]] Vec3 our_motion() const { return ours - start; }
    /// The part of the motion that our slide did not make.
    [[nodiscard]] Vec3 blocked() const { return start + motion - ours; }
};

/// Whether the game ended lower only because it refused to climb a steep slope that our slide went up.
bool has_refused_slope(const SlideEnds& ends, std::span<const Contact> contacts, float tolerance) {
    const auto is_steep = [](const Contact& contact) {
        return contact.normal.y > min_opposition && contact.normal.y < min_climbable_normal_y;
    };
    return ends.error().y < 0 && ends.ours.y > ends.start.y && std::ranges::any_of(contacts, is_steep) &&
           glm::length(ends.error()) <= glm::length(ends.motion) + tolerance;
}

/// Whether a step up or a snap to the ground could explain the difference in height. Neither excuses a lost jump.
bool is_within_a_step(const SlideEnds& ends, float tolerance) {
    const bool has_lost_a_jump = ends.motion.y > tolerance && ends.theirs.y - ends.start.y < tolerance / 2;
    return std::abs(ends.error().y) <= max_game_step && !has_lost_a_jump;
}

/// How far short of our end the game stopped, along our motion. After a step only the level part counts.
float shortfall_of(const SlideEnds& ends, bool has_stepped) {
    const auto counted = [&](Vec3 vector) { return has_stepped ? horizontal(vector) : vector; };
    const float behind_us = -glm::dot(counted(ends.error()), unit_or(counted(ends.our_motion()), Vec3(0)));
    // Our shape may be ahead only because it was pushed out of an overlap that the game allows, so the shortfall is at
    // most the distance from the game's end to the unobstructed end.
    return std::min(behind_us, glm::distance(ends.theirs, ends.start + ends.motion));
}

/// Whether a surface with this normal is neither a wall nor level. Only such a one turns a level motion up or down.
bool is_sloping(Vec3 normal) { return std::abs(normal.y) > min_opposition && std::abs(normal.y) < min_level_normal_y; }

} // namespace

std::optional<Finding> ClaimChecker::slide_went_past(const SlideQuery& query, Vec3 our_end, Vec3 end) const {
    // A slide round a corner also blocks the line from the start to the game's end. It has tunnelled only if the line
    // from our end to the game's is blocked too.
    const std::optional<RayHit> crossed = scene_.raycast(ray_along({center_of(query.shape), end}), filter_);
    if (!crossed || !scene_.raycast_any(ray_along({our_end, end}), filter_)) {
        return std::nullopt;
    }
    return Finding{
        Symptom::went_past, crossed->point, crossed->distance, crossed,
        cause_of_passing(query.shape, *crossed, crossed->normal, Cause::tunnelled, min_inside_depth * tolerance_)};
}

Finding ClaimChecker::slide_sank_in(const SlideQuery& query, const Surface& deepest, Vec3 end) const {
    const bool was_unhindered = glm::distance(end, center_of(query.shape) + query.motion) <= tolerance_;
    return Finding{Symptom::sank_in, deepest.point, -deepest.gap, deepest,
                   cause_of_passing(query.shape, deepest, deepest.normal,
                                    was_unhindered ? Cause::tunnelled : Cause::different,
                                    min_inside_depth * tolerance_)};
}

std::vector<float> ClaimChecker::likely_skins(const SlideQuery& query, Vec3 end) const {
    if (claim_.skin) {
        return {*claim_.skin};
    }
    // A controller's skin shows in its gap to whatever it is against.
    std::vector<float> skins;
    for (const ConvexShape& shape : {centered_at(query.shape, end), query.shape}) {
        for (const Surface& surface : surfaces_near(shape, 2 * common_skin)) {
            const float found = surface.gap / growth_towards(shape, surface.normal);
            const auto is_the_same = [&](float skin) { return std::abs(skin - found) < common_skin / 20; };
            if (found <= common_skin + tolerance_ && std::ranges::none_of(skins, is_the_same)) {
                skins.push_back(std::min(found, common_skin));
            }
        }
    }
    return skins;
}

SlideQuery ClaimChecker::along_touched_walls(const SlideQuery& query, float skin) const {
    std::vector<Contact> contacts;
    // A character that jumps has risen from what it touched, by about as much as it rises now.
    for (const ConvexShape& shape : {query.shape, shifted(query.shape, -world_up * std::max(query.motion.y, 0.0F))}) {
        for (const Surface& surface : surfaces_near(shape, std::max(skin, 0.0F) + tolerance_ / 2)) {
            contacts.push_back({surface, surface.point, surface.normal});
        }
    }
    return {query.shape, along_walls(query.motion, contacts, min_climbable_normal_y)};
}

std::optional<Finding> ClaimChecker::compare_slide_end(const SlideQuery& query, float skin, Vec3 end) const {
    const ConvexShape padded = with_margin(query.shape, skin);
    std::vector<Contact> contacts;
    const SlideEnds ends{center_of(query.shape), query.motion, slide(scene_, padded, query.motion, contacts, filter_),
                         end};
    const Vec3 error = ends.error();
    if (glm::length(error) <= tolerance_ || has_refused_slope(ends, contacts, tolerance_)) {
        return std::nullopt;
    }
    const ConvexShape at_end = centered_at(padded, end);
    const bool has_stepped =
        is_within_a_step(ends, tolerance_) && scene_.sweep(at_end, -world_up * 2.0F * tolerance_, filter_).has_value();
    const Vec3 blocked = ends.blocked();
    const bool has_strayed =
        beyond_redirection(horizontal(error), horizontal(ends.our_motion()), horizontal(blocked)) > tolerance_;

    // A game that stops short where we could go on has snagged.
    const float shortfall = shortfall_of(ends, has_stepped);
    const float allowed_shortfall = has_strayed ? 0 : max_slide_dropped * glm::length(horizontal(blocked));
    if (shortfall > tolerance_ + allowed_shortfall && shortfall <= glm::length(ends.our_motion()) + tolerance_) {
        return snag_finding(centered_at(query.shape, end), shortfall);
    }

    // Otherwise it has ended in the wrong place, sideways or in height, or it agrees.
    const bool meets_slope = std::ranges::any_of(contacts, is_sloping, &Contact::normal) ||
                             std::ranges::any_of(surfaces_near(at_end, tolerance_), is_sloping, &Surface::normal);
    const float allowed_rise = meets_slope ? glm::length(blocked) : std::abs(blocked.y);
    if (has_strayed || (!has_stepped && std::abs(error.y) > tolerance_ + allowed_rise)) {
        return Finding{Symptom::end, end, glm::length(error),
                       contacts.empty() ? std::nullopt : std::optional<Part>(contacts.back())};
    }
    return std::nullopt;
}

std::optional<Finding> ClaimChecker::operator()(const SlideQuery& query) const {
    if (!claim_.end) {
        return std::nullopt;
    }
    const Vec3 end = *claim_.end;
    std::vector<Contact> contacts;
    const Vec3 our_end = slide(scene_, query.shape, query.motion, contacts, filter_);
    if (glm::distance(end, our_end) <= tolerance_) {
        return std::nullopt;
    }
    if (std::optional<Finding> passed = slide_went_past(query, our_end, end)) {
        return passed;
    }
    const std::vector<Surface> at_start = surfaces_near(query.shape, 0);
    const std::vector<Surface> at_end = surfaces_near(centered_at(query.shape, end), 0);
    const float start_depth = at_start.empty() ? 0 : -at_start.front().gap;
    const float end_depth = at_end.empty() ? 0 : -at_end.front().gap;
    if (start_depth > tolerance_ && end_depth < start_depth - tolerance_ / 4 &&
        glm::distance(end, center_of(query.shape)) <= start_depth + glm::length(query.motion) + max_game_step) {
        return std::nullopt; // The game is spreading depenetration over several frames.
    }
    // A margin lets a shape settle into a surface, but no faster than it moves towards that surface.
    const bool has_dived = end_depth > tolerance_ &&
                           glm::dot(end - center_of(query.shape) - query.motion, at_end.front().normal) < -tolerance_ &&
                           end_depth > start_depth + tolerance_;
    if (end_depth > (claim_.skin ? 1 : max_resting_depth) * tolerance_ || has_dived) {
        return slide_sank_in(query, at_end.front(), end);
    }
    std::optional<Finding> finding = compare_slide_end(query, 0, end);
    const auto explains = [&](float skin) {
        return !compare_slide_end(query, skin, end) || !compare_slide_end(along_touched_walls(query, skin), skin, end);
    };
    return finding && std::ranges::none_of(likely_skins(query, end), explains) ? finding : std::nullopt;
}

} // namespace pg::detail
