// The audit demo's input: choosing a finding, playing its proof, taking over, and picking objects.

#include "app/demos/audit/audit.hpp"

namespace pg::app {
namespace {

constexpr float sped_up_rate = 4;
constexpr float seconds_before_next_fall = 1;

} // namespace

void AuditDemo::choose(std::optional<std::size_t> finding) {
    choice_ = finding ? std::to_string(*finding + 1) : "";
    timeline.seek(timeline.size());
    play_choice();
}

void AuditDemo::note_choice() {
    played_choice_ = choice_;
    played_ = chosen();
    played_finding_ = played_ ? std::optional(findings()[*played_]) : std::nullopt;
}

void AuditDemo::play_choice() {
    note_choice();
    playtest_.reset();
    if (played_finding_) {
        playtest_.emplace(scene(), played_finding_->proof);
        follow_player();
    } else if (const auto overview = std::exchange(overview_, std::nullopt)) {
        camera = overview->camera;
        cutaway = overview->cutaway;
    }
}

void AuditDemo::walk_from_start() {
    if (const Audit* const audit = shown_audit()) {
        playtest_.emplace(
            scene(), WalkQuery{.feet = audit->start, .agent = auditor_.outcome()->settings.body, .filter = solids()});
        playtest_->steer({});
        follow_player();
    }
}

void AuditDemo::play_again() {
    if (played_finding_) {
        play_choice();
    } else {
        walk_from_start();
    }
}

void AuditDemo::follow_player() {
    picked_.reset();
    if (follows_ && playtest_) {
        if (!overview_) {
            overview_ = FollowCamera::Overview{camera, cutaway};
        }
        follow_camera_.begin(camera, subject_space(), *playtest_);
    }
}

void AuditDemo::step_playtest() {
    if (!playtest_) {
        return;
    }
    playtest_->advance(step_seconds * (is_sped_up_ && !playtest_->is_steered() ? sped_up_rate : 1));
    has_fallen_out_ = has_fallen_out_ || playtest_->state() == Playtest::State::fell_out;
    if (camera.mode == CameraMode::chase) {
        follow_camera_.step(camera);
        if (!is_in_castle()) {
            cutaway = follow_camera_.cutaway_for(*playtest_, camera, world_, cutaway);
        }
    }
    // The other proofs end where the user may want to take over.
    if (played_finding_ && played_finding_->kind == AuditFinding::Kind::fall &&
        playtest_->seconds_since_proved() > seconds_before_next_fall) {
        playtest_.emplace(scene(), played_finding_->proof);
        if (camera.mode == CameraMode::chase) { // The user may have taken the camera away.
            follow_player();
        }
    }
}

void AuditDemo::take_over(const Input& input, const View& view) {
    const Vec3 direction = view.walking_direction(input.movement() - Vec3(input.pad.steer, 0, input.pad.throttle));
    const bool jumps = input.pressed(Key::fire);
    if (direction != Vec3(0) || jumps) {
        timeline.seek(timeline.size());
        if (!playtest_) {
            walk_from_start();
        }
    } else if (!playtest_ || !playtest_->is_steered()) {
        return;
    }
    if (playtest_ && auditor_.last_good()) {
        const AuditSettings& player = auditor_.last_good()->settings;
        playtest_->steer({glm::conjugate(subject_space().rotation) * direction * player.speed,
                          jumps ? std::sqrt(2 * player.body.gravity * player.jump_height) : 0,
                          input.held(Key::modifier)});
    }
}

std::optional<RayHit> AuditDemo::hit_along(const Ray& ray, const QueryFilter& filter) const {
    const Transform space = subject_space();
    const Scene& level = is_in_castle() ? *castle_.scene() : world_.level_scene();
    return level.raycast(ray_into(space, ray), filter.in(level));
}

void AuditDemo::click(const Input& input, const View& view) {
    hovered_pin_.reset();
    if (!input.cursor_in_scene || handles_.busy() || !view.has_handles || !scene()) {
        return;
    }
    float nearest = std::max(input.grab_radius(), 15.0F) * view.ui_scale;
    for (std::size_t index = 0; index < pins(); ++index) {
        const std::optional<Vec2> at = view.on_screen(subject_space().to_world(pin_head(index)));
        if (at && glm::distance(*at, input.cursor) < nearest) {
            nearest = glm::distance(*at, input.cursor);
            hovered_pin_ = index;
        }
    }
    if (!input.left.pressed) {
        return;
    }
    if (hovered_pin_) {
        choose(hovered_pin_);
        return;
    }
    const std::optional<RayHit> hit = hit_along(view.ray_at(input.cursor));
    const bool is_new = hit && (!picked_ || picked_->name != scene()->name(*hit));
    picked_ = is_new ? std::optional(Picked{scene()->name(*hit), hit->point}) : std::nullopt;
}

void AuditDemo::handle(const Input& input, const View& view) {
    const auto floor = [this](const Ray& ray) {
        const std::optional<RayHit> hit = hit_along(ray, solids());
        return hit ? std::optional(subject_space().to_world(hit->point)) : std::nullopt;
    };
    handles_.begin(input, view, subject_space());
    const bool is_choosing_start = !options_.from && !auditor_.last_good() && auditor_.job() != nullptr;
    if (Vec3 from = start(); !playtest_ && !is_choosing_start && handles_.on_surface(from, floor, "Start")) {
        options_.from = from;
    }
    click(input, view);
    if (input.pressed(Key::escape)) {
        picked_.reset();
        choose(std::nullopt);
    } else if (input.pressed(Key::respawn) && playtest_) {
        play_again();
    }
    take_over(input, view);
}

TouchControls AuditDemo::touch_controls() const {
    if (!playtest_) {
        return {};
    }
    return {TouchControls::Stick::walks,
            {{"Jump", Key::fire}, {"Crouch", Key::modifier}, {"Again", Key::respawn}},
            "The stick takes over from the proof."};
}

} // namespace pg::app
