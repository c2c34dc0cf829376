#include "files/compression.hpp"
#include "files/file_type.hpp"
#include "support/archives.hpp"
#include "support/catch.hpp"
#include "support/compiled_maps.hpp"
#include "support/files.hpp"
#include "support/map_text.hpp"

#include <strafelab/map.hpp>

#include <bzlib.h>

namespace strafelab::test {
namespace {

std::string bzip2_of(std::string bytes) {
    std::string packed(bytes.size() + 1000, '\0');
    auto size = static_cast<unsigned>(packed.size());
    REQUIRE(BZ2_bzBuffToBuffCompress(packed.data(), &size, bytes.data(),
                                     static_cast<unsigned>(bytes.size()), 1, 0, 0) == BZ_OK);
    return packed.substr(0, size);
}

}  // namespace

TEST_CASE("a file's bytes decide what it is, whatever its name") {
    TempFolder folder;
    const std::string long_comment = "// " + std::string(100000, 'x') + "\n";
    const std::vector<std::pair<std::string, FileType>> samples{
        {"\xEF\xBB\xBF" + long_comment + world_text(), FileType::map_source},
        {CompiledMap{"ibsp46"}.bytes(), FileType::compiled_map},
        {R"({"nodes": [], "asset": {}})", FileType::gltf},
        {"# Blender\r\no Cube\r\nv 0 0 0\r\n", FileType::obj},
        {std::string(400000, 'x') + zip_of({{"a", "b"}}), FileType::archive},
        {pak_of({}), FileType::archive},
        {bzip2_of("a"), FileType::bzip2},
        {"# strafelab-run 2\ntick\n", FileType::run},
        {R"({ "preset" : "quake" })", FileType::config},
        {"// A strafelab tuning.\npreset quake\n", FileType::config},
        {R"({"name": "another program's"})", FileType::unknown},
        {"<html><style>a {}</style>Not found</html>", FileType::unknown}};
    for (const std::string name : {"a.map", "a.bsp", "a.pk3", "a.obj", "a.json", "a"}) {
        for (const auto& [bytes, type] : samples) {
            CAPTURE(name, bytes.substr(0, 20));
            CHECK(file_type(name, bytes) == type);
            CHECK(file_type_on_disk(folder.write(name, bytes)) == type);
        }
    }
    CHECK(file_type("a.CFG", "sv_friction 4") == FileType::config);
    CHECK(file_type("a.csv", "tick,forward") == FileType::run);
}

TEST_CASE("a picture or noise is called no map, with a list of what opens") {
    std::string noise = "{";
    for (std::uint32_t state = 1; noise.size() < 500; state = state * 1664525U + 1013904223U) {
        noise += static_cast<char>(state >> 24U);
    }
    const std::string picture{"\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16};
    for (const std::string name : {"a.png", "a.bsp", "a.map", "a.glb", "a.zip"}) {
        for (const std::string& bytes : {noise, picture, bzip2_of(picture)}) {
            CHECK_THROWS_WITH(load_map_bytes(bytes, name),
                              says(name + ": is") && says("no map") && says(".bsp, .glb"));
        }
    }
}

TEST_CASE("a map opens from bzip2, in one stream or several, and a damaged one is refused") {
    TempFolder folder;
    const std::string map = world_text() + start_text("7 0 24") + std::string(200000, ' ');
    const std::string packed = bzip2_of(map);
    CHECK(load_map(folder.write("a.map.bz2", packed)).start.x == 7.0F);
    CHECK(load_map(folder.write("a.zip", zip_of({{"a.map.BZ2", packed}}))).start.x == 7.0F);
    CHECK(unpack_bzip2(bzip2_of(map.substr(0, 99)) + bzip2_of(map.substr(99)), 1, "a") == map);
    CHECK_THROWS_WITH(unpack_bzip2(packed.substr(0, packed.size() - 9), 1, "a"), "a: is cut short");
    CHECK_THROWS_WITH(unpack_bzip2(std::string{packed}.replace(20, 4, "...."), 1, "a"),
                      says("a: is "));
    CHECK_THROWS_WITH(unpack_bzip2(bzip2_of(std::string(3 << 19, 'a')), 1, "a"),
                      says("limit of 1 MiB"));
}

}  // namespace strafelab::test
