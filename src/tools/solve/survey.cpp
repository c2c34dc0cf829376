#include "tools/solve/survey.hpp"

#include "tools/solve/route.hpp"

#include <algorithm>
#include <numeric>

namespace strafelab {
namespace {

/// Makes the nav graph's first place the one where a player who holds no key comes down.
void add_landing_place(SearchContext& context) {
    Bot& bot = *context.bots.front();
    Discoveries discoveries;
    Tracker tracker{context.level, context.graph, bot, discoveries};
    bot.begin({.manner = MacroAction::Manner::coast});
    while (bot.tick() && !tracker.follow() && bot.seconds() < 20.0F) {
    }
    context.graph.add(discoveries);
}

}  // namespace

Survey::Survey(const Problem& problem, const RouteGoal& targets, ThreadPool& pool) {
    const auto count = static_cast<std::size_t>(problem.skill) + 1;
    for (std::size_t skill = 0; skill < count; ++skill) {
        Problem own = problem;
        own.skill = static_cast<Skill>(skill);
        // Traps are judged at the highest skill, so only that search needs the graph's links.
        const bool is_highest = own.skill == problem.skill;
        own.memory_mib = problem.memory_mib * (is_highest ? 2 : 1) / (count + 1);
        searches_.push_back(std::make_unique<SkillSearch>(std::move(own), targets, pool));
        searches_.back()->context.graph.notes_passages = is_highest;
    }
    add_landing_place(searches_.back()->context);
}

void Survey::step() {
    // A skill that has stopped finding places gets few rounds, unless it is the highest.
    for (const auto& search : searches_) {
        search->priority +=
            std::min(search->new_places + 0.15F, 1.0F) + (search == searches_.back() ? 0.6F : 0.0F);
    }
    SkillSearch& search =
        **std::ranges::max_element(searches_, {}, [](const auto& one) { return one->priority; });
    search.priority = 0.0F;
    const bool is_highest = &search == searches_.back().get();
    const std::size_t jobs = search.context.problem.jobs_in_step;
    if ((search.jobs_since_plan += jobs) >= (is_highest ? 8192U : 512U)) {
        search.jobs_since_plan = 0;
        search.favoured = is_highest ? suspects() : leads_for(search);
    }
    const std::size_t new_places = search.explorer.step(search.favoured);
    search.new_places += (static_cast<float>(new_places) - search.new_places) / 32.0F;
}

std::vector<PlaceKey> Survey::suspects() const {
    const SkillSearch& search = *searches_.back();
    std::vector<PlaceKey> keys;
    for (const PlaceId place : dead_ends()) {
        const PlaceKey key = search.context.graph.places()[place].key;
        if (search.explorer.archive().uses_at(key) < 64) {
            keys.push_back(key);
        }
    }
    return keys;
}

std::vector<PlaceKey> Survey::leads_for(SkillSearch& search) {
    constexpr std::size_t most_leads = 6;
    std::vector<std::pair<SkillSearch*, NodePtr>> ways;
    for (const auto& other : searches_) {
        for (std::size_t target = 0; target < search.explorer.arrivals().size(); ++target) {
            const NodePtr& way = other->explorer.arrivals()[target].quickest;
            if (way && !search.explorer.arrivals()[target].quickest) {
                ways.emplace_back(other.get(), way);
            }
        }
    }
    std::vector<PlaceKey> leads;
    if (!ways.empty()) {
        const auto& [guide, way] = ways[search.context.random.below(ways.size())];
        Bot& bot = *guide->context.bots.front();
        float floor = 0.0F;
        replay(*way, bot, [&] {
            const glm::vec3 origin = bot.player().origin;
            floor = bot.is_held_up() ? origin.z : floor;
            const PlaceKey below = cell_of({origin.x, origin.y, floor}, place_size);
            if (search.context.graph.find(below) != no_place &&
                (leads.empty() || leads.back() != below)) {
                leads.push_back(below);
            }
        });
    }
    return {leads.end() - static_cast<std::ptrdiff_t>(std::min(leads.size(), most_leads)),
            leads.end()};
}

std::uint64_t Survey::ticks_played() const {
    std::uint64_t ticks = 0;
    for (const auto& search : searches_) {
        ticks += search->context.ticks_played();
    }
    return ticks;
}

std::vector<SurveyTarget> Survey::targets() const {
    const SearchContext& first = searches_.front()->context;
    std::vector<SurveyTarget> targets;
    for (const Landmark& mark : first.goal_tester.goal().marks) {
        SurveyTarget target{mark};
        for (const auto& search : searches_) {
            if (const NodePtr& node = search->explorer.arrivals()[targets.size()].quickest;
                node && !target.skill) {
                target.skill = search->context.problem.skill;
                target.seconds =
                    static_cast<float>(node->ticks) * tick_length(first.problem.tuning.settings);
            }
        }
        targets.push_back(std::move(target));
    }
    return targets;
}

Skill Survey::least_skill_at(PlaceKey place) const {
    const auto search = std::ranges::find_if(
        searches_, [place](const auto& one) { return one->context.graph.find(place) != no_place; });
    return (*search)->context.problem.skill;
}

std::vector<PlaceId> Survey::dead_ends() const {
    const SkillSearch& search = *searches_.back();
    const NavGraph& graph = search.context.graph;
    if (!can_judge_traps()) {
        return {};
    }
    std::vector<PlaceId> out(graph.places().empty() ? 0 : 1, 0);  // Where the start lands.
    const std::vector<Landmark>& marks = search.context.goal_tester.goal().marks;
    for (std::size_t mark = 0; mark < marks.size(); ++mark) {
        if (const NodePtr& node = search.explorer.arrivals()[mark].quickest;
            node && marks[mark].kind == Landmark::Kind::spawn) {
            out.push_back(graph.find(node->foothold.place));
        }
    }
    for (PlaceId place = 0; place < graph.places().size(); ++place) {
        if (search.explorer.ends_from(graph.places()[place].key)) {
            out.push_back(place);
        }
    }
    std::vector<bool> leads_out(graph.places().size());
    std::erase(out, no_place);
    while (!out.empty()) {
        const PlaceId place = out.back();
        out.pop_back();
        leads_out[place] = true;
        for (const NavGraph::Link& link : graph.links_into(place)) {
            if (!leads_out[link.from]) {
                leads_out[link.from] = true;
                out.push_back(link.from);
            }
        }
    }
    std::vector<PlaceId> dead;
    for (PlaceId place = 0; place < leads_out.size(); ++place) {
        if (!leads_out[place]) {
            dead.push_back(place);
        }
    }
    return dead;
}

std::vector<std::vector<PlaceId>> Survey::trap_places() const {
    const SkillSearch& search = *searches_.back();
    const NavGraph& graph = search.context.graph;
    const std::vector<PlaceId> dead = dead_ends();

    // Dead ends with a link between them are one trap.
    std::vector<PlaceId> leader(graph.places().size(), no_place);
    const auto leader_of = [&leader](PlaceId place) {
        while (leader[place] != place) {
            place = leader[place] = leader[leader[place]];
        }
        return place;
    };
    for (const PlaceId place : dead) {
        leader[place] = place;
    }
    for (const PlaceId place : dead) {
        for (const NavGraph::Link& link : graph.links_into(place)) {
            if (leader[link.from] != no_place) {
                leader[leader_of(link.from)] = leader_of(place);
            }
        }
    }
    std::map<PlaceId, std::vector<PlaceId>> regions;
    for (const PlaceId place : dead) {
        regions[leader_of(place)].push_back(place);
    }

    // A dead end that has hardly been explored does not count as a trap yet.
    std::vector<std::vector<PlaceId>> traps;
    for (auto& [first, places] : regions) {
        std::size_t tries = 0;
        for (const PlaceId place : places) {
            tries += search.explorer.archive().uses_at(graph.places()[place].key);
        }
        if (tries >= std::max<std::size_t>(32, 3 * places.size())) {
            traps.push_back(std::move(places));
        }
    }
    return traps;
}

std::size_t Survey::places_in_doubt() const {
    std::size_t count = dead_ends().size();
    for (const std::vector<PlaceId>& region : trap_places()) {
        count -= region.size();
    }
    return count;
}

std::vector<Trap> Survey::traps() const {
    const std::vector<Place>& places = searches_.back()->context.graph.places();
    std::vector<Trap> traps;
    for (const std::vector<PlaceId>& region : trap_places()) {
        Trap trap{no_box(), places[region.front()].origin, region.size(), Skill::rocket};
        for (const PlaceId id : region) {
            trap.bounds = united(trap.bounds, {places[id].origin, places[id].origin});
            trap.skill = std::min(trap.skill, least_skill_at(places[id].key));
        }
        traps.push_back(trap);
    }
    return traps;
}

std::vector<FloorPatch> Survey::floors() const {
    KeyList in_traps;
    for (const std::vector<PlaceId>& region : trap_places()) {
        for (const PlaceId id : region) {
            in_traps.insert(searches_.back()->context.graph.places()[id].key);
        }
    }
    std::vector<FloorPatch> floors;
    for (const auto& search : searches_) {
        const Skill skill = search->context.problem.skill;
        for (const Place& place : search->context.graph.places()) {
            if (place.floor != zero_vector && least_skill_at(place.key) == skill) {
                floors.push_back({place.origin, place.floor, skill, in_traps.contains(place.key)});
            }
        }
    }
    return floors;
}

bool Survey::relies_on(EntityId tool, std::size_t target) {
    const SearchContext& first = searches_.front()->context;
    Problem without = first.problem;
    auto level = std::make_shared<Level>(first.level);
    disarm(level->entities[tool]);
    without.level = std::move(level);
    const GoalTester goal_tester{{{first.goal_tester.goal().marks[target]}},
                                 without.tuning.settings};
    std::vector<glm::vec3> path;
    return !ticks_to_goal(inputs_for(target), goal_tester, without, path);
}

std::vector<Skip> Survey::skips() {
    const SearchContext& first = searches_.front()->context;
    std::vector<Skip> skips;
    for (std::size_t target = 0; target < first.goal_tester.size(); ++target) {
        std::optional<std::uint64_t> needed;
        for (const auto& search : searches_) {
            const Arrivals& arrivals = search->explorer.arrivals()[target];
            if (!arrivals.quickest) {
                continue;
            }
            Skip skip{target, search->context.problem.skill, {}};
            const std::uint64_t spared = needed.value_or(0) & ~arrivals.simplest_used;
            for (std::size_t bit = 0; bit < first.progress.tools.size(); ++bit) {
                if ((spared >> bit & 1U) != 0 && relies_on(first.progress.tools[bit], target)) {
                    skip.without.push_back(first.progress.tools[bit]);
                }
            }
            needed = needed.value_or(arrivals.always_used) & ~spared;
            if (!skip.without.empty()) {
                skips.push_back(std::move(skip));
            }
        }
    }
    return skips;
}

std::vector<Input> Survey::inputs_for(std::size_t target) {
    SkillSearch& search = **std::ranges::find_if(searches_, [target](const auto& one) {
        return one->explorer.arrivals()[target].quickest != nullptr;
    });
    return inputs_to(*search.explorer.arrivals()[target].quickest,
                     {{search.context.goal_tester.goal().marks[target]}}, search.context);
}

std::vector<Input> Survey::inputs_for(const Skip& skip) {
    SkillSearch& search = *searches_[static_cast<std::size_t>(skip.skill)];
    return inputs_to(*search.explorer.arrivals()[skip.target].simplest,
                     {{search.context.goal_tester.goal().marks[skip.target]}}, search.context);
}

}  // namespace strafelab
