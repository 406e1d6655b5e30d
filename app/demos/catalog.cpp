#include "app/demos/catalog.hpp"

#include "app/text/format.hpp"
#include "engine/io/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace pg::app {

// Each is defined in its own folder, so that a change to one demo recompiles no other.
extern const DemoInfo range_demo;
extern const DemoInfo picking_demo;
extern const DemoInfo aiming_demo;
extern const DemoInfo shapes_demo;
extern const DemoInfo sweep_demo;
extern const DemoInfo convex_demo;
extern const DemoInfo containment_demo;
extern const DemoInfo culling_demo;
extern const DemoInfo broadphase_demo;
extern const DemoInfo character_demo;
extern const DemoInfo clearance_demo;
extern const DemoInfo search_demo;
extern const DemoInfo navmesh_demo;
extern const DemoInfo crowd_demo;
extern const DemoInfo perception_demo;
extern const DemoInfo audit_demo;
extern const DemoInfo replay_demo;

namespace {

std::size_t first_demo(auto is_wanted) {
    return static_cast<std::size_t>(std::ranges::find_if(demo_catalog(), is_wanted) - demo_catalog().begin());
}

} // namespace

std::span<const DemoInfo> demo_catalog() {
    static const std::array catalog{
        range_demo,       picking_demo, aiming_demo,     shapes_demo,    sweep_demo,     convex_demo,
        containment_demo, culling_demo, broadphase_demo, character_demo, clearance_demo, search_demo,
        navmesh_demo,     crowd_demo,   perception_demo, audit_demo,     replay_demo,
    };
    return catalog;
}

std::size_t demo_for(const Question& question) {
    return first_demo([&](const DemoInfo& info) { return info.takes[question.index()]; });
}

std::size_t demo_for(Subject subject) {
    return first_demo([subject](const DemoInfo& info) { return info.subject == subject; });
}

Result<std::size_t> find_demo(std::string_view name) {
    std::vector<std::string_view> names;
    for (const DemoInfo& info : demo_catalog()) {
        if (info.name == lower_case(trimmed(name))) {
            return names.size();
        }
        names.push_back(info.name);
    }
    return failure(fmt::format("unknown demo {}; the demos are: {}", in_quotes(name), fmt::join(names, ", ")));
}

} // namespace pg::app
