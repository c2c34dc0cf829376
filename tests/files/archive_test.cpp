#include "files/archive.hpp"
#include "files/compression.hpp"
#include "files/map_path.hpp"
#include "support/archives.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/map_text.hpp"

#include <strafelab/map.hpp>

namespace strafelab::test {
namespace {

using namespace std::string_literals;

const std::string many_letters(100, 'a');
const std::string letters_deflated = "\x4B\x4C\xA4\x3D\x00\x00"s;
const std::string letters_in_lzma =
    "\x5D\x00\x00\x80\x00\x00\x30\xEE\x9F\x07\xFF\xFF\xFF\xFF\x80\x00\x00\x00"s;

/// With a number changed in the last record that begins with `magic`.
std::string with_number(std::string bytes, const std::string& magic, std::size_t at,
                        std::size_t number) {
    return bytes.replace(bytes.rfind(magic) + at, 4, little_endian(number));
}

}  // namespace

TEST_CASE("a stream unpacks to its stated size, or not at all") {
    CHECK(unpack_lzma(letters_in_lzma, 100, "") == many_letters);
    CHECK_FALSE(unpack_lzma(letters_in_lzma, 101, ""));
    CHECK_FALSE(unpack_lzma(letters_in_lzma.substr(0, 11), 100, ""));
}

TEST_CASE("archives and folders find a name in any case, and none that leads outside") {
    TempFolder folder;
    const std::filesystem::path outside = folder.write("secret", "x");
    folder.write("game/Scripts/A.shader", many_letters);
    const std::vector<Packed> files{{"Scripts\\A.shader", many_letters, letters_deflated},
                                    {"../secret", "x"},
                                    {"/secret", "x"},
                                    {"c:/secret", "x"}};
    for (const Files& source : {Files{std::make_shared<Archive>("a.pk3", zip_of(files))},
                                Files{std::make_shared<Archive>("a.pak", pak_of(files))},
                                Files::folder(folder / "game")}) {
        CHECK(source.bytes("scripts/a.SHADER", 1) == many_letters);
        CHECK(source.has("scripts\\a.shader"));
        REQUIRE(source.list("scripts").size() == 1);
        CHECK(lowered(source.list("scripts/").front()) == "scripts/a.shader");
        CHECK(source.list("").empty());
        CHECK(source.list("..").empty());
        for (const std::string& name : {outside.string(), "../secret"s, "..\\secret"s, "/secret"s,
                                        "c:/secret"s, ".. /secret"s, "Scripts\\..\\..\\secret"s}) {
            CHECK_FALSE(source.has(name));
        }
    }
}

TEST_CASE("an archive that is cut anywhere is refused by name") {
    for (const std::string& whole : {zip_of({{"a", "one"}}), pak_of({{"a", "one"}})}) {
        for (std::size_t size = 0; size < whole.size(); ++size) {
            CHECK_THROWS_WITH(Archive("cut.pk3", whole.substr(0, size)),
                              says("cut.pk3: is cut short"));
        }
    }
}

TEST_CASE("an archive that lies is refused") {
    const std::string zip = zip_of({{"a", "one"}, {"b", many_letters, letters_deflated}});
    const auto read = [](const std::string& bytes) {
        return Archive{"x.pk3", bytes}.bytes("b", 1);
    };
    REQUIRE(read(zip) == many_letters);
    CHECK_THROWS_WITH(read(with_number(zip, "PK\1\2", 42, 0)), says("x.pk3: 'b' is damaged"));
    CHECK_THROWS_WITH(read(with_number(zip, "PK\1\2", 20, zip.size())), says("files overlap"));
    CHECK_THROWS_WITH(read(with_number(zip, "PK\1\2", 42, 9999)), says("'b' is damaged"));
    CHECK_THROWS_WITH(read(with_number(zip, "PK\1\2", 16, 7)), says("'b' is damaged"));
    CHECK_THROWS_WITH(read(with_number(zip, "PK\1\2", 24, 50)), says("'b' is damaged"));
    CHECK_THROWS_WITH(read(with_number(zip, "PK\1\2", 24, 1U << 30U)), says("limit of 1 MiB"));
    CHECK_THROWS_WITH(read(with_number(zip, "PK\1\2", 24, 0xFFFFFFFE)), says("limit of 4 GiB"));
    CHECK_THROWS_WITH(read(with_number(zip, "PK\1\2", 8, 1)), says("needs a password"));
    CHECK_THROWS_WITH(read(with_number(zip, "PK\5\6", 12, 1U << 30U)), says("has no directory"));
    CHECK_THROWS_WITH(read(zip_of(std::vector<Packed>(300, {std::string(60000, 'n'), ""}))),
                      says("limit of 16 MiB"));
    CHECK_THROWS_WITH(read(with_number(zip, "PK\5\6", 8, 0x30003)), says("damaged at entry 3"));
    CHECK_THROWS_WITH(read(with_number(pak_of({{"a", "one"}, {"b", "two"}}), "b", 56, 13)),
                      says("overlaps"));
}

TEST_CASE("a zip opens with bytes in front of it, and so do the archives inside it") {
    TempFolder folder;
    const std::string pk3 =
        zip_of({{"maps/a.map", world_text() + start_text("5 0 24")}, {"1", "own"}});
    CHECK(load_map(folder.write("setup.exe", std::string(70000, 'M') + pk3)).start.x == 5.0F);

    const auto zip = folder.write("all.zip", zip_of({{"readme.txt", "Hello"},
                                                     {"broken.pk3", "?"},
                                                     {"baseq3/Map.pk3", pk3},
                                                     {"baseq3/art.pak", pak_of({{"2", "art"}})}}));
    const MapText map = read_map_at(zip);
    CHECK(map.name == (zip / "baseq3/Map.pk3/maps/a.map").string());
    CHECK(map.files.bytes("1", 1) + map.files.bytes("2", 1) == "ownart");
    CHECK(load_map(map.name).start.x == 5.0F);
    CHECK(load_map(zip / "baseq3/map.pk3").start.x == 5.0F);
    CHECK(Archive{"a.zip", zip_of({{"level.glb", ""}})}.maps() == std::vector{"level.glb"s});
    CHECK_THROWS_WITH(load_map(folder.write("bad.zip", zip_of({{"a.pk3", "?"}}))),
                      says("bad.zip/a.pk3: is cut short"));
}

TEST_CASE("a map's files come from its archive, its game's folder and the base folder in turn") {
    TempFolder folder;
    const std::string map = world_text() + start_text("5 0 24");
    const auto own = folder.write("mod/a.pk3", zip_of({{"maps/a.map", map}, {"1", "own"}}));
    folder.write("mod/b.pk3", zip_of({{"1", "b"}, {"2", "b"}, {"3", "b"}}));
    folder.write("mod/C.pk3", zip_of({{"2", "c"}}));
    folder.write("mod/d.pk3", "broken");
    folder.write("ID1/pak0.pak", pak_of({{"3", "base"}, {"4", "base"}}));
    const MapText packed = read_map_at(own);
    CHECK(packed.name == (own / "maps/a.map").string());
    const auto found = [](const Files& files) {
        return files.bytes("1", 1) + files.bytes("2", 1) + files.bytes("3", 1) +
               files.bytes("4", 1);
    };
    CHECK(found(packed.files) == "owncbbase");
    CHECK(found(read_map_at(folder.write("mod/maps/e.map", map)).files) == "bcbbase");
    CHECK(load_map(own / "MAPS/a.map").start.x == 5.0F);
    CHECK_THROWS_WITH(load_map(own / "maps/b.map"), says("did you mean 'maps/a.map'"));
    CHECK_THROWS_WITH(load_map(folder / "mod/b.pk3"), says("b.pk3: has no .bsp or .map file"));
}

}  // namespace strafelab::test
