#include "solve/pilot.hpp"

#include "movement/games/games.hpp"
#include "movement/rules/stance.hpp"
#include "movement/rules/water.hpp"

#include <algorithm>

namespace strafelab {
namespace {

// What every skill allows.
constexpr float fastest_turn = 360.0F;
constexpr float seconds_between_keys = 0.1F;
constexpr float speed_rule_cap = 1.02F;

float pitch_of(glm::vec3 way) {
    return angle_to(horizontal_length(way), -way.z);
}

/// From -180 to 180, for an angle within a turn of that.
float wrapped(float degrees) {
    return degrees - (degrees > 180.0F ? 360.0F : (degrees < -180.0F ? -360.0F : 0.0F));
}

}  // namespace

Pilot::Pilot(const Problem& problem, const Technique& technique)
    : problem_(problem), technique_(technique), settings_(problem.tuning.settings),
      dt_(tick_length(settings_)), ticks_between_keys_(ticks_in(seconds_between_keys)),
      cache_(problem.level->bodies) {
    restart();
}

void Pilot::restart() {
    resume({{problem_.start, problem_.start, {}}, {.keys_held_for = ticks_between_keys_}});
}

void Pilot::resume(const Node& node) {
    node.snapshot.restore(state_, problem_.start);
    last_snapshot_ = node.snapshot;
    hands_ = node.hands;
    ticks_ = node.ticks;
    foothold = node.foothold;
    held_up_ = foothold.tick == ticks_ && foothold.place != 0;
    trail_ = node.trail;
    since_trail_.clear();
    since_backup_.clear();
    stroke_ = {};
}

void Pilot::begin(const Stroke& stroke) {
    if (stroke_.ticks > 0) {
        since_trail_.push_back(stroke_);
    }
    stroke_ = stroke;
    stroke_.ticks = 0;
    has_jumped_ = has_shot_ = false;
    since_backup_.clear();
}

NodePtr Pilot::node() {
    for (const Stroke& stroke : since_trail_) {
        trail_ = std::make_shared<const Trail>(trail_, stroke);
    }
    since_trail_.clear();
    last_snapshot_ = {state_, problem_.start, last_snapshot_};
    return std::make_shared<const Node>(Node{last_snapshot_, hands_, ticks_, foothold,
                                             std::make_shared<const Trail>(trail_, stroke_)});
}

bool Pilot::turn(float& angle, float wanted) const {
    const float most = ticks_ == 0 ? 180.0F : fastest_turn * dt_;
    const float needed = wrapped(wrapped(wanted) - angle);
    angle = wrapped(angle + std::clamp(needed, -most, most));
    return std::abs(needed) <= most;
}

void Pilot::press(KeyPair keys) {
    if (keys != hands_.keys && hands_.keys_held_for >= ticks_between_keys_) {
        hands_.keys = keys;
        hands_.keys_held_for = 0;
    }
}

/// The keys make up for where the view has not got to yet.
void Pilot::run_toward(float heading, float view) {
    static constexpr std::array<KeyPair, 9> octants{
        {{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}}};
    turn(hands_.yaw, view);
    float ahead = hands_.yaw;
    turn(ahead, view);
    const float off = wrapped(heading - ahead);
    // A small turn is over before the keys could be changed back.
    press(std::abs(off) < 35.0F ? octants[4]
                                : octants[static_cast<std::size_t>(off / 45.0F + 4.5F)]);
}

void Pilot::strafe_toward(float heading, const Strafe& strafe) {
    const glm::vec3 velocity = player().velocity;
    const float course = yaw_of(velocity);
    const float off = wrapped(heading - course);
    const float angle = strafe.angle_at(horizontal_length(velocity));
    if (strafe.gains_straight) {
        press(strafe.keys);
        turn(hands_.yaw, heading - angle_of(hands_.keys, settings_));
        return;
    }
    if (angle < 1.0F || std::abs(off) > 110.0F) {
        run_toward(heading, heading);
        return;
    }
    if ((hands_.strafes_left ? -off : off) > stroke_.slack &&
        hands_.keys_held_for >= ticks_between_keys_) {
        hands_.strafes_left = !hands_.strafes_left;
    }
    const int way = hands_.strafes_left ? 1 : -1;
    press({strafe.keys.forward, strafe.keys.side * way});
    turn(hands_.yaw,
         wrapped(course + static_cast<float>(way) * angle) - angle_of(hands_.keys, settings_));
}

bool Pilot::is_at_edge() {
    const glm::vec3 ahead = player().origin + 1.1F * dt_ * horizontal(player().velocity);
    const Hit below = GameScene{*problem_.level, state_, cache_, settings_.model}.sweep(
        {ahead, ahead - settings_.ground.step_height * upward,
         player_box(settings_, player().crouched), Blockers::all, margin_of(settings_.model)});
    return !below.starts_solid && !is_floor(below.normal);
}

bool Pilot::wants_jump() {
    using Jumps = Stroke::Jumps;
    if (problem_.skill == Skill::walk || stroke_.jumps == Jumps::none) {
        return false;
    }
    if (is_swimming(player())) {
        return stroke_.aim.z > player().origin.z;
    }
    if (stroke_.jumps == Jumps::once) {
        return !has_jumped_ && !hands_.jump && held_up_;
    }
    return player().on_ground && (!hands_.jump || settings_.jump.autohop) &&
           (stroke_.jumps == Jumps::on_landing || is_at_edge());
}

Input Pilot::next_input() {
    using Manner = Stroke::Manner;
    const glm::vec3 way = stroke_.aim - player().origin;
    const float heading = yaw_of(way);
    const bool is_aiming = stroke_.shot != Stroke::Shot::none && !has_shot_;
    const bool aims_at_it = is_aiming && stroke_.shot == Stroke::Shot::at_aim;
    const bool swims = is_swimming(player());
    const float pitch = aims_at_it ? pitch_of(way - 16.0F * upward)
                                   : (swims && !is_aiming ? pitch_of(way) : stroke_.pitch);
    const bool is_tilted = turn(hands_.pitch, std::clamp(pitch, -85.0F, 87.0F));

    Input input;
    input.command.jump = !is_aiming && wants_jump();
    if (is_aiming) {
        const float view = heading + stroke_.look_aside;
        run_toward(heading, view);
        input.fire = is_tilted && std::abs(wrapped(wrapped(view) - hands_.yaw)) < 0.5F &&
                     state_.reload <= dt_;
        input.command.jump = input.fire && wants_jump();
    } else if (stroke_.manner == Manner::run || stroke_.manner == Manner::coast || swims) {
        run_toward(heading, heading);
    } else if (player().on_ground && !input.command.jump &&
               stroke_.jumps != Stroke::Jumps::on_landing) {
        strafe_toward(heading, technique_.ground);
    } else {
        strafe_toward(heading,
                      stroke_.manner == Manner::strafe ? technique_.air : technique_.side_key);
    }
    const KeyPair keys = stroke_.manner == Manner::coast ? KeyPair{} : hands_.keys;
    input.command = {static_cast<float>(keys.forward),
                     static_cast<float>(keys.side),
                     input.command.jump,
                     stroke_.crouch,
                     hands_.pitch,
                     hands_.yaw};
    return input;
}

/// A tick that keys would make too fast is played again without them.
void Pilot::play_within_speed_rule() {
    const float before = horizontal_length(player().velocity);
    const float cap = speed_rule_cap * technique_.top_speed;
    if (since_backup_.empty() || before > 0.99F * cap) {
        backup_ = state_;
        since_backup_.clear();
    }
    const auto play = [this](const Input& input) {
        ++ticks_played;
        return play_tick(state_, input, problem_.tuning, *problem_.level, cache_);
    };
    happenings_ = play(input_);
    if ((input_.command.forward != 0.0F || input_.command.side != 0.0F) &&
        horizontal_length(player().velocity) > std::max(before, cap) + 0.005F) {
        state_ = backup_;
        std::for_each(since_backup_.begin(), since_backup_.end(), play);
        input_.command.forward = input_.command.side = 0.0F;
        happenings_ = play(input_);
    }
    since_backup_.push_back(input_);
}

bool Pilot::tick() {
    const float rise = player().velocity.z;
    input_ = next_input();
    if (problem_.skill < Skill::strafe) {
        play_within_speed_rule();
    } else {
        ++ticks_played;
        happenings_ = play_tick(state_, input_, problem_.tuning, *problem_.level, cache_);
    }
    ++ticks_;
    ++stroke_.ticks;
    hands_.keys_held_for += input_.command.forward != 0.0F || input_.command.side != 0.0F ? 1 : 0;
    hands_.jump = input_.command.jump;
    has_jumped_ = has_jumped_ || hands_.jump;
    has_shot_ = has_shot_ || input_.fire;

    const float fall = settings_.air.gravity * state_.gravity * problem_.level->gravity * dt_;
    const bool is_thrown = happenings_.moves.jumped || happenings_.pushed || happenings_.burst ||
                           happenings_.placed_facing;
    held_up_ = player().on_ground || is_swimming(player()) ||
               (!is_thrown && player().velocity.z >= rise - 0.4F * fall);
    return (problem_.skill == Skill::rocket || !happenings_.blown) &&
           seconds() < longest_way_seconds;
}

bool Pilot::has_way_to(glm::vec3 origin) {
    const glm::vec3 step = settings_.ground.step_height * upward;
    const Box box = grown(player_box(settings_, true), {-2.0F, -2.0F, 0.0F});
    const glm::vec3 from = player().origin;
    return GameScene{*problem_.level, state_, cache_, settings_.model}
               .sweep({from + step,
                       glm::vec3{origin.x, origin.y, std::max(origin.z, from.z)} + step, box})
               .fraction == 1.0F;
}

bool Pilot::has_shot_at(glm::vec3 point) {
    const Hit hit = GameScene{*problem_.level, state_, cache_, settings_.model}.sweep(
        {player().origin + 16.0F * upward, point, {}, Blockers::visible});
    return glm::distance(hit.end, point) < problem_.tuning.blast.power;
}

}  // namespace strafelab
