#pragma once

#include "engine/geometry/mesh.hpp"

#include <embree3/rtcore.h>

#include <cstring>

namespace pg::bench {

class EmbreeMesh {
public:
    EmbreeMesh(const Mesh& mesh, RTCBuildQuality quality, RTCSceneFlags flags = RTC_SCENE_FLAG_ROBUST) {
        static auto* const device = rtcNewDevice("threads=1");
        scene_ = rtcNewScene(device);
        rtcSetSceneFlags(scene_, flags);
        rtcSetSceneBuildQuality(scene_, quality);
        RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
        std::memcpy(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Vec3),
                                            mesh.vertices.size()),
                    mesh.vertices.data(), mesh.vertices.size() * sizeof(Vec3));
        std::memcpy(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                            sizeof(TriangleCorners), mesh.triangles.size()),
                    mesh.triangles.data(), mesh.triangles.size() * sizeof(TriangleCorners));
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_, geometry);
        rtcReleaseGeometry(geometry);
        rtcCommitScene(scene_);
        rtcInitIntersectContext(&context_);
    }
    EmbreeMesh(const EmbreeMesh&) = delete;
    EmbreeMesh& operator=(const EmbreeMesh&) = delete;
    ~EmbreeMesh() { rtcReleaseScene(scene_); }

    /// The distance, or -1.
    float raycast(const Ray& ray) {
        RTCRayHit query{embree_ray(ray), {.geomID = RTC_INVALID_GEOMETRY_ID}};
        rtcIntersect1(scene_, &context_, &query);
        return query.hit.geomID != RTC_INVALID_GEOMETRY_ID ? query.ray.tfar : -1;
    }

    bool raycast_any(const Ray& ray) {
        RTCRay query = embree_ray(ray);
        rtcOccluded1(scene_, &context_, &query);
        return query.tfar < 0;
    }

private:
    static RTCRay embree_ray(const Ray& ray) {
        return {ray.origin.x,
                ray.origin.y,
                ray.origin.z,
                0,
                ray.direction.x,
                ray.direction.y,
                ray.direction.z,
                0,
                ray.max_distance,
                ~0U,
                0,
                0};
    }

    RTCScene scene_;
    RTCIntersectContext context_{};
};

} // namespace pg::bench
