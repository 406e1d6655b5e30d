#include "app/render/mesh_store.hpp"

#include "engine/geometry/bounds.hpp"
#include "engine/spatial/kd_tree.hpp"

#include <glm/ext/vector_int4_sized.hpp>

#include <cstddef>
#include <numeric>
#include <set>

namespace pg::app {
namespace {

constexpr std::uint32_t smallest_chunk = 600;
constexpr std::uint32_t max_chunks = 512;
constexpr std::uint64_t frames_kept = 240; ///< How long a patch that is out of view stays cached.

struct FacetVertex {
    Vec3 position{0};
    glm::i8vec4 normal{0};
    PackedColor color{0};
};

/// Flat shading takes a triangle's colour and normal from one vertex, the provoking vertex. Each triangle claims a
/// vertex that no other has claimed, or else copies one. That needs a third as many vertices as sharing none.
void lay_out_facets(const Mesh& mesh, std::span<const PackedColor> colors, std::span<const TriangleId> order,
                    std::vector<FacetVertex>& vertices, std::vector<SurfaceVertex>& surface,
                    std::vector<TriangleCorners>& triangles) {
    for (const Vec3 position : mesh.vertices) {
        vertices.push_back({position, {0, 127, 0, 0}});
    }
    std::vector<bool> claimed(mesh.vertices.size());
    for (const TriangleId id : order) {
        if (colors[id].a == 0) {
            triangles.emplace_back(); // Degenerate, so that the chunks keep their index ranges.
            continue;
        }
        TriangleCorners corners = mesh.triangles[id];
        for (int turn = 0; turn < 2 && claimed[corners[2]]; ++turn) {
            std::ranges::rotate(corners, corners.begin() + 1);
        }
        const FacetVertex last{mesh.vertices[corners[2]], glm::round(Vec4(mesh.triangle(id).normal(), 0) * 127.0F),
                               colors[id]};
        if (claimed[corners[2]]) {
            if (!surface.empty()) {
                surface.push_back(surface[corners[2]]);
            }
            corners[2] = static_cast<std::uint32_t>(vertices.size());
            vertices.push_back(last);
        } else {
            claimed[corners[2]] = true;
            vertices[corners[2]] = last;
        }
        if (gl::first_vertex_provokes()) {
            std::ranges::rotate(corners, corners.begin() + 2);
        }
        triangles.push_back(corners);
    }
}

/// Hides duplicate triangles, which would only cause overdraw. It searches only the chunks in which many faces overlap.
void hide_repeats(const Mesh& mesh, const KdTree& chunks, std::span<PackedColor> colors) {
    constexpr double deep_pile = 16;
    std::set<std::array<float, 9>> seen;
    for (const KdTree::Node& node : chunks.nodes()) {
        const auto ids = chunks.objects().subspan(node.first, node.is_leaf() ? node.count : 0);
        const double area = std::accumulate(ids.begin(), ids.end(), 0.0,
                                            [&](double sum, TriangleId id) { return sum + mesh.triangle(id).area(); });
        if (area <= deep_pile * node.bounds.half_area()) {
            continue;
        }
        for (const TriangleId id : ids) {
            if (colors[id].a > 0 && !seen.insert(std::bit_cast<std::array<float, 9>>(mesh.triangle(id))).second) {
                colors[id].a = 0;
            }
        }
    }
}

GLenum mode_of(Primitive primitive) { return primitive == Primitive::faces ? GL_TRIANGLES : GL_LINES; }

GLsizei index_count(Primitive primitive, std::uint32_t triangles) {
    return static_cast<GLsizei>((primitive == Primitive::faces ? 3 : 6) * triangles);
}

std::span<const Coating> coatings_of(const Visual& visual) {
    static const Coating plain;
    return visual.texturing ? std::span<const Coating>(visual.texturing->coatings) : std::span(&plain, 1);
}

} // namespace

std::set<Shading> shadings_in(const DrawList& list, Style style) {
    std::set<Shading> shadings;
    for (const Batch& batch : list.batches) {
        for (const Coating& coating : batch.style == style ? coatings_of(*batch.visual) : std::span<const Coating>()) {
            shadings.insert(coating.shading());
        }
    }
    return shadings;
}

Sphere bounding_sphere(const Visual& visual, const Transform& transform) {
    const Sphere& local = visual.shape->bounding_sphere();
    return {transform.to_world(local.center), local.radius * max_abs(transform.scale)};
}

MeshStore::Copy::Copy(const Mesh& mesh, std::span<const PackedColor> colors, const gl::Object& instance_buffer,
                      std::vector<SurfaceVertex> surface)
    : triangle_count(mesh.triangle_count()) {
    std::vector<Aabb> boxes(mesh.triangle_count());
    for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
        boxes[id] = bounds(mesh.triangle(id));
    }
    KdTree sorter({.leaf_size = std::max(smallest_chunk, mesh.triangle_count() / max_chunks)});
    sorter.update(boxes);
    boxes.clear();
    for (const KdTree::Node& node : sorter.nodes()) {
        if (node.is_leaf()) {
            chunks.push_back({node.first, node.count, node.bounds.center()});
            boxes.push_back(node.bounds);
        }
    }
    chunk_tree.update(boxes);

    std::vector<FacetVertex> corners;
    std::vector<TriangleCorners> triangles;
    std::vector<PackedColor> shown(colors.begin(), colors.end());
    hide_repeats(mesh, sorter, shown);
    lay_out_facets(mesh, shown, sorter.objects(), corners, surface, triangles);
    glBindVertexArray(layout);
    gl::upload<TriangleCorners>(GL_ELEMENT_ARRAY_BUFFER, indices, triangles, GL_STATIC_DRAW);
    gl::upload<FacetVertex>(GL_ARRAY_BUFFER, vertices, corners, GL_STATIC_DRAW);
    gl::attribute(0, 3, GL_FLOAT, sizeof(FacetVertex), offsetof(FacetVertex, position));
    gl::attribute(1, 4, GL_BYTE, sizeof(FacetVertex), offsetof(FacetVertex, normal));
    gl::attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(FacetVertex), offsetof(FacetVertex, color));
    if (!surface.empty()) {
        gl::upload<SurfaceVertex>(GL_ARRAY_BUFFER, surface_vertices.emplace(gl::Kind::buffer), surface, GL_STATIC_DRAW);
        gl::attribute(7, 2, GL_FLOAT, sizeof(SurfaceVertex), offsetof(SurfaceVertex, uv));
        gl::attribute(8, 4, GL_UNSIGNED_BYTE, sizeof(SurfaceVertex), offsetof(SurfaceVertex, color));
    }

    static_assert(offsetof(Quat, x) == 0, "the shader reads a rotation as xyzw");
    glBindBuffer(GL_ARRAY_BUFFER, instance_buffer);
    gl::attribute(3, 3, GL_FLOAT, sizeof(Instance), offsetof(Instance, transform.position), 1);
    gl::attribute(4, 4, GL_FLOAT, sizeof(Instance), offsetof(Instance, transform.rotation), 1);
    gl::attribute(5, 3, GL_FLOAT, sizeof(Instance), offsetof(Instance, transform.scale), 1);
    gl::attribute(6, 4, GL_UNSIGNED_BYTE, sizeof(Instance), offsetof(Instance, tint), 1);
}

void MeshStore::Copy::bind(Primitive primitive) {
    glBindVertexArray(layout);
    if (primitive == Primitive::edges && !edge_indices) {
        std::vector<TriangleCorners> triangles(triangle_count);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
        gl::read_buffer(GL_ELEMENT_ARRAY_BUFFER, std::as_writable_bytes(std::span(triangles)));
        std::vector<std::uint32_t> ends;
        ends.reserve(6 * triangles.size());
        for (const auto& [a, b, c] : triangles) {
            ends.insert(ends.end(), {a, b, b, c, c, a});
        }
        gl::upload<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, edge_indices.emplace(gl::Kind::buffer), ends,
                                  GL_STATIC_DRAW);
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, primitive == Primitive::edges && edge_indices ? *edge_indices : indices);
}

void MeshStore::draw_chunks(const Copy& copy, Primitive primitive, const Frustum& local_frustum, Vec3 local_eye) {
    copy.chunk_tree.cull(local_frustum, seen_chunks_);
    // Front to back, so that hidden pixels fail the depth test before they are shaded.
    std::ranges::sort(seen_chunks_, {},
                      [&](ObjectId index) { return length_squared(copy.chunks[index].center - local_eye); });
    std::vector<GLsizei> counts;
    std::vector<const void*> offsets;
    for (const ObjectId index : seen_chunks_) {
        triangles_drawn += copy.chunks[index].count;
        counts.push_back(index_count(primitive, copy.chunks[index].count));
        offsets.push_back(gl::buffer_offset(index_count(primitive, copy.chunks[index].first) * sizeof(std::uint32_t)));
    }
    gl::draw_ranges(mode_of(primitive), counts, offsets);
}

int MeshStore::draw_patches(const SharedVisual& visual, Primitive primitive, const Frustum& local_frustum,
                            Vec3 local_eye) {
    const std::vector<TerrainPatch> seen = patches_seen(*visual->shape, local_frustum, local_eye);
    for (const TerrainPatch& patch : seen) {
        std::map<TerrainPatch, Copy>& made = terrains_[visual];
        if (!made.contains(patch)) {
            const auto [mesh, colors] = patch_mesh(*visual, patch);
            made.try_emplace(patch, mesh, colors, instance_buffer_);
        }
        Copy& copy = made.at(patch);
        copy.last_frame = frame_;
        triangles_drawn += copy.triangle_count;
        copy.bind(primitive);
        glDrawElements(mode_of(primitive), index_count(primitive, copy.triangle_count), GL_UNSIGNED_INT, nullptr);
    }
    return static_cast<int>(seen.size());
}

std::map<std::size_t, MeshStore::Copy>& MeshStore::copies_of(const SharedVisual& visual) {
    const auto [entry, is_new] = copies_.try_emplace(visual);
    if (is_new && !visual->texturing) {
        entry->second.try_emplace(0, visual->shape->mesh(), visual->colors, instance_buffer_);
    } else if (is_new) {
        std::vector<MeshPart> parts = parts_of(*visual, *visual->texturing);
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (!parts[i].colors.empty()) {
                entry->second.try_emplace(i, parts[i].mesh, parts[i].colors, instance_buffer_,
                                          std::move(parts[i].surface));
            }
        }
    }
    return entry->second;
}

int MeshStore::draw(const Batch& batch, const MeshPass& pass) {
    const std::span<const Coating> coatings = coatings_of(*batch.visual);
    if (pass.only && std::ranges::count(coatings, *pass.only, &Coating::shading) == 0) {
        return 0;
    }
    const Frustum frustum(pass.to_clip);
    seen_.clear();
    for (const Instance& instance : batch.instances) {
        const Aabb box = culling_box(*batch.visual, instance.transform);
        if (!pass.culls_to_frustum || frustum.sees({box.min - pass.origin, box.max - pass.origin})) {
            seen_.push_back(instance);
        }
    }
    if (seen_.empty()) {
        return 0;
    }
    gl::upload<Instance>(GL_ARRAY_BUFFER, instance_buffer_, seen_, GL_STREAM_DRAW);
    const bool is_mirrored = std::ranges::any_of(seen_, [](const Instance& instance) {
        const Vec3 scale = instance.transform.scale;
        return scale.x * scale.y * scale.z < 0;
    });
    gl::enable(GL_CULL_FACE, pass.culls_back_faces && batch.visual->faces_outwards);
    Transform from_origin = seen_.front().transform;
    from_origin.position -= pass.origin;
    if (seen_.size() == 1 && batch.visual->shape->grid() != nullptr && !batch.visual->texturing) {
        return draw_patches(batch.visual, pass.primitive, Frustum(pass.to_clip * from_origin.matrix()),
                            seen_.front().transform.to_local(eye_));
    }
    int calls = 0;
    for (auto& [index, copy] : copies_of(batch.visual)) {
        if (pass.only && coatings[index].shading() != pass.only) {
            continue;
        }
        if (pass.only && pass.only->has_texture) {
            textures_.bind(coatings[index], pass.program);
        }
        if (batch.visual->texturing) {
            gl::enable(GL_CULL_FACE, pass.culls_back_faces && coatings[index].is_one_sided && !is_mirrored);
        }
        copy.bind(pass.primitive);
        if (pass.culls_to_frustum && seen_.size() == 1 && copy.chunks.size() > 1) {
            draw_chunks(copy, pass.primitive, Frustum(pass.to_clip * from_origin.matrix()),
                        from_origin.to_local(Vec3(0)));
        } else {
            glDrawElementsInstanced(mode_of(pass.primitive), index_count(pass.primitive, copy.triangle_count),
                                    GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(seen_.size()));
            triangles_drawn += copy.triangle_count * seen_.size();
        }
        ++calls;
    }
    return calls;
}

void MeshStore::begin_frame(Vec3 eye) {
    eye_ = eye;
    ++frame_;
    const auto has_expired = [](const auto& entry) { return entry.first.expired(); };
    std::erase_if(copies_, has_expired);
    std::erase_if(terrains_, has_expired);
    textures_.collect();
    for (auto& [visual, patches] : terrains_) {
        std::erase_if(patches, [this](const auto& entry) { return entry.second.last_frame + frames_kept < frame_; });
    }
}

} // namespace pg::app
