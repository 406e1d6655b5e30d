#include "engine/io/detail/materials.hpp"

#include "engine/io/text.hpp"

#include <algorithm>

namespace pg::detail {
namespace {

/// Parses what follows `Kd`: one number for a grey, three for RGB, or `xyz` and three for CIE XYZ.
std::optional<Vec3> diffuse_color(std::string_view text) {
    std::string_view rest = text.substr(0, text.find('#'));
    std::string_view word = take_word(rest);
    const bool is_xyz = lower_case(word) == "xyz";
    if (is_xyz) {
        word = take_word(rest);
    }
    std::vector<double> values;
    for (; !word.empty() && values.size() < 3; word = take_word(rest)) {
        const std::optional<double> value = parse_number_with_comma(word.substr(0, word.find_last_not_of(',') + 1));
        if (!value) {
            return std::nullopt;
        }
        values.push_back(*value);
    }
    if (values.size() != 1 && values.size() != 3) {
        return std::nullopt;
    }
    const DVec3 given = values.size() == 1 ? DVec3(values[0]) : DVec3(values[0], values[1], values[2]);
    const DMat3 xyz_to_rgb{{3.2406, -0.9689, 0.0557}, {-1.5372, 1.8758, -0.2040}, {-0.4986, 0.0415, 1.0570}};
    return glm::clamp(is_xyz ? xyz_to_rgb * given : given, 0.0, 1.0);
}

/// Takes the numbers that follow an option, and returns the first two. Those that it lacks keep their `values`.
Vec2 take_option_values(std::string_view& text, Vec2 values) {
    for (int i = 0; i < 3; ++i) {
        std::string_view rest = text;
        const std::optional<double> value = parse_number_with_comma(take_word(rest));
        if (!value || trimmed(rest).empty()) {
            break;
        }
        if (i < 2) {
            values[i] = static_cast<float>(std::clamp(*value, -limits::coordinate, limits::coordinate));
        }
        text = rest;
    }
    return values;
}

/// Parses what follows `map_Kd`: options, and then a file name, which may hold spaces.
TextureMap texture_map(std::string_view text, const std::filesystem::path& folder) {
    constexpr auto one_word_options = std::to_array<std::string_view>(
        {"-blendu", "-blendv", "-bm", "-boost", "-cc", "-colorspace", "-imfchan", "-texres", "-type"});
    TextureMap map{folder};
    for (std::string_view rest = text;; text = rest) {
        const std::string option = lower_case(take_word(rest));
        if (option == "-s") {
            map.scale = take_option_values(rest, map.scale);
        } else if (option == "-o") {
            map.offset = take_option_values(rest, map.offset);
        } else if (option == "-t" || option == "-mm") {
            take_option_values(rest, Vec2(0));
        } else if (option == "-clamp") {
            map.is_clamped = lower_case(take_word(rest)) == "on";
        } else if (std::ranges::count(one_word_options, option) > 0) {
            std::ignore = take_word(rest);
        } else {
            break;
        }
    }
    text = trimmed(text);
    // A comment follows the extension. Before that, a # is part of the name.
    const std::size_t comment = std::min(text.find(" #", text.find('.')), text.find("\t#", text.find('.')));
    text = trimmed(text.substr(0, comment));
    map.file = text.size() > 2 && text.front() == '"' && text.back() == '"' ? text.substr(1, text.size() - 2) : text;
    return map;
}

bool read_material_file(const std::filesystem::path& path, Materials& materials) {
    materials.files.push_back(path);
    std::error_code ignored;
    Loaded<std::ifstream> stream =
        std::filesystem::is_regular_file(path, ignored) ? open_file(path) : load_failure("", 0, "");
    if (!stream) {
        return false;
    }
    LineReader lines(*stream, to_text(path));
    std::string material;
    while (const std::optional<std::string_view> line = lines.next_filled()) {
        std::string_view rest = *line;
        const std::string keyword = lower_case(take_word(rest));
        if (keyword == "newmtl") {
            material = trimmed(rest);
        } else if ((keyword == "map_kd" || keyword == "map_d") && !trimmed(rest).empty()) {
            (keyword == "map_d" ? materials.opacity_maps : materials.color_maps)[material] =
                texture_map(rest, path.parent_path());
        } else if (keyword == "kd" && !trimmed(rest).starts_with('-')) {
            const std::optional<Vec3> color = diffuse_color(rest);
            materials.colors[material] = color.value_or(Vec3(0.5));
            if (!color) {
                materials.warnings.push_back("the material " + in_quotes(material) + " is grey, since " +
                                             in_quotes(*line) + " is not a colour");
            }
        }
    }
    return true;
}

} // namespace

Materials read_materials(const std::filesystem::path& folder, std::vector<std::string> lines) {
    Materials materials;
    for (std::string& line : lines) {
        std::ranges::replace(line, '\\', '/');
        bool found = read_material_file(folder / to_path(line), materials) ||
                     read_material_file(folder / to_path(line).filename(), materials);
        std::string_view rest = found ? std::string_view() : line;
        for (std::string_view name = take_word(rest); !name.empty(); name = take_word(rest)) {
            found = read_material_file(folder / to_path(name), materials) || found;
        }
        if (!found) {
            materials.warnings.push_back("the material file " + in_quotes(line) +
                                         " was not found, so its colours are not used");
        }
    }
    return materials;
}

} // namespace pg::detail
