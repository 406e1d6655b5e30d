#include "app/game/playground.hpp"

#include "app/world/island_terrain.hpp"

namespace pg::app {

Playground playground_on(const Level& level) {
    if (!level.is_island()) {
        return {};
    }
    const auto ground_at = [&](Vec2 xz) { return island::ground_at(level.ground(), xz).point; };
    Playground playground{Transform{ground_at({1.2F, -2.5F})}, {}};

    constexpr int rows = 3;
    constexpr float crate_size = 1.1F;
    const Vec3 stack = ground_at({0, 13});
    for (int row = 0; row < rows; ++row) {
        for (int place = row - rows + 1; place < rows - row; place += 2) {
            const Vec3 offset(0.53F * static_cast<float>(place), 0.5F + static_cast<float>(row), 0);
            playground.props.push_back({LooseProp::Kind::crate, stack + offset * crate_size});
        }
    }
    for (const Vec2 group : {Vec2(-6, 22), Vec2(7, 9)}) {
        for (const Vec2 offset : {Vec2(0, 0.6F), Vec2(-0.55F, -0.35F), Vec2(0.55F, -0.35F)}) {
            LooseProp& barrel = playground.props.emplace_back(LooseProp{LooseProp::Kind::barrel});
            barrel.center = ground_at(group + offset) + world_up * barrel.sphere().radius;
        }
    }
    return playground;
}

} // namespace pg::app
