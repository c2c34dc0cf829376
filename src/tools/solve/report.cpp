#include "tools/solve/report.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>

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

std::string target_row(const SurveyTarget& target, const Level& level) {
    const auto& [mark, skill, seconds] = target;
    // A start that is marked only by its name has no node here.
    const std::string line = level.nodes.empty() ? std::to_string(mark.line) : "";
    return fmt::format(
        "{:>6}  {:<26} {:<20} {}\n", mark.node ? std::to_string(mark.node->index) : line,
        one_line(mark.classname), point_text(mark.origin),
        skill ? fmt::format("{:<7} {:7.2f}", name_of(*skill), seconds) : "not reached");
}

}  // namespace

Findings::Findings(const Survey& survey)
    : level(survey.problem().level), skill(survey.problem().skill), is_settled(survey.is_settled()),
      targets(survey.targets()), traps(survey.traps()), skips(survey.skips()),
      leaks(survey.leaks()), reasons(targets.size()) {}

void Findings::explain(std::size_t target, const Survey& survey) {
    const Explorer& explorer = survey.widest_explorer();
    if (!targets[target].skill && reasons[target].empty()) {
        reasons[target] = why_not_reached(targets[target].mark, explorer);
    }
}

int rank_in_report(const Landmark& mark) {
    switch (mark.kind) {
    case Landmark::Kind::exit:
    case Landmark::Kind::finish:
        return 0;
    case Landmark::Kind::key:
        return 1;
    case Landmark::Kind::button:
        return 2;
    case Landmark::Kind::ammunition:
    case Landmark::Kind::spawn:
        return minor_rank;
    default:
        return 3;
    }
}

std::string trap_text(const Trap& trap, const Level& level) {
    constexpr std::size_t most_named = 3;
    std::string text = fmt::format(
        "'{}' gets stuck at {}, and can then only move between {} and {}", name_of(trap.skill),
        point_text(trap.origin()), point_text(trap.bounds.min), point_text(trap.bounds.max));
    for (std::size_t i = 0; i < std::min(trap.lost.size(), most_named); ++i) {
        text += (i == 0 ? "; out of reach from there: " : ", ") + entity_text(trap.lost[i], level);
    }
    return text + (trap.lost.size() > most_named
                       ? fmt::format(" and {} more", trap.lost.size() - most_named)
                       : "");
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

std::string findings_text(const Findings& findings, bool lists_all) {
    const Level& level = *findings.level;
    std::string text =
        fmt::format("{:>6}  {:<26} {:<20} {:<7} {}\n", level.nodes.empty() ? "line" : "node",
                    "classname", "origin", "skill", "seconds");
    std::vector<std::size_t> order(findings.targets.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&findings](std::size_t index) {
        return rank_in_report(findings.targets[index].mark);
    });
    std::size_t reached = 0;
    std::size_t unlisted = 0;
    for (const std::size_t index : order) {
        const SurveyTarget& target = findings.targets[index];
        reached += target.skill ? 1U : 0U;
        if (!lists_all && rank_in_report(target.mark) == minor_rank) {
            ++unlisted;
            continue;
        }
        text += target_row(target, level);
        text += findings.reasons[index].empty()
                    ? ""
                    : "        because " + findings.reasons[index] + '\n';
    }
    for (const Trap& trap : findings.traps) {
        text += "trap: " + trap_text(trap, level) + '\n';
    }
    for (const Skip& skip : findings.skips) {
        text += "skip: " + skip_text(skip, findings) + '\n';
    }
    for (const Leak& leak : findings.leaks) {
        text += "leak: " + leak_text(leak) + '\n';
    }
    text += fmt::format("{} of {} targets reached at '{}'", reached, order.size(),
                        name_of(findings.skill));
    text += unlisted > 0
                ? fmt::format("; --all also lists ammunition and spawn points ({})\n", unlisted)
                : "\n";
    return text + (findings.is_settled
                       ? "The search has settled: a long stretch of it found nothing new.\n"
                       : "The search has not settled, so there may be more to find.\n");
}

Json findings_json(const Findings& findings) {
    Json json{{"skill", name_of(findings.skill)}, {"settled", findings.is_settled},
              {"targets", Json::array()},         {"traps", Json::array()},
              {"skips", Json::array()},           {"leaks", Json::array()}};
    for (const auto& [mark, skill, seconds] : findings.targets) {
        Json& target = json["targets"].emplace_back(landmark_json(mark));
        target["reached"] = skill.has_value();
        target["skill"] = skill ? Json(name_of(*skill)) : Json();
        target["seconds"] = skill ? Json(rounded(seconds, 1000)) : Json();
        if (const std::string& reason = findings.reasons[json["targets"].size() - 1];
            !reason.empty()) {
            target["why"] = reason;
        }
    }
    for (const Leak& leak : findings.leaks) {
        json["leaks"].push_back({{"origin", point_json(leak.origin)}});
    }
    for (const Trap& trap : findings.traps) {
        json["traps"].push_back({{"origin", point_json(trap.origin())},
                                 {"min", point_json(trap.bounds.min)},
                                 {"max", point_json(trap.bounds.max)},
                                 {"cells", trap.places.size()},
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
