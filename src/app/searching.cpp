#include "app/budget.hpp"
#include "app/output.hpp"
#include "app/subcommands.hpp"
#include "base/target.hpp"
#include "base/text.hpp"
#include "files/saving.hpp"
#include "run/levels.hpp"
#include "run/playback.hpp"
#include "tools/solve/problem.hpp"
#include "tools/solve/report.hpp"
#include "tools/solve/route.hpp"

#include <algorithm>

namespace strafelab {
namespace {

glm::vec3 point_in(const std::string& flag, const std::string& text) {
    if (const std::optional<glm::vec3> point = parse_point(text)) {
        return *point;
    }
    throw Error(flag + ": expected X,Y,Z, found " + in_quotes(text));
}

/// The problem that the command line describes, and the `#` lines that each run found begins with.
struct SearchSetup {
    explicit SearchSetup(const Options& options) : pool(in_browser ? 1 : options.search.threads) {
        const Options::Search& search = options.search;
        std::error_code ignored;
        const bool is_demo = options.map == "demo" && !std::filesystem::exists("demo", ignored);
        const Options::Path map = is_demo ? std::nullopt : options.map;
        const Config config = config_from(options.overrides);
        const Tuning& tuning = config.tuning;
        const auto level = std::make_shared<const Level>(
            open_level(read_map_text(map), Purpose::simulate, config.preferences.mesh_scale));
        print_warnings(warning_lines(*level));
        const std::optional<glm::vec3> from =
            search.from ? std::optional{point_in("--from", *search.from)} : std::nullopt;
        opening = opening_run(
            is_built_in_map(map) ? map : Options::Path{std::filesystem::absolute(map.value_or(""))},
            *level, tuning, from);
        if (!from && level->race.has_timer && lowered(trimmed(search.to)) == "finish") {
            // A timer's server puts the player at the start, which may be far from any spawn point.
            opening.directives.push_back({Directive::Kind::event, "restart"});
        }
        problem = {level,        tuning,      Playback{opening, *level}.state(),
                   search.skill, search.seed, search.memory_mib};
        for (const std::string& name : search.without) {
            add_ban(problem.restrictions, name, *level);
        }
        for (const std::string& point : search.via) {
            problem.restrictions.via.push_back(point_in("--via", point));
        }
    }

    [[nodiscard]] Run proof(std::span<const Input> inputs) const {
        return played_run(opening, inputs, *problem.level);
    }

    ThreadPool pool;
    Run opening;
    Problem problem;
};

/// The landmarks that `--require` or `--forbid` names.
std::vector<Landmark> named_by(const std::vector<std::string>& goals, const Level& level) {
    std::vector<Landmark> marks;
    for (const std::string& text : goals) {
        RouteGoal goal =
            lowered(text) == "all" ? usual_targets(level) : parse_route_goal(text, level);
        if (goal.is_finish) {
            goal = usual_targets(level);
            const bool has_finish =
                std::ranges::count(goal.marks, Landmark::Kind::finish, &Landmark::kind) > 0;
            std::erase_if(goal.marks, [has_finish](const Landmark& mark) {
                return mark.kind != (has_finish ? Landmark::Kind::finish : Landmark::Kind::exit);
            });
        }
        marks.insert(marks.end(), goal.marks.begin(), goal.marks.end());
    }
    return marks;
}

bool is_among(const Landmark& mark, const std::vector<Landmark>& marks) {
    return std::ranges::any_of(marks, [&mark](const Landmark& other) {
        return other.line == mark.line && other.origin == mark.origin && other.kind == mark.kind;
    });
}

/// Moves the proofs of an earlier search into a folder of their own, so that none is overwritten or
/// taken for a new one.
void put_earlier_proofs_aside(const std::filesystem::path& folder) {
    const std::filesystem::path aside = unused_name(folder / "earlier", "");
    std::size_t moved = 0;
    for (const std::filesystem::path& file : files_in(folder, ".csv")) {
        const std::string name = file.filename().string();
        if (const std::size_t digits = name.find_first_not_of("0123456789");
            digits >= 3 && name[digits] == '-') {
            make_folder_for(aside / name);
            move_file(file, aside / name);
            ++moved;
        }
    }
    if (moved > 0) {
        print_warnings({fmt::format("moved {} earlier proof{} to {}", moved, moved > 1 ? "s" : "",
                                    one_line(aside.string()))});
    }
}

/// Names each file in the JSON too.
void write_proofs(const std::filesystem::path& folder, const Survey& survey,
                  const Findings& findings, const SearchSetup& setup,
                  nlohmann::ordered_json& json) {
    const auto write = [&](std::size_t index, std::string name, std::string_view tail,
                           std::span<const Input> inputs) {
        name = name.empty() ? "point" : name.substr(0, 64);
        std::ranges::replace_if(
            name, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, '_');
        const std::filesystem::path file =
            unused_name(folder / fmt::format("{:03}-{}-{}", index + 1, name, tail), ".csv");
        save_run(setup.proof(inputs), file);
        return file.string();
    };
    for (std::size_t index = 0; index < findings.targets.size(); ++index) {
        if (const auto& [mark, skill, seconds] = findings.targets[index]; skill) {
            json["targets"][index]["proof"] =
                write(index, mark.classname, name_of(*skill), survey.inputs_for(index));
        }
    }
    for (std::size_t index = 0; index < findings.skips.size(); ++index) {
        const Skip& skip = findings.skips[index];
        json["skips"][index]["proof"] =
            write(skip.target, findings.targets[skip.target].mark.classname,
                  fmt::format("{}-skip", name_of(skip.skill)), survey.inputs_for(skip));
    }
    for (std::size_t index = 0; index < findings.traps.size(); ++index) {
        const Trap& trap = findings.traps[index];
        json["traps"][index]["proof"] =
            write(index, "trap", name_of(trap.skill), survey.inputs_for(*trap.proof));
    }
    for (std::size_t index = 0; index < findings.leaks.size(); ++index) {
        json["leaks"][index]["proof"] = write(index, "leak", name_of(findings.skill),
                                              survey.inputs_for(*findings.leaks[index].node));
    }
}

/// Finds the reasons for what is required, and then for the exits, keys and buttons. Each takes a
/// search, so there is a limit.
void explain_misses(Findings& findings, const std::vector<Landmark>& required,
                    const Survey& survey) {
    constexpr std::size_t most_reasons = 12;
    std::vector<std::pair<int, std::size_t>> missed;
    for (std::size_t index = 0; index < findings.targets.size(); ++index) {
        const SurveyTarget& target = findings.targets[index];
        const bool is_required = is_among(target.mark, required);
        if (!target.skill && (is_required || can_be_skipped_to(target.mark))) {
            missed.emplace_back(rank_in_report(target.mark) - (is_required ? minor_rank + 1 : 0),
                                index);
        }
    }
    std::ranges::sort(missed);
    missed.resize(std::min(missed.size(), most_reasons));
    for (const auto& [rank, index] : missed) {
        findings.explain(index, survey);
    }
}

std::vector<std::string> failures_of(const Findings& findings,
                                     const std::vector<Landmark>& required,
                                     const std::vector<Landmark>& forbidden,
                                     const Options::Search& search) {
    std::vector<std::string> failures;
    for (std::size_t index = 0; index < findings.targets.size(); ++index) {
        const auto& [mark, skill, seconds] = findings.targets[index];
        const std::string& reason = findings.reasons[index];
        if (skill && is_among(mark, forbidden)) {
            failures.push_back(
                fmt::format("'{}' reaches {}", name_of(*skill), landmark_text(mark)));
        } else if (!skill && is_among(mark, required) && !is_among(mark, forbidden)) {
            failures.push_back("not reached: " + landmark_text(mark) +
                               (reason.empty() ? "" : ": " + reason));
        }
    }
    for (const Trap& trap :
         search.forbids_traps ? std::span{findings.traps} : std::span<const Trap>{}) {
        failures.push_back("trap: " + trap_text(trap, *findings.level));
    }
    for (const Skip& skip :
         search.forbids_skips ? std::span{findings.skips} : std::span<const Skip>{}) {
        failures.push_back("skip: " + skip_text(skip, findings));
    }
    return failures;
}

/// Why a survey has not settled, and what to do about it.
std::string advice_for(const Survey& survey, const Options::Search& search) {
    if (survey.has_run_out_of_memory()) {
        return fmt::format("it ran out of memory. Run it again with --memory {}",
                           4 * search.memory_mib);
    }
    if (Budget::was_cut_short()) {
        return "it was interrupted. Run it again, and let it end by itself";
    }
    return fmt::format("{0} cut it short. Run it again without {0}, and it will go on until it has",
                       search.ticks ? "--ticks" : "--seconds");
}

}  // namespace

int run_route(const Options& options) {
    Budget budget{options.search, route_seconds};
    SearchSetup setup{options};
    const Level& level = *setup.problem.level;
    RouteSearch search{setup.problem, parse_route_goal(options.search.to, level), setup.pool};
    budget.spend(
        search,
        [&search] {
            const std::optional<float> best = search.seconds();
            return best ? fmt::format("a route of {:.3f} s", *best)
                        : fmt::format("within {:.0f} units", search.nearest().second);
        },
        [&search] { return search.is_over(); });
    const std::string spent = budget.spent();
    for (const Leak& leak : search.leaks()) {
        print_warnings({one_line(level.source) + ": " + leak_text(leak)});
    }
    if (const std::optional<float> seconds = search.seconds()) {
        const Run run = setup.proof(search.inputs());
        print_out("{}", run_text(run));
        put(stderr, fmt::format("a route of {:.3f} s at '{}'{}, after {}\n", *seconds,
                                name_of(setup.problem.skill),
                                search.lap_time()
                                    ? fmt::format(", with a lap of {:.3f} s", *search.lap_time())
                                    : "",
                                spent));
        return succeeded;
    }
    const auto [place, distance] = search.nearest();
    print_error(
        fmt::format("{}: no route at '{}' was found in {}: {}. The nearest was {}{}. This is no "
                    "proof that there "
                    "is none: try more --seconds or another --seed",
                    one_line(level.source), name_of(setup.problem.skill), spent,
                    search.why_no_route(), point_text(place),
                    std::isfinite(distance) ? fmt::format(", {:.0f} units away", distance) : ""));
    return goal_missed;
}

int run_reach(const Options& options) {
    const Options::Search& search = options.search;
    Budget budget{search, std::numeric_limits<double>::infinity()};
    SearchSetup setup{options};
    const Level& level = *setup.problem.level;
    const std::vector<Landmark> required = named_by(search.required, level);
    const std::vector<Landmark> forbidden = named_by(search.forbidden, level);
    RouteGoal targets = usual_targets(level);
    for (const std::vector<Landmark>* marks : {&required, &forbidden}) {
        std::ranges::copy_if(
            *marks, std::back_inserter(targets.marks),
            [&targets](const Landmark& mark) { return !is_among(mark, targets.marks); });
    }
    if (search.picture) {
        require_writable(*search.picture, ".svg");
    }
    if (search.proofs) {
        make_folder_for(*search.proofs / "a.csv");
    }

    Survey survey{setup.problem, targets, setup.pool};
    const auto describe = [&survey] {
        const std::vector<SurveyTarget> all = survey.targets();
        return fmt::format("{} of {} targets; {}",
                           std::ranges::count_if(
                               all, [](const SurveyTarget& one) { return one.skill.has_value(); }),
                           all.size(), survey.activity());
    };
    budget.spend(survey, describe, [&] { return !budget.is_given() && survey.has_ended_cycle(); });
    if (survey.has_run_out_of_memory()) {
        print_warnings(
            {"the search ran out of memory, so it may have missed much; give more --memory"});
    }
    Findings findings{survey};
    explain_misses(findings, required, survey);
    nlohmann::ordered_json json = findings_json(findings);
    json["ticks"] = survey.ticks_played();
    if (search.proofs) {
        put_earlier_proofs_aside(*search.proofs);
        write_proofs(*search.proofs, survey, findings, setup, json);
    }
    if (search.picture) {
        save_file(*search.picture, findings_svg(findings, survey.floors()));
    }
    if (options.json) {
        print_json(json);
    } else {
        print_out("{}", findings_text(findings, search.lists_all));
    }
    const std::vector<std::string> failures = failures_of(findings, required, forbidden, search);
    for (const std::string& failure : failures) {
        print_error(one_line(level.source) + ": " + failure);
    }
    const bool forbids = !search.forbidden.empty() || search.forbids_traps || search.forbids_skips;
    if (failures.empty() && forbids && !findings.is_settled) {
        print_error(
            fmt::format("{}: nothing forbidden was found, but the search has not settled: {}",
                        one_line(level.source), advice_for(survey, search)));
        return no_answer;
    }
    return failures.empty() ? succeeded : goal_missed;
}

}  // namespace strafelab
