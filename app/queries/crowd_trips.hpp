#pragma once

#include "app/queries/fields.hpp"
#include "engine/query/crowd.hpp"

// The `agents` of a `crowd` query and of its result.

namespace pg::app {

inline constexpr auto crowd_statuses = std::to_array<Named<CrowdStatus>>({{CrowdStatus::idle, "idle"},
                                                                          {CrowdStatus::planning, "planning"},
                                                                          {CrowdStatus::walking, "walking"},
                                                                          {CrowdStatus::queuing, "queuing"},
                                                                          {CrowdStatus::giving_way, "giving_way"},
                                                                          {CrowdStatus::on_link, "on_link"},
                                                                          {CrowdStatus::arrived, "arrived"},
                                                                          {CrowdStatus::gathered, "gathered"},
                                                                          {CrowdStatus::unreachable, "unreachable"},
                                                                          {CrowdStatus::off_mesh, "off_mesh"},
                                                                          {CrowdStatus::refused, "refused"}});

inline constexpr auto crowd_hindrances = std::to_array<Named<Hindrance>>({{Hindrance::none, "none"},
                                                                          {Hindrance::turn, "turn"},
                                                                          {Hindrance::agents, "agents"},
                                                                          {Hindrance::external, "external"},
                                                                          {Hindrance::scene, "scene"}});

/// Throws `BadQuery`.
[[nodiscard]] std::vector<CrowdTrip> trips_in(const Json& list);
[[nodiscard]] Json trips_json(std::span<const CrowdTrip> trips);
/// A braced list for `CrowdQuery::agents`, with one agent a line.
[[nodiscard]] std::string crowd_trips_code(std::span<const CrowdTrip> trips);

[[nodiscard]] Json trip_result_json(const CrowdTripResult& result);

} // namespace pg::app
