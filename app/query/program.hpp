#pragma once

#include "app/query/query.hpp"
#include "engine/io/level.hpp"
#include "engine/spatial/kd_tree.hpp"

// "Copy as C++": complete programs that ask the engine the same thing.

namespace pg::app {

// Expressions that give back exactly the same value.
[[nodiscard]] std::string cpp(float value);
[[nodiscard]] std::string cpp(Vec3 value);
[[nodiscard]] std::string cpp(Quat value);
[[nodiscard]] std::string cpp(const Ray& ray);
[[nodiscard]] std::string cpp(const Triangle& triangle);
[[nodiscard]] std::string cpp(const Sphere& sphere);
[[nodiscard]] std::string cpp(const Aabb& box);
[[nodiscard]] std::string cpp(const OrientedBox& box);
[[nodiscard]] std::string cpp(const Cylinder& cylinder);
[[nodiscard]] std::string cpp(const Capsule& capsule);
[[nodiscard]] std::string cpp(const Plane& plane);
[[nodiscard]] std::string cpp(const Mesh& mesh);
[[nodiscard]] std::string cpp(const Transform& transform);
[[nodiscard]] std::string cpp(const KdTreeSettings& settings);
/// A statement that defines `boxes`. None for more than 5,000, which would be no small program.
[[nodiscard]] std::optional<std::string> boxes_statement(std::span<const Aabb> boxes);
/// A string literal, with everything but plain ASCII escaped.
[[nodiscard]] std::string cpp_string(std::string_view text);

/// Wraps the statements of `main`, which may call `print(name, number or vector)`. Headers are under `engine/`.
[[nodiscard]] std::string program(std::initializer_list<std::string_view> headers, std::string_view statements);

/// Statements that fill a `pg::Scene scene`: from a file, or with those parts of a scene that are near a question.
[[nodiscard]] std::string scene_statements(const std::filesystem::path& file, const ImportSettings& import);
[[nodiscard]] std::string scene_statements(const Scene& scene, const Filter& filter, const Question& question);

[[nodiscard]] std::string program_for(const Question& question, std::string_view scene_statements);

} // namespace pg::app
