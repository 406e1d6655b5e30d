#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

/// What the program runs in: a desktop, or a page in a browser.
namespace pg::app::host {

/// Calls `frame` until it gives an exit status, and returns that. A browser returns 0 at once and calls it later, so
/// `frame` must own all that it uses.
int run_frames(std::function<std::optional<int>()> frame);

/// Hands the user a file that has just been written, and says where it is. A browser downloads it.
[[nodiscard]] std::string deliver(const std::filesystem::path& file);

/// Whether shortcuts take Cmd in place of Ctrl.
[[nodiscard]] bool is_apple();

/// An event of a finger or a pen. The page fills it in as five doubles.
struct Touch {
    double finger = 0;
    double phase = 0; ///< 0 for down, 1 for a move, 2 for up, and 3 if the browser has taken the finger away.
    double x = 0;
    double y = 0;
    double seconds = 0;
};

/// What only a browser can do. There, files are in memory where the user cannot browse them, and there is no Quit.
class Page {
public:
    Page() = default;
    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;
    virtual ~Page() = default;

    /// Opens the browser's picker for these extensions, which have commas between them. The files that are chosen
    /// arrive as if dropped.
    virtual void pick_files(const std::string& extensions) = 0;
    /// Takes the case out of the address, unless that is what has been opened.
    virtual void note_opened(const std::filesystem::path& file) = 0;
    /// The next file or link that the page could not hand over, as a message. Empty if there is none.
    [[nodiscard]] virtual std::string take_error() = 0;
    /// Call it in each frame that shows a command that copies. Some browsers must be asked before it is chosen.
    virtual void offer_copy() = 0;
    /// True once after the browser has accepted a copy. If it refuses, the page shows the text.
    [[nodiscard]] virtual bool take_copied() = 0;
    /// Puts a case in the address, and copies the address.
    virtual void copy_link(const std::string& case_text) = 0;
    /// Copies the page's address, with this query string and no case.
    virtual void copy_address(const std::string& query) = 0;
    /// Opens the site's API reference in another tab.
    virtual void open_api_reference() = 0;
    /// Calls `change` later, with the settings folder as the other tabs have left it, and then stores that folder.
    virtual void update_settings(std::function<void()> change) = 0;
    /// The oldest event that has not been taken.
    [[nodiscard]] virtual std::optional<Touch> take_touch() = 0;
    /// Whether the device's primary pointer is a finger.
    [[nodiscard]] virtual bool has_coarse_pointer() = 0;
    /// Gives scripts on the page `provingGround.report()`.
    virtual void offer_report(std::function<std::string()> report) = 0;
    /// A character in the browser's own fonts, as rows of coverage in a square of `size` pixels.
    [[nodiscard]] virtual std::vector<std::uint8_t> glyph(char32_t character, int size) = 0;
};

/// Null on a desktop.
[[nodiscard]] Page* page();

} // namespace pg::app::host
