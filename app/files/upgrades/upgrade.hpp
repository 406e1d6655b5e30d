#pragma once

#include "app/text/json.hpp"

namespace pg::app {

/// Converts a case from an earlier release to the current format. `saved` must have a `version` and a `demo`.
[[nodiscard]] Json upgraded_case(Json saved);

} // namespace pg::app
