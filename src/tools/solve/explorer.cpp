#include "tools/solve/explorer.hpp"

#include <algorithm>
#include <bit>

namespace strafelab {

void add_boost(MacroAction& action, const Bot& bot, Random& random) {
    action.shot = MacroAction::Shot::for_boost;
    const bool faces_back = random.odds(0.6F);
    action.look_aside =
        faces_back ? random.one_of({-1.0F, 1.0F}) * random.between(120.0F, 180.0F) : 0.0F;
    action.pitch = faces_back ? random.between(35.0F, 87.0F) : random.between(70.0F, 87.0F);
    action.jumps = random.odds(0.85F) ? MacroAction::Jumps::on_landing : MacroAction::Jumps::none;
    action.ticks = static_cast<std::uint16_t>(bot.ticks_in(random.between(0.3F, 0.7F)));
}

/// One job: plays random macro actions for about a second, and then until the player lands.
class Explorer::Rollout {
public:
    Rollout(const Explorer& explorer, Bot& bot, std::uint64_t seed, RolloutResult& result)
        : explorer_(explorer), context_(explorer.context_), bot_(bot), random_(seed),
          result_(result), tracker_(context_.level, context_.graph, bot, result.discoveries) {}

    void go() {
        const int least = bot_.ticks() + bot_.ticks_in(random_.between(0.5F, 1.5F));
        const int most = least + bot_.ticks_in(4.0F);
        const auto is_over = [&] {
            const bool is_settled = bot_.is_held_up() && bot_.state().rockets.empty();
            return bot_.ticks() >= (is_settled ? least : most);
        };
        // A long jump needs one steady action to its end, which random actions seldom give.
        const bool is_steady = random_.odds(0.5F);
        MacroAction action;
        for (bool is_first = true; !is_over(); is_first = false) {
            if (is_first || !is_steady || bot_.is_held_up() ||
                action.shot != MacroAction::Shot::none) {
                action = next_action(is_first);
            }
            bot_.begin(action);
            for (int tick = 0;
                 tick < action.ticks && (action.manner == MacroAction::Manner::coast || !is_over());
                 ++tick) {
                if (!bot_.tick() || !record_state()) {
                    return;
                }
            }
        }
    }

private:
    using CellKind = StateArchive::CellKind;

    [[nodiscard]] Skill skill() const { return context_.problem.skill; }
    [[nodiscard]] glm::vec3 origin() const { return bot_.player().origin; }

    /// A nearby landmark, button or trigger to head for.
    std::optional<glm::vec3> nearby_target() {
        constexpr int most_tries = 24;
        const RouteGoal& goal = context_.goal_tester.goal();
        const std::vector<EntityId>& causes = context_.progress.causes;
        const std::size_t count = goal.marks.size() + causes.size();
        std::optional<glm::vec3> nearest =
            goal.is_finish ? next_course_mark(context_.level, bot_.state().course) : std::nullopt;
        float least = nearest ? glm::distance(*nearest, origin()) : random_.between(100.0F, 900.0F);
        for (std::size_t tries = std::min<std::size_t>(count, most_tries); tries > 0; --tries) {
            const std::size_t index = random_.below(count);
            const bool is_mark = index < goal.marks.size();
            const EntityId cause = is_mark ? no_entity : causes[index - goal.marks.size()];
            if (is_mark
                    ? explorer_.purpose_ == Purpose::survey && explorer_.arrivals_[index].quickest
                    : context_.progress.is_triggered(cause, bot_.state())) {
                continue;
            }
            const glm::vec3 point = is_mark ? aim_for(goal.marks[index])
                                            : context_.progress.middle_of(cause, bot_.state());
            if (glm::distance(point, origin()) < least) {
                least = glm::distance(point, origin());
                nearest = point;
            }
        }
        return nearest;
    }

    glm::vec3 next_aim(bool is_first) {
        if (const std::optional<glm::vec3> point =
                random_.odds(0.2F) ? nearby_target() : std::nullopt) {
            return *point;
        }
        const glm::vec3 velocity = bot_.player().velocity;
        const bool goes_on = horizontal_length(velocity) > 0.5F * context_.technique.top_speed &&
                             random_.odds(is_first ? 0.6F : 0.85F);
        const float course = yaw_of(velocity);
        const float heading = goes_on
                                  ? course + random_.within(random_.one_of({10.0F, 40.0F, 100.0F}))
                                  : random_.within(180.0F);
        // Maps are built along the axes.
        const float yaw = random_.odds(0.2F) ? 90.0F * std::round(heading / 90.0F) : heading;
        return origin() + 4096.0F * (yaw_axes(yaw).forward + random_.within(1.5F) * upward);
    }

    bool aim_shot(MacroAction& action) {
        const std::vector<EntityId>& targets = context_.progress.targets;
        for (std::size_t tries = std::min<std::size_t>(targets.size(), 3); tries > 0; --tries) {
            const EntityId target = targets[random_.below(targets.size())];
            const glm::vec3 middle = context_.progress.middle_of(target, bot_.state());
            if (!context_.progress.is_triggered(target, bot_.state()) &&
                glm::distance(middle, origin()) < 2000.0F && bot_.has_shot_at(middle)) {
                action = {.aim = middle,
                          .ticks = static_cast<std::uint16_t>(bot_.ticks_in(0.6F)),
                          .manner = MacroAction::Manner::coast,
                          .shot = MacroAction::Shot::at_aim};
                return true;
            }
        }
        return false;
    }

    MacroAction next_action(bool is_first) {
        using Manner = MacroAction::Manner;
        using Jumps = MacroAction::Jumps;
        MacroAction action;
        if (is_first && random_.odds(0.1F) && aim_shot(action)) {
            return action;
        }
        action.aim = next_aim(is_first);
        action.slack = random_.between(4.0F, 34.0F);
        action.manner = skill() >= Skill::strafe
                            ? random_.one_of({Manner::run, Manner::strafe, Manner::strafe,
                                              Manner::strafe, Manner::side_key})
                            : Manner::run;
        action.jumps = random_.one_of(
            {Jumps::none, Jumps::once, Jumps::on_landing, Jumps::at_edge, Jumps::at_edge});
        action.crouch = random_.odds(bot_.player().crouched ? 0.6F : 0.08F);
        const bool may_climb = context_.level.has_marks || context_.level.has_volumes;
        action.pitch =
            may_climb && random_.odds(0.3F) ? random_.one_of({-50.0F, -50.0F, 60.0F}) : 0.0F;
        float seconds = random_.between(0.1F, 0.6F);
        if (random_.odds(is_near_mover_ ? 0.25F : 0.04F)) {
            action.manner = Manner::coast;
            action.jumps = is_near_mover_ ? Jumps::none : action.jumps;
            seconds *= is_near_mover_ ? 4.0F : 1.0F;
        }
        action.ticks = static_cast<std::uint16_t>(bot_.ticks_in(seconds));
        if (skill() == Skill::rocket && bot_.state().reload < 0.4F && random_.odds(0.25F)) {
            add_boost(action, bot_, random_);
        }
        return action;
    }

    const NodePtr& node() {
        return node_ = node_ && node_->ticks == bot_.ticks() ? node_ : bot_.node();
    }

    float distance_to_goal() const {
        const RouteGoal& goal = context_.goal_tester.goal();
        if (goal.is_finish) {
            return glm::distance(
                origin(), next_course_mark(context_.level, bot_.state().course).value_or(origin()));
        }
        float least = DistanceField::far;
        for (const Landmark& mark : explorer_.purpose_ == Purpose::route
                                        ? std::span{goal.marks}
                                        : std::span<const Landmark>{}) {
            least = std::min(least, glm::distance(origin(), aim_for(mark)));
        }
        return least;
    }

    void offer(CellKind kind, std::uint64_t key, const StateArchive::Rank& rank,
               const ProgressSummary& summary) {
        if (explorer_.archive_.would_take(key, rank)) {
            result_.entries.push_back(
                {key, kind, rank, summary.progress, distance_to_goal(), node()});
        }
    }

    void offer_here(bool is_at_place, bool is_worth_speed) {
        const ProgressSummary summary = context_.progress.summary(bot_.state());
        const int ticks = bot_.ticks();
        const auto poverty = -std::int64_t{summary.progress};
        const PlaceKey cell = cell_of(origin(), {64.0F, 64.0F, 48.0F});
        is_near_mover_ = summary.timed_state != 0;
        if (is_at_place) {
            // A survey wants to know what can be reached without buttons and keys.
            const int used =
                explorer_.purpose_ == Purpose::survey ? std::popcount(summary.used) : 0;
            const PlaceKey place = bot_.foothold.place;
            offer(CellKind::earliest, StateArchive::key_for(CellKind::earliest, place),
                  {used, 0, ticks}, summary);
            if (summary.progress > 0) {
                offer(CellKind::most_progressed,
                      StateArchive::key_for(CellKind::most_progressed, place), {poverty, 0, ticks},
                      summary);
            }
        }
        if (is_near_mover_ && bot_.is_held_up()) {
            offer(CellKind::timed,
                  StateArchive::key_for(CellKind::timed, cell, summary.timed_state),
                  {poverty, static_cast<int>(summary.age * 4.0F), ticks}, summary);
        }
        const glm::vec3 velocity = bot_.player().velocity;
        const float speed = horizontal_length(velocity);
        if (is_worth_speed &&
            (speed > 0.9F * context_.technique.top_speed || !bot_.player().on_ground)) {
            const auto octant = static_cast<int>(yaw_of(velocity) / 45.0F + 8.5F) % 8;
            const int pace =
                static_cast<int>(speed / 48.0F) * 16 + octant * 2 + (velocity.z > 300.0F ? 1 : 0);
            // On a course, speed is only comparable between states that are bound for the same
            // checkpoint.
            const std::uint32_t leg =
                context_.goal_tester.goal().is_finish ? Progress::course_progress(bot_.state()) : 0;
            offer(CellKind::fast,
                  StateArchive::key_for(CellKind::fast, cell,
                                        static_cast<std::uint64_t>(pace) << 16U | leg),
                  {poverty, -static_cast<int>(speed / 12.0F), ticks}, summary);
        }
    }

    /// Records the current state. Returns false if the rollout should stop.
    bool record_state() {
        const bool is_at_place = tracker_.follow();
        bool has_ended = false;
        context_.goal_tester.for_each_reached(bot_.state(), [&](std::size_t mark) {
            has_ended = has_ended || explorer_.purpose_ == Purpose::route ||
                        context_.goal_tester.goal().marks[mark].kind == Landmark::Kind::exit;
            if (std::find(met_.begin(), met_.end(), mark) == met_.end()) {
                met_.push_back(mark);
                arrive(mark);
            }
        });
        if (has_ended) {
            result_.last_place = bot_.foothold.place;
            return false;
        }
        const bool is_due = bot_.ticks() % bot_.ticks_in(0.2F) == 0;
        const bool flies_long = bot_.ticks() - bot_.foothold.tick > bot_.ticks_in(0.9F) &&
                                bot_.player().velocity.z > -500.0F;
        if (is_at_place ||
            (is_due && (flies_long || (bot_.is_held_up() && !context_.progress.movers.empty())))) {
            offer_here(is_at_place, is_at_place || flies_long);
        }
        return true;
    }

    void arrive(std::size_t mark) {
        const Arrivals& known = explorer_.arrivals_[mark];
        const std::uint64_t used = context_.progress.summary(bot_.state()).used;
        if (!known.quickest || bot_.ticks() < known.quickest->ticks ||
            (known.simplest_used & ~used) != 0) {
            result_.arrivals.push_back({mark, used, node()});
        }
    }

    const Explorer& explorer_;
    const SearchContext& context_;
    Bot& bot_;
    Random random_;
    RolloutResult& result_;
    Tracker tracker_;
    NodePtr node_;
    std::vector<std::size_t> met_;
    bool is_near_mover_ = context_.progress.summary(bot_.state()).timed_state != 0;
};

Explorer::Explorer(SearchContext& context, Purpose purpose)
    : context_(context), purpose_(purpose),
      arrivals_(context.goal_tester.size()), nearest_{.to_goal = DistanceField::far,
                                                      .node = context.start} {}

std::size_t Explorer::step(std::span<const PlaceKey> favoured) {
    const std::size_t jobs = context_.problem.jobs_in_step;
    Random& random = context_.random;
    const bool has_route = purpose_ == Purpose::route && !last_places_.empty();
    const float units_per_tick =
        context_.technique.top_speed * tick_length(context_.problem.tuning.settings);
    std::vector<NodePtr> starts(jobs);
    for (NodePtr& start : starts) {
        if (!favoured.empty() && random.odds(0.3F)) {
            start = archive_.pick_at(favoured[random.below(favoured.size())]);
        }
        if (has_route && random.odds(0.5F)) {
            start = archive_.pick_for_shortcut(random, units_per_tick);
        }
        if (!start) {
            start = archive_.empty() || random.odds(0.005F)
                        ? context_.start
                        : archive_.pick(random, purpose_ == Purpose::route);
        }
    }
    const std::uint64_t seed = random.next();
    std::vector<RolloutResult> result(jobs);
    context_.pool.run(jobs, [&](std::size_t job, std::size_t worker) {
        Bot& bot = *context_.bots[worker];
        bot.resume(*starts[job]);
        Rollout{*this, bot, Random{seed + job}.next(), result[job]}.go();
    });
    std::size_t new_places = 0;
    context_.pool.run(2, [&](std::size_t job, std::size_t /*worker*/) {
        for (RolloutResult& found : result) {
            if (job == 0) {
                new_places += keep(found);
            } else {
                context_.graph.add(found.discoveries);
            }
        }
    });
    return new_places;
}

std::size_t Explorer::keep(RolloutResult& result) {
    std::size_t new_places = 0;
    for (StateArchive::Entry& entry : result.entries) {
        const bool races = context_.goal_tester.goal().is_finish;
        if (std::pair{races ? nearest_.progress : 0, entry.to_goal} <
            std::pair{races ? entry.progress : 0, nearest_.to_goal}) {
            nearest_ = entry;
        }
        // There are many fast states, so they get less memory, to leave room for new places.
        const std::size_t room =
            context_.memory_share(entry.kind < StateArchive::CellKind::fast ? 4 : 3);
        new_places += archive_.offer(std::move(entry), room) ? 1U : 0U;
    }
    if (result.last_place != 0) {
        last_places_.insert(result.last_place);
    }
    for (const RolloutResult::Arrival& arrival : result.arrivals) {
        Arrivals& known = arrivals_[arrival.mark];
        if (!known.quickest || arrival.node->ticks < known.quickest->ticks) {
            known.quickest = arrival.node;
        }
        if (!known.simplest || std::popcount(arrival.used) < std::popcount(known.simplest_used)) {
            known.simplest = arrival.node;
            known.simplest_used = arrival.used;
        }
        known.always_used &= arrival.used;
    }
    return new_places;
}

}  // namespace strafelab
