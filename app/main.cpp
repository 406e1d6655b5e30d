#include "app/cli/arguments.hpp"
#include "app/shell/launch.hpp"

#include <iostream>

int main(int count, char** arguments) {
    using namespace pg::app;
    std::ios::sync_with_stdio(false);
    const Console console{std::cin, std::cout, std::cerr};
    Exit outcome = Exit::done;
    try {
        const auto request = run_command_line({arguments + 1, arguments + count}, console);
        const auto* window = std::get_if<WindowOptions>(&request);
        outcome = window != nullptr ? run_window(*window, console) : std::get<Exit>(request);
    } catch (const std::bad_alloc&) {
        outcome = console.refuse("there is not enough memory for this input");
    } catch (const std::exception& error) {
        outcome = console.refuse(error.what());
    }
    return static_cast<int>(std::cout.flush() ? outcome : console.refuse("cannot write to standard output"));
}
