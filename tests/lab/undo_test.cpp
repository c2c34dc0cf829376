#include "lab/console/sharing.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {
namespace {

std::string both_sets(const Sitting& game) {
    return brief_cfg(game.lab->tuner.set_a()) + brief_cfg(game.lab->tuner.set_b());
}

std::string map_with_offer() {
    return world_text() + start_text() +
           entity_text("info_sign", "'origin' '64 0 64' 'offer' 'sv_bounce 1'");
}

}  // namespace

TEST_CASE("whatever changes a tuning is one step to undo and redo") {
    Sitting game{map_with_offer()};
    const std::string file = game.folder.write("a.cfg", "sv_gravity 1\nsv_maxspeed 2\n").string();
    execute(*game.lab, "sv_friction 9");
    const std::string before = both_sets(game);
    const std::string line =
        GENERATE(as<std::string>{}, "sv_friction 2", "sv_gravity 1; sv_maxspeed 2", "preset quake",
                 "reset", "toggle sv_bounce", "#preset=doom&sv_gravity=5", "exec", "use",
                 "use; keep", "sv_gravity 1\nsv_maxspeed 2");
    CAPTURE(line);
    execute(*game.lab, line == "exec" ? "exec \"" + file + "\"" : line);
    game.wait(0.1);
    const std::string after = both_sets(game);
    REQUIRE(after != before);
    press(*game.lab, "-");
    CHECK(both_sets(game) == before);
    CHECK_FALSE(game.lab->tuner.plays_b());
    press(*game.lab, "equals");
    CHECK(both_sets(game) == after);
    execute(*game.lab, "redo");
    CHECK(game.last_notice() == "There is nothing to redo");
}

TEST_CASE("a drag is one step, however many frames it lasts") {
    Sitting game;
    const Settings before = game.settings();
    game.lab->tuner.set_dragging(true);
    for (const float friction : {7.0F, 8.0F, 9.0F}) {
        game.settings().ground.friction = friction;
        game.wait(1.0);
    }
    game.lab->tuner.set_dragging(false);
    execute(*game.lab, "undo");
    CHECK(game.settings() == before);
    CHECK(game.last_notice() == "Undo: sv_friction to " + number_text(before.ground.friction));
}

TEST_CASE("undo goes back through random changes and restarts, and redo forward again") {
    Sitting game;
    Dice dice{22};
    std::vector<std::string> steps{both_sets(game)};
    for (int count = 0; count < 60; ++count) {
        const std::array<std::string, 5> lines{"swap", "preset quake3", "reset", "preset modern",
                                               "sv_gravity " + std::to_string(100 + count)};
        execute(*game.lab, lines.at(dice.below(5)));
        if (count % 13 == 0) {
            game.restart();
        }
        if (both_sets(game) != steps.back()) {
            steps.push_back(both_sets(game));
        }
    }
    for (auto step = steps.rbegin() + 1; step != steps.rend(); ++step) {
        execute(*game.lab, "undo");
        REQUIRE(both_sets(game) == *step);
    }
    game.restart();
    for (auto step = steps.begin() + 1; step != steps.end(); ++step) {
        execute(*game.lab, "redo");
        REQUIRE(both_sets(game) == *step);
    }
}

TEST_CASE("only the last steps are kept") {
    Sitting game;
    for (std::size_t gravity = 1; gravity <= TuningHistory::most_steps + 10; ++gravity) {
        execute(*game.lab, "sv_gravity " + std::to_string(gravity));
    }
    game.restart();
    while (game.lab->tuner.history().previous() != nullptr) {
        game.lab->tuner.undo();
    }
    CHECK(game.settings().air.gravity == 11.0F);
}

TEST_CASE("an offer that has ended is not in the history") {
    Sitting game{map_with_offer()};
    execute(*game.lab, "sv_friction 9");
    execute(*game.lab, "use");
    execute(*game.lab, "sv_gravity 500");
    execute(*game.lab, GENERATE("setpos 900 0 24", "map demo"));
    REQUIRE_FALSE(game.settings().bounce.enabled);
    execute(*game.lab, "undo");
    CHECK(brief_cfg(game.lab->config().tuning) == "preset default\nsv_friction 9\n");
    execute(*game.lab, "undo");
    CHECK(game.settings() == preset("default"));
}

TEST_CASE("a history that cannot be read is kept aside, and costs no setting") {
    Sitting game;
    execute(*game.lab, "sv_friction 9");
    game.restart();
    const std::string text =
        GENERATE("", "[]", R"({"version": 2})", R"({"version": 1, "steps": [], "current": 0})",
                 R"({"version": 1, "steps": [{"a": {"link": "#preset=x"}}], "current": 0})");
    game.folder.write("profile/history.json", text);
    game.restart();
    CHECK_THAT(game.last_notice(), says("history.json: cannot be read"));
    CHECK(game.folder.read("profile/history.json.unreadable") == text);
    CHECK(game.settings().ground.friction == 9.0F);
}

TEST_CASE("a changed link is kept, and the set B that it replaced can be got back") {
    Sitting game;
    execute(*game.lab, "swap; sv_friction 2; swap");
    follow_link(*game.lab, "#preset=quake3&sv_friction=7");
    execute(*game.lab, "sv_gravity 500");
    const std::string address = link_to_resume(*game.lab);
    CHECK(address == "#preset=quake3&sv_friction=7&sv_gravity=500");
    const Tuning changed = game.lab->tuner.playing();

    game.restart();
    CHECK(game.lab->tuner.set_b() == changed);
    CHECK(link_to_resume(*game.lab).empty());
    follow_link(*game.lab, address);
    CHECK(game.lab->tuner.playing() == changed);
    execute(*game.lab, GENERATE("undo; swap", "restorepreset set-b; preset set-b"));
    CHECK(brief_cfg(game.lab->tuner.set_b()) == "preset default\nsv_friction 2\n");
}

TEST_CASE("a link's field of view belongs to set B, until the player chooses one") {
    Sitting game;
    const float& fov = game.lab->config().preferences.display.fov;
    execute(*game.lab, "fov 100");
    follow_link(*game.lab, "#preset=quake3&fov=120");
    for (const auto& [line, wanted] : {std::pair{"swap", 100.0F},
                                       {"swap", 120.0F},
                                       {"undo", 100.0F},
                                       {"redo", 120.0F},
                                       {"fov 80", 80.0F},
                                       {"swap", 80.0F}}) {
        execute(*game.lab, line);
        CHECK(fov == wanted);
    }
}

TEST_CASE("reset goes to the preset that was chosen, also after a restart or a new name") {
    Sitting game;
    execute(*game.lab, "preset quake3; sv_friction 9; savepreset firm; preset doom");
    execute(*game.lab, "preset firm; sv_friction 1; sv_gravity 500");
    game.restart();
    execute(*game.lab, "renamepreset firm Grip");
    CHECK(game.lab->tuner.title_of(game.lab->tuner.playing()) == "grip, 2 changes");
    CHECK(game.lab->tuner.preset().settings.ground.friction == 9.0F);
    execute(*game.lab, "reset sv_friction");
    CHECK(game.settings().ground.friction == 9.0F);
    execute(*game.lab, "reset");
    CHECK(brief_cfg(game.lab->tuner.playing()) == "preset quake3\nsv_friction 9\n");
    execute(*game.lab, "preset quake3; sv_gravity 500; reset");
    CHECK(game.settings() == preset("quake3"));
}

TEST_CASE("a preset that is replaced or deleted can be restored, and a rename replaces none") {
    Sitting game;
    const OwnPresets presets = game.lab->profile.presets();
    const auto friction_of = [&](const char* name) {
        return presets.all().at(name).settings.ground.friction;
    };
    execute(*game.lab, "sv_friction 1; savepreset a; sv_friction 2; savepreset a");
    execute(*game.lab, "sv_friction 3; savepreset b; renamepreset b A");
    CHECK_THAT(game.last_notice(), says("already"));
    execute(*game.lab, "renamepreset b quake");
    CHECK_THAT(game.last_notice(), says("built-in"));
    execute(*game.lab, "renamepreset b ../c");
    CHECK_THAT(game.last_notice(), says("letters"));

    execute(*game.lab, "restorepreset a");
    CHECK(friction_of("a") == 1.0F);
    execute(*game.lab, "restorepreset a");
    CHECK(friction_of("a") == 2.0F);
    execute(*game.lab, "deletepreset B");
    CHECK(presets.names() == std::vector<std::string>{"a"});
    execute(*game.lab, "restorepreset b");
    CHECK(friction_of("b") == 3.0F);
    CHECK(presets.backups().size() == 1);
}

}  // namespace strafelab::test
