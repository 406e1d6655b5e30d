#include "app/platform/window/keys.hpp"

#include "app/platform/system/host.hpp"

#include <GLFW/glfw3.h>

#include <array>

namespace pg::app {
namespace {

struct Binding {
    int glfw_key;
    Key key;
    bool with_control = false;
};

constexpr auto bindings = std::to_array<Binding>({
    {GLFW_KEY_W, Key::forward},
    {GLFW_KEY_UP, Key::forward},
    {GLFW_KEY_S, Key::backward},
    {GLFW_KEY_DOWN, Key::backward},
    {GLFW_KEY_A, Key::left},
    {GLFW_KEY_LEFT, Key::left},
    {GLFW_KEY_D, Key::right},
    {GLFW_KEY_RIGHT, Key::right},
    {GLFW_KEY_E, Key::up},
    {GLFW_KEY_Q, Key::down},
    {GLFW_KEY_LEFT_SHIFT, Key::modifier},
    {GLFW_KEY_RIGHT_SHIFT, Key::modifier},
    {GLFW_KEY_LEFT_SHIFT, Key::handbrake},
    {GLFW_KEY_RIGHT_SHIFT, Key::handbrake},
    {GLFW_KEY_R, Key::respawn},
    {GLFW_KEY_1, Key::weapon_1},
    {GLFW_KEY_2, Key::weapon_2},
    {GLFW_KEY_3, Key::weapon_3},
    {GLFW_KEY_SPACE, Key::fire},
    {GLFW_KEY_X, Key::xray},
    {GLFW_KEY_T, Key::trial},
    {GLFW_KEY_F, Key::full_window},
    {GLFW_KEY_F1, Key::help},
    {GLFW_KEY_P, Key::pause},
    {GLFW_KEY_N, Key::single_frame},
    {GLFW_KEY_C, Key::camera},
    {GLFW_KEY_COMMA, Key::step_back},
    {GLFW_KEY_PERIOD, Key::step_forward},
    {GLFW_KEY_PAGE_UP, Key::previous_card},
    {GLFW_KEY_PAGE_DOWN, Key::next_card},
    {GLFW_KEY_F12, Key::screenshot},
    {GLFW_KEY_ESCAPE, Key::escape},
    {GLFW_KEY_O, Key::open, true},
    {GLFW_KEY_S, Key::save, true},
});

/// GLFW numbers the printable keys by their physical position.
int key_for(const Binding& binding, const Keyboard& keyboard) {
    if (binding.glfw_key > GLFW_KEY_GRAVE_ACCENT) {
        return binding.glfw_key;
    }
    const auto shortcut = static_cast<char>(binding.glfw_key);
    return binding.with_control ? keyboard.place_with_control(shortcut) : keyboard.place_of(shortcut);
}

} // namespace

Keyboard read_keyboard() {
    Keyboard keyboard{.has_command_key = host::is_apple()};
    for (const char place : Keyboard::places) {
        if (const char* character = glfwGetKeyName(place, 0)) {
            keyboard.characters[place] = character;
        }
    }
    return keyboard;
}

void note_key(Input& input, const Keyboard& keyboard, int glfw_key, int action, int modifiers) {
    const bool control = (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0;
    for (const Binding& binding : bindings) {
        if (key_for(binding, keyboard) == glfw_key && (action == GLFW_RELEASE || binding.with_control == control)) {
            const auto index = static_cast<std::size_t>(binding.key);
            const bool repeats = std::ranges::count(std::array{Key::step_back, Key::step_forward, Key::single_frame,
                                                               Key::forward, Key::backward, Key::left, Key::right},
                                                    binding.key) > 0;
            input.keys_held[index] = action != GLFW_RELEASE;
            input.keys_pressed[index] =
                input.keys_pressed[index] || action == GLFW_PRESS || (action == GLFW_REPEAT && repeats);
        }
    }
}

} // namespace pg::app
