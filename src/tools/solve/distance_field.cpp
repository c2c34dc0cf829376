#include "tools/solve/distance_field.hpp"

#include <queue>
#include <utility>

namespace strafelab {

DistanceField::DistanceField(const NavGraph& graph, PlaceId end, const Rules& rules)
    : steps(graph.places().size()) {
    constexpr float way_round = 4000.0F;
    constexpr float room_to_stray = 400.0F;
    using Entry = std::pair<float, PlaceId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    if (end != no_place) {
        steps[end].distance = 0.0F;
        queue.emplace(0.0F, end);
    }
    while (!queue.empty() && queue.top().first <= distance(rules.needed_from) + room_to_stray) {
        const auto [so_far, place] = queue.top();
        queue.pop();
        if (so_far > steps[place].distance) {
            continue;
        }
        for (const NavGraph::Link& link : graph.links_into(place)) {
            const LinkInfo& means = link.means;
            const bool is_shut = means.gate < rules.is_open.size() && !rules.is_open[means.gate];
            const float through = so_far + link.length + (is_shut ? way_round : 0.0F) +
                                  (means.portal ? rules.portal_cost : 0.0F) +
                                  (means.is_walk ? 0.0F : rules.jump_toll);
            if (through < steps[link.from].distance) {
                steps[link.from] = {through, place, means.portal};
                queue.emplace(through, link.from);
            }
        }
    }
}

glm::vec3 DistanceField::aim_along(const NavGraph& graph, const Bot& bot, float ahead,
                                   glm::vec3 last_aim) const {
    constexpr int most_steps = 64;
    const glm::vec3 origin = bot.player().origin;
    PlaceId place =
        graph.find(bot.foothold.place != 0 ? bot.foothold.place : cell_of(origin, place_size));
    if (distance(place) == far) {
        const glm::vec3 velocity = horizontal(bot.player().velocity);
        return velocity == zero_vector ? last_aim : origin + ahead * unit(velocity);
    }
    // A player in the air has already passed the first few places.
    float last = glm::length(horizontal(graph.places()[place].origin - origin));
    for (int taken = 0; taken < most_steps; ++taken) {
        const Step& step = steps[place];
        if (step.next == no_place) {
            return last_aim;
        }
        if (step.portal && bot.is_held_up()) {
            return *step.portal +
                   24.0F * unit(horizontal(*step.portal - graph.places()[place].origin));
        }
        place = step.next;
        const float away = horizontal_length(graph.places()[place].origin - origin);
        if (away >= ahead && away > last) {
            break;
        }
        last = away;
    }
    return graph.places()[place].origin;
}

std::vector<bool> changed_entities(const GameState& state, const GameState& start) {
    std::vector<bool> changed(state.entities.size());
    for (EntityId id = 0; id < changed.size(); ++id) {
        const EntityState& now = state.entities[id];
        changed[id] = now != start.entities[id] || now.moving || is_used(now);
    }
    return changed;
}

}  // namespace strafelab
