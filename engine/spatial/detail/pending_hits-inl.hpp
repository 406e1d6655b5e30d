// The second half of the watertight test, for a whole packet: the distance, point and normal of each hit, in double.
// Highway compiles this once for each instruction set, so the guard toggles instead of being `#pragma once`.
#if defined(PG_PENDING_HITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PG_PENDING_HITS_INL
#undef PG_PENDING_HITS_INL
#else
#define PG_PENDING_HITS_INL
#endif

#include "engine/spatial/detail/mesh_bvh.hpp"
#include "engine/spatial/detail/ray_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pg::detail::HWY_NAMESPACE {

/// For each ray, one triangle that it passes strictly inside. They are kept so that all can be finished at once.
class PendingHits {
public:
    HWY_INLINE PendingHits(const RayPacket& packet, int main_axis, PerRay& limits, const PacketVisitors& visitors)
        : packet_(packet), limits_(limits), visitors_(visitors), main_axis_(main_axis) {}

    [[nodiscard]] HWY_INLINE bool empty() const { return pending_ == 0; }

    HWY_INLINE void add(const TrianglePack& pack, unsigned lane, RayMask rays) {
        if (rays == 0) {
            return;
        }
        if ((rays & pending_) != 0) {
            finish();
        }
        const hn::RebindToUnsigned<RayLanes> id_lanes;
        for (std::size_t i = 0; i < packet_.size; i += hn::Lanes(ray_lanes)) {
            // The idle rays get it too, so that every lane holds numbers.
            const auto is_free = lane_mask(~pending_, i, ray_lanes);
            for (std::size_t corner = 0; corner < 3; ++corner) {
                for (std::size_t axis = 0; axis < 3; ++axis) {
                    hn::BlendedStore(for_all(pack.corners[corner][axis][lane]), is_free, ray_lanes,
                                     &corners_[corner][axis][i]);
                }
            }
            hn::BlendedStore(hn::Set(id_lanes, pack.ids[lane]), hn::RebindMask(id_lanes, is_free), id_lanes,
                             &hits_.triangles[i]);
        }
        pending_ |= rays;
    }

    /// Gives each pending hit to one of the visitors, unless it is beyond its ray's limit, and shortens the limits.
    HWY_NOINLINE HWY_FLATTEN void finish() {
        hits_.rays = 0;
        hits_.back_faces = 0;
        for (RayMask undecided = pending_ & ~intersect(); undecided != 0;) {
            const unsigned ray = pop_lane(undecided);
            const Triangle triangle{of_ray(corners_[0], ray), of_ray(corners_[1], ray), of_ray(corners_[2], ray)};
            limits_[ray] = std::min(limits_[ray], visitors_.undecided(ray, hits_.triangles[ray], triangle));
        }
        visitors_.hits(hits_);
        pending_ = 0;
    }

private:
#if HWY_HAVE_FLOAT64
    using Doubles = hn::CappedTag<double, rays_per_tile>;
    using Singles = hn::Rebind<float, Doubles>;
    using Number = hn::Vec<Doubles>;

    /// One `DVec3` a lane. Each operation rounds exactly as glm's does.
    struct Vector {
        Number x;
        Number y;
        Number z;

        [[nodiscard]] HWY_INLINE Vector minus(const Vector& v) const {
            return {hn::Sub(x, v.x), hn::Sub(y, v.y), hn::Sub(z, v.z)};
        }
        [[nodiscard]] HWY_INLINE Number dot(const Vector& v) const {
            return hn::Add(hn::Add(hn::Mul(x, v.x), hn::Mul(y, v.y)), hn::Mul(z, v.z));
        }
        [[nodiscard]] HWY_INLINE Vector cross(const Vector& v) const {
            return {hn::Sub(hn::Mul(y, v.z), hn::Mul(v.y, z)), hn::Sub(hn::Mul(z, v.x), hn::Mul(v.z, x)),
                    hn::Sub(hn::Mul(x, v.y), hn::Mul(v.x, y))};
        }
    };

    HWY_INLINE static Number widened(const PerRay& values, std::size_t first) {
        return hn::PromoteTo(Doubles(), hn::Load(Singles(), &values[first]));
    }
    HWY_INLINE static Vector widened(const Vec3PerRay& values, std::size_t first) {
        return {widened(values[0], first), widened(values[1], first), widened(values[2], first)};
    }

    /// As `ShearedRay::within_corners`.
    [[nodiscard]] HWY_INLINE Number within_corners(Number on_plane, std::size_t first) const {
        const auto depth = [&](std::size_t corner) HWY_ATTR {
            return hn::Sub(widened(corners_[corner][main_axis_], first), widened(packet_.origins[main_axis_], first));
        };
        const Number speed = widened(packet_.directions[main_axis_], first);
        const Number a = hn::Div(least(depth(0), depth(1), depth(2)), speed);
        const Number b = hn::Div(greatest(depth(0), depth(1), depth(2)), speed);
        return hn::Min(hn::Max(on_plane, hn::Min(a, b)), hn::Max(a, b));
    }

    /// Fills `hits_` bit for bit as `ShearedRay::intersect` would. Returns the rays that do hit, however far away.
    HWY_INLINE RayMask intersect() {
        const Doubles doubles;
        const Singles singles;
        const Number zero = hn::Zero(doubles);
        RayMask ahead = 0;
        for (std::size_t i = 0; i < packet_.size; i += hn::Lanes(doubles)) {
            if ((pending_ >> i & ((1U << hn::Lanes(doubles)) - 1)) == 0) {
                continue;
            }
            const Vector origin = widened(packet_.origins, i);
            const Vector direction = widened(packet_.directions, i);
            const Vector a = widened(corners_[0], i);
            const Vector normal = widened(corners_[1], i).minus(a).cross(widened(corners_[2], i).minus(a));
            const Number closing = normal.dot(direction);
            const Number t = within_corners(hn::Div(normal.dot(a.minus(origin)), closing), i);
            const auto is_back = hn::Gt(closing, zero);
            const Number facing = hn::Div(hn::IfThenElse(is_back, hn::Set(doubles, -1), hn::Set(doubles, 1)),
                                          hn::Sqrt(normal.dot(normal)));
            const auto store = [&](std::size_t axis, Number start, Number along, Number out) HWY_ATTR {
                hn::Store(hn::DemoteTo(singles, hn::Add(start, hn::Mul(along, t))), singles, &hits_.points[axis][i]);
                hn::Store(hn::Add(hn::DemoteTo(singles, hn::Mul(out, facing)), hn::Zero(singles)), singles,
                          &hits_.normals[axis][i]);
            };
            store(0, origin.x, direction.x, normal.x);
            store(1, origin.y, direction.y, normal.y);
            store(2, origin.z, direction.z, normal.z);
            const auto distance = hn::DemoteTo(singles, hn::Mul(t, hn::Sqrt(direction.dot(direction))));
            hn::Store(distance, singles, &hits_.distances[i]);
            // Instruction sets differ in what they make of a distance that overflows.
            const auto longest = hn::Min(hn::Load(singles, &packet_.max_distances[i]),
                                         hn::Set(singles, std::numeric_limits<float>::max() / 2));
            const RayMask hit = pending_ & ray_bits(hn::Le(distance, longest), i, singles) &
                                ray_bits(hn::And(hn::Gt(hn::Abs(closing), zero), hn::Gt(t, zero)), i, doubles);
            const auto limit = hn::Load(singles, &limits_[i]);
            const auto padded = hn::Mul(distance, hn::Set(singles, 1 + tolerance::box_padding));
            hn::Store(hn::IfThenElse(lane_mask(hit, i, singles), hn::Min(limit, padded), limit), singles, &limits_[i]);
            ahead |= hit;
            hits_.rays |= hit & ray_bits(hn::Le(distance, limit), i, singles);
            hits_.back_faces |= ray_bits(is_back, i, doubles);
        }
        return ahead;
    }
#else
    /// With no vectors of doubles, every hit is left to the single-ray test.
    [[nodiscard]] HWY_INLINE RayMask intersect() const {
        static_cast<void>(main_axis_);
        return 0;
    }
#endif

    alignas(64) std::array<Vec3PerRay, 3> corners_;
    PacketHits hits_;
    const RayPacket& packet_;
    PerRay& limits_;
    const PacketVisitors& visitors_;
    int main_axis_;
    RayMask pending_ = 0;
};

} // namespace pg::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
