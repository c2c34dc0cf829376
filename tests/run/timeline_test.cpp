#include "run/timeline.hpp"
#include "support/catch.hpp"
#include "support/map_text.hpp"
#include "support/outdated_run.hpp"

namespace strafelab::test {

TEST_CASE("a timeline is simulated if its run matches its results, or has none") {
    const auto level = std::make_shared<const Level>(level_of(world_text() + start_text()));
    Run run = outdated_run(*level);
    CHECK(Timeline{run, level}.is_recorded_path());
    drop_results(run);
    CHECK_FALSE(Timeline{run, level}.is_recorded_path());
    simulate(run, *level);
    const Timeline timeline{run, level};
    CHECK_FALSE(timeline.is_recorded_path());
    CHECK(timeline.warnings().empty());

    CHECK_FALSE(override_cvars(run, {.assignments = {"fov=100"}}));
    CHECK(override_cvars(run, {.assignments = {"sv_maxspeed=100"}}));
}

TEST_CASE("a timeline follows a run that has only positions, and works out its speed") {
    const auto level = std::make_shared<const Level>(level_of(world_text() + start_text()));
    const Timeline timeline{parse_run("x,y,z\n0,1,24\n0,3,24\n0,900,24\n", "a.csv"), level};
    const std::span<const Sample> samples = timeline.track().samples();
    CHECK(samples[1].speed == near(144, 0.01));
    CHECK_FALSE(samples[1].placed);
    CHECK(samples[2].placed);
    CHECK(samples[2].origin.y == 900.0F);
}

}  // namespace strafelab::test
