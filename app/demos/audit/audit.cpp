#include "app/demos/audit/audit.hpp"

#include "app/demos/catalog.hpp"
#include "engine/audit/baseline.hpp"
#include "engine/io/text.hpp"

namespace pg::app {
namespace {

/// What outlasts a reload of the level's file.
struct KeptAudit {
    std::filesystem::path file;
    ImportSettings import;
    AuditOptions options;
    std::shared_ptr<const AuditOutcome> outcome;
    std::string choice;
    std::optional<AuditFinding> chosen;
    std::optional<FollowCamera::Overview> overview;
};

} // namespace

AuditDemo::AuditDemo(const DemoContext& context)
    : Demo(context), view_options_(context.view_options), castle_(context.world.assets()) {
    timeline.steps_per_second = 4;
    reset_place();
}

Settings AuditDemo::settings() {
    Setting place =
        choice("place", "", place_, {{Place::castle, "castle", "Castle"}, {Place::level, "level", "The level"}});
    std::get<Choice>(place.field).write_value = [this](int value) { choose_place(static_cast<Place>(value)); };
    const auto set_choice = [this](std::string_view text) -> Result<void> {
        choice_ = trimmed(text);
        return {};
    };
    Settings all{std::move(place),
                 {"finding", "", Text{[this] { return choice_; }, set_choice}, {}},
                 toggle("follow", "The camera follows the player", follows_),
                 toggle("ground", "Colour the ground", shows_ground_)};
    std::ranges::move(options_.settings(), std::back_inserter(all));
    return all;
}

Transform AuditDemo::subject_space() const {
    // The castle floats, so that it is clear of the level when an overlay brings that into the picture.
    return is_in_castle() ? world_.level().exhibit * Transform{world_up * 4.0F} : Transform{};
}

void AuditDemo::choose_place(Place place) {
    if (std::exchange(place_, place) != place) {
        reset_place();
    }
}

void AuditDemo::reset_place() {
    options_ = {};
    auditor_ = Auditor();
    steps_.reset();
    timeline.clear();
    live_seconds_ = 0;
    flood_age_.reset();
    choice_.clear();
    picked_.reset();
    overview_.reset();
    play_choice();
    const Level& level = world_.level();
    if (is_in_castle()) {
        options_ = {{.reach = {"Coin*"}, .keep_out = {"Treasury"}}, Castle::start};
        orbit_around(subject_space(), {0, 0.8F, -0.2F}, 31, 0, -52);
    } else {
        const Vec3 middle = level.bounds.center();
        orbit_around({}, {middle.x, level.start.y, middle.z}, level.size(), 20, -55);
    }
}

std::any AuditDemo::state_to_keep() const {
    const Level& level = world_.level();
    if (is_in_castle() || level.file.empty()) {
        return {};
    }
    return KeptAudit{level.file,     level.import,    options_, auditor_.last_good(),
                     played_choice_, played_finding_, overview_};
}

void AuditDemo::take_kept_state(const std::any& state) {
    const auto* const earlier = std::any_cast<KeptAudit>(&state);
    if (earlier != nullptr && earlier->file == world_.level().file && earlier->import == world_.level().import) {
        options_ = earlier->options;
        auditor_ = Auditor(earlier->outcome);
        choice_ = played_choice_ = earlier->choice;
        played_finding_ = earlier->chosen;
        overview_ = earlier->overview;
    }
}

const Audit* AuditDemo::shown_audit() const {
    const AuditOutcome* const outcome = auditor_.outcome();
    return outcome != nullptr && !outcome->audit.problem ? &outcome->audit : nullptr;
}

std::span<const AuditFinding> AuditDemo::findings() const {
    const Audit* const audit = shown_audit();
    return audit != nullptr ? std::span<const AuditFinding>(audit->findings) : std::span<const AuditFinding>();
}

std::optional<std::size_t> AuditDemo::chosen() const {
    const std::span<const AuditFinding> all = findings();
    const std::optional<std::int64_t> number = parse_integer(choice_);
    for (std::size_t index = 0; index < all.size() && !choice_.empty(); ++index) {
        if (number ? std::cmp_equal(*number, index + 1) : all[index].text.find(choice_) != std::string::npos) {
            return index;
        }
    }
    return std::nullopt;
}

Vec3 AuditDemo::start() const {
    const std::shared_ptr<const AuditOutcome>& last = auditor_.last_good();
    return options_.from.value_or(last ? last->audit.start : world_.level().start);
}

QueryFilter AuditDemo::solids() const {
    QueryFilter filter;
    if (const Audit* const audit = shown_audit()) {
        std::ranges::transform(audit->markers, std::back_inserter(filter.ignore), &AuditMarker::name);
    }
    return filter;
}

void AuditDemo::step() {
    if (auditor_.job() != nullptr && !auditor_.is_quick()) {
        live_seconds_ += step_seconds;
    }
    if (flood_age_) {
        *flood_age_ += step_seconds;
    }
    if (timeline.at_end()) {
        step_playtest();
    }
}

void AuditDemo::take_outcome(bool is_first) {
    constexpr float seconds_to_notice = 1.5F;
    if (is_first && shown_audit() != nullptr && live_seconds_ < seconds_to_notice) {
        flood_age_ = 0;
    }
    // A number follows its finding into the new audit.
    if (played_finding_ && choice_ == played_choice_ && parse_integer(choice_)) {
        const std::vector<bool> is_same = compare_findings({&*played_finding_, 1}, findings()).is_known;
        choice_.clear();
        for (std::size_t index = 0; index < is_same.size(); ++index) {
            if (is_same[index]) {
                choice_ = std::to_string(index + 1);
            }
        }
        played_choice_ = choice_;
    }
    if (playtest_ && playtest_->is_steered() && shown_audit() != nullptr && choice_ == played_choice_) {
        note_choice();
        playtest_->carry_on(scene(), auditor_.outcome()->settings.body, solids());
    } else {
        play_choice();
    }
}

void AuditDemo::show_steps() {
    steps_.reset();
    if (shown_audit() != nullptr) {
        steps_.emplace(*auditor_.outcome());
    }
    timeline.show(code::level_audit, (steps_ ? steps_->size() : 0) + 1, [this](std::size_t index) {
        return steps_ && index < steps_->size() ? steps_->step(index) : status_step();
    });
}

void AuditDemo::update() {
    if (!is_in_castle() && (!level_ || level_edits_ != world_.level_edits())) {
        level_ = std::make_shared<const Scene>(build_scene(world_.level().geometry.description));
        level_edits_ = world_.level_edits();
    }
    const bool is_first = !auditor_.last_good();
    const std::size_t triangles = is_in_castle() ? 0 : world_.level().extent.triangles;
    const bool has_finished = auditor_.update(
        scene(), options_.request(), view_options_.is_scripted || is_quick_audit(*scene(), options_.asked, triangles));
    show_steps();
    if (has_finished) {
        take_outcome(is_first);
        if (const std::optional<std::size_t> position = std::exchange(position_after_audit_, std::nullopt)) {
            seek(*position);
        }
    } else if (choice_ != played_choice_) {
        play_choice();
    }
    if (flood_age_ >= Flood::spreading_seconds || playtest_ || view_options_.paused || !timeline.at_end() ||
        shown_audit() == nullptr) {
        flood_age_.reset();
    }
    if (!follows_ && overview_) {
        camera.switch_to(CameraMode::orbit);
    }
}

void AuditDemo::seek(std::size_t position) {
    timeline.seek(position);
    flood_age_.reset();
    position_after_audit_ = auditor_.outcome() == nullptr ? std::optional(position) : std::nullopt;
}

extern const DemoInfo audit_demo =
    describe<AuditDemo>({"Your game", "audit", "Audit",
                         "Every place where a player can fall out, get stuck, or not get to, each with a proof."});

} // namespace pg::app
