#include "app/cli/arguments.hpp"

#include "app/files/nav_mesh_files.hpp"
#include "app/files/preferences.hpp"
#include "app/platform/system/folders.hpp"
#include "app/queries/search_query.hpp"
#include "app/settings/import_settings.hpp"
#include "engine/io/text.hpp"
#include "engine/query/compare.hpp"

#include <CLI/CLI.hpp>

namespace pg::app {
namespace {

constexpr const char* usage_examples = R"(Examples:
  proving-ground                                    drive on the built-in range
  proving-ground --demo sweep --lesson 1            learn why a bullet goes through a wall
  proving-ground level.obj --up z --demo picking    pick on your own level
  proving-ground level.glb misses.jsonl             look into queries from a log
  proving-ground --demo culling --set objects=200000 --frames 60 --screenshot culling.png
  echo '{"query":"ray","origin":[0,9,0],"direction":[0,-1,0]}' | proving-ground query level.obj
  proving-ground search arena.map --from 3,3 --to 40,40 --algorithm jps
  proving-ground check cases/*.json
  proving-ground compare playtest.jsonl
  proving-ground audit level.glb --html audit.html  find where a player can fall out or get stuck
  proving-ground bake level.glb --output level.pgnav

Exit status: 0 done, 1 a check, scenario or recording disagreed or an audit has a new finding, 2 bad usage or input.)";

constexpr const char* audit_examples = R"(Examples:
  proving-ground audit level.glb --html audit.html
  proving-ground audit level.glb --from Spawn --jump-height 1.2 --reach 'Coin*' --keep-out Vault --output known.json
  proving-ground audit level.glb --from -3,0,2 --baseline known.json

A * in a PATTERN stands for any text. What it matches is not solid.
Exit status: 0 no new finding, 1 a finding that the baseline does not have,
2 bad usage or input, or the audit could not finish.)";

constexpr const char* bake_examples = R"(Examples:
  proving-ground bake level.glb --output level.pgnav
  proving-ground bake level.glb --radius 0.3 --jump-height 1.2 --output level.pgnav
  proving-ground bake level.glb --output level-navmesh.glb

With any of --jump-height, --speed, --gravity and --highest-drop, the mesh gets jumps and drops.
Exit status: 0 done, 2 bad usage or input.)";

/// An option whose text goes to `read`, which returns a `Result<void>`.
CLI::Option* add_option(CLI::App& command, const std::string& name, const std::string& form, const std::string& help,
                        const auto& read) {
    const auto checked = [name, read](const std::string& text) {
        if (const Result<void> done = read(text); !done) {
            throw CLI::ValidationError(name, done.error());
        }
    };
    return command.add_option_function<std::string>(name, checked, help)
        ->type_name(form)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

CLI::Option* add_setting(CLI::App& command, const Setting& setting, const std::string& form, const std::string& help) {
    return add_option(command, "--" + setting.key, form, help,
                      [setting](const std::string& text) { return assign({setting}, setting.key, text); });
}

CLI::Option* add_path(CLI::App& command, const std::string& name, const std::string& help,
                      std::filesystem::path& path) {
    return add_option(command, name, name.starts_with('-') ? "FILE" : "", help, [&path](const std::string& text) {
        path = to_path(text);
        return text.empty() ? Result<void>(failure("the file name is empty")) : Result<void>();
    });
}

CLI::Option* add_level(CLI::App& command, const std::string& name, const std::string& help,
                       std::filesystem::path& path) {
    return add_path(command, name, help, path)->check([](const std::string& text) {
        return is_nav_mesh_file(to_path(text))
                   ? text + " is a navigation mesh, not a level; it is used as in: query LEVEL --navmesh FILE.pgnav"
                   : std::string();
    });
}

CLI::Option* add_paths(CLI::App& command, const std::string& name, const std::string& help,
                       std::vector<std::filesystem::path>& paths) {
    const auto take = [&paths](const std::vector<std::string>& names) {
        std::ranges::transform(names, std::back_inserter(paths), to_path);
    };
    return command.add_option_function<std::vector<std::string>>(name, take, help)->type_name("");
}

/// `height_key` names the option for a heightmap's height.
void add_import_options(CLI::App& command, ImportSettings& import, const std::string& height_key = "height") {
    Settings settings = import_settings(import);
    settings[3].key = height_key;
    add_setting(command, settings[0], "y|z|x", "The axis that is up in a mesh file (y)");
    add_setting(command, settings[1], "right|left", "A left-handed mesh is mirrored (right)");
    add_setting(command, settings[2], "METRES", "Metres per unit of the file, or per pixel (1)");
    add_setting(command, settings[3], "METRES", "The height of white in a heightmap, before scaling (20)");
    add_setting(command, settings[4], "all|collision",
                "With collision, only objects named like Wall-col or UCX_Wall (all)");
}

Result<std::int64_t> whole_in(std::string_view text, std::int64_t low, std::int64_t high) {
    const std::optional<std::int64_t> value = parse_integer(text);
    if (!value || *value < low || *value > high) {
        return failure("must be a whole number from " + std::to_string(low) + " to " + std::to_string(high) + ", not " +
                       in_quotes(text));
    }
    return *value;
}

Result<glm::ivec2> size_in(const std::string& text) {
    const std::size_t x = text.find_first_of("xX");
    const Result<std::int64_t> width = whole_in(text.substr(0, x), 1, 16'384);
    const Result<std::int64_t> height = whole_in(x != std::string::npos ? text.substr(x + 1) : "", 1, 16'384);
    return width && height ? Result<glm::ivec2>(glm::ivec2(*width, *height))
                           : failure("must be WxH, each from 1 to 16384, not " + in_quotes(text));
}

void add_window_options(CLI::App& app, WindowOptions& options) {
    add_paths(app, "FILE",
              "A level (glTF, FBX, OBJ, STL, PLY, COLLADA), a heightmap, a tile map, a navigation mesh, a case, "
              "queries or a recording",
              options.files);
    app.add_option("--demo", options.demo, "The demo to open; see the demos command")->type_name("NAME");
    app.add_option("--set", options.assignments, "Change one of the demo's settings")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    add_option(app, "--seed", "N", "The random seed for the range and the demos (1)", [&](const std::string& text) {
        return whole_in(text, 0, std::numeric_limits<std::uint32_t>::max()).map([&](std::int64_t seed) {
            options.seed = static_cast<std::uint32_t>(seed);
        });
    });
    add_option(app, "--size", "WxH", "The size of the window", [&](const std::string& text) {
        return size_in(text).map([&](glm::ivec2 size) { options.size = size; });
    });
    add_option(app, "--quality", "auto|low|high", "Auto is low on a software renderer", [&](const std::string& text) {
        Preferences chosen;
        return assign(chosen.settings(), "quality", text).map([&] { options.quality = chosen.quality; });
    });
    add_option(app, "--ui-scale", "FACTOR", "Size of the panels and text; by default it follows the display",
               [&](const std::string& text) {
                   return assign({number("ui-scale", "", options.ui_scale.emplace(), 0.5F, 4)}, "ui-scale", text);
               });
    add_option(app, "--frames", "N", "Run N frames of 1/60 s, without saved preferences, and exit",
               [&](const std::string& text) {
                   return whole_in(text, 0, 1'000'000'000).map([&](std::int64_t frames) {
                       options.frames = static_cast<int>(frames);
                   });
               });
    add_option(app, "--step", "N", "Put the timeline after step N; 0 shows only the question",
               [&](const std::string& text) {
                   return whole_in(text, 0, 1'000'000'000).map([&](std::int64_t step) {
                       options.step = static_cast<std::size_t>(step);
                   });
               });
    add_option(app, "--lesson", "N", "Open the demo's lesson at its Nth card", [&](const std::string& text) {
        return whole_in(text, 1, 1'000'000'000).map([&](std::int64_t card) {
            options.lesson = static_cast<std::size_t>(card);
        });
    });
    add_path(app, "--screenshot", "Write the last frame as a PNG on exit", options.screenshot);
    add_path(app, "--film", "Write every frame into this folder, as 00001.png and so on", options.film)
        ->type_name("FOLDER");
    add_path(app, "--report", "Write timings and the demo's state as JSON on exit", options.report);
    add_path(app, "--record", "Write the range's own queries as a recording", options.record);
    add_path(app, "--save-case", "Write a case on exit", options.save_case);
    add_import_options(app, options.import);
}

CLI::App* add_compare_command(CLI::App& app, CompareRequest& request) {
    CLI::App* compare =
        app.add_subcommand("compare", "Replay a game's recording, and print where its answers are wrong");
    add_path(*compare, "RECORDING", "A file that a recorder wrote", request.recording)->required();
    add_setting(*compare, number("tolerance", "", request.tolerance, 1e-6F, 1000), "METRES",
                "Smaller differences are not findings (0.02)");
    compare->add_flag("--incidents", request.prints_incidents,
                      "One line for all the findings of a query name, cause and object, worst first");
    return compare;
}

CLI::App* add_search_command(CLI::App& app, SearchRequest& request) {
    CLI::App* search = app.add_subcommand("search", "Find a path on a hex map or a grid");
    add_path(*search, "MAP", "A hex map or a Moving AI grid", request.map)->required();
    CLI::Option* from = search->add_option("--from", request.from, "The start's column and row")->type_name("X,Y");
    CLI::Option* to = search->add_option("--to", request.to, "The goal's column and row")->type_name("X,Y");
    add_path(*search, "--scenarios", "Run a Moving AI scenario file instead", request.scenarios)
        ->excludes(from)
        ->excludes(to);
    add_setting(*search, algorithm_setting(request.settings.algorithm), "bfs|greedy|ucs|astar|jps",
                "The search algorithm (astar)");
    add_setting(*search, number("weight", "", request.settings.weight, 0, SearchSettings::max_weight), "W",
                "The weight of the heuristic (1)");
    return search;
}

void add_body_options(CLI::App& command, Agent& body) {
    add_setting(command, number("gravity", "", body.gravity, 0.01F, 1000), "M/S2", "Downwards (9.81)");
    add_setting(command, number("radius", "", body.radius, 0.001F, 1000), "METRES", "Of the body's capsule (0.4)");
    add_setting(command, number("height", "", body.height, 0.001F, 1000), "METRES", "Of the body's capsule (1.8)");
    add_setting(command, number("step-height", "", body.step_height, 0, 1000), "METRES",
                "The highest ledge that the body walks up (0.35)");
    add_option(command, "--max-slope", "DEGREES", "The steepest ground that the body stands on (45)",
               [&body](const std::string& text) {
                   float degrees = 0;
                   return assign({number("max-slope", "", degrees, 0, 89.9F)}, "max-slope", text).map([&] {
                       body.max_slope = glm::radians(degrees);
                   });
               });
}

CLI::App* add_audit_command(CLI::App& app, AuditArguments& request, ImportSettings& import) {
    CLI::App* audit = app.add_subcommand("audit", "Find where a player can fall out, get stuck, or not get to");
    add_level(*audit, "LEVEL", "A mesh or a heightmap", request.input.level)->required();
    add_option(*audit, "--from", "X,Y,Z|NAME",
               "Where the player starts: a point, an object or an empty (the main floor)",
               [&request](const std::string& text) {
                   request.input.from = text;
                   return Result<void>();
               });
    audit->add_option("--reach", request.input.settings.reach, "Objects that the player must be able to touch")
        ->type_name("PATTERN")
        ->allow_extra_args(false);
    audit
        ->add_option("--keep-out", request.input.settings.keep_out, "Objects that the player must not be able to touch")
        ->type_name("PATTERN")
        ->allow_extra_args(false);
    add_path(*audit, "--baseline", "An earlier output, whose findings are known", request.baseline);
    add_path(*audit, "--output", "Save the JSON here, in place of printing it. It may be the baseline", request.output);
    add_path(*audit, "--html", "Write a page with maps and pictures", request.html);
    add_setting(*audit, number("speed", "", request.input.settings.speed, 0.01F, 1000), "M/S",
                "On the ground and in the air (5)");
    add_setting(*audit, number("jump-height", "", request.input.settings.jump_height, 0, 1000), "METRES",
                "How high the feet rise in a jump; 0 for no jump (1)");
    add_body_options(*audit, request.input.settings.body);
    add_import_options(*audit, import, "heightmap-height");
    audit->footer(audit_examples);
    return audit;
}

CLI::App* add_query_command(CLI::App& app, QueryRequest& request, ImportSettings& import) {
    CLI::App* query = app.add_subcommand("query", "Answer JSON queries from standard input, one a line");
    CLI::Option* level =
        add_level(*query, "FILE", "The mesh or heightmap for queries without an 'against' list", request.level);
    add_path(*query, "--navmesh", "A .pgnav of FILE, which path and crowd queries use in place of a bake",
             request.nav_mesh)
        ->needs(level);
    add_import_options(*query, import);
    add_setting(
        *query,
        choice("coordinates", "", request.lines, {{LineCoordinates::world, "world"}, {LineCoordinates::file, "file"}}),
        "world|file", "With file, --up, --handedness and --scale apply to queries and results too (world)");
    return query;
}

/// `links` is filled in whether or not the mesh is to have them.
CLI::App* add_bake_command(CLI::App& app, BakeRequest& request, LinkSettings& links, ImportSettings& import) {
    CLI::App* bake = app.add_subcommand("bake", "Bake a level's navigation mesh, and save or export it");
    add_level(*bake, "LEVEL", "A mesh or a heightmap", request.level)->required();
    add_path(*bake, "--output", "A .pgnav for the engine and for query --navmesh, or a .glb or .obj for other tools",
             request.output)
        ->required();
    add_setting(*bake, number("jump-height", "", links.jump_height, 0, 1000), "METRES",
                "How high the feet rise in a jump; with 0 the body only drops (0)");
    add_setting(*bake, number("speed", "", links.speed, 0.01F, 1000), "M/S", "In the air (5)");
    add_setting(*bake, number("highest-drop", "", links.highest_drop, 0, 1000), "METRES",
                "How far below its start a jump or a drop may end (3)");
    add_body_options(*bake, request.settings.body);
    add_setting(*bake, number("cell-size", "", request.settings.cell_size, 0, 1000), "METRES",
                "The distance between the first samples of the ground; 0 goes by the body (0)");
    add_import_options(*bake, import, "heightmap-height");
    bake->footer(bake_examples);
    return bake;
}

/// Commands without a body take --height for a heightmap, so a habit would give a giant in silence.
bool has_ambiguous_height(const CLI::App& command, const std::filesystem::path& level) {
    return is_heightmap_file(level) && command.count("--height") > 0 && command.count("--heightmap-height") == 0;
}

} // namespace

std::variant<Exit, WindowOptions> run_command_line(std::vector<std::string> arguments, const Console& console) {
    WindowOptions options;
    SearchRequest search_request;
    AuditArguments audit_request;
    QueryRequest query_request;
    BakeRequest bake_request;
    LinkSettings links;
    std::filesystem::path file;
    std::vector<std::filesystem::path> cases;
    CompareRequest compare_request;

    CLI::App app("Collision, visibility and path algorithms, live. Without a command it opens the window.",
                 "proving-ground");
    app.set_version_flag("--version", "proving-ground " PG_VERSION);
    app.require_subcommand(0, 1);
    add_window_options(app, options);
    const CLI::App* demos = app.add_subcommand("demos", "List the demos");
    CLI::App* inspect = app.add_subcommand("inspect", "Describe a mesh, heightmap, tile map or navigation mesh");
    add_path(*inspect, "FILE", "The file to describe", file)->required();
    add_import_options(*inspect, options.import);
    const CLI::App* query = add_query_command(app, query_request, options.import);
    const CLI::App* compare = add_compare_command(app, compare_request);
    const CLI::App* search = add_search_command(app, search_request);
    const CLI::App* audit = add_audit_command(app, audit_request, options.import);
    const CLI::App* bake = add_bake_command(app, bake_request, links, options.import);
    CLI::App* check = app.add_subcommand("check", "Run saved cases again, and compare their results");
    add_paths(*check, "CASE", "Saved cases", cases)->required();
    app.footer(usage_examples);

    try {
        std::ranges::reverse(arguments);
        app.parse(arguments);
    } catch (const CLI::Success& help_or_version) {
        app.exit(help_or_version, console.out, console.err);
        return Exit::done;
    } catch (const CLI::Error& error) {
        return console.refuse(std::string(error.what()) + "\nRun with --help for the options.");
    }

    if (app.get_subcommands().empty()) {
        return options;
    }
    if (!options.files.empty()) {
        return console.refuse("unexpected argument " + in_quotes(to_text(options.files.front())));
    }
    if (demos->parsed()) {
        return list_demos(console);
    }
    if (inspect->parsed()) {
        return inspect_file(file, options.import, console);
    }
    if (query->parsed()) {
        query_request.import = options.import;
        return run_queries(query_request, console);
    }
    if (compare->parsed()) {
        return compare_recording(compare_request, console);
    }
    if (search->parsed()) {
        return run_search(search_request, console);
    }
    if (audit->parsed()) {
        if (has_ambiguous_height(*audit, audit_request.input.level)) {
            return console.refuse(
                "in an audit, --height is the player's; give the height of white as --heightmap-height");
        }
        audit_request.input.import = options.import;
        audit_request.input.is_scale_given = app.count("--scale") + audit->count("--scale") > 0;
        return run_audit(audit_request, console);
    }
    if (bake->parsed()) {
        if (has_ambiguous_height(*bake, bake_request.level)) {
            return console.refuse("in a bake, --height is the body's; give the height of white as --heightmap-height");
        }
        if (std::ranges::any_of(std::array{"--jump-height", "--speed", "--gravity", "--highest-drop"},
                                [&](const char* flag) { return bake->count(flag) > 0; })) {
            bake_request.settings.links = links;
        }
        bake_request.import = options.import;
        bake_request.is_scale_given = app.count("--scale") + bake->count("--scale") > 0;
        return run_bake(bake_request, console);
    }
    const Result<std::filesystem::path> data = data_folder();
    return data ? check_cases(cases, *data / "assets", console) : console.refuse(data.error());
}

} // namespace pg::app
