#pragma once

#include "app/files/case_file.hpp"

namespace pg::app {

struct Difference {
    std::string path; ///< Such as `results.point[1]`.
    Json stored;
    Json actual;
};

/// Runs the case again. Whole numbers and words must be equal, and other numbers within a part in 100,000 or 0.0001.
[[nodiscard]] Result<std::vector<Difference>> check_case(const Case& saved, const Assets& assets);

} // namespace pg::app
