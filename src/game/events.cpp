#include "game/events.hpp"

#include "base/text.hpp"
#include "game/context.hpp"

#include <algorithm>
#include <cmath>

namespace strafelab {

std::string key_names(KeySet keys, const Level& level) {
    std::string names;
    for (std::size_t i = 0; i < level.keys.size(); ++i) {
        if ((keys >> i & 1U) != 0) {
            names += (names.empty() ? "the " : " and the ") + level.keys[i];
        }
    }
    return names;
}

std::string text_of(const Message& message, const Level& level) {
    switch (message.kind) {
    case Message::Kind::own:
        break;
    case Message::Kind::hint:
        return level.entities[message.from].hint;
    case Message::Kind::uses_left:
        return message.number == 0 ? "That was the last one"
                                   : std::to_string(message.number) + " more to go";
    case Message::Kind::needs_key:
        return "You need " + key_names(message.number, level);
    case Message::Kind::got_key:
        return "You have " + key_names(message.number, level);
    case Message::Kind::got_item:
        return "You have " + std::string{level.entities[message.from].hint};
    case Message::Kind::exit:
        return "You have reached the exit";
    case Message::Kind::missed_checkpoint:
        return "You missed checkpoint " + std::to_string(message.number) + " of " +
               std::to_string(level.race.checkpoints);
    case Message::Kind::died:
        return message.number == static_cast<std::uint32_t>(Contents::lava)    ? "You died in lava"
               : message.number == static_cast<std::uint32_t>(Contents::slime) ? "You died in slime"
                                                                               : "You died";
    }
    return level.entities[message.from].message;
}

std::string displacement_notice(glm::vec3 displaced) {
    const long units = std::max(1L, std::lround(glm::length(displaced)));
    return "The new preset or body size did not fit there, so the player was moved " +
           std::to_string(units) + (units == 1 ? " unit" : " units");
}

std::string cut_warning(EntityId cut_at, const Level& level) {
    return located_in(level, level.entities[cut_at].line,
                      "cut a loop of targets, or more than " + std::to_string(most_uses) +
                          " firings at once");
}

}  // namespace strafelab
