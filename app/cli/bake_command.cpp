#include "app/cli/progress_line.hpp"
#include "app/files/nav_mesh_files.hpp"
#include "app/health/import_hints.hpp"
#include "app/text/format.hpp"
#include "engine/bake/bake.hpp"
#include "engine/io/nav_export.hpp"
#include "engine/io/text.hpp"

// Ctrl-C is left to end the process. The file is saved after the bake, and whole or not at all.

namespace pg::app {

Exit run_bake(const BakeRequest& request, const Console& console) {
    Loaded<SceneFile> loaded = load_scene(request.level, request.import);
    if (!loaded) {
        return console.refuse(loaded.error().message());
    }
    if (const Result<void> usable = check_nav_mesh_output(request.output, request.level, loaded->side_files); !usable) {
        return console.refuse(usable.error());
    }
    const std::string level = to_text(request.level);
    std::vector<std::string> warnings = loaded->warnings;
    const Scene scene = build_scene(describe(std::move(*loaded), every_core));
    const Result<std::vector<std::string>> hints =
        import_warnings(scene, request.import, request.is_scale_given, request.settings.body);
    if (!hints) {
        return console.refuse(level + ": " + hints.error());
    }
    warnings.insert(warnings.end(), hints->begin(), hints->end());
    for (const std::string& warning : warnings) {
        console.err << printable(fmt::format("{}: warning: {}", level, warning)) << '\n';
    }

    const SavedMesh saved = with_progress_line(console, "Baking", [&](Progress* progress) {
        return Bake(scene, request.settings, {}, every_core, progress).saved();
    });
    if (saved.problem) {
        return console.refuse(level + ": " + saved.problem->message());
    }
    if (saved.mesh.polygon_count() == 0) {
        const Agent& body = request.settings.body;
        return console.refuse(
            fmt::format("{}: there is nowhere to stand for a body with a radius of {} and a height of {}; "
                        "check the body, and the level's --up and --scale",
                        level, metres(body.radius), metres(body.height)));
    }
    if (const std::optional<Error> problem = save_nav_mesh(saved, request.output)) {
        return console.refuse(problem->message());
    }
    console.out << one_line(nav_mesh_json(saved)) << '\n' << std::flush;
    console.err << printable(fmt::format("Wrote {}: {} and {}", to_text(request.output),
                                         counted(saved.mesh.polygon_count(), "polygon"),
                                         counted(saved.mesh.link_count(), "link")))
                << '\n';
    return Exit::done;
}

} // namespace pg::app
