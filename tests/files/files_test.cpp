#include "cvars/script.hpp"
#include "files/files.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

#include <strafelab/settings.hpp>

#include <array>

namespace strafelab::test {

TEST_CASE("a name is read from the first source that has it") {
    TempFolder folder;
    folder.write("a.txt", "folder");
    folder.write("maps/b.txt", "folder");
    folder.write("c.txt/inside", "");
    static constexpr std::array<EmbeddedFile, 2> built_in{
        {{"maps/b.txt", "built in"}, {"c.txt", "built in"}}};
    const Files first = Files::memory({{"a.txt", "memory"}});
    const Files files = first.then(Files::folder(folder.path())).then(Files::embedded(built_in));
    CHECK(files.text("maps/../a.txt", 1) == "memory");
    CHECK(files.text("maps/b.txt", 1) == "folder");
    CHECK(files.text("./c.txt", 1) == "built in");
    CHECK_FALSE(files.has("d.txt"));
    CHECK_FALSE(first.has("c.txt"));
    CHECK(files.same_file("maps/b.txt", "./maps/b.txt"));
    CHECK_FALSE(files.same_file("a.txt", "c.txt"));
}

TEST_CASE("every source names a file that is missing or too large") {
    TempFolder folder;
    const std::string full(std::size_t{1} << 20U, 'x');
    folder.write("full", full);
    folder.write("over", full + "x");
    for (const Files& files :
         {Files::folder(folder.path()), Files::memory({{"full", full}, {"over", full + "x"}})}) {
        CHECK(files.bytes("full", 1).size() == full.size());
        CHECK_THROWS_WITH(files.bytes("over", 1), says("over: is larger than the limit of 1 MiB"));
        CHECK_THROWS_WITH(files.bytes("none", 1), says("none: cannot be read"));
    }
    CHECK_THROWS_WITH(Files{}.bytes("none", 1), says("none: cannot be read"));
    CHECK_THROWS_WITH(Files::disk().bytes(folder.path(), 1), says("is a folder"));
}

TEST_CASE("a folder has no name that leads out of it") {
    TempFolder folder;
    const std::filesystem::path outside = folder.write("outside.txt", "x");
    folder.write("game/maps/a.map", "");
    const Files files = Files::folder(folder / "game");
    for (const Files::Name& name : {outside, {"../outside.txt"}, {"maps/../../outside.txt"}}) {
        CHECK_FALSE(files.has(name));
        CHECK_THROWS_WITH(files.bytes(name, 1), says("is outside the folder"));
    }
    CHECK(Files::disk().text(outside, 1) == "x");
}

TEST_CASE("text loses its byte-order mark and becomes UTF-8, and bytes stay as they are") {
    using namespace std::string_literals;
    const std::string bytes =
        GENERATE("\xEF\xBB\xBFx\xC3\xA9\xF0\x9F\x98\x80"s, "\xFF\xFEx\0\xE9\0\x3D\xD8\0\xDE"s,
                 "\xFE\xFF\0x\0\xE9\xD8\x3D\xDE\0"s);
    const Files files = Files::memory({{"a", bytes}});
    CHECK(files.text("a", 1) == "x\xC3\xA9\xF0\x9F\x98\x80");
    CHECK(files.bytes("a", 1) == bytes);
}

TEST_CASE("configs in memory run each other, but not themselves") {
    Settings settings;
    Script script{cvars_of(settings), [](const Words&) { return false; },
                  Files::memory({{"cfg/a.cfg", "exec b; exec none"},
                                 {"cfg/b.cfg", "sv_friction 9"},
                                 {"loop.cfg", "exec ./loop"}})};
    script.run_file("cfg/a.cfg");
    CHECK(settings.ground.friction == 9.0F);
    CHECK(script.warnings().size() == 1);
    CHECK_THROWS_WITH(script.run_file("loop.cfg"), says("runs itself"));
}

}  // namespace strafelab::test
