#pragma once

#include <strafelab/error.hpp>
#include <strafelab/movement.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace strafelab {

/// All of a player in at most 256 bytes, for a saved game or the network. They are the same on
/// every platform, and later releases load them.
[[nodiscard]] std::vector<std::uint8_t> save_player(const Player& player);

/// The player that was saved, to the bit. Throws `Error` if the bytes are damaged, are from a later
/// release, or hold a state that no tick leaves.
[[nodiscard]] Player load_player(std::span<const std::uint8_t> bytes);

/// A number that is the same for players that compare equal, on every platform. Compare it only
/// within one release. It allocates nothing.
[[nodiscard]] std::uint64_t hash_of(const Player& player);

}  // namespace strafelab
