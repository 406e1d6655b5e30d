#include "engine/io/level.hpp"

#include "engine/io/heightmap.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/obj.hpp"
#include "engine/io/text.hpp"

namespace pg {

Vec3 ImportSettings::apply(Vec3 point) const {
    if (up == UpAxis::z) {
        point = {point.x, point.z, -point.y};
    } else if (up == UpAxis::x) {
        point = {-point.y, point.x, point.z};
    }
    point.z *= handedness == Handedness::left ? -1 : 1;
    return point * scale + 0.0F;
}

Loaded<Model> load_level(const std::filesystem::path& path, const ImportSettings& settings, LoadProgress* progress) {
    const bool is_heightmap = lower_case(to_text(path.extension())) == ".png";
    Loaded<Model> model = is_heightmap ? load_heightmap(path, settings.height) : load_obj(path, progress);
    if (!model) {
        return model;
    }
    const ImportSettings used = is_heightmap ? ImportSettings{.scale = settings.scale} : settings;
    for (Vec3& vertex : model->mesh.vertices) {
        vertex = used.apply(vertex);
        if (!is_finite(vertex) || max_abs(vertex) > limits::coordinate) {
            return load_failure(to_text(path), 0,
                                "at this scale the coordinates are too large for float; the limit is 1e18");
        }
    }
    model->area *= squared<double>(used.scale);
    if (used.handedness == Handedness::left) {
        for (TriangleCorners& corners : model->mesh.triangles) {
            std::swap(corners[1], corners[2]);
        }
    }
    return model;
}

} // namespace pg
