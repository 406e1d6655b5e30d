#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace pg::detail {

/// An array that is cleared in constant time: a slot counts as empty unless it has the current generation stamp.
template <class T>
class StampedArray {
public:
    void reset(std::size_t size) {
        slots_.resize(std::max(slots_.size(), size));
        ++stamp_;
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
        std::uint64_t stamp = 0;
        T value{};
    };

    std::vector<Slot> slots_;
    std::uint64_t stamp_ = 0;
};

/// An open list as a binary heap. Of items with equal costs, the one with the highest number is popped first.
template <class Cost, class Item = std::uint32_t>
class MinHeap {
public:
    struct Entry {
        Cost cost = 0;
        Item item = 0;

        bool operator>(const Entry& other) const { return cost != other.cost ? cost > other.cost : item < other.item; }
    };

    void reserve(std::size_t count) { heap_.reserve(count); }
    void clear() { heap_.clear(); }
    [[nodiscard]] bool empty() const { return heap_.empty(); }
    [[nodiscard]] const Entry& top() const { return heap_.front(); }

    void push(Cost cost, Item item) {
        heap_.push_back({cost, item});
        std::push_heap(heap_.begin(), heap_.end(), std::greater());
    }

    Entry pop() {
        std::pop_heap(heap_.begin(), heap_.end(), std::greater());
        const Entry least = heap_.back();
        heap_.pop_back();
        return least;
    }

private:
    std::vector<Entry> heap_;
};

} // namespace pg::detail
