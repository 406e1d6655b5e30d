#pragma once

#include "engine/core/function_ref.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace pg::detail {

/// Numbers the connected components of an undirected graph that changes. A change costs what it adds, the way round
/// what it removes, and the smaller of any two components that it joins or parts (Even and Shiloach, "An On-Line
/// Edge-Deletion Problem", 1981).
class Islands {
public:
    using Node = std::uint32_t;
    /// Returns a node's neighbours in the graph as it is now. The list need only last until the next call.
    using Neighbours = FunctionRef<std::span<const Node>(Node)>;

    /// Makes room for the nodes below `count`. A new one is not in the graph.
    void resize(std::size_t count);
    /// A node that is not in the graph has a number of its own.
    [[nodiscard]] std::uint32_t of(Node node) const { return numbers_[node] != none ? numbers_[node] : ~node; }
    /// How many nodes its island has. It must be in the graph.
    [[nodiscard]] std::uint32_t size_of(Node node) const { return sizes_[numbers_[node]]; }

    /// Takes a node out of the graph. Call `update` afterwards.
    void remove(Node node);
    /// `joined` has each new node, and an end of each new edge. `parted` has each node that has lost an edge. All of
    /// them must be in the graph as it is now.
    void update(std::span<const Node> joined, std::vector<Node> parted, Neighbours neighbours);

private:
    static constexpr std::uint32_t none = 0xFFFF'FFFF;

    [[nodiscard]] std::uint32_t new_number();
    void set_number(Node node, std::uint32_t number);
    /// Flood-fills the nodes that have the number of `start` and are connected to it.
    void renumber(Node start, std::uint32_t number, Neighbours neighbours);
    /// Floods one island from each seed in turn, a node at a time. Floods that meet become one, and one that runs dry
    /// has found a new island. The last flood need not finish.
    void split(std::span<const Node> seeds, Neighbours neighbours);

    std::vector<std::uint32_t> numbers_;
    std::vector<std::uint32_t> sizes_; ///< For each number.
    std::vector<std::uint32_t> free_numbers_;
    std::vector<std::uint32_t> flood_of_; ///< `none` for every node, except during `split`.
};

} // namespace pg::detail
