#include "tests/crowd/checks.hpp"
#include "tests/process/allocations.hpp"

namespace pg::test {
namespace {

TEST(Crowd, AStepNeverAllocates) {
    for (const Locomotion locomotion : {Locomotion::mesh, Locomotion::character}) {
        for (const auto make : {door_scene, meeting_scene, chasm_scene, blocks_scene, formation_scene}) {
            const CrowdScene level = make(1);
            const CrowdRun run(level, {}, locomotion);
            Crowd crowd = run.crowd;
            const std::size_t before = allocation_count();
            for (int step = 0; step < 1800; ++step) {
                crowd.step(1.0F / 30);
            }
            ASSERT_EQ(allocation_count(), before);
            EXPECT_GT(count_with(crowd, CrowdStatus::arrived), level.trips.size() / 2);
        }
    }
}

} // namespace
} // namespace pg::test
