#include "app/demos/replay/replay_steps.hpp"

#include "app/recording/finding_text.hpp"
#include "app/text/format.hpp"

namespace pg::app {
namespace {

const Pseudocode& comparison_code() {
    static const Pseudocode code{"Each of the game's queries is asked again, exactly, of the same scene.",
                                 "engine/query/compare.cpp",
                                 {{"if it agrees, but for a skin: go on", {Outcome::not_found}},
                                  {"both miss by a gap under 1 cm: crack", {Cause::crack}},
                                  {"right for the frame before: stale", {Cause::stale}},
                                  {"began within it: started inside", {Cause::started_inside}},
                                  {"the face is turned away: back face", {Cause::back_face}},
                                  {"a ray on a shared edge: seam", {Cause::seam}},
                                  {"a shape went through: tunnelled", {Cause::tunnelled}},
                                  {"stopped with room to go: snagged", {Cause::snagged}},
                                  {"else: different", {Cause::different}}}};
    return code;
}

Step frame_step(const Recording& recording, const Recording::Frame& frame) {
    const auto first = std::ranges::lower_bound(recording.findings(), frame.first_row);
    if (first != recording.findings().end() && *first < frame.end_row) {
        const Recording::Row& row = recording.rows()[*first];
        const Finding finding = row.finding.value_or(Finding{});
        return {finding.cause, Tone::rejected,
                fmt::format("Frame {}: {}", frame.number,
                            finding_text(finding, row.recorded, recording.reader().coordinates())),
                row.recorded.name};
    }
    const std::string queries = counted(frame.end_row - frame.first_row, "query", "queries");
    const bool is_compared = frame.end_row <= recording.compared();
    return {
        Outcome::not_found, is_compared && frame.end_row > frame.first_row ? Tone::visited : Tone::neutral,
        fmt::format("Frame {}: {}, {}.", frame.number, queries, is_compared ? "and no finding" : "not yet compared"),
        queries};
}

} // namespace

void show_frames(Timeline& timeline, const Recording& recording) {
    timeline.show(comparison_code(), recording.frames().size(),
                  [&recording](std::size_t index) { return frame_step(recording, recording.frames()[index]); });
    timeline.steps_per_second = 60;
    timeline.marks.clear();
    for (const std::size_t row : recording.findings()) {
        timeline.marks.push_back(recording.rows()[row].moment.frame);
    }
}

} // namespace pg::app
