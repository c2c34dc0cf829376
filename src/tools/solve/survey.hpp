#pragma once

#include "tools/solve/skip_finder.hpp"
#include "tools/solve/trap_finder.hpp"

namespace strafelab {

/// An item, spawn point, button, exit or finish, and how it was reached.
struct SurveyTarget {
    Landmark mark;
    std::optional<Skill> skill;  ///< The lowest skill that reached it.
    float seconds = 0.0F;        ///< By the quickest route that was found; it is not optimised.
};

/// A patch of floor, `place_size` wide.
struct FloorPatch {
    glm::vec3 origin{0.0F};  ///< Of a player who stands there.
    glm::vec3 normal{0.0F};
    Skill skill = Skill::walk;  ///< The lowest skill that got there.
    bool is_trap = false;
};

/// Explores a whole level, in cycles of four stages:
///
/// 1. An `Explorer` for each skill, from the lowest up, searches until it finds nothing new. Each
///    learns from the one below and never from the one above, so a higher limit finds no less.
/// 2. Each lower skill tries again for the targets that only a higher one has reached.
/// 3. A `SkipFinder` makes a pass.
/// 4. A `TrapFinder` makes a pass.
///
/// The first cycle is a hasty one, for early answers. The thread pool must outlive it.
class Survey {
public:
    Survey(const Problem& problem, const RouteGoal& targets, ThreadPool& pool);

    [[nodiscard]] const Problem& problem() const { return context_.problem; }
    /// That of the highest skill.
    [[nodiscard]] const Explorer& explorer() const { return *explorers_.back(); }
    /// The one that knows the most, which is a lower one until the highest has had its turn.
    [[nodiscard]] const Explorer& widest_explorer() const;

    /// Searches for a few milliseconds.
    void step();

    [[nodiscard]] std::uint64_t ticks_played() const { return context_.ticks_played(); }

    /// Whether a full cycle has ended, and no target has been found since.
    [[nodiscard]] bool has_ended_cycle() const { return has_ended_cycle_; }
    [[nodiscard]] bool has_run_out_of_memory() const;
    [[nodiscard]] bool is_settled() const { return has_ended_cycle_ && !has_run_out_of_memory(); }

    /// What it is doing, such as "looking for traps".
    [[nodiscard]] std::string activity() const;

    [[nodiscard]] std::vector<SurveyTarget> targets() const;
    [[nodiscard]] std::vector<FloorPatch> floors() const;
    [[nodiscard]] const std::vector<Trap>& traps() const { return trap_finder_.traps(); }
    [[nodiscard]] std::vector<Skip> skips() const { return skip_finder_.skips(); }
    [[nodiscard]] const std::vector<Leak>& leaks() const { return widest_explorer().leaks(); }

    /// The inputs that reach a target, make a skip, or lead to a node.
    [[nodiscard]] std::vector<Input> inputs_for(std::size_t target) const;
    [[nodiscard]] std::vector<Input> inputs_for(const Skip& skip) const;
    [[nodiscard]] std::vector<Input> inputs_for(const Node& node) const;

private:
    enum class Stage : std::uint8_t { explore, retry, skips, traps };

    [[nodiscard]] float stretches() const { return cycle_ == 0 ? 0.125F : 1.0F; }
    [[nodiscard]] std::size_t targets_reached() const;

    // Each of these returns false once its stage is over.
    bool explore();
    bool retry();

    void begin_stage(Stage stage);
    void learn_from_below(std::size_t skill);
    /// A search on the side may come upon a target that the explorers have missed.
    void learn_from_side(const Explorer* search);

    SearchContext context_;
    Random random_;
    // For each skill.
    std::vector<std::unique_ptr<NavGraph>> graphs_;
    std::vector<std::unique_ptr<Explorer>> explorers_;
    SkipFinder skip_finder_;
    TrapFinder trap_finder_;

    int cycle_ = 0;
    Stage stage_ = Stage::explore;
    std::size_t turn_ = 0;  ///< The skill that is being searched at.
    std::optional<Pursuit> pursuit_;
    std::size_t targets_explored_ = 0;  ///< How many were reached when the last stage 1 ended.
    bool has_ended_cycle_ = false;
};

}  // namespace strafelab
