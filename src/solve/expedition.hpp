#pragma once

#include "solve/atlas.hpp"
#include "solve/chance.hpp"
#include "solve/crew.hpp"
#include "solve/deeds.hpp"
#include "solve/goal.hpp"

namespace strafelab {

/// What the parts of one search share. They work in rounds: the jobs of a round only read it, and
/// what they find is added in their order, so the number of threads changes nothing.
struct Expedition {
    /// It refers to the crew.
    Expedition(Problem posed, RouteGoal goal, Crew& workers)
        : problem(std::move(posed)), level(*problem.level), technique(problem.tuning.settings),
          deeds(level, goal.is_finish), lookout(std::move(goal), problem.tuning.settings),
          atlas(technique.top_speed, memory_share(3)), chance(problem.seed), crew(workers) {
        for (std::size_t worker = 0; worker < crew.size(); ++worker) {
            pilots.push_back(std::make_unique<Pilot>(problem, technique));
        }
        start = pilots.front()->node();
    }
    Expedition(const Expedition&) = delete;
    Expedition& operator=(const Expedition&) = delete;

    [[nodiscard]] std::uint64_t ticks_played() const {
        std::uint64_t ticks = 0;
        for (const auto& pilot : pilots) {
            ticks += pilot->ticks_played;
        }
        return ticks;
    }

    /// That many eighths of the memory, in bytes.
    [[nodiscard]] std::size_t memory_share(std::size_t eighths) const {
        return (problem.memory_mib << 17U) * eighths;
    }

    const Problem problem;
    const Level& level;
    const Technique technique;
    const Deeds deeds;
    const Lookout lookout;
    Atlas atlas;
    Chance chance;
    Crew& crew;
    std::vector<std::unique_ptr<Pilot>> pilots;  ///< One for each worker.
    NodePtr start;
};

}  // namespace strafelab
