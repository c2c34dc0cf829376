#pragma once

#include "tools/solve/distance_field.hpp"
#include "tools/solve/search_context.hpp"
#include "tools/solve/state_archive.hpp"

namespace strafelab {

/// A trip along the nav graph, to take one state to where it may get further: a button that it has
/// not pressed, or a door that it has the key for. Random moves would take far longer to get there.
struct Subgoal {
    NodePtr lead;  ///< The state that has got nearest.
    DistanceField field;
    float distance = 0.0F;  ///< Of the lead.
    glm::vec3 aim{0.0F};
    EntityId cause = no_entity;  ///< The subgoal is done when this is triggered.
    int stalls = 0;              ///< Rounds in a row in which the lead got no nearer.
};

/// Chooses subgoals, and keeps one going from round to round. Its arguments must outlive it.
class SubgoalPlanner {
public:
    /// Somewhere to go.
    struct Stop {
        std::uint64_t key = 0;  ///< Its failures are counted under this.
        glm::vec3 point{0.0F};
        EntityId cause = no_entity;
    };

    SubgoalPlanner(const SearchContext& context, const NavGraph& graph, const StateArchive& archive,
                   EntityId banned)
        : context_(context), graph_(graph), archive_(archive), banned_(banned) {}

    /// The subgoal for the next round, if any. `goals` are points to try besides the map's
    /// entities.
    [[nodiscard]] const Subgoal*
    subgoal_for_round(Random& random, const std::function<std::vector<glm::vec3>()>& goals);

    /// Call these with what the round's jobs have got to, in order.
    void consider(const NodePtr& node, float distance);
    void finish(const NodePtr& node, Random& random);

private:
    [[nodiscard]] std::vector<Stop> stops_for(const GameState& state,
                                              std::span<const glm::vec3> goals) const;
    void set_out(const NodePtr& from, const Stop& stop);

    const SearchContext& context_;
    const NavGraph& graph_;
    const StateArchive& archive_;
    EntityId banned_;
    std::optional<Subgoal> subgoal_;
    GameState state_;  ///< Of the node that a subgoal is planned from.
    KeyTable<int> tries_;
    std::uint32_t progress_ = 0;  ///< The archive's most, when `tries_` was last eased.
    int rounds_to_wait_ = 0;
};

}  // namespace strafelab
