#include "app/recording/playback.hpp"

#include "engine/io/text.hpp"

namespace pg::app {

Result<void> Playback::apply(const SceneChange& change) {
    if (!replay_.apply(change)) {
        return failure("there is no body named " + in_quotes(pg::name_of(change)));
    }
    bakes_ = {};
    return {};
}

std::optional<Finding> Playback::compare(const RecordedQuery& recorded, float tolerance) const {
    return with_scenes(recorded.line, [&](const Query& query, const Scene& scene, const Scene* before) {
        return recorded.claim ? pg::compare(scene, query, *recorded.claim, tolerance, before) : std::nullopt;
    });
}

Json Playback::our_answer(const QueryLine& line) const {
    return with_scenes(
        line, [](const Query& query, const Scene& scene, const Scene* /*before*/) { return answer(query, scene); });
}

} // namespace pg::app
