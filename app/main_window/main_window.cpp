#include "app/main_window/main_window.hpp"

#include "app/recording/recording.hpp"
#include "app/text/format.hpp"
#include "app/ui/gui_panel.hpp"
#include "app/ui/prose.hpp"
#include "app/ui/pseudocode_view.hpp"
#include "app/ui/timeline_bar.hpp"
#include "app/ui/widgets.hpp"

namespace pg::app {

Viewport MainWindow::lay_out(Vec2 window, const Input& input, float seconds) {
    const LessonPlayer* const lesson = classroom_.lesson();
    const Front without_lesson = classroom_.shows_gallery() ? Front::gallery : Front::sandbox;
    const Front front = lesson != nullptr ? Front::lesson : without_lesson;
    move_sheet(input, front, seconds);
    layout_ = divide_window(
        {.window = window,
         .scale = ui::context().scale,
         .row_height = ImGui::GetFrameHeight(),
         .front = front,
         .is_full_window = runner_.options.full_window,
         .shows_list = preferences_.show_list,
         .shows_panel = preferences_.show_panel,
         .shows_timeline = preferences_.show_timeline,
         .panel_width = preferences_.panel_width,
         .opening = sheet_.opening(),
         .has_transport = lesson == nullptr || lesson->card().steps || lesson->card().section == Section::your_turn,
         .sheet_has_timeline = sheet_.page() == Sheet::Page::panel});
    runner_.widens_narrow_view = layout_.has_sheet();
    return layout_.scene;
}

void MainWindow::quit() {
    files_.prompt.guard([this] { has_quit_ = true; });
}

void MainWindow::draw(const Input& input, const FrameFigures& figures) {
    places_ = {};
    paint_sheet();
    timeline_panels();
    if (classroom_.shows_gallery() && is_shown(layout_.gallery)) {
        places_.gallery = gallery_.draw(classroom_, layout_.gallery);
    }
    if (is_shown(layout_.panel)) {
        panel_or_page(figures);
    }
    if (is_shown(layout_.list)) {
        demo_list(layout_.list, figures);
    }
    if (is_shown(layout_.bar)) {
        sheet_bar();
    }
    menu_bar(input);
    const bool is_scene_covered = sheet_.opening() > 1 && layout_.has_sheet();
    if (!is_scene_covered) {
        play_bar_.draw(layout_.scene, figures, places_.notices);
    }
    notices();
    help(input);
    painting_question(input);
    file_dialog_.draw(notice_area());
}

/// Panels have no background of their own, so one is painted where they are over the scene.
void MainWindow::paint_sheet() const {
    const Viewport& scene = layout_.scene;
    for (const Viewport& area : {layout_.sentence, layout_.transport, layout_.panel}) {
        const Vec2 low = glm::max(area.corner, scene.corner);
        const Vec2 high = glm::min(area.corner + area.size, scene.corner + scene.size);
        if (is_shown({low, high - low})) {
            ImGui::GetBackgroundDrawList()->AddRectFilled(ui::to_imgui(low), ui::to_imgui(high),
                                                          ui::ink_of(colors::panel));
        }
    }
    if (layout_.has_sheet()) {
        // A hairline above each part shows where a page that scrolls is cut off.
        for (const Viewport& area : {layout_.panel, layout_.sentence, layout_.bar}) {
            if (is_shown(area)) {
                ImGui::GetBackgroundDrawList()->AddRectFilled(ui::to_imgui(area.corner),
                                                              ui::to_imgui(area.corner + Vec2(area.size.x, 1)),
                                                              ImGui::GetColorU32(ImGuiCol_Separator));
            }
        }
    }
}

void MainWindow::timeline_panels() {
    LessonPlayer* const lesson = classroom_.lesson();
    const Card* const card =
        lesson != nullptr && lesson->card().section != Section::your_turn ? &lesson->card() : nullptr;
    Timeline& timeline = classroom_.front().demo().timeline;
    const auto begin = [](const char* id, const Viewport& area, float top_padding) {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ImGui::GetStyle().WindowPadding.x, 0});
        ui::begin_fixed(id, area, ui::never_scrolls);
        ImGui::PopStyleVar();
        ImGui::SetCursorPosY(top_padding);
    };
    if (is_shown(layout_.sentence)) {
        begin("sentence", layout_.sentence, layout_.has_sheet() ? ui::scaled(6) : ImGui::GetStyle().WindowPadding.y);
        if (card == nullptr) {
            ui::step_sentence(timeline);
        } else {
            const std::string so_far = card->prediction && !lesson->chosen_answer() ? "So far: " : "";
            ui::large_sentence(card->steps ? so_far + timeline.sentence() : lesson->filled(card->caption),
                               color_of(Tone::neutral), lesson->lesson().terms);
        }
        ImGui::End();
    }
    if (is_shown(layout_.transport)) {
        const float centred = std::floor((layout_.transport.size.y - ImGui::GetFrameHeight()) / 2);
        begin("transport", layout_.transport, layout_.has_sheet() ? centred : 0);
        if (card == nullptr) {
            ui::transport_bar(timeline);
        } else if (card->steps) {
            ui::lesson_transport_bar(timeline);
        }
        ImGui::End();
    }
}

void MainWindow::panel_or_page(const FrameFigures& figures) {
    const Sheet::Page page = layout_.has_sheet() ? sheet_.page() : Sheet::Page::panel;
    if (page == Sheet::Page::menu) {
        menu_page();
    } else if (page == Sheet::Page::demos) {
        demo_list(layout_.panel, figures);
    } else if (LessonPlayer* const lesson = classroom_.lesson()) {
        lesson_panel(*lesson);
    } else if (!classroom_.shows_gallery()) {
        side_panel();
    }
}

void MainWindow::side_panel() {
    if (std::exchange(had_queries_, files_.queries.has_value()) != files_.queries.has_value()) {
        tab_ = files_.queries ? Tab::queries : Tab::demo;
    }
    if (std::exchange(shown_recording_, runner_.recording.get()) != runner_.recording.get()) {
        tab_ = Tab::demo;
        if (runner_.recording && !runner_.recording->file().empty()) {
            shows_code_ = false; // The list of incidents needs the room.
        }
    }
    if (const Level& level = runner_.world().level();
        std::exchange(shown_level_, {level.file, level.import}) != std::pair(level.file, level.import)) {
        import_ = level.import;
        finding_.reset();
        const bool offers_a_fix = !level.health.findings.empty() && level.health.findings.front().fix;
        if (offers_a_fix && tab_ != Tab::queries) {
            tab_ = Tab::level;
        }
    }
    // In a sheet the whole panel scrolls, so each demo has its own.
    ui::begin_fixed(layout_.has_sheet() ? fmt::format("panel {}", runner_.selected()).c_str() : "panel", layout_.panel);
    std::vector<Named<Tab>> tabs{{Tab::demo, "demo", "Demo"}};
    if (!runner_.world().level().file.empty() || files_.queries) {
        tabs.push_back({Tab::level, "level", "Level"});
    }
    if (!runner_.world().level().objects.empty()) {
        tabs.push_back({Tab::objects, "objects", "Objects"});
    }
    if (files_.queries) {
        tabs.push_back({Tab::queries, "queries", "Queries"});
    }
    if (std::ranges::count(tabs, tab_, &Named<Tab>::value) == 0) {
        tab_ = Tab::demo;
    }
    if (tabs.size() > 1) {
        ui::control(choice("tab", "", tab_, tabs));
    }
    switch (tab_) {
    case Tab::demo: demo_panel(); break;
    case Tab::level: level_tab(); break;
    case Tab::objects: objects_tab(); break;
    case Tab::queries: queries_tab(); break;
    }
    ImGui::End();
}

void MainWindow::challenges_and_controls() {
    // The hint changes with the mode, and must not move what is below it.
    const float hint_top = ImGui::GetCursorPosY();
    const std::string_view for_fingers = runner_.keyboard.is_touch ? runner_.demo().touch_controls().hint : "";
    ui::paragraph(keys_in(for_fingers.empty() ? runner_.demo().hint() : for_fingers));
    ImGui::SetCursorPosY(std::max(ImGui::GetCursorPosY(), hint_top + 2 * ImGui::GetFontSize() + ui::scaled(5)));

    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ui::scaled(3)});
    for (const Challenge& challenge : runner_.challenges()) {
        ui::draw_tick(ui::from_imgui(ImGui::GetCursorScreenPos()) + Vec2(ui::scaled(6), ImGui::GetFontSize() / 2),
                      challenge.is_met);
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ui::scaled(18));
        ui::paragraph(challenge.text, challenge.is_met ? colors::hit : ui::prompt_color);
    }
    ImGui::PopStyleVar();
    ImGui::Separator();
    GuiPanel panel(runner_.demo().settings(),
                   {[this] { ask_to_open(); }, [this] { ask_to_save_map(); }, [this] { ask_to_save_case(); }});
    runner_.demo().panel(panel);
    if (panel.has_changed) {
        runner_.demo().update();
    }
    places_.controls = std::move(panel.control_places);
}

void MainWindow::code_section(float height) {
    Timeline& timeline = runner_.demo().timeline;
    const Pseudocode& code = *timeline.pseudocode();
    const float bottom = ImGui::GetCursorPosY() + height;
    ImGui::SetNextItemOpen(shows_code_);
    shows_code_ = ui::fold("Pseudocode");
    ui::tooltip(code.file, true);
    const std::string file(code.file.substr(code.file.rfind('/') + 1));
    ui::push_font(ui::Font::small);
    const Vec2 file_corner = Vec2(ImGui::GetItemRectMax().x - ui::scaled(8), ui::middle_of_last_item().y) -
                             ui::size_of(file) * Vec2(1, 0.5F);
    ImGui::GetWindowDrawList()->AddText(ui::to_imgui(glm::round(file_corner)), ui::ink_of(colors::muted), file.c_str());
    ImGui::PopFont();
    if (shows_code_) {
        ui::paragraph(code.idea, color_of(Tone::neutral));
        places_.pseudocode = ui::pseudocode_view(timeline, ui::CodeExtent::whole, bottom - ImGui::GetCursorPosY());
    }
}

/// The controls hang from the top and the pseudocode stands on the bottom, so that neither moves the other. A
/// sheet has no room for that, and there the one follows the other.
void MainWindow::demo_panel() {
    const DemoInfo& info = runner_.info();
    const Timeline& timeline = runner_.demo().timeline;
    ImGui::PushID(static_cast<int>(runner_.selected()));
    if (ui::context().is_touch && lesson_for(info.name) != nullptr) {
        ImGui::AlignTextToFramePadding();
    }
    ui::text(info.title, ui::accent_color, ui::Font::title);
    const Lesson* const lesson = lesson_for(info.name);
    bool opens_lesson = false;
    if (lesson != nullptr) {
        opens_lesson = ui::button_at_right("Lesson", 84);
        places_.lesson["open"] = ui::middle_of_last_item();
    }

    const Vec2 room = ui::from_imgui(ImGui::GetContentRegionAvail());
    const float gap = ImGui::GetStyle().ItemSpacing.y;
    float code_height = timeline.pseudocode() != nullptr ? ImGui::GetFrameHeight() : 0;
    if (timeline.pseudocode() != nullptr && shows_code_) {
        code_height += ui::size_of(ui::wrapped(timeline.pseudocode()->idea, room.x - 1)).y + 2 * gap +
                       ui::pseudocode_height(timeline, ui::CodeExtent::whole);
    }
    if (layout_.has_sheet()) {
        challenges_and_controls();
    } else {
        const float code_share = info.subject == Subject::recording ? 0.36F : 0.52F; // A recording's list needs room.
        code_height = std::min(code_height, std::max(std::floor(code_share * room.y), ImGui::GetFrameHeight()));
        ImGui::BeginChild("controls", {0, std::max(room.y - code_height - gap, 1.0F)});
        challenges_and_controls();
        ImGui::EndChild();
    }
    if (code_height > 0 && timeline.pseudocode() != nullptr) {
        code_section(code_height);
    }
    ImGui::PopID();
    if (opens_lesson) {
        classroom_.resume(*lesson);
    }
}

} // namespace pg::app
