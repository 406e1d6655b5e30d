#include "app/cli/commands.hpp"
#include "app/files/level_source.hpp"
#include "app/recording/comparison.hpp"
#include "app/recording/finding_text.hpp"
#include "app/recording/incidents.hpp"
#include "app/text/format.hpp"

#include <ostream>

namespace pg::app {
namespace {

/// Replays a recording in one pass, without keeping the lines that it has read.
class CompareCommand {
public:
    CompareCommand(RecordingReader& reader, const CompareRequest& request, const Console& console)
        : reader_(reader), prints_incidents_(request.prints_incidents), console_(console),
          playback_(Replay(reader.level().bodies)), comparison_(reader, request.tolerance) {}

    [[nodiscard]] Exit run() {
        Exit outcome = take_lines();
        comparison_.catch_up();
        if (const std::optional<std::string>& advice = comparison_.misplaced_level()) {
            return console_.refuse(Error(*advice, reader_.name(), 1).message());
        }
        print_held_findings();
        print_incidents();
        if (const std::optional<Error>& stopped = reader_.failure()) {
            outcome = console_.refuse(stopped->message());
        } else if (const std::optional<std::size_t> cut = reader_.cut_line()) {
            const Error warning("warning: the last line is cut off, and is left out", reader_.name(), *cut);
            console_.err << valid_utf8(warning.message()) << '\n';
        }
        if (prints_incidents_) {
            console_.err << counted(incidents_.all().size(), "incident") << ", of ";
        }
        console_.err << counted(comparison_.findings(), "finding") << " in "
                     << counted(counter_.rows, "query", "queries") << '\n';
        return outcome == Exit::done && comparison_.findings() > 0 ? Exit::disagreed : outcome;
    }

private:
    [[nodiscard]] Exit take_lines() {
        Exit outcome = Exit::done;
        while (std::optional<RecordingReader::Line> line = reader_.next()) {
            const std::size_t number = line->number;
            if (const Result<void> taken = take(std::move(*line)); !taken) {
                outcome = console_.refuse(Error(taken.error(), reader_.name(), number).message());
            }
            if (comparison_.misplaced_level()) {
                break;
            }
            if (comparison_.findings() >= Comparison::findings_surveyed) {
                print_held_findings();
            }
        }
        return outcome;
    }

    [[nodiscard]] Result<void> take(RecordingReader::Line line) {
        if (!line.entry) {
            return failure(line.entry.error());
        }
        std::variant<QueryRow, RecordedChange> placed = counter_.place(std::move(line));
        playback_.enter_frame(counter_.moment.frame);
        if (const auto* recorded = std::get_if<RecordedChange>(&placed)) {
            return playback_.apply(recorded->change);
        }
        auto& row = std::get<QueryRow>(placed);
        comparison_.check(row, playback_);
        if (row.finding) {
            note(row, *row.finding);
        }
        return {};
    }

    void note(const QueryRow& row, const Finding& finding) {
        if (!prints_incidents_) {
            held_findings_ += one_line(json_of_finding(row, finding)) + '\n';
            return;
        }
        const std::size_t index = incidents_.add(row, finding);
        worst_findings_.resize(incidents_.all().size());
        if (incidents_.all()[index].worst_row == row.index) {
            worst_findings_[index] = json_of_finding(row, finding);
        }
    }

    [[nodiscard]] Json json_of_finding(const QueryRow& row, const Finding& finding) const {
        const Coordinates& coordinates = reader_.coordinates();
        return {{"line", row.moment.line},
                {"frame", row.frame},
                {"name", row.recorded.name},
                {"cause", entry_for(finding.cause, causes).name},
                {"object", finding.object.empty() ? Json() : Json(finding.object)},
                {"text", finding_text(finding, row.recorded, coordinates)},
                {"got", parse_json(row.text).value()["got"]},
                {"ours", coordinates.to_theirs(playback_.our_answer(row.recorded.line))}};
    }

    void print_held_findings() { console_.out << std::exchange(held_findings_, {}); }

    void print_incidents() const {
        for (const std::size_t index : incidents_.worst_first()) {
            const Incident& incident = incidents_.all()[index];
            Json line{
                {"count", incident.count}, {"first_frame", incident.first_frame}, {"last_frame", incident.last_frame}};
            line.update(worst_findings_[index]);
            console_.out << one_line(line) << '\n';
        }
    }

    RecordingReader& reader_;
    bool prints_incidents_;
    const Console& console_;
    LineCounter counter_;
    Playback playback_;
    Comparison comparison_;
    std::string held_findings_; ///< Not printed until it is known that the level is rightly placed.
    IncidentLog incidents_;
    std::vector<Json> worst_findings_; ///< Of each incident.
};

} // namespace

Exit compare_recording(const CompareRequest& request, const Console& console) {
    const auto find_level = [&](const std::filesystem::path& named) {
        return LevelSource().find(named, request.recording);
    };
    const Loaded<std::unique_ptr<RecordingReader>> opened =
        RecordingReader::open(request.recording, nullptr, find_level);
    return opened ? CompareCommand(**opened, request, console).run() : console.refuse(opened.error().message());
}

} // namespace pg::app
