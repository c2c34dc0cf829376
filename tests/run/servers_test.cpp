// Small maps of our own in the style of the surf, hop and Defrag servers.

#include "run/levels.hpp"
#include "run/timeline.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace strafelab::test {

TEST_CASE("a surf, a hop and a plasma-climb map each have a run that finishes") {
    const std::string name = GENERATE("surf_small", "bhop_small", "plasma_climb");
    CAPTURE(name);
    const Run run = read_run(source_folder / "tests/courses" / (name + ".csv"));
    const auto level = std::make_shared<const Level>(level_for(run, Purpose::simulate));
    CHECK(first_difference(run, *level).value_or("same") == "same");
    CHECK(Timeline{run, level}.lap_began());
}

TEST_CASE("each zone of a zone file has a name of its own") {
    const Level level = open_level(read_map_text(source_folder / "tests/courses/bhop_small.map"),
                                   Purpose::simulate);
    CHECK(level.entities[level.race.marks.back().entity].targetname == "zone-2-end");
}

}  // namespace strafelab::test
