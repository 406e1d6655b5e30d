#include "engine/collision/slide.hpp"

#include "engine/collision/detail/half_spaces.hpp"
#include "engine/collision/detail/nearby_geometry.hpp"
#include "engine/collision/events.hpp"

// Collide and slide (Fauerby, "Improved Collision detection and Response", 2003). Where that projects the motion on one
// contact plane after another, this projects the original motion on all of them at once.

namespace pg {
namespace {

using namespace detail;

constexpr int max_deflections = 32;
constexpr int max_pushes = 24;

/// One slide, in double precision from start to end; only the final centre is rounded.
template <class CoreKind>
class Slide {
public:
    /// The core is centred on the origin, and `radius` grows it.
    Slide(const Scene& scene, const CoreKind& core, double radius, Vec3 center, std::vector<Contact>& contacts,
          const Filter& filter, Trace* trace)
        : scene_(scene), filter_(filter), contacts_(contacts), trace_(trace), core_(core), start_(center),
          radius_(radius), size_(is_round ? radius : max_abs(box_around(core).half_size)),
          noise_(tolerance::min_radius * (max_abs(start_) + radius_ + max_abs(box_around(core).half_size))),
          skin_(std::max(std::min(tolerance::skin, tolerance::skin_of_radius * size_), 8 * noise_)), center_(start_) {
        contacts.clear();
    }

    Vec3 run(const DVec3& motion) {
        double reach = radius_ + skin_;
        if constexpr (is_round) {
            // However it is deflected, it stays in the ball that has the motion as a diameter.
            nearby_.emplace(scene_, filter_, core_at(start_ + motion / 2.0), reach, glm::length(motion) / 2 + skin_);
        }
        if (!depenetrate(reach)) {
            // There is no room for the skin, so use whatever clearance there is.
            depenetrate(radius_);
            if (const std::optional<Nearest> nearest = nearest_to(center_, reach)) {
                reach = std::max(nearest->separation.distance, 0.0);
            }
        }
        if (center_ != start_) {
            record(SlideEvent{SlideEvent::Kind::freed, start_, center_});
        }
        move(motion, reach);
        return rounded(std::min(radius_, reach));
    }

private:
    static constexpr bool is_round = std::is_same_v<CoreKind, SegmentD>;

    struct Nearest {
        Separation separation;
        Part part;
    };

    void record(SlideEvent event) const {
        if (trace_ != nullptr) {
            trace_->record(std::move(event));
        }
    }

    [[nodiscard]] CoreKind core_at(const DVec3& center) const { return core_.moved(center); }

    void visit_separations(const DVec3& center, double within, SeparationVisitor visitor) {
        if constexpr (is_round) {
            if (nearby_) {
                nearby_->visit_separations(core_at(center), within, visitor);
                return;
            }
        }
        detail::visit_separations(scene_, core_at(center), within, filter_, visitor);
    }

    [[nodiscard]] std::optional<Nearest> nearest_to(const DVec3& center, double within) {
        std::optional<Nearest> nearest;
        visit_separations(center, within, [&](const Separation& gap, const Part& part) {
            if (!nearest || std::pair(gap.distance, part) < std::pair(nearest->separation.distance, nearest->part)) {
                nearest = {gap, part};
            }
        });
        return nearest;
    }

    /// A centre between the two faces of a thin wall must leave through the nearer face, and not be pushed away from
    /// it.
    [[nodiscard]] Separation exit_separation(const Nearest& nearest, double reach) const {
        const Separation& gap = nearest.separation;
        const std::optional<Triangle> face = scene_.triangle(nearest.part);
        if (!is_round || !face || gap.distance >= radius_ / 2 || glm::dot(face->area_normal(), gap.normal) >= 0) {
            return gap;
        }
        const auto opposite = scene_.raycast({center_, gap.normal, static_cast<float>(reach)}, filter_);
        const std::optional<Triangle> other = opposite ? scene_.triangle(*opposite) : std::nullopt;
        const bool in_wall = other && glm::dot(other->normal(), face->normal()) < -0.5F;
        return in_wall ? Separation{-gap.distance, gap.point, -gap.normal} : gap;
    }

    /// Depenetration: moves to the nearest place that is `reach` from everything. Each round adds the plane of the
    /// deepest contact and solves for all of them, so shallower ones, such as the seams of a floor, never bend the
    /// push.
    bool depenetrate(double reach) {
        HalfSpaces planes;
        DVec3 place = center_;
        double longest_push = 0;
        for (int round = 0; round < max_pushes; ++round) {
            const std::optional<Nearest> deepest = nearest_to(place, reach - noise_);
            if (!deepest) {
                center_ = place;
                return true;
            }
            const Separation gap = round == 0 ? exit_separation(*deepest, reach) : deepest->separation;
            const double depth = reach - gap.distance;
            if (round == 0) {
                // Leaving a sharp wedge takes a push of many times the depth. A far longer one would only slide along a
                // crack.
                longest_push = size_ / 2 + (gap.distance < radius_ ? 16 : 2) * depth;
            }
            planes.add(gap.normal, depth + glm::dot(gap.normal, place - center_));
            const std::optional<DVec3> push = planes.nearest_to(DVec3(0));
            if (!push || glm::length(*push) > longest_push) {
                return false;
            }
            place = center_ + *push;
        }
        return false;
    }

    void note_contact(const Separation& gap, const Part& part) {
        const Vec3 normal = Vec3(gap.normal) + 0.0F;
        const auto is_same_surface = [&](const Contact& known) {
            return known.body == part.body && max_abs(known.normal - normal) <= tolerance::small_angle;
        };
        if (std::ranges::none_of(contacts_, is_same_surface)) {
            contacts_.push_back({part, gap.point, normal});
        }
    }

    /// The contact planes that block the shape where it is.
    struct Surfaces {
        HalfSpaces allowed;
        bool keeps_planes = false;
        std::vector<Plane> planes; ///< Only for the trace.

        void add(const Separation& gap) {
            allowed.add(gap.normal, 0);
            if (keeps_planes && allowed.size() > planes.size()) {
                planes.push_back({gap.point, gap.normal});
            }
        }
    };

    /// A sphere or a capsule is blocked by every surface that it touches. A shape with sharp edges also touches the
    /// edges of a floor's next tiles, at any angle, so it is blocked only by what it has hit since it last moved.
    void gather(Surfaces& surfaces, const DVec3& remaining, double reach, bool has_moved) {
        if (is_round || has_moved) {
            surfaces.allowed.clear();
            surfaces.planes.clear();
        }
        if constexpr (is_round) {
            visit_separations(center_, reach + noise_, [&](const Separation& gap, const Part& part) {
                surfaces.add(gap);
                if (glm::dot(gap.normal, remaining) < -tolerance::min_radius * glm::length(remaining)) {
                    note_contact(gap, part);
                }
            });
        }
    }

    [[nodiscard]] std::optional<EarliestImpact::Found> sweep(const DVec3& step, double reach) {
        auto cast = make_cast(core_at(center_), reach, step, 2 * tolerance::min_radius);
        if constexpr (!is_round) {
            cast.graze_depth = tolerance::graze_of_skin * reach;
        } else if (nearby_ && trace_ == nullptr) {
            return nearby_->first_blocking(cast);
        }
        return cast_shape(scene_, cast, filter_, trace_).first_blocking();
    }

    /// Always deflects what is left of the original motion, never an already deflected one. The result then cannot
    /// point back against the original, which is what keeps a shape still in a corner.
    void move(DVec3 remaining, double reach) {
        const double negligible = tolerance::min_radius * glm::length(remaining);
        std::optional<Separation> last_contact;
        Surfaces surfaces;
        surfaces.keeps_planes = trace_ != nullptr;
        DVec3 from = center_;
        for (int round = 0; round <= max_deflections && remaining != DVec3(0); ++round) {
            gather(surfaces, remaining, reach, glm::distance(from, center_) > skin_);
            if (last_contact) {
                surfaces.add(*last_contact);
            }
            const DVec3 step = surfaces.allowed.nearest_to(remaining).value_or(DVec3(0));
            const auto count = static_cast<std::uint32_t>(surfaces.allowed.size());
            if (glm::length(step) <= negligible) {
                record(SlideEvent{.kind = SlideEvent::Kind::stopped,
                                  .from = center_,
                                  .to = center_,
                                  .surfaces = count,
                                  .planes = surfaces.planes});
                return;
            }
            if (step != remaining) {
                record(SlideEvent{.kind = SlideEvent::Kind::deflected,
                                  .from = center_,
                                  .to = center_ + remaining,
                                  .surfaces = count,
                                  .planes = surfaces.planes,
                                  .allowed = step});
            }

            const std::optional<EarliestImpact::Found> hit = sweep(step, reach);
            from = center_;
            center_ += hit ? step * hit->impact.fraction : step;
            if (!hit) {
                record(SlideEvent{SlideEvent::Kind::arrived, from, center_});
                return;
            }
            const Separation& gap = hit->impact.separation;
            record(SlideEvent{SlideEvent::Kind::touched, from, center_, gap.point, gap.normal});
            note_contact(gap, hit->part);
            last_contact = gap;
            remaining *= 1 - hit->impact.fraction;
        }
    }

    /// The nearest float position or, where floats are coarser than the skin, a neighbour of it that is clear.
    [[nodiscard]] Vec3 rounded(double clearance) {
        const Vec3 nearest = center_;
        for (unsigned neighbour = 0; neighbour < 8; ++neighbour) {
            Vec3 candidate = nearest;
            for (int axis = 0; axis < 3; ++axis) {
                if ((neighbour >> axis & 1U) != 0) {
                    candidate[axis] =
                        std::nextafter(nearest[axis], center_[axis] < nearest[axis] ? -infinity : infinity);
                }
            }
            if (!nearest_to(candidate, clearance - noise_)) {
                return candidate;
            }
        }
        return nearest_to(start_, clearance - noise_) ? nearest : Vec3(start_);
    }

    const Scene& scene_;
    const Filter& filter_;
    std::vector<Contact>& contacts_;
    Trace* trace_;
    CoreKind core_;
    DVec3 start_;
    double radius_;
    double size_; ///< The skin and the longest push are in proportion to this.
    double noise_;
    double skin_;
    DVec3 center_;
    std::optional<NearbyGeometry> nearby_; ///< For a round shape.
};

} // namespace

Vec3 along_walls(Vec3 motion, std::span<const Contact> contacts, float least_ground_up) {
    for (const Contact& contact : contacts) {
        if (contact.normal.y < least_ground_up) {
            const Vec3 outwards = unit_or(horizontal(contact.normal), Vec3(0));
            motion -= outwards * std::min(glm::dot(motion, outwards), 0.0F);
        }
    }
    return motion;
}

Vec3 slide(const Scene& scene, const ConvexShape& shape, Vec3 motion, std::vector<Contact>& contacts,
           const Filter& filter, Trace* trace) {
    const Vec3 center = center_of(shape);
    if (!are_finite(center, motion)) {
        contacts.clear();
        return center;
    }
    const auto run = [&](const auto& centered_core, double radius) {
        return Slide(scene, centered_core, radius, center, contacts, filter, trace).run(motion);
    };
    if (const auto* capsule = std::get_if<CenteredCapsule>(&shape)) { // Its ends are never rounded.
        return run(SegmentD{-capsule->half_axis, capsule->half_axis}, capsule->radius);
    }
    return with_core(shape, [&](const auto& core, double radius) { return run(core.moved(-DVec3(center)), radius); });
}

} // namespace pg
