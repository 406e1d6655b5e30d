#include "app/demos/culling/culling.hpp"
#include "app/demos/suspect.hpp"
#include "app/kit/words.hpp"

namespace pg::app {

void CullingDemo::panel(Panel& panel) {
    panel.controls({"objects", "test", "camera", "far", "split", "leaf_size", "max_depth", "cell_depth"});

    constexpr std::array names{"1  Every leaf", "2  Leaves", "3  Leaf objects", "4  Subtrees",
                               "5  One object", "Box tree",  "Brute force"};
    std::vector<TableRow> rows;
    rows.reserve(table_.size());
    for (std::size_t i = 0; i < table_.size(); ++i) {
        rows.push_back({{names[i], grouped(table_[i].counters.total()), grouped(table_[i].objects),
                         duration_text(table_[i].seconds)},
                        i == static_cast<std::size_t>(options_.eye.test) ? Tone::hit : Tone::neutral});
    }
    panel.heading("On this view");
    panel.table({"", "Tests", "Objects", "Time"}, rows);
    if (drawn_objects_ < boxes_.size()) {
        panel.note(fmt::format("All are tested, but distant ones are thinned: {} are drawn, and tiny ones enlarged.",
                               grouped(drawn_objects_)),
                   Tone::candidate);
    }
    if (cells_are_thinned_ || trace_.was_cut()) {
        panel.note("The cells' lines are thinned.", Tone::candidate);
    }
    why_not_section(panel, "an object", why_not_text());
    panel.legend({{colors::visited, "Visited"},
                  {colors::rejected, "Rejected"},
                  {colors::hit, "Accepted"},
                  {rgb(0x59606E), "Culled"}});
}

} // namespace pg::app
