#include "lab/features/racing.hpp"
#include "run/playback.hpp"
#include "run/state_text.hpp"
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
    CHECK(game.lab->notices.all().empty());
    CHECK(config.tuning.preset == "quake3");
    CHECK(config.tuning.settings.ground.friction == 7.5F);
    CHECK(config.tuning == read_tuning(saved / "presets/firm.cfg", game.lab->notices));
    CHECK(config.preferences.display.fov == 100.0F);
    CHECK(config.bindings.at("q") == "toggle sv_bounce");
    CHECK_FALSE(config.bindings.contains("v"));
    CHECK(game.lab->tuner.other().preset == "surf");
    CHECK(game.lab->feature<Racing>().best_time().value_or(0.0) == near(0.096, 1e-6));
}

TEST_CASE("runs of 1.0 open whole, with every line and state key, on the same demo level") {
    Run run = read_run(saved / GENERATE("run.csv", "demo-run.csv"));
    const Level level = level_for(run, Purpose::simulate);
    check_map_hash(run, level);
    CHECK(run.warnings.empty());
    CHECK(first_difference(run, level).value_or("same") == "same");
}

TEST_CASE("each key of a state of 1.0 is read") {
    const Run run = read_run(saved / "run.csv");
    const Level level = level_for(run, Purpose::simulate);
    SceneCache cache{level.bodies};
    const GameState start = starting_state(level, {}, cache);
    const auto is_state = [](const Directive& directive) {
        return directive.kind == Directive::Kind::state;
    };
    const std::string text =
        std::find_if(run.directives.begin(), run.directives.end(), is_state)->text;

    // A game's memory holds only what that game reads, so the line is read as each game's.
    std::vector<std::string> warnings;
    std::string written;
    for (const char* model : {"4", "0", "1"}) {
        written += " " +
                   state_text(parse_state(text + " model=" + model, start, level, warnings), start,
                              level) +
                   " ";
    }
    CHECK(warnings.empty());
    for (const std::string_view word :
         words_of(std::string_view{text}.substr(0, text.find("mover0")))) {
        CHECK_THAT(written, says(" " + std::string{word} + " "));
    }

    const GameState state = parse_state(text, start, level, warnings).game;
    CHECK(state.player.memory.model == Model::quake3);
    CHECK(state.player.memory.liquid == Contents::slime);
    CHECK(state.course.phase == Course::Phase::running);
    const auto state_of = [&](std::string_view classname) {
        const auto found = std::ranges::find_if(level.entities, [&](const Entity& entity) {
            return entity.name.starts_with(classname);
        });
        return state.entities.at(static_cast<std::size_t>(found - level.entities.begin()));
    };
    const EntityState mover = state_of("func_");
    CHECK(mover.moving);
    CHECK(glm::distance(mover.from, level.owner_of(level.entities.back().body).start) ==
          near(5, 1e-4));
    CHECK(mover.due > state.time);
    const EntityState trigger = state_of("trigger_");
    CHECK(trigger.touched == state.time);
    CHECK(trigger.gone);
    CHECK(trigger.since == state.time + 0.1);
}

TEST_CASE("an export of 1.0 loads into the library") {
    Settings expected = preset("quake");
    expected.ground.friction = 7.55F;
    Settings loaded;
    CHECK(load_config(loaded, saved / "export.cfg").empty());
    CHECK(loaded == expected);
}

}  // namespace strafelab::test
