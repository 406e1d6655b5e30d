#pragma once

#include "engine/geometry/mesh_survey.hpp"
#include "engine/io/model.hpp"

namespace pg::app {

/// One kind of fault in a mesh.
struct Finding {
    std::string_view kind; ///< A stable name for scripts.
    std::size_t count = 0;
    std::string text;
    std::vector<Segment> places; ///< Up to the first thousand.
};

/// The faults that can make a query surprise you, and what the loader had to say.
[[nodiscard]] std::vector<Finding> health_report(const Model& model, const MeshSurvey& survey);

} // namespace pg::app
