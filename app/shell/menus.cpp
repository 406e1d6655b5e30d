#include "app/shell/shell.hpp"
#include "app/ui/widgets.hpp"

namespace pg::app {

void Shell::ask_to_open() {
    file_dialog_.ask_to_open([this](const std::filesystem::path& file) { desk_.open(file); });
}

void Shell::ask_to_save_case() {
    file_dialog_.ask_to_save(
        "Save the case", std::string(bench_.info().name) + ".json",
        [this](const std::filesystem::path& file) { desk_.tell(desk_.save_case(file), "Saved " + to_text(file)); });
}

void Shell::ask_to_save_map(std::function<void()> then) {
    const char* name = desk_.map().layout == Layout::hex ? "map.txt" : "map.map";
    file_dialog_.ask_to_save("Save the map", name, [this, then = std::move(then)](const std::filesystem::path& file) {
        const Result<void> saved = desk_.save_map(file);
        desk_.tell(saved, "Saved " + to_text(file));
        if (saved && then) {
            then();
        }
    });
}

void Shell::file_menu() {
    if (ImGui::MenuItem("Open…", "Ctrl+O")) {
        ask_to_open();
    }
    ImGui::SetNextWindowSize({ui::scaled(360), 0});
    if (ImGui::BeginMenu("Open recent", !desk_.recent_files.empty())) {
        for (const std::filesystem::path& file : desk_.recent_files) {
            if (ui::list_item(to_text(file))) {
                desk_.open(file);
            }
        }
        ImGui::EndMenu();
    }
    if (ImGui::MenuItem("Back to the built-in range")) {
        desk_.open_island();
    }
    ImGui::Separator();
    if (ImGui::MenuItem("Save case…", "Ctrl+S")) {
        ask_to_save_case();
    }
    if (ImGui::MenuItem("Save tile map…")) {
        ask_to_save_map();
    }
    if (ImGui::MenuItem("Copy as C++")) {
        const std::optional<std::string> program = bench_.demo().as_program();
        if (program) {
            ImGui::SetClipboardText(program->c_str());
        }
        desk_.tell(program ? Result<void>()
                           : failure("There is no small program for this: it needs a supported pair of shapes, or at "
                                     "most 5,000 objects."),
                   "Copied a program that runs this query.");
    }
    if (const std::optional<Question> question = bench_.demo().question();
        ImGui::MenuItem("Copy as a query line", nullptr, false, question.has_value()) && question) {
        ImGui::SetClipboardText(one_line(json_of(*question)).c_str());
        desk_.tell({}, "Copied a line for the query command.");
    }
    ImGui::Separator();
    if (ImGui::MenuItem("Quit")) {
        quit();
    }
}

void Shell::menu_bar(const Input& input) {
    if (input.pressed(Key::open)) {
        ask_to_open();
    }
    if (input.pressed(Key::save)) {
        ask_to_save_case();
    }
    if (!ImGui::BeginMainMenuBar()) {
        return;
    }
    ui::text("Proving Ground  ", ui::accent_color, ui::Font::bold);
    if (ImGui::BeginMenu("File")) {
        file_menu();
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("Window")) {
        ImGui::Dummy({ui::scaled(260), 0});
        for (const Setting& setting : preferences_.settings()) {
            if (!setting.key.starts_with("window_")) {
                ui::control(setting);
            }
        }
        ImGui::EndMenu();
    }
    shows_help_ = shows_help_ != ImGui::MenuItem("Help (F1)");
    ImGui::EndMainMenuBar();
}

} // namespace pg::app
