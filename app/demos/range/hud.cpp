#include "app/demos/range/hud.hpp"

#include "app/text/format.hpp"
#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

using enum Board::Lettering;

constexpr Vec2 centred{0.5F};
constexpr float announcement_seconds = 2;

std::string race_time(float seconds) { return fmt::format("{:.2f}", seconds); }

struct MedalLook {
    Medal medal;
    const char* name;
    Color color;
};

constexpr auto medal_looks = std::to_array<MedalLook>({{Medal::gold, "Gold", rgb(0xFFC53D)},
                                                       {Medal::silver, "Silver", rgb(0xD5DCE6)},
                                                       {Medal::bronze, "Bronze", rgb(0xD88A52)}});

/// Each medal with its time, in a row about `middle`. The one that was `won` is larger.
void draw_medals(Board& board, Vec2 middle, const Course& course, std::optional<Medal> won) {
    Vec2 at = middle - Vec2(104, 0) * board.scale;
    for (const MedalLook& look : medal_looks) {
        const float size = look.medal == won ? 38 : 20;
        const Color color = !won || look.medal == won ? look.color : glm::mix(look.color, colors::panel, 0.5F);
        board.dot(at, glm::mix(color, colors::ink, 0.4F), size + 5);
        board.dot(at, color, size);
        board.write(at + Vec2(0, 32) * board.scale, fmt::format("{} {:.0f} s", look.name, course.time_for(look.medal)),
                    color, centred, bold);
        at.x += 104 * board.scale;
    }
}

/// Empty if there is no best time.
std::string best_text(const std::string& label, const Trial& trial) {
    const std::optional<BestRun>& rival = trial.rival();
    return rival ? label + race_time(rival->seconds) : "";
}

/// Empty if there is no such run.
std::string earlier_best_text(const Trial& trial) {
    const std::optional<BestRun>& run = trial.earlier_best();
    return run ? fmt::format("Kept, but not comparable: {} in the old buggy", race_time(run->seconds)) : "";
}

} // namespace

Hud::Hud(const Canvas& canvas, const Game& game, const Keyboard& keyboard)
    : game_(game), keyboard_(keyboard), view_(canvas.view), list_(canvas.sketch.list()), board_(list_.boards.size()) {
    list_.boards.push_back({view_.viewport, "", view_.ui_scale});
}

void Hud::reticle(Vec3 aim, Color color) {
    const std::optional<Vec2> middle = view_.on_screen(aim);
    if (!middle) {
        return;
    }
    for (const auto& [ink, width] : {std::pair(faded(colors::ink, 0.8F), 4.5F), {color, 2.0F}}) {
        for (const Vec2 arm : {Vec2(1, 0), Vec2(-1, 0), Vec2(0, 1), Vec2(0, -1)}) {
            board().line(*middle + arm * (6 - width / 2) * view_.ui_scale,
                         *middle + arm * (11 + width / 2) * view_.ui_scale, ink, width);
        }
    }
}

void Hud::key_hints(bool for_gamepad, bool invites_xray) {
    struct Hint {
        const char* key;
        const char* button;
        const char* action;
        float width; ///< The width of the action's text.
    };
    constexpr auto hints = std::to_array<Hint>({{"{X}", "X", "X-ray: see the algorithms", 176},
                                                {"{T}", "Y", "Time trial", 72},
                                                {"{F}", "Back", "Full window", 86}});
    const float key_width = for_gamepad ? 44 : 22;
    float height = -24 - 27 * static_cast<float>(hints.size() - 1);
    for (const Hint& hint : hints) {
        const bool stands_out = invites_xray && &hint == hints.data();
        board().box(at({0, 1}, {12, height - 11}), at({0, 1}, {20 + key_width + hint.width, height + 11}),
                    faded(colors::ink, 0.75F));
        board().box(at({0, 1}, {12, height - 11}), at({0, 1}, {12 + key_width, height + 11}),
                    stands_out ? colors::candidate : rgb(0x465269));
        board().write(at({0, 1}, {12 + key_width / 2, height}),
                      for_gamepad ? hint.button : keyboard_.named_in(hint.key),
                      stands_out ? colors::ink : colors::query, centred);
        board().write(at({0, 1}, {20 + key_width, height}), hint.action, stands_out ? colors::candidate : colors::query,
                      {0, 0.5F}, bold);
        height += 27;
    }
}

void Hud::speed() {
    const float metres_per_second = std::abs(game_.buggy().speed) * game_.scale();
    board().write(at({1, 1}, {-14, -24}), fmt::format("{:.0f} km/h", 3.6F * metres_per_second), colors::query,
                  {1, 0.5F}, large);
}

void Hud::announce(std::string words, Color color) {
    board().write(at({0.5F, 0.3F}), std::move(words), color, centred, large);
}

void Hud::respawn_notice(bool costs_time) {
    const Respawns& respawns = game_.respawns();
    const std::string penalty = costs_time ? fmt::format("  +{} s", Trial::respawn_penalty) : "";
    if (game_.is_buggy_sinking()) {
        board().write(at({0.5F, 0.3F}), "Splash!", rgb(0xBFE4FF), centred, huge);
    } else if (respawns.seconds_since < announcement_seconds) {
        const char* fall = respawns.last == RespawnCause::sank ? "You drove into the sea" : "You fell off the level";
        announce((respawns.last == RespawnCause::asked ? "Respawned" : fall) + penalty, colors::query);
    }
}

void Hud::point_to_gate(const Gate& gate) {
    const float turn = heading_of(gate.foot - game_.buggy().position) - heading_of(view_.camera.forward());
    const Vec2 ahead(-std::sin(turn), -std::cos(turn));
    const auto place = [&](float along, float aside) {
        return at({0.5F, 0}, Vec2(0, 112) + ahead * along + Vec2(-ahead.y, ahead.x) * aside);
    };
    for (const auto& [ink, width] : {std::pair(faded(colors::ink, 0.8F), 7.0F), {colors::candidate, 4.0F}}) {
        for (const Vec2 end : {place(-13, 0), place(3, 9), place(3, -9)}) {
            board().line(place(13, 0), end, ink, width);
        }
    }
}

void Hud::finish_screen(const Trial& trial) {
    const Vec2 size = Vec2(340, 336) * view_.ui_scale;
    const Vec2 spare = glm::max(view_.viewport.size - size, 0.0F);
    Board card{{view_.viewport.corner + spare * Vec2(0.5F, 0.4F), size}, "Finished", view_.ui_scale};
    card.write(card.at({0.5F, 0.04F}), race_time(trial.seconds()), trial.is_new_best() ? colors::hit : colors::query,
               centred, huge);
    const std::string verdict =
        trial.was_helped() ? "You had help, so no best time or medal" : best_text("Your best is ", trial);
    card.write(card.at({0.5F, 0.17F}), trial.is_new_best() ? "A new best time" : verdict,
               trial.is_new_best() ? colors::hit : colors::muted, centred, bold);
    draw_medals(card, card.at({0.5F, 0.31F}), trial.course(), trial.medal());

    float height = 0.54F;
    const auto row = [&](std::string label, std::string value, Color color) {
        card.write(card.at({0.05F, height}), std::move(label), color, {0, 0.5F}, bold);
        card.write(card.at({0.95F, height}), std::move(value), color, {1, 0.5F}, bold);
        height += 0.08F;
    };
    const auto penalty = [&](int count, int each, std::string_view one, std::string_view many) {
        row(counted(static_cast<std::size_t>(count), one, many), fmt::format("+{} s", count * each),
            count > 0 ? colors::fault : colors::muted);
    };
    row("Driving", race_time(trial.clock()) + " s", colors::query);
    penalty(trial.gates_missed(), Trial::gate_penalty, "gate missed", "gates missed");
    penalty(trial.targets_left(), Trial::target_penalty, "target left standing", "targets left standing");
    penalty(trial.respawns(), Trial::respawn_penalty, "respawn", "respawns");
    card.write(card.at({0.5F, 0.87F}), earlier_best_text(trial), colors::muted, centred);
    card.write(card.at({0.5F, 0.97F}), keyboard_.named_in("{T}: again        Esc: free play"), colors::candidate,
               centred, bold);
    list_.boards.push_back(std::move(card));
}

void Hud::briefing(const Trial& trial) {
    const Vec2 size = Vec2(340, trial.earlier_best() ? 164 : 144) * view_.ui_scale;
    Board card{
        {at({0.5F, 0.62F}) - size / 2.0F, size}, "Drive through every gate, and shoot every target", view_.ui_scale};
    const auto row = [&](float height) { return card.area.corner + Vec2(170, height) * view_.ui_scale; };
    card.write(row(52), fmt::format("{:.0f}", std::ceil(-trial.clock())), colors::candidate, centred, huge);
    draw_medals(card, row(94), trial.course(), std::nullopt);
    card.write(row(149), earlier_best_text(trial), colors::muted, centred);
    list_.boards.push_back(std::move(card));
}

void Hud::trial(const Trial& trial) {
    if (trial.phase() == Trial::Phase::finished) {
        finish_screen(trial);
        return;
    }
    const Course& course = trial.course();
    const std::size_t targets = course.targets.size();
    board().write(at({0.5F, 0}, {0, 36}), race_time(trial.seconds()), colors::query, centred, huge);
    board().write(at({0.5F, 0}, {0, 76}),
                  fmt::format("Gate {} of {}     Targets {} of {}{}", trial.next_gate() + 1, course.gates.size(),
                              targets - static_cast<std::size_t>(trial.targets_left()), targets,
                              best_text("     Best ", trial)),
                  colors::query, centred, bold);
    point_to_gate(course.gates[trial.next_gate()]);
    if (trial.clock() < 0) {
        briefing(trial);
    } else if (trial.clock() < 0.8F) {
        board().write(at({0.5F, 0.72F}), "Go!", colors::hit, centred, huge);
    } else if (trial.clock() < trial.last_gate_missed_at() + announcement_seconds) {
        board().write(at({0.5F, 0.38F}), fmt::format("Gate missed  +{} s", Trial::gate_penalty), colors::fault, centred,
                      large);
    }
}

} // namespace pg::app
