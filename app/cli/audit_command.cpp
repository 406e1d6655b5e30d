#include "app/audit/finding_json.hpp"
#include "app/audit/page/page.hpp"
#include "app/cli/progress_line.hpp"
#include "app/platform/system/files.hpp"
#include "app/text/format.hpp"

#include <ostream>

// Ctrl-C is left to end the process. Nothing is printed or saved before the search is over, and each file is saved
// whole or not at all.

namespace pg::app {
namespace {

/// Refuses a file that cannot be written, or that would replace an input. Only `--output` may replace the baseline.
Result<void> check_audit_outputs(const AuditArguments& request, const AuditedLevel& level) {
    std::vector<std::filesystem::path> inputs = level.side_files;
    inputs.push_back(level.file);
    const auto check = [&](std::string_view flag, const std::filesystem::path& file) {
        return file.empty() ? Result<void>()
                            : check_not_an_input(flag, file, inputs).and_then([&] { return check_writable(file); });
    };
    return check("--output", request.output).and_then([&]() -> Result<void> {
        if (!request.html.empty() && !request.output.empty() && full_path(request.html) == full_path(request.output)) {
            return failure("--html and --output must name different files");
        }
        inputs.push_back(request.baseline);
        return check("--html", request.html);
    });
}

/// Saves the page and the output. The output is printed if it has no file, or cannot be saved there.
Result<void> deliver_audit(const AuditArguments& request, const AuditedLevel& level, const ComparedAudit& outcome,
                           std::ostream& out) {
    // The page comes first, since a reader that closes the pipe ends the process.
    const Result<void> page =
        request.html.empty() ? Result<void>() : write_atomically(request.html, audit_page(level, outcome));
    const std::string line = output_line(outcome) + '\n';
    const Result<void> saved = request.output.empty() ? Result<void>() : write_atomically(request.output, line);
    if (request.output.empty() || !saved) {
        out << line << std::flush;
    }
    return saved ? page : saved;
}

/// For whoever reads the log of a build, where standard output has gone to a file.
void print_summary(const ComparedAudit& outcome, std::ostream& err) {
    const Audit& audit = outcome.audit;
    for (std::size_t i = 0; i < audit.findings.size(); ++i) {
        if (const AuditFinding& finding = audit.findings[i]; !outcome.changes.is_known[i]) {
            err << fmt::format("{} at {}: {}\n", name_of(finding.kind), vector_text(finding.at),
                               printable(finding.text));
        }
    }
    err << counted(audit.findings.size(), "finding") << " in "
        << counted(static_cast<std::size_t>(std::llround(audit.area)), "square metre");
    if (outcome.baseline) {
        err << ": " << outcome.new_count() << " new, and " << outcome.changes.mended.size() << " mended";
    }
    err << '\n';
    if (!audit.is_complete) {
        err << "warning: the audit is not complete, so the level may have more faults: the search stopped at its "
               "limit, or met a fault that it could not prove\n";
    }
}

} // namespace

Exit run_audit(const AuditArguments& request, const Console& console) {
    std::optional<Baseline> baseline;
    if (!request.baseline.empty()) {
        Result<Baseline> loaded = load_baseline(request.baseline);
        if (!loaded) {
            return console.refuse(loaded.error());
        }
        baseline = std::move(*loaded);
    }
    const Result<AuditedLevel> level = open_for_audit(request.input, baseline ? baseline->start : std::nullopt);
    if (!level) {
        return console.refuse(level.error());
    }
    if (const Result<void> usable = check_audit_outputs(request, *level); !usable) {
        return console.refuse(usable.error());
    }
    for (const std::string& warning : level->warnings) {
        console.err << printable(to_text(level->file) + ": warning: " + warning) << '\n';
    }

    Audit result = with_progress_line(
        console, "Exploring", [&](Progress* progress) { return audit(level->scene, level->settings, {}, progress); });
    if (result.problem) {
        return console.refuse(result.problem->message());
    }
    for (AuditFinding& finding : result.findings) {
        level->drop_unloaded_names(finding.proof.filter);
    }
    const ComparedAudit outcome = compared_with(std::move(result), std::move(baseline));

    const Result<void> saved = deliver_audit(request, *level, outcome, console.out);
    print_summary(outcome, console.err);
    if (!saved) {
        return console.refuse(saved.error());
    }
    if (outcome.new_count() > 0) {
        return Exit::disagreed;
    }
    return outcome.is_newly_incomplete() ? console.refuse("the audit could not finish, so the level does not pass; to "
                                                          "accept that, make this output the baseline")
                                         : Exit::done;
}

} // namespace pg::app
