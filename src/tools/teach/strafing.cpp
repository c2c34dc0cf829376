#include "tools/teach/strafing.hpp"

#include "base/maths.hpp"

#include <algorithm>

namespace strafelab {

bool gains_in_air(const Technique& technique) {
    constexpr float least_felt = 12.0F;  // Units/s in a second.
    return technique.air.gain > least_felt * technique.tick_seconds;
}

std::string strafing_words(const Technique& technique) {
    if (!gains_in_air(technique)) {
        return technique.ground.gains_straight
                   ? "This tuning gains no speed in the air. On the ground, [+forward] and "
                     "[+moveleft] together are quicker than [+forward] alone."
                   : "This tuning gains no speed in the air: you land as you took off.";
    }
    return technique.air.keys.forward != 0
               ? "In the air keep [+forward] held, add [+moveleft] or [+moveright], and turn the "
                 "mouse slowly that way."
               : "In the air let go of [+forward], hold [+moveleft] or [+moveright] alone, and "
                 "turn the mouse that way.";
}

std::string hopping_words(const Technique& technique, const Settings& settings) {
    const std::string hop =
        settings.jump.autohop ? "Hold [+jump]" : "Press [+jump] again as you land";
    return hop + (gains_in_air(technique) ? ", before friction slows you." : ".");
}

std::string strafing_hint(const Player& player, const Command& command, bool is_hopping,
                          float spread, const Technique& technique, const Settings& settings) {
    const bool needs_forward = technique.air.keys.forward != 0;
    const float speed = horizontal_length(player.velocity);
    if (!gains_in_air(technique)) {
        return technique.ground.gains_straight
                   ? "no gain in the air; run with [+forward] and [+moveleft] together"
                   : "this tuning gains no speed in the air";
    }
    if (speed < 0.5F * technique.top_speed) {
        return "run with [+forward], then jump";
    }
    if (player.on_ground && !is_hopping) {
        return needs_forward ? "jump, keep [+forward], and add [+moveleft] or [+moveright]"
                             : "jump, let go of [+forward], and hold [+moveleft] or [+moveright]";
    }
    if (command.forward < 0.0F) {
        return "let go of [+back]";
    }
    if (needs_forward != (command.forward > 0.0F)) {
        return needs_forward ? "hold [+forward] too, with [+moveleft] or [+moveright]"
                             : "let go of [+forward]; hold [+moveleft] or [+moveright] alone";
    }
    if (command.side == 0.0F) {
        return "hold [+moveleft] or [+moveright], and turn that way";
    }
    const int way = command.side < 0.0F ? 1 : -1;
    const float turn =
        shortest_turn(command.yaw, ideal_strafe(technique.air, way, player.velocity, settings).yaw);
    if (std::abs(turn) > spread) {
        return turn > 0.0F ? "turn left to find the green" : "turn right to find the green";
    }
    return "";
}

}  // namespace strafelab
