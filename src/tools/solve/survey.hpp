#pragma once

#include "tools/solve/explorer.hpp"

namespace strafelab {

/// An item, spawn point, button or exit, and how it was reached.
struct SurveyTarget {
    Landmark mark;
    std::optional<Skill> skill;  ///< The least that did it.
    float seconds = 0.0F;  ///< By the quickest way that was come upon, which is not shortened.
};

/// A patch of floor, `place_size` wide.
struct FloorPatch {
    glm::vec3 origin{0.0F};  ///< Of a player who stands there.
    glm::vec3 normal{0.0F};
    Skill skill = Skill::walk;  ///< The least that got there.
    bool is_trap = false;
};

/// A region with a way in, but none back to the start or on to an exit.
struct Trap {
    Box bounds;  ///< Of the player's origin.
    glm::vec3 origin{0.0F};
    std::size_t places = 0;
    Skill skill = Skill::walk;  ///< The least that gets in.
};

/// A target that a higher skill reaches without some of what the least skill always needed.
struct Skip {
    std::size_t target = 0;
    Skill skill = Skill::walk;
    std::vector<EntityId> without;  ///< Buttons and keys.
};

/// Explores a whole level at each skill up to the problem's. It refers to the thread pool.
class Survey {
public:
    Survey(const Problem& problem, const RouteGoal& targets, ThreadPool& pool);

    [[nodiscard]] const Problem& problem() const { return parties_.back()->context.problem; }

    /// Searches for a few milliseconds.
    void step();

    [[nodiscard]] std::uint64_t ticks_played() const;

    [[nodiscard]] std::vector<SurveyTarget> targets() const;
    [[nodiscard]] std::vector<FloorPatch> floors() const;
    [[nodiscard]] std::vector<Trap> traps() const;
    /// Those with no known way out that have been tried too little to be called a trap.
    [[nodiscard]] std::size_t places_in_doubt() const;
    /// Not once its memory is too full to note a way out.
    [[nodiscard]] bool can_judge_traps() const { return !parties_.back()->context.graph.is_full(); }
    [[nodiscard]] std::vector<Skip> skips();

    /// What is pressed on the way to a target that was reached, or on a skip.
    [[nodiscard]] std::vector<Input> inputs_for(std::size_t target);
    [[nodiscard]] std::vector<Input> inputs_for(const Skip& skip);

private:
    struct Party {
        Party(Problem problem, RouteGoal goal, ThreadPool& pool)
            : context(std::move(problem), std::move(goal), pool) {}

        SearchContext context;
        Explorer explorer{context, Explorer::Purpose::survey};
        float news = 1.0F;  ///< Places in a round, of late.
        float owed = 0.0F;  ///< Its claim on the next round.
        std::vector<PlaceKey> favoured;
        std::size_t jobs_since_plan = 0;
    };

    /// Whether the least skill's way to a target fails when that button or key does nothing.
    [[nodiscard]] bool relies_on(EntityId tool, std::size_t target);

    /// Dead ends that have not been tried much.
    [[nodiscard]] std::vector<PlaceKey> suspects() const;
    /// The last places that a party knows on another's way to a target that it lacks.
    [[nodiscard]] std::vector<PlaceKey> leads_for(Party& party);

    /// The places of the highest skill from which no passages lead out.
    [[nodiscard]] std::vector<PlaceId> dead_ends() const;
    [[nodiscard]] std::vector<std::vector<PlaceId>> trap_places() const;
    [[nodiscard]] Skill least_skill_at(PlaceKey place) const;

    std::vector<std::unique_ptr<Party>> parties_;  ///< For each skill.
};

}  // namespace strafelab
