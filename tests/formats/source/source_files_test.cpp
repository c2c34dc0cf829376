// Hammer's maps, and the files that Source keeps beside a map.

#include "files/map_path.hpp"
#include "formats/source/props.hpp"
#include "formats/textures/material_set.hpp"
#include "formats/textures/vtf.hpp"
#include "support/archives.hpp"
#include "support/catch.hpp"
#include "support/compiled_maps.hpp"
#include "support/files.hpp"
#include "support/playing.hpp"

#include <strafelab/error.hpp>

#include <sstream>

namespace strafelab::test {
namespace {

using namespace std::string_literals;

constexpr int bgr888 = 3;
constexpr int dxt1 = 13;
constexpr int dxt5 = 15;

/// Version 7.2, with one frame, one mip and no thumbnail.
std::string vtf_of(int format, int side, const std::string& pixels) {
    return zeros(80, zeros(52, fields("VTF\0"s, 7, 2, 80, half(side), half(side), 0, half(1))) +
                         fields(format, "\1"s, -1)) +
           pixels;
}

/// Each row is green, magenta, and the two colours between them.
const std::string colour_block = fields(half(0xF81F), half(0x07E0), std::string(4, '\xE1'));

/// One tetrahedron, with a corner at the origin and edges of 100 units along the axes.
std::string tetrahedron_phy() {
    const auto triangle = [](int a, int b, int c) { return fields(0, a, b, c); };
    const std::string piece = fields(80, 0, 0, 4) + triangle(0, 1, 2) + triangle(0, 1, 3) +
                              triangle(0, 2, 3) + triangle(1, 2, 3) +
                              fields(glm::vec3{0.0F}, 0, glm::vec3{2.54F, 0, 0}, 0,
                                     glm::vec3{0, 0, 2.54F}, 0, glm::vec3{0, -2.54F, 0}, 0);
    return fields(16, 0, 1, 0) + zeros(32, fields(0, "VPHY"s)) + zeros(48, zeros(32) + field(48)) +
           zeros(28, fields(0, 28)) + piece;
}

/// A box, as Hammer writes it.
std::string solid_of(glm::vec3 low, glm::vec3 high, const std::string& material = "dev/grey") {
    std::string text = "solid\n{\n";
    std::istringstream box{box_text(low, high, "|")};
    for (std::string line; std::getline(box, line);) {
        if (line.starts_with('(')) {
            text.append("side\n{\n\"plane\" \"").append(line.substr(0, line.find(" |")));
            text.append("\"\n\"material\" \"").append(material).append("\"\n}\n");
        }
    }
    return text + "}\n";
}

const std::string hammer_world = "versioninfo\n{\n}\nworld\n{\n\"classname\" \"worldspawn\"\n" +
                                 solid_of({-512, -512, -16}, {512, 512, 0}) + "}\n" +
                                 "entity\n{\n\"classname\" \"info_player_terrorist\"\n"
                                 "\"origin\" \"0 0 1\"\n}\n";

}  // namespace

TEST_CASE("a .vtf gives its texels, from whole bytes or from blocks") {
    CHECK(decode_vtf(vtf_of(bgr888, 1, "\1\2\3")).value().texels.front() == Texel{3, 2, 1, 255});
    Image blocks = decode_vtf(vtf_of(dxt1, 4, colour_block)).value();
    CHECK(blocks.at(0, 3) == Texel{0, 255, 0, 255});
    CHECK(blocks.at(1, 3) == Texel{255, 0, 255, 255});
    CHECK(blocks.at(2, 3) == Texel{170, 85, 170, 255});
    Image with_alpha = decode_vtf(vtf_of(dxt5, 4, zeros(8, "\xD2\x46\x11") + colour_block)).value();
    CHECK(with_alpha.at(0, 0).a == 70);
    CHECK(with_alpha.at(1, 0).a == 190);
    CHECK(with_alpha.at(2, 0).a == 210);
    CHECK_FALSE(decode_vtf(vtf_of(dxt1, 8, colour_block)));
    CHECK_FALSE(decode_vtf(vtf_of(dxt1, 65535, colour_block)));
}

TEST_CASE("a material is found by way of its patches, and names no file outside the folders") {
    const auto image_of = [](const std::string& base_texture) {
        TempFolder folder;
        folder.write("secret.vtf", vtf_of(dxt1, 4, colour_block));
        folder.write("game/materials/Dev/Grid.vtf", vtf_of(dxt1, 4, colour_block));
        folder.write("game/materials/base.vmt", "LightmappedGeneric { $basetexture other }");
        RenderData map{.dialect = Dialect::source,
                       .textures = {{.name = "wall", .is_drawn = true}}};
        map.packed = Files::memory(
            {{"materials/wall.vmt", "// A comment\r\nPatch { include \"materials/base.vmt\"\r\n"
                                    "replace { \"$BaseTexture\" \"" +
                                        base_texture + "\" } }"}});
        return load_materials(map, Files::closed_folder(folder / "game")).materials.at(0).image;
    };
    CHECK(image_of("dev\\grid") != nullptr);
    CHECK(image_of("../../secret") == nullptr);
}

TEST_CASE("materials share a picture, and one with alpha sets its own opacity") {
    RenderData map{.dialect = Dialect::source};
    for (const char* name : {"wall", "wall_1_2_3", "fence"}) {
        map.textures.push_back({.name = name, .is_drawn = true});
    }
    map.packed = Files::memory(
        {{"materials/a.vtf", vtf_of(dxt1, 4, colour_block)},
         {"materials/wall.vmt", "LightmappedGeneric// A comment\n{ $basetexture a// Another\n}"},
         {"materials/wall_1_2_3.vmt", "patch { include materials/wall.vmt }"},
         {"materials/fence.vmt", "LightmappedGeneric { $basetexture a $alphatest 1 }"}});
    const std::vector<Material> materials = load_materials(map, {}).materials;
    REQUIRE(materials.at(0).image != nullptr);
    CHECK(materials.at(1).image == materials[0].image);
    CHECK_FALSE(materials[1].sets_opacity);
    CHECK(materials.at(2).sets_opacity);
}

TEST_CASE("a map's own zip gives its files, and an empty one is no fault") {
    const bool is_empty = GENERATE(false, true);
    CompiledMap map{"vbsp20"};
    map.lumps[40] = is_empty ? zip_of({}) : zip_of({{"materials/stone.vmt", "a {}"}});
    const Level level = parse_level(map.bytes(), "a.bsp", Purpose::draw);
    CHECK(level.warnings.empty());
    CHECK(level.render_data.packed.has("materials/stone.vmt") == !is_empty);
}

TEST_CASE("a .vpk gives a file from its directory, or from a numbered part beside it") {
    const auto entry = [](const std::string& name, const std::string& prefix, int part,
                          int length) {
        return name + '\0' +
               fields(0, half(static_cast<int>(prefix.size())), half(part), 1, length, half(0xFFFF),
                      prefix);
    };
    const std::string tree = "vmt\0materials\0"s + entry("near", "ab", 0x7FFF, 2) +
                             entry("Far", "", 2, 3) + entry("cut", "", 2, 9) +
                             entry("gone", "", 3, 1) + zeros(3);
    TempFolder folder;
    folder.write("game/pak_002.vpk", "-xyz");
    folder.write("game/pak_dir.vpk",
                 fields(0x55AA1234, 1, static_cast<int>(tree.size()), tree, "-cd"s));
    const Files files = read_map_at(folder.write("game/maps/a.vmf", hammer_world)).files;
    CHECK(files.bytes("materials/near.vmt", 1) == "abcd");
    CHECK(files.bytes("Materials/far.vmt", 1) == "xyz");
    CHECK_FALSE(files.has("materials/gone.vmt"));
    CHECK_THROWS_WITH(files.bytes("materials/cut.vmt", 1), says("past its archive's end"));
}

TEST_CASE("a static prop is solid by its .phy, and one that is missing is counted") {
    const std::string map = hammer_world + "entity\n{\n\"classname\" \"prop_static\"\n" +
                            R"("model" "models/a.mdl" "solid" "6" "origin" "200 0 0")" +
                            "\n\"angles\" \"0 90 0\"\n}\n";
    const auto level_with = [&map](std::map<std::string, std::string> files) {
        files["a.vmf"] = map;
        return load_level(Files::memory(files), "a.vmf", Purpose::draw);
    };
    CHECK(level_with({}).left_out.at("solid props") == 1);
    Play play{level_with({{"models/a.phy", tetrahedron_phy()}})};
    CHECK(play.level.left_out.empty());
    CHECK(play.level.game_files == std::vector<std::string>{"models/a.phy"});
    CHECK(play.scene().sweep({{180, 20, 200}, {180, 20, 0}}).end.z == near(60, 0.1));
    CHECK(play.scene().sweep({{220, 20, 200}, {220, 20, 0}}).end.z == near(0, 0.1));
    CHECK_THROWS_AS(read_phy(tetrahedron_phy().substr(0, 200)), Error);
}

TEST_CASE("many faulty props do not cost a map its good ones") {
    std::map<std::string, std::string> files{{"a.vmf", hammer_world}};
    for (int number = 0; number <= 40; ++number) {
        const std::string model = "models/" + std::to_string(number);
        files["a.vmf"] +=
            R"(entity { "classname" "prop_static" "solid" "6" "model" ")" + model + ".mdl\" }\n";
        files[model + ".phy"] = tetrahedron_phy().substr(0, number < 40 ? 60 : std::string::npos);
    }
    CHECK(load_level(Files::memory(files), "a.vmf", Purpose::simulate).left_out.at("solid props") ==
          40);
}

TEST_CASE("in Hammer's map a material is water only if that is the first word of its name") {
    const auto [material, is_water] = GENERATE(table<const char*, bool>(
        {{"nature/water_canals01", true}, {"liquids/pool", true}, {"metal/watertower01", false}}));
    Play play{hammer_world + "entity\n{\n\"classname\" \"func_detail\"\n" +
              solid_of({100, -64, 0}, {132, 64, 64}, material) + "}\n"};
    play.hold({.forward = 1}, 2);
    CHECK((play.origin().x > 132.0F) == is_water);
}

TEST_CASE("Hammer's map has its brushes, tool materials and outputs") {
    Play play{hammer_world +
              "entity\n{\n\"classname\" \"trigger_multiple\"\n\"spawnflags\" \"1\"\n" +
              "connections\n{\n\"OnStartTouch\" \"!activator,AddOutput,gravity 0.5,0,-1\"\n}\n" +
              solid_of({100, -64, 0}, {132, 64, 64}, "TOOLS/TOOLSTRIGGER") +
              "}\nentity\n{\n\"classname\" \"func_detail\"\n" +
              solid_of({300, -64, 0}, {332, 64, 64}, "tools/toolsplayerclip") + "}\n"};
    play.hold({.forward = 1}, 2);
    CHECK(play.origin().x == near(284, 0.2));
    CHECK(play.state.gravity == 0.5F);
    CHECK_THROWS_WITH(
        level_of(hammer_world + "entity\n{\nsolid\n{\nside\n{\n\"plane\" \"(1 2)\"\n}}}"),
        says("test.map:"));
}

}  // namespace strafelab::test
