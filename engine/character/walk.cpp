#include "engine/character/walk.hpp"

#include "engine/character/character.hpp"
#include "engine/character/detail/move_solver.hpp"

namespace pg {

Vec3 walk(const Scene& scene, const Walker& walker, Vec3 motion, float fall, std::vector<Contact>& contacts,
          const Filter& filter, Trace* trace) {
    if (validate(walker.agent, {.velocity = motion}, 1) || !is_finite(walker.feet) || !std::isfinite(fall)) {
        contacts.clear();
        return walker.feet;
    }
    const detail::CharacterBody body(scene, filter, walker.agent, walker.agent.height);
    detail::MoveSolver solver(body, {}, walker.feet, trace);
    solver.depenetrate(std::nullopt);
    solver.find_ground();
    const int substeps = solver.substeps_for(horizontal(motion));
    for (int i = 0; i < substeps; ++i) {
        solver.move_horizontally(DVec3(horizontal(motion)) / static_cast<double>(substeps));
    }
    if (!solver.ground) {
        solver.move_vertically(-(walker.agent.step_height + fall));
    }
    contacts.assign(solver.contacts.all().begin(), solver.contacts.all().end());
    return solver.feet;
}

} // namespace pg
