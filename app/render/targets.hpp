#pragma once

#include "app/render/gl.hpp"
#include "app/render/renderer.hpp"

namespace pg::app {

/// A viewport in pixels, from the bottom left as OpenGL counts.
struct PixelRect {
    glm::ivec2 low;
    glm::ivec2 size;

    PixelRect(const Viewport& viewport, const RenderTarget& target)
        : low(glm::round(viewport.corner * target.pixels_per_unit)),
          size(glm::round(viewport.size * target.pixels_per_unit)) {
        low.y = target.framebuffer.y - low.y - size.y;
    }

    void select() const {
        glViewport(low.x, low.y, size.x, size.y);
        glScissor(low.x, low.y, size.x, size.y);
    }
};

/// A picture with four samples a pixel, as large as the window.
class MultisampleTarget {
public:
    void bind(glm::ivec2 size) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        if (size != size_) {
            size_ = size;
            attach(color_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
            attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
        }
    }

    /// Goes through a plain picture of the same format, since the window's own may differ.
    void resolve(const PixelRect& rect) {
        const glm::ivec2 high = rect.low + rect.size;
        for (const GLuint destination : {GLuint{plain_framebuffer_}, 0U}) {
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, destination);
            if (destination != 0 && plain_size_ != size_) {
                plain_size_ = size_;
                glBindRenderbuffer(GL_RENDERBUFFER, plain_color_);
                glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size_.x, size_.y);
                glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, plain_color_);
            }
            glBlitFramebuffer(rect.low.x, rect.low.y, high.x, high.y, rect.low.x, rect.low.y, high.x, high.y,
                              GL_COLOR_BUFFER_BIT, GL_NEAREST);
            glBindFramebuffer(GL_READ_FRAMEBUFFER, destination);
        }
    }

private:
    void attach(const gl::Object& buffer, GLenum format, GLenum attachment) const {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, format, size_.x, size_.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    }

    gl::Object framebuffer_{gl::Kind::framebuffer};
    gl::Object color_{gl::Kind::renderbuffer};
    gl::Object depth_{gl::Kind::renderbuffer};
    gl::Object plain_framebuffer_{gl::Kind::framebuffer};
    gl::Object plain_color_{gl::Kind::renderbuffer};
    glm::ivec2 size_{0};
    glm::ivec2 plain_size_{0};
};

} // namespace pg::app
