#include "app/render/mesh_store.hpp"

#include "engine/geometry/bounds.hpp"
#include "engine/spatial/kd_tree.hpp"

#include <glm/ext/vector_int4_sized.hpp>

#include <cstddef>

namespace pg::app {
namespace {

constexpr std::uint32_t smallest_chunk = 600;
constexpr std::uint32_t most_chunks = 512;

struct FacetVertex {
    Vec3 position{0};
    glm::i8vec4 normal{0};
    PackedColor color{0};
};

/// A facet takes its colour and normal from its last corner. Each triangle claims a corner that no other has, or
/// else copies one, which takes a third of the vertices that unshared corners would.
void lay_out_facets(const Visual& visual, std::span<const TriangleId> order, std::vector<FacetVertex>& vertices,
                    std::vector<TriangleCorners>& triangles) {
    const Mesh& mesh = visual.shape->mesh();
    for (const Vec3 position : mesh.vertices) {
        vertices.push_back({position, {0, 127, 0, 0}});
    }
    std::vector<bool> claimed(mesh.vertices.size());
    for (const TriangleId id : order) {
        TriangleCorners corners = mesh.triangles[id];
        for (int turn = 0; turn < 2 && claimed[corners[2]]; ++turn) {
            std::ranges::rotate(corners, corners.begin() + 1);
        }
        const FacetVertex last{mesh.vertices[corners[2]], glm::round(Vec4(mesh.triangle(id).normal(), 0) * 127.0F),
                               visual.colors[id]};
        if (claimed[corners[2]]) {
            corners[2] = static_cast<std::uint32_t>(vertices.size());
            vertices.push_back(last);
        } else {
            claimed[corners[2]] = true;
            vertices[corners[2]] = last;
        }
        triangles.push_back(corners);
    }
}

} // namespace

Sphere bounding_sphere(const Visual& visual, const Transform& transform) {
    const Sphere& local = visual.shape->bounding_sphere();
    return {transform.to_world(local.center), local.radius * max_abs(transform.scale)};
}

MeshStore::Copy::Copy(const Visual& visual, const gl::Object& instance_buffer) {
    const Mesh& mesh = visual.shape->mesh();
    std::vector<Aabb> boxes(mesh.triangle_count());
    for (TriangleId id = 0; id < mesh.triangle_count(); ++id) {
        boxes[id] = bounds(mesh.triangle(id));
    }
    KdTree sorter({.leaf_size = std::max(smallest_chunk, mesh.triangle_count() / most_chunks)});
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
    lay_out_facets(visual, sorter.objects(), corners, triangles);
    glBindVertexArray(layout);
    gl::upload<TriangleCorners>(GL_ELEMENT_ARRAY_BUFFER, indices, triangles, GL_STATIC_DRAW);
    gl::upload<FacetVertex>(GL_ARRAY_BUFFER, vertices, corners, GL_STATIC_DRAW);
    gl::attribute(0, 3, GL_FLOAT, sizeof(FacetVertex), offsetof(FacetVertex, position));
    gl::attribute(1, 4, GL_BYTE, sizeof(FacetVertex), offsetof(FacetVertex, normal));
    gl::attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(FacetVertex), offsetof(FacetVertex, color));

    static_assert(offsetof(Quat, x) == 0, "the shader reads a rotation as xyzw");
    glBindBuffer(GL_ARRAY_BUFFER, instance_buffer);
    gl::attribute(3, 3, GL_FLOAT, sizeof(Instance), offsetof(Instance, transform.position), 1);
    gl::attribute(4, 4, GL_FLOAT, sizeof(Instance), offsetof(Instance, transform.rotation), 1);
    gl::attribute(5, 3, GL_FLOAT, sizeof(Instance), offsetof(Instance, transform.scale), 1);
    gl::attribute(6, 4, GL_UNSIGNED_BYTE, sizeof(Instance), offsetof(Instance, tint), 1);
}

void MeshStore::draw_chunks(const Copy& copy, const Frustum& local_frustum, Vec3 local_eye) {
    copy.chunk_tree.cull(local_frustum, seen_chunks_);
    // Nearest first, so that what they hide is never shaded.
    std::ranges::sort(seen_chunks_, {},
                      [&](ObjectId index) { return length_squared(copy.chunks[index].center - local_eye); });
    std::vector<GLsizei> counts;
    std::vector<const void*> offsets;
    for (const ObjectId index : seen_chunks_) {
        counts.push_back(static_cast<GLsizei>(3 * copy.chunks[index].count));
        offsets.push_back(gl::buffer_offset(copy.chunks[index].first * sizeof(TriangleCorners)));
    }
    glMultiDrawElements(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, offsets.data(),
                        static_cast<GLsizei>(counts.size()));
}

int MeshStore::draw(const Batch& batch, const Mat4& to_clip, Vec3 origin) {
    const Frustum frustum(to_clip);
    seen_.clear();
    for (const Instance& instance : batch.instances) {
        const Sphere sphere = bounding_sphere(*batch.visual, instance.transform);
        if (frustum.classify(Sphere{sphere.center - origin, sphere.radius}) != Visibility::outside) {
            seen_.push_back(instance);
        }
    }
    if (seen_.empty()) {
        return 0;
    }
    const Copy& copy = copies_.try_emplace(batch.visual, *batch.visual, instance_buffer_).first->second;
    glBindVertexArray(copy.layout);
    gl::upload<Instance>(GL_ARRAY_BUFFER, instance_buffer_, seen_, GL_STREAM_DRAW);
    if (seen_.size() == 1 && copy.chunks.size() > 1) {
        Transform from_origin = seen_.front().transform;
        from_origin.position -= origin;
        draw_chunks(copy, Frustum(to_clip * from_origin.matrix()), from_origin.to_local(Vec3(0)));
    } else {
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(3 * batch.visual->colors.size()), GL_UNSIGNED_INT,
                                nullptr, static_cast<GLsizei>(seen_.size()));
    }
    return 1;
}

void MeshStore::sweep_out_unused() {
    std::erase_if(copies_, [](const auto& entry) { return entry.first.expired(); });
}

} // namespace pg::app
