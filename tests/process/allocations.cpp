#include "tests/process/allocations.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace {
std::atomic<std::size_t> allocations = 0;
} // namespace

std::size_t pg::test::allocation_count() { return allocations; }

void* operator new(std::size_t bytes) {
    ++allocations;
    void* const memory = std::malloc(std::max<std::size_t>(bytes, 1));
    return memory != nullptr ? memory : throw std::bad_alloc();
}
// If they are inlined, GCC warns that `free` is given memory from `new`.
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
