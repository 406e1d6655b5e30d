#include "app/query/query.hpp"
#include "engine/io/limits.hpp"
#include "engine/io/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace pg::app {
namespace {

/// Ends the reading of one line. It never leaves this file.
struct BadQuery : std::runtime_error {
    using std::runtime_error::runtime_error;
};

float number_in(const Json& value, std::string_view name) {
    if (!value.is_number() || std::abs(value.get<double>()) > limits::coordinate) {
        throw BadQuery(
            fmt::format("'{}' must be a finite number, up to 1e18, not {}", name, in_quotes(one_line(value))));
    }
    return value.get<float>();
}

Vec3 vector_in(const Json& value, std::string_view name) {
    if (value.is_string()) {
        const Result<Vec3> pasted = parse_vector(value.get<std::string>());
        return pasted ? *pasted : throw BadQuery(fmt::format("'{}' {}", name, pasted.error()));
    }
    if (!value.is_array() || value.size() != 3) {
        throw BadQuery(fmt::format("'{}' must be three numbers, as [x, y, z]", name));
    }
    return {number_in(value[0], name), number_in(value[1], name), number_in(value[2], name)};
}

/// The fields of one object. It remembers which were asked for, so that a misspelt one is not passed over in silence.
class Fields {
public:
    Fields(const Json& object, std::string_view what) : object_(object), what_(what) {
        if (!object.is_object()) {
            throw BadQuery(fmt::format("{} must be a JSON object", what));
        }
    }

    const Json* find(const std::string& key) {
        if (known_.empty() || known_.back() != key) {
            known_.push_back(key);
        }
        const auto found = object_.find(key);
        return found != object_.end() && !found->is_null() ? &*found : nullptr;
    }
    const Json& get(const std::string& key) {
        const Json* value = find(key);
        return value != nullptr ? *value : throw BadQuery(fmt::format("{} needs '{}'", what_, key));
    }
    Vec3 vector(const std::string& key) { return vector_in(get(key), key); }

    float length(const std::string& key) {
        const float value = number_in(get(key), key);
        return value >= 0 ? value : throw BadQuery(fmt::format("'{}' must not be negative, and is {}", key, value));
    }
    void optional_length(const std::string& key, float& value) { value = find(key) != nullptr ? length(key) : value; }

    void refuse_others() const {
        for (const auto& item : object_.items()) {
            if (std::ranges::find(known_, item.key()) == known_.end()) {
                throw BadQuery(fmt::format("{} has no field {}; its fields are: {}", what_, in_quotes(item.key()),
                                           fmt::join(known_, ", ")));
            }
        }
    }

private:
    const Json& object_;
    std::string_view what_;
    std::vector<std::string> known_;
};

const Json& list_in(const Json& value, std::string_view name) {
    return value.is_array() ? value : throw BadQuery(fmt::format("'{}' must be a list", name));
}

Mesh mesh_in(Fields& fields) {
    Mesh mesh;
    for (const Json& vertex : list_in(fields.get("vertices"), "vertices")) {
        mesh.vertices.push_back(vector_in(vertex, "vertices"));
    }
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

Shape solid_in(const std::string& kind, Fields& fields) {
    if (kind == "sphere") {
        return Sphere{fields.vector("center"), fields.length("radius")};
    }
    if (kind == "box") {
        const Aabb box{fields.vector("min"), fields.vector("max")};
        return box.empty() ? throw BadQuery("a box's 'min' must not be above its 'max' on any axis") : box;
    }
    if (kind == "mesh") {
        return share(mesh_in(fields));
    }
    const Capsule capsule{fields.vector("a"), fields.vector("b"), fields.length("radius")};
    return kind == "capsule" ? Shape(capsule) : Cylinder{capsule.a, capsule.b, capsule.radius};
}

Shape shape_in(const Json& entry) {
    constexpr std::array<std::string_view, 6> kinds{"triangle", "sphere", "box", "cylinder", "capsule", "mesh"};
    const std::string kind = entry.is_object() && entry.size() == 1 ? entry.begin().key() : "";
    if (std::ranges::find(kinds, kind) == kinds.end()) {
        throw BadQuery(fmt::format("{} is not a shape; a shape is an object with one of these keys: {}",
                                   in_quotes(one_line(entry)), fmt::join(kinds, ", ")));
    }
    const Json& value = entry.front();
    if (kind == "triangle") {
        if (!value.is_array() || value.size() != 3) {
            throw BadQuery("a triangle must be a list of three points");
        }
        return Triangle{vector_in(value[0], kind), vector_in(value[1], kind), vector_in(value[2], kind)};
    }
    const std::string what = "a " + kind;
    Fields fields(value, what);
    Shape shape = solid_in(kind, fields);
    fields.refuse_others();
    return shape;
}

std::vector<Shape> shapes_in(const Json& list) {
    std::vector<Shape> shapes;
    std::ranges::transform(list_in(list, "against"), std::back_inserter(shapes), shape_in);
    return shapes;
}

std::string word_in(const Json& value) {
    return lower_case(trimmed(value.is_string() ? value.get<std::string>() : one_line(value)));
}

ClearanceRequest clearance_in(Fields& fields) {
    ClearanceRequest request{fields.vector("from"), fields.vector("to")};
    ClearanceSettings& settings = request.settings;
    if (const Json* method = fields.find("method")) {
        if (const Result<void> chosen =
                assign({choice("method", "", settings.method, clearance_methods())}, "method", word_in(*method));
            !chosen) {
            throw BadQuery(chosen.error());
        }
    }
    for (const auto& [key, value] : {std::pair("link_distance", &settings.link_distance),
                                     {"path_height", &settings.path_height},
                                     {"radius", &settings.radius},
                                     {"step_height", &settings.step_height},
                                     {"probe_above", &settings.probe_above},
                                     {"probe_below", &settings.probe_below},
                                     {"least_ground_up", &settings.least_ground_up},
                                     {"end_height", &settings.end_height}}) {
        fields.optional_length(key, *value);
    }
    if (const std::optional<std::string_view> problem = clearance_problem(request.from, request.to, settings)) {
        throw BadQuery(std::string(*problem));
    }
    return request;
}

Question question_in(Fields& fields) {
    const std::string kind = word_in(fields.get("query"));
    if (kind == "ray") {
        Ray ray{fields.vector("origin"), fields.vector("direction")};
        const Json* limit = fields.find("max_distance");
        // Engines write "no limit" as the largest float.
        if (limit != nullptr && !(limit->is_number() && *limit > limits::coordinate && *limit <= 3.5e38)) {
            ray.max_distance = fields.length("max_distance");
        }
        return ray.direction != Vec3(0) ? RayQuestion{ray} : throw BadQuery("'direction' must not be zero");
    }
    if (kind == "sweep" || kind == "slide") {
        const Json* half_axis = fields.find("half_axis");
        return MoveQuestion{{fields.vector("center"),
                             half_axis != nullptr ? vector_in(*half_axis, "half_axis") : Vec3(0),
                             fields.length("radius")},
                            fields.vector("motion"),
                            kind == "slide"};
    }
    if (kind == "closest" || kind == "contains") {
        return PointQuestion{fields.vector("point"), kind == "closest"};
    }
    if (kind == "clearance") {
        return clearance_in(fields);
    }
    throw BadQuery("unknown query " + in_quotes(kind) +
                   "; the queries are: ray, sweep, slide, closest, contains, clearance");
}

bool moves_a_shape(const Question& question) {
    const auto* walk = std::get_if<ClearanceRequest>(&question);
    return std::holds_alternative<MoveQuestion>(question) ||
           (walk != nullptr && walk->settings.method == ClearanceMethod::swept);
}

Query query_in(const Json& line) {
    Fields fields(line, "a query");
    Query query{question_in(fields)};
    if (const Json* against = fields.find("against")) {
        query.against = shapes_in(*against);
        if (moves_a_shape(query.question) && std::ranges::any_of(*query.against, [](const Shape& shape) {
                return std::holds_alternative<Cylinder>(shape);
            })) {
            throw BadQuery(
                "a moving sphere or capsule does not take a cylinder as an obstacle; use a capsule or a mesh");
        }
    }
    if (const Json* explain = fields.find("explain")) {
        query.explain =
            explain->is_boolean() ? explain->get<bool>() : throw BadQuery("'explain' must be true or false");
    }
    if (const Json* why_not = fields.find("why_not")) {
        query.why_not = *why_not;
    }
    for (const char* label : {"name", "id", "comment"}) {
        fields.find(label);
    }
    fields.refuse_others();
    return query;
}

template <class Value>
Result<Value> caught(Value (*read)(const Json&), const Json& json) {
    try {
        return read(json);
    } catch (const BadQuery& bad) {
        return failure(bad.what());
    }
}

} // namespace

Result<Query> read_query(const Json& line) { return caught(query_in, line); }
Result<std::vector<Shape>> read_shapes(const Json& list) { return caught(shapes_in, list); }

} // namespace pg::app
