#include "map/triggers.hpp"

#include "base/maths.hpp"
#include "collision/brush.hpp"
#include "movement/rules/stance.hpp"

#include <algorithm>
#include <iterator>
#include <set>

namespace strafelab {
namespace {

using Kind = Trigger::Kind;

/// A `trigger_hurt` that deals this much at once would kill.
constexpr float deadly_damage = 100.0F;

/// The point entity that a trigger names, or null with a warning.
const MapEntity* destination_of(const MapEntity& entity, const Entities& entities) {
    for (const MapEntity* target : entities.targets(entity)) {
        if (target->find("origin") != nullptr && target != &entity) {
            return target;
        }
    }
    entities.warn(entity, "skipped a " + entity.classname + " whose target is missing");
    return nullptr;
}

bool set_up_teleport(Trigger& trigger, const MapEntity& entity, const Entities& entities) {
    const MapEntity* destination = destination_of(entity, entities);
    if (destination == nullptr) {
        return false;
    }
    float lift = 1.0F;
    trigger.kind = Kind::teleport;
    if (entity.classname == "misc_teleporter") {
        trigger.dialect = Dialect::quake2;
        lift = 10.0F;
    } else if (destination->classname == "info_teleport_destination") {
        trigger.dialect = Dialect::quake;
        trigger.dormant = !entity.text("targetname").empty();
        lift = 27.0F;
    } else if (trigger.dialect == Dialect::quake3 && entities.has_flag(entity, 1)) {
        return false;  // For spectators only.
    } else {
        trigger.dialect = Dialect::quake3;
    }
    trigger.target = {entities.origin(*destination) + lift * upward,
                      entities.angles(*destination).y};
    return true;
}

bool set_up_push(Trigger& trigger, const MapEntity& entity, const Entities& entities) {
    const bool aimed = trigger.dialect == Dialect::quake3 || !entities.targets(entity).empty();
    if (!aimed) {
        trigger.kind = Kind::push;
        trigger.once = entities.has_flag(entity, 1);
        const bool has_direction = entities.angles(entity) != zero_vector;
        const float speed =
            std::clamp(10.0F * entities.nonzero(entity, "speed", 1000.0F), -1e5F, 1e5F);
        trigger.velocity = has_direction ? entities.direction(entity) * speed : zero_vector;
        if (trigger.dialect == Dialect::quake) {
            trigger.velocity = glm::clamp(trigger.velocity, -2000.0F, 2000.0F);
        }
        return true;
    }
    const MapEntity* apex = destination_of(entity, entities);
    if (apex == nullptr) {
        return false;
    }
    trigger.kind = Kind::aimed_push;
    trigger.target.origin = entities.origin(*apex);
    if (trigger.target.origin.z <= centre(trigger.bounds).z) {
        entities.warn(entity, "skipped a trigger_push whose target is not above it");
        return false;
    }
    return true;
}

bool set_up(Trigger& trigger, const MapEntity& entity, const Entities& entities) {
    const std::string& name = entity.classname;
    if (name == "trigger_teleport" || name == "misc_teleporter") {
        return set_up_teleport(trigger, entity, entities);
    }
    if (name == "trigger_push") {
        return set_up_push(trigger, entity, entities);
    }
    if (name == "trigger_hurt") {
        const bool starts_off = trigger.dialect != Dialect::quake && entities.has_flag(entity, 1);
        return !starts_off && entities.number(entity, "dmg", 5.0F) >= deadly_damage;
    }
    if (name == "trigger_multiple" || name == "trigger_once") {
        const auto& targets = entities.targets(entity);
        trigger.kind = Kind::relay;
        trigger.once = name == "trigger_once";
        return std::any_of(targets.begin(), targets.end(),
                           [](const MapEntity* e) { return e->classname == "trigger_teleport"; });
    }
    for (const auto& [classname, kind] : {std::pair{"trigger_start", Kind::start},
                                          {"trigger_checkpoint", Kind::checkpoint},
                                          {"trigger_finish", Kind::finish}}) {
        if (name == classname) {
            trigger.kind = kind;
            trigger.order = static_cast<int>(entities.number(entity, "order", 1.0F));
            const glm::vec3 middle = centre(trigger.bounds);
            trigger.target = {{middle.x, middle.y, trigger.bounds.min.z + origin_height + 1.0F},
                              entities.angles(entity).y};
            return true;
        }
    }
    return false;
}

/// Quake II's teleporter is a point; its pad is a box of this size.
Shapes teleporter_pad(glm::vec3 origin) {
    constexpr float inside_world = 131000.0F;
    const Box pad =
        moved({{-8, -8, 8}, {8, 8, 24}}, glm::clamp(origin, -inside_world, inside_world));
    return {{Brush::box(pad)}, {}, pad};
}

/// Mappers may leave gaps in the order, or give two ways round the same number.
void number_checkpoints(Level& level) {
    std::set<int> orders;
    for (const Trigger& trigger : level.triggers) {
        if (trigger.kind == Kind::checkpoint) {
            orders.insert(trigger.order);
        }
    }
    const std::vector<int> sorted(orders.begin(), orders.end());
    for (Trigger& trigger : level.triggers) {
        trigger.order =
            1 + static_cast<int>(std::lower_bound(sorted.begin(), sorted.end(), trigger.order) -
                                 sorted.begin());
    }
    level.checkpoints = static_cast<int>(sorted.size());
}

}  // namespace

bool is_trigger(const MapEntity& entity) {
    const std::string& name = entity.classname;
    return name.starts_with("trigger") || name == "misc_teleporter" || name == "func_areaportal";
}

std::vector<const MapEntity*> add_triggers(Level& level, const Entities& entities,
                                           Purpose purpose) {
    std::vector<const MapEntity*> unused;
    std::map<const MapEntity*, std::size_t> index_of;
    for (const MapEntity* entity : entities.all()) {
        if (!is_trigger(*entity)) {
            continue;
        }
        const bool is_pad = entity->classname == "misc_teleporter";
        Shapes shapes = is_pad ? teleporter_pad(entities.origin(*entity))
                               : shapes_of(*entity, Role::volume, purpose, level);
        std::move(shapes.surfaces.begin(), shapes.surfaces.end(),
                  std::back_inserter(level.surfaces));
        Trigger trigger;
        trigger.bounds = shapes.bounds;
        trigger.dialect = level.dialect;
        if (shapes.brushes.empty() || !set_up(trigger, *entity, entities)) {
            unused.push_back(entity);
            continue;
        }
        // Quake and Quake II test only a trigger's bounding box.
        const bool exact = level.dialect == Dialect::quake3 || trigger.kind >= Kind::start;
        trigger.volume = World{
            exact ? shapes.brushes
                  : std::vector{make_brush(intersect(box_planes(shapes.bounds)), Contents::solid)}};
        index_of[entity] = level.triggers.size();
        level.triggers.push_back(std::move(trigger));
    }
    const auto has = [&level](Kind kind) {
        return std::any_of(level.triggers.begin(), level.triggers.end(),
                           [kind](const Trigger& trigger) { return trigger.kind == kind; });
    };
    const bool has_course = has(Kind::start) && has(Kind::finish);
    for (const auto& [entity, index] : index_of) {
        if (level.triggers[index].kind >= Kind::start && !has_course) {
            entities.warn(*entity, "a course needs both a trigger_start and a trigger_finish");
        }
        for (const MapEntity* target : entities.targets(*entity)) {
            if (level.triggers[index].kind == Kind::relay && index_of.contains(target)) {
                level.triggers[index].fires.push_back(index_of[target]);
            }
        }
    }
    number_checkpoints(level);
    return unused;
}

}  // namespace strafelab
