#pragma once

#include "app/platform/window/window.hpp"
#include "app/ui/fonts.hpp"

#include <array>

namespace pg::app {

/// Dear ImGui's context, back ends, fonts and theme.
class Gui {
public:
    /// Throws `std::runtime_error` if the folder `fonts` lacks the program's font.
    Gui(const Window& window, const std::filesystem::path& fonts, const char* glsl_version);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Starts a frame at `scale` window units for each unit of the layout, with the mouse as `input` has it. With
    /// `is_touch`, the widgets are sized for fingers.
    void begin_frame(const Input& input, float scale, float pixels_per_unit, bool is_touch = false);
    static void end_frame();

    /// Removes from `input` the events that belong to the panels. A drag belongs to wherever it began.
    [[nodiscard]] Input scene_input(Input input, const Viewport& scene);

private:
    void load_fonts(float scale, float pixels_per_unit);

    const Window& window_;
    ui::Fonts fonts_;
    ui::Context context_;
    Vec2 styled_for_{0};
    std::array<bool, 3> began_in_scene_{};
};

} // namespace pg::app
