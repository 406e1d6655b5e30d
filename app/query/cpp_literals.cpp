#include "app/query/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace pg::app {

std::string cpp(float value) {
    if (std::isinf(value)) {
        return value > 0 ? "pg::infinity" : "-pg::infinity";
    }
    const std::string digits = fmt::format("{}", value);
    return digits + (digits.find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

std::string cpp(Vec3 value) { return fmt::format("{{{}, {}, {}}}", cpp(value.x), cpp(value.y), cpp(value.z)); }
std::string cpp(Quat value) {
    return fmt::format("pg::Quat({}, {}, {}, {})", cpp(value.w), cpp(value.x), cpp(value.y), cpp(value.z));
}
std::string cpp(const Ray& ray) {
    return fmt::format("pg::Ray{{{}, {}, {}}}", cpp(ray.origin), cpp(ray.direction), cpp(ray.max_distance));
}
std::string cpp(const Triangle& triangle) {
    return fmt::format("pg::Triangle{{{}, {}, {}}}", cpp(triangle.a), cpp(triangle.b), cpp(triangle.c));
}
std::string cpp(const Sphere& sphere) {
    return fmt::format("pg::Sphere{{{}, {}}}", cpp(sphere.center), cpp(sphere.radius));
}
std::string cpp(const Aabb& box) { return fmt::format("pg::Aabb{{{}, {}}}", cpp(box.min), cpp(box.max)); }
std::string cpp(const OrientedBox& box) {
    return fmt::format("pg::OrientedBox{{{}, {}, {}}}", cpp(box.center), cpp(box.half_size), cpp(box.rotation));
}
std::string cpp(const Cylinder& cylinder) {
    return fmt::format("pg::Cylinder{{{}, {}, {}}}", cpp(cylinder.a), cpp(cylinder.b), cpp(cylinder.radius));
}
std::string cpp(const Capsule& capsule) {
    return fmt::format("pg::Capsule{{{}, {}, {}}}", cpp(capsule.a), cpp(capsule.b), cpp(capsule.radius));
}
std::string cpp(const Plane& plane) { return fmt::format("pg::Plane{{{}, {}}}", cpp(plane.point), cpp(plane.normal)); }

std::string cpp(const Transform& transform) {
    return fmt::format("pg::Transform{{{}, {}, {}}}", cpp(transform.position), cpp(transform.rotation),
                       cpp(transform.scale));
}

std::string cpp(const Mesh& mesh) {
    std::string text = "pg::Mesh{{";
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        text += (i % 3 == 0 ? "\n        " : " ") + cpp(mesh.vertices[i]) + ",";
    }
    text += "\n    }, {";
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
        text += fmt::format("{}{{{}}},", i % 7 == 0 ? "\n        " : " ", fmt::join(mesh.triangles[i], ", "));
    }
    return text + "\n    }}";
}

std::string cpp(const KdTreeSettings& settings) {
    constexpr std::array rules{"mean", "median", "surface_area"};
    return fmt::format("pg::KdTreeSettings{{pg::SplitRule::{}, {}, {}}}",
                       rules[static_cast<std::size_t>(settings.split)], settings.leaf_size, settings.max_depth);
}

std::optional<std::string> boxes_statement(std::span<const Aabb> boxes) {
    if (boxes.size() > 5000) {
        return std::nullopt;
    }
    std::string text = "    static const pg::Aabb boxes[] = {\n";
    for (const Aabb& box : boxes) {
        text += fmt::format("        {{{}, {}}},\n", cpp(box.min), cpp(box.max));
    }
    return text + "    };\n";
}

std::string cpp_string(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        const bool is_plain = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?';
        literal += is_plain ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
    return literal + '"';
}

} // namespace pg::app
