// Slips in a map's logic that are worth telling its author of.

#include "base/text.hpp"
#include "level/classes.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// More uses than any counter waits for.
constexpr int any_number = std::numeric_limits<int>::max();

/// Finds the machines that a player can set off, directly or by way of others.
class Reachable {
public:
    explicit Reachable(const Level& level)
        : level_(level), live_(level.machines.size()), uses_(level.groups.size()),
          waiting_(level.groups), killed_(level.groups.size()) {
        for (const Machine& machine : level.machines) {
            const auto* trigger = machine.as<Trigger>();
            const auto* marker = machine.as<Marker>();
            keys_ |=
                (trigger != nullptr ? trigger->gives : 0) | (marker != nullptr ? marker->gives : 0);
        }
        for (MachineId id = 0; id < level.machines.size(); ++id) {
            if (needs_no_use(level.machines[id])) {
                wake(id);
            }
        }
        while (!fresh_.empty()) {
            const Machine& machine = level.machines[fresh_.back()];
            fresh_.pop_back();
            spread_from(machine);
        }
    }

    [[nodiscard]] bool is_live(MachineId id) const { return live_[id]; }
    [[nodiscard]] bool is_killed(GroupId group) const { return group != 0 && killed_[group]; }
    [[nodiscard]] bool has_keys(KeySet wanted) const { return (keys_ & wanted) == wanted; }

private:
    [[nodiscard]] bool needs_no_use(const Machine& machine) const {
        if (const auto* door = machine.as<Door>();
            door != nullptr && (door->key != 0 || door->opens_on_touch)) {
            return has_keys(door->key);
        }
        const bool runs = !machine.starts_off && machine.is<Timer>();
        const bool is_open_lock =
            machine.is<Filter>() || (machine.is<Lock>() && machine.as<Lock>()->switches.empty());
        return machine.zone != 0 || machine.is_shootable || runs || is_open_lock ||
               machine.is<PathCorner>();
    }

    [[nodiscard]] static bool fires_once(const Machine& machine) {
        const auto* trigger = machine.as<Trigger>();
        const auto* door = machine.as<Door>();
        return machine.is<Counter>() || (trigger != nullptr && trigger->rest == for_good) ||
               (door != nullptr && door->wait == for_good && !machine.toggles);
    }

    [[nodiscard]] bool is_woken_by(const Machine& machine, int uses) const {
        if (const auto* counter = machine.as<Counter>()) {
            return uses >= counter->count;
        }
        const auto* door = machine.as<Door>();
        const auto* trigger = machine.as<Trigger>();
        return (door == nullptr || door->key == 0) &&
               (trigger == nullptr || has_keys(trigger->needs));
    }

    void wake(MachineId id) {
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
        std::erase_if(waiting_[group], [&](MachineId id) {
            const bool woken = is_woken_by(level_.machines[id], uses_[group]);
            if (woken) {
                wake(id);
            }
            return woken || !level_.machines[id].is<Counter>();
        });
    }

    void spread_from(const Machine& machine) {
        killed_[machine.killtarget] = true;
        use(machine.target, fires_once(machine));
        if (const auto* door = machine.as<Door>()) {
            use(door->team, false);
            for (const GroupId outputs : door->outputs) {
                use(outputs, false);
            }
        }
    }

    const Level& level_;
    std::vector<bool> live_;
    std::vector<int> uses_;
    std::vector<std::vector<MachineId>> waiting_;
    std::vector<bool> killed_;
    std::vector<MachineId> fresh_;
    KeySet keys_ = 0;
};

void warn_of_missing_names(Workshop& shop) {
    constexpr std::array<std::string_view, 6> naming_keys{
        "target", "killtarget", "pathtarget", "deathtarget", "triggertarget", "master"};
    for (const Entity* entity : shop.entities().in_play()) {
        const auto check = [&](std::string_view key, std::string_view name) {
            if (!name.empty() && !shop.entities().named(name).exists) {
                shop.entities().keys_of(*entity).warn("the " + std::string{key} + " " +
                                                      in_quotes(name) + " names nothing");
            }
        };
        if (entity->classname == "multi_manager") {
            for (const Property& property : entity->properties) {
                check("target", is_usual_key(property.key) ? ""
                                                           : std::string_view{property.key}.substr(
                                                                 0, property.key.find('#')));
            }
            continue;
        }
        for (const std::string_view key : naming_keys) {
            check(key,
                  key == "target" && shop.was_skipped_for_target(*entity) ? "" : entity->text(key));
        }
    }
}

void warn_of_shut_doors(Workshop& shop) {
    const Reachable reachable{shop.level()};
    for (MachineId id = 0; id < shop.machines().size(); ++id) {
        const Machine& machine = shop.machines()[id];
        const Keys keys = shop.keys_of(id);
        const auto* door = machine.as<Door>();
        const bool is_locked = machine.master != no_machine && !reachable.is_live(machine.master);
        if (!keys.classname().starts_with("func_door") || (reachable.is_live(id) && !is_locked) ||
            reachable.is_killed(shop.group(keys.text("targetname")))) {
            continue;
        }
        std::string cause = keys.is_named() ? "nothing that can be set off uses " +
                                                  in_quotes(keys.text("targetname"))
                                            : "it moves with one that nothing uses";
        cause = is_locked ? "its master never comes on" : cause;
        keys.warn("nothing can open this door: " +
                  (door != nullptr && door->key != 0 ? "its key is not in the map" : cause));
    }
}

}  // namespace

void warn_of_loose_ends(Workshop& shop) {
    warn_of_missing_names(shop);
    warn_of_shut_doors(shop);
}

}  // namespace strafelab
