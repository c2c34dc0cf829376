#pragma once

#include "base/text.hpp"
#include "game/entities/load.hpp"
#include "level/level.hpp"

#include <string>

namespace strafelab::test {

/// A box as eight lines of a .map file. `tail` follows each face's texture name.
inline std::string box_text(glm::vec3 low, glm::vec3 high, const std::string& texture = "stone",
                            const std::string& tail = "0 0 0 1 1") {
    std::string text = "{\n";
    for (int face = 0; face < 6; ++face) {
        const bool upper = face >= 3;
        glm::vec3 u{0.0F};
        glm::vec3 v{0.0F};
        u[(face + (upper ? 1 : 2)) % 3] = 1.0F;
        v[(face + (upper ? 2 : 1)) % 3] = 1.0F;
        const glm::vec3 corner = upper ? high : low;
        for (const glm::vec3& point : {corner + u, corner, corner + v}) {
            text += "( " + number_text(point.x) + " " + number_text(point.y) + " " +
                    number_text(point.z) + " ) ";
        }
        text.append(texture).append(" ").append(tail).append("\n");
    }
    return text + "}\n";
}

/// `keys` is written with single quotes.
inline std::string entity_text(const std::string& classname, std::string keys,
                               const std::string& brushes = "") {
    for (char& c : keys) {
        c = c == '\'' ? '"' : c;
    }
    return "{\n\"classname\" \"" + classname + "\"\n" + keys + "\n" + brushes + "}\n";
}

/// A world with a floor at z = 0.
inline std::string world_text(const std::string& brushes = "") {
    return entity_text("worldspawn", "", box_text({-4096, -4096, -16}, {4096, 4096, 0}) + brushes);
}

inline std::string start_text(const std::string& origin = "0 0 24") {
    return entity_text("info_player_start", "'origin' '" + origin + "'");
}

/// A trigger across the x axis.
inline std::string trigger_text(const std::string& classname, const std::string& keys, float from,
                                float to) {
    return entity_text(classname, keys, box_text({from, -64, 0}, {to, 64, 128}, "trigger"));
}

/// A point entity with a name.
inline std::string point_text(const std::string& classname, const std::string& name,
                              const std::string& origin, const std::string& keys = "'angle' '90'") {
    return entity_text(classname, "'targetname' '" + name + "' 'origin' '" + origin + "' " + keys);
}

inline Level level_of(const std::string& text, Purpose purpose = Purpose::simulate) {
    return parse_level(text, "test.map", purpose);
}

}  // namespace strafelab::test
