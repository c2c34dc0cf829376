// Warnings about mistakes in a map's logic.

#include "base/text.hpp"
#include "level/builder.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// More uses than any counter waits for.
constexpr int any_number = std::numeric_limits<int>::max();

/// Finds the entities that a player can set off, directly or by way of others.
class Reachable {
public:
    explicit Reachable(const Level& level)
        : level_(level), live_(level.entities.size()), uses_(level.groups.size()),
          waiting_(level.groups), killed_(level.groups.size()) {
        for (const Entity& entity : level.entities) {
            keys_ |= entity.gives_keys;
        }
        for (EntityId id = 0; id < level.entities.size(); ++id) {
            if (needs_no_use(level.entities[id])) {
                wake(id);
            }
        }
        while (!fresh_.empty()) {
            const Entity& entity = level.entities[fresh_.back()];
            fresh_.pop_back();
            spread_from(entity);
        }
    }

    [[nodiscard]] bool is_live(EntityId id) const { return live_[id]; }
    [[nodiscard]] bool is_killed(GroupId group) const { return group != 0 && killed_[group]; }
    [[nodiscard]] bool has_keys(KeySet wanted) const { return (keys_ & wanted) == wanted; }

private:
    [[nodiscard]] bool needs_no_use(const Entity& entity) const {
        return has_keys(entity.needs_keys) &&
               (entity.zone != 0 || entity.is_shootable || entity.traits.needs_no_use);
    }

    void wake(EntityId id) {
        if (!live_[id]) {
            live_[id] = true;
            fresh_.push_back(id);
        }
    }

    void use(GroupId group, bool once) {
        if (uses_[group] == any_number) {
            return;
        }
        uses_[group] = once ? uses_[group] + 1 : any_number;
        std::erase_if(waiting_[group], [&](EntityId id) {
            const Entity& entity = level_.entities[id];
            if (uses_[group] < entity.traits.uses_needed) {
                return false;
            }
            if (has_keys(entity.needs_keys)) {
                wake(id);
            }
            return true;
        });
    }

    void spread_from(const Entity& entity) {
        killed_[entity.killtarget] = true;
        use(entity.target, entity.traits.fires_once);
        use(entity.team, false);
        for (const GroupId outputs : entity.outputs) {
            use(outputs, false);
        }
    }

    const Level& level_;
    std::vector<bool> live_;
    std::vector<int> uses_;
    std::vector<std::vector<EntityId>> waiting_;
    std::vector<bool> killed_;
    std::vector<EntityId> fresh_;
    KeySet keys_ = 0;
};

void warn_of_missing_names(LevelBuilder& builder) {
    constexpr std::array<std::string_view, 6> naming_keys{
        "target", "killtarget", "pathtarget", "deathtarget", "triggertarget", "master"};
    for (const MapEntity* map_entity : builder.map_entities().in_play()) {
        const auto check = [&](std::string_view key, std::string_view name) {
            if (!name.empty() && !builder.map_entities().named(name).exists) {
                builder.map_entities()
                    .keys_of(*map_entity)
                    .warn("the " + std::string{key} + " " + in_quotes(name) + " names nothing");
            }
        };
        if (map_entity->classname == "multi_manager") {
            for (const Property& property : map_entity->properties) {
                check("target", is_usual_key(property.key) ? ""
                                                           : std::string_view{property.key}.substr(
                                                                 0, property.key.find('#')));
            }
            continue;
        }
        for (const std::string_view key : naming_keys) {
            check(key, key == "target" && builder.skips_target_check(*map_entity)
                           ? ""
                           : map_entity->text(key));
        }
    }
}

void warn_of_shut_doors(LevelBuilder& builder) {
    const Reachable reachable{builder.level()};
    for (EntityId id = 0; id < builder.entities().size(); ++id) {
        const Entity& entity = builder.entities()[id];
        const EntityKeys keys = builder.keys_of(id);
        const bool is_locked = entity.master != no_entity && !reachable.is_live(entity.master);
        if (!keys.classname().starts_with("func_door") || (reachable.is_live(id) && !is_locked) ||
            reachable.is_killed(builder.group(keys.text("targetname")))) {
            continue;
        }
        std::string cause = keys.is_named() ? "nothing that can be set off uses " +
                                                  in_quotes(keys.text("targetname"))
                                            : "it moves with one that nothing uses";
        cause = is_locked ? "its master never comes on" : cause;
        keys.warn("nothing can open this door: " +
                  (entity.needs_keys != 0 ? "its key is not in the map" : cause));
    }
}

}  // namespace

void warn_of_broken_links(LevelBuilder& builder) {
    warn_of_missing_names(builder);
    warn_of_shut_doors(builder);
}

}  // namespace strafelab
