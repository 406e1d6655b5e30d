#include "app/demos/audit/castle.hpp"

#include "app/demos/prop_builder.hpp"
#include "engine/geometry/random.hpp"

#include <fmt/format.h>

namespace pg::app {
namespace castle {
namespace {

constexpr Color grass = rgb(0x4F7D45);
constexpr Color earth = rgb(0x6B5140);
constexpr Color paving = rgb(0x8D877C);
constexpr Color stone = rgb(0xD9CBB0);
constexpr Color dark_stone = rgb(0xA8997F);
constexpr Color roof = rgb(0xB9603F);
constexpr Color timber = rgb(0x8A5A33);
constexpr Color iron = rgb(0x4A4F5C);
constexpr Color gold = rgb(0xFFC63A);
constexpr Color cloth = rgb(0x9E2F3F);
constexpr Color linen = rgb(0xF3EBD8);
constexpr Color darkness = rgb(0x11141C);

/// The block of ground that it all stands on. The walls are flush with its sides, so beyond them is only the drop.
constexpr Aabb ground{{-12, -2.2F, -8}, {12, 0, 8}};
constexpr float wall_width = 0.8F;
constexpr Aabb inside{{ground.min.x + wall_width, 0, ground.min.z + wall_width},
                      {ground.max.x - wall_width, Castle::wall_height, ground.max.z - wall_width}};
constexpr Aabb hole{{-5.2F, ground.min.y, 1.2F}, {-3.9F, 0, 2.5F}};
constexpr Aabb pit{{3.4F, -Castle::pit_depth, 0.6F}, {6.6F, 0, 4}};
constexpr float gap_left = -7.4F;

Color shaded(Color color, float brightness) { return {Vec3(color) * brightness, 1}; }

/// Adds the objects to a scene, and their trimmings to one mesh.
class Mason {
public:
    Mason(const Assets& assets, VisibleScene& objects) : assets_(assets), objects_(objects) {
        add_ground();
        add_walls();
        add_towers();
        add_keep();
        add_barracks();
        add_treasury();
        add_crates();
        add_market();
        add_coins();
    }

    PropBuilder dressing;

private:
    void add(std::string name, const PropBuilder& prop) { objects_.add(std::move(name), prop.finished(), {}, 1); }

    /// A sheet of colour over the top of a box.
    void cover(const Aabb& box, Color color, float thickness = 0.01F) {
        dressing.box({{box.min.x, box.max.y, box.min.z}, box.max + world_up * thickness}, color);
    }

    /// Sheets of colour on the four sides of a shaft, from the inside.
    void line(const Aabb& shaft, Color color) {
        for (const int axis : {0, 2}) {
            for (const float side : {shaft.min[axis], shaft.max[axis]}) {
                Aabb sheet = shaft;
                sheet.min[axis] = side - 0.01F;
                sheet.max[axis] = side + 0.01F;
                dressing.box(sheet, color);
            }
        }
    }

    void pave(const Aabb& path) {
        constexpr float size = 0.8F;
        const glm::ivec3 stones(glm::round(path.size() / size));
        for (int stone_index = 0; stone_index < stones.x * stones.z; ++stone_index) {
            const Vec3 corner = path.min + Vec3(glm::ivec3(stone_index % stones.x, 0, stone_index / stones.x)) * size;
            cover({corner + Vec3(0.04F, 0, 0.04F), corner + Vec3(size - 0.04F, 0, size - 0.04F)},
                  shaded(paving, random_.between(0.88F, 1.1F)), 0.02F);
        }
    }

    void add_ground() {
        PropBuilder yard;
        const auto add_slab = [&](float left, float right, float back, float front) {
            const Aabb slab{{left, ground.min.y, back}, {right, 0, front}};
            yard.box(slab, earth);
            cover(slab, grass);
        };
        float left = ground.min.x;
        for (const Aabb& opening : {hole, pit}) {
            add_slab(left, opening.min.x, ground.min.z, ground.max.z);
            add_slab(opening.min.x, opening.max.x, ground.min.z, opening.min.z);
            add_slab(opening.min.x, opening.max.x, opening.max.z, ground.max.z);
            left = opening.max.x;
        }
        add_slab(left, ground.max.x, ground.min.z, ground.max.z);
        add("Yard", yard);
        add("Pit",
            PropBuilder().box({{pit.min.x, ground.min.y, pit.min.z}, {pit.max.x, pit.min.y, pit.max.z}}, paving));
        line(pit, dark_stone);
        line({hole.min, hole.max - world_up * 0.25F}, darkness);
        pave({{-1.2F, 0, -3.2F}, {1.2F, 0, inside.max.z}});
        pave({{-9.2F, 0, -2.4F}, {-1.2F, 0, -0.8F}});
        pave({{1.2F, 0, -2.4F}, {8.4F, 0, -0.8F}});
        for (const float x : {-9.6F, -2.4F, 1.6F, 5.2F, 8.8F}) {
            const Vec3 size(random_.between(2, 2.8F), random_.between(1.4F, 2.2F), 1.5F);
            dressing.model(*assets_.rock, {{x, ground.min.y - 0.7F, ground.max.z - 1.2F}, no_rotation, size});
        }
    }

    /// With battlements along the side that is away from the yard.
    void add_wall(std::string name, const Aabb& wall) {
        const int along = wall.size().x > wall.size().z ? 0 : 2;
        const int through = 2 - along;
        const auto part = [&](Aabb box, float from, float length) {
            box.min[along] = wall.min[along] + from;
            box.max[along] = box.min[along] + length;
            return box;
        };
        Aabb battlement{{wall.min.x, wall.max.y, wall.min.z}, wall.max + world_up * 0.3F};
        if (wall.center()[through] > 0) {
            battlement.min[through] = wall.max[through] - 0.25F;
        } else {
            battlement.max[through] = wall.min[through] + 0.25F;
        }
        PropBuilder prop;
        prop.box(wall, stone);
        const int merlons = static_cast<int>(wall.size()[along] / 1.1F);
        const float pitch = wall.size()[along] / static_cast<float>(merlons);
        for (int merlon = 0; merlon < merlons; ++merlon) {
            const float from = pitch * static_cast<float>(merlon);
            prop.box(part(battlement, from + 0.2F * pitch, 0.6F * pitch), stone);
            Aabb block = part(wall.expanded(0.02F), from + random_.between(0.05F, 0.4F), 0.6F);
            block.min.y = 0.5F + 0.35F * static_cast<float>(random_.below(6));
            block.max.y = block.min.y + 0.3F;
            dressing.box(block, shaded(stone, random_.between(0.8F, 0.92F)));
        }
        add(std::move(name), prop);
        dressing.box({wall.min - 0.03F, {wall.max.x + 0.03F, 0.35F, wall.max.z + 0.03F}}, dark_stone);
    }

    void add_walls() {
        const float top = Castle::wall_height;
        add_wall("North wall", {{ground.min.x, 0, ground.min.z}, {ground.max.x, top, inside.min.z}});
        add_wall("West wall", {{ground.min.x, 0, inside.min.z}, {inside.min.x, top, inside.max.z}});
        add_wall("East wall", {{inside.max.x, 0, inside.min.z}, {ground.max.x, top, inside.max.z}});
        add_wall("Old wall", {{ground.min.x, 0, inside.max.z}, {gap_left, top, ground.max.z}});
        add_wall("Gate wall", {{gap_left + Castle::gap_width, 0, inside.max.z}, {ground.max.x, top, ground.max.z}});
        dressing.box({{-1.5F, 0, inside.max.z - 0.05F}, {1.5F, 2.5F, ground.max.z + 0.05F}}, dark_stone);
        for (const float left : {-1.2F, 0.02F}) {
            dressing.box({{left, 0, inside.max.z - 0.07F}, {left + 1.18F, 2.2F, ground.max.z + 0.07F}}, timber);
        }
        for (const float y : {0.5F, 1.6F}) {
            dressing.box({{-1.2F, y, inside.max.z - 0.09F}, {1.2F, y + 0.12F, ground.max.z + 0.09F}}, iron);
        }
    }

    void add_tower(std::string name, Vec3 foot, float height) {
        add(std::move(name), PropBuilder()
                                 .prism({foot + world_up * ground.min.y}, 1.4F, 1.4F, height - ground.min.y, stone)
                                 .prism({foot + world_up * height}, 1.65F, 0, 2.6F, roof));
        dressing.prism({foot + world_up * (height - 0.4F)}, 1.42F, 1.55F, 0.4F, dark_stone)
            .prism({foot + world_up * (ground.min.y - 1.6F)}, 0.4F, 1.45F, 1.9F, dark_stone)
            .box(Aabb::around(foot + Vec3(0, height - 1.4F, 1.33F), {0.12F, 0.4F, 0.04F}), darkness)
            .model(*assets_.pennant, {foot + world_up * (height + 2.4F), no_rotation, Vec3(0.7F)});
    }

    void add_towers() {
        const Vec3 corner = horizontal(ground.max) - Vec3(0.4F, 0, 0.4F);
        add_tower("North-west tower", -corner, 5.2F);
        add_tower("North-east tower", {corner.x, 0, -corner.z}, 5.2F);
        add_tower("South-west tower", {-corner.x, 0, corner.z}, 4.6F);
        add_tower("South-east tower", corner, 4.6F);
    }

    /// It is too long to jump round, so the crates lead only to the walls in their own corner.
    void add_barracks() {
        constexpr Aabb barracks{{9.8F, ground.min.y, 0.4F}, {12.3F, 4.2F, inside.max.z}};
        constexpr float gable = 1.6F; // The radius of a triangular prism that lies along z.
        const Transform on_top{{barracks.center().x, barracks.max.y + gable / 2, barracks.max.z},
                               glm::angleAxis(-pi / 2, world_right)};
        add("Barracks",
            PropBuilder().box(barracks, stone).prism(on_top, gable, gable, barracks.size().z + 0.2F, roof, 3));
        for (const float z : {1.6F, 3.4F, 5.2F}) {
            dressing.box(Aabb::around({barracks.min.x, 3.2F, z}, {0.02F, 0.45F, 0.25F}), darkness);
        }
        dressing.box(Aabb::around({barracks.min.x, 1, 3.4F}, {0.03F, 1, 0.6F}), timber);
    }

    void add_keep() {
        constexpr Aabb keep{{-3.4F, ground.min.y, -10.4F}, {3.4F, 5.4F, inside.min.z + 0.1F}};
        const Vec3 eaves(keep.size().x / 2 + 0.3F, 1, keep.size().z / 2 + 0.3F);
        add("Keep", PropBuilder()
                        .box(keep, stone)
                        .prism({{0, keep.max.y, keep.center().z}, no_rotation, eaves}, std::numbers::sqrt2_v<float>, 0,
                               4, roof, 4));
        for (const float x : {-2.2F, 0.0F, 2.2F}) {
            dressing.box(Aabb::around({x, 4.2F, keep.max.z}, {0.25F, 0.5F, 0.02F}), darkness);
        }
        for (const float x : {-8.0F, -5.2F, 5.2F, 8.0F}) {
            dressing.box(Aabb::around({x, 1.75F, inside.min.z}, {0.4F, 0.8F, 0.04F}), cloth)
                .box(Aabb::around({x, 1.85F, inside.min.z}, {0.16F, 0.16F, 0.05F}), linen);
        }
    }

    /// One of its bars is missing.
    void add_treasury() {
        constexpr float front = -3.5F;
        constexpr int missing_bar = 2;
        const float top = Castle::wall_height;
        PropBuilder walls;
        for (const float left : {-3.1F, 2.7F}) {
            walls.box({{left, 0, inside.min.z}, {left + 0.4F, 4.5F, front + 0.2F}}, stone);
        }
        add("Treasury wall", walls);
        PropBuilder bars;
        bars.box({{-2.7F, top - 0.12F, front - 0.05F}, {2.7F, top, front + 0.05F}}, iron);
        for (int bar = 0; bar < 8; ++bar) {
            const float x = 0.6F * static_cast<float>(bar) - 2.1F;
            const float foot = bar == missing_bar ? top - 0.5F : 0;
            bars.box({{x - 0.05F, foot, front - 0.05F}, {x + 0.05F, top - 0.1F, front + 0.05F}}, iron);
        }
        add("Portcullis", bars);
        PropBuilder treasury;
        treasury.box({{-2.3F, 0, -6.8F}, {2.3F, 0.03F, -4.4F}}, cloth)
            .prism({{0, 0, -5.7F}}, 0.9F, 0.1F, 0.7F, gold, 7);
        for (const float x : {-1.6F, 1.6F}) {
            treasury.box(Aabb::around({x, 0.3F, -6}, {0.5F, 0.3F, 0.35F}), timber)
                .box(Aabb::around({x, 0.62F, -6}, {0.42F, 0.06F, 0.27F}), gold);
        }
        add("Treasury", treasury);
    }

    /// They make a stair to the top of the east wall.
    void add_crates() {
        constexpr float size = 0.9F;
        const Vec3 scale = Vec3(1.2F, size, 1.2F) / assets_.loose_crate->shape->bounds().size();
        PropBuilder crates;
        for (const Vec3 place : {Vec3(0, 0, 0), Vec3(0, size, 0), Vec3(-1.2F, 0, 0), Vec3(0, 0, 1.2F)}) {
            crates.model(*assets_.loose_crate,
                         {Vec3(inside.max.x - 0.6F, size / 2, -3.4F) + place, no_rotation, scale});
        }
        add("Crates", crates);
    }

    void add_market() {
        add("Pine", PropBuilder().model(*assets_.pine, {{-9.5F, 0, -5.2F}, no_rotation, Vec3(0.6F, 0.75F, 0.6F)}));
        PropBuilder stall;
        stall.box({{-7.2F, 0, -5.6F}, {-4.6F, 0.8F, -4.8F}}, timber);
        for (const float x : {-7.15F, -4.65F}) {
            stall.box(Aabb::around({x, 1.6F, -5.2F}, {0.05F, 0.8F, 0.05F}), timber);
        }
        for (int stripe = 0; stripe < 7; ++stripe) {
            const float left = 0.4F * static_cast<float>(stripe) - 7.3F;
            stall.box({{left, 2.4F, -6}, {left + 0.4F, 2.5F, -4.6F}}, stripe % 2 == 0 ? cloth : linen);
        }
        add("Stall", stall);
        for (const float x : {-6.6F, -5.9F, -5.2F}) {
            dressing.prism({{x, 0.8F, -5}}, 0.2F, 0.1F, 0.15F, x == -5.9F ? grass : roof, 6);
        }
        PropBuilder barrels;
        for (const Vec3 foot : {Vec3(3.8F, 0, -6.6F), Vec3(4.6F, 0, -6.7F), Vec3(3.7F, 0, -5.8F)}) {
            barrels.prism({foot}, 0.4F, 0.4F, 0.8F, timber, 10);
            for (const float y : {0.15F, 0.6F}) {
                dressing.prism({foot + world_up * y}, 0.41F, 0.41F, 0.06F, iron, 10);
            }
        }
        add("Barrels", barrels);
    }

    void add_coins() {
        constexpr Vec3 column{-8.2F, 0, 1.6F};
        constexpr float height = 3;
        add("Column", PropBuilder().prism({column}, 0.4F, 0.34F, height, stone, 8));
        dressing.prism({column}, 0.48F, 0.44F, 0.25F, dark_stone, 8);
        int number = 0;
        for (const Vec3 foot :
             {Vec3(-3, 0, -1.6F), Vec3(4.4F, 0, -1.6F), Vec3(8.2F, 0, 2.2F), column + world_up * height}) {
            const Transform on_edge{foot + world_up * 0.6F, glm::angleAxis(glm::radians(65.0F), world_right)};
            add(fmt::format("Coin {}", ++number), PropBuilder()
                                                      .prism(on_edge, 0.42F, 0.42F, 0.1F, gold)
                                                      .prism(on_edge, 0.28F, 0.28F, 0.12F, shaded(gold, 0.85F)));
        }
    }

    const Assets& assets_;
    VisibleScene& objects_;
    Random random_{7};
};

} // namespace
} // namespace castle

Castle::Castle(const Assets& assets)
    : dressing_(castle::Mason(assets, objects_).dressing.finished()),
      scene_(std::make_shared<const Scene>(build_scene(objects_.description))) {}

void Castle::draw(const Sketch& sketch, const QueryFilter& solids) const {
    sketch.model(dressing_, {});
    for (BodyId id = 0; id < scene_->id_limit(); ++id) {
        const bool is_marker = solids.ignores(scene_->name(id));
        sketch.model(objects_.visuals[id], {}, is_marker ? Style::glass : Style::actor,
                     faded(Color(1), is_marker ? 0.75F : 1));
    }
}

} // namespace pg::app
