#pragma once

#include "app/render/depth_picture.hpp"

namespace pg::app {

/// Contact shading: screen-space ambient occlusion, with interleaved sampling and a depth-aware blur.
class ContactPass {
public:
    explicit ContactPass(const gl::Shaders& shaders);

    /// Darkens the creases of what is in the bound framebuffer, whose depth `depth` has captured. `reach` is in the
    /// world. Blending must be on. Returns the number of draw calls.
    int draw(const DepthPicture& depth, const PixelRect& rect, const Mat4& eye_to_clip, float reach);

private:
    /// Binds the texture and the framebuffer, and makes them at least that large.
    void bind_target(glm::ivec2 size);

    gl::Program occlusion_;
    gl::Program blur_;
    gl::Object texture_{gl::Kind::texture};
    gl::Object framebuffer_{gl::Kind::framebuffer};
    gl::Object no_vertices_{gl::Kind::vertex_array};
    glm::ivec2 size_{0};
};

} // namespace pg::app
