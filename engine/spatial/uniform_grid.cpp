#include "engine/spatial/uniform_grid.hpp"

#include "engine/spatial/detail/object_tests.hpp"
#include "engine/spatial/detail/sampling.hpp"

#include <numeric>

namespace pg {
namespace {

/// An object more than this many cells long is oversized. The others touch at most 64 cells.
constexpr double max_length_in_cells = 3;
constexpr std::size_t max_oversized = 128;
constexpr double max_cell_index = 1 << 29;
constexpr std::size_t buckets_per_object = 16;

double longest_side(const Aabb& box) { return max_abs(DVec3(box.max) - DVec3(box.min)); }

std::size_t cells_in(glm::ivec3 size) { return static_cast<std::size_t>(size.x) * size.y * size.z; }

/// Where most of the boxes are, ignoring outliers: twice the extent of nearly all their minimum corners.
Aabb bulk_of(std::span<const Aabb> boxes) {
    std::size_t tried = 0;
    const std::vector<Aabb> sample = detail::sample_of(boxes, tried);
    std::vector<float> lows(sample.size());
    Aabb bulk;
    for (int axis = 0; axis < 3 && !sample.empty(); ++axis) {
        std::ranges::transform(sample, lows.begin(), [axis](const Aabb& box) { return box.min[axis]; });
        const double first = detail::nth_smallest(lows, lows.size() / 32);
        const double last = detail::nth_smallest(lows, lows.size() - 1 - lows.size() / 32);
        bulk.min[axis] = static_cast<float>(first - (last - first) / 2);
        bulk.max[axis] = static_cast<float>(last + (last - first) / 2);
    }
    return bulk;
}

int next_prime(int number) {
    for (int divisor = 2; divisor * divisor <= number; ++divisor) {
        if (number % divisor == 0) {
            return next_prime(number + 1);
        }
    }
    return number;
}

} // namespace

UniformGrid::Cell UniformGrid::cell_of(Vec3 point) const {
    return glm::floor(glm::clamp(DVec3(point) / cell_size_, -max_cell_index, max_cell_index));
}

Aabb UniformGrid::bounds_of(Cell cell) const { return {DVec3(cell) * cell_size_, DVec3(cell + 1) * cell_size_}; }

std::uint32_t UniformGrid::bucket_of(Cell cell) const {
    const Cell wrapped = (cell + static_cast<int>(max_cell_index)) % table_size_;
    return static_cast<std::uint32_t>((wrapped.z * table_size_.y + wrapped.y) * table_size_.x + wrapped.x);
}

std::span<const UniformGrid::Entry> UniformGrid::entries_in(std::uint32_t bucket) const {
    return std::span(entries_).subspan(starts_[bucket], starts_[bucket + 1] - starts_[bucket]);
}

bool UniformGrid::is_oversized(const Aabb& box) const { return longest_side(box) > max_length_in_cells * cell_size_; }

void UniformGrid::for_each_bucket(const Aabb& box, auto visit) const {
    const Cell low = cell_of(box.min);
    const Cell high = glm::min(cell_of(box.max), low + table_size_ - 1);
    for (Cell cell = low; cell.z <= high.z; ++cell.z) {
        for (cell.y = low.y; cell.y <= high.y; ++cell.y) {
            for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
                visit(cell, bucket_of(cell));
            }
        }
    }
}

bool UniformGrid::owns_overlap(std::uint32_t bucket, const Aabb& a, const Aabb& b) const {
    return bucket_of(cell_of(glm::max(a.min, b.min))) == bucket;
}

void UniformGrid::choose_cells(std::span<const Aabb> boxes) {
    std::vector<double> sides;
    Aabb everything;
    for (const Aabb& box : boxes) {
        if (!box.empty()) {
            sides.push_back(longest_side(box));
            everything.add(box);
        }
    }
    table_size_ = Cell(1);
    if (sides.empty()) {
        return;
    }

    const Aabb bulk = bulk_of(boxes).clipped(everything);
    cell_size_ = wanted_cell_size_ > 0 && std::isfinite(wanted_cell_size_)
                     ? wanted_cell_size_
                     : 2 * detail::nth_smallest(sides, sides.size() / 2);
    if (cell_size_ == 0) { // Most boxes are points. Any size is correct; this one spreads them over the table.
        const double side = longest_side(!bulk.empty() && longest_side(bulk) > 0 ? bulk : everything);
        cell_size_ = side > 0 ? side / static_cast<double>(sides.size()) : 1;
    }
    const double must_fit =
        sides.size() > max_oversized ? detail::nth_smallest(sides, sides.size() - max_oversized - 1) : 0;
    while (must_fit > max_length_in_cells * cell_size_) {
        cell_size_ *= 2;
    }

    // Grow the table's sides in turn, and none beyond the scene, so that a flat scene gets a flat table.
    const Cell spread = cell_of(everything.max) - cell_of(everything.min) + 1;
    const std::size_t max_buckets = std::min<std::size_t>(sides.size() * buckets_per_object, std::size_t{1} << 26U);
    if (const DVec3 cells = spread; cells.x * cells.y * cells.z <= static_cast<double>(max_buckets)) {
        table_size_ = spread; // Nothing has to wrap.
    }
    const auto grow_towards = [&](Cell wanted) {
        for (bool grew = true; grew;) {
            grew = false;
            for (int axis = 0; axis < 3; ++axis) {
                Cell larger = table_size_;
                larger[axis] = next_prime(2 * larger[axis]);
                if (table_size_[axis] < wanted[axis] && cells_in(larger) <= max_buckets) {
                    table_size_ = larger;
                    grew = true;
                }
            }
        }
    };
    grow_towards(glm::min(spread, 8));
    grow_towards(cell_of(bulk.max) - cell_of(bulk.min) + 1);
    grow_towards(spread);
}

void UniformGrid::build(std::span<const Aabb> boxes, Trace* trace) {
    choose_cells(boxes);
    ordinary_.clear();
    oversized_.clear();
    for (ObjectId id = 0; id < boxes.size(); ++id) {
        if (!boxes[id].empty()) {
            (is_oversized(boxes[id]) ? oversized_ : ordinary_).push_back({boxes[id], id});
        }
    }
    starts_.assign(cells_in(table_size_) + 1, 0);
    for (const Entry& entry : ordinary_) {
        for_each_bucket(entry.box, [&](Cell /*cell*/, std::uint32_t bucket) { ++starts_[bucket]; });
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(starts_.back());
    for (const Entry& entry : ordinary_) {
        for_each_bucket(entry.box, [&](Cell /*cell*/, std::uint32_t bucket) { entries_[--starts_[bucket]] = entry; });
    }
    if (trace != nullptr) {
        record_cells(*trace);
    }
}

void UniformGrid::record_cells(Trace& trace) const {
    std::vector<bool> recorded(starts_.size());
    for (const Entry& entry : ordinary_) {
        for_each_bucket(entry.box, [&](Cell cell, std::uint32_t bucket) {
            if (!recorded[bucket]) {
                recorded[bucket] = true;
                trace.record(TreeEvent{TreeEvent::Kind::node_built, bucket, bounds_of(cell), 0,
                                       static_cast<float>(entries_in(bucket).size())});
            }
        });
    }
}

Counters UniformGrid::search_pairs(std::vector<ObjectPair>& pairs, auto& trace) const {
    detail::QueryResults found(pairs, trace);
    for (std::uint32_t bucket = 0; bucket + 1 < starts_.size(); ++bucket) {
        const std::span<const Entry> entries = entries_in(bucket);
        for (std::size_t i = 0; i + 1 < entries.size(); ++i) {
            const Entry& a = entries[i];
            for (const Entry& b : entries.subspan(i + 1)) {
                if (const bool touching = overlaps(a.box, b.box); !touching || owns_overlap(bucket, a.box, b.box)) {
                    found.pair(touching, a.id, b.id, bucket);
                }
            }
        }
    }
    for (std::size_t i = 0; i < oversized_.size(); ++i) {
        for (const std::span<const Entry> others : {std::span(oversized_).subspan(i + 1), std::span(ordinary_)}) {
            for (const Entry& other : others) {
                found.pair(overlaps(oversized_[i].box, other.box), oversized_[i].id, other.id);
            }
        }
    }
    return found.counters;
}

Counters UniformGrid::search_region(const Aabb& region, std::vector<ObjectId>& objects, auto& trace) const {
    detail::QueryResults found(objects, trace);
    if (region.empty()) {
        return found.counters;
    }
    for_each_bucket(region, [&](Cell cell, std::uint32_t bucket) {
        found.node(true, bucket, bounds_of(cell), 0);
        for (const Entry& entry : entries_in(bucket)) {
            if (const bool touching = overlaps(region, entry.box);
                !touching || owns_overlap(bucket, region, entry.box)) {
                found.object(touching, entry.id, entry.box);
            }
        }
    });
    for (const Entry& entry : oversized_) {
        found.object(overlaps(region, entry.box), entry.id, entry.box);
    }
    return found.counters;
}

Counters UniformGrid::query_pairs(std::vector<ObjectPair>& pairs, Trace* trace) const {
    return detail::with_recorder(trace, [&](auto& recorder) { return search_pairs(pairs, recorder); });
}

Counters UniformGrid::query_region(const Aabb& region, std::vector<ObjectId>& objects, Trace* trace) const {
    return detail::with_recorder(trace, [&](auto& recorder) { return search_region(region, objects, recorder); });
}

} // namespace pg
