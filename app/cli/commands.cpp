#include "app/cli/commands.hpp"

#include "app/demos/catalog.hpp"
#include "engine/io/text.hpp"

#include <ostream>

namespace pg::app {

Exit Console::refuse(std::string_view message) const {
    err << "proving-ground: " << valid_utf8(message) << '\n';
    return Exit::bad_input;
}

Exit list_demos(const Console& console) {
    Json demos = Json::array();
    for (const DemoInfo& info : demo_catalog()) {
        demos.push_back({{"name", info.name}, {"title", info.title}, {"summary", info.summary}});
    }
    console.out << one_line(demos) << '\n';
    return Exit::done;
}

} // namespace pg::app
