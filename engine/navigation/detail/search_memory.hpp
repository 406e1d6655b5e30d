#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace pg::detail {

/// An array that is cleared in constant time: a slot counts as empty unless it has the current generation stamp.
template <class T>
class StampedArray {
public:
    void reset(std::size_t size) {
        slots_.resize(std::max(slots_.size(), size));
        if (++stamp_ == 0) {
            std::ranges::fill(slots_, Slot{});
            stamp_ = 1;
        }
    }

    [[nodiscard]] bool has(std::size_t index) const { return slots_[index].stamp == stamp_; }

    /// An empty slot is first set to a default `T`.
    T& operator[](std::size_t index) {
        if (!has(index)) {
            slots_[index] = {stamp_, {}};
        }
        return slots_[index].value;
    }

private:
    struct Slot {
        std::uint32_t stamp = 0;
        T value{};
    };

    std::vector<Slot> slots_;
    std::uint32_t stamp_ = 0;
};

/// A cost and an item, in the order of an open list: the lowest cost first, and of equal costs the highest item.
template <class Cost, class Item>
class HeapKey {
public:
    HeapKey(Cost cost, Item item) : cost_(cost), item_(item) {}

    [[nodiscard]] Cost cost() const { return cost_; }
    [[nodiscard]] Item item() const { return item_; }
    bool operator<(const HeapKey& other) const {
        return cost_ != other.cost_ ? cost_ < other.cost_ : item_ > other.item_;
    }

private:
    Cost cost_;
    Item item_;
};

/// The same in one integer, since floats that are not negative are in the order of their bits.
template <>
class HeapKey<float, std::uint32_t> {
public:
    HeapKey(float cost, std::uint32_t item) : bits_(std::uint64_t{std::bit_cast<std::uint32_t>(cost)} << 32U | ~item) {}

    [[nodiscard]] float cost() const { return std::bit_cast<float>(static_cast<std::uint32_t>(bits_ >> 32U)); }
    [[nodiscard]] std::uint32_t item() const { return ~static_cast<std::uint32_t>(bits_); }
    bool operator<(const HeapKey& other) const { return bits_ < other.bits_; }

private:
    std::uint64_t bits_;
};

/// An open list as a binary heap, in the order of `HeapKey`. No cost may be negative.
template <class Cost, class Item = std::uint32_t>
class MinHeap {
public:
    struct Entry {
        Cost cost = 0;
        Item item = 0;
    };

    void reserve(std::size_t count) { heap_.reserve(count); }
    void clear() { heap_.clear(); }
    [[nodiscard]] bool empty() const { return heap_.empty(); }
    [[nodiscard]] Entry top() const { return {heap_.front().cost(), heap_.front().item()}; }

    void push(Cost cost, Item item) {
        heap_.emplace_back(cost, item);
        sift_up(heap_.size() - 1, heap_.back());
    }

    /// Unlike `std::pop_heap`, it chooses each child by arithmetic: a branch there is mispredicted half the time.
    Entry pop() {
        const Entry least = top();
        const std::size_t last = heap_.size() - 1;
        std::size_t hole = 0;
        for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
            child += static_cast<std::size_t>(heap_[child + 1] < heap_[child]);
            heap_[hole] = heap_[child];
            hole = child;
        }
        sift_up(hole, heap_.back());
        heap_.pop_back();
        return least;
    }

private:
    using Key = HeapKey<Cost, Item>;

    void sift_up(std::size_t hole, Key key) {
        for (; hole > 0 && key < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2) {
            heap_[hole] = heap_[(hole - 1) / 2];
        }
        heap_[hole] = key;
    }

    std::vector<Key> heap_;
};

} // namespace pg::detail
