#include "base/hash.hpp"
#include "collision/brush.hpp"
#include "formats/map_reader.hpp"
#include "support/archives.hpp"
#include "support/catch.hpp"
#include "support/compiled_maps.hpp"
#include "support/files.hpp"
#include "support/playing.hpp"

#include <strafelab/map.hpp>

#include <limits>
#include <numbers>

namespace strafelab::test {
namespace {

const std::string was_read = "it was read";

/// What follows the file's name in the message.
std::string refusal_of(const std::string& bytes) {
    try {
        std::ignore = parse_level(bytes, "liar.bsp", Purpose::draw);
    } catch (const Error& error) {
        const std::string message = error.what();
        REQUIRE(message.starts_with("liar.bsp: "));
        return message.substr(10);
    }
    return was_read;
}

/// The refusal, or else the warnings.
std::string complaint_about(const std::string& bytes) {
    std::string said = refusal_of(bytes);
    if (said == was_read) {
        for (const MapWarning& warning : parse_level(bytes, "liar.bsp", Purpose::draw).warnings) {
            said += "; " + warning.message;
        }
    }
    return said;
}

/// Of where its solids are.
std::uint64_t solids_hash(const std::string& bytes) {
    Hasher hasher;
    for (const MapModel& model : read_map(bytes, "liar.bsp", true).models) {
        for (const Solid& solid : model.solids) {
            hasher.add(bounds_of(solid.brush).min.x);
            hasher.add(bounds_of(solid.brush).max.z);
        }
    }
    return hasher.value();
}

std::string refusal_with(CompiledMap map, int lump, std::size_t at, const std::string& lie) {
    map.lumps[lump].replace(at, lie.size(), lie);
    return complaint_about(map.bytes());
}

void check_blame(const std::string& refusal, int lump, const std::string& cause) {
    CHECK_THAT(refusal, says("lump " + std::to_string(lump) + " (") && says(cause));
}

/// Each new node has the next one in front, and also behind if they `share`.
void add_chain(CompiledMap& map, int length, bool share) {
    std::string& nodes = map.lumps[map.node_lump()];
    const int first = static_cast<int>(nodes.size() / map.node(0, 0, 0).size());
    for (int next = first + 1; next < first + length; ++next) {
        nodes += map.node(0, next, share ? next : -1);
    }
    nodes += map.node(0, -1, -1);
}

/// With entities of `{"classname" "worldspawn" "gravity" "400"}`, which are 42 bytes.
CompiledMap with_packed_entities(int size) {
    const std::string stream{"\x00\x3d\x88\x88\x67\x03\x9a\x29\xaa\xb9\x37\xca\x46\x7a\x20\x66\x46"
                             "\x27\x32\xf3\x80\x84\x97\xee\xf7\x59\x8b\xd9\xd0\x71\x2c\x3a\xf3\xec"
                             "\xa7\xc6\xad\x48\x7c\x16\x98\xa0\x02\x1a\x3f\xff\xef\xca\x60\x00",
                             50};
    CompiledMap map{"vbsp20"};
    map.lumps[0] = "LZMA" + fields(size, 50, "\x5D", 4096, stream);
    return map;
}

}  // namespace

TEST_CASE("a player stands in a compiled map of each format, and opens its door") {
    const char* model = EACH_MODEL;
    for (const std::string& format : compiled_formats) {
        CAPTURE(format, model);
        Play play{CompiledMap{format}.bytes(), model};
        CHECK(play.level.format == format);
        CHECK(play.level.warnings.empty());
        play.hold({.forward = 1.0F}, 0.7F);
        CHECK(play.state.player.on_ground);
        CHECK(play.origin().z >= 24.0F);
        CHECK(play.origin().z <= 24.375F);  // Quake III's margin, and the reach of its ground test.
        play.hold({.forward = 1.0F}, 2.0F);
        CHECK(play.origin().x > 300.0F);

        Play locked{CompiledMap{format, R"("targetname" "shut" "spawnflags" "0")"}.bytes(), model};
        locked.hold({.forward = 1.0F}, 2.5F);
        CHECK(locked.origin().x == near(240.0, 2.0));
    }
}

TEST_CASE("a Quake III brush with no-impact faces stops a shot as sky does") {
    const int flags = GENERATE(0, 0x10);
    CompiledMap map{"ibsp46"};
    map.lumps[1] = fields(zeros(64, "Stone"), flags, 1);
    Play play{map.bytes()};
    CHECK(play.scene().sweep({{0, 0, 64}, {0, 0, -8}}).contents ==
          (flags != 0 ? Contents::sky : Contents::solid));
}

TEST_CASE("quakeworld rounds as its game in a map with hulls, and walks on while looking down") {
    const auto drift = [](const char* format, float pitch) {
        Play play{CompiledMap{format}.bytes(), "quakeworld"};
        play.hold({.forward = 1.0F, .pitch = pitch, .yaw = 90.0F}, 0.5F);
        CHECK(play.state.player.velocity.y == near(320.0, 0.01));
        return play.state.player.velocity.x;
    };
    CHECK(drift("ibsp38", 0.0F) == 0.0F);
    CHECK(drift("bsp29", 0.0F) ==
          near(320.0 * std::cos(double{std::numbers::pi_v<float> / 2}), 1e-8));
    CHECK(drift("bsp29", 90.0F) == 0.0F);
}

TEST_CASE("load_map reads each compiled format, and leaves its door out") {
    TempFolder folder;
    for (const std::string& format : compiled_formats) {
        CAPTURE(format);
        const CompiledMap made{format};
        const Map map = load_map(folder.write(format + ".bsp", made.bytes()));
        const Settings settings = preset("quakeworld");
        Player player = player_at(map.start, settings, map.world);
        for (int tick = 0; tick < 150; ++tick) {
            step(player, {.forward = 1.0F}, settings, map.world);
        }
        CHECK(player.on_ground);
        CHECK(player.origin.x > 300.0F);
        CHECK(player.origin.z == near(24.0, 0.1));

        const Hit hill = map.world.sweep({{-256, 0, 99}, {-256, 0, -9}, {{-1, -1, 0}, {1, 1, 1}}});
        CHECK(hill.end.z == near(made.is_quake3() || made.is_source() ? 32.0 : 0.0, 0.2));
    }
}

TEST_CASE("each compiled format gives its polygons their texture and light") {
    for (const std::string& format : compiled_formats) {
        CAPTURE(format);
        const RenderData render_data =
            read_map(CompiledMap{format}.bytes(), "a.bsp", true).render_data;
        const Polygon& polygon = render_data.models.at(0).at(0);
        CHECK(render_data.textures.at(polygon.texture).name == "stone");
        CHECK(polygon.corners.at(0).normal.z > 0.5F);
        CHECK((polygon.lightmap ? render_data.lightmaps.at(*polygon.lightmap).samples.at(80)
                                : polygon.corners.at(0).light) == Light{64});
    }
}

TEST_CASE("a .lit file is found beside its map, in a folder or an archive") {
    std::string lit = "QLIT" + field(1);
    for (int sample = 0; sample < 81; ++sample) {
        lit += "\x10\x20\x30";
    }
    const std::string bsp = CompiledMap{"bsp29"}.bytes();
    const auto light_at = [](const std::filesystem::path& path) {
        const MapText map = read_map_at(path);
        return read_map(map.text, map.name, true, map.files, map.name_in_files)
            .render_data.lightmaps.at(0)
            .samples.at(0);
    };
    TempFolder folder;
    const std::filesystem::path loose = folder.write("mod/maps/hall.bsp", bsp);
    CHECK(light_at(loose) == Light{64});
    folder.write("mod/maps/HALL.LIT", lit + "too long");
    CHECK(light_at(loose) == Light{64});
    folder.write("mod/maps/HALL.LIT", lit);
    CHECK(light_at(loose) == Light{16, 32, 48});
    CHECK(light_at(folder.write("a.pak", pak_of({{"maps/a.bsp", bsp}, {"maps/a.lit", lit}}))) ==
          Light{16, 32, 48});
    CHECK(light_at(folder.write("b.pk3", zip_of({{"maps/b.bsp", bsp}, {"Maps/B.lit", lit}})) /
                   "maps/b.bsp") == Light{16, 32, 48});
}

TEST_CASE("a compiled map that is cut anywhere is refused, or plays the same with a warning") {
    for (const std::string& format : compiled_formats) {
        const std::string bytes = CompiledMap{format}.bytes();
        const std::uint64_t whole = solids_hash(bytes);
        for (std::size_t length = 4; length < bytes.size(); length += 13) {
            CAPTURE(format, length);
            const std::string cut = bytes.substr(0, length);
            REQUIRE_THAT(complaint_about(cut),
                         says("header: it is cut short") ||
                             (says("lump ") && says("but the file has " + std::to_string(length))));
            REQUIRE((refusal_of(cut) != was_read || solids_hash(cut) == whole));
        }
    }
    CHECK(refusal_of("VBSP" + field(25)) ==
          "header: VBSP version 25 is not a kind of compiled map that we read");
}

TEST_CASE("a lump outside the file, a bad index or a NaN is reported by the lump's name") {
    const std::string nan = field(std::numeric_limits<float>::quiet_NaN());
    for (const std::string& format : compiled_formats) {
        CAPTURE(format);
        CompiledMap map{format};
        const int planes = map.plane_lump();
        for (const std::size_t at : {0U, 4U}) {
            check_blame(refusal_of(map.bytes().replace(map.entry_of(0) + at, 4, field(-4))), 0,
                        "but the file has");
        }
        check_blame(refusal_with(map, planes, map.lumps[planes].size(), "x"), planes,
                    "no whole number of records");
        CHECK_THAT(refusal_with(map, 0, map.lumps[0].find("*1"), "*2"), says("no model '*2'"));

        const bool is_quake2 = format.ends_with("38");
        const int sides = map.is_quake() || map.is_quake3() ? 9 : is_quake2 ? 15 : 19;
        check_blame(refusal_with(map, sides, 0, half(999)), sides,
                    "record 0: it names record 999 of lump");
        const int indices = map.is_quake3() ? 11 : is_quake2 ? 12 : 13;
        for (const int wild : {99, std::numeric_limits<int>::min()}) {
            check_blame(refusal_with(map, indices, 0, field(wild)), indices, "it names");
        }

        const std::size_t second_plane = map.is_quake3() ? 16 : 20;
        check_blame(refusal_with(map, planes, second_plane, nan), planes, "no unit");
        check_blame(refusal_with(map, planes, second_plane + 12, nan), planes, "outside the world");
        const int vertices = map.is_quake3() ? 10 : is_quake2 ? 2 : 3;
        check_blame(refusal_with(map, vertices, 0, nan), vertices, "no number");
    }
}

TEST_CASE("no fault in a lump that is only drawn keeps a map from being played") {
    const std::map<std::string, std::vector<int>> drawn_only{{"bsp29", {2, 3, 6, 7, 8, 12, 13}},
                                                             {"bsp30", {2, 8}},
                                                             {"ibsp38", {2, 6, 7, 11, 12}},
                                                             {"ibsp46", {11, 14}},
                                                             {"vbsp20", {2, 6, 8, 35, 43, 44}}};
    for (const auto& [format, lumps] : drawn_only) {
        const std::uint64_t whole = solids_hash(CompiledMap{format}.bytes());
        for (const int lump : lumps) {
            const std::string good = CompiledMap{format}.lumps[lump];
            for (const std::string& bad :
                 {good.substr(0, good.size() / 2) + "x", std::string(good.size() + 5, '\x7F')}) {
                CAPTURE(format, lump, bad.size());
                CompiledMap map{format};
                map.lumps[lump] = bad;
                REQUIRE(solids_hash(map.bytes()) == whole);
                CHECK_FALSE(parse_level(map.bytes(), "a.bsp", Purpose::draw).sides.empty());
            }
        }
    }
    CompiledMap map{"bsp29"};
    map.lumps[2].resize(80);
    map.lumps[8].resize(40);
    CHECK_THAT(complaint_about(map.bytes()),
               says("the picture runs past the end") && says("lump 8 (light)"));
    const RenderData render_data = read_map(map.bytes(), "a.bsp", true).render_data;
    CHECK(render_data.textures.at(0).name == "stone");
    CHECK(render_data.models.at(0).at(0).corners.at(0).light == Light{128});
}

TEST_CASE("a map whose lightmaps are all black is drawn unlit") {
    CompiledMap map{GENERATE("vbsp20", "bsp29")};
    REQUIRE(read_map(map.bytes(), "a.bsp", true).render_data.is_lit);
    map.lumps[8] = zeros(map.lumps[8].size());
    const RenderData render_data = read_map(map.bytes(), "a.bsp", true).render_data;
    CHECK_FALSE(render_data.is_lit);
    CHECK_FALSE(render_data.models.at(0).at(0).lightmap);
}

TEST_CASE("angles turn a fixed brush entity only in the games where they do") {
    for (const auto& [format, classname, turns] :
         std::vector<std::tuple<std::string, std::string, bool>>{{"bsp30", "func_wall", false},
                                                                 {"ibsp46", "func_static", false},
                                                                 {"vbsp20", "func_wall", false},
                                                                 {"ibsp38", "func_wall", true},
                                                                 {"vbsp20", "func_brush", true}}) {
        CAPTURE(format, classname);
        CompiledMap map{format, R"("origin" "0 8" "angles" "0 90")"};
        map.lumps[0].replace(map.lumps[0].find("func_door"), 9, classname);
        const Box bounds =
            bounds_of(read_map(map.bytes(), "a.bsp", false).models.at(1).solids.at(0).brush);
        CHECK(centre(bounds).x == near(turns ? 0 : 264, 0.01));
        CHECK(centre(bounds).y == near(turns ? 272 : 8, 0.01));
    }
}

TEST_CASE("a Source map's solid props are counted") {
    CompiledMap map{"vbsp20"};
    const std::string props = fields(1, zeros(128), 0, 3, zeros(30), zeros(30, "\6"), zeros(60),
                                     zeros(30), zeros(30, "\2"));
    const auto directory = [&props](std::size_t offset) {
        return fields(1, "prps", half(0), half(5), static_cast<int>(offset),
                      static_cast<int>(props.size()));
    };
    map.lumps[35] = directory(0) + props;
    map.lumps[35] = directory(map.bytes().find(props)) + props;
    CHECK(level_of(map.bytes()).left_out == LeftOut{{"solid props", 2}});
}

TEST_CASE("a tree with a cycle, too deep or with too much sharing is refused") {
    for (const std::string& format : compiled_formats) {
        CAPTURE(format);
        const CompiledMap map{format};
        if (map.is_quake3()) {
            continue;  // Its tree is not read.
        }
        const int nodes = map.node_lump();
        check_blame(refusal_with(map, nodes, 0, map.node(0, 1, -1) + map.node(0, -1, 0)), nodes,
                    "cycle");
        CompiledMap deep = map;
        add_chain(deep, 1100, false);
        check_blame(refusal_of(deep.bytes()), nodes, "deeper than the limit of 1024");
        CompiledMap shared = map;
        add_chain(shared, 200, true);
        check_blame(refusal_of(shared.bytes()), nodes, "shared subtrees unfold");
    }
    check_blame(refusal_with(CompiledMap{"bsp29"}, 9, 4, half(0)), 9, "cycle");
}

TEST_CASE("a small file that names the same records again and again is refused") {
    CompiledMap map{"vbsp20"};
    const std::string face = map.lumps[7];
    for (int copy = 1; copy < 1000; ++copy) {
        map.lumps[7] += face;
        map.lumps[0] += R"({ "classname" "func_wall" "model" "*1" })";
    }
    map.lumps[14].replace(48 + 44, 4, field(1000));
    CHECK_THAT(refusal_of(map.bytes()), says("lump ") && says("unfolds past the limit"));
}

TEST_CASE("a packed lump is read, unless it lies about its size") {
    CHECK(level_of(with_packed_entities(42).bytes()).gravity == 0.5F);
    check_blame(refusal_of(with_packed_entities(43).bytes()), 0, "does not unpack");
    check_blame(refusal_of(with_packed_entities(-1).bytes()), 0, "past the limit");
    check_blame(refusal_with(with_packed_entities(42), 0, 8, field(-1)), 0, "cut short");
    check_blame(refusal_with(with_packed_entities(42), 0, 12, "\xFF"), 0, "does not unpack");
}

TEST_CASE("a stored brush whose bevel has turned it inside out still stops a box") {
    CompiledMap map{"ibsp46"};
    map.lumps[2] += fields(glm::vec3{-1, 0, 0}, -272.25F);
    map.lumps[9] += fields(13, 0);
    map.lumps[8].replace(12 + 4, 4, field(7));
    map.lumps[0].replace(map.lumps[0].find("func_door"), 9, "func_static");
    Play play{map.bytes(), "quake3"};
    CHECK(play.level.warnings.empty());
    play.hold({.forward = 1.0F}, 2.0F);
    CHECK(play.origin().x == near(272.25 - 15.125, 0.01));
}

TEST_CASE("a target_teleporter that only marks where a teleporter leads gets no warning") {
    const std::string map =
        "// Game: Quake 3\n" + world_text() + start_text() +
        entity_text("target_teleporter", "'targetname' 'b' 'origin' '0 999 24'");
    Play play{map + trigger_text("trigger_teleport", "'target' 'b'", 64, 96)};
    CHECK(play.level.warnings.empty());
    play.hold({.forward = 1.0F}, 0.6F);
    CHECK(play.origin().y == 999.0F);
    CHECK(
        level_of(map + trigger_text("trigger_multiple", "'target' 'b'", 64, 96)).warnings.size() ==
        1);
}

}  // namespace strafelab::test
