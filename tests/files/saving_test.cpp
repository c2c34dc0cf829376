#include "files/saving.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace strafelab::test {

TEST_CASE("saving replaces a file, and leaves nothing beside it") {
    TempFolder folder;
    write_file(folder.write("a.csv", "old"), "new");
    require_writable(folder / "b.csv", ".csv");
    CHECK(folder.read("a.csv") == "new");
    CHECK(std::distance(std::filesystem::directory_iterator{folder.path()}, {}) == 1);
}

TEST_CASE("saving under the user's name keeps each different file that was there") {
    const TempFolder folder;
    CHECK_FALSE(save_file(folder / "a.csv", "one"));
    CHECK_FALSE(save_file(folder / "a.csv", "one"));
    CHECK(kept_note(save_file(folder / "a.csv", "two")) == "; the old file is kept as a.csv.bak");
    CHECK(save_file(folder / "a.csv", "three"));
    CHECK(folder.read("a.csv.bak") == "one");
    CHECK(folder.read("a.csv.bak-2") == "two");
    CHECK(folder.read("a.csv") == "three");
}

TEST_CASE("a read-only file is not replaced") {
    TempFolder folder;
    const std::filesystem::path file = folder.write("a.csv", "old");
    std::filesystem::permissions(file, std::filesystem::perms::owner_read);
    CHECK_THROWS_WITH(save_file(file, "new"), says("read-only"));
    CHECK_THROWS_WITH(write_file(file, "new"), says("read-only"));
    CHECK_THROWS_WITH(require_writable(file, ".csv"), says("read-only"));
    CHECK(folder.read("a.csv") == "old");
}

TEST_CASE("a file is extended only from the length that it was left with") {
    TempFolder folder;
    const std::filesystem::path file = folder.write("a.csv", "one");
    CHECK(extend_file(file, 3, "two"));
    CHECK_FALSE(extend_file(file, 3, "three"));
    CHECK(folder.read("a.csv") == "onetwo");
}

TEST_CASE("what cannot or should not be written is refused beforehand") {
    TempFolder folder;
    CHECK_THROWS_WITH(require_writable(folder.write("a.map", "x"), ".csv"),
                      says("will not be replaced by a .csv file"));
    CHECK_THROWS_WITH(require_writable(folder / "none/a.csv", ".csv"), says("cannot be written"));
    CHECK_THROWS_WITH(write_file(folder.path(), ""), says("it is not a plain file"));
    CHECK(folder.read("a.map") == "x");
}

}  // namespace strafelab::test
