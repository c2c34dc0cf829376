// Runs up a ramp and jumps off its end. Give it a .cfg file to use your own tuning.

#include <strafelab/config.hpp>
#include <strafelab/movement.hpp>
#include <strafelab/view.hpp>
#include <strafelab/world.hpp>

#include <iostream>

int main(int argc, char** argv) try {
    using namespace strafelab;

    const Brush floor = Brush::box({{-2048, -2048, -16}, {2048, 2048, 0}});
    const Brush ramp = Brush::hull(
        {{128, -64, 0}, {128, 64, 0}, {384, -64, 0}, {384, 64, 0}, {384, -64, 96}, {384, 64, 96}});
    const World world{{floor, ramp}};

    Settings settings = preset("quakeworld");
    if (argc > 1) {
        for (const std::string& warning : load_config(settings, argv[1])) {
            std::cerr << warning << '\n';
        }
    }

    Player player = player_at({0, 0, 24}, settings, world);
    View view;
    for (int tick = 1; tick <= 200; ++tick) {
        const Command command{.forward = 1, .jump = player.origin.x > 340};
        const Events events = step(player, command, settings, world);
        follow(view, player, events, settings);

        const Camera seen = camera_of(view, player, command.pitch, command.yaw, settings);
        if (events.jumped || events.landed) {
            std::cout << "tick " << tick << (events.jumped ? ": jumped" : ": landed")
                      << ", eye at x " << seen.eye.x << ", z " << seen.eye.z << '\n';
        }
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
