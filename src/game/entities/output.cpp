// Source's outputs: keys such as `OnStartTouch`, which send an input to other entities.

#include "base/text.hpp"
#include "game/entities/classes.hpp"

#include <algorithm>
#include <set>

namespace strafelab {
namespace {

/// One output. It fires when it is used, and its `count` is how often it has.
struct Output final : Behaviour {
    std::uint32_t times = 0;  ///< 0 for no limit.

    void use(const EntityRef& self, const Use& /*use*/) const override {
        if (times != 0 && ++self.state.count >= times) {
            self.remove_from_game();
        }
        self.fire();
    }
};

/// Fires when the player enters its zone, or leaves it.
struct Sensor final : Behaviour {
    bool on_leaving = false;
    bool once = false;

    void touch(const EntityRef& self, const Command& /*command*/) const override {
        if (self.state.off || self.is_locked()) {
            return;
        }
        const bool is_new = self.is_newly_touched();
        if (on_leaving) {
            self.think_in(0.0F);
        } else if (is_new) {
            activate(self);
        }
    }

    void think(const EntityRef& self, double /*late*/) const override {
        if (self.state.touched == self.context.before) {
            self.think_in(0.0F);
        } else {
            activate(self);
        }
    }

    bool before_respawn(const EntityRef& self) const override {
        self.halt();
        self.state.touched = never;
        activate(self);
        return true;
    }

    void activate(const EntityRef& self) const {
        if (once) {
            self.remove_from_game();
        }
        self.fire();
    }
};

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

std::optional<InputKind> input_named(std::string_view input) {
    constexpr std::array<std::pair<std::string_view, InputKind>, 10> inputs{{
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
    for (const auto& [name, kind] : inputs) {
        if (name == input) {
            return kind;
        }
    }
    return std::nullopt;
}

/// Adds a part for what `AddOutput` does to the player. Returns false for what we do not run.
bool add_change_to_player(LevelBuilder& builder, const EntityKeys& keys,
                          std::string_view parameter) {
    const std::string_view key = parameter.substr(0, parameter.find(' '));
    const std::string_view value = trimmed(parameter.substr(key.size()));
    if (const auto velocity = parse_vector(value, 1e5F); velocity && key == "basevelocity") {
        add_boost_part(builder, keys, *velocity);
    } else if (const auto factor = parse_number<float>(value); factor && key == "gravity") {
        add_gravity_part(builder, keys, *factor == 0.0F ? 1.0F : *factor);
    } else if (key == "targetname" || key == "classname") {
        add_rename_part(builder, keys, key == "classname", value);
    } else {
        return false;
    }
    return true;
}

/// Gives the map's entities their outputs, and counts those that are not run.
class OutputLinker {
public:
    explicit OutputLinker(LevelBuilder& builder) : builder_(builder) {}

    void connect(EntityId id) {
        const EntityKeys keys = builder_.keys_of(id);
        Entity& entity = builder_.entities()[id];
        self_ = builder_.add_group({id});
        const bool is_trigger = keys.classname().starts_with("trigger_");
        if (is_trigger || keys.classname() == "logic_relay") {
            entity.starts_off = keys.text("startdisabled") == "1";
        }
        entity.behaviour->connect_outputs(
            entity, [&](std::string_view events) { return add_outputs(keys, events); });
        if (is_trigger && entity.zone != 0) {
            add_sensor(keys, entity, false);
            add_sensor(keys, entity, true);
        }
    }

    /// Counts the outputs whose event, input or target we do not run.
    void count_the_rest() const {
        for (const MapEntity* map_entity : builder_.map_entities().in_play()) {
            for (const Property& property : map_entity->properties) {
                const bool is_output =
                    (property.key.starts_with("on") || property.key.starts_with("out")) &&
                    !parse_connection(property.value).input.empty();
                if (is_output && !connected_.contains(&property)) {
                    ++builder_.level().left_out["outputs that are not run"];
                }
            }
        }
    }

private:
    /// Returns false, and adds nothing, for an input that does not bear on movement.
    bool add_output(const EntityKeys& keys, const Property& property) {
        const Connection connection = parse_connection(property.value);
        const std::string& name = connection.name;
        std::optional<InputKind> input = input_named(connection.input);
        GroupId target = name == "!self" ? self_ : builder_.group(name);
        if (name == "!activator" || name == "!player" || name == "player") {
            if (connection.input != "addoutput" ||
                !add_change_to_player(builder_, keys, connection.parameter)) {
                return false;
            }
            target = builder_.add_group({builder_.last()});
            input = InputKind::use;
        } else if (!input && connection.input != "kill") {
            return false;
        }
        Output output;
        output.times = connection.times >= 1.0F ? static_cast<std::uint32_t>(connection.times) : 0;
        Entity& entity = builder_.add_part(keys, output);
        entity.delay = connection.delay;
        entity.input = input.value_or(InputKind::use);
        (input ? entity.target : entity.killtarget) = target;
        if (!builder_.level().groups[target].empty()) {
            connected_.insert(&property);
        }
        return true;
    }

    /// For all the keys of these events, each of which may repeat.
    GroupId add_outputs(const EntityKeys& keys, std::string_view events) {
        const std::vector<std::string_view> wanted = words_of(events);
        std::vector<EntityId> outputs;
        for (const Property& property : keys.map_entity().properties) {
            if (std::ranges::count(wanted, property.key) > 0 && add_output(keys, property)) {
                outputs.push_back(builder_.last());
            }
        }
        return outputs.empty() ? 0 : builder_.add_group(std::move(outputs));
    }

    /// A sensor shares the trigger's zone and name, so switching one also switches the other.
    void add_sensor(const EntityKeys& keys, const Entity& trigger, bool on_leaving) {
        const GroupId outputs = add_outputs(keys, on_leaving ? "onendtouch onendtouchall"
                                                             : "onstarttouch onstarttouchall");
        if (outputs == 0) {
            return;
        }
        Sensor sensor;
        sensor.on_leaving = on_leaving;
        sensor.once = keys.classname() == "trigger_once";
        Entity& entity = builder_.add_part(keys, sensor);
        entity.target = outputs;
        entity.starts_off = trigger.starts_off;
        builder_.give_zone(builder_.last(), builder_.brushes(trigger.zone));
        builder_.level().groups[self_].push_back(builder_.last());
        if (keys.is_named()) {
            const GroupId namesakes = builder_.group(keys.text("targetname"));
            builder_.level().groups[namesakes].push_back(builder_.last());
        }
    }

    LevelBuilder& builder_;
    GroupId self_ = 0;  ///< What `!self` means for the entity that is being connected.
    std::set<const Property*> connected_;
};

}  // namespace

void link_outputs(LevelBuilder& builder) {
    OutputLinker linker{builder};
    const std::size_t count = builder.entities().size();
    for (EntityId id = 0; id < count; ++id) {
        if (builder.entity_of(&builder.keys_of(id).map_entity()) == id) {
            linker.connect(id);
        }
    }
    linker.count_the_rest();
}

}  // namespace strafelab
