#include "app/files/nav_mesh_files.hpp"
#include "app/files/open_files.hpp"
#include "app/platform/system/files.hpp"
#include "app/platform/system/host.hpp"
#include "engine/io/nav_export.hpp"
#include "engine/io/tile_files.hpp"

namespace pg::app {

Result<void> OpenFiles::start_recording(const std::filesystem::path& file) {
    return RangeRecorder::start(file, runner_.world()).map([&](RangeRecorder recorder) {
        runner_.recorder = std::move(recorder);
        recorded_file_ = file;
    });
}

void OpenFiles::announce(const Result<void>& saved, const std::filesystem::path& file) {
    notices.tell(saved, saved ? host::deliver(file) : "");
}

Result<void> OpenFiles::save_case(const std::filesystem::path& file, DemoRunner& shown) {
    return write_atomically(file, case_text(shown, file)).map([&] {
        remember(file);
        watcher_.forget(FileKind::saved_case);
        if (shown.info().subject == Subject::tile_map) {
            shown.tile_map().has_unsaved_painting = false;
        }
    });
}

void OpenFiles::save_nav_mesh(const SavedMesh& saved, const std::filesystem::path& file) {
    const Level& level = runner_.world().level();
    const Result<void> done = check_nav_mesh_output(file, level.file, level.side_files).and_then([&]() -> Result<void> {
        const std::optional<Error> problem = pg::save_nav_mesh(saved, file);
        return problem ? failure(problem->message()) : Result<void>();
    });
    announce(done, file);
    if (!done || !is_nav_mesh_file(file)) {
        return;
    }
    remember(file);
    watcher_.forget(FileKind::nav_mesh);
    if (!level.file.empty() &&
        (level.has_hidden_objects() || saved.level_hash != level_hash(runner_.world().level_scene()))) {
        notices.add_error(to_text(file.filename()) + " was not baked from all of " + to_text(level.file.filename()) +
                          ", so it will be refused with that file as it is.");
    }
}

Result<void> OpenFiles::save_map(const std::filesystem::path& file) {
    runner_.open(demo_for(Subject::tile_map)); // It makes a map if there is none yet.
    return write_atomically(file, tile_map_text(runner_.tile_map().tiles)).map([&] {
        watcher_.watch(FileKind::tile_map, remember(file), changed_at(file));
        runner_.tile_map().has_unsaved_painting = false;
    });
}

} // namespace pg::app
