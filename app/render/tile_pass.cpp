#include "app/render/tile_pass.hpp"

#include <utility>

namespace pg::app {

void TilePass::Layer::bind(const TilePicture& picture, std::span<const PackedColor> texels,
                           std::uint64_t wanted_version) {
    glBindTexture(GL_TEXTURE_2D, texture);
    if (std::exchange(version, wanted_version) != wanted_version) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(picture.columns),
                     static_cast<GLsizei>(picture.rows), 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    }
}

int TilePass::draw(const TilePicture& picture, const Camera& camera, Vec2 pixels) {
    glActiveTexture(GL_TEXTURE1);
    marks_.bind(picture, picture.marks, picture.marks_version);
    glActiveTexture(GL_TEXTURE0);
    ground_.bind(picture, picture.ground, picture.ground_version);

    const Vec3 corner = device_to_view(camera, pixels.x / pixels.y, Vec2(1), 0);
    program_.use();
    program_.set("marks", 1);
    program_.set("hex", static_cast<int>(picture.hex));
    program_.set("pixel_size", camera.view_height / pixels.y);
    program_.set("middle", camera.position);
    program_.set("right", world_right * corner.x);
    program_.set("up", world_up * corner.y);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDepthMask(GL_FALSE);
    glDisable(GL_BLEND);
    glBindVertexArray(no_vertices_);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_BLEND);
    return 1;
}

} // namespace pg::app
