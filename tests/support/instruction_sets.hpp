#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace pg::test {

/// Runs `check` with the vector code of each instruction set that this machine has, the scalar one included.
void on_every_instruction_set(auto check) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace pg::test
