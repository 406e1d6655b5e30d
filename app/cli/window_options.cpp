#include "app/cli/window_options.hpp"
#include "app/files/document.hpp"
#include "app/platform/system/files.hpp"

namespace pg::app {

Result<void> check_outputs(const WindowOptions& options, const Level& level) {
    std::vector<std::filesystem::path> inputs = options.files;
    inputs.insert(inputs.end(), level.side_files.begin(), level.side_files.end());
    inputs.push_back(level.file);
    return check_not_an_input("--screenshot", options.screenshot, inputs)
        .and_then([&] { return check_not_an_input("--report", options.report, inputs); })
        .and_then([&] { return check_not_an_input("--record", options.record, inputs); })
        .and_then([&] {
            return kind_of(options.save_case) == FileKind::saved_case
                       ? Result<void>()
                       : check_not_an_input("--save-case", options.save_case, inputs);
        });
}

} // namespace pg::app
