#pragma once

#include "engine/collision/scene.hpp"
#include "engine/core/agent.hpp"
#include "engine/geometry/random.hpp"
#include "engine/navigation/path_result.hpp"
#include "tests/support/support.hpp"

namespace pg::test {

/// A row of rooms with one obstacle between each two, turned and moved at random. Every size is at least 2 cm from
/// what the agent can just manage, and about one obstacle in five is on the wrong side of that.
class House {
public:
    explicit House(std::uint32_t seed) : random_(seed) {
        if (random_.chance(0.5F)) {
            agent = {random_.between(0.25F, 0.6F), random_.between(1.5F, 2.2F), random_.between(0.22F, 0.5F),
                     glm::radians(random_.between(35, 55))};
        }
        add_room();
        using Maker = void (House::*)();
        constexpr std::array<Maker, 9> makers{&House::add_door,  &House::add_lintel, &House::add_lintel_and_step,
                                              &House::add_ledge, &House::add_gap,    &House::add_bridge,
                                              &House::add_ramp,  &House::add_stairs, &House::add_spiral};
        for (std::uint32_t left = 1 + random_.below(3); left > 0; --left) {
            (this->*makers[random_.below(makers.size())])();
            add_room();
        }
        enclose();
        build();
    }

    struct Fault {
        PathObstacle::Reason reason;
        float size;
    };

    Agent agent;
    Scene scene;
    std::vector<Vec3> route; ///< From the first room to the last, through the middle of each obstacle.
    std::vector<Fault> faults;
    std::string description;

private:
    static constexpr float half_width = 3.6F;
    static constexpr float wall_height = 4.5F;

    /// A size that is within an upper limit, or else beyond it and noted as a fault. `sign` is -1 for a lower limit.
    float size_near(float limit, float sign, float least, float most, PathObstacle::Reason reason) {
        const float margin = random_.chance(0.5F) ? least : random_.between(least, most);
        const bool is_fault = random_.chance(0.2F);
        const float size = limit + (is_fault ? sign : -sign) * margin;
        if (is_fault) {
            faults.push_back({reason, size});
        }
        description += std::to_string(size) + (is_fault ? " (a fault); " : "; ");
        return size;
    }

    void add_box(Vec3 low, Vec3 high) {
        std::vector<Vec3>& corners = solids_.emplace_back();
        for (unsigned i = 0; i < 8; ++i) {
            corners.push_back(Aabb{low, high}.corner(i));
        }
    }

    /// A stretch of floor that is solid down to the ground.
    void add_floor(float length) {
        if (y_ > 0) {
            add_box({x_, 0, -half_width}, {x_ + length, y_, half_width});
        }
        x_ += length;
    }

    void add_room() {
        route.emplace_back(x_ + 1.5F, y_, random_.between(-2, 2));
        add_floor(3);
    }

    /// The route goes straight through an obstacle that ends at `end`.
    void pass(float z, float end, float top) {
        route.emplace_back(x_ - 1, y_, z);
        route.emplace_back(end + 1, top, z);
    }

    void add_door() {
        description += "door ";
        const float width = size_near(2 * agent.radius, -1, 0.0201F, 0.25F, PathObstacle::Reason::too_narrow);
        const float depth = random_.chance(0.7F) ? random_.between(0.02F, 0.3F) : random_.between(0.3F, 6);
        const float z = random_.between(-2, 2);
        add_box({x_, y_, -half_width}, {x_ + depth, y_ + wall_height, z - width / 2});
        add_box({x_, y_, z + width / 2}, {x_ + depth, y_ + wall_height, half_width});
        add_box({x_, y_ + agent.height + 0.25F, z - width / 2}, {x_ + depth, y_ + wall_height, z + width / 2});
        pass(z, x_ + depth, y_);
        add_floor(depth);
    }

    void add_lintel() {
        description += "lintel ";
        const float height = size_near(agent.height, -1, 0.0201F, 0.3F, PathObstacle::Reason::too_low);
        const float depth = random_.between(0.02F, 1);
        add_box({x_, y_ + height, -half_width}, {x_ + depth, y_ + wall_height, half_width});
        add_floor(depth);
    }

    /// The capsule rises over the step's edge while its head is still under the lintel.
    void add_lintel_and_step() {
        description += "lintel and step ";
        const float rise = random_.between(0.05F, agent.step_height - 0.02F);
        const float apart = random_.between(-0.2F, 1.5F * agent.radius);
        const auto sag = [&](float aside) {
            return aside < agent.radius
                       ? agent.radius - std::sqrt(squared(agent.radius) - squared(std::max(aside, 0.0F)))
                       : infinity;
        };
        float needed = 0;
        for (int i = 0; i <= 1000; ++i) {
            const float x = agent.radius * static_cast<float>(i) / 1000;
            needed = std::max(needed, std::max(rise - sag(apart - x), 0.0F) + agent.height - sag(x));
        }
        const float height =
            needed - agent.height + size_near(agent.height, -1, 0.0201F, 0.2F, PathObstacle::Reason::too_low);
        add_box({x_, y_ + height, -half_width}, {x_ + 0.2F, y_ + wall_height, half_width});
        add_floor(0.2F + apart);
        y_ += rise;
    }

    void add_ledge() {
        description += "ledge ";
        y_ += size_near(agent.step_height, 1, 0.0201F, 0.2F, PathObstacle::Reason::step_too_high);
    }

    /// Makes the floor high enough for a gap in it to be deep.
    void leave_ground() {
        for (; y_ < 2.5F; y_ += 0.2F) {
            add_floor(0.3F);
        }
        add_room();
    }

    void add_gap() {
        leave_ground();
        description += "gap ";
        x_ += size_near(2 * agent.radius, 1, 0.0201F, 1.9F * agent.radius, PathObstacle::Reason::no_ground);
    }

    void add_bridge() {
        leave_ground();
        const float width = random_.between(0.1F, 1.5F);
        const float gap = random_.chance(0.5F) ? 0 : random_.between(0.02F, 0.2F);
        const float z = random_.between(-1.5F, 1.5F);
        description += "bridge " + std::to_string(width) + " with gaps of " + std::to_string(gap) + "; ";
        const float end = x_ + random_.between(2, 8);
        pass(z, end, y_);
        const float plank = gap > 0 ? 0.25F : end - x_;
        for (x_ += gap; x_ + plank <= end + 1e-3F; x_ += plank + gap) {
            add_box({x_, y_ - 0.05F, z - width / 2}, {x_ + plank, y_, z + width / 2});
        }
    }

    void add_ramp() {
        description += "ramp ";
        const float slope = size_near(agent.max_slope, 1, 0.02F, 0.3F, PathObstacle::Reason::too_steep);
        const float top = y_ + random_.between(1.2F, 2);
        const float end = x_ + (top - y_) / std::tan(slope);
        const float z = random_.between(-1.5F, 1.5F);
        const float half = random_.between(0.3F, 1.2F);
        std::vector<Vec3>& corners = solids_.emplace_back();
        for (const float side : {z - half, z + half}) {
            corners.insert(corners.end(), {{x_, y_, side}, {end, y_, side}, {end, top, side}});
        }
        pass(z, end, top);
        add_floor(end - x_);
        y_ = top;
    }

    void add_stairs() {
        description += "stairs ";
        const float rise = size_near(agent.step_height, 1, 0.0201F, 0.1F, PathObstacle::Reason::step_too_high);
        const float run = random_.between(0.25F, 0.45F);
        const float z = random_.between(-1.5F, 1.5F);
        const float half = agent.radius + random_.between(0.0101F, 0.5F);
        const float end = x_ + 6 * run;
        for (float stair = 0; stair < 6; ++stair) {
            add_box({x_ + stair * run, y_, z - half}, {end, y_ + (stair + 1) * rise, z + half});
        }
        for (const float side : {z - half - 0.1F, z + half}) {
            if (random_.chance(0.5F)) {
                add_box({x_, y_, side}, {end, y_ + 6 * rise + wall_height, side + 0.1F});
            }
        }
        pass(z, end, y_ + 7 * rise);
        add_floor(end - x_);
        y_ += 7 * rise;
    }

    /// Sixteen treads to a turn, round a post. It ends on a landing that leads on along +x.
    void add_spiral() {
        const int treads = 15 + static_cast<int>(random_.below(20));
        const float rise = random_.between(0.19F, 0.2F);
        description += "spiral of " + std::to_string(treads) + "; ";
        const Vec3 center(x_ + half_width, y_, 0);
        const auto at = [&](float tread, float radius, float height) {
            const float angle = (tread - static_cast<float>(treads)) * pi / 8;
            return center + Vec3(radius * std::cos(angle), height, radius * std::sin(angle));
        };
        // Round the outside, from the side that faces the last room to just before the first tread.
        for (int tread = (treads - 8) % 16 - 32; tread <= -2; ++tread) {
            route.push_back(at(static_cast<float>(tread), 2.9F, 0));
        }
        std::vector<Vec3> post;
        for (float tread = 0; tread < static_cast<float>(treads); ++tread) {
            const float top = (tread + 1) * rise;
            std::vector<Vec3>& corners = solids_.emplace_back();
            for (const float height : {top - 0.1F, top}) {
                corners.insert(corners.end(), {at(tread, 0.3F, height), at(tread, 2, height), at(tread + 1, 2, height),
                                               at(tread + 1, 0.3F, height)});
            }
            post.insert(post.end(), {at(tread, 0.3F, 0), at(tread, 0.3F, static_cast<float>(treads) * rise + 3)});
        }
        solids_.push_back(post);
        for (float tread = -2; tread <= static_cast<float>(treads); ++tread) {
            route.push_back(at(tread + 0.5F, 1.4F, std::clamp(tread + 1, 0.0F, static_cast<float>(treads + 1)) * rise));
        }
        add_floor(2 * half_width);
        y_ += static_cast<float>(treads + 1) * rise;
        add_box({center.x, y_ - 0.1F, 0}, {x_, y_, 1});
        route.emplace_back(x_ + 1, y_, 0.5F);
    }

    void enclose() {
        const float top = y_ + 2 * wall_height;
        for (const float z : {-half_width - 0.2F, half_width}) {
            add_box({0, 0, z}, {x_, top, z + 0.2F});
        }
        for (const float x : {-0.2F, x_}) {
            add_box({x, 0, -half_width}, {x + 0.2F, top, half_width});
        }
        const float around = random_.chance(0.7F) ? 0.2F : random_.between(10, 150);
        add_box({-around, -1, -half_width - around}, {x_ + around, 0, half_width + around});
    }

    /// As convex bodies or as one mesh.
    void build() {
        const float reach = std::array{0.0F, 50.0F, 2000.0F}[random_.below(3)];
        const Transform placed{random_.within(reach) * Vec3(1, 0.1F, 1),
                               glm::angleAxis(random_.chance(0.2F) ? 0 : random_.between(0, 2 * pi), world_up)};
        const bool is_mesh = random_.chance(0.5F);
        Mesh whole;
        for (const std::vector<Vec3>& corners : solids_) {
            const ConvexHull hull = must(ConvexHull::around(corners));
            const Aabb box{corners.front(), corners.back()};
            if (is_mesh) {
                append(whole, hull.mesh());
            } else {
                scene.add({corners.size() == 8 && corners[1] == box.corner(1) ? Shape(box) : share(hull), placed});
            }
        }
        if (is_mesh) {
            scene.add({share(std::move(whole)), placed});
        }
        for (Vec3& point : route) {
            point = placed.to_world(point);
        }
    }

    Random random_;
    std::vector<std::vector<Vec3>> solids_; ///< The corners of each.
    float x_ = 0;                           ///< Where the house ends so far, and the height of its floor there.
    float y_ = 0;
};

} // namespace pg::test
