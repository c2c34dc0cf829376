#include "collision/free_spot.hpp"
#include "level/start_scene.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/map_text.hpp"
#include "support/scenes.hpp"

#include <strafelab/map.hpp>

namespace strafelab::test {
namespace {

/// What fills a brush with the given faces, in a map of the game that `header` names.
Contents filling(const std::string& header, const std::string& texture,
                 const std::string& bits = "") {
    const Level level =
        level_of("// Game: " + header + "\n" +
                 world_text(box_text({0, 0, 64}, {64, 64, 128}, texture, "0 0 0 1 1 " + bits)));
    const Hit hit = level.still().sweep({{32, 32, 200}, {32, 32, 100}, {}});
    return hit.fraction < 1.0F ? hit.contents
                               : level.still().contents({32, 32, 100}, Margin::quake);
}

bool is_solid_at(const Level& level, glm::vec3 point) {
    return level.still().contents(point, Margin::quake) == Contents::solid;
}

}  // namespace

TEST_CASE("every dialect's faces are read") {
    const std::string tail = GENERATE(
        "0 0 0 1 1", "[ 1 0 0 0 ] [ 0 -1e0 0 2.5E+1 ] 0 1 1", "0 0 0 1 1 7", "0 0 0 1 1 1 0 0",
        "[1 0 0 0] [0 1 0 0] 0 1 1 1 0 0 255 255 255 // note", "0 0 0 1 1 ; note");
    const std::string texture = GENERATE("{fence", "a/b+1", "\"two \\\"words\\\"\"", "128");
    const Level level =
        level_of(entity_text("worldspawn", "", box_text({0, 0, 0}, {64, 64, 64}, texture, tail)));
    CHECK(level.warnings.empty());
    CHECK(is_solid_at(level, {32, 32, 32}));
}

TEST_CASE("awkward values, comments, line ends and bytes are read") {
    std::string text =
        "/* a\n} */ # b\n" + world_text() +
        entity_text("info_sign",
                    "'title' 'a \\'b\\' { } // \xE9\xFF'\n'wad' 'C:\\wads\\'\n'MESSAGE' 'x\\ny'");
    for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 2)) {
        text.insert(at, "\r");
    }
    TempFolder folder;
    const Level level =
        load_level(Files::disk(), folder.write("My Map \xC3\xA9.MAP", "\xEF\xBB\xBF" + text),
                   Purpose::simulate);
    CHECK(level.signs.at(0).title == "a \"b\" { } // \xE9\xFF");
    CHECK(level.signs.at(0).message == "x\ny");
    std::erase(text, '\r');
    CHECK(level.hash == level_of(text).hash);
}

TEST_CASE("a brush with no faces is left out, with a warning") {
    const Level level = level_of(world_text("{\n}\n") + start_text());
    CHECK(level.warnings.size() == 1);
    CHECK(level.hash == level_of(world_text("{\n}\n") + start_text()).hash);
}

TEST_CASE("brushes are what their game makes of them") {
    CHECK(filling("Quake", "*WATER1") == Contents::water);
    CHECK(filling("Quake", "*lava1") == Contents::lava);
    CHECK(filling("Quake", "*slime") == Contents::slime);
    CHECK(filling("Quake", "CLIP") == Contents::clip);
    CHECK(filling("Quake", "sky4") == Contents::sky);
    CHECK(filling("Quake", "hint") == Contents::empty);
    CHECK(filling("Quake", "origin") == Contents::empty);
    CHECK(filling("Quake", "skip") == Contents::solid);
    CHECK(filling("Quake", "trigger") == Contents::solid);
    CHECK(filling("Quake 2", "e1u1/a", "32 0 0") == Contents::water);
    CHECK(filling("Quake 2", "e1u1/a", "2 0 0") == Contents::solid);
    CHECK(filling("Quake 2", "e1u1/a", "64 0 0") == Contents::empty);
    CHECK(filling("Quake 2", "e1u1/a", "65536 0 0") == Contents::clip);
    CHECK(filling("Quake 2", "e1u1/a", "131072 0 0") == Contents::empty);
    CHECK(filling("Quake 2", "e1u1/a", "134217728 0 0") == Contents::solid);
    CHECK(filling("Quake 2", "e1u1/a", "1 256 0") == Contents::empty);
    CHECK(filling("", "e1u1/clip") == Contents::clip);
    CHECK(filling("", "e1u1/bluwter") == Contents::water);
    CHECK(filling("", "common/caulk", "0 0 0") == Contents::solid);
    CHECK(filling("", "common/clip", "0 0 0") == Contents::clip);
    CHECK(filling("", "common/botclip", "0 0 0") == Contents::empty);
    CHECK(filling("", "liquids/clear", "0 0 0") == Contents::water);
    CHECK(filling("", "skies/night", "0 0 0") == Contents::sky);
}

TEST_CASE("entities are solid, scenery or absent by their class, flags and layer") {
    const auto solid_as = [](const std::string& classname, const std::string& keys,
                             const std::string& texture = "stone") {
        const std::string layers =
            entity_text("func_group",
                        "'_tb_type' '_tb_layer' '_tb_id' '1' '_tb_layer_omit_from_export' '1'") +
            entity_text("func_group", "'_tb_type' '_tb_group' '_tb_id' '2' '_tb_layer' '1'") +
            entity_text("func_group", "'_tb_type' '_tb_group' '_tb_id' '3' '_tb_group' '3'");
        return is_solid_at(
            level_of(world_text() + layers +
                     entity_text(classname, keys, box_text({0, 0, 0}, {9, 9, 9}, texture))),
            {4, 4, 4});
    };
    CHECK(solid_as("func_detail", ""));
    CHECK(solid_as("func_wall", "", "*water"));
    CHECK(solid_as("func_bossgate", ""));
    CHECK(solid_as("func_wall", "'_tb_group' '3'"));
    CHECK_FALSE(solid_as("func_episodegate", ""));
    CHECK_FALSE(solid_as("func_illusionary", ""));
    CHECK_FALSE(solid_as("trigger_secret", ""));
    CHECK_FALSE(solid_as("func_wall", "'spawnflags' '1792'"));
    CHECK_FALSE(solid_as("func_wall", "'_tb_layer' '1'"));
    CHECK_FALSE(solid_as("func_wall", "'_tb_group' '2'"));
    CHECK(level_of(world_text() + entity_text("monster_dog", "") + entity_text("monster_ogre", ""))
              .note == "2 entities are not run: 2 monster_*");
}

TEST_CASE("a curved patch is drawn and can be walked over") {
    std::string patch = "{\npatchDef2\n{\nbase/hill\n( 3 3 0 0 0 )\n(\n";
    for (const char* const x_and_z : {"0 % 0", "256 % 128", "512 % 0"}) {
        patch += "(";
        for (const char* const y : {"-128", "0", "128"}) {
            std::string point = x_and_z;
            patch += " ( " + point.replace(point.find('%'), 1, y) + " 0 0 )";
        }
        patch += " )\n";
    }
    const Level level = level_of(world_text(patch + ")\n}\n}\n"), Purpose::draw);
    CHECK(level.counts.patches == 1);
    CHECK(level.sides.size() > 6 + 8);
    Runner run{EACH_MODEL, {}, {-64, 0, 25}};
    run.world = level.still();
    run.until(forward, [&] { return run.player.origin.x > 256.0F; });
    CHECK(run.player.origin.z > 63.0F + 24.0F);
    CHECK(run.until(forward, [&] { return run.player.origin.x > 600.0F; }) > 0);
}

TEST_CASE("the player always starts free and above ground") {
    const std::string spawn =
        GENERATE(start_text("0 0 10"), start_text("9000 0 24"),
                 entity_text("spawn_player", "'origin' '0 0 0'"), std::string{});
    const Level level =
        level_of(world_text(box_text({-4096, -4096, 256}, {4096, 4096, 300})) + spawn);
    const glm::vec3 origin = level.spawns.at(0).origin;
    CHECK(is_clear(level.still(), origin, player_box({}, false)));
    CHECK(origin.z == near(25, 1));
    CHECK(std::abs(origin.x) < 4096.0F);
}

TEST_CASE("a degenerate or open brush is a warning with its line, and the rest loads") {
    std::string open = box_text({0, 0, 0}, {9, 9, 9});
    open.erase(2, open.find('\n', 2) - 1);
    const std::string in_line = "{\n( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) a 0 0 0 1 1\n" +
                                box_text({20, 0, 0}, {29, 9, 9}).substr(2);
    const Level level = level_of(world_text(open + box_text({0, 0, 5}, {9, 9, 5}) + in_line));
    CHECK(
        warning_lines(level) ==
        std::vector<std::string>{"test.map:12: skipped an open brush: its faces do not enclose it",
                                 "test.map:19: skipped a brush with no volume",
                                 "test.map:28: skipped a face whose three points are in line"});
    CHECK(is_solid_at(level, {25, 5, 5}));
}

TEST_CASE("a broken map is refused with its line and cause") {
    const std::string good = world_text();
    const auto with = [&good](const std::string& word) {
        return std::string{good}.replace(good.find("-4096"), 5, word);
    };
    CHECK_THROWS_WITH(level_of(with("nan")), "test.map:5: expected a finite number, found 'nan'");
    CHECK_THROWS_WITH(level_of(with("wide")), "test.map:5: expected a finite number, found 'wide'");
    CHECK_THROWS_WITH(level_of(with("1e9")),
                      says("test.map:5: the coordinate 1000000000 is past the limit"));
    CHECK_THROWS_WITH(level_of(good + start_text("0 nan 0")), says("test.map:15: origin"));
    CHECK_THROWS_WITH(level_of(" \n"), says("the map is empty"));
    CHECK_THROWS_WITH(level_of({"\x1D\0\0\0rest", 8}), says("header: it is cut short"));
    CHECK_THROWS_WITH(level_of("{ { brushDef3 {"), says("found 'brushDef3'"));
    std::string crowded = "{ {\n";
    for (int face = 0; face < 1025; ++face) {
        crowded += "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1\n";
    }
    CHECK_THROWS_WITH(level_of(crowded), says("limit of 1024 faces"));
    for (std::size_t length = 0; length + 2 < good.size(); ++length) {
        REQUIRE_THROWS_WITH(level_of(good.substr(0, length)), says("test.map:"));
    }
    TempFolder folder;
    std::filesystem::resize_file(folder.write("huge.map", ""), 129U << 20U);
    CHECK_THROWS_WITH(load_map(folder / "huge.map"), says("limit of 128 MiB"));
}

TEST_CASE("every shared map has its expected counts, and can be walked from its start") {
    if (!has_shared_data()) {
        return;
    }
    const std::string table = read_text_file(shared_folder / "maps/expected.csv", 1);
    std::string_view rows = table;
    for (take_line(rows); !rows.empty();) {
        const std::string_view row = take_line(rows);
        const std::string name{row.substr(0, row.find(','))};
        const Level level =
            load_level(Files::disk(), shared_folder / "maps" / name, Purpose::simulate);
        const MapCounts& counts = level.counts;
        CHECK(name + "," + std::to_string(counts.entities) + "," + std::to_string(counts.brushes) +
                  "," + std::to_string(counts.patches) ==
              row);

        SceneCache cache{level.bodies};
        const StartScene scene{level, cache};
        float farthest = 0.0F;
        for (const float yaw : {0.0F, 90.0F, 180.0F, 270.0F}) {
            Player player{.origin = level.spawns.front().origin};
            for (int tick = 0; tick < 600 && !player.on_ground; ++tick) {
                step(player, {}, {}, scene);
            }
            REQUIRE(player.on_ground);
            for (int tick = 0; tick < 36; ++tick) {
                step(player, {.forward = 1.0F, .yaw = yaw}, {}, scene);
            }
            farthest =
                std::max(farthest, horizontal_length(player.origin - level.spawns.front().origin));
        }
        CAPTURE(name);
        CHECK(farthest > 100.0F);
    }
}

TEST_CASE("patches that would be cut into too many pieces are refused") {
    std::string patch = "{\npatchDef2\n{\nbase/hill\n( 31 31 0 0 0 )\n(\n";
    for (int x = 0; x < 31; ++x) {
        patch += "(";
        for (int y = 0; y < 31; ++y) {
            patch += " ( " + std::to_string(64 * x) + " " + std::to_string(64 * y) +
                     ((x + y) % 2 == 0 ? " 0" : " 900") + " 0 0 )";
        }
        patch += " )\n";
    }
    patch += ")\n}\n}\n";
    for (int doubling = 0; doubling < 3; ++doubling) {
        patch += patch;
    }
    CHECK_THROWS_WITH(level_of(world_text(patch)), says("limit of 200000 flat pieces"));
}

TEST_CASE("a fault in a face's texture is at most a warning") {
    const auto [tail, is_warned] =
        GENERATE(table<std::string, bool>({{"old stone 0 0 0 1 1", false},
                                           {"old stone (2) [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1", false},
                                           {"stone [1 0 0 0] [0 1 0 0] 0 1 1", false},
                                           {"stone nan 0 0 1 1", true},
                                           {"stone 0 0 -1.#IND 1 1", true},
                                           {"stone [ -nan(ind) 0 0 0 ] [ 0 inf 0 0 ] 0 1 1", true},
                                           {"stone 0 0 0 0,5 wide", true},
                                           {"stone [ 1 0 0 ] [ 0 1 0 0 0 1", true},
                                           {"\"stone 0 0 0 1 1", true},
                                           {"0 0 0 1 1", true},
                                           {"stone", true}}));
    CAPTURE(tail);
    const Level level = level_of(
        world_text(box_text({64, -64, 0}, {128, 64, 64}, tail, "")) + start_text(), Purpose::draw);
    CHECK(level.still().contents({96, 0, 32}, Margin::quake) == Contents::solid);
    CHECK(level.warnings.size() == (is_warned ? 6 : 0));
}

TEST_CASE("numbers at the end of each face do not make a map Quake III's") {
    const auto dialect = [](const char* keys, const char* texture, const char* bits) {
        const std::string brush =
            box_text({0, 0, 0}, {64, 64, 64}, texture, std::string{"0 0 0 1 1 "} + bits);
        return level_of(entity_text("worldspawn", keys, brush)).dialect;
    };
    CHECK(dialect("", "stone", "0 0 0") == Dialect::quake);
    CHECK(dialect("", "lab/white", "0 0 0") == Dialect::quake);
    CHECK(dialect("'wad' 'a.wad'", "stone", "1 0 0") == Dialect::quake);
    CHECK(dialect("", "aaatrigger", "0 0 0") == Dialect::half_life);
    CHECK(dialect("", "stone", "1 0 0") == Dialect::quake2);
    CHECK(dialect("", "base/stone", "0 0 0") == Dialect::quake3);
}

TEST_CASE("terrain is solid, and so with a warning is a common shader that we do not know") {
    const std::string name = GENERATE("common/terrain", "common/gravel");
    const Level level =
        level_of("// Game: Quake 3\n" + world_text(box_text({64, -64, 0}, {128, 64, 64}, name)) +
                     start_text(),
                 Purpose::draw);
    CHECK(level.still().contents({96, 0, 32}, Margin::quake) == Contents::solid);
    CHECK(level.sides.size() == 12);
    CHECK(level.warnings.size() == (name == "common/terrain" ? 0 : 1));
}

TEST_CASE("_omitbrushes drops an entity's brushes, and in Quake its origin moves them") {
    const auto is_solid = [](const char* header, const char* classname, const char* keys, float x) {
        const std::string thing =
            entity_text(classname, keys, box_text({64, -64, 0}, {128, 64, 64}));
        const Level level = level_of(header + world_text() + start_text() + thing);
        return level.still().contents({x, 0, 32}, Margin::quake) == Contents::solid;
    };
    CHECK_FALSE(is_solid("", "func_group", "'_omitbrushes' '1'", 96));
    CHECK(is_solid("", "func_group", "'_omitbrushes' '0'", 96));
    CHECK(is_solid("", "func_wall", "'origin' '200 0 0'", 296));
    CHECK_FALSE(is_solid("", "func_wall", "'origin' '200 0 0'", 96));
    CHECK(is_solid("", "func_detail", "'origin' '200 0 0'", 96));
    CHECK(is_solid("// Game: Quake 3\n", "func_static", "'origin' '200 0 0'", 96));
}

TEST_CASE("only so many spawn points are moved out of solid") {
    std::string map = world_text();
    for (int count = 0; count < 66; ++count) {
        map += start_text("0 0 10");
    }
    const Level level = level_of(map + start_text());
    CHECK(level.spawns.size() == 65);
    CHECK_THAT(level.warnings.back().message, says("only the first 64"));
}

}  // namespace strafelab::test
