#include "config/link.hpp"
#include "lab/console/sharing.hpp"
#include "support/catch.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {

TEST_CASE("a copied link gives the same feel and station in another game") {
    Sitting sender;
    std::string copied;
    sender.lab->host.copy = [&copied](const std::string& text) { copied = text; };
    execute(*sender.lab, "map demo; preset quake3; sv_friction 7.25; fov 110");
    execute(*sender.lab, "next-spawn; next-spawn; link");
    CHECK(copied == "strafelab.html#preset=quake3&sv_friction=7.25&fov=110&station=3");

    Sitting visitor;
    execute(*visitor.lab, "map demo; sv_gravity 100");
    execute(*visitor.lab, "<https://example.org/" + copied + ">");
    CHECK(visitor.lab->session.tuning() == sender.lab->session.tuning());
    CHECK(visitor.player().origin == sender.player().origin);
    CHECK(visitor.lab->config().preferences.display.fov == 110.0F);
}

TEST_CASE("a link replaces nothing that the visitor saved") {
    Sitting game;
    execute(*game.lab, "swap; sv_friction 2; swap; preset doom; fov 100");
    const Config own = game.lab->config();
    execute(*game.lab, "strafelab.html#preset=quake3&sv_friction=7&fov=120");
    game.wait(3.0);
    CHECK(game.settings().ground.friction == 7.0F);
    game.restart();
    CHECK(game.lab->config() == own);
    CHECK(game.lab->tuner.set_b().settings.ground.friction == 2.0F);
}

TEST_CASE("a link sets only a feel, and each bad part is skipped with a notice") {
    Sitting game;
    const Config before = game.lab->config();
    execute(*game.lab, "#SV_friction=6%2C5&volume=0&bind=w%20quit&exec=a.cfg&sv_gravity=1;quit&"
                       "%zz%&station=9&&preset=Quake&fov=nan");
    Tuning wanted = tuning_of("quake");
    wanted.settings.ground.friction = 6.5F;
    CHECK(game.lab->session.tuning() == wanted);
    CHECK(game.lab->config().preferences == before.preferences);
    CHECK(game.lab->config().bindings == before.bindings);
    CHECK_FALSE(game.lab->wants_quit);
    CHECK(game.notices_saying("Skipped a part of the link") == 7);
}

TEST_CASE("commands and comments are not taken for links") {
    for (const char* line : {"", "# a=b", "//#a=b", "map a#b=c.map", "sv_friction=4#slow"}) {
        CHECK_FALSE(is_link(line));
    }
}

TEST_CASE("a run that is dropped with its map finds it, whatever folder it names") {
    Sitting game;
    const std::vector files{
        game.folder.write("b.csv", "# map /elsewhere/maps/b.map\ntick,forward\n1,1\n"),
        game.folder.write("b.map", world_text() + start_text()),
        game.folder.write("B.CFG", "sv_friction 3")};
    game.drop({files.begin(), files.end()});
    CHECK(!game.lab->session.is_live());
    CHECK(game.lab->session.map().file() == files[1]);
    CHECK(game.settings().ground.friction == 3.0F);
    CHECK(game.notices_saying("beside the run") == 1);
}

}  // namespace strafelab::test
