#include "tools/solve/bot.hpp"

#include "movement/games/games.hpp"
#include "movement/rules/stance.hpp"
#include "movement/rules/water.hpp"
#include "tools/bot/steering.hpp"

#include <algorithm>
#include <cassert>

namespace strafelab {
namespace {

// Limits that apply at every skill.
constexpr float fastest_turn = 360.0F;
constexpr float seconds_between_keys = 0.1F;
constexpr float speed_rule_cap = 1.02F;

float pitch_of(glm::vec3 way) {
    return angle_to(horizontal_length(way), -way.z);
}

/// From -180 to 180.
float wrapped(float degrees) {
    return shortest_turn(0.0F, degrees);
}

}  // namespace

Bot::Bot(const Problem& problem, const Technique& technique)
    : problem_(problem), technique_(technique), settings_(problem.tuning.settings),
      dt_(tick_length(settings_)), ticks_between_keys_(ticks_in(seconds_between_keys)),
      cache_(problem.level->bodies), banned_marks_({problem.restrictions.banned_marks}, settings_) {
    restart();
}

void Bot::restart() {
    resume({{problem_.start, problem_.start, {}}, {.keys_held_for = ticks_between_keys_}});
}

void Bot::resume(const Node& node) {
    node.state.restore(state_, problem_.start);
    last_packed_ = node.state;
    input_state_ = node.input_state;
    ticks_ = node.ticks;
    foothold = node.foothold;
    approach = node.approach;
    points_passed_ = node.points_passed;
    held_up_ = foothold.tick == ticks_ && foothold.place != 0;
    trail_ = node.trail;
    since_trail_.clear();
    since_backup_.clear();
    action_ = {};
}

void Bot::begin(const MacroAction& action) {
    if (action_.ticks > 0) {
        since_trail_.push_back(action_);
    }
    action_ = action;
    action_.ticks = 0;
    action_.skill = std::min(action.skill, problem_.skill);
    has_jumped_ = has_shot_ = false;
    since_backup_.clear();
}

NodePtr Bot::node() {
    for (const MacroAction& action : since_trail_) {
        trail_ = std::make_shared<const Trail>(trail_, action);
    }
    since_trail_.clear();
    last_packed_ = {state_, problem_.start, last_packed_};
    return std::make_shared<const Node>(Node{last_packed_, input_state_, ticks_, foothold,
                                             std::make_shared<const Trail>(trail_, action_),
                                             approach, points_passed_});
}

bool Bot::turn(float& angle, float wanted) const {
    const float most = ticks_ == 0 ? 180.0F : fastest_turn * dt_;
    const bool arrives = std::abs(shortest_turn(angle, wrapped(wanted))) <= most;
    angle = wrapped(turned_toward(angle, wrapped(wanted), most));
    return arrives;
}

void Bot::press(KeyPair keys) {
    assert(std::abs(keys.forward) <= 1 && std::abs(keys.side) <= 1);
    if (keys != input_state_.keys && input_state_.keys_held_for >= ticks_between_keys_) {
        input_state_.keys = keys;
        input_state_.keys_held_for = 0;
    }
}

/// While the view is still turning, diagonal and side keys keep the player on the heading.
void Bot::run_toward(float heading, float view) {
    static constexpr std::array<KeyPair, 9> octants{
        {{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}}};
    turn(input_state_.yaw, view);
    float ahead = input_state_.yaw;
    turn(ahead, view);
    const float off = wrapped(heading - ahead);
    // A small turn is over before the keys could be changed back.
    press(std::abs(off) < 35.0F ? octants[4]
                                : octants[static_cast<std::size_t>(off / 45.0F + 4.5F)]);
}

void Bot::strafe_toward(float heading, const Strafe& strafe) {
    const glm::vec3 velocity = player().velocity;
    const float off = shortest_turn(yaw_of(velocity), heading);
    const float angle = strafe.angle_at(horizontal_length(velocity));
    if (strafe.gains_straight) {
        press(strafe.keys);
        turn(input_state_.yaw, heading - angle_of(input_state_.keys, settings_));
        return;
    }
    if (angle < 1.0F || std::abs(off) > 110.0F) {
        run_toward(heading, heading);
        return;
    }
    if ((input_state_.strafes_left ? -off : off) > action_.slack &&
        input_state_.keys_held_for >= ticks_between_keys_) {
        input_state_.strafes_left = !input_state_.strafes_left;
    }
    const int way = input_state_.strafes_left ? 1 : -1;
    press(strafe_keys(strafe, way));
    turn(input_state_.yaw,
         wrapped(best_wish_yaw(strafe, way, velocity)) - angle_of(input_state_.keys, settings_));
}

bool Bot::is_at_edge() {
    const glm::vec3 ahead = player().origin + 1.1F * dt_ * horizontal(player().velocity);
    const Hit below = GameScene{*problem_.level, state_, cache_, settings_.model}.sweep(
        {ahead, ahead - settings_.ground.step_height * upward,
         player_box(settings_, player().crouched), Blockers::all, margin_of(settings_.model)});
    return !below.starts_solid && !is_floor(below.normal);
}

bool Bot::wants_jump() {
    using Jumps = MacroAction::Jumps;
    if (action_.skill == Skill::walk || action_.jumps == Jumps::none) {
        return false;
    }
    if (is_swimming(player())) {
        return action_.aim.z > player().origin.z;
    }
    if (action_.jumps == Jumps::once) {
        return !has_jumped_ && !input_state_.jump && held_up_;
    }
    return player().on_ground && (!input_state_.jump || settings_.jump.autohop) &&
           (action_.jumps == Jumps::on_landing || is_at_edge());
}

Input Bot::next_input() {
    using Manner = MacroAction::Manner;
    const glm::vec3 way = action_.aim - player().origin;
    const float heading = yaw_of(way);
    const bool is_aiming = action_.shot != MacroAction::Shot::none &&
                           (!has_shot_ || action_.shot == MacroAction::Shot::climb);
    const bool aims_at_it = is_aiming && action_.shot == MacroAction::Shot::at_aim;
    const bool swims = is_swimming(player());
    const float pitch = aims_at_it ? pitch_of(way - 16.0F * upward)
                                   : (swims && !is_aiming ? pitch_of(way) : action_.pitch);
    const bool is_tilted = turn(input_state_.pitch, std::clamp(pitch, -85.0F, 87.0F));

    Input input;
    input.command.jump = !is_aiming && wants_jump();
    if (is_aiming) {
        const float view = heading + action_.look_aside;
        run_toward(heading, view);
        input.fire = is_tilted && std::abs(wrapped(wrapped(view) - input_state_.yaw)) < 0.5F &&
                     seconds_to_shot() <= dt_;
        if (action_.weapon != Weapon::none && action_.weapon != state_.inventory.held) {
            input = {.weapon = action_.weapon};
        }
        input.command.jump = input.fire && wants_jump();
    } else if (action_.manner == Manner::run || action_.manner == Manner::coast || swims) {
        run_toward(heading, heading);
    } else if (player().on_ground && !input.command.jump &&
               action_.jumps != MacroAction::Jumps::on_landing) {
        strafe_toward(heading, technique_.ground);
    } else {
        strafe_toward(heading,
                      action_.manner == Manner::strafe ? technique_.air : technique_.side_key);
    }
    const KeyPair keys = action_.manner == Manner::coast ? KeyPair{} : input_state_.keys;
    input.command = {static_cast<float>(keys.forward),
                     static_cast<float>(keys.side),
                     input.command.jump,
                     action_.crouch,
                     input_state_.pitch,
                     input_state_.yaw};
    return input;
}

/// If the keys would take the player past the speed cap, the tick is replayed without them.
void Bot::play_within_speed_rule() {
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
    events_ = play(input_);
    if ((input_.command.forward != 0.0F || input_.command.side != 0.0F) &&
        horizontal_length(player().velocity) > std::max(before, cap) + 0.005F) {
        state_ = backup_;
        std::for_each(since_backup_.begin(), since_backup_.end(), play);
        input_.command.forward = input_.command.side = 0.0F;
        events_ = play(input_);
    }
    since_backup_.push_back(input_);
}

bool Bot::tick() {
    const float rise = player().velocity.z;
    input_ = next_input();
    if (action_.skill < Skill::strafe) {
        play_within_speed_rule();
    } else {
        ++ticks_played;
        events_ = play_tick(state_, input_, problem_.tuning, *problem_.level, cache_);
    }
    ++ticks_;
    ++action_.ticks;
    input_state_.keys_held_for +=
        input_.command.forward != 0.0F || input_.command.side != 0.0F ? 1 : 0;
    input_state_.jump = input_.command.jump;
    has_jumped_ = has_jumped_ || input_state_.jump;
    has_shot_ = has_shot_ || input_.fire;

    const float fall = settings_.air.gravity * state_.gravity * problem_.level->gravity * dt_;
    const bool is_thrown =
        events_.moves.jumped || events_.pushed || events_.burst || events_.placed_facing;
    held_up_ = player().on_ground || is_swimming(player()) ||
               (!is_thrown && player().velocity.z >= rise - 0.4F * fall);
    points_passed_ = problem_.restrictions.points_passed(points_passed_, player().origin);
    return (action_.skill == Skill::rocket || !events_.blown) && !has_broken_ban();
}

bool Bot::has_broken_ban() const {
    const Level& level = *problem_.level;
    const auto is_in_use = [&](EntityId id) {
        const Entity& entity = level.entities[id];
        const EntityState& now = state_.entities[id];
        if (entity.body != 0 && !entity.traits.is_button) {
            return player().memory.underfoot.body == entity.body;
        }
        return events_.acted == id || (is_used(now) && !is_used(problem_.start.entities[id])) ||
               std::ranges::count(state_.firings, id, &Firing::entity) > 0;
    };
    return std::ranges::any_of(problem_.restrictions.banned_entities, is_in_use) ||
           (banned_marks_.size() > 0 && banned_marks_.is_reached(state_));
}

bool Bot::has_way_to(glm::vec3 origin) {
    const glm::vec3 step = settings_.ground.step_height * upward;
    const Box box = grown(player_box(settings_, true), {-2.0F, -2.0F, 0.0F});
    const glm::vec3 from = player().origin;
    return GameScene{*problem_.level, state_, cache_, settings_.model}
               .sweep({from + step,
                       glm::vec3{origin.x, origin.y, std::max(origin.z, from.z)} + step, box})
               .fraction == 1.0F;
}

glm::vec3 Bot::wall_beside() {
    const GameScene scene{*problem_.level, state_, cache_, settings_.model};
    for (const glm::vec3 way : {glm::vec3{2, 0, 0}, {-2, 0, 0}, {0, 2, 0}, {0, -2, 0}}) {
        const Hit hit = scene.sweep({player().origin, player().origin + way, box()});
        if (hit.fraction < 1.0F && is_wall(hit.normal) && hit.contents == Contents::solid) {
            return unit(horizontal(hit.normal));
        }
    }
    return zero_vector;
}

bool Bot::has_shot_at(glm::vec3 point) {
    const Hit hit = GameScene{*problem_.level, state_, cache_, settings_.model}.sweep(
        {player().origin + 16.0F * upward, point, {}, Blockers::visible});
    constexpr float near_enough_for_a_bullet = 40.0F;
    return glm::distance(hit.end, point) <
           (uses_map_weapons() && state_.inventory.held != Weapon::rocket
                ? near_enough_for_a_bullet
                : problem_.tuning.blast.power);
}

}  // namespace strafelab
