// `func_ladder`: a ladder that is a space to be inside of, and no wall.

#include "collision/brush.hpp"
#include "game/entities/classes.hpp"
#include "level/start_scene.hpp"
#include "movement/rules/stance.hpp"

namespace strafelab {
namespace {

/// Which way a ladder faces, and where its two sides are along that direction.
struct LadderFacing {
    glm::vec3 outward{0.0F};
    float back = 0.0F;
    float front = 0.0F;
    bool is_two_sided = false;
};

/// One brush of a ladder. It is a zone, and a body too in a model whose ladders are solid.
struct LadderBrush final : Behaviour {
    LadderFacing facing;
    std::shared_ptr<const LadderVolume> whole;

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.is_ladder = true};
    }

    void apply_volume(const EntityRef& self, VolumeEffects& effects) const override {
        const glm::vec3 origin = self.context.player.origin;
        const Box box = self.context.box();
        // It counts from a little above, so that the player can get on and off at the top.
        const Box with_toes{box.min - 2.0F * upward, box.max};
        if (!self.context.scene.touch_of(self.entity.zone, {origin, origin, with_toes})) {
            return;
        }
        const float along = glm::dot(origin, facing.outward);
        const float half = glm::dot(glm::abs(facing.outward), box.max);
        const bool is_behind = facing.is_two_sided && along < 0.5F * (facing.back + facing.front);
        effects.environment.ladder = is_behind
                                         ? LadderZone{-facing.outward, facing.front - along - half}
                                         : LadderZone{facing.outward, along - half - facing.back};
        if (auto& volumes = effects.environment.ladder_volumes; !volumes.has(whole.get())) {
            volumes.add(whole.get());
        }
    }
};

/// The ways that the sides of a brush face, as horizontal unit vectors.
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

/// A `func_ladder` does not say which way it faces. We take the direction in which it is thinnest,
/// pointing away from any wall.
LadderFacing facing_of(const Body& zone, std::span<const glm::vec3> directions,
                       const CollisionScene& scene) {
    constexpr float wall_reach = 20.0F;
    const glm::vec3 middle = centre(zone.bounds);
    const float span = glm::length(extent(zone.bounds));
    LadderFacing best;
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
        const LadderFacing ladder{outward, glm::dot(side(-outward), outward),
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

void add_ladder(LevelBuilder& builder, const EntityKeys& keys) {
    Shape shape = builder.shape(keys, Role::ladder);
    LadderBrush brush;
    brush.whole = std::make_shared<const LadderVolume>(
        LadderVolume{World{shape.brushes()}, centre(shape.bounds)});
    for (const Solid& solid : shape.solids) {
        builder.add_part(keys, brush);
        builder.level().has_volumes = true;
        builder.give_body({{{as_unseen_ladder(solid.brush)}}, {}, bounds_of(solid.brush)},
                          Accent::ladder);
        builder.give_zone(builder.last(), {solid.brush});
    }
    builder.show(std::move(shape), 0, Accent::ladder);
}

void face_ladders(LevelBuilder& builder) {
    SceneCache cache{builder.level().bodies};
    const StartScene scene{builder.level(), cache};
    for (const Entity& entity : builder.entities()) {
        if (entity.is<LadderBrush>()) {
            entity.as<LadderBrush>().facing =
                facing_of(builder.level().bodies[entity.zone],
                          side_directions(builder.brushes(entity.zone).front()), scene);
        }
    }
}

}  // namespace strafelab
