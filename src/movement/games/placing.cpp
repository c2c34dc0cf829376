// Spawning, teleporting and launching: what the user's game does to a player between ticks.

#include "collision/free_spot.hpp"
#include "movement/games/games.hpp"
#include "movement/games/step.hpp"
#include "movement/rules/ladder.hpp"
#include "movement/rules/steering.hpp"

namespace strafelab {
namespace {

/// The search for a free spot is coarse, so sweep back from `spot` toward `origin` as far as every
/// game's margin allows.
glm::vec3 swept_back(const Collider& collider, glm::vec3 spot, glm::vec3 origin, const Box& box) {
    const Hit back = collider.sweep({spot, origin, box, Blockers::all, Margin::quake3});
    return back.fraction < 1.0F ? back.end : spot;
}

/// Ends a water jump, and whatever else a game remembers of where the player was.
void reset_position_memory(Player& player) {
    const auto forget = [&player]<class Memory>(Memory& memory) {
        if constexpr (requires { memory.timers; }) {
            memory.timers = {};
        } else {
            memory.water_jump = {};
        }
        if constexpr (requires { memory.landing; }) {
            memory.landing = 0;
        }
        if constexpr (requires { memory.cradled; }) {
            memory.cradled = false;
        }
        if constexpr (requires { memory.last_free; }) {
            memory.last_free = player.origin;
        }
        if constexpr (requires { memory.knows_ground; }) {
            memory.knows_ground = false;
        }
    };
    std::visit(forget, player.memory.game);
    player.memory.coyote = 0.0F;
    player.memory.wall_ticks = 0;
}

}  // namespace

Player player_at(glm::vec3 origin, const Settings& settings, const Collider& collider) {
    const GameRow& row = row_of(settings.model);
    const Box box = player_box(settings, false);
    if (is_in_solid(collider, origin, box, row.margin)) {
        const glm::vec3 spot =
            nearest_free_spot(collider, origin, box, long_reach).value_or(origin);
        origin = swept_back(collider, spot, origin, box);
    }
    if (row.starts_on_floor) {
        const Hit floor =
            collider.sweep({origin, origin - 2.0F * upward, box, Blockers::all, row.margin});
        origin = is_floor(floor.normal) ? floor.end : origin;
    }
    return {.origin = origin};
}

bool teleport(Player& player, glm::vec3 origin, const Settings& settings, const Collider& collider,
              float reach) {
    const GameRow& row = row_of(settings.model);
    const Box box = player_box(settings, player.crouched);
    if (!std::isfinite(origin.x + origin.y + origin.z)) {
        return false;
    }
    origin = row.on_grid ? on_grid(origin, eighth) : origin;
    if (is_in_solid(collider, origin, box, row.margin)) {
        const std::optional<glm::vec3> spot =
            nearest_free_spot(collider, origin, box, std::min(reach, long_reach));
        if (!spot) {
            return false;
        }
        origin = row.on_grid ? *spot : swept_back(collider, *spot, origin, box);
    }

    // From floor to floor there is no fall, and so no landing.
    // Source's players may stand some way above the floor.
    const float floor_reach = row.margin == Margin::source ? row.ground_reach : 0.25F;
    const Hit floor =
        collider.sweep({origin, origin - floor_reach * upward, box, Blockers::all, row.margin});
    detail::MoveMemory& memory = player.memory;
    player.origin = origin;
    player.on_ground = player.on_ground && is_floor(floor.normal);
    memory.floor = player.on_ground ? floor.normal : zero_vector;
    memory.underfoot = player.on_ground ? detail::GroundInfo{floor.body, floor.surface.slick,
                                                             floor.surface.friction}
                                        : detail::GroundInfo{};
    memory.ladder = {};
    memory.stuck = detail::StuckState::free;
    reset_position_memory(player);
    return true;
}

void start_knockback_timer(Player& player, int milliseconds) {
    const auto start = [&](detail::Quake3Memory& timers) {
        if (!timer_runs(timers)) {
            timers.landing = milliseconds;
            player.memory.knocked = true;
        }
    };
    std::visit(
        [&]<class Memory>([[maybe_unused]] Memory& memory) {
            if constexpr (requires { memory.timers; }) {
                start(memory.timers);
            } else if constexpr (std::is_same_v<Memory, detail::Quake3Memory>) {
                start(memory);
            }
        },
        player.memory.game);
}

void launch(Player& player, glm::vec3 velocity) {
    detail::MoveMemory& memory = player.memory;
    player.velocity = velocity;
    memory.launched = true;
    if (velocity.z > 0.0F) {
        // What was underfoot stays known for this tick, so that a mover's velocity is kept.
        player.on_ground = false;
        memory.floor = zero_vector;
    }
    if (memory.ladder.held != zero_vector) {
        memory.ladder = {.left = memory.ladder.held, .rest = ladder_rest};
    }
    reset_position_memory(player);
}

}  // namespace strafelab
