#include "collision/brush_set.hpp"
#include "collision/free_spot.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/meshes.hpp"
#include "support/scenes.hpp"

#include <strafelab/mover.hpp>

#include <algorithm>

namespace strafelab::test {
namespace {

const Box crate_box{{-96, -96, 0}, {96, 96, 128}};
const Box hall_box{{-400, -400, 0}, {400, 400, 300}};

Brush wide_floor() {
    return Brush::box({{-999, -999, -16}, {999, 999, 0}});
}

enum class Winding { outward, inward, mixed };

/// No two faces share a point.
Soup box_soup(const Box& box, Winding winding) {
    Soup soup = Soup{}.box(box);
    if (winding != Winding::outward) {
        std::reverse(soup.indices.begin() + (winding == Winding::mixed ? 18 : 0),
                     soup.indices.end());
    }
    return soup;
}

bool is_solid_at(const Collider& collider, glm::vec3 point) {
    return is_in_solid(collider, point, {}, Margin::standard);
}

}  // namespace

TEST_CASE("a closed mesh has an inside, unless it is open or wound inward") {
    const auto solid_with = [](const Soup& soup) {
        const World world{{wide_floor()}, {soup.mesh()}};
        CHECK(!is_solid_at(world, {0, 0, 200}));
        CHECK(is_solid_at(world, {0, 0, 64}) ==
              is_solid_at(Mover{1, World{{}, {soup.mesh()}}}, {0, 0, 64}));
        return is_solid_at(world, {0, 0, 64});
    };
    CHECK(solid_with(box_soup(crate_box, Winding::outward)));
    CHECK(solid_with(box_soup(crate_box, Winding::mixed)));
    CHECK(!solid_with(box_soup(crate_box, Winding::inward)));
    Soup open = box_soup(crate_box, Winding::outward);
    open.indices.erase(open.indices.begin(), open.indices.begin() + 3);
    CHECK(!solid_with(open));
}

TEST_CASE("closed pieces of one mesh are solid where the same brushes are") {
    // Apart, side by side, joined at an edge, and overlapping, over an open floor.
    const std::vector<Box> boxes{
        {{-200, -200, 0}, {-136, -136, 64}}, {{0, 0, 0}, {64, 64, 64}},
        {{64, 0, 0}, {128, 64, 64}},         {{-64, -64, 0}, {0, 0, 64}},
        {{-200, 96, 0}, {-104, 192, 96}},    {{-168, 112, 16}, {-72, 208, 112}}};
    Soup soup = Soup{}.flat({-200, -200, 0}, {400, 0, 0}, {0, 420, 0});
    std::vector<Brush> brushes;
    for (const Box& box : boxes) {
        soup.box(box);
        brushes.push_back(Brush::box(box));
    }
    const World meshes{{}, {soup.mesh()}};
    const World solids{brushes};
    const Placement turned{.position = {5, 6, 7}, .axis = {1, 2, 3}, .degrees = 50};
    const Mover turned_meshes{1, meshes, turned};
    const Mover turned_solids{1, solids, turned};
    Dice dice{23};
    int inside = 0;
    for (int i = 0; i < 4000; ++i) {
        // On this grid many points are right under an edge or a corner, but none is on a face.
        const glm::vec3 point{4.0F + 8.0F * std::round(dice.between(-28, 20)),
                              4.0F + 8.0F * std::round(dice.between(-28, 28)),
                              4.0F + 8.0F * std::round(dice.between(-2, 16))};
        CAPTURE(point.x, point.y, point.z);
        REQUIRE(is_solid_at(meshes, point) == is_solid_at(solids, point));
        REQUIRE((is_solid_at(turned_meshes, point) || !is_solid_at(turned_solids, point)));
        inside += is_solid_at(turned_solids, point) ? 1 : 0;
    }
    CHECK(inside > 50);
}

TEST_CASE("a point right under a corner of a closed mesh is told from one over it") {
    const std::vector<glm::vec3> points{{0, 0, 90}, {0, 0, -90}, {90, 0, 0},
                                        {0, 90, 0}, {-90, 0, 0}, {0, -90, 0}};
    const std::vector<std::uint32_t> indices{0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 2,
                                             1, 3, 2, 1, 4, 3, 1, 5, 4, 1, 2, 5};
    const World world{{}, {Mesh{points, indices}}};
    CHECK(is_solid_at(world, {0, 0, 0}));
    CHECK(is_solid_at(world, {30, 0, 10}));
    CHECK(is_solid_at(world, {0, -30, -10}));
    CHECK(!is_solid_at(world, {60, 0, -60}));
    CHECK(!is_solid_at(world, {45, 45, -60}));
    CHECK(!is_solid_at(world, {90, 0, -60}));
}

TEST_CASE("a closed mesh that comes down on a player and goes on acts as the brush does") {
    const Settings settings =
        preset(GENERATE("default", "quakeworld", "quake2", "quake3", "source"));
    const float degrees = GENERATE(0.0F, 30.0F);
    const float half_width = GENERATE(24.0F, 96.0F, 400.0F);
    const Box box{{-half_width, -half_width, 0}, {half_width, half_width, 128}};
    const World floor{{wide_floor()}};
    const auto play = [&](const World& shape) {
        Mover crate{1, shape, {.position = {0, 0, 100}, .degrees = degrees}};
        Player player = player_at({3, 2, 24.2F}, settings, floor);
        std::pair<glm::vec3, int> outcome;
        for (int tick = 0; tick < 400; ++tick) {
            const int height = tick < 130 ? 99 - tick : std::min(2 * tick - 290, 300);
            crate.move_to({.position = {0, 0, height}, .degrees = degrees});
            const Command command{.forward = tick > 300 ? 1.0F : 0.0F};
            outcome.second += step(player, command, settings, floor, {&crate, 1}).squeezed ? 1 : 0;
        }
        outcome.first = player.origin;
        return outcome;
    };
    CAPTURE(static_cast<int>(settings.model), degrees, half_width);
    const auto [brush_end, brush_squeezes] = play(World{{Brush::box(box)}});
    const auto [mesh_end, mesh_squeezes] = play(World{{}, {box_soup(box, Winding::mixed).mesh()}});
    CHECK(glm::distance(mesh_end, brush_end) < 0.25F);
    CHECK(mesh_squeezes == brush_squeezes);
}

TEST_CASE("nobody is put inside a closed mesh") {
    const Settings settings = preset(GENERATE("default", "quake", "quake2", "quake3"));
    const World meshes{{wide_floor()}, {box_soup(crate_box, Winding::outward).mesh()}};
    const World brushes{{wide_floor(), Brush::box(crate_box)}};
    const glm::vec3 inside{10, 0, 60};
    Player player = player_at({300, 0, 25}, settings, meshes);
    CHECK(!teleport(player, inside, settings, meshes));
    Player expected = player;
    REQUIRE(teleport(player, inside, settings, meshes, 256.0F));
    REQUIRE(teleport(expected, inside, settings, brushes, 256.0F));
    // Some games keep a wider gap from a brush.
    CHECK(glm::distance(player.origin, expected.origin) < 0.125F);
    CHECK(glm::distance(player_at(inside, settings, meshes).origin,
                        player_at(inside, settings, brushes).origin) < 0.125F);
}

TEST_CASE("a closed room can be played in, and its furniture is solid") {
    const Mesh hall = box_soup(hall_box, Winding::outward).mesh();
    const Box corner_crate{hall_box.min, hall_box.min + 128.0F};
    Soup furnished = box_soup(hall_box, Winding::outward).box(corner_crate);
    const glm::vec3 start{0, 0, 40};
    const std::vector<World> rooms{
        World{{}, {hall}},
        World{{wide_floor()}, {box_soup(hall_box, Winding::inward).mesh()}},
        World{{wide_floor(), Brush::box(corner_crate)}, {hall}},
        World{{wide_floor()}, {furnished.mesh()}},
        detail::BrushSet::world_of({wide_floor()}, {}, {hall}, {&start, 1}),
        World{{wide_floor()},
              {box_soup(hall_box, Winding::inward).mesh(),
               box_soup({hall_box.min - 8.0F, hall_box.max + 8.0F}, Winding::outward).mesh()}}};
    for (const World& room : rooms) {
        CAPTURE(&room - rooms.data());
        Player player = player_at(start, {}, room);
        CHECK(player.origin == start);
        CHECK(teleport(player, {100, 100, 100}, {}, room));
    }
    CHECK(is_solid_at(rooms[3], centre(corner_crate)));
    CHECK(!is_solid_at(Mover{1, rooms[3]}, start));
}

TEST_CASE("a player who is inside a still mesh goes on moving there, by any kind of step") {
    const Settings settings = preset(GENERATE("default", "quakeworld", "halflife", "quake3"));
    const World solid{{wide_floor()}, {box_soup(hall_box, Winding::outward).mesh()}};
    const World room{{wide_floor()}, {box_soup(hall_box, Winding::inward).mesh()}};
    REQUIRE(is_solid_at(solid, {0, 0, 40}));
    // A mesh that moves, near the player, keeps a tick from using its cache.
    const Mover beside{1,
                       World{{}, {Soup{}.flat({-50, -50, 90}, {100, 0, 0}, {0, 100, 0}).mesh()}}};
    Player expected = player_at({0, 0, 25}, settings, room);
    Player plain = expected;
    Player expected_among_movers = expected;
    Player among_movers = expected;
    for (int tick = 0; tick < 200; ++tick) {
        const Command command{
            .forward = 1, .crouch = tick % 20 < 10, .yaw = 3.0F * static_cast<float>(tick)};
        step(expected, command, settings, room);
        step(plain, command, settings, solid);
        step(expected_among_movers, command, settings, room, {&beside, 1});
        step(among_movers, command, settings, solid, {&beside, 1});
    }
    CHECK(plain == expected);
    CHECK(among_movers == expected_among_movers);
}

}  // namespace strafelab::test
