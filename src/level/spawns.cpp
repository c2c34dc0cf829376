#include "base/box.hpp"
#include "base/maths.hpp"
#include "base/text.hpp"
#include "collision/brush.hpp"
#include "collision/free_spot.hpp"
#include "level/builder.hpp"
#include "level/start_scene.hpp"
#include "movement/rules/stance.hpp"

#include <strafelab/movement.hpp>

#include <algorithm>

namespace strafelab {
namespace {

constexpr std::array<std::string_view, 3> usual_spawns{
    "info_player_start", "info_player_deathmatch", "info_player_coop"};

/// Source's team games use only these. Their maps often have a stray `info_player_start` too.
constexpr std::array<std::string_view, 7> team_spawns{
    "info_player_terrorist", "info_player_counterterrorist",
    "info_player_teamspawn", "info_player_allies",
    "info_player_axis",      "info_player_combine",
    "info_player_rebel"};

/// A lower rank comes first.
std::ptrdiff_t spawn_rank(const MapEntity* map_entity, Dialect dialect) {
    if (dialect == Dialect::source && std::ranges::count(team_spawns, map_entity->classname) > 0) {
        return -1;
    }
    return std::ranges::find(usual_spawns, map_entity->classname) - usual_spawns.begin();
}

/// From a spawn point's `origin` to the player's. Half-Life's is 36 above the feet, and Source's at
/// them. The game of a .map or a mesh file is a guess, so its points are never lowered.
float spawn_lift(const Level& level) {
    const float half_life =
        level.format == "map" || level.mesh_scale ? 1.0F : origin_height - 36.0F + 1.0F;
    const std::array by_dialect{1.0F, 10.0F, 9.0F, half_life, origin_height + 1.0F};
    return by_dialect[static_cast<std::size_t>(level.dialect)];
}

/// Of spawn points in solid, only this many are moved out, because each takes a search.
constexpr int most_searches = 64;

class SpawnTester {
public:
    explicit SpawnTester(const Level& level)
        : level_(level), cache_(level.bodies), scene_(level, cache_) {}

    /// The point itself if it is free. Otherwise one straight above, which is what mappers mean, or
    /// else the nearest.
    [[nodiscard]] std::optional<glm::vec3> freed(glm::vec3 origin) {
        if (is_clear(scene_, origin, box_)) {
            return origin;
        }
        if (++searches_ > most_searches) {
            return std::nullopt;
        }
        for (int lift = 1; lift <= 48; ++lift) {
            const glm::vec3 lifted = origin + static_cast<float>(lift) * upward;
            if (is_clear(scene_, lifted, box_)) {
                return lifted;
            }
        }
        return nearest_free_spot(scene_, origin, box_, 512.0F);
    }

    [[nodiscard]] std::string why_not_freed() const {
        return searches_ > most_searches
                   ? "in solid: only the first " + std::to_string(most_searches) + " are moved out"
                   : "deep in solid";
    }

    [[nodiscard]] Hit drop(glm::vec3 origin) const {
        return scene_.sweep(
            {origin, {origin.x, origin.y, std::min(origin.z, level_.bounds.min.z) - 1.0F}, box_});
    }

    /// Rates the start that dropping from a point gives, or returns zero if there is none. A dry
    /// spot with a roof rates highest, because any other may be on top of the level's shell.
    [[nodiscard]] int rate(glm::vec3 point, glm::vec3& origin) const {
        const Hit floor = drop(point);
        origin = floor.end + upward;
        if (floor.starts_solid || !is_floor(floor.normal) || !is_clear(scene_, origin, box_)) {
            return 0;
        }
        const bool roofed =
            scene_.sweep({origin, {origin.x, origin.y, level_.bounds.max.z}, {}}).fraction < 1.0F;
        const bool dry = scene_.contents(origin - 20.0F * upward, Margin::quake) == Contents::empty;
        return 1 + (roofed ? 1 : 0) + (dry ? 2 : 0) + (floor.contents == Contents::solid ? 4 : 0);
    }

private:
    const Level& level_;
    SceneCache cache_;
    StartScene scene_;
    Box box_ = player_box({}, false);
    int searches_ = 0;
};

/// The nearest of the four axes.
float yaw_toward(glm::vec3 way) {
    if (std::abs(way.y) > std::abs(way.x)) {
        return way.y > 0.0F ? 90.0F : 270.0F;
    }
    return way.x < 0.0F ? 180.0F : 0.0F;
}

/// The best place above the middle of one of the broadest brushes.
glm::vec3 find_a_start(const SpawnTester& tester, const Level& level, std::vector<Brush> brushes) {
    constexpr std::size_t most_tried = 2048;
    const auto area = [](const Brush& brush) {
        return extent(bounds_of(brush)).x * extent(bounds_of(brush)).y;
    };
    std::stable_sort(brushes.begin(), brushes.end(),
                     [&area](const Brush& a, const Brush& b) { return area(a) > area(b); });
    const glm::vec3 middle = centre(level.bounds);
    glm::vec3 best{middle.x, middle.y, level.bounds.max.z + origin_height + 1.0F};
    int best_rating = 0;
    for (std::size_t i = 0; i < std::min(brushes.size(), most_tried); ++i) {
        const Box& bounds = bounds_of(brushes[i]);
        for (const glm::vec3 at : {glm::vec3{0.5F, 0.5F, 1},
                                   {0.25F, 0.25F, 1},
                                   {0.75F, 0.25F, 1},
                                   {0.25F, 0.75F, 1},
                                   {0.75F, 0.75F, 1}}) {
            glm::vec3 origin{0.0F};
            const int rating = tester.rate(
                bounds.min + extent(bounds) * at + (origin_height + 1.0F) * upward, origin);
            if (rating > best_rating) {
                best_rating = rating;
                best = origin;
            }
        }
    }
    return best;
}

}  // namespace

bool is_spawn(const MapEntity& map_entity) {
    return is_spawn_class(map_entity.classname) && !map_entity.model;
}

void add_spawns(LevelBuilder& builder) {
    Level& level = builder.level();
    const MapEntities& map_entities = builder.map_entities();
    std::vector<const MapEntity*> points = map_entities.in_play();
    std::erase_if(points, [](const MapEntity* map_entity) { return !is_spawn(*map_entity); });
    // In Quake II a named start is where a player arrives from another level.
    const bool names_come_later = level.dialect == Dialect::quake2;
    const auto rank = [&](const MapEntity* point) {
        return std::pair{spawn_rank(point, level.dialect),
                         names_come_later && !point->text("targetname").empty()};
    };
    std::stable_sort(points.begin(), points.end(),
                     [&rank](const MapEntity* a, const MapEntity* b) { return rank(a) < rank(b); });

    const glm::vec3 lift = spawn_lift(level) * upward;
    SpawnTester tester{level};
    for (const MapEntity* point : points) {
        const EntityKeys keys = map_entities.keys_of(*point);
        const std::optional<glm::vec3> origin = tester.freed(keys.origin() + lift);
        if (origin && tester.drop(*origin).fraction < 1.0F) {
            level.spawns.push_back(
                {{*origin, keys.angles().y},
                 keys.in(Dialect::quake3) ? builder.entity_of(point) : no_entity});
        } else {
            keys.warn(origin ? "skipped a spawn point with no ground below it"
                             : "skipped a spawn point " + tester.why_not_freed());
        }
    }
    if (level.spawns.empty()) {
        const glm::vec3 origin = find_a_start(tester, level, builder.static_brushes());
        level.spawns.push_back({{origin, yaw_toward(centre(level.bounds) - origin)}});
    }
}

}  // namespace strafelab
