#include "app/platform/system/files.hpp"
#include "tests/support/support.hpp"

#include <sys/resource.h>

#include <csignal>

namespace pg::test {
namespace {

TEST(Saving, ThatFailsLeavesTheOldFileWhole) {
    const Scratch scratch;
    const std::filesystem::path file = scratch.write("kept.json", "old");
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit tiny{100, before.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tiny);
    const app::Result<void> saved = app::write_atomically(file, std::string(5000, 'x'));
    setrlimit(RLIMIT_FSIZE, &before);
    EXPECT_FALSE(saved);
    EXPECT_EQ(read_file(file), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(file.parent_path()), {}), 1);
}

} // namespace
} // namespace pg::test
