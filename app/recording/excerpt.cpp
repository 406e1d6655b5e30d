#include "app/recording/excerpt.hpp"

#include "app/queries/against.hpp"
#include "app/queries/surroundings.hpp"
#include "app/recording/figure.hpp"
#include "engine/survey/extent.hpp"

#include <map>

namespace pg::app {
namespace {

Json shapes_near(const QueryRow& row, const Query& query, const Scene& scene, float margin) {
    const Aabb everything = bounds_of(scene);
    if (everything.empty() || needs_closed_meshes(query)) {
        return against_json(surroundings(query, scene, margin));
    }
    const float reach = glm::length(everything.center()) + glm::length(everything.size());
    std::vector<Capsule> capsules = neighbourhood_of(query, scene, reach);
    if (const std::optional<Finding>& finding = row.finding) {
        const QueryFigure figure = figure_of(query, reach);
        capsules.push_back({figure.way.a, finding->at, figure.radius()});
    }
    std::ranges::for_each(capsules, [&](Capsule& capsule) { capsule.radius += margin; });
    return against_json(bodies_near(scene, capsules, filter_of(query)));
}

std::map<std::string, Json> by_name(const Json& shapes) {
    std::map<std::string, Json> bodies;
    for (const Json& shape : shapes) {
        bodies[shape["name"].get<std::string>()].push_back(shape);
    }
    return bodies;
}

/// The lines that turn one list of shapes into another.
Json change_lines(std::int64_t frame, const Json& before, const Json& after) {
    std::map<std::string, Json> old_bodies = by_name(before);
    std::map<std::string, Json> new_bodies = by_name(after);
    Json lines = Json::array();
    for (const auto& [name, shapes] : old_bodies) {
        if (const auto same = new_bodies.find(name); same != new_bodies.end() && same->second == shapes) {
            new_bodies.erase(same);
        } else {
            lines.push_back({{"frame", frame}, {"remove", name}});
        }
    }
    for (const auto& [name, shapes] : new_bodies) {
        std::ranges::for_each(shapes, [&](const Json& shape) { lines.push_back(add_line(frame, shape)); });
    }
    return lines;
}

/// Writes a recording a frame at a time, each with one query and the shapes near it.
class ExcerptWriter {
public:
    ExcerptWriter(const RecordingReader& reader, float margin)
        : text(one_line(json_of(RecordingHeader{.import = reader.header().import, .skin = reader.header().skin}))),
          coordinates_(reader.coordinates()), margin_(margin) {}

    void write_frame(std::int64_t frame, const QueryRow& row, const Query& query, const Scene& scene, bool has_answer) {
        if (!row.recorded.line.against) {
            const Json before = std::exchange(shapes_, shapes_near(row, query, scene, margin_));
            for (const Json& line : change_lines(frame, before, shapes_)) {
                text += "\n" + one_line(coordinates_.to_theirs(line));
            }
        }
        Json asked = parse_json(row.text).value();
        asked["frame"] = frame;
        if (!has_answer) {
            asked.erase("got");
        }
        text += "\n" + one_line(asked);
    }

    std::string text;

private:
    const Coordinates& coordinates_;
    float margin_;
    Json shapes_ = Json::array();
};

/// The earlier move from which the row's finding has its cause, if it has it from another. See `Comparison`.
std::optional<QueryRow> onset_of(const Recording& recording, const QueryRow& row, Playhead& playhead) {
    const std::optional<std::size_t> incident = recording.incident_of(row.index);
    const std::optional<Finding> alone = playhead.seek(row.moment).compare(row.recorded, recording.tolerance());
    if (!incident || !alone || !row.finding || alone->cause == row.finding->cause) {
        return std::nullopt;
    }
    return recording.examine(recording.incidents().all()[*incident].onset_row.value_or(row.index), playhead);
}

std::string excerpt_within(const Recording& recording, const QueryRow& row, Playhead& playhead, float margin) {
    ExcerptWriter writer(recording.reader(), margin);
    const std::int64_t frame_before = row.frame > 0 ? row.frame - 1 : 1;
    if (const std::optional<QueryRow> onset = onset_of(recording, row, playhead)) {
        playhead.playback().with_scenes(onset->recorded.line,
                                        [&](const Query& query, const Scene& scene, const Scene* /*before*/) {
                                            writer.write_frame(frame_before, *onset, query, scene, true);
                                        });
    }
    playhead.seek(row.moment)
        .with_scenes(row.recorded.line, [&](const Query& query, const Scene& scene, const Scene* before) {
            if (before != nullptr && row.finding && row.finding->cause == Cause::stale) {
                // The query is repeated in the previous frame, so that the frame exists even if it has no bodies.
                writer.write_frame(frame_before, row, query, *before, false);
            }
            writer.write_frame(row.frame, row, query, scene, true);
        });
    return writer.text;
}

std::optional<Cause> cause_of(const Recording& recording, std::size_t row) {
    const std::optional<std::size_t> incident = recording.incident_of(row);
    return incident ? std::optional(recording.incidents().all()[*incident].worst.cause) : std::nullopt;
}

} // namespace

Json shapes_near(const QueryRow& row, const Playback& playback, float margin) {
    return playback.with_scenes(row.recorded.line,
                                [&](const Query& query, const Scene& scene, const Scene* /*before*/) {
                                    return shapes_near(row, query, scene, margin);
                                });
}

std::string excerpt(const Recording& recording, const QueryRow& row) {
    Playhead playhead(recording.pages());
    std::string text;
    // The cause can depend on more geometry than the answer does, such as the far side of a mesh that the query starts
    // in. So widen the margin until the excerpt gives the same cause.
    for (const float margin : {0.25F, 1.0F, 4.0F, 16.0F, 64.0F}) {
        text = excerpt_within(recording, row, playhead, margin + 4 * recording.tolerance());
        const Loaded<std::shared_ptr<Recording>> trial = Recording::from_text(text, "", recording.tolerance());
        if (trial && (*trial)->compared() > 0 &&
            cause_of(**trial, (*trial)->compared() - 1) == cause_of(recording, row.index)) {
            break;
        }
    }
    return text;
}

} // namespace pg::app
