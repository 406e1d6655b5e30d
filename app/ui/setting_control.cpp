#include "app/ui/widgets.hpp"

#include <fmt/format.h>
#include <imgui_stdlib.h>

namespace pg::app::ui {
namespace {

ImGuiSliderFlags slider_flags(double low, double high) {
    return low > 0 && high / low >= 100 ? ImGuiSliderFlags_Logarithmic : 0;
}

bool edit(const Text& field) {
    std::string words = field.get();
    return ImGui::InputText("##value", &words) && field.set(words);
}

bool edit(const Bounded<int>& field) {
    return ImGui::SliderInt("##value", field.value, field.low, field.high, "%d",
                            ImGuiSliderFlags_AlwaysClamp | slider_flags(field.low, field.high));
}

bool edit(const Bounded<float>& field) {
    const std::string unit = field.unit == "%" ? "%%" : std::string(field.unit);
    const float low = field.slider_low;
    const float high = field.slider_high;
    // A box is for a range too wide for a slider, or a value beyond its ends. It stays while the user types in it.
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID in_use = ImGui::GetID("in use");
    const ImGuiID is_box = ImGui::GetID("is a box");
    if (!storage.GetBool(in_use)) {
        storage.SetBool(is_box, high > 1e9F || *field.value < low || *field.value > high);
    }
    bool changed = false;
    if (storage.GetBool(is_box)) {
        changed = ImGui::InputFloat("##value", field.value, 0, 0, ("%.5g " + unit).c_str());
    } else {
        const std::string format = (high > 50 && (low == 0 || low >= 1) ? "%.0f " : "%.2f ") + unit;
        changed = ImGui::SliderFloat("##value", field.value, low, high, format.c_str(), slider_flags(low, high));
    }
    storage.SetBool(in_use, ImGui::IsItemActive());
    *field.value = std::isnan(*field.value) ? field.low : std::clamp(*field.value, field.low, field.high);
    return changed;
}

/// One text field, so that all three numbers can be pasted at once. It is rounded until it is clicked.
bool edit(Vec3* value) {
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID editing = ImGui::GetID("editing");
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos());
    const bool under_mouse = ImGui::IsMouseHoveringRect(
        to_imgui(corner), to_imgui(corner + Vec2(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight())));
    const DVec3 rounded = glm::round(DVec3(*value) * 1000.0) / 1000.0 + 0.0;
    std::string words = storage.GetBool(editing) || (under_mouse && ImGui::IsMouseClicked(0))
                            ? fmt::format("{}, {}, {}", value->x, value->y, value->z)
                            : fmt::format("{:.7g}, {:.7g}, {:.7g}", rounded.x, rounded.y, rounded.z);
    const bool typed = ImGui::InputText("##value", &words, ImGuiInputTextFlags_AutoSelectAll);
    storage.SetBool(editing, ImGui::IsItemActive());
    if (!ImGui::IsItemActive() && !typed) {
        return false;
    }
    const Result<Vec3> parsed = parse_vector(words);
    if (!parsed) {
        paragraph("This " + parsed.error() + ".", as_ink(colors::fault));
        return false;
    }
    if (typed) {
        *value = *parsed;
    }
    return typed;
}

bool edit(const Choice& field) {
    std::vector<std::string_view> labels;
    float width = 0;
    for (const Option& option : field.options) {
        labels.push_back(option.label);
        width += std::max(size_of(option.label).x, least_target()) + scaled(10);
    }
    std::optional<std::size_t> chosen;
    if (width <= ImGui::GetContentRegionAvail().x) {
        chosen = button_row(labels, field.get());
    } else if (ImGui::BeginCombo("##value", std::string(labels[field.get()]).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (std::size_t i = 0; i < labels.size(); ++i) {
            if (list_item(labels[i], i == field.get())) {
                chosen = i;
            }
        }
        close_on_escape();
        ImGui::EndCombo();
    }
    if (chosen) {
        field.set(*chosen);
    }
    return chosen.has_value();
}

} // namespace

bool control(const Setting& setting, float label_share) {
    ImGui::PushID(setting.key.c_str());
    ImGui::BeginGroup();
    const auto labelled = [&]<class Field>(const Field& field) {
        if constexpr (std::is_same_v<Field, bool*>) {
            return checkbox(std::string(setting.label).c_str(), *field);
        } else {
            if (!setting.label.empty()) {
                const float column = ImGui::GetContentRegionAvail().x * label_share;
                ImGui::AlignTextToFramePadding();
                text(setting.label, colors::muted);
                ImGui::SameLine(std::max(column, size_of(setting.label).x + scaled(6)));
            }
            ImGui::SetNextItemWidth(-FLT_MIN);
            return edit(field);
        }
    };
    const bool changed = std::visit(labelled, setting.field);
    ImGui::EndGroup();
    tooltip(setting.help);
    ImGui::PopID();
    return changed;
}

} // namespace pg::app::ui
