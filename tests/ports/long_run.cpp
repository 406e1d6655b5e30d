// The engine tests' check of the long run, for the browser build, which has no GoogleTest. Node runs it.

#include "tests/support/long_run.hpp"

#include <iostream>

int main() {
    const std::uint64_t hash = pg::test::LongRun().hash;
    std::cout << std::hex << std::uppercase << "The long run's hash is 0x" << hash << ", and must be 0x"
              << pg::test::long_run_hash << ".\n";
    return hash == pg::test::long_run_hash ? 0 : 1;
}
