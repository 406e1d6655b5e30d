#include "app/cli/commands.hpp"
#include "app/files/case_check.hpp"
#include "engine/io/text.hpp"

#include <ostream>

namespace pg::app {

Exit check_cases(const std::vector<std::filesystem::path>& files, const std::filesystem::path& assets_folder,
                 const Console& console) {
    const Loaded<Assets> assets = load_assets(assets_folder);
    if (!assets) {
        return console.refuse(assets.error().message());
    }
    Exit worst = Exit::done;
    for (const std::filesystem::path& file : files) {
        const auto differences =
            load_case(file, *assets).and_then([&](const Case& saved) { return check_case(saved, *assets); });
        Json line{{"case", to_text(file)}, {"ok", differences && differences->empty()}};
        if (!differences) {
            line["error"] = differences.error();
            worst = console.refuse(differences.error());
        } else {
            line["differences"] = Json::array();
            for (const Difference& difference : *differences) {
                line["differences"].push_back(
                    {{"path", difference.path}, {"stored", difference.stored}, {"actual", difference.actual}});
                console.err << to_text(file) << ": " << difference.path << " was " << one_line(difference.stored)
                            << ", and is now " << one_line(difference.actual) << '\n';
                worst = std::max(worst, Exit::disagreed);
            }
        }
        console.out << one_line(line) << '\n';
    }
    return worst;
}

} // namespace pg::app
