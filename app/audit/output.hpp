#pragma once

#include "app/text/json.hpp"
#include "engine/audit/audit.hpp"
#include "engine/audit/baseline.hpp"

#include <filesystem>

// What the `audit` command prints, and reads again as a baseline.

namespace pg::app {

inline constexpr std::uint64_t audit_format_version = 1;

/// The findings of an earlier output.
struct Baseline {
    std::vector<AuditFinding> findings; ///< Each has its kind, place, extent, object and text, and no proof.
    std::vector<Json> entries;          ///< The same findings as the file has them, without `known`.
    std::optional<Vec3> start;
    bool is_complete = true;
};

/// An audit, and how it differs from its baseline.
struct ComparedAudit {
    Audit audit;
    std::optional<Baseline> baseline;
    AuditChanges changes; ///< Without a baseline, no finding is known. If the audit is not complete, none is mended.

    [[nodiscard]] std::size_t new_count() const {
        return static_cast<std::size_t>(std::count(changes.is_known.begin(), changes.is_known.end(), false));
    }
    /// An incomplete audit may have missed any fault. A baseline that is incomplete too accepts that.
    [[nodiscard]] bool is_newly_incomplete() const {
        return !audit.is_complete && (!baseline || baseline->is_complete);
    }
};

[[nodiscard]] ComparedAudit compared_with(Audit audit, std::optional<Baseline> baseline);

/// One line of JSON. It is all ASCII, so that names survive a shell that converts what it redirects.
[[nodiscard]] std::string output_line(const ComparedAudit& outcome);

[[nodiscard]] Result<Baseline> load_baseline(const std::filesystem::path& file);

} // namespace pg::app
