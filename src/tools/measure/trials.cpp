#include "tools/measure/trials.hpp"

#include "base/maths.hpp"
#include "movement/games/games.hpp"
#include "movement/rules/stance.hpp"

#include <algorithm>

namespace strafelab {
namespace {

constexpr float home = -2048.0F;

/// Obstacles are built up to this distance. A jump that goes farther is not measured.
constexpr float longest_course = 30000.0F;

const Command run_forward{.forward = 1.0F};

Brush slab(float from, float to, float top) {
    return Brush::box({{from, -400.0F, -64.0F}, {to, 400.0F, top}});
}

const World& endless_floor() {
    static const World floor{{slab(-longest_course, longest_course, 0.0F)}};
    return floor;
}

/// A player on an endless floor, who is moved back by whole units so as to stay at negative x.
class Treadmill {
public:
    Treadmill(const Settings& settings, const Player& player, const World& floor = endless_floor())
        : settings_(settings), floor_(floor), player_(player) {}

    Events tick(const Command& command) {
        const float before = player_.origin.x;
        const Events events = step(player_, command, settings_, floor_, cache_);
        stride_ = player_.origin.x - before;
        distance_ += double{stride_};
        player_.origin.x -= std::floor(player_.origin.x - home);
        ++ticks_;
        return events;
    }

    [[nodiscard]] const Player& player() const { return player_; }
    [[nodiscard]] float time() const { return static_cast<float>(ticks_) * tick_length(settings_); }
    [[nodiscard]] float distance() const { return static_cast<float>(distance_); }

    [[nodiscard]] float speed() const {
        return row_of(settings_.model).brakes_after_moving ? stride_ / tick_length(settings_)
                                                           : horizontal_length(player_.velocity);
    }

private:
    const Settings& settings_;
    const World& floor_;
    Player player_;
    StepCache cache_;
    int ticks_ = 0;
    float stride_ = 0.0F;
    double distance_ = 0.0;
};

/// The largest multiple of 1/8 up to `most` that `passes`, if all smaller ones do.
template <class Test>
float largest_passing(float most, Test passes) {
    int low = 0;
    int high = static_cast<int>(most * 8.0F) + 1;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        (passes(static_cast<float>(middle) / 8.0F) ? low : high) = middle;
    }
    return static_cast<float>(low) / 8.0F;
}

/// The obstacle that a run-up meets.
struct Attempt {
    float start_x = home;
    bool jumps = false;
    float seconds = 1.0F;
    float goal_x = home;  ///< The player must end up standing past this x.
    float goal_z = 0.0F;  ///< The height of the floor there.
};

bool succeeds(const Settings& settings, Player player, const World& world, const Attempt& attempt) {
    player.origin.x = attempt.start_x;
    StepCache cache;
    bool must_jump = attempt.jumps;
    const int ticks = static_cast<int>(attempt.seconds / tick_length(settings));
    for (int tick = 0; tick < ticks; ++tick) {
        must_jump =
            !step(player, {.forward = 1.0F, .jump = must_jump}, settings, world, cache).jumped &&
            must_jump;
        const bool is_past = player.origin.x + settings.body.width / 2.0F > attempt.goal_x;
        if (player.on_ground && is_past && player.origin.z - origin_height >= attempt.goal_z) {
            return true;
        }
    }
    return false;
}

World ledge_at_home(float height) {
    return World{{slab(home - longest_course, home, 0.0F), slab(home, longest_course, height)}};
}

Sprint speed_up(Treadmill mill, const Command& command) {
    constexpr float steady_for = 0.5F;
    Sprint result{.player = mill.player(), .time = std::nullopt, .speeds = {{0.0F, 0.0F}}};
    float last_gain = 0.0F;
    // At high tick rates Quake's ground flag flickers; end on a tick that can jump.
    while ((mill.time() < last_gain + steady_for || !mill.player().on_ground) &&
           mill.time() < patience) {
        mill.tick(command);
        result.speeds.emplace_back(mill.time(), mill.speed());
        if (mill.speed() > result.top_speed * 1.000001F) {
            result.top_speed = mill.speed();
            last_gain = mill.time();
        }
    }
    result.player = mill.player();
    if (last_gain + steady_for < patience) {
        const auto is_top = [&result](glm::vec2 point) {
            return point.y >= result.top_speed * 0.9999F;
        };
        result.time = std::find_if(result.speeds.begin(), result.speeds.end(), is_top)->x;
    }
    return result;
}

}  // namespace

const World& open_floor() {
    static const World floor{{Brush::box({{-1e5F, -1e5F, -64.0F}, {1e5F, 1e5F, 0.0F}})}};
    return floor;
}

Player standing_player(const Settings& settings) {
    Treadmill mill{settings, {.origin = {home, 0.0F, origin_height + 0.125F}}};
    while (mill.time() < 0.25F || (!mill.player().on_ground && mill.time() < 1.0F)) {
        mill.tick({});
    }
    return mill.player();
}

Sprint sprint(const Settings& settings) {
    return speed_up({settings, standing_player(settings)}, run_forward);
}

float crouching_speed(const Settings& settings) {
    Treadmill mill{settings, standing_player(settings)};
    while (mill.time() < 0.5F) {
        mill.tick({.crouch = true});
    }
    return speed_up({settings, mill.player()}, {.forward = 1.0F, .crouch = true}).top_speed;
}

float speed_beside_drop(const Settings& settings) {
    const float edge = -settings.body.width / 4.0F;
    const World ledge{
        {Brush::box({{-longest_course, -400.0F, -64.0F}, {longest_course, edge, 0.0F}})}};
    return speed_up({settings, standing_player(settings), ledge}, run_forward).top_speed;
}

Stop stop(const Settings& settings, const Sprint& from) {
    constexpr float at_rest = 0.01F;
    Treadmill mill{settings, from.player};
    Stop result{std::nullopt, std::nullopt, {{0.0F, from.top_speed}}};
    while (horizontal_length(mill.player().velocity) > at_rest) {
        if (mill.time() > patience) {
            return result;
        }
        mill.tick({});
        result.speeds.emplace_back(mill.time(), mill.speed());
    }
    result.time = mill.time();
    result.distance = mill.distance();
    return result;
}

Leap leap(const Settings& settings, const Player& player) {
    Treadmill mill{settings, player};
    Command command{.forward = player.velocity.x > 0.0F ? 1.0F : 0.0F, .jump = true};
    Leap result{std::nullopt, std::nullopt, {{0.0F, 0.0F}}};
    float height = 0.0F;
    while (mill.time() < patience) {
        command.jump = !mill.tick(command).jumped && command.jump;
        result.path.emplace_back(mill.distance(), mill.player().origin.z - player.origin.z);
        height = std::max(height, result.path.back().y);
        if (mill.player().on_ground && (!command.jump || mill.time() > 0.25F)) {
            result.height = height;
            result.time = command.jump ? 0.0F : mill.time();
            break;
        }
    }
    return result;
}

std::optional<float> widest_gap(const Settings& settings, const Sprint& run_up) {
    const Leap flight = leap(settings, run_up.player);
    // Catching the far edge with a step in the air reaches farther than the horizontal flight does.
    const float most =
        2.0F * flight.path.back().x + settings.body.width + 0.5F * run_up.top_speed + 8.0F;
    if (!flight.time || most > longest_course) {
        return std::nullopt;
    }
    const float edge = home - std::ceil(most);
    return largest_passing(most, [&](float gap) {
        const World world{{slab(edge - 1024.0F, edge, 0.0F),
                           slab(edge + gap, edge + gap + most + 1024.0F, 0.0F)}};
        const float last_foothold = edge + settings.body.width / 2.0F - 0.125F;
        return succeeds(settings, run_up.player, world,
                        {last_foothold, true, *flight.time + 1.0F, edge + gap, 0.0F});
    });
}

std::optional<float> highest_step(const Settings& settings, const Sprint& run_up) {
    return largest_passing(settings.ground.step_height + 8.0F, [&](float height) {
        const float start = home - settings.body.width / 2.0F - 1.0F;
        return succeeds(settings, run_up.player, ledge_at_home(height),
                        {start, false, 1.0F, home, height});
    });
}

std::optional<float> highest_ledge(const Settings& settings, const Sprint& run_up) {
    const Leap flight = leap(settings, run_up.player);
    if (!flight.height || *flight.height > longest_course ||
        flight.path.back().x > longest_course) {
        return std::nullopt;
    }
    const auto lower = [](glm::vec2 a, glm::vec2 b) { return a.y < b.y; };
    const float to_apex = std::max_element(flight.path.begin(), flight.path.end(), lower)->x;
    return largest_passing(*flight.height + settings.ground.step_height + 8.0F, [&](float height) {
        const World world = ledge_at_home(height);
        // Take off from beside the wall, or so as to reach it around the top of the arc.
        constexpr std::array timings{0.0F, 0.9F, 0.95F, 0.98F, 1.0F, 1.02F, 1.05F};
        return std::any_of(timings.begin(), timings.end(), [&](float timing) {
            const float start = home - settings.body.width / 2.0F - 0.25F - timing * to_apex;
            return succeeds(settings, run_up.player, world,
                            {start, true, *flight.time + 0.5F, home, height});
        });
    });
}

Curve wall_curve(const Settings& settings) {
    constexpr float speed = 500.0F;
    static const World wall{{Brush::box({{2.0F * home, 0.0F, -1024.0F}, {0.0F, 64.0F, 1024.0F}})}};
    Curve curve;
    for (int degrees = 2; degrees <= 90; degrees += 2) {
        const auto yaw = static_cast<float>(degrees);
        Player player{.origin = {home, -settings.body.width / 2.0F - 0.25F, 0.0F},
                      .velocity = speed * yaw_axes(yaw).forward};
        bool hit = false;
        for (int tick = 0; tick < 64 && !hit; ++tick) {
            hit = step(player, {.forward = 1.0F, .yaw = yaw}, settings, wall).hit_wall;
        }
        curve.emplace_back(yaw, horizontal_length(player.velocity) / speed);
    }
    return curve;
}

}  // namespace strafelab
