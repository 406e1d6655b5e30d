#include "app/demos/clearance/clearance.hpp"
#include "app/query/explanation.hpp"

#include <fmt/format.h>

namespace pg::app {

void ClearanceDemo::panel(Panel& panel) {
    constexpr std::array<std::string_view, 4> examples{"A chasm fools the ray", "A hill fools the ray",
                                                       "Only the body meets a low crate", "Over the bridge"};
    constexpr std::array<Vec4, 4> ends{
        {{2, -35, 0, -60}, {40, -82, 4, -88}, {16.8F, -11, 16.8F, -23}, {12.8F, -27, 13.2F, -62}}};
    if (const auto chosen = world_.level().is_island() ? panel.menu("Try an example", examples) : std::nullopt) {
        set_ends({ends[*chosen].x, ends[*chosen].y}, {ends[*chosen].z, ends[*chosen].w});
    }
    panel.controls({"from", "to", "method", "link_distance", "path_height", "radius", "step_height", "least_ground_up",
                    "props_count", "show_fan"});

    panel.heading("Verdicts");
    ClearanceRequest request = options_.request;
    for (std::size_t method = 0; method < attempts_.size(); ++method) {
        request.settings.method = static_cast<ClearanceMethod>(method);
        const std::optional<ClearanceFailure>& failure = attempts_[method].result.failure;
        const std::optional<std::string_view> problem = clearance_problem(request.from, request.to, request.settings);
        const std::string verdict =
            failure ? fmt::format("link {}: {}", failure->link, failure_text(*failure)) : "clear";
        panel.figure(clearance_methods()[method].label, problem.value_or(verdict),
                     failure ? Tone::rejected : Tone::hit);
    }
    panel.legend({{colors::query, "Ray"},
                  {colors::candidate, "Links"},
                  {colors::visited, "Swept"},
                  {colors::rejected, "Fails"},
                  {colors::hit, "In the buggy's straight reach"}});
}

} // namespace pg::app
