#include "files/file.hpp"
#include "lab/features/coaching.hpp"
#include "lab/features/racing.hpp"
#include "lab/features/school.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {
namespace {

void copy_demonstration(Lab& lab) {
    const std::vector<Input> inputs =
        lab.feature<School>().plan(lab.session.game(), lab.session.tuning()).demonstration;
    for (const Input& input : inputs) {
        lab.session.tick(input);
    }
}

bool has_passed(const Sitting& game, std::string_view lesson) {
    return game.lab->feature<School>().has_passed(lessons()[lesson_named(lesson)]);
}

}  // namespace

TEST_CASE("each lesson is passed by doing as it shows, and its mark is kept between visits") {
    Sitting game;
    execute(*game.lab, "preset quake3");
    for (std::size_t index = 0; index < lessons().size(); ++index) {
        execute(*game.lab, "school");
        CAPTURE(index);
        REQUIRE(lesson_of(game.lab->session.game()) == index);
        CHECK_FALSE(game.lab->feature<School>().has_passed(lessons()[index]));
        copy_demonstration(*game.lab);
        CHECK(game.lab->feature<School>().has_met_goal());
        game.restart();
        CHECK(game.lab->feature<School>().has_passed(lessons()[index]));
        CHECK(game.lab->session.tuning() == tuning_of("quake3"));
    }
}

TEST_CASE("a watched, slowed or helped try earns no mark, and a retry does") {
    Sitting game;
    execute(*game.lab, "school hop; demonstrate");
    REQUIRE(!game.lab->session.is_live());
    CHECK(game.wait(12.0) == 6);
    CHECK(game.lab->feature<Coaching>().last_jump() != nullptr);
    execute(*game.lab, "takeover");
    game.wait(1.0);
    for (const char* help : {"respawn; slower", "faster; respawn; savespot; loadspot"}) {
        execute(*game.lab, help);
        copy_demonstration(*game.lab);
        CHECK_FALSE(game.lab->feature<School>().try_counts());
    }
    CHECK_FALSE(has_passed(game, "hop"));

    execute(*game.lab, "respawn");
    copy_demonstration(*game.lab);
    CHECK(has_passed(game, "hop"));
}

TEST_CASE("a demonstration's figures are not the player's, and a best outlasts a retry") {
    Sitting game;
    execute(*game.lab, "school circle; demonstrate");
    game.wait(5.0);
    execute(*game.lab, "respawn");
    CHECK(game.lab->feature<Coaching>().last_jump() == nullptr);
    copy_demonstration(*game.lab);
    const std::optional<float> best = game.lab->feature<School>().best();
    execute(*game.lab, "respawn");
    game.wait(0.1);
    CHECK(best > 400.0F);
    CHECK(game.lab->feature<School>().best() == best);

    execute(*game.lab, "school slide");
    game.wait(0.2);
    press(*game.lab, "space");
    game.wait(1.0);
    CHECK(game.lab->feature<School>().has_missed());
    CHECK_FALSE(game.lab->feature<School>().best());
}

TEST_CASE("a steady turn gains alike at any frame rate") {
    const auto gain_at = [](double frame) {
        Sitting game;
        execute(*game.lab, "school strafe");
        press(*game.lab, "w");
        game.wait(1.0);
        game.lab->session.controls.release("w");
        for (const char* key : {"space", "a", "leftarrow"}) {
            press(*game.lab, key);
        }
        while (game.lab->feature<Coaching>().last_jump() == nullptr) {
            game.lab->advance(frame);
        }
        return game.lab->feature<Coaching>().last_jump()->gain();
    };
    CHECK(gain_at(1.0 / 720.0) > 35.0F);
    CHECK(gain_at(1.0 / 18.0) == near(gain_at(1.0 / 720.0), 2.0));
}

TEST_CASE("a fall is a retry, with the platform back at the start") {
    Sitting game;
    execute(*game.lab, "school ladder");
    const std::vector<EntityState> fresh = game.lab->session.game().state().entities;
    press(*game.lab, "w");
    for (int frame = 0; frame < 600 && game.player().origin.z > -100.0F; ++frame) {
        game.wait(1.0 / 64.0);
    }
    game.lab->session.controls.release("w");
    CHECK(game.lab->session.game().state().entities != fresh);
    game.wait(2.0);
    CHECK(game.lab->session.game().state().entities == fresh);
    CHECK(game.lab->feature<School>().try_counts());
}

TEST_CASE("the wall lessons lend their cvars, and the school is left for the map before") {
    Sitting game;
    execute(*game.lab, "school bounce");
    CHECK(game.settings().bounce.enabled);
    execute(*game.lab, "use; respawn");
    CHECK_FALSE(game.settings().bounce.enabled);
    execute(*game.lab, "use; school");
    CHECK_FALSE(game.settings().bounce.enabled);
    CHECK(game.lab->session.map().file() == game.folder / "a.map");
    CHECK(game.lab->profile.recent_maps().size() == 1);
    execute(*game.lab, "school juggling");
    CHECK(contains(game.last_notice(), "circle, strafe"));
    CHECK_FALSE(lesson_of(game.lab->session.game()));
}

TEST_CASE("a recording made in the school replays there") {
    Sitting game;
    execute(*game.lab, "school rocket");
    game.use_file("record", "run.csv");
    execute(*game.lab, "next-spawn");
    copy_demonstration(*game.lab);
    const Player end = game.player();
    execute(*game.lab, "record");
    game.restart();
    game.use_file("replay", "run.csv");
    game.wait(10.0);
    CHECK(lesson_of(game.lab->session.game()) == lesson_named("slide"));
    CHECK(game.player() == end);
}

TEST_CASE("marks are read as people save them, and those of another window are kept") {
    Sitting game;
    game.folder.write("profile/school.txt", "\xEF\xBB\xBF"
                                            "Circle \r\n\r\nof a later release");
    game.restart();
    CHECK(has_passed(game, "circle"));
    Lab other = game.second_window();
    execute(other, "school air");
    copy_demonstration(other);
    execute(*game.lab, "school");
    copy_demonstration(*game.lab);
    CHECK(read_text_file(game.folder / "profile/school.txt", 1) ==
          "air\ncircle\nof a later release\nstrafe\n");
}

TEST_CASE("live play can be slowed but not sped up, and a slowed lap does not count") {
    Sitting game{world_text() + start_text() + trigger_text("trigger_start", "", -64, 64) +
                 trigger_text("trigger_finish", "", 600, 608)};
    execute(*game.lab, "faster; slower; slower");
    game.wait(4.0);
    CHECK(std::abs(game.lab->session.game().state().time - 1.0) < 0.02);

    execute(*game.lab, "restart");
    press(*game.lab, "w");
    game.wait(3.0);
    execute(*game.lab, "faster; faster");
    game.wait(2.0);
    CHECK(game.notices_saying("play was slowed down") == 1);
    CHECK_FALSE(game.lab->feature<Racing>().best_time());
    execute(*game.lab, "restart");
    game.wait(3.0);
    CHECK(game.lab->feature<Racing>().best_time());
}

TEST_CASE("the demo level's signs follow the model, and lead to the school") {
    const Level demo = open_level(read_map_text(std::nullopt), Purpose::simulate);
    const Sitting game;
    const auto message = [&](std::string_view title, std::string_view preset) {
        const Settings settings = tuning_of(preset).settings;
        return game.lab->feature<Coaching>().with_instructions(
            std::ranges::find(demo.signs, title, &Sign::title)->message, settings);
    };
    CHECK(contains(message("Bunny hopping", "default"), "let go of [+forward]"));
    CHECK(contains(message("Bunny hopping", "quake3"), "keep [+forward] held"));
    CHECK(contains(message("Bunny hopping", "doom"), "gains no speed"));
    CHECK(contains(message("Welcome", "default"), "[menu]"));
}

}  // namespace strafelab::test
