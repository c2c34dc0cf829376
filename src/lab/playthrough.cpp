#include "lab/playthrough.hpp"

#include "base/maths.hpp"

#include <cmath>
#include <utility>

namespace strafelab {

Playthrough::Playthrough(std::shared_ptr<const Level> level, const Settings& settings)
    : level_(std::move(level)), state_(starting_state(*level_, settings)), previous_(state_) {}

Scene Playthrough::scene() const {
    return Scene{*level_, state_.movers};
}

void Playthrough::stand_still() {
    previous_ = state_;
    previous_input_ = input_;
}

Happenings Playthrough::tick(const Input& input, const Tuning& tuning) {
    stand_still();
    input_ = input;
    const Happenings happenings = play_tick(state_, input, tuning, *level_);
    if (happenings.placed_facing) {
        forget_previous();
    }
    return happenings;
}

void Playthrough::follow(const Playback& playback, const Happenings& happenings) {
    stand_still();
    input_ = playback.input();
    state_ = playback.state();
    if (happenings.placed_facing) {
        forget_previous();
    }
}

Happenings Playthrough::perform(Action action, const Settings& settings) {
    const Happenings happenings = act(state_, action, settings, *level_);
    forget_previous();
    return happenings;
}

void Playthrough::jump_to(const Playthrough& other) {
    level_ = other.level_;
    state_ = other.state_;
    forget_previous();
}

void Playthrough::jump_to(const Playback& playback) {
    input_ = previous_input_ = playback.input();
    state_ = playback.state();
    forget_previous();
}

void Playthrough::carry_to(std::shared_ptr<const Level> level, const Settings& settings) {
    level_ = std::move(level);
    move_to_level(state_, settings, *level_);
    forget_previous();
}

glm::vec2 Playthrough::angles(float blend) const {
    const Command& from = previous_input_.command;
    const Command& to = input_.command;
    const glm::vec2 turn{to.pitch - from.pitch, std::remainder(to.yaw - from.yaw, 360.0F)};
    return glm::vec2{from.pitch, from.yaw} + turn * blend;
}

Camera Playthrough::camera(glm::vec2 facing, float blend, const Settings& settings) const {
    const auto at = [&](const GameState& state) {
        return camera_of(state.view, state.player, facing.x, facing.y, settings);
    };
    const Camera before = at(previous_);
    const Camera after = at(state_);
    return {glm::mix(before.eye, after.eye, blend),
            after.forward,
            unit(glm::mix(before.up, after.up, blend)),
            glm::mix(before.roll, after.roll, blend),
            glm::mix(before.bob, after.bob, blend),
            glm::mix(before.gun_shift, after.gun_shift, blend)};
}

std::vector<glm::vec3> Playthrough::mover_offsets(float blend) const {
    std::vector<glm::vec3> offsets;
    for (std::size_t i = 0; i < state_.movers.size(); ++i) {
        const Mover& mover = level_->movers[i];
        offsets.push_back(glm::mix(offset_of(mover, previous_.movers[i]),
                                   offset_of(mover, state_.movers[i]), blend));
    }
    return offsets;
}

const Sign* Playthrough::sign_at_hand() const {
    float nearest = 320.0F;
    const Sign* found = nullptr;
    for (const Sign& sign : level_->signs) {
        const float distance = glm::distance(sign.origin, state_.player.origin);
        if (!sign.offer.empty() && distance < nearest) {
            nearest = distance;
            found = &sign;
        }
    }
    return found;
}

}  // namespace strafelab
