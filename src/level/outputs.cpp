// Source's wiring: the outputs that entities send, the filters that they heed, and its own classes.

#include "base/text.hpp"
#include "level/classes.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// The value of a key such as `OnTrigger`.
struct Connection {
    std::string name;
    std::string input;
    std::string parameter;
    float delay = 0.0F;
    float times = -1.0F;
};

Connection parse_connection(std::string_view text) {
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

std::optional<InputKind> order_named(std::string_view input) {
    constexpr std::array<std::pair<std::string_view, InputKind>, 10> orders{{
        {"enable", InputKind::enable},
        {"start", InputKind::enable},
        {"disable", InputKind::disable},
        {"stop", InputKind::disable},
        {"toggle", InputKind::toggle},
        {"open", InputKind::open},
        {"press", InputKind::open},
        {"close", InputKind::close},
        {"trigger", InputKind::trigger},
        {"break", InputKind::trigger},
    }};
    for (const auto& [name, order] : orders) {
        if (name == input) {
            return order;
        }
    }
    return std::nullopt;
}

/// What `AddOutput` does to the player.
std::optional<Entity::Kind> change_to_player(std::string_view parameter) {
    const std::string_view key = parameter.substr(0, parameter.find(' '));
    const std::string_view value = trimmed(parameter.substr(key.size()));
    if (const auto velocity = parse_vector(value, 1e5F); velocity && key == "basevelocity") {
        return Pad{.velocity = *velocity, .across = {.adds = true}, .up = {.adds = true}};
    }
    if (const auto factor = parse_number<float>(value); factor && key == "gravity") {
        return GravityChange{*factor == 0.0F ? 1.0F : std::clamp(*factor, -100.0F, 100.0F)};
    }
    if (key == "targetname" || key == "classname") {
        return PlayerRename{{key == "classname", std::string{value}}};
    }
    return std::nullopt;
}

/// Adds nothing for an input that does not bear on movement.
bool add_output(LevelBuilder& builder, const EntityKeys& keys, const Connection& wire,
                GroupId self) {
    const bool is_for_player =
        wire.name == "!activator" || wire.name == "!player" || wire.name == "player";
    std::optional<InputKind> order = order_named(wire.input);
    GroupId target = wire.name == "!self" ? self : builder.group(wire.name);
    if (is_for_player) {
        std::optional<Entity::Kind> change = change_to_player(wire.parameter);
        if (wire.input != "addoutput" || !change) {
            return false;
        }
        builder.add_part(keys, std::move(*change));
        target = builder.add_group({builder.last()});
        order = InputKind::use;
    } else if (!order && wire.input != "kill") {
        return false;
    }
    Entity& output = builder.add_part(
        keys, Output{wire.times >= 1.0F ? static_cast<std::uint32_t>(wire.times) : 0});
    output.delay = wire.delay;
    output.order = order.value_or(InputKind::use);
    (order ? output.target : output.killtarget) = target;
    return true;
}

/// Of all these keys, each of which may repeat.
GroupId outputs_on(LevelBuilder& builder, const EntityKeys& keys, std::string_view events,
                   GroupId self) {
    const std::vector<std::string_view> wanted = words_of(events);
    std::vector<EntityId> outputs;
    for (const Property& property : keys.map_entity().properties) {
        if (std::count(wanted.begin(), wanted.end(), property.key) > 0 &&
            add_output(builder, keys, parse_connection(property.value), self)) {
            outputs.push_back(builder.last());
            const Entity& output = builder.entities()[builder.last()];
            if (!builder.level().groups[std::max(output.target, output.killtarget)].empty()) {
                builder.outputs_run().insert(&property);
            }
        }
    }
    return outputs.empty() ? 0 : builder.add_group(std::move(outputs));
}

/// It shares the trigger's zone and name, so that what switches the one switches the other.
void add_sensor(LevelBuilder& builder, const EntityKeys& keys, const Entity& trigger,
                bool on_leaving, GroupId self) {
    const GroupId outputs =
        outputs_on(builder, keys,
                   on_leaving ? "onendtouch onendtouchall" : "onstarttouch onstarttouchall", self);
    if (outputs == 0) {
        return;
    }
    Entity& sensor = builder.add_part(keys, Sensor{on_leaving, keys.classname() == "trigger_once"});
    sensor.target = outputs;
    sensor.starts_off = trigger.starts_off;
    builder.give_zone(builder.last(), builder.brushes(trigger.zone));
    builder.level().groups[self].push_back(builder.last());
    if (keys.is_named()) {
        const GroupId namesakes = builder.group(keys.text("targetname"));
        builder.level().groups[namesakes].push_back(builder.last());
    }
}

void connect_outputs(LevelBuilder& builder, EntityId id) {
    const EntityKeys keys = builder.keys_of(id);
    Entity& entity = builder.entities()[id];
    const GroupId self = builder.add_group({id});
    const bool is_trigger = keys.classname().starts_with("trigger_");
    if (is_trigger || keys.classname() == "logic_relay") {
        entity.starts_off = keys.text("startdisabled") == "1";
    }
    if (auto* door = std::get_if<Door>(&entity.kind)) {
        door->fires = Door::Fires::never;
        door->outputs = {outputs_on(builder, keys, "onfullyclosed onout", self),
                         outputs_on(builder, keys, "onopen onpressed ondamaged", self),
                         outputs_on(builder, keys, "onfullyopen onin", self),
                         outputs_on(builder, keys, "onclose", self)};
    } else if (entity.is<Trigger>() || entity.is<Timer>() || entity.is<Wall>()) {
        entity.target = outputs_on(builder, keys, "ontrigger onmapspawn ontimer onbreak", self);
    }
    if (is_trigger && entity.zone != 0) {
        add_sensor(builder, keys, entity, false, self);
        add_sensor(builder, keys, entity, true, self);
    }
}

void link_filter(LevelBuilder& builder, EntityId id) {
    const EntityKeys keys = builder.keys_of(id);
    const std::string_view name = keys.text("filtername");
    const MapEntity* map_entity = builder.map_entities().named(name).first;
    if (builder.entities()[id].zone == 0 || map_entity == nullptr) {
        return;
    }
    const EntityId filter = builder.entity_of(map_entity);
    if (filter != no_entity && builder.entities()[filter].is<Filter>()) {
        builder.entities()[id].master = filter;
    } else {
        keys.warn("the filter " + in_quotes(name) + " is a " + one_line(map_entity->classname) +
                  ", which is not run, so every player passes it");
    }
}

/// Those with an event, an input or a target that is not run.
void count_outputs_not_run(LevelBuilder& builder) {
    for (const MapEntity* map_entity : builder.map_entities().in_play()) {
        for (const Property& property : map_entity->properties) {
            const bool is_output =
                (property.key.starts_with("on") || property.key.starts_with("out")) &&
                !parse_connection(property.value).input.empty();
            if (is_output && !builder.outputs_run().contains(&property)) {
                ++builder.level().left_out["outputs that are not run"];
            }
        }
    }
}

}  // namespace

bool ignores_players(const EntityKeys& keys) {
    const std::string& name = keys.classname();
    return keys.in(Dialect::source) && !keys.flag(1 | 64) &&
           (name == "trigger_multiple" || name == "trigger_once" || name == "trigger_teleport" ||
            name == "trigger_push" || name == "trigger_hurt" || name == "trigger_gravity");
}

void add_brush(LevelBuilder& builder, const EntityKeys& keys) {
    const float solidity = keys.number("solidity", 0.0F);
    const Role role = solidity == 1.0F ? Role::scenery : Role::obstacle;
    const bool starts_off = keys.text("startdisabled") == "1";
    if (solidity == 2.0F || (!keys.is_named() && !starts_off)) {
        add_static(builder, keys, role);
        return;
    }
    Entity& entity = builder.add(keys, Wall{});
    entity.toggles = true;
    entity.starts_off = starts_off;
    builder.give_body(builder.shape(keys, role), Accent::none);
}

void add_filter(LevelBuilder& builder, const EntityKeys& keys) {
    const bool is_class = keys.classname() == "filter_activator_class";
    builder.add(keys,
                Filter{{is_class, lowered(keys.text(is_class ? "filterclass" : "filtername"))},
                       keys.text("negated") == "1"});
}

void link_outputs(LevelBuilder& builder) {
    std::deque<Entity>& entities = builder.entities();
    std::vector<EntityId> filters;
    const std::size_t unwired = entities.size();
    for (EntityId id = 0; id < unwired; ++id) {
        if (entities[id].is<Filter>()) {
            filters.push_back(id);
        } else if (builder.entity_of(&builder.keys_of(id).map_entity()) == id) {
            connect_outputs(builder, id);
        }
    }
    count_outputs_not_run(builder);
    const GroupId all_filters = builder.add_group(std::move(filters));
    for (EntityId id = 0; id < entities.size(); ++id) {
        link_filter(builder, id);
        if (entities[id].is<PlayerRename>()) {
            entities[id].target = all_filters;
        }
    }
}

}  // namespace strafelab
