#include "base/box.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"
#include "support/scenes.hpp"

#include <strafelab/mover.hpp>
#include <strafelab/save.hpp>

namespace strafelab::test {
namespace {

/// A world that the library cannot tell from another engine's.
class Foreign final : public Collider {
public:
    explicit Foreign(const World& world) : world_(world) {}
    [[nodiscard]] Hit sweep(const Sweep& sweep) const override {
        const Hit hit = world_.sweep(sweep);
        return hit.fraction == 1.0F && !hit.starts_solid ? Hit{} : hit;
    }
    [[nodiscard]] Contents contents(glm::vec3 /*point*/, Margin /*margin*/) const override {
        return Contents::empty;
    }

private:
    World world_;
};

const Brush deck = block({-200, -200, -16}, {200, 200, 0});

/// A player and one mover, whose shape is a `World` or foreign.
struct Yard : Runner {
    Yard(const std::string& preset_name, const std::vector<Brush>& still, const Brush& moving,
         bool is_foreign, glm::vec3 origin = {0, 0, 24.125F})
        : Runner(preset_name.c_str(), still, origin), foreign(World{{moving}}),
          mover(is_foreign ? Mover{7, foreign} : Mover{7, World{{moving}}}) {
        run(0.3F, {}, [](const Events&) {});
    }

    /// `pace` is what is added to the placement each second.
    Events tick(const Placement& pace, const Command& command = {}) {
        const float dt = tick_length(settings);
        mover.move_to({mover.to.position + pace.position * dt, pace.axis,
                       mover.to.degrees + pace.degrees * dt});
        return step(player, command, settings, Foreign{world}, {&mover, 1});
    }

    void run(float seconds, const Placement& pace, auto each) {
        for (long left = std::lround(seconds / tick_length(settings)); left > 0; --left) {
            each(tick(pace));
        }
    }

    [[nodiscard]] bool is_in_mover() const {
        return mover
            .sweep({player.origin, player.origin,
                    grown(player_box(settings, player.crouched), glm::vec3{-0.07F})})
            .starts_solid;
    }

    Foreign foreign;
    Mover mover;
};

void stands_on_it(const Events& events) {
    REQUIRE(events.ground.body == 7);
    REQUIRE_FALSE(events.squeezed);
    REQUIRE_FALSE(events.landed);
}

}  // namespace

TEST_CASE("a lift keeps its rider on the ground on every tick, in every preset") {
    const bool is_foreign = GENERATE(false, true);
    const glm::vec3 velocity = GENERATE(glm::vec3{0, 0, -100}, glm::vec3{0, 0, -900},
                                        glm::vec3{0, 0, 333}, glm::vec3{271, -93, -57});
    for (const PresetInfo& info : list_presets()) {
        CAPTURE(info.name, is_foreign, velocity.z);
        Yard yard{std::string{info.name}, {}, deck, is_foreign};
        const glm::vec3 start = yard.player.origin;
        yard.run(2, {velocity}, stands_on_it);
        CHECK(glm::distance(yard.player.origin, start + yard.mover.to.position) < 0.15F);
    }
}

TEST_CASE("a turntable carries its rider round, and says how far") {
    const char* preset_name = EACH_MODEL;
    const bool is_foreign = GENERATE(false, true);
    CAPTURE(preset_name, is_foreign);
    Yard yard{preset_name, {}, deck, is_foreign, {100, 0, 24.125F}};
    float turned = 0.0F;
    yard.run(2, {{40, 0, -30}, upward, 45}, [&](const Events& events) {
        stands_on_it(events);
        turned += events.turned;
    });
    CHECK(turned == near(yard.mover.to.degrees, 0.01));
    // Quake II's grid rounds each tick's share of the arc.
    const float slack = yard.settings.model == Model::quake2 ? 4.0F : 0.2F;
    CHECK(glm::distance(horizontal(yard.player.origin - yard.mover.to.position),
                        100.0F * heading(turned)) < slack);
}

TEST_CASE("a turn is the short way between any two placements") {
    Yard yard{"default", {}, deck, false, {100, 0, 24.125F}};
    const auto turned = [&yard](const Placement& from, const Placement& to) {
        yard.mover.from = from;
        yard.mover.to = to;
        return step(yard.player, {}, yard.settings, yard.world, {&yard.mover, 1}).turned;
    };
    CHECK(turned({.degrees = 359}, {.degrees = 1}) == 2.0F);
    CHECK(turned({.degrees = 179}, {.axis = {0, 0, -3}, .degrees = 178}) == near(3.0, 1e-3));
    CHECK(turned({.axis = zero_vector}, {.axis = -upward, .degrees = 4}) == -4.0F);
    CHECK(turned({.degrees = 10}, {.axis = {0.01F, 0, 1}, .degrees = 130}) == near(120.0, 0.05));
    CHECK_THROWS_WITH(Mover(0, World{}), says("must not be 0"));
}

TEST_CASE("a plank that tilts keeps its rider") {
    const char* preset_name = EACH_MODEL;
    const bool is_foreign = GENERATE(false, true);
    const float pace = GENERATE(-12.0F, 12.0F);
    CAPTURE(preset_name, is_foreign, pace);
    Yard yard{preset_name, {}, deck, is_foreign, {100, 0, 24.125F}};
    yard.run(2, {.axis = {0, 1, 0}, .degrees = pace}, stands_on_it);
    CHECK(yard.tick({.axis = {0, 1, 0}}).ground.normal.x ==
          near(sin_cos(yard.mover.to.degrees).sin, 1e-4));
}

TEST_CASE("a jump on a train comes down where it began") {
    Yard yard{"default", {}, deck, GENERATE(false, true)};
    const Placement pace{{300, 0, GENERATE(-50.0F, 0.0F, 150.0F)}};
    yard.run(0.2F, pace, stands_on_it);
    if (GENERATE(false, true)) {
        launch(yard.player, {0, 0, 270});
    }
    yard.tick(pace, {.jump = true});
    CHECK(yard.player.velocity.x == near(300, 0.1));
    CHECK(yard.player.velocity.z == near(270 - 800 / 72.0 + pace.position.z, 0.1));
    yard.run(1, pace, [](const Events&) {});
    stands_on_it(yard.tick(pace));
    CHECK(yard.player.origin.x - yard.mover.to.position.x == near(0, 5));
    CHECK(yard.speed() == near(0, 0.1));
}

TEST_CASE("a wall pushes the player until another is in the way, and then squeezes") {
    const char* preset_name = EACH_MODEL;
    const bool is_foreign = GENERATE(false, true);
    CAPTURE(preset_name, is_foreign);
    Yard yard{preset_name,
              {ground(), block({200, -999, 0}, {201, 999, 999})},
              block({-31, -999, 0}, {-30, 999, 999}),
              is_foreign};
    const Placement pace{{GENERATE(100.0F, 5000.0F), 0, 0}};
    const float farthest = 200.0F - 0.5F * yard.settings.body.width;
    Events events;
    for (int tick = 0; tick < 1000 && !events.squeezed; ++tick) {
        const float before = yard.player.origin.x;
        events = yard.tick(pace);
        REQUIRE((events.squeezed || !yard.is_in_mover()));
        REQUIRE(
            (yard.player.origin.x == before || events.contacts[0] == Contact{{1, 0, 0}, {}, 7}));
    }
    CHECK(events.squeezed_by == 7);
    CHECK(yard.player.origin.x > farthest - 0.2F - pace.position.x * tick_length(yard.settings));

    yard.mover.to = yard.mover.from;
    CHECK_FALSE(yard.tick({}).squeezed);
    yard.run(1, pace, [&](const Events&) { REQUIRE(yard.player.origin.x <= farthest); });
}

TEST_CASE("a thin door that swings fast sweeps the player before it") {
    const char* preset_name = EACH_MODEL;
    const bool is_foreign = GENERATE(false, true);
    CAPTURE(preset_name, is_foreign);
    Yard yard{
        preset_name, {ground()}, block({0, -1, 0}, {300, 0, 99}), is_foreign, {100, 40, 24.125F}};
    yard.run(0.125F, {.degrees = 720}, [&](const Events& events) {
        REQUIRE_FALSE(events.squeezed);
        REQUIRE_FALSE(yard.is_in_mover());
    });
    CHECK(glm::dot(yard.player.origin, heading(yard.mover.to.degrees + 90.0F)) > 15.0F);
}

TEST_CASE("a turned world of brushes is hit where the same brushes, built turned, are") {
    Dice dice{5};
    int hits = 0;
    for (int round = 0; round < 40; ++round) {
        const Placement placement{on_grid(dice.within(glm::vec3{20}), 1), dice.within(glm::vec3{1}),
                                  dice.between(-180, 180)};
        std::vector<glm::vec3> own;
        std::vector<glm::vec3> placed;
        for (int corner = 0; corner < 8; ++corner) {
            own.push_back(dice.within(glm::vec3{80}));
            placed.push_back(Turn{unit(placement.axis), placement.degrees}(own.back()) +
                             placement.position);
        }
        const Mover mover{1, World{{Brush::hull(own)}}, placement};
        const World built{{Brush::hull(placed)}};
        for (int ray = 0; ray < 20; ++ray) {
            const Sweep sweep{300.0F * unit(dice.within(glm::vec3{1})), dice.within(glm::vec3{30}),
                              player_box({}, false)};
            const Hit hit = mover.sweep(sweep);
            hits += hit.body == 1 ? 1 : 0;
            REQUIRE(glm::distance(hit.end, built.sweep(sweep).end) < 0.1F);
        }
    }
    CHECK(hits > 600);
}

TEST_CASE("a rollback among movers plays the same again, and no player ends inside one") {
    const char* preset_name = EACH_MODEL;
    CAPTURE(preset_name);
    const Settings settings = preset(preset_name);
    const World still{
        {ground(), block({-300, -300, 0}, {-250, 300, 999}), block({250, -300, 0}, {300, 300, 999}),
         block({-300, -300, 0}, {300, -250, 999}), block({-300, 250, 0}, {300, 300, 999})}};
    std::array movers{Mover{1, World{{block({-90, -90, -20}, {90, 90, 0})}}},
                      Mover{2, World{{block({-150, -4, 0}, {150, 4, 30})}}}};
    const auto play = [&](Player& player, const Command& command, int tick) {
        for (const int now : {tick - 1, tick}) {
            const auto time = static_cast<float>(now);
            const float wave = sin_cos(time).sin;
            movers[0].move_to({{100.0F * wave, 0, 20.0F * wave}, {wave, 1, 0}, 5.0F * wave});
            movers[1].move_to({{0, 50, 0}, upward, 0.7F * time});
        }
        return step(player, command, settings, still, movers);
    };
    Dice dice{11};
    Command command;
    Player player = player_at({0, -100, 60}, settings, still);
    int ridden = 0;
    for (int tick = 1; tick < 3000; ++tick) {
        dice.fidget(command);
        if (tick % 100 == 0) {
            REQUIRE(teleport(player, movers[0].to.position + 70.0F * upward, settings, still));
            launch(player, zero_vector);
        }
        Player again = load_player(save_player(player));
        const Events events = play(player, command, tick);
        play(again, command, tick);
        REQUIRE(again == player);
        ridden += events.ground.body != 0 ? 1 : 0;
        const Sweep core{player.origin, player.origin,
                         grown(player_box(settings, player.crouched), glm::vec3{-0.2F})};
        CAPTURE(tick);
        REQUIRE_FALSE(still.sweep(core).starts_solid);
        REQUIRE((events.squeezed ||
                 !(movers[0].sweep(core).starts_solid || movers[1].sweep(core).starts_solid)));
    }
    CHECK(ridden > 20);
}

TEST_CASE("any number of movers are held back in one tick") {
    const std::uint32_t count = GENERATE(1U, 9U, 33U, 64U, 65U, 200U);
    const bool is_foreign = GENERATE(false, true);
    CAPTURE(count, is_foreign);
    const World plate{{block({-200, -200, 0}, {200, 200, 8})}};
    const Foreign foreign{plate};
    std::vector<Mover> movers;
    for (std::uint32_t body = 1; body <= count; ++body) {
        const Placement overhead{.position = {0, 0, 57}};
        movers.push_back(is_foreign ? Mover{body, foreign, overhead}
                                    : Mover{body, plate, overhead});
        movers.back().move_to({.position = {0, 0, 55}});
    }
    Runner run{"default", {ground()}, {0, 0, 24.1F}};
    const Events events = step(run.player, {}, run.settings, run.world, movers);
    CHECK(run.player.origin.z == near(24, 0.11));
    CHECK(events.squeezed_by == 1);
}

TEST_CASE("a crowd of movers that the player never meets changes nothing") {
    const Settings settings = preset(EACH_MODEL);
    // Near enough to fill the broad phase's list, or far away.
    const float depth = GENERATE(60.0F, 5000.0F);
    CAPTURE(settings.model, depth);
    const World still{{ground()}};
    std::vector<Mover> crowd;
    for (std::uint32_t body = 100; body < 170; ++body) {
        crowd.emplace_back(body, World{{deck}}, Placement{.position = {0, 0, -depth}});
    }
    Mover& lift = crowd.emplace_back(7, World{{deck}});
    Player alone = player_at({0, 0, 30}, settings, still);
    Player among = alone;
    Dice dice{4};
    Command command;
    int ridden = 0;
    for (int tick = 1; tick <= 60; ++tick) {
        dice.fidget(command);
        const auto time = static_cast<float>(tick);
        lift.move_to({{0, 0, 0.5F * time}, upward, time});
        ridden += step(alone, command, settings, still, {&lift, 1}).ground.body == 7 ? 1 : 0;
        step(among, command, settings, still, crowd);
        REQUIRE(among == alone);
    }
    CHECK(ridden > 0);
}

TEST_CASE("a mover at rest is the same to the bit as its brushes in the still world") {
    const Settings settings = preset(EACH_MODEL);
    CAPTURE(settings.model);
    const Brush step_up = block({-40, -40, 0}, {40, 40, 12}).with_body(7);
    const World whole{{ground(), step_up}};
    const World still{{ground()}};
    const Mover mover{7, World{{step_up}}};
    Player on_whole = player_at({0, 0, 40}, settings, whole);
    Player on_mover = on_whole;
    Dice dice{4};
    Command command;
    for (int tick = 0; tick < 500; ++tick) {
        dice.fidget(command);
        const Events expected = step(on_whole, command, settings, whole);
        REQUIRE(step(on_mover, command, settings, still, {&mover, 1}).contacts ==
                expected.contacts);
        REQUIRE(on_mover == on_whole);
    }
}

TEST_CASE("a copy of a step cache goes on as the original does, in any world") {
    const Settings settings = preset(EACH_MODEL);
    const std::array worlds{World{{ground()}}, World{{ground(), block({20, -99, 0}, {99, 99, 9})}}};
    Player cached = player_at({0, 0, 30}, settings, worlds[0]);
    Player plain = cached;
    StepCache cache;
    Dice dice{4};
    Command command;
    for (std::size_t tick = 0; tick < 300; ++tick) {
        dice.fidget(command);
        const World& world = worlds.at(tick / 10 % 2);
        StepCache copy = cache;
        step(cached, command, settings, world, copy);
        cache = copy;
        step(plain, command, settings, Foreign{world});
        REQUIRE(cached == plain);
    }
}

TEST_CASE("a rider at rest keeps their place on a mover that orbits and turns") {
    const float turn_rate = GENERATE(0.0F, 3.0F, 40.0F);
    Runner run{EACH_MODEL, {}, {460, -35, 24.125F}};
    Mover mover{5, World{{block({-128, -128, -16}, {128, 128, 0})}}, {.position = {400, 0, 0}}};
    const auto seat = [&] {
        return Turn{upward, -mover.to.degrees}(run.player.origin - mover.to.position);
    };
    for (int tick = 0; tick < 30; ++tick) {
        step(run.player, {}, run.settings, run.world, {&mover, 1});
    }
    const glm::vec3 before = seat();
    const float dt = tick_length(run.settings);
    for (int tick = 1; tick <= std::lround(20 / dt); ++tick) {
        const float time = static_cast<float>(tick) * dt;
        mover.move_to({.position = 400.0F * heading(25 * time), .degrees = turn_rate * time});
        step(run.player, {}, run.settings, run.world, {&mover, 1});
    }
    CAPTURE(turn_rate, run.settings.model);
    CHECK(glm::distance(seat(), before) < 0.25F);
}

}  // namespace strafelab::test
