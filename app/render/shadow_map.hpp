#pragma once

#include "app/render/mesh_programs.hpp"
#include "app/render/mesh_store.hpp"

namespace pg::app {

/// The sun's shadow map (Williams, "Casting Curved Shadows on Curved Surfaces", 1978), over the whole world. Static
/// scenery is drawn into it once. In each frame, only the tiles where an actor has moved are restored, and only the
/// actors on them are drawn again, which is cheap enough for a software renderer.
class ShadowMap {
public:
    explicit ShadowMap(const gl::Shaders& shaders);

    /// Leaves its own framebuffer and viewport bound. Returns the number of draw calls.
    int update(const DrawList& list, MeshStore& meshes);

    /// From a position relative to `eye` to the map's coordinates and depth.
    [[nodiscard]] Mat4 from_eye(Vec3 eye) const;
    /// The width of a texel in the world.
    [[nodiscard]] float texel_width() const { return width_ / static_cast<float>(size_); }
    [[nodiscard]] GLuint texture() const { return live_.depth; }

private:
    static constexpr int tiles_across = 32;

    struct Target {
        explicit Target(int size);

        gl::Object depth{gl::Kind::texture};
        gl::Object framebuffer{gl::Kind::framebuffer};
    };

    /// Everything that the static scenery's depth map depends on.
    struct Subject {
        Aabb bounds;
        float cut_above = 0;
        bool indoors = false;
        /// Each batch's visual, first transform and instance count.
        std::vector<std::tuple<const Visual*, Transform, std::size_t>> first_instances;

        bool operator==(const Subject&) const = default;
    };

    /// Both corners are included.
    struct TileRange {
        glm::ivec2 low;
        glm::ivec2 high;

        bool operator==(const TileRange&) const = default;
    };

    struct Actor {
        SharedVisual visual;
        Transform transform;
        TileRange tiles;

        bool operator==(const Actor&) const = default;
    };

    void fit_to(const Aabb& bounds);
    int draw(const DrawList& list, Style style, MeshStore& meshes);
    void restore_stale_tiles();
    [[nodiscard]] TileRange tiles_under(const Sphere& sphere) const;
    void mark_stale(const TileRange& tiles);
    [[nodiscard]] bool has_stale(const TileRange& tiles) const;
    /// Marks the tiles that have changed since the last frame as stale, and lists the actors that touch any.
    [[nodiscard]] DrawList actors_to_redraw(const DrawList& list);

    MeshPrograms programs_;
    int size_;
    Target scenery_;
    Target live_;
    Subject subject_;
    std::vector<Actor> actors_; ///< Those in the live map.
    Vec3 center_{0};
    float width_ = 1;
    Mat4 center_to_clip_{1};
    std::array<std::array<bool, tiles_across>, tiles_across> stale_{};
};

} // namespace pg::app
