#include "base/maths.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"

#include <glm/trigonometric.hpp>

namespace strafelab::test {

TEST_CASE("the portable arctangent is the standard one to a float's precision, and exact on axes") {
    Dice dice{5};
    for (int round = 0; round < 2000; ++round) {
        const glm::vec3 way = dice.within({500.0F, 500.0F, 0.0F});
        CHECK(yaw_of(way) == near(glm::degrees(std::atan2(double{way.y}, double{way.x})), 1e-5));
    }
    CHECK(angle_to(0, 0) == 0.0F);
    CHECK(angle_to(3, 0) == 0.0F);
    CHECK(angle_to(0, 3) == 90.0F);
    CHECK(angle_to(-3, 0) == 180.0F);
    CHECK(angle_to(0, -3) == -90.0F);
}

}  // namespace strafelab::test
