#pragma once

#include "engine/query/crowd.hpp"
#include "engine/query/path.hpp"

#include <memory>

namespace pg {

/// Keeps the bakes of the last few agents, for one scene that does not change. Its copies and its solvers share them,
/// and any thread may call a solver.
class BakeCache {
public:
    BakeCache();

    [[nodiscard]] PathQuery::Solver path_solver() const;
    [[nodiscard]] CrowdQuery::Solver crowd_solver() const;

private:
    class Shared;

    std::shared_ptr<Shared> shared_;
};

} // namespace pg
