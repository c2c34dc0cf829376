#include "collision/free_spot.hpp"
#include "collision/scene.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/meshes.hpp"
#include "support/scenes.hpp"

#include <limits>

namespace strafelab::test {
namespace {

const Box man{{-16, -16, -24}, {16, 16, 32}};

struct PosedScene final : LevelScene {
    using LevelScene::LevelScene;
    [[nodiscard]] Pose pose_of(BodyId /*body*/) const override { return pose; }
    Pose pose;
};

}  // namespace

TEST_CASE("a mesh refuses bad points and indices, and skips triangles without area") {
    using Indices = std::vector<std::uint32_t>;
    std::vector<glm::vec3> points{{-99, -99, 0}, {99, -99, 0}, {0, 99, 0}, {0, -99, 0}};
    CHECK_THROWS_WITH((Mesh{points, Indices{0, 1}}), says("three indices"));
    CHECK_THROWS_WITH((Mesh{points, Indices{0, 1, 4}}), says("index 4, but only 4 points"));
    CHECK_THROWS_AS((Mesh{points, Indices{0, 1, 2}}.with_surface({.friction = -1})), Error);

    const World lines{{}, {Mesh{points, Indices{0, 1, 3, 2, 2, 1}}, Mesh{{}, {}}}};
    CHECK(lines.sweep({{0, -99, 99}, {0, -99, -99}, man}).fraction == 1.0F);

    points[2].y = GENERATE(std::numeric_limits<float>::quiet_NaN(), 131073.0F,
                           -std::numeric_limits<float>::infinity());
    CHECK_THROWS_WITH((Mesh{points, Indices{0, 1, 2}}), says("point 2 of a mesh"));
}

TEST_CASE("a mesh is solid from both sides, and a hit names its body and surface") {
    const Mesh sheet = Soup{}.flat({-64, -64, 0}, {128, 0, 0}, {0, 128, 0}).mesh();
    const Surface mud{.friction = 3};
    const World world{{block({200, -9, -9}, {300, 9, 0})},
                      {sheet.with_surface(mud).with_body(7), sheet.with_body(8)}};
    const Hit above = world.sweep({{0, 0, 64}, {0, 0, -64}, man});
    CHECK(above.end.z == near(standing, 1e-5));
    CHECK(above.normal == upward);
    CHECK(above.body == 7);
    CHECK(above.surface == mud);
    CHECK(above.contents == Contents::solid);
    const Hit below = world.sweep({{0, 0, -64}, {0, 0, 64}, man, Blockers::solid, Margin::quake3});
    CHECK(below.end.z == near(-32.03125, 1e-5));
    CHECK(below.normal == -upward);
    CHECK(world.sweep({{250, 0, 64}, {250, 0, -64}, man}).body == 0);

    CHECK(world.sweep({{0, 0, 9}, {0, 0, 9}, man}).all_solid);
    const auto spot = nearest_free_spot(world, {0, 0, 9}, man, 64);
    REQUIRE(spot);
    CHECK(spot->z == near(26, 2));
}

TEST_CASE("a box meets a closed mesh where it meets the brush of the same shape") {
    Dice dice{5};
    int hits = 0;
    for (int shape = 0; shape < 100; ++shape) {
        std::vector<glm::vec3> corners(4);
        std::generate(corners.begin(), corners.end(), [&] { return dice.within(glm::vec3{99}); });
        const World solid{{Brush::hull(corners)}};
        const World material_set{
            {}, {Mesh{corners, std::vector<std::uint32_t>{0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3}}}};
        for (int i = 0; i < 50; ++i) {
            const Sweep sweep{300.0F * unit(dice.within(glm::vec3{1})), dice.within(glm::vec3{80}),
                              man};
            const Hit expected = solid.sweep(sweep);
            const Hit found = material_set.sweep(sweep);
            REQUIRE((found.fraction < 1.0F) == (expected.fraction < 1.0F));
            REQUIRE(std::abs(glm::dot(found.end - expected.end, expected.normal)) < 1.0F / 32);
            hits += expected.fraction < 1.0F && glm::distance(found.normal, expected.normal) < 1e-3F
                        ? 1
                        : 0;
        }
    }
    CHECK(hits > 2000);
}

TEST_CASE("no ray slips between triangles, or takes an edge for the surface") {
    const glm::vec3 middle{GENERATE(0.0F, 100000.0F), 0, 0};
    const Soup soup = hills(32, 128, middle);
    const World world{{}, {soup.mesh()}};
    Dice dice{9};
    for (int i = 0; i < 2000; ++i) {
        const std::size_t first = 3 * std::size_t{dice.below(128 * 120 * 2) + 128 * 8};
        const glm::vec3 corner = soup.points[soup.indices[first + 2]];
        const glm::vec3 aim =
            dice.one_in(2) ? corner : 0.5F * (corner + soup.points[soup.indices[first]]);
        const glm::vec3 way =
            (dice.one_in(2) ? zero_vector : dice.within({900, 900, 0})) - 2000.0F * upward;
        if (std::abs(aim.x - middle.x) < 2000) {
            const Hit hit = world.sweep({aim - way, aim + way, {}});
            REQUIRE(glm::distance(hit.end, aim) < 0.125F);
            REQUIRE(hit.normal.z > 0.85F);
        }
    }
}

TEST_CASE("a moved and turned mesh is met where one that was built there is") {
    const Hinge hinge{{30, -20, 5}, unit({1, 2, 9})};
    const Pose pose{{100, 50, -20}, GENERATE(0.0F, 37.0F, 180.0F)};
    Soup soup = hills(32, 16);
    const Bodies bodies{
        World{}, {{.range = grown({}, glm::vec3{999}), .hinge = hinge, .meshes = {soup.mesh()}}}};
    for (glm::vec3& point : soup.points) {
        point = posed(point, hinge, pose);
    }
    const World built{{}, {soup.mesh()}};
    SceneCache cache{bodies};
    PosedScene scene{bodies, cache};
    scene.pose = pose;

    Dice dice{2};
    for (int i = 0; i < 300; ++i) {
        const Sweep sweep{pose.offset + dice.within({99, 99, 0}) + 300.0F * upward,
                          pose.offset + dice.within({99, 99, 0}) - 300.0F * upward,
                          i % 2 == 0 ? man : Box{}};
        const Hit hit = scene.sweep(sweep);
        REQUIRE(hit.body == 1);
        REQUIRE(glm::distance(hit.end, built.sweep(sweep).end) < 0.01F);
        REQUIRE(scene.sweep_body(scene.in_pose(1, pose), sweep).end == hit.end);
        REQUIRE(scene.sweep_past(1, sweep).fraction == 1.0F);
    }
}

}  // namespace strafelab::test
