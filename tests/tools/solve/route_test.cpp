#include "run/levels.hpp"
#include "support/asking.hpp"
#include "support/files.hpp"
#include "tools/solve/skilled_gap.hpp"

#include <sstream>

namespace strafelab::test {

TEST_CASE("the referee finds each way of breaking a skill") {
    const Level level = level_of(world_text() + start_text());
    const auto fault = [&level](const std::string& rows, const std::string& skill) {
        return judge("# strafelab-run 3\n# preset quakeworld\n" + rows, level, skill).fault;
    };
    std::string circling = "forward,side,yaw\n";
    std::string shot = "pitch,fire\n";
    for (int tick = 0; tick < 40; ++tick) {
        circling += "1,1," + std::to_string(-3 * tick) + "\n";
        shot += "80,1\n";
    }
    CHECK(fault("yaw\n178\n-178\n", "walk").empty());
    CHECK(fault("yaw\n0\n4.7\n", "rocket") == "a turn too quick");
    CHECK(fault("side\n1\n0\n-1\n", "rocket") == "keys too soon");
    CHECK(fault("side\n0.5\n", "rocket") == "no plain key");
    CHECK(fault("jump\n1\n", "walk") == "a jump");
    CHECK(fault("# velocity 500 0 0\njump\n1\n", "rocket") == "a directive");
    CHECK(fault(circling, "jump") == "too fast");
    CHECK(fault(circling, "strafe").empty());
    CHECK(fault(shot, "strafe") == "a blast");
    CHECK(fault(shot, "rocket").empty());
}

TEST_CASE("each skill crosses a gap that the one before does not") {
    const auto [width, skill, lesser] = GENERATE(table<float, std::string, std::string>(
        {{200.0F, "jump", "walk"}, {320.0F, "strafe", "jump"}, {620.0F, "rocket", "strafe"}}));
    const Asking asking{level_of(hall_text(width, 512)), "quakeworld"};
    const std::optional<Verdict> route = asking.route("900,0,24", skill, 8'000'000);
    REQUIRE(route);
    CHECK(glm::distance(route->end.player.origin, {900, 0, 24}) <= 32);
    CHECK_FALSE(asking.route("900,0,24", lesser, 300'000));
}

TEST_CASE("a route is found within its skill in every game") {
    const std::string preset = GENERATE("default", "quake", "quake2", "quake3", "doom", "halflife",
                                        "source", "cpm", "quakelive");
    const std::string skill = GENERATE("jump", "strafe");
    CAPTURE(preset, skill);
    CHECK(
        Asking{level_of(hall_text(128, 512)), preset}.route("400,0,24", skill, 2'000'000, 50'000));
}

TEST_CASE("a route waits for a delay, a timer or a slow lift") {
    const std::string exit = entity_text("trigger_changelevel", "'map' 'next'",
                                         box_text({960, -128, 0}, {1024, 128, 384}, "trigger"));
    const std::string flat = hall_text(16, 1) + exit + gate_text("'targetname' 'gate'");
    const std::string map = GENERATE_COPY(
        flat + button_text("'delay' '55' 'wait' '-1'"),
        flat +
            entity_text("trigger_once", "'target' 'later'",
                        box_text({0, -128, 0}, {16, 128, 64}, "trigger")) +
            entity_text("target_delay", "'targetname' 'later' 'target' 'gate' 'wait' '50'"),
        hall_text(16, 1, box_text({600, -128, 0}, {1024, 128, 200})) + exit +
            entity_text("func_plat", "'height' '200' 'speed' '4'",
                        box_text({500, -64, 192}, {600, 64, 200})));
    const std::optional<Verdict> route =
        Asking{level_of(map), "quake"}.route("exit", "walk", 3'000'000, 0);
    REQUIRE(route);
    CHECK(route->seconds > 40);
}

TEST_CASE("a route presses, shoots, fetches and rides what it must") {
    const std::string exit = entity_text("trigger_changelevel", "'map' 'next'",
                                         box_text({960, -128, 0}, {1024, 128, 384}, "trigger"));
    const std::string named_gate = gate_text("'targetname' 'gate'");
    const std::string flat = hall_text(16, 1) + exit;
    const std::string cliff = hall_text(16, 1, box_text({600, -128, 0}, {1024, 128, 200})) + exit;
    const auto [without, with] = GENERATE_COPY(table<std::string, std::string>(
        {{flat + named_gate, button_text()},
         {flat + named_gate, button_text("'health' '1'", 300)},
         {flat + gate_text("'spawnflags' '16'"),
          entity_text("item_key1", "'origin' '-400 100 24'")},
         {cliff,
          entity_text("func_plat", "'height' '192'", box_text({472, -64, 192}, {600, 64, 200}))}}));
    CAPTURE(with);
    CHECK(Asking{level_of(without + with), "quake"}.route("exit", "walk", 5'000'000));
    CHECK_FALSE(Asking{level_of(without), "quake"}.route("exit", "walk", 200'000));
}

TEST_CASE("a button or a door is reached only by touching it") {
    const std::string beyond = box_text({0, 300, 0}, {64, 364, 64});
    const Asking asking{
        level_of(
            hall_text(16, 1) + entity_text("func_button", "'targetname' 'far'", beyond) +
            trigger_text("trigger_multiple", "'targetname' 'near' 'target' 'far'", -400, -300) +
            entity_text("func_door", "'targetname' 'around'",
                        beyond + box_text({0, -364, 0}, {64, -300, 64}))),
        "quake"};
    CHECK(asking.route("near", "walk", 200'000));
    CHECK_FALSE(asking.route("far", "walk", 100'000));
    CHECK_FALSE(asking.route("around", "walk", 100'000));
}

TEST_CASE("shortening comes near to a straight run") {
    const Asking asking{level_of(world_text() + start_text()), "quakeworld"};
    const std::optional<Verdict> route = asking.route("1500,700,24", "walk", 5'000'000, 400'000);
    REQUIRE(route);
    CHECK(route->seconds < 1.05 * std::hypot(1500.0, 700.0) / 320.0);
}

TEST_CASE("a seed has one answer on any number of threads") {
    const Asking asking{
        level_of(hall_text(200, 512) + gate_text("'targetname' 'gate'") + button_text()),
        "quakeworld"};
    const auto answer = [&asking](std::size_t threads, std::uint64_t seed) {
        ThreadPool pool{threads};
        Problem problem = asking.problem("strafe");
        problem.seed = seed;
        RouteSearch search{problem, goal_at({900, 0, 24}), pool};
        while (search.ticks_played() < 1'000'000 || !search.seconds()) {
            search.step();
        }
        return asking.text_of(search.inputs());
    };
    const std::string alone = answer(1, 1);
    CHECK((answer(3, 1) == alone));
    CHECK((answer(2, 2) != alone));
}

TEST_CASE("a search keeps no more than its memory allows, and goes on") {
    ThreadPool pool{1};
    Problem problem = Asking{level_of(world_text() + start_text()), "quakeworld"}.problem("strafe");
    problem.memory_mib = 8;
    SearchContext context{problem, goal_at({0, 0, 4000}), pool};
    NavGraph graph{context.technique.top_speed, context.memory_share(6), 150'000};
    Explorer explorer{
        context,
        graph,
        {true, Skill::strafe, context.start, {context.memory_share(8), context.memory_share(3)}}};
    while (context.ticks_played() < 1'000'000) {
        explorer.step(128);
    }
    const std::size_t bytes = explorer.archive().bytes() + graph.bytes();
    CHECK(bytes > 4U << 20U);
    CHECK(bytes < 8U << 20U);
}

TEST_CASE("a goal is a point, a name, a class, the exit or the finish") {
    const Level level =
        level_of(world_text() + start_text() + point_text("info_notnull", "Top", "1 2 3") +
                 entity_text("item_health", "'origin' '64 0 0'") +
                 entity_text("item_health", "'origin' '128 0 0'"));
    CHECK(parse_route_goal("-4, 5,6", level).marks.at(0).origin == glm::vec3{-4, 5, 6});
    CHECK(parse_route_goal("top", level).marks.at(0).origin == glm::vec3{1, 2, 3});
    CHECK(parse_route_goal("ITEM_health", level).marks.size() == 2);
    CHECK_THROWS_WITH(parse_route_goal("item_helth", level), says("did you mean 'item_health'"));
    CHECK_THROWS_WITH(parse_route_goal("exit", level), says("test.map: has no exit"));
    CHECK_THROWS_WITH(parse_route_goal("finish", level), says("no course"));
    CHECK_THROWS_WITH(opening_run({}, level, {}, glm::vec3{0}), says("is in solid"));
}

TEST_CASE("a skilled player's gap is far beyond a plain jump's") {
    // The least is what another solver crossed, and the most is full gain on every tick.
    const auto [name, least, most] = GENERATE(table<std::string, float, float>(
        {{"quakeworld", 384.0F, 400.0F}, {"quake2", 344.0F, 466.0F}, {"quake3", 496.0F, 520.0F}}));
    const float gap = skilled_gap(preset(name)).value_or(0.0F);
    CHECK(gap >= least);
    CHECK(gap <= most);
}

TEST_CASE("every reference route is found, and no impossible one") {
    if (!has_shared_data()) {
        return;
    }
    const std::filesystem::path folder = shared_folder / "reference/routes";
    std::istringstream lines{read_text_file(folder / "cases.csv", 1)};
    std::string line;
    for (std::getline(lines, line); std::getline(lines, line);) {
        CAPTURE(line);
        std::array<std::string, 6> cells;
        std::istringstream row{line};
        for (std::string& cell : cells) {
            std::getline(row, cell, ',');
        }
        const auto& [map, preset, skill, from, to, expected] = cells;
        const Asking asking{open_level(read_map_text(folder / map), Purpose::simulate), preset,
                            parse_point(from)};
        const std::optional<Verdict> route =
            asking.route(to, skill, expected == "route" ? 12'000'000 : 300'000);
        REQUIRE(route.has_value() == (expected == "route"));
        if (route) {
            CHECK(glm::distance(route->end.player.origin, parse_point(to).value_or(zero_vector)) <=
                  32);
        }
    }
}

}  // namespace strafelab::test
