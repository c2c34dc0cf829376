#include "tools/solve/trap_finder.hpp"

#include "base/hash.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// States that are alike in this are safe alike.
std::uint64_t kind_of_state(const StateArchive::Entry& entry, std::uint64_t zone) {
    Hasher hasher;
    hasher.add(zone);
    hasher.add(entry.signature);
    hasher.add(entry.progress / progress_of_a_stage);
    return hasher.value();
}

}  // namespace

bool TrapFinder::add_known_ways_out() {
    const std::vector<Landmark>& marks = context_.goal_tester.goal().marks;
    const bool has_end = std::ranges::any_of(marks, is_end);
    bool has_way = !has_end;
    if (!has_end) {
        safe_.add({graph_.places().front().key});  // Where the start lands.
    }
    for (std::size_t mark = 0; mark < marks.size(); ++mark) {
        for (const auto& explorer : explorers_) {
            const NodePtr& route = explorer->arrivals()[mark].quickest;
            if (route && is_end(marks[mark])) {
                safe_.add_route(*context_.start, *route, {{marks[mark].entity}});
                has_way = true;
            } else if (route && !has_end && marks[mark].kind == Landmark::Kind::spawn) {
                safe_.add({route->foothold.place});
            }
        }
    }
    return has_way;
}

void TrapFinder::list_suspects() {
    const std::vector<bool> has_way_out = safe_.places_with_a_way_out();
    std::vector<std::pair<std::uint64_t, Suspect>> all;
    for (const auto& explorer : explorers_) {
        for (const StateArchive::Entry& entry : explorer->archive().entries()) {
            const PlaceKey place = entry.node->foothold.place;
            const std::optional<ZoneId> zone = safe_.zone_of(place);
            if (zone && entry.kind != StateArchive::CellKind::fast &&
                entry.node->foothold.tick == entry.node->ticks) {
                all.push_back(
                    {kind_of_state(entry, *zone),
                     {entry.node, explorer->task().skill, has_way_out[graph_.find(place)]}});
            }
        }
    }
    // Pits come first, or one could be taken for part of a wider trap that it lies in.
    std::ranges::stable_sort(all, {}, [](const auto& one) {
        return std::tuple{one.second.has_way_out, one.second.skill, one.second.node->ticks};
    });
    KeyList kinds;
    for (const auto& [kind, suspect] : all) {
        if (kinds.insert(kind).second) {
            suspects_.push_back(suspect);
        }
    }
    std::ranges::reverse(suspects_);
}

void TrapFinder::note_trap_places() {
    trap_places_.clear();
    for (const Trap& trap : traps_) {
        trap_places_.insert(trap.places.begin(), trap.places.end());
    }
}

void TrapFinder::begin() {
    suspects_.clear();
    escape_.reset();
    // Without all the links, nearly every state would need a search of its own.
    if (graph_.places().empty() || graph_.is_full()) {
        return;
    }
    safe_.refresh();
    if (!add_known_ways_out()) {
        return;
    }
    std::erase_if(traps_, [this](const Trap& trap) {
        trap.proof->state.restore(state_, context_.problem.start);
        return safe_.find(trap.proof->foothold.place, state_) != nullptr;
    });
    note_trap_places();
    list_suspects();
}

NodePtr TrapFinder::at_rest(const Node& node) {
    constexpr float longest_wait = 61.0F;
    Bot& bot = *context_.bots.front();
    bot.resume(node);
    Discoveries unused;
    Tracker tracker{context_.level, context_.logic, graph_, bot, unused};
    const auto is_under_way = [this](EntityId id) {
        return context_.logic.matters(id) && !context_.progress.is_perpetual(id);
    };
    const auto must_wait = [&] {
        const GameState& state = bot.state();
        bool waits =
            !bot.is_held_up() || std::ranges::any_of(state.firings, is_under_way, &Firing::entity);
        for (EntityId id = state.first_due; id != no_entity && !waits;
             id = state.entities[id].next_due) {
            waits = is_under_way(id);
        }
        return waits && bot.ticks() < node.ticks + bot.ticks_in(longest_wait);
    };
    const std::vector<Landmark>& marks = context_.goal_tester.goal().marks;
    bool is_over = false;
    while (!is_over && must_wait()) {
        bot.begin({.manner = MacroAction::Manner::coast, .skill = Skill::strafe});
        for (int tick = bot.ticks_in(0.5F); tick > 0 && !is_over; --tick) {
            is_over = !bot.tick();
            tracker.follow();
        }
        context_.goal_tester.for_each_reached(
            bot.state(), [&](std::size_t mark) { is_over = is_over || is_end(marks[mark]); });
    }
    state_ = bot.state();
    return is_over ? nullptr : bot.node();
}

void TrapFinder::try_suspect(const Suspect& suspect) {
    const NodePtr node =
        trap_places_.contains(suspect.node->foothold.place) ? nullptr : at_rest(*suspect.node);
    if (!node || trap_places_.contains(node->foothold.place) ||
        safe_.find(node->foothold.place, state_) != nullptr) {
        return;
    }
    Explorer::Task task = side_task(context_, context_.problem.skill, node, random_.next());
    for (const Landmark& mark : context_.goal_tester.goal().marks) {
        task.wanted.push_back(is_end(mark));
    }
    task.more_goals = safe_.points_for(state_);
    escape_.emplace(context_, graph_, std::move(task));
    skill_in_ = suspect.skill;
    jobs_ = 4;
    tested_.clear();
}

bool TrapFinder::has_escaped(const Explorer& escape) {
    const Node& start = *escape.task().start;
    const std::vector<Landmark>& marks = context_.goal_tester.goal().marks;
    for (std::size_t mark = 0; mark < marks.size(); ++mark) {
        if (const NodePtr& route = escape.arrivals()[mark].quickest; route && is_end(marks[mark])) {
            safe_.add_route(start, *route, {{marks[mark].entity}});
            return true;
        }
    }
    for (const StateArchive::Entry& entry : escape.latest()) {
        const Node& node = *entry.node;
        const std::optional<ZoneId> zone = safe_.zone_of(node.foothold.place);
        if (!zone || node.foothold.tick != node.ticks ||
            (entry.kind != StateArchive::CellKind::timed &&
             !tested_.insert(kind_of_state(entry, *zone)).second && !random_.odds(0.1F))) {
            continue;
        }
        node.state.restore(state_, context_.problem.start);
        if (const SafeStates::Point* point = safe_.find(node.foothold.place, state_)) {
            safe_.add_route(start, node, std::vector{point->needs});
            return true;
        }
    }
    return false;
}

void TrapFinder::add_trap(const Explorer& escape) {
    const NodePtr& start = escape.task().start;
    const glm::vec3 origin = start->player().origin;
    Trap trap{start, skill_in_, {origin, origin}, {}};
    for (const StateArchive::Entry& entry : escape.archive().entries()) {
        if (entry.kind == StateArchive::CellKind::earliest) {
            const glm::vec3 there = entry.node->player().origin;
            trap.bounds = united(trap.bounds, {there, there});
            trap.places.push_back(entry.node->foothold.place);
        }
    }
    for (const EntityId unlocker : context_.progress.unlockers) {
        if (!start->state.has_used(unlocker) && !escape.has_acted(unlocker) &&
            explorers_.back()->has_acted(unlocker)) {
            trap.lost.push_back(unlocker);
        }
    }
    traps_.push_back(std::move(trap));
    note_trap_places();
}

bool TrapFinder::step() {
    // A false trap is worse than a slow answer.
    constexpr float stretches = 1.5F;
    if (!escape_) {
        for (int tries = 0; tries < 16 && !escape_ && !suspects_.empty(); ++tries) {
            try_suspect(suspects_.back());
            suspects_.pop_back();
        }
        return escape_ || !suspects_.empty();
    }
    // Most escapes take only a few rollouts.
    jobs_ = std::min(2 * jobs_, context_.problem.jobs_in_step);
    escape_->step(jobs_);
    if (has_escaped(*escape_)) {
        escape_.reset();
    } else if (escape_->is_quiet_for(stretches)) {
        has_overflowed_ = has_overflowed_ || escape_->archive().has_overflowed();
        if (!escape_->archive().has_overflowed()) {
            add_trap(*escape_);
        }
        escape_.reset();
    }
    return true;
}

}  // namespace strafelab
