// What the lab's launcher and the maps' weapons share.

#include "game/shooting.hpp"

#include <algorithm>

namespace strafelab {
namespace {

glm::vec3 middle_of(const EntityRef& self) {
    if (self.entity.body == 0) {
        return self.state.from;
    }
    const Body& body = self.context.level.bodies[self.entity.body];
    return posed(centre(body.bounds), body.hinge, self.context.scene.pose_of(self.entity.body));
}

/// Returns the same door for a whole team, so that a blast shoots the team only once.
EntityId one_for_team(const EntityRef& self) {
    return self.entity.team != 0 ? self.group(self.entity.team).front() : self.id;
}

}  // namespace

Missile& new_missile(WorldState& state, std::size_t most) {
    auto& missiles = state.missiles;
    if (missiles.size() < most && std::ranges::count(missiles, 0.0F, &Missile::life) == 0) {
        missiles.add({});
    }
    return *std::ranges::min_element(missiles, {}, [](const Missile& missile) {
        return std::pair{missile.life != 0.0F && missile.weapon != Weapon::plasma, missile.life};
    });
}

void move_missiles(TickContext& context, const Blast& blast) {
    auto& missiles = context.state.missiles;
    for (Missile& missile : missiles) {
        if (missile.life != 0.0F && missile.weapon == Weapon::none) {
            move_lab_rocket(context, missile, blast);
        } else if (missile.life != 0.0F) {
            move_missile(context, missile, context.dt);
        }
    }
    while (!missiles.empty() && missiles.back().life == 0.0F) {
        missiles.resize(missiles.size() - 1);
    }
}

void shoot_around(TickContext& context, const Hit& burst, float reach) {
    // All that the blast reaches is found before any of it breaks or moves.
    FixedList<EntityId, most_uses> shot;
    const auto add = [&](const EntityRef& self) {
        const EntityId id = one_for_team(self);
        EntityId* const place = std::lower_bound(shot.begin(), shot.end(), id);
        if ((place == shot.end() || *place != id) && !shot.insert(place, id)) {
            context.events.cut_at = id;
        }
    };
    context.level.bodies.for_each_in(
        Float4{burst.end - reach}, Float4{burst.end + reach}, [&](BodyId body) {
            const EntityRef self{context, context.level.owners[body]};
            if (!self.entity.is_shootable || self.state.gone) {
                return;
            }
            const glm::vec3 middle = middle_of(self);
            const Hit line = glm::distance(burst.end, middle) <= reach
                                 ? context.scene.sweep({burst.end, middle, {}, Blockers::solid})
                                 : Hit{.fraction = 0.0F};
            if (body == burst.body || line.fraction == 1.0F || line.body == body) {
                add(self);
            }
        });
    for (const EntityId id : shot) {
        EntityRef{context, id}.send(&Behaviour::shot);
    }
}

void shoot_markers(TickContext& context, glm::vec3 from, glm::vec3 to) {
    context.level.bodies.for_each_in(
        Float4{glm::min(from, to)}, Float4{glm::max(from, to)}, [&](BodyId zone) {
            const EntityRef self{context, context.level.owners[zone]};
            if (self.entity.prop != Prop::marker) {
                return;
            }
            const float length = glm::distance(from, to);
            const glm::vec3 nearest =
                from +
                unit(to - from) *
                    std::clamp(glm::dot(self.state.from - from, unit(to - from)), 0.0F, length);
            if (overlap({nearest, nearest}, moved(marker_box, self.state.from))) {
                self.send(&Behaviour::shot);
            }
        });
}

}  // namespace strafelab
