#include "support/catch.hpp"
#include "support/rig.hpp"

namespace strafelab::test {

TEST_CASE("a hit names its body and its surface") {
    Rig rig{in_q1,
            entity_text("func_door", "'targetname' 'd' 'angle' '-1'",
                        box_text({100, -32, 0}, {116, 32, 64}, "lab/ladder")),
            "default", "0 0 24", box_text({200, -32, 0}, {216, 32, 64}, "slick")};
    const Sweep ahead{{0, 0, 32}, {400, 0, 32}, {}};
    const Hit door = rig.scene().sweep(ahead);
    CHECK(door.body == rig.level.entities[rig.id_of("func_door")].body);
    CHECK(door.surface == Surface{.ladder = true});
    CHECK(rig.scene().sweep_past(door.body, ahead).body == 0);

    rig.use("d");
    const Hit wall = rig.wait(1).scene().sweep(ahead);
    CHECK(wall.body == 0);
    CHECK(wall.surface == Surface{.slick = true});
    CHECK(wall.end.x == near(200, 0.2));
}

TEST_CASE("a turned brush has turned faces, and bevels for an upright box") {
    Rig rig{in_q2,
            solid_text("func_door_rotating", "'targetname' 'd' 'origin' '300 0 0' 'distance' '45'",
                       {250, -50, 0}, {350, 50, 64})};
    rig.use("d");
    rig.wait(1);
    const Hit face = rig.scene().sweep({{0, 30, 32}, {300, 30, 32}, {}});
    CHECK(face.end.x == near(300 - 70.71 + 30, 0.2));
    CHECK(glm::distance(face.normal, unit({-1, 1, 0})) < 1e-4F);
    const Hit corner =
        rig.scene().sweep({{0, 0, 32}, {300, 0, 32}, {glm::vec3{-16}, glm::vec3{16}}});
    CHECK(corner.end.x == near(300 - 70.71 - 16, 0.2));
    CHECK(corner.normal == glm::vec3{-1, 0, 0});
}

TEST_CASE("a sweep's mask chooses among the brushes of a body, and no zone stops it") {
    Rig rig{in_q1, trigger_text("trigger_multiple", "", 40, 60) +
                       entity_text("func_door", "'targetname' 'd'",
                                   box_text({100, -32, 0}, {116, 32, 64}, "clip") +
                                       box_text({200, -32, 0}, {216, 32, 64}, "sky1") +
                                       box_text({300, -32, 0}, {316, 32, 64}))};
    const auto end = [&rig](Blockers blockers) {
        return rig.scene().sweep({{0, 0, 32}, {400, 0, 32}, {}, blockers}).end.x;
    };
    CHECK(end(Blockers::all) == near(100, 0.2));
    CHECK(end(Blockers::visible) == near(200, 0.2));
    CHECK(end(Blockers::solid) == near(300, 0.2));
}

}  // namespace strafelab::test
