#include "lab/features/target_lines.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"

#include <optional>
#include <set>

namespace strafelab {
namespace {

/// Many triggers of one name make a great many pairs.
constexpr std::size_t most_targets_followed = 20000;

std::optional<glm::vec3> middle_of(const Entity& entity, const Level& level) {
    if (entity.body != 0) {
        const Body& body = level.bodies[entity.body];
        return posed(centre(body.bounds), body.hinge, entity.pose_at(entity.start));
    }
    if (entity.zone != 0) {
        return centre(level.bodies[entity.zone].bounds);
    }
    return entity.start == zero_vector ? std::nullopt : std::optional{entity.start};
}

using Targets = std::vector<std::pair<TargetLine::Kind, EntityId>>;

void add_targets(Targets& targets, const Entity& entity, const Level& level) {
    const auto add = [&](TargetLine::Kind kind, GroupId group) {
        for (const EntityId id : level.groups[group]) {
            targets.emplace_back(kind, id);
        }
    };
    add(TargetLine::Kind::fires, entity.target);
    add(TargetLine::Kind::removes, entity.killtarget);
    for (const GroupId group : entity.outputs) {
        add(TargetLine::Kind::fires, group);
    }
}

}  // namespace

std::vector<TargetLine> target_lines(const Level& level) {
    std::vector<TargetLine> lines;
    std::size_t followed = 0;
    for (const Entity& entity : level.entities) {
        const std::optional<glm::vec3> from = middle_of(entity, level);
        if (!from || followed > most_targets_followed) {
            continue;
        }
        Targets targets;
        std::set<EntityId> passed;
        add_targets(targets, entity, level);
        if (const std::optional<Teleport>& teleporter = entity.teleport) {
            lines.push_back(
                {TargetLine::Kind::teleports, *from,
                 teleporter->shift ? *from + *teleporter->shift : teleporter->destination.origin});
        }
        for (; !targets.empty() && followed <= most_targets_followed; ++followed) {
            const auto [kind, id] = targets.back();
            targets.pop_back();
            if (const std::optional<glm::vec3> to = middle_of(level.entities[id], level)) {
                lines.push_back({kind, *from, *to});
            } else if (kind == TargetLine::Kind::fires && passed.insert(id).second) {
                add_targets(targets, level.entities[id], level);
            }
        }
    }
    return lines;
}

}  // namespace strafelab
