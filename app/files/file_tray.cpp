#include "app/files/file_tray.hpp"

namespace pg::app {

namespace fs = std::filesystem;

std::vector<fs::path> FileTray::begin(GivenFiles files) {
    std::vector<fs::path> paths;
    const auto add = [&](const std::shared_ptr<GivenFile>& file) {
        if (std::ranges::count(paths, file->path()) == 0) {
            file->set_in_place(true);
            paths.push_back(file->path());
            in_place_.push_back(file);
        }
    };
    std::ranges::for_each(files, add);
    for (const Refused& refused : refused_) {
        if (std::ranges::any_of(paths, [&](const fs::path& file) {
                return is_side_file(file) && refused.error.find(to_text(file.filename())) != std::string::npos;
            })) {
            add(refused.file);
        }
    }
    for (const auto& entry : awaiting) {
        // A newer document of the same kind takes its place.
        if (std::ranges::any_of(paths,
                                [&](const fs::path& file) { return have_same_name(file, entry.second.level); }) &&
            std::ranges::none_of(paths, [&](const fs::path& file) { return kind_of(file) == entry.first; })) {
            add(entry.second.file);
        }
    }
    return paths;
}

void FileTray::end(std::span<const ReadFile> results) {
    std::erase_if(refused_, [&](const Refused& refused) {
        return std::ranges::any_of(
            results, [&](const ReadFile& read) { return read.document || read.file == refused.file->path(); });
    });
    std::vector<fs::path> group;
    std::ranges::transform(in_place_, std::back_inserter(group), [](const auto& file) { return file->path(); });
    for (const std::shared_ptr<GivenFile>& file : std::exchange(in_place_, {})) {
        const auto own = std::ranges::find(results, file->path(), &ReadFile::file);
        if (own == results.end()) {
            // A side file stays for a level that is yet to come, unless that would cost the copy that was there.
            const auto uses_it = [&](const ReadFile& read) { return read.uses(file->path()); };
            file->set_in_place(std::ranges::any_of(results, uses_it) ||
                               (is_side_file(file->path(), group) && !file->has_displaced()));
            continue;
        }
        file->set_in_place(own->document.has_value());
        if (own->lacks_level) {
            awaiting[own->kind] = {file, own->level};
        } else if (own->document) {
            awaiting.erase(own->kind);
        } else {
            std::erase_if(awaiting, [&](const auto& entry) { return entry.second.file == file; });
            refused_.push_back({file, own->document.error()});
        }
    }
}

} // namespace pg::app
