#include "app/demo_commands.hpp"

#include "app/output.hpp"
#include "base/text.hpp"
#include "run/demos/follow.hpp"
#include "run/demos/path.hpp"
#include "run/directives.hpp"
#include "run/levels.hpp"

namespace strafelab {
namespace {

/// The part of a demo that the command line asks for, and its map's file if there is one.
struct ChosenPart {
    ChosenPart(const std::filesystem::path& file, const Options& options)
        : demo(read_demo(file)), part(demo.parts[choose_part(demo, options.part)]),
          map(options.map ? options.map : find_map_for_demo(file, part.map)) {
        print_warnings(demo.warnings);
        if (demo.parts.size() > 1 && !options.part.player && !options.part.level) {
            print_warnings(
                {fmt::format("{}: took {}. Choose another with --level and --player:{}",
                             one_line(demo.source), part_title(part), list_of_parts(demo))});
        }
    }

    const Demo demo;
    const DemoPart& part;
    const Options::Path map;
};

std::string report_text(const ChosenPart& chosen, const FollowReport& report) {
    const std::string name = one_line(chosen.demo.source);
    if (!report.why_no_proof.empty()) {
        return fmt::format("{}: can be no proof, because {}\n", name, report.why_no_proof);
    }
    const auto row = [&report](std::string_view what, std::size_t count) {
        const double share = static_cast<double>(count) /
                             static_cast<double>(std::max<std::size_t>(report.steps, 1));
        return fmt::format("{:<16}{:>8} {:>6.1f}%\n", what, count, 100.0 * share);
    };
    std::string text =
        fmt::format("{}: {}\n{:<16}{:>8}\n", name, part_title(chosen.part), "steps", report.steps) +
        row("exact", report.exact) + row("close", report.close);
    for (std::size_t cause = 0; cause < step_causes.size(); ++cause) {
        text += report.others[cause] > 0 ? row(step_causes[cause], report.others[cause]) : "";
    }
    return text;
}

}  // namespace

int convert_demo(const std::filesystem::path& file, const Options& options) {
    const ChosenPart chosen{file, options};
    const std::filesystem::path map = chosen.map.value_or(chosen.part.map + ".bsp");
    if (!chosen.map) {
        print_warnings({fmt::format("{}: its map {} was not found; put that beside the run",
                                    one_line(file.string()), one_line(map.string()))});
    }
    print_out("{}",
              run_text(run_of(chosen.demo, chosen.part, map),
                       chosen.map ? std::filesystem::path{} : std::filesystem::current_path()));
    return succeeded;
}

int verify_demo(const std::filesystem::path& file, const Options& options,
                nlohmann::ordered_json& reports) {
    const ChosenPart chosen{file, options};
    const DemoPart& part = chosen.part;
    Run cvars;
    set_opening_cvars(cvars, part.tuning);
    override_cvars(cvars, options.overrides);
    std::optional<Level> level;
    if (chosen.map) {
        level = open_level(read_map_text(chosen.map), Purpose::simulate);
    } else if (part.why_no_proof.empty()) {
        print_warnings(
            {fmt::format("{}: its map {} was not found, so it is followed in open air and on flat "
                         "floors. Give the map with --map",
                         one_line(file.string()), in_quotes(part.map))});
    }
    const Tuning tuning = opening_tuning(cvars);
    const FollowReport report =
        follow_demo(part, chosen.demo.format, tuning.settings, level ? &*level : nullptr);

    nlohmann::ordered_json json{{"file", file.string()},
                                {"map", part.map},
                                {"map_found", level.has_value()},
                                {"level", part.level},
                                {"player", part.slot},
                                {"preset", tuning.preset},
                                {"frames", part.frames.size()},
                                {"proof", report.why_no_proof.empty()},
                                {"steps", report.steps},
                                {"exact", report.exact},
                                {"close", report.close}};
    for (std::size_t cause = 0; cause < step_causes.size(); ++cause) {
        json["others"][std::string{step_causes[cause]}] = report.others[cause];
    }
    if (!report.why_no_proof.empty()) {
        json["why"] = "it can be no proof, because " + report.why_no_proof;
    }
    reports.push_back(std::move(json));
    if (!options.json) {
        print_out("{}", report_text(chosen, report));
    }
    return report.why_no_proof.empty() ? succeeded : goal_missed;
}

}  // namespace strafelab
