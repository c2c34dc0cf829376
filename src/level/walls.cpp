// Walls that come and go, floors that carry, and ladders that are spaces.

#include "collision/brush.hpp"
#include "collision/contents.hpp"
#include "level/classes.hpp"
#include "level/start_scene.hpp"
#include "movement/rules/stance.hpp"

namespace strafelab {
namespace {

/// The ways that the sides of a brush face, as level unit vectors.
std::vector<glm::vec3> side_directions(const Brush& brush) {
    const detail::BrushShape& shape = detail::BrushShape::of(brush);
    std::vector<glm::vec3> directions{{1, 0, 0}, {0, 1, 0}};
    for (const glm::vec4& plane :
         std::span{shape.planes}.first(std::min<std::size_t>(shape.faces, 16))) {
        if (is_wall(glm::vec3{plane})) {
            directions.push_back(unit(horizontal(glm::vec3{plane})));
        }
    }
    return directions;
}

/// A `func_ladder` does not say which way it faces: away from a wall, and across its thinnest way.
LadderSpace ladder_in(const Body& zone, std::span<const glm::vec3> directions, const Scene& scene) {
    constexpr float wall_reach = 20.0F;
    const glm::vec3 middle = centre(zone.bounds);
    const float span = glm::length(extent(zone.bounds));
    LadderSpace best;
    float best_cost = std::numeric_limits<float>::infinity();
    for (const glm::vec3& direction : directions) {
        const auto side = [&](glm::vec3 way) {
            return zone.shape.sweep({middle + way * span, middle, {}}).end;
        };
        const auto is_walled = [&](glm::vec3 way) {
            const Hit hit = scene.sweep({side(way), side(way) + way * wall_reach, {}});
            return hit.starts_solid || hit.fraction < 1.0F;
        };
        const bool one_sided = is_walled(direction) != is_walled(-direction);
        const glm::vec3 outward = one_sided && is_walled(direction) ? -direction : direction;
        const LadderSpace ladder{outward, glm::dot(side(-outward), outward),
                                 glm::dot(side(outward), outward), !one_sided};
        const float cost = (ladder.front - ladder.back) * (one_sided ? 1.0F : 2.0F);
        if (cost < best_cost) {
            best_cost = cost;
            best = ladder;
        }
    }
    return best;
}

Brush as_unseen_ladder(const Brush& brush) {
    detail::BrushShape shape = detail::BrushShape::of(brush);
    shape.contents = Contents::clip;
    shape.ladder = true;
    return detail::BrushShape::wrap(std::move(shape));
}

}  // namespace

void add_wall(LevelBuilder& builder, const EntityKeys& keys) {
    const bool always_toggles = keys.classname() == "func_wall_toggle";
    if (!always_toggles && !(keys.in(Dialect::quake2) && keys.flag(1 | 2 | 4))) {
        add_static(builder, keys, Role::obstacle);
        return;
    }
    Entity& entity = builder.add(keys, Wall{});
    entity.toggles = always_toggles || keys.flag(2 | 4);
    entity.starts_off = always_toggles ? keys.flag(1) : !keys.flag(4);
    builder.give_body(builder.shape(keys, Role::obstacle), Accent::mover);
}

void add_breakable(LevelBuilder& builder, const EntityKeys& keys) {
    const bool half_life = keys.in(Dialect::half_life);
    const bool quake2 = keys.in(Dialect::quake2);
    if (quake2 && builder.map_entities().is_deathmatch()) {
        return;
    }
    if (half_life && keys.number("material", 0.0F) == 7.0F) {
        add_static(builder, keys, Role::obstacle);
        return;
    }
    const bool only_used = half_life ? keys.flag(1) : quake2 && keys.is_named() && !keys.flag(1);
    Wall wall{.breaks = true};
    if (half_life && !only_used) {
        wall.breaks_underfoot = keys.flag(4) ? std::max(0.0F, keys.number("delay", 0.0F)) : forever;
        wall.breaking_speed =
            keys.flag(2) ? std::max(1.0F, 100.0F * keys.number("health", 0.0F)) : 0.0F;
    }
    Entity& entity = builder.add(keys, wall);
    entity.is_shootable = !only_used;
    entity.starts_off = quake2 && keys.flag(1);
    entity.delay = wall.breaks_underfoot == forever ? entity.delay : 0.0F;
    builder.give_body(builder.shape(keys, Role::obstacle),
                      only_used ? Accent::mover : Accent::shootable);
}

void add_conveyor(LevelBuilder& builder, const EntityKeys& keys) {
    if (keys.in(Dialect::quake2) || keys.flag(1 | 2)) {
        add_static(builder, keys,
                   !keys.in(Dialect::quake2) && keys.flag(2) ? Role::scenery : Role::obstacle);
        return;
    }
    builder.add(keys, Conveyor{keys.direction() * std::clamp(keys.speed(100.0F), -1e4F, 1e4F)});
    builder.give_body(builder.shape(keys, Role::obstacle), Accent::conveyor);
}

void add_currents(LevelBuilder& builder, const EntityKeys& keys, Shape& shape) {
    const auto flows = [](const Solid& solid) { return solid.current != zero_vector; };
    const auto is_belt = [&flows](const Solid& solid) {
        return flows(solid) && !is_liquid(contents_of(solid.brush));
    };
    for (const Solid& solid : shape.solids) {
        if (is_belt(solid)) {
            builder.add_part(keys, Conveyor{100.0F * solid.current, true});
            builder.give_body({{solid}, {}, bounds_of(solid.brush)}, Accent::conveyor);
        } else if (flows(solid)) {
            builder.add_part(keys, Volume{.current = 400.0F * solid.current});
            builder.give_zone(builder.last(), {with_contents(solid.brush, Contents::solid)});
        }
    }
    std::erase_if(shape.solids, is_belt);
}

void add_ladder(LevelBuilder& builder, const EntityKeys& keys) {
    Shape shape = builder.shape(keys, Role::volume);
    const auto whole = std::make_shared<const LadderVolume>(
        LadderVolume{World{shape.brushes()}, centre(shape.bounds)});
    for (const Solid& solid : shape.solids) {
        builder.add_part(keys, LadderSpace{.whole = whole});
        builder.give_body({{{as_unseen_ladder(solid.brush)}}, {}, bounds_of(solid.brush)},
                          Accent::ladder);
        builder.give_zone(builder.last(), {solid.brush});
    }
    builder.show(std::move(shape), 0, Accent::ladder);
}

void face_ladders(LevelBuilder& builder) {
    SceneCache cache{builder.level().bodies};
    const StartScene scene{builder.level(), cache};
    for (Entity& entity : builder.entities()) {
        if (auto* ladder = std::get_if<LadderSpace>(&entity.kind)) {
            LadderSpace faced =
                ladder_in(builder.level().bodies[entity.zone],
                          side_directions(builder.brushes(entity.zone).front()), scene);
            faced.whole = ladder->whole;
            *ladder = faced;
        }
    }
}

}  // namespace strafelab
