#include "app/platform/window/window.hpp"

#include "app/platform/system/host.hpp"
#include "app/platform/system/os.hpp"
#include "app/platform/window/gamepad.hpp"
#include "app/platform/window/keys.hpp"
#include "engine/io/load_error.hpp"

#include <GLFW/glfw3.h>

#include <csignal>
#include <span>
#include <stdexcept>

namespace pg::app {
namespace {

volatile std::sig_atomic_t interrupted = 0;

std::string& last_glfw_error() {
    static std::string description = "no reason given";
    return description;
}

/// At a high density the default size is larger, but it must still fit the screen, with its title bar.
glm::ivec2 fitted_to_screen(glm::ivec2 size) {
    glm::ivec2 corner{0};
    glm::ivec2 room = size;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorWorkarea(monitor, &corner.x, &corner.y, &room.x, &room.y);
    }
    return glm::max(glm::min(size, {room.x, room.y * 19 / 20}), Window::default_size);
}

Vec2 cursor_of(GLFWwindow* handle) {
    glm::dvec2 cursor{0};
    glfwGetCursorPos(handle, &cursor.x, &cursor.y);
    return cursor;
}

} // namespace

Window::Window(std::optional<glm::ivec2> chosen_size, bool wait_for_refresh) {
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int /*signal*/) { interrupted = 1; });
    }
    glfwSetErrorCallback([](int /*code*/, const char* description) { last_glfw_error() = description; });
    if (glfwInit() == GLFW_FALSE) {
        throw std::runtime_error(
            "there is no display to open a window on (" + last_glfw_error() +
            ").\nRun it on a desktop, or on a virtual display:\n"
            "  xvfb-run -a -s '-screen 0 1280x720x24' proving-ground --frames 60 --screenshot out.png\n"
            "The commands listed by --help need no display.");
    }
    os::keep_gamepad_library();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "proving-ground");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "proving-ground");
#if defined(GLFW_WAYLAND_APP_ID)
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "proving-ground");
#endif
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    handle_ = glfwCreateWindow(default_size.x, default_size.y, "Proving Ground", nullptr, nullptr);
    if (handle_ == nullptr) {
        const std::string cause = last_glfw_error();
        glfwTerminate();
        throw std::runtime_error("this display does not offer OpenGL 3.3 (" + cause +
                                 ").\nUpdate the graphics driver, or use Mesa's software renderer: install "
                                 "libgl1-mesa-dri and set LIBGL_ALWAYS_SOFTWARE=1.");
    }
    const glm::ivec2 wanted = chosen_size.value_or(fitted_to_screen(size()));
    glfwSetWindowSize(handle_, wanted.x, wanted.y);
    glfwShowWindow(handle_);
    glfwMakeContextCurrent(handle_);
    glfwSwapInterval(wait_for_refresh ? 1 : 0);
    listen();
    os::close_own_console();
}

Window::~Window() { glfwTerminate(); }

void Window::listen() {
    static constexpr auto self = [](GLFWwindow* handle) -> Window& {
        return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
    };
    glfwSetWindowUserPointer(handle_, this);
    input_.cursor = cursor_of(handle_);
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int /*scancode*/, int action, int modifiers) {
        note_key(self(handle).input_, self(handle).keyboard_, key, action, modifiers);
        if (action == GLFW_PRESS && key != GLFW_KEY_UNKNOWN) {
            self(handle).new_strikes_.keys.push_back(key);
            self(handle).new_strikes_.modifiers |= modifiers;
        }
    });
    glfwSetCursorPosCallback(
        handle_, [](GLFWwindow* handle, double x, double y) { self(handle).mouse_events_.push_back({Vec2(x, y)}); });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int /*modifiers*/) {
        if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
            self(handle).mouse_events_.push_back({Vec2(0), button, action == GLFW_PRESS});
        }
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double /*x*/, double y) {
        self(handle).input_.wheel += static_cast<float>(y);
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        for (const char* path : std::span(paths, static_cast<std::size_t>(count))) {
            self(handle).dropped_.push_back(to_path(path));
        }
    });
}

Input Window::poll() {
    const std::array buttons{&input_.left, &input_.right, &input_.middle};
    for (Button* button : buttons) {
        button->pressed = button->released = false;
    }
    keyboard_ = read_keyboard();
    is_minimised() ? glfwWaitEventsTimeout(0.1) : glfwPollEvents();
    strikes_ = std::exchange(new_strikes_, {});

    const Vec2 before = input_.cursor;
    bool button_changed = false;
    for (; !mouse_events_.empty() && !button_changed; mouse_events_.pop_front()) {
        const MouseEvent& event = mouse_events_.front();
        button_changed = event.button >= 0;
        if (button_changed) {
            *buttons[event.button] = {event.down, event.down, !event.down};
        } else {
            input_.cursor = event.cursor;
        }
    }
    input_.cursor_motion = input_.cursor - before;
    input_.cursor_in_scene = glfwGetWindowAttrib(handle_, GLFW_HOVERED) == GLFW_TRUE || button_changed;
    Input input = input_;
    input.keys_held |= input.keys_pressed; // A tap shorter than a frame still counts for one.
    // A gamepad reports to every program, and not only to the one in front.
    gamepad_.add_to(input, glfwGetWindowAttrib(handle_, GLFW_FOCUSED) == GLFW_TRUE ? read_gamepad() : GamepadState{});
    input_.keys_pressed.reset();
    input_.wheel = 0;
    return input;
}

std::vector<TouchEvent> Window::take_touches() {
    std::vector<TouchEvent> events;
    if (host::Page* const page = host::page()) {
        while (const std::optional<host::Touch> touch = page->take_touch()) {
            events.push_back({static_cast<int>(touch->finger),
                              static_cast<TouchEvent::Phase>(static_cast<int>(touch->phase)), Vec2(touch->x, touch->y),
                              touch->seconds});
        }
    }
    return events;
}

bool Window::has_coarse_pointer() { return host::page() != nullptr && host::page()->has_coarse_pointer(); }

Modifiers Window::modifiers() const {
    const auto is_down = [&](int modifier, int left_key, int right_key) {
        return (strikes_.modifiers & modifier) != 0 || glfwGetKey(handle_, left_key) == GLFW_PRESS ||
               glfwGetKey(handle_, right_key) == GLFW_PRESS;
    };
    return {is_down(GLFW_MOD_CONTROL, GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL),
            is_down(GLFW_MOD_SHIFT, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT),
            is_down(GLFW_MOD_SUPER, GLFW_KEY_LEFT_SUPER, GLFW_KEY_RIGHT_SUPER)};
}

bool Window::is_minimised() const {
    // On X11 it keeps its size.
    return framebuffer_size().x == 0 || glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE;
}

bool Window::take_close_request() {
    const bool requested = glfwWindowShouldClose(handle_) == GLFW_TRUE;
    glfwSetWindowShouldClose(handle_, GLFW_FALSE);
    return requested;
}

bool Window::was_interrupted() { return interrupted != 0; }

void Window::present() { glfwSwapBuffers(handle_); }

glm::ivec2 Window::size() const {
    glm::ivec2 size{0};
    glfwGetWindowSize(handle_, &size.x, &size.y);
    return size;
}

glm::ivec2 Window::framebuffer_size() const {
    glm::ivec2 size{0};
    glfwGetFramebufferSize(handle_, &size.x, &size.y);
    return size;
}

float Window::pixels_per_unit() const {
    const int units = size().x;
    const int pixels = framebuffer_size().x;
    return units > 0 && pixels > 0 ? static_cast<float>(pixels) / static_cast<float>(units) : 1;
}

float Window::desktop_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    return scale / pixels_per_unit();
}

void Window::set_title(const std::string& title) { glfwSetWindowTitle(handle_, title.c_str()); }

void (*Window::gl_function(const char* name))() { return glfwGetProcAddress(name); }

} // namespace pg::app
