#pragma once

// The places that a search has stood in, and the passages that it has made between them.

#include "solve/key_table.hpp"
#include "solve/pilot.hpp"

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
    MachineId gate = no_machine;        ///< What had to be opened or moved for it.
};

/// What one job has come upon that the atlas lacks.
struct Sightings {
    std::vector<Place> places;
    std::vector<Crossing> passages;
};

class Atlas {
public:
    /// As the place that it leads to holds it.
    struct Link {
        PlaceId from = no_place;
        float length = 0.0F;  ///< In units, or as many as it is worth in running.
        MachineId gate = no_machine;
        std::optional<glm::vec3> portal{};
    };

    /// It takes in no more once it fills `room` bytes.
    Atlas(float top_speed, std::size_t room) : top_speed_(top_speed), room_(room) {}

    void add(const Sightings& sightings);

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

/// Follows a pilot from place to place. It refers to its arguments.
class Tracker {
public:
    Tracker(const Level& level, const Atlas& atlas, Pilot& pilot, Sightings& sightings)
        : level_(level), atlas_(atlas), pilot_(pilot), sightings_(sightings) {}

    /// Call it after each tick. Returns whether the pilot has come to a place, or landed.
    bool follow();

private:
    void note(PlaceKey from, PlaceKey to, int ticks);
    [[nodiscard]] MachineId gate_here() const;

    const Level& level_;
    const Atlas& atlas_;
    Pilot& pilot_;
    Sightings& sightings_;
    std::optional<glm::vec3> portal_;
    glm::vec3 last_origin_ = pilot_.player().origin;
    MachineId gate_ = no_machine;
    std::vector<Foothold> run_up_;  ///< The last few places, if they were run through.
};

/// How far it is to some places from all others, by the passages of an atlas.
struct DistanceField {
    static constexpr float far = std::numeric_limits<float>::infinity();

    struct Step {
        float distance = far;
        PlaceId next = no_place;
        std::optional<glm::vec3> portal{};
    };

    /// A gate that `is_open` does not hold counts as a long way round, and a portal as `toll` more.
    DistanceField(const Atlas& atlas, std::span<const PlaceId> ends,
                  const std::vector<bool>& is_open, float toll);
    DistanceField() = default;

    [[nodiscard]] float distance(PlaceId place) const {
        return place < steps.size() ? steps[place].distance : far;
    }

    std::vector<Step> steps;
};

}  // namespace strafelab
