#include "engine/io/obj.hpp"

#include "engine/io/detail/materials.hpp"
#include "engine/io/detail/obj_checker.hpp"
#include "engine/io/detail/readers.hpp"
#include "engine/io/limits.hpp"

#include <tiny_obj_loader.h>

#include <map>
#include <sstream>

namespace pg {
namespace {

using detail::RawScene;

/// Whole polygons as tinyobjloader reads them. Its own triangulation loses faces, so that is done afterwards.
struct Polygons {
    std::vector<std::uint32_t> corners;
    std::vector<std::uint32_t> ends;
    std::map<std::size_t, std::string> material_from_face;

    void read(std::string clean_text) {
        tinyobj::callback_t callbacks;

        callbacks.index_cb = [](void* self, tinyobj::index_t* indices, int count) {
            auto& polygons = *static_cast<Polygons*>(self);
            for (const tinyobj::index_t& index : std::span(indices, static_cast<std::size_t>(count))) {
                polygons.corners.push_back(static_cast<std::uint32_t>(index.vertex_index - 1));
            }
            polygons.ends.push_back(static_cast<std::uint32_t>(polygons.corners.size()));
        };
        callbacks.usemtl_cb = [](void* self, const char* name, int /*id*/) {
            auto& polygons = *static_cast<Polygons*>(self);
            polygons.material_from_face[polygons.ends.size()] = name;
        };
        std::istringstream stream(std::move(clean_text));
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
    }
};

void assemble(const Polygons& polygons, const std::map<std::string, Vec3>& palette, SceneFile::Geometry& geometry,
              detail::ObjArt* art) {
    Model& model = geometry.model;
    Mesh& mesh = model.mesh;

    mesh.triangles.reserve(polygons.corners.size() - 2 * polygons.ends.size());
    auto material = polygons.material_from_face.begin();
    std::uint32_t first = 0;
    for (std::size_t face = 0; face < polygons.ends.size(); first = polygons.ends[face++]) {
        if (material != polygons.material_from_face.end() && material->first == face) {
            geometry.materials.push_back((material++)->second);
            const auto color = palette.find(geometry.materials.back());
            model.colors.push_back(
                {mesh.triangle_count(), color != palette.end() ? std::optional(color->second) : std::nullopt});
        }
        const auto polygon = std::span(polygons.corners).subspan(first, polygons.ends[face] - first);
        const TriangleId first_triangle = mesh.triangle_count();
        detail::add_face(model, polygon);
        if (art != nullptr) {
            art->place_face(polygon, first_triangle, geometry);
        }
    }
}

/// Passes the validated text to `consume` in chunks, and calls `keep_going` between them.
Loaded<void> check_all(detail::ObjChecker& checker, const LineReader& lines, auto consume, auto keep_going) {
    constexpr std::size_t statements_per_chunk = 4096;
    for (Loaded<bool> more = true; *more;) {
        std::string clean;
        for (std::size_t i = 0; i < statements_per_chunk && more && *more; ++i) {
            more = checker.check_next(clean);
        }
        if (!more) {
            return tl::unexpected(more.error());
        }
        if (!keep_going(lines.bytes_read())) {
            return load_failure(lines.name(), 0, "loading was cancelled");
        }
        consume(std::move(clean));
    }
    return checker.finish();
}

Loaded<RawScene> read_scene(std::istream& stream, const std::string& name,
                            const std::optional<std::filesystem::path>& folder, Detail wanted, auto keep_going) {
    LineReader lines(stream, name);
    const auto art = wanted == Detail::art ? std::make_unique<detail::ObjArt>() : nullptr;
    detail::ObjChecker checker(lines, art.get());
    Polygons polygons;
    return check_all(
               checker, lines, [&](std::string clean) { polygons.read(std::move(clean)); }, keep_going)
        .map([&] {
            SceneFile::Geometry geometry{{.warnings = checker.warnings}, std::move(checker.sections)};
            geometry.model.mesh.vertices = std::move(checker.vertices);
            detail::Materials materials =
                folder ? detail::read_materials(*folder, checker.material_files) : detail::Materials();
            assemble(polygons, materials.colors, geometry, art.get());
            RawScene scene = detail::single_object(std::move(geometry));
            scene.warnings.insert(scene.warnings.end(), materials.warnings.begin(), materials.warnings.end());
            scene.side_files = std::move(materials.files);
            if (art) {
                art->finish(materials, scene);
            }
            return scene;
        });
}

Model model_of(RawScene scene) {
    Model& model = scene.geometries.front().model;
    model.warnings = std::move(scene.warnings);
    return std::move(model);
}

/// Counts vertices and faces without keeping anything, so that a file over the limit costs no memory.
Loaded<void> check_triangle_count(std::istream& stream, const std::string& name, auto keep_going) {
    LineReader lines(stream, name);
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    for (auto line = lines.next_filled(); line && keep_going(0); line = lines.next_filled()) {
        std::string_view rest = line->substr(0, line->find('#'));
        if (const std::string_view keyword = take_word(rest); keyword == "f" || keyword == "F") {
            for (int corner = 0; !take_word(rest).empty(); ++corner) {
                triangles += corner >= 2 ? 1 : 0;
            }
        } else if ((keyword == "v" || keyword == "V") && ++vertices > limits::vertices) {
            return lines.error(detail::too_many_vertices);
        }
        if (triangles > limits::triangles) {
            return lines.error(detail::too_many_triangles);
        }
    }
    stream.clear();
    stream.seekg(0);
    return {};
}

} // namespace

Loaded<Model> read_obj(std::istream& stream, const std::string& name) {
    return read_scene(stream, name, std::nullopt, Detail::geometry, [](std::uint64_t /*bytes_read*/) { return true; })
        .map(model_of);
}

Loaded<Model> load_obj(const std::filesystem::path& path, Progress* progress) {
    return detail::load_obj_scene(path, progress, Detail::geometry).map(model_of);
}

Loaded<RawScene> detail::load_obj_scene(const std::filesystem::path& path, Progress* progress, Detail wanted) {
    Loaded<std::ifstream> stream = open_file(path);
    if (!stream) {
        return tl::unexpected(stream.error());
    }
    std::error_code no_size;
    const std::uintmax_t size = std::filesystem::file_size(path, no_size);
    const auto keep_going = [&](std::uint64_t bytes_read) {
        if (progress != nullptr && bytes_read > 0) {
            progress->fraction = static_cast<float>(bytes_read) / static_cast<float>(size);
        }
        return progress == nullptr || !progress->poll_cancelled();
    };
    // Each triangle takes at least two bytes.
    const bool may_pass_limit = !no_size && size > 2 * limits::triangles;
    return (may_pass_limit ? check_triangle_count(*stream, to_text(path), keep_going) : Loaded<void>()).and_then([&] {
        return read_scene(*stream, to_text(path), path.parent_path(), wanted, keep_going);
    });
}

} // namespace pg
