#include "run/demos/follower.hpp"

#include "collision/free_spot.hpp"
#include "movement/games/games.hpp"
#include "movement/rules/stance.hpp"

#include <algorithm>
#include <cmath>

namespace strafelab {
namespace {

constexpr float close_distance = 0.25F;
constexpr float close_speed = 1.0F;

Box box_around(glm::vec3 stored, const Precision& precision) {
    if (precision.rounding != Precision::Rounding::toward_zero) {
        const bool is_nearest = precision.rounding == Precision::Rounding::nearest;
        return grown({stored, stored},
                     glm::vec3{is_nearest ? precision.step / 2.0F : precision.step});
    }
    return {stored - precision.step * glm::vec3{glm::lessThanEqual(stored, zero_vector)},
            stored + precision.step * glm::vec3{glm::greaterThanEqual(stored, zero_vector)}};
}

/// On the axis where it is greatest.
float distance_outside(const Box& box, glm::vec3 point) {
    const glm::vec3 outside = glm::max(box.min - point, point - box.max);
    return std::max({outside.x, outside.y, outside.z, 0.0F});
}

}  // namespace

float sent_angle(float degrees) {
    constexpr float step = 360.0F / 65536.0F;
    return shortest_turn(0.0F, std::round(degrees / step) * step);
}

StateBox::StateBox(const DemoFrame& frame, const DemoPart& part)
    : origins(box_around(frame.origin, part.origin_precision)),
      velocities(box_around(frame.velocity, part.velocity_precision)) {}

float StateBox::error_of(const Player& player) const {
    return std::max(distance_outside(origins, player.origin) / close_distance,
                    distance_outside(velocities, player.velocity) / close_speed);
}

Fit StateBox::fit_of(const Player& player) const {
    const float error = error_of(player);
    return error == 0.0F ? Fit::exact : (error <= 1.0F ? Fit::close : Fit::off);
}

Terrain::Terrain(const Level* level)
    : level_(level),
      floor_({Brush::box({{-131000.0F, -131000.0F, -64.0F}, {131000.0F, 131000.0F, 0.0F}})}) {}

std::vector<Ground> Terrain::grounds_for(const DemoFrame& from, const DemoFrame& to) const {
    if (level_ != nullptr) {
        return {{&level_->still()}};
    }
    // Floors are at whole heights, and each game keeps the player a little above them.
    constexpr float most_gap = 0.125F;
    const float lowest_feet = std::min(from.origin.z, to.origin.z) - origin_height;
    std::vector<Ground> grounds;
    for (const DemoFrame* frame : {&to, &from}) {
        const float feet = frame->origin.z - origin_height;
        const Ground floor{&floor_, std::floor(feet + most_gap)};
        const bool stands =
            frame->on_ground.value_or(frame->velocity.z <= 0.0F && feet - floor.height <= most_gap);
        if (stands && floor.height <= lowest_feet + most_gap &&
            std::ranges::count(grounds, floor) == 0) {
            grounds.push_back(floor);
        }
    }
    if (!from.on_ground.value_or(false) || !to.on_ground.value_or(false) || grounds.empty()) {
        grounds.push_back({&air_});
    }
    return grounds;
}

Disturbance Terrain::disturbance_at(glm::vec3 origin) const {
    Disturbance found = Disturbance::none;
    const Box near = moved({{-24.0F, -24.0F, -32.0F}, {24.0F, 24.0F, 56.0F}}, origin);
    if (level_ != nullptr) {
        level_->bodies.for_each_in(Float4{near.min}, Float4{near.max}, [&](BodyId body) {
            const Entity& entity = level_->owner_of(body);
            found = std::max(found, !level_->bodies[body].is_zone ? Disturbance::mover
                                    : entity.teleport             ? Disturbance::teleport
                                    : entity.traits.moves_player  ? Disturbance::pad
                                                                  : Disturbance::none);
        });
    }
    return found;
}

void Follower::use_cvars_of(const DemoFrame& frame) {
    const Settings& own = part.tuning.settings;
    const bool has_own_gravity = frame.gravity > 0.0F && wanted_.air.gravity == own.air.gravity;
    const bool has_own_speed =
        frame.max_speed > 0.0F && wanted_.ground.max_speed == own.ground.max_speed;
    settings.air.gravity = has_own_gravity ? std::min(frame.gravity, 1e4F) : wanted_.air.gravity;
    settings.ground.max_speed = has_own_speed ? frame.max_speed : wanted_.ground.max_speed;
}

glm::vec3 Follower::free_spot_in(const Box& origins, glm::vec3 wanted, bool crouched,
                                 const Ground& ground) const {
    const Box box = player_box(settings, crouched);
    const auto is_free = [&](glm::vec3 spot) {
        return !is_in_solid(*ground.world, spot - ground.height * upward, box,
                            margin_of(settings.model));
    };
    if (origins.min == origins.max || is_free(wanted)) {
        return wanted;
    }
    for (const float share : {0.0F, 0.5F, 1.0F}) {
        for (unsigned corner = 0; corner < 8; ++corner) {
            if (const glm::vec3 spot =
                    glm::mix(centre(origins), corner_of(origins, 7 - corner), share);
                is_free(spot)) {
                return spot;
            }
        }
    }
    return wanted;
}

Player Follower::player_at(const DemoFrame& frame, const Ground& ground) const {
    const StateBox box{frame, part};
    Player player{free_spot_in(box.origins, centre(box.origins), frame.crouched, ground),
                  centre(box.velocities), frame.on_ground.value_or(false), frame.crouched};
    // As if it had played before, so that nothing is done to make room for it.
    detail::MoveMemory& memory = player.memory;
    memory.model = settings.model;
    memory.stuck = detail::StuckState::free;
    memory.box_width = settings.body.width;
    memory.box_height = height_of(settings.body, frame.crouched);
    memory.game = row_of(settings.model).fresh_memory(player);
    return player;
}

void Follower::correct(Player& player, const DemoFrame& frame, const Ground& ground) const {
    const StateBox box{frame, part};
    const bool is_origin_near = distance_outside(box.origins, player.origin) <= close_distance;
    const bool is_velocity_near = distance_outside(box.velocities, player.velocity) <= close_speed;
    if (row_of(settings.model).has(rule::crouching) && player.crouched != frame.crouched) {
        const detail::MoveMemory before = player.memory;
        player = player_at(frame, ground);
        player.memory.jump_armed = before.jump_armed;
        player.memory.fatigue = before.fatigue;
        return;
    }
    // An axis that is right keeps our digits, which are finer than the file's.
    for (int axis = 0; axis < 3; ++axis) {
        const auto corrected = [axis](glm::vec3 value, const Box& range, bool is_near) {
            const float nearest = std::clamp(value[axis], range.min[axis], range.max[axis]);
            return is_near || nearest == value[axis] ? nearest : centre(range)[axis];
        };
        player.origin[axis] = corrected(player.origin, box.origins, is_origin_near);
        player.velocity[axis] = corrected(player.velocity, box.velocities, is_velocity_near);
    }
    player.origin = free_spot_in(box.origins, player.origin, player.crouched, ground);
    player.on_ground = frame.on_ground.value_or(player.on_ground);
}

void Follower::count(const DemoFrame& from, const DemoFrame& to, Fit fit) {
    if (!is_moving(from, to) || std::max(from.disturbance, to.disturbance) == Disturbance::dead) {
        return;
    }
    ++report.steps;
    report.exact += fit == Fit::exact ? 1 : 0;
    report.close += fit != Fit::off ? 1 : 0;
    if (fit == Fit::off) {
        const Disturbance cause =
            std::max({from.disturbance, to.disturbance, terrain.disturbance_at(to.origin)});
        ++report.others[cause == Disturbance::none && !terrain.has_map()
                            ? step_causes.size() - 1
                            : static_cast<std::size_t>(cause)];
    }
}

FollowReport follow_demo(const DemoPart& part, DemoFormat format, const Settings& settings,
                         const Level* level) {
    if (!part.why_no_proof.empty()) {
        return {.why_no_proof = part.why_no_proof};
    }
    const auto is_playing = [](const DemoFrame& frame) {
        return frame.disturbance != Disturbance::dead && horizontal(frame.velocity) != zero_vector;
    };
    if (std::ranges::none_of(part.frames, is_playing)) {
        return {.why_no_proof = "no player walks in it; it may show only a camera"};
    }
    Follower follower{part, settings, level};
    if (format == DemoFormat::quake) {
        follow_quake(follower);
    } else if (format == DemoFormat::quake3) {
        follow_quake3(follower);
    } else {
        follow_commands(follower, part.frames);
    }
    return follower.report;
}

}  // namespace strafelab
