#include "formats/textures/lookup.hpp"
#include "formats/textures/material_set.hpp"
#include "support/catch.hpp"

namespace strafelab::test {
namespace {

std::string words(std::initializer_list<std::uint32_t> numbers) {
    std::string bytes;
    for (const std::uint32_t number : numbers) {
        for (unsigned shift = 0; shift < 32; shift += 8) {
            bytes += static_cast<char>(number >> shift);
        }
    }
    return bytes;
}

/// Eight texels a side, all of one index.
std::string mip_record(char index) {
    return std::string(16, '\0') + words({8, 8, 40, 104, 120, 124}) + std::string(85, index);
}

std::string wad_with(const std::string& magic, std::string name, const std::string& record) {
    const auto length = static_cast<std::uint32_t>(record.size());
    name.resize(16);
    return magic + words({1, 12 + length}) + record +
           words({12, length, length, magic == "WAD3" ? 0x43U : 0x44U}) + name;
}

/// Of one texel.
std::string tga(Texel texel) {
    std::string bytes = words({0x20000, 0, 0, 0x10001}) + "\x20\x28";
    for (const int part : {2, 1, 0, 3}) {
        bytes += static_cast<char>(texel[part]);
    }
    return bytes;
}

RenderData map_with(Dialect dialect, TextureName texture, SurfaceKind kind = SurfaceKind::solid) {
    texture.is_drawn = true;
    texture.is_sky = kind == SurfaceKind::sky;
    return {.dialect = dialect, .textures = {texture}};
}

}  // namespace

TEST_CASE("a picture in the map takes the game's palette, or a stand-in with a note") {
    const RenderData map = map_with(Dialect::quake, {"wall", {8, 8}, mip_record('\xF0')});
    const MaterialSet real =
        load_materials(map, Files::memory({{"gfx/palette.lmp", std::string(768, 7)}}));
    CHECK(real.materials[0].image->texels[63] == Texel{7, 7, 7, 0});
    CHECK(real.materials[0].alpha == Material::Alpha::shade);
    CHECK(real.notes.empty());
    CHECK(load_materials(map, {}).notes.at(0).find("gfx/palette.lmp") != std::string::npos);
}

TEST_CASE("a WAD is found by the last part of its author's path, and may bring its own palette") {
    RenderData map = map_with(Dialect::half_life, {"{fence"});
    map.wads = R"(gone.wad;C:\Maps\Mine.wad)";
    const std::string wad = wad_with("WAD3", "{FENCE", mip_record('\xFF') + std::string(770, 9));
    const MaterialSet material_set = load_materials(map, Files::memory({{"mine.wad", wad}}));
    CHECK(material_set.materials[0].alpha == Material::Alpha::holes);
    CHECK(material_set.materials[0].image->texels[0].a == 0);
    CHECK(material_set.notes.empty());
    for (std::size_t length = 0; length < wad.size(); ++length) {
        CHECK(count_missing_textures(map, Files::memory({{"mine.wad", wad.substr(0, length)}})) ==
              1);
    }
}

TEST_CASE("a shader script names the picture, its holes, its blending and its sides") {
    const Files files =
        Files::memory({{"scripts/a.shader", "broken { { { } textures/a/grate { }"},
                       {"scripts/b.shader",
                        "/* { */ Textures/A/Grate // }\r\n{ cull none\r\n"
                        "{ map textures/a/bars.jpg\r\nalphaFunc LT128 }\r\n{ map $lightmap } }\r\n"
                        "textures/a/flame { { animMap 5 textures/a/bars.tga\nblendFunc add } }"},
                       {"textures/a/bars.tga", tga({1, 2, 3, 55})}});
    const Material grate =
        load_materials(map_with(Dialect::quake3, {"a/grate"}), files).materials[0];
    CHECK(grate.image->texels[0] == Texel{1, 2, 3, 200});
    CHECK((grate.alpha == Material::Alpha::holes && grate.is_two_sided && grate.is_lit));
    const Material flame =
        load_materials(map_with(Dialect::quake3, {"textures/a/flame"}), files).materials[0];
    CHECK((flame.image && flame.blend == adding_blend && !flame.is_lit));
}

TEST_CASE("a .wal takes its colours from the end of Quake II's colour map") {
    const std::string wal = std::string(32, '\0') + words({8, 4, 100, 132, 140, 142}) +
                            std::string(44, '\0') + std::string(43, 1);
    const std::string colours = std::string(128, 9) + "abcdef" + std::string(762, 'z');
    const MaterialSet material_set = load_materials(
        map_with(Dialect::quake2, {"e1u1/floor"}),
        Files::memory({{"textures/e1u1/floor.wal", wal}, {"pics/colormap.pcx", colours}}));
    REQUIRE(material_set.materials[0].image);
    CHECK(material_set.materials[0].size == glm::vec2{8, 4});
    CHECK(material_set.materials[0].image->texels.at(31) == Texel{'d', 'e', 'f', 255});
    CHECK(material_set.notes.empty());
}

TEST_CASE("a Quake III lightmap beside the map is doubled, and keeps its hue where it overflows") {
    RenderData map = map_with(Dialect::quake3, {"a/b"});
    map.source = "Yard.bsp";
    map.lightmaps.resize(3);
    const MaterialSet material_set =
        load_materials(map, Files::memory({{"maps/yard/lm_0000.tga", tga({10, 20, 30, 255})},
                                           {"maps/yard/lm_0002.tga", tga({255, 100, 0, 255})}}));
    REQUIRE(material_set.lightmaps.size() == 2);
    CHECK(glm::ivec3{material_set.lightmaps.at(0).samples.at(0)} == glm::ivec3{20, 40, 60});
    CHECK(glm::ivec3{material_set.lightmaps.at(2).samples.at(0)} == glm::ivec3{255, 100, 0});
}

TEST_CASE("a sky box needs all six sides") {
    RenderData map = map_with(Dialect::quake2, {"sky1"}, SurfaceKind::sky);
    map.sky = "dawn";
    std::map<std::string, std::string> files;
    for (const std::string side : {"rt", "lf", "ft", "bk", "up", "dn"}) {
        CHECK(count_missing_textures(map, Files::memory(files)) == 1);
        files["env/dawn" + side + ".tga"] = tga({1, 2, 3, 255});
    }
    CHECK(load_materials(map, Files::memory(files)).sky.box.size() == 6);
}

TEST_CASE("a missing, broken or outsized picture is plain, and counted in one note") {
    const std::string bytes =
        GENERATE(std::string{}, std::string{"\x89PNG"}, words({0x20000, 0, 0, 0x7FFF7FFF, 0x2820}));
    const MaterialSet material_set = load_materials(map_with(Dialect::quake3, {"a/b"}),
                                                    Files::memory({{"textures/a/b.tga", bytes}}));
    CHECK(!material_set.has_textures);
    CHECK(material_set.notes == std::vector<std::string>{"1 texture is missing: 'a/b'"});
}

TEST_CASE("no texture's name leads out of the files that a map may use") {
    const std::string name = GENERATE("../out", "/out", "c:/out");
    const Files files = Files::memory({{name + ".tga", tga({1, 2, 3, 4})}});
    CHECK(count_missing_textures(map_with(Dialect::quake3, {name}), files) == 1);
}

}  // namespace strafelab::test
