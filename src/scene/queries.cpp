#include "base/text.hpp"
#include "scene/scene_data.hpp"

#include <algorithm>

namespace strafelab {
namespace {

void check_sweep(const Sweep& sweep) {
    constexpr float limit = 1e9F;
    for (const glm::vec3& vector : {sweep.from, sweep.to, sweep.box.min, sweep.box.max}) {
        check_vector(vector, limit, "each part of a sweep");
    }
}

BodyKind kind_of(Layers own) {
    switch (own) {
    case layer::crate:
        return BodyKind::crate;
    case layer::mover:
        return BodyKind::mover;
    case layer::trigger:
        return BodyKind::trigger;
    default:
        return BodyKind::player;
    }
}

void describe_dynamic_body(BodyInfo& info, const SceneState& state, Slot slot) {
    const DynamicBody& body = state.world.dynamics[slot];
    info.kind = kind_of(body.layer);
    info.placement = body.mover ? body.mover->from : Placement{body.position};
    info.bounds = state.world.dynamics.set()[slot].bounds();
    if (info.kind == BodyKind::player) {
        info.velocity = state.players[body.player].state.player.velocity;
    } else if (info.kind == BodyKind::crate) {
        info.velocity = body.crate.velocity;
    } else if (body.ridden_at == state.world.time) {
        info.velocity = body.ride_velocity;
    }
}

void describe_level_body(BodyInfo& info, const detail::SceneData& data) {
    const Body& body = data.level->bodies[info.id];
    const Pose pose = data.collision(no_slot, 0).pose_of(info.id);
    info.kind = body.is_zone ? BodyKind::trigger : BodyKind::mover;
    info.placement = {posed(zero_vector, body.hinge, pose),
                      body.hinge.axis == zero_vector ? upward : body.hinge.axis, pose.degrees};
    info.bounds = is_empty(body.bounds) ? Box{} : posed(body.bounds, body.hinge, pose);
    info.velocity = body.is_zone ? zero_vector : velocity_of(info.id, data.world, *data.level);
    info.is_present = pose.present;
}

/// A sweep that tests whether a box is in solid.
Sweep test_of(const Box& box) {
    return {centre(box), centre(box), moved(box, -centre(box))};
}

}  // namespace

GroupId group_named(const Level& level, std::string_view name) {
    // An exact name comes first, since Quake's names differ by their case.
    for (const bool in_any_case : {false, true}) {
        for (GroupId group = 1; group < level.groups.size(); ++group) {
            const std::string& own = level.group_names[group];
            if (!own.empty() && !level.groups[group].empty() &&
                (in_any_case ? lowered(own) == lowered(name) : own == name)) {
                return group;
            }
        }
    }
    return 0;
}

const Player& Scene::player(BodyId player) const {
    return data_->participant(player).state.player;
}

const Command& Scene::command(BodyId player) const {
    return data_->participant(player).input.command;
}

double Scene::lap_time(BodyId player) const {
    return data_->participant(player).state.course.time;
}

BodyInfo Scene::body(BodyId body) const {
    const Level& level = *data_->level;
    BodyInfo info{body};
    if (level.has_owner(body)) {
        info.classname = level.owner_of(body).classname;
        info.name = level.owner_of(body).targetname;
    }
    if (level.has_owner(body) && data_->world.dynamics.slot_of(body) == no_slot) {
        describe_level_body(info, *data_);
    } else {
        describe_dynamic_body(info, *data_,
                              data_->require(body, layer::solids | layer::trigger, "a body"));
    }
    return info;
}

std::vector<BodyId> Scene::bodies() const {
    std::vector<BodyId> all;
    for (BodyId body = 1; data_->level->has_owner(body); ++body) {
        all.push_back(body);
    }
    for (const DynamicBody& body : data_->world.dynamics.bodies()) {
        if (body.layer != 0 && body.id >= first_dynamic_body) {
            all.push_back(body.id);
        }
    }
    return all;
}

glm::vec3 Scene::start() const {
    return data_->level->spawns.front().origin;
}

float Scene::start_yaw() const {
    return data_->level->spawns.front().yaw;
}

std::vector<std::string> Scene::warnings() const {
    return warning_lines(*data_->level);
}

Hit Scene::sweep(const Sweep& sweep) const {
    return this->sweep(sweep, 0);
}

Hit Scene::sweep(const Sweep& sweep, BodyId ignored) const {
    check_sweep(sweep);
    const Slot slot = data_->world.dynamics.slot_of(ignored);
    return data_->collision(slot, layer::solids)
        .sweep_past(data_->level->has_owner(ignored) ? ignored : 0, sweep);
}

Hit Scene::ray(glm::vec3 from, glm::vec3 to, BodyId ignored) const {
    return sweep({from, to, {}, Blockers::visible}, ignored);
}

std::vector<BodyId> Scene::overlaps(const Box& box) const {
    check_box(box, 0.0F, "the box");
    const GameScene scene = data_->collision(no_slot, 0);
    const Level& level = *data_->level;
    const Dynamics& dynamics = data_->world.dynamics;
    std::vector<BodyId> found;
    level.bodies.for_each_in(Float4{box.min}, Float4{box.max}, [&](BodyId body) {
        if (level.bodies[body].is_zone
                ? scene.pose_of(body).present && scene.touch_of(body, test_of(box))
                : scene.sweep_body(scene.posed_body(body), test_of(box)).starts_solid) {
            found.push_back(body);
        }
    });
    dynamics.set().for_each_in(box, layer::solids | layer::trigger, no_slot, [&](Slot slot) {
        if (scene.sweep_body(dynamics.set()[slot], test_of(box)).starts_solid) {
            found.push_back(dynamics[slot].id);
        }
    });
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

std::vector<BodyId> Scene::occupants(BodyId trigger) const {
    const Level& level = *data_->level;
    const Dynamics& dynamics = data_->world.dynamics;
    const bool is_zone = level.has_owner(trigger) && level.bodies[trigger].is_zone;
    const Box bounds =
        is_zone ? level.bodies[trigger].bounds
                : dynamics[data_->require(trigger, layer::trigger, "a trigger")].bounds();
    std::vector<BodyId> found;
    dynamics.set().for_each_in(bounds, layer::boxes, no_slot, [&](Slot slot) {
        const Box own = dynamics[slot].bounds();
        if (is_zone ? data_->collision(no_slot, 0).touch_of(trigger, test_of(own)).has_value()
                    : intersect(own, bounds)) {
            found.push_back(dynamics[slot].id);
        }
    });
    return found;
}

Contents Scene::contents(glm::vec3 point, Margin margin) const {
    check_sweep({point, point});
    return data_->collision(no_slot, layer::solids).contents(point, margin);
}

bool Scene::has_hulls() const {
    return data_->level->still().has_hulls();
}

}  // namespace strafelab
