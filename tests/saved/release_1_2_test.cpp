#include "lab/console/sharing.hpp"
#include "lab/features/racing.hpp"
#include "run/playback.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"

#include <strafelab/config.hpp>
#include <strafelab/save.hpp>
#include <strafelab/scene.hpp>

#include <fstream>

namespace strafelab::test {
namespace {

// Files as users have them. Never change one: when a format changes, add a folder.
const std::filesystem::path saved_by_1_2 = source_folder / "tests/saved/1.2";

Settings floaty_settings() {
    Settings settings = preset("source-surf");
    settings.air.gravity = 600.0F;
    return settings;
}

std::vector<std::uint8_t> saved_bytes(const char* name) {
    std::ifstream stream{saved_by_1_2 / name, std::ios::binary};
    return {std::istreambuf_iterator<char>{stream}, {}};
}

/// Two players and a crate, some way into a game on the hall of machines.
Scene scene_in_play() {
    Scene scene = load_scene(saved_by_1_2 / "hall.map", preset("css"));
    scene.set_command(scene.add_player({0, 0, 40}), {.forward = 1, .jump = true});
    scene.set_command(scene.add_player({0, 80, 40}), {.side = 1, .crouch = true});
    scene.add_crate({{-200, 0, 100}, {-168, 32, 132}});
    scene.add_trigger({{-300, -300, 0}, {300, 300, 99}});
    for (int tick = 0; tick < 90; ++tick) {
        scene.step();
    }
    return scene;
}

}  // namespace

TEST_CASE("the settings, history, zones, map presets and best times of 1.2 open whole") {
    Sitting game;
    std::filesystem::copy(saved_by_1_2 / "profile", game.folder / "profile",
                          std::filesystem::copy_options::recursive |
                              std::filesystem::copy_options::overwrite_existing);
    game.lab.reset();
    game.restart();
    game.wait(0.1);
    CHECK(game.lab->notices.all().size() == 1);
    CHECK_THAT(game.last_notice(), says("the zones that you marked"));
    CHECK(game.settings() == floaty_settings());
    CHECK(game.lab->config().preferences.show.line);
    CHECK(game.lab->session.map().level().zones.size() == 2);
    execute(*game.lab, "restart");
    game.wait(0.1);
    const Records& records = game.lab->feature<Racing>().records();
    CHECK_FALSE(records.best_seconds(false));
    CHECK(records.best_seconds(true).value_or(0.0) == near(1.17, 0.001));
    CHECK(game.lab->profile.preset_for("kz_a.map") == "kz");
    execute(*game.lab, "undo");
    CHECK(game.settings() == preset("source-surf"));
}

TEST_CASE("a scene and a player of 1.2 load as they were saved") {
    const Scene played = scene_in_play();
    Scene loaded = load_scene(saved_by_1_2 / "hall.map");
    loaded.load(saved_bytes("scene.bin"));
    CHECK(loaded.hash() == played.hash());
    const Run run = read_run(saved_by_1_2 / "runs/zones.csv");
    const Level level = level_for(run, Purpose::simulate);
    CHECK(load_player(saved_bytes("player.bin")) == Playback{run, level}.state().player);
}

TEST_CASE("the exports and the link of 1.2 give their tuning") {
    for (const char* name : {"export.cfg", "export.json"}) {
        Settings loaded;
        CHECK(load_config(loaded, saved_by_1_2 / name).empty());
        CHECK(loaded == floaty_settings());
    }
    Sitting game;
    follow_link(*game.lab, trimmed(read_text_file(saved_by_1_2 / "link.txt", 1)));
    CHECK(game.settings() == floaty_settings());
}

}  // namespace strafelab::test
