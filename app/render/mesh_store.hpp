#pragma once

#include "app/draw/draw_list.hpp"
#include "app/render/gl.hpp"
#include "app/render/mesh_parts.hpp"
#include "app/render/terrain_patches.hpp"
#include "app/render/texture_store.hpp"
#include "engine/spatial/box_tree.hpp"

#include <map>
#include <set>

namespace pg::app {

enum class Primitive : std::uint8_t { faces, edges };

/// What one pass over the batches draws.
struct MeshPass {
    const gl::Program& program; ///< It must be in use.
    Mat4 to_clip;               ///< For positions relative to `origin`.
    Vec3 origin;
    std::optional<Shading> only{}; ///< The program's shading. Without one, every triangle is drawn as a plain one.
    Primitive primitive = Primitive::faces;
    bool culls_back_faces = false; ///< Where the visual or the coating allows it.
    bool culls_to_frustum = true;
};

/// The shadings that the batches of a style need, the cheapest first.
[[nodiscard]] std::set<Shading> shadings_in(const DrawList& list, Style style);

/// The GPU buffers of the visuals, created when first drawn. A large mesh is split into chunks, which are culled
/// through an AABB tree. A very large heightmap is drawn in patches instead.
class MeshStore {
public:
    explicit MeshStore(bool high_quality) : textures_(high_quality) {}

    /// Draws the part of a batch that is in the frustum. Returns the number of draw calls.
    int draw(const Batch& batch, const MeshPass& pass);

    /// Frees the buffers that are no longer needed. In every pass of this frame, terrain has most detail near `eye`.
    void begin_frame(Vec3 eye);

    std::uint64_t triangles_drawn = 0; ///< `draw` adds to it.

private:
    struct Chunk {
        std::uint32_t first = 0; ///< In triangles.
        std::uint32_t count = 0;
        Vec3 center{0};
    };

    struct Copy {
        Copy(const Mesh& mesh, std::span<const PackedColor> colors, const gl::Object& instance_buffer,
             std::vector<SurfaceVertex> surface = {});

        /// Binds the buffers. The edges are listed when first needed.
        void bind(Primitive primitive);

        gl::Object layout{gl::Kind::vertex_array};
        gl::Object vertices{gl::Kind::buffer};
        gl::Object indices{gl::Kind::buffer};
        std::optional<gl::Object> surface_vertices;
        std::optional<gl::Object> edge_indices;
        std::vector<Chunk> chunks;
        BoxTree chunk_tree;
        TriangleId triangle_count;
        std::uint64_t last_frame = 0; ///< The last frame in which a patch was drawn.
    };

    /// By the index of their coating. A visual without texturing has one.
    [[nodiscard]] std::map<std::size_t, Copy>& copies_of(const SharedVisual& visual);
    void draw_chunks(const Copy& copy, Primitive primitive, const Frustum& local_frustum, Vec3 local_eye);
    int draw_patches(const SharedVisual& visual, Primitive primitive, const Frustum& local_frustum, Vec3 local_eye);

    TextureStore textures_;
    std::map<std::weak_ptr<const Visual>, std::map<std::size_t, Copy>, std::owner_less<>> copies_;
    std::map<std::weak_ptr<const Visual>, std::map<TerrainPatch, Copy>, std::owner_less<>> terrains_;
    Vec3 eye_{0};
    std::uint64_t frame_ = 0;
    gl::Object instance_buffer_{gl::Kind::buffer};
    std::vector<Instance> seen_;
    std::vector<ObjectId> seen_chunks_;
};

[[nodiscard]] Sphere bounding_sphere(const Visual& visual, const Transform& transform);

} // namespace pg::app
