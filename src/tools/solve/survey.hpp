#pragma once

#include "tools/solve/explorer.hpp"

namespace strafelab {

/// An item, spawn point, button or exit, and how it was reached.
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

/// A region with a way in, but none back to the start or on to an exit.
struct Trap {
    Box bounds;  ///< The bounds of the player's origin in it.
    glm::vec3 origin{0.0F};
    std::size_t places = 0;
    Skill skill = Skill::walk;  ///< The lowest skill that gets in.
};

/// A target that a higher skill reaches without a button or key that the lowest skill always
/// needed.
struct Skip {
    std::size_t target = 0;
    Skill skill = Skill::walk;
    std::vector<EntityId> without;  ///< Buttons and keys.
};

/// Explores a whole level at each skill up to the problem's. The thread pool must outlive it.
class Survey {
public:
    Survey(const Problem& problem, const RouteGoal& targets, ThreadPool& pool);

    [[nodiscard]] const Problem& problem() const { return searches_.back()->context.problem; }

    /// Searches for a few milliseconds.
    void step();

    [[nodiscard]] std::uint64_t ticks_played() const;

    [[nodiscard]] std::vector<SurveyTarget> targets() const;
    [[nodiscard]] std::vector<FloorPatch> floors() const;
    [[nodiscard]] std::vector<Trap> traps() const;
    /// The number of places with no known way out that have been explored too little to be called a
    /// trap.
    [[nodiscard]] std::size_t places_in_doubt() const;
    /// False once the nav graph is full, because a way out could then go unrecorded.
    [[nodiscard]] bool can_judge_traps() const {
        return !searches_.back()->context.graph.is_full();
    }
    [[nodiscard]] std::vector<Skip> skips();

    /// The inputs that reach a target, or that make a skip.
    [[nodiscard]] std::vector<Input> inputs_for(std::size_t target);
    [[nodiscard]] std::vector<Input> inputs_for(const Skip& skip);

private:
    struct SkillSearch {
        SkillSearch(Problem problem, RouteGoal goal, ThreadPool& pool)
            : context(std::move(problem), std::move(goal), pool) {}

        SearchContext context;
        Explorer explorer{context, Explorer::Purpose::survey};
        float new_places = 1.0F;  ///< A running mean of the new places found in a round.
        float priority = 0.0F;    ///< Its priority for the next round.
        std::vector<PlaceKey> favoured;
        std::size_t jobs_since_plan = 0;
    };

    /// Whether the lowest skill's route to a target fails when that button or key is disarmed.
    [[nodiscard]] bool relies_on(EntityId tool, std::size_t target);

    /// Dead ends that have not been tried much.
    [[nodiscard]] std::vector<PlaceKey> suspects() const;
    /// For targets that another skill has reached and this one has not: the last places on those
    /// routes that this one knows.
    [[nodiscard]] std::vector<PlaceKey> leads_for(SkillSearch& search);

    /// The places from which the highest skill knows no way out.
    [[nodiscard]] std::vector<PlaceId> dead_ends() const;
    [[nodiscard]] std::vector<std::vector<PlaceId>> trap_places() const;
    [[nodiscard]] Skill least_skill_at(PlaceKey place) const;

    std::vector<std::unique_ptr<SkillSearch>> searches_;  ///< For each skill.
};

}  // namespace strafelab
