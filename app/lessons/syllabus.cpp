#include "app/lessons/syllabus.hpp"

namespace pg::app {

// Each is defined in its own file, in decks/.
extern const Lesson shapes_lesson;
extern const Lesson picking_lesson;
extern const Lesson aiming_lesson;
extern const Lesson sweep_lesson;
extern const Lesson containment_lesson;
extern const Lesson convex_lesson;
extern const Lesson broadphase_lesson;
extern const Lesson culling_lesson;
extern const Lesson character_lesson;
extern const Lesson clearance_lesson;
extern const Lesson search_lesson;
extern const Lesson navmesh_lesson;
extern const Lesson crowd_lesson;
extern const Lesson perception_lesson;
extern const Lesson audit_lesson;
extern const Lesson replay_lesson;

std::span<const Lesson* const> syllabus() {
    static const std::array lessons{
        &shapes_lesson,      &picking_lesson,    &aiming_lesson,     &sweep_lesson,
        &containment_lesson, &convex_lesson,     &broadphase_lesson, &culling_lesson,
        &character_lesson,   &clearance_lesson,  &search_lesson,     &navmesh_lesson,
        &crowd_lesson,       &perception_lesson, &audit_lesson,      &replay_lesson,
    };
    return lessons;
}

const Lesson* lesson_for(std::string_view demo) {
    const auto found = std::ranges::find(syllabus(), demo, &Lesson::demo);
    return found != syllabus().end() ? *found : nullptr;
}

} // namespace pg::app
