#include "lab/features/racing.hpp"
#include "run/playback.hpp"
#include "support/catch.hpp"
#include "support/entity_hall.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {
namespace {

/// Running along x presses a button, which slowly raises a door that stands to one side.
std::string button_and_door(const std::string& door_keys = "'angle' '-1'") {
    return entity_text("func_button", "'target' 'gate'", box_text({100, -32, 0}, {116, 32, 64})) +
           entity_text("func_door", "'targetname' 'gate' 'speed' '30' 'wait' '-1' " + door_keys,
                       box_text({0, 200, 0}, {128, 216, 128}));
}

float door_rise(const Lab& lab) {
    const std::vector<Pose> poses =
        lab.session.game().poses(1.0F, lab.session.tuning().settings.model);
    for (const Entity& entity : lab.session.game().level().entities) {
        if (entity.name.starts_with("func_door")) {
            return poses[entity.body].offset.z;
        }
    }
    throw Error("the map has no door");
}

void run_ahead(Sitting& game, double seconds) {
    press(*game.lab, "w");
    game.wait(seconds);
    game.lab->session.controls.release("w");
}

void reload_with(Sitting& game, const std::string& text) {
    game.folder.write("a.map", text);
    game.lab->session.clock.set_paused(true);
    game.wait(0.5);
    game.lab->session.clock.set_paused(false);
    REQUIRE(game.last_notice() == "Reloaded a.map");
}

/// Runs, jumps and shoots in wide curves.
void roam(Lab& lab, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        const int curve = tick / 90;
        const auto yaw = static_cast<float>(137 * curve + tick % 90);
        lab.session.tick({{.forward = 1.0F, .jump = tick % 50 < 9, .pitch = -20.0F, .yaw = yaw},
                          tick % 120 == 60});
    }
}

}  // namespace

TEST_CASE("saving the map lets unchanged machines go on, and starts changed ones afresh") {
    const std::string key = entity_text("item_key1", "'origin' '50 0 24'");
    Sitting game{world_text() + start_text() + button_and_door() + key};
    run_ahead(game, 2.0);
    const float risen = door_rise(*game.lab);
    REQUIRE(risen > 20.0F);

    // These come first in the file, so that every machine and key has another number.
    const std::string more = entity_text("item_key2", "'origin' '0 -500 24'") +
                             entity_text("func_plat", "", box_text({0, 900, 0}, {64, 964, 64}));
    reload_with(game, world_text() + start_text() + more + button_and_door() + key);
    CHECK(door_rise(*game.lab) == risen);
    CHECK(game.lab->session.game().level().keys.at(1) == "silver key");
    CHECK(game.lab->session.game().state().keys == 2U);
    game.wait(1.0);
    CHECK(door_rise(*game.lab) == near(risen + 30.0F, 1));

    reload_with(game, world_text() + start_text() + button_and_door("'angle' '-1' 'lip' '40'"));
    CHECK(door_rise(*game.lab) == 0.0F);
    CHECK(game.lab->session.game().state().keys == 0U);
}

TEST_CASE("a saved spot restores the machines, also after the map is saved") {
    Sitting game{world_text() + start_text() + button_and_door()};
    run_ahead(game, 1.0);
    const float risen = door_rise(*game.lab);
    execute(*game.lab, "savespot");
    game.wait(4.0);
    REQUIRE(door_rise(*game.lab) == 120.0F);

    reload_with(game,
                world_text(box_text({900, 0, 0}, {999, 9, 9})) + start_text() + button_and_door());
    execute(*game.lab, "loadspot");
    CHECK(door_rise(*game.lab) == risen);
    game.wait(1.0);
    CHECK(door_rise(*game.lab) == near(risen + 30.0F, 1));
}

TEST_CASE("a spot saved among machines is followed by the same game, bit for bit") {
    Sitting game{entity_hall()};
    roam(*game.lab, 400);
    const GameState saved = game.lab->session.game().state();
    execute(*game.lab, "savespot");
    roam(*game.lab, 900);
    const GameState later = game.lab->session.game().state();
    REQUIRE(later.entities != saved.entities);

    execute(*game.lab, "loadspot");
    CHECK(hash_of(game.lab->session.game().state()) == hash_of(saved));
    roam(*game.lab, 900);
    CHECK(hash_of(game.lab->session.game().state()) == hash_of(later));
}

TEST_CASE("a recording among machines is version 2, replays exactly and can be rewound") {
    Sitting game{entity_hall()};
    execute(*game.lab, std::string{"preset "} + EACH_MODEL);
    roam(*game.lab, 500);
    game.use_file("record", "a.csv");
    std::vector<std::uint64_t> hashes;
    for (const char* line : {"savespot", "next-spawn", "loadspot", "respawn", "restart"}) {
        execute(*game.lab, line);
        roam(*game.lab, 300);
        hashes.push_back(hash_of(game.lab->session.game().state()));
    }
    REQUIRE(game.notices_saying("unknown") == 0);
    execute(*game.lab, "record");

    const std::string text = game.folder.read("a.csv");
    CHECK(text.starts_with("# strafelab-run 3\n"));
    Run run = read_run(game.folder / "a.csv");
    simulate(run, level_for(run, Purpose::simulate));
    CHECK((run_text(run, game.folder.path()) == text));

    game.use_file("replay", "a.csv");
    for (const std::size_t part : {4U, 0U, 3U, 1U, 2U}) {
        game.lab->session.seek(300 * (part + 1));
        CHECK(hash_of(game.lab->session.game().state()) == hashes[part]);
    }
}

TEST_CASE("a map's message leaves the screen when another map is opened") {
    Sitting game{world_text() + start_text() + trigger_text("trigger_changelevel", "", 640, 648)};
    run_ahead(game, 3.0);
    REQUIRE_FALSE(game.lab->notices.announcement().text.empty());
    execute(*game.lab, "school");
    CHECK(game.lab->notices.announcement().text.empty());
}

TEST_CASE("with no start zone, the time from the first move to an exit is a best time") {
    Sitting game{world_text() + start_text() + trigger_text("trigger_changelevel", "", 640, 648)};
    game.wait(3.0);
    CHECK(game.lab->session.game().state().course.phase == Course::Phase::ready);
    run_ahead(game, 3.0);
    CHECK(game.notices_saying("a new best") == 1);
    CHECK(game.lab->notices.announcement().text == "You have reached the exit");
    const std::optional<double> best = game.lab->feature<Racing>().best_time();
    CHECK(best.value_or(0.0) == near(2.0, 0.05));

    game.restart();
    game.wait(0.5);
    run_ahead(game, 1.0);
    CHECK(game.lab->feature<Racing>().best_time() == best);
    const auto ghosts = game.lab->feature<Racing>().poses(0.0, true);
    REQUIRE(ghosts.size() == 1);
    CHECK(ghosts[0].sample.origin.x == near(game.player().origin.x, 5));

    execute(*game.lab, "restart");
    run_ahead(game, 1.0);
    game.wait(1.0);
    run_ahead(game, 2.0);
    CHECK(game.notices_saying("off your best") == 1);
    CHECK(game.lab->feature<Racing>().best_time() == best);
}

TEST_CASE("a key door names its key, and opens once the player has it") {
    Sitting game{world_text() + start_text() + entity_text("item_key2", "'origin' '-100 0 24'") +
                 entity_text("func_door", "'spawnflags' '8' 'angle' '-1'",
                             box_text({100, -64, 0}, {116, 64, 128}))};
    run_ahead(game, 1.0);
    CHECK(game.lab->notices.announcement().text == "You need the gold key");
    game.lab->session.controls.face(0.0F, 180.0F);
    run_ahead(game, 1.0);
    CHECK(game.lab->notices.announcement().text == "You have the gold key");
    game.lab->session.controls.face(0.0F, 0.0F);
    run_ahead(game, 3.0);
    CHECK(game.player().origin.x > 200.0F);
}

TEST_CASE("a loop of targets is reported once, in play and in a replay") {
    Sitting game{world_text() + start_text() +
                 trigger_text("trigger_multiple", "'target' 'a'", -32, 32) +
                 point_text("trigger_relay", "a", "0 0 0", "'target' 'b'") +
                 point_text("trigger_relay", "b", "0 0 0", "'target' 'a'")};
    game.use_file("record", "a.csv");
    game.wait(2.0);
    execute(*game.lab, "record");
    CHECK(game.notices_saying("cut a loop of targets") == 1);

    game.restart();
    game.use_file("replay", "a.csv");
    game.wait(2.0);
    CHECK(game.notices_saying("cut a loop of targets") == 1);
}

TEST_CASE("a crate is drawn where it is, and a recording begun in mid-push replays") {
    Sitting game{world_text() + start_text() +
                 entity_text("func_pushable", "", box_text({60, -24, 0}, {108, 24, 48})) +
                 entity_text("func_pushable", "", box_text({64, -20, 60}, {104, 20, 90}))};
    const Level& level = game.lab->session.game().level();
    const auto offset = [&] {
        return game.lab->session.game().poses(1.0F, Model::standard)[level.crates[1].body].offset;
    };
    press(*game.lab, "w");
    game.wait(1.0);
    game.use_file("record", "a.csv");
    execute(*game.lab, "savespot");
    const glm::vec3 saved = offset();
    game.wait(1.0);
    CHECK(offset().x - saved.x == near(100, 2));
    CHECK(offset().z == near(-12, 0.2));
    execute(*game.lab, "loadspot");
    CHECK(offset() == saved);
    game.wait(0.5);
    execute(*game.lab, "restart");
    CHECK(offset() == glm::vec3{0.0F});
    game.wait(0.5);
    execute(*game.lab, "record");
    CHECK(first_difference(read_run(game.folder / "a.csv"), level).value_or("same") == "same");
}

}  // namespace strafelab::test
