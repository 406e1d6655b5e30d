#pragma once

#include "app/render/gl.hpp"
#include "app/render/renderer.hpp"

namespace pg::app {

/// A viewport in pixels, from the bottom left as OpenGL counts.
struct PixelRect {
    glm::ivec2 low;
    glm::ivec2 size;
    glm::ivec2 framebuffer; ///< The size of what it is a part of.

    PixelRect(const Viewport& viewport, const RenderTarget& target)
        : low(glm::round(viewport.corner * target.pixels_per_unit)),
          size(glm::round(viewport.size * target.pixels_per_unit)), framebuffer(target.framebuffer) {
        low.y = target.framebuffer.y - low.y - size.y;
    }

    void select() const {
        glViewport(low.x, low.y, size.x, size.y);
        glScissor(low.x, low.y, size.x, size.y);
    }
};

/// An off-screen target with colour and depth.
class Framebuffer {
public:
    /// 0 samples means no multisampling.
    explicit Framebuffer(int samples) : samples_(samples) {}

    void bind(glm::ivec2 size) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        if (size != size_) {
            size_ = size;
            attach(color_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
            attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
        }
    }

    /// Copies colour, and leaves the destination bound. 0 is the window, which needs a source without multisampling.
    void copy_to(GLuint destination, glm::ivec2 low, glm::ivec2 high) const {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, destination);
        glBlitFramebuffer(low.x, low.y, high.x, high.y, low.x, low.y, high.x, high.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, destination);
    }

    [[nodiscard]] GLuint name() const { return framebuffer_; }
    [[nodiscard]] glm::ivec2 size() const { return size_; }

private:
    void attach(const gl::Object& buffer, GLenum format, GLenum attachment) const {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples_, format, size_.x, size_.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    }

    int samples_;
    gl::Object framebuffer_{gl::Kind::framebuffer};
    gl::Object color_{gl::Kind::renderbuffer};
    gl::Object depth_{gl::Kind::renderbuffer};
    glm::ivec2 size_{0};
};

} // namespace pg::app
