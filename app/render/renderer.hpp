#pragma once

#include "app/draw/draw_list.hpp"
#include "app/draw/quality.hpp"

#include <filesystem>

namespace pg::app {

/// Where the scene goes.
struct RenderTarget {
    glm::ivec2 framebuffer{0}; ///< In pixels.
    float pixels_per_unit = 1;
    float ui_scale = 1;
    /// Whether `read_pixels` may follow. If not, low quality draws straight into the window, and saves a copy.
    bool is_read_back = true;
};

struct Image {
    glm::ivec2 size{0};
    std::vector<std::uint8_t> rgb; ///< Rows from the top.
};

/// Turns a draw list into pixels. Needs a current OpenGL 3.3 or WebGL 2 context for as long as it lives.
class Renderer {
public:
    using FunctionLoader = void (*(*)(const char*))();

    /// Throws `std::runtime_error` if OpenGL or a shader cannot be loaded.
    Renderer(FunctionLoader loader, std::filesystem::path shaders, Quality quality);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    void set_quality(Quality quality);
    /// In the last view that was drawn, after culling.
    [[nodiscard]] std::uint64_t triangles_drawn() const;
    [[nodiscard]] bool is_software() const { return software_; }

    /// Begins a frame, and leaves it bound, so that more may be drawn over it. Returns the number of draw calls.
    int draw(const DrawList& list, const RenderTarget& target);
    /// Copies that frame to the window, unless it is there already.
    void show() const;
    [[nodiscard]] Image read_pixels() const;
    [[nodiscard]] static const char* glsl_version();
    /// How many errors OpenGL has raised since the last call.
    [[nodiscard]] static int take_errors();

private:
    struct Passes;

    std::filesystem::path shaders_;
    bool software_ = false;
    bool is_in_window_ = false; ///< Whether the last frame was drawn there.
    std::unique_ptr<Passes> passes_;
};

} // namespace pg::app
