#include "tools/solve/subgoal.hpp"

#include "base/hash.hpp"

#include <algorithm>

namespace strafelab {
namespace {

std::uint64_t stop_key(std::uint64_t what, std::uint64_t more) {
    Hasher hasher;
    hasher.add(what);
    hasher.add(more);
    return hasher.value();
}

}  // namespace

std::vector<SubgoalPlanner::Stop>
SubgoalPlanner::stops_for(const GameState& state, std::span<const glm::vec3> goals) const {
    const Progress& progress = context_.progress;
    std::vector<Stop> stops;
    for (const EntityId id : progress.causes) {
        if (id != banned_ && !progress.is_triggered(id, state)) {
            stops.push_back({stop_key(id, 0), progress.middle_of(id, state), id});
        }
    }
    // An obstacle is worth another visit whenever something about it has changed.
    for (const EntityId id : context_.logic.obstacles()) {
        const std::uint64_t setup = context_.logic.setup_of(id, state);
        if (setup != context_.logic.setup_of(id, context_.problem.start)) {
            stops.push_back({stop_key(id, setup), progress.middle_of(id, context_.problem.start)});
        }
    }
    for (const glm::vec3& goal : goals) {
        stops.push_back({stop_key(cell_of(goal, place_size), 1), goal});
    }
    return stops;
}

void SubgoalPlanner::set_out(const NodePtr& from, const Stop& stop) {
    constexpr float farthest_from_a_place = 384.0F;
    constexpr float jump_toll = 200.0F;
    subgoal_.reset();
    // A cause that has been triggered before is triggered from the same place again.
    const StateArchive::Entry* const before =
        stop.cause == no_entity
            ? nullptr
            : archive_.find(StateArchive::key_for(StateArchive::CellKind::event, stop.cause));
    const bool is_known = before != nullptr && (context_.level.entities[stop.cause].is_shootable ||
                                                glm::distance(before->node->player().origin,
                                                              stop.point) < farthest_from_a_place);
    const PlaceId end =
        is_known ? graph_.find(before->node->foothold.place) : graph_.nearest(stop.point);
    const PlaceId here = graph_.find(from->foothold.place);
    if (end == no_place || here == no_place ||
        (!is_known &&
         glm::distance(graph_.places()[end].origin, stop.point) > farthest_from_a_place)) {
        return;
    }
    DistanceField field{
        graph_, end, {changed_entities(state_, context_.problem.start), 0.0F, jump_toll, here}};
    rounds_to_wait_ += static_cast<int>(graph_.places().size() / 8192);
    if (const float distance = field.distance(here); distance < DistanceField::far) {
        subgoal_ = {from, std::move(field), distance, stop.point, stop.cause};
    }
}

const Subgoal*
SubgoalPlanner::subgoal_for_round(Random& random,
                                  const std::function<std::vector<glm::vec3>()>& goals) {
    constexpr int most_stalls = 3;
    constexpr int most_plans = 8;
    if (subgoal_ && ++subgoal_->stalls > most_stalls) {
        subgoal_.reset();
    }
    if (archive_.most_progress() > progress_) {
        progress_ = archive_.most_progress();
        rounds_to_wait_ = 0;
        for (auto tries = tries_.begin(); tries != tries_.end(); ++tries) {
            tries.value() = std::min(tries.value(), 1);
        }
    }
    if (subgoal_ || archive_.empty() || --rounds_to_wait_ > 0) {
        return subgoal_ ? &*subgoal_ : nullptr;
    }
    rounds_to_wait_ = 0;
    const NodePtr from = archive_.pick_leader(random);
    from->state.restore(state_, context_.problem.start);
    const std::vector<Stop> stops = stops_for(state_, goals());
    for (int plan = 0; plan < most_plans && !stops.empty() && !subgoal_ && rounds_to_wait_ == 0;
         ++plan) {
        const Stop& stop = *std::ranges::min_element(stops, {}, [&](const Stop& one) {
            return std::pair{tries_[one.key], glm::distance(one.point, from->player().origin)};
        });
        const int tries = tries_[stop.key]++;
        set_out(from, stop);
        rounds_to_wait_ += subgoal_ ? std::min(tries * tries, 32) : 0;
    }
    rounds_to_wait_ = std::max(rounds_to_wait_, subgoal_ ? 0 : 4);
    return subgoal_ ? &*subgoal_ : nullptr;
}

void SubgoalPlanner::consider(const NodePtr& node, float distance) {
    if (subgoal_ && distance < subgoal_->distance) {
        subgoal_->lead = node;
        subgoal_->distance = distance;
        subgoal_->stalls = 0;
    }
}

void SubgoalPlanner::finish(const NodePtr& node, Random& random) {
    if (!subgoal_) {
        return;
    }
    const EntityId cause = subgoal_->cause;
    subgoal_.reset();
    // What it has opened may not stay open, so go there at once.
    std::vector<EntityId> opened;
    std::ranges::copy_if(context_.logic.obstacles(), std::back_inserter(opened), [&](EntityId id) {
        return context_.logic.is_upstream(cause, id) &&
               !context_.level.entities[id].traits.fires_once;
    });
    if (!opened.empty()) {
        node->state.restore(state_, context_.problem.start);
        set_out(node, {.point = context_.progress.middle_of(opened[random.below(opened.size())],
                                                            context_.problem.start)});
    }
}

}  // namespace strafelab
