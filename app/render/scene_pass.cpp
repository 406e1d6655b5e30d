#include "app/render/scene_pass.hpp"

namespace pg::app {

Mat4 eye_to_clip(Camera camera, float aspect) {
    camera.position = Vec3(0);
    return view_projection(camera, aspect);
}

ScenePass::ScenePass(const std::filesystem::path& shaders, int shadow_size)
    : mesh_program_(shaders, "mesh.vert", "mesh.frag"), sky_program_(shaders, "screen.vert", "sky.frag"),
      shadows_(shaders, shadow_size) {}

int ScenePass::update_shadows(const DrawList& list) {
    meshes_.sweep_out_unused();
    return shadows_.update(list, meshes_);
}

int ScenePass::draw_style(const DrawList& list, Style style, const Camera& camera, const Mat4& to_clip) {
    mesh_program_.set("glow", style == Style::glow ? 1.0F : 0.0F);
    gl::enable(GL_CLIP_DISTANCE0, style == Style::scenery && list.cut_above < infinity);
    int calls = 0;
    for (const Batch& batch : list.batches) {
        if (batch.style == style) {
            gl::enable(GL_CULL_FACE,
                       batch.visual->faces_outwards && (style != Style::scenery || list.cut_above == infinity));
            calls += meshes_.draw(batch, to_clip, camera.position);
        }
    }
    glDisable(GL_CLIP_DISTANCE0);
    glDisable(GL_CULL_FACE);
    return calls;
}

int ScenePass::draw(const DrawList& list, const Camera& camera, float aspect, Style own_style) {
    const Mat4 to_clip = eye_to_clip(camera, aspect);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    glBindTexture(GL_TEXTURE_2D, shadows_.texture());
    mesh_program_.use();
    mesh_program_.set("eye", camera.position);
    mesh_program_.set("eye_to_clip", to_clip);
    mesh_program_.set("eye_to_shadow", shadows_.from_eye(camera.position));
    mesh_program_.set("haze_distance", 1.9F * glm::length(list.world_bounds.size()));
    mesh_program_.set("cut_above_eye", list.cut_above - camera.position.y);
    mesh_program_.set("flat_color", Vec4(0));

    int calls = 1;
    gl::enable(GL_POLYGON_OFFSET_FILL, list.wireframe);
    glPolygonOffset(1, 2);
    for (const Style style : {Style::actor, Style::glow, own_style, Style::scenery, Style::plain}) {
        calls += draw_style(list, style, camera, to_clip);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    if (list.wireframe) {
        mesh_program_.set("flat_color", faded(colors::ink, 0.75F));
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        calls += draw_style(list, Style::actor, camera, to_clip) + draw_style(list, Style::scenery, camera, to_clip);
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
        mesh_program_.set("flat_color", Vec4(0));
    }

    // The sky comes after the ground, so that it is shaded only where it shows.
    glDepthMask(GL_FALSE);
    const Vec3 corner = device_to_view(camera, aspect, Vec2(1), 1);
    sky_program_.use();
    sky_program_.set("middle", camera.forward());
    sky_program_.set("right", camera.rotation * world_right * corner.x);
    sky_program_.set("up", camera.rotation * world_up * corner.y);
    glBindVertexArray(no_vertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    glEnable(GL_BLEND);
    mesh_program_.use();
    return calls + draw_style(list, Style::glass, camera, to_clip);
}

} // namespace pg::app
