#pragma once

#include "app/platform/system/background.hpp"
#include "engine/bake/path_finder.hpp"

namespace pg::app {

/// Builds a `PathFinder`, in the background if that is slow. Destroying the job cancels the bake.
class BakeJob {
public:
    /// A bake of up to `max_blocking_cells` cells is finished before this returns, so that the same
    /// settings give the same frames.
    BakeJob(std::shared_ptr<const Scene> scene, const BakeSettings& settings, const QueryFilter& filter,
            double max_blocking_cells)
        : scene_(std::move(scene)) {
        const auto bake = [this, settings, filter] {
            return std::make_unique<PathFinder>(*scene_, settings, filter, Workers(), &progress_);
        };
        const Filter seen = filter.in(*scene_);
        if (validate(settings, *scene_, seen) || cell_count(settings, *scene_, seen) <= max_blocking_cells) {
            finder_ = bake();
        } else {
            pending_ = in_background(bake);
        }
    }
    BakeJob(const BakeJob&) = delete;
    BakeJob& operator=(const BakeJob&) = delete;
    ~BakeJob() { progress_.cancelled = true; }

    /// Returns whether it has just finished.
    bool poll() {
        const bool is_ready = is_due(pending_);
        if (is_ready) {
            finder_ = pending_.get();
        }
        return is_ready;
    }
    void cancel() { progress_.cancelled = true; }

    /// Null until it has finished.
    [[nodiscard]] PathFinder* finder() const { return finder_.get(); }
    [[nodiscard]] float fraction() const { return progress_.fraction; }

private:
    std::shared_ptr<const Scene> scene_;
    Progress progress_;
    std::unique_ptr<PathFinder> finder_;
    /// Declared last, so that its destructor waits for the bake before the members that it uses are destroyed.
    std::future<std::unique_ptr<PathFinder>> pending_;
};

} // namespace pg::app
