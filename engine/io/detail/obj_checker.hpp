#pragma once

#include "engine/collision/body.hpp"
#include "engine/geometry/math.hpp"
#include "engine/io/detail/obj_art.hpp"
#include "engine/io/text.hpp"

#include <vector>

namespace pg::detail {

/// Validates OBJ text and rewrites it for tinyobjloader, which accepts bad indices without an error. The output has
/// only `f` lines with absolute indices, and `usemtl` lines. Vertices are parsed here, because tinyobjloader does not
/// round them correctly.
class ObjChecker {
public:
    /// `art` may be null.
    ObjChecker(LineReader& lines, ObjArt* art) : lines_(lines), art_(art) {}

    /// Appends the next statement to `clean`, and returns whether there was one.
    [[nodiscard]] Loaded<bool> check_next(std::string& clean);
    /// The checks that need the whole file.
    [[nodiscard]] Loaded<void> finish();

    std::vector<Vec3> vertices;
    std::vector<std::string> material_files;
    std::vector<MeshSection> sections{{}}; ///< From `o` and `g`. After `finish`, empty if none has a name.
    std::vector<std::string> warnings;

private:
    std::optional<std::string_view> next_statement();
    Loaded<void> begin_section(bool is_object, std::string_view text);
    Loaded<void> check_vertex(std::string_view text);
    Loaded<double> check_coordinate(std::string_view written);
    Loaded<void> check_face(std::string_view text, std::string& clean);
    /// Appends their absolute indices, and returns how many there are.
    Loaded<std::size_t> check_corners(std::string_view text, std::string& clean);
    Loaded<std::int64_t> check_corner(std::string_view word);
    void note_index(std::int64_t index);

    LineReader& lines_;
    ObjArt* art_;
    std::string joined_;
    std::string object_;
    std::string first_unknown_;

    std::size_t triangles_ = 0;
    std::int64_t highest_index_ = 0;
    std::size_t highest_index_line_ = 0;
    std::size_t short_faces_ = 0;
    std::size_t first_short_face_line_ = 0;
    bool uses_decimal_comma_ = false;
    DVec3 low_{infinity};
    DVec3 high_{-infinity};
    double worst_rounding_ = 0;
    std::size_t worst_rounding_line_ = 0;
};

} // namespace pg::detail
