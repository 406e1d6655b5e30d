#include "app/demos/range_recorder.hpp"

#include "app/demos/xray/xray.hpp"
#include "app/queries/against.hpp"
#include "app/queries/surroundings.hpp"
#include "app/recording/entry.hpp"
#include "app/text/format.hpp"
#include "engine/survey/extent.hpp"

namespace pg::app {

Result<RangeRecorder> RangeRecorder::start(const std::filesystem::path& file, const World& world) {
    const Level& level = world.level();
    const bool is_in_a_file = !level.file.empty() && std::ranges::none_of(level.objects, &LevelObject::is_edited);
    RecordingHeader header;
    if (is_in_a_file) {
        std::error_code ignored;
        header = {
            std::filesystem::proximate(level.file, std::filesystem::absolute(file, ignored).parent_path(), ignored),
            level.import};
    }
    RangeRecorder recorder(file, header.import);
    recorder.stream_ << one_line(json_of(header)) << '\n';
    if (!is_in_a_file) {
        recorder.add_bodies(world.scene(), layer::solid);
    }
    recorder.stream_.flush();
    if (recorder.has_failed()) {
        return failure(recorder.status());
    }
    return recorder;
}

void RangeRecorder::add_bodies(const Scene& scene, LayerMask layers) {
    const Aabb all = bounds_of(scene);
    const std::array everywhere{Capsule{all.center(), all.center(), glm::length(all.size())}};
    for (const Json& body : against_json(bodies_near(scene, everywhere, {layers}))) {
        write(add_line(frame_, body));
    }
}

void RangeRecorder::follow_ramp(const Scene& scene) {
    const std::optional<ClosestPoint> found = scene.closest_point(Vec3(0), infinity, {layer::ramp});
    const std::optional<Ramp> ramp = found ? std::optional(Ramp{scene.name(*found), found->point}) : std::nullopt;
    if (ramp != ramp_) {
        if (ramp_) {
            write({{"frame", frame_}, {"remove", ramp_->name}});
        }
        add_bodies(scene, layer::ramp);
        ramp_ = ramp;
    }
}

void RangeRecorder::write_frame(const QueryLog& log, const Scene& scene) {
    follow_ramp(scene);
    for (const LoggedQuery& logged : log) {
        std::visit(
            [&]<class Kind>(const Kind& query) {
                if constexpr (std::is_convertible_v<Kind, Query>) {
                    write(query_line(frame_, name_of(logged.purpose), query, logged.answer));
                }
            },
            logged.query);
    }
    stream_.flush();
    ++frame_;
}

std::string RangeRecorder::status() const {
    return has_failed() ? to_text(file_) + ": the recording cannot be written"
                        : fmt::format("Recording to {}: {}", to_text(file_.filename()),
                                      counted(static_cast<std::size_t>(frame_), "frame"));
}

} // namespace pg::app
