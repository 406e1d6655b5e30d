#include "app/main_window/gallery.hpp"

#include "app/render/picture_store.hpp"
#include "app/ui/prose.hpp"

namespace pg::app {
namespace {

/// That of the files, which `scripts/make-pictures` writes.
constexpr float thumbnail_aspect = 1.6F;

float tile_padding() { return ui::scaled(9); }
ui::Font question_font() { return ui::is_small_screen() ? ui::Font::regular : ui::Font::medium; }

/// The height of the longest question, and at least that of two rows.
float question_height(float tile_width) {
    ui::push_font(question_font());
    float height = 2 * ImGui::GetFontSize();
    for (const Lesson* lesson : syllabus()) {
        height = std::max(height, ui::size_of(ui::wrapped(lesson->question, tile_width - 2 * tile_padding())).y);
    }
    ImGui::PopFont();
    return height;
}

void gallery_heading(const Classroom& classroom) {
    const auto finished = std::ranges::count_if(
        syllabus(), [&](const Lesson* lesson) { return classroom.progress.of(lesson->demo) == Standing::finished; });
    ui::text("Each lesson begins with a bug", ui::accent_color, ui::Font::heading);
    ui::push_font(ui::Font::medium);
    const std::string count = fmt::format("{} of {} done", finished, syllabus().size());
    if (const float at = ImGui::GetContentRegionAvail().x - ui::size_of(count).x;
        at > ImGui::GetItemRectSize().x + ui::scaled(12)) {
        ImGui::SameLine(ImGui::GetCursorPosX() + at);
    }
    ImGui::PopFont();
    ui::text(count, colors::muted, ui::Font::medium);
    ImGui::Spacing();
}

} // namespace

Gallery::Gallery(const std::filesystem::path& pictures) : pictures_(std::make_unique<PictureStore>(pictures)) {}

Gallery::~Gallery() = default;

bool Gallery::tile(const Classroom& classroom, std::size_t index, Vec2 size) {
    const Lesson& lesson = *syllabus()[index];
    const Vec2 corner = ui::from_imgui(ImGui::GetCursorScreenPos());
    const bool is_clicked = ImGui::InvisibleButton(std::string(lesson.demo).c_str(), ui::to_imgui(size));

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float rounding = ui::scaled(6);
    const float padding = tile_padding();
    const Vec2 picture(size.x, std::round(size.x / thumbnail_aspect));
    draw.AddRectFilled(ui::to_imgui(corner), ui::to_imgui(corner + size),
                       ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_ButtonHovered : ImGuiCol_Button), rounding);
    if (const unsigned texture = pictures_->texture(lesson.demo); texture != 0) {
        draw.AddImageRounded(ui::texture_id(texture), ui::to_imgui(corner), ui::to_imgui(corner + picture), {0, 0},
                             {1, 1}, IM_COL32_WHITE, rounding, ImDrawFlags_RoundCornersTop);
    }

    const bool is_next = &lesson == classroom.next_to_learn();
    const Vec2 footer = corner + Vec2(padding, size.y - ui::scaled(21));
    const std::string title = fmt::format("{}  {}", index + 1, demo_catalog()[find_demo(lesson.demo).value()].title);
    draw.AddText(ui::to_imgui(footer), ui::ink_of(is_next ? ui::accent_color : colors::muted), title.c_str());
    if (classroom.progress.of(lesson.demo) == Standing::finished) {
        ui::draw_tick(corner + size - Vec2(ui::scaled(16), ui::scaled(13)), true);
    } else if (is_next) {
        ui::polyline(draw,
                     std::array{ui::to_imgui(corner + Vec2(rounding, size.y - 1)),
                                ui::to_imgui(corner + size - Vec2(rounding, 1))},
                     ui::accent_color, 2);
    }
    ui::push_font(question_font());
    draw.AddText(ui::to_imgui(corner + Vec2(padding, picture.y + ui::scaled(6))), ui::ink_of(color_of(Tone::neutral)),
                 ui::wrapped(lesson.question, size.x - 2 * padding).c_str());
    ImGui::PopFont();
    return is_clicked;
}

std::map<std::string, Vec2> Gallery::draw(Classroom& classroom, const Viewport& area) {
    ui::begin_fixed("gallery", area);
    gallery_heading(classroom);
    const float gap = ui::scaled(10);
    const float room = ImGui::GetContentRegionAvail().x + gap;
    const float columns = std::clamp(std::floor(room / ui::scaled(ui::is_small_screen() ? 165 : 205)), 1.0F, 5.0F);
    const float width = std::max(std::floor(room / columns - gap), 1.0F);
    const Vec2 size(width, std::round(width / thumbnail_aspect) + question_height(width) + ui::scaled(36));

    std::map<std::string, Vec2> places;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    for (std::size_t i = 0; i < syllabus().size(); ++i) {
        if (i % static_cast<std::size_t>(columns) != 0) {
            ImGui::SameLine();
        }
        if (tile(classroom, i, size)) {
            classroom.resume(*syllabus()[i]);
        }
        places[std::string(syllabus()[i]->demo)] = ui::middle_of_last_item();
    }
    ImGui::PopStyleVar();
    ImGui::End();
    return places;
}

} // namespace pg::app
