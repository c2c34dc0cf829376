// Crates: boxes that fall, slide and are pushed, and never turn.

#include "collision/free_spot.hpp"
#include "collision/polyhedron.hpp"
#include "game/shared_tick.hpp"
#include "movement/games/games.hpp"

#include <algorithm>
#include <utility>

namespace strafelab {
namespace {

/// How far below a crate the ground may be.
constexpr float crate_ground_reach = 0.25F;
constexpr float fastest_fall = 4000.0F;

/// The most crates that one push moves in a row.
constexpr int longest_row = 8;

/// The highest stack that goes along with the crate at its foot.
constexpr int highest_stack = 32;

std::uint8_t bit_of(int axis) {
    return static_cast<std::uint8_t>(1U << static_cast<unsigned>(axis));
}

glm::vec3 clipped(glm::vec3 way, glm::vec3 normal) {
    // A hair more keeps clear of rounding.
    return way + normal * (std::max(0.0F, -glm::dot(way, normal)) * 1.001F);
}

/// Moves a crate as far as it can go, sliding along what it meets, and takes from its velocity what
/// led into that. On the ground it climbs a slope with no loss of headway.
glm::vec3 slid(const CollisionScene& scene, DynamicBody& body, glm::vec3 position, glm::vec3 way) {
    constexpr int most_sweeps = 4;
    for (int sweeps = 0; sweeps < most_sweeps && way != zero_vector; ++sweeps) {
        const Hit hit = scene.sweep({position, position + way, body.box});
        if (hit.all_solid) {
            break;
        }
        position = hit.end;
        way *= 1.0F - hit.fraction;
        if (body.crate.on_ground && is_floor(hit.normal)) {
            way.z += std::max(0.0F, -glm::dot(way, hit.normal)) * 1.001F / hit.normal.z;
        } else {
            const glm::vec3 wall = body.crate.on_ground ? unit(horizontal(hit.normal)) : hit.normal;
            way = wall == zero_vector ? zero_vector : clipped(way, wall);
            body.crate.velocity -= wall * std::min(0.0F, glm::dot(body.crate.velocity, wall));
        }
    }
    return position;
}

/// Puts the crate down on any floor within `depth`. Returns the floor's surface.
Surface settle(const CollisionScene& scene, DynamicBody& body, glm::vec3& position, float depth) {
    const Hit floor = scene.sweep({position, position - depth * upward, body.box});
    CrateState& crate = body.crate;
    crate.on_ground = is_floor(floor.normal);
    crate.ground = crate.on_ground ? floor.body : 0;
    if (crate.on_ground) {
        position = floor.end;
        crate.velocity.z = 0.0F;
    }
    return floor.surface;
}

/// Moves what stands on a crate along with it, as far as each can go. `was_at` is the crate's box
/// before its move.
void carry_riders(SharedTick& tick, Slot carrier, const Box& was_at, glm::vec3 way, int levels) {
    Dynamics& dynamics = tick.dynamics();
    const BodyId id = dynamics[carrier].id;
    ScratchList<Slot, 16> riders;
    dynamics.set().for_each_in(
        grown(was_at, glm::vec3{rider_reach}), layer::boxes, carrier, [&](Slot slot) {
            const DynamicBody& body = dynamics[slot];
            if (id == (body.layer == layer::crate
                           ? body.crate.ground
                           : tick.players[body.player].state.player.memory.underfoot.body)) {
                riders.add(slot);
            }
        });
    for (const Slot slot : riders) {
        const DynamicBody& body = dynamics[slot];
        const Box before = body.bounds();
        const glm::vec3 start = body.position;
        if (body.layer == layer::crate) {
            const GameScene scene = tick.scene_for(slot);
            dynamics.move(slot, Pusher{scene, 0, body.box, Margin::standard}.pushed(start, way),
                          body.box);
        } else {
            Participant& rider = tick.players[body.player];
            TickContext context = tick.context_for(rider, tick.cache);
            carry_player(context, way / tick.dt);
            follow_player(dynamics, slot, rider.state, tick.settings, false);
        }
        if (levels > 1 && body.position != start) {
            carry_riders(tick, slot, before, horizontal(body.position - start), levels - 1);
        }
    }
}

/// Moves a crate along the ground that it stands on, with its riders.
void slide_on_ground(SharedTick& tick, Slot slot, glm::vec3 way) {
    DynamicBody& body = tick.dynamics()[slot];
    const GameScene scene = tick.scene_for(slot);
    const Box before = body.bounds();
    const glm::vec3 start = body.position;
    glm::vec3 position = slid(scene, body, start, way);
    // Deep enough to follow any floor downhill.
    settle(scene, body, position, 1.1F * glm::length(way) + crate_ground_reach);
    tick.dynamics().move(slot, position, body.box);
    if (const glm::vec3 moved_by = horizontal(position - start); moved_by != zero_vector) {
        carry_riders(tick, slot, before, moved_by, highest_stack);
    }
}

/// The crate that a box would meet within `reach` along an axis; `no_slot` if it would meet
/// anything else first, or nothing.
Slot crate_ahead(const Dynamics& dynamics, const CollisionScene& scene, Sweep sweep,
                 glm::vec3 direction, float reach) {
    sweep.to = sweep.from + reach * direction;
    const Hit hit = scene.sweep(sweep);
    const Slot slot = hit.normal == -direction ? dynamics.slot_of(hit.body) : no_slot;
    return slot != no_slot && dynamics[slot].layer == layer::crate ? slot : no_slot;
}

/// Pushes a crate, and first any in a row ahead of it. It moves only once in a tick along each
/// axis, however many push it. Returns whether it is moving.
bool shove_crate(SharedTick& tick, Slot slot, glm::vec3 direction, float speed, int row) {
    Dynamics& dynamics = tick.dynamics();
    DynamicBody& body = dynamics[slot];
    const int axis = direction.x != 0.0F ? 0 : 1;
    if ((body.pushed_axes & bit_of(axis)) == 0 && body.crate.on_ground &&
        body.crate.push_speed > 0.0F) {
        body.pushed_axes |= bit_of(axis);
        dynamics.wake(slot);
        const GameScene scene = tick.scene_for(slot);
        const float stride = speed * tick.dt;
        dynamics.move(slot, kept_apart(dynamics, slot, scene, Margin::standard), body.box);
        if (const Slot next =
                crate_ahead(dynamics, scene, {body.position, {}, body.box}, direction, stride);
            next != no_slot && row > 1) {
            shove_crate(tick, next, direction, speed, row - 1);
        }
        body.crate.velocity[axis] = speed * direction[axis];
        slide_on_ground(tick, slot, stride * direction);
    }
    return glm::dot(body.crate.velocity, direction) > 0.5F * speed;
}

/// At a high tick rate, Quake's player is off the ground for a tick now and then.
bool has_footing(const TickContext& context) {
    const Player& player = context.player;
    return player.on_ground ||
           (player.velocity.z <= 0.0F &&
            is_floor(context.scene
                         .sweep({player.origin, player.origin - crate_ground_reach * upward,
                                 context.box()})
                         .normal));
}

void move_crate(SharedTick& tick, Slot slot) {
    Dynamics& dynamics = tick.dynamics();
    DynamicBody& body = dynamics[slot];
    CrateState& crate = body.crate;
    const std::uint8_t pushed_axes = std::exchange(body.pushed_axes, std::uint8_t{0});
    const GameScene scene = tick.scene_for(slot);
    const float gravity = tick.settings.air.gravity * tick.level.gravity;
    const glm::vec3 start = body.position;

    glm::vec3 position = kept_apart(dynamics, slot, scene, Margin::standard);
    Surface floor;
    if (crate.velocity.z <= 0.0F) {
        floor = settle(scene, body, position, crate_ground_reach);
    }
    if (!crate.on_ground) {
        crate.velocity.z = std::max(crate.velocity.z - gravity * tick.dt, -fastest_fall);
        glm::vec3 way = crate.velocity * tick.dt;
        for (const int axis : {0, 1}) {
            way[axis] = (pushed_axes & bit_of(axis)) != 0 ? 0.0F : way[axis];
        }
        position = slid(scene, body, position, way);
        dynamics.move(slot, position, body.box);
        // What has left the world stops there.
        crate.is_awake =
            encloses(grown({}, glm::vec3{2.0F * static_cast<float>(world_limit)}), body.bounds());
        return;
    }
    dynamics.move(slot, position, body.box);

    glm::vec3 sliding = crate.velocity;
    for (const int axis : {0, 1}) {
        sliding[axis] = (pushed_axes & bit_of(axis)) != 0 ? 0.0F : sliding[axis];
    }
    if (const float speed = glm::length(sliding); speed > 0.0F) {
        const float braking =
            floor.slick ? 0.0F : crate.friction * floor.friction * gravity * tick.dt;
        const glm::vec3 lost = speed <= braking ? sliding : sliding * (braking / speed);
        crate.velocity -= lost;
        slide_on_ground(tick, slot, (sliding - lost) * tick.dt);
    }
    // A level's own body may vanish, and a player be replaced, with no word to what stands on them.
    const Slot below = dynamics.slot_of(crate.ground);
    const bool may_lose_ground =
        below == no_slot ? tick.level.has_owner(crate.ground)
                         : (dynamics[below].layer & (layer::player | layer::ghost)) != 0;
    crate.is_awake = body.position != start || crate.velocity != zero_vector || !crate.on_ground ||
                     may_lose_ground;
}

}  // namespace

glm::vec3 push_crate(SharedTick& tick, TickContext& context, const Command& command) {
    Dynamics& dynamics = tick.dynamics();
    Player& player = context.player;
    const Axes view = yaw_axes(command.yaw);
    const glm::vec3 wish = command.forward * view.forward + command.side * view.right;
    if (wish == zero_vector || !has_footing(context)) {
        return zero_vector;
    }
    const Box box = context.box();
    const int main_axis = std::abs(wish.x) >= std::abs(wish.y) ? 0 : 1;
    for (const int axis : {main_axis, 1 - main_axis}) {
        glm::vec3 direction{0.0F};
        direction[axis] = wish[axis] < 0.0F ? -1.0F : 1.0F;
        const float top_speed = tick.settings.ground.max_speed;
        const Slot slot =
            glm::dot(unit(wish), direction) < 0.5F
                ? no_slot
                : crate_ahead(
                      dynamics, context.scene,
                      {player.origin, {}, box, Blockers::all, margin_of(tick.settings.model)},
                      direction, 2.0F * top_speed * tick.dt + 0.5F);
        if (slot == no_slot) {
            continue;
        }
        const Box crate = dynamics[slot].bounds();
        const Box own = moved(box, player.origin);
        const float speed = std::min(dynamics[slot].crate.push_speed, top_speed);
        const float gap =
            std::max(crate.min[axis] - own.max[axis], own.min[axis] - crate.max[axis]);
        // Two strides, because another player may have pushed it first. A low crate is a step.
        if (gap <= 2.0F * speed * tick.dt + 0.25F &&
            crate.max.z - own.min.z > tick.settings.ground.step_height &&
            shove_crate(tick, slot, direction, speed, longest_row)) {
            player.velocity[axis] = 0.0F;
            carry_player(context, speed * direction);
            return speed * direction;
        }
    }
    return zero_vector;
}

void move_crates(SharedTick& tick) {
    Dynamics& dynamics = tick.dynamics();
    std::vector<Slot>& awake = dynamics.awake_crates;
    // From the bottom up, so that a stack falls as one.
    std::ranges::sort(awake, {}, [&dynamics](Slot slot) {
        return std::pair{dynamics[slot].bounds().min.z, slot};
    });
    // A crate that is woken meanwhile joins the end of the list, and moves in this tick too. One
    // that goes to sleep leaves it at once, so that none is in it twice.
    for (std::size_t index = 0; index < awake.size();) {
        const Slot slot = awake[index];
        move_crate(tick, slot);
        if (dynamics[slot].crate.is_awake) {
            ++index;
        } else {
            awake.erase(awake.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }
}

}  // namespace strafelab
