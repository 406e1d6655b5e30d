#include "app/ui/imgui_versions.hpp"

#include "app/platform/window/window.hpp"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <array>
#include <bit>

namespace pg::app::ui {

#if IMGUI_VERSION_NUM >= 18700 // Input is a queue of events.

void connect_to(const Window& window) {
    static GLFWkeyfun to_window_alone = nullptr;
    to_window_alone = glfwSetKeyCallback(window.handle(), nullptr);
    glfwSetKeyCallback(window.handle(), to_window_alone);
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
    // ImGui can spend a frame on a key and another on its character, so typing would fall behind on a slow renderer.
    // Of a key that only types, it needs only the character.
    glfwSetKeyCallback(window.handle(), [](GLFWwindow* handle, int key, int scancode, int action, int modifiers) {
        const bool only_types =
            action == GLFW_PRESS && key < GLFW_KEY_ESCAPE && (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) == 0;
        (only_types ? to_window_alone : ImGui_ImplGlfw_KeyCallback)(handle, key, scancode, action, modifiers);
    });
}

void new_frame(const Window& /*window*/, const Input& input) {
    if (input.is_touch) { // The back end sees only the mouse.
        ImGui::GetIO().AddMousePosEvent(input.cursor.x, input.cursor.y);
        ImGui::GetIO().AddMouseButtonEvent(0, input.left.held);
    }
    ImGui::NewFrame();
}

#else

void connect_to(const Window& window) { ImGui_ImplGlfw_InitForOpenGL(window.handle(), true); }

void new_frame(const Window& window, const Input& input) {
    // This back end samples the mouse and the keys once a frame, and would miss or misplace a quick click or tap.
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = {input.cursor.x, input.cursor.y};
    io.MouseDown[0] = input.left.held;
    const Modifiers modifiers = window.modifiers();
    io.KeyCtrl = modifiers.control;
    io.KeyShift = modifiers.shift;
    io.KeySuper = modifiers.super;
    // It would also bind the text fields' shortcuts by their positions on a US keyboard.
    for (const auto& [key, shortcut] : {std::pair(ImGuiKey_A, 'A'),
                                        {ImGuiKey_C, 'C'},
                                        {ImGuiKey_V, 'V'},
                                        {ImGuiKey_X, 'X'},
                                        {ImGuiKey_Y, 'Y'},
                                        {ImGuiKey_Z, 'Z'}}) {
        io.KeyMap[key] = static_cast<unsigned char>(window.keyboard().place_with_control(shortcut));
    }
    const auto held = std::to_array(io.KeysDown);
    for (const int key : window.keys_struck()) {
        io.KeysDown[key] = true;
        io.KeysDownDuration[key] = -1;
    }
    ImGui::NewFrame();
    std::ranges::copy(held, std::begin(io.KeysDown));
}

#endif

void upload_fonts([[maybe_unused]] float density) {
#if IMGUI_VERSION_NUM < 19200
    ImGui::GetIO().FontGlobalScale = 1 / density;
    if (ImGui::GetFrameCount() > 0) { // The first frame makes the first texture.
        ImGui_ImplOpenGL3_DestroyFontsTexture();
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
#endif
}

void add_glyphs_from_page([[maybe_unused]] host::Page& page, [[maybe_unused]] std::span<const ImWchar> characters,
                          [[maybe_unused]] const ImFont* except) {
#if IMGUI_VERSION_NUM < 19100
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    const int first = atlas.CustomRects.size();
    for (const ImFontConfig& font : atlas.ConfigData) {
        const int size = static_cast<int>(font.SizePixels);
        for (const ImWchar character : font.DstFont != except ? characters : characters.first(0)) {
            atlas.AddCustomRectFontGlyph(font.DstFont, character, size, size, font.SizePixels);
        }
    }
    const int last = atlas.CustomRects.size();
    unsigned char* pixels = nullptr;
    atlas.GetTexDataAsAlpha8(&pixels, nullptr, nullptr);
    for (int index = first; index < last; ++index) {
        const ImFontAtlasCustomRect& rect = atlas.CustomRects[index];
        const std::vector<std::uint8_t> coverage = page.glyph(rect.GlyphID, rect.Width);
        for (std::ptrdiff_t row = 0; row < rect.Height; ++row) {
            std::copy_n(coverage.begin() + row * rect.Width, rect.Width,
                        pixels + (rect.Y + row) * atlas.TexWidth + rect.X);
        }
    }
#endif
}

void push_at_own_size(ImFont* font) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(font, font->LegacySize);
#else
    ImGui::PushFont(font);
#endif
}

// It is a pointer before 1.91.4, and an integer from then on.
ImTextureID texture_id(unsigned texture) {
    return std::bit_cast<ImTextureID>(std::conditional_t < sizeof(ImTextureID) == 4, std::uint32_t,
                                      std::uint64_t > {texture});
}

void add_polyline(ImDrawList& draw, std::span<const ImVec2> points, ImU32 ink, float width, ImDrawFlags flags) {
    const int count = static_cast<int>(points.size());
#if IMGUI_VERSION_NUM >= 19280
    draw.AddPolyline(points.data(), count, ink, width, flags);
#else
    draw.AddPolyline(points.data(), count, ink, flags, width);
#endif
}

} // namespace pg::app::ui
