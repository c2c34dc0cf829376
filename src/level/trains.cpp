// Trains, and the corners that they go by.

#include "level/classes.hpp"

#include <set>

namespace strafelab {
namespace {

EntityId corner_named(const LevelBuilder& builder, std::string_view name) {
    return builder.entity_of(builder.map_entities().named(name).first_corner);
}

/// The bounds of all the corners from one on. Each is worked out once, however many trains use it.
class Routes {
public:
    explicit Routes(const std::deque<Entity>& entities)
        : entities_(entities), bounds_(entities.size()), seen_(entities.size()) {}

    Box from(EntityId first) {
        std::vector<EntityId> way;
        Box bounds = no_box();
        EntityId at = first;
        for (; at != no_entity && !seen_[at]; at = entities_[at].as<PathCorner>()->next) {
            seen_[at] = true;
            bounds_[at] = no_box();
            bounds = united(bounds, {entities_[at].start, entities_[at].start});
            way.push_back(at);
        }
        // Corners that come later on the way get the earlier ones too, which does no harm.
        bounds = at == no_entity ? bounds : united(bounds, bounds_[at]);
        for (const EntityId corner : way) {
            bounds_[corner] = bounds;
        }
        return bounds;
    }

private:
    const std::deque<Entity>& entities_;
    std::vector<Box> bounds_;
    std::vector<bool> seen_;
};

}  // namespace

void add_train(LevelBuilder& builder, const EntityKeys& keys) {
    const Role role = keys.in(Dialect::half_life) && keys.flag(8) ? Role::scenery : Role::obstacle;
    if (builder.map_entities().named(keys.text("target")).first_corner == nullptr) {
        if (keys.text("target").empty() ||
            builder.map_entities().named(keys.text("target")).exists) {
            keys.warn("this func_train targets no path_corner, so it stands still");
        }
        add_static(builder, keys, role);
        return;
    }
    Shape shape = builder.shape(keys, role);
    const Box bounds = is_empty(shape.bounds) ? Box{} : shape.bounds;
    const glm::vec3 anchor =
        keys.by_game(bounds.min, bounds.min, builder.pivot(keys), centre(bounds));
    Entity& entity = builder.add(keys, Train{anchor, std::abs(keys.speed(100.0F))});
    entity.starts_off = keys.is_named() && !keys.by_game(false, keys.flag(1), true, false);
    entity.toggles = keys.by_game(false, keys.flag(2), false, true);
    entity.target = 0;
    builder.give_body(std::move(shape), Accent::mover);
}

void add_path_corner(LevelBuilder& builder, const EntityKeys& keys) {
    if (!builder.map_entities().has_class("func_train")) {
        builder.count_as_not_run(keys);
        return;
    }
    const float wait = keys.nonzero("wait", keys.in(Dialect::quake) ? 0.1F : 0.0F);
    const bool halts = keys.in(Dialect::half_life) ? keys.flag(1) || wait < 0.0F
                                                   : wait < 0.0F && !keys.in(Dialect::quake3);
    const bool has_speed = keys.in(Dialect::quake3) || keys.in(Dialect::half_life);
    Entity& entity =
        builder.add(keys, PathCorner{.wait = halts ? forever : std::max(wait, 0.0F),
                                     .speed = has_speed && keys.number("speed", 0.0F) != 0.0F
                                                  ? std::abs(keys.speed(0.0F))
                                                  : 0.0F,
                                     .is_jumped_to = keys.flag(keys.by_game(0U, 1U, 0U, 2U))});
    entity.start = keys.origin();
    entity.travel = {entity.start, entity.start};
    entity.target =
        keys.in(Dialect::quake)
            ? 0
            : builder.group(keys.text(keys.by_game("", "pathtarget", "target", "message")));
    if (!keys.in(Dialect::quake2)) {
        entity.message.clear();
    }
}

void add_elevator(LevelBuilder& builder, const EntityKeys& keys) {
    builder.add(keys, Elevator{});
}

void link_trains(LevelBuilder& builder) {
    std::deque<Entity>& entities = builder.entities();
    for (EntityId id = 0; id < entities.size(); ++id) {
        if (PathCorner* corner = std::get_if<PathCorner>(&entities[id].kind)) {
            corner->next = corner_named(builder, builder.keys_of(id).text("target"));
        }
    }

    Routes routes{entities};
    Box calls = no_box();  // Wherever an elevator may send a train.
    std::set<GroupId> called;
    for (EntityId id = 0; id < entities.size(); ++id) {
        calls = united(calls,
                       routes.from(corner_named(builder, builder.keys_of(id).text("pathtarget"))));
        if (entities[id].is<Elevator>()) {
            called.insert(entities[id].target);
        }
    }

    for (EntityId id = 0; id < entities.size(); ++id) {
        if (Train* train = std::get_if<Train>(&entities[id].kind)) {
            const EntityKeys keys = builder.keys_of(id);
            train->first_corner = corner_named(builder, keys.text("target"));
            const bool is_called = called.contains(builder.group(keys.text("targetname")));
            entities[id].start = entities[train->first_corner].start - train->anchor;
            entities[id].travel =
                moved(united(routes.from(train->first_corner), is_called ? calls : no_box()),
                      -train->anchor);
        }
    }
}

}  // namespace strafelab
