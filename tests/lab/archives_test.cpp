#include "cvars/presets.hpp"
#include "lab/console/prompt.hpp"
#include "lab/features/map_presets.hpp"
#include "lab/features/racing.hpp"
#include "lab/session/map_choice.hpp"
#include "support/archives.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {
namespace {

std::string two_maps(const std::string& second_start = "9 0 24") {
    return zip_of({{"maps/one.map", world_text() + start_text()},
                   {"maps/two.map", world_text() + start_text(second_start)}});
}

}  // namespace

TEST_CASE("an archive's maps are listed, completed, recorded on, replayed and reloaded") {
    Sitting game;
    const std::filesystem::path archive = game.folder.write("the pack.pk3", two_maps());
    const std::filesystem::path two = archive / "maps/two.map";
    game.use_file("map", "the pack.pk3");
    CHECK(game.lab->panes.map_list == std::vector{archive / "maps/one.map", two});
    game.use_file("map", "the pack.pk3/maps/two.map");
    CHECK(game.lab->panes.map_list.empty());
    CHECK(game.lab->profile.recent_maps().front() == two);

    game.use_file("record", "run.csv");
    game.wait(0.2);
    execute(*game.lab, "record; map demo");
    CHECK(contains(game.folder.read("run.csv"), "# map the pack.pk3/maps/two.map\n"));
    game.use_file("replay", "run.csv");
    REQUIRE(!game.lab->session.is_live());
    CHECK(game.lab->session.map().file() == two);

    game.folder.write("the pack.pk3", two_maps("100 0 24"));
    game.wait(0.5);
    CHECK(game.lab->session.map().level().spawns.front().origin.x == 100.0F);

    // The console completes one word, and the folder's name has a space.
    game.folder.write("b.pk3", two_maps());
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(game.folder.path());
    CHECK(complete(*game.lab, "map b.").line == "map b.pk3/");
    CHECK(complete(*game.lab, "map b.pk3/maps/t").line == "map b.pk3/maps/two.map ");
    std::filesystem::current_path(before);
}

TEST_CASE("a map has one best time, whether it is loose or in an archive") {
    const std::string course = world_text() + start_text() +
                               trigger_text("trigger_start", "", -64, 64) +
                               trigger_text("trigger_finish", "", 600, 608);
    Sitting game{course};
    game.folder.write("pack.pk3", zip_of({{"maps/course.map", course}}));
    game.use_file("map", "pack.pk3");
    REQUIRE(game.lab->session.map().file() == game.folder / "pack.pk3/maps/course.map");
    for (int tick = 0; tick < 400; ++tick) {
        game.lab->session.tick({{.forward = 1.0F}});
    }
    const std::optional<double> best = game.lab->feature<Racing>().best_time();
    REQUIRE(best);
    game.restart();
    for (const char* map : {"a.map", "pack.pk3/maps/course.map"}) {
        game.use_file("map", map);
        game.wait(0.1);
        CHECK(game.lab->feature<Racing>().best_time() == best);
    }
}

TEST_CASE("the note on hulls names what keeps a preset from tracing them") {
    const std::filesystem::path file = shared_folder / "compiled/dm4.bsp";
    if (!std::filesystem::exists(file)) {
        WARN("Skipped: needs " << file);
        return;
    }
    const OpenMap map{file};
    Tuning tuning = tuning_of(GENERATE("quake", "quakeworld"));
    CHECK(hull_note(map.level(), tuning).empty());
    tuning.settings.body.height = 60.0F;
    CHECK_THAT(hull_note(map.level(), tuning), says("the box is not one") && says("clip brushes"));
    CHECK_THAT(hull_note(map.level(), tuning_of("quake3")), says("quake3 preset does not trace"));
}

TEST_CASE("a drop opens its one map, or lists several") {
    Sitting game;
    const auto pack = game.folder.write("game/pack.pk3", two_maps());
    const auto loose = game.folder.write("loose.map", world_text() + start_text());
    game.drop({pack, loose});
    CHECK(game.lab->session.map().file() == loose);

    game.folder.write("game/maps/three.map", world_text());
    game.folder.write("game/default.cfg", "sv_friction 3");
    game.drop({game.folder / "game"});
    CHECK(game.lab->panes.map_list.size() == 3);
    CHECK(game.lab->panes.map_list == maps_in(game.folder / "game"));
    CHECK(game.settings().ground.friction != 3.0F);

    game.drop({game.folder.write("bad.pk3", "PK\3\4")});
    CHECK(game.notices_saying("bad.pk3: is cut short") == 1);
}

TEST_CASE("a map offers its game's preset, which one key takes as set B") {
    Sitting game{"// Game: Quake 3\n" + world_text() + start_text()};
    game.wait(1.0);
    CHECK(game.lab->feature<MapPresets>().offered_preset() == "quake3");
    CHECK(game.lab->session.tuning().preset == "default");
    press(*game.lab, "e");
    CHECK(game.lab->session.tuning().preset == "quake3");
    CHECK(game.lab->tuner.set_a().preset == "default");
    execute(*game.lab, "preset cpm");
    CHECK(game.lab->feature<MapPresets>().offered_preset().empty());
}

TEST_CASE("a server's map for the other Counter-Strike also offers that game's player") {
    const auto [name, dialect, presets] = GENERATE(table<const char*, Dialect, std::string>(
        {{"kz_a.bsp", Dialect::half_life, "kz"},
         {"kz_a.bsp", Dialect::source, "kz css"},
         {"bhop_a.bsp", Dialect::source, "source-bhop"},
         {"bhop_a.bsp", Dialect::half_life, "source-bhop kz"}}));
    Level level;
    level.source = name;
    level.dialect = dialect;
    CHECK(presets_for(level) == words_of(presets));
}

TEST_CASE("a map's preset is offered unless one of the same engine is in play") {
    const auto [dialect, family] = GENERATE(
        table<Dialect, std::string>({{Dialect::quake, "quake quakeworld"},
                                     {Dialect::quake2, "quake2"},
                                     {Dialect::quake3, "quake3 cpm quakelive"},
                                     {Dialect::half_life, "halflife cstrike kz"},
                                     {Dialect::source, "source css source-surf source-bhop"}}));
    Level level;
    level.dialect = dialect;
    const std::vector<std::string_view> names = words_of(family);
    for (const std::string_view playing : preset_names()) {
        CAPTURE(playing);
        CHECK(preset_to_offer(level, playing) ==
              (std::ranges::count(names, playing) > 0 ? "" : names.front()));
    }
}

}  // namespace strafelab::test
