#pragma once

#include "engine/navigation/detail/search_memory.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

// The open lists of `PathSearch`. An entry is a tile packed into 32 bits. There is no decrease-key: a tile whose cost
// improves is pushed again, and the search skips the stale entry.

namespace pg::detail {

/// A heap's item is an entry, with a rank above it. Of equal keys, the highest rank is popped first.
using RankedHeap = MinHeap<std::uint64_t, std::uint64_t>;
constexpr std::uint64_t ranked(std::uint32_t entry, std::uint32_t rank) { return std::uint64_t{rank} << 32U | entry; }

class FifoList {
public:
    void clear() {
        entries_.clear();
        front_ = 0;
    }
    [[nodiscard]] bool empty() const { return front_ == entries_.size(); }
    void push(std::uint32_t entry, std::uint64_t /*key*/) { entries_.push_back(entry); }
    std::uint32_t pop() { return entries_[front_++]; }

private:
    std::vector<std::uint32_t> entries_;
    std::size_t front_ = 0;
};

/// A binary heap, for keys in any order. Ties go to the newest entry, so the search deepens towards the goal.
class HeapList {
public:
    void clear() {
        heap_.clear();
        pushed_ = 0;
    }
    [[nodiscard]] bool empty() const { return heap_.empty(); }
    void push(std::uint32_t entry, std::uint64_t key) { heap_.push(key, ranked(entry, pushed_++)); }
    std::uint32_t pop() { return static_cast<std::uint32_t>(heap_.pop().item); }

private:
    RankedHeap heap_;
    std::uint32_t pushed_ = 0;
};

/// A circular bucket queue (Dial, "Algorithm 360", 1969), with a stack for each key and a bit set of the buckets in
/// use. Keys must be at least the last one popped, and less than `span` above it. Push and pop take constant time.
class BucketList {
public:
    static constexpr std::uint32_t span = 8192;

    void clear() {
        used_ = {};
        entries_.clear();
        below_.clear();
        free_ = none;
        size_ = 0;
    }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// Call it before the first push, with the key of that push.
    void start_at(std::uint64_t key) { current_ = key % span; }
    /// The last key that was popped, modulo `span`.
    [[nodiscard]] std::size_t last_bucket() const { return current_; }

    void push(std::uint32_t entry, std::uint64_t key) {
        const std::size_t bucket = key % span;
        const std::size_t link = free_ != none ? free_ : add_link();
        free_ = below_[link];
        entries_[link] = entry;
        // The old top of the stack, or `none` if the bucket was empty. A mask avoids an unpredictable branch.
        below_[link] = tops_[bucket] | (static_cast<std::uint32_t>(used_[bucket / 64] >> (bucket % 64) & 1U) - 1);
        tops_[bucket] = static_cast<std::uint32_t>(link);
        used_[bucket / 64] |= std::uint64_t{1} << (bucket % 64);
        ++size_;
    }

    std::uint32_t pop() {
        std::size_t word = current_ / 64;
        std::uint64_t ahead = used_[word] & (~std::uint64_t{0} << (current_ % 64));
        while (ahead == 0) {
            word = (word + 1) % (span / 64);
            ahead = used_[word];
        }
        const std::size_t bucket = word * 64 + static_cast<std::size_t>(std::countr_zero(ahead));
        const std::uint32_t top = tops_[bucket];
        const std::uint32_t below = std::exchange(below_[top], static_cast<std::uint32_t>(free_));
        tops_[bucket] = below;
        used_[word] ^= std::uint64_t{below == none} << (bucket % 64);
        current_ = bucket;
        free_ = top;
        --size_;
        return entries_[top];
    }

private:
    static constexpr std::uint32_t none = 0xFFFF'FFFF;

    std::size_t add_link() {
        entries_.push_back(0);
        below_.push_back(none);
        return below_.size() - 1;
    }

    std::array<std::uint64_t, span / 64> used_{};
    std::vector<std::uint32_t> tops_ = std::vector<std::uint32_t>(span);
    // The stacks and the free list are singly linked. Link i holds `entries_[i]`, and the next link is `below_[i]`.
    std::vector<std::uint32_t> entries_;
    std::vector<std::uint32_t> below_;
    std::size_t free_ = none;
    std::size_t current_ = 0;
    std::size_t size_ = 0;
};

/// A `BucketList` whose keys may rise by any amount, as after a long jump. Keys beyond its span wait in a heap.
class OverflowBucketList {
public:
    void clear() {
        buckets_.clear();
        overflow_.clear();
        pushed_ = 0;
    }
    [[nodiscard]] bool empty() const { return buckets_.empty() && overflow_.empty(); }
    void start_at(std::uint64_t key) {
        buckets_.start_at(key);
        lowest_ = key;
    }

    void push(std::uint32_t entry, std::uint64_t key) {
        if (key - lowest_ < BucketList::span) {
            buckets_.push(entry, key);
        } else {
            overflow_.push(key, ranked(entry, ~pushed_++));
        }
    }

    std::uint32_t pop() {
        if (buckets_.empty()) {
            start_at(overflow_.top().cost);
            refill_buckets();
        }
        const std::uint32_t entry = buckets_.pop();
        lowest_ += (buckets_.last_bucket() - lowest_) % BucketList::span;
        refill_buckets();
        return entry;
    }

private:
    /// Moves the keys that now fit from the heap to the buckets, oldest first, so that ties still go to the newest.
    void refill_buckets() {
        while (!overflow_.empty() && overflow_.top().cost - lowest_ < BucketList::span) {
            const auto [key, item] = overflow_.pop();
            buckets_.push(static_cast<std::uint32_t>(item), key);
        }
    }

    BucketList buckets_;
    RankedHeap overflow_;
    std::uint64_t lowest_ = 0; ///< The key that was popped last.
    std::uint32_t pushed_ = 0;
};

} // namespace pg::detail
