#pragma once

#include "app/kit/panel.hpp"

namespace pg::app {

/// Draws a demo's panel into the current ImGui window. Lives for one frame.
class GuiPanel final : public Panel {
public:
    explicit GuiPanel(Settings settings) : settings_(std::move(settings)) {}

    void heading(std::string_view text) override;
    void note(std::string_view text, Tone tone) override;
    void figure(std::string_view label, std::string_view value, Tone tone) override;
    bool control(std::string_view key) override;
    std::optional<std::size_t> buttons(std::initializer_list<std::string_view> labels) override;
    std::optional<std::size_t> menu(std::string_view label, std::span<const std::string_view> items) override;
    void table(std::initializer_list<std::string_view> header, std::span<const TableRow> rows) override;
    void plot(std::string_view title, std::span<const PlotSeries> series) override;
    void legend(std::initializer_list<LegendEntry> entries) override;

private:
    Settings settings_;
    int tables_ = 0;
};

} // namespace pg::app
