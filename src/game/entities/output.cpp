// Source's outputs: keys such as `OnStartTouch`, which send an input to other entities.

#include "base/text.hpp"
#include "collision/polyhedron.hpp"
#include "game/entities/classes.hpp"

#include <algorithm>
#include <map>

namespace strafelab {
namespace {

/// One output. It fires when it is used, and its `count` is how often it has. One that `AddOutput`
/// adds is there from the start, and is `off` until then.
struct Output final : Behaviour {
    std::uint32_t times = 0;  ///< 0 for no limit.

    void use(const EntityRef& self, const Use& /*use*/) const override {
        if (self.state.off) {
            return;
        }
        if (times != 0 && ++self.state.count >= times) {
            if (self.entity.starts_off) {
                self.state.off = true;
            } else {
                self.remove_from_game();
            }
        }
        self.fire();
    }

    bool input(const EntityRef& self, const Use& /*use*/) const override {
        self.state.off = false;
        self.state.count = 0;
        return true;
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

Connection parse_connection(std::string_view text, char mark = ',') {
    mark = contains(text, "\x1B") ? '\x1B' : mark;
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
    constexpr std::array<std::pair<std::string_view, InputKind>, 16> inputs{{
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
        {"lock", InputKind::lock},
        {"unlock", InputKind::unlock},
        {"setposition", InputKind::set_position},
        {"setspeed", InputKind::set_speed},
        {"modifyspeed", InputKind::modify_speed},
        {"testactivator", InputKind::test_activator},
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
    } else if (const auto feet = parse_vector(value, float{world_limit}); feet && key == "origin") {
        add_move_part(builder, keys, *feet);
    } else if (key == "targetname" || key == "classname") {
        add_rename_part(builder, keys, key == "classname", value);
    } else {
        return false;
    }
    return true;
}

bool is_event(std::string_view key) {
    return key.starts_with("on") || key.starts_with("out");
}

/// Gives the map's entities their outputs, and counts those that are not run.
class OutputLinker {
public:
    explicit OutputLinker(LevelBuilder& builder) : builder_(builder) {
        for (const MapEntity* map_entity : builder.map_entities().in_play()) {
            if (const EntityId id = builder.entity_of(map_entity); id != no_entity) {
                by_class_[map_entity->classname].push_back(id);
            }
        }
        for (const MapEntity* map_entity : builder.map_entities().in_play()) {
            for (const Property& property : map_entity->properties) {
                if (is_event(property.key)) {
                    note_added_output(*map_entity, property);
                }
            }
        }
    }

    void connect(EntityId id) {
        const EntityKeys keys = builder_.keys_of(id);
        Entity& entity = builder_.entities()[id];
        // A lock is a part of its door.
        self_ = builder_.add_group(entity.master != no_entity ? std::vector{id, entity.master}
                                                              : std::vector{id});
        parts_[id] = self_;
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

    /// Fills the groups of the names that end in `*`, now that all entities are there.
    void resolve_wildcards() {
        std::vector<std::vector<EntityId>>& groups = builder_.level().groups;
        for (const auto& [start, wildcard] : wildcards_) {
            for (const GroupId named : builder_.groups_starting(start)) {
                std::ranges::copy(groups[named], std::back_inserter(groups[wildcard]));
            }
            std::ranges::sort(groups[wildcard]);
        }
    }

    /// Adds the locks and sensors of their entities to the groups that stand for a class.
    void complete_class_groups() {
        std::vector<std::vector<EntityId>>& groups = builder_.level().groups;
        for (const GroupId group : class_groups_) {
            for (const EntityId id : std::exchange(groups[group], {})) {
                std::ranges::copy(groups[parts_.at(id)], std::back_inserter(groups[group]));
            }
        }
    }

    /// Counts the outputs whose event, input or target we do not run.
    void count_the_rest() const {
        for (const MapEntity* map_entity : builder_.map_entities().in_play()) {
            for (const Property& property : map_entity->properties) {
                const auto found = targets_.find(&property);
                if (is_event(property.key) && !parse_connection(property.value).input.empty() &&
                    (found == targets_.end() || builder_.level().groups[found->second].empty())) {
                    ++builder_.level().left_out["outputs that are not run"];
                }
            }
        }
    }

private:
    /// An output that another one adds to an entity, by `AddOutput`.
    struct AddedOutput {
        std::string event;
        Connection connection;
        GroupId group = 0;  ///< All that the other one adds.
    };

    void note_added_output(const MapEntity& sender, const Property& property) {
        constexpr std::size_t most_added = 16384;
        const Connection outer = parse_connection(property.value);
        const std::size_t gap = outer.parameter.find(' ');
        if (outer.input != "addoutput" || !is_event(outer.parameter) || gap == std::string::npos) {
            return;
        }
        const AddedOutput added{outer.parameter.substr(0, gap),
                                parse_connection(outer.parameter.substr(gap), ':'),
                                builder_.add_group({})};
        targets_[&property] = added.group;
        std::vector<GroupId> groups{group_named(outer.name)};
        if (outer.name == "!self") {
            added_.emplace(&sender, added);
        } else if (outer.name.ends_with('*')) {
            groups = builder_.groups_starting(outer.name.substr(0, outer.name.size() - 1));
        }
        for (const GroupId group : groups) {
            for (const EntityId id : builder_.level().groups[group]) {
                const MapEntity& receiver = builder_.keys_of(id).map_entity();
                if (builder_.entity_of(&receiver) == id && added_.size() < most_added) {
                    added_.emplace(&receiver, added);
                }
            }
        }
    }

    /// The entities of that name or, if there are none, of that class.
    GroupId group_named(const std::string& name) {
        if (name.ends_with('*')) {
            GroupId& group = wildcards_[name.substr(0, name.size() - 1)];
            return group = group != 0 ? group : builder_.add_group({});
        }
        const GroupId group = builder_.group(name);
        if (const auto found = by_class_.find(name);
            found != by_class_.end() && builder_.level().groups[group].empty()) {
            builder_.level().groups[group] = found->second;
            class_groups_.push_back(group);
        }
        return group;
    }

    /// Returns the group that it acts on. For an input that does not bear on movement, it adds
    /// nothing and returns none. `added` is for an `AddOutput` that adds outputs.
    std::optional<GroupId> add_output(const EntityKeys& keys, const Connection& connection,
                                      std::optional<GroupId> added = {}) {
        const std::string& name = connection.name;
        std::optional<InputKind> input = input_named(connection.input);
        GroupId target = name == "!self" ? self_ : group_named(name);
        if (added) {
            target = *added;
            input = InputKind::enable;
        } else if (name == "!activator" || name == "!player" || name == "player") {
            if (connection.input != "addoutput" ||
                !add_change_to_player(builder_, keys, connection.parameter)) {
                return std::nullopt;
            }
            target = builder_.add_group({builder_.last()});
            input = InputKind::use;
        } else if (!input && connection.input != "kill") {
            return std::nullopt;
        }
        Output output;
        output.times = connection.times >= 1.0F ? static_cast<std::uint32_t>(connection.times) : 0;
        Entity& entity = builder_.add_part(keys, output);
        entity.delay = connection.delay;
        entity.input = input.value_or(InputKind::use);
        entity.input_value = parse_number<float>(connection.parameter).value_or(0.0F);
        (input ? entity.target : entity.killtarget) = target;
        return target;
    }

    /// For all the keys of these events, each of which may repeat.
    GroupId add_outputs(const EntityKeys& keys, std::string_view events) {
        const std::vector<std::string_view> wanted = words_of(events);
        std::vector<EntityId> outputs;
        for (const Property& property : keys.map_entity().properties) {
            if (std::ranges::count(wanted, property.key) == 0) {
                continue;
            }
            const auto added = targets_.find(&property);
            if (const std::optional<GroupId> target = add_output(
                    keys, parse_connection(property.value),
                    added != targets_.end() ? std::optional{added->second} : std::nullopt)) {
                outputs.push_back(builder_.last());
                targets_[&property] = *target;
            }
        }
        const auto [first, last] = added_.equal_range(&keys.map_entity());
        for (auto at = first; at != last; ++at) {
            const AddedOutput& added = at->second;
            if (std::ranges::count(wanted, added.event) > 0 && add_output(keys, added.connection)) {
                builder_.entities().back().starts_off = true;
                builder_.level().groups[added.group].push_back(builder_.last());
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
    std::map<const Property*, GroupId> targets_;  ///< Of the outputs that are run.
    std::multimap<const MapEntity*, AddedOutput> added_;
    std::map<std::string, GroupId> wildcards_;  ///< By what stands before the `*`.
    std::map<std::string, std::vector<EntityId>> by_class_;
    std::vector<GroupId> class_groups_;
    std::map<EntityId, GroupId> parts_;  ///< Each entity together with its lock and sensors.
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
    linker.resolve_wildcards();
    linker.complete_class_groups();
    linker.count_the_rest();
}

}  // namespace strafelab
