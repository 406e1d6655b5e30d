#include "bench/crowd_scenes.hpp"
#include "bench/harness.hpp"
#include "bench/peers/detour_crowd.hpp"

#include <list>

namespace pg::bench {
namespace {

using Avoidance = DetourTuning::Avoidance;

constexpr std::size_t timed_steps = 300;

/// Our crowd, with the same calls as `DetourCrowd`. It too starts with every path found.
class OurCrowd {
public:
    explicit OurCrowd(const CrowdScene& scene) : planned_(plan(scene)), crowd_(planned_) {}

    void restart() { crowd_ = planned_; }
    void step(float seconds) { crowd_.step(seconds); }
    [[nodiscard]] Vec3 feet(std::size_t index) const { return crowd_.state(crowd_.agents()[index]).feet; }

private:
    static Crowd plan(const CrowdScene& scene) {
        Crowd crowd(scene.mesh);
        for (const CrowdTrip& trip : scene.query.agents) {
            crowd.set_goal(crowd.add(scene.query.agent_for(trip)), trip.to);
        }
        for (const CrowdId id : crowd.agents()) {
            while (crowd.state(id).status == CrowdStatus::planning) {
                crowd.step(0);
            }
        }
        return crowd;
    }

    Crowd planned_;
    Crowd crowd_;
};

struct CrowdOutcome {
    std::size_t arrived = 0; ///< At the end.
    float seconds = 0;       ///< Until all had arrived, or else the scene's limit.
    float overlap = 0;       ///< The deepest of any two agents, in any step.
};

/// Seen from above. It sorts the feet.
float deepest_overlap(std::vector<Vec3>& feet, float radius) {
    std::ranges::sort(feet, {}, [](Vec3 point) { return point.x; });
    float nearest = 2 * radius;
    for (auto first = feet.begin(); first != feet.end(); ++first) {
        for (auto other = first + 1; other != feet.end() && other->x - first->x < nearest; ++other) {
            nearest = std::min(nearest, glm::length(horizontal(*other - *first)));
        }
    }
    return 2 * radius - nearest;
}

CrowdOutcome outcome_of(auto&& crowd, const CrowdQuery& query) {
    CrowdOutcome outcome;
    std::vector<Vec3> feet(query.agents.size());
    for (int step = 1; step <= query.steps() && outcome.arrived < feet.size(); ++step) {
        crowd.step(1 / query.rate);
        outcome.arrived = 0;
        for (std::size_t i = 0; i < feet.size(); ++i) {
            feet[i] = crowd.feet(i);
            outcome.arrived += glm::distance(feet[i], query.agents[i].to) <= CrowdQuery::arrival_radius ? 1 : 0;
        }
        outcome.seconds = static_cast<float>(step) / query.rate;
        outcome.overlap = std::max(outcome.overlap, deepest_overlap(feet, query.body.radius));
    }
    return outcome;
}

Work timed_run(auto& crowd, const CrowdQuery& query, std::size_t steps) {
    return [&crowd, steps, seconds = 1 / query.rate] {
        crowd.restart();
        repeated(steps, [&] { crowd.step(seconds); })();
    };
}

/// The town of 1,000 agents, or of 90 at about the same density.
CrowdScene usual_town(bool is_small) { return is_small ? town_crossing(3, 90) : town_crossing(10, 1000); }

/// DetourCrowd's cheapest settings that still avoid: the fewest samples, and no flag but that for avoidance.
constexpr DetourTuning cheapest_avoidance{Avoidance::low, 0, 3, false};

std::vector<DetourTuning> tunings(const Harness& harness) {
    if (harness.quick) {
        return {cheapest_avoidance, {Avoidance::high, 2, 12}};
    }
    std::vector<DetourTuning> all;
    for (const Avoidance avoidance :
         {Avoidance::none, Avoidance::low, Avoidance::medium, Avoidance::good, Avoidance::high}) {
        for (const float separation : {0.0F, 0.5F, 2.0F, 8.0F}) {
            for (const float range : {3.0F, 6.0F, 12.0F}) {
                all.insert(all.end(), {{avoidance, separation, range, false}, {avoidance, separation, range, true}});
            }
        }
    }
    return all;
}

struct TuningSearch {
    DetourTuning best;     ///< The most agents arrive with it. Among such settings, it has the least overlap.
    std::string successes; ///< With how many of the settings all arrive.
};

TuningSearch search_tunings(const Harness& harness, const CrowdScene& scene) {
    test::Detour detour(scene.mesh, CrowdScene::baked_with());
    const std::vector<DetourTuning> all = tunings(harness);
    std::vector<std::pair<std::size_t, float>> faults;
    for (const DetourTuning& tuning : all) {
        const CrowdOutcome outcome = outcome_of(DetourCrowd(detour, scene.query, tuning), scene.query);
        faults.emplace_back(scene.query.agents.size() - outcome.arrived, outcome.overlap);
    }
    return {all[static_cast<std::size_t>(std::ranges::min_element(faults) - faults.begin())],
            fmt::format("{} of {}", std::ranges::count_if(faults, [](auto fault) { return fault.first == 0; }),
                        all.size())};
}

void print_outcome(const CrowdScene& scene, std::string_view crowd, const CrowdOutcome& outcome,
                   std::string_view successes = {}) {
    fmt::print("| {} | {} | {} of {} | {:.0f} | {:.1f} | {} |\n", scene.name, crowd, outcome.arrived,
               scene.query.agents.size(), outcome.seconds, 100 * outcome.overlap, successes);
    std::fflush(stdout);
}

void print_detour_outcome(const CrowdScene& scene, const DetourTuning& tuning, std::string_view successes = {}) {
    test::Detour detour(scene.mesh, CrowdScene::baked_with());
    print_outcome(scene, "Detour: " + tuning.name(), outcome_of(DetourCrowd(detour, scene.query, tuning), scene.query),
                  successes);
}

} // namespace

void crowds(Harness& harness) {
    const CrowdScene town = usual_town(harness.quick);
    test::Detour detour(town.mesh, CrowdScene::baked_with());
    OurCrowd ours(town);
    std::list<DetourCrowd> peers;
    std::vector<Setting> theirs;
    for (const DetourTuning& tuning :
         {cheapest_avoidance, DetourTuning{Avoidance::low, 0, 3, true}, DetourTuning{Avoidance::low, 0, 6, false}}) {
        theirs.push_back(
            {timed_run(peers.emplace_back(detour, town.query, tuning), town.query, timed_steps), tuning.name()});
    }
    const Work our_run = timed_run(ours, town.query, timed_steps);

    // Two crowds never take the same steps, but neither may save time by standing still.
    const auto require_walking = [&](auto& crowd, const Work& run) {
        run();
        const float half_way = town.query.speed * timed_steps / town.query.rate / 2;
        std::size_t walked = 0;
        for (std::size_t i = 0; i < town.query.agents.size(); ++i) {
            walked += glm::distance(crowd.feet(i), town.query.agents[i].from) > half_way ? 1 : 0;
        }
        Harness::require_agreement("crowd", walked, town.query.agents.size(), 0.9);
    };
    require_walking(ours, our_run);
    auto setting = theirs.begin();
    for (DetourCrowd& peer : peers) {
        require_walking(peer, setting++->work);
    }
    harness.run({"crowd", "town", "detour_crowd", timed_steps, our_run, theirs,
                 fmt::format("{} agents", town.query.agents.size())});
}

void crowd_arrivals(Harness& harness) {
    std::vector<CrowdScene> scenes = tight_scenes();
    scenes.push_back(usual_town(true));
    TuningSearch search;
    for (const CrowdScene& scene : scenes) {
        print_outcome(scene, "Ours", outcome_of(OurCrowd(scene), scene.query));
        search = search_tunings(harness, scene);
        print_detour_outcome(scene, search.best, search.successes);
    }
    if (!harness.quick) {
        // A search in the large town would take too long, so it gets the best settings of the small one.
        const CrowdScene town = usual_town(false);
        print_outcome(town, "Ours", outcome_of(OurCrowd(town), town.query));
        print_detour_outcome(town, search.best);
        print_detour_outcome(town, cheapest_avoidance);
    }
}

void crowd_growth(Harness& harness) {
    const std::array towns{usual_town(harness.quick),
                           harness.quick ? town_crossing(10, 900) : town_crossing(32, 10'000)};
    std::list<OurCrowd> crowds;
    std::vector<Work> runs;
    std::vector<double> planning_seconds;
    for (const CrowdScene& town : towns) {
        planning_seconds.push_back(seconds_for([&] { crowds.emplace_back(town); }));
        runs.push_back(timed_run(crowds.back(), town.query, timed_steps));
    }
    const std::vector<double> seconds = harness.medians(runs);
    for (std::size_t i = 0; i < towns.size(); ++i) {
        fmt::print("| {} | {} | {} | {:.0f} | {:.2f} | {:.1f} |\n", towns[i].name, towns[i].query.agents.size(),
                   towns[i].mesh.size(), 1e3 * planning_seconds[i], 1e3 * seconds[i] / timed_steps,
                   seconds[i] / seconds[0]);
    }
}

} // namespace pg::bench
