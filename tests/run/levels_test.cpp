#include "run/levels.hpp"
#include "run/playback.hpp"
#include "support/catch.hpp"
#include "support/map_text.hpp"

namespace strafelab::test {

TEST_CASE("a map's hash covers what affects play, and nothing else") {
    const auto hash = [](const std::string& texture, const std::string& more = "", float top = 0,
                         const std::string& keys = "") {
        const std::string floor = box_text({-99, -99, -16}, {99, 99, top}, texture);
        return level_of(entity_text("worldspawn", keys, floor) + start_text() + more).hash;
    };
    const std::string plain = hash("stone");
    CHECK(hash("grass") == plain);
    CHECK(hash("stone", "\n\n// A comment\n") == plain);
    CHECK(hash("stone", "", 0, "'message' 'My map' 'wad' 'a.wad'") == plain);
    CHECK(hash("stone", entity_text("info_sign", "'origin' '0 0 9' 'message' 'Hi'")) == plain);
    CHECK(hash("stone", entity_text("light", "'origin' '0 0 9'")) == plain);
    CHECK(hash("stone", entity_text("info_null", "'a' '1' 'b' '2'")) ==
          hash("stone", entity_text("info_null", "'b' '2'\n'a' '1'")));

    for (const char* texture : {"lab/slick", "lab/ladder", "*water", "clip"}) {
        CHECK(hash(texture) != plain);
    }
    CHECK(hash("stone", "", 1) != plain);
    CHECK(hash("stone", "", 0, "'gravity' '400'") != plain);
    CHECK(hash("stone", point_text("light", "lamp", "0 0 9")) != plain);
    CHECK(hash("stone", trigger_text("trigger_push", "'speed' '10'", 0, 8)) !=
          hash("stone", trigger_text("trigger_push", "'speed' '20'", 0, 8)));
}

TEST_CASE("a run opens on the version of the demo level that it was recorded on") {
    const MapText recorded_on = read_map_text(std::nullopt, "d6ad68d4fb112323");
    const std::string hash = open_level(recorded_on, Purpose::simulate).hash;
    const std::string name = "demo-" + hash + ".map";
    const std::string changed = world_text() + start_text();
    const std::array<EmbeddedFile, 2> later_release{
        {{"demo.map", changed}, {name, recorded_on.text}}};

    for (const std::string& saved : {hash, std::string{"8ac2d737c3feb23c"}}) {
        const MapText text = read_map_text(std::nullopt, saved, later_release);
        CHECK(open_level(text, Purpose::simulate).has_hash(saved));
    }
    CHECK(read_map_text(std::nullopt, "", later_release).text == changed);
    CHECK(read_map_text(std::nullopt, level_of(changed).hash, later_release).text == changed);
}

TEST_CASE("each built-in map that a release has had is still built in") {
    // Add a row for each new version. Never change one: users' files hold these hashes.
    for (const char* text :
         {"# map-hash d6ad68d4fb112323\nyaw\n", "# map-hash 099de363723ade42\nyaw\n",
          "# map <school>\n# map-hash 94b0b083c81b261e\nyaw\n",
          "# map <school>\n# map-hash 7d29e4efcc5dd91d\nyaw\n"}) {
        const Run run = parse_run(text, "a.csv");
        CHECK(level_for(run, Purpose::simulate).hash == run.map_hash);
    }
}

}  // namespace strafelab::test
