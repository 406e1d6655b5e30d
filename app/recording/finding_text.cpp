#include "app/recording/finding_text.hpp"

#include "app/text/format.hpp"
#include "engine/io/text.hpp"

namespace pg::app {
namespace {

/// The values that go into the sentences, as text.
struct FindingWords {
    std::string_view moving_shape;
    std::string object;
    std::string amount;
    std::string place;
};

std::string verdict_text(const Query& query, bool game_found, const FindingWords& words, bool is_measured) {
    const std::string nearest = is_measured
                                    ? fmt::format("the nearest surface, of {}, is {} away", words.object, words.amount)
                                    : "there is nothing to meet";
    if (std::holds_alternative<ContainsQuery>(query)) {
        return game_found
                   ? fmt::format("The game has {} inside something, but it is outside: {}.", words.place, nearest)
                   : fmt::format("The game has {} outside, but it is {} deep in {}.", words.place, words.amount,
                                 words.object);
    }
    if (std::holds_alternative<OverlapQuery>(query)) {
        return game_found ? fmt::format("The game found an overlap at {}, but {}.", words.place, nearest)
                          : fmt::format("The game found no overlap, but the shape is {} deep in {} at {}.",
                                        words.amount, words.object, words.place);
    }
    if (std::holds_alternative<WalkQuery>(query)) {
        return fmt::format("The game's walk ends {} at {}.",
                           game_found ? "on the ground, and ours in the air" : "in the air, and ours on the ground",
                           words.place);
    }
    return game_found ? fmt::format("The game found a way, but ours ends at {}, by {}.", words.place, words.object)
                      : fmt::format("The game found no way to {}, but there is one.", words.place);
}

std::string stopped_short_text(const Finding& finding, const FindingWords& words) {
    const std::string where =
        finding.object.empty() ? words.place : fmt::format("{}, by {}", words.place, words.object);
    if (std::isinf(finding.amount)) {
        return fmt::format("The game's ray was stopped at {}, but there is nothing for it to hit.", where);
    }
    return fmt::format("The game's {} stopped at {}, with room to go {} further.", words.moving_shape, where,
                       words.amount);
}

std::string symptom_text(const Finding& finding, const RecordedQuery& recorded, const FindingWords& words) {
    using enum Finding::Symptom;
    const auto& [moving_shape, name, amount, place] = words;
    const Claim claim = recorded.claim.value_or(Claim{});
    switch (finding.symptom) {
    case went_past:
        if (finding.amount == 0) {
            return fmt::format("The game's {} did not meet {}, at {}.", moving_shape, name, place);
        }
        return fmt::format("The game's {} went through {}, which it meets after {}, at {}.", moving_shape, name, amount,
                           place);
    case stopped_short: return stopped_short_text(finding, words);
    case sank_in: return fmt::format("The game's shape ended {} deep in {}, at {}.", amount, name, place);
    case opening:
        return fmt::format("Both miss, but only through an opening {} wide beside {}, at {}.", amount, name, place);
    case verdict:
        return verdict_text(recorded.line.query, claim.found.value_or(true), words, std::isfinite(finding.amount));
    case distance: return fmt::format("The game's distance to {} is off by {}.", name, amount);
    case depth: return fmt::format("The game's depth in {} is off by {}.", name, amount);
    case length: return fmt::format("The length of the game's path to {} differs from ours by {}.", place, amount);
    case point: return fmt::format("The game's point is {} from ours, which is on {} at {}.", amount, name, place);
    case end:
        return fmt::format("The game's shape and ours end {} apart, near {}{}.", amount, place,
                           finding.object.empty() ? "" : ", after meeting " + name);
    case normal:
        return fmt::format("The game's normal is {} from that of {} at {}.", degrees_text(finding.amount), name, place);
    case object:
        return fmt::format("The game hit {}, but what is at {} is {}.", in_quotes(claim.object.value_or("")), place,
                           name);
    case arrived:
        return fmt::format("In the game {} of the agents arrived, and in ours {}. Look near {}.",
                           claim.arrived.value_or(0), finding.amount, place);
    }
    return {};
}

std::string_view reason_text(Cause cause) {
    switch (cause) {
    case Cause::back_face: return " That face is turned away, so the game ignored it.";
    case Cause::started_inside: return " The query began inside it, so the game ignored it.";
    case Cause::seam: return " It slipped through an edge that triangles share.";
    case Cause::tunnelled: return " It tunnelled.";
    case Cause::snagged: return " It snagged.";
    case Cause::stale: return " That was right a frame earlier: the game's answer is stale.";
    case Cause::crack:
    case Cause::different: break;
    }
    return {};
}

} // namespace

std::string finding_text(const Finding& finding, const RecordedQuery& recorded, const Coordinates& coordinates) {
    const FindingWords words{std::holds_alternative<RayQuery>(recorded.line.query) ? "ray" : "shape",
                             finding.object.empty() ? "the level" : in_quotes(finding.object),
                             coordinates.length_text(finding.amount), coordinates.point_text(finding.at)};
    return symptom_text(finding, recorded, words).append(reason_text(finding.cause));
}

} // namespace pg::app
