#include "character.hpp"
#include "scenery.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"

namespace strafelab::test {
namespace {

constexpr double top_speed = 320 * 0.0254;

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

TEST_CASE("on Bullet, a character walks at the lab's speed, through a trigger, and jumps") {
    Stroll stroll{{0, 0.01F, 8}};
    stroll.run(90, 144);
    CHECK(stroll.character.velocity().z() == near(-top_speed, 0.01));
    CHECK(stroll.character.feet().z() < -7.0F);
    CHECK(stroll.character.feet().y() == near(0.0, 0.01));

    float highest = 0.0F;
    for (int tick = 0; tick < 72; ++tick) {
        stroll.character.tick({.jump = true});
        highest = std::max(highest, stroll.character.feet().y());
    }
    CHECK(highest == near(45.0 * 0.0254, 0.05));
    CHECK(stroll.character.on_ground());
}

TEST_CASE("on Bullet, a character climbs stairs at full speed") {
    Stroll stroll{{0, 0.01F, 0}};
    stroll.run(GENERATE(0.0F, 3.0F, -5.0F), 120);
    CHECK(stroll.character.feet().y() == near(1.25, 0.01));
    CHECK(stroll.character.velocity().length() == near(top_speed, 0.01));
}

TEST_CASE("on Bullet, a character slides along a wall, half its own width away") {
    Stroll stroll{{-40, 0.01F, 8}};
    stroll.run(GENERATE(-10.0F, -30.0F, -45.0F), 288);
    CHECK(stroll.character.feet().z() == near(9.7, 0.01));
    CHECK(stroll.character.velocity().z() == near(0.0, 0.01));
    CHECK(stroll.character.velocity().x() > 0.9 * top_speed);
}

TEST_CASE("on Bullet, 36 runs over hills keep the ground and their speed on every tick") {
    example::Scenery scenery;
    Dice dice{1};
    for (int run = 0; run < 36; ++run) {
        const glm::vec3 start = dice.within({8, 0, 8});
        example::Character character{scenery.world(), {200 + start.x, 1, start.z}, 0.6F, 1.8F};
        // Every ninth goes along the edges of the triangles.
        const float yaw =
            10.0F * static_cast<float>(run) + (run % 9 == 0 ? 0.0F : dice.between(-5, 5));
        for (int tick = 0; tick < 360; ++tick) {
            const Events events = character.tick({.forward = 1, .yaw = yaw});
            const bool is_running = events.ground.body == example::Scenery::hills_index &&
                                    !events.hit_wall &&
                                    character.velocity().length() == near(top_speed, 0.01);
            if (tick > 72 && !is_running) {
                FAIL_CHECK("run " << run << " snags at tick " << tick);
                break;
            }
        }
        CHECK(character.feet().distance({200 + start.x, 0, start.z}) > 35.0F);
    }
}

}  // namespace strafelab::test
