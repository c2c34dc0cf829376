#pragma once

#include "tools/solve/safe_states.hpp"
#include "tools/solve/side_search.hpp"

namespace strafelab {

/// A state that a player can get into, and from which a search has found no way to the exit. In a
/// level that has no exit or finish, a way to any spawn point will do.
struct Trap {
    NodePtr proof;              ///< The state, once all that was under way has ended.
    Skill skill = Skill::walk;  ///< The lowest skill that gets in.
    Box bounds;                 ///< Of all the places that the player can still get to.
    std::vector<PlaceKey> places;
    /// The buttons and keys that the player has not used, and can no longer get to.
    std::vector<EntityId> lost{};

    [[nodiscard]] glm::vec3 origin() const { return proof->player().origin; }
};

/// Goes through the states that a survey has kept. From each that `SafeStates` cannot vouch for,
/// it searches until it gets to one that is safe, or has settled. Its arguments must outlive it.
class TrapFinder {
public:
    /// There is one explorer for each skill, the lowest first.
    TrapFinder(SearchContext& context, NavGraph& graph,
               const std::vector<std::unique_ptr<Explorer>>& explorers)
        : context_(context), graph_(graph), explorers_(explorers), safe_(context, graph) {}

    /// Starts a pass over the states that the explorers have now.
    void begin();

    /// Works for a few milliseconds. Returns false if the pass is over.
    bool step();

    [[nodiscard]] const std::vector<Trap>& traps() const { return traps_; }

    /// Whether a search was left without an answer, for lack of memory.
    [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }

    /// The search that is under way, if any.
    [[nodiscard]] const Explorer* search() const { return escape_ ? &*escape_ : nullptr; }

private:
    struct Suspect {
        NodePtr node;
        Skill skill = Skill::walk;
        bool has_way_out = false;
    };

    /// Returns false if the level has an exit, and none was reached.
    bool add_known_ways_out();
    void list_suspects();
    /// The state after waiting for doors and delays, with `state_` set to it. Null if it ends
    /// badly.
    [[nodiscard]] NodePtr at_rest(const Node& node);
    void try_suspect(const Suspect& suspect);
    [[nodiscard]] bool has_escaped(const Explorer& escape);
    void add_trap(const Explorer& escape);
    void note_trap_places();

    SearchContext& context_;
    NavGraph& graph_;
    const std::vector<std::unique_ptr<Explorer>>& explorers_;
    Random random_{context_.problem.seed + 202};
    SafeStates safe_;
    std::vector<Trap> traps_;
    KeyList trap_places_;
    GameState state_;
    bool has_overflowed_ = false;

    // Of the pass that is under way.
    std::vector<Suspect> suspects_;  ///< The next is last.
    std::optional<Explorer> escape_;
    Skill skill_in_ = Skill::walk;  ///< Of the suspect that is being escaped from.
    std::size_t jobs_ = 0;          ///< In the escape's last round.
    KeyList tested_;                ///< The kinds of state that the escape has found unsafe.
};

}  // namespace strafelab
