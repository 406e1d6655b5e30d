#include "app/cli/commands.hpp"
#include "app/query/question_batch.hpp"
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

struct QueryLine {
    std::size_t number = 0;
    std::string text; ///< The query, and then its answer.
    std::string error{};
    Result<Query> query{};
    std::optional<std::size_t> ticket{};
};

/// Answers lines against the command's file or their own shapes, on all cores.
class Answerer {
public:
    explicit Answerer(std::optional<Scene> file) : file_(std::move(file)) {}

    void answer_all(std::span<QueryLine> lines) {
        for_each_in_parallel(lines.size(), lines_a_thread, 0,
                             [&](std::size_t i) { lines[i].query = parse_json(lines[i].text).and_then(read_query); });
        QuestionBatch batch;
        if (file_) {
            for (QueryLine& line : lines) {
                line.ticket = line.query && !line.query->against ? batch.add(line.query->question) : std::nullopt;
            }
            batch.run(*file_);
        }
        for_each_in_parallel(lines.size(), lines_a_thread, 0, [&](std::size_t i) {
            QueryLine& line = lines[i];
            const Result<Json> result =
                line.query.and_then([&](const Query& query) { return answer_line(query, batch, line.ticket); });
            line.error = result ? "" : result.error();
            line.text = one_line(result ? *result : Json{{"error", line.error}, {"line", line.number}});
        });
    }

private:
    Result<Json> answer_line(const Query& query, const QuestionBatch& batch, std::optional<std::size_t> ticket) {
        if (query.against) {
            const Scene scene = scene_of(*query.against);
            return with_warning(answer(query, scene), query, [&] { return has_open_mesh(scene); });
        }
        if (!file_) {
            return failure("there is nothing to run against: give the query an 'against' list, or the command a FILE");
        }
        const Scene& scene = *file_;
        if (ticket) {
            return completed(batch.result(query.question, *ticket), query, scene);
        }
        return with_warning(answer(query, scene), query, [&] {
            std::call_once(surveyed_, [&] { file_is_open_ = has_open_mesh(scene); });
            return file_is_open_;
        });
    }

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
                batch.push_back({reader.line_number(), std::string(*text)});
            }
        }
        answerer.answer_all(batch);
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
