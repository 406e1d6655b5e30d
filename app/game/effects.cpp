#include "app/game/effects.hpp"

#include "engine/motion/orientation.hpp"

namespace pg::app {
namespace {

constexpr float tracer_lifetime = 0.3F;
constexpr float trail_lifetime = 1;
constexpr float tunnelling_lifetime = 2.5F;
constexpr float piece_lifetime = 3.5F;
constexpr std::size_t max_pieces = 36;
constexpr std::size_t max_tracks = 160;
constexpr float track_length = 0.8F;
constexpr std::size_t first_rear_wheel = 2;
constexpr Color dust_color = rgb(0xEFE0C0);

} // namespace

void Effects::burst(Vec3 place, int count, Vec3 velocity, float spread, const Look& look) {
    for (int i = 0; i < count; ++i) {
        const Vec3 scatter = random_.direction() * spread;
        Look own = look;
        own.size *= random_.between(0.6F, 1.2F);
        own.lifetime *= random_.between(0.7F, 1.2F);
        particles_.push_back({place, (velocity + scatter * random_.between(0.4F, 1)) * scale_, own});
    }
}

void Effects::step(GameQueries queries) {
    constexpr float drag = 0.965F;
    for (Particle& particle : particles_) {
        particle.velocity = particle.velocity * drag - world_up * particle.look.pull * gravity * scale_ * step_seconds;
        particle.position += particle.velocity * step_seconds;
        particle.age += step_seconds;
    }
    for (std::vector<Tracer>* lines : {&tracers_, &trails_}) {
        std::ranges::for_each(*lines, [](Tracer& tracer) { tracer.age += step_seconds; });
    }
    if (tunnelling_) {
        tunnelling_->age += step_seconds;
    }
    for (Ball& piece : pieces_) {
        piece.step(queries, step_seconds, gravity * scale_);
    }
    std::erase_if(particles_, [](const Particle& particle) { return particle.age >= particle.look.lifetime; });
    std::erase_if(tracers_, [](const Tracer& tracer) { return tracer.age >= tracer_lifetime; });
    std::erase_if(trails_, [](const Tracer& trail) { return trail.age >= trail_lifetime; });
    std::erase_if(pieces_, [](const Ball& piece) { return piece.age >= piece_lifetime; });
}

void Effects::lay_track(std::size_t wheel, const RayHit& ground) {
    const Vec3 from = track_ends_[wheel].value_or(ground.point);
    const float length = glm::distance(from, ground.point) / scale_;
    track_ends_[wheel] = length < track_length ? from : ground.point;
    if (length >= track_length && length < 2 * track_length) { // A longer jump means that the buggy was teleported.
        tracks_.push_back({(from + ground.point) / 2.0F + ground.normal * 0.05F * scale_,
                           look_at(from, ground.point, ground.normal), Vec3(0.17F, 0.002F, length / 2) * scale_});
    }
    if (tracks_.size() > max_tracks) {
        tracks_.pop_front();
    }
}

void Effects::follow(const Buggy& buggy) {
    const Look dust{faded(dust_color, 0.5F), Style::glass, 0.3F, 0.55F, -0.05F};
    const Look smoke{faded(dust_color, 0.45F), Style::glass, 0.55F, 0.7F, -0.08F};
    const float pace = buggy.ground_speed() / Buggy::top_speed;
    const bool drifts = std::abs(buggy.side_speed) > 3.5F;
    for (std::size_t i = 0; i < buggy.wheels().size(); ++i) {
        const std::optional<RayHit>& ground = buggy.wheels()[i].ground;
        if (!ground || !buggy.is_grounded()) {
            track_ends_[i].reset();
        } else if (buggy.landing_speed() > 3) {
            burst(ground->point, 5, world_up, 0.8F * buggy.landing_speed(), dust);
        } else if (i >= first_rear_wheel) {
            lay_track(i, *ground);
            burst(ground->point, random_.chance(drifts ? 0.6F : 0.5F * pace) ? 1 : 0, world_up * 1.4F, 1.4F,
                  drifts ? smoke : dust);
        }
    }
}

void Effects::shot(const Segment& tracer) {
    const Vec3 ahead = unit_or(tracer.b - tracer.a, world_forward);
    tracers_.push_back({tracer});
    burst(tracer.a, 4, ahead * 7.0F, 4, {rgb(0xFFF3C4), Style::glow, 0.34F, 0.09F, 0});
    burst(tracer.a, 6, ahead * 13.0F, 8, {rgb(0xFFA52E), Style::glow, 0.2F, 0.11F, 0});
    sparks(tracer.b, 10);
}

void Effects::trail(const Segment& leg) {
    if (glm::distance(leg.a, leg.b) > scale_) {
        trails_.push_back({leg});
    }
}

void Effects::mark_tunnelling(Vec3 place) {
    if (!tunnelling_ || tunnelling_->age > 0.4F) { // Of the surfaces that one ball passes, the first is of interest.
        tunnelling_ = Tracer{{place, place}};
    }
}

void Effects::sparks(Vec3 place, int count) {
    burst(place, count, world_up * 3.0F, 11, {rgb(0xFFC24A), Style::glow, 0.13F, 0.5F, 0.6F});
}

void Effects::throw_piece(const Transform& piece, Vec3 blast) {
    if (pieces_.size() == max_pieces) {
        pieces_.erase(pieces_.begin());
    }
    const Vec3 velocity = unit_or(piece.position - blast, world_up) * 5.0F + world_up * 6.0F + random_.within(2);
    pieces_.push_back({{piece.position, 0.2F * scale_}, velocity * scale_});
}

void Effects::splash(Vec3 place) {
    burst(place, 50, world_up * 13.0F, 8, {rgb(0xF2FAFF), Style::plain, 0.34F, 1.1F, 0.8F});
    burst(place, 40, world_up * 4.0F, 12, {rgb(0xA9DDF0), Style::plain, 0.45F, 0.9F, 0.4F});
}

void Effects::draw(const Sketch& sketch, float interpolation) const {
    const Assets& assets = sketch.assets();
    std::size_t newer = tracks_.size();
    for (const Transform& track : tracks_) {
        const float freshness = 1 - static_cast<float>(newer--) / max_tracks;
        sketch.model(assets.cube, track, Style::glass, faded(rgb(0x2B2114), 0.3F * std::min(2 * freshness, 1.0F)));
    }
    for (const Particle& particle : particles_) {
        // It swells quickly, and shrinks away.
        const float spent = particle.age / particle.look.lifetime;
        const float size = particle.look.size * scale_ * std::min(0.6F + 3 * spent, 1.0F) * (1.01F - squared(spent));
        sketch.model(
            assets.pebble,
            {particle.position - particle.velocity * step_seconds * (1 - interpolation), no_rotation, Vec3(size)},
            particle.look.style, particle.look.color);
    }
    for (const Ball& piece : pieces_) {
        const Quat tumble = glm::angleAxis(30 * std::sqrt(piece.age), glm::normalize(Vec3(1, 0.4F, 0.7F)));
        const float size = scale_ * std::min(1.3F, 3 * (piece_lifetime - piece.age));
        sketch.model(assets.target_child, {piece.center_at(interpolation), tumble, Vec3(size)});
    }
    for (const Tracer& trail : trails_) {
        const Color color = faded(rgb(0xFFB02E), 1 - trail.age / trail_lifetime);
        sketch.line(trail.line.a, trail.line.b, color, 2);
        sketch.dot(trail.line.b, color, 6);
    }
    if (tunnelling_ && tunnelling_->age < tunnelling_lifetime) {
        sketch.knob(tunnelling_->line.a, colors::fault, 14);
        sketch.label(tunnelling_->line.a, "The ball went through", colors::fault);
    }
    for (const Tracer& tracer : tracers_) {
        const float glow = 1 - tracer.age / tracer_lifetime;
        sketch.line(tracer.line.a, tracer.line.b, faded(rgb(0xFF9A2E), 0.6F * glow), 8);
        sketch.line(tracer.line.a, tracer.line.b, faded(rgb(0xFFF6C8), glow), 3);
    }
}

} // namespace pg::app
