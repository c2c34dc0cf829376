#include "lab/target_lines.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"

#include <optional>
#include <set>

namespace strafelab {
namespace {

/// Many triggers of one name make a great many pairs.
constexpr std::size_t most_targets_followed = 20000;

std::optional<glm::vec3> middle_of(const Machine& machine, const Level& level) {
    if (machine.body != 0) {
        const Body& body = level.bodies[machine.body];
        return posed(centre(body.bounds), body.hinge, machine.pose_at(machine.start));
    }
    if (machine.zone != 0) {
        return centre(level.bodies[machine.zone].bounds);
    }
    return machine.is<Output>() || machine.start == zero_vector ? std::nullopt
                                                                : std::optional{machine.start};
}

using Targets = std::vector<std::pair<TargetLine::Kind, MachineId>>;

void add_targets(Targets& targets, const Machine& machine, const Level& level) {
    const auto add = [&](TargetLine::Kind kind, GroupId group) {
        for (const MachineId id : level.groups[group]) {
            targets.emplace_back(kind, id);
        }
    };
    add(TargetLine::Kind::fires, machine.is<Naming>() ? 0 : machine.target);
    add(TargetLine::Kind::removes, machine.killtarget);
    if (const Door* door = machine.as<Door>()) {
        for (const GroupId group : door->outputs) {
            add(TargetLine::Kind::fires, group);
        }
    }
}

}  // namespace

std::vector<TargetLine> target_lines(const Level& level) {
    std::vector<TargetLine> lines;
    std::size_t followed = 0;
    for (const Machine& machine : level.machines) {
        const std::optional<glm::vec3> from = middle_of(machine, level);
        if (!from || followed > most_targets_followed) {
            continue;
        }
        Targets targets;
        std::set<MachineId> passed;
        add_targets(targets, machine, level);
        if (const auto* teleporter = machine.as<Teleporter>()) {
            lines.push_back(
                {TargetLine::Kind::teleports, *from,
                 teleporter->shift ? *from + *teleporter->shift : teleporter->destination.origin});
        }
        for (; !targets.empty() && followed <= most_targets_followed; ++followed) {
            const auto [kind, id] = targets.back();
            targets.pop_back();
            if (const std::optional<glm::vec3> to = middle_of(level.machines[id], level)) {
                lines.push_back({kind, *from, *to});
            } else if (kind == TargetLine::Kind::fires && passed.insert(id).second) {
                add_targets(targets, level.machines[id], level);
            }
        }
    }
    return lines;
}

}  // namespace strafelab
