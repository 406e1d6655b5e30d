#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

// The queues that the one search loop can take. An entry is a tile packed in 32 bits. A tile that is improved is pushed
// again, and the search skips the stale entry. `in_order` visits the entries as they would be popped.

namespace pg::detail {

class FifoList {
public:
    void clear() {
        entries_.clear();
        front_ = 0;
    }
    [[nodiscard]] bool empty() const { return front_ == entries_.size(); }
    void push(std::uint32_t entry, std::uint64_t /*key*/) { entries_.push_back(entry); }
    std::uint32_t pop() { return entries_[front_++]; }
    void in_order(auto visit) const {
        std::for_each(entries_.begin() + static_cast<std::ptrdiff_t>(front_), entries_.end(), visit);
    }

private:
    std::vector<std::uint32_t> entries_;
    std::size_t front_ = 0;
};

/// For keys in any order. Of equal keys the newest comes first, which heads for the goal instead of widening.
class HeapList {
public:
    void clear() {
        entries_.clear();
        pushed_ = 0;
    }
    [[nodiscard]] bool empty() const { return entries_.empty(); }

    void push(std::uint32_t entry, std::uint64_t key) {
        entries_.push_back({key, pushed_++, entry});
        std::ranges::push_heap(entries_, std::less());
    }

    std::uint32_t pop() {
        std::ranges::pop_heap(entries_, std::less());
        const std::uint32_t entry = entries_.back().entry;
        entries_.pop_back();
        return entry;
    }

    void in_order(auto visit) const {
        for (HeapList copy = *this; !copy.empty();) {
            visit(copy.pop());
        }
    }

private:
    struct Keyed {
        std::uint64_t key;
        std::uint32_t age;
        std::uint32_t entry;

        bool operator<(const Keyed& other) const { return key != other.key ? key > other.key : age < other.age; }
    };

    std::vector<Keyed> entries_;
    std::uint32_t pushed_ = 0;
};

/// For keys that never fall below the last one popped, nor rise `span` above it: a ring of stacks, one for each key,
/// with a bit to say which are in use. Pushing and popping take constant time.
class BucketList {
public:
    static constexpr std::uint32_t span = 8192;

    void clear() {
        used_ = {};
        links_.clear();
        free_ = none;
        size_ = 0;
    }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// Before the first push, with its key.
    void start_at(std::uint64_t key) { current_ = key % span; }

    void push(std::uint32_t entry, std::uint64_t key) {
        const std::uint32_t bucket = key % span;
        const std::uint64_t bit = std::uint64_t{1} << (bucket % 64);
        const Link link{entry, (used_[bucket / 64] & bit) != 0 ? tops_[bucket] : none};
        used_[bucket / 64] |= bit;
        ++size_;
        if (free_ == none) {
            tops_[bucket] = static_cast<std::uint32_t>(links_.size());
            links_.push_back(link);
        } else {
            tops_[bucket] = free_;
            free_ = links_[free_].next;
            links_[tops_[bucket]] = link;
        }
    }

    std::uint32_t pop() {
        std::uint32_t word = current_ / 64;
        std::uint64_t ahead = used_[word] & (~std::uint64_t{0} << (current_ % 64));
        while (ahead == 0) {
            word = (word + 1) % (span / 64);
            ahead = used_[word];
        }
        current_ = word * 64 + static_cast<std::uint32_t>(std::countr_zero(ahead));
        const std::uint32_t top = tops_[current_];
        const Link link = links_[top];
        tops_[current_] = link.next;
        used_[word] ^= std::uint64_t{link.next == none} << (current_ % 64);
        links_[top].next = free_;
        free_ = top;
        --size_;
        return link.entry;
    }

    void in_order(auto visit) const {
        for (BucketList copy = *this; !copy.empty();) {
            visit(copy.pop());
        }
    }

private:
    static constexpr std::uint32_t none = 0xFFFF'FFFF;

    struct Link {
        std::uint32_t entry;
        std::uint32_t next;
    };

    std::array<std::uint64_t, span / 64> used_{};
    std::vector<std::uint32_t> tops_ = std::vector<std::uint32_t>(span);
    std::vector<Link> links_;
    std::uint32_t free_ = none;
    std::uint32_t current_ = 0;
    std::size_t size_ = 0;
};

} // namespace pg::detail
