#pragma once

#include "config/skill.hpp"
#include "game/state.hpp"
#include "game/tuning.hpp"
#include "run/run.hpp"

#include <memory>

namespace strafelab {

constexpr std::size_t usual_memory_mib = 512;

/// What a route must do, or must not, on its way.
struct Restrictions {
    /// The player may not set off, ride or be moved by these.
    std::vector<EntityId> banned_entities{};
    std::vector<Landmark> banned_marks{};  ///< Nor touch these.
    std::vector<glm::vec3> via{};          ///< Points to pass, in this order.

    /// How many of `via` a player at `origin` has passed, who had passed `passed` before.
    [[nodiscard]] std::size_t points_passed(std::size_t passed, glm::vec3 origin) const {
        while (passed < via.size() && glm::distance(via[passed], origin) < Landmark::reach) {
            ++passed;
        }
        return passed;
    }
};

/// What a search starts from: the level, tuning, skill and seed. The same problem gives the same
/// answer after the same number of steps.
struct Problem {
    std::shared_ptr<const Level> level;
    Tuning tuning;
    GameState start;
    Skill skill = Skill::strafe;
    std::uint64_t seed = 1;
    std::size_t memory_mib = usual_memory_mib;  ///< The limit on a search's memory.
    std::size_t jobs_in_step = 128;  ///< With fewer, a step is shorter but threads wait more.
    Restrictions restrictions{};
};

// In proof.cpp, which turns a route into a run file.

/// The header of a run with this level and tuning, which starts at rest at `from` or else at the
/// spawn point. Throws `Error` if `from` is in solid.
[[nodiscard]] Run opening_run(const std::optional<std::filesystem::path>& map, const Level& level,
                              const Tuning& tuning, std::optional<glm::vec3> from);

/// Plays the inputs, and returns a run with those rows and the results that `sim` gives.
[[nodiscard]] Run played_run(Run opening, std::span<const Input> inputs, const Level& level);

}  // namespace strafelab
