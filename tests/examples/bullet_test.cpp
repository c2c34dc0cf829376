#include "character.hpp"
#include "scenery.hpp"
#include "support/catch.hpp"

namespace strafelab::test {
namespace {

struct Stroll {
    explicit Stroll(const btVector3& feet) : character{scenery.world(), feet, 0.6F, 1.8F} {}

    void run(float yaw, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            character.tick({.forward = 1.0F, .yaw = yaw});
            REQUIRE((tick < 8 || character.on_ground()));
        }
    }

    example::Scenery scenery;
    example::Character character;
};

}  // namespace

TEST_CASE("on Bullet, a character walks at ten metres a second and jumps") {
    Stroll stroll{{0, 0.01F, 8}};
    stroll.run(90, 144);
    CHECK(stroll.character.velocity().z() == near(-10.0, 0.01));
    CHECK(stroll.character.feet().y() == near(0.0, 0.01));

    float highest = 0.0F;
    for (int tick = 0; tick < 72; ++tick) {
        stroll.character.tick({.jump = true});
        highest = std::max(highest, stroll.character.feet().y());
    }
    CHECK(highest == near(45.0 / 32.0, 0.05));
    CHECK(stroll.character.on_ground());
}

TEST_CASE("on Bullet, a character climbs stairs at full speed") {
    Stroll stroll{{0, 0.01F, 0}};
    stroll.run(GENERATE(0.0F, 3.0F, -5.0F), 100);
    CHECK(stroll.character.feet().y() == near(1.25, 0.01));
    CHECK(stroll.character.velocity().length() == near(10.0, 0.01));
}

TEST_CASE("on Bullet, a character slides along a wall, half its own width away") {
    Stroll stroll{{-40, 0.01F, 8}};
    stroll.run(GENERATE(-10.0F, -30.0F, -45.0F), 288);
    CHECK(stroll.character.feet().z() == near(9.7, 0.01));
    CHECK(stroll.character.velocity().z() == near(0.0, 0.01));
    CHECK(stroll.character.velocity().x() > 9.0F);
}

}  // namespace strafelab::test
