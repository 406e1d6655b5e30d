#include "app/demos/crowd/venue.hpp"

#include "app/demos/prop_builder.hpp"
#include "app/world/level.hpp"

namespace pg::app {
namespace {

class VenueBuilder {
public:
    static constexpr float thickness = 0.4F;
    static constexpr float wall_height = 0.8F; ///< Low, so that the people behind a wall show.
    static constexpr Color timber = rgb(0x8A5A3C);

    explicit VenueBuilder(const Assets& assets) : assets_(assets) {}

    void meeting();
    void circle();
    void door(float opening);
    void passage(float opening);
    void crossing();
    void evacuation(float opening);

    void finish(Venue& venue) {
        venue.scene = std::make_shared<const Scene>(build_scene(bodies_));
        venue.visual = props_.finished();
        venue.bounds = venue.visual->shape->bounds();
        venue.bounds.max.y = std::max(venue.bounds.max.y, 2.0F);
        venue.door = door_;
    }

private:
    static constexpr Color plinth = rgb(0x2A3249);
    static constexpr Color light_tile = rgb(0x394564);
    static constexpr Color masonry = rgb(0xB9B2A6);
    static constexpr Color coping = rgb(0xE4DAC6);
    static constexpr Color lawn = rgb(0x4A7350);

    /// Two corners on the ground, as (x, z), with a bottom and a top.
    static Aabb box_over(Vec2 a, Vec2 b, float bottom, float top) {
        const Vec2 low = glm::min(a, b);
        const Vec2 high = glm::max(a, b);
        return {{low.x, bottom, low.y}, {high.x, top, high.y}};
    }

    void add_body(const Aabb& box) { bodies_.push_back({.shape = box}); }

    void disc(float radius) {
        const Vec3 below = world_up * -0.5F;
        bodies_.push_back({.shape = Cylinder{below, Vec3(0), radius}});
        props_.prism({below}, radius + 0.25F, radius + 0.25F, 0.46F, masonry, 72);
        props_.prism({below}, radius, radius, 0.5F, stage_color, 72);
    }

    /// In tiles of 2 m, for scale.
    void floor(Vec2 low, Vec2 high) {
        add_body(box_over(low, high, -0.5F, 0));
        props_.box(box_over(low - thickness, high + thickness, -0.6F, -0.02F), plinth);
        const glm::ivec2 tiles(glm::ceil((high - low) / 2.0F));
        for (int x = 0; x < tiles.x; ++x) {
            for (int z = 0; z < tiles.y; ++z) {
                const Vec2 corner = low + Vec2(x, z) * 2.0F;
                props_.box(box_over(corner, glm::min(corner + 2.0F, high), -0.02F, 0),
                           (x + z) % 2 == 0 ? stage_color : light_tile);
            }
        }
    }

    void wall(Vec2 a, Vec2 b, float height = wall_height) {
        add_body(box_over(a, b, 0, height));
        props_.box(box_over(a, b, 0, height - 0.1F), masonry).box(box_over(a, b, height - 0.1F, height), coping);
    }

    /// Along the back and the sides of a room.
    void three_walls(Vec2 low, Vec2 high) {
        wall(low - thickness, {high.x + thickness, low.y});
        wall({low.x - thickness, low.y}, {low.x, high.y});
        wall({high.x, low.y}, {high.x + thickness, high.y});
    }

    void room(Vec2 low, Vec2 high) {
        floor(low, high);
        three_walls(low, high);
        wall({low.x - thickness, high.y}, high + thickness, 0.5F);
    }

    void planter(Vec2 a, Vec2 b) {
        wall(a, b, 0.55F);
        props_.box(box_over(glm::min(a, b) + 0.3F, glm::max(a, b) - 0.3F, 0.5F, 0.6F), lawn);
    }

    void tree(Vec2 at, float size) {
        props_.model(*assets_.tree, {{at.x, 0.6F, at.y}, glm::angleAxis(at.x + 2 * at.y, world_up), Vec3(size)});
    }

    /// The end of a wall beside a door. `side` points from `edge` into the wall.
    void jamb(Vec2 edge, Vec2 side) {
        const Vec2 across_wall = Vec2(side.y, side.x) * (thickness / 2 + 0.02F);
        props_.box(box_over(edge - side * 0.01F - across_wall, edge + side * 0.3F + across_wall, 0, 1.5F), timber);
    }

    const Assets& assets_;
    SceneDescription bodies_;
    PropBuilder props_;
    std::optional<Aabb> door_;
};

void VenueBuilder::meeting() { disc(6); }

void VenueBuilder::circle() { disc(venue_plan::circle_radius + 1.5F); }

void VenueBuilder::door(float opening) {
    constexpr float half = thickness / 2;
    const float back = venue_plan::door_z - opening / 2;
    const float front = venue_plan::door_z + opening / 2;
    room({-9, -8}, {9, 6});
    wall({-half, -5.4F}, {half, back}); // The gap behind it is the way round.
    wall({-half, front}, {half, 6});
    jamb({0, back}, {0, -1});
    jamb({0, front}, {0, 1});
    door_ = box_over({-0.08F, back}, {0.08F, front}, 0, 1.1F);
    for (const float side : {-1.0F, 1.0F}) {
        planter({side * 9, -8}, {side * 6, -5});
        tree({side * 7.5F, -6.5F}, 0.45F);
    }
}

void VenueBuilder::passage(float opening) {
    constexpr float half = venue_plan::passage_half_length;
    room({-10, -6}, {10, 6});
    planter({-half, -6}, {half, -opening / 2});
    planter({-half, opening / 2}, {half, 6});
    tree({-0.8F, -4.4F}, 0.5F);
    tree({1.1F, -3.6F}, 0.36F);
}

void VenueBuilder::crossing() {
    constexpr float end = venue_plan::street_half_length + 0.5F;
    floor(Vec2(-end), Vec2(end));
    for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)}) {
        planter(corner * venue_plan::street_half_width, corner * end);
        tree(corner * Vec2(10.4F, 10), 0.6F);
        tree(corner * Vec2(7.4F, 11), 0.4F);
    }
}

void VenueBuilder::evacuation(float opening) {
    constexpr float exit_x = 6;
    const Vec2 low(venue_plan::hall.min.x, venue_plan::hall.min.z);
    const Vec2 high(venue_plan::hall.max.x, venue_plan::hall.max.z);
    const float outside = high.y + thickness;
    const float street_end = venue_plan::assembly_z + 1;
    const float inner = exit_x - opening / 2;
    const float outer = exit_x + opening / 2;
    floor(low, {high.x, street_end});
    three_walls(low, high);
    wall({-inner, high.y}, {inner, outside});
    for (const float side : {-1.0F, 1.0F}) {
        wall({side * outer, high.y}, {side * (high.x + thickness), outside});
        jamb({side * inner, high.y + thickness / 2}, {-side, 0});
        jamb({side * outer, high.y + thickness / 2}, {side, 0});
        planter({side * 9.5F, outside}, {side * (high.x + thickness), street_end});
        tree({side * 11.6F, 8.2F}, 0.4F);
    }
    for (const Vec3 pillar : venue_plan::pillars) {
        wall(Vec2(pillar.x, pillar.z) - 0.35F, Vec2(pillar.x, pillar.z) + 0.35F, 2.2F);
    }
    props_.box(box_over({-4, street_end - 2}, {4, street_end}, 0, 0.01F), lawn);
    door_ = box_over({-outer, high.y + 0.12F}, {-inner, outside - 0.12F}, 0, 1.1F);
}

} // namespace

Venue::Venue(const Assets& assets, CrowdScene which, float opening) {
    VenueBuilder builder(assets);
    switch (which) {
    case CrowdScene::meeting: builder.meeting(); break;
    case CrowdScene::circle: builder.circle(); break;
    case CrowdScene::door: builder.door(opening); break;
    case CrowdScene::passage: builder.passage(opening); break;
    case CrowdScene::crossing: builder.crossing(); break;
    case CrowdScene::evacuation: builder.evacuation(opening); break;
    case CrowdScene::level: break;
    }
    builder.finish(*this);
}

BakeSettings Venue::bake_settings() const {
    BakeSettings settings;
    settings.bounds = Aabb{bounds.min, {bounds.max.x, 0.3F, bounds.max.z}}; // Not the tops of the walls.
    if (door) {
        settings.areas = {{door->expanded(settings.body.radius), door_area}};
    }
    return settings;
}

void Venue::draw(const Sketch& sketch, float shut_share) const {
    sketch.model(visual, {}, Style::scenery);
    if (door) {
        // It rises out of the floor, where it is the threshold.
        Aabb leaf = *door;
        leaf.max.y = glm::mix(0.02F, leaf.max.y, glm::smoothstep(0.0F, 1.0F, shut_share));
        sketch.model(sketch.assets().cube, {leaf.center(), no_rotation, leaf.size() / 2.0F}, Style::actor,
                     VenueBuilder::timber);
    }
}

} // namespace pg::app
