#include "tools/solve/side_search.hpp"

#include <algorithm>

namespace strafelab {

Explorer::Task side_task(const SearchContext& context, Skill skill, NodePtr start,
                         std::uint64_t seed) {
    return {.skill = skill,
            .start = std::move(start),
            .room = {context.memory_share(3), context.memory_share(1) / 2},
            .seed = seed,
            .adds_to_graph = false};
}

void Pursuit::favour_way_to(const Node& arrival) {
    constexpr float run_up = 400.0F;
    const SearchContext& context = guide_.context();
    const NavGraph& graph = guide_.graph();
    std::vector<bool> is_open(context.level.entities.size());
    for (EntityId id = 0; id < is_open.size(); ++id) {
        is_open[id] = pursuer_.has_acted(id);
    }
    const DistanceField field{graph, graph.find(arrival.foothold.place), {std::move(is_open)}};
    std::vector<std::pair<float, PlaceKey>> known;
    for (PlaceId place = 0; place < graph.places().size(); ++place) {
        const PlaceKey key = graph.places()[place].key;
        if (field.distance(place) < DistanceField::far &&
            pursuer_.archive().find(StateArchive::key_for(StateArchive::CellKind::earliest, key)) !=
                nullptr) {
            known.emplace_back(field.distance(place), key);
        }
    }
    std::ranges::sort(known);
    favoured_.clear();
    for (const auto& [distance, key] : known) {
        if (distance < known.front().first + run_up) {
            favoured_.push_back(key);
        }
    }
}

bool Pursuit::step(Random& random) {
    constexpr std::size_t jobs_for_each = 2048;
    std::vector<std::size_t> lacking;
    for (std::size_t mark = 0; mark < guide_.arrivals().size(); ++mark) {
        if (pursuer_.lacks(mark) && guide_.arrivals()[mark].quickest) {
            lacking.push_back(mark);
        }
    }
    if (lacking.empty()) {
        return false;
    }
    if (jobs_left_ == 0) {
        favour_way_to(*guide_.arrivals()[lacking[random.below(lacking.size())]].quickest);
        jobs_left_ = jobs_for_each;
    }
    const std::size_t jobs = guide_.context().problem.jobs_in_step;
    jobs_left_ -= std::min(jobs, jobs_left_);
    pursuer_.step(jobs, favoured_);
    return true;
}

}  // namespace strafelab
