#pragma once

// The navigation graph: the places that a search has stood in, and the moves that it has made
// between them.

#include "tools/solve/bot.hpp"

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

/// A move from one place to another that a bot has made.
struct Crossing {
    PlaceKey from = 0;
    PlaceKey to = 0;
    float seconds = 0.0F;
    std::optional<glm::vec3> portal{};  ///< Where it was teleported or thrown from, if it was.
    EntityId gate = no_entity;          ///< What had to be opened or moved for it.
};

/// The places and moves that one job has found, and that the graph does not have yet.
struct Discoveries {
    std::vector<Place> places;
    std::vector<Crossing> passages;
};

class NavGraph {
public:
    /// An edge of the graph, stored with the place that it leads to.
    struct Link {
        PlaceId from = no_place;
        /// In units: the distance, or how far one could run in the same time.
        float length = 0.0F;
        EntityId gate = no_entity;
        std::optional<glm::vec3> portal{};
    };

    /// The graph stops growing once it takes `room` bytes.
    NavGraph(float top_speed, std::size_t room) : top_speed_(top_speed), room_(room) {}

    void add(const Discoveries& discoveries);

    [[nodiscard]] PlaceId find(PlaceKey key) const;
    [[nodiscard]] bool wants_passage(PlaceKey from, PlaceKey to) const;
    [[nodiscard]] const std::vector<Place>& places() const { return places_; }
    [[nodiscard]] const std::vector<Link>& links_into(PlaceId place) const { return links_[place]; }
    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] bool is_full() const { return bytes() >= room_; }

    bool notes_passages = true;

private:
    float top_speed_;
    std::size_t room_;
    std::vector<Place> places_;
    std::vector<std::uint32_t> ways_out_;
    std::size_t link_count_ = 0;
    std::vector<std::vector<Link>> links_;
    KeyTable<PlaceId> ids_;
    KeyList passages_;
};

/// Follows a bot from place to place. Its arguments must outlive it.
class Tracker {
public:
    Tracker(const Level& level, const NavGraph& graph, Bot& bot, Discoveries& discoveries)
        : level_(level), graph_(graph), bot_(bot), discoveries_(discoveries) {}

    /// Call it after each tick. Returns whether the bot has entered a place, or landed.
    bool follow();

private:
    void note(PlaceKey from, PlaceKey to, int ticks);
    [[nodiscard]] EntityId gate_here() const;

    const Level& level_;
    const NavGraph& graph_;
    Bot& bot_;
    Discoveries& discoveries_;
    std::optional<glm::vec3> portal_;
    glm::vec3 last_origin_ = bot_.player().origin;
    EntityId gate_ = no_entity;
    std::vector<Foothold> run_up_;  ///< The last few places, if they were run through.
};

/// The distance from every place to a set of end places, along the links of a nav graph.
struct DistanceField {
    static constexpr float far = std::numeric_limits<float>::infinity();

    struct Step {
        float distance = far;
        PlaceId next = no_place;
        std::optional<glm::vec3> portal{};
    };

    /// A link through a gate that is not in `is_open` counts as a long detour, and one through a
    /// portal costs `toll` extra.
    DistanceField(const NavGraph& graph, std::span<const PlaceId> ends,
                  const std::vector<bool>& is_open, float toll);
    DistanceField() = default;

    [[nodiscard]] float distance(PlaceId place) const {
        return place < steps.size() ? steps[place].distance : far;
    }

    std::vector<Step> steps;
};

}  // namespace strafelab
