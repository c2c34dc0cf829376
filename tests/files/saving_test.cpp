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

TEST_CASE("what cannot or should not be written is refused beforehand") {
    TempFolder folder;
    CHECK_THROWS_WITH(require_writable(folder.write("a.map", "x"), ".csv"),
                      says("will not be replaced by a .csv file"));
    CHECK_THROWS_WITH(require_writable(folder / "none/a.csv", ".csv"), says("cannot be written"));
    CHECK_THROWS_WITH(write_file(folder.path(), ""), says("it is not a plain file"));
    CHECK(folder.read("a.map") == "x");
}

}  // namespace strafelab::test
