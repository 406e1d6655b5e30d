#include "engine/io/detail/materials.hpp"

#include "engine/io/text.hpp"

#include <tiny_obj_loader.h>

#include <sstream>

namespace pg::detail {
namespace {

bool read_material_file(const std::filesystem::path& path, Palette& palette) {
    std::error_code ignored;
    Loaded<std::ifstream> stream =
        std::filesystem::is_regular_file(path, ignored) ? open_file(path) : load_failure("", 0, "");
    if (!stream) {
        return false;
    }
    std::stringstream clean;
    LineReader lines(*stream, to_text(path));
    while (const std::optional<std::string_view> line = lines.next_filled()) {
        std::string_view rest = *line;
        const std::string keyword = lower_case(take_word(rest));
        std::string value(trimmed(rest));
        if (keyword == "newmtl") {
            clean << "newmtl " << value << "\nKd -1 -1 -1\n"; // So that a material without a colour is not black.
        } else if (keyword == "kd") {
            std::ranges::replace(value, ',', '.');
            clean << "Kd " << value << '\n';
        }
    }
    std::map<std::string, int> names;
    std::vector<tinyobj::material_t> materials;
    std::string unused;
    tinyobj::LoadMtl(&names, &materials, &clean, &unused, &unused);
    for (const tinyobj::material_t& material : materials) {
        if (const Vec3 color(material.diffuse[0], material.diffuse[1], material.diffuse[2]);
            is_finite(color) && color.r >= 0) {
            palette[material.name] = glm::clamp(color, 0.0F, 1.0F);
        }
    }
    return true;
}

} // namespace

Palette read_materials(const std::filesystem::path& folder, std::vector<std::string> lines,
                       std::vector<std::string>& warnings) {
    Palette palette;
    for (std::string& line : lines) {
        std::ranges::replace(line, '\\', '/');
        bool found = read_material_file(folder / to_path(line), palette) ||
                     read_material_file(folder / to_path(line).filename(), palette);
        std::string_view rest = found ? std::string_view() : line;
        for (std::string_view name = take_word(rest); !name.empty(); name = take_word(rest)) {
            found = read_material_file(folder / to_path(name), palette) || found;
        }
        if (!found) {
            warnings.push_back("the material file " + in_quotes(line) + " was not found, so its colours are not used");
        }
    }
    return palette;
}

} // namespace pg::detail
