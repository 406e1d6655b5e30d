#pragma once

#include "app/text/result.hpp"
#include "engine/audit/settings.hpp"
#include "engine/io/level.hpp"

namespace pg::app {

/// What the user has asked to audit.
struct AuditInput {
    std::filesystem::path level{};
    AuditSettings settings{}; ///< Its `from` is not read.
    ImportSettings import{};
    bool is_scale_given = false;
    std::optional<std::string> from{}; ///< As for `with_start`.
};

/// A level's file, ready for an audit.
struct AuditedLevel {
    std::filesystem::path file;
    ImportSettings import;
    /// As the `query` command builds it. With `Objects::collision`, the markers that are not colliders follow.
    Scene scene;
    BodyId loaded_bodies = 0;          ///< How many of its bodies the `query` command has.
    AuditSettings settings;            ///< With the start. `validate` accepts them.
    std::vector<std::string> warnings; ///< The reader's, and hints at wrong import settings.
    std::vector<std::filesystem::path> side_files;

    /// Takes out of a proof's filter the names that `query` would not find, and would warn of.
    void drop_unloaded_names(QueryFilter& filter) const;
};

/// Without `input.from`, the player starts at `earlier_start` if there is still room to stand there, and otherwise on
/// the main floor.
[[nodiscard]] Result<AuditedLevel> open_for_audit(const AuditInput& input, std::optional<Vec3> earlier_start = {});

} // namespace pg::app
