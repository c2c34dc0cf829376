#pragma once

#include "tools/solve/explorer.hpp"

namespace strafelab {

/// What one rollout has found.
struct RolloutResult {
    struct Arrival {
        std::size_t mark;
        NodePtr node;
    };

    Discoveries discoveries;
    std::vector<StateArchive::Entry> entries;
    std::vector<Arrival> arrivals;
    std::optional<Leak> leak;

    // On a subgoal.
    NodePtr lead;
    float lead_distance = DistanceField::far;
    NodePtr subgoal_done;
};

/// One job of an `Explorer`. It plays on from the bot's state, and collects the states that the
/// archive would take. Its arguments must outlive it.
class Rollout {
public:
    Rollout(const Explorer& explorer, Bot& bot, std::uint64_t seed, RolloutResult& result);

    /// Plays random macro actions for about a second, and then until the player lands.
    void wander();

    /// Follows a subgoal's distance field for a few seconds.
    void run(const Subgoal& subgoal);

private:
    using CellKind = StateArchive::CellKind;

    /// Plays an action until it ends or `is_over()`. Returns false if the rollout must stop.
    template <class IsOver>
    bool play(MacroAction action, IsOver is_over);

    /// Now and then, stands still until something that is due has happened.
    bool maybe_wait();

    [[nodiscard]] glm::vec3 origin() const { return bot_.player().origin; }
    [[nodiscard]] std::optional<glm::vec3> nearby_target();
    [[nodiscard]] glm::vec3 next_aim(bool is_first);
    [[nodiscard]] std::optional<MacroAction> shot_at(EntityId target);
    [[nodiscard]] MacroAction next_action(bool is_first);
    [[nodiscard]] MacroAction action_along(const Subgoal& subgoal, float foresight);

    // In rollout_records.cpp.

    /// Records the current state. Returns false if the rollout should stop.
    bool record_state();
    void record_arrival(std::size_t mark);
    void record_place(bool is_at_place, bool is_worth_speed);
    void record_events();
    void record_subgoal(bool is_at_place);
    void offer(CellKind kind, std::uint64_t key, const StateArchive::Rank& rank);
    [[nodiscard]] float distance_to_goal() const;
    const NodePtr& node();

    const Explorer& explorer_;
    const SearchContext& context_;
    Bot& bot_;
    Random random_;
    RolloutResult& result_;
    Tracker tracker_;
    Skill skill_;
    const Subgoal* subgoal_ = nullptr;
    NodePtr node_;
    std::vector<std::size_t> met_;
    glm::vec3 last_footing_ = origin();

    // As they were when last looked at.
    LastingChanges lasting_ = context_.progress.lasting_changes(bot_.state());
    TimedState timed_ = context_.progress.timed_state(bot_.state());
    bool has_entity_news_ = false;
};

/// Turns a macro action into a blast jump or a plasma climb, if the player has a weapon for one.
void add_boost(MacroAction& action, Bot& bot, Random& random);

}  // namespace strafelab
