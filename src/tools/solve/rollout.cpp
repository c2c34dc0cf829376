// How a rollout chooses its actions.

#include "tools/solve/rollout.hpp"

#include <algorithm>

namespace strafelab {

namespace {

/// One of the map's weapons that the player can fire; none if they have none.
Weapon loaded_weapon(const Inventory& inventory, Random& random) {
    Weapon chosen = Weapon::none;
    std::size_t count = 0;
    for (std::size_t slot = 1; slot < weapon_count; ++slot) {
        if (inventory.owned[slot] && inventory.rounds[slot] > 0 && random.below(++count) == 0) {
            chosen = static_cast<Weapon>(slot);
        }
    }
    return chosen;
}

void add_plasma_climb(MacroAction& action, Bot& bot, Random& random) {
    const glm::vec3 wall = bot.wall_beside();
    if (wall == zero_vector) {
        return;
    }
    action.aim = bot.player().origin - 4096.0F * wall;
    action.shot = MacroAction::Shot::climb;
    action.manner = MacroAction::Manner::run;
    action.pitch = random.between(69.0F, 73.0F);
    action.look_aside = 0.0F;
    action.jumps = MacroAction::Jumps::on_landing;
    action.crouch = false;
    action.ticks = static_cast<std::uint16_t>(bot.ticks_in(random.between(1.0F, 5.0F)));
}

}  // namespace

void add_boost(MacroAction& action, Bot& bot, Random& random) {
    if (bot.uses_map_weapons()) {
        action.weapon = loaded_weapon(bot.state().inventory, random);
        if (action.weapon == Weapon::plasma) {
            add_plasma_climb(action, bot, random);
        }
        if (action.weapon == Weapon::plasma || action.weapon == Weapon::none) {
            return;
        }
    }
    action.shot = MacroAction::Shot::for_boost;
    const bool faces_back = random.odds(0.6F);
    action.look_aside =
        faces_back ? random.one_of({-1.0F, 1.0F}) * random.between(120.0F, 180.0F) : 0.0F;
    action.pitch = faces_back ? random.between(35.0F, 87.0F) : random.between(70.0F, 87.0F);
    action.jumps = random.odds(0.85F) ? MacroAction::Jumps::on_landing : MacroAction::Jumps::none;
    action.ticks = static_cast<std::uint16_t>(bot.ticks_in(random.between(0.3F, 0.7F)));
}

Rollout::Rollout(const Explorer& explorer, Bot& bot, std::uint64_t seed, RolloutResult& result)
    : explorer_(explorer), context_(explorer.context()), bot_(bot), random_(seed), result_(result),
      tracker_(context_.level, context_.logic, explorer.graph(), bot, result.discoveries),
      skill_(explorer.task().skill) {
    // Narrow ledges are easier to stay on with less speed.
    if (skill_ > Skill::jump && random_.odds(0.15F)) {
        skill_ = Skill::jump;
    }
}

template <class IsOver>
bool Rollout::play(MacroAction action, IsOver is_over) {
    action.skill = skill_;
    bot_.begin(action);
    for (int tick = 0; tick < action.ticks && !is_over(); ++tick) {
        if (!bot_.tick() || !record_state()) {
            return false;
        }
    }
    return true;
}

bool Rollout::maybe_wait() {
    constexpr float longest_wait = 61.0F;
    const GameState& state = bot_.state();
    const Progress& progress = context_.progress;
    EntityId chosen = no_entity;
    double due = 0.0;
    std::size_t count = 0;
    const auto consider = [&](EntityId id, double when) {
        if ((context_.logic.matters(id) || progress.is_near(id, state)) &&
            random_.below(++count) == 0) {
            chosen = id;
            due = when;
        }
    };
    for (const Firing& firing : state.firings) {
        consider(firing.entity, firing.due);
    }
    for (EntityId id = state.first_due; id != no_entity; id = state.entities[id].next_due) {
        consider(id, state.entities[id].due);
    }
    const auto seconds = static_cast<float>(due - state.time);
    if (chosen == no_entity || seconds < 0.8F || seconds > longest_wait || !bot_.is_held_up()) {
        return true;
    }
    // Long waits are rare, so that waiting never takes most of the search.
    const bool is_idle = progress.is_perpetual(chosen) && !progress.is_near(chosen, state);
    if (!random_.odds(std::min(0.15F, 1.5F / seconds) * (is_idle ? 0.1F : 1.0F))) {
        return true;
    }
    constexpr int most_ticks = std::numeric_limits<std::uint16_t>::max();
    return play(
        {.aim = origin() + 4096.0F * yaw_axes(random_.within(180.0F)).forward,
         .ticks = static_cast<std::uint16_t>(std::min(bot_.ticks_in(seconds) + 1, most_ticks)),
         .manner = MacroAction::Manner::coast},
        [] { return false; });
}

void Rollout::wander() {
    if (!maybe_wait()) {
        return;
    }
    const int least = bot_.ticks() + bot_.ticks_in(random_.between(0.5F, 1.5F));
    const int most = least + bot_.ticks_in(4.0F);
    const auto is_over = [&] {
        const bool is_settled = bot_.is_held_up() && bot_.state().missiles.empty();
        return bot_.ticks() >= (is_settled ? least : most);
    };
    // A long jump needs one steady action to its end, which random actions seldom give.
    const bool is_steady = random_.odds(0.5F);
    MacroAction action;
    for (bool is_first = true; !is_over(); is_first = false) {
        if (is_first || !is_steady || bot_.is_held_up() || action.shot != MacroAction::Shot::none) {
            action = next_action(is_first);
        }
        if (!play(action,
                  [&] { return action.manner != MacroAction::Manner::coast && is_over(); })) {
            return;
        }
    }
}

void Rollout::run(const Subgoal& subgoal) {
    subgoal_ = &subgoal;
    result_.lead_distance = subgoal.distance;
    const auto goes_on = [] { return false; };
    // A lead that has stalled may need a nearby button, or a lift to come.
    if (subgoal.stalls > 1 && random_.odds(0.5F) &&
        !(play(next_action(true), goes_on) && maybe_wait())) {
        return;
    }
    const float foresight = random_.between(24.0F, 140.0F);
    const int least = bot_.ticks() + bot_.ticks_in(2.5F);
    const int most = least + bot_.ticks_in(3.0F);
    while (bot_.ticks() < (bot_.is_held_up() ? least : most) &&
           play(action_along(subgoal, foresight), goes_on)) {
    }
}

MacroAction Rollout::action_along(const Subgoal& subgoal, float foresight) {
    using Jumps = MacroAction::Jumps;
    const NavGraph& graph = explorer_.graph();
    if (subgoal.cause != no_entity && context_.level.entities[subgoal.cause].is_shootable &&
        bot_.state().missiles.empty() && random_.odds(0.3F)) {
        if (const std::optional<MacroAction> shot = shot_at(subgoal.cause)) {
            return *shot;
        }
    }
    MacroAction action{.aim = subgoal.field.aim_along(graph, bot_, foresight, subgoal.aim),
                       .slack = 10.0F};
    if (!bot_.has_way_to(action.aim)) {
        action.aim = subgoal.field.aim_along(graph, bot_, 16.0F, subgoal.aim);
    }
    const glm::vec3 way = action.aim - origin();
    const bool needs_jump = way.z > 18.0F || horizontal_length(way) > foresight + 64.0F;
    action.jumps = needs_jump ? random_.one_of({Jumps::none, Jumps::once, Jumps::at_edge})
                              : (random_.odds(0.1F) ? Jumps::at_edge : Jumps::none);
    action.manner = skill_ >= Skill::strafe && needs_jump && random_.odds(0.5F)
                        ? MacroAction::Manner::strafe
                        : MacroAction::Manner::run;
    action.crouch = random_.odds(bot_.player().crouched ? 0.6F : 0.04F);
    action.pitch = way.z > 18.0F && context_.level.has_marks ? -50.0F : 0.0F;
    action.aim += glm::vec3{random_.within(6.0F), random_.within(6.0F), 0.0F};
    action.ticks = static_cast<std::uint16_t>(bot_.ticks_in(
        std::clamp(glm::length(way) / context_.technique.top_speed * random_.between(0.4F, 0.9F),
                   0.08F, 0.5F)));
    return action;
}

/// A nearby landmark, button or trigger to head for.
std::optional<glm::vec3> Rollout::nearby_target() {
    constexpr int most_tries = 24;
    const RouteGoal& goal = context_.goal_tester.goal();
    const std::vector<EntityId>& causes = context_.progress.causes;
    const std::size_t count = goal.marks.size() + causes.size();
    std::optional<glm::vec3> nearest =
        explorer_.is_route() || random_.odds(0.3F) ? context_.next_stage(bot_) : std::nullopt;
    float least = nearest ? glm::distance(*nearest, origin()) : random_.between(100.0F, 900.0F);
    for (std::size_t tries = std::min<std::size_t>(count, most_tries); tries > 0; --tries) {
        const std::size_t index = random_.below(count);
        const bool is_mark = index < goal.marks.size();
        const EntityId cause = is_mark ? no_entity : causes[index - goal.marks.size()];
        if (is_mark ? !explorer_.is_route() && !explorer_.lacks(index)
                    : context_.progress.is_triggered(cause, bot_.state())) {
            continue;
        }
        const glm::vec3 point = is_mark ? context_.point_of(goal.marks[index])
                                        : context_.progress.middle_of(cause, bot_.state());
        if (glm::distance(point, origin()) < least) {
            least = glm::distance(point, origin());
            nearest = point;
        }
    }
    return nearest;
}

glm::vec3 Rollout::next_aim(bool is_first) {
    if (const std::optional<glm::vec3> point =
            random_.odds(0.2F) ? nearby_target() : std::nullopt) {
        return *point;
    }
    const glm::vec3 velocity = bot_.player().velocity;
    const bool goes_on = horizontal_length(velocity) > 0.5F * context_.technique.top_speed &&
                         random_.odds(is_first ? 0.6F : 0.85F);
    const float course = yaw_of(velocity);
    const float heading = goes_on ? course + random_.within(random_.one_of({10.0F, 40.0F, 100.0F}))
                                  : random_.within(180.0F);
    // Maps are built along the axes.
    const float yaw = random_.odds(0.2F) ? 90.0F * std::round(heading / 90.0F) : heading;
    return origin() + 4096.0F * (yaw_axes(yaw).forward + random_.within(1.5F) * upward);
}

std::optional<MacroAction> Rollout::shot_at(EntityId target) {
    const glm::vec3 middle = context_.progress.middle_of(target, bot_.state());
    if (context_.progress.is_triggered(target, bot_.state()) ||
        glm::distance(middle, origin()) >= 2000.0F || !bot_.has_shot_at(middle)) {
        return std::nullopt;
    }
    return MacroAction{.aim = middle,
                       .ticks = static_cast<std::uint16_t>(bot_.ticks_in(0.6F)),
                       .manner = MacroAction::Manner::coast,
                       .shot = MacroAction::Shot::at_aim};
}

MacroAction Rollout::next_action(bool is_first) {
    using Manner = MacroAction::Manner;
    using Jumps = MacroAction::Jumps;
    const std::vector<EntityId>& targets = context_.progress.targets;
    const bool may_shoot = is_first && !targets.empty() && random_.odds(0.1F);
    for (int tries = may_shoot ? 3 : 0; tries > 0; --tries) {
        if (const std::optional<MacroAction> shot =
                shot_at(targets[random_.below(targets.size())])) {
            return *shot;
        }
    }
    const bool is_near_mover = timed_.key != 0;
    MacroAction action;
    action.aim = next_aim(is_first);
    action.slack = random_.between(4.0F, 34.0F);
    action.manner = skill_ >= Skill::strafe
                        ? random_.one_of({Manner::run, Manner::strafe, Manner::strafe,
                                          Manner::strafe, Manner::side_key})
                        : Manner::run;
    action.jumps = random_.one_of(
        {Jumps::none, Jumps::once, Jumps::on_landing, Jumps::at_edge, Jumps::at_edge});
    action.crouch = random_.odds(bot_.player().crouched ? 0.6F : 0.08F);
    const bool may_climb = context_.level.has_marks || context_.level.has_volumes;
    action.pitch = may_climb && random_.odds(0.3F) ? random_.one_of({-50.0F, -50.0F, 60.0F}) : 0.0F;
    float seconds = random_.between(0.1F, 0.6F);
    if (random_.odds(is_near_mover ? 0.25F : 0.04F)) {
        action.manner = Manner::coast;
        action.jumps = is_near_mover ? Jumps::none : action.jumps;
        seconds *= is_near_mover ? 4.0F : 1.0F;
    }
    action.ticks = static_cast<std::uint16_t>(bot_.ticks_in(seconds));
    if (skill_ == Skill::rocket && bot_.seconds_to_shot() < 0.4F && random_.odds(0.25F)) {
        add_boost(action, bot_, random_);
    }
    return action;
}

}  // namespace strafelab
