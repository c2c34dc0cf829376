#include "base/random.hpp"
#include "run/demos/follow.hpp"
#include "run/demos/path.hpp"
#include "run/highlights.hpp"
#include "run/levels.hpp"
#include "support/catch.hpp"
#include "support/demo_files.hpp"
#include "support/files.hpp"

#include <sstream>

namespace strafelab::test {
namespace {

struct WrittenDemo {
    std::string name;
    std::string bytes;
    std::vector<PlayedTick> ticks;
    std::size_t stride = 1;  ///< Ticks in a frame.
};

std::vector<WrittenDemo> one_of_each_format() {
    const auto ticks_of = [](const char* name, int length) {
        return played_for_demo(preset(name), 800, length);
    };
    const auto quake = ticks_of("quake", 14);
    const auto quakeworld = ticks_of("quakeworld", 13);
    const auto quake2 = ticks_of("quake2", 100);
    const auto quake3 = ticks_of("quake3", 8);
    const auto halflife = ticks_of("halflife", 10);
    const auto source = ticks_of("source", 15);
    return {{"a.dem", quake_demo(quake, "flat"), quake},
            {"a.qwd", qwd_demo(quakeworld, "flat"), quakeworld},
            {"a.MVD", mvd_demo(quakeworld, "flat", {"one"}), quakeworld},
            {"a.dm2", quake2_demo(quake2, "flat"), quake2},
            {"a.dm_68", quake3_demo(quake3, "FLAT"), quake3, 4},
            {"hl.dem", goldsrc_demo(halflife, "flat", "valve", preset("halflife")), halflife},
            {"hl2.dem", source_demo(source, "flat"), source}};
}

std::shared_ptr<const Level> flat_level() {
    return std::make_shared<const Level>(level_of(world_text() + start_text()));
}

FollowReport followed(const std::string& bytes, const std::string& name, const Level* level,
                      float friction_factor = 1.0F) {
    const Demo demo = parse_demo(bytes, name);
    Settings settings = demo.parts[0].tuning.settings;
    settings.ground.friction *= friction_factor;
    return follow_demo(demo.parts[0], demo.format, settings, level);
}

double percent(std::size_t count, const FollowReport& report) {
    return 100.0 * static_cast<double>(count) / static_cast<double>(report.steps);
}

}  // namespace

TEST_CASE("a demo of each format gives its player's path, as a run and as a timeline") {
    const std::shared_ptr<const Level> level = flat_level();
    for (const auto& [name, bytes, ticks, stride] : one_of_each_format()) {
        CAPTURE(name);
        CHECK(file_type(name, bytes) == FileType::demo);
        const Demo demo = parse_demo(bytes, name);
        CHECK(demo.warnings.empty());
        REQUIRE(demo.parts.size() == 1);
        const DemoPart& part = demo.parts[0];
        CHECK(part.map == "flat");
        const Run run = parse_run(run_text(run_of(demo, part, "flat.bsp")), "a.csv");
        CHECK(run.warnings.empty());
        REQUIRE(run.rows.size() == ticks.size() / stride);
        for (const std::size_t row : {std::size_t{1}, std::size_t{60}, run.rows.size() - 1}) {
            const PlayedTick& tick = ticks[row * stride];
            CHECK(glm::distance(with_results({}, run.rows[row].results).origin,
                                tick.player.origin) < 0.25F);
            CHECK(run.rows[row].input.command.yaw == near(tick.command.yaw, 0.01));
        }
        CHECK(run.rows[10].input.command.forward == (name == "a.MVD" || name == "a.dm2" ? 0 : 1));

        const Timeline timeline = timeline_of(demo, part, level);
        CHECK(timeline.track().end_time() == near(part.seconds(), 0.001));
        CHECK(std::ranges::count(timeline.track().samples(), true, &Sample::jumped) >= 2);
        CHECK(highlights_of(timeline.track()).size() >= 3);
    }
}

TEST_CASE("a demo that is cut short keeps its frames, and a damaged one is read or refused") {
    Random random{7};
    for (const auto& [name, bytes, ticks, stride] : one_of_each_format()) {
        CAPTURE(name);
        const Demo cut = parse_demo(std::string_view{bytes}.substr(0, bytes.size() / 2 + 3), name);
        CHECK(cut.parts[0].frames.size() > ticks.size() / stride / 3);
        CHECK_THAT(cut.warnings.at(0), says(name + ": is cut short"));
        CHECK_THROWS_AS(parse_demo(bytes.substr(0, 9), name), Error);
        for (int trial = 0; trial < 40; ++trial) {
            std::string damaged = bytes.substr(0, 3000);
            damaged[random.below(damaged.size())] = static_cast<char>(random.next());
            try {
                const Demo read = parse_demo(damaged, name);
                CHECK(read.parts[0].frames.size() > 1);
            } catch (const Error& error) {
                CHECK_THAT(error.what(), says(name));
            }
        }
    }
    const std::string whole = quake_demo(played_for_demo(preset("quake"), 9, 14), "flat");
    for (const std::int64_t length : {-5, 0x7FFFFFFF}) {
        CHECK_THROWS_WITH(
            parse_demo(DemoBytes{whole}.number(length, 4).number(0, 8).number(0, 8).bytes, "a.dem"),
            says("a.dem: byte") && says("bytes long"));
    }
}

TEST_CASE("the user chooses among a demo's players and levels, whose names stay text") {
    const auto ticks = played_for_demo(preset("quakeworld"), 100, 13);
    const Demo demo = parse_demo(mvd_demo(std::span{ticks}.first(20), "../../start", {"solo"}) +
                                     mvd_demo(ticks, "flat", {"red", "{}%s\nblue"}),
                                 "a.mvd");
    REQUIRE(demo.parts.size() == 3);
    CHECK(demo.parts[0].map == "start");
    CHECK(choose_part(demo, {}) == 1);
    CHECK(choose_part(demo, {.level = 1}) == 0);
    CHECK(choose_part(demo, {.player = "RED"}) == 1);
    CHECK(choose_part(demo, {.player = "1"}) == 2);
    CHECK_THROWS_WITH(choose_part(demo, {.level = 3}),
                      says("level 2, flat: player 1, {}%s") && !says("s\nblue"));
}

TEST_CASE("our own play is followed exactly, and not with friction that is 5% off") {
    const std::shared_ptr<const Level> level = flat_level();
    const auto ground_ticks = [](const char* name, int length) {
        return played_for_demo(preset(name), 300, length);
    };
    const auto [name, bytes] = GENERATE_COPY(table<std::string, std::string>(
        {{"a.qwd", qwd_demo(ground_ticks("quakeworld", 13), "flat")},
         {"late.qwd", qwd_demo(ground_ticks("quakeworld", 60), "flat", 1)},
         {"a.dm_68", quake3_demo(ground_ticks("quake3", 8), "flat")},
         {"cpma.dm_68",
          quake3_demo(ground_ticks("cpm", 8), "flat", "\\gamename\\cpma\\server_gameplay\\CPM")},
         {"hl.dem",
          goldsrc_demo(ground_ticks("halflife", 10), "flat", "valve", preset("halflife"))}}));
    CAPTURE(name);
    for (const Level* map : {level.get(), static_cast<const Level*>(nullptr)}) {
        const FollowReport right = followed(bytes, name, map);
        CHECK(right.steps > 60);
        CHECK(percent(right.exact, right) > 90);
        const FollowReport wrong = followed(bytes, name, map, 1.05F);
        CHECK(percent(wrong.exact, wrong) <
              percent(right.exact, right) - 35);  // Air steps still fit.
    }
}

TEST_CASE("a demo's game decides its tuning, and whether it can be proof") {
    const auto ticks = played_for_demo(preset("cstrike"), 800, 10);
    const std::string hops = goldsrc_demo(ticks, "flat", "cstrike", preset("cstrike"));
    CHECK(parse_demo(hops, "a.dem").parts[0].tuning.settings == preset("cstrike"));
    const FollowReport report = followed(hops, "a.dem", nullptr);
    CHECK(report.close == report.steps);
    CHECK_THAT(
        followed(goldsrc_demo(ticks, "flat", "cstrike", preset("cstrike"), 2), "a.dem", nullptr)
            .why_no_proof,
        says("commands are missing"));
    CHECK_THAT(followed(mvd_demo(ticks, "flat", {"one"}), "a.mvd", nullptr).why_no_proof,
               says("no commands"));

    const auto tuning_for = [&ticks](const std::string& info, const std::string& name = "a.dm_68") {
        return parse_demo(quake3_demo(ticks, "flat", info), name).parts[0].tuning;
    };
    CHECK(tuning_for("\\gamename\\cpma\\server_gameplay\\CPM").settings == preset("cpm"));
    CHECK(tuning_for("\\gamename\\cpma\\server_gameplay\\VQ3").settings.jump.speed == 275);
    CHECK_FALSE(tuning_for("\\gamename\\baseoa").settings.variants.round_velocity);
    CHECK(tuning_for("\\gamename\\baseoa\\pmove_float\\0").settings == preset("quake3"));
    CHECK(tuning_for("\\pmove_JumpTimeDeltaMin\\50.0f", "a.dm_73").settings.variants.jump_delay ==
          0.05F);
}

TEST_CASE("real demos have the frames that are expected of them") {
    if (!has_shared_data()) {
        return;
    }
    std::istringstream table{read_text_file(shared_folder / "demos/expected.csv", 1)};
    std::map<std::string, Demo> demos;
    std::string line;
    for (std::getline(table, line); std::getline(table, line);) {
        CAPTURE(line);
        std::vector<std::string> cells;
        std::istringstream row{std::string{trimmed(line)} + ","};
        for (std::string cell; std::getline(row, cell, ',');) {
            cells.push_back(cell);
        }
        if (!demos.contains(cells[0])) {
            demos[cells[0]] = read_demo(shared_folder / "demos" / cells[0]);
        }
        const Demo& demo = demos[cells[0]];
        const DemoPart& part = demo.parts[choose_part(demo, {})];
        const DemoFrame& frame = part.frames.at(std::stoul(cells[9]));
        const DemoCommand command = frame.command < 0
                                        ? DemoCommand{}
                                        : part.commands.at(static_cast<std::size_t>(frame.command));
        const float lift = cells[1] == "goldsrc" ? -12.0F : (cells[1] == "source" ? 24.0F : 0.0F);
        CHECK(part.map == cells[3]);
        const auto expect = [&cells](std::size_t column, double value) {
            CAPTURE(column);
            if (!cells.at(column).empty()) {
                CHECK(value == near(std::stod(cells[column]), 0.001));
            }
        };
        expect(2, demo.protocol);
        expect(4, part.slot);
        expect(5, static_cast<double>(part.frames.size()));
        expect(8, part.seconds());
        expect(10, frame.time);
        std::size_t column = 11;
        for (const float value : {frame.origin.x, frame.origin.y, frame.origin.z - lift,
                                  frame.velocity.x, frame.velocity.y, frame.velocity.z, frame.pitch,
                                  frame.yaw == 180.0F ? -180.0F : frame.yaw,
                                  frame.on_ground.value_or(false) ? 1.0F : 0.0F,
                                  static_cast<float>(command.milliseconds), command.forward,
                                  command.side, command.jump ? 1.0F : 0.0F}) {
            expect(column++, value);
        }
    }
    CHECK(demos.size() >= 20);
}

TEST_CASE("real demos are followed as well as they were in the trial") {
    const auto [name, map, exact, close] = GENERATE(table<std::string, std::string, double, double>(
        {{"dm4-15.dem", "dm4", 0, 97.7},
         {"dm4-plain.qwd", "dm4", 94.8, 97.8},
         {"dm4-float.qwd", "dm4", 75.5, 99.0},
         {"dm3-wide.qwd", "dm3", 76.1, 95.8},
         {"oa_spirit3-fixed.dm_71", "oa_spirit3", 94.3, 98.2},
         {"oa_dm3-fixed.dm_71", "oa_dm3", 83.7, 99.3},
         {"halflife-c1a0.dem", "", 100, 100},
         {"cstrike-hops.dem", "", 0, 99.5},
         {"cstrike-wheel.dem", "", 0, 96.2}}));
    if (!has_shared_data()) {
        return;
    }
    CAPTURE(name);
    const Level level = map.empty()
                            ? Level{}
                            : open_level(read_map_text(shared_folder / "compiled" / (map + ".bsp")),
                                         Purpose::simulate);
    const FollowReport report = followed(Files::disk().bytes(shared_folder / "demos" / name, 8),
                                         name, map.empty() ? nullptr : &level);
    CHECK(percent(report.exact, report) >= exact - 1.0);
    CHECK(percent(report.close, report) >= close - 1.0);
}

}  // namespace strafelab::test
