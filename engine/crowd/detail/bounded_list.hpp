#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace pg::detail {

/// An array that is allocated once, so that a large one does not spread out the data on either side of it.
template <class T, std::size_t Size>
struct HeapArray : std::vector<T> {
    HeapArray() : std::vector<T>(Size) {}
};

/// A vector with a fixed capacity, so that it never allocates as it fills.
template <class T, std::size_t Capacity, class Storage = std::array<T, Capacity>>
class BoundedList {
public:
    BoundedList() {} // NOLINT(modernize-use-equals-default): so that `{}` does not fill the unused items.

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool is_full() const { return size_ == Capacity; }

    [[nodiscard]] T* begin() { return items_.data(); }
    [[nodiscard]] T* end() { return items_.data() + size_; }
    [[nodiscard]] const T* begin() const { return items_.data(); }
    [[nodiscard]] const T* end() const { return items_.data() + size_; }
    [[nodiscard]] T& operator[](std::size_t index) { return items_[index]; }
    [[nodiscard]] const T& operator[](std::size_t index) const { return items_[index]; }
    [[nodiscard]] T& back() { return items_[size_ - 1]; }
    [[nodiscard]] const T& back() const { return items_[size_ - 1]; }

    /// Does nothing if the list is full.
    void push_back(const T& item) {
        if (!is_full()) {
            items_[size_++] = item;
        }
    }
    void erase(T* item) {
        std::copy(item + 1, end(), item);
        --size_;
    }
    /// Keeps the first `count` items, which it must have.
    void truncate(std::size_t count) { size_ = count; }
    void clear() { size_ = 0; }

private:
    std::size_t size_ = 0;
    Storage items_;
};

template <class T, std::size_t Capacity>
using BoundedHeapList = BoundedList<T, Capacity, HeapArray<T, Capacity>>;

} // namespace pg::detail
