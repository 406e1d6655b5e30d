#include "engine/io/detail/readers.hpp"
#include "engine/io/text.hpp"

#include <pugixml.hpp>

#include <cstring>
#include <map>
#include <sstream>

namespace pg::detail {
namespace {

/// Removes the first line from `text` and returns it, trimmed.
std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return trimmed(line);
}

std::string sanitize_text_stl(std::string_view text) {
    std::string clean;
    std::size_t corners = 0;
    std::string last;
    while (!text.empty()) {
        std::string_view rest = take_line(text);
        last = lower_case(take_word(rest));
        require(!clean.empty() || last == "solid", "this is not an STL file: it does not begin with 'solid'");
        if (last == "solid" || last == "endsolid") {
            std::string name(trimmed(rest));
            std::ranges::replace(name, ' ', '_'); // Assimp ends a name at a space.
            clean.append(last).append(" ").append(name).append("\n");
        } else if (last == "vertex") {
            clean += corners++ % 3 == 0 ? "facet normal 0 0 0\nvertex" : "vertex";
            for (int axis = 0; axis < 3; ++axis) {
                const std::string_view word = take_word(rest);
                if (!parse_number_with_comma(word)) {
                    throw BadFile("a vertex is cut off, or its coordinate " + in_quotes(word) +
                                  " is not a finite number");
                }
                clean += ' ';
                std::ranges::replace_copy(word, std::back_inserter(clean), ',', '.');
            }
            clean += '\n';
        } else {
            require(last != "endloop" || corners % 3 == 0, "a facet has other than three corners");
        }
        require(corners <= 3 * limits::triangles, too_many_triangles);
    }
    require(last == "endsolid", "the STL file is cut off: it does not end with 'endsolid'");
    return clean;
}

std::string sanitize_stl(std::string bytes) {
    constexpr std::size_t header = 84;
    constexpr std::size_t facet = 50;
    std::uint32_t count = 0;
    if (bytes.size() >= header) {
        std::memcpy(&count, &bytes[header - sizeof count], sizeof count);
    }
    // A binary file may also begin with "solid", so the two forms are told apart by size and by zero bytes.
    const std::size_t size = header + facet * count;
    if (bytes.size() != size && (bytes.size() < header || bytes.find('\0') == std::string::npos ||
                                 bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))) {
        return sanitize_text_stl(as_text(std::move(bytes)));
    }
    require(count <= limits::triangles, too_many_triangles);
    if (bytes.size() < size) {
        throw BadFile("the STL file is cut off: it has " + std::to_string((bytes.size() - header) / facet) +
                      " of its " + std::to_string(count) + " triangles");
    }
    require(bytes.size() < size + facet, "the STL file has more triangles than its header counts");
    bytes.resize(size);
    return bytes;
}

/// Checks that the body of a PLY file holds every element that its header promises.
class PlyCheck {
public:
    /// Returns the body.
    std::string_view read_header(std::string_view rest) {
        require(take_line(rest) == "ply", "this is not a PLY file: it does not begin with 'ply'");
        for (std::string_view line = take_line(rest); line != "end_header"; line = take_line(rest)) {
            require(!rest.empty(), "the PLY file is cut off within its header");
            const std::string_view keyword = take_word(line);
            const std::string_view kind = take_word(line);
            if (keyword == "format") {
                format_ = kind;
            } else if (keyword == "element") {
                const std::int64_t count = parse_integer(take_word(line)).value_or(-1);
                require(count >= 0, "an element of the PLY file has no count");
                require(static_cast<std::size_t>(count) <= (kind == "face" ? limits::triangles : limits::vertices),
                        kind == "face" ? too_many_triangles : too_many_vertices);
                elements_.push_back({kind, count});
            } else if (keyword == "property" && !elements_.empty()) {
                const std::size_t length_bytes = kind == "list" ? bytes_of(take_word(line)) : 0;
                elements_.back().properties.push_back(
                    {length_bytes, bytes_of(kind == "list" ? take_word(line) : kind)});
            }
        }
        require(std::ranges::any_of(elements_,
                                    [](const Element& element) {
                                        return element.count > 0 &&
                                               (element.name == "face" || element.name == "tristrips");
                                    }),
                "no faces: this PLY file is a point cloud, which has no surface");
        return rest;
    }

    void check(std::string_view body) const {
        for (const Element& element : elements_) {
            for (std::int64_t i = 0; i < element.count && !element.properties.empty(); ++i) {
                if (!(format_ == "ascii" ? take_text(element, body) : take_binary(element, body))) {
                    throw BadFile("the PLY file is damaged or cut off at " + in_quotes(element.name) + " " +
                                  std::to_string(i + 1) + " of " + std::to_string(element.count));
                }
            }
        }
    }

private:
    struct Property {
        std::size_t length_bytes = 0; ///< 0 unless it is a list.
        std::size_t item_bytes = 0;
    };
    struct Element {
        std::string_view name;
        std::int64_t count = 0;
        std::vector<Property> properties{};
    };

    static std::size_t bytes_of(std::string_view type) {
        if (type.ends_with("char") || type.ends_with('8')) {
            return 1;
        }
        if (type.ends_with("short") || type.ends_with("16")) {
            return 2;
        }
        return type == "double" || type.ends_with("64") ? 8 : 4;
    }

    static bool take_text(const Element& element, std::string_view& body) {
        std::string_view line = take_line(body);
        return std::ranges::all_of(element.properties, [&](const Property& property) {
            std::int64_t items = property.length_bytes > 0 ? parse_integer(take_word(line)).value_or(-1) : 1;
            while (items > 0 && parse_number(take_word(line))) {
                --items;
            }
            return items == 0;
        });
    }

    bool take_binary(const Element& element, std::string_view& body) const {
        return std::ranges::all_of(element.properties, [&](const Property& property) {
            const std::string_view length = body.substr(0, property.length_bytes);
            std::size_t items = property.length_bytes > 0 ? 0 : 1;
            for (std::size_t i = 0; i < length.size(); ++i) {
                items = 256 * items +
                        static_cast<unsigned char>(length[format_ == "binary_big_endian" ? i : length.size() - 1 - i]);
            }
            const bool fits =
                items <= body.size() && property.length_bytes + items * property.item_bytes <= body.size();
            body.remove_prefix(fits ? property.length_bytes + items * property.item_bytes : 0);
            return fits;
        });
    }

    std::string_view format_;
    std::vector<Element> elements_;
};

std::string sanitize_ply(std::string bytes) {
    const bool is_binary = bytes.substr(0, bytes.find("end_header")).find("format binary") != std::string::npos;
    if (!is_binary) {
        bytes = as_text(std::move(bytes));
    }
    PlyCheck ply;
    const std::string_view body = ply.read_header(bytes);
    ply.check(body);
    // Assimp drops a line feed that begins a binary body, unless the header's last line ends in CR LF.
    if (const std::size_t last = bytes.size() - body.size() - 1; is_binary && bytes[last - 1] != '\r') {
        bytes.insert(last, "\r");
    }
    return bytes;
}

std::string sanitize_text_fbx(std::string bytes) {
    bytes = as_text(std::move(bytes));
    std::int64_t depth = 0;
    for (std::string_view rest = bytes; !rest.empty();) {
        if (const std::string_view line = take_line(rest); !line.starts_with(';')) {
            bool in_name = false;
            for (const char c : line) {
                in_name = in_name != (c == '"');
                depth += in_name ? 0 : int{c == '{'} - int{c == '}'};
                require(depth <= limits::json_depth, "its blocks are nested deeper than the limit of 64 levels");
            }
        }
    }
    require(depth == 0 && bytes.find("Connections") != std::string::npos,
            "this is not a whole FBX file: it is cut off, or something else");
    return bytes;
}

/// Checks the counts and index lists of a COLLADA file, and counts its nodes as Assimp will expand them, with each
/// `instance_node` copied. It also lowers each mesh accessor's `count` to what its array holds.
class ColladaCheck {
public:
    ColladaCheck(const pugi::xml_node& root, std::size_t file_bytes)
        : max_count_(static_cast<std::int64_t>(file_bytes)) {
        index(root, 0);
        for (const pugi::xml_node& accessor : mesh_accessors_) {
            clamp_to_array(accessor);
        }
        for (const pugi::xml_node& scene : root.child("library_visual_scenes")) {
            expand(scene, 0);
        }
    }

private:
    void index(const pugi::xml_node& element, std::size_t depth) {
        require(depth <= limits::node_depth, nested_too_deep);
        const std::string_view name = element.name();
        if (name == "p" || name == "vcount") {
            check_integers(element, name == "p");
        } else if (name == "float_array") {
            const auto entry =
                array_sizes_.try_emplace(std::string("#") + element.attribute("id").value(), max_count_).first;
            entry->second = std::min(entry->second, count_in(element, "count", 0));
        } else if (name == "accessor" && element.parent().parent().parent().name() == std::string_view("mesh")) {
            mesh_accessors_.push_back(element);
        } else if (name == "node") {
            // Assimp resolves a reference by id or by name.
            nodes_.emplace(std::string("#") + element.attribute("id").value(), element);
            nodes_.emplace(std::string("#") + element.attribute("name").value(), element);
        }
        for (const char* attribute : {"count", "offset"}) {
            std::ignore = count_in(element, attribute, 0);
        }
        for (const pugi::xml_node& child : element) {
            index(child, depth + 1);
        }
    }

    /// Assimp allocates for a count before it reads the items, and each item takes at least one byte of the file.
    [[nodiscard]] std::int64_t count_in(const pugi::xml_node& element, const char* attribute,
                                        std::int64_t otherwise) const {
        const std::string_view text = trimmed(element.attribute(attribute).value());
        const std::int64_t count = text.empty() ? otherwise : parse_integer(text).value_or(-1);
        if (count < 0 || count > max_count_) {
            throw BadFile("the " + std::string(attribute) + " " + in_quotes(text) + " of an element " +
                          in_quotes(element.name()) + " is not a whole number that fits this file");
        }
        return count;
    }

    /// At any other character, Assimp reads zeros until memory runs out. Some exporters write -1 for no index.
    void check_integers(const pugi::xml_node& list, bool are_indices) const {
        std::string text; // A comment splits it into several nodes.
        for (const pugi::xml_node& piece : list) {
            text += piece.value();
        }
        std::string_view rest = text;
        for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
            const std::optional<std::int64_t> value = parse_integer(word);
            if (!value || (!are_indices && (*value < 0 || *value > max_count_))) {
                throw BadFile("a list of faces has " + in_quotes(word) + " where it needs an index or a count");
            }
        }
    }

    /// Assimp checks an index against the accessor's count, but never that count against the array.
    void clamp_to_array(pugi::xml_node accessor) {
        const std::int64_t room = array_sizes_[accessor.attribute("source").value()] - count_in(accessor, "offset", 0);
        const auto params = accessor.children("param");
        const std::int64_t width = std::max<std::int64_t>(std::distance(params.begin(), params.end()), 1);
        const std::int64_t stride = std::max<std::int64_t>(count_in(accessor, "stride", 1), 1);
        const std::int64_t fitting = room < width ? 0 : (room - width) / stride + 1;
        accessor.attribute("count").set_value(std::min(count_in(accessor, "count", 0), fitting));
    }

    void expand(const pugi::xml_node& node, std::size_t depth) {
        counter_.count_node(depth, nullptr);
        for (const pugi::xml_node& child : node.children("node")) {
            expand(child, depth + 1);
        }
        for (const pugi::xml_node& copy : node.children("instance_node")) {
            const auto found = nodes_.find(copy.attribute("url").value());
            if (found == nodes_.end()) {
                throw BadFile("it refers to the node " + in_quotes(copy.attribute("url").value()) +
                              ", which is not in this file");
            }
            expand(found->second, depth + 1);
        }
    }

    std::int64_t max_count_;
    std::map<std::string, std::int64_t> array_sizes_;
    std::vector<pugi::xml_node> mesh_accessors_;
    std::map<std::string, pugi::xml_node> nodes_;
    RawScene counter_;
};

std::string sanitize_collada(std::string_view bytes) {
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed = document.load_buffer(bytes.data(), bytes.size()); !parsed) {
        throw BadFile(std::string("its XML is damaged or cut off: ") + parsed.description());
    }
    require(!document.child("COLLADA").empty(), "this is not a COLLADA file");
    const ColladaCheck check(document.child("COLLADA"), bytes.size());
    std::ostringstream plain;
    document.save(plain, "", pugi::format_raw, pugi::encoding_utf8);
    return std::move(plain).str();
}

} // namespace

std::string sanitize_for_assimp(std::string bytes, Format format) {
    switch (format) {
    case Format::stl: return sanitize_stl(std::move(bytes));
    case Format::ply: return sanitize_ply(std::move(bytes));
    case Format::collada: return sanitize_collada(bytes);
    default: return bytes.starts_with("Kaydara") ? std::move(bytes) : sanitize_text_fbx(std::move(bytes));
    }
}

} // namespace pg::detail
