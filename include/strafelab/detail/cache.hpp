#pragma once

// Not part of the public interface: anything here may change in any release.

#include <strafelab/collider.hpp>

#include <array>
#include <cstdint>

namespace strafelab::detail {

struct PackedBrush;
class MeshSet;

/// The answer to the last ground test, in case the same is asked again.
struct GroundTest {
    bool known = false;
    Margin margin = Margin::standard;
    float depth = 0.0F;
    glm::vec3 origin{0.0F};
    std::array<float, 4> box_max{};
    Hit below;
};

struct HullNode {
    glm::vec3 normal{0.0F};
    float distance = 0.0F;
    std::array<std::int32_t, 2> children{};  ///< In front and behind. An end is negative.
};

/// The part of a compiled map's hull that is around the player.
struct CachedHull {
    // The origins that it serves, of just this box.
    std::array<float, 4> low{1.0F, 1.0F, 1.0F, 1.0F};
    std::array<float, 4> high{};
    Box box;

    bool is_whole = false;  ///< Nothing else of the still world is there.
    bool serves = false;    ///< Nor is any other body, in this tick.
    Box wet;                ///< Around all the liquid that is there.
    glm::vec3 offset{0.0F};
    std::int32_t root = 0;
    std::array<HullNode, 40> nodes{};
};

/// The triangles that are around the player, in blocks of four.
struct CachedTriangles {
    struct Block {
        std::uint32_t mesh = 0;
        std::uint32_t index = 0;
    };

    const MeshSet* meshes = nullptr;  ///< Null if there are none.
    std::uint32_t count = 0;          ///< More than `blocks` holds if they are too many to list.
    std::array<Block, 24> blocks{};
};

/// The brushes that are in a box around the player.
struct CollisionCache {
    // Whose brushes they are. An address alone may be used again, by other brushes.
    const PackedBrush* source = nullptr;
    std::uint64_t fingerprint = 0;

    std::array<float, 4> low{1.0F, 1.0F, 1.0F, 1.0F};
    std::array<float, 4> high{};  ///< Below `low` if nothing is known.
    std::uint32_t solids = 0;     ///< How many of `brushes` are, from the front.
    std::uint32_t liquids = 0;    ///< The same, from the back.
    bool has_ladder = false;
    std::array<const PackedBrush*, 24> brushes{};
    CachedTriangles triangles;
    GroundTest ground_test;
    CachedHull hull;  ///< Takes their place where hulls are traced.
};

}  // namespace strafelab::detail
