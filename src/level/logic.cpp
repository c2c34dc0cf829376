// Triggers, relays, counters and timers.

#include "base/text.hpp"
#include "level/classes.hpp"

#include <algorithm>

namespace strafelab {
namespace {

Switching switching_of(const EntityKeys& keys) {
    const float state = keys.in(Dialect::half_life) ? keys.number("triggerstate", 2.0F) : 2.0F;
    return state == 0.0F ? Switching::off : (state == 1.0F ? Switching::on : Switching::toggle);
}

}  // namespace

void add_trigger(LevelBuilder& builder, const EntityKeys& keys) {
    const bool once = keys.classname() != "trigger_multiple";
    const bool is_defrag =
        keys.in(Dialect::quake3) && builder.map_entities().has_class("target_starttimer");
    const float wait = keys.nonzero("wait", keys.in(Dialect::quake3) ? 0.5F : 0.2F);
    const bool has_facing =
        (keys.in(Dialect::quake) || keys.in(Dialect::quake2)) && keys.angles() != zero_vector;

    Entity& entity = builder.add(
        keys, Trigger{.rest = once || (wait < 0.0F && !is_defrag) ? forever : std::max(wait, 0.0F),
                      .facing = has_facing ? keys.direction() : zero_vector});
    entity.starts_off = keys.in(Dialect::quake2) && keys.flag(once ? 4 | 1 : 4);
    entity.is_shootable = keys.in(Dialect::quake) && keys.number("health", 0.0F) > 0.0F;
    if (keys.classname() == "trigger_onlyregistered") {
        entity.message.clear();
    } else if (keys.classname() == "trigger_secret" && entity.message.empty()) {
        entity.message = "A secret!";
    }

    Shape shape = builder.shape(keys, Role::volume);
    if (entity.is_shootable) {
        builder.give_body(std::move(shape), Accent::shootable);
    } else if (!keys.in(Dialect::source) && keys.flag(keys.by_game(1U, 2U, 0U, 2U))) {
        builder.show(std::move(shape));
    } else {
        builder.give_trigger_zone(std::move(shape));
    }
}

void add_relay(LevelBuilder& builder, const EntityKeys& keys) {
    const std::string& name = keys.classname();
    const bool once = name == "trigger_key" || name == "target_secret" || name == "target_goal" ||
                      (keys.in(Dialect::half_life) && keys.flag(1));
    if (name == "trigger_key" && keys.text("item").empty()) {
        keys.warn("skipped a trigger_key with no item");
        return;
    }
    Entity& entity = builder.add(
        keys, Trigger{.rest = once ? forever : 0.0F,
                      .needs = name == "trigger_key" ? builder.key(keys.text("item")) : 0});
    if (name == "target_print") {
        entity.message = keys.lines("message");
        entity.target = 0;
    }
    entity.switching = switching_of(keys);
    builder.show(builder.shape(keys, Role::volume));
}

void add_counter(LevelBuilder& builder, const EntityKeys& keys) {
    builder.add(keys,
                Counter{std::max(1, static_cast<int>(keys.nonzero("count", 2.0F))), keys.flag(1)});
    builder.show(builder.shape(keys, Role::volume));
}

void add_timer(LevelBuilder& builder, const EntityKeys& keys) {
    if (keys.classname() == "func_timer") {
        builder.add(keys, Timer{std::max(0.0F, keys.nonzero("wait", 1.0F)), true}).starts_off =
            !keys.flag(1);
    } else if (keys.classname() == "logic_timer") {
        Entity& timer =
            builder.add(keys, Timer{std::max(0.0F, keys.nonzero("refiretime", 1.0F)), true});
        timer.starts_off = keys.text("startdisabled") == "1";
        timer.toggles = true;
    } else if (keys.classname() == "target_delay") {
        builder.add(keys, Timer{std::max(0.0F, keys.nonzero("delay", keys.nonzero("wait", 1.0F)))})
            .starts_off = true;
    } else {
        builder.add(keys, Timer{0.2F}).switching = switching_of(keys);
    }
}

/// It is a relay that uses one more relay for each of its names.
void add_multi_manager(LevelBuilder& builder, const EntityKeys& keys) {
    std::vector<EntityId> steps;
    float longest = 0.0F;
    for (const Property& property : keys.map_entity().properties) {
        if (is_usual_key(property.key)) {
            continue;
        }
        const std::string name = property.key.substr(0, property.key.find('#'));
        const MapEntity step{
            property.line, "multi_manager", {{property.line, "delay", property.value}}};
        Entity& entity = builder.add_part(keys, Trigger{});
        entity.delay =
            std::max(0.0F, EntityKeys{step, keys.game(), builder.level()}.number("delay", 0.0F));
        entity.target = builder.group(name);
        longest = std::max(longest, entity.delay);
        steps.push_back(builder.last());
    }
    Entity& manager = builder.add(keys, Trigger{.rest = keys.flag(1) ? 0.0F : longest});
    manager = {manager.kind, manager.name, manager.line};  // None of its keys means the usual.
    manager.target = builder.add_group(std::move(steps));
}

void add_lock(LevelBuilder& builder, const EntityKeys& keys) {
    builder.add(keys, MultiSource{});
}

void link_locks(LevelBuilder& builder) {
    std::deque<Entity>& entities = builder.entities();
    std::map<GroupId, std::vector<std::vector<EntityId>>> users;
    for (EntityId id = 0; id < entities.size(); ++id) {
        // The parts of one entity follow each other, and share a switch.
        auto& switches = users[entities[id].target];
        if (switches.empty() || &builder.keys_of(switches.back().back()).map_entity() !=
                                    &builder.keys_of(id).map_entity()) {
            switches.emplace_back();
        }
        switches.back().push_back(id);
    }
    for (EntityId id = 0; id < entities.size(); ++id) {
        const EntityKeys keys = builder.keys_of(id);
        const EntityId master =
            builder.entity_of(builder.map_entities().named(keys.text("master")).first);
        entities[id].master =
            master != no_entity && entities[master].is<MultiSource>() ? master : no_entity;

        MultiSource* lock = std::get_if<MultiSource>(&entities[id].kind);
        if (lock != nullptr && keys.is_named()) {
            const auto& all = users[builder.group(keys.text("targetname"))];
            lock->switches.assign(
                all.begin(), all.begin() + static_cast<std::ptrdiff_t>(
                                               std::min(all.size(), MultiSource::most_switches)));
            if (all.size() > MultiSource::most_switches) {
                keys.warn("a multisource heeds only the first " +
                          std::to_string(MultiSource::most_switches) + " entities that target it");
            }
        }
    }
}

}  // namespace strafelab
