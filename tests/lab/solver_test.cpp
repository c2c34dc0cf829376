#include "lab/features/racing.hpp"
#include "lab/features/reach_survey.hpp"
#include "lab/features/route_finder.hpp"
#include "lab/session/camera.hpp"
#include "support/asking.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {

TEST_CASE("a ghost runs to the aimed spot, and can be raced, watched and saved") {
    Sitting sitting{hall_text(128, 512)};
    Lab& lab = *sitting.lab;
    execute(lab, "raceroute");
    CHECK_THAT(sitting.last_notice(), says("there is no route"));
    sitting.wait(0.2);
    lab.session.controls.face(3, 0);
    const glm::vec3 goal = aimed_standing_place(lab.session).value_or(zero_vector);
    CHECK(goal.x > 300);
    CHECK(goal.z == near(24, 0.2));
    press(lab, "f");
    while (lab.feature<RouteFinder>().is_searching()) {
        sitting.wait(0.1);
    }
    REQUIRE(lab.feature<Racing>().is_racing());
    sitting.wait(4);
    CHECK(glm::distance(lab.feature<Racing>().poses(0, false).at(0).sample.origin, goal) <= 32);

    press(lab, "l");
    sitting.wait(4);
    CHECK(glm::distance(sitting.player().origin, goal) <= 32);
    press(lab, "j");
    CHECK(lab.session.is_live());
    CHECK(sitting.player().origin.x == -480);
    sitting.use_file("saveroute", "way.csv");
    CHECK_FALSE(first_difference(read_run(sitting.folder / "way.csv"), lab.session.map().level()));
    execute(lab, "ghost off");
    CHECK(lab.feature<RouteFinder>().request() == nullptr);
}

TEST_CASE("a route is searched for again when the tuning changes") {
    Sitting sitting{hall_text(16, 1)};
    Lab& lab = *sitting.lab;
    const RouteFinder& finder = lab.feature<RouteFinder>();
    const auto time_found = [&] {
        sitting.wait(0.1);
        CHECK(finder.is_searching());
        while (finder.is_searching()) {
            sitting.wait(0.1);
        }
        return finder.request()->seconds.value_or(0.0);
    };
    execute(lab, "route 0,0,24 walk");
    const double first = time_found();
    execute(lab, "sv_maxspeed 160");
    CHECK(time_found() > 1.7 * first);
}

TEST_CASE("aiming at the lip of a ledge takes its top") {
    Sitting sitting{hall_text(16, 1, box_text({-280, -128, 0}, {0, 128, 96}))};
    Session& session = sitting.lab->session;
    sitting.wait(0.2);
    session.controls.face(-12, 0);
    CHECK(aimed_standing_place(session).value_or(zero_vector).z == near(120, 0.2));
    session.controls.face(0, 0);
    CHECK(aimed_standing_place(session).value_or(zero_vector).z == near(24, 0.2));
}

TEST_CASE("a trap is listed, and can be watched") {
    Sitting sitting{hall_text(200, 160)};
    Lab& lab = *sitting.lab;
    execute(lab, "lab_skill walk; show_reach 1");
    while (lab.feature<ReachSurvey>().findings().empty() && !lab.feature<ReachSurvey>().is_done()) {
        sitting.wait(0.5);
    }
    REQUIRE(lab.feature<ReachSurvey>().findings().size() == 1);
    execute(lab, "watchfinding 1");
    CHECK_FALSE(lab.session.is_live());
    sitting.wait(10);
    CHECK(sitting.player().origin.z < -130);
    CHECK(lab.feature<ReachSurvey>().findings().size() == 1);
}

TEST_CASE("the overlay fills in, and starts again when a cvar changes") {
    Sitting sitting{hall_text(128, 512)};
    Lab& lab = *sitting.lab;
    execute(lab, "lab_skill jump; show_reach 1");
    const auto is_beyond = [](const FloorPatch& floor) {
        return floor.origin.x > 200 && floor.skill == Skill::jump;
    };
    for (int tries = 0;
         tries < 200 && std::ranges::none_of(lab.feature<ReachSurvey>().floors(), is_beyond);
         ++tries) {
        sitting.wait(0.5);
    }
    CHECK(std::ranges::any_of(lab.feature<ReachSurvey>().floors(), is_beyond));
    execute(lab, "sv_gravity 900");
    sitting.wait(0.1);
    CHECK(lab.feature<ReachSurvey>().floors().empty());
}

}  // namespace strafelab::test
