#include "tools/solve/survey.hpp"

#include "tools/solve/route.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// Makes the nav graph's first place the one where a player who holds no key comes down.
void add_landing_place(SearchContext& context, NavGraph& graph) {
    Bot& bot = *context.bots.front();
    bot.restart();
    Discoveries discoveries;
    Tracker tracker{context.level, context.logic, graph, bot, discoveries};
    bot.begin({.manner = MacroAction::Manner::coast});
    while (bot.tick() && !tracker.follow() && bot.seconds() < 20.0F) {
    }
    graph.add(discoveries);
}

std::vector<std::unique_ptr<NavGraph>> graphs_for(SearchContext& context) {
    constexpr std::size_t dense_links = 30'000;
    const auto lower_skills = static_cast<std::size_t>(context.problem.skill);
    std::vector<std::unique_ptr<NavGraph>> graphs;
    for (std::size_t skill = 0; skill <= lower_skills; ++skill) {
        const std::size_t room =
            skill < lower_skills ? context.memory_share(2) / lower_skills : context.memory_share(2);
        graphs.push_back(
            std::make_unique<NavGraph>(context.technique.top_speed, room, dense_links));
        add_landing_place(context, *graphs.back());
    }
    return graphs;
}

}  // namespace

Survey::Survey(const Problem& problem, const RouteGoal& targets, ThreadPool& pool)
    : context_(problem, targets, pool), random_(problem.seed), graphs_(graphs_for(context_)),
      skip_finder_(context_, *graphs_.back(), explorers_),
      trap_finder_(context_, *graphs_.back(), explorers_) {
    // Of the memory's sixteenths, the graphs have 4 and a search on the side has 3.
    const std::size_t lower_skills = graphs_.size() - 1;
    for (std::size_t skill = 0; skill <= lower_skills; ++skill) {
        const std::size_t room = skill < lower_skills ? context_.memory_share(5) / lower_skills
                                                      : context_.memory_share(4);
        explorers_.push_back(
            std::make_unique<Explorer>(context_, *graphs_[skill],
                                       Explorer::Task{.skill = static_cast<Skill>(skill),
                                                      .start = context_.start,
                                                      .room = {room, context_.memory_share(1) / 3},
                                                      .seed = random_.next()}));
    }
}

void Survey::learn_from_below(std::size_t skill) {
    if (skill > 0) {
        graphs_[skill]->add(*graphs_[skill - 1]);
        explorers_[skill]->learn_from(*explorers_[skill - 1]);
    }
}

void Survey::learn_from_side(const Explorer* search) {
    if (search == nullptr) {
        return;
    }
    for (std::size_t mark = 0; mark < search->arrivals().size(); ++mark) {
        if (search->arrivals()[mark].quickest && explorer().lacks(mark)) {
            explorers_.back()->learn_from(*search);
        }
    }
}

bool Survey::explore() {
    Explorer& explorer = *explorers_[turn_];
    explorer.step(context_.problem.jobs_in_step);
    if (explorer.is_quiet_for(stretches()) && ++turn_ < explorers_.size()) {
        learn_from_below(turn_);
    }
    return turn_ < explorers_.size();
}

bool Survey::retry() {
    constexpr float share = 0.5F;
    if (turn_ + 1 == explorers_.size()) {
        return false;
    }
    if (!pursuit_) {
        explorers_[turn_]->restart_quiet_stretch();
        pursuit_.emplace(*explorers_[turn_], explorer());
    }
    if (!pursuit_->step(random_) || explorers_[turn_]->is_quiet_for(share)) {
        pursuit_.reset();
        learn_from_below(++turn_);
    }
    return true;
}

void Survey::begin_stage(Stage stage) {
    stage_ = stage;
    turn_ = 0;
    if (stage == Stage::skips) {
        targets_explored_ = targets_reached();
        skip_finder_.begin(stretches());
    } else if (stage == Stage::traps) {
        trap_finder_.begin();
    } else if (stage == Stage::explore && ++cycle_ > 1) {
        has_ended_cycle_ = targets_reached() == targets_explored_;
        for (const auto& explorer : explorers_) {
            explorer->restart_quiet_stretch();
        }
    }
}

void Survey::step() {
    const std::size_t reached = targets_reached();
    if (stage_ == Stage::explore && !explore()) {
        begin_stage(cycle_ == 0 ? Stage::skips : Stage::retry);
    } else if (stage_ == Stage::retry && !retry()) {
        begin_stage(Stage::skips);
    } else if (stage_ == Stage::skips && !skip_finder_.step()) {
        begin_stage(Stage::traps);
    } else if (stage_ == Stage::traps && !trap_finder_.step()) {
        begin_stage(Stage::explore);
    }
    learn_from_side(skip_finder_.search());
    learn_from_side(trap_finder_.search());
    has_ended_cycle_ = has_ended_cycle_ && targets_reached() == reached;
}

std::size_t Survey::targets_reached() const {
    std::size_t count = 0;
    for (std::size_t mark = 0; mark < context_.goal_tester.size(); ++mark) {
        const auto has_it = [mark](const auto& explorer) { return !explorer->lacks(mark); };
        count += std::ranges::any_of(explorers_, has_it) ? 1U : 0U;
    }
    return count;
}

bool Survey::has_run_out_of_memory() const {
    return graphs_.back()->is_full() || trap_finder_.has_overflowed() ||
           explorer().archive().has_overflowed();
}

std::string Survey::activity() const {
    if (stage_ == Stage::skips || stage_ == Stage::traps) {
        return stage_ == Stage::skips ? "looking for skips" : "looking for traps";
    }
    return "exploring at '" + std::string{name_of(static_cast<Skill>(turn_))} + "'";
}

std::vector<SurveyTarget> Survey::targets() const {
    std::vector<SurveyTarget> targets;
    for (const Landmark& mark : context_.goal_tester.goal().marks) {
        SurveyTarget target{mark};
        for (const auto& explorer : explorers_) {
            if (const NodePtr& node = explorer->arrivals()[targets.size()].quickest;
                node && !target.skill) {
                target.skill = explorer->task().skill;
                target.seconds = static_cast<float>(node->ticks) * context_.technique.tick_seconds;
            }
        }
        targets.push_back(std::move(target));
    }
    return targets;
}

std::vector<FloorPatch> Survey::floors() const {
    KeyList in_traps;
    for (const Trap& trap : traps()) {
        in_traps.insert(trap.places.begin(), trap.places.end());
    }
    KeyList listed;
    std::vector<FloorPatch> floors;
    for (const auto& explorer : explorers_) {
        for (const Place& place : explorer->graph().places()) {
            if (place.floor != zero_vector && listed.insert(place.key).second) {
                floors.push_back({place.origin, place.floor, explorer->task().skill,
                                  in_traps.contains(place.key)});
            }
        }
    }
    return floors;
}

const Explorer& Survey::widest_explorer() const {
    return **std::ranges::max_element(explorers_, {}, [](const auto& explorer) {
        return std::pair{explorer->archive().place_count(), explorer->task().skill};
    });
}

std::vector<Input> Survey::inputs_for(std::size_t target) const {
    const Explorer& first = **std::ranges::find_if(
        explorers_, [target](const auto& explorer) { return !explorer->lacks(target); });
    return inputs_to(*first.arrivals()[target].quickest,
                     {{context_.goal_tester.goal().marks[target]}}, context_);
}

std::vector<Input> Survey::inputs_for(const Skip& skip) const {
    return inputs_to(*skip.proof, {{context_.goal_tester.goal().marks[skip.target]}}, context_);
}

std::vector<Input> Survey::inputs_for(const Node& node) const {
    return inputs_to(node, context_);
}

}  // namespace strafelab
