#include "app/render/contact_pass.hpp"

namespace pg::app {
namespace {

constexpr int occlusion_unit = 4;

} // namespace

ContactPass::ContactPass(const gl::Shaders& shaders)
    : occlusion_(shaders, "screen.vert", {"depth_picture.glsl", "contact.frag"}),
      blur_(shaders, "screen.vert", {"contact_blur.frag"}) {}

void ContactPass::bind_target(glm::ivec2 size) {
    glActiveTexture(GL_TEXTURE0 + occlusion_unit);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
    if (size.x > size_.x || size.y > size_.y) {
        size_ = glm::max(size_, size);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.x, size_.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
    }
    glActiveTexture(GL_TEXTURE0);
}

int ContactPass::draw(const DepthPicture& depth, const PixelRect& rect, const Mat4& eye_to_clip, float reach) {
    GLint scene = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &scene);
    glBindVertexArray(no_vertices_);
    bind_target(rect.low + rect.size);
    occlusion_.use();
    depth.offer_to(occlusion_, eye_to_clip);
    occlusion_.set("reach", reach);
    glDisable(GL_BLEND);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, static_cast<GLuint>(scene));
    blur_.use();
    blur_.set("occlusion", occlusion_unit);
    blur_.set("viewport", Vec4(rect.low, rect.size));
    glEnable(GL_BLEND);
    glDepthFunc(GL_GREATER); // The triangle is at the far plane, so this leaves out the sky.
    glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthFunc(GL_LEQUAL);
    return 2;
}

} // namespace pg::app
