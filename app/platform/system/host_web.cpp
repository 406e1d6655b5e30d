#include "app/platform/system/host.hpp"

#include "engine/io/load_error.hpp"

#include <iostream>

// These are in app/platform/web/host.js.
extern "C" {
void page_run_frames(bool (*frame)());
void page_download(const char* path);
bool page_is_on_apple();
void page_pick_files(const char* extensions);
void page_note_opened(const char* name);
const char* page_take_error();
void page_offer_copy();
bool page_take_copied();
void page_update_settings(void (*change)());
void page_copy_link(const char* case_text);
void page_copy_address(const char* query);
void page_open_api_reference();
bool page_take_touch(pg::app::host::Touch* touch);
bool page_has_coarse_pointer();
void page_offer_report(const char* (*report)());
void page_draw_glyph(char32_t character, int size, std::uint8_t* coverage);
}

namespace pg::app::host {
namespace {

class BrowserPage final : public Page {
public:
    void pick_files(const std::string& extensions) override { page_pick_files(extensions.c_str()); }
    void note_opened(const std::filesystem::path& file) override { page_note_opened(to_text(file.filename()).c_str()); }
    std::string take_error() override { return page_take_error(); }
    void offer_copy() override { page_offer_copy(); }
    bool take_copied() override { return page_take_copied(); }
    void copy_link(const std::string& case_text) override { page_copy_link(case_text.c_str()); }
    void copy_address(const std::string& query) override { page_copy_address(query.c_str()); }
    void open_api_reference() override { page_open_api_reference(); }
    bool has_coarse_pointer() override { return page_has_coarse_pointer(); }

    std::optional<Touch> take_touch() override {
        Touch touch;
        return page_take_touch(&touch) ? std::optional(touch) : std::nullopt;
    }

    void update_settings(std::function<void()> change) override {
        static std::function<void()> latest;
        latest = std::move(change);
        page_update_settings([] { latest(); });
    }

    void offer_report(std::function<std::string()> report) override {
        static std::function<std::string()> make;
        make = std::move(report);
        page_offer_report([] {
            static std::string text;
            text = make();
            return text.c_str();
        });
    }

    std::vector<std::uint8_t> glyph(char32_t character, int size) override {
        std::vector<std::uint8_t> coverage(static_cast<std::size_t>(size) * static_cast<std::size_t>(size));
        page_draw_glyph(character, size, coverage.data());
        return coverage;
    }
};

} // namespace

int run_frames(std::function<std::optional<int>()> frame) {
    static std::function<std::optional<int>()> kept;
    kept = std::move(frame);
    page_run_frames([] {
        try {
            return !kept();
        } catch (const std::exception& error) {
            std::cerr << error.what() << '\n';
            return false;
        }
    });
    return 0;
}

std::string deliver(const std::filesystem::path& file) {
    page_download(to_text(file).c_str());
    return "Downloaded " + to_text(file.filename());
}

bool is_apple() { return page_is_on_apple(); }

Page* page() {
    static BrowserPage the_page;
    return &the_page;
}

} // namespace pg::app::host
