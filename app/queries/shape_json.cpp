#include "app/queries/shape_json.hpp"

#include "app/queries/shape_table.hpp"
#include "engine/geometry/submesh.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/text.hpp"
#include "engine/spatial/mesh_tree.hpp"

#include <fmt/format.h>

#include <map>

namespace pg::app {
namespace {

std::vector<Vec3> points_in(Fields& fields, const std::string& key) {
    std::vector<Vec3> points;
    for (const Json& point : list_in(fields.get(key), key)) {
        points.push_back(vector_in(point, key));
    }
    return points;
}

Mesh mesh_in(Fields& fields) {
    Mesh mesh{points_in(fields, "vertices"), {}};
    const auto is_index = [&](const Json& index) {
        return index.is_number() && index >= 0 && index < mesh.vertices.size() &&
               std::floor(index.get<double>()) == index;
    };
    for (const Json& corners : list_in(fields.get("triangles"), "triangles")) {
        if (!corners.is_array() || corners.size() != 3 || !std::ranges::all_of(corners, is_index)) {
            throw BadQuery(fmt::format("triangle {} must be three vertex indices, from 0 and below {}, not {}",
                                       mesh.triangles.size(), mesh.vertices.size(), in_quotes(one_line(corners))));
        }
        mesh.triangles.push_back(corners.get<TriangleCorners>());
    }
    return mesh;
}

void read_field(Fields& fields, const char* key, float& length) { length = fields.length(key); }
void read_field(Fields& fields, const char* key, Vec3& vector) { vector = fields.vector(key); }

void read_field(Fields& fields, const char* key, Quat& rotation) {
    if (const Json* value = fields.find(key)) {
        rotation = rotation_in(*value);
    }
}

void read_field(Fields& fields, const char* /*key*/, Transform& transform) {
    if (const Json* position = fields.find("position")) {
        transform.position = vector_in(*position, "position");
    }
    read_field(fields, "rotation", transform.rotation);
    if (const Json* scale = fields.find("scale")) {
        transform.scale = scale_in(*scale);
    }
}

// Checks that need the whole shape. Each field has already been checked alone.
template <class Kind>
void check_shape(const Kind& shape) {
    if constexpr (SupportMapped<Kind>) {
        if (const Aabb box = bounds(shape); !(max_abs(box.size()) <= 2 * limits::coordinate)) {
            throw BadQuery("with its 'scale', the shape is larger than the limit of 1e18");
        }
    }
}

void check_shape(const Aabb& box) {
    if (box.empty()) {
        throw BadQuery("a box's 'min' must not be above its 'max' on any axis");
    }
}

void check_shape(const OrientedBox& box) {
    if (box.half_size != glm::abs(box.half_size)) {
        throw BadQuery("'half_size' must not be negative on any axis");
    }
}

template <class Kind>
ConvexShape read_shape(const Json& value) {
    const std::string key = shape_table<Kind>.key;
    Fields fields(value, (key.find_first_of("aeiou") == 0 ? "an " : "a ") + key);
    Kind shape;
    std::apply([&](auto... field) { (read_field(fields, field.key, shape.*field.member), ...); },
               shape_table<Kind>.fields);
    check_shape(shape);
    fields.refuse_others();
    return shape;
}

template <>
ConvexShape read_shape<Triangle>(const Json& value) {
    if (!value.is_array() || value.size() != 3) {
        throw BadQuery("a triangle must be a list of three points");
    }
    return Triangle{vector_in(value[0], "triangle"), vector_in(value[1], "triangle"), vector_in(value[2], "triangle")};
}

template <>
ConvexShape read_shape<PlacedHull>(const Json& value) {
    Fields fields(value, "a hull");
    const std::optional<ConvexHull> hull = ConvexHull::around(points_in(fields, "points"));
    if (!hull) {
        throw BadQuery("a hull needs at least one point, and its 'points' is empty");
    }
    fields.refuse_others();
    return PlacedHull{*hull};
}

template <>
ConvexShape read_shape<CenteredCapsule>(const Json& value) {
    return read_shape<Capsule>(value);
}

using ShapeReader = ConvexShape (*)(const Json&);

/// The reader for each key. That of a mesh, which is not convex, is null.
template <class... Kinds>
std::map<std::string, ShapeReader> readers_of(std::type_identity<std::variant<Kinds...>> /*all*/) {
    return {{shape_table<Kinds>.key, read_shape<Kinds>}..., {"mesh", nullptr}};
}

/// The key of the entry that names its shape, and that key's reader.
const auto& reader_for(const Json& entry) {
    static const auto readers = readers_of(std::type_identity<ConvexShape>());
    const auto is_given = [&](const auto& reader) { return entry.contains(reader.first); };
    if (std::ranges::count_if(readers, is_given) != 1) {
        std::string keys;
        for (const auto& reader : readers) {
            keys += (keys.empty() ? "" : ", ") + reader.first;
        }
        throw BadQuery(fmt::format("{} is not a shape; a shape is an object with one of these keys: {}",
                                   in_quotes(one_line(entry)), keys));
    }
    return *std::ranges::find_if(readers, is_given);
}

void write_field(Json& json, const char* key, float length) { json[key] = json_of(length); }
void write_field(Json& json, const char* key, Vec3 vector) { json[key] = json_of(vector); }

void write_field(Json& json, const char* key, Quat rotation) {
    json[key] = {json_of(rotation.x), json_of(rotation.y), json_of(rotation.z), json_of(rotation.w)};
}

void write_field(Json& json, const char* /*key*/, const Transform& transform) {
    write_field(json, "position", transform.position);
    write_field(json, "rotation", transform.rotation);
    write_field(json, "scale", transform.scale);
}

Json points_json(std::span<const Vec3> points) {
    Json list = Json::array();
    for (const Vec3 point : points) {
        list.push_back(json_of(point));
    }
    return list;
}

Mesh placed_copy(const Mesh& mesh, const Transform& transform) {
    Mesh copy;
    append(copy, mesh, transform);
    return copy;
}

template <class Kind>
Json fields_json(const Kind& shape) {
    Json json;
    std::apply([&](auto... field) { (write_field(json, field.key, shape.*field.member), ...); },
               shape_table<Kind>.fields);
    return json;
}

Json fields_json(const Triangle& triangle) { return points_json(std::array{triangle.a, triangle.b, triangle.c}); }
Json fields_json(const CenteredCapsule& capsule) { return fields_json(capsule.capsule()); }

Json fields_json(const PlacedHull& placed) {
    return {{"points", points_json(placed_copy(placed.hull.mesh(), placed.transform).vertices)}};
}

std::vector<Json> mesh_shapes(const Mesh& mesh, const Transform& transform) {
    constexpr TriangleId max_triangles = 20'000;
    const TriangleId count = mesh.triangle_count();
    std::vector<Json> shapes;
    for (TriangleId first = 0; first < count; first += max_triangles) {
        const Mesh piece = placed_copy(submesh(mesh, first, std::min(first + max_triangles, count)), transform);
        shapes.push_back({{"mesh", {{"vertices", points_json(piece.vertices)}, {"triangles", piece.triangles}}}});
    }
    return shapes;
}

} // namespace

Quat rotation_in(const Json& value) {
    if (!value.is_array() || value.size() != 4) {
        throw BadQuery("'rotation' must be a quaternion of four numbers, as [x, y, z, w]");
    }
    const auto part = [&](std::size_t index) { return double{number_in(value[index], "rotation")}; };
    const glm::dquat given(part(3), part(0), part(1), part(2));
    const double length = glm::length(given);
    if (length == 0) {
        throw BadQuery("'rotation' is a quaternion of no length; no rotation is [0, 0, 0, 1]");
    }
    return std::abs(length - 1) < 1e-6 ? given : given / length; // A unit quaternion is kept to the bit.
}

Vec3 scale_in(const Json& value) {
    const Vec3 scale = value.is_number() ? Vec3(number_in(value, "scale")) : vector_in(value, "scale");
    if (scale.x == 0 || scale.y == 0 || scale.z == 0) {
        throw BadQuery("'scale' must not be zero on any axis");
    }
    return scale;
}

Body body_in(const Json& entry, Fields& fields) {
    const auto& [key, read] = reader_for(entry);
    if (read == nullptr) {
        Fields mesh_fields(fields.get(key), "a mesh");
        Body body{share(mesh_in(mesh_fields))};
        mesh_fields.refuse_others();
        return body;
    }
    ConvexShape shape = read(fields.get(key));
    // A recording's `scale` stretches a box along the box's own axes, so its rotation must be that of the body.
    if (const auto* box = std::get_if<OrientedBox>(&shape)) {
        return {Aabb{-box->half_size, box->half_size}, {box->center, box->rotation}};
    }
    return {std::move(shape)};
}

ConvexShape convex_in(const Json& entry) {
    const auto& [key, read] = reader_for(entry);
    if (read == nullptr) {
        throw BadQuery(
            R"('shape' must be convex, and a mesh is not; give its vertices as {"hull": {"points": [...]}})");
    }
    Fields fields(entry, "'shape'");
    ConvexShape shape = read(fields.get(key));
    fields.refuse_others();
    return shape;
}

Json shape_json(const ConvexShape& shape) {
    return std::visit([]<class Kind>(const Kind& kind) { return Json{{shape_table<Kind>.key, fields_json(kind)}}; },
                      shape);
}

std::vector<Json> shapes_of(const Body& body) {
    const auto* convex = std::get_if<ConvexShape>(&body.shape);
    if (convex == nullptr) {
        return mesh_shapes(std::get<SharedMesh>(body.shape)->mesh(), body.transform);
    }
    // By kind, so that a box that is only moved keeps its centre and size, and is not rounded to new corners.
    const auto placed = [&](const auto& kind) { return ConvexShape(transformed(kind, body.transform)); };
    return std::vector(1, shape_json(body.transform == Transform{} ? *convex : std::visit(placed, *convex)));
}

Setting shape_setting(std::string key, std::optional<ConvexShape>& shape) {
    const auto get = [&shape] { return shape ? one_line(shape_json(*shape)) : ""; };
    const auto set = [&shape](std::string_view text) -> Result<void> {
        if (text.empty()) {
            shape.reset();
            return {};
        }
        return parse_json(text)
            .and_then([](const Json& json) { return caught([&] { return convex_in(json); }); })
            .map([&](ConvexShape given) { shape = std::move(given); });
    };
    return {std::move(key), "", Text{get, set}, {}};
}

} // namespace pg::app
