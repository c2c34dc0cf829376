// Source's wiring: the outputs that entities send, the filters that they heed, and its own classes.

#include "base/text.hpp"
#include "level/classes.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// The value of a key such as `OnTrigger`.
struct Wire {
    std::string name;
    std::string input;
    std::string parameter;
    float delay = 0.0F;
    float times = -1.0F;
};

Wire wire_of(std::string_view text) {
    const char mark = contains(text, "\x1B") ? '\x1B' : ',';
    const auto next = [&text, mark] {
        const std::string_view field = text.substr(0, text.find(mark));
        text.remove_prefix(std::min(field.size() + 1, text.size()));
        return lowered(trimmed(field));
    };
    return {next(), next(), next(),
            std::clamp(parse_number<float>(next()).value_or(0.0F), 0.0F, 1e9F),
            std::clamp(parse_number<float>(next()).value_or(-1.0F), -1.0F, 1e9F)};
}

std::optional<Order> order_named(std::string_view input) {
    constexpr std::array<std::pair<std::string_view, Order>, 10> orders{{
        {"enable", Order::enable},
        {"start", Order::enable},
        {"disable", Order::disable},
        {"stop", Order::disable},
        {"toggle", Order::toggle},
        {"open", Order::open},
        {"press", Order::open},
        {"close", Order::close},
        {"trigger", Order::trigger},
        {"break", Order::trigger},
    }};
    for (const auto& [name, order] : orders) {
        if (name == input) {
            return order;
        }
    }
    return std::nullopt;
}

/// What `AddOutput` does to the player.
std::optional<Machine::Kind> change_to_player(std::string_view parameter) {
    const std::string_view key = parameter.substr(0, parameter.find(' '));
    const std::string_view value = trimmed(parameter.substr(key.size()));
    if (const auto velocity = parse_vector(value, 1e5F); velocity && key == "basevelocity") {
        return Pad{.velocity = *velocity, .across = {.adds = true}, .up = {.adds = true}};
    }
    if (const auto factor = parse_number<float>(value); factor && key == "gravity") {
        return GravityChange{*factor == 0.0F ? 1.0F : std::clamp(*factor, -100.0F, 100.0F)};
    }
    if (key == "targetname" || key == "classname") {
        return Naming{{key == "classname", std::string{value}}};
    }
    return std::nullopt;
}

/// Adds nothing for an input that does not bear on movement.
bool add_output(Workshop& shop, const Keys& keys, const Wire& wire, GroupId self) {
    const bool is_for_player =
        wire.name == "!activator" || wire.name == "!player" || wire.name == "player";
    std::optional<Order> order = order_named(wire.input);
    GroupId target = wire.name == "!self" ? self : shop.group(wire.name);
    if (is_for_player) {
        std::optional<Machine::Kind> change = change_to_player(wire.parameter);
        if (wire.input != "addoutput" || !change) {
            return false;
        }
        shop.add_part(keys, std::move(*change));
        target = shop.add_group({shop.last()});
        order = Order::use;
    } else if (!order && wire.input != "kill") {
        return false;
    }
    Machine& output = shop.add_part(
        keys, Output{wire.times >= 1.0F ? static_cast<std::uint32_t>(wire.times) : 0});
    output.delay = wire.delay;
    output.order = order.value_or(Order::use);
    (order ? output.target : output.killtarget) = target;
    return true;
}

/// Of all these keys, each of which may repeat.
GroupId outputs_on(Workshop& shop, const Keys& keys, std::string_view events, GroupId self) {
    const std::vector<std::string_view> wanted = words_of(events);
    std::vector<MachineId> outputs;
    for (const Property& property : keys.entity().properties) {
        if (std::count(wanted.begin(), wanted.end(), property.key) > 0 &&
            add_output(shop, keys, wire_of(property.value), self)) {
            outputs.push_back(shop.last());
            const Machine& output = shop.machines()[shop.last()];
            if (!shop.level().groups[std::max(output.target, output.killtarget)].empty()) {
                shop.outputs_run().insert(&property);
            }
        }
    }
    return outputs.empty() ? 0 : shop.add_group(std::move(outputs));
}

/// It shares the trigger's zone and name, so that what switches the one switches the other.
void add_sensor(Workshop& shop, const Keys& keys, const Machine& trigger, bool on_leaving,
                GroupId self) {
    const GroupId outputs = outputs_on(
        shop, keys, on_leaving ? "onendtouch onendtouchall" : "onstarttouch onstarttouchall", self);
    if (outputs == 0) {
        return;
    }
    Machine& sensor = shop.add_part(keys, Sensor{on_leaving, keys.classname() == "trigger_once"});
    sensor.target = outputs;
    sensor.starts_off = trigger.starts_off;
    shop.give_zone(shop.last(), shop.brushes(trigger.zone));
    shop.level().groups[self].push_back(shop.last());
    if (keys.is_named()) {
        const GroupId namesakes = shop.group(keys.text("targetname"));
        shop.level().groups[namesakes].push_back(shop.last());
    }
}

void wire_up(Workshop& shop, MachineId id) {
    const Keys keys = shop.keys_of(id);
    Machine& machine = shop.machines()[id];
    const GroupId self = shop.add_group({id});
    const bool is_trigger = keys.classname().starts_with("trigger_");
    if (is_trigger || keys.classname() == "logic_relay") {
        machine.starts_off = keys.text("startdisabled") == "1";
    }
    if (auto* door = std::get_if<Door>(&machine.kind)) {
        door->fires = Door::Fires::never;
        door->outputs = {outputs_on(shop, keys, "onfullyclosed onout", self),
                         outputs_on(shop, keys, "onopen onpressed ondamaged", self),
                         outputs_on(shop, keys, "onfullyopen onin", self),
                         outputs_on(shop, keys, "onclose", self)};
    } else if (machine.is<Trigger>() || machine.is<Timer>() || machine.is<Wall>()) {
        machine.target = outputs_on(shop, keys, "ontrigger onmapspawn ontimer onbreak", self);
    }
    if (is_trigger && machine.zone != 0) {
        add_sensor(shop, keys, machine, false, self);
        add_sensor(shop, keys, machine, true, self);
    }
}

void heed_filter(Workshop& shop, MachineId id) {
    const Keys keys = shop.keys_of(id);
    const std::string_view name = keys.text("filtername");
    const Entity* entity = shop.entities().named(name).first;
    if (shop.machines()[id].zone == 0 || entity == nullptr) {
        return;
    }
    const MachineId filter = shop.machine_of(entity);
    if (filter != no_machine && shop.machines()[filter].is<Filter>()) {
        shop.machines()[id].master = filter;
    } else {
        keys.warn("the filter " + in_quotes(name) + " is a " + one_line(entity->classname) +
                  ", which is not run, so every player passes it");
    }
}

/// Those with an event, an input or a target that is not run.
void count_outputs_not_run(Workshop& shop) {
    for (const Entity* entity : shop.entities().in_play()) {
        for (const Property& property : entity->properties) {
            const bool is_output =
                (property.key.starts_with("on") || property.key.starts_with("out")) &&
                !wire_of(property.value).input.empty();
            if (is_output && !shop.outputs_run().contains(&property)) {
                ++shop.level().left_out["outputs that are not run"];
            }
        }
    }
}

}  // namespace

bool shuns_players(const Keys& keys) {
    const std::string& name = keys.classname();
    return keys.in(Dialect::source) && !keys.flag(1 | 64) &&
           (name == "trigger_multiple" || name == "trigger_once" || name == "trigger_teleport" ||
            name == "trigger_push" || name == "trigger_hurt" || name == "trigger_gravity");
}

void add_brush(Workshop& shop, const Keys& keys) {
    const float solidity = keys.number("solidity", 0.0F);
    const Role role = solidity == 1.0F ? Role::scenery : Role::obstacle;
    const bool starts_off = keys.text("startdisabled") == "1";
    if (solidity == 2.0F || (!keys.is_named() && !starts_off)) {
        add_fixture(shop, keys, role);
        return;
    }
    Machine& machine = shop.add(keys, Wall{});
    machine.toggles = true;
    machine.starts_off = starts_off;
    shop.give_body(shop.shape(keys, role), Accent::none);
}

void add_filter(Workshop& shop, const Keys& keys) {
    const bool is_class = keys.classname() == "filter_activator_class";
    shop.add(keys, Filter{{is_class, lowered(keys.text(is_class ? "filterclass" : "filtername"))},
                          keys.text("negated") == "1"});
}

void link_outputs(Workshop& shop) {
    std::deque<Machine>& machines = shop.machines();
    std::vector<MachineId> filters;
    const std::size_t unwired = machines.size();
    for (MachineId id = 0; id < unwired; ++id) {
        if (machines[id].is<Filter>()) {
            filters.push_back(id);
        } else if (shop.machine_of(&shop.keys_of(id).entity()) == id) {
            wire_up(shop, id);
        }
    }
    count_outputs_not_run(shop);
    const GroupId all_filters = shop.add_group(std::move(filters));
    for (MachineId id = 0; id < machines.size(); ++id) {
        heed_filter(shop, id);
        if (machines[id].is<Naming>()) {
            machines[id].target = all_filters;
        }
    }
}

}  // namespace strafelab
