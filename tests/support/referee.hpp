#pragma once

// Judges a run file by the skills of docs/routes.md. It shares nothing with the search.

#include "base/maths.hpp"
#include "run/playback.hpp"
#include "tools/measure/measure.hpp"

#include <algorithm>
#include <string>

namespace strafelab::test {

struct Verdict {
    std::string fault;  ///< Empty if the run keeps to the skill.
    GameState end;
    double seconds = 0.0;
};

inline bool opens_fairly(const Run& run) {
    using Kind = Directive::Kind;
    return std::ranges::all_of(run.directives, [](const Directive& line) {
        return line.row == 0 &&
               (line.kind == Kind::preset || line.kind == Kind::set || line.kind == Kind::start);
    });
}

/// Whether a blast changes the player's velocity in the next tick.
inline bool is_pushed_next(const Playback& playback, const Input& input, const Level& level) {
    GameState armed = playback.state();
    GameState unarmed = armed;
    unarmed.missiles = {};
    SceneCache cache{level.bodies};
    play_tick(armed, input, playback.tuning(), level, cache);
    play_tick(unarmed, {input.command, false}, playback.tuning(), level, cache);
    return armed.player.velocity != unarmed.player.velocity;
}

inline Verdict judge(const std::string& text, const Level& level, const std::string& skill) {
    const Run run = parse_run(text, "route.csv");
    Playback playback{run, level};
    const Settings settings = playback.tuning().settings;
    const double dt = tick_length(settings);
    const float cap = 1.02F * Measurer{settings}.measure(Figure::top_speed).value_or(0.0F);
    std::string fault = opens_fairly(run) ? "" : "a directive";
    std::pair<float, float> keys;
    double keys_held = 1.0;
    while (!playback.done() && fault.empty()) {
        const bool is_first = playback.tick() == 0;
        const Command last = playback.input().command;
        const Input input = run.rows[playback.tick()].input;
        const Command& now = input.command;
        const float speed = horizontal_length(playback.state().player.velocity);
        const auto forbid = [&](bool broken, const char* rule) { fault = broken ? rule : fault; };
        forbid(skill != "rocket" && (input.fire || !playback.state().missiles.empty()) &&
                   is_pushed_next(playback, input, level),
               "a blast");
        playback.advance();

        const bool has_keys = now.forward != 0.0F || now.side != 0.0F;
        if (has_keys && keys != std::pair{now.forward, now.side}) {
            forbid(keys_held < 0.1 - 1e-6, "keys too soon");
            keys = {now.forward, now.side};
            keys_held = 0.0;
        }
        keys_held += has_keys ? dt : 0.0;
        forbid(now.forward != glm::sign(now.forward) || now.side != glm::sign(now.side) ||
                   now.sprint,
               "no plain key");
        const double turn =
            std::max(std::abs(std::remainder(double{now.yaw} - double{last.yaw}, 360.0)),
                     std::abs(double{now.pitch} - double{last.pitch}));
        forbid(!is_first && turn > 360.0 * dt + 0.01, "a turn too quick");
        forbid(skill == "walk" && now.jump, "a jump");
        forbid((skill == "walk" || skill == "jump") && has_keys &&
                   horizontal_length(playback.state().player.velocity) >
                       std::max(speed, cap) + 0.01F,
               "too fast");
    }
    return {fault, playback.state(), dt * static_cast<double>(playback.tick())};
}

}  // namespace strafelab::test
