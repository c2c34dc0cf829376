#include "lab/features/recorder.hpp"
#include "run/playback.hpp"
#include "support/catch.hpp"
#include "support/mesh_files.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {

TEST_CASE("a dropped mesh opens, and reloads when it or a file that it names is saved") {
    Sitting sitting;
    const std::string head = "mtllib a.mtl\nusemtl a\n" + yard_obj;
    const std::array files{sitting.folder.write("a.mtl", "newmtl a\nKd 1 0 0\n"),
                           sitting.folder.write("a.obj", head + "f 1 2 3 4\n")};
    sitting.drop({files.begin(), files.end()});
    sitting.wait(0.5);
    REQUIRE(sitting.lab->session.map().level().format == "obj");
    CHECK(sitting.player().on_ground);
    const std::string hash = sitting.lab->session.map().level().hash;

    sitting.folder.write("a.mtl", "newmtl a\nKd 0 1.0 0\n");
    sitting.wait(0.5);
    CHECK(sitting.lab->session.map().material_set()->materials.back().colour.r == 0.0F);
    CHECK(sitting.lab->session.map().level().hash == hash);

    sitting.folder.write("a.obj", head + "f 1 2 9\n");
    sitting.wait(0.5);
    CHECK_THAT(sitting.lab->session.map().error(), says("a.obj:7: "));
    sitting.folder.write("a.obj", head + "f 1 2 3 4\nf 1 2 3\n");
    sitting.wait(0.5);
    CHECK(sitting.lab->session.map().level().counts.faces == 3);
    CHECK(sitting.player().on_ground);
}

TEST_CASE("a run records a mesh's scale, and replays at it whatever the cvar says") {
    Sitting sitting;
    sitting.folder.write("a.glb", gltf_of(yard().box({{-9, 0, -12}, {9, 5, -10}})).glb());
    sitting.use_file("map", "a.glb");
    execute(*sitting.lab, "lab_mesh_scale 0.0508");
    sitting.wait(0.5);
    REQUIRE(sitting.lab->session.map().level().bounds.max.x == near(500, 0.01));
    sitting.use_file("record", "run.csv");
    press(*sitting.lab, "w");
    sitting.wait(2);
    sitting.lab->session.controls.release("w");
    sitting.lab->feature<Recorder>().stop();
    CHECK(sitting.player().origin.y == near(10 / 0.0508 - 16, 0.1));

    Run run = read_run(sitting.folder / "run.csv");
    CHECK_THAT(sitting.folder.read("run.csv"), says("# set lab_mesh_scale 0.0508\n"));
    CHECK(!first_difference(run, level_for(run, Purpose::simulate)));
    override_cvars(run, {.assignments = {"lab_mesh_scale=0.0254"}});
    CHECK(first_difference(run, level_for(run, Purpose::simulate)));

    execute(*sitting.lab, "lab_mesh_scale 0.0254");
    sitting.wait(0.5);
    sitting.use_file("replay", "run.csv");
    sitting.wait(3);
    CHECK(sitting.player().origin.y == near(10 / 0.0508 - 16, 0.1));
    CHECK(sitting.notices_saying("has changed") == 0);
}

TEST_CASE("a rocket bursts on a mesh, and throws the player") {
    Sitting sitting;
    sitting.folder.write("a.obj", yard_obj + "f 1 2 3 4\n");
    sitting.use_file("map", "a.obj");
    sitting.wait(0.5);
    sitting.lab->session.tick({{.pitch = 89}, true});
    sitting.wait(0.15);
    CHECK(sitting.player().velocity.z > 200);
}

}  // namespace strafelab::test
