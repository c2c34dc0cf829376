// Surfaces whose corners have been rounded, by distance from the origin or by an exporter.

#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/meshes.hpp"
#include "support/scenes.hpp"

namespace strafelab::test {
namespace {

/// Up to 129000 units out, along one axis or along all three.
glm::vec3 far_place(Dice& dice, int trial) {
    glm::vec3 place{0.0F};
    for (int axis = 0; axis < 3; ++axis) {
        const float distance = std::round(dice.between(33000, 129000));
        const float sign = dice.one_in(2) ? 1.0F : -1.0F;
        place[axis] = trial % 4 == axis || trial % 4 == 3 ? sign * distance : 0.0F;
    }
    return place;
}

/// The lowest speed of a run over the mesh, once it has had time to reach full speed.
float slowest_over(Runner& run, const Soup& soup, glm::vec3 floor, float yaw) {
    run.world = World{{}, {soup.mesh()}};
    run.player = player_at(floor + 24.5F * upward, run.settings, run.world);
    const Command command{.forward = 1, .yaw = yaw};
    run.hold(command, 0.8F);
    float slowest = run.speed();
    run.hold(command, 1.5F,
             [&](const Events& /*events*/) { slowest = std::min(slowest, run.speed()); });
    return slowest;
}

/// A row of triangular prisms along `yaw`, with the face to surf on their right.
struct Prisms {
    static constexpr float height = 900.0F;
    static constexpr float length = 4800.0F;

    glm::vec3 start;
    float yaw;
    float half_width;

    /// The prism from `from` to `to`, whose face covers the shares `top` to `foot` of the slope.
    [[nodiscard]] std::vector<glm::vec3> corners(float from, float to, float top,
                                                 float foot) const {
        const Axes axes = yaw_axes(yaw);
        std::vector<glm::vec3> all;
        for (const float along : {from, to}) {
            for (const float share : {top, foot, -foot}) {
                all.push_back(start + along * axes.forward + share * half_width * axes.right +
                              (1.0F - std::abs(share)) * height * upward);
            }
        }
        return all;
    }

    /// Several pieces differ in size and are rounded to a millimetre, so they share no corner.
    [[nodiscard]] World world(int pieces, bool of_brushes, Dice& dice) const {
        const std::vector<std::uint32_t> indices{0, 1, 2, 3, 5, 4, 0, 3, 4, 0, 4, 1,
                                                 1, 4, 5, 1, 5, 2, 2, 5, 3, 2, 3, 0};
        const float each = length / static_cast<float>(pieces);
        std::vector<Brush> brushes;
        std::vector<Mesh> meshes;
        for (int piece = 0; piece < pieces; ++piece) {
            const float from = each * static_cast<float>(piece);
            const float top = dice.between(0, 0.1F);
            std::vector<glm::vec3> points = corners(from, from + each, top, dice.between(1, 1.2F));
            for (glm::vec3& point : points) {
                point = pieces == 1 ? point : glm::round(point * 25.4F) / 25.4F;
            }
            if (of_brushes) {
                brushes.push_back(Brush::hull(points));
            } else {
                meshes.emplace_back(points, indices);
            }
        }
        return World{brushes, meshes};
    }

    [[nodiscard]] float speed_after_surfing(const char* preset_name, const World& world,
                                            float speed) const {
        const Axes axes = yaw_axes(yaw);
        Runner run{preset_name, {}};
        run.world = world;
        const glm::vec3 above =
            start + 60.0F * axes.forward + 0.4F * half_width * axes.right + 2.0F * height * upward;
        const Box box = player_box(run.settings, false);
        const Hit face = world.sweep({above, above - 2.0F * height * upward, box});
        run.player = {.origin = face.end + upward, .velocity = speed * axes.forward};
        run.hold({}, 1.0F);
        return glm::dot(run.player.velocity, axes.forward);
    }
};

void check_surfing(const char* preset_name, bool of_brushes) {
    Dice dice{23};
    for (int trial = 0; trial < 20; ++trial) {
        const Prisms prisms{dice.within({2000, 2000, 500}), dice.between(0, 360),
                            Prisms::height / slope_of(dice.between(48, 70))};
        const float speed = dice.between(900, 2000);
        CAPTURE(preset_name, trial);
        const float whole =
            prisms.speed_after_surfing(preset_name, prisms.world(1, of_brushes, dice), speed);
        const float pieces =
            prisms.speed_after_surfing(preset_name, prisms.world(24, of_brushes, dice), speed);
        REQUIRE(pieces == near(whole, 2));
    }
}

}  // namespace

TEST_CASE("mesh steps are climbed at full speed anywhere within the world's limit") {
    const char* const name = EACH_MODEL;
    Dice dice{21};
    for (int trial = 0; trial < 16; ++trial) {
        const glm::vec3 place = far_place(dice, trial);
        const float yaw = trial < 4 ? 90.0F * static_cast<float>(trial) : dice.between(0, 360);
        const float riser = dice.between(4, 16);
        const Axes axes = yaw_axes(yaw);
        const auto stairs = [&](float rise) {
            // Floor, then three risers with a tread after each.
            return Soup{}.sheet(7, 1, [&](float i, float j) {
                const float tread = 480.0F + 16.0F * std::floor(0.5F * (i - 1.0F));
                const float along = i == 0.0F ? -100.0F : (i == 7.0F ? 1800.0F : tread);
                return place + (along * axes.forward + (400.0F * j - 200.0F) * axes.right +
                                std::floor(0.5F * i) * rise * upward);
            });
        };
        CAPTURE(name, trial);
        Runner run{name, {}};
        const float on_flat = slowest_over(run, stairs(0.0F), place, yaw);
        REQUIRE(slowest_over(run, stairs(riser), place, yaw) == near(on_flat, 1));
        REQUIRE(run.player.origin.z - place.z == near(24 + 3 * riser, 0.25));
    }
}

TEST_CASE("a mesh wall far from the origin slows a runner no more than one near it") {
    const char* const name = GENERATE("default", "quakeworld", "halflife", "source", "quake3");
    Dice dice{22};
    for (int trial = 0; trial < 24; ++trial) {
        const float yaw = dice.between(0, 360);
        const float toward = yaw - dice.between(15, 45);
        const Axes axes = yaw_axes(yaw);
        const auto slowest_at = [&](glm::vec3 place) {
            Soup soup;
            soup.flat(place + glm::vec3{-1200, -1200, 0}, {300, 0, 0}, {0, 300, 0}, 8, 8);
            soup.sheet(48, 3, [&](float i, float j) {
                return place +
                       (25.0F * (i - 4.0F) * axes.forward + 30.0F * (axes.right + j * upward));
            });
            Runner run{name, {}};
            return slowest_over(run, soup, place, toward);
        };
        CAPTURE(name, trial);
        REQUIRE(slowest_at(far_place(dice, trial)) == near(slowest_at(zero_vector), 3));
    }
}

TEST_CASE("mesh prisms that are rounded to a millimetre are surfed like one ramp") {
    check_surfing(GENERATE("surf", "source-surf", "quakeworld", "halflife"), false);
}

TEST_CASE("our own model surfs rounded brushes like one ramp too") {
    check_surfing("surf", true);
}

}  // namespace strafelab::test
