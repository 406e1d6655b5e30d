#pragma once

#include "engine/audit/audit.hpp"

namespace pg::detail {

/// The objects that an audit's patterns match. Each is a body in `scene`, whose id is its index in `list`.
struct Markers {
    /// Stops at the first pattern that is at fault, and sets `problem`.
    Markers(const Scene& level, const AuditSettings& settings);

    /// How far a capsule is from a marker. 0 if it touches it or is inside it.
    [[nodiscard]] float distance(const Capsule& body, BodyId marker) const;
    [[nodiscard]] Vec3 nearest_point(Vec3 point, BodyId marker) const;

    Scene scene;
    std::vector<AuditMarker> list;
    std::optional<Error> problem;
};

/// Whether a name fits a pattern, in which `*` stands for any text.
[[nodiscard]] bool matches(std::string_view pattern, std::string_view name);

} // namespace pg::detail
