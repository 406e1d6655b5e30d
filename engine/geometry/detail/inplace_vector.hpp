#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace pg::detail {

/// A vector of fixed capacity, like C++26's `std::inplace_vector`. It never allocates, and leaves unused elements
/// uninitialised.
template <class Value, std::size_t Capacity>
class InplaceVector {
    static_assert(std::is_trivially_copyable_v<Value>);

public:
    InplaceVector() {} // NOLINT(modernize-use-equals-default): the default is deleted, because of the union.

    [[nodiscard]] bool full() const { return size_ == Capacity; }
    [[nodiscard]] std::span<const Value> all() const { return {values, size_}; }
    [[nodiscard]] std::span<Value> all() { return {values, size_}; }
    /// It must not be full.
    void push_back(const Value& value) { std::construct_at(values + size_++, value); }
    void emplace_back(const auto&... arguments) { std::construct_at(values + size_++, arguments...); }

private:
    std::size_t size_ = 0;
    union {
        Value values[Capacity]; // NOLINT(*-avoid-c-arrays): each element's life begins on its own.
    };
};

} // namespace pg::detail
