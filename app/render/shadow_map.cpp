#include "app/render/shadow_map.hpp"

#include "engine/motion/orientation.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <utility>

namespace pg::app {
namespace {

/// As in `common.glsl`.
constexpr Vec3 sun_direction{-0.58F, 0.67F, 0.463F};

} // namespace

ShadowMap::Target::Target(int size) {
    glBindTexture(GL_TEXTURE_2D, depth);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, size, size, 0, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl::attach_only_depth(framebuffer, depth);
}

ShadowMap::ShadowMap(const gl::Shaders& shaders)
    : programs_(shaders, "depth.frag"), size_(shaders.high_quality ? 4096 : 2048), scenery_(size_), live_(size_) {}

void ShadowMap::fit_to(const Aabb& bounds) {
    center_ = bounds.center();
    const Mat4 view = view_matrix(Vec3(0), look_along(-sun_direction));
    Aabb seen;
    for (unsigned corner = 0; corner < 8; ++corner) {
        seen.add(Vec3(view * Vec4(bounds.corner(corner) - center_, 1)));
    }
    const float size = max_abs(seen.size());
    seen = seen.expanded(0.01F * size);
    width_ = std::max(seen.size().x, seen.size().y);
    // Deep enough for the ground beyond the bounds, such as the sea, to lie within the map's depth.
    center_to_clip_ = glm::orthoRH_NO(seen.min.x, seen.max.x, seen.min.y, seen.max.y, -4 * size, 4 * size) * view;
}

Mat4 ShadowMap::from_eye(Vec3 eye) const {
    return glm::scale(glm::translate(Mat4(1), Vec3(0.5)), Vec3(0.5)) * glm::translate(center_to_clip_, eye - center_);
}

int ShadowMap::draw(const DrawList& list, Style style, MeshStore& meshes) {
    int calls = 0;
    for (const Shading& shading : shadings_in(list, style)) {
        // Only a cut-out changes the depth.
        const gl::Program& program =
            programs_.get({.is_cut_out = shading.is_cut_out, .has_texture = shading.is_cut_out});
        program.use();
        program.set("eye", center_);
        program.set("eye_to_clip", center_to_clip_);
        gl::cut_above(program, style == Style::scenery ? list.cut_above - center_.y : infinity);
        for (const Batch& batch : list.batches) {
            if (batch.style == style && batch.casts_shadow) {
                calls += meshes.draw(batch, {program, center_to_clip_, center_, shading});
            }
        }
    }
    gl::enable_clip_distance(false);
    return calls;
}

ShadowMap::TileRange ShadowMap::tiles_under(const Sphere& sphere) const {
    const Vec2 middle(center_to_clip_ * Vec4(sphere.center - center_, 1));
    const Mat4 rows = glm::transpose(center_to_clip_);
    const Vec2 reach = Vec2(glm::length(Vec3(rows[0])), glm::length(Vec3(rows[1]))) * sphere.radius;
    const auto tile_at = [](Vec2 clip) {
        return glm::ivec2(glm::clamp((clip + 1.0F) * 0.5F * float{tiles_across}, 0.0F, tiles_across - 1.0F));
    };
    return {tile_at(middle - reach), tile_at(middle + reach)};
}

void ShadowMap::mark_stale(const TileRange& tiles) {
    for (int y = tiles.low.y; y <= tiles.high.y; ++y) {
        std::fill(stale_[y].begin() + tiles.low.x, stale_[y].begin() + tiles.high.x + 1, true);
    }
}

bool ShadowMap::has_stale(const TileRange& tiles) const {
    for (int y = tiles.low.y; y <= tiles.high.y; ++y) {
        if (std::any_of(stale_[y].begin() + tiles.low.x, stale_[y].begin() + tiles.high.x + 1, std::identity())) {
            return true;
        }
    }
    return false;
}

DrawList ShadowMap::actors_to_redraw(const DrawList& list) {
    std::vector<Actor> actors;
    for (const Batch& batch : list.batches) {
        if (batch.style == Style::actor && batch.casts_shadow) {
            for (const Instance& instance : batch.instances) {
                actors.push_back({batch.visual, instance.transform,
                                  tiles_under(bounding_sphere(*batch.visual, instance.transform))});
            }
        }
    }
    const std::vector<Actor> before = std::exchange(actors_, std::move(actors));
    const auto mark_changes = [this](const std::vector<Actor>& these, const std::vector<Actor>& others) {
        for (std::size_t i = 0; i < these.size(); ++i) {
            if (i >= others.size() || these[i] != others[i]) {
                mark_stale(these[i].tiles);
            }
        }
    };
    mark_changes(before, actors_);
    mark_changes(actors_, before);

    DrawList redrawn;
    for (const Actor& actor : actors_) {
        if (has_stale(actor.tiles)) {
            redrawn.instances(actor.visual, Style::actor).push_back({actor.transform});
        }
    }
    return redrawn;
}

void ShadowMap::restore_stale_tiles() {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, scenery_.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, live_.framebuffer);
    const int tile = size_ / tiles_across;
    for (int y = 0; y < tiles_across; ++y) {
        for (int x = 0; x < tiles_across; ++x) {
            const int first = x;
            while (x < tiles_across && stale_[y][x]) {
                stale_[y][x++] = false;
            }
            if (x > first) {
                glBlitFramebuffer(first * tile, y * tile, x * tile, (y + 1) * tile, first * tile, y * tile, x * tile,
                                  (y + 1) * tile, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
            }
        }
    }
}

int ShadowMap::update(const DrawList& list, MeshStore& meshes) {
    Subject subject{list.world_bounds, list.cut_above, list.indoors, {}};
    for (const Batch& batch : list.batches) {
        if (batch.style == Style::scenery && batch.casts_shadow && !batch.instances.empty()) {
            subject.first_instances.emplace_back(batch.visual.get(), batch.instances.front().transform,
                                                 batch.instances.size());
        }
    }
    fit_to(list.world_bounds);
    glViewport(0, 0, size_, size_);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0.6F, 8);

    int calls = 0;
    if (subject != subject_) {
        subject_ = std::move(subject);
        glBindFramebuffer(GL_FRAMEBUFFER, scenery_.framebuffer);
        glClear(GL_DEPTH_BUFFER_BIT);
        calls += list.indoors ? 0 : draw(list, Style::scenery, meshes);
        mark_stale({glm::ivec2(0), glm::ivec2(tiles_across - 1)});
    }
    const DrawList actors = actors_to_redraw(list);
    restore_stale_tiles();
    calls += draw(actors, Style::actor, meshes);
    glDisable(GL_POLYGON_OFFSET_FILL);
    return calls;
}

} // namespace pg::app
