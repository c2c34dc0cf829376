#include "base/box.hpp"
#include "base/maths.hpp"
#include "collision/hull.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"

namespace strafelab::test {
namespace {

constexpr std::int32_t air = hull_end(Contents::empty);
constexpr std::int32_t rock = hull_end(Contents::solid);
constexpr glm::vec3 eastward{1, 0, 0};
constexpr float hull_gap = 1.0F / 32.0F;

/// Its root is its first node.
using Tree = std::vector<HullNode>;

Hit traced(const Tree& tree, glm::vec3 from, glm::vec3 to) {
    return trace_hull(tree, 0, zero_vector, from, to);
}

/// Four ends from west to east, divided at x = 0, 16 and 32.
Tree layers(std::int32_t first, std::int32_t second, std::int32_t third, std::int32_t fourth) {
    return {
        {eastward, 0, {1, first}}, {eastward, 16, {2, second}}, {eastward, 32, {fourth, third}}};
}

Hit traced_east(const Tree& tree) {
    return traced(tree, {-16, 0, 0}, {48, 0, 0});
}

/// A full tree of random planes near the origin.
Tree random_tree(Dice& dice) {
    constexpr std::int32_t count = 127;
    Tree tree;
    for (std::int32_t at = 0; at < count; ++at) {
        const auto child = [&](std::int32_t index) {
            return index < count ? index : dice.one_in(3) ? rock : air;
        };
        const glm::vec3 normal = dice.one_in(3) ? upward : unit(dice.within(glm::vec3{1.0F}));
        tree.push_back({normal, dice.between(-99, 99), {child(2 * at + 1), child(2 * at + 2)}});
    }
    return tree;
}

}  // namespace

TEST_CASE("a hull stops a point 1/32 short of a plane, from either side") {
    const Hit down = traced({{upward, 0, {air, rock}}}, {0, 0, 8}, {16, 0, -8});
    CHECK(down.fraction == (8 - hull_gap) / 16);
    CHECK(down.end == glm::vec3{8 - hull_gap, 0, hull_gap});
    CHECK(down.normal == upward);
    CHECK_FALSE(down.starts_solid);

    const Hit up = traced({{upward, 0, {rock, air}}}, {0, 0, -8}, {0, 0, 8});
    CHECK(up.end.z == -hull_gap);
    CHECK(up.normal == -upward);
}

TEST_CASE("a hull has no margin for a move that crosses no plane") {
    const Tree floor{{upward, 0, {air, rock}}};
    const Hit touch = traced(floor, {0, 0, 8}, zero_vector);
    CHECK(touch.fraction == 1.0F);
    CHECK(touch.end == zero_vector);
    CHECK(touch.normal == zero_vector);
    CHECK(contents_under(floor, 0, zero_vector) == Contents::empty);

    const Hit within = traced(floor, {0, 0, 0.01F}, {9, 0, -1});
    CHECK(within.fraction == 0.0F);
    CHECK(within.normal == upward);
}

TEST_CASE("only solid stops a trace through a hull") {
    const Tree tree = layers(air, hull_end(Contents::lava), hull_end(Contents::sky), rock);
    CHECK(traced_east(tree).end.x == near(32 - hull_gap, 1e-5));
    CHECK(contents_under(tree, 0, {8, 0, 0}) == Contents::lava);
}

TEST_CASE("a trace leaves a hull's solid only by the first plane that it crosses") {
    const Hit out = traced_east(layers(rock, air, air, rock));
    CHECK(out.starts_solid);
    CHECK_FALSE(out.all_solid);
    CHECK(out.normal == -eastward);

    const Hit trapped = traced_east(layers(rock, rock, air, air));
    CHECK(trapped.all_solid);
    CHECK(trapped.fraction == 1.0F);
}

TEST_CASE("a hit that lands in a hull's solid backs off in tenths") {
    // A way out of a wall is cut at x = -1/32. The rest of it meets the floor at a share of 0.25,
    // still in the wall. So are 0.15 and 0.05, and the smallest serves.
    const Tree ledge{{eastward, 0, {1, rock}}, {upward, 0, {air, rock}}};
    const Hit hit = traced(ledge, {-3 * hull_gap, 0, 5 + hull_gap}, {hull_gap, 0, -3 + hull_gap});
    CHECK(hit.starts_solid);
    CHECK(hit.normal == upward);
    CHECK(hit.fraction == near(0.5 + 0.5 * 0.05, 1e-6));
    CHECK(hit.end.z == near(1 + hull_gap - 4 * 0.05, 1e-6));
}

TEST_CASE("a hull is traced where its model stands, for any box of its size") {
    const Hit hit =
        trace_hull(Tree{{upward, 0, {air, rock}}}, 0, {5, 0, 64}, {0, 0, 72}, {0, 0, 56});
    CHECK(hit.end == glm::vec3{0, 0, 64 + hull_gap});

    const Box middle{{-16, -16, -36}, {16, 16, 36}};
    const Hulls model{.trees = std::make_shared<HullTrees>(HullTrees{{}, {Box{}, middle}})};
    const Box raised = moved(middle, 12.0F * upward);
    CHECK(hull_for(*model.trees, raised) == 1);
    CHECK(hull_offset(model, 1, raised) == -12.0F * upward);
    CHECK_FALSE(hull_for(*model.trees, grown(middle, upward)));
}

TEST_CASE("a pruned hull gives the same bits as the whole, inside its box") {
    Dice dice{14};
    int hits = 0;
    for (int round = 0; round < 200; ++round) {
        const Tree tree = random_tree(dice);
        const glm::vec3 middle = dice.within(glm::vec3{80.0F});
        const glm::vec3 half{24.0F};
        Tree near_part(tree.size());
        const std::int32_t root = prune(tree, 0, {middle - half, middle + half}, near_part).value();
        for (int way = 0; way < 50; ++way) {
            const glm::vec3 from = middle + dice.within(half);
            const glm::vec3 to = middle + dice.within(half);
            const auto bits = [](const Hit& hit) {
                return std::tuple{hit.fraction, hit.end, hit.normal, hit.starts_solid,
                                  hit.all_solid};
            };
            const Hit whole = traced(tree, from, to);
            CAPTURE(round, way);
            REQUIRE((bits(trace_hull(near_part, root, zero_vector, from, to)) == bits(whole)));
            hits += whole.fraction < 1.0F ? 1 : 0;
        }
    }
    CHECK(hits > 500);

    Tree too_small(1);
    CHECK_FALSE(prune(layers(air, rock, air, rock), 0, {{-99, 0, 0}, {99, 0, 0}}, too_small));
}

}  // namespace strafelab::test
