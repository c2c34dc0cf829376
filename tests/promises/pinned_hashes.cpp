// The same commands give the same bits with every compiler, build and target. This is a plain
// program so that it runs wherever the library does. It prints the table as it finds it.

#include "promises/busy_scene.hpp"
#include "promises/restless_path.hpp"
#include "promises/shared_scene.hpp"
#include "support/entity_hall.hpp"
#include "support/meshes.hpp"
#include "support/playing.hpp"

#include <array>
#include <cinttypes>
#include <cstdio>
#include <exception>

namespace strafelab::test {
namespace {

enum class Kind : std::uint8_t { path, game, mesh, weapons };

struct Pin {
    Kind kind;
    const char* preset_name;
    std::uint64_t hash;
};

constexpr std::array pins{
    Pin{Kind::path, "default", 0x979A39AECC91CFBDU},
    Pin{Kind::path, "quake", 0xEBF31CE2EF8E08DBU},
    Pin{Kind::path, "quakeworld", 0xF89BF42B2287062AU},
    Pin{Kind::path, "quake2", 0x74D123D87E692225U},
    Pin{Kind::path, "quake3", 0x5C24802A007C76BDU},
    Pin{Kind::path, "doom", 0xA166E0C8D7B3D2E7U},
    Pin{Kind::path, "halflife", 0xBD106281BC976B8EU},
    Pin{Kind::path, "source", 0x543604774499C902U},
    Pin{Kind::path, "cpm", 0x7ECABCF41D4845F6U},
    Pin{Kind::path, "quakelive", 0xD174C84825C418B0U},
    Pin{Kind::path, "css", 0x5E836FF071976D23U},
    Pin{Kind::path, "source-surf", 0xC2125EC32BD9C5B3U},
    Pin{Kind::path, "surf", 0x7C0B5BC1ABDC9962U},
    Pin{Kind::path, "superball", 0x55B048BA0F502506U},
    Pin{Kind::game, "default", 0x37088F6196A3A1C0U},
    Pin{Kind::game, "quake", 0xD6B9044EBD8830F7U},
    Pin{Kind::game, "quakeworld", 0x705530C675D997D8U},
    Pin{Kind::game, "quake2", 0xA440B5469773DEE3U},
    Pin{Kind::game, "quake3", 0x03C2BEE9B5DBAAA1U},
    Pin{Kind::game, "doom", 0xA39BCB730024E321U},
    Pin{Kind::game, "halflife", 0xC1D6970EAAE16D01U},
    Pin{Kind::game, "source", 0x153EA40F2E45618DU},
    Pin{Kind::game, "cpm", 0x782FFF7D8CE563BCU},
    Pin{Kind::game, "quakelive", 0x786EE45BEF7C976CU},
    Pin{Kind::game, "source-bhop", 0x7CEECAA80C942985U},
    Pin{Kind::weapons, "cpm", 0x59B9CB2049A49FCBU},
    Pin{Kind::mesh, "default", 0xDBA70DC8F30AB47AU},
    Pin{Kind::mesh, "quake3", 0x1E5AE99884B5843BU},
};

/// Of every state in 20,000 restless ticks among machines.
std::uint64_t game_hash(const char* preset_name) {
    Play game{entity_hall(), preset_name};
    Dice dice{7};
    Command command;
    std::uint64_t hash = 0;
    for (int tick = 1; tick <= 20000; ++tick) {
        dice.fidget(command);
        game.tick(command, dice.one_in(50));
        if (tick % 500 == 0) {
            game.perform(Action::next_spawn);
        }
        hash = (hash ^ hash_of(game.state)) * 0x100000001B3U;
    }
    return hash;
}

/// Of every state in 20,000 restless ticks with Quake III's weapons and power-ups.
std::uint64_t weapons_hash(const char* preset_name) {
    std::string map =
        "// Game: Quake 3\n" + world_text(box_text({64, -99, 0}, {99, 99, 300})) + start_text();
    for (const char* item : {"weapon_rocketlauncher", "weapon_grenadelauncher", "weapon_plasmagun",
                             "item_quad", "item_haste"}) {
        map += entity_text(item, "'origin' '0 0 24' 'count' '3'");
    }
    Play game{map, preset_name};
    Dice dice{7};
    Input input;
    std::uint64_t hash = 0;
    for (int tick = 1; tick <= 20000; ++tick) {
        dice.fidget(input.command);
        input.fire = dice.one_in(5);
        input.weapon = static_cast<Weapon>(1 + tick / 100 % 3);
        play_tick(game.state, input, game.tuning, game.level, game.cache);
        if (tick % 500 == 0) {
            game.perform(Action::respawn);
        }
        hash = (hash ^ hash_of(game.state)) * 0x100000001B3U;
    }
    return hash;
}

bool all_pins_hold() {
    const World world = fixed_map();
    const World terrain{{},
                        {hills(40, 32)
                             .box({{-600, -600, -99}, {600, 600, 400}})
                             .box({{99, 99, -60}, {300, 200, 30}})
                             .mesh()}};
    constexpr std::array kind_names{"path", "game", "mesh", "weapons"};
    bool all_hold = true;
    for (const Pin& pin : pins) {
        const std::uint64_t found =
            pin.kind == Kind::weapons ? weapons_hash(pin.preset_name)
            : pin.kind == Kind::game
                ? game_hash(pin.preset_name)
                : path_hash(preset(pin.preset_name), pin.kind == Kind::path ? world : terrain);
        std::printf("Pin{Kind::%s, \"%s\", 0x%016" PRIX64 "U},%s\n",
                    kind_names[static_cast<std::size_t>(pin.kind)], pin.preset_name, found,
                    found == pin.hash ? "" : "  // Differs.");
        all_hold = all_hold && found == pin.hash;
    }
    const std::uint64_t shared = shared_scene_hash();
    std::printf("0x%016" PRIX64 " for tests/capi/scene_hash.inc%s\n", shared,
                shared == shared_scene_pin ? "" : "  // Differs.");
    const std::uint64_t busy = busy_scene_hash();
    std::printf("0x%016" PRIX64 " for tests/capi/busy_hash.inc%s\n", busy,
                busy == busy_scene_pin ? "" : "  // Differs.");
    return all_hold && shared == shared_scene_pin && busy == busy_scene_pin;
}

}  // namespace
}  // namespace strafelab::test

int main() {
    try {
        const bool all_hold = strafelab::test::all_pins_hold();
        std::puts(all_hold ? "All hashes are as pinned." : "Some hashes are not as pinned.");
        return all_hold ? 0 : 1;
    } catch (const std::exception& error) {
        std::puts(error.what());
        return 1;
    }
}
