#include "tools/solve/legs.hpp"

#include "tools/solve/distance_field.hpp"

namespace strafelab {
namespace {

/// Leaves an entity in place, but with no targets to fire and no keys to give.
void disarm(Entity& entity) {
    entity.target = entity.killtarget = 0;
    entity.is_shootable = false;
    entity.gives_keys = 0;
}

}  // namespace

LegFinder::LegFinder(SearchContext& context, const Node& route) : context_(context) {
    Bot& bot = *context.bots.front();
    const Progress& progress = context.progress;
    const GameState& start = context.problem.start;
    std::vector<bool> was_set_off(start.entities.size());
    for (const EntityId cause : progress.causes) {
        was_set_off[cause] = progress.is_triggered(cause, start);
    }
    bot.restart();
    std::uint32_t furthest = context.stage_of(bot);
    Foothold foothold;
    Foothold at_shot;

    const auto end_leg = [&](EntityId cause, std::uint32_t reached) {
        const Player& player = bot.player();
        const bool is_shot =
            cause != no_entity && context.level.entities[cause].is_shootable && at_shot.place != 0;
        Leg leg{cause, reached, (is_shot ? at_shot : foothold).place,
                player.origin + 8.0F * unit(player.velocity)};
        if (cause != no_entity && context.level.entities[cause].body != 0) {
            leg.aim = progress.middle_of(cause, bot.state());
        }
        leg.is_open = changed_entities(bot.state(), start);
        legs_.push_back(std::move(leg));
    };
    replay(*context.start, route, bot, [&] {
        inputs_.push_back(bot.input());
        path_.push_back(bot.player().origin);
        foothold =
            bot.is_held_up() ? Foothold{cell_of(path_.back(), place_size), bot.ticks()} : foothold;
        at_shot = bot.input().fire ? foothold : at_shot;
        for (const EntityId cause : progress.causes) {
            const bool is_triggered = progress.is_triggered(cause, bot.state());
            if (is_triggered && !was_set_off[cause] && bot.ticks() < route.ticks) {
                end_leg(cause, 0);
            }
            was_set_off[cause] = is_triggered;
        }
        const std::uint32_t now = context.stage_of(bot);
        if (now > furthest && bot.ticks() < route.ticks) {
            end_leg(no_entity, furthest = now);
        }
    });
    end_leg(no_entity, 0);
    const auto marks = std::span{context.goal_tester.goal().marks};
    context.goal_tester.for_each_reached(bot.state(), [&](std::size_t mark) {
        if (mark < marks.size() && marks[mark].entity == no_entity) {
            legs_.back().aim = aim_for(marks[mark]);
        }
    });
    untried_ = legs_.size();
}

bool LegFinder::still_arrives() const {
    GameState state = context_.problem.start;
    SceneCache cache{without_->bodies};
    for (std::size_t tick = 0; tick < inputs_.size(); ++tick) {
        play_tick(state, inputs_[tick], context_.problem.tuning, *without_, cache);
        ++context_.bots.front()->ticks_played;
        if (state.player.origin != path_[tick]) {
            return false;
        }
    }
    return context_.goal_tester.is_reached(state);
}

bool LegFinder::step() {
    while (untried_ > 0 && legs_[untried_ - 1].cause == no_entity) {
        --untried_;
    }
    if (untried_ == 0) {
        return false;
    }
    if (!without_) {
        without_ = context_.level;
    }
    const EntityId cause = legs_[--untried_].cause;
    disarm(without_->entities[cause]);
    if (still_arrives()) {
        const auto is_its = [cause](const Leg& leg) { return leg.cause == cause; };
        untried_ -= static_cast<std::size_t>(
            std::ranges::count_if(std::span{legs_}.first(untried_), is_its));
        std::erase_if(legs_, is_its);
    } else {
        without_->entities[cause] = context_.level.entities[cause];
    }
    return true;
}

}  // namespace strafelab
