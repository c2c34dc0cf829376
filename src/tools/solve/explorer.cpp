#include "tools/solve/explorer.hpp"

#include "tools/solve/rollout.hpp"

#include <algorithm>

namespace strafelab {

Explorer::Explorer(SearchContext& context, NavGraph& graph, Task task)
    : context_(context), graph_(graph), task_(std::move(task)), random_(task_.seed),
      archive_(task_.room), subgoals_(context, graph, archive_, task_.banned),
      arrivals_(context.goal_tester.size()), nearest_{.to_goal = DistanceField::far,
                                                      .node = task_.start} {
    const std::vector<Landmark>& marks = context.goal_tester.goal().marks;
    for (std::size_t mark = 0; mark < marks.size(); ++mark) {
        if (!task_.is_route && can_be_skipped_to(marks[mark])) {
            arrivals_[mark].without.resize(context.progress.unlockers.size());
        }
    }
}

bool Explorer::is_quiet_for(float stretches) const {
    constexpr float seconds_for_any_level = 10000.0F;
    constexpr float seconds_for_each_place = 7.0F;
    const float seconds =
        seconds_for_any_level + seconds_for_each_place * static_cast<float>(archive_.place_count());
    return static_cast<float>(quiet_ticks_) * context_.technique.tick_seconds >=
           stretches * seconds;
}

bool Explorer::has_acted(EntityId id) const {
    return archive_.find(StateArchive::key_for(StateArchive::CellKind::event, id)) != nullptr;
}

bool Explorer::wants_leak_at(glm::vec3 origin) const {
    constexpr std::size_t most_leaks = 8;
    constexpr float apart = 1024.0F;
    return leaks_.size() < most_leaks && std::ranges::none_of(leaks_, [origin](const Leak& leak) {
               return glm::distance(leak.origin, origin) < apart;
           });
}

std::vector<glm::vec3> Explorer::goals_left() const {
    std::vector<glm::vec3> points = task_.more_goals;
    const std::vector<Landmark>& marks = context_.goal_tester.goal().marks;
    for (std::size_t mark = 0; mark < marks.size(); ++mark) {
        if (lacks(mark) && (task_.is_route || can_be_skipped_to(marks[mark]))) {
            points.push_back(context_.point_of(marks[mark]));
        }
    }
    return points;
}

NodePtr Explorer::pick_start(std::span<const PlaceKey> favoured) {
    NodePtr start;
    if (!favoured.empty() && random_.odds(0.5F)) {
        start = archive_.pick_at(favoured[random_.below(favoured.size())]);
    }
    if (has_route_ && random_.odds(0.5F)) {
        start = archive_.pick_for_shortcut(
            random_, context_.technique.top_speed * tick_length(context_.problem.tuning.settings));
    }
    if (start) {
        return start;
    }
    return archive_.empty() || random_.odds(0.005F) ? task_.start
                                                    : archive_.pick(random_, task_.is_route);
}

void Explorer::step(std::size_t jobs, std::span<const PlaceKey> favoured) {
    const Subgoal* const subgoal =
        has_route_ || context_.progress.watched.empty()
            ? nullptr
            : subgoals_.subgoal_for_round(random_, [this] { return goals_left(); });
    const std::size_t subgoal_jobs =
        subgoal != nullptr ? std::max<std::size_t>(jobs / (task_.is_route ? 5 : 8), 4) : 0;
    std::vector<NodePtr> starts(jobs);
    for (std::size_t job = 0; job < jobs; ++job) {
        starts[job] =
            subgoal != nullptr && job < subgoal_jobs ? subgoal->lead : pick_start(favoured);
    }
    const std::uint64_t seed = random_.next();
    const std::uint64_t ticks_before = context_.ticks_played();
    std::vector<RolloutResult> results(jobs);
    context_.pool.run(jobs, [&](std::size_t job, std::size_t worker) {
        Bot& bot = *context_.bots[worker];
        bot.resume(*starts[job]);
        Rollout rollout{*this, bot, Random{seed + job}.next(), results[job]};
        if (subgoal != nullptr && job < subgoal_jobs) {
            rollout.run(*subgoal);
        } else {
            rollout.wander();
        }
    });
    quiet_ticks_ += context_.ticks_played() - ticks_before;
    latest_.clear();
    context_.pool.run(2, [&](std::size_t job, std::size_t /*worker*/) {
        for (RolloutResult& result : results) {
            if (job == 0) {
                keep(result);
            } else if (task_.adds_to_graph) {
                graph_.add(result.discoveries);
            }
        }
    });
    const auto done = std::ranges::find_if(
        results, [](const RolloutResult& result) { return result.subgoal_done != nullptr; });
    if (done != results.end()) {
        subgoals_.finish(done->subgoal_done, random_);
    }
}

void Explorer::learn_from(const Explorer& other) {
    const auto is_allowed = [this](const NodePtr& node) {
        return node && (task_.banned == no_entity || !node->state.has_used(task_.banned));
    };
    for (const StateArchive::Entry& entry : other.archive_.entries()) {
        if (entry.kind != StateArchive::CellKind::fast && is_allowed(entry.node)) {
            keep(entry);
        }
    }
    latest_.clear();
    for (std::size_t mark = 0; mark < arrivals_.size(); ++mark) {
        std::vector<NodePtr> routes = other.arrivals_[mark].without;
        routes.push_back(other.arrivals_[mark].quickest);
        for (const NodePtr& route : routes) {
            if (is_allowed(route)) {
                keep(mark, route);
            }
        }
    }
    for (const Leak& leak : other.leaks_) {
        if (wants_leak_at(leak.origin)) {
            leaks_.push_back(leak);
        }
    }
}

void Explorer::keep(StateArchive::Entry entry) {
    using CellKind = StateArchive::CellKind;
    constexpr glm::vec3 area_size{128.0F, 128.0F, 96.0F};
    const std::uint32_t stage = entry.progress / progress_of_a_stage;
    if (std::pair{nearest_.progress / progress_of_a_stage, entry.to_goal} <
        std::pair{stage, nearest_.to_goal}) {
        nearest_ = entry;
    }
    const bool is_first = archive_.find(entry.key) == nullptr;
    const bool has_most_progress = entry.progress > archive_.most_progress();
    if (!archive_.offer(entry)) {
        return;
    }
    const Player& player = entry.node->player();
    const bool is_new_area = is_first && entry.kind == CellKind::earliest &&
                             (player.on_ground || player.water_level > 0) &&
                             areas_.insert(cell_of(player.origin, area_size)).second;
    // Ledges and corners turn up for ever. Each gets a little time, in case it leads somewhere.
    quiet_ticks_ -= is_new_area ? quiet_ticks_ / 8 : 0;
    const bool has_grown = areas_.size() > areas_at_news_ + areas_at_news_ / 100;
    if (has_grown || has_most_progress || (is_first && entry.kind == CellKind::event)) {
        quiet_ticks_ = 0;
        areas_at_news_ = areas_.size();
    }
    latest_.push_back(std::move(entry));
}

void Explorer::keep(std::size_t mark, const NodePtr& node) {
    const auto take_if_quicker = [&node](NodePtr& old) {
        old = !old || node->ticks < old->ticks ? node : old;
    };
    Arrivals& known = arrivals_[mark];
    quiet_ticks_ = known.quickest ? quiet_ticks_ : 0;
    has_route_ = task_.is_route;
    take_if_quicker(known.quickest);
    for (std::size_t unlocker = 0; unlocker < known.without.size(); ++unlocker) {
        if (!node->state.has_used(context_.progress.unlockers[unlocker])) {
            take_if_quicker(known.without[unlocker]);
        }
    }
}

void Explorer::keep(RolloutResult& result) {
    for (StateArchive::Entry& entry : result.entries) {
        keep(std::move(entry));
    }
    for (const RolloutResult::Arrival& arrival : result.arrivals) {
        keep(arrival.mark, arrival.node);
    }
    if (result.leak && wants_leak_at(result.leak->origin)) {
        leaks_.push_back(*result.leak);
    }
    subgoals_.consider(result.lead, result.lead_distance);
}

}  // namespace strafelab
