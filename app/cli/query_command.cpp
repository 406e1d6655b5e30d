#include "app/cli/commands.hpp"
#include "app/query/query.hpp"
#include "engine/collision/batch.hpp"
#include "engine/geometry/mesh_survey.hpp"
#include "engine/io/text.hpp"

#include <mutex>
#include <ostream>

namespace pg::app {
namespace {

constexpr std::size_t most_lines_a_batch = 4096;
constexpr std::size_t lines_a_thread = 32;

bool has_open_mesh(const Scene& scene) {
    for (BodyId id = 0; id < scene.id_limit(); ++id) {
        if (const auto* mesh = std::get_if<SharedMesh>(&scene.body(id).shape);
            mesh != nullptr && !survey((*mesh)->mesh()).closed) {
            return true;
        }
    }
    return false;
}

/// Answers lines against the command's file or their own shapes, from any thread.
class Answerer {
public:
    explicit Answerer(std::optional<Scene> file) : file_(std::move(file)) {}

    Result<Json> operator()(std::string_view line) {
        return parse_json(line).and_then(read_query).and_then([&](const Query& query) -> Result<Json> {
            if (query.against) {
                const Scene scene = scene_of(*query.against);
                return with_warning(answer(query, scene), query, [&] { return has_open_mesh(scene); });
            }
            if (!file_) {
                return failure(
                    "there is nothing to run against: give the query an 'against' list, or the command a FILE");
            }
            return with_warning(answer(query, *file_), query, [&] {
                std::call_once(surveyed_, [&] { file_is_open_ = has_open_mesh(*file_); });
                return file_is_open_;
            });
        });
    }

private:
    static Result<Json> with_warning(Result<Json> result, const Query& query, auto is_open) {
        if (result && name_of(query.question) == "contains" && is_open()) {
            (*result)["warning"] =
                "a mesh is not closed, so it has no inside and this answer depends on where its holes are";
        }
        return result;
    }

    std::optional<Scene> file_;
    std::once_flag surveyed_;
    bool file_is_open_ = false;
};

struct QueryLine {
    std::size_t number = 0;
    std::string text; ///< The query, and then its answer.
    std::string error;
};

} // namespace

Exit run_queries(const std::filesystem::path& file, const ImportSettings& import, const Console& console) {
    std::optional<Scene> scene;
    if (!file.empty()) {
        Loaded<Model> model = load_level(file, import);
        if (!model) {
            return console.refuse(model.error().message());
        }
        scene.emplace().add({share(std::move(model->mesh))});
    }
    Answerer answerer(std::move(scene));
    LineReader reader(console.in, "standard input");
    Exit outcome = Exit::done;
    std::vector<QueryLine> batch;
    for (bool more = true; more; batch.clear()) {
        // Whatever has arrived is answered together, and nothing waits for a line that has not.
        while (more && batch.size() < most_lines_a_batch && (batch.empty() || reader.has_line_waiting())) {
            const std::optional<std::string_view> text = reader.next_filled();
            more = text.has_value();
            if (text) {
                batch.push_back({reader.line_number(), std::string(*text), {}});
            }
        }
        for_each_in_parallel(batch.size(), lines_a_thread, 0, [&](std::size_t i) {
            QueryLine& line = batch[i];
            const Result<Json> result = answerer(line.text);
            line.error = result ? "" : result.error();
            line.text = one_line(result ? *result : Json{{"error", line.error}, {"line", line.number}});
        });
        for (const QueryLine& line : batch) {
            console.out << line.text << '\n';
            outcome = line.error.empty() ? outcome
                                         : console.refuse(LoadError{reader.name(), line.number, line.error}.message());
        }
        console.out.flush();
    }
    if (const std::optional<LoadError>& stopped = reader.failure()) {
        console.out << one_line({{"error", stopped->cause}, {"line", stopped->line}}) << '\n';
        return console.refuse(stopped->message());
    }
    return outcome;
}

} // namespace pg::app
