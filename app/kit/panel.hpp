#pragma once

#include "app/draw/color.hpp"
#include "app/kit/settings.hpp"

#include <optional>
#include <span>

namespace pg::app {

struct TableRow {
    std::vector<std::string> cells;
    Tone tone = Tone::neutral;
};

struct PlotSeries {
    Color color{1};
    std::vector<Vec2> points; ///< Both coordinates positive.
};

struct LegendEntry {
    Color color{1};
    std::string_view meaning;
};

enum class FileAction : std::uint8_t { none, open, save_map };

/// What a demo's panel can say. The window draws it with Dear ImGui, and tests read it as text.
/// Every string is shown as it is, never as a format.
class Panel {
public:
    Panel() = default;
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    virtual ~Panel() = default;

    virtual void heading(std::string_view text) = 0;
    /// Wrapped. Neutral text is dimmed.
    virtual void note(std::string_view text, Tone tone = Tone::neutral) = 0;
    /// A label on the left and its live value on the right.
    virtual void figure(std::string_view label, std::string_view value, Tone tone = Tone::neutral) = 0;
    /// The control for one of the demo's settings. Returns whether the user changed it.
    virtual bool control(std::string_view key) = 0;
    /// Side by side. Returns the one that was pressed.
    virtual std::optional<std::size_t> buttons(std::initializer_list<std::string_view> labels) = 0;
    /// A drop-down list of actions. Returns the one that was chosen.
    virtual std::optional<std::size_t> menu(std::string_view label, std::span<const std::string_view> items) = 0;
    /// The first column is text, and the others are numbers. The header may be empty.
    virtual void table(std::initializer_list<std::string_view> header, std::span<const TableRow> rows) = 0;
    /// Both axes are logarithmic.
    virtual void plot(std::string_view title, std::span<const PlotSeries> series) = 0;
    virtual void legend(std::initializer_list<LegendEntry> entries) = 0;

    /// Returns whether any changed.
    bool controls(std::initializer_list<std::string_view> keys) {
        bool changed = false;
        for (const std::string_view key : keys) {
            changed = control(key) || changed;
        }
        return changed;
    }

    /// Asks the shell for one of its file dialogs.
    void want(FileAction action) { wanted_ = action; }
    [[nodiscard]] FileAction wanted_file_action() const { return wanted_; }

private:
    FileAction wanted_ = FileAction::none;
};

} // namespace pg::app
