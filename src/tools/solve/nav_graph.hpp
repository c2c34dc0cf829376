#pragma once

// The navigation graph: the places that a search has stood in, and the moves that it has made
// between them.

#include "tools/solve/node.hpp"

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <cstdint>

namespace strafelab {

/// The keys are packed coordinates, so their low bits alone would collide often.
struct KeyHash {
    std::size_t operator()(std::uint64_t key) const {
        return static_cast<std::size_t>((key ^ key >> 29U) * 0x9E3779B97F4A7C15U >> 32U);
    }
};

// Never iterate over one of these: the order differs between platforms.
template <class Value>
using KeyTable = tsl::robin_map<std::uint64_t, Value, KeyHash>;
using KeyList = tsl::robin_set<std::uint64_t, KeyHash>;

using PlaceId = std::uint32_t;
constexpr PlaceId no_place = std::numeric_limits<PlaceId>::max();

/// The size of a place.
constexpr glm::vec3 place_size{32.0F, 32.0F, 24.0F};

/// Never 0.
[[nodiscard]] PlaceKey cell_of(glm::vec3 point, glm::vec3 size);

struct Place {
    PlaceKey key = 0;
    glm::vec3 origin{0.0F};  ///< Where the first player to get there stood.
    glm::vec3 floor{0.0F};   ///< The floor's normal; zero unless it is a static floor.
};

/// What a move from one place to another took.
struct LinkInfo {
    std::optional<glm::vec3> portal{};  ///< Where it was teleported or thrown from, if it was.
    EntityId gate = no_entity;          ///< What had to be opened or moved for it.
    bool is_conditional = false;        ///< It came near an obstacle, whose state could forbid it.
    bool is_walk = true;                ///< It had no jump or drop.
};

/// A move that a bot has made.
struct Crossing {
    PlaceKey from = 0;
    PlaceKey to = 0;
    float seconds = 0.0F;
    LinkInfo means{};
};

/// A way right through a gate, or along with it, between two places that are clear of gates.
struct GatePassage {
    EntityId gate = no_entity;
    PlaceKey from = 0;
    PlaceKey to = 0;
};

/// What one job has found, and the graph does not have yet.
struct Discoveries {
    std::vector<Place> places;
    std::vector<Crossing> crossings;
    std::vector<GatePassage> gate_passages;
};

class NavGraph {
public:
    /// An edge of the graph, stored with the place that it leads to.
    struct Link {
        PlaceId from = no_place;
        /// In units: the distance, or how far one could run in the same time.
        float length = 0.0F;
        LinkInfo means{};
    };

    /// The graph stops growing once it takes `room` bytes. Past `dense_links` links, it leaves out
    /// the long ones that are much like others.
    NavGraph(float top_speed, std::size_t room, std::size_t dense_links)
        : top_speed_(top_speed), room_(room), dense_links_(dense_links) {}

    void add(const Discoveries& discoveries);
    void add(const NavGraph& other);

    [[nodiscard]] PlaceId find(PlaceKey key) const;
    /// The place nearest to a point; `no_place` if the graph is empty.
    [[nodiscard]] PlaceId nearest(glm::vec3 point) const;
    [[nodiscard]] bool wants_link(PlaceKey from, PlaceKey to, const LinkInfo& means) const;
    [[nodiscard]] const std::vector<Place>& places() const { return places_; }
    [[nodiscard]] const std::vector<Link>& links_into(PlaceId place) const { return links_[place]; }
    /// A few for each gate and direction.
    [[nodiscard]] const std::vector<GatePassage>& gate_passages() const { return gate_passages_; }
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] bool is_full() const { return bytes() >= room_; }

private:
    void add_place(const Place& place);
    void add_link(PlaceId to, const Link& link);
    void add_gate_passage(const GatePassage& passage);

    float top_speed_;
    std::size_t room_;
    std::size_t dense_links_;
    std::vector<Place> places_;
    std::vector<std::uint32_t> ways_out_;
    std::size_t link_count_ = 0;
    std::vector<std::vector<Link>> links_;
    KeyTable<PlaceId> ids_;
    KeyList linked_blocks_;
    std::vector<GatePassage> gate_passages_;
    KeyTable<int> passage_counts_;
};

}  // namespace strafelab
