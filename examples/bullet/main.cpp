// Runs a character 0.6 m wide and 1.8 m tall up a flight of stairs in a Bullet world.

#include "character.hpp"
#include "scenery.hpp"

#include <iostream>

int main() {
    example::Scenery scenery;
    example::Character character{scenery.world(), {0, 0.01F, 0}, 0.6F, 1.8F};
    for (int tick = 1; tick <= 72; ++tick) {
        if (character.tick({.forward = 1}).step_height > 0.0F) {
            std::cout << "tick " << tick << ": stepped up to " << character.feet().y() << " m at "
                      << character.velocity().length() << " m/s\n";
        }
    }
}
