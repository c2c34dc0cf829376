// What a rollout keeps of the states that it passes through.

#include "tools/solve/rollout.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// Lower for a player who can take more harm.
int frailty_of(const GameState& state) {
    const double suit_left = std::max(0.0, state.health.suit_until - state.time);
    return static_cast<int>(std::ceil(state.health.lost / 15.0F)) -
           static_cast<int>(suit_left / 5.0);
}

}  // namespace

const NodePtr& Rollout::node() {
    return node_ = node_ && node_->ticks == bot_.ticks() ? node_ : bot_.node();
}

float Rollout::distance_to_goal() const {
    float least = DistanceField::far;
    if (!explorer_.is_route()) {
        return least;
    }
    if (const std::optional<glm::vec3> next = context_.next_stage(bot_)) {
        return glm::distance(origin(), *next);
    }
    for (const Landmark& mark : context_.goal_tester.goal().marks) {
        least = std::min(least, glm::distance(origin(), context_.point_of(mark)));
    }
    return least;
}

void Rollout::offer(CellKind kind, std::uint64_t key, const StateArchive::Rank& rank) {
    if (explorer_.archive().would_take(kind, key, rank)) {
        const std::uint32_t progress =
            lasting_.progress + progress_of_a_stage * context_.stage_of(bot_);
        result_.entries.push_back(
            {key, kind, rank, progress, lasting_.signature, distance_to_goal(), node()});
    }
}

void Rollout::record_events() {
    const GameState& start = context_.problem.start;
    for (const EntityId id : context_.progress.watched) {
        if (const EntityState& now = bot_.state().entities[id];
            now != start.entities[id] &&
            (is_used(now) || now.moving || now.off != start.entities[id].off)) {
            offer(CellKind::event, StateArchive::key_for(CellKind::event, id),
                  {lasting_.progress, lasting_.unlockers_used, bot_.ticks()});
        }
    }
}

void Rollout::record_place(bool is_at_place, bool is_worth_speed) {
    const std::uint32_t stage = context_.stage_of(bot_);
    const auto poverty = -std::int64_t{lasting_.progress + progress_of_a_stage * stage};
    const int ticks = bot_.ticks();
    const PlaceKey cell = cell_of(origin(), {64.0F, 64.0F, 48.0F});
    if (is_at_place) {
        // A survey wants to know what can be reached without buttons and keys.
        const int used = explorer_.is_route() ? 0 : lasting_.unlockers_used;
        const int frailty = frailty_of(bot_.state());
        const PlaceKey place = bot_.foothold.place;
        offer(CellKind::earliest, StateArchive::key_for(CellKind::earliest, place),
              {used, frailty, ticks});
        if (poverty < 0) {
            offer(CellKind::most_progressed,
                  StateArchive::key_for(CellKind::most_progressed, place),
                  {poverty, frailty, ticks});
            // Not all progress is good, so the states in between are kept too.
            offer(CellKind::variant,
                  StateArchive::key_for(CellKind::variant,
                                        cell_of(origin(), {192.0F, 192.0F, 96.0F}),
                                        lasting_.signature + stage),
                  {0, frailty, ticks});
        }
    }
    if (timed_.key != 0 && bot_.is_held_up()) {
        offer(CellKind::timed, StateArchive::key_for(CellKind::timed, cell, timed_.key),
              {poverty, static_cast<int>(timed_.age * 4.0F), ticks});
    }
    const glm::vec3 velocity = bot_.player().velocity;
    const float speed = horizontal_length(velocity);
    if (is_worth_speed &&
        (speed > 0.9F * context_.technique.top_speed || !bot_.player().on_ground)) {
        const auto octant = static_cast<int>(yaw_of(velocity) / 45.0F + 8.5F) % 8;
        const int pace =
            static_cast<int>(speed / 48.0F) * 16 + octant * 2 + (velocity.z > 300.0F ? 1 : 0);
        // Speed is only comparable between states that are bound for the same checkpoint.
        offer(CellKind::fast,
              StateArchive::key_for(CellKind::fast, cell,
                                    static_cast<std::uint64_t>(pace) << 16U | stage),
              {poverty, -static_cast<int>(speed / 12.0F), ticks});
    }
}

void Rollout::record_arrival(std::size_t mark) {
    const Arrivals& known = explorer_.arrivals()[mark];
    const auto beats = [this](const NodePtr& old) { return !old || bot_.ticks() < old->ticks; };
    bool is_better = beats(known.quickest);
    for (std::size_t unlocker = 0; unlocker < known.without.size() && !is_better; ++unlocker) {
        is_better = !is_used(bot_.state().entities[context_.progress.unlockers[unlocker]]) &&
                    beats(known.without[unlocker]);
    }
    if (is_better) {
        result_.arrivals.push_back({mark, node()});
    }
}

void Rollout::record_subgoal(bool is_at_place) {
    if (subgoal_->cause != no_entity && !result_.subgoal_done && bot_.is_held_up() &&
        context_.progress.is_triggered(subgoal_->cause, bot_.state())) {
        result_.subgoal_done = node();
    }
    if (is_at_place && bot_.state().health.lost <= subgoal_->lead->state.health().lost + 20.0F) {
        const float distance =
            subgoal_->field.distance(explorer_.graph().find(bot_.foothold.place));
        if (distance < result_.lead_distance) {
            result_.lead_distance = distance;
            result_.lead = node();
        }
    }
}

bool Rollout::record_state() {
    const bool is_at_place = tracker_.follow();
    const Explorer::Task& task = explorer_.task();
    if (bot_.ticks() - task.start->ticks > bot_.ticks_in(longest_route_seconds) ||
        (task.banned != no_entity && is_used(bot_.state().entities[task.banned])) ||
        context_.has_ended_early(bot_)) {
        return false;
    }
    if (bot_.events().fell_out && explorer_.wants_leak_at(last_footing_)) {
        result_.leak = {last_footing_, node()};
    }
    last_footing_ = bot_.is_held_up() ? origin() : last_footing_;

    bool has_ended = false;
    if (context_.has_passed_all_points(bot_)) {
        context_.goal_tester.for_each_reached(bot_.state(), [&](std::size_t mark) {
            has_ended = has_ended || explorer_.is_route() ||
                        is_end(context_.goal_tester.goal().marks[mark]);
            if (std::ranges::find(met_, mark) == met_.end()) {
                met_.push_back(mark);
                record_arrival(mark);
            }
        });
    }
    if (has_ended) {
        return false;
    }
    has_entity_news_ = has_entity_news_ || bot_.events().entities_acted;
    const bool is_due = bot_.ticks() % bot_.ticks_in(0.2F) == 0;
    const bool flies_long = bot_.ticks() - bot_.foothold.tick > bot_.ticks_in(0.9F) &&
                            bot_.player().velocity.z > -500.0F;
    const bool has_entities =
        !context_.progress.movers.empty() || !context_.progress.watched.empty();
    if (is_at_place || (is_due && (flies_long || (bot_.is_held_up() && has_entities)))) {
        const std::uint64_t signature = lasting_.signature;
        const std::uint64_t timed = timed_.key;
        timed_ = context_.progress.timed_state(bot_.state());
        if (std::exchange(has_entity_news_, false)) {
            lasting_ = context_.progress.lasting_changes(bot_.state());
            if (lasting_.signature != signature || timed_.key != timed) {
                record_events();
            }
        }
        record_place(is_at_place || (lasting_.signature != signature && bot_.is_held_up()),
                     is_at_place || flies_long);
    }
    if (subgoal_ != nullptr) {
        record_subgoal(is_at_place);
    }
    return true;
}

}  // namespace strafelab
