// Triggers, relays, counters and timers.

#include "base/text.hpp"
#include "level/classes.hpp"

#include <algorithm>

namespace strafelab {
namespace {

Switching switching_of(const Keys& keys) {
    const float state = keys.in(Dialect::half_life) ? keys.number("triggerstate", 2.0F) : 2.0F;
    return state == 0.0F ? Switching::off : (state == 1.0F ? Switching::on : Switching::toggle);
}

}  // namespace

void add_trigger(Workshop& shop, const Keys& keys) {
    const bool once = keys.classname() != "trigger_multiple";
    const bool is_defrag =
        keys.in(Dialect::quake3) && shop.entities().has_class("target_starttimer");
    const float wait = keys.nonzero("wait", keys.in(Dialect::quake3) ? 0.5F : 0.2F);
    const bool has_facing =
        (keys.in(Dialect::quake) || keys.in(Dialect::quake2)) && keys.angles() != zero_vector;

    Machine& machine = shop.add(
        keys, Trigger{.rest = once || (wait < 0.0F && !is_defrag) ? for_good : std::max(wait, 0.0F),
                      .facing = has_facing ? keys.direction() : zero_vector});
    machine.starts_off = keys.in(Dialect::quake2) && keys.flag(once ? 4 | 1 : 4);
    machine.is_shootable = keys.in(Dialect::quake) && keys.number("health", 0.0F) > 0.0F;
    if (keys.classname() == "trigger_onlyregistered") {
        machine.message.clear();
    } else if (keys.classname() == "trigger_secret" && machine.message.empty()) {
        machine.message = "A secret!";
    }

    Shape shape = shop.shape(keys, Role::volume);
    if (machine.is_shootable) {
        shop.give_body(std::move(shape), Accent::shootable);
    } else if (!keys.in(Dialect::source) && keys.flag(keys.by_game(1U, 2U, 0U, 2U))) {
        shop.show(std::move(shape));
    } else {
        shop.give_trigger_zone(std::move(shape));
    }
}

void add_relay(Workshop& shop, const Keys& keys) {
    const std::string& name = keys.classname();
    const bool once = name == "trigger_key" || name == "target_secret" || name == "target_goal" ||
                      (keys.in(Dialect::half_life) && keys.flag(1));
    if (name == "trigger_key" && keys.text("item").empty()) {
        keys.warn("skipped a trigger_key with no item");
        return;
    }
    Machine& machine =
        shop.add(keys, Trigger{.rest = once ? for_good : 0.0F,
                               .needs = name == "trigger_key" ? shop.key(keys.text("item")) : 0});
    if (name == "target_print") {
        machine.message = keys.lines("message");
        machine.target = 0;
    }
    machine.switching = switching_of(keys);
    shop.show(shop.shape(keys, Role::volume));
}

void add_counter(Workshop& shop, const Keys& keys) {
    shop.add(keys,
             Counter{std::max(1, static_cast<int>(keys.nonzero("count", 2.0F))), keys.flag(1)});
    shop.show(shop.shape(keys, Role::volume));
}

void add_timer(Workshop& shop, const Keys& keys) {
    if (keys.classname() == "func_timer") {
        shop.add(keys, Timer{std::max(0.0F, keys.nonzero("wait", 1.0F)), true}).starts_off =
            !keys.flag(1);
    } else if (keys.classname() == "logic_timer") {
        Machine& timer =
            shop.add(keys, Timer{std::max(0.0F, keys.nonzero("refiretime", 1.0F)), true});
        timer.starts_off = keys.text("startdisabled") == "1";
        timer.toggles = true;
    } else if (keys.classname() == "target_delay") {
        shop.add(keys, Timer{std::max(0.0F, keys.nonzero("delay", keys.nonzero("wait", 1.0F)))})
            .starts_off = true;
    } else {
        shop.add(keys, Timer{0.2F}).switching = switching_of(keys);
    }
}

/// It is a relay that uses one more relay for each of its names.
void add_multi_manager(Workshop& shop, const Keys& keys) {
    std::vector<MachineId> steps;
    float longest = 0.0F;
    for (const Property& property : keys.entity().properties) {
        if (is_usual_key(property.key)) {
            continue;
        }
        const std::string name = property.key.substr(0, property.key.find('#'));
        const Entity step{
            property.line, "multi_manager", {{property.line, "delay", property.value}}};
        Machine& machine = shop.add_part(keys, Trigger{});
        machine.delay = std::max(0.0F, Keys{step, keys.game(), shop.level()}.number("delay", 0.0F));
        machine.target = shop.group(name);
        longest = std::max(longest, machine.delay);
        steps.push_back(shop.last());
    }
    Machine& manager = shop.add(keys, Trigger{.rest = keys.flag(1) ? 0.0F : longest});
    manager = {manager.kind, manager.name, manager.line};  // None of its keys means the usual.
    manager.target = shop.add_group(std::move(steps));
}

void add_lock(Workshop& shop, const Keys& keys) {
    shop.add(keys, Lock{});
}

void link_locks(Workshop& shop) {
    std::deque<Machine>& machines = shop.machines();
    std::map<GroupId, std::vector<std::vector<MachineId>>> users;
    for (MachineId id = 0; id < machines.size(); ++id) {
        // The parts of one entity follow each other, and share a switch.
        auto& switches = users[machines[id].target];
        if (switches.empty() ||
            &shop.keys_of(switches.back().back()).entity() != &shop.keys_of(id).entity()) {
            switches.emplace_back();
        }
        switches.back().push_back(id);
    }
    for (MachineId id = 0; id < machines.size(); ++id) {
        const Keys keys = shop.keys_of(id);
        const MachineId master = shop.machine_of(shop.entities().named(keys.text("master")).first);
        machines[id].master =
            master != no_machine && machines[master].is<Lock>() ? master : no_machine;

        Lock* lock = std::get_if<Lock>(&machines[id].kind);
        if (lock != nullptr && keys.is_named()) {
            const auto& all = users[shop.group(keys.text("targetname"))];
            lock->switches.assign(all.begin(), all.begin() + static_cast<std::ptrdiff_t>(std::min(
                                                                 all.size(), Lock::most_switches)));
            if (all.size() > Lock::most_switches) {
                keys.warn("a multisource heeds only the first " +
                          std::to_string(Lock::most_switches) + " entities that target it");
            }
        }
    }
}

}  // namespace strafelab
