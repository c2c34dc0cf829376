#include "tools/solve/map_logic.hpp"

#include "base/hash.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// Finds what acts on an entity. It keeps the users of each group, and not of each entity, since a
/// group may have many of both.
class Users {
public:
    explicit Users(const Level& level)
        : level_(level), users_(level.groups.size()), groups_of_(level.entities.size()) {
        for (GroupId group = 1; group < level.groups.size(); ++group) {
            for (const EntityId member : level.groups[group]) {
                groups_of_[member].push_back(group);
            }
        }
        for (EntityId id = 0; id < level.entities.size(); ++id) {
            const Entity& entity = level.entities[id];
            for (const GroupId group : {entity.target, entity.killtarget, entity.team}) {
                users_[group].push_back(id);
            }
            for (const GroupId group : entity.outputs) {
                users_[group].push_back(id);
            }
            if (entity.gives_keys != 0) {
                key_givers_.push_back(id);
            }
        }
    }

    /// The nearest are kept if there are very many.
    [[nodiscard]] std::vector<EntityId> upstream_of(EntityId first) const {
        constexpr std::size_t most = 256;
        std::vector<EntityId> found{first};
        const auto add = [&found](EntityId id) {
            if (id != no_entity && found.size() < most && std::ranges::count(found, id) == 0) {
                found.push_back(id);
            }
        };
        for (std::size_t next = 0; next < found.size() && found.size() < most; ++next) {
            const Entity& entity = level_.entities[found[next]];
            for (const GroupId group : groups_of_[found[next]]) {
                const std::span users{users_[group]};
                std::ranges::for_each(users.first(std::min(users.size(), most)), add);
            }
            add(entity.master);
            for (const EntityId giver :
                 entity.needs_keys != 0 ? std::span{key_givers_} : std::span<const EntityId>{}) {
                add((level_.entities[giver].gives_keys & entity.needs_keys) != 0 ? giver
                                                                                 : no_entity);
            }
        }
        found.erase(found.begin());
        std::ranges::sort(found);
        return found;
    }

private:
    const Level& level_;
    std::vector<std::vector<EntityId>> users_;
    std::vector<std::vector<GroupId>> groups_of_;
    std::vector<EntityId> key_givers_;
};

bool can_be_in_the_way(const Entity& entity) {
    const EntityTraits& traits = entity.traits;
    return entity.body != 0 ? !traits.is_button && entity.motion.kind != Motion::Kind::crate
                            : traits.moves_player || traits.relocates ||
                                  (entity.zone != 0 && !traits.is_trigger && entity.toggles);
}

/// Doors that open for anyone and shut again, and trains that never stop, are always there to use.
bool can_change_for_good(const Entity& entity, std::span<const EntityId> upstream,
                         const Level& level) {
    const EntityTraits& traits = entity.traits;
    const bool has_user = std::ranges::any_of(upstream, [&](EntityId id) {
        return entity.team == 0 || level.entities[id].team != entity.team;
    });
    return has_user || entity.is_shootable || traits.absent_when_off ||
           (traits.is_door && (traits.is_gate || traits.fires_once || entity.toggles));
}

}  // namespace

MapLogic::MapLogic(const Level& level)
    : level_(level), is_obstacle_(level.entities.size()), matters_(level.entities.size()),
      upstream_(level.entities.size()) {
    const Users users{level};
    const auto note = [this](EntityId id) {
        matters_[id] = true;
        for (const EntityId cause : upstream_[id]) {
            matters_[cause] = true;
        }
    };
    for (EntityId id = 0; id < level.entities.size(); ++id) {
        if (can_be_in_the_way(level.entities[id])) {
            upstream_[id] = users.upstream_of(id);
            if (can_change_for_good(level.entities[id], upstream_[id], level)) {
                obstacles_.push_back(id);
                is_obstacle_[id] = true;
                note(id);
            }
        }
    }
    for (const CourseMark& mark : level.race.marks) {
        upstream_[mark.entity] = users.upstream_of(mark.entity);
        note(mark.entity);
    }
}

bool MapLogic::is_upstream(EntityId cause, EntityId of) const {
    return std::ranges::binary_search(upstream_[of], cause);
}

std::optional<glm::vec3> MapLogic::trigger_point(EntityId id) const {
    const auto is_touched = [this](EntityId one) {
        return level_.entities[one].zone != 0 || level_.entities[one].traits.is_button;
    };
    const auto cause = std::ranges::find_if(upstream_[id], is_touched);
    if (!is_touched(id) && cause == upstream_[id].end()) {
        return std::nullopt;
    }
    const Entity& entity = level_.entities[is_touched(id) ? id : *cause];
    return centre(level_.bodies[entity.zone != 0 ? entity.zone : entity.body].bounds);
}

std::uint64_t MapLogic::lasting_state(EntityId id, const GameState& state) const {
    const Entity& entity = level_.entities[id];
    const EntityState& now = state.entities[id];
    if (now.count == 0 && now.since == 0.0 && !now.gone && now.off == entity.starts_off) {
        return 0;  // Most have done nothing, and this is much quicker.
    }
    const bool stays = now.due == never || entity.traits.fires_once || entity.toggles;
    const glm::vec3 place = stays && entity.traits.moves ? now.to : entity.start;
    const std::uint32_t progress = entity.toggles ? 0 : entity.behaviour->progress(entity, now);
    if (!now.gone && now.off == entity.starts_off && place == entity.start && progress == 0) {
        return 0;
    }
    Hasher hasher;
    hasher.add(now.gone);
    hasher.add(now.off);
    hasher.add(progress);
    hasher.add(place.x);
    hasher.add(place.y);
    hasher.add(place.z);
    return hasher.value() | 1U;
}

bool MapLogic::is_busy(EntityId id, const GameState& state) {
    return state.entities[id].due != never ||
           std::ranges::find(state.firings, id, &Firing::entity) != state.firings.end();
}

std::uint64_t MapLogic::setup_of(EntityId id, const GameState& state) const {
    Hasher hasher;
    const auto add = [&](EntityId one) {
        hasher.add(lasting_state(one, state));
        hasher.add(is_busy(one, state));
        hasher.add(state.keys & level_.entities[one].needs_keys);
    };
    add(id);
    std::ranges::for_each(upstream_[id], add);
    return hasher.value();
}

}  // namespace strafelab
