#pragma once

#include "app/demos/demo.hpp"

namespace pg::app {

struct DemoInfo {
    std::string_view name;
    std::string_view title;
    std::string_view summary;    ///< One sentence on what you see.
    std::string_view suggestion; ///< One on what to try.
    std::unique_ptr<Demo> (*make)(World&);
};

/// Every demo, in the order of the list. The first is the default.
[[nodiscard]] std::span<const DemoInfo> demo_catalog();

/// The demo's place in the catalog. An unknown name's message lists the known ones.
[[nodiscard]] Result<std::size_t> find_demo(std::string_view name);

/// Each demo's header holds one of these.
template <class Model>
[[nodiscard]] constexpr DemoInfo describe(std::string_view name, std::string_view title, std::string_view summary,
                                          std::string_view suggestion) {
    return {name, title, summary, suggestion,
            [](World& world) -> std::unique_ptr<Demo> { return std::make_unique<Model>(world); }};
}

} // namespace pg::app
