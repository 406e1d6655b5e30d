#pragma once

#include "engine/collision/events.hpp"
#include "engine/collision/scene.hpp"
#include "engine/convex/detail/hull_view.hpp"
#include "engine/spatial/detail/dynamic_tree.hpp"

namespace pg::detail {

/// What a `Scene` holds, and the two steps of each of its queries: the broad phase, and the dispatch on a body's shape.
struct SceneData {
    /// What every query on a body reads, in two cache lines.
    struct alignas(64) Slot {
        LayerMask layers = 0;
        float seam_margin = 0;
        Vec3 position{0};
        bool has_masked_sections = false;
        Shape world; ///< A convex shape is in world space.
        /// It holds one for a mesh or a hull. It is on the heap, since it is larger than all the rest.
        std::vector<Placement> placement;
    };

    /// What queries seldom read.
    struct Record {
        Aabb bounds;
        Aabb fat_bounds;              ///< Its box in the tree, which extends ahead of a moving body.
        std::uint64_t generation = 0; ///< 0 while the id is free.
        bool has_finite_shape = false;
        Body body;
    };

    PagedVector<Slot> slots;
    PagedVector<Record> records;
    std::vector<BodyId> free_ids;
    std::uint64_t last_generation = 0;
    DynamicTree tree;

    /// The broad phase. Calls `visit(id)`, which returns the query's new limit, for each body that passes the filter
    /// and whose bounds `query` may reach.
    void visit_bodies(const auto& query, const Filter& filter, auto& trace, auto visit) const {
        float limit = query.limit;
        const auto offer = [&](BodyId id) {
            using enum BodyEvent::Kind;
            const BodyEvent::Kind if_unmasked = filter.ignores(id) ? ignored : entered;
            const BodyEvent::Kind kind = (slots[id].layers & filter.layers) != 0 ? if_unmasked : masked;
            trace.record(BodyEvent{kind, id});
            if (kind == entered) {
                limit = visit(id);
            }
            return limit;
        };
        if (filter.search == Search::accelerated) {
            tree.visit(query, offer);
            return;
        }
        for (BodyId id = 0; id < records.size() && limit >= 0; ++id) {
            if (!records[id].bounds.empty()) {
                offer(id);
            }
        }
    }

    /// Calls `action` with the body's shape in world space: a `PlacedMesh` without the sections that the filter leaves
    /// out, a `HullView`, or another alternative of `ConvexShape`.
    [[nodiscard]] auto with_shape(BodyId id, const Filter& filter, auto action) const {
        const Slot& slot = slots[id];
        if (const auto* shared = std::get_if<SharedMesh>(&slot.world)) {
            const auto is_seen = [&](TriangleId triangle) { return sees_section(filter, {id, triangle}); };
            const FunctionRef<bool(TriangleId)> triangle_filter = is_seen;
            PlacedMesh mesh(**shared, slot.placement.front(), filter.search);
            if (slot.has_masked_sections || (!filter.ignore_sections.empty() && !records[id].body.sections.empty())) {
                mesh.triangle_filter = &triangle_filter;
            }
            return action(std::as_const(mesh));
        }
        return std::visit(
            [&]<class Kind>(const Kind& shape) {
                if constexpr (std::is_same_v<Kind, PlacedHull>) {
                    return action(HullView(shape.hull, slot.placement.front(), filter.search));
                } else if constexpr (std::is_same_v<Kind, CenteredCapsule>) {
                    return action(shape.capsule());
                } else {
                    return action(shape);
                }
            },
            *std::get_if<ConvexShape>(&slot.world));
    }

    /// Null unless the part is a triangle of a mesh with sections.
    [[nodiscard]] const MeshSection* section(const Part& part) const;
    [[nodiscard]] bool sees_section(const Filter& filter, const Part& part) const;
};

template <class Kind>
constexpr bool is_mesh = std::is_same_v<Kind, PlacedMesh>;

/// The order of results: by distance, then by body and triangle.
inline constexpr auto is_nearer = [](const auto& a, const auto& b) {
    return a.distance != b.distance ? a.distance < b.distance
                                    : static_cast<const Part&>(a) < static_cast<const Part&>(b);
};

} // namespace pg::detail
