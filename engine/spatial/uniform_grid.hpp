#pragma once

#include "engine/spatial/broad_phase.hpp"

namespace pg {

/// A grid of equal cubic cells, each of which lists the objects that touch it (Ericson, "Real-Time Collision
/// Detection", 2005, section 7.1). `update` refills it with a counting sort.
///
/// It is a spatial hash: cells wrap round a table whose size depends on the number of objects, so distant objects cost
/// no memory. Oversized objects, which span many cells, are kept in a separate list and tested against everything.
class UniformGrid final : public BroadPhase {
public:
    /// `cell_size` is in metres. If it is not positive, the grid uses twice the size of the median object. The size is
    /// doubled until at most 128 objects are oversized.
    explicit UniformGrid(float cell_size = 0) : wanted_cell_size_(cell_size) {}

private:
    void build(std::span<const Aabb> boxes, Trace* trace) override;
    Counters query_pairs(std::vector<ObjectPair>& pairs, Trace* trace) const override;
    Counters query_region(const Aabb& region, std::vector<ObjectId>& objects, Trace* trace) const override;

    using Cell = glm::ivec3;

    struct Entry {
        Aabb box;
        ObjectId id = 0;
    };

    void choose_cells(std::span<const Aabb> boxes);
    void record_cells(Trace& trace) const;
    [[nodiscard]] Cell cell_of(Vec3 point) const;
    [[nodiscard]] Aabb bounds_of(Cell cell) const;
    [[nodiscard]] std::uint32_t bucket_of(Cell cell) const;
    [[nodiscard]] std::span<const Entry> entries_in(std::uint32_t bucket) const;
    [[nodiscard]] bool is_oversized(const Aabb& box) const;
    /// Calls `visit(cell, bucket)` once for each bucket that the box touches.
    void for_each_bucket(const Aabb& box, auto visit) const;
    /// Two boxes may share several buckets. Only the one that holds the minimum corner of their overlap reports them.
    [[nodiscard]] bool owns_overlap(std::uint32_t bucket, const Aabb& a, const Aabb& b) const;
    Counters search_pairs(std::vector<ObjectPair>& pairs, auto& trace) const;
    Counters search_region(const Aabb& region, std::vector<ObjectId>& objects, auto& trace) const;

    float wanted_cell_size_;
    double cell_size_ = 1;
    Cell table_size_{1}; ///< A side that wraps is prime, so that evenly spaced objects do not share one bucket.
    std::vector<std::uint32_t> starts_{0, 0};
    std::vector<Entry> entries_;
    std::vector<Entry> ordinary_;
    std::vector<Entry> oversized_;
};

} // namespace pg
