#include "support/catch.hpp"
#include "support/rig.hpp"
#include "support/scenes.hpp"

namespace strafelab::test {
namespace {

/// A train whose corners are 200 apart, with more keys for it and for each of them.
std::string railway(const std::string& train, const std::string& a = "", const std::string& b = "",
                    const std::string& c = "") {
    return solid_text("func_train", "'target' 'a' 'origin' '510 500 0' " + train) +
           point_text("path_corner", "a", "500 500 0", "'target' 'b' " + a) +
           point_text("path_corner", "b", "500 700 0", "'target' 'c' " + b) +
           point_text("path_corner", "c", "500 900 0", c);
}

}  // namespace

TEST_CASE("a train starts with its game's point on the first corner") {
    CHECK(Rig{in_q1, railway("")}.offset() == zero_vector);
    CHECK(Rig{in_q2, railway("")}.offset() == zero_vector);
    CHECK(Rig{in_q3, railway("")}.offset() == glm::vec3{-10, 0, 0});
    CHECK(Rig{in_hl, railway("")}.offset() == glm::vec3{-32});
}

TEST_CASE("a train heeds its corners' waits, speeds and flags, and stops where the chain ends") {
    const auto gone = [](const std::string& game, const std::string& map, float seconds) {
        Rig rig{game, map};
        const float start = rig.offset().y;
        return rig.wait(seconds).offset().y - start;
    };
    CHECK(gone(in_q1, railway(""), 3) == near(290, 1));
    CHECK(gone(in_q2, railway("", "'speed' '400'"), 3) == near(300, 1));
    CHECK(gone(in_q2, railway(""), 9) == 400);
    CHECK(gone(in_q2, railway("", "", "'wait' '0.5'"), 3) == near(250, 1));
    CHECK(gone(in_q1, railway("", "", "'wait' '-1'"), 9) == 200);
    CHECK(gone(in_q3, railway("", "", "'wait' '-1'"), 9) == 400);
    CHECK(gone(in_q3, railway("", "'speed' '400'"), 1) == near(250, 1));
    CHECK(gone(in_hl, railway("", "", flags_text(1)), 9) == 200);
    CHECK(gone(in_q2, railway("", "", flags_text(1)), 2.1F) == 400);
    CHECK(gone(in_hl, railway("", "", flags_text(2)), 2.1F) == 400);
    CHECK(gone(in_q1, railway("'targetname' 't'"), 1) == 0);
    CHECK(gone(in_q2, railway("'targetname' 't'" + flags_text(1)), 1) == near(100, 1));
    CHECK(gone(in_q3, railway("'targetname' 't'"), 1) == near(100, 1));
    CHECK(gone(in_q2, railway("", "", "", "'target' 'a'"), 81) == near(100, 1));
}

TEST_CASE("reaching a corner uses what its game names there") {
    CHECK(Rig{in_q2, railway("", "", "'pathtarget' 'probe'")}.wait(2.1F).uses() == 1);
    CHECK(Rig{in_hl, railway("", "", "'message' 'probe'")}.wait(2.1F).uses() == 1);
    CHECK(Rig{in_q3, railway("", "", "", "'target' 'probe'")}.wait(4.1F).uses() == 1);
}

TEST_CASE("a use stops a Half-Life train, and another restarts it at the speed of its leg") {
    Rig rig{in_hl, railway("'targetname' 't'", "'speed' '50'", "'wait' '-1'")};
    rig.use("t");
    rig.wait(1).use("t");
    CHECK(rig.wait(1).offset().y == near(50 - 32, 1));
    rig.use("t");
    CHECK(rig.wait(1).offset().y == near(100 - 32, 1));
    rig.wait(5).use("t");
    CHECK(rig.wait(1).offset().y == near(300 - 32, 1));
}

TEST_CASE("an elevator sends a resting train to the corner that its user names") {
    Rig rig{in_q2, railway("'targetname' 't'") +
                       logic_text("trigger_elevator", "e", "'target' 't'") +
                       logic_text("trigger_relay", "far", "'target' 'e' 'pathtarget' 'c'") +
                       logic_text("trigger_relay", "near", "'target' 'e' 'pathtarget' 'a'")};
    rig.use("far");
    rig.wait(1).use("near");
    CHECK(rig.wait(3.1F).offset().y == 400);
}

TEST_CASE("a func_rotating spins as its game and flags say") {
    const auto degrees = [](const std::string& game, int flags) {
        return Rig{game, solid_text("func_rotating", "'origin' '532 532 0'" + flags_text(flags))}
            .wait(1)
            .pose_of("func_")
            .degrees;
    };
    CHECK(degrees(in_q3, 2) == near(100, 1));
    CHECK(degrees(in_q1, 0) == 0);
    CHECK(degrees(in_q2, 1) == near(100, 1));
    CHECK(degrees(in_hl, 3) == near(260, 1));
}

TEST_CASE("bobbing things and pendulums follow their waves") {
    CHECK(Rig{in_q3, solid_text("func_bobbing", "")}.wait(1).offset().z == near(32, 0.1));
    CHECK(Rig{in_q3, solid_text("func_bobbing", "'phase' '0.25'" + flags_text(2))}.offset().y ==
          -32);
    // A reach of 200 makes the period 5.44 seconds.
    Rig quake3{in_q3, solid_text("func_pendulum", "'origin' '532 532 200'")};
    CHECK(quake3.wait(1.36F).pose_of("func_").degrees == near(30, 0.1));
    CHECK(quake3.wait(1.36F).pose_of("func_").degrees == near(0, 0.5));
    Rig half_life{in_hl, solid_text("func_pendulum",
                                    "'origin' '532 532 200' 'distance' '50'" + flags_text(1))};
    CHECK(half_life.wait(1.425F).pose_of("func_").degrees == near(50, 0.1));
    CHECK(half_life.wait(1.425F).pose_of("func_").degrees == near(0, 0.1));
}

}  // namespace strafelab::test
