#include "app/demos/audit/audit_job.hpp"

#include "app/demos/audit/ground_tiles.hpp"
#include "app/platform/system/host.hpp"
#include "engine/audit/default_start.hpp"

namespace pg::app {
namespace {

std::shared_ptr<const AuditOutcome> run_audit(const Scene& scene, const AuditRequest& request,
                                              Progress* progress = nullptr, const AuditWatcher& watcher = {}) {
    AuditSettings settings = request.settings;
    const ChosenStart start =
        request.chooses_start ? default_start(scene, settings) : ChosenStart{.feet = settings.from};
    if (!start.problem) {
        settings.from = start.feet;
    }
    Audit found = start.problem ? Audit{start.problem} : audit(scene, settings, Workers(), progress, watcher);
    return std::make_shared<const AuditOutcome>(AuditOutcome{std::move(settings), std::move(found)});
}

} // namespace

AuditJob::AuditJob(std::shared_ptr<const Scene> scene, AuditRequest request)
    : scene_(std::move(scene)), request_(std::move(request)),
      work_([level = scene_, asked = request_, mailbox = mailbox_](Progress& progress) {
          return run_audit(*level, asked, &progress, posting_to(*mailbox));
      }) {}

AuditWatcher AuditJob::posting_to(Mailbox& mailbox) {
    return [&mailbox, waiting = std::vector<GroundPatch>(),
            posted = std::size_t{0}](std::span<const GroundPatch> reached) mutable {
        waiting.insert(waiting.end(), reached.begin(), reached.end());
        // Batches grow with the flood, so that a large level takes only a few hundred draw calls.
        if (waiting.size() <= posted / 30) {
            return;
        }
        posted += waiting.size();
        if (const float excess = static_cast<float>(posted) / max_ground_tiles; excess > 1) {
            waiting = coarsened(waiting, cube_to_thin(waiting, 4 * excess)); // More is still to come.
        }
        std::list<SharedVisual> parcel{ground_tiles(std::exchange(waiting, {}))};
        const std::scoped_lock lock(mailbox.mutex);
        mailbox.tiles.splice(mailbox.tiles.end(), parcel);
    };
}

std::shared_ptr<const AuditOutcome> AuditJob::poll() {
    if (!outcome_ && work_.is_done()) {
        outcome_ = work_.take();
    }
    return outcome_;
}

std::shared_ptr<const AuditOutcome> AuditJob::finish() {
    if (!poll()) {
        // A page cannot wait for a task, so it does the work again.
        outcome_ = host::page() != nullptr ? run_audit(*scene_, request_) : work_.take();
    }
    return outcome_;
}

const std::list<SharedVisual>& AuditJob::tiles_so_far() {
    const std::scoped_lock lock(mailbox_->mutex);
    tiles_.splice(tiles_.end(), mailbox_->tiles);
    return tiles_;
}

} // namespace pg::app
