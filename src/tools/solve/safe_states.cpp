#include "tools/solve/safe_states.hpp"

#include <algorithm>
#include <map>

namespace strafelab {

void SafeStates::refresh() {
    const ForwardLinks links{graph_};
    const auto is_free = [](const ForwardLinks::Link& link) { return !link.is_conditional; };
    zones_ = zones_of(links, is_free);
    const std::size_t count = zones_.empty() ? 0 : std::ranges::max(zones_) + 1;
    zones_before_.assign(count, {});
    for (PlaceId place = 0; place < zones_.size(); ++place) {
        for (const ForwardLinks::Link& link : links.from(place)) {
            if (is_free(link) && zones_[link.to] != zones_[place]) {
                zones_before_[zones_[link.to]].push_back(zones_[place]);
            }
        }
    }
    for (std::vector<ZoneId>& before : zones_before_) {
        std::ranges::sort(before);
        before.erase(std::unique(before.begin(), before.end()), before.end());
    }
    points_ahead_.assign(count, {});
    for (std::size_t point = 0; point < points_.size(); ++point) {
        spread(point);
    }
}

std::optional<ZoneId> SafeStates::zone_of(PlaceKey place) const {
    const PlaceId id = graph_.find(place);
    return id < zones_.size() ? std::optional{zones_[id]} : std::nullopt;
}

void SafeStates::spread(std::size_t point) {
    std::vector<ZoneId> stack;
    const auto reach = [&](ZoneId zone) {
        if (points_ahead_[zone].empty() || points_ahead_[zone].back() != point) {
            points_ahead_[zone].push_back(static_cast<std::uint32_t>(point));
            stack.push_back(zone);
        }
    };
    if (const std::optional<ZoneId> zone = zone_of(points_[point].place)) {
        reach(*zone);
    }
    while (!stack.empty()) {
        const ZoneId zone = stack.back();
        stack.pop_back();
        std::ranges::for_each(zones_before_[zone], reach);
    }
}

void SafeStates::add(Point point) {
    points_.push_back(std::move(point));
    spread(points_.size() - 1);
}

void SafeStates::add_route(const Node& first, const Node& last,
                           const std::vector<Need>& needs_at_end) {
    /// A point, with the state there, and the obstacles that the route meets before the next.
    struct Stretch {
        NodePtr node;
        std::vector<Need> met{};
    };
    const MapLogic& logic = context_.logic;
    Bot& bot = *context_.bots.front();
    bot.resume(first);
    Discoveries unused;
    Tracker tracker{context_.level, logic, graph_, bot, unused};
    std::vector<Stretch> stretches{{std::make_shared<const Node>(first)}};
    std::optional<ZoneId> zone = zone_of(first.foothold.place);
    bool has_news = false;
    replay(first, last, bot, [&] {
        const bool is_at_place = tracker.follow();
        for (const EntityId id : tracker.obstacles_here()) {
            const std::optional<std::uint64_t> now =
                MapLogic::is_busy(id, bot.state())
                    ? std::nullopt
                    : std::optional{logic.lasting_state(id, bot.state())};
            std::vector<Need>& met = stretches.back().met;
            if (met.empty() || met.back().obstacle != id || met.back().met != now) {
                met.push_back({id, 0, now});
            }
        }
        has_news = has_news || bot.events().entities_acted || !tracker.obstacles_here().empty();
        if (is_at_place && tracker.obstacles_here().empty() &&
            (has_news || zone_of(bot.foothold.place) != zone)) {
            zone = zone_of(bot.foothold.place);
            has_news = false;
            stretches.push_back({bot.node()});
        }
    });

    // The latest points ask the least, so they go first, and make many earlier ones needless.
    std::map<EntityId, std::optional<std::uint64_t>> ahead;
    const auto add_needs = [&ahead](const std::vector<Need>& needs) {
        for (const Need& need : needs) {
            const auto [known, is_new] = ahead.try_emplace(need.obstacle, need.met);
            known->second = known->second == need.met ? need.met : std::nullopt;
        }
    };
    add_needs(needs_at_end);
    GameState state;
    for (auto stretch = stretches.rbegin(); stretch != stretches.rend(); ++stretch) {
        add_needs(stretch->met);
        stretch->node->state.restore(state, context_.problem.start);
        const PlaceKey place = stretch->node->foothold.place;
        if (zone_of(place) && find(place, state) == nullptr) {
            Point point{.place = place, .course = state.course};
            for (const auto& [obstacle, met] : ahead) {
                point.needs.push_back({obstacle, logic.setup_of(obstacle, state), met});
            }
            add(std::move(point));
        }
    }
}

bool SafeStates::meets(const Point& point, const GameState& state,
                       KeyTable<std::uint64_t>& setups) const {
    const MapLogic& logic = context_.logic;
    if (context_.races && point.course.phase == Course::Phase::running &&
        (state.course.phase != Course::Phase::running ||
         state.course.checkpoint < point.course.checkpoint)) {
        return false;
    }
    return std::ranges::all_of(point.needs, [&](const Need& need) {
        if (need.met == logic.lasting_state(need.obstacle, state) &&
            !MapLogic::is_busy(need.obstacle, state)) {
            return true;
        }
        if (!setups.contains(need.obstacle)) {
            setups[need.obstacle] = logic.setup_of(need.obstacle, state);
        }
        return setups[need.obstacle] == need.setup;
    });
}

const SafeStates::Point* SafeStates::find(PlaceKey place, const GameState& state) const {
    if (const std::optional<ZoneId> zone = zone_of(place)) {
        KeyTable<std::uint64_t> setups;
        for (const std::uint32_t point : points_ahead_[*zone]) {
            if (meets(points_[point], state, setups)) {
                return &points_[point];
            }
        }
    }
    return nullptr;
}

std::vector<glm::vec3> SafeStates::points_for(const GameState& state) const {
    constexpr std::size_t most = 32;
    std::vector<glm::vec3> origins;
    KeyTable<std::uint64_t> setups;
    for (const Point& point : points_) {
        if (const PlaceId place = graph_.find(point.place);
            origins.size() < most && place != no_place && meets(point, state, setups)) {
            origins.push_back(graph_.places()[place].origin);
        }
    }
    return origins;
}

std::vector<bool> SafeStates::places_with_a_way_out() const {
    std::vector<bool> leads_out(graph_.places().size());
    std::vector<PlaceId> stack;
    const auto reach = [&](PlaceId place) {
        if (place != no_place && !leads_out[place]) {
            leads_out[place] = true;
            stack.push_back(place);
        }
    };
    for (const Point& point : points_) {
        reach(graph_.find(point.place));
    }
    while (!stack.empty()) {
        const PlaceId place = stack.back();
        stack.pop_back();
        for (const NavGraph::Link& link : graph_.links_into(place)) {
            reach(link.from);
        }
    }
    return leads_out;
}

}  // namespace strafelab
