#pragma once

#include "app/render/contact_pass.hpp"
#include "app/render/shadow_map.hpp"

namespace pg::app {

/// Draws the sky and the meshes from one camera.
class ScenePass {
public:
    explicit ScenePass(const gl::Shaders& shaders);

    // Each of these returns the number of draw calls.
    int update_shadows(const DrawList& list);
    /// `own_style` is `in_main` or `in_inset`. Leaves blending on and depth writes off, for what goes on top.
    int draw(const DrawList& list, const Camera& camera, const PixelRect& rect, Style own_style);
    /// By the last call of `draw`.
    [[nodiscard]] std::uint64_t triangles_drawn() const { return meshes_.triangles_drawn; }

private:
    /// The effects that only high quality has.
    struct Finish {
        explicit Finish(const gl::Shaders& shaders);

        ContactPass contact;
        gl::Program water;
        DepthPicture depth;
    };

    /// Puts a program with `mesh.vert` in use.
    void use_for_meshes(const gl::Program& program, const DrawList& list, const Camera& camera,
                        const Mat4& to_clip) const;
    int draw_style(const DrawList& list, Style style, MeshPass pass);
    /// Draws each triangle with the program for its shading.
    int draw_shaded(const DrawList& list, Style style, const Camera& camera, const Mat4& to_clip);
    int draw_overlaid(const DrawList& list, const Camera& camera, const Mat4& to_clip);
    int draw_wireframe(const DrawList& list, const Camera& camera, const Mat4& to_clip);
    void draw_sky(const DrawList& list, const Camera& camera, float aspect) const;

    MeshPrograms mesh_programs_;
    gl::Program sky_program_;
    std::unique_ptr<Finish> finish_;
    gl::Object no_vertices_{gl::Kind::vertex_array};
    MeshStore meshes_;
    ShadowMap shadows_;
};

/// The camera's view and projection, for positions relative to the camera.
[[nodiscard]] Mat4 eye_to_clip(Camera camera, float aspect);

} // namespace pg::app
