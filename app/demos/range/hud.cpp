#include "app/demos/range/hud.hpp"

#include "app/demos/range/breakers.hpp"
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

Vec2 Hud::top_middle(float width) const {
    const float half = (width / 2 + 8) * view_.ui_scale;
    const float beside = std::max(view_.viewport.size.x / 2, view_.covered_corner.x + half);
    return beside + half <= view_.viewport.size.x ? at({0, 0}) + Vec2(beside, 0)
                                                  : at({0.5F, 0}) + Vec2(0, view_.covered_corner.y);
}

void Hud::key_cap(Vec2 middle, Vec2 half_size, std::string name, bool stands_out) {
    board().box(middle - half_size * view_.ui_scale, middle + half_size * view_.ui_scale,
                stands_out ? colors::candidate : rgb(0x465269));
    board().write(middle, std::move(name), stands_out ? colors::ink : colors::query, centred);
}

void Hud::key_hints(bool for_gamepad, bool invites_xray) {
    struct Hint {
        const char* key;
        const char* button;
        const char* action;
    };
    constexpr auto hints = std::to_array<Hint>({{"{W} {A} {S} {D}", "Triggers", "Drive"},
                                                {"Shift", "LB", "Handbrake"},
                                                {"{R}", "B", "Respawn"},
                                                {"{X}", "X", "X-ray"}});
    constexpr float key_width = 64;
    float height = -24 - 26 * static_cast<float>(hints.size() - 1);
    for (const Hint& hint : hints) {
        const bool stands_out = invites_xray && &hint == &hints.back();
        board().box(at({0, 1}, {12, height - 11}), at({0, 1}, {key_width + 108, height + 11}),
                    faded(colors::ink, 0.75F));
        key_cap(at({0, 1}, {12 + key_width / 2, height}), {key_width / 2, 11},
                for_gamepad ? hint.button : keyboard_.named_in(hint.key), stands_out);
        board().write(at({0, 1}, {20 + key_width, height}), hint.action, stands_out ? colors::candidate : colors::query,
                      {0, 0.5F}, bold);
        height += 26;
    }
}

Vec2 Hud::banner(std::string headline, std::string line, Color color) {
    constexpr float width = 336;
    const bool is_low = view_.viewport.size.y < 480 * view_.ui_scale;
    const float height = is_low ? 66 : 100;
    const auto place = [&](float x, float share) {
        return top_middle(width) + Vec2(x, 12 + share * height) * view_.ui_scale;
    };
    board().box(place(-width / 2, 0), place(width / 2, 1), faded(colors::ink, 0.85F));
    const float room = (width - 20) * view_.ui_scale;
    board().words.push_back({place(0, 0.3F), std::move(headline), color, centred, is_low ? large : huge, room});
    board().words.push_back({place(0, 0.74F), std::move(line), colors::query, centred, is_low ? bold : large, room});
    return place(0, 0.74F);
}

void Hud::prompt(Prompt prompt, bool for_gamepad) {
    const auto say = [&](const char* headline, const char* mouse, const char* gamepad, const char* touch) {
        const char* without_touch = for_gamepad ? gamepad : mouse;
        return banner(headline, keyboard_.is_touch ? touch : without_touch, colors::candidate);
    };
    if (prompt == Prompt::drive) {
        Vec2 place = say("Drive", "", "Right trigger, and the left stick", "Push the stick");
        place.x -= 51 * view_.ui_scale;
        for (const char* key : {"W", "A", "S", "D"}) {
            if (!for_gamepad && !keyboard_.is_touch) {
                key_cap(place, Vec2(14), keyboard_.name(key), true);
            }
            place.x += 34 * view_.ui_scale;
        }
    } else if (prompt == Prompt::aim) {
        say("Aim", "Point at a target", "Lean the right stick at a target", "Tap a target to fire at it");
    } else if (prompt == Prompt::fire) {
        say("Fire", "Click, or press Space", "Press A", "Tap the target");
    }
}

void Hud::readout(float height, std::string words, Color color, Board::Lettering lettering) {
    // On a touch screen, both corners hold controls.
    const float x = keyboard_.is_touch ? 0.5F : 1;
    board().write(at({x, 1}, {keyboard_.is_touch ? 0 : -14, -height}), std::move(words), color, {x, 0.5F}, lettering);
}

void Hud::speed() {
    const float metres_per_second = game_.buggy().ground_speed() * game_.scale();
    readout(20, fmt::format("{:.0f} km/h", 3.6F * metres_per_second), colors::query, keyboard_.is_touch ? bold : large);
}

void Hud::breakage(const Breakage& broken) {
    float height = 20;
    for (const Breaker& breaker : breakers) {
        if (broken.*breaker.flag) {
            height += 24;
            readout(height, breaker.label, colors::fault, bold);
        }
    }
}

void Hud::announce(std::string words, Color color) {
    board().write(at({0.5F, 0.42F}), std::move(words), color, centred, large);
}

void Hud::respawn_notice(bool costs_time) {
    const Respawns& respawns = game_.respawns();
    const std::string penalty = costs_time ? fmt::format("  +{} s", Trial::respawn_penalty) : "";
    if (game_.is_buggy_sinking()) {
        board().write(at({0.5F, 0.42F}), "Splash!", rgb(0xBFE4FF), centred, huge);
    } else if (respawns.seconds_since < announcement_seconds) {
        const char* fall = respawns.last == RespawnCause::sank ? "You drove into the sea" : "You fell off the level";
        announce((respawns.last == RespawnCause::asked ? "Respawned" : fall) + penalty, colors::query);
    }
}

void Hud::point_to_gate(const Gate& gate, Vec2 middle) {
    const float turn = heading_of(gate.foot - game_.buggy().position) - heading_of(view_.camera.forward());
    const Vec2 ahead(-std::sin(turn), -std::cos(turn));
    const auto place = [&](float along, float aside) {
        return middle + (ahead * along + Vec2(-ahead.y, ahead.x) * aside) * view_.ui_scale;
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
    const float top = std::min(std::max(0.4F * spare.y, view_.clear_top(spare.x / 2)), spare.y);
    Board card{{view_.viewport.corner + Vec2(spare.x / 2, top), size}, "Finished", view_.ui_scale};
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
    card.write(card.at({0.5F, 0.97F}), keyboard_.is_touch ? "" : keyboard_.named_in("{T}: again        Esc: free play"),
               colors::candidate, centred, bold);
    list_.boards.push_back(std::move(card));
}

void Hud::briefing(const Trial& trial) {
    const Vec2 size = Vec2(340, trial.earlier_best() ? 164 : 144) * view_.ui_scale;
    Board card{{top_middle(340) + Vec2(-170, 12) * view_.ui_scale, size},
               "Drive through every gate, and shoot every target",
               view_.ui_scale};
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
    if (trial.phase() == Trial::Phase::countdown) {
        briefing(trial);
        return;
    }
    const Course& course = trial.course();
    const std::size_t targets = course.targets.size();
    const auto row = [&](float height) { return top_middle(320) + Vec2(0, height) * view_.ui_scale; };
    board().write(row(36), race_time(trial.seconds()), colors::query, centred, huge);
    board().write(row(76),
                  fmt::format("Gate {} of {}    Targets {} of {}{}", trial.next_gate() + 1, course.gates.size(),
                              targets - static_cast<std::size_t>(trial.targets_left()), targets,
                              best_text("    Best ", trial)),
                  colors::query, centred, bold);
    point_to_gate(course.gates[trial.next_gate()], row(112));
    if (trial.clock() < 0.8F) {
        board().write(at({0.5F, 0.72F}), "Go!", colors::hit, centred, huge);
    } else if (trial.clock() < trial.last_gate_missed_at() + announcement_seconds) {
        board().write(at({0.5F, 0.5F}), fmt::format("Gate missed  +{} s", Trial::gate_penalty), colors::fault, centred,
                      large);
    }
}

} // namespace pg::app
