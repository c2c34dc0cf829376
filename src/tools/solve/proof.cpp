#include "base/text.hpp"
#include "collision/free_spot.hpp"
#include "run/directives.hpp"
#include "run/playback.hpp"
#include "tools/solve/problem.hpp"

#include <fmt/format.h>

namespace strafelab {

Run opening_run(const std::optional<std::filesystem::path>& map, const Level& level,
                const Tuning& tuning, std::optional<glm::vec3> from) {
    Run run{.map = map};
    set_run_level(run, level);
    run.mesh_scale = level.mesh_scale.value_or(default_mesh_scale);
    set_opening_cvars(run, tuning);
    if (from) {
        const std::string place = fmt::format("{} {} {}", number_text(from->x),
                                              number_text(from->y), number_text(from->z));
        run.directives.push_back({Directive::Kind::start, place});
        const GameState state = Playback{run, level}.state();
        SceneCache cache{level.bodies};
        // The games disagree on whether a box that just touches a solid is in it, and all of them
        // free such a player. So test a slightly smaller box.
        const Box box = grown(player_box(tuning.settings, false), glm::vec3{-0.5F});
        if (is_in_solid(GameScene{level, state, cache, tuning.settings.model}, *from, box,
                        Margin::standard)) {
            throw Error(
                fmt::format("{}: a player at {} is in solid; the feet are 24 below that point",
                            one_line(level.source), place));
        }
    }
    return run;
}

Run played_run(Run opening, std::span<const Input> inputs, const Level& level) {
    for (const Input& input : inputs) {
        opening.rows.push_back({input});
    }
    simulate(opening, level);
    return opening;
}

}  // namespace strafelab
