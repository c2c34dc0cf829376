#include "support/catch.hpp"
#include "support/sitting.hpp"

namespace strafelab::test {

TEST_CASE("the window says when a new preset or body size has moved the player") {
    Sitting game{world_text(box_text({-200, -200, 60}, {200, 200, 900})) + start_text("0 0 24")};
    game.wait(0.2);
    for (const char* name : {"quake2", "halflife"}) {
        execute(*game.lab, std::string{"preset "} + name);
        game.wait(0.2);
    }
    CHECK(game.player().crouched);
    CHECK(game.notices_saying("was moved") == 0);

    execute(*game.lab, "preset quake");
    execute(*game.lab, "sv_boxheight 70");
    game.wait(0.2);
    CHECK(game.notices_saying("was moved") == 1);
}

}  // namespace strafelab::test
