#include "lab/features/racing.hpp"
#include "lab/features/recorder.hpp"
#include "run/summary.hpp"
#include "support/archives.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"

#include <bit>

namespace strafelab::test {
namespace {

/// A TGA file of one grey texel.
std::string tga_of(char grey) {
    return std::string{"\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\30\0", 18} + std::string(3, grey);
}

/// Its block has the texture `wall`, and its floor another.
std::string map_with_wall() {
    return world_text(box_text({200, -50, 0}, {300, 50, 50}, "wall")) + start_text();
}

std::ptrdiff_t images_of(const Sitting& game) {
    const std::shared_ptr<const MaterialSet> set = game.lab->session.map().material_set();
    return set ? std::ranges::count_if(
                     set->materials,
                     [](const Material& material) { return material.image != nullptr; })
               : 0;
}

}  // namespace

TEST_CASE("a map gets its textures whenever and however they are dropped, and play goes on") {
    Sitting game;
    const auto map = game.folder.write("maps/b.map", map_with_wall());
    game.folder.write("elsewhere/folder/textures/WALL.tga", tga_of(9));
    game.folder.write("elsewhere/wall.tga", tga_of(9));
    game.folder.write("elsewhere/art.pk3", zip_of({{"textures/wall.tga", tga_of(9)}}));
    const auto textures = game.folder / "elsewhere" / GENERATE("folder", "wall.tga", "art.pk3");
    if (GENERATE(false, true)) {
        game.drop({textures});
        CHECK_THAT(game.last_notice(), says("is kept for any map"));
        game.drop({map});
    } else {
        game.drop({map});
        REQUIRE(images_of(game) == 0);
        game.use_file("record", "a.csv");
        game.wait(0.2);
        game.drop({textures});
        CHECK(game.last_notice() == "b.map is now drawn with what you dropped");
        CHECK(game.lab->feature<Recorder>().file() == game.folder / "a.csv");
    }
    REQUIRE(images_of(game) == 1);
    CHECK(std::ranges::none_of(game.lab->notices.all(), [](const Notice& notice) {
        return notice.kind == Notice::Kind::problem;
    }));

    // The floor has no image, so it keeps the slope colours.
    const OpenMap& open = game.lab->session.map();
    for (std::size_t index = 0; index < open.level().render_data.textures.size(); ++index) {
        const Material& material = open.material_set()->materials[index];
        CHECK(material.is_lab == (open.level().render_data.textures[index].name != "wall"));
    }
}

TEST_CASE("a mesh waits for its buffer") {
    Sitting game;
    const auto mesh = game.folder.write("one/b.gltf", R"({"asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "b.bin", "byteLength": 36}]})");
    const auto bytes =
        std::bit_cast<std::array<char, 36>>(std::array<float, 9>{-9, 0, -9, 0, 0, 9, 9, 0, -9});
    game.drop({mesh});
    CHECK_THAT(game.last_notice(), says("b.bin"));
    game.drop({game.folder.write("two/b.bin", {bytes.begin(), bytes.end()})});
    CHECK(game.lab->session.map().file() == mesh);
}

TEST_CASE("a run names the map that it needs, and is watched when that arrives") {
    Sitting game;
    game.drop({game.folder.write("one/lap.csv", "# map /far/away/B.map\nforward\n1\n")});
    CHECK(game.last_notice() == "lap.csv needs the map B.map. Drop that on the window to watch it");
    const auto pack = game.folder.write(
        "two/pack.pk3", zip_of({{"maps/b.map", map_with_wall()}, {"maps/c.map", world_text()}}));
    game.drop({pack});
    CHECK_FALSE(game.lab->session.is_live());
    CHECK(game.lab->session.map().file() == pack / "maps/b.map");
}

TEST_CASE("a run from another map is not raced") {
    Sitting game;
    const auto [lines, name] = GENERATE(table<std::string, std::string>(
        {{"# map dm4.bsp\n# map-hash 12\n", "dm4.bsp"}, {"# map-hash 12\n", "the demo level"}}));
    game.folder.write("lap.csv", lines + "forward\n1\n");
    game.use_file("ghost", "lap.csv");
    CHECK(game.last_notice() == "lap.csv was recorded on " + name + ". Open that to race it");
    CHECK_FALSE(game.lab->feature<Racing>().is_racing());
}

TEST_CASE("a folder offers all its maps, whatever else is in it") {
    Sitting game;
    game.folder.write("mine/loose.map", world_text());
    game.folder.write("mine/notes.csv", "name,score\na,1\n");
    game.folder.write("mine/pack.pk3", zip_of({{"maps/b.map", world_text()}}));
    game.drop({game.folder / "mine"});
    CHECK(game.lab->panes.map_list ==
          std::vector{game.folder / "mine/loose.map", game.folder / "mine/pack.pk3/maps/b.map"});
    CHECK(game.last_notice().empty());

    game.drop({game.folder.write("c.map", world_text())});
    execute(*game.lab, "maps");
    CHECK(game.lab->panes.map_list.size() == 3);
}

TEST_CASE("a run's length follows its changes of tick rate") {
    TempFolder folder;
    const RunSummary summary = summary_of(folder.write(
        "a.csv", "# map b.map\n# set tick_rate 10\nyaw\n0\n0\n# set tick_rate 20\n0\n"));
    CHECK(summary.map == folder / "b.map");
    CHECK(summary.seconds == near(0.25, 1e-6));
}

TEST_CASE("on the web, notices have no inner paths, and every recording is among the runs") {
    Sitting game;
    game.lab->host.download = [](const std::string&, std::string_view) {};
    game.lab->notices.hide_folder((game.folder / "profile/runs").string());
    execute(*game.lab, "record ../../lap");
    game.wait(0.1);
    game.lab->feature<Recorder>().stop();
    CHECK(game.last_notice().ends_with(" ticks to lap.csv"));
    CHECK(game.lab->profile.recordings() == std::vector{game.folder / "profile/runs/lap.csv"});
}

TEST_CASE("a pause ends with its replay, or its map") {
    Sitting game;
    for (const char* key : {"y", "i", "p", "y"}) {
        press(*game.lab, key);
    }
    CHECK(game.lab->session.is_live());
    CHECK_FALSE(game.lab->session.clock.is_paused());
}

}  // namespace strafelab::test
