#pragma once

#include "tools/solve/guards.hpp"
#include "tools/solve/side_search.hpp"

#include <map>

namespace strafelab {

/// A way to an exit, finish, key or button that does without buttons or keys that guard it.
struct Skip {
    std::size_t target = 0;
    Skill skill = Skill::walk;      ///< The lowest that has done it.
    std::vector<EntityId> without;  ///< Buttons and keys.
    NodePtr proof;
};

/// Finds what guards each landmark, and then searches without each guard in turn. Its arguments
/// must outlive it.
class SkipFinder {
public:
    /// There is one explorer for each skill, the lowest first.
    SkipFinder(SearchContext& context, NavGraph& graph,
               const std::vector<std::unique_ptr<Explorer>>& explorers)
        : context_(context), graph_(graph), explorers_(explorers) {}

    /// Starts a pass, whose searches give up after that many quiet stretches.
    void begin(float stretches);

    /// Works for a few milliseconds. Returns false if the pass is over.
    bool step();

    [[nodiscard]] std::vector<Skip> skips() const;

    /// The search that is under way, if any.
    [[nodiscard]] const Explorer* search() const { return search_ ? &*search_ : nullptr; }

private:
    struct Proof {
        Skill skill = Skill::walk;
        NodePtr node;
    };

    /// The one of least skill that any search has found.
    [[nodiscard]] std::optional<Proof> proof_of(const Guard& guard) const;
    /// Starts the search for this unlocker and skill, unless there is nothing left for it to find.
    void begin_search();
    void end_search();

    SearchContext& context_;
    NavGraph& graph_;
    const std::vector<std::unique_ptr<Explorer>>& explorers_;
    Random random_{context_.problem.seed + 101};
    std::set<Guard> guards_;
    std::map<Guard, Proof> proofs_;  ///< From its own searches.

    // Of the pass that is under way.
    float stretches_ = 1.0F;
    std::optional<GuardFinder> guard_finder_;
    std::size_t unlocker_ = 0;
    Skill skill_ = Skill::walk;
    std::optional<Explorer> search_;
    std::optional<Pursuit> pursuit_;
};

}  // namespace strafelab
