#include "tools/solve/report.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace strafelab {
namespace {

using Json = nlohmann::ordered_json;

double rounded(float value, double steps) {
    return std::round(double{value} * steps) / steps + 0.0;
}

Json point_json(glm::vec3 point) {
    return {rounded(point.x, 8), rounded(point.y, 8), rounded(point.z, 8)};
}

Json landmark_json(const Landmark& mark) {
    Json json{{"classname", mark.classname},
              {"name", mark.name},
              {"origin", point_json(mark.origin)},
              {"line", mark.node ? 0 : mark.line}};
    if (mark.node) {
        json["node"] = mark.node->index;
        json["node_name"] = mark.node->name;
    }
    return json;
}

Landmark landmark_of(EntityId id, const Level& level) {
    const Entity& entity = level.entities[id];
    const auto found = std::ranges::find(level.landmarks, entity.line, &Landmark::line);
    return found != level.landmarks.end() ? *found
                                          : Landmark{.line = entity.line, .origin = entity.start};
}

}  // namespace

Findings::Findings(Survey& survey)
    : level(survey.problem().level), skill(survey.problem().skill), targets(survey.targets()),
      traps(survey.traps()), skips(survey.skips()) {}

std::string point_text(glm::vec3 point) {
    return fmt::format("{},{},{}", rounded(point.x, 1), rounded(point.y, 1), rounded(point.z, 1));
}

std::string landmark_text(const Landmark& mark) {
    const std::string place = mark.node ? mark.node->title() : fmt::format("line {}", mark.line);
    return mark.classname.empty() ? point_text(mark.origin)
                                  : fmt::format("{} at {} ({})", one_line(mark.classname),
                                                point_text(mark.origin), place);
}

std::string trap_text(const Trap& trap) {
    return fmt::format("'{}' gets in at {}, and no way out was found; it spans {} to {}",
                       name_of(trap.skill), point_text(trap.origin), point_text(trap.bounds.min),
                       point_text(trap.bounds.max));
}

std::string skip_text(const Skip& skip, const Findings& findings) {
    std::string text = fmt::format("'{}' reaches {} without", name_of(skip.skill),
                                   landmark_text(findings.targets[skip.target].mark));
    for (const EntityId& id : skip.without) {
        text += (&id == &skip.without.front() ? " " : " or ") +
                landmark_text(landmark_of(id, *findings.level));
    }
    return text;
}

std::string findings_text(const Findings& findings) {
    std::string text = fmt::format("{:>6}  {:<26} {:<20} {:<7} {}\n",
                                   findings.level->nodes.empty() ? "line" : "node", "classname",
                                   "origin", "skill", "seconds");
    std::size_t reached = 0;
    for (const auto& [mark, skill, seconds] : findings.targets) {
        reached += skill ? 1U : 0U;
        // A start that is marked only by its name has no node here.
        const std::string line = findings.level->nodes.empty() ? std::to_string(mark.line) : "";
        text += fmt::format(
            "{:>6}  {:<26} {:<20} {}\n", mark.node ? std::to_string(mark.node->index) : line,
            one_line(mark.classname), point_text(mark.origin),
            skill ? fmt::format("{:<7} {:7.2f}", name_of(*skill), seconds) : "not reached");
    }
    for (const Trap& trap : findings.traps) {
        text += "trap: " + trap_text(trap) + '\n';
    }
    for (const Skip& skip : findings.skips) {
        text += "skip: " + skip_text(skip, findings) + '\n';
    }
    return text + fmt::format("{} of {} targets reached at '{}'{}\n", reached,
                              findings.targets.size(), name_of(findings.skill),
                              reached < findings.targets.size()
                                  ? "; that is no proof that the rest are out of reach"
                                  : "");
}

Json findings_json(const Findings& findings) {
    Json json{{"skill", name_of(findings.skill)},
              {"targets", Json::array()},
              {"traps", Json::array()},
              {"skips", Json::array()}};
    for (const auto& [mark, skill, seconds] : findings.targets) {
        Json& target = json["targets"].emplace_back(landmark_json(mark));
        target["reached"] = skill.has_value();
        target["skill"] = skill ? Json(name_of(*skill)) : Json();
        target["seconds"] = skill ? Json(rounded(seconds, 1000)) : Json();
    }
    for (const Trap& trap : findings.traps) {
        json["traps"].push_back({{"origin", point_json(trap.origin)},
                                 {"min", point_json(trap.bounds.min)},
                                 {"max", point_json(trap.bounds.max)},
                                 {"cells", trap.places},
                                 {"skill", name_of(trap.skill)}});
    }
    for (const Skip& skip : findings.skips) {
        Json& entry = json["skips"].emplace_back(landmark_json(findings.targets[skip.target].mark));
        entry["skill"] = name_of(skip.skill);
        for (const EntityId id : skip.without) {
            entry["without"].push_back(landmark_json(landmark_of(id, *findings.level)));
        }
    }
    return json;
}

}  // namespace strafelab
