#pragma once

// Quake's and Half-Life's compiled collision: the world, already grown by a box, as a tree of
// planes that a point moves through.

#include <strafelab/collider.hpp>

#include <array>
#include <cassert>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace strafelab {

struct HullNode {
    glm::vec3 normal{0.0F};
    float distance = 0.0F;
    std::array<std::int32_t, 2> children{};  ///< In front and behind. A leaf is negative.
};

/// The child index that stands for a leaf with these contents.
[[nodiscard]] constexpr std::int32_t hull_end(Contents contents) {
    return -1 - static_cast<std::int32_t>(contents);
}

/// All the trees of a map. They have no cycle, and are no deeper than `deepest`.
struct HullTrees {
    static constexpr int deepest = 1024;

    std::vector<HullNode> nodes;
    std::vector<Box> boxes;  ///< What each hull was made for. The first is a point.
    std::uint64_t hash = 0;  ///< Of the map file.
};

/// The hulls of one model.
struct Hulls {
    std::shared_ptr<const HullTrees> trees;
    std::array<std::int32_t, 4> roots{};
    Box bounds;              ///< Of all that is solid in it, where it stands.
    glm::vec3 offset{0.0F};  ///< From where it was compiled.
    bool is_world = false;   ///< The world model: outside it is solid, and only it has contents.

    void move(glm::vec3 by);
};

/// The hull that was compiled for a box of exactly this size, if there is one.
[[nodiscard]] std::optional<std::size_t> hull_for(const HullTrees& trees, const Box& box);

[[nodiscard]] Contents contents_under(std::span<const HullNode> nodes, std::int32_t root,
                                      glm::vec3 point);

/// Moves a point through a tree that stands at `offset`.
[[nodiscard]] Hit trace_hull(std::span<const HullNode> nodes, std::int32_t root, glm::vec3 offset,
                             glm::vec3 from, glm::vec3 to);

/// The offset at which to trace a hull, for a box whose origin may differ from the compiled box's.
[[nodiscard]] inline glm::vec3 hull_offset(const Hulls& model, std::size_t hull, const Box& box) {
    assert(hull < model.trees->boxes.size());
    return model.offset + (model.trees->boxes[hull].min - box.min);
}

/// Makes `best` the earlier of two hits, as the games do between models.
void keep_earlier(Hit& best, const Hit& later);

/// Copies the nodes that can matter to a trace inside `space`, which changes no bit of one.
/// Returns the copy's root, or none if there is too little room.
[[nodiscard]] std::optional<std::int32_t> prune(std::span<const HullNode> nodes, std::int32_t root,
                                                const Box& space, std::span<HullNode> room);

}  // namespace strafelab
