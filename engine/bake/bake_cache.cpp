#include "engine/bake/bake_cache.hpp"

#include "engine/bake/crowd_solver.hpp"
#include "engine/bake/path_finder.hpp"
#include "engine/navigation/detail/setting_differences.hpp"

#include <mutex>

namespace pg {
namespace {

/// Whether the mesh was baked with the links and the cell size that are wanted.
std::optional<Error> validate_links_and_cells(const BakeSettings& baked, const BakeSettings& wanted) {
    if (wanted.links && !baked.links) {
        return "the navigation mesh was baked without jumps and drops; bake it again with them";
    }
    detail::SettingDifferences differences;
    if (wanted.links && baked.links) {
        differences.compare("a jump height", baked.links->jump_height, wanted.links->jump_height, " m");
        differences.compare("a speed in the air", baked.links->speed, wanted.links->speed, " m/s");
        differences.compare("a highest drop", baked.links->highest_drop, wanted.links->highest_drop, " m");
    }
    if (wanted.cell_size > 0) {
        differences.compare("a cell size", baked.cell_size, with_cell_size(wanted).cell_size, " m");
    }
    return differences.text().empty()
               ? std::nullopt
               : std::optional<Error>("the navigation mesh was baked with " + differences.text());
}

} // namespace

SavedMesh in_place_of_bake(const SavedMesh& saved, const BakeSettings& wanted) {
    SavedMesh used{saved.problem, saved.settings, saved.level_hash};
    if (!wanted.links) {
        used.settings.links.reset();
        used.settings.body.gravity = wanted.body.gravity;
    }
    used.problem = validate(used, {.body = wanted.body});
    if (!used.problem) {
        used.problem = validate_links_and_cells(used.settings, wanted);
    }
    if (used.problem) {
        return used;
    }
    used.mesh = saved.mesh;
    if (saved.settings.links && !wanted.links) {
        used.mesh.set_links({});
    }
    return used;
}

class BakeCache::Shared {
public:
    Shared() = default;
    Shared(SavedMesh saved, std::string file) : saved_(std::move(saved)), file_(std::move(file)) {}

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

    [[nodiscard]] std::shared_ptr<PathFinder> new_finder(const Scene& scene, const BakeSettings& settings,
                                                         const QueryFilter& filter) const {
        if (!saved_) {
            return std::make_shared<PathFinder>(scene, settings, filter);
        }
        auto finder = std::make_shared<PathFinder>(in_place_of_bake(*saved_, settings), scene, filter);
        if (finder->bake().problem()) {
            finder = std::make_shared<PathFinder>(refused(in_place_of_bake(*saved_, settings), scene, filter), scene,
                                                  filter);
        }
        return finder;
    }

    /// The mesh with a fuller `problem` than a `Bake` gives. This hashes the level again.
    [[nodiscard]] SavedMesh refused(SavedMesh used, const Scene& scene, const QueryFilter& filter) const {
        if (!used.problem) {
            used.problem = validate(used, {.level = &scene, .filter = filter.in(scene)});
            if (used.problem && level_hash(scene) == used.level_hash) {
                used.problem = "the navigation mesh is of the whole level, and the query leaves out a part of it";
            }
        }
        if (used.problem) {
            used.problem->file = file_;
        }
        return used;
    }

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
            entries_.push_front({settings, filter, new_finder(scene, settings, filter)});
        }
        return entries_.front().finder;
    }

    std::optional<SavedMesh> saved_;
    std::string file_;
    std::mutex mutex_;
    std::list<Entry> entries_; ///< The most recently used comes first.
};

BakeCache::BakeCache() : shared_(std::make_shared<Shared>()) {}

BakeCache::BakeCache(SavedMesh saved, std::string file)
    : shared_(std::make_shared<Shared>(std::move(saved), std::move(file))) {}

PathQuery::Solver BakeCache::path_solver() const {
    return [shared = shared_](const Scene& scene, const PathQuery& query, Trace* trace) {
        return shared->solve(scene, query, trace);
    };
}

CrowdQuery::Solver BakeCache::crowd_solver() const {
    return [shared = shared_](const Scene& scene, const CrowdQuery& query) { return shared->solve(scene, query); };
}

} // namespace pg
