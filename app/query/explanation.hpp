#pragma once

#include "app/kit/narration.hpp"
#include "app/query/query.hpp"
#include "engine/collision/why_not.hpp"

namespace pg::app {

/// A question's trace, as steps for the timeline.
struct Story {
    Steps steps;
    std::size_t dropped = 0;
};

[[nodiscard]] Story tell(const Question& question, const Scene& scene, const Filter& filter = {},
                         const BodyNamer& name = {});

/// The same trace for `"explain": true`: each event with its kind, its numbers and its sentence.
[[nodiscard]] Json events_of(const Question& question, const Scene& scene, bool& was_cut);

[[nodiscard]] std::string failure_text(const ClearanceFailure& failure);

struct Reasoning {
    Verdict verdict;
    std::string text;
};

/// None for the questions that have no single part as their answer: `contains` and `clearance`. A slide is judged by
/// its first sweep.
[[nodiscard]] std::optional<Reasoning> why_not(const Question& question, const Scene& scene, const Part& part,
                                               const Filter& filter = {}, const BodyNamer& name = {});

[[nodiscard]] std::string_view name_of(Verdict::Reason reason);

/// A triangle's number, a shape's, or `{"shape", "triangle"}`.
[[nodiscard]] Result<Part> read_part(const Json& json, const Scene& scene);

} // namespace pg::app
