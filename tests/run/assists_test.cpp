#include "config/export.hpp"
#include "run/run.hpp"
#include "run/state_text.hpp"
#include "support/catch.hpp"
#include "support/rig.hpp"

#include <strafelab/config.hpp>

namespace strafelab::test {

TEST_CASE("the sprint column is optional, and is written back") {
    CHECK_FALSE(parse_run("forward\n1\n", "old.csv").rows.at(0).input.command.sprint);
    CHECK_THAT(run_text(parse_run("forward\n1\n", "old.csv")), says(",fire\n"));
    const Run run = parse_run("Sprint,crouch\n1,0\n0,1\n", "new.csv");
    CHECK(run.warnings.empty());
    CHECK(run.rows.at(0).input.command.sprint);
    CHECK_FALSE(run.rows.at(1).input.command.sprint);
    CHECK_THAT(run_text(run), says(",fire,sprint\n"));
    CHECK_THAT(run_text(run), says(",0,1\n2,"));
    CHECK_THROWS_WITH(parse_run("sprint\n2\n", "bad.csv"),
                      says("bad.csv:2: sprint: expected 0 or 1"));
}

TEST_CASE("a state's text and hash hold the player's rare fields") {
    Rig rig{in_q1, "", "modern"};
    const GameState start = rig.state;
    const std::uint64_t usual = hash_of(rig.wait(0.1F).state);
    detail::MoveMemory& memory = rig.state.player.memory;
    CHECK(memory.coyote > 0.0F);
    memory.air_jumps = 1;
    memory.launched = true;
    memory.underfoot.friction = 0.25F;
    CHECK(hash_of(rig.state) != usual);
    std::vector<std::string> warnings;
    CHECK(parse_state(state_text({rig.state}, start, rig.level), start, rig.level, warnings).game ==
          rig.state);
}

TEST_CASE("every preset's JSON export loads into the library, in units and in metres") {
    for (const PresetInfo& info : list_presets()) {
        Tuning tuning = tuning_of(info.name);
        tuning.settings.air.gravity = 777.7F;
        for (const std::optional<float> metres : {std::optional<float>{}, std::optional{0.0254F}}) {
            CAPTURE(info.name, metres.has_value());
            Settings loaded;
            CHECK(load_config_text(loaded, export_tuning(tuning, ExportFormat::json, metres))
                      .empty());
            CHECK(loaded == tuning.settings);
        }
    }
}

}  // namespace strafelab::test
