#include "formats/textures/lookup.hpp"
#include "formats/textures/material_set.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/mesh_levels.hpp"

#include <webp/encode.h>

#include <limits>

namespace strafelab::test {
namespace {

bool is_about(glm::vec3 found, glm::vec3 expected) {
    return glm::distance(found, expected) < 0.01F;
}

}  // namespace

TEST_CASE("a mesh file is in metres with y up, at a scale that can be changed") {
    const Gltf file = gltf_of(Soup{}.box({{0, 0, 0}, {2.54F, 5.08F, 7.62F}}));
    const Level level = mesh_level("a.glb", file.glb());
    CHECK(level.format == "glb");
    CHECK(level.counts.faces == 12);
    CHECK(is_about(level.bounds.min, {0, -300, 0}));
    CHECK(is_about(level.bounds.max, {100, 0, 200}));

    const Level half = open_level({"a.glb", file.glb()}, Purpose::simulate, 0.0508F);
    CHECK(is_about(half.bounds.max, {50, 0, 100}));
    CHECK(half.hash != level.hash);
    CHECK(mesh_level("A.GLTF", file.text("my%20a.bin"), {{"my a.bin", file.buffer}}).hash ==
          level.hash);
    CHECK(mesh_level("a.gltf", file.text("a+b.bin"), {{"a+b.bin", file.buffer}}).hash ==
          level.hash);
    for (const std::string name : {"a 10%.bin", "a%20b.bin"}) {
        CHECK(mesh_level("a.gltf", file.text(name), {{name, file.buffer}}).hash == level.hash);
    }
    CHECK(mesh_level("a.obj", yard_obj + "f 1 2 3 4\n").bounds.max == glm::vec3{1000, 1000, 0});
}

TEST_CASE("nodes move, turn, scale and mirror their meshes and their children") {
    Gltf file;
    const int mesh = file.add_mesh(Soup{}.flat({0, 0, 0}, {2.54F, 0, 0}, {0, 0, -2.54F}));
    const int child =
        file.add("nodes", {{"mesh", mesh},
                           {"matrix", {-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2.54, 0, 1}}});
    const int parent = file.add("nodes", {{"children", {child}},
                                          {"translation", {25.4, 0, 0}},
                                          {"rotation", {0, 0.70710678, 0, 0.70710678}},
                                          {"scale", {1, 3, 1}}});
    file.add("nodes", {{"mesh", mesh}, {"name", "not in the scene"}});
    file.add("scenes", {{"nodes", {parent}}});
    const Level level = mesh_level("a.glb", file.glb());
    CHECK(is_about(level.bounds.min, {900, -200, 300}));
    CHECK(is_about(level.bounds.max, {1000, 0, 300}));
    CHECK(is_about(level.sides.at(0).polygon.corners[0].normal, upward));
}

TEST_CASE("strips, fans, small numbers and sparse accessors give the same square") {
    Gltf file = gltf_of(yard());
    const int mode = GENERATE(5, 6);
    using Short3 = std::array<std::int16_t, 4>;
    const std::vector<Short3> points{
        {-32767, 0, 32767}, {32767, 0, 32767}, {-32767, 0, -32767}, {0, 99, 0}};
    const int positions = file.add_accessor(points, "VEC3", 5122);
    file.json["bufferViews"].back()["byteStride"] = 8;
    const Short3 last{32767, 0, -32767};
    const std::uint8_t changed = 3;
    const Gltf::Json sparse{
        {"count", 1},
        {"values", {{"bufferView", file.add_view(&last, 6)}}},
        {"indices", {{"bufferView", file.add_view(&changed, 1)}, {"componentType", 5121}}}};
    file.json["accessors"].back().update({{"normalized", true}, {"sparse", sparse}});
    using Bytes = std::vector<std::uint8_t>;
    const int indices =
        file.add_accessor(mode == 5 ? Bytes{0, 1, 2, 3} : Bytes{0, 1, 3, 2}, "SCALAR", 5121);
    file.primitive() = {
        {"mode", mode}, {"attributes", {{"POSITION", positions}}}, {"indices", indices}};
    file.json["nodes"][0]["scale"] = {25.4, 25.4, 25.4};

    const Level level = mesh_level("a.glb", file.glb());
    CHECK(level.bounds.min == glm::vec3{-1000, -1000, 0});
    CHECK(level.bounds.max == glm::vec3{1000, 1000, 0});
    REQUIRE(level.sides.size() == 2);
    CHECK(level.sides[0].polygon.corners[0].normal == upward);
    CHECK(level.sides[1].polygon.corners[0].normal == upward);
}

TEST_CASE("a node named start is the start, and one with triangles is stood on") {
    Gltf file = gltf_of(yard());
    file.add("nodes", {{"name", "Start"},
                       {"translation", {2.54, 0, 5.08}},
                       {"rotation", {0, 0.70710678, 0, 0.70710678}}});
    file.add("nodes",
             {{"name", "start.001"},
              {"mesh", file.add_mesh(Soup{}.box({{5.08F, 0, 0}, {7.62F, 2.54F, 2.54F}}))}});
    file.add("nodes", {{"name", "spawn"}, {"translation", {99, 0, 0}}});
    file.add("nodes", {{"name", "starter"}});
    const Level level = mesh_level("a.glb", file.glb());
    REQUIRE(level.spawns.size() == 2);
    CHECK(is_about(level.spawns[0].origin, {100, -200, 25}));
    CHECK(std::abs(level.spawns[0].yaw) == 180.0F);
    CHECK(is_about(level.spawns[1].origin, {250, -50, 125}));
    CHECK(warning_lines(level) ==
          std::vector<std::string>{"a.glb: skipped a start with no ground below it"});
}

TEST_CASE(
    "with no start, a player is put indoors, and neither in nor on what stands in the middle") {
    Soup house;
    house.box({{-20, -3, -20}, {20, 0, 20}})
        .box({{-20, 9, -20}, {20, 12, 20}})
        .box({{-3, 0, -3}, {3, 4, 3}});
    const Level level = mesh_level("a.glb", gltf_of(house).glb());
    CHECK(level.warnings.empty());
    CHECK(level.spawns.at(0).origin.z == near(25, 0.1));
    CHECK(horizontal_length(level.spawns[0].origin) == near(220, 90));

    CHECK(mesh_level("a.obj", yard_obj + "f 4 3 2 1\n").spawns.at(0).origin.z == near(25, 0.1));
}

TEST_CASE("with no start, a player is put in a corridor, and not on the walls that cover more") {
    Soup maze = yard();
    for (int row = 0; row < 9; ++row) {
        const float x = -25.4F + 5.8F * static_cast<float>(row);
        maze.box({{x, 0, -25.4F}, {x + 4.4F, 2, 25.4F}});
    }
    const glm::vec3 start = mesh_level("a.glb", gltf_of(maze).glb()).spawns.at(0).origin;
    CHECK(start.z == near(25, 0.1));
    CHECK(horizontal_length(start) < 300.0F);
}

TEST_CASE("starts past the limit are counted") {
    Gltf file = gltf_of(yard());
    for (int i = 0; i < 67; ++i) {
        file.add("nodes", {{"name", "start"}});
    }
    CHECK(
        notes_of(mesh_level("a.glb", file.glb())) ==
        std::vector<std::string>{"Parts of the map are left out: starts past the limit of 64 (3)"});
}

TEST_CASE("a fault in how a glTF looks is a warning, and the level plays") {
    const std::string hash = mesh_level("a.glb", gltf_of(yard()).glb()).hash;
    for (const auto& [pointer, value] : std::vector<std::pair<std::string, Gltf::Json>>{
             {"/meshes/0/primitives/0/material", 7},
             {"/meshes/0/primitives/0/attributes/NORMAL", 7},
             {"/materials/0/pbrMetallicRoughness/baseColorFactor", "red"},
             {"/textures/0/source", 7},
             {"/images/0/uri", "data:image/png;base64,???"},
             {"/images/0", {{"bufferView", 7}}}}) {
        CAPTURE(pointer);
        Gltf file = gltf_of(yard());
        file.add("images", {{"uri", "a.tga"}});
        file.add("textures", {{"source", 0}});
        file.primitive()["material"] = file.add(
            "materials", {{"pbrMetallicRoughness", {{"baseColorTexture", {{"index", 0}}}}}});
        file.json[Gltf::Json::json_pointer{pointer}] = value;
        const Level level = mesh_level("a.glb", file.glb(), {{"a.tga", red_picture}});
        CHECK(level.hash == hash);
        CHECK(level.sides.size() == 2);
        CHECK(level.warnings.size() == 1);
    }
}

TEST_CASE("a glTF's picture may be a WebP") {
    const std::array<std::uint8_t, 3> green{0, 200, 0};
    std::uint8_t* packed = nullptr;
    const std::size_t size = WebPEncodeLosslessRGB(green.data(), 1, 1, 3, &packed);
    Gltf file = gltf_of(yard());
    file.add("images", {{"bufferView", file.add_view(packed, size)}});
    WebPFree(packed);
    file.add("textures", {{"extensions", {{"EXT_texture_webp", {{"source", 0}}}}}});
    file.primitive()["material"] =
        file.add("materials", {{"pbrMetallicRoughness", {{"baseColorTexture", {{"index", 0}}}}}});
    const Level level = mesh_level("a.glb", file.glb());
    const MaterialSet material_set = load_materials(level.render_data, {});
    const Material& material = material_set.materials.at(level.sides.at(0).polygon.texture);
    REQUIRE(material.image);
    CHECK(material.image->at(0, 0) == Texel{0, 200, 0, 255});
}

TEST_CASE("a glTF material gives a colour and a picture, wherever that is kept") {
    Gltf file = gltf_of(yard());
    const int place = GENERATE(0, 1, 2);
    file.add("images",
             place == 0
                 ? Gltf::Json{{"bufferView", file.add_view(red_picture.data(), red_picture.size())}}
                 : Gltf::Json{{"uri", place == 1
                                          ? "maps/r%C3%B6d.tga"
                                          : "data:image/png;base64,AAACAAAAAAAAAAAAAQABABgAAAD/"}});
    const Gltf::Json texture{
        {"index", file.add("textures", {{"source", 0}})},
        {"extensions", {{"KHR_texture_transform", {{"scale", {2, 3}}, {"offset", {0.5, 0}}}}}}};
    file.primitive()["material"] = file.add(
        "materials", {{"pbrMetallicRoughness",
                       {{"baseColorFactor", {1, 0.2176, 0, 1}}, {"baseColorTexture", texture}}}});
    file.primitive()["attributes"]["TEXCOORD_0"] =
        file.add_accessor(std::vector<glm::vec2>(4, {1, 1}), "VEC2");

    const Level level = mesh_level("a.glb", file.glb(),
                                   {{"maps/r\xC3\xB6"
                                     "d.tga",
                                     red_picture}});
    CHECK(level.sides.at(0).polygon.corners[0].uv == glm::vec2{2.5F, 3});
    const MaterialSet material_set = load_materials(level.render_data, {});
    const Material& material = material_set.materials.at(level.sides[0].polygon.texture);
    REQUIRE(material.image);
    CHECK(material.image->at(0, 0) == Texel{255, 0, 0, 255});
    CHECK(is_about(material.colour / material.colour.r, {1, 0.5F, 0}));
    CHECK(!load_materials(mesh_level("a.glb", gltf_of(yard()).glb()).render_data, {}).has_textures);
}

TEST_CASE("an .obj is read as people save it") {
    const std::string obj =
        "# A yard \\\r\nmtllib my yard.mtl\r\no Yard\r\n" + yard_obj +
        "vt 0.25 0.25\nvn 0 1 0\nusemtl red brick\nf 1/1/1 2/1/1 \\\n 3/1/1 # half\n"
        "usemtl blue\ns 1\nf -4//1 -2//1 -1//1\nl 1 2\no start\nv 0 1 0\nv 1 1 0\nv 1 1 -1\nf 5 6 "
        "7";
    const std::string mtl = "\xEF\xBB\xBFnewmtl red brick\r\nKd 0 0 0\r\nmap_Kd -s 1 1 1 "
                            "C:\\art\\red brick.tga\r\nnewmtl blue\nKd 0 0 1\nd 0.5\n";
    const Level level =
        mesh_level("a.obj", obj, {{"my yard.mtl", mtl}, {"red brick.tga", red_picture}});
    CHECK(warning_lines(level).empty());
    REQUIRE(level.sides.size() == 3);
    CHECK(level.sides[0].polygon.corners[0].uv == glm::vec2{0.25F, 0.75F});
    CHECK(level.sides[1].polygon.opacity == 0.5F);
    CHECK(level.spawns.at(0).origin.z == near(25 + 1 / 0.0254, 0.01));
    const MaterialSet material_set = load_materials(level.render_data, {});
    CHECK(material_set.materials.at(level.sides[0].polygon.texture).image);
    CHECK(is_about(unit(material_set.materials.at(level.sides[1].polygon.texture).colour),
                   {0, 0, 1}));
}

TEST_CASE("a mesh file reaches nothing outside its folder") {
    TempFolder folder;
    Gltf file = gltf_of(yard());
    const std::string secret = folder.write("secret.bin", file.buffer).generic_string();
    folder.write("secret.tga", red_picture);
    folder.write("maps/own.mtl", "newmtl a\nmap_Kd ../secret.tga\n");
    std::filesystem::create_directory_symlink(folder.path(), folder / "maps/link");
    const auto open = [&](const std::string& name, const std::string& text) {
        return open_level(read_map_at(folder.write("maps/" + name, text)), Purpose::draw);
    };
    for (const std::string& uri : {secret, "file://" + secret, std::string{"../secret.bin"},
                                   std::string{"%2E%2E%5Csecret.bin"}, std::string{"secret.bin"},
                                   std::string{"link/secret.bin"}}) {
        CHECK_THROWS_WITH(open("a.gltf", file.text(uri)),
                          says("a.gltf: cannot read a buffer") && says("the level's folder"));
    }
    folder.write("maps/deep/own.bin", file.buffer);
    CHECK(open("a.gltf", file.text("Deep/own.bin")).counts.faces == 2);

    const Level level =
        open("a.obj", "mtllib own.mtl ../other.mtl\nusemtl a\n" + yard_obj + "f 1 2 3 4\n");
    CHECK(count_missing_textures(level.render_data, {}) == 1);
    REQUIRE(level.warnings.size() == 2);
    CHECK_THAT(warning_lines(level)[0],
               says("a.obj: left out a picture: '../secret.tga' is outside"));
    CHECK_THAT(warning_lines(level)[1], says("a.obj:1: left out materials"));
}

TEST_CASE("a bad glTF file gets a clear error") {
    const auto refuses = [](const char* pointer, const Gltf::Json& value,
                            const std::string& cause) {
        Gltf file = gltf_of(yard());
        file.json[Gltf::Json::json_pointer{pointer}] = value;
        CHECK_THROWS_WITH(mesh_level("a.glb", file.glb()), says("a.glb: ") && says(cause));
    };
    refuses("/asset/version", "1.0", "not glTF 2");
    refuses("/extensionsRequired/0", "EXT_new_geometry", "needs the extension 'EXT_new_geometry");
    refuses("/bufferViews/0/byteOffset", 4000000000U, "buffer view 0 is not within a buffer");
    refuses("/accessors/0/count", 5, "accessor 0 runs past the end");
    refuses("/accessors/0/count", 3, "has the index 3, but there are 3 points");
    refuses("/accessors/0/type", "VEC2", "accessor 0 has the wrong type");
    refuses("/nodes/0/mesh", 4, "refers to mesh 4, but has 1");
    refuses("/nodes/0/mesh", -1, "node 0 'ground' has a bad mesh: expected a whole number");
    refuses("/nodes/0/translation", {nullptr, 1.5, 0}, "node 0 'ground' has a bad translation");
    refuses("/nodes/0/rotation", {0, 0, 1}, "bad rotation: expected 4 numbers, found '[0,0,1]'");
    refuses("/nodes/0/children", {"1"}, "node 0 'ground' has a bad children");
    refuses("/accessors/0/byteOffset", "0", "accessor 0 has a bad byteOffset");
    refuses("/nodes/1", {{"children", {0, 0}}}, "node 0 has two parents");
    refuses("/nodes/0/translation", {4000, 0, 0},
            "'ground' has a point at (3974.6, 0, 25.4), which is more than 3329.23");
    refuses("/extras", Gltf::Json::parse(std::string(99, '[') + std::string(99, ']')), "64 levels");

    Soup soup = yard();
    const std::string whole = gltf_of(soup).glb();
    for (std::size_t size = 0; size < whole.size(); size += 7) {
        REQUIRE_THROWS_AS(mesh_level("a.glb", whole.substr(0, size)), Error);
    }
    soup.points[1].x = std::numeric_limits<float>::quiet_NaN();
    CHECK_THROWS_WITH(mesh_level("a.glb", gltf_of(soup).glb()), says("no number"));
    CHECK_THROWS_WITH(mesh_level("a.gltf", "{\n\"asset\": }"), says("line 2"));
}

TEST_CASE("a bad .obj gets an error that names its line") {
    const auto refuses = [](const std::string& line, const std::string& cause) {
        CHECK_THROWS_WITH(mesh_level("a.obj", yard_obj + line), says("a.obj:5: ") && says(cause));
    };
    refuses("v 1 2", "three numbers");
    refuses("v 1 nan 2", "found 'nan'");
    refuses("v 1,5 0 2", "found '1,5'");
    refuses("f 1 2", "3 to 255 corners");
    for (const std::string corner : {"0", "5", "-5", "1/1", "1//1", "x", "99999999999"}) {
        refuses("f 1 2 " + corner, "'" + corner + "'");
    }
    CHECK_THROWS_WITH(mesh_level("a.obj", yard_obj), says("a.obj: has no triangles"));
}

}  // namespace strafelab::test
