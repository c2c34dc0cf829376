#pragma once

// What a survey has found, for people and for programs.

#include "tools/solve/explain.hpp"
#include "tools/solve/survey.hpp"

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace strafelab {

struct Findings {
    explicit Findings(const Survey& survey);

    std::shared_ptr<const Level> level;
    Skill skill;
    bool is_settled;
    std::vector<SurveyTarget> targets;
    std::vector<Trap> traps;
    std::vector<Skip> skips;
    std::vector<Leak> leaks;
    /// For each target: why it was not reached, or empty. See `explain`.
    std::vector<std::string> reasons;

    /// Finds the reason for a target that was not reached, which takes a small search.
    void explain(std::size_t target, const Survey& survey);
};

/// Exits and finishes are 0, keys 1 and buttons 2. Ammunition and spawn points are `minor_rank`.
[[nodiscard]] int rank_in_report(const Landmark& mark);
constexpr int minor_rank = 4;

[[nodiscard]] std::string trap_text(const Trap& trap, const Level& level);
[[nodiscard]] std::string skip_text(const Skip& skip, const Findings& findings);

/// Ammunition and spawn points are only counted, unless `lists_all` is set.
[[nodiscard]] std::string findings_text(const Findings& findings, bool lists_all);
[[nodiscard]] nlohmann::ordered_json findings_json(const Findings& findings);

/// The colours of floors and targets, as 0xRRGGBB.
constexpr std::array<std::uint32_t, skill_names.size()> skill_colours{0x3DD68C, 0x4F92EA, 0xF6CB4C,
                                                                      0xB77BF2};
constexpr std::uint32_t trap_colour = 0xF2456B;

/// The floors and targets from above, as SVG.
[[nodiscard]] std::string findings_svg(const Findings& findings, std::vector<FloorPatch> floors);

}  // namespace strafelab
