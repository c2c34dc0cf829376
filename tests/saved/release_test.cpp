#include "game/state_text.hpp"
#include "run/playback.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"

#include <strafelab/config.hpp>

namespace strafelab::test {
namespace {

// Files as users have them. Never change one: when a format changes, add a folder.
const std::filesystem::path saved = source_folder / "tests/saved/1.0";

}  // namespace

TEST_CASE("settings, presets and best times of 1.0 open whole") {
    Sitting game{read_text_file(saved / "lap.map", 1)};
    std::filesystem::copy(saved, game.folder / "profile", std::filesystem::copy_options::recursive);
    game.restart();
    game.wait(0.1);
    const Config& config = game.lab->config();
    CHECK(game.lab->notices().all().empty());
    CHECK(config.tuning.preset == "quake3");
    CHECK(config.tuning.settings.ground.friction == 7.5F);
    CHECK(config.tuning == read_tuning(saved / "presets/firm.cfg", game.lab->notices()));
    CHECK(config.preferences.display.fov == 100.0F);
    CHECK(config.bindings.at("q") == "toggle sv_bounce");
    CHECK_FALSE(config.bindings.contains("v"));
    CHECK(game.lab->tuner().other().preset == "surf");
    CHECK(game.lab->racing().best_time().value_or(0.0) == near(0.096, 1e-6));
}

TEST_CASE("runs of 1.0 open whole, with every line and state key, on the same demo level") {
    Run run = read_run(saved / GENERATE("run.csv", "demo-run.csv"));
    const Level level = level_for(run, Purpose::simulate);
    check_map_hash(run, level);
    CHECK(run.warnings.empty());
    CHECK(first_difference(run, level).value_or("same") == "same");
    for (const Directive& directive : run.directives) {
        if (directive.kind == Directive::Kind::state) {
            const GameState state = parse_state(directive.text, {}, level);
            CHECK(state_text(state, {}, level) == directive.text);
            CHECK(state.player.memory.model == Model::quake3);
            CHECK(state.player.memory.liquid == Contents::slime);
            CHECK(state.course.phase == Course::Phase::running);
        }
    }
}

TEST_CASE("an export of 1.0 loads into the library") {
    Settings expected = preset("quake");
    expected.ground.friction = 7.55F;
    Settings loaded;
    CHECK(load_config(loaded, saved / "export.cfg").empty());
    CHECK(loaded == expected);
}

}  // namespace strafelab::test
