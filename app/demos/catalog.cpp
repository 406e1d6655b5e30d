#include "app/demos/catalog.hpp"

#include "app/demos/aiming/aiming.hpp"
#include "app/demos/broadphase/broadphase.hpp"
#include "app/demos/clearance/clearance.hpp"
#include "app/demos/containment/containment.hpp"
#include "app/demos/culling/culling.hpp"
#include "app/demos/perception/perception.hpp"
#include "app/demos/picking/picking.hpp"
#include "app/demos/range/range.hpp"
#include "app/demos/search/search.hpp"
#include "app/demos/shapes/shapes.hpp"
#include "app/demos/sweep/sweep.hpp"
#include "engine/io/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace pg::app {

std::span<const DemoInfo> demo_catalog() {
    static constexpr std::array catalog{
        range_demo,   picking_demo,    aiming_demo,    shapes_demo, sweep_demo,      containment_demo,
        culling_demo, broadphase_demo, clearance_demo, search_demo, perception_demo,
    };
    return catalog;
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
