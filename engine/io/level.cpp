#include "engine/io/level.hpp"

#include "engine/core/assert.hpp"
#include "engine/io/detail/readers.hpp"
#include "engine/io/heightmap.hpp"
#include "engine/io/text.hpp"

#include <utility>

namespace pg {
namespace {

using detail::Format;
using detail::RawScene;

Loaded<RawScene> read_objects(const std::filesystem::path& path, Format format, const ImportSettings& settings,
                              Progress* progress, Detail wanted) {
    switch (format) {
    case Format::gltf:
#if defined(PG_HAS_GLTF)
        return detail::read_gltf(path, settings.objects, progress, wanted);
#else
        return load_failure(to_text(path), 0,
                            "this build was made without tinygltf and Draco; export the level as OBJ");
#endif
    case Format::stl: return detail::read_stl(path, progress);
    case Format::ply: return detail::read_ply(path, progress);
    case Format::fbx:
    case Format::collada:
#if defined(PG_HAS_ASSIMP)
        return format == Format::fbx ? detail::read_fbx(path, progress, wanted)
                                     : detail::read_collada(path, progress, wanted);
#else
        return load_failure(to_text(path), 0, "this build was made without Assimp; export the level as glTF or OBJ");
#endif
    case Format::png:
    case Format::raw_heights:
        return load_heightmap(path, settings.height).map([progress](Model model) {
            if (progress != nullptr) {
                progress->fraction = 1;
            }
            return detail::single_object({std::move(model)});
        });
    case Format::obj:
    case Format::unknown: break;
    }
    return detail::load_obj_scene(path, progress, wanted);
}

} // namespace

Vec3 ImportSettings::apply(Vec3 point) const {
    if (up == UpAxis::z) {
        point = {point.x, point.z, -point.y};
    } else if (up == UpAxis::x) {
        point = {-point.y, point.x, point.z};
    }
    point.z *= handedness == Handedness::left ? -1 : 1;
    return point * scale + 0.0F;
}

Loaded<SceneFile> load_scene(const std::filesystem::path& path, const ImportSettings& settings, Progress* progress,
                             Detail detail) {
    PG_ASSERT(settings.scale > 0 && std::isfinite(settings.height), "the scale is positive, and the height is finite");
    if (const std::optional<std::string> cause = detail::why_unreadable(path)) {
        return load_failure(to_text(path), 0, *cause);
    }
    const Format format = detail::format_of(path);
    const ImportSettings used =
        format == Format::png || format == Format::raw_heights ? ImportSettings{.scale = settings.scale} : settings;
    const DMat3 to_world{used.apply({1, 0, 0}), used.apply({0, 1, 0}), used.apply({0, 0, 1})};
    const Detail wanted = used.objects == Objects::collision ? Detail::geometry : detail;
    try {
        return read_objects(path, format, settings, progress, wanted).map([&](RawScene raw) {
            return detail::to_scene_file(used.objects == Objects::collision ? detail::collision_objects(std::move(raw))
                                                                            : std::move(raw),
                                         to_world);
        });
    } catch (const detail::BadFile& error) {
        return load_failure(to_text(path), error.line, valid_utf8(error.what()));
    } catch (const std::bad_alloc&) {
        return load_failure(to_text(path), 0, "there is not enough memory to open this file");
    }
}

Loaded<Model> load_level(const std::filesystem::path& path, const ImportSettings& settings, Progress* progress) {
    return load_scene(path, settings, progress).map(flattened);
}

} // namespace pg
