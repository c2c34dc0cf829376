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
    const auto [name, hash] = GENERATE(table<std::string, std::string>({
        {"", "d6ad68d4fb112323"},
        {"", "099de363723ade42"},
        {"school", "7d29e4efcc5dd91d"},
        {"school", "94b0b083c81b261e"},
        {"bank-shot", "c0d132d9164a6eb4"},
        {"bobsleigh", "f63361deadc70cf9"},
        {"cascade", "70254534e0bd6579"},
        {"crate-yard", "9b710129a2e505ca"},
        {"dead-stop", "ef7cf5684a9120cc"},
        {"first-steps", "992b407310eba0f4"},
        {"going-up", "b3b6db4d513605b6"},
        {"kickers", "de389cf3ecbccc9b"},
        {"lift-off", "b62925549248b0ad"},
        {"long-strides", "ff67b178ffc3aba9"},
        {"ridge-line", "25db1b7dd02ec7fe"},
        {"slipway", "cd2b0038f426b382"},
    }));
    CAPTURE(name);
    const std::string map_line = name.empty() ? "" : "# map " + built_in_name(name) + "\n";
    const Run run = parse_run(map_line + "# map-hash " + hash + "\nyaw\n", "a.csv");
    CHECK(level_for(run, Purpose::simulate).hash == hash);
}

}  // namespace strafelab::test
