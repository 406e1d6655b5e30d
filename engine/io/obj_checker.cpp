#include "engine/io/detail/obj_checker.hpp"

#include "engine/io/detail/raw_scene.hpp"
#include "engine/io/limits.hpp"

#include <array>
#include <charconv>

namespace pg::detail {
namespace {

/// A mesh is refused if rounding to float would move a vertex by more than this fraction of the mesh's size.
constexpr double max_relative_rounding = 0.01;

std::string_view without_comment(std::string_view line) {
    // A # is not a comment in `1.#INF` or within a name, such as `Door#2` or `Material #25`.
    if (line.find('#') == std::string_view::npos) {
        return trimmed(line);
    }
    std::string_view rest = line;
    const std::string keyword = lower_case(take_word(rest));
    const bool is_name = keyword == "usemtl" || keyword == "mtllib" || keyword == "o" || keyword == "g";
    for (std::size_t at = line.find('#'); at != std::string_view::npos; at = line.find('#', at + 1)) {
        const bool in_word = at > 0 && line[at - 1] != ' ' && line[at - 1] != '\t';
        const bool numbers = at + 1 < line.size() && line[at + 1] >= '0' && line[at + 1] <= '9';
        if (is_name ? !in_word && !numbers : !in_word || line[at - 1] != '.') {
            return trimmed(line.substr(0, at));
        }
    }
    return trimmed(line);
}

/// Whether a word is like `1,234`, which has either a decimal comma or a thousands separator.
bool has_ambiguous_comma(std::string_view word) {
    if (word.starts_with('-') || word.starts_with('+')) {
        word.remove_prefix(1);
    }
    const std::size_t comma = word.find(',');
    return comma >= 1 && comma <= 3 && word[0] != '0' && word.size() == comma + 4;
}

void append_number(std::string& text, std::int64_t number) {
    std::array<char, 24> word{' '};
    const char* const end = std::to_chars(word.data() + 1, word.data() + word.size(), number).ptr;
    text.append(word.data(), static_cast<std::size_t>(end - word.data()));
}

/// A face that tinyobjloader reads correctly as it is written: only indices from 1 to the limit, between spaces.
struct PlainFace {
    std::size_t corners = 0;
    std::int64_t highest_index = 0;
};

std::optional<PlainFace> as_plain_face(std::string_view text) {
    PlainFace face;
    for (std::size_t at = 0; at < text.size(); ++face.corners) {
        if (text[at++] != ' ') {
            return std::nullopt;
        }
        std::uint32_t index = 0;
        for (; at < text.size() && text[at] >= '0' && text[at] <= '9' && index <= limits::vertices; ++at) {
            index = 10 * index + static_cast<std::uint32_t>(text[at] - '0');
        }
        if (index == 0 || index > limits::vertices) {
            return std::nullopt;
        }
        face.highest_index = std::max<std::int64_t>(face.highest_index, index);
    }
    return face;
}

} // namespace

std::optional<std::string_view> ObjChecker::next_statement() {
    joined_.clear();
    while (const std::optional<std::string_view> line = lines_.next()) {
        const std::string_view text = without_comment(*line);
        if (!text.ends_with('\\')) {
            return joined_.empty() ? text : joined_.append(text);
        }
        joined_.append(text).back() = ' ';
    }
    return joined_.empty() ? std::nullopt : std::optional<std::string_view>(joined_);
}

Loaded<bool> ObjChecker::check_next(std::string& clean) {
    const std::optional<std::string_view> statement = next_statement();
    if (!statement) {
        return lines_.failure() ? Loaded<bool>(lines_.error("")) : false;
    }
    std::string_view rest = *statement;
    const std::string_view word = take_word(rest);
    if (word == "v" || word == "V") {
        return check_vertex(rest).map([] { return true; });
    }
    if (word == "f" || word == "F") {
        return check_face(rest, clean).map([] { return true; });
    }
    const std::string keyword = lower_case(word);
    Loaded<void> checked;
    if (keyword == "usemtl") {
        clean.append("usemtl ").append(trimmed(rest)).append("\n");
    } else if (keyword == "o" || keyword == "g") {
        checked = begin_section(keyword == "o", trimmed(rest));
    } else if (keyword == "vt" && art_ != nullptr) {
        art_->read_uv(rest);
    } else if (keyword == "mtllib") {
        material_files.emplace_back(trimmed(rest));
    } else if (keyword.size() > 1 && (keyword[0] == 'v' || keyword[0] == 'f') &&
               (keyword[1] < 'a' || keyword[1] > 'z')) {
        return lines_.error("expected a space after the first letter of " + in_quotes(keyword));
    } else if (first_unknown_.empty()) {
        first_unknown_ = *statement;
    }
    return checked.map([] { return true; });
}

Loaded<void> ObjChecker::begin_section(bool is_object, std::string_view text) {
    std::string name = object_name(text);
    if (is_object) {
        object_ = name;
    }
    if (sections.back().first < triangles_) {
        sections.push_back({static_cast<TriangleId>(triangles_)});
    }
    sections.back().name = object_.empty() ? name : object_;
    sections.back().group = name != sections.back().name ? std::move(name) : "";
    return sections.size() > limits::objects ? lines_.error(too_many_objects) : Loaded<void>();
}

Loaded<double> ObjChecker::check_coordinate(std::string_view written) {
    if (written.ends_with(',')) {
        written.remove_suffix(1);
    }
    std::optional<double> value = parse_number(written);
    const bool is_with_comma = !value;
    if (is_with_comma) {
        value = parse_number_with_comma(written);
    }
    if (!value) {
        return lines_.error("the coordinate " + in_quotes(written) + " is not a finite number");
    }
    if (is_with_comma && !uses_decimal_comma_) {
        if (has_ambiguous_comma(written)) {
            return lines_.error("the comma in " + in_quotes(written) +
                                " could mark decimals or thousands; save the file with decimal points");
        }
        uses_decimal_comma_ = true;
    }
    if (std::abs(*value) > limits::coordinate) {
        return lines_.error("the coordinate " + in_quotes(written) + " is too large for float; the limit is 1e18");
    }
    return *value;
}

[[gnu::flatten]] Loaded<void> ObjChecker::check_vertex(std::string_view text) {
    std::string separated;
    if (text = trimmed(text);
        text.find(',') != std::string_view::npos && text.find_first_of(" \t") == std::string_view::npos) {
        separated = text;
        std::ranges::replace(separated, ',', ' ');
        text = separated;
        if (std::ranges::count(separated, ' ') != 2) {
            return lines_.error(
                "commas separate other than three coordinates here; save the file with spaces between them");
        }
    }
    Vec3& vertex = vertices.emplace_back();
    for (int axis = 0; axis < 3; ++axis) {
        const std::string_view word = take_word(text);
        if (word.empty()) {
            return lines_.error("a vertex needs three coordinates, and this one has " + std::to_string(axis));
        }
        const Loaded<double> value = check_coordinate(word);
        if (!value) {
            return tl::unexpected(value.error());
        }
        vertex[axis] = static_cast<float>(*value);
        low_[axis] = std::min(low_[axis], *value);
        high_[axis] = std::max(high_[axis], *value);
        if (const double rounding = std::abs(*value - vertex[axis]); rounding > worst_rounding_) {
            worst_rounding_ = rounding;
            worst_rounding_line_ = lines_.line_number();
        }
    }
    if (art_ != nullptr) {
        art_->read_vertex_color(text);
    }
    if (vertices.size() > limits::vertices) {
        return lines_.error(too_many_vertices);
    }
    return {};
}

void ObjChecker::note_index(std::int64_t index) {
    if (index > highest_index_) {
        highest_index_ = index;
        highest_index_line_ = lines_.line_number();
    }
}

Loaded<std::int64_t> ObjChecker::check_corner(std::string_view word) {
    if (word.ends_with(',')) {
        word.remove_suffix(1);
    }
    const std::string_view digits = {word.begin(), std::ranges::find(word, '/')};
    const std::optional<std::int64_t> index = parse_integer(digits);
    if (!index) {
        return lines_.error("the vertex index " + in_quotes(digits) +
                            (digits.find(',') != std::string_view::npos
                                 ? " has a comma; save the file without thousands separators"
                                 : " is not a whole number"));
    }
    if (*index == 0) {
        return lines_.error("a face names vertex 0, but OBJ indices count from 1");
    }
    const std::int64_t so_far = std::ssize(vertices);
    if (*index < -so_far) {
        return lines_.error("the relative index " + std::string(digits) + " points before the first vertex; only " +
                            std::to_string(so_far) + " come before it");
    }
    note_index(*index);
    return *index < 0 ? so_far + 1 + *index : std::min<std::int64_t>(*index, limits::vertices);
}

[[gnu::flatten]] Loaded<std::size_t> ObjChecker::check_corners(std::string_view text, std::string& clean) {
    if (const std::optional<PlainFace> plain = as_plain_face(text)) {
        note_index(plain->highest_index);
        clean += text;
        return plain->corners;
    }
    std::size_t corners = 0;
    for (std::string_view word = take_word(text); !word.empty(); word = take_word(text), ++corners) {
        const Loaded<std::int64_t> index = check_corner(word);
        if (!index) {
            return tl::unexpected(index.error());
        }
        append_number(clean, *index);
    }
    return corners;
}

Loaded<void> ObjChecker::check_face(std::string_view text, std::string& clean) {
    const std::size_t start = clean.size();
    clean += 'f';
    const Loaded<std::size_t> corners = check_corners(text, clean);
    if (!corners) {
        return tl::unexpected(corners.error());
    }
    clean += '\n';
    if (*corners >= 3) {
        if (art_ != nullptr) {
            art_->read_face(text);
        }
        triangles_ += *corners - 2;
        return triangles_ > limits::triangles ? lines_.error(too_many_triangles) : Loaded<void>();
    }
    if (!lines_.line_was_ended()) {
        return lines_.error("the file is cut off in the middle of its last face");
    }
    clean.resize(start);
    if (short_faces_++ == 0) {
        first_short_face_line_ = lines_.line_number();
    }
    return {};
}

Loaded<void> ObjChecker::finish() {
    const std::string& file = lines_.name();
    if (triangles_ == 0) {
        if (first_unknown_.starts_with("version https://git-lfs")) {
            return load_failure(file, 1, "this is a Git LFS pointer, not the mesh; run 'git lfs pull'");
        }
        if (!vertices.empty()) {
            return load_failure(file, 0,
                                "no faces: there are " + std::to_string(vertices.size()) +
                                    " vertices, but points and lines have no surface");
        }
        if (!first_unknown_.empty()) {
            return load_failure(
                file, 0, "no vertices or faces: this is not an OBJ mesh, and begins " + in_quotes(first_unknown_));
        }
        return load_failure(file, 0,
                            lines_.line_number() == 0 ? "the file is empty" : "no vertices or faces, only comments");
    }
    if (highest_index_ > std::ssize(vertices)) {
        return load_failure(file, highest_index_line_,
                            "a face names vertex index " + std::to_string(highest_index_) + ", but the file has " +
                                std::to_string(vertices.size()) + " vertices");
    }
    if (const double size = max_abs(high_ - low_); size > 0 && worst_rounding_ > max_relative_rounding * size) {
        return load_failure(
            file, worst_rounding_line_,
            "the coordinates are too far from the origin for float precision, which would move this vertex by " +
                std::to_string(worst_rounding_) + "; move the mesh nearer to the origin");
    }
    if (sections.back().first == triangles_) {
        sections.pop_back();
    }
    if (sections == std::vector<MeshSection>(1)) {
        sections.clear();
    }
    if (short_faces_ > 0) {
        warnings.push_back("faces skipped for having fewer than three corners: " + std::to_string(short_faces_) +
                           ", the first on line " + std::to_string(first_short_face_line_));
    }
    return {};
}

} // namespace pg::detail
