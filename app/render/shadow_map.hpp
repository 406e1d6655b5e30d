#pragma once

#include "app/render/mesh_store.hpp"

namespace pg::app {

/// The sun's depth map over the whole world. Scenery is drawn into it once. Each frame, only the tiles that actors
/// covered are restored from that picture before the actors are drawn again, which a software renderer can afford.
class ShadowMap {
public:
    ShadowMap(const std::filesystem::path& shaders, int size);

    /// Leaves its own framebuffer and viewport bound. Returns the number of draw calls.
    int update(const DrawList& list, MeshStore& meshes);

    /// From a position relative to `eye` to the map's coordinates and depth.
    [[nodiscard]] Mat4 from_eye(Vec3 eye) const;
    [[nodiscard]] GLuint texture() const { return live_.depth; }

private:
    static constexpr int tiles_across = 32;

    struct Target {
        explicit Target(int size);

        gl::Object depth{gl::Kind::texture};
        gl::Object framebuffer{gl::Kind::framebuffer};
    };

    /// What the scenery's picture depends on.
    struct Subject {
        Aabb bounds;
        float cut_above = 0;
        std::vector<std::pair<const Visual*, Transform>> first_instances;

        bool operator==(const Subject&) const = default;
    };

    void fit_to(const Aabb& bounds);
    int draw(const DrawList& list, Style style, MeshStore& meshes) const;
    void restore_stale_tiles();
    void mark_stale(const Sphere& sphere);

    gl::Program program_;
    int size_;
    Target scenery_;
    Target live_;
    Subject subject_;
    Vec3 center_{0};
    Mat4 center_to_clip_{1};
    std::array<std::array<bool, tiles_across>, tiles_across> stale_{};
};

} // namespace pg::app
