// A saved player is, with every number's lowest byte first:
//
//     "SP", the version, and which game's memory it has    4 bytes
//     a bit for each number that follows                   8 bytes
//     those numbers, which are the ones that are not 0     1 byte for a bool or an enum, else 4
//     a checksum of all that                               4 bytes
//
// The numbers come in the order of `for_each_saved_field`. A change to it needs a new version.
// Version 2 adds `carry_remainder`, `fatigue` and `knocked` at the end. A player in whom those are
// all 0 is saved as version 1.

#include "base/bytes.hpp"
#include "base/maths.hpp"
#include "collision/brush.hpp"
#include "collision/free_spot.hpp"
#include "movement/games/fields.hpp"

#include <strafelab/save.hpp>

#include <glm/common.hpp>

#include <bit>
#include <cassert>
#include <string>

namespace strafelab {
namespace {

constexpr std::uint8_t latest_save_version = 2;
constexpr std::size_t head_size = 12;
constexpr std::size_t check_size = 4;

void for_each_saved_field(auto& player, auto& visit) {
    for_each_player_field(player, visit);
    visit("stands_on", player.memory.underfoot.body);
    for_each_rare_player_field(player, visit);
}

std::uint8_t min_version_for(const Player& player) {
    const detail::MoveMemory& memory = player.memory;
    const bool has_later_field =
        memory.carry_remainder != zero_vector || memory.fatigue != 0.0F || memory.knocked;
    return has_later_field ? 2 : 1;
}

/// Calls `each(key, number, greatest)`, and for a vector three times.
void for_each_number(auto& player, auto each) {
    const auto visit = [&each]<class Field>(const char* key, Field& field, int greatest = 1000000) {
        if constexpr (std::is_same_v<std::remove_const_t<Field>, glm::vec3>) {
            for (int axis = 0; axis < 3; ++axis) {
                each(key, field[axis], greatest);
            }
        } else {
            each(key, field, greatest);
        }
    };
    for_each_saved_field(player, visit);
}

template <class Number>
constexpr std::size_t saved_size = std::is_enum_v<Number> || std::is_same_v<Number, bool> ? 1 : 4;

[[noreturn]] void refuse_save(const std::string& why) {
    throw Error("saved player: " + why);
}

std::uint32_t take_bits(std::span<const std::uint8_t>& bytes, std::size_t size) {
    if (bytes.size() < size) {
        refuse_save("it ends too soon");
    }
    const auto bits = static_cast<std::uint32_t>(bits_of(bytes.first(size)));
    bytes = bytes.subspan(size);
    return bits;
}

template <class Number>
Number number_of(std::uint32_t bits, const char* key, int greatest) {
    constexpr float largest = 1e12F;  // No player could fall for long enough to exceed this.
    if constexpr (std::is_same_v<Number, float>) {
        if (std::abs(std::bit_cast<float>(bits)) <= largest) {
            return std::bit_cast<float>(bits);
        }
    } else if (std::is_same_v<Number, std::uint32_t> ||
               bits <= static_cast<std::uint32_t>(std::is_same_v<Number, bool> ? 1 : greatest)) {
        return static_cast<Number>(bits);
    }
    const std::string name = key;
    refuse_save((name.empty()  ? "the origin"
                 : name == "v" ? "the velocity"
                               : "'" + name + "'") +
                " is out of range");
}

template <std::size_t Index = 0>
detail::GameMemory memory_numbered(std::size_t index) {
    if constexpr (Index < std::variant_size_v<detail::GameMemory>) {
        return index == Index ? detail::GameMemory{std::in_place_index<Index>}
                              : memory_numbered<Index + 1>(index);
    } else {
        refuse_save("its model is from a later release");
    }
}

bool is_normal_or_zero(glm::vec3 vector) {
    return vector == zero_vector || std::abs(glm::length(vector) - 1.0F) < 0.01F;
}

/// Throws `Error` unless the player has the invariants that `step` relies on.
void require_valid(const Player& player) {
    const detail::MoveMemory& memory = player.memory;
    if (memory.box_width != 0.0F &&
        memory.game.index() != row_of(memory.model).fresh_memory(player).index()) {
        refuse_save("its memory is not that of its model");
    }
    if (!is_normal_or_zero(memory.floor) || !is_normal_or_zero(memory.ladder.held) ||
        !is_normal_or_zero(memory.ladder.left)) {
        refuse_save("a normal is not a unit vector");
    }
    if (glm::clamp(memory.carry_remainder, -eighth, eighth) != memory.carry_remainder) {
        refuse_save("'carry_remainder' is out of range");
    }
    check_surface({.friction = memory.underfoot.friction});
}

/// Run files record these hashes, so a later field counts only while it is in use.
void add_rare_fields(Hasher& hasher, const Player& player) {
    const auto add = hashing_into(hasher);
    for_each_version_1_rare_field(player, add);
    if (player.memory.carry_remainder != zero_vector) {
        add("", player.memory.carry_remainder);
    }
    if (player.memory.fatigue != 0.0F) {
        add("", player.memory.fatigue);
    }
    if (player.memory.knocked) {
        add("", true);
    }
}

std::uint64_t rare_hash_of(const Player& player) {
    Hasher hasher;
    add_rare_fields(hasher, player);
    return hasher.value();
}

}  // namespace

std::vector<std::uint8_t> save_player(const Player& player) {
    std::vector<std::uint8_t> bytes{'S', 'P', min_version_for(player),
                                    static_cast<std::uint8_t>(player.memory.game.index())};
    bytes.resize(head_size);
    std::size_t place = 0;
    for_each_number(player,
                    [&]<class Number>(const char* /*key*/, Number number, int /*greatest*/) {
                        std::uint32_t bits = 0;
                        if constexpr (std::is_same_v<Number, float>) {
                            bits = std::bit_cast<std::uint32_t>(number);
                        } else {
                            bits = static_cast<std::uint32_t>(number);
                        }
                        assert(place < 64);
                        if (bits != 0) {
                            bytes[4 + place / 8] |= static_cast<std::uint8_t>(1U << place % 8);
                            append_bits(bytes, bits, saved_size<Number>);
                        }
                        ++place;
                    });
    append_bits(bytes, checksum_of(bytes), check_size);
    return bytes;
}

Player load_player(std::span<const std::uint8_t> bytes) {
    if (bytes.size() < head_size + check_size || bytes.size() > 256 || bytes[0] != 'S' ||
        bytes[1] != 'P') {
        refuse_save("these bytes are not one");
    }
    if (bytes[2] == 0 || bytes[2] > latest_save_version) {
        refuse_save("it is of version " + std::to_string(bytes[2]) +
                    ", and this release knows 1 to " + std::to_string(latest_save_version));
    }
    std::span<const std::uint8_t> check = bytes.last(check_size);
    if (take_bits(check, check_size) != checksum_of(bytes.first(bytes.size() - check_size))) {
        refuse_save("it is damaged");
    }

    Player player;
    player.memory.game = memory_numbered(bytes[3]);
    std::span<const std::uint8_t> rest = bytes.subspan(4, bytes.size() - 4 - check_size);
    std::uint64_t present = take_bits(rest, 4);
    present |= std::uint64_t{take_bits(rest, 4)} << 32U;
    for_each_number(player, [&]<class Number>(const char* key, Number& number, int greatest) {
        number = number_of<Number>((present & 1U) != 0 ? take_bits(rest, saved_size<Number>) : 0,
                                   key, greatest);
        present >>= 1U;
    });
    if (present != 0 || !rest.empty() || bytes[2] < min_version_for(player)) {
        refuse_save("it holds more than a player");
    }
    require_valid(player);
    return player;
}

void hash_rare_fields(Hasher& hasher, const Player& player) {
    if (const std::uint64_t rare = rare_hash_of(player); rare != rare_hash_of({})) {
        hasher.add(rare);
    }
}

std::uint64_t hash_of(const Player& player) {
    Hasher hasher;
    const auto add = hashing_into(hasher);
    for_each_player_field(player, add);
    hasher.add(player.memory.underfoot.body);
    add_rare_fields(hasher, player);
    return hasher.value();
}

}  // namespace strafelab
