#include "base/maths.hpp"
#include "collision/facets.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"

#include <strafelab/error.hpp>

namespace strafelab::test {
namespace {

/// A vault over the square of 128 around the origin, `height` high along x = 0.
std::vector<Brush> vault(float height) {
    std::vector<glm::vec3> points;
    for (const float y : {-64.0F, 0.0F, 64.0F}) {
        points.insert(points.end(), {{-64, y, 0}, {0, y, 2.0F * height}, {64, y, 0}});
    }
    return facets_of({3, points}, Contents::solid, false);
}

Hit cube_swept(const World& world, glm::vec3 from, glm::vec3 to, Margin margin = Margin::quake3) {
    return world.sweep({from, to, {{-4, -4, 0}, {4, 4, 8}}, Blockers::all, margin});
}

}  // namespace

TEST_CASE("a patch is halved until no span bulges by 16") {
    CHECK(vault(15.9F).size() == 1);
    CHECK(vault(16.0F).size() == 2);
    CHECK(vault(63.9F).size() == 2);
    CHECK(vault(64.0F).size() == 4);
    CHECK(cube_swept(World{vault(15.9F)}, {0, 0, 64}, {0, 0, -64}).end.z == 0.125F);
    CHECK(cube_swept(World{vault(16.0F)}, {0, 0, 64}, {0, 0, -64}).end.z == near(16.125, 1e-4));

    const Hit flank = cube_swept(World{vault(48.0F)}, {-32, 0, 64}, {-32, 0, -64});
    CHECK(flank.normal.x == near(-0.6, 1e-6));
    CHECK(flank.end.z == near(27 + 0.125 / 0.8, 1e-4));
}

TEST_CASE("a patch with no area has no facets, and one too fine is refused") {
    CHECK(facets_of({3, std::vector(9, upward)}, Contents::solid, false).empty());
    CHECK_THROWS_WITH(vault(1e6F), says("129 points"));
}

TEST_CASE("Quake III passes a patch from behind, and other games do not") {
    const World world{vault(0.0F)};
    CHECK(cube_swept(world, {0, 0, -64}, {0, 0, 64}).fraction == 1.0F);
    CHECK(cube_swept(world, {0, 0, -64}, {0, 0, 64}, Margin::standard).normal == -upward);
}

TEST_CASE("only a box that stands still is inside a patch, and no point is") {
    const World world{vault(0.0F)};
    CHECK(cube_swept(world, {0, 0, -4}, {0, 0, -4}).all_solid);
    const Hit moving = cube_swept(world, {0, 0, -4}, {9, 0, -5});
    CHECK_FALSE(moving.starts_solid);
    CHECK(moving.fraction == 1.0F);
    CHECK(world.contents({0, 0, -0.1F}, Margin::quake3) == Contents::empty);
}

TEST_CASE("a patch ends at its fences") {
    const World world{vault(0.0F)};
    CHECK(cube_swept(world, {67.9F, 0, 9}, {67.9F, 0, -9}).normal == upward);
    CHECK(cube_swept(world, {68.1F, 0, 9}, {68.1F, 0, -9}).fraction == 1.0F);
    const Hit edge = cube_swept(world, {0, 99, -4}, {0, 0, -4});
    CHECK(edge.normal == glm::vec3{0, 1, 0});
    CHECK(edge.end.y == near(68.125, 1e-4));
}

TEST_CASE("no box falls through the seams of a hilly patch") {
    Dice dice{3};
    for (int round = 0; round < 20; ++round) {
        std::vector<glm::vec3> points;
        for (int row = 0; row < 5; ++row) {
            for (int column = 0; column < 5; ++column) {
                points.emplace_back(64 * column - 128, 64 * row - 128, dice.between(-64, 64));
            }
        }
        const World world{facets_of({5, points}, Contents::solid, true)};
        for (int drop = 0; drop < 100; ++drop) {
            const glm::vec3 spot =
                on_grid(dice.within({120, 120, 0}), drop % 2 == 0 ? 16.0F : 0.125F);
            const Hit hit = cube_swept(world, spot + 99.0F * upward, spot - 99.0F * upward);
            CAPTURE(round, drop);
            REQUIRE(hit.normal.z > 0.0F);
            REQUIRE(hit.surface.slick);
        }
    }
}

}  // namespace strafelab::test
