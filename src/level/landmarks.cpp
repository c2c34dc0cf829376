#include "base/text.hpp"
#include "level/classes.hpp"
#include "level/spawns.hpp"
#include "level/start_scene.hpp"

namespace strafelab {
namespace {

bool is_item(std::string_view classname) {
    return classname.starts_with("item_") || classname.starts_with("weapon_") ||
           classname.starts_with("ammo_") || classname.starts_with("key_") ||
           classname.starts_with("holdable_");
}

Landmark::Kind kind_of(const Entity& entity, const Machine* machine) {
    const Door* door = machine != nullptr ? machine->as<Door>() : nullptr;
    const CourseMark* mark = machine != nullptr ? machine->as<CourseMark>() : nullptr;
    if (door != nullptr && door->role == Door::Role::button) {
        return Landmark::Kind::button;
    }
    if (mark != nullptr && mark->role == CourseMark::Role::exit) {
        return Landmark::Kind::exit;
    }
    if (is_spawn(entity)) {
        return Landmark::Kind::spawn;
    }
    return is_item(entity.classname) && !entity.model ? Landmark::Kind::item
                                                      : Landmark::Kind::other;
}

}  // namespace

void add_landmarks(Workshop& shop) {
    Level& level = shop.level();
    SceneCache cache{level.bodies};
    const StartScene scene{level, cache};
    for (const Entity* entity : std::span{shop.entities().in_play()}.subspan(1)) {
        const Keys keys = shop.entities().keys_of(*entity);
        const MachineId id = shop.machine_of(entity);
        const Machine* machine = id != no_machine ? &level.machines[id] : nullptr;
        const std::optional<glm::vec3> origin = parse_triple(keys.text("origin"), 1e6F);
        Landmark mark{kind_of(*entity, machine), entity->classname,
                      std::string{keys.text("targetname")}, entity->line,
                      origin.value_or(zero_vector)};
        if (const Box built = shop.model_bounds(*entity); !is_empty(built)) {
            const BodyId body = machine == nullptr ? 0 : machine->body;
            const Box box = body == 0 ? built
                                      : posed(shop.bounds(body), level.bodies[body].hinge,
                                              machine->pose_at(machine->start));
            mark.origin = centre(box);
            mark.touch = grown(box, glm::vec3{1.0F});
            if (machine != nullptr && (body != 0 || machine->zone != 0) && box.min == built.min) {
                mark.shape = level.bodies[body != 0 ? body : machine->zone].shape;
            }
        } else if (!origin && mark.kind != Landmark::Kind::exit) {
            continue;
        } else if (mark.kind == Landmark::Kind::item) {
            mark.touch = pickup_space(keys, mark.origin, scene, level);
        }
        if (mark.kind == Landmark::Kind::button || mark.kind == Landmark::Kind::exit) {
            mark.touch.reset();
            mark.shape.reset();
            mark.machine = id;
        }
        if (mark.kind == Landmark::Kind::button && machine != nullptr && !machine->is_shootable) {
            // Something else may set it off from afar.
            mark.touch = grown(level.bodies[machine->body].range, glm::vec3{7.0F});
        }
        level.landmarks.push_back(std::move(mark));
    }
}

}  // namespace strafelab
