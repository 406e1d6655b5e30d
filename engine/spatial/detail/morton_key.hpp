#pragma once

#include "engine/geometry/shapes.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace pg::detail {

/// The Morton code of a box's centre, with the bits not interleaved. The id breaks ties between equal centres.
struct MortonKey {
    static constexpr unsigned coordinate_bits = 60;
    static constexpr unsigned id_bits = 32;

    /// x, y, z and the id.
    std::array<std::uint64_t, 4> words{};

    MortonKey() = default;
    MortonKey(const Aabb& box, std::uint32_t id) {
        // Quantised to a quarter of a micrometre, out to 7e10 m. Centres beyond that are clamped, which costs only
        // speed.
        constexpr double steps_per_metre = 0x1p22;
        constexpr double max_steps = 0x1p58;
        // This puts the origin a third of the way through a cell of every size. If it were on a cell's boundary, a flat
        // level at height 0 would be cut into two layers, and every query would have to search both.
        constexpr std::int64_t origin = 0x0555'5555'5555'5555;
        for (int axis = 0; axis < 3; ++axis) {
            const double steps = (double{box.min[axis]} + box.max[axis]) * (steps_per_metre / 2);
            const double in_range = steps > -max_steps ? std::min(steps, max_steps) : -max_steps;
            words[axis] = static_cast<std::uint64_t>(origin + static_cast<std::int64_t>(in_range));
        }
        words[3] = id;
    }

    /// Whether they agree in all the bits that are set in `mask`.
    [[nodiscard]] bool matches(const MortonKey& other, const MortonKey& mask) const {
        std::uint64_t differing = 0;
        for (std::size_t i = 0; i < words.size(); ++i) {
            differing |= (words[i] ^ other.words[i]) & mask.words[i];
        }
        return differing == 0;
    }
};

/// The bits in which a set of keys differ from one reference key.
class KeyDifference {
public:
    /// The most significant of those bits, which is the plane that splits the keys.
    struct Split {
        std::size_t word;
        std::uint64_t bit;

        [[nodiscard]] bool is_below(const MortonKey& key) const { return (key.words[word] & bit) == 0; }
    };

    KeyDifference() = default;
    KeyDifference(const MortonKey& a, const MortonKey& b) { add(a, b); }

    void add(const MortonKey& a, const MortonKey& b) {
        for (std::size_t i = 0; i < bits_.size(); ++i) {
            bits_[i] |= a.words[i] ^ b.words[i];
        }
    }

    /// The keys must differ.
    [[nodiscard]] Split split() const {
        const std::uint64_t bit = std::bit_floor(bits_[0] | bits_[1] | bits_[2]);
        if (bit == 0) {
            return {3, std::bit_floor(bits_[3])};
        }
        const std::size_t not_x = (bits_[0] & bit) == 0 ? 1 : 0;
        return {not_x + ((bits_[1] & bit) == 0 ? not_x : 0), bit};
    }

    /// A mask of the bits that come before the split, and so name the smallest Morton cell that holds all the keys.
    [[nodiscard]] MortonKey common_prefix() const {
        const Split top = split();
        const std::uint64_t from_split = ~(std::max(top.bit, std::uint64_t{1}) - 1);
        MortonKey mask;
        if (top.word == 3) {
            mask.words = {~std::uint64_t{0}, ~std::uint64_t{0}, ~std::uint64_t{0}, from_split ^ top.bit};
            return mask;
        }
        for (std::size_t axis = 0; axis < 3; ++axis) {
            mask.words[axis] = from_split << static_cast<unsigned>(axis >= top.word);
        }
        return mask;
    }

    /// A number that grows with the size of the smallest Morton cell that holds all the keys.
    [[nodiscard]] std::uint64_t cell_rank() const {
        const Split top = split();
        return top.word == 3 ? top.bit
                             : std::uint64_t{1} << MortonKey::id_bits | (3 * std::countr_zero(top.bit) + 2 - top.word);
    }

private:
    std::array<std::uint64_t, 4> bits_{};
};

} // namespace pg::detail
