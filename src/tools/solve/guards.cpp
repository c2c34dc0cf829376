#include "tools/solve/guards.hpp"

#include <algorithm>

namespace strafelab {
namespace {

bool is_plain_walk(const ForwardLinks::Link& link) {
    return link.is_walk && link.gate == no_entity;
}

constexpr std::size_t no_way = std::numeric_limits<std::size_t>::max();

/// How many links a flood took to get to a place.
std::size_t steps_to(PlaceId place, const std::vector<PlaceId>& before) {
    if (place >= before.size() || before[place] == no_place) {
        return no_way;
    }
    std::size_t steps = 0;
    for (; before[place] != place; place = before[place]) {
        ++steps;
    }
    return steps;
}

}  // namespace

GuardFinder::GuardFinder(const Explorer& explorer)
    : explorer_(explorer), context_(explorer.context()), links_(explorer.graph()),
      floors_(zones_of(links_, is_plain_walk)), passages_(explorer.graph().gate_passages()) {
    const std::vector<Landmark>& marks = context_.goal_tester.goal().marks;
    for (const EntityId unlocker : context_.progress.unlockers) {
        const auto mark = std::ranges::find_if(marks, [&](const Landmark& one) {
            return can_be_skipped_to(one) && one.line == context_.level.entities[unlocker].line;
        });
        marks_of_unlockers_.push_back(static_cast<std::size_t>(mark - marks.begin()));
    }
    for (const Arrivals& arrivals : explorer.arrivals()) {
        const bool matters = arrivals.quickest && !arrivals.without.empty();
        places_of_marks_.push_back(matters ? place_of(*arrivals.quickest) : no_place);
    }
}

/// Each place that can be walked to belongs to the nearer end of the passage.
std::vector<GuardFinder::Side> GuardFinder::sides_of(PlaceId from, PlaceId to) const {
    std::vector<Side> sides(links_.place_count());
    sides[from] = Side::near;
    sides[to] = Side::far;
    std::vector<PlaceId> queue{from, to};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const PlaceId place = queue[next];
        for (const ForwardLinks::Link& link : links_.from(place)) {
            if (sides[link.to] == Side::neither && floors_[link.to] == floors_[place] &&
                is_plain_walk(link)) {
                sides[link.to] = sides[place];
                queue.push_back(link.to);
            }
        }
    }
    return sides;
}

template <class IsBarred>
std::vector<PlaceId> GuardFinder::flood(PlaceId first, EntityId gate, IsBarred is_barred) const {
    const std::vector<Entity>& entities = context_.level.entities;
    const auto is_the_gate = [&](EntityId other) {
        return other == gate || (other != no_entity && entities[gate].team != 0 &&
                                 entities[other].team == entities[gate].team);
    };
    std::vector<PlaceId> before(links_.place_count(), no_place);
    before[first] = first;
    std::vector<PlaceId> queue{first};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const ForwardLinks::Link& link : links_.from(queue[next])) {
            if (before[link.to] == no_place && !is_the_gate(link.gate) && !is_barred(link.to)) {
                before[link.to] = queue[next];
                queue.push_back(link.to);
            }
        }
    }
    return before;
}

PlaceId GuardFinder::place_of(const Node& node) const {
    const NavGraph& graph = explorer_.graph();
    const PlaceId place =
        node.foothold.tick == node.ticks ? graph.find(node.foothold.place) : no_place;
    return place != no_place ? place : graph.nearest(node.player().origin);
}

void GuardFinder::look_at(const GatePassage& passage, std::set<Guard>& guards) const {
    const std::vector<EntityId>& unlockers = context_.progress.unlockers;
    const std::vector<Arrivals>& arrivals = explorer_.arrivals();
    const auto opens_it = [&](EntityId unlocker) {
        return context_.logic.is_upstream(unlocker, passage.gate);
    };
    if (std::ranges::none_of(unlockers, opens_it)) {
        return;
    }
    constexpr PlaceId start = 0;
    const PlaceId from = explorer_.graph().find(passage.from);
    const PlaceId to = explorer_.graph().find(passage.to);
    const std::vector<Side> sides = sides_of(from, to);
    const std::vector<PlaceId> before =
        flood(start, passage.gate, [&](PlaceId place) { return sides[place] == Side::far; });
    if (sides[start] == Side::far || before[from] == no_place) {
        return;
    }
    std::vector<bool> is_behind(links_.place_count());  // By zone.
    for (PlaceId place = from; !is_behind[floors_[start]]; place = before[place]) {
        is_behind[floors_[place]] = true;
    }
    const std::vector<PlaceId> beyond = flood(to, passage.gate, [&](PlaceId place) {
        return sides[place] != Side::far && is_behind[floors_[place]];
    });
    const std::vector<PlaceId> anywhere = flood(start, passage.gate, [](PlaceId) { return false; });
    const std::vector<Landmark>& marks = context_.goal_tester.goal().marks;
    for (std::size_t mark = 0; mark < marks.size(); ++mark) {
        // In a level that loops, a late gate leads on to the early buttons too. Those are nearer to
        // the start than to the gate.
        const std::size_t steps = steps_to(places_of_marks_[mark], beyond);
        if (steps == no_way ||
            (!is_end(marks[mark]) && steps > steps_to(places_of_marks_[mark], anywhere))) {
            continue;
        }
        const auto as_unlocker = static_cast<std::size_t>(
            std::ranges::find(marks_of_unlockers_, mark) - marks_of_unlockers_.begin());
        if (as_unlocker < unlockers.size() && opens_it(unlockers[as_unlocker])) {
            continue;
        }
        for (std::size_t unlocker = 0; unlocker < unlockers.size(); ++unlocker) {
            const std::size_t own = marks_of_unlockers_[unlocker];
            const bool comes_first =
                own == marks.size() ||
                (steps_to(places_of_marks_[own], before) != no_way &&
                 (as_unlocker == unlockers.size() || arrivals[own].without[as_unlocker]));
            if (opens_it(unlockers[unlocker]) && comes_first) {
                guards.insert({unlocker, mark});
            }
        }
    }
}

void GuardFinder::add_indirect(std::set<Guard>& guards) const {
    for (std::size_t middle = 0; middle < marks_of_unlockers_.size(); ++middle) {
        const std::vector<Guard> onward(guards.lower_bound({middle, 0}),
                                        guards.lower_bound({middle + 1, 0}));
        for (std::size_t unlocker = 0; unlocker < marks_of_unlockers_.size(); ++unlocker) {
            if (!guards.contains({unlocker, marks_of_unlockers_[middle]})) {
                continue;
            }
            for (const Guard& guard : onward) {
                if (guard.mark != marks_of_unlockers_[unlocker]) {
                    guards.insert({unlocker, guard.mark});
                }
            }
        }
    }
}

bool GuardFinder::step(std::set<Guard>& guards) {
    if (passages_.empty()) {
        add_indirect(guards);
        return false;
    }
    look_at(passages_.back(), guards);
    passages_.pop_back();
    return true;
}

}  // namespace strafelab
