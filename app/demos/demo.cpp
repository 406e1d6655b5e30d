#include "app/demos/demo.hpp"

#include "app/query/program.hpp"

namespace pg::app {

Sketch Demo::on_stage(const Canvas& canvas) const {
    const Sketch sketch = canvas.sketch.in(world_.level().exhibit);
    if (canvas.in_front && !world_.level().is_island()) {
        sketch.model(world_.assets().cylinder,
                     {-world_up * 0.2F, glm::angleAxis(-pi / 2, world_right), {13.5F, 13.5F, 0.2F}}, Style::plain,
                     stage_color);
    }
    return sketch;
}

std::optional<std::string> Demo::as_program() const {
    const std::optional<Question> asked = question();
    if (!asked) {
        return std::nullopt;
    }
    const Level& level = world_.level();
    // The buggy and the targets are not in the file.
    const bool file_is_enough = !level.file.empty() && answer(*asked, world_.scene(), question_filter()) ==
                                                           answer(*asked, world_.scene(), level_filter());
    return program_for(*asked, file_is_enough ? scene_statements(level.file, level.import)
                                              : scene_statements(world_.scene(), question_filter(), *asked));
}

} // namespace pg::app
