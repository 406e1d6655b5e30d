#include "app/input/keyboard.hpp"

#include "app/text/format.hpp"

#include <array>
#include <span>

namespace pg::app {
namespace {

bool is_for_movement(char place) { return std::string_view("WASD").find(place) != std::string_view::npos; }

} // namespace

std::string Keyboard::label(char place) const {
    const auto found = characters.find(place);
    std::string text = found != characters.end() ? found->second : std::string(1, place);
    if (text.size() == 1 && text[0] >= 'a' && text[0] <= 'z') {
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    }
    return text;
}

char Keyboard::place_typing(char character) const {
    for (const char place : places) {
        if (label(place) == std::string_view(&character, 1)) {
            return place;
        }
    }
    return 0;
}

char Keyboard::place_of(char shortcut) const {
    if (is_for_movement(shortcut)) {
        return shortcut;
    }
    char place = place_typing(shortcut);
    for (int swaps = 0; swaps < 4 && is_for_movement(place); ++swaps) {
        place = place_typing(place);
    }
    return place != 0 ? place : shortcut;
}

char Keyboard::place_with_control(char shortcut) const {
    const char place = place_typing(shortcut);
    return place != 0 ? place : shortcut;
}

std::string Keyboard::name(std::string_view shortcut) const {
    if (shortcut.starts_with('^')) {
        const std::string control = has_command_key ? "Cmd" : "Ctrl";
        return shortcut.size() > 1 ? control + '+' + label(place_with_control(shortcut[1])) : control;
    }
    const std::string text = label(place_of(shortcut[0]));
    const std::map<std::string, std::string> spelt_out{{",", "Comma"}, {".", "Full stop"}};
    return spelt_out.contains(text) ? spelt_out.at(text) : text;
}

std::string Keyboard::for_pointer(std::string_view text) const {
    using Phrases = std::pair<std::string_view, std::string_view>;
    static constexpr auto for_fingers = std::to_array<Phrases>({{"{W} {A} {S} {D}", "the stick"},
                                                                {"Press {R}", "Tap Reset"},
                                                                {" ({P})", ""},
                                                                {"Shift-click", "Touch and hold"},
                                                                {"Point at", "Tap"},
                                                                {"point at", "touch"},
                                                                {"clicked", "tapped"},
                                                                {"click", "tap"},
                                                                {"Click", "Tap"}});
    std::string worded(text);
    for (const auto& [from, to] : is_touch ? for_fingers : std::span<const Phrases>()) {
        for (std::size_t at = worded.find(from); at != std::string::npos; at = worded.find(from, at + to.size())) {
            worded.replace(at, from.size(), to);
        }
    }
    return worded;
}

std::string Keyboard::named_in(std::string_view text) const {
    return with_braces_filled(for_pointer(text), [this](std::string_view shortcut) { return name(shortcut); });
}

} // namespace pg::app
