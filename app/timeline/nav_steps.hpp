#pragma once

#include "app/timeline/step.hpp"
#include "engine/navigation/events.hpp"
#include "engine/navigation/nav_mesh.hpp"
#include "engine/navigation/path_result.hpp"

namespace pg::app {

[[nodiscard]] std::string_view name_of(NavEvent::Kind kind);
[[nodiscard]] std::string sentence_for(const NavEvent& event);
/// The mesh must outlive the step.
[[nodiscard]] Step step_for(const NavEvent& event, const NavMesh& mesh, Vec3 goal);

void fill_polygon(const Sketch& sketch, const NavMesh& mesh, PolygonId id, Color color);

[[nodiscard]] std::string_view name_of(PathObstacle::Reason reason);
/// "jump" or "drop".
[[nodiscard]] std::string_view kind_of(const OffMeshLink& link);
[[nodiscard]] std::string_view name_of(Removal removal);
[[nodiscard]] std::string sentence_for(const SpotVerdict& spot);
/// Why a path was not found. `name` gives the name of what is in the way.
[[nodiscard]] std::string failure_text(const PathResult& result, const std::function<std::string(const Part&)>& name);

namespace code {
extern const Pseudocode funnel_path;
extern const Pseudocode shortest_path;
} // namespace code

} // namespace pg::app
