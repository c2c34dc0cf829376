#pragma once

#include "tools/solve/search_context.hpp"
#include "tools/solve/state_archive.hpp"

namespace strafelab {

/// The routes that have been found to one landmark.
struct Arrivals {
    NodePtr quickest;
    NodePtr simplest;  ///< The route that uses the fewest buttons and keys.
    std::uint64_t simplest_used = 0;
    /// The buttons and keys that every route has used.
    std::uint64_t always_used = ~std::uint64_t{0};
};

/// Finds routes in the manner of Go-Explore: it picks a state from its `StateArchive`, plays random
/// actions from there, and offers the states that it reaches back to the archive. The search
/// context must outlive it.
class Explorer {
public:
    enum class Purpose : std::uint8_t { route, survey };

    Explorer(SearchContext& context, Purpose purpose);

    /// Plays one round of rollouts, some of them from the favoured places. Returns how many new
    /// places were found.
    std::size_t step(std::span<const PlaceKey> favoured = {});

    /// For each of the goal tester's landmarks.
    [[nodiscard]] const std::vector<Arrivals>& arrivals() const { return arrivals_; }
    [[nodiscard]] const StateArchive& archive() const { return archive_; }

    /// The state that has come nearest to the goal, and how near in a straight line.
    [[nodiscard]] const StateArchive::Entry& nearest() const { return nearest_; }

    /// Whether the goal, or in a survey an exit, has been reached directly from this place.
    [[nodiscard]] bool ends_from(PlaceKey place) const { return last_places_.contains(place); }

private:
    class Rollout;

    struct RolloutResult {
        struct Arrival {
            std::size_t mark;
            std::uint64_t used;
            NodePtr node;
        };

        Discoveries discoveries;
        PlaceKey last_place = 0;
        std::vector<StateArchive::Entry> entries;
        std::vector<Arrival> arrivals;
    };

    std::size_t keep(RolloutResult& result);

    SearchContext& context_;
    Purpose purpose_;
    StateArchive archive_;
    std::vector<Arrivals> arrivals_;
    StateArchive::Entry nearest_;
    KeyList last_places_;
};

/// Turns a macro action into a rocket jump.
void add_boost(MacroAction& action, const Bot& bot, Random& random);

}  // namespace strafelab
