#include "engine/bake/bake_cache.hpp"

#include "engine/bake/crowd_solver.hpp"
#include "engine/bake/path_finder.hpp"

#include <mutex>

namespace pg {

class BakeCache::Shared {
public:
    PathResult solve(const Scene& scene, const PathQuery& query, Trace* trace) {
        const std::scoped_lock lock(mutex_);
        return finder_for(scene, bake_settings(query), query.filter)->find(query.from, query.to, {query.method}, trace);
    }

    CrowdResult solve(const Scene& scene, const CrowdQuery& query) {
        if (std::optional<Error> problem = validate(query)) {
            return {.problem = std::move(problem)};
        }
        std::unique_lock lock(mutex_);
        const std::shared_ptr<const PathFinder> finder = finder_for(scene, bake_settings(query), query.filter);
        lock.unlock(); // A crowd runs for long, and only reads the bake, which no search changes.
        return run_crowd(scene, finder->bake(), query);
    }

private:
    static constexpr std::size_t max_bakes = 4;

    struct Entry {
        BakeSettings settings;
        QueryFilter filter;
        std::shared_ptr<PathFinder> finder;
    };

    /// Requires the lock.
    std::shared_ptr<PathFinder> finder_for(const Scene& scene, const BakeSettings& settings,
                                           const QueryFilter& filter) {
        const auto known = std::ranges::find_if(
            entries_, [&](const Entry& entry) { return entry.settings == settings && entry.filter == filter; });
        if (known != entries_.end()) {
            entries_.splice(entries_.begin(), entries_, known);
        } else {
            if (entries_.size() == max_bakes) {
                entries_.pop_back();
            }
            entries_.push_front({settings, filter, std::make_shared<PathFinder>(scene, settings, filter)});
        }
        return entries_.front().finder;
    }

    std::mutex mutex_;
    std::list<Entry> entries_; ///< The most recently used comes first.
};

BakeCache::BakeCache() : shared_(std::make_shared<Shared>()) {}

PathQuery::Solver BakeCache::path_solver() const {
    return [shared = shared_](const Scene& scene, const PathQuery& query, Trace* trace) {
        return shared->solve(scene, query, trace);
    };
}

CrowdQuery::Solver BakeCache::crowd_solver() const {
    return [shared = shared_](const Scene& scene, const CrowdQuery& query) { return shared->solve(scene, query); };
}

} // namespace pg
