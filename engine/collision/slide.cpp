#include "engine/collision/slide.hpp"

#include "engine/collision/detail/half_spaces.hpp"

namespace pg {
namespace {

using namespace detail;

constexpr int most_deflections = 32;
constexpr int most_pushes = 24;

/// One slide, in double precision from start to end; only the final centre is rounded.
template <class Recorder>
class Slide {
public:
    Slide(const Scene& scene, const CenteredCapsule& shape, std::vector<SlideContact>& contacts, const Filter& filter,
          Recorder& trace)
        : scene_(scene), filter_(filter), contacts_(contacts), trace_(trace), start_(shape.center),
          half_axis_(shape.half_axis), radius_(shape.radius),
          noise_(tolerance::least_radius * (max_abs(start_) + radius_ + max_abs(half_axis_))), center_(start_) {
        contacts.clear();
    }

    Vec3 run(const DVec3& motion) {
        const double skin = std::max(std::min(tolerance::skin, tolerance::skin_of_radius * radius_), 8 * noise_);
        double reach = radius_ + skin;
        if (!push_out(reach)) {
            // No room for the skin, so do with the room that there is.
            push_out(radius_);
            const std::optional<Nearest> nearest = nearest_to(center_, reach);
            reach = nearest ? std::max(nearest->gap.distance, 0.0) : reach;
        }
        if (center_ != start_) {
            trace_.record(SlideEvent{SlideEvent::Kind::freed, start_, center_});
        }
        move(motion, reach);
        return rounded(std::min(radius_, reach));
    }

private:
    struct Nearest {
        Gap gap;
        Part part;
    };

    [[nodiscard]] Core core_at(const DVec3& center) const { return {center - half_axis_, center + half_axis_}; }

    [[nodiscard]] std::optional<Nearest> nearest_to(const DVec3& center, double within) const {
        std::optional<Nearest> nearest;
        scene_.visit_gaps(core_at(center), within, filter_, [&](const Gap& gap, const Part& part) {
            if (!nearest || std::pair(gap.distance, part) < std::pair(nearest->gap.distance, nearest->part)) {
                nearest = {gap, part};
            }
        });
        return nearest;
    }

    /// The way out for a centre between the two faces of a thin wall is through the nearer face, not away from it.
    [[nodiscard]] Gap way_out(const Nearest& nearest, double reach) const {
        const Gap& gap = nearest.gap;
        const std::optional<Triangle> face = scene_.triangle(nearest.part);
        if (!face || gap.distance >= radius_ / 2 || glm::dot(face->area_normal(), gap.normal) >= 0) {
            return gap;
        }
        const auto opposite = scene_.raycast({center_, gap.normal, static_cast<float>(reach)}, filter_);
        const std::optional<Triangle> other = opposite ? scene_.triangle(*opposite) : std::nullopt;
        const bool in_wall = other && glm::dot(other->normal(), face->normal()) < -0.5F;
        return in_wall ? Gap{-gap.distance, gap.point, -gap.normal} : gap;
    }

    /// Moves to the nearest place that is `reach` from everything. Each round adds the plane of the deepest contact
    /// and solves for all of them, so shallower ones, such as the seams of a floor, never bend the push.
    bool push_out(double reach) {
        HalfSpaces planes;
        DVec3 place = center_;
        double longest_push = 0;
        for (int round = 0; round < most_pushes; ++round) {
            const std::optional<Nearest> deepest = nearest_to(place, reach - noise_);
            if (!deepest) {
                center_ = place;
                return true;
            }
            const Gap gap = round == 0 ? way_out(*deepest, reach) : deepest->gap;
            const double depth = reach - gap.distance;
            if (round == 0) {
                // The way out of a sharp wedge is many times its depth, but a far longer one only follows a crack.
                longest_push = radius_ / 2 + (gap.distance < radius_ ? 16 : 2) * depth;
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

    void note_contact(const Gap& gap, const Part& part) {
        const Vec3 normal = Vec3(gap.normal) + 0.0F;
        const auto is_same_surface = [&](const SlideContact& known) {
            return known.body == part.body && max_abs(known.normal - normal) <= tolerance::level;
        };
        if (std::ranges::none_of(contacts_, is_same_surface)) {
            contacts_.push_back({part, gap.point, normal});
        }
    }

    /// Always deflects what is left of the original motion, never an already deflected one. The result then cannot
    /// point back against the original, which is what keeps a shape still in a corner.
    void move(DVec3 remaining, double reach) {
        const double negligible = tolerance::least_radius * glm::length(remaining);
        std::optional<DVec3> last_normal;
        for (int round = 0; round <= most_deflections && remaining != DVec3(0); ++round) {
            HalfSpaces surfaces;
            scene_.visit_gaps(core_at(center_), reach + noise_, filter_, [&](const Gap& gap, const Part& part) {
                surfaces.add(gap.normal, 0);
                if (glm::dot(gap.normal, remaining) < -negligible) {
                    note_contact(gap, part);
                }
            });
            if (last_normal) {
                surfaces.add(*last_normal, 0);
            }
            const DVec3 step = surfaces.nearest_to(remaining).value_or(DVec3(0));
            const auto count = static_cast<std::uint32_t>(surfaces.size());
            if (glm::length(step) <= negligible) {
                trace_.record(
                    SlideEvent{.kind = SlideEvent::Kind::stopped, .from = center_, .to = center_, .surfaces = count});
                return;
            }
            if (step != remaining) {
                trace_.record(SlideEvent{.kind = SlideEvent::Kind::deflected,
                                         .from = center_,
                                         .to = center_ + remaining,
                                         .surfaces = count});
            }

            const FirstTouch<Part> touches =
                scene_.touches({core_at(center_), reach, step, 2 * tolerance::least_radius}, filter_, trace_);
            const auto& hit = touches.first_pressing();
            const DVec3 from = center_;
            center_ += hit ? step * hit->touch.fraction : step;
            if (!hit) {
                trace_.record(SlideEvent{SlideEvent::Kind::arrived, from, center_});
                return;
            }
            const Gap& gap = hit->touch.gap;
            trace_.record(SlideEvent{SlideEvent::Kind::touched, from, center_, gap.point, gap.normal});
            note_contact(gap, hit->tag);
            last_normal = gap.normal;
            remaining *= 1 - hit->touch.fraction;
        }
    }

    /// The nearest float position or, where floats are coarser than the skin, a neighbour of it that is clear.
    [[nodiscard]] Vec3 rounded(double clearance) const {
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
    std::vector<SlideContact>& contacts_;
    Recorder& trace_;
    DVec3 start_;
    DVec3 half_axis_;
    double radius_;
    double noise_;
    DVec3 center_;
};

} // namespace

Vec3 slide(const Scene& scene, const CenteredCapsule& capsule, Vec3 motion, std::vector<SlideContact>& contacts,
           const Filter& filter) {
    return Slide(scene, capsule, contacts, filter, silent).run(motion);
}

Vec3 slide(const Scene& scene, const CenteredCapsule& capsule, Vec3 motion, std::vector<SlideContact>& contacts,
           SceneTrace& trace, const Filter& filter) {
    return Slide(scene, capsule, contacts, filter, trace).run(motion);
}

Vec3 slide(const Scene& scene, const Sphere& sphere, Vec3 motion, std::vector<SlideContact>& contacts,
           const Filter& filter) {
    return slide(scene, CenteredCapsule{sphere.center, Vec3(0), sphere.radius}, motion, contacts, filter);
}

Vec3 slide(const Scene& scene, const Sphere& sphere, Vec3 motion, std::vector<SlideContact>& contacts,
           SceneTrace& trace, const Filter& filter) {
    return slide(scene, CenteredCapsule{sphere.center, Vec3(0), sphere.radius}, motion, contacts, trace, filter);
}

} // namespace pg
