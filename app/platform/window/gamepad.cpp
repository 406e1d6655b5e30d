#include "app/platform/window/gamepad.hpp"

#include <GLFW/glfw3.h>

#include <array>

namespace pg::app {
namespace {

constexpr auto gamepad_bindings = std::to_array<std::pair<int, Key>>({
    {GLFW_GAMEPAD_BUTTON_A, Key::fire},
    {GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER, Key::fire},
    {GLFW_GAMEPAD_BUTTON_LEFT_BUMPER, Key::handbrake},
    {GLFW_GAMEPAD_BUTTON_B, Key::respawn},
    {GLFW_GAMEPAD_BUTTON_X, Key::xray},
    {GLFW_GAMEPAD_BUTTON_Y, Key::trial},
    {GLFW_GAMEPAD_BUTTON_DPAD_LEFT, Key::weapon_1},
    {GLFW_GAMEPAD_BUTTON_DPAD_RIGHT, Key::weapon_2},
    {GLFW_GAMEPAD_BUTTON_DPAD_UP, Key::weapon_3},
    {GLFW_GAMEPAD_BUTTON_START, Key::pause},
    {GLFW_GAMEPAD_BUTTON_BACK, Key::full_window},
});

} // namespace

GamepadState read_gamepad() {
    for (int joystick = GLFW_JOYSTICK_1; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
        if (GLFWgamepadstate raw; glfwGetGamepadState(joystick, &raw) == GLFW_TRUE) {
            GamepadState state{{raw.axes[GLFW_GAMEPAD_AXIS_LEFT_X], raw.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]},
                               {raw.axes[GLFW_GAMEPAD_AXIS_RIGHT_X], raw.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]},
                               raw.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER],
                               raw.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER],
                               {}};
            for (const auto& [button, key] : gamepad_bindings) {
                state.buttons |= Keys(raw.buttons[button] == GLFW_PRESS ? 1 : 0) << static_cast<std::size_t>(key);
            }
            return state;
        }
    }
    return {};
}

} // namespace pg::app
