#pragma once

#include "app/render/shadow_map.hpp"

namespace pg::app {

/// Draws the sky and the meshes from one camera.
class ScenePass {
public:
    ScenePass(const std::filesystem::path& shaders, int shadow_size);

    // Each returns the number of draw calls.
    int update_shadows(const DrawList& list);
    /// `own_style` is `in_main` or `in_inset`. Leaves blending on and depth writes off, for what goes on top.
    int draw(const DrawList& list, const Camera& camera, float aspect, Style own_style);

private:
    int draw_style(const DrawList& list, Style style, const Camera& camera, const Mat4& to_clip);

    gl::Program mesh_program_;
    gl::Program sky_program_;
    gl::Object no_vertices_{gl::Kind::vertex_array};
    MeshStore meshes_;
    ShadowMap shadows_;
};

/// The camera's view and projection, for positions relative to the camera.
[[nodiscard]] Mat4 eye_to_clip(Camera camera, float aspect);

} // namespace pg::app
