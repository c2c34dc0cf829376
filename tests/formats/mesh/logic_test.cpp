// Entities in a glTF file's extras.

#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/mesh_levels.hpp"
#include "support/playing.hpp"

#include <strafelab/map.hpp>

namespace strafelab::test {
namespace {

using Json = Gltf::Json;

/// From units with z up to the file's metres with y up.
glm::vec3 in_metres(glm::vec3 point) {
    return 0.0254F * glm::vec3{point.x, point.z, -point.y};
}

/// One level, written both as a glTF file and as a .map. Lengths are in units, with z up.
struct TwinLevels {
    Gltf file = gltf_of(yard());
    std::string map = world_text();

    /// These return the node.
    Json& add_node(Json node) {
        return file.json["nodes"][static_cast<std::size_t>(file.add("nodes", std::move(node)))];
    }
    Json& add_triangles(const Json& keys, Soup soup) {
        std::ranges::transform(soup.points, soup.points.begin(), in_metres);
        return add_node({{"mesh", file.add_mesh(soup)}, {"extras", keys}});
    }
    Json& add_box(const Json& keys, const Box& box) {
        map += "{\n" + key_lines(keys) + box_text(box.min, box.max) + "}\n";
        return add_triangles(keys, Soup{}.box(box));
    }
    Json& add_point(const Json& keys, glm::vec3 origin) {
        const std::string place =
            number_text(origin.x) + " " + number_text(origin.y) + " " + number_text(origin.z);
        map += "{\n" + key_lines(keys) + key_lines({{"origin", place}}) + "}\n";
        const glm::vec3 at = in_metres(origin);
        return add_node({{"translation", {at.x, at.y, at.z}}, {"extras", keys}});
    }

    [[nodiscard]] Level level() const { return mesh_level("a.glb", file.glb()); }

    static std::string key_lines(const Json& keys) {
        std::string text;
        for (auto key = keys.begin(); key != keys.end(); ++key) {
            text += Json(key.key()).dump() + " " +
                    (key->is_string() ? *key : Json(key->dump())).dump() + "\n";
        }
        return text;
    }
};

TwinLevels yard_with_start() {
    TwinLevels twins;
    twins.add_point({{"classname", "info_player_start"}}, {0, 0, 24});
    return twins;
}

const Box doorway{{200, -64, 0}, {216, 64, 128}};

/// Two steps: a closed shape that is not convex.
Soup two_steps() {
    return Soup{}.box({{200, -64, 0}, {264, 64, 16}}).box({{264, -64, 0}, {328, 64, 32}});
}

float floor_height(const Collider& collider, float x, float y = 0.0F) {
    return collider.sweep({{x, y, 500}, {x, y, -500}, {}}).end.z;
}

std::string all_warnings(const Level& level) {
    std::string text;
    for (const std::string& line : warning_lines(level)) {
        text += line + "\n";
    }
    return text;
}

}  // namespace

TEST_CASE("a glTF level plays as the .map with the same keys does") {
    TwinLevels twins = yard_with_start();
    twins.add_point({{"classname", "item_key1"}}, {80, 0, 24});
    twins.add_box({{"classname", "func_door"}, {"angle", 90}, {"spawnflags", 16}, {"speed", "400"}},
                  {{200, 0, 0}, {216, 64, 128}});
    twins.add_box({{"ClassName", "Func_Door"}, {"Angle", 270}, {"speed", 400}},
                  {{200, -64, 0}, {216, 0, 128}});
    twins.add_box({{"classname", "func_button"}, {"angle", -2}, {"target", "train"}, {"wait", -1}},
                  {{300, -32, 0}, {332, 32, 8}});
    twins.add_box({{"classname", "func_train"}, {"targetname", "train"}, {"target", "a"}},
                  {{0, 300, 0}, {64, 364, 16}});
    twins.add_point({{"classname", "path_corner"}, {"targetname", "a"}, {"target", "b"}},
                    {0, 300, 0});
    twins.add_point({{"classname", "path_corner"}, {"targetname", "b"}, {"target", "a"}},
                    {0, 700, 50});
    twins.add_box({{"classname", "trigger_teleport"}, {"target", "there"}},
                  {{420, -64, 0}, {440, 64, 64}});
    twins.add_point({{"classname", "info_teleport_destination"}, {"targetname", "there"}},
                    {-600, 0, 0});
    twins.add_box({{"classname", "func_water"}}, {{-560, -64, 0}, {-460, 64, 48}});
    twins.add_box({{"classname", "func_plat"}, {"height", 40}}, {{-400, -64, 0}, {-200, 64, 48}});
    twins.add_box({{"classname", "trigger_changelevel"}}, {{-160, -64, 0}, {-100, 64, 128}});

    Play mesh{twins.level(), "quake"};
    Play map{twins.map, "quake"};
    CHECK(all_warnings(mesh.level).empty());
    REQUIRE(mesh.level.entities.size() == map.level.entities.size());
    for (EntityId id = 0; id < map.level.entities.size(); ++id) {
        CHECK(mesh.level.entities[id].name == map.level.entities[id].name);
    }
    bool swam = false;
    for (int tick = 0; tick < 1000 && map.state.entities[map.id_of("changelevel")].count == 0;
         ++tick) {
        mesh.tick({.forward = 1.0F});
        map.tick({.forward = 1.0F});
        CAPTURE(tick);
        REQUIRE(glm::distance(mesh.origin(), map.origin()) < 0.1F);
        for (const char* mover : {"func_door", "func_button", "func_train", "func_plat"}) {
            REQUIRE(mesh.pose_of(mover) == map.pose_of(mover));
        }
        swam = swam || mesh.state.player.water_level > 0;
    }
    CHECK(swam);
    CHECK(mesh.pose_of("func_train").offset != zero_vector);
    CHECK(mesh.state.entities[mesh.id_of("changelevel")].count > 0);
}

TEST_CASE("a trigger in a glTF file is the box of its triangles, even if flat or hidden") {
    TwinLevels twins = yard_with_start();
    const Json keys{{"classname", "trigger_once"}, {"message", "Here"}};
    SECTION("two posts") {
        twins.add_triangles(
            keys, Soup{}.box({{200, -99, 0}, {208, -90, 64}}).box({{200, 90, 0}, {208, 99, 64}}));
    }
    SECTION("a hidden sheet") {
        twins.add_triangles(
            keys, Soup{}.flat({200, -64, 0}, {0, 128, 0},
                              {0, 0, 64}))["extensions"]["KHR_node_visibility"]["visible"] = false;
    }
    Play play{twins.level()};
    play.hold({.forward = 1.0F}, 1.5F);
    CHECK(play.message == "Here");
    CHECK(play.origin().x > 300.0F);
}

TEST_CASE("a mover that is not convex keeps its triangles, and carries the player") {
    TwinLevels twins;
    twins.add_triangles({{"classname", "func_train"}, {"target", "a"}}, two_steps());
    twins.add_point({{"classname", "path_corner"}, {"targetname", "a"}, {"target", "b"}},
                    {200, -64, 10});
    twins.add_point({{"classname", "path_corner"}, {"targetname", "b"}}, {200, -64, 110});
    twins.add_point({{"classname", "info_player_start"}}, {230, 0, 50});
    Play play{twins.level()};
    play.hold({}, 2.0F);
    CHECK(play.origin().z == near(110 + 16 + 24, 0.1));
    CHECK(std::ranges::count(play.level.sides, BodyId{1}, &Side::body) == 24);

    const Map still = load_map_bytes(twins.file.glb());
    CHECK(floor_height(still.world, 230) == near(10 + 16, 0.1));
    CHECK(floor_height(still.world, 300) == near(10 + 32, 0.1));
}

TEST_CASE("an entity whose triangles face inward is a room") {
    TwinLevels twins = yard_with_start();
    Soup cabin = Soup{}.box({{-64, -64, 0}, {64, 64, 128}});
    std::ranges::reverse(cabin.indices);
    twins.add_triangles({{"classname", "func_wall"}}, cabin);
    Play play{twins.level()};
    play.hold({.forward = 1.0F}, 1.0F);
    CHECK(play.origin().x == near(64 - 16, 0.1));
}

TEST_CASE("an entity's shape has its node's children and its proxy, but not other entities") {
    TwinLevels twins = yard_with_start();
    twins.add_node({{"extras", {{"classname", "func_door"}}}, {"children", {3, 4, 5}}});
    twins.add_triangles({{"note", 1}}, Soup{}.box(doorway));
    twins.add_triangles({}, Soup{}.box({{216, -8, 0}, {400, 8, 8}}))["name"] = "Bar";
    twins.add_box({{"classname", "func_wall"}}, {{500, -8, 0}, {516, 8, 8}});
    twins.add_triangles({}, Soup{}.box({{216, -8, 0}, {300, 8, 8}}))["name"] = "UCX_Bar";
    const Level level = twins.level();
    REQUIRE(level.entities.size() == 1);
    const Box bounds = level.bodies[level.entities[0].body].bounds;
    CHECK(bounds.min == doorway.min);
    CHECK(bounds.max == glm::vec3{300, 64, 128});
    CHECK(floor_height(level.still(), 250) == near(0, 0.1));
    CHECK(floor_height(level.still(), 508) == near(8, 0.1));
}

TEST_CASE("an entity turns about its node's origin, or its origin key") {
    TwinLevels twins = yard_with_start();
    Json& node = twins.add_triangles({{"classname", "func_door_rotating"}},
                                     Soup{}.box({{0, 0, 0}, {8, 64, 128}}));
    node["translation"] = {2.54, 0, -5.08};
    CHECK(twins.level().bodies[1].hinge.pivot == glm::vec3{100, 200, 0});
    node["extras"]["origin"] = {104, 264, 0};
    CHECK(twins.level().bodies[1].hinge.pivot == glm::vec3{104, 264, 0});
    node["extras"]["classname"] = "func_door";
    CHECK(twins.level().bodies[1].bounds.min == glm::vec3{100, 200, 0});
}

TEST_CASE("a point entity takes its place and angle from its node, unless it has those keys") {
    TwinLevels twins;
    Json& start = twins.add_point({{"classname", "info_player_start"}}, {100, 50, 40});
    start["name"] = "start";
    const auto only_spawn = [&twins] {
        const Level level = twins.level();
        REQUIRE(level.spawns.size() == 1);
        return level.spawns.front();
    };
    CHECK(only_spawn().origin == glm::vec3{100, 50, 41});
    CHECK(only_spawn().yaw == 0.0F);
    start["rotation"] = {0, -std::sqrt(0.5), 0, std::sqrt(0.5)};
    CHECK(only_spawn().yaw == 270.0F);
    start["extras"]["angle"] = 45;
    start["extras"]["origin"] = "1 2 30";
    CHECK(only_spawn().yaw == 45.0F);
    CHECK(only_spawn().origin == glm::vec3{1, 2, 31});

    // Triangles on a class that is only ever a point just mark it.
    start["mesh"] = twins.file.add_mesh(Soup{}.box({{-1, -1, -1}, {1, 1, 1}}));
    CHECK(only_spawn().origin == glm::vec3{1, 2, 31});
    CHECK(floor_height(twins.level().still(), 100, 50) == near(0, 0.1));
}

TEST_CASE("a ladder and a slanted door are made from a glTF file's triangles") {
    TwinLevels twins = yard_with_start();
    twins.add_box({{"classname", "func_wall"}}, {{108, -64, 0}, {200, 64, 400}});
    twins.add_triangles(
        {{"classname", "func_ladder"}},
        Soup{}.box({{100, -20, 0}, {108, -16, 400}}).box({{100, 16, 0}, {108, 20, 400}}));
    twins.add_box({{"classname", "func_door"}},
                  {{-300, -64, 0}, {-284, 64, 128}})["rotation"] = {0, 0.2, 0, 1};
    Play play{twins.level()};
    const Body& door = play.level.bodies[play.level.entities[play.id_of("func_door")].body];
    CHECK(door.shape.contents(centre(door.bounds), Margin::quake) == Contents::solid);
    CHECK(door.shape.contents(door.bounds.min + 1.0F, Margin::quake) == Contents::empty);
    play.hold({.forward = 1.0F}, 1.5F);
    CHECK(play.origin().z > 80.0F);
}

TEST_CASE("a scene's extras are the world's keys") {
    TwinLevels twins = yard_with_start();
    twins.file.add("scenes", {{"nodes", {0, 1}}, {"extras", {{"gravity", 400}}}});
    CHECK(twins.level().gravity == 1.0F);
    twins.file.json["scenes"][0]["extras"].update(
        {{"classname", "worldspawn"}, {"game", "Quake 3"}});
    CHECK(twins.level().gravity == 0.5F);
    CHECK(twins.level().dialect == Dialect::quake3);
}

TEST_CASE("faults in a glTF file's keys are reported with the node") {
    TwinLevels twins = yard_with_start();
    Json& node = twins.add_triangles({}, Soup{}.box(doorway));
    node["name"] = "Gate";
    const auto warnings_with = [&](const char* extras) {
        node["extras"] = Json::parse(extras);
        return all_warnings(twins.level());
    };
    const std::string place = "a.glb: node 2 'Gate': ";
    for (const auto& [extras, warning] : std::vector<std::pair<const char*, const char*>>{
             {R"({"classname": "func_button", "target": "x"})", "the target 'x' names nothing"},
             {R"({"classname": "func_door", "targetname": "x"})", "nothing can open this door"},
             {R"({"classname": "func_door", "speed": "fast"})", "ignored speed: expected a number"},
             {R"({"classname": "func_door", "speed": 1e300})", "ignored speed: expected a number"},
             {R"({"classname": "func_door", "speed": null})", "ignored 'speed': expected a string"},
             {R"({"classname": "func_door", "angles": [1, "2"]})", "ignored 'angles'"},
             {R"({"classname": 3})", "ignored its keys"},
             {R"({"targetname": "x"})", "ignored its targetname"}}) {
        CHECK_THAT(warnings_with(extras), says(place + warning));
    }
    for (const char* extras : {R"({"editor": {"a": null}})", "7", R"("text")", "null",
                               R"({"classname": "func_door", "spawnflags": true})"}) {
        CHECK(warnings_with(extras).empty());
    }
    CHECK_THROWS_WITH(warnings_with(R"({"classname": "item_key1", "origin": "here"})"),
                      says(place + "origin: expected three numbers"));

    node["extras"] = {{"classname", "func_water"}};
    node["mesh"] = 0;
    CHECK_THAT(all_warnings(twins.level()), says(place + "this water is flat"));
    node["mesh"] =
        twins.file.add_mesh(Soup{}.box({{0, 0, 0}, {1, 1, 1}}).box({{1, 1, 1}, {2, 2, 2}}));
    CHECK_THAT(all_warnings(twins.level()), says(place + "this water is not a simple"));
    node["extras"] = {};
    twins.file.json["meshes"].back()["extras"] = {{"classname", "func_door"}};
    CHECK_THAT(all_warnings(twins.level()), says(place + "ignored the classname of its mesh"));
}

TEST_CASE("a glTF file's hash covers its entities, and is unchanged where it has none") {
    const std::string released = "1d1acbd41d45681f";
    CHECK(mesh_level("a.obj", yard_obj + "f 1 2 3 4\n").hash == released);

    TwinLevels twins;
    const std::string bare = twins.level().hash;
    twins.file.json["nodes"][0]["extras"] = {{"note", "for the editor"}};
    twins.add_point({{"classname", "info_sign"}, {"title", "Hello"}}, {0, 0, 64});
    CHECK(twins.level().hash == bare);

    Json& door = twins.add_box({{"classname", "func_door"}, {"speed", 50}}, doorway);
    const std::string with_door = twins.level().hash;
    CHECK(with_door != bare);
    door["name"] = "Renamed";
    door["extras"]["speed"] = "50";
    CHECK(twins.level().hash == with_door);
    CHECK(load_level({"a.glb", twins.file.glb()}, Purpose::simulate).hash == with_door);
    door["scale"] = {1, 2, 1};
    CHECK(twins.level().hash != with_door);
    door.erase("scale");
    door["extras"]["speed"] = 51;
    CHECK(twins.level().hash != with_door);
}

TEST_CASE("the library's load_map reads mesh files, without their doors") {
    TwinLevels twins = yard_with_start();
    twins.add_box({{"classname", "func_door"}}, doorway);
    TempFolder folder;
    folder.write("a.bin", twins.file.buffer);
    const Map map = load_map(folder.write("a.gltf", twins.file.text("a.bin")));
    CHECK(map.start == glm::vec3{0, 0, 25});
    CHECK(floor_height(map.world, 208) == near(0, 0.1));
    CHECK(floor_height(load_map_bytes(yard_obj + "f 1 2 3 4\n").world, 0) == near(0, 0.1));
    CHECK_THROWS_WITH(load_map_bytes(twins.file.text("a.bin"), "a.gltf"), says("'a.bin'"));
}

TEST_CASE("a level with Blender's custom properties can be played to its exit") {
    TempFolder folder;
    if (std::system("command -v blender >/dev/null") != 0) {
        WARN("Skipped: Blender is not installed");
        return;
    }
    const std::string command =
        "blender -b --factory-startup --python-exit-code 1 -P '" STRAFELAB_SOURCE
        "/tests/formats/mesh/export_logic_from_blender.py' -- '" +
        folder.path().string() + "' >/dev/null";
    REQUIRE(std::system(command.c_str()) == 0);
    CHECK(open_level(read_map_at(folder / "plain.glb"), Purpose::draw).entities.empty());

    Play play{open_level(read_map_at(folder / "logic.glb"), Purpose::draw)};
    CHECK(all_warnings(play.level).empty());
    CHECK(play.level.gravity == 0.75F);
    CHECK(play.level.spawns.front().yaw == 90.0F);
    const BodyId gate = play.level.entities[play.id_of(":gate@")].body;
    CHECK(std::ranges::count(play.level.sides, gate, &Side::body) == 24);  // With its handle.
    const EntityId way_out = play.id_of("changelevel");
    for (int tick = 0; tick < 2000 && play.state.entities[way_out].count == 0; ++tick) {
        play.tick({.forward = 1.0F, .yaw = 90.0F});
    }
    CHECK(play.state.entities[way_out].count > 0);
    CHECK(play.pose_of(":gate@").offset.z > 100.0F);
}

}  // namespace strafelab::test
