#pragma once

// The places that a search has stood in, and the passages that it has made between them.

#include "tools/solve/bot.hpp"
#include "tools/solve/key_table.hpp"

namespace strafelab {

using PlaceId = std::uint32_t;
constexpr PlaceId no_place = std::numeric_limits<PlaceId>::max();

/// The size of a place.
constexpr glm::vec3 place_size{32.0F, 32.0F, 24.0F};

/// Never 0.
[[nodiscard]] PlaceKey cell_of(glm::vec3 point, glm::vec3 size);

struct Place {
    PlaceKey key = 0;
    glm::vec3 origin{0.0F};  ///< Of the first player there.
    glm::vec3 floor{0.0F};   ///< Its normal; zero unless it is a floor that stands still.
};

/// A way from one place to another that has been taken.
struct Crossing {
    PlaceKey from = 0;
    PlaceKey to = 0;
    float seconds = 0.0F;
    std::optional<glm::vec3> portal{};  ///< Where it was teleported or thrown from, if it was.
    EntityId gate = no_entity;          ///< What had to be opened or moved for it.
};

/// What one job has come upon that the nav graph lacks.
struct Discoveries {
    std::vector<Place> places;
    std::vector<Crossing> passages;
};

class NavGraph {
public:
    /// As the place that it leads to holds it.
    struct Link {
        PlaceId from = no_place;
        float length = 0.0F;  ///< In units, or as many as it is worth in running.
        EntityId gate = no_entity;
        std::optional<glm::vec3> portal{};
    };

    /// It takes in no more once it fills `room` bytes.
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

/// Follows a bot from place to place. It refers to its arguments.
class Tracker {
public:
    Tracker(const Level& level, const NavGraph& graph, Bot& bot, Discoveries& discoveries)
        : level_(level), graph_(graph), bot_(bot), discoveries_(discoveries) {}

    /// Call it after each tick. Returns whether the bot has come to a place, or landed.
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

/// How far it is to some places from all others, by the passages of a nav graph.
struct DistanceField {
    static constexpr float far = std::numeric_limits<float>::infinity();

    struct Step {
        float distance = far;
        PlaceId next = no_place;
        std::optional<glm::vec3> portal{};
    };

    /// A gate that `is_open` does not hold counts as a long way round, and a portal as `toll` more.
    DistanceField(const NavGraph& graph, std::span<const PlaceId> ends,
                  const std::vector<bool>& is_open, float toll);
    DistanceField() = default;

    [[nodiscard]] float distance(PlaceId place) const {
        return place < steps.size() ? steps[place].distance : far;
    }

    std::vector<Step> steps;
};

}  // namespace strafelab
