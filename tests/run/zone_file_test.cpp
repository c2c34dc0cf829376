#include "run/levels.hpp"
#include "run/zone_file.hpp"
#include "support/catch.hpp"
#include "support/map_text.hpp"

#include <strafelab/error.hpp>

namespace strafelab::test {

TEST_CASE("a zone file gives boxes, whichever corners it names and however it is saved") {
    const TimerZones zones = parse_zones(
        "\xEF\xBB\xBF[\r\n"
        R"({"Type": "Start", "point_a": [64, 0, 128], "point_b": [0, 32.5, 0], "flags": 0},)"
        R"({"type": "stage", "track": 2, "data": 3, "point_a": [0,0,0], "point_b": [8,8,8]},)"
        R"({"type": "teleport", "point_a": [0,0,0], "point_b": [8,8,8], "dest": [1, 2, 3]}])",
        "a.json");
    CHECK(zones == TimerZones{{"start", 0, {0, 0, 0}, {64, 32.5F, 128}},
                              {"stage", 2, {0, 0, 0}, {8, 8, 8}, 3},
                              {"teleport", 0, {0, 0, 0}, {8, 8, 8}, 0, {1, 2, 3}}});
    CHECK(parse_zones(zone_file_text(zones), "b.json") == zones);
    for (const TimerZone& zone : zones) {
        CHECK(parse_zone_words(zone_words(zone)) == zone);
    }
}

TEST_CASE("a zone file beside a map may begin with a comment, and a tuning there is none") {
    const auto zones_in = [](const std::string& text) {
        return zones_beside({"a.bsp", "", Files::memory({{"a.json", text}}), "a.bsp"}).size();
    };
    CHECK(zones_in(R"(/* Mine */ [{"type": "end", "point_a": [0,0,0], "point_b": [8,8,8]}])") == 1);
    CHECK(zones_in(R"({"preset": "quake"})") == 0);
}

TEST_CASE("a zone of a type that is not run may be faulty") {
    const TimerZones zones = parse_zones(
        R"([{"type": "custom spawn"}, {"type": "end", "point_a": [0,0,0], "point_b": [8,8,8]},)"
        R"({"type": "slide", "track": -1, "point_a": [0,0,0], "point_b": [8,8,8]}])",
        "a.json");
    REQUIRE(zones.size() == 3);
    CHECK(zones[1].type == "end");
    CHECK(parse_zone_words(zone_words(zones[0])) == zones[0]);
}

TEST_CASE("a zone file that gives no whole course has a warning") {
    const std::string start = R"({"type": "start", "point_a": [0,0,0], "point_b": [8,8,8]})";
    const auto [text, cause] = GENERATE_COPY(
        table<std::string, const char*>({{"[" + start + "]", "a start but no end on track 0"},
                                         {R"({"zones": [)" + start + "]}", "expected a list"},
                                         {start + "]", "line 1"}}));
    const Level level = open_level(
        {"a.map", world_text() + start_text(), Files::memory({{"a.json", text}}), "a.map"},
        Purpose::simulate);
    REQUIRE(level.warnings.size() == 1);
    CHECK_THAT(level.warnings[0].message, says(cause));
}

TEST_CASE("a faulty zone file is refused with the place and the cause") {
    const auto [text, cause] = GENERATE(table<std::string, const char*>(
        {{"[\n{]", "line 2"},
         {"{}", "expected a list"},
         {R"([{"type": "end", "point_a": [0, 0]}])", "zone 1: point_a: expected three numbers"},
         {R"([{"point_a": [0, 0, 0]}])", "zone 1: expected an object with a 'type'"},
         {std::string(99999, '['), "lists within lists"}}));
    CHECK_THROWS_WITH(parse_zones(text, "a.json"), says("a.json") && says(cause));
}

}  // namespace strafelab::test
