#pragma once

// Reading what earlier releases saved. Nothing else in the program knows of their rules.

#include "run/run.hpp"

#include <functional>
#include <string_view>

namespace strafelab {

/// The same changes to a preset, made to that preset as it was before its values were corrected.
[[nodiscard]] Tuning tuning_before_corrections(Tuning tuning);

/// Adds the `set` lines that give a run of that format version the rules that it was played by:
/// before the run's own opening `set`s, and after each later change of preset. If it is a best time
/// in which the player `has_shot`, it is ranked among those with the launcher.
void migrate_run(Run& run, int version, bool has_shot);

/// Gives the number that a `state` line has for a key of one owner, or 0 if it has none.
using StateValue = std::function<double(const char* key)>;

/// A `state` line of run format 1 calls doors and plats `mover0`, `mover1` and so on, and triggers
/// `trigger0` and on, in the order of the map. This gives their state to today's entities.
class StateMigration {
public:
    /// The level must outlive it.
    explicit StateMigration(const Level& level);

    // These return false if the level has none of that number.
    bool read_mover(std::size_t number, const StateValue& value, GameState& state) const;
    bool read_trigger(std::size_t number, const StateValue& value, GameState& state) const;

private:
    const Level& level_;
    std::vector<EntityId> movers_;
    std::vector<EntityId> triggers_;
};

}  // namespace strafelab
