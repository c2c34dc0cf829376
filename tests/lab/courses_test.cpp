#include "lab/features/courses.hpp"
#include "lab/features/medals.hpp"
#include "lab/features/menu.hpp"
#include "lab/features/racing.hpp"
#include "lab/features/school.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {
namespace {

/// Plays a run's commands live, from the spawn point.
void play_along(Sitting& game, const Run& run) {
    execute(*game.lab, "respawn");
    for (const Row& row : run.rows) {
        game.lab->session.tick(row.input);
    }
    game.wait(0.1);
}

void open_course(Sitting& game, const std::string& name) {
    execute(*game.lab, "course " + name);
    game.wait(0.1);
}

}  // namespace

TEST_CASE("each course's laps replay, and take the time that they state") {
    for (const BuiltInCourse& course : built_in_courses()) {
        CAPTURE(course.name);
        const Run& best = best_lap_of(course);
        const auto level = std::make_shared<const Level>(level_for(best, Purpose::simulate));
        CHECK(course_of(*level) == &course);
        CHECK(level->warnings.empty());
        CHECK(first_difference(best, *level).value_or("same") == "same");
        for (const Run* const run : {&best, steady_lap_of(course)}) {
            if (run != nullptr) {
                CHECK(opening_tuning(*run) == opening_tuning(best));
                CHECK(Timeline{*run, level}.lap_seconds() == near(run->lap_time.value(), 0.001));
            }
        }
        const MedalTimes times = medal_times_of(course);
        CHECK(best.lap_time >= 15.0);
        CHECK(times.medal_for(best.lap_time.value()) == Medal::gold);
        CHECK(times.of(Medal::gold) < times.of(Medal::silver));
        CHECK(times.of(Medal::silver) < times.of(Medal::bronze));
        CHECK(times.of(Medal::bronze) <= 60.0);
    }
}

TEST_CASE("each group begins with a course that can be walked, and each lesson has a course") {
    std::string_view group;
    for (const BuiltInCourse& course : built_in_courses()) {
        if (std::exchange(group, course.group) != course.group) {
            CHECK(course.steady_skill == Skill::walk);
        }
    }
    for (const Lesson& lesson : lessons()) {
        CHECK(course_named(lesson.course).name == lesson.course);
    }
}

TEST_CASE("a course lends its tuning, and gives the player's own back") {
    Sitting game;
    execute(*game.lab, "swap; sv_friction 7; swap; sv_friction 5");
    open_course(game, "dead-stop");
    CHECK(game.settings().ground.friction == 2.0F);
    execute(*game.lab, "next-spawn");
    CHECK(game.lab->feature<Courses>().current()->name == "long-strides");
    CHECK(game.settings().jump.autohop);
    execute(*game.lab, "map demo");
    game.wait(0.1);
    CHECK(game.settings().ground.friction == 5.0F);
    CHECK(game.lab->tuner.set_b().settings.ground.friction == 7.0F);
}

TEST_CASE("a course's tuning that the player has changed is kept, but does not follow them") {
    Sitting game;
    open_course(game, "dead-stop");
    execute(*game.lab, "sv_maxspeed 500; school");
    CHECK(game.settings() == preset("default"));
    CHECK(game.lab->tuner.set_b().settings.ground.max_speed == 500.0F);
}

TEST_CASE("a lap earns its medal, the next ghost is raced, and the menu remembers it") {
    Sitting game;
    const BuiltInCourse& course = course_named("First steps");
    open_course(game, "first-steps");
    const Medals& medals = game.lab->feature<Medals>();
    CHECK(medals.target() == Medal::bronze);
    CHECK(game.lab->feature<Racing>().is_racing());
    play_along(game, *steady_lap_of(course));
    CHECK(medals.medal_of_last_lap() == Medal::bronze);
    execute(*game.lab, "restart");
    game.wait(0.1);
    CHECK(medals.target() == Medal::silver);
    CHECK(medals.ghost_times(Medal::silver).back() ==
          near(medals.times()->of(Medal::silver), 1e-6));
    play_along(game, best_lap_of(course));
    CHECK(medals.medal_of_last_lap() == Medal::gold);
    game.restart();
    execute(*game.lab, "menu");
    CHECK(game.lab->feature<Menu>().selected().medal == Medal::gold);
}

TEST_CASE("in another tuning the solver sets the medals, or says that it found no way") {
    Sitting game;
    const bool can_move = GENERATE(true, false);
    open_course(game, can_move ? "going-up" : "ridge-line");
    const Medals& medals = game.lab->feature<Medals>();
    const double own_bronze = medals.times()->of(Medal::bronze);
    execute(*game.lab, can_move ? "sv_maxspeed 200" : "sv_accelerate 0; sv_airaccelerate 0");
    do {
        game.lab->feature<Medals>().on_frame(1.0);
    } while (medals.is_searching());
    REQUIRE((medals.times() != nullptr) == can_move);
    if (can_move) {
        CHECK(medals.times()->of(Medal::bronze) > 1.2 * own_bronze);
    }
}

TEST_CASE("the menu is worked by keys and by a controller") {
    const auto [down, right, choose] = GENERATE(
        table<const char*, const char*, const char*>({{"downarrow", "rightarrow", "enter"},
                                                      {"s", "d", "space"},
                                                      {"pad_down", "pad_right", "pad_a"}}));
    Sitting game;
    press(*game.lab, "tab");
    REQUIRE(game.lab->panes.menu_open);
    for (const char* key : {down, right, right, right, choose}) {
        game.lab->feature<Menu>().press(key);
    }
    CHECK_FALSE(game.lab->panes.menu_open);
    CHECK(game.lab->feature<Courses>().current() == &course_named("cascade"));
}

TEST_CASE("after the last lesson comes the first open one, or else the menu") {
    Sitting game;
    const bool has_passed_all = GENERATE(false, true);
    game.folder.write("profile/school.txt",
                      std::string{"circle\nstrafe\nair\nsurf\nladder\nrocket\nslide\nbounce\n"} +
                          (has_passed_all ? "hop\n" : ""));
    game.restart();
    execute(*game.lab, "school bounce; next-spawn");
    CHECK(game.lab->panes.menu_open == has_passed_all);
    CHECK(lesson_of(game.lab->session.game()) == lesson_named(has_passed_all ? "bounce" : "hop"));
}

TEST_CASE("the greatest loss is that of one section, and not the gap so far") {
    const TimeLoss loss = greatest_loss({3, 6.5, 9, 13}, {2, 4, 7, 10}).value();
    CHECK(loss.section == 1);
    CHECK(loss.seconds == 1.5);
    CHECK_FALSE(greatest_loss({1, 2}, {2, 4}));
    CHECK_FALSE(greatest_loss({5, 9}, {1, 2, 3}));
}

TEST_CASE("on a course, reset goes back to the course's tuning") {
    Sitting game;
    execute(*game.lab, "course dead-stop");
    const Tuning own = game.lab->session.tuning();
    execute(*game.lab, "sv_gravity 700");
    game.wait(0.1);
    execute(*game.lab, "reset");
    CHECK(game.lab->session.tuning() == own);
}

}  // namespace strafelab::test
