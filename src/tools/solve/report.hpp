#pragma once

// What a survey has found, for people and for programs.

#include "tools/solve/survey.hpp"

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace strafelab {

struct Findings {
    explicit Findings(Survey& survey);

    std::shared_ptr<const Level> level;
    Skill skill;
    std::vector<SurveyTarget> targets;
    std::vector<Trap> traps;
    std::vector<Skip> skips;
};

/// Such as "-480,0,24", which `--from` and `--to` take.
[[nodiscard]] std::string point_text(glm::vec3 point);

/// Such as "item_armor1 at 16,0,24 (line 80)".
[[nodiscard]] std::string landmark_text(const Landmark& mark);

[[nodiscard]] std::string trap_text(const Trap& trap);
[[nodiscard]] std::string skip_text(const Skip& skip, const Findings& findings);

[[nodiscard]] std::string findings_text(const Findings& findings);
[[nodiscard]] nlohmann::ordered_json findings_json(const Findings& findings);

/// The colours of floors and targets, as 0xRRGGBB.
constexpr std::array<std::uint32_t, skill_names.size()> skill_colours{0x3DD68C, 0x4F92EA, 0xF6CB4C,
                                                                      0xB77BF2};
constexpr std::uint32_t trap_colour = 0xF2456B;

/// The floors and targets from above, as SVG.
[[nodiscard]] std::string findings_svg(const Findings& findings, std::vector<FloorPatch> floors);

}  // namespace strafelab
