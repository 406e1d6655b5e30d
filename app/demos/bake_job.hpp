#pragma once

#include "app/platform/system/background.hpp"
#include "app/platform/system/host.hpp"
#include "engine/bake/path_finder.hpp"

namespace pg::app {

/// How large a bake of that many triangles may be for the frame to wait for it. It waits longer for a place's first
/// bake than for one that follows a slider.
[[nodiscard]] inline double max_blocking_cells(std::size_t triangles, bool is_first) {
    if (host::page() != nullptr) { // A page has one thread for the bake, and no `--frames` whose pictures must repeat.
        return triangles <= 20'000 ? 5e3 : 0;
    }
    return is_first ? 2.5e5 : 2e4;
}

/// Builds a `PathFinder`, in the background if that is slow. Destroying the job cancels the bake.
class BakeJob {
public:
    /// A bake of up to `max_blocking_cells` cells is finished before this returns, so that the same
    /// settings give the same frames. The scene must not change until the bake has ended, even if it is cancelled.
    BakeJob(std::shared_ptr<const Scene> scene, const BakeSettings& settings, const QueryFilter& filter,
            double max_blocking_cells)
        : scene_(std::move(scene)) {
        const Filter seen = filter.in(*scene_);
        if (validate(settings, *scene_, seen) || cell_count(settings, *scene_, seen) <= max_blocking_cells) {
            finder_ = std::make_unique<PathFinder>(*scene_, settings, filter);
        } else {
            pending_.emplace([baked = scene_, settings, filter](Progress& progress) {
                return std::make_unique<PathFinder>(*baked, settings, filter, Workers(), &progress);
            });
        }
    }

    /// Returns whether it has just finished.
    bool poll() {
        const bool is_ready = pending_ && pending_->is_done();
        if (is_ready) {
            finder_ = pending_->take();
            pending_.reset();
        }
        return is_ready;
    }
    void cancel() {
        if (pending_) {
            pending_->cancel();
        }
    }

    [[nodiscard]] const Scene& scene() const { return *scene_; }
    /// Null until it has finished.
    [[nodiscard]] PathFinder* finder() const { return finder_.get(); }
    [[nodiscard]] float fraction() const { return pending_ ? pending_->fraction() : 1; }

private:
    std::shared_ptr<const Scene> scene_;
    std::unique_ptr<PathFinder> finder_;
    std::optional<Background<std::unique_ptr<PathFinder>>> pending_;
};

} // namespace pg::app
