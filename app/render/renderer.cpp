#include "app/render/renderer.hpp"

#include "app/render/overlay_pass.hpp"
#include "app/render/scene_pass.hpp"
#include "app/render/targets.hpp"
#include "app/render/tile_pass.hpp"

namespace pg::app {

struct Renderer::Passes {
    explicit Passes(const gl::Shaders& shaders)
        : high(shaders.high_quality), scene(shaders), overlay(shaders), tiles(shaders) {}

    bool high;
    ScenePass scene;
    OverlayPass overlay;
    TilePass tiles;
    Framebuffer multisampled{4};
    /// The whole frame. The window's own pixels are undefined where it is covered, so they cannot be read back.
    Framebuffer frame{0};
};

Renderer::Renderer(FunctionLoader loader, std::filesystem::path shaders, Quality quality)
    : shaders_(std::move(shaders)) {
    gl::load_functions(loader);
    const std::string_view name = gl::renderer_name();
    software_ =
        std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SWR", "Software", "Basic Render", "SwiftShader"},
                            [&](const char* word) { return name.find(word) != std::string_view::npos; });
    set_quality(quality);
}

Renderer::~Renderer() = default;

void Renderer::set_quality(Quality quality) {
    const bool high = quality == Quality::high || (quality == Quality::automatic && !software_);
    if (!passes_ || passes_->high != high) {
        passes_ = std::make_unique<Passes>(gl::Shaders{shaders_, high});
    }
}

std::uint64_t Renderer::triangles_drawn() const { return passes_->scene.triangles_drawn(); }

int Renderer::draw(const DrawList& list, const RenderTarget& target) {
    const PixelRect rect(list.picture, target);
    is_in_window_ = !target.is_read_back && !passes_->high;
    const auto bind_frame = [&] {
        if (is_in_window_) {
            glBindFramebuffer(GL_FRAMEBUFFER, 0);
        } else {
            passes_->frame.bind(glm::max(target.framebuffer, 1));
        }
    };
    bind_frame();
    if (rect.size != target.framebuffer || list.tiles != nullptr) { // Otherwise the sky covers what the meshes leave.
        glClearColor(colors::panel.r, colors::panel.g, colors::panel.b, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    if (rect.size.x <= 0 || rect.size.y <= 0) {
        return 0;
    }
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    int calls = list.tiles != nullptr ? 0 : passes_->scene.update_shadows(list);

    if (passes_->high) {
        passes_->multisampled.bind(target.framebuffer);
    } else {
        bind_frame();
    }
    glEnable(GL_SCISSOR_TEST);
    rect.select();
    const float aspect = list.picture.aspect();
    calls += list.tiles != nullptr ? passes_->tiles.draw(*list.tiles, list.camera, rect.size)
                                   : passes_->scene.draw(list, list.camera, rect, Style::in_main);
    calls += passes_->overlay.draw(list, eye_to_clip(list.camera, aspect), rect.size,
                                   target.pixels_per_unit * target.ui_scale);
    std::vector shown{rect};
    if (list.inset) {
        shown.emplace_back(list.inset->area, target);
        calls += passes_->scene.draw(list, list.inset->camera, shown.back(), Style::in_inset);
    }
    glDisable(GL_SCISSOR_TEST);
    for (const PixelRect& view : passes_->high ? shown : std::span<PixelRect>()) {
        passes_->multisampled.copy_to(passes_->frame.name(), view.low, view.low + view.size);
    }
    return calls;
}

void Renderer::show() const {
    if (!is_in_window_) {
        passes_->frame.copy_to(0, glm::ivec2(0), passes_->frame.size());
    }
}

Image Renderer::read_pixels() const {
    const glm::ivec2 size = passes_->frame.size();
    const auto width = static_cast<std::size_t>(size.x);
    std::vector<PackedColor> rising(width * static_cast<std::size_t>(size.y));
    glBindFramebuffer(GL_FRAMEBUFFER, passes_->frame.name());
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, rising.data());
    Image image{size, {}};
    image.rgb.reserve(3 * rising.size());
    for (std::size_t end = rising.size(); end > 0; end -= width) {
        for (const PackedColor pixel : std::span(rising).subspan(end - width, width)) {
            image.rgb.insert(image.rgb.end(), {pixel.r, pixel.g, pixel.b});
        }
    }
    return image;
}

const char* Renderer::glsl_version() { return gl::glsl_version(); }

int Renderer::take_errors() {
    constexpr int most = 100; // A lost context reports errors without end.
    int errors = 0;
    while (errors < most && glGetError() != GL_NO_ERROR) {
        ++errors;
    }
    return errors;
}

} // namespace pg::app
