#pragma once

#include "app/cli/commands.hpp"
#include "app/cli/window_options.hpp"

#include <variant>

namespace pg::app {

/// Runs a command that needs no display and returns its exit status, or else returns the window's options.
/// `arguments` leaves out the program's name.
[[nodiscard]] std::variant<Exit, WindowOptions> run_command_line(std::vector<std::string> arguments,
                                                                 const Console& console);

} // namespace pg::app
