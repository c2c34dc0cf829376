// Finds the widest gap that a skilled player can jump. Run-ups are tried on an endless floor, where
// the take-off needs no timing. Each new best is played again on a real floor that ends at its
// take-off.

#include "tools/solve/skilled_gap.hpp"

#include "base/box.hpp"
#include "base/random.hpp"
#include "game/entities/load.hpp"
#include "movement/rules/stance.hpp"
#include "tools/measure/trials.hpp"
#include "tools/solve/bot.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// At negative x, as in tools/measure/trials.hpp.
constexpr glm::vec3 run_up_start{-2048.0F, 0.0F, origin_height + 0.125F};
constexpr float endless = 1e5F;

/// Two stretches on the ground and two of hopping. The last goes on along +x.
struct RunUp {
    struct Stretch {
        float heading = 0.0F;
        float seconds = 0.3F;
        float slack = 10.0F;
        bool uses_side_key = false;
    };

    std::array<Stretch, 4> stretches{};

    void vary(Random& random, float amount) {
        for (Stretch& stretch : stretches) {
            const float share = random.odds(0.5F) ? amount : 0.0F;
            stretch.heading =
                std::clamp(stretch.heading + random.within(90.0F * share), -90.0F, 90.0F);
            stretch.seconds =
                std::clamp(stretch.seconds + random.within(0.5F * share), 0.02F, 1.5F);
            stretch.slack = std::clamp(stretch.slack + random.within(30.0F * share), 0.0F, 60.0F);
            stretch.uses_side_key = stretch.uses_side_key != random.odds(0.3F * share);
        }
        stretches.back().heading = 0.0F;
    }
};

/// The longest jump of a run-up that the floor has room for.
struct LongJump {
    float length = 0.0F;
    glm::vec2 edge{0.0F};  ///< The middle of the floor's end.
    std::vector<Command> commands;
};

Problem on_endless_floor(const Settings& settings) {
    MapData map;
    map.entities.push_back({.classname = "worldspawn", .model = 0});
    map.models.push_back(
        {{{Brush::box({{-endless, -endless, -64.0F}, {endless, endless, 0.0F}})}}});
    Problem problem{std::make_shared<const Level>(build_level(std::move(map), Purpose::simulate))};
    problem.tuning.settings = settings;
    SceneCache cache{problem.level->bodies};
    problem.start = starting_state(*problem.level, settings, cache);
    problem.start.player = player_at(run_up_start, settings, problem.level->still());
    return problem;
}

LongJump try_run_up(const RunUp& run_up, Bot& bot, float width) {
    constexpr float spare = 0.25F;
    LongJump longest;
    std::vector<Command> commands;
    Box trodden{run_up_start, run_up_start};
    std::optional<glm::vec3> take_off;
    bot.restart();
    for (std::size_t index = 0; index < run_up.stretches.size(); ++index) {
        const RunUp::Stretch& stretch = run_up.stretches[index];
        bot.begin({.aim = endless * yaw_axes(stretch.heading).forward,
                   .slack = stretch.slack,
                   .manner = stretch.uses_side_key ? MacroAction::Manner::side_key
                                                   : MacroAction::Manner::strafe,
                   .jumps = index < 2 ? MacroAction::Jumps::none : MacroAction::Jumps::on_landing});
        const int ticks =
            bot.ticks_in(index + 1 < run_up.stretches.size() ? stretch.seconds : patience);
        for (int tick = 0; tick < ticks; ++tick) {
            const glm::vec3 before = bot.player().origin;
            std::ignore = bot.tick();
            commands.push_back(bot.input().command);
            const Events& events = bot.events().moves;
            const glm::vec3 now = bot.player().origin;
            if (take_off && (bot.player().on_ground || events.jumped)) {
                const float length = now.x - take_off->x;
                if (length > longest.length && take_off->x >= trodden.max.x) {
                    longest = {
                        length, {take_off->x - width / 2.0F + spare, centre(trodden).y}, commands};
                }
                take_off.reset();
            }
            if (!take_off) {
                trodden = united(trodden, {before, before});
                take_off = events.jumped ? std::optional{before} : std::nullopt;
            }
            const glm::vec2 room =
                run_up_size + width - 4.0F * spare - glm::vec2{trodden.max - trodden.min};
            if (room.x < 0.0F || room.y < 0.0F) {
                return longest;
            }
        }
    }
    return longest;
}

/// The widest gap that was crossed and, if it took strafing, the jump that crossed it.
struct WidestFound {
    std::optional<float> gap{};
    std::optional<EdgeJump> jump{};
};

WidestFound search_gaps(const Settings& settings) {
    constexpr int climbs = 6;
    constexpr std::uint64_t ticks_for_each = 100'000;
    const std::optional<float> plain = widest_gap(settings, sprint(settings));
    if (!plain) {
        return {};
    }
    const Problem problem = on_endless_floor(settings);
    const Technique technique{settings};
    Bot bot{problem, technique};
    Random random{problem.seed};
    float widest = std::floor(*plain);
    std::optional<EdgeJump> widest_jump;
    for (int climb = 0; climb < climbs; ++climb) {
        RunUp best;
        float longest = 0.0F;
        for (bot.ticks_played = 0; bot.ticks_played < ticks_for_each;) {
            RunUp tried = best;
            tried.vary(random, bot.ticks_played < ticks_for_each / 8
                                   ? 1.0F
                                   : random.one_of({0.05F, 0.15F, 0.5F}));
            const LongJump jump = try_run_up(tried, bot, settings.body.width);
            if (jump.length > longest) {
                best = tried;
                longest = jump.length;
                const EdgeJump real{problem.start.player, jump.edge, jump.commands};
                for (const float more : {64.0F, 8.0F, 1.0F}) {
                    while (widest + more < endless / 2.0F &&
                           crosses(real, widest + more, 0.0F, settings)) {
                        widest += more;
                        widest_jump = real;
                    }
                }
            }
        }
    }
    return {std::max(widest, *plain), widest_jump};
}

}  // namespace

std::optional<float> skilled_gap(const Settings& settings) {
    return search_gaps(settings).gap;
}

std::optional<EdgeJump> skilled_jump(const Settings& settings) {
    return search_gaps(settings).jump;
}

}  // namespace strafelab
