#pragma once

#include "support/catch.hpp"
#include "support/map_text.hpp"
#include "support/referee.hpp"
#include "tools/solve/problem.hpp"
#include "tools/solve/route.hpp"

namespace strafelab::test {

/// A level and a tuning, to put questions to.
struct Asking {
    Asking(Level built, const std::string& preset, std::optional<glm::vec3> from = {})
        : level(std::make_shared<const Level>(std::move(built))), tuning(tuning_of(preset)),
          opening(opening_run("test.map", *level, tuning, from)) {}

    [[nodiscard]] Problem problem(const std::string& skill) const {
        return {level, tuning, Playback{opening, *level}.state(), skill_named(skill)};
    }

    [[nodiscard]] std::string text_of(std::span<const Input> inputs) const {
        return run_text(played_run(opening, inputs, *level));
    }

    /// Requires that the inputs keep to the skill.
    [[nodiscard]] Verdict judged(std::span<const Input> inputs, const std::string& skill) const {
        Verdict verdict = judge(text_of(inputs), *level, skill);
        CAPTURE(verdict.fault);
        REQUIRE(verdict.fault.empty());
        return verdict;
    }

    /// Searches for at most `most_ticks`, and for `shortening` more once it has a route.
    [[nodiscard]] std::optional<Verdict> route(const std::string& goal, const std::string& skill,
                                               std::uint64_t most_ticks,
                                               std::uint64_t shortening = 100'000) const {
        ThreadPool pool{1};
        RouteSearch search{problem(skill), parse_route_goal(goal, *level), pool};
        while (!search.seconds() && search.ticks_played() < most_ticks) {
            search.step();
        }
        if (!search.seconds()) {
            return std::nullopt;
        }
        for (const std::uint64_t end = search.ticks_played() + shortening;
             search.ticks_played() < end;) {
            search.step();
        }
        return judged(search.inputs(), skill);
    }

    std::shared_ptr<const Level> level;
    Tuning tuning;
    Run opening;
};

/// A closed hall from x = -512 to 1024, 256 wide, whose floor at z = 0 has a pit from x = 0.
inline std::string hall_text(float pit_width, float pit_depth, const std::string& brushes = "") {
    return entity_text("worldspawn", "",
                       box_text({-528, -144, -528}, {0, 144, 0}) +
                           box_text({pit_width, -144, -528}, {1040, 144, 0}) +
                           box_text({-16, -144, -544}, {1040, 144, -pit_depth}) +
                           box_text({-528, -144, 384}, {1040, 144, 400}) +
                           box_text({-528, -144, -528}, {1040, -128, 400}) +
                           box_text({-528, 128, -528}, {1040, 144, 400}) +
                           box_text({-528, -144, 0}, {-512, 144, 400}) +
                           box_text({1024, -144, 0}, {1040, 144, 400}) + brushes) +
           start_text("-480 0 24");
}

/// A door across that hall, which stays open once it is used.
inline std::string gate_text(const std::string& keys, float height = 384) {
    return entity_text("func_door", "'angle' '-2' 'wait' '-1' 'speed' '400' 'lip' '-8' " + keys,
                       box_text({600, -128, 0}, {616, 128, height}));
}

inline std::string button_text(const std::string& keys = "", float height = 0) {
    return entity_text("func_button", "'target' 'gate' 'angle' '180' " + keys,
                       box_text({-512, 64, height}, {-504, 112, height + 64}));
}

}  // namespace strafelab::test
