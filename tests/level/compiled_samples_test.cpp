#include "collision/brush_set.hpp"
#include "cvars/presets.hpp"
#include "files/archive.hpp"
#include "formats/map_reader.hpp"
#include "game/entities/load.hpp"
#include "level/builder.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/playing.hpp"

#include <glm/geometric.hpp>

#include <fstream>
#include <set>

namespace strafelab::test {
namespace {

std::string compiled_sample(const std::string& name) {
    return read_map_at(shared_folder / "compiled" / name).text;
}

std::vector<std::string> expected_rows() {
    std::ifstream file{shared_folder / "compiled/expected.csv"};
    std::vector<std::string> rows;
    for (std::string row; file >> row;) {
        rows.push_back(row);
    }
    REQUIRE(rows.size() > 1);
    return {rows.begin() + 1, rows.end()};
}

/// As a row of `expected.csv`.
std::string row_for(const MapData& map) {
    std::vector<MapEntity> spawns = map.entities;
    std::erase_if(spawns, [](const MapEntity& entity) {
        const std::set<std::string> counted{
            "info_player_start",     "info_player_deathmatch", "info_player_coop",
            "info_player_teamspawn", "info_player_terrorist",  "info_player_counterterrorist"};
        return !counted.contains(entity.classname) || !is_spawn(entity);
    });
    std::stable_partition(spawns.begin(), spawns.end(), [](const MapEntity& one) {
        return one.classname == "info_player_start";
    });
    std::string row = map.source + "," + map.format;
    for (const std::size_t count :
         {map.counts.models, map.counts.faces, map.counts.textures, spawns.size()}) {
        row += "," + std::to_string(count);
    }
    std::string origin{spawns.empty() ? "  " : spawns.front().text("origin")};
    std::replace(origin.begin(), origin.end(), ' ', ',');
    return row + "," + origin;
}

/// Stands at the start, and then walks each way from there.
void check_walking(const Level& level, std::string_view preset_name) {
    CAPTURE(level.source, preset_name);
    const Tuning tuning{std::string{preset_name}, preset(preset_name), {}};
    const Settings& settings = tuning.settings;
    SceneCache cache{level.bodies};
    const auto after = [&](GameState state, const Command& command, float seconds) {
        for (long left = std::lround(seconds / tick_length(settings)); left > 0; --left) {
            play_tick(state, {command, false}, tuning, level, cache);
        }
        CHECK_FALSE(is_in_solid(GameScene{level, state, cache, settings.model}, state.player.origin,
                                player_box(settings, state.player.crouched),
                                margin_of(settings.model)));
        return state;
    };
    const GameState standing = after(starting_state(level, settings, cache), {}, 3.0F);
    CHECK(standing.player.on_ground);
    float farthest = 0.0F;
    for (const float yaw : {0.0F, 90.0F, 180.0F, 270.0F}) {
        const glm::vec3 end = after(standing, {.forward = 1.0F, .yaw = yaw}, 1.0F).player.origin;
        farthest = std::max(farthest, glm::length(glm::vec2{end - standing.player.origin}));
    }
    CHECK(farthest > 48.0F);
}

}  // namespace

TEST_CASE("every compiled sample has the format, counts and spawn point that are expected") {
    if (!has_shared_data()) {
        return;
    }
    for (const std::string& row : expected_rows()) {
        const std::string name = row.substr(0, row.find(','));
        CHECK(row_for(read_map(compiled_sample(name), name, true)) == row);
    }
}

TEST_CASE("every preset can stand and walk in every compiled sample") {
    if (!has_shared_data()) {
        return;
    }
    for (const std::string& row : expected_rows()) {
        const std::string name = row.substr(0, row.find(','));
        const Level level = parse_level(compiled_sample(name), name, Purpose::simulate);
        for (const std::string_view preset_name : preset_names()) {
            check_walking(level, preset_name);
        }
    }
}

TEST_CASE("halflife moves through a Half-Life map's own hulls, standing and ducked") {
    if (!has_shared_data()) {
        return;
    }
    Play play{compiled_sample("lexi_temple.bsp"), "halflife"};
    const detail::BrushSet& world = detail::BrushSet::of(play.level.still());
    const Hulls& hulls = world.hulls().front();
    const Margin margin = margin_of(play.tuning.settings.model);
    for (const auto& [ducks, hull] : {std::pair{false, std::size_t{1}}, {true, std::size_t{3}}}) {
        CAPTURE(ducks);
        play.hold({.crouch = ducks}, 1.0F);
        REQUIRE(play.state.player.crouched == ducks);
        const Box box = player_box(play.tuning.settings, ducks);
        CHECK(world.hull_for(box, margin) == hull);
        const glm::vec3 below = play.origin() - glm::vec3{0, 0, 64};
        const Hit floor = trace_hull(hulls.trees->nodes, hulls.roots[hull],
                                     hull_offset(hulls, hull, box), play.origin(), below);
        CHECK(floor.end.z == near(play.origin().z, 0.001));
        CHECK(play.scene().sweep({play.origin(), below, box, Blockers::all, margin}).end ==
              floor.end);
    }
}

TEST_CASE("every map of OpenArena loads") {
    const std::filesystem::path folder{"/usr/share/games/openarena/baseoa"};
    if (!std::filesystem::exists(folder / "pak1-maps.pk3")) {
        std::printf("Skipped: OpenArena is not in %s\n", folder.string().c_str());
        return;
    }
    int loaded = 0;
    for (const auto& archive : std::filesystem::directory_iterator{folder}) {
        const Files files{std::make_shared<Archive>(archive.path())};
        for (const std::string& name : files.list("maps")) {
            if (name.ends_with(".bsp")) {
                CAPTURE(archive.path(), name);
                const Level level = load_level(files, name, Purpose::draw);
                CHECK_FALSE(level.sides.empty());
                for (const MapWarning& warning : level.warnings) {
                    CHECK_THAT(warning.message,
                               !says("skipped brush") && !says("target_teleporter"));
                }
                ++loaded;
            }
        }
    }
    CHECK(loaded > 0);
}

}  // namespace strafelab::test
