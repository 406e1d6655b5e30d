#include "app/recording/recording.hpp"

#include "engine/survey/extent.hpp"

namespace pg::app {
namespace {

constexpr std::size_t lines_at_once = 1000;
constexpr std::size_t max_sampled_queries = 6000;

} // namespace

Recording::Recording(std::unique_ptr<RecordingReader> reader, float tolerance)
    : pages_(std::move(reader)), bounds_(bounds_of(pages_.snapshot_for(0).replay.scene())), comparing_(pages_),
      comparison_(pages_.reader(), tolerance) {}

Loaded<std::shared_ptr<Recording>> Recording::open(const std::filesystem::path& file, Progress* progress,
                                                   const RecordingReader::LevelFinder& find_level) {
    return RecordingReader::open(file, progress, find_level)
        .and_then([&](std::unique_ptr<RecordingReader> reader) -> Loaded<std::shared_ptr<Recording>> {
            auto recording = std::make_shared<Recording>(std::move(reader), default_tolerance);
            std::error_code ignored;
            recording->file_ = std::filesystem::absolute(file, ignored).lexically_normal();
            recording->written_when_opened_ = std::filesystem::last_write_time(file, ignored);
            if (!recording->read_all(progress, std::filesystem::file_size(file, ignored))) {
                return load_failure(to_text(file), 0, "cancelled");
            }
            return recording;
        });
}

Loaded<std::shared_ptr<Recording>> Recording::from_text(const std::string& text, std::string name, float tolerance) {
    return RecordingReader::from_text(text, std::move(name)).map([&](std::unique_ptr<RecordingReader> reader) {
        auto recording = std::make_shared<Recording>(std::move(reader), tolerance);
        recording->read_all(nullptr, text.size());
        return recording;
    });
}

bool Recording::read_all(Progress* progress, std::uintmax_t size) {
    while (!has_read_all_ || (compared() < pages_.row_count() && !pages_.has_lost_a_page())) {
        if (!has_read_all_) {
            read_more(lines_at_once);
        }
        compare_more(lines_at_once);
        if (progress != nullptr) {
            progress->fraction = std::min(static_cast<float>(reader().bytes_read()) / static_cast<float>(size), 1.0F);
            if (progress->cancelled) {
                return false;
            }
        }
    }
    return true;
}

bool Recording::follow() {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file_, error);
    if (error || size == 0) {
        return true;
    }
    if (size < reader().bytes_read() || reader().last_bytes() != last_bytes_ ||
        (pages_.has_lost_a_page() && std::filesystem::last_write_time(file_, error) != written_when_opened_)) {
        return false;
    }
    if (reader().failure()) {
        return true;
    }
    read_more(lines_at_once);
    // If another file now has this name, the open stream runs out before it reaches that file's size.
    return !has_read_all_ || reader().bytes_read() >= size;
}

void Recording::read_more(std::size_t max_count) {
    const std::uint64_t read_before = reader().bytes_read();
    for (has_read_all_ = false; max_count > 0; --max_count) {
        const std::optional<RecordingPages::Taken> taken = pages_.read_line();
        if (!taken) {
            if (const std::optional<Error>& stopped = reader().failure()) {
                skip_bad_line(*stopped);
            }
            has_read_all_ = true;
            break;
        }
        if (const auto* row = std::get_if<const QueryRow*>(&*taken)) {
            if (const RecordedQuery& recorded = (*row)->recorded; !recorded.line.against) {
                sampled_queries_.offer(max_sampled_queries, [&] { return recorded; });
            }
        } else if (const auto* change = std::get_if<const SceneChange*>(&*taken)) {
            note_change(**change);
        } else {
            skip_bad_line(std::get<Error>(*taken));
        }
    }
    if (last_bytes_.empty() || reader().bytes_read() != read_before) {
        last_bytes_ = reader().last_bytes();
    }
}

void Recording::note_change(const SceneChange& change) {
    if (const auto* added = std::get_if<AddBody>(&change)) {
        Scene alone;
        bounds_.add(alone.bounds(alone.add({added->body.shape, added->pose * added->body.transform})));
    } else if (const auto* moved = std::get_if<MoveBody>(&change)) {
        moving_.insert(moved->name);
    }
}

void Recording::skip_bad_line(Error error) {
    if (++bad_line_count_ <= 3) {
        bad_lines_.push_back(std::move(error));
    }
}

void Recording::clear_results() {
    results_ = {};
    ++restarts_;
}

void Recording::set_tolerance(float tolerance) {
    if (tolerance != comparison_.tolerance()) {
        comparison_ = {reader(), tolerance};
        clear_results();
    }
}

void Recording::Results::add(const QueryRow& row) {
    Label label{row.recorded.name, name_of(row.recorded.line.query), std::nullopt};
    frames_with_findings.resize(row.moment.frame + 1);
    if (row.finding) {
        label.incident = incidents.add(row, *row.finding);
        ++finding_count;
        frames_with_findings.back() = true;
    }
    const auto [place, is_new] = index_of_label.try_emplace(label, static_cast<std::uint32_t>(labels.size()));
    if (is_new) {
        labels.push_back(std::move(label));
    }
    label_of_row.push_back(place->second);
}

void Recording::compare_more(std::size_t max_count) {
    const bool was_misplaced = misplaced_level().has_value();
    for (; max_count > 0 && compared() < pages_.row_count(); --max_count) {
        const std::shared_ptr<const QueryRow> read = pages_.row(compared());
        if (!read) {
            break;
        }
        QueryRow row = *read;
        comparison_.check(row, comparing_.seek(row.moment));
        results_.add(row);
    }
    if (has_read_all_ && compared() == pages_.row_count()) {
        comparison_.catch_up();
    }
    if (misplaced_level() && !was_misplaced) {
        clear_results();
    }
}

std::optional<QueryRow> Recording::examine(std::size_t row, Playhead& playhead) const {
    const std::shared_ptr<const QueryRow> read = pages_.row(row);
    if (!read) {
        return std::nullopt;
    }
    QueryRow examined = *read;
    const Playback& playback = playhead.seek(examined.moment);
    if (const std::optional<std::size_t> incident = incident_of(row)) {
        examined.finding = playback.compare(examined.recorded, tolerance());
        if (examined.finding) {
            examined.finding->cause = incidents().all()[*incident].worst.cause;
        }
    }
    return examined;
}

} // namespace pg::app
