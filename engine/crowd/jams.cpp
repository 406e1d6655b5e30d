#include "engine/crowd/jams.hpp"

#include "engine/core/detail/number_text.hpp"
#include "engine/navigation/detail/disjoint_sets.hpp"

#include <array>

namespace pg {
namespace {

/// What makes a jam: enough agents that each lost `agent_seconds` there, and `total_seconds` among them.
struct JamThreshold {
    double agent_seconds;
    std::uint32_t agents;
    double total_seconds;
};

constexpr JamThreshold jam_at_bottleneck{1, 1, 5};
constexpr JamThreshold jam_in_the_open{3, 3, 10};

/// An agent with a smaller `delay` is only steering round others.
constexpr float crawling_delay = 0.5F;
/// A cell is part of a throng once agents have crawled in it for this long. Others would chain throngs together.
constexpr double throng_cell_seconds = 0.5;

/// A throng is at a link if it queued for this share of its time. It spends the rest shuffling up and giving way.
constexpr double link_queue_share = 0.2;

// In radii of the body.
constexpr float passage_spacing = 5; ///< Bottlenecks this near to each other are one door or passage.
constexpr float throng_spacing = 3;  ///< Slow agents this near to each other are one throng.
/// The opening that is no bottleneck: a bake keeps up to 1.125 from each wall.
constexpr float passing_width = Bottleneck::max_width + 2.25F;

/// Single-linkage clustering: points join if they are within `max_gap` seen from above, and within `max_rise` in
/// height. Returns the cluster of each point. Clusters are numbered from 0 in the order of their first points.
std::vector<std::uint32_t> clusters_by_storey(std::span<const Vec3> points, float max_gap, float max_rise) {
    std::vector<std::uint32_t> by_x(points.size());
    std::iota(by_x.begin(), by_x.end(), 0);
    std::ranges::sort(by_x, {}, [&](std::uint32_t index) { return points[index].x; });
    detail::DisjointSets sets(points.size());
    for (auto first = by_x.begin(); first != by_x.end(); ++first) {
        for (auto other = first + 1; other != by_x.end() && points[*other].x - points[*first].x <= max_gap; ++other) {
            const Vec3 apart = points[*other] - points[*first];
            if (std::abs(apart.y) <= max_rise && length_squared(horizontal(apart)) <= squared(max_gap)) {
                sets.unite(*first, *other);
            }
        }
    }
    std::vector<std::uint32_t> clusters(points.size());
    std::uint32_t count = 0;
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        const std::uint32_t first = sets.find(index);
        clusters[index] = first == index ? count++ : clusters[first];
    }
    return clusters;
}

double total_loss(const std::map<CrowdId, double>& losses) {
    double seconds = 0;
    for (const auto& [id, lost] : losses) {
        seconds += lost;
    }
    return seconds;
}

/// To a decimetre, since the mesh's outline is no nearer to the walls than that.
std::string opening_text(float metres) {
    return detail::metres_text(metres < 0.5F ? metres : std::round(metres * 10) / 10);
}

std::string jam_text(const Jam& jam, float radius, bool is_at_link) {
    const std::string lost = detail::count_text(jam.count) + (jam.count == 1 ? " agent lost " : " agents lost ") +
                             detail::number_text(std::round(jam.seconds)) + (jam.count == 1 ? " s" : " s in all");
    if (jam.width) {
        const float needed = std::ceil(passing_width * radius * 10 - 1e-3F) / 10;
        return lost + " where the way is one body wide. Two could pass if it were " +
               opening_text(needed - *jam.width) + " wider: between walls, " + opening_text(needed) + " in place of " +
               opening_text(*jam.width) + ".";
    }
    if (is_at_link) {
        return lost + " queuing to jump or drop, one at a time. A ramp or stairs would take more.";
    }
    return lost + " in a throng. There is room to pass here, but not for so many at once.";
}

} // namespace

struct JamLog::Tally {
    Losses losses{};
    std::vector<Vec3> places{}; ///< Where the jam may be said to be.
    DVec3 weighted_places{0};   ///< The sum of each place times the seconds lost there.
    double weight = 0;
    double link_seconds = 0;
    std::optional<float> narrowest{};

    void add_losses(const Losses& more) {
        for (const auto& [id, seconds] : more) {
            losses[id] += seconds;
        }
    }

    void add_place(Vec3 place, const Losses& there) {
        const double seconds = total_loss(there);
        add_losses(there);
        places.push_back(place);
        weighted_places += DVec3(place) * seconds;
        weight += seconds;
    }

    [[nodiscard]] std::optional<Jam> jam(float radius) const {
        const JamThreshold& threshold = narrowest ? jam_at_bottleneck : jam_in_the_open;
        Jam found;
        double seconds = 0;
        for (const auto& [id, lost] : losses) {
            if (lost >= threshold.agent_seconds) {
                ++found.count;
                seconds += lost;
            }
        }
        if (found.count < threshold.agents || seconds < threshold.total_seconds) {
            return std::nullopt;
        }
        // The mean itself may be in a wall, where a passage bends.
        const Vec3 mean(weighted_places / weight);
        found.at = std::ranges::min(places, {}, [&](Vec3 place) { return length_squared(place - mean); });
        found.seconds = static_cast<float>(seconds);
        if (narrowest) {
            found.width = *narrowest + 2 * radius;
        }
        found.text = jam_text(found, radius, link_seconds > link_queue_share * weight);
        return found;
    }
};

void JamLog::record(const Crowd& crowd, float seconds) {
    if (!(seconds > 0) || !std::isfinite(seconds)) {
        return;
    }
    body_ = crowd.settings().body;
    update_bottlenecks(crowd.bottlenecks());
    for (const CrowdId id : crowd.agents()) {
        const CrowdState state = crowd.state(id);
        const double lost = double{state.delay} * seconds;
        if (!(lost > 0)) {
            continue;
        }
        Cell& cell = cell_at(state.feet);
        cell.seconds += lost;
        cell.center.y += (state.feet.y - cell.center.y) * static_cast<float>(lost / cell.seconds);
        if (state.bottleneck) {
            cell.queue = current_[*state.bottleneck];
            narrows_[current_[*state.bottleneck]].losses[id] += lost;
        } else if (state.delay > crawling_delay) {
            cell.crawling[id] += lost;
            cell.link_seconds += state.status == CrowdStatus::queuing ? lost : 0;
        }
    }
}

void JamLog::update_bottlenecks(std::span<const Bottleneck> bottlenecks) {
    if (std::ranges::equal(bottlenecks, current_, {}, {},
                           [&](std::uint32_t index) { return narrows_[index].bottleneck; })) {
        return;
    }
    // A rebake renumbers the bottlenecks, so they are known by their ends.
    const auto ends_of = [](const Bottleneck& b) {
        return std::array{b.from.x, b.from.y, b.from.z, b.to.x, b.to.y, b.to.z};
    };
    std::map<std::array<float, 6>, std::uint32_t> known;
    for (std::uint32_t index = 0; index < narrows_.size(); ++index) {
        known.emplace(ends_of(narrows_[index].bottleneck), index);
    }
    current_.clear();
    for (const Bottleneck& bottleneck : bottlenecks) {
        const auto [entry, is_new] = known.emplace(ends_of(bottleneck), static_cast<std::uint32_t>(narrows_.size()));
        if (is_new) {
            narrows_.push_back({bottleneck});
        }
        current_.push_back(entry->second);
    }
}

JamLog::Cell& JamLog::cell_at(Vec3 feet) {
    const Vec3 center = (glm::floor(feet / cell_size) + 0.5F) * cell_size;
    std::vector<Cell>& storeys = cells_[{center.x, center.z}];
    const auto found = std::ranges::find_if(
        storeys, [&](const Cell& cell) { return std::abs(cell.center.y - feet.y) <= body_.height / 2; });
    return found != storeys.end() ? *found : storeys.emplace_back(Cell{{center.x, feet.y, center.z}});
}

std::vector<JamLog::Tally> JamLog::tally_passages(std::vector<std::uint32_t>& tally_of) const {
    std::vector<Vec3> centers;
    centers.reserve(narrows_.size());
    for (const Narrows& narrows : narrows_) {
        centers.push_back(narrows.bottleneck.center());
    }
    tally_of = clusters_by_storey(centers, passage_spacing * body_.radius, 0.9F * body_.height);
    std::vector<Tally> tallies;
    for (std::size_t i = 0; i < narrows_.size(); ++i) {
        Tally& tally = tally_of[i] < tallies.size() ? tallies[tally_of[i]] : tallies.emplace_back();
        tally.add_place(centers[i], narrows_[i].losses);
        tally.narrowest = std::min(tally.narrowest.value_or(infinity), narrows_[i].bottleneck.width());
    }
    return tallies;
}

void JamLog::tally_throngs(std::span<const std::uint32_t> tally_of, std::vector<Tally>& tallies) const {
    std::vector<const Cell*> cells;
    std::vector<Vec3> centers;
    for (const auto& [square, storeys] : cells_) {
        for (const Cell& cell : storeys) {
            if (total_loss(cell.crawling) >= throng_cell_seconds ||
                (cell.queue && cell.seconds >= throng_cell_seconds)) {
                cells.push_back(&cell);
                centers.push_back(cell.center);
            }
        }
    }
    const std::vector<std::uint32_t> throng_of =
        clusters_by_storey(centers, std::max(throng_spacing * body_.radius, 1.5F * cell_size), 0.9F * body_.height);

    struct Throng {
        Tally tally;
        std::optional<std::uint32_t> passage; ///< The worst whose queue is in it.
    };
    std::vector<Throng> throngs;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const Cell& cell = *cells[i];
        Throng& throng = throng_of[i] < throngs.size() ? throngs[throng_of[i]] : throngs.emplace_back();
        throng.tally.add_place(cell.center, cell.crawling);
        throng.tally.link_seconds += cell.link_seconds;
        if (cell.queue &&
            (!throng.passage || tallies[tally_of[*cell.queue]].weight > tallies[*throng.passage].weight)) {
            throng.passage = tally_of[*cell.queue];
        }
    }
    for (Throng& throng : throngs) {
        if (throng.passage && tallies[*throng.passage].weight >= jam_at_bottleneck.total_seconds) {
            tallies[*throng.passage].add_losses(throng.tally.losses);
        } else {
            tallies.push_back(std::move(throng.tally));
        }
    }
}

std::vector<Jam> JamLog::jams() const {
    std::vector<std::uint32_t> tally_of;
    std::vector<Tally> tallies = tally_passages(tally_of);
    tally_throngs(tally_of, tallies);
    std::vector<Jam> found;
    for (const Tally& tally : tallies) {
        if (std::optional<Jam> jam = tally.jam(body_.radius)) {
            found.push_back(std::move(*jam));
        }
    }
    std::ranges::sort(found, {}, [](const Jam& jam) { return std::array{-jam.seconds, jam.at.x, jam.at.y, jam.at.z}; });
    return found;
}

std::vector<HeatCell> JamLog::heat() const {
    std::vector<HeatCell> heat;
    for (const auto& [square, storeys] : cells_) {
        for (const Cell& cell : storeys) {
            heat.push_back({cell.center, static_cast<float>(cell.seconds)});
        }
    }
    return heat;
}

} // namespace pg
