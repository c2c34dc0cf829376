#pragma once

#include "solve/expedition.hpp"
#include "solve/shelves.hpp"

namespace strafelab {

/// The ways that have been found to one landmark.
struct Arrivals {
    NodePtr quickest;
    NodePtr plainest;  ///< The one that uses the fewest buttons and keys,
    std::uint64_t plainest_used = 0;
    std::uint64_t always_used = ~std::uint64_t{0};  ///< and those that all have used.
};

/// Finds ways by going on at random from the states that it has kept. It refers to the expedition.
class Explorer {
public:
    enum class Purpose : std::uint8_t { route, survey };

    Explorer(Expedition& expedition, Purpose purpose);

    /// Plays one round, some of it from these places. Returns how many places were news.
    std::size_t step(std::span<const PlaceKey> favoured = {});

    /// For each of the lookout's landmarks.
    [[nodiscard]] const std::vector<Arrivals>& arrivals() const { return arrivals_; }
    [[nodiscard]] const Shelves& shelves() const { return shelves_; }

    /// The state that has come nearest to the goal, and how near in a straight line.
    [[nodiscard]] const Shelves::Entry& nearest() const { return nearest_; }

    /// Whether the goal, or in a survey an exit, has been reached straight from there.
    [[nodiscard]] bool ends_from(PlaceKey place) const { return last_places_.contains(place); }

private:
    class Outing;

    struct Finds {
        struct Arrival {
            std::size_t mark;
            std::uint64_t used;
            NodePtr node;
        };

        Sightings sightings;
        PlaceKey last_place = 0;
        std::vector<Shelves::Entry> entries;
        std::vector<Arrival> arrivals;
    };

    std::size_t keep(Finds& finds);

    Expedition& expedition_;
    Purpose purpose_;
    Shelves shelves_;
    std::vector<Arrivals> arrivals_;
    Shelves::Entry nearest_;
    KeyList last_places_;
};

/// Makes a stroke one with the launcher, as a rocket jumper's might be.
void add_boost(Stroke& stroke, const Pilot& pilot, Chance& chance);

}  // namespace strafelab
