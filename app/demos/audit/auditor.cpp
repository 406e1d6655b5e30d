#include "app/demos/audit/auditor.hpp"

#include "app/platform/system/host.hpp"
#include "engine/audit/baseline.hpp"
#include "engine/survey/extent.hpp"

namespace pg::app {
namespace {

/// A slider that is being dragged changes again before this, and so never waits.
constexpr int updates_for_quick_audit = 15;

} // namespace

bool is_quick_audit(const Scene& scene, const AuditSettings& settings, std::size_t triangles) {
    constexpr std::size_t max_triangles = 20'000;
    constexpr float max_bodies = 2500;
    constexpr float max_air_seconds = 1.5F;
    constexpr float max_speed = 10;
    if (triangles > max_triangles || settings.speed > max_speed ||
        8 * settings.jump_height > squared(max_air_seconds) * settings.body.gravity) {
        return false;
    }
    const Aabb bounds = bounds_of(scene);
    return bounds.size().x * bounds.size().z <= max_bodies * squared(2 * settings.body.radius);
}

bool Auditor::update(const std::shared_ptr<const Scene>& scene, const AuditRequest& request, bool is_quick) {
    if (scene != scene_ || request != request_) {
        const bool is_first = !scene_ && !compared_;
        job_.reset();
        job_ = std::make_unique<AuditJob>(scene, request);
        scene_ = scene;
        request_ = request;
        is_quick_ = is_quick;
        updates_left_ = is_first ? 0 : updates_for_quick_audit;
        if (!is_quick_) {
            outcome_.reset();
        }
    }
    if (!job_) {
        return false;
    }
    const bool is_on_schedule = is_quick_ && host::page() == nullptr;
    const bool is_ready = is_on_schedule ? updates_left_-- == 0 : job_->poll() != nullptr;
    if (is_ready) {
        outcome_ = job_->finish();
        job_.reset();
        compare_with_earlier();
    }
    return is_ready;
}

void Auditor::compare_with_earlier() {
    if (outcome_->audit.problem) {
        news_ = {};
        return;
    }
    const std::shared_ptr<const AuditOutcome> earlier = std::exchange(compared_, outcome_);
    if (!earlier) {
        return;
    }
    const AuditChanges changes = compare_findings(earlier->audit.findings, outcome_->audit.findings);
    AuditNews news{std::exchange(is_edited_, false)};
    for (const std::size_t index : changes.mended) {
        news.closed.push_back(earlier->audit.findings[index]);
    }
    for (std::size_t index = 0; index < changes.is_known.size(); ++index) {
        if (!changes.is_known[index]) {
            news.opened.push_back(index);
        }
    }
    // What has closed is still said while a slider moves on from there.
    if (!news.is_of_edit && !news_.is_of_edit && news.closed.empty() && news.opened.empty()) {
        news.closed = std::move(news_.closed);
    }
    news_ = std::move(news);
}

} // namespace pg::app
