#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace pg::app {

/// What the sheet of a small window shows, and how far it has slid.
class Sheet {
public:
    enum class Page : std::uint8_t { menu, demos, panel };
    /// Where it comes to rest. `full` is over the scene.
    enum class Detent : std::uint8_t { closed, open, full };

    void show(Page page) {
        page_ = page;
        detent_ = Detent::open;
    }
    /// Closes it if it shows that page.
    void toggle(Page page) {
        detent_ = shows(page) ? Detent::closed : std::max(detent_, Detent::open);
        page_ = page;
    }
    void move_to(Detent detent) { detent_ = detent; }
    /// One detent farther open for 1, and back for -1.
    void move_by(int direction) {
        detent_ = static_cast<Detent>(std::clamp(static_cast<int>(detent_) + direction, 0, 2));
    }

    /// Eases towards the detent. With `infinity` it is there at once.
    void slide(float seconds) {
        const float goal = static_cast<int>(detent_);
        opening_ = goal + (opening_ - goal) * std::exp(-16 * seconds);
        if (std::abs(opening_ - goal) < 0.004F) {
            opening_ = goal;
        }
    }

    [[nodiscard]] Page page() const { return page_; }
    [[nodiscard]] Detent detent() const { return detent_; }
    [[nodiscard]] bool shows(Page page) const { return page_ == page && detent_ != Detent::closed; }
    /// From 0 when it is closed to 2 when it is full.
    [[nodiscard]] float opening() const { return opening_; }

private:
    Page page_ = Page::panel;
    Detent detent_ = Detent::open;
    float opening_ = 1;
};

} // namespace pg::app
