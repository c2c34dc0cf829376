#include "lab/session/playthrough.hpp"

#include "base/maths.hpp"
#include "game/sanitize.hpp"

#include <cassert>
#include <cmath>
#include <utility>

namespace strafelab {

Playthrough::Playthrough(std::shared_ptr<const Level> level, const Settings& settings) {
    set_level(std::move(level));
    now_.game = starting_state(*level_, settings, *cache_);
    forget_previous();
}

void Playthrough::set_level(std::shared_ptr<const Level> level) {
    if (level != level_) {
        level_ = std::move(level);
        cache_ = std::make_shared<SceneCache>(level_->bodies);
    }
}

void Playthrough::stand_still() {
    previous_ = now_;
    previous_input_ = input_;
}

GameEvents Playthrough::tick(const Input& input, const Tuning& tuning) {
    stand_still();
    input_ = input;
    const GameEvents events = play_tick(now_, input, tuning, *level_, *cache_);
    cheats_.follow(now_.game, events);
    if (events.placed_facing) {
        forget_previous();
    }
    return events;
}

void Playthrough::follow(const Timeline& timeline, const GameEvents& events) {
    assert(timeline.level() == level_);
    stand_still();
    input_ = timeline.input();
    now_ = timeline.snapshot();
    cheats_.follow(now_.game, events);
    if (events.placed_facing) {
        forget_previous();
    }
}

GameEvents Playthrough::perform(Action action, const Settings& settings) {
    const GameEvents events = act(now_, action, settings, *level_, *cache_);
    cheats_.follow(now_.game, events);
    forget_previous();
    return events;
}

void Playthrough::put_at(glm::vec3 origin, const Settings& settings) {
    GameState& state = now_.game;
    state.player = state.noclip ? Player{.origin = origin}
                                : player_at(origin, settings, scene(settings.model));
    state.arrival = {};
    state.carried = zero_vector;
    state.course = {.track = state.course.track};
    now_.view = {};
    cheats_.note_setpos();
    forget_previous();
}

void Playthrough::jump_to(const Playthrough& other) {
    set_level(other.level_);
    now_ = other.now_;
    cheats_ = other.cheats_;
    forget_previous();
}

void Playthrough::jump_to(const Timeline& timeline) {
    set_level(timeline.level());
    input_ = previous_input_ = timeline.input();
    now_ = timeline.snapshot();
    cheats_ = timeline.cheats();
    forget_previous();
}

void Playthrough::carry_to(std::shared_ptr<const Level> level, const Settings& settings) {
    const std::shared_ptr<const Level> old = level_;
    set_level(std::move(level));
    if (level_ != old) {
        now_.game = carried_over(now_.game, *old, *level_, settings, *cache_);
    }
    forget_previous();
}

glm::vec2 Playthrough::angles(float blend) const {
    const Command& from = previous_input_.command;
    const Command& to = input_.command;
    const glm::vec2 turn{to.pitch - from.pitch, shortest_turn(from.yaw, to.yaw)};
    return glm::vec2{from.pitch, from.yaw} + turn * blend;
}

Camera Playthrough::camera(glm::vec2 facing, float blend, const Settings& settings) const {
    const auto at = [&](const Snapshot& snapshot) {
        return camera_of(snapshot.view, snapshot.game.player, facing.x, facing.y, settings);
    };
    const Camera before = at(previous_);
    const Camera after = at(now_);
    return {glm::mix(before.eye, after.eye, blend),
            after.forward,
            unit(glm::mix(before.up, after.up, blend)),
            glm::mix(before.roll, after.roll, blend),
            glm::mix(before.bob, after.bob, blend),
            glm::mix(before.gun_shift, after.gun_shift, blend)};
}

std::vector<Pose> Playthrough::poses(float blend, Model model) const {
    const GameScene before{*level_, previous_.game, *cache_, model};
    const GameScene after = scene(model);
    std::vector<Pose> poses(level_->bodies.size());
    for (BodyId body = 1; body < poses.size(); ++body) {
        const Pose from = before.pose_of(body);
        const Pose to = after.pose_of(body);
        poses[body] = {glm::mix(from.offset, to.offset, blend),
                       from.degrees + shortest_turn(from.degrees, to.degrees) * blend, to.present};
    }
    return poses;
}

void Playthrough::unstick(const Settings& settings) {
    constexpr float reach = 2048.0F;
    Player player = now_.game.player;
    if (!now_.game.noclip &&
        teleport(player, player.origin, settings, scene(settings.model), reach)) {
        now_.game.player = player;
    }
}

}  // namespace strafelab
