#pragma once

// What the searches that a survey makes on the side have in common.

#include "tools/solve/explorer.hpp"

namespace strafelab {

/// The task of a search that reads a survey's nav graph, and has an archive of its own.
[[nodiscard]] Explorer::Task side_task(const SearchContext& context, Skill skill, NodePtr start,
                                       std::uint64_t seed);

/// Steers an explorer toward landmarks that another has reached, by starting it often from its
/// places that are nearest to them along the other's nav graph. Both must outlive it.
class Pursuit {
public:
    Pursuit(Explorer& pursuer, const Explorer& guide) : pursuer_(pursuer), guide_(guide) {}

    /// Plays one round. Returns false, having played none, if the pursuer lacks no such landmark.
    bool step(Random& random);

private:
    void favour_way_to(const Node& arrival);

    Explorer& pursuer_;
    const Explorer& guide_;
    std::vector<PlaceKey> favoured_;
    std::size_t jobs_left_ = 0;  ///< Until another landmark is chosen.
};

}  // namespace strafelab
