#pragma once

#include "app/input/gamepad.hpp"
#include "app/input/gestures.hpp"
#include "app/input/keyboard.hpp"

#include <deque>
#include <filesystem>
#include <span>
#include <utility>
#include <vector>

struct GLFWwindow;

namespace pg::app {

struct Modifiers {
    bool control = false;
    bool shift = false;
    bool super = false;
};

/// The one window, with its OpenGL 3.3 context made current.
class Window {
public:
    static constexpr glm::ivec2 default_size{1280, 720};

    /// `chosen_size` is in window units. Without it the window has the default size, scaled as the desktop asks.
    /// Throws `std::runtime_error`, with what to do about it, if there is no display or no OpenGL 3.3.
    Window(std::optional<glm::ivec2> chosen_size, bool wait_for_refresh);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// The input since the last call, up to the first change of a mouse button. The rest waits for the
    /// next call, so that a click is seen where it was made however fast the mouse moves on.
    [[nodiscard]] Input poll();
    /// What fingers have done since the last call. Only a browser reports them; a desktop makes them the mouse.
    [[nodiscard]] static std::vector<TouchEvent> take_touches();
    /// Whether the device's primary pointer is a finger.
    [[nodiscard]] static bool has_coarse_pointer();
    [[nodiscard]] std::vector<std::filesystem::path> take_dropped_files() { return std::exchange(dropped_, {}); }
    /// GLFW's codes for the keys that went down between the last two calls of `poll`, even if they have come up again.
    [[nodiscard]] std::span<const int> keys_struck() const { return strikes_.keys; }
    /// The modifiers that are held, or were when one of `keys_struck` went down.
    [[nodiscard]] Modifiers modifiers() const;
    /// Whether the user has asked to close it since the last call.
    [[nodiscard]] bool take_close_request();
    /// Whether SIGINT or SIGTERM has arrived.
    [[nodiscard]] static bool was_interrupted();
    void present();

    [[nodiscard]] const Keyboard& keyboard() const { return keyboard_; }

    [[nodiscard]] bool is_minimised() const;
    /// In window units, like the cursor. On some systems both sizes are 0 by 0 while it is minimised.
    [[nodiscard]] glm::ivec2 size() const;
    [[nodiscard]] glm::ivec2 framebuffer_size() const;
    [[nodiscard]] float pixels_per_unit() const;
    /// The desktop's content scale, in addition to `pixels_per_unit`.
    [[nodiscard]] float desktop_scale() const;
    void set_title(const std::string& title);

    [[nodiscard]] GLFWwindow* handle() const { return handle_; }
    static void (*gl_function(const char* name))();

private:
    struct MouseEvent {
        Vec2 cursor{0};
        int button = -1; ///< -1 for a move.
        bool down = false;
    };

    struct Strikes {
        std::vector<int> keys;
        int modifiers = 0;
    };

    void listen();

    GLFWwindow* handle_ = nullptr;
    Input input_;
    Keyboard keyboard_;
    Gamepad gamepad_;
    std::deque<MouseEvent> mouse_events_;
    Strikes strikes_;
    Strikes new_strikes_; ///< A browser reports them between frames, and not during `poll`.
    std::vector<std::filesystem::path> dropped_;
};

} // namespace pg::app
