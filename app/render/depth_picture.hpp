#pragma once

#include "app/render/targets.hpp"

namespace pg::app {

/// A copy of the depth of what has been drawn, for shaders that include `depth_picture.glsl`.
class DepthPicture {
public:
    /// Copies from the bound framebuffer, which stays bound. Its depth must have 24 bits.
    void capture(const PixelRect& rect) {
        GLint source = 0;
        glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &source);
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, texture_);
        const glm::ivec2 high = rect.low + rect.size;
        if (size_ != rect.framebuffer) { // SwiftShader crashes if it resolves samples into a smaller texture.
            size_ = rect.framebuffer;
            glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, size_.x, size_.y, 0, GL_DEPTH_COMPONENT,
                         GL_UNSIGNED_INT, nullptr);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
            gl::attach_only_depth(framebuffer_, texture_);
        }
        glActiveTexture(GL_TEXTURE0);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, static_cast<GLuint>(source));
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
        glBlitFramebuffer(rect.low.x, rect.low.y, high.x, high.y, rect.low.x, rect.low.y, high.x, high.y,
                          GL_DEPTH_BUFFER_BIT, GL_NEAREST);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, static_cast<GLuint>(source));
        viewport_ = Vec4(rect.low, rect.size);
    }

    /// Binds the copy for `program`, which must be in use.
    void offer_to(const gl::Program& program, const Mat4& eye_to_clip) const {
        program.set("depth_picture", unit);
        program.set("viewport", viewport_);
        program.set("clip_to_eye", Mat4(glm::inverse(glm::dmat4(eye_to_clip))));
    }

private:
    static constexpr int unit = 2;

    gl::Object texture_{gl::Kind::texture};
    gl::Object framebuffer_{gl::Kind::framebuffer};
    glm::ivec2 size_{0};
    Vec4 viewport_{0};
};

} // namespace pg::app
