#include "support/catch.hpp"
#include "support/map_text.hpp"

#include <strafelab/config.hpp>
#include <strafelab/map.hpp>
#include <strafelab/movement.hpp>

namespace strafelab::test {

TEST_CASE("every preset is listed, and is rebuilt from its listed cvars") {
    const std::vector<PresetInfo> presets = list_presets();
    REQUIRE(presets.front().name == "default");
    for (const PresetInfo& info : presets) {
        CHECK_FALSE(info.feel.empty());
        const Settings settings = preset(info.name);
        Settings rebuilt;
        for (const CvarInfo& cvar : list_cvars(settings)) {
            set_cvar(rebuilt, cvar.name, get_cvar(settings, cvar.name));
            CHECK(std::clamp(cvar.value, cvar.min, cvar.max) == cvar.value);
        }
        CHECK(rebuilt == settings);
    }
    const std::vector<CvarInfo> cvars = list_cvars(preset("doom"));
    const CvarInfo& model = *std::ranges::find(cvars, "sv_model", &CvarInfo::name);
    CHECK(model.choices.at(static_cast<std::size_t>(model.value)) == "doom");
    CHECK_FALSE(std::ranges::find(cvars, "sv_friction", &CvarInfo::name)->is_read);
    CHECK_THROWS_WITH(get_cvar({}, "sv_fricton"), says("sv_friction"));
}

TEST_CASE("a config loads from memory, and opens no file") {
    Settings settings;
    const std::vector<std::string> warnings =
        load_config_text(settings,
                         "\xEF\xBB\xBFpreset quake\r\nsv_friction 6\r\nexec \"" STRAFELAB_SOURCE
                         "/assets/presets/surf.cfg\"",
                         "mine.cfg");
    Settings expected = preset("quake");
    expected.ground.friction = 6.0F;
    CHECK(settings == expected);
    CHECK_THAT(warnings.at(0), says("mine.cfg:3: skipped"));
}

TEST_CASE("a tuning loads from JSON, with its keys in any order") {
    Settings settings;
    const std::vector<std::string> warnings = load_config_text(settings, R"({
        "cvars": {"sv_maxspeed": 5e0, "sv_autohop": true, "sv_model": "cpm", "exec": 1},
        "length_unit": "m", "metres_per_unit": 0.02, "preset": "quake3"})");
    Settings expected = preset("quake3");
    expected.ground.max_speed = 250.0F;
    expected.jump.autohop = true;
    expected.model = Model::cpm;
    CHECK(settings == expected);
    CHECK_THAT(warnings.at(0), says("config:2: skipped 1 unknown"));
}

TEST_CASE("bad JSON is refused with its line, and changes nothing") {
    const auto [text, message] = GENERATE(table<std::string, std::string>(
        {{"{\n\"cvars\": {\"sv_gravity\": 1,\n\"sv_friction\": -1}}",
          "config:3: sv_friction: expected a number from 0"},
         {"{\n\"cvars\": {\"sv_gravity\": [1]}}", "config:2: expected a number, a string"},
         {"{\"cvars\": {\"sv_gravity\": 1}", "found the end of the text"},
         {"{\"cvars\": {}} x", "expected the end of the text"},
         {"{\"length_unit\": \"m\"}", "need a 'metres_per_unit'"},
         {"{\n\"classname\" \"worldspawn\"\n}", "config:2: expected ':'"},
         {"{\"cvar\": {}}", "found 'cvar'"}}));
    Settings settings;
    CHECK_THROWS_WITH(load_config_text(settings, text), says(message));
    CHECK(settings == Settings{});
}

TEST_CASE("a map loads from memory") {
    const Map map = load_map_bytes("\xEF\xBB\xBF" + world_text("") + start_text("10 20 24"));
    CHECK(map.start.y == 20.0F);
    CHECK(map.world.sweep({{0, 0, 50}, {0, 0, -50}}).normal.z == 1.0F);
    CHECK_THROWS_WITH(load_map_bytes("{\n\"classname\"", "mine.map"), says("mine.map:2:"));
}

}  // namespace strafelab::test
