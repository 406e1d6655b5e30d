#include "app/audit/output.hpp"

#include "app/audit/finding_json.hpp"
#include "app/platform/system/files.hpp"
#include "app/queries/fields.hpp"
#include "engine/io/text.hpp"

#include <fmt/format.h>

namespace pg::app {
namespace {

std::string optional_text(Fields& fields, const std::string& key) {
    const Json* text = fields.find(key);
    if (text != nullptr && !text->is_string()) {
        throw BadQuery(fmt::format("'{}' must be text", key));
    }
    return text != nullptr ? text->get<std::string>() : "";
}

AuditFinding::Kind kind_named(const std::string& name) {
    using enum AuditFinding::Kind;
    for (const AuditFinding::Kind kind : {fall, trap, trespass, unreachable}) {
        if (name_of(kind) == lower_case(trimmed(name))) {
            return kind;
        }
    }
    throw BadQuery("'kind' must be fall, trap, trespass or unreachable, not " + in_quotes(name));
}

/// Other keys are allowed, so that a team can note in its baseline why a finding is accepted.
AuditFinding finding_in(const Json& entry) {
    Fields fields(entry, "a finding");
    AuditFinding finding{.kind = kind_named(optional_text(fields, "kind")),
                         .at = fields.vector("at"),
                         .text = optional_text(fields, "text"),
                         .object = optional_text(fields, "object")};
    if (const Json* bounds = fields.find("bounds")) {
        Fields corners(*bounds, "'bounds'");
        finding.extent = {corners.vector("min"), corners.vector("max")};
    }
    return finding;
}

Result<Baseline> baseline_in(const Json& json) {
    if (!json.is_object() || !json.contains("findings") || !json["findings"].is_array()) {
        return failure("this is not the output of an audit: it has no list of 'findings'");
    }
    const Json version = json.value("audit", Json(audit_format_version));
    if (!version.is_number_unsigned() || version == 0) {
        return failure("'audit' must be a whole number from 1");
    }
    if (version.get<std::uint64_t>() > audit_format_version) {
        return failure(fmt::format("this baseline has format version {}, which is newer than the version {} that this "
                                   "program reads; update Proving Ground",
                                   one_line(version), audit_format_version));
    }
    Baseline baseline;
    baseline.is_complete = json.value("complete", Json()) != false;
    if (const Result<Vec3> start = caught([&] { return vector_in(json.value("start", Json()), "start"); })) {
        baseline.start = *start;
    }
    for (const Json& entry : json["findings"]) {
        Result<AuditFinding> finding = caught([&] { return finding_in(entry); });
        if (!finding) {
            return failure(fmt::format("finding {}: {}", baseline.findings.size() + 1, finding.error()));
        }
        baseline.findings.push_back(std::move(*finding));
        baseline.entries.emplace_back(entry).erase("known");
    }
    return baseline;
}

} // namespace

ComparedAudit compared_with(Audit audit, std::optional<Baseline> baseline) {
    AuditChanges changes =
        compare_findings(baseline ? std::span(baseline->findings) : std::span<AuditFinding>(), audit.findings);
    if (!audit.is_complete) {
        changes.mended.clear(); // They may only have been missed.
    }
    return {std::move(audit), std::move(baseline), std::move(changes)};
}

std::string output_line(const ComparedAudit& outcome) {
    const Audit& audit = outcome.audit;
    Json json{{"audit", audit_format_version}, {"area", std::round(audit.area * 100) / 100},
              {"complete", audit.is_complete}, {"start", json_of(audit.start)},
              {"updates", audit.updates},      {"findings", Json::array()}};
    for (std::size_t i = 0; i < audit.findings.size(); ++i) {
        Json& entry = json["findings"].emplace_back(json_of(audit.findings[i]));
        if (outcome.baseline) {
            entry["known"] = static_cast<bool>(outcome.changes.is_known[i]);
        }
    }
    if (outcome.baseline) {
        json["mended"] = Json::array();
        for (const std::size_t index : outcome.changes.mended) {
            json["mended"].push_back(outcome.baseline->entries[index]);
        }
    }
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

Result<Baseline> load_baseline(const std::filesystem::path& file) {
    Loaded<std::ifstream> stream = open_file(file);
    if (!stream) {
        return failure(stream.error().message());
    }
    const Result<std::string> text = read_document_text(*stream, file, "baseline");
    if (!text) {
        return failure(text.error());
    }
    if (trimmed(*text).empty()) {
        return failure(to_text(file) + ": the baseline is empty. If the output goes to this same file, the shell "
                                       "emptied it before the audit began: restore it, and use --output");
    }
    return parse_json(trimmed(*text)).and_then(baseline_in).map_error([&](const std::string& cause) {
        return to_text(file) + ": " + cause;
    });
}

} // namespace pg::app
