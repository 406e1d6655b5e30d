#include "app/world/scenery.hpp"

#include "app/text/format.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace pg::app {
namespace {

constexpr int ranks = 256;

/// Ranks by size on screen: 0 fills the view, and the last rank is tiny or behind the camera.
std::uint8_t rank_by_size(const Sphere& sphere, Vec3 eye, Vec3 forward) {
    const Vec3 offset = sphere.center - eye;
    const float distance_squared = length_squared(offset);
    const float ahead = glm::dot(offset, forward) + 2 * sphere.radius;
    if (ahead < 0 || squared(ahead) < 0.3F * distance_squared || sphere.radius == 0) {
        return ranks - 1;
    }
    return static_cast<std::uint8_t>(
        std::min(8 * std::log2(1 + distance_squared / squared(sphere.radius)), ranks - 2.0F));
}

} // namespace

Scenery::Scenery(const Level& level) : is_model_(level.is_model()) {
    std::vector<bool> is_hidden(level.geometry.visuals.size(), !level.objects.empty());
    for (const LevelObject& object : level.objects) {
        is_hidden[object.body] = is_hidden[object.body] && object.hidden;
    }
    geometry_.gather(level.geometry, is_hidden);
    art_.gather(level.art, std::vector<bool>(level.art.visuals.size()));
}

void Scenery::draw(Sketch sketch, std::size_t max_triangles) const {
    DrawList& list = sketch.list();
    list.clear_air = is_model_;
    if (!list.shows_art || art_.meshes.empty()) {
        geometry_.draw(sketch, max_triangles);
        return;
    }
    art_.draw(sketch, max_triangles);
    const std::size_t first = list.batches.size();
    geometry_.draw(sketch, max_triangles);
    for (Batch& batch : std::span(list.batches).subspan(first)) {
        batch.style = Style::overlaid;
    }
}

void Scenery::Batches::gather(const VisibleScene& scene, const std::vector<bool>& is_hidden) {
    std::unordered_map<const Visual*, std::size_t> places;
    for (BodyId id = 0; id < is_hidden.size(); ++id) {
        const SharedVisual& visual = scene.visuals[id];
        if (visual && !is_hidden[id]) {
            const auto [place, is_new] = places.try_emplace(visual.get(), meshes.size());
            Copies& copies = is_new ? meshes.emplace_back(Copies{{visual, Style::scenery}}) : meshes[place->second];
            const Transform& transform = scene.description[id].transform;
            const Aabb& box = boxes.emplace_back(culling_box(*visual, transform));
            copies.batch.instances.push_back({transform});
            copies.spheres.push_back({box.center(), glm::length(box.size()) / 2});
        }
    }
    for (const Copies& copies : meshes) {
        repeated_triangles += copies.are_many() ? copies.spheres.size() * copies.triangles_each() : 0;
    }
}

void Scenery::Batches::draw(const Sketch& sketch, std::size_t max_triangles) const {
    DrawList& list = sketch.list();
    const bool thins = repeated_triangles > max_triangles;
    std::vector<std::uint8_t> rank_of;
    std::array<std::size_t, ranks> room{}; // The triangles of each rank, and then how many of them fit.
    const Vec3 forward = list.camera.forward();
    for (const Copies& copies : meshes) {
        for (const Sphere& sphere : thins&& copies.are_many() ? std::span(copies.spheres) : std::span<const Sphere>()) {
            room[rank_of.emplace_back(rank_by_size(sphere, list.camera.position, forward))] += copies.triangles_each();
        }
    }
    for (std::size_t& triangles : room) {
        triangles = std::min(triangles, max_triangles);
        max_triangles -= triangles;
    }

    auto rank = rank_of.begin();
    std::size_t drawn = 0;
    for (const Copies& copies : meshes) {
        if (!thins || !copies.are_many()) {
            list.batches.emplace_back(copies.batch).greyed = sketch.is_greyed();
            continue;
        }
        Batch& batch =
            list.batches.emplace_back(Batch{copies.batch.visual, Style::scenery, sketch.is_greyed(), {}, false});
        for (const Instance& instance : copies.batch.instances) {
            if (std::size_t& left = room[*rank++]; left >= copies.triangles_each()) {
                left -= copies.triangles_each();
                batch.instances.push_back(instance);
            }
        }
        drawn += batch.instances.size();
    }
    if (thins) {
        sketch.caption(fmt::format("The nearest {} of {} copies are drawn. Queries see them all.", grouped(drawn),
                                   grouped(rank_of.size())),
                       colors::muted);
    }
}

} // namespace pg::app
