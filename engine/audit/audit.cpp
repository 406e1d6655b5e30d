#include "engine/audit/audit.hpp"

#include "engine/audit/detail/escape_search.hpp"
#include "engine/audit/detail/findings.hpp"
#include "engine/audit/detail/marker_search.hpp"
#include "engine/audit/detail/start.hpp"
#include "engine/audit/detail/traps.hpp"
#include "engine/audit/detail/unreached_ground.hpp"

namespace pg {
namespace detail {
namespace {

/// Explores until nothing is left to try, and returns the ground that is one-way in the end.
OneWayGround explore(Explorer& explorer, UnreachedGround& unreached, EscapeSearch& escapes, MarkerSearch& touches) {
    explorer.flood();
    while (true) {
        unreached.leap_at_all();
        OneWayGround ground(explorer);
        if (explorer.is_full() ||
            !(escapes.leap_back(ground) || escapes.jump_randomly_in_traps(ground) || touches.reach_for_all())) {
            return ground;
        }
    }
}

/// A fault without a proof is not reported, and the audit is then not complete.
void add_finding(std::optional<AuditFinding> finding, Audit& report) {
    report.is_complete = report.is_complete && finding;
    if (finding) {
        report.findings.push_back(std::move(*finding));
    }
}

void add_falls_and_traps(const Explorer& explorer, const Prover& prover, const OneWayGround& ground,
                         const EscapeSearch& escapes, Audit& report) {
    const std::vector<bool> is_out = out_of_bounds(explorer, ground, prover.routes());
    const std::vector<WayOut> ways = ways_out(explorer, prover.routes(), is_out, report.updates);
    for (const WayOut& way : ways) {
        explorer.poll();
        add_finding(fall_finding(explorer, prover, way), report);
    }
    if (explorer.is_full()) {
        return; // There has been no second look, so nothing can be called a trap.
    }
    for (const OneWayGround::Region& trap : traps_in(explorer, ground, is_out, ways)) {
        explorer.poll();
        add_finding(trap_finding(explorer, prover, trap, escapes.effort_in(trap)), report);
    }
}

void add_markers(const Explorer& explorer, const Prover& prover, const MarkerSearch& touches, bool must_reach,
                 Audit& report) {
    for (BodyId id = 0; id < report.markers.size(); ++id) {
        AuditMarker& marker = report.markers[id];
        if (marker.must_reach != must_reach) {
            continue;
        }
        marker.is_touched = explorer.has_touched(id);
        if (marker.is_touched == must_reach || (must_reach && explorer.is_full())) {
            continue;
        }
        explorer.poll();
        std::optional<Prover::Nearest> nearest = prover.prove_nearest(explorer.approaches(id));
        if (!nearest) {
            add_finding(std::nullopt, report);
        } else if (must_reach && nearest->distance == 0) {
            marker.is_touched = true; // The proof has made up the last hair's breadth.
        } else {
            add_finding(marker_finding(explorer, prover.routes(), marker, std::move(*nearest), touches.effort_at(id)),
                        report);
        }
    }
}

void add_ground(const Explorer& explorer, const OneWayGround& ground, UnreachedGround& unreached, Audit& report) {
    using enum GroundPatch::Reach;
    const PlaceGraph& graph = explorer.graph();
    const std::vector<GroundPatch> never_reached = unreached.patches();
    report.ground.reserve(graph.places.size() + never_reached.size());
    for (PlaceId id = 0; id < graph.places.size(); ++id) {
        if (const double area = graph.area_of(id); area > 0) {
            explorer.poll();
            report.area += area;
            report.ground.push_back(patch_of(explorer.field(), graph.places[id]));
            report.ground.back().reach = ground.is_two_way(id) ? two_way : one_way;
        }
    }
    report.ground.insert(report.ground.end(), never_reached.begin(), never_reached.end());
}

Audit run_audit(const Scene& scene, const AuditSettings& settings, Workers workers, Progress* progress,
                const AuditWatcher& watcher) {
    Audit report;
    const Playfield field(scene, settings);
    Pilot pilot(field, settings.from, false, report.updates);
    if (std::optional<Error> problem = settle(field, pilot)) {
        return {std::move(problem)};
    }
    report.start = pilot.feet();

    Explorer explorer(field, settings.max_places, workers, progress, watcher, report);
    explorer.start(pilot);
    UnreachedGround unreached(explorer);
    EscapeSearch escapes(explorer);
    MarkerSearch touches(explorer);
    const OneWayGround ground = explore(explorer, unreached, escapes, touches);
    report.is_complete = !explorer.is_full();
    report.markers = field.markers.list;
    { // The routes are freed before the ground is listed, since both are large.
        const Prover prover(scene, field, explorer.graph(), settings.from, pilot, report.updates);
        add_falls_and_traps(explorer, prover, ground, escapes, report);
        for (const bool must_reach : {false, true}) {
            add_markers(explorer, prover, touches, must_reach, report);
        }
    }
    add_ground(explorer, ground, unreached, report);
    if (progress != nullptr) {
        progress->fraction = 1;
    }
    return report;
}

} // namespace
} // namespace detail

Audit audit(const Scene& scene, const AuditSettings& settings, Workers workers, Progress* progress,
            const AuditWatcher& watcher) {
    if (std::optional<Error> problem = detail::validate_numbers(settings)) {
        return {std::move(problem)};
    }
    try {
        return detail::run_audit(scene, settings, workers, progress, watcher);
    } catch (const detail::AuditCancelled&) {
        return {Error("the audit was cancelled")};
    } catch (const std::bad_alloc&) {
        return {Error("there is not enough memory for the audit")};
    }
}

} // namespace pg
