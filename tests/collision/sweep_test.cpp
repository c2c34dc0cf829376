#include "collision/free_spot.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/scenes.hpp"

namespace strafelab::test {
namespace {

const Box player_shape{{-16, -16, -24}, {16, 16, 32}};

Hit swept(const World& world, glm::vec3 from, glm::vec3 to, Margin margin = Margin::quake) {
    return world.sweep({from, to, player_shape, Blockers::all, margin});
}

}  // namespace

TEST_CASE("a hit stops the box one margin off the surface") {
    const World world{{ground()}};
    CHECK(swept(world, {0, 0, 56}, {0, 0, -8}).end.z == standing);
    CHECK(swept(world, {0, 0, 56}, {0, 0, -8}, Margin::quake3).end.z == 24.125F);
    CHECK(swept(world, {0, 0, 56}, {0, 0, -8}).normal == upward);
}

TEST_CASE("ending within the margin is a hit only on a soft plane") {
    const World world{{ground(), block({64, -64, 0}, {128, 64, 256})}};
    const auto hits_floor = [&](Margin margin) {
        return swept(world, {0, 0, 30}, {0, 0, 24.01F}, margin).fraction < 1.0F;
    };
    const auto hits_wall = [&](Margin margin) {
        return swept(world, {0, 0, 30}, {47.99F, 0, 30}, margin).fraction < 1.0F;
    };
    CHECK_FALSE(hits_floor(Margin::quake));
    CHECK(hits_floor(Margin::quake2));
    CHECK_FALSE(hits_wall(Margin::quake2));
    CHECK(hits_wall(Margin::quake3));
    const Box crouched{{-16, -16, -24}, {16, 16, 4}};
    CHECK(world.sweep({{0, 0, 30}, {0, 0, 24.01F}, crouched, Blockers::all, Margin::quake2})
              .fraction == 1.0F);
}

TEST_CASE("touching is solid in Quake II and III only") {
    const World world{{ground(), block({-64, -64, 0}, {64, 64, 8}, Contents::water)}};
    CHECK_FALSE(swept(world, {0, 0, 24}, {0, 0, 24}).starts_solid);
    CHECK(swept(world, {0, 0, 24}, {0, 0, 24}, Margin::quake2).all_solid);
    CHECK(swept(world, {0, 0, 24}, {9, 0, 24}, Margin::quake3).fraction == 0.0F);
    CHECK(world.contents({0, 0, 8}, Margin::quake) == Contents::empty);
    CHECK(world.contents({0, 0, 8}, Margin::quake3) == Contents::water);
}

TEST_CASE("a box may leave the brush it starts in, and is stopped by others") {
    const World world{{block({-8, -8, -8}, {8, 8, 8}), block({100, -64, -64}, {110, 64, 64})}};
    const Hit hit = swept(world, {0, 0, 0}, {200, 0, 0});
    CHECK(hit.starts_solid);
    CHECK_FALSE(hit.all_solid);
    CHECK(hit.end.x == near(84 - 1.0 / 32, 1e-4));
}

TEST_CASE("bevels keep a sharp ridge from reaching too far") {
    const World world{{Brush::hull(
        {{-8, -99, 0}, {8, -99, 0}, {0, -99, 200}, {-8, 99, 0}, {8, 99, 0}, {0, 99, 200}})}};
    const Hit hit = swept(world, {0, 0, 512}, {0, 0, 0});
    CHECK(hit.end.z == 200 + standing);
    CHECK(hit.normal == upward);
}

TEST_CASE("clip, sky and liquids each stop what they should") {
    const World world{{block({0, -9, -9}, {9, 9, 9}, Contents::lava),
                       block({0, -9, -9}, {20, 9, 9}, Contents::water),
                       block({10, -9, -9}, {19, 9, 9}, Contents::clip),
                       block({20, -9, -9}, {29, 9, 9}, Contents::sky),
                       block({30, -9, -9}, {39, 9, 9})}};
    const auto stopped_by = [&](Blockers blockers) {
        return world.sweep({{-50, 0, 0}, {50, 0, 0}, {}, blockers}).contents;
    };
    CHECK(stopped_by(Blockers::all) == Contents::clip);
    CHECK(stopped_by(Blockers::visible) == Contents::sky);
    CHECK(stopped_by(Blockers::solid) == Contents::solid);
    CHECK(world.contents({5, 0, 0}, Margin::quake) == Contents::lava);
    CHECK(world.contents({15, 0, 0}, Margin::quake) == Contents::water);
}

TEST_CASE("the grid never skips a brush that would be hit") {
    Dice dice{1};
    const float spread = GENERATE(400.0F, 4000.0F, 100000.0F);
    const Margin margin = GENERATE(Margin::quake, Margin::quake3);
    std::vector<Brush> brushes;
    std::vector<World> singles;
    std::vector<glm::vec3> places;
    for (int i = 0; i < 120; ++i) {
        const glm::vec3 place =
            places.emplace_back(dice.within(glm::vec3{i % 3 == 0 ? spread : 300.0F}));
        brushes.push_back(block(
            place, place + glm::abs(dice.within(glm::vec3{i % 10 == 0 ? 900.0F : 60.0F})) + 1.0F));
        singles.emplace_back(std::vector{brushes.back()});
    }
    const World world{brushes};
    for (int i = 0; i < 1500; ++i) {
        const glm::vec3 from = places[dice.below(120)] + dice.within(glm::vec3{90.0F});
        const glm::vec3 to = from + dice.within(glm::vec3{i % 4 == 0 ? spread : 16.0F});
        float nearest = 1.0F;
        bool starts_solid = false;
        for (const World& single : singles) {
            nearest = std::min(nearest, swept(single, from, to, margin).fraction);
            starts_solid = starts_solid || swept(single, from, to, margin).starts_solid;
        }
        const Hit hit = swept(world, from, to, margin);
        REQUIRE(hit.starts_solid == starts_solid);
        REQUIRE((starts_solid || hit.fraction == nearest));
    }
}

TEST_CASE("a hull holds its points and nothing far beyond them") {
    Dice dice{2};
    std::vector<glm::vec3> points(300);
    std::generate(points.begin(), points.end(),
                  [&] { return unit(dice.within(glm::vec3{1.0F})) * 100.0F; });
    const World world{{Brush::hull(points)}};
    for (const glm::vec3& point : points) {
        REQUIRE(world.contents(point * 0.99F, Margin::quake) == Contents::solid);
        REQUIRE(world.contents(point * 1.01F, Margin::quake) == Contents::empty);
    }
}

TEST_CASE("a brush cannot be built flat, inside out, endless or from nothing") {
    CHECK_THROWS_AS(block({0, 0, 0}, {8, 8, 0}), Error);
    CHECK_THROWS_AS(block({8, 8, 8}, {0, 0, 0}), Error);
    CHECK_THROWS_AS(block({0, 0, 0}, {8, 8, 1e9F}), Error);
    CHECK_THROWS_AS(block({0, 0, 0}, {8, 8, std::nanf("")}), Error);
    CHECK_THROWS_AS(Brush::hull({}), Error);
    CHECK_THROWS_AS(Brush::hull({{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {9, 9, 0}}), Error);
}

TEST_CASE("a free spot is sought on this side of a wall first") {
    const World world{{block({0, -512, -512}, {1, 512, 512})}};
    CHECK(nearest_free_spot(world, {-1, 0, 0}, player_shape, 64).value().x < -16.0F);
    CHECK(nearest_free_spot(world, {2, 0, 0}, player_shape, 64).value().x > 17.0F);
    CHECK_FALSE(nearest_free_spot(world, {2, 0, 0}, player_shape, 4));
}

TEST_CASE("Quake II ignores a brush that a move only grazes from within the gap") {
    const World world{{block({-99, -99, -16}, {99, 99, 0})}};
    const auto fraction = [&world](float drop) {
        const glm::vec3 from{0, 0, 24.0F + 1.0F / 64.0F};
        return world
            .sweep({from, from + glm::vec3{1, 0, -drop}, player_box({}, false), Blockers::all,
                    Margin::quake2})
            .fraction;
    };
    CHECK(fraction(1.0F / 64.0F) == 1.0F);
    CHECK(fraction(1.0F / 32.0F) == 0.0F);
}

TEST_CASE("a brush's surface and number come back in a hit") {
    const Surface surface{.slick = true, .ladder = true, .friction = 0.25F};
    const World world{{ground(), ramp(30, 100, 300).with_surface(surface).with_body(77)}};
    const Hit slope = swept(world, {200, 0, 400}, {200, 0, 0});
    CHECK(slope.surface == surface);
    CHECK(slope.body == 77);
    const Hit floor = swept(world, {0, 0, 400}, {0, 0, 0});
    CHECK(floor.surface == Surface{});
    CHECK(floor.body == 0);
    for (const float friction : {-1.0F, 101.0F, std::nanf("")}) {
        CHECK_THROWS_WITH(ground().with_surface({.friction = friction}), says("from 0 to 100"));
    }
}

}  // namespace strafelab::test
