#pragma once

#include "app/workbench/case_file.hpp"
#include "engine/navigation/tile_map.hpp"

#include <future>

namespace pg::app {

/// A line of a file of queries.
struct ListedQuery {
    std::string title;
    Result<Query> query;
    std::string against_json;
};

/// Anything that can be opened.
using Document = std::variant<Level, TileMap, Case, std::vector<ListedQuery>>;

enum class FileKind : std::uint8_t { level, tile_map, saved_case, queries };

/// By the extension in any letter case, and by how the text begins where that leaves it open.
[[nodiscard]] FileKind kind_of(const std::filesystem::path& file);

struct OpenRequest {
    std::filesystem::path file;
    ImportSettings import{};
    std::uint32_t seed = 1;
};

[[nodiscard]] Result<Document> load_document(const OpenRequest& request, const Assets& assets,
                                             LoadProgress* progress = nullptr);

/// Loads one document on a thread of its own. Destroying it cancels the load, and waits for the thread.
class BackgroundLoad {
public:
    /// The assets must outlive it.
    BackgroundLoad(OpenRequest request, const Assets& assets);
    BackgroundLoad(const BackgroundLoad&) = delete;
    BackgroundLoad& operator=(const BackgroundLoad&) = delete;
    ~BackgroundLoad() { cancel(); }

    [[nodiscard]] const OpenRequest& request() const { return request_; }
    /// Of the reading. It stays at 1 while the tree is built.
    [[nodiscard]] float fraction() const { return progress_.fraction; }
    void cancel() { progress_.cancelled = true; }
    [[nodiscard]] bool is_done(std::chrono::milliseconds wait = {}) const {
        return result_.wait_for(wait) == std::future_status::ready;
    }
    /// Waits for the end. Call it once.
    [[nodiscard]] Result<Document> take() { return result_.get(); }

private:
    OpenRequest request_;
    LoadProgress progress_;
    std::future<Result<Document>> result_;
};

} // namespace pg::app
