#pragma once

#include "tools/solve/subgoal.hpp"

namespace strafelab {

/// The solver gives up on a route after this long.
constexpr float longest_route_seconds = 1800.0F;

/// The routes that have been found to one landmark.
struct Arrivals {
    NodePtr quickest;
    /// For each of `Progress::unlockers`, the quickest route that does not use it. This is empty
    /// unless a survey looks for skips to the landmark.
    std::vector<NodePtr> without;
};

/// Whether a survey looks for skips to it.
[[nodiscard]] inline bool can_be_skipped_to(const Landmark& mark) {
    return is_end(mark) || mark.kind == Landmark::Kind::key || mark.kind == Landmark::Kind::button;
}

/// Where a player has fallen out of the level.
struct Leak {
    glm::vec3 origin{0.0F};  ///< Where they last stood.
    NodePtr node;            ///< Just after they were brought back.
};

struct RolloutResult;

/// Finds routes in the manner of Go-Explore: it picks a state from its `StateArchive`, plays random
/// actions from there, and offers the states that it reaches back to the archive. Some of its jobs
/// go on a `Subgoal` instead. The search context and the nav graph must outlive it.
class Explorer {
public:
    struct Task {
        bool is_route = false;  ///< It ends at any landmark. Otherwise it surveys them all.
        Skill skill = Skill::strafe;
        NodePtr start;
        StateArchive::Room room;
        std::uint64_t seed = 0;
        bool adds_to_graph = true;
        EntityId banned = no_entity;          ///< A button or key that it does without.
        std::vector<bool> wanted{};           ///< The landmarks that it heads for; empty for all.
        std::vector<glm::vec3> more_goals{};  ///< Other points to head for.
    };

    Explorer(SearchContext& context, NavGraph& graph, Task task);
    Explorer(const Explorer&) = delete;
    Explorer& operator=(const Explorer&) = delete;

    /// Plays one round of that many rollouts, some of them from the favoured places.
    void step(std::size_t jobs, std::span<const PlaceKey> favoured = {});

    /// Takes the states and routes of another explorer, apart from those that use what is banned.
    void learn_from(const Explorer& other);

    /// Whether it has found nothing new for that many quiet stretches, each of the length that
    /// docs/routes.md states. News is a landmark, 1% more of the level, an entity that acts, or
    /// more progress than any state had.
    [[nodiscard]] bool is_quiet_for(float stretches) const;
    void restart_quiet_stretch() { quiet_ticks_ = 0; }

    [[nodiscard]] const SearchContext& context() const { return context_; }
    [[nodiscard]] const NavGraph& graph() const { return graph_; }
    [[nodiscard]] const Task& task() const { return task_; }
    [[nodiscard]] bool is_route() const { return task_.is_route; }
    [[nodiscard]] const StateArchive& archive() const { return archive_; }

    /// For each of the goal tester's landmarks.
    [[nodiscard]] const std::vector<Arrivals>& arrivals() const { return arrivals_; }
    /// Whether a landmark is wanted, and has not been reached.
    [[nodiscard]] bool lacks(std::size_t mark) const {
        return !arrivals_[mark].quickest && (task_.wanted.empty() || task_.wanted[mark]);
    }

    /// The entries that the archive took in the last round.
    [[nodiscard]] const std::vector<StateArchive::Entry>& latest() const { return latest_; }

    /// The state that has come nearest to a route's goal, and how near in a straight line.
    [[nodiscard]] const StateArchive::Entry& nearest() const { return nearest_; }

    /// Whether one of `Progress::watched` has moved, fired or been used up in any state.
    [[nodiscard]] bool has_acted(EntityId id) const;

    [[nodiscard]] const std::vector<Leak>& leaks() const { return leaks_; }
    /// False if there is one nearby already, or there are many.
    [[nodiscard]] bool wants_leak_at(glm::vec3 origin) const;

private:
    [[nodiscard]] NodePtr pick_start(std::span<const PlaceKey> favoured);
    [[nodiscard]] std::vector<glm::vec3> goals_left() const;
    void keep(RolloutResult& result);
    void keep(StateArchive::Entry entry);
    void keep(std::size_t mark, const NodePtr& node);

    SearchContext& context_;
    NavGraph& graph_;
    Task task_;
    Random random_;
    StateArchive archive_;
    SubgoalPlanner subgoals_;
    std::vector<Arrivals> arrivals_;
    std::vector<StateArchive::Entry> latest_;
    StateArchive::Entry nearest_;
    std::vector<Leak> leaks_;
    KeyList areas_;  ///< Squares of 128 units in which it has stood or swum.
    std::size_t areas_at_news_ = 0;
    bool has_route_ = false;
    std::uint64_t quiet_ticks_ = 0;
};

}  // namespace strafelab
