#include "tools/solve/flying_path.hpp"

#include "collision/contents.hpp"

#include <algorithm>
#include <map>
#include <queue>

namespace strafelab {
namespace {

using Footing = Waypoint::Footing;

/// Thinner than a player, so that the grid finds every doorway, and too thick for a grate.
const Box probe{{-7.0F, -7.0F, -12.0F}, {7.0F, 7.0F, 12.0F}};

/// Searches a grid backward, from the point to any place that is known.
class FlightSearch {
public:
    explicit FlightSearch(const Explorer& explorer)
        : explorer_(explorer), context_(explorer.context()), level_(context_.level),
          world_(level_.still()) {}

    FlyingPath run(const Box& goal) {
        constexpr std::size_t most_cells = 200'000;
        add_free_spots_near(centre(goal), no_cell, 0.0F);
        for (const glm::vec3& way : ways) {
            if (const glm::vec3 side = centre(goal) + 0.45F * way * extent(goal);
                is_clear(side, side)) {
                add(side, no_cell, 0.0F);
            }
        }
        const bool has_room = !cells_.empty();
        while (!queue_.empty() && cells_.size() < most_cells) {
            const auto [cost, index] = queue_.top();
            queue_.pop();
            const glm::vec3 origin = cells_[index].waypoint.origin;
            if (const std::optional<glm::vec3> place = known_place_at(origin);
                place && cells_[index].waypoint.obstacle == no_entity) {
                FlyingPath flying{{{*place, Footing::floor}}};
                for (std::size_t at = index; at != no_cell; at = cells_[at].toward_point) {
                    flying.path.push_back(cells_[at].waypoint);
                }
                return flying;
            }
            expand(index, cost);
        }
        return {.is_walled_in = !has_room || queue_.empty()};
    }

private:
    static constexpr std::size_t no_cell = std::numeric_limits<std::size_t>::max();

    struct Cell {
        Waypoint waypoint;
        std::size_t toward_point = no_cell;
    };

    [[nodiscard]] bool is_clear(glm::vec3 from, glm::vec3 to, const Box& box = probe) const {
        const Hit hit = world_.sweep({from, to, box});
        return !hit.starts_solid && hit.fraction == 1.0F;
    }

    [[nodiscard]] std::optional<glm::vec3> known_place_at(glm::vec3 origin) const {
        const NavGraph& graph = explorer_.graph();
        for (const float rise : {0.0F, -place_size.z, place_size.z}) {
            const PlaceId place = graph.find(cell_of(origin + rise * upward, place_size));
            if (place != no_place && is_clear(origin, graph.places()[place].origin, {}) &&
                !is_harmful(waypoint_at(graph.places()[place].origin).footing)) {
                return graph.places()[place].origin;
            }
        }
        return std::nullopt;
    }

    static bool is_harmful(Footing footing) {
        return footing == Footing::lava || footing == Footing::slime || footing == Footing::hurt;
    }

    /// `next` is the waypoint after it.
    void add_entities(Waypoint& waypoint, glm::vec3 next) const {
        const Box passed = swept_bounds({waypoint.origin, next, probe});
        const Box here = united(passed, moved(probe, waypoint.origin - 36.0F * upward));
        level_.bodies.for_each_in(Float4{here.min}, Float4{here.max}, [&](BodyId id) {
            const Entity& entity = level_.owner_of(id);
            const Body& body = level_.bodies[id];
            const bool is_obstacle = context_.logic.is_obstacle(level_.owners[id]);
            if (body.is_zone) {
                if (entity.traits.relocates && !entity.teleport && !entity.starts_off &&
                    overlap(moved(probe, waypoint.origin), body.bounds)) {
                    waypoint.footing = Footing::hurt;
                    waypoint.hurt = level_.owners[id];
                }
                return;
            }
            const Box at_start = posed(body.bounds, body.hinge, entity.pose_at(entity.start));
            const bool is_inside = overlap(passed, at_start);
            const bool carries = waypoint.footing == Footing::air && overlap(here, body.range);
            if (is_obstacle && (is_inside || (carries && waypoint.obstacle == no_entity))) {
                waypoint.obstacle = level_.owners[id];
            } else if (carries && !is_obstacle) {
                waypoint.footing = Footing::floor;
            }
        });
    }

    [[nodiscard]] Waypoint waypoint_at(glm::vec3 origin, std::optional<glm::vec3> next = {}) const {
        Waypoint waypoint{origin};
        const Contents contents = world_.contents(origin - 20.0F * upward, Margin::standard);
        const bool harms = context_.problem.tuning.harm;
        if (harms && (contents == Contents::lava || contents == Contents::slime)) {
            waypoint.footing = contents == Contents::lava ? Footing::lava : Footing::slime;
        } else if (is_liquid(contents)) {
            waypoint.footing = Footing::water;
        } else if (const Hit below = world_.sweep({origin, origin - 40.0F * upward, probe});
                   below.fraction < 1.0F && is_floor(below.normal)) {
            waypoint.footing = Footing::floor;
        }
        add_entities(waypoint, next.value_or(origin));
        return waypoint;
    }

    void add(glm::vec3 origin, std::size_t toward_point, float cost,
             std::optional<glm::vec3> next = {}) {
        if (!encloses(grown(level_.bounds, glm::vec3{64.0F}), {origin, origin}) ||
            !seen_.insert(cell_of(origin, place_size)).second) {
            return;
        }
        const Waypoint waypoint = waypoint_at(origin, next);
        const bool is_walked = waypoint.footing <= Footing::water || waypoint.obstacle != no_entity;
        const float effort = is_walked ? 1.0F : (waypoint.footing == Footing::air ? 16.0F : 8.0F);
        queue_.emplace(cost + effort, cells_.size());
        cells_.push_back({waypoint, toward_point});
    }

    /// A button or an item may lie in a wall or a floor.
    void add_free_spots_near(glm::vec3 point, std::size_t toward_point, float cost) {
        const std::size_t before = cells_.size();
        for (const float reach : {0.0F, 16.0F, 32.0F, 48.0F}) {
            for (const glm::vec3& way : ways) {
                if (const glm::vec3 spot = point + reach * way; is_clear(spot, spot)) {
                    add(spot, toward_point, cost);
                }
            }
            if (cells_.size() > before) {
                return;
            }
        }
    }

    void expand(std::size_t index, float cost) {
        const glm::vec3 origin = cells_[index].waypoint.origin;
        for (const glm::vec3& way : ways) {
            if (const glm::vec3 next = origin + way * place_size;
                !seen_.contains(cell_of(next, place_size)) && is_clear(origin, next)) {
                add(next, index, cost, origin);
            }
        }
        const auto [first, last] = arrivals_.equal_range(cell_of(origin, arrival_size));
        for (auto arrival = first; arrival != last; ++arrival) {
            const EntityId id = arrival->second;
            const std::size_t before = cells_.size();
            add_free_spots_near(context_.progress.middle_of(id, context_.problem.start), index,
                                cost);
            if (cells_.size() > before && context_.logic.is_obstacle(id)) {
                cells_.back().waypoint.obstacle = id;
            }
        }
        arrivals_.erase(first, last);
    }

    [[nodiscard]] std::multimap<PlaceKey, EntityId> teleporters_by_destination() const {
        std::multimap<PlaceKey, EntityId> all;
        for (EntityId id = 0; id < level_.entities.size(); ++id) {
            if (const Entity& entity = level_.entities[id]; entity.teleport && entity.zone != 0) {
                all.emplace(cell_of(entity.teleport->destination.origin, arrival_size), id);
            }
        }
        return all;
    }

    static constexpr glm::vec3 arrival_size{64.0F};
    static constexpr std::array<glm::vec3, 6> ways{
        {{0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, -1}}};

    const Explorer& explorer_;
    const SearchContext& context_;
    const Level& level_;
    const World& world_;
    std::multimap<PlaceKey, EntityId> arrivals_ = teleporters_by_destination();
    std::vector<Cell> cells_;
    KeyList seen_;
    using Entry = std::pair<float, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

}  // namespace

FlyingPath flying_path_to(const Box& goal, const Explorer& explorer) {
    return FlightSearch{explorer}.run(goal);
}

}  // namespace strafelab
