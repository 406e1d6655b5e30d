#include "engine/survey/level_triangles.hpp"
#include "engine/collision/description.hpp"

namespace pg {

Scene with_triangles(const Scene& scene) {
    SceneDescription meshes;
    for (BodyId id = 0; id < scene.id_limit(); ++id) {
        const Body& body = scene.body(id);
        meshes.push_back(triangles_of(body) != nullptr ? body : Body{share(box_mesh(scene.bounds(id)))});
    }
    return build_scene(std::move(meshes));
}

} // namespace pg
