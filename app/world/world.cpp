#include "app/world/world.hpp"
#include "app/text/format.hpp"

namespace pg::app {
namespace {

std::optional<Vec3> point_hit(const auto& hit) { return hit ? std::optional(hit->point) : std::nullopt; }

} // namespace

World::World(const Assets& assets, Level level) : assets_(assets) { set_level(std::move(level)); }

void World::set_level(Level level) {
    level_ = std::move(level);
    level_scene_ = build_scene(level_.geometry.description);
    scene_ = {};
    visuals_.clear();
}

BodyId World::set_props(const VisibleScene& props, std::size_t first_moving) {
    VisibleScene all = level_.geometry;
    if (!level_.is_island()) {
        for (Body& body : all.description) {
            body.layers = layer::ground;
        }
    }
    if (level_.floor) {
        all.add("the floor", level_.floor);
    }
    const auto first = static_cast<BodyId>(all.visuals.size());
    all.description.insert(all.description.end(), props.description.begin(), props.description.end());
    all.visuals.insert(all.visuals.end(), props.visuals.begin(), props.visuals.end());
    scene_ = build_scene(std::move(all.description));
    visuals_.clear();
    for (BodyId id = 0; id < scene_.id_limit(); ++id) {
        visuals_.push_back(
            {all.visuals[id], id < first + first_moving ? Style::scenery : Style::actor, scene_.body(id).transform});
    }
    apply_objects();
    return first;
}

void World::move_prop(BodyId prop, const Transform& transform, Color tint) {
    visuals_[prop].previous = scene_.body(prop).transform;
    visuals_[prop].tint = tint;
    if (transform != visuals_[prop].previous) {
        scene_.set_transform(prop, transform);
    }
}

void World::apply_objects() {
    // The game collides with every visible object, whatever its layers.
    std::vector<MeshSection> sections;
    for (const LevelObject& object : level_.objects) {
        const Body& body = level_.geometry.description[object.body];
        level_scene_.set_layers(object.body, body.layers);
        if (body.sections.empty()) {
            scene_.set_layers(object.body, object.hidden ? 0 : layer::ground);
        } else {
            sections.emplace_back(body.sections[sections.size()]).layers = object.hidden ? 0 : all_layers;
        }
    }
    if (!sections.empty()) {
        level_scene_.set_sections(0, level_.geometry.description.front().sections);
        scene_.set_sections(0, std::move(sections));
    }
    scenery_ = Scenery(level_);
}

void World::edit_objects(const std::function<void(std::span<LevelObject>)>& edit) {
    edit(level_.objects);
    ++level_edits_;
    level_.apply_edits();
    apply_objects();
}

std::string World::name_of(const Part& part) const {
    if (!scene_.name(part).empty()) {
        return scene_.name(part);
    }
    return level_.floor || level_scene_.id_limit() > 1 ? fmt::format("shape {}", part.body) : "the level";
}

bool World::terrain_is_one_mesh() const {
    return level_.objects.empty() || (level_scene_.id_limit() == 1 && level_scene_.body(0).transform == Transform{});
}

std::optional<Vec3> World::terrain_along(const Ray& ray, Sides sides) const {
    return terrain_is_one_mesh() ? point_hit(level_.ground().raycast(ray, sides))
                                 : point_hit(scene_.raycast(ray, {layer::ground}, sides));
}

World::TerrainProbe World::terrain_snapshot() const {
    if (terrain_is_one_mesh()) {
        return [mesh = level_.shared_ground()](const Ray& ray, Sides sides) {
            return point_hit(mesh->raycast(ray, sides));
        };
    }
    return
        [scene = scene_](const Ray& ray, Sides sides) { return point_hit(scene.raycast(ray, {layer::ground}, sides)); };
}

std::optional<Vec3> World::ground_near(Vec3 point) const {
    for (const Vec3 direction : {-world_up, world_up}) {
        if (const auto hit = scene_.raycast({point, direction}, {layer::ground})) {
            return hit->point;
        }
    }
    return std::nullopt;
}

Vec3 World::ground_at_farthest_target() const {
    const auto distance = [this](const TargetSpot& spot) { return glm::distance(spot.center, level_.start); };
    const Vec3 target = std::ranges::max(level_.targets, {}, distance).center;
    return ground_near(target).value_or(target);
}

Vec3 World::ground_ahead(Vec3 offset) const {
    const Vec3 point =
        Transform{level_.start, glm::angleAxis(level_.start_heading, world_up), Vec3(scale())}.to_world(offset);
    return ground_near(point + world_up * 3.0F * scale()).value_or(point);
}

std::vector<Aabb> World::culling_boxes() const {
    std::vector<Aabb> boxes = scenery_.boxes();
    for (BodyId id = level_scene_.id_limit(); id < visuals_.size(); ++id) {
        if (const Body& body = scene_.body(id); visuals_[id].visual && body.layers != 0) {
            boxes.push_back(culling_box(*visuals_[id].visual, body.transform));
        }
    }
    return boxes;
}

void World::draw(Sketch sketch, float interpolation, LayerMask shown_layers, std::size_t max_repeated_triangles) const {
    sketch.list().world_bounds = level_.bounds;
    sketch.list().world_scale = scale();
    sketch.list().indoors = level_.is_indoors;
    scenery_.draw(sketch, max_repeated_triangles);
    for (BodyId id = level_.floor ? 0 : level_scene_.id_limit(); id < visuals_.size(); ++id) {
        const BodyVisual& shown = visuals_[id];
        if (!shown.visual) {
            Sketch(sketch.list(), assets_, scene_.body(id).transform)
                .solid_shape(scene_.body(id).shape, shape_color); // A query's shapes are never greyed.
        } else if (id >= level_scene_.id_limit() && (scene_.body(id).layers & shown_layers) != 0) {
            sketch.model(shown.visual,
                         shown.style == Style::scenery
                             ? scene_.body(id).transform
                             : interpolate(shown.previous, scene_.body(id).transform, interpolation),
                         shown.style, shown.tint);
        }
    }
    for (const Batch& dressing : level_.dressing) {
        sketch.model(dressing.visual, {}, dressing.style);
    }
}

} // namespace pg::app
